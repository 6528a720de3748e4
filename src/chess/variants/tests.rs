use super::{Variant, Variants};
use crate::chess::pgn::{PgnGame, PgnReader, TextLines};
use crate::chess::testing::{test_variants, variant_game};
use crate::chess::{Board, Color, Game, Outcome};

fn only(keys: &str) -> Variant {
    Variants::parse(&format!("[mine:{keys}")).unwrap().get("mine").unwrap()
}

fn moves_of(game: &Game) -> Vec<String> {
    let mut moves = Vec::from_iter(game.position().legal_moves().iter().map(ToString::to_string));
    moves.sort();
    moves
}

#[test]
fn the_built_in_file_defines_the_four_that_have_a_name_in_rust() {
    let again = Variants::parse(include_str!("built_in.ini")).unwrap();
    assert_eq!(
        (Vec::from_iter(again.iter()), again.refused().count()),
        (Vec::from_iter(Variants::default().iter()), 0)
    );
    assert_eq!(again.iter().count(), 14);
}

#[test]
fn a_variant_survives_its_definition() {
    for variant in test_variants() {
        assert_eq!(
            Variants::parse(&variant.definition()).unwrap().get(variant.name()),
            Ok(variant),
            "{}",
            variant.definition()
        );
        assert_eq!(Variant::from_keys(variant.name(), &variant.keys_line()), Ok(variant));
        assert_eq!(Variant::from_stored(&variant.to_stored()), Ok((variant, variant.to_stored().len())));
    }
}

#[test]
fn boards_are_equal_if_they_play_alike() {
    let small_chess = "chess]\nmaxFile = 5\nmaxRank = 5\npromotionRegionWhite = *5\ndoubleStep = false";
    assert_eq!(only(&format!("{small_chess}\nstartFen = rnbqk/ppppp/5/PPPPP/KQBNR w - -")).board(), Board::Five);
    assert_eq!(
        only("chess]\nstartFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1").board(),
        Board::Eight
    );
    for rule in
        ["nMoveRule = 49", "nFoldRule = 2", "stalemateValue = loss", "promotionPieceTypes = q", "plyLimit = 500"]
    {
        assert_ne!(only(&format!("gardner]\n{rule}")).board(), Board::Five, "{rule}");
    }
    assert_ne!(only("losalamos]\nbishop = b").board(), Board::Six);
}

#[test]
fn a_wrong_definition_gets_its_line_and_its_cause() {
    for (keys, line, cause, is_mistake) in [
        ("maxRank = six", 2, "maxRank = six is not a whole number", true),
        ("maxRank = 9", 2, "outside the boards", false),
        ("\n# taller\nmaxRank = 6", 1, "write promotionRegionWhite = *6", true),
        (
            "maxFile = d",
            1,
            "startFen, which is inherited, is for the 5x5 board, but maxFile and maxRank give 4x5",
            true,
        ),
        ("startFen = rnbqk/pppp/5/PPPPP/RNBQK w", 2, "rank 4 of the FEN is too short", true),
        ("startFen = rnbq1/ppppp/5/PPPPP/RNBQK w", 2, "Black has no king", true),
        ("startFen = k4/5/5/5/4K w", 2, "finished game", true),
        ("queen = -", 1, "has a queen, and the variant has none", true),
        ("queen = a", 2, "another piece or letter", false),
        ("promotionPieceTypes = qx", 2, "has 'x'", true),
        ("promotionRegionWhite = *4 *5", 2, "not White's last rank", false),
        ("doubleStep = yes", 2, "neither false nor true", true),
        ("doubleStep = true\ndoubleStepRegionWhite = 2", 3, "not a region", true),
        ("doubleStep = true\ndoubleStepRegionWhite = *2\nenPassantRegion = a3", 4, "only some", false),
        (
            "castling = true\nstartFen = k3r/ppppp/5/PPPPP/K3R w Kk",
            1,
            "castlingKingsideFile = g, which is inherited, leaves no room",
            true,
        ),
        ("commoner = k", 2, "add king = -", true),
        ("king = -\ncommoner = k", 3, "only in king capture", false),
        ("stalemateValue = win", 2, "neither draw nor loss", false),
        ("nFoldRule = 1", 2, "before it starts", true),
        ("plyLimitMaterial = p:1", 2, "needs a plyLimit", true),
        ("plyLimit = 9\nplyLimitMaterial = p=1", 3, "as in p:1", true),
        ("castling = false\npieceDrops = true", 3, "the key 'pieceDrops'", false),
        ("nMoveRule 10", 2, "name = value", true),
        ("nMoveRule =", 2, "needs a value", true),
    ] {
        let error = Variants::parse(&format!("[mine:gardner]\n{keys}")).unwrap_err();
        assert_eq!((error.line, error.is_mistake), (Some(line), is_mistake), "{error}");
        assert!(error.cause.contains(cause), "{error}");
    }
    for (text, cause) in [
        ("", "no variant"),
        ("[mine", "closing"),
        ("maxRank = 6", "before any"),
        ("[mine]", "no parent has no pieces"),
        ("[my game:gardner]", "name has"),
        ("[mine:shogi]", "parent 'shogi'"),
        ("[gardner:losalamos]", "built in with other rules"),
        (&"#\n".repeat(1 << 20), "1 MiB"),
    ] {
        assert!(Variants::parse(text).unwrap_err().cause.contains(cause), "{cause}");
    }
}

#[test]
fn a_refused_section_takes_its_children_and_its_name_with_it() {
    let text = "[a:gardner]\nmustCapture = true\n[b:a]\n[c:gardner]\n[c:losalamos]\n[nthu:gardner]\nnMoveRule = x\n[petty:baby]";
    let variants = Variants::parse(text).unwrap();
    assert!(
        variants.get("B").unwrap_err().to_string().contains("line 2: pentachess does not play the key 'mustCapture'")
    );
    assert!(variants.get("nthu").unwrap_err().to_string().contains("line 7"));
    assert_eq!(variants.get("c").unwrap().board(), Board::Five);
    assert_eq!(variants.mistakes().count(), 2);
    let petty = variants.get("petty").unwrap();
    assert_eq!((petty.board(), petty.is_built_in()), (Board::Five, false));
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let clean = only("gardner]\nstalemateValue = loss\nnMoveRule = 9");
    let text = "; M\u{fc}ller's game\r\n\r\n  [ mine : Gardner ] # ours\r\nSTALEMATEVALUE=Loss\r\n\tnMoveRule\t= 9 # short\r\n";
    let latin1 = Vec::from_iter(text.chars().map(|letter| letter as u8));
    let wide = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [format!("\u{feff}{text}").into_bytes(), latin1, wide] {
        let variants = Variants::from_bytes(&bytes).unwrap();
        assert_eq!(variants.get("MINE"), Ok(clean));
        assert!(variants.notes(clean).eq(["line 4: Fairy-Stockfish reads this line only as 'stalemateValue = loss'"]));
    }
}

#[test]
fn a_key_that_has_no_effect_is_played_so_and_noted() {
    let variants = Variants::parse("[mine:5x6chess]\ndoubleStep = true\ndoubleStepRegionWhite = *2").unwrap();
    let mine = variants.get("mine").unwrap();
    let mut game = Game::new(mine);
    game.play(game.position().parse_move("a4").unwrap()).unwrap();
    assert_eq!(game.position().why_illegal("b5b3").unwrap(), "a pawn has no double step in this variant");
    assert!(variants.notes(mine).next().unwrap().contains("gives Black no double step"));
}

#[test]
fn castling_is_written_as_fairy_stockfish_writes_it() {
    let game = variant_game("shortcastle", "r2k1r/6/6/6/6/R2K1R w KQkq", "");
    let castlings = game.position().legal_moves().into_iter().filter(|mv| mv.is_castling());
    assert!(castlings.map(|mv| format!("{mv} {}", game.position().san(mv))).eq(["d1f1 O-O+", "d1b1 O-O-O"]));
    for (name, fen, played, after) in [
        ("shortcastle", "r2k1r/6/6/6/6/R2K1R w KQkq", "d1f1", "r2k1r/6/6/6/6/R2RK1 b kq - 1 1"),
        ("shortcastle", "r2k1r/6/6/6/6/R2K1R w KQkq", "d1e1", "r2k1r/6/6/6/6/R3KR b kq - 1 1"),
        ("shortcastle", "r2k1r/6/6/6/6/R2K1R w KQkq", "d1a1", "r2k1r/6/6/6/6/1KR2R b kq - 1 1"),
        ("stillcastle", "1rk3r/7/7/7/1RK3R w KQkq", "O-O-O", "1rk3r/7/7/7/2KR2R b kq - 1 1"),
        ("regicide", "r3k/5/5/5/5/R3K w Qq", "e1c1", "r3k/5/5/5/5/2KR1 b q - 1 1"),
    ] {
        assert_eq!(variant_game(name, fen, played).position().fen(), after);
    }
    let hidden = variant_game("stillcastle", "2k4/7/7/7/rRK4 w Q", "");
    assert_eq!(
        hidden.position().why_illegal("O-O-O").unwrap(),
        "the king would stand in check from the black rook on a1"
    );
}

#[test]
fn each_new_ending_is_recognised() {
    let (white, black) = (Color::White, Color::Black);
    let cycle = "e1d1 a6b6 d1e1 b6a6 ";
    for (name, fen, moves, outcome) in [
        ("nthu", "k4/5/5/5/5/R3K w", "a1a6", Some(Outcome::KingCaptured { winner: white })),
        ("nthu", "k4/1Q3/1K3/5/5/5 b", "", None),
        ("nthu", "k4/5/5/5/5/4K w", "", None),
        ("nthu", "k4/5/5/5/5/4K w", &cycle.repeat(2), None),
        ("nthu", "k4/5/5/5/5/4K w", &cycle.repeat(3), Some(Outcome::RepetitionLimit)),
        ("nthu", "k3b/5/5/5/5/1R2K b - - 0 50", "", None),
        ("nthu", "k3b/5/5/5/5/1R2K b - - 0 50", "a6b6", Some(Outcome::PlyLimit { winner: Some(black) })),
        ("nthu", "k4/5/5/5/5/4K b - - 0 50", "a6b6", Some(Outcome::PlyLimit { winner: None })),
        ("nthu", "k3r/5/5/5/5/Q3K b - - 0 50", "e6e1", Some(Outcome::KingCaptured { winner: black })),
        ("sprint", "k2qr/pp3/5/5/K1R2 w - - 0 7", "c1c2", Some(Outcome::PlyLimit { winner: Some(black) })),
        ("sprint", "k4/pp2q/5/3PP/2R1K w - - 0 7", "c1c5", Some(Outcome::Checkmate { winner: white })),
        ("sprint", "k4/5/5/5/3NK w", "", None),
        ("concordia", "k4/5/5/1P3/4K w - - 19 20", "b2b3", Some(Outcome::NoProgress)),
        ("concordia", "k4/3P1/5/5/4K w - - 19 20", "d4d5", None),
        ("blockade", "k3/4/4/4/4/1N2/3K b", "a7a6 d1d2 a6a7 d2d1", Some(Outcome::RepetitionLimit)),
        ("blockade", "k3/3N/1K2/4/4/4/4 w", "", None),
        ("blockade", "k3/P3/1K2/4/4/4/4 b", "", Some(Outcome::NoMove { winner: white })),
    ] {
        let game = variant_game(name, fen, moves);
        assert_eq!(game.outcome(), outcome, "{name} {fen} {moves}");
        assert_eq!(
            moves_of(&game).is_empty(),
            outcome.is_some_and(|outcome| !outcome.must_be_claimed()),
            "{name} {fen}"
        );
        assert_eq!(game.variant().parse_fen(&game.position().fen()).as_ref(), Ok(game.position()));
    }
}

#[test]
fn a_stored_game_opens_without_its_file() {
    let mut random = fastrand::Rng::with_seed(3);
    for variant in test_variants().repeat(5) {
        let game = Game::random(variant, 120, |game| game.outcome().is_some(), |count| random.u32(..count));
        let text = PgnGame::new(game.clone()).to_string();
        assert_eq!(text.contains("[VariantDefinition"), !variant.is_built_in());
        let read = PgnGame::parse_all(&text, None).next().unwrap().unwrap();
        assert_eq!((&read.game, read.to_string()), (&game, text));
    }
}

#[test]
fn a_position_of_a_shared_shape_says_what_else_it_could_be() {
    let read = |text: &'static str, variant| {
        PgnReader::new(TextLines::new(text.as_bytes()), variant).next().unwrap().unwrap().into_pgn()
    };
    let nthu = "nthu".parse().unwrap();
    assert!(
        read("k4/5/5/5/5/1R2K w", None).warnings[0]
            .cause
            .contains("read as 5x6chess, but it could be chessattack or nthu")
    );
    for (text, given) in
        [("k4/5/5/5/5/1R2K w", Some(nthu)), ("kqbnr/ppppp/5/5/PPPPP/RNBQK w", None), ("1. a3 *", Some(nthu))]
    {
        let pgn = read(text, given);
        assert_eq!((pgn.game.variant(), pgn.warnings.len()), (nthu, 0));
    }
}
