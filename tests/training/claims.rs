//! What `datagen` and `train` refuse to destroy.

use super::*;

const TRAIN: &str = "train games --hidden 32 --threads 1";

/// A folder with the stored games, network and checkpoint of version 1, as `games`, `old` and `old.checkpoint`.
fn stocked() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [
        ("games", &include_bytes!("../data/self-play-version-1.games")[..]),
        ("old", include_bytes!("../data/network-version-1.pcnn")),
        ("old.checkpoint", include_bytes!("../data/network-version-1.pcnn.checkpoint")),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

fn contents(folder: &Path) -> std::collections::BTreeMap<String, Vec<u8>> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.map(|name| (name.clone(), read(folder, &name))).collect()
}

#[test]
fn a_refused_run_changes_nothing() {
    let folder = stocked();
    let folder = folder.path();
    fs::copy(folder.join("games"), folder.join("more.checkpoint")).unwrap();
    fs::hard_link(folder.join("old"), folder.join("link")).unwrap();
    let before = contents(folder);
    for (arguments, cause) in [
        ("train -o more.checkpoint games", "it holds self-play games"),
        ("train -o more games", "more.checkpoint: it holds self-play games"),
        ("train games -o old.checkpoint", "it holds a checkpoint"),
        ("train games --from old -o link", "the same file as the input old"),
        ("train missing -o new", "cannot learn from missing"),
        ("train games -o new --resume", "cannot resume"),
        ("train missing -o new --threads 60000", "60000 threads"),
        ("datagen -o new --threads 60000", "60000 threads"),
        ("datagen -o old", "it holds a network"),
        ("datagen -o ./old --network old", "the same file as the input old"),
    ] {
        assert_refused(folder, arguments, cause);
        assert!(contents(folder) == before, "{arguments}");
    }
}

#[test]
fn runs_started_together_lose_no_game() {
    let folder = tempfile::tempdir().unwrap();
    let start = |seed| {
        let mut command = program(folder.path(), &format!("{GAMES} --threads 1 -o games --seed {seed}"));
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    let successes = [start(1), start(2)].map(|mut run| run.wait().unwrap().success());
    assert_ne!(successes[0], successes[1]);
    let before = read(folder.path(), "games");
    succeeds(folder.path(), &format!("{GAMES} -o games --seed {}", if successes[0] { 1 } else { 2 }));
    assert!(read(folder.path(), "games") == before);
}

#[test]
fn a_run_that_is_cut_off_fails_and_its_checkpoint_is_kept() {
    let folder = stocked();
    let folder = folder.path();
    let mut command = program(folder, &format!("{TRAIN} -o net --epochs 1000000"));
    let mut run = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert_eq!(BufReader::new(run.stdout.take().unwrap()).lines().take(2).count(), 2);
    let output = run.wait_with_output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("unfinished"), "{output:?}");
    let before = contents(folder);
    for epochs in [1_000_000, 1] {
        assert_refused(folder, &format!("{TRAIN} -o net --epochs {epochs}"), "of 1000000; go on with --resume");
    }
    assert!(contents(folder) == before);
}

#[test]
fn a_finished_run_is_replaced_and_a_checkpoint_that_does_not_say_is_copied() {
    let folder = stocked();
    let folder = folder.path();
    let old = read(folder, "old.checkpoint");
    for epochs in [2, 1, 1] {
        succeeds(folder, &format!("{TRAIN} -o old --epochs {epochs}"));
    }
    let copies: Vec<_> = contents(folder).into_iter().filter(|(name, _)| name.starts_with("old.checkpoint.")).collect();
    assert!(copies.len() == 1 && copies[0].1 == old);
}
