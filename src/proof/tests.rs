//! What the checker must refuse. These certificates are written out, so that no solver has a part in them.

use super::record::Record;
use super::{Certificate, GameValue};
use crate::chess::testing::{game_after, random_positions};
use crate::chess::{Position, Variant};
use crate::tablebase::Tablebases;

/// Each line is the moves from `fen` to a position, and then the strategy's move there.
fn certificate(fen: &str, value: GameValue, lines: &[&str]) -> Certificate {
    let record = |line: &&str| {
        let (position, mv) = game_after(fen, line).replay().last().unwrap();
        Record::of(&position).with_move(Some(mv))
    };
    Certificate::new(&game_after(fen, ""), value, lines.iter().map(record))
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
        let record = Record::of(&position).with_move(Some(position.legal_moves()[0]));
        if !records.contains(&record) {
            records.push(record);
            unvisited.extend(position.legal_moves().iter().map(|&mv| position.after(mv)));
        }
    }
    Certificate::new(&game_after(LOCKED, ""), GameValue::Draw, records.into_iter())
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
    illegal.records[0] = illegal.records[0].with_move(Variant::Gardner.start_position().parse_move("a3").ok());
    assert!(refusal(illegal).contains("has an illegal move"));
}

#[test]
fn a_cycle_in_a_win_is_refused() {
    let shuffling = certificate("k4/2K1p/4P/1P3/4R w", GameValue::Win, &["e1e2", "e1e2 a5a4 e2e1"]);
    assert!(refusal(shuffling).contains("has a cycle"));
    assert!(refusal(Certificate { value: GameValue::Win, ..locked_draw() }).contains("has a cycle"));
    assert!(refusal(Certificate { value: GameValue::Loss, ..locked_draw() }).contains("has a cycle"));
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
    for position in random_positions(Variant::Gardner, 300, 8) {
        let record = Record::of(&position).with_note(0xfff);
        assert_eq!(record.position().unwrap().epd(), position.epd());
        assert_eq!(record.move_in(&position), None);
        assert!(position.legal_moves().iter().all(|&mv| record.with_move(Some(mv)).move_in(&position) == Some(mv)));
    }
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
    assert_eq!(fault(b"\x02\0"), "it has format version 2, but this program reads version 1");
    assert_eq!(fault(b"\x01\09999999999 win\n"), "it has more than 268435456 positions");
}
