//! Reading the files that generation writes.

use std::fs;
use std::path::PathBuf;

use super::{Generation, Thoroughness, Workers, verify::verify};
use crate::chess::{Board, Game, Position, Variant, Variants};
use crate::engine::host::Pool;
use crate::engine::player::{Limits, Score};
use crate::engine::{Engine, Setting};
use crate::tablebase::layout::Layout;
use crate::tablebase::{Ending, TableValue, Tablebases, file};
use crate::tools::Shard;

/// A folder with one five-man table, and positions from all over it with their values.
fn three_knights() -> (tempfile::TempDir, PathBuf, Vec<(Position, TableValue)>) {
    let (folder, ending) = (tempfile::tempdir().unwrap(), Ending::on_five("KNNNK"));
    let workers = Workers { pool: &Pool::start(1).unwrap(), on_done: &|_, _| {} };
    Generation::plan(folder.path(), std::slice::from_ref(&ending), Shard::WHOLE).run(workers).unwrap();
    let (layout, entries) = (Layout::new(&ending), Tablebases::with_folder(&folder).load(&ending).unwrap());
    let sample = (0..layout.entry_count()).step_by(37).filter_map(|index| {
        Some((layout.position(&layout.legal_placement(index)?, index % 2 == 0), TableValue::from_byte(entries[index])))
    });
    let (path, sample) = (file::path_in(folder.path(), &ending), sample.collect());
    (folder, path, sample)
}

#[test]
fn threads_that_share_the_cache_read_the_right_values() {
    let (folder, _, sample) = three_knights();
    let tables = Tablebases::with_folder(&folder).with_cache_size(1);
    assert_eq!(Board::CLASSIC.map(|board| tables.max_men(board)), [5, 3, 3]);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert!(sample.iter().all(|(position, value)| tables.probe(position) == Some(*value))));
        }
    });
    assert_eq!(tables.take_problems(), [""; 0]);
}

#[test]
fn a_file_that_goes_bad_while_open_gives_no_wrong_value_and_is_named_once() {
    let (folder, path, sample) = three_knights();
    let tables = Tablebases::with_folder(&folder);
    let mut bytes = fs::read(&path).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(&path, bytes).unwrap();
    assert!(sample.iter().all(|(position, value)| tables.probe(position).is_none_or(|found| found == *value)));
    assert_eq!(tables.take_problems(), [format!("{} is damaged", path.display())]);
    assert_eq!(tables.probe(&sample[0].0), None);
    assert_eq!(tables.take_problems(), [""; 0]);
}

#[cfg(unix)]
#[test]
fn a_relative_folder_does_not_move_with_the_working_directory() {
    let (folder, _, _) = three_knights();
    let to_root = "../".repeat(std::env::current_dir().unwrap().components().count());
    let tables = Tablebases::with_folder(format!("{to_root}{}", folder.path().display()));
    assert!(tables.path(&Ending::on_five("KNNNK")).unwrap().is_absolute());
}

#[test]
fn strangers_with_our_extension_are_named_and_other_files_are_ignored() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes.txt"), "text").unwrap();
    fs::write(folder.path().join("notes.ptb"), "text").unwrap();
    fs::create_dir(folder.path().join("KQQQK.ptb")).unwrap();
    let tables = Tablebases::with_folder(&folder);
    let problems = tables.take_problems();
    assert!(matches!(&problems[..], [first, second] if first.contains("KQQQK.ptb") && second.contains("notes.ptb")));
    assert_eq!(tables.max_men(Board::Five), 4);
}

#[test]
fn a_six_man_file_is_opened_only_when_it_is_probed() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("KNNNNK.ptb"), "PENTA-TB").unwrap();
    let tables = Tablebases::with_folder(&folder);
    assert_eq!(tables.take_problems(), [""; 0]);
    let position = Position::from_fen("4k/5/5/NN3/KNN2 w").unwrap();
    assert_eq!([tables.probe(&position), tables.probe(&position)], [None; 2]);
    assert!(matches!(&tables.take_problems()[..], [only] if only.ends_with("KNNNNK.ptb is truncated")));
}

#[test]
fn six_men_are_365_endings_that_are_refused_a_small_disk_and_that_shards_cover() {
    let (folder, all) = (tempfile::tempdir().unwrap(), Ending::up_to(Board::Five, 6));
    let plan = |shard| Generation::plan(folder.path(), &all, shard);
    let whole = plan(Shard::WHOLE);
    assert_eq!(whole.missing.len(), 110 + 365);
    assert!(whole.check_room(3 << 30).is_ok());
    assert!(whole.check_room(1 << 30).unwrap_err().to_string().ends_with("MiB, and 1024 MiB are free"));
    let shares = [1, 2, 3].map(|number| plan(Shard { number, count: 3 }).missing);
    assert!(shares.iter().all(|share| share.len() < whole.missing.len()));
    assert!(whole.missing.iter().all(|ending| shares.iter().any(|share| share.contains(ending))));
}

/// Small boards with each rule on which a table, or play from it, depends.
fn odd_variants() -> Vec<Variant> {
    let text = "[passing:silverman4x5]\npromotionPieceTypes = qn\nnMoveRule = 0\nnFoldRule = 2\n\
        [uneven:passing]\npromotionPieceTypes = r\ndoubleStepRegionWhite = a2 b2 b3\nstalemateValue = loss\n\
        [hasty:concordia]\nmaxFile = d\nnMoveRule = 3\nstartFen = k3/p3/4/3P/3K w - - 0 1";
    let variants = Variants::parse(text).unwrap();
    ["passing", "uneven", "hasty"].map(|name| variants.get(name).unwrap()).to_vec()
}

/// The folder, and the tables of a pawn each and of all that they turn into.
fn pawn_endings(board: Board) -> (tempfile::TempDir, Tablebases, Ending) {
    let (folder, ending) = (tempfile::tempdir().unwrap(), Ending::named(board, "KPKP").unwrap());
    let workers = Workers { pool: &Pool::start(1).unwrap(), on_done: &|_, _| {} };
    Generation::plan(folder.path(), std::slice::from_ref(&ending), Shard::WHOLE).run(workers).unwrap();
    let tables = Tablebases::with_folder(&folder);
    (folder, tables, ending)
}

#[test]
fn under_other_rules_every_entry_follows_from_the_moves_of_the_game() {
    for variant in odd_variants() {
        let (_folder, tables, ending) = pawn_endings(variant.board());
        let mut endings = Vec::from_iter(ending.successors());
        endings.push(ending);
        let workers = Workers { pool: &Pool::start(1).unwrap(), on_done: &|_, _| {} };
        let faults = verify(&tables, &endings, Thoroughness::Successors, workers);
        assert!(faults.is_empty(), "{variant}: {faults:?}");
        assert_eq!(tables.take_problems(), [""; 0]);
        let others = odd_variants().into_iter().filter(|&other| other != variant);
        assert!(others.map(|other| tables.max_men(other.board())).eq([0, 0]) && tables.max_men(variant.board()) == 4);
    }
}

#[test]
fn under_other_rules_the_tables_agree_with_the_mate_prover_and_their_lines_end_the_game() {
    for variant in odd_variants() {
        let (_folder, tables, ending) = pawn_endings(variant.board());
        let (layout, mut random, mut found) = (Layout::new(&ending), fastrand::Rng::with_seed(4), [0; 2]);
        let mut prover = Engine::for_variant(variant);
        prover.set(Setting::Hash(1)).unwrap();
        for placement in (0..layout.entry_count()).step_by(13).filter_map(|index| layout.legal_placement(index)) {
            let mut game = Game::from_position(variant, layout.position(&placement, false));
            for _ in 0..random.u8(..5) {
                let mv = random.choice(game.position().legal_moves()).filter(|_| game.outcome().is_none());
                mv.into_iter().for_each(|mv| game.play_unchecked(mv));
            }
            let Some(lines) = tables.rank_moves(&game).filter(|_| game.outcome().is_none()) else { continue };
            let short_mate = |score| Some(score).filter(|score| matches!(score, Score::Mate(1..=3)));
            prover.set_game(game.clone());
            let proved = prover.search(&Limits { mate: Some(3), ..Limits::default().depth(5) }, |_| {}).unwrap().score;
            assert_eq!(short_mate(lines[0].score), short_mate(proved), "{variant} {}", game.position().fen());
            found[0] += usize::from(short_mate(proved).is_some());
            if let Score::Mate(moves) = lines[0].score {
                let (mover, fen) = (game.position().side_to_move(), game.position().fen());
                lines[0].pv.iter().for_each(|&mv| game.play(mv).unwrap());
                let winner = game.outcome().and_then(|outcome| outcome.winner());
                assert_eq!(winner, Some(if moves > 0 { mover } else { !mover }), "{variant} {fen}");
                found[1] += 1;
            }
        }
        assert!(found.iter().all(|&count| count > 5), "{variant} {found:?}");
    }
}
