//! What the checker must refuse. These certificates are written out, so that no solver has a part in them.

use super::parts::{self, Parts};
use super::record::Record;
use super::{Certificate, Claim, GameValue};
use crate::chess::testing::{game_after, random_positions};
use crate::chess::{Board, Game, Position, Variant, Variants};
use crate::tablebase::Tablebases;

/// Each line is the moves from `fen` to a position, and then the strategy's move there.
fn certificate(fen: &str, value: GameValue, lines: &[&str]) -> Certificate {
    let record = |line: &&str| {
        let (position, mv) = game_after(fen, line).replay().last().unwrap();
        Record::of(&position).with_move(Board::Five, Some(mv))
    };
    Certificate::new(&game_after(fen, ""), Claim::Exact(value), lines.iter().map(record))
}

fn refusal(certificate: Certificate) -> String {
    certificate.check(&Tablebases::built_in()).unwrap_err().to_string()
}

const MATE_IN_TWO: &str = "k4/4p/2K1p/5/3R1 w";
const MATES: [&str; 3] = ["c3b3", "c3b3 a5b5 d1d5", "c3b3 e3e2 d1d5"];
/// Neither king can pass the pawns.
const LOCKED: &str = "k4/p1p1p/P1P1P/5/K4 w";

/// Any move for each position that can arise from `LOCKED`.
fn locked_draw() -> Certificate {
    let (mut records, mut unvisited) = (Vec::new(), vec![Position::from_fen(LOCKED).unwrap()]);
    while let Some(position) = unvisited.pop() {
        let record = Record::of(&position).with_move(Board::Five, Some(position.legal_moves()[0]));
        if !records.contains(&record) {
            records.push(record);
            unvisited.extend(position.legal_moves().iter().map(|&mv| position.after(mv)));
        }
    }
    Certificate::new(&game_after(LOCKED, ""), Claim::Exact(GameValue::Draw), records.into_iter())
}

#[test]
fn a_sound_proof_passes_and_loses_what_play_cannot_reach() {
    let padded = certificate(MATE_IN_TWO, GameValue::Win, &[MATES[0], MATES[1], MATES[2], "d1d2 a5a4 d2d1"]);
    assert_eq!(padded.check(&Tablebases::built_in()), Ok(certificate(MATE_IN_TWO, GameValue::Win, &MATES)));
    assert!(locked_draw().check(&Tablebases::built_in()).is_ok());
}

#[test]
fn a_missing_reply_is_refused() {
    let fault = refusal(certificate(MATE_IN_TWO, GameValue::Win, &MATES[..2]));
    assert_eq!(fault, "White's strategy has no move, and no table settles the game, in k4/4p/1K3/4p/3R1 w - - 0 2");
    let draw = locked_draw().check(&Tablebases::built_in()).unwrap();
    for place in 0..draw.size() {
        let mut holed = draw.clone();
        holed.records.remove(place);
        assert!(refusal(holed).contains("has no move"));
    }
}

#[test]
fn a_wrong_move_is_refused() {
    let weak = certificate(MATE_IN_TWO, GameValue::Win, &[MATES[0], MATES[1], "c3b3 e3e2 d1d2"]);
    assert!(refusal(weak).contains("has no move"));
    let stalemating = certificate("k4/4p/1K2P/5/2Q2 w", GameValue::Win, &["c1c4"]);
    assert!(refusal(stalemating).contains("only draws"));
    let mut illegal = certificate(MATE_IN_TWO, GameValue::Win, &MATES);
    illegal.records[0] =
        illegal.records[0].with_move(Board::Five, Variant::Gardner.start_position().parse_move("a3").ok());
    assert!(refusal(illegal).contains("has an illegal move"));
}

#[test]
fn a_cycle_in_a_win_is_refused() {
    let shuffling = certificate("k4/2K1p/4P/1P3/4R w", GameValue::Win, &["e1e2", "e1e2 a5a4 e2e1"]);
    assert!(refusal(shuffling).contains("has a cycle"));
    assert!(refusal(Certificate { claim: Claim::Exact(GameValue::Win), ..locked_draw() }).contains("has a cycle"));
    assert!(refusal(Certificate { claim: Claim::Exact(GameValue::Loss), ..locked_draw() }).contains("has a cycle"));
}

#[test]
fn a_false_leaf_is_refused() {
    let trading = certificate("kr3/5/5/5/1R1NK w", GameValue::Win, &["b1b5"]);
    assert!(refusal(trading).starts_with("White's strategy leads to a draw by the tables"));
    let rook_ending = |value| certificate("k4/5/2K2/5/4R w", value, &[]);
    assert!(refusal(rook_ending(GameValue::Draw)).starts_with("Black's strategy leads to a loss by the tables"));
    assert!(refusal(rook_ending(GameValue::Loss)).starts_with("Black's strategy leads to a loss by the tables"));
    assert!(refusal(certificate("k3R/4p/1K2p/5/5 b", GameValue::Draw, &[])).starts_with("Black's strategy is mated"));
}

#[test]
fn a_mate_must_come_by_the_hundredth_ply() {
    let passes = |fen, clock, value, lines: &[&str]| {
        certificate(&format!("{fen} - - {clock} 80"), value, lines).check(&Tablebases::built_in()).is_ok()
    };
    for (fen, lines) in [(MATE_IN_TWO, &MATES[..]), ("k4/5/2K2/5/4R w", &[])] {
        assert_eq!([97, 98, 100].map(|clock| passes(fen, clock, GameValue::Win, lines)), [true, false, false]);
        assert_eq!([97, 100].map(|clock| passes(fen, clock, GameValue::Draw, &[])), [false, true]);
    }
}

#[test]
fn a_record_keeps_its_position_and_every_move() {
    let rich = "[rich:silverman4x5]\nmaxFile = e\ncastling = true\ncastlingKingsideFile = d\ncastlingQueensideFile = b\n\
        startFen = r1k1r/ppppp/5/PPPPP/R1K1R w KQkq - 0 1";
    let rich = Variants::parse(rich).unwrap().get("rich").unwrap();
    let (mut rights, mut passers) = (0, 0);
    for position in [Variant::Gardner, rich].into_iter().flat_map(|variant| random_positions(variant, 2000, 8)) {
        let (board, record) = (position.board(), Record::of(&position).with_note(0xfff));
        assert_eq!(record.position(board).unwrap().epd(), position.epd());
        assert_eq!(
            (record.move_in(&position), record.part(), record.resting_on(70_000).part()),
            (None, None, Some(70_000))
        );
        let is_kept = |&mv: &_| record.with_move(board, Some(mv)).move_in(&position) == Some(mv);
        assert!(position.legal_moves().iter().all(is_kept));
        rights += usize::from(position.has_castling_rights());
        passers += usize::from(position.en_passant_square().is_some());
    }
    assert!(rights > 50 && passers > 0, "{rights} {passers}");
}

struct Shelf(Vec<(&'static str, Certificate)>);

impl Parts for Shelf {
    fn parts_of(&self, name: &str) -> Result<Vec<String>, String> {
        self.load(name).map(|part| part.parts)
    }

    fn load(&self, name: &str) -> Result<Certificate, String> {
        let (_, part) = self.0.iter().find(|(known, _)| *known == name).ok_or("it is missing")?;
        Ok(Certificate::read(&part.to_bytes()).unwrap())
    }
}

/// A win with the moves of `lines`, which leaves the position after `rest` to a part.
fn resting(fen: &str, lines: &[&str], rest: &str, part: &str) -> Certificate {
    let reference = Record::of(game_after(fen, rest).position()).resting_on(0);
    let own = certificate(fen, GameValue::Win, lines);
    let records = own.records.iter().copied().chain([reference]);
    Certificate { parts: vec![part.to_owned()], ..Certificate::new(&own.game, own.claim, records) }
}

fn check_parts(top: Certificate, shelf: Vec<(&'static str, Certificate)>) -> Result<usize, String> {
    let mut positions = 0;
    let checked = parts::check(top, &Shelf(shelf), &Tablebases::built_in(), |part| positions += part.size());
    checked.map(|()| positions).map_err(|fault| fault.to_string())
}

#[test]
fn a_part_must_be_there_and_have_the_moves_in_time() {
    let top = |clock| resting(&format!("{MATE_IN_TWO} - - {clock} 80"), &[MATES[0], MATES[2]], "c3b3 a5b5", "a.proof");
    let part = |lines| vec![("a.proof", certificate(MATE_IN_TWO, GameValue::Win, lines))];
    assert_eq!(check_parts(top(97), part(&MATES[1..2])), Ok(3));
    assert_eq!(check_parts(top(0), vec![]).unwrap_err(), "in its part a.proof, it is missing");
    assert!(
        check_parts(top(0), part(&MATES[2..])).unwrap_err().starts_with("in its part a.proof, White's strategy has no")
    );
    assert!(refusal(top(0)).contains("rests on a.proof"));
    // The part's own claim has a clock of 0, which leaves room.
    let late = |clock| resting(&format!("{MATE_IN_TWO} - - {clock} 80"), &[], "", "a.proof");
    assert_eq!(check_parts(late(97), part(&MATES)), Ok(3));
    assert!(check_parts(late(98), part(&MATES)).unwrap_err().contains("too slow"));
    let outside = Certificate { parts: vec!["../a.proof".to_owned()], ..top(0) };
    assert!(Certificate::read(&outside.to_bytes()).is_err());
}

#[test]
fn a_cycle_among_wins_is_refused() {
    let fen = "k4/2K1p/4P/1P3/4R w";
    let there = resting(fen, &["e1e2"], "e1e2 a5a4", "back.proof");
    let back = resting(fen, &["e1e2 a5a4 e2e1"], "", "there.proof");
    let fault = check_parts(there.clone(), vec![("there.proof", there), ("back.proof", back)]).unwrap_err();
    assert!(fault.contains("in a cycle"), "{fault}");
}

#[test]
fn the_checker_knows_how_each_variant_ends() {
    let variants = Variants::parse(
        "[blocked:gardner]\nstalemateValue = loss\n[endless:gardner]\nnMoveRule = 0\n[hasty:gardner]\nnMoveRule = 1",
    );
    let passes = |name, fen: &str, lines: &[&str]| {
        let game = Game::from_fen(variants.as_ref().unwrap().get(name).unwrap(), fen).unwrap();
        let record = |line: &&str| {
            let (mut position, mut record) = (*game.position(), None);
            for mv in line.split(' ') {
                let mv = position.parse_move(mv).unwrap();
                record = Some(Record::of(&position).with_move(position.board(), Some(mv)));
                position = position.after(mv);
            }
            record.unwrap()
        };
        let claim = Certificate::new(&game, Claim::Exact(GameValue::Win), lines.iter().map(record));
        Certificate::from_bytes(&claim.to_bytes()).unwrap().check(&Tablebases::built_in()).is_ok()
    };
    let stalemates = |name| passes(name, "k4/4p/1K2P/5/2Q2 w", &["c1c4"]);
    assert_eq!(["gardner", "blocked", "concordia"].map(stalemates), [false, true, true]);
    assert_eq!(["endless", "hasty"].map(|name| passes(name, MATE_IN_TWO, &MATES)), [true, false]);
    assert!(!passes("endless", "k4/2K1p/4P/1P3/4R w", &["e1e2", "e1e2 a5a4 e2e1"]));
    // The loser's move, which leaves its king to be taken, is the twentieth idle ply.
    let captures = |clock| passes("concordia", &format!("k4/4p/1K2P/5/2Q2 w - - {clock} 30"), &["c1c4"]);
    assert_eq!([17, 18].map(captures), [true, false]);
}

#[test]
fn a_file_that_is_cut_or_changed_is_refused_or_proves_the_same_value() {
    let sound = locked_draw().check(&Tablebases::built_in()).unwrap();
    let bytes = sound.to_bytes();
    assert_eq!(Certificate::from_bytes(&bytes), Ok(sound));
    for place in 0..bytes.len() {
        assert!(Certificate::from_bytes(&bytes[..place]).is_err(), "length {place}");
        let mut changed = bytes.clone();
        changed[place] ^= 4;
        let checked = Certificate::from_bytes(&changed).and_then(|read| read.check(&Tablebases::built_in()));
        assert!(checked.ok().is_none_or(|proof| proof.value() == GameValue::Draw && proof.size() > 0), "byte {place}");
    }
    let fault = |rest: &[u8]| Certificate::from_bytes(&[b"PENTAPRF", rest].concat()).unwrap_err().to_string();
    assert_eq!(fault(b"\x03\0"), "it has format version 3, but this program reads up to version 2");
    assert_eq!(fault(b"\x01\09999999999 win\n"), "it has more than 268435456 positions");
}
