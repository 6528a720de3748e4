//! `datagen` and `train`, through the real program.

mod claims;
#[path = "../common/launch.rs"]
mod launch;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

fn program(folder: &Path, arguments: &str) -> Command {
    let mut command = launch::program();
    command.current_dir(folder).args(arguments.split(' '));
    command
}

fn succeeds(folder: &Path, arguments: &str) -> String {
    let output = program(folder, arguments).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn assert_refused(folder: &Path, arguments: &str, cause: &str) {
    let output = program(folder, arguments).output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
}

/// Kills the program once it has printed `lines` lines of progress.
fn kill_after(folder: &Path, arguments: &str, lines: usize) {
    let (reader, writer) = std::io::pipe().unwrap();
    let mut process = program(folder, arguments).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    let mut reader = BufReader::new(reader);
    assert_eq!((&mut reader).lines().take(lines).count(), lines);
    process.kill().unwrap();
    process.wait().unwrap();
}

/// What the engine says to a script of commands.
fn replies(folder: &Path, variant: &str, script: &str) -> String {
    let mut command = program(folder, &format!("--variant {variant}"));
    let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    std::io::Write::write_all(&mut engine.stdin.take().unwrap(), script.as_bytes()).unwrap();
    String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap()
}

fn read(folder: &Path, name: &str) -> Vec<u8> {
    fs::read(folder.join(name)).unwrap()
}

/// The number before `word` in some output.
fn figure(output: &str, word: &str) -> u64 {
    output[..output.find(word).unwrap()].split_whitespace().last().unwrap().parse().unwrap()
}

fn held_out_losses(output: &str) -> Vec<f64> {
    output.split("held out ").skip(1).filter_map(|rest| rest.split(',').next()?.parse().ok()).collect()
}

const GAMES: &str = "datagen --games 120 --nodes 50";

#[test]
fn a_killed_or_torn_file_is_carried_on_to_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    succeeds(folder, &format!("{GAMES} --threads 1 -o whole"));
    kill_after(folder, &format!("{GAMES} --threads 1 -o killed"), 2);
    let whole = read(folder, "whole");
    assert!(read(folder, "killed").len() > whole.len() / 30);
    fs::write(folder.join("torn"), &whole[..whole.len() - 7]).unwrap();
    for name in ["killed", "torn"] {
        succeeds(folder, &format!("{GAMES} --threads 1 -o {name}"));
        assert!(read(folder, name) == whole, "{name}");
    }
}

#[test]
fn shards_and_threads_share_out_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let positions = |flags: &str| figure(&succeeds(folder.path(), &format!("{GAMES} {flags}")), " positions");
    let whole = positions("--threads 1 -o whole");
    assert_eq!(positions("--threads 3 --shard 1/2 -o first") + positions("--shard 2/2 -o second"), whole);
    assert_ne!(positions("--seed 2 -o other"), whole);
}

#[test]
fn a_file_of_anything_else_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    succeeds(folder, "datagen --games 9 --nodes 50 -o games");
    let games = read(folder, "games");
    let mut damaged = games.clone();
    damaged[games.len() / 2] ^= 1;
    fs::write(folder.join("damaged"), &damaged).unwrap();
    fs::write(folder.join("notes"), "my notes").unwrap();
    assert_refused(folder, "datagen --nodes 51 -o games", "--nodes 50");
    assert_refused(folder, "datagen --nodes 50 --hand-written -o games", "another evaluation");
    assert_refused(folder, "datagen --nodes 50 -o damaged", "damaged at byte");
    assert_refused(folder, "datagen -o notes", "it holds other text");
    assert_refused(folder, "datagen --shard 3/2 -o new", "I/N");
    assert_refused(folder, "train damaged -o net", "damaged at byte");
    assert_refused(folder, "train games -o games", "the same file as the input games");
    assert_refused(folder, "train games -o net --hidden 33", "multiple of 32");
    assert!(
        read(folder, "games") == games && read(folder, "damaged") == damaged && read(folder, "notes") == b"my notes"
    );
}

#[test]
fn training_learns_resumes_exactly_and_makes_a_network_that_plays() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    succeeds(folder, "datagen --games 600 --nodes 1 -o games");
    let train = "train games --hidden 32 --epochs 30 --threads 2 --learning-rate 0.01";
    let output = succeeds(folder, &format!("{train} -o whole"));
    let held_out = held_out_losses(&output);
    assert!(held_out.len() == 30 && held_out[29] < 0.7 * held_out[0], "{output}");

    kill_after(folder, &format!("{train} -o killed"), 3);
    assert_refused(folder, &format!("{train} --seed 2 -o killed --resume"), "other games or other flags");
    assert!(!succeeds(folder, &format!("{train} -o killed --resume")).contains("epoch 1/"));
    assert!(read(folder, "killed") == read(folder, "whole"));
    assert_eq!(figure(&succeeds(folder, "datagen --games 4 --nodes 50 --network whole -o next"), " games"), 4);
}

#[test]
fn each_larger_board_has_games_and_networks_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    succeeds(folder, "datagen --games 4 --nodes 50 -o gardner.games");
    for (variant, board) in [("losalamos", "6x6"), ("chess", "8x8")] {
        succeeds(folder, &format!("datagen --variant {variant} --games 150 --nodes 1 -o {variant}.games"));
        let train = format!("train {variant}.games --hidden 32 --epochs 20 --learning-rate 0.01");
        let held_out = held_out_losses(&succeeds(folder, &format!("{train} -o {variant}.pcnn")));
        assert!(held_out[19] < held_out[0], "{held_out:?}");

        let choose = format!("setoption name EvalFile value {variant}.pcnn\n");
        let evaluations = |variant: &str, setup: &str| {
            replies(folder, variant, &format!("{setup}position startpos moves b2b3\neval\n"))
        };
        assert_ne!(evaluations(variant, &choose), evaluations(variant, ""));
        assert_eq!(evaluations("gardner", &choose), evaluations("gardner", ""));

        assert_refused(folder, &format!("datagen --network {variant}.pcnn -o new"), board);
        assert_refused(folder, &format!("datagen --nodes 1 -o {variant}.games"), variant);
        assert_refused(folder, &format!("train {variant}.games gardner.games -o new"), board);
    }
    assert_refused(folder, "train chess.games --from losalamos.pcnn -o new", "is for 6x6");
}

#[test]
fn training_from_a_network_keeps_what_it_knew() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    succeeds(folder, "datagen --games 600 --nodes 1 -o games");
    fs::write(folder.join("known"), include_bytes!("../../src/engine/eval/nnue/5x5.pcnn")).unwrap();
    let train = "train games -o net --epochs 1 --learning-rate 0.0001";
    let loss = |flags: &str| held_out_losses(&succeeds(folder, &format!("{train} {flags}")))[0];
    // The games' own scores are easier to match than what came after them.
    let [from_nothing, with_hindsight, without] =
        ["--hindsight 0", "--from known --hindsight 1", "--from known --hindsight 0"].map(loss);
    assert!(
        without < 0.8 * from_nothing && without < 0.8 * with_hindsight,
        "{from_nothing} {with_hindsight} {without}"
    );

    // In games this shallow a lead is worth less, which must change the chances and not the centipawns.
    succeeds(folder, "datagen --variant losalamos --games 300 --nodes 1 -o six.games");
    fs::write(folder.join("six"), include_bytes!("../../src/engine/eval/nnue/6x6.pcnn")).unwrap();
    succeeds(folder, "train six.games --from six -o again --epochs 1 --learning-rate 0.000001");
    let [before, after] = ["six", "again"].map(|name| {
        let script =
            format!("setoption name EvalFile value {name}\nposition fen r1qk1r/pppppp/6/6/PPPPPP/RNQKNR w\neval\n");
        figure(&replies(folder, "losalamos", &script), " cp")
    });
    assert!(before > 200 && before.abs_diff(after) < before / 20, "{before} {after}");

    assert_refused(folder, &format!("{train} --hindsight 0 --resume"), "other games or other flags");
    assert_refused(folder, &format!("{train} --from games"), "not a pentachess network");
    assert_refused(folder, &format!("{train} --from known --hidden 64"), "cannot be less than the 384");
    assert_refused(folder, &format!("{train} --hindsight 1.5"), "from 0 to 1");
}

#[test]
fn files_of_format_version_1_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, stored) = (folder.path(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data"));
    fs::copy(stored.join("self-play-version-1.games"), folder.join("games")).unwrap();
    fs::copy(stored.join("network-version-1.pcnn.checkpoint"), folder.join("net.checkpoint")).unwrap();
    let flags = "--hidden 32 --epochs 40 --learning-rate 0.003 --hindsight 0.8 --result-weight 0.1";
    let output = succeeds(folder, &format!("train games -o net {flags} --resume"));
    assert_eq!(output.lines().collect::<Vec<_>>(), ["688 positions, 5 more held out; scale 106, spread 88"]);
    // The same weights, between a longer header and another checksum.
    let (written, old) = (read(folder, "net"), read(&stored, "network-version-1.pcnn"));
    assert!(written[20..written.len() - 4] == old[16..old.len() - 4]);
    fs::write(folder.join("net"), old).unwrap();

    let script = "setoption name EvalFile value net\nposition fen r1bqk/pppp1/N2p1/PPP1K/R1BQ1 w\neval\n";
    assert_eq!(replies(folder, "gardner", script), "Evaluation: +32 cp for White, the side to move (network)\n");
}

#[test]
fn learning_starts_from_the_network_of_its_shape_and_writes_one_for_its_own_rules() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    assert_refused(folder, "learn --variant nthu --hidden 32 -o net", "cannot be less than the 256");
    succeeds(folder, "learn --variant nthu --minutes 0.01 --threads 1 -o net");
    succeeds(folder, "datagen --variant nthu --games 2 --nodes 1 --network net -o games");
    assert_refused(folder, "datagen --variant 5x6chess --network net -o other", "rules of nthu");
    assert_refused(folder, "learn --variant gardner --from net -o other", "is for 5x6");
}

#[test]
fn learning_goes_on_after_a_kill_and_takes_games_from_elsewhere() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let learn = "learn --variant petty --minutes 0.1 --hand-written --hidden 32 --threads 1 -o net";
    kill_after(folder, learn, 1);
    succeeds(folder, "datagen --variant 5x6chess --games 40 --nodes 50 --shard 2/2 -o shard");
    // So short a run may or may not beat the hand-written evaluation.
    let output = program(folder, &format!("{learn} --games shard")).output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(said.starts_with("going on after ") && !said.contains("generation 1:"), "{said}");
    let has_network = folder.join("net").exists();
    assert_eq!(output.status.success(), has_network, "{said}");
    let is_refused = replies(folder, "5x6chess", "setoption name EvalFile value net\neval\n").contains("ERROR");
    assert_eq!(is_refused, !has_network);

    assert_refused(folder, "learn --variant nthu -o net", "rules of ");
    assert_refused(folder, "learn --variant nthu -o other --games shard", "by the rules of 5x6chess");
    assert_refused(folder, "learn --variant nthu -o shard", "cannot write");
}
