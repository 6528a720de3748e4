use super::*;
use crate::chess::testing::random_positions;

#[test]
fn a_position_survives_its_fen_with_the_same_key() {
    for variant in Variant::ALL {
        for position in random_positions(variant, 2000, 1) {
            assert_eq!(variant.parse_fen(&position.fen()), Ok(position));
        }
    }
}

#[test]
fn loose_forms_read_like_the_clean_one() {
    let ranks = "k4/5/1K3/5/4R";
    for rest in
        ["w", "W - -", "w KQkq c3 0 0", "w 0 1", "w - - bm Re5#; id \"a; b\";", "w - - 0 1 ;D1 9", "w - - bm Re5"]
    {
        for text in [format!("{ranks} {rest}"), format!("\u{feff} \"{ranks}\t{rest}\"\r\n")] {
            assert_eq!(Position::from_fen(&text).unwrap().fen(), format!("{ranks} w - - 0 1"), "{text}");
        }
    }
    let with_counters = Position::from_fen("k4/5/1K3/5/4R w - - hmvc 7; fmvn 12;").unwrap();
    assert_eq!(with_counters.fen(), "k4/5/1K3/5/4R w - - 7 12");
}

#[test]
fn impossible_rights_are_dropped_and_possible_ones_kept() {
    for (given, kept) in [
        ("r3k3/8/8/8/8/8/8/4K2R w KQkq e6", "r3k3/8/8/8/8/8/8/4K2R w Kq -"),
        ("r3k3/8/8/8/8/8/8/4K2R w Ha -", "r3k3/8/8/8/8/8/8/4K2R w Kq -"),
        ("4k3/8/8/3Pp3/8/8/8/4K3 w - e6", "4k3/8/8/3Pp3/8/8/8/4K3 w - e6"),
        ("4k3/8/8/K2Pp2r/8/8/8/8 w - e6", "4k3/8/8/K2Pp2r/8/8/8/8 w - -"),
    ] {
        assert_eq!(Position::from_fen(given).unwrap().epd(), kept);
    }
}

#[test]
fn errors_name_their_cause() {
    for (fen, cause) in [
        ("", "empty"),
        ("k4/5/5/4K w", "4 ranks"),
        ("k4/4/5/5/4K w", "rank 4 of the FEN is too short"),
        ("k4/5/5/5/4KR w", "rank 1 of the FEN is too long"),
        ("k4/5/2x2/5/4K w", "'x'"),
        ("k4/5/5/5/4K", "side to move"),
        ("k4/5/5/5/4K w xyz -", "castling"),
        ("k4/5/5/5/4K w - z9", "en passant"),
        ("k4/5/5/5/4K w - - -1 1", "'-1'"),
        ("k4/5/5/5/4K w - - 0 1 e1e2", "'e1e2'"),
        ("5/5/5/5/4K w", "Black has no king"),
        ("k4/5/5/5/3KK w", "White has 2 kings"),
        ("k3P/5/5/5/4K w", "pawn on e5"),
        ("k3R/5/5/5/4K w", "Black is in check"),
        ("5/5/5/4k/4K w", "Black is in check"),
        ("k5/6/6/6/6/5K w", "set UCI_Variant to losalamos"),
    ] {
        let message = Variant::HpMini.parse_fen(fen).unwrap_err().to_string();
        assert!(message.contains(cause), "{fen}: {message}");
    }
}

#[test]
fn pasted_forms_and_those_of_other_programs_are_read() {
    let clean = Position::from_fen("k4/5/1K3/5/4R w").unwrap();
    for text in [
        "Fen: k4/5/1K3/5/4R w - - 0 1",
        "k4/5/1K3/5/4R w – – 0 1",
        "position fen k4/5/1K3/5/4R w",
        "FEN \"k4/5/1K3/5/4R w\"",
        "k4/5/1K3/5/4R[] w - - 0 1",
        "k4/5/1K3/5/4R~[-] w EAea -",
    ] {
        assert_eq!(Position::from_fen(text), Ok(clean), "{text}");
    }
    assert!(Position::from_fen("k4/5/1K3/5/4R[Q] w").is_err());
    for variant in Variant::ALL {
        assert_eq!(variant.parse_fen("position StartPos"), Ok(variant.start_position()));
    }
}

#[test]
fn chess960_castling_is_refused() {
    for (ranks, rights) in [
        ("1r2k1r1/8/8/8/8/8/8/1R2K1R1", "GBgb"),
        ("r1k4r/8/8/8/8/8/8/R1K4R", "HAha"),
        ("nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBKQBRN", "KQkq"),
        ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR", "KQkq"),
    ] {
        assert_eq!(Position::from_fen(&format!("{ranks} w {rights} -")), Err(FenError::Chess960(rights.to_owned())));
    }
}
