//! Tables in files: making them, resuming, and surviving bad ones.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use tempfile::tempdir;

use crate::{command, output, tables};

const THREE_KNIGHTS: &str = "4k/5/5/NN3/KN3 w";

#[test]
fn five_and_six_men_share_one_format_and_pass_the_successor_check() {
    let folder = tempdir().unwrap();
    assert!(output(folder.path(), &["generate", "KNNNNK", "KRBKR"]).ends_with("3 generated, 0 already there.\n"));
    assert!(output(folder.path(), &["verify", "KNNNK", "KNNNNK", "KRBKR"]).starts_with("3 of 3 tables passed."));
    for (fen, with_colors_swapped) in [(THREE_KNIGHTS, "kn3/nn3/5/5/4K b"), ("4k/5/5/NN3/KNN2 w", "knn2/nn3/5/5/4K b")]
    {
        let value = |fen| output(folder.path(), &["probe", fen]).lines().next().unwrap()["White".len()..].to_owned();
        assert!(value(fen).contains("mate in"));
        assert_eq!(value(fen), value(with_colors_swapped));
    }
}

#[test]
fn a_killed_run_goes_on_where_it_stopped() {
    let folder = tempdir().unwrap();
    let mut generate = command(folder.path(), &["generate", "KQQPK", "--threads", "1"]);
    let mut child = generate.env("RUST_LOG", "info").stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(log.any(|line| line.unwrap().contains("KQQQK is done")));
    child.kill().unwrap();
    child.wait().unwrap();

    let first = folder.path().join("KQQQK.ptb");
    let written = fs::metadata(&first).unwrap().modified().unwrap();
    output(folder.path(), &["generate", "KQQPK"]);
    assert_eq!(fs::metadata(&first).unwrap().modified().unwrap(), written);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);
    assert!(output(folder.path(), &["verify", "KQQPK"]).starts_with("1 of 1 tables passed."));
}

#[test]
fn shards_make_each_table_once_whether_they_run_together_or_alone() {
    let shard = |folder: &tempfile::TempDir, number| {
        let line = output(folder.path(), &["generate", "KQQPK", "--threads", "1", "--shard", number]);
        line.rsplit_once(": ").unwrap().1.split(' ').next().unwrap().parse::<u32>().unwrap()
    };
    let (together, alone) = (&tempdir().unwrap(), &tempdir().unwrap());
    let made = std::thread::scope(|scope| {
        ["1/2", "2/2"].map(|number| scope.spawn(move || shard(together, number))).map(|run| run.join().unwrap())
    });
    assert_eq!(made[0] + made[1], 5);
    assert_eq!([shard(alone, "2/2"), shard(alone, "1/2")], [2, 3]);
    let last = |folder: &tempfile::TempDir| fs::read(folder.path().join("KQQPK.ptb")).unwrap();
    assert!(last(together) == last(alone));
    assert!(tables(alone.path(), &["generate", "--shard", "3/2"]).errors.contains("I from 1 to N"));
}

#[test]
fn a_bad_file_is_named_left_out_and_made_again() {
    let folder = tempdir().unwrap();
    output(folder.path(), &["generate", "KNNNK", "KQQQK"]);
    let path = folder.path().join("KNNNK.ptb");
    let sound = fs::read(&path).unwrap();
    let mut damaged = sound.clone();
    // A probe checks only the blocks that it reads.
    damaged[sound.len() / 20..].iter_mut().step_by(16).for_each(|byte| *byte ^= 1);
    for (contents, fault) in [
        (damaged, "is damaged"),
        (sound[..sound.len() - 1].to_vec(), "is truncated"),
        (b"Dear diary".to_vec(), "is not a pentachess table"),
        (fs::read(folder.path().join("KQQQK.ptb")).unwrap(), "does not hold the ending"),
    ] {
        fs::write(&path, &contents).unwrap();
        let diagnostic = format!("{} {fault}", path.display());
        let check = tables(folder.path(), &["verify", "--quick"]);
        assert!(!check.succeeded && check.out.contains(&diagnostic), "{}", check.out);
        let closed = std::io::pipe().unwrap().1;
        assert!(!command(folder.path(), &["verify", "--quick"]).stdout(closed).output().unwrap().status.success());
        let probe = tables(folder.path(), &["probe", THREE_KNIGHTS]);
        assert!(!probe.succeeded && probe.errors.matches(&diagnostic).count() == 1, "{}", probe.errors);
        assert_eq!(output(folder.path(), &["probe", "4k/5/5/QQ3/KQ3 b"]), "Black to move: checkmate\n");
        let generation = tables(folder.path(), &["generate", "KNNNK"]);
        assert!(generation.errors.contains(&diagnostic));
        // What is no table at all is somebody's data.
        let is_table = contents.starts_with(b"PENTA-TB");
        assert_eq!(generation.succeeded, is_table, "{}", generation.errors);
        assert!(fs::read(&path).unwrap() == *if is_table { &sound } else { &contents });
    }
}

#[test]
fn a_folder_that_cannot_be_used_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for args in [&["generate"][..], &["verify", "--quick"]] {
        let run = tables(file.path(), args);
        assert!(!run.succeeded && (run.out + &run.errors).contains(&file.path().display().to_string()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn tables_go_to_the_data_folder_unless_a_path_is_given() {
    let data = tempdir().unwrap();
    let run = |args: &[&str]| {
        let mut command = crate::launch::program();
        command.env_remove("PENTACHESS_TABLES");
        let output = command.arg("tables").args(args).env("XDG_DATA_HOME", data.path()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    };
    run(&["verify", "--quick"]);
    run(&["generate", "KNNNK"]);
    assert!(data.path().join("pentachess/tables/KNNNK.ptb").is_file());
    run(&["probe", THREE_KNIGHTS]);
}
