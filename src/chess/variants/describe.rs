//! A variant as text: the keys that define it, and its rules in words.

use super::ini::{DOUBLE_STEP_REGIONS, PIECES};
use super::keys::CASTLING_FILES;
use super::variant::Variant;
use crate::chess::{Bitboard, Board, PieceKind, Square};

impl Variant {
    /// A section of a variants file that defines it, for pentachess or for Fairy-Stockfish.
    ///
    /// ```
    /// # use pentachess::*;
    /// let baby: Variant = "baby".parse()?;
    /// assert_eq!(baby.definition(), "[baby:gardner]\nstartFen = kqbnr/ppppp/5/PPPPP/RNBQK w - - 0 1\n");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn definition(self) -> String {
        let keys = self.keys().into_iter().map(|(key, value)| format!("{key} = {value}\n"));
        [format!("[{self}:gardner]\n")].into_iter().chain(keys).collect()
    }

    /// The keys of its [definition](Self::definition) on one line, as stored games and networks carry them.
    /// [`from_keys`](Self::from_keys) reads it.
    pub fn keys_line(self) -> String {
        Vec::from_iter(self.keys().into_iter().map(|(key, value)| format!("{key}={value}"))).join("; ")
    }

    /// The keys in which it differs from Gardner's game.
    fn keys(self) -> Vec<(&'static str, String)> {
        let (board, rules, usual) = (self.board(), self.board().rules(), Board::Five.rules());
        let file_letter = |file| Square::new(file, 0).file_letter();
        let letter = |kind: &PieceKind| kind.letter().to_ascii_lowercase();
        let mut keys = Vec::new();
        let mut add =
            |is_needed: bool, key, value: &dyn ToString| keys.extend(is_needed.then(|| (key, value.to_string())));
        add(board.files() != 5, "maxFile", &file_letter(board.files() - 1));
        add(board.ranks() != 5, "maxRank", &board.ranks());
        add(board.ranks() != 5, "promotionRegionWhite", &format!("*{}", board.ranks()));
        for (key, kind) in PIECES.into_iter().zip(PieceKind::ALL) {
            add(!rules.kinds.contains(&kind), key, &"-");
        }
        let has_own_promotions = !rules.promotions.is_empty() && rules.promotions != usual.promotions;
        add(has_own_promotions, "promotionPieceTypes", &String::from_iter(rules.promotions.iter().map(letter)));
        add(board.has_double_step(), "doubleStep", &true);
        for (key, region) in DOUBLE_STEP_REGIONS.into_iter().zip(rules.double_steps) {
            add(board.has_double_step(), key, &region_text(board, region));
        }
        add(board.has_double_step() && !rules.en_passant, "enPassantRegion", &"-");
        let has_castling = board.castlings().next().is_some();
        add(has_castling, "castling", &true);
        for (side, key) in CASTLING_FILES.into_iter().enumerate() {
            // A wing without castling gets a file that leaves no room for it.
            let way = board.castlings().find(|way| way.side as usize == side);
            add(has_castling, key, &file_letter(way.map_or([0, board.files() - 1][side], |way| way.king_to.file())));
        }
        add(has_castling && rules.king_capture, "castlingKingPiece", &"k");
        for (key, value) in
            [("king", "-"), ("commoner", "k"), ("extinctionValue", "loss"), ("extinctionPieceTypes", "k")]
        {
            add(rules.king_capture, key, &value);
        }
        add(rules.stalemate_loses, "stalemateValue", &"loss");
        add(
            rules.no_progress_plies != usual.no_progress_plies,
            "nMoveRule",
            &(rules.no_progress_plies.unwrap_or(0) / 2),
        );
        add(!rules.pawn_moves_are_progress, "nMoveRuleTypes", &"-");
        add(rules.repetitions != usual.repetitions, "nFoldRule", &rules.repetitions.unwrap_or(0));
        if let Some((limit, plies)) = rules.ply_limit.zip(self.start_position().plies_before_limit()) {
            add(true, "plyLimit", &plies);
            let weights =
                PieceKind::ALL.iter().zip(limit.weights).map(|(kind, weight)| format!("{}:{weight}", letter(kind)));
            add(board.counts_material(), "plyLimitMaterial", &Vec::from_iter(weights).join(" "));
        }
        add(true, "startFen", &self.start_fen());
        keys
    }

    /// Its rules in one line, as far as they differ from those of chess.
    ///
    /// ```
    /// # use pentachess::*;
    /// assert_eq!(Variant::Gardner.summary(), "5x5; no double step; no castling");
    /// ```
    pub fn summary(self) -> String {
        let (board, rules, start) = (self.board(), self.board().rules(), self.start_position());
        if board == Board::Eight {
            return format!("{board}; the rules of chess");
        }
        let promotions = Vec::from_iter(rules.promotions.iter().map(|kind| kind.name())).join(" or ");
        let progress = if rules.pawn_moves_are_progress { "capture or pawn move" } else { "capture or promotion" };
        let verdict = if board.counts_material() { "more material wins" } else { "drawn" };
        let clauses = [
            Some(board.to_string()),
            rules.king_capture.then(|| "take the king to win".to_owned()),
            Some(match (board.has_double_step(), rules.en_passant) {
                (false, _) => "no double step".to_owned(),
                (true, false) => "double step without en passant".to_owned(),
                (true, true) => "double step and en passant".to_owned(),
            }),
            Some(if start.has_castling_rights() { "castling" } else { "no castling" }.to_owned()),
            (1..4).contains(&rules.promotions.len()).then(|| format!("pawns promote only to a {promotions}")),
            rules.stalemate_loses.then(|| "a side with no move loses".to_owned()),
            match rules.no_progress_plies {
                None => Some("no fifty-move rule".to_owned()),
                Some(100) if rules.pawn_moves_are_progress => None,
                Some(plies) => Some(format!("drawn after {} moves each with no {progress}", plies / 2)),
            },
            match rules.repetitions {
                None => Some("repetition does not draw".to_owned()),
                Some(3) => None,
                Some(count) => Some(format!("drawn when a position stands {count} times")),
            },
            start.plies_before_limit().map(|plies| format!("{verdict} after {plies} plies")),
        ];
        Vec::from_iter(clauses.into_iter().flatten()).join("; ")
    }
}

/// Whole ranks, then single squares.
fn region_text(board: Board, mut region: Bitboard) -> String {
    let mut words = Vec::new();
    for rank in 0..board.ranks() {
        let squares = Bitboard::rank(rank) & board.squares();
        if region & squares == squares {
            region ^= squares;
            words.push(format!("*{}", rank + 1));
        }
    }
    words.extend(region.into_iter().map(|square| square.to_string()));
    if words.is_empty() { "-".to_owned() } else { words.join(" ") }
}
