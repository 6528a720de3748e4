//! What the keys of a section mean. Each means what it does in Fairy-Stockfish, or the section is refused.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::ini::{DOUBLE_STEP_REGIONS, DefinitionError, PIECES, Section};
use super::variant::Variant;
use crate::chess::PieceKind::{self, Bishop, King, Knight, Queen, Rook};
use crate::chess::board::{PlyLimit, RuleSet, SIDE_LENGTHS};
use crate::chess::castling::Castling;
use crate::chess::fen::parse_setup;
use crate::chess::interner::Interner;
use crate::chess::{Bitboard, Board, CastlingSide, Color, FenError, Piece, Position, Setup, Square, attacks};

/// The largest count of moves, plies or repetitions, and the largest weight.
const MAX_NUMBER: u32 = 10_000;
pub const CASTLING_FILES: [&str; 2] = ["castlingKingsideFile", "castlingQueensideFile"];

type Result<T> = std::result::Result<T, DefinitionError>;

/// The variant that a section defines, and notes on what in it may not be meant.
pub fn interpret(section: &Section) -> Result<(Variant, Vec<String>)> {
    section.obstacle.clone().map_or(Ok(()), Err)?;
    let mut keys = Keys { section, notes: section.notes.clone() };
    let start = keys.start_position()?;
    Ok((Variant::starting_at(&section.name, &start), keys.notes))
}

struct Keys<'a> {
    section: &'a Section,
    notes: Vec<String>,
}

impl Keys<'_> {
    fn start_position(&mut self) -> Result<Position> {
        let mut rules = RuleSet::plain(self.side_length("maxFile", self.file("maxFile")? + 1)?, self.ranks()?);
        let shape = Board::new(rules);
        rules.kinds = self.kinds()?;
        rules.king_capture = self.has_king_capture()?;
        self.read_endings(&mut rules)?;
        rules.promotions =
            if rules.kinds.contains(&PieceKind::Pawn) { self.promotions(shape, rules.kinds)? } else { &[] };
        self.read_double_step(shape, &mut rules)?;
        let mut setup = self.setup(shape, rules.kinds)?;
        self.read_castling(&mut setup, &mut rules)?;
        let validate = |rules| setup.clone().with_board(Board::new(rules)).validate();
        let validate =
            |rules| validate(rules).map_err(|error| self.mistake("startFen", format_args!("is no position: {error}")));
        rules.ply_limit = self.ply_limit(validate(rules)?.plies_played())?;
        let start = validate(rules)?;
        match start.outcome() {
            Some(outcome) => Err(self.mistake("startFen", format_args!("is a finished game ({})", outcome.reason()))),
            None => Ok(start),
        }
    }

    fn ranks(&self) -> Result<u8> {
        self.side_length("maxRank", self.number("maxRank", 1..=99)? as u8)
    }

    fn side_length(&self, key: &str, length: u8) -> Result<u8> {
        let refusal = || self.mistake(key, "is outside the boards of 4x4 to 8x8").unsupported();
        SIDE_LENGTHS.contains(&length).then_some(length).ok_or_else(refusal)
    }

    fn kinds(&self) -> Result<&'static [PieceKind]> {
        let mut kinds = Vec::new();
        for (key, kind) in PIECES.into_iter().zip(PieceKind::ALL) {
            kinds.extend(self.has_piece(key, kind)?.then_some(kind));
        }
        Ok(lasting(kinds))
    }

    fn has_piece(&self, key: &str, kind: PieceKind) -> Result<bool> {
        let letter = kind.letter().to_ascii_lowercase().to_string();
        match self.text(key) {
            text if text == letter || text == "-" => Ok(text != "-"),
            _ => Err(self.mistake(key, format_args!("is another piece or letter than '{letter}'")).unsupported()),
        }
    }

    fn has_king_capture(&self) -> Result<bool> {
        const RECIPE: &str = "king = -, commoner = k, extinctionValue = loss and extinctionPieceTypes = k";
        let (has_king, has_commoner) = (self.has_piece("king", King)?, self.has_piece("commoner", King)?);
        let is_extinction_a_loss = self.choice("extinctionValue", ["none", "loss"])?;
        let refusal = |key| self.mistake(key, format_args!("is played only in king capture: {RECIPE}")).unsupported();
        match (has_king, has_commoner, is_extinction_a_loss, self.text("extinctionPieceTypes").as_str()) {
            (true, false, false, _) | (true, false, _, "-") => Ok(false),
            (false, true, true, "k") => Ok(true),
            (true, true, ..) => Err(self.mistake("commoner", "takes the king's letter; add king = -")),
            (false, false, ..) if self.section.value("king").line.is_none() => Err(DefinitionError::mistake(
                self.section.line,
                format!("a section with no parent has no pieces; write [{}:gardner] or [{0}:chess]", self.section.name),
            )),
            (false, false, ..) => Err(refusal("king")),
            (false, true, false, _) => Err(refusal("commoner")),
            _ => Err(refusal("extinctionPieceTypes")),
        }
    }

    fn read_endings(&self, rules: &mut RuleSet) -> Result<()> {
        self.choice("checkmateValue", ["loss", "loss"])?;
        rules.stalemate_loses = self.choice("stalemateValue", ["draw", "loss"])?;
        rules.no_progress_plies = Some(2 * self.number("nMoveRule", 0..=MAX_NUMBER)? as u16).filter(|&plies| plies > 0);
        rules.pawn_moves_are_progress = match self.text("nMoveRuleTypes").as_str() {
            text @ ("p" | "-") => text == "p",
            _ => return Err(self.mistake("nMoveRuleTypes", "is neither p nor -").unsupported()),
        };
        rules.repetitions = match self.number("nFoldRule", 0..=MAX_NUMBER)? {
            1 => return Err(self.mistake("nFoldRule", "would end a game before it starts; 0 turns the rule off")),
            count => Some(count as u16).filter(|&count| count > 0),
        };
        Ok(())
    }

    fn promotions(&self, board: Board, kinds: &[PieceKind]) -> Result<&'static [PieceKind]> {
        for (key, color) in ["promotionRegionWhite", "promotionRegionBlack"].into_iter().zip(Color::ALL) {
            let last_rank = board.relative_rank(color, board.ranks() - 1);
            if self.region(key)? & board.squares() != Bitboard::rank(last_rank) & board.squares() {
                let error =
                    self.mistake(key, format_args!("is not {color}'s last rank; write {key} = *{}", last_rank + 1));
                return Err(if self.is_own(key) { error.unsupported() } else { error });
            }
        }
        const KEY: &str = "promotionPieceTypes";
        let mut named = Vec::new();
        for letter in self.text(KEY).chars().filter(|letter| !" -".contains(*letter)) {
            named.push(match PieceKind::from_letter(letter) {
                Some(King | PieceKind::Pawn) => return Err(self.mistake(KEY, "has a king or a pawn").unsupported()),
                Some(kind) if kinds.contains(&kind) => kind,
                _ => return Err(self.mistake(KEY, format_args!("has '{letter}', which is no piece of this variant"))),
            });
        }
        let ordered = Vec::from_iter([Queen, Rook, Bishop, Knight].into_iter().filter(|kind| named.contains(kind)));
        if ordered.is_empty() {
            Err(self.mistake(KEY, "leaves a pawn nothing to become"))
        } else {
            Ok(lasting(ordered))
        }
    }

    fn read_double_step(&mut self, board: Board, rules: &mut RuleSet) -> Result<()> {
        let regions = [self.region(DOUBLE_STEP_REGIONS[0])?, self.region(DOUBLE_STEP_REGIONS[1])?];
        let en_passant_region = self.region("enPassantRegion")?;
        if !self.choice("doubleStep", ["false", "true"])? || !rules.kinds.contains(&PieceKind::Pawn) {
            return Ok(());
        }
        let (inner, mut skipped) = (board.squares() & !board.end_ranks(), Bitboard::EMPTY);
        for ((color, key), region) in Color::ALL.into_iter().zip(DOUBLE_STEP_REGIONS).zip(regions) {
            let origins = region & inner & attacks::forward(!color, inner);
            rules.double_steps[color.index()] = origins;
            skipped |= attacks::forward(color, origins);
            if origins.is_empty() && !(self.is_own(key) && region.is_empty()) {
                let rank = board.relative_rank(color, 1) + 1;
                self.note(
                    key,
                    format_args!(
                        "gives {color} no double step, here as in Fairy-Stockfish; for one, write {key} = *{rank}"
                    ),
                );
            }
        }
        rules.en_passant = (skipped & en_passant_region).any();
        if rules.en_passant && (skipped & !en_passant_region).any() {
            return Err(self.mistake("enPassantRegion", "has only some of the squares that pawns skip").unsupported());
        }
        Ok(())
    }

    fn setup(&self, shape: Board, kinds: &[PieceKind]) -> Result<Setup> {
        let setup = parse_setup(&self.section.value("startFen").text, Some(shape));
        let setup = setup.map_err(|error| {
            let refusal = self.mistake("startFen", format_args!("cannot be read: {error}"));
            if error == FenError::Piece('*') { refusal.unsupported() } else { refusal }
        })?;
        if setup.board().shape() != shape.shape() {
            let cause = format_args!("is for the {} board, but maxFile and maxRank give {shape}", setup.board());
            return Err(self.mistake("startFen", cause));
        }
        let stranger =
            setup.placement().map(|(_, piece)| piece.kind()).find(|kind| *kind != King && !kinds.contains(kind));
        stranger.map_or(Ok(setup), |kind| {
            Err(self.mistake("startFen", format_args!("has a {}, and the variant has none", kind.name())))
        })
    }

    /// The king castles from where it starts, with the outermost rook on each side.
    fn read_castling(&mut self, setup: &mut Setup, rules: &mut RuleSet) -> Result<()> {
        let (board, targets) = (setup.board(), [self.file(CASTLING_FILES[0])?, self.file(CASTLING_FILES[1])?]);
        let may_castle = self.has_piece("castlingKingPiece", King)? || !rules.king_capture;
        if !self.choice("castling", ["false", "true"])? {
            return Ok(());
        }
        let field = self.section.value("startFen").text.split_whitespace().nth(2).unwrap_or_default();
        let mut unused = Vec::from_iter(field.chars().filter(char::is_ascii_alphabetic));
        if !may_castle {
            if !unused.is_empty() {
                self.note("castling", "has no effect under king capture, here as in Fairy-Stockfish; for castling, add castlingKingPiece = k");
            }
            return Ok(());
        }
        let (mut ways, mut is_claimed_at_all) = ([None; 4], false);
        for (color, side) in CastlingSide::with_colors() {
            let rank = board.relative_rank(color, 0);
            let holds = |kind, file| setup.piece_on(Square::new(file, rank)) == Some(Piece::new(color, kind));
            let king = (0..board.files()).find(|&file| holds(King, file));
            let king_file = king.unwrap_or(board.files() / 2);
            let mut inwards = match side {
                CastlingSide::Kingside => Vec::from_iter((king_file + 1..board.files()).rev()),
                CastlingSide::Queenside => Vec::from_iter(0..king_file),
            }
            .into_iter();
            let (corner, rook) =
                (inwards.as_slice().first().copied(), inwards.find(|&file| king.is_some() && holds(Rook, file)));
            let names_it = |letter: &mut char| {
                let names_rook =
                    rook.is_some_and(|file| Square::new(file, 0).file_letter().eq_ignore_ascii_case(letter));
                rook.is_some()
                    && (*letter == side.letter_for(color)
                        || names_rook && letter.is_uppercase() == (color == Color::White))
            };
            let is_claimed = unused.extract_if(.., names_it).count() > 0;
            let (key, target) = (CASTLING_FILES[side as usize], targets[side as usize]);
            let room = if side == CastlingSide::Kingside { 1..board.files() } else { 0..board.files() - 1 };
            if is_claimed && !room.contains(&target) {
                return Err(
                    self.mistake(key, format_args!("leaves no room for the king and the rook on the {board} board"))
                );
            }
            let rook = rook.filter(|_| is_claimed).or(corner).filter(|_| room.contains(&target));
            ways[side.index_for(color)] =
                rook.map(|rook| Castling::new(color, Square::new(king_file, rank), rook, target));
            setup.set_castling_right(color, side, is_claimed);
            is_claimed_at_all |= is_claimed;
        }
        if ways.chunks(2).any(|of_color| of_color.iter().all(Option::is_some)) && targets[1] >= targets[0] {
            if is_claimed_at_all {
                return Err(self.mistake(CASTLING_FILES[1], "is not to the left of castlingKingsideFile"));
            }
            ways = [None; 4];
        }
        if !unused.is_empty() {
            let letters = String::from_iter(unused);
            self.note(
                "startFen",
                format_args!(
                    "claims the castling rights {letters} for no outermost rook beside its king, so they are dropped"
                ),
            );
        }
        // A game that never castles may have the network and the tables of rules without castling.
        if is_claimed_at_all || Board::new(*rules).classic().is_none() {
            rules.castlings = ways;
        }
        Ok(())
    }

    fn ply_limit(&self, plies_before_start: u32) -> Result<Option<PlyLimit>> {
        const KEY: &str = "plyLimitMaterial";
        let (plies, mut weights) = (self.number("plyLimit", 0..=MAX_NUMBER)?, [0; 6]);
        for pair in self.text(KEY).split([' ', ',']).filter(|pair| !matches!(*pair, "" | "-")) {
            let read = pair.split_once(':').and_then(|(letter, weight)| {
                Some((
                    PieceKind::from_letter(letter.parse().ok()?)?,
                    weight.parse().ok().filter(|&weight| weight <= MAX_NUMBER as u16)?,
                ))
            });
            let refusal = || {
                self.mistake(KEY, format_args!("needs letters with whole weights up to {MAX_NUMBER}, as in p:1 q:9"))
            };
            let (kind, weight) = read.ok_or_else(refusal)?;
            weights[kind.index()] = weight;
        }
        if plies == 0 && weights != [0; 6] && self.is_own(KEY) {
            return Err(self.mistake(KEY, "needs a plyLimit"));
        }
        // The kings' weights cancel.
        let weights = std::array::from_fn(|kind| weights[kind]);
        Ok((plies > 0).then_some(PlyLimit { plies: plies.saturating_add(plies_before_start), weights }))
    }
}

// The kinds of value.
impl Keys<'_> {
    fn text(&self, key: &str) -> String {
        self.section.value(key).text.to_ascii_lowercase()
    }

    /// Whether the value is the second of two words.
    fn choice(&self, key: &str, [no, yes]: [&str; 2]) -> Result<bool> {
        let refusal =
            || self.mistake(key, if no == yes { format!("is not {no}") } else { format!("is neither {no} nor {yes}") });
        match self.text(key).as_str() {
            text if text == no || text == yes => Ok(text == yes),
            "win" | "draw" | "none" if key.ends_with("Value") => Err(refusal().unsupported()),
            _ => Err(refusal()),
        }
    }

    fn number(&self, key: &str, range: RangeInclusive<u32>) -> Result<u32> {
        let number = self.text(key).parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            self.mistake(key, format_args!("is not a whole number from {} to {}", range.start(), range.end()))
        })
    }

    /// A letter, or a number from 1.
    fn file(&self, key: &str) -> Result<u8> {
        match *self.text(key).as_bytes() {
            [letter @ b'a'..=b'z'] => Ok(letter - b'a'),
            _ => self
                .number(key, 1..=26)
                .map(|file| file as u8 - 1)
                .map_err(|_| self.mistake(key, "is neither a file's letter nor its number")),
        }
    }

    /// Squares such as `a2`, ranks such as `*2` and files such as `a*`, or `-` for none.
    fn region(&self, key: &str) -> Result<Bitboard> {
        let all = Board::Eight.squares();
        let read = |word: &str| {
            let (file, rank) = word.split_at_checked(1)?;
            let files = match file.as_bytes()[0] {
                b'*' => all,
                letter @ b'a'..=b'h' => Bitboard::file(letter - b'a'),
                letter => letter.is_ascii_lowercase().then_some(Bitboard::EMPTY)?,
            };
            let rank_of = |number: u8| if number <= 8 { Bitboard::rank(number - 1) } else { Bitboard::EMPTY };
            Some(files & if rank == "*" { all } else { rank_of(rank.parse().ok().filter(|&number| number > 0)?) })
        };
        let text = self.text(key);
        let mut words = text.split_whitespace().take_while(|&word| word != "-");
        let region = words.try_fold(Bitboard::EMPTY, |region, word| Some(region | read(word)?));
        region.ok_or_else(|| {
            self.mistake(key, "is not a region; write squares as a2, ranks as *2, files as a*, or - for none")
        })
    }

    /// Whether the section sets a key itself.
    fn is_own(&self, key: &str) -> bool {
        self.section.value(key).line > self.section.line
    }

    /// `predicate` reads on from the key and its value.
    fn mistake(&self, key: &str, predicate: impl Display) -> DefinitionError {
        let value = self.section.value(key);
        let origin = if self.is_own(key) { "" } else { ", which is inherited," };
        let shown = if key == "startFen" { key.to_owned() } else { format!("{key} = {:.40}", value.text) };
        DefinitionError::mistake(value.line.or(self.section.line), format!("{shown}{origin} {predicate}"))
    }

    fn note(&mut self, key: &str, predicate: impl Display) {
        self.notes.push(self.mistake(key, predicate).to_string());
    }
}

fn lasting(kinds: Vec<PieceKind>) -> &'static [PieceKind] {
    static KNOWN: Interner<Vec<PieceKind>> = Interner::new();
    KNOWN.get(kinds)
}
