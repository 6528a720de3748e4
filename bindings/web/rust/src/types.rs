//! The plain data of the typed API. The build generates `src/types.ts` from it, with these comments.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// Declares an enum of the core's again, so that TypeScript gets a union of its names.
macro_rules! mirror {
    ($name:ident: $($member:ident),*) => {
        #[derive(Serialize, Tsify)]
        #[serde(rename_all = "lowercase")]
        pub enum $name { $($member),* }

        impl From<pentachess::$name> for $name {
            fn from(value: pentachess::$name) -> Self {
                match value { $(pentachess::$name::$member => Self::$member),* }
            }
        }
    };
}

mirror!(Color: White, Black);
mirror!(PieceKind: Pawn, Knight, Bishop, Rook, Queen, King);
mirror!(Bound: Exact, Lower, Upper);
mirror!(Judgement: Inaccuracy, Mistake, Blunder);

// The core reads and writes these names itself, and `declare_names` lists them.

#[derive(Serialize, Deserialize)]
pub struct GameResult(pub String);

#[derive(Deserialize)]
pub struct Style(pub String);

/// For the build: TypeScript's unions of the names that the core knows.
#[wasm_bindgen(js_name = declareNames)]
pub fn declare_names() -> String {
    use pentachess::Color::{Black, White};
    use pentachess::GameResult::{Draw, Unknown, Win};

    fn union(name: &str, members: impl IntoIterator<Item = impl ToString>) -> String {
        let quoted: Vec<_> = members.into_iter().map(|member| format!("\"{}\"", member.to_string())).collect();
        format!("export type {name} = {};\n", quoted.join(" | "))
    }
    [
        union("BuiltInVariant", pentachess::Variants::default().iter()),
        union("GameResult", [Win(White), Win(Black), Draw, Unknown]),
        union("Style", pentachess::Style::ALL),
        union("Reason", pentachess::Outcome::KINDS.map(pentachess::Outcome::reason)),
    ]
    .concat()
}

/// The name of a built-in variant, or the definition of a user's own, which `readVariants` gives.
#[derive(Serialize, Deserialize, Tsify)]
#[tsify(type = "BuiltInVariant | `[${string}`")]
pub struct Variant(pub String);

/// Such as `c3`.
#[derive(Serialize, Tsify)]
pub struct Square(String);

impl From<pentachess::Square> for Square {
    fn from(square: pentachess::Square) -> Self {
        Self(square.to_string())
    }
}

#[derive(Serialize, Tsify)]
pub struct ByColor<T> {
    white: T,
    black: T,
}

impl<T> ByColor<T> {
    pub fn of(value: impl Fn(pentachess::Color) -> T) -> Self {
        Self { white: value(pentachess::Color::White), black: value(pentachess::Color::Black) }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct VariantInfo {
    pub name: String,
    /// What `new Board` takes.
    pub variant: Variant,
    pub files: u8,
    pub ranks: u8,
    /// The number of squares along the board's longer side.
    pub size: u8,
    /// The rules in one line.
    pub rules: String,
    pub start_fen: String,
    /// Whether the style `MCHESS` can play it.
    pub suits_mchess: bool,
    /// What the user should know about its definition, such as that a key has no effect.
    pub notes: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct VariantList {
    /// The built-in variants, then those of the file.
    pub variants: Vec<VariantInfo>,
    /// The file's sections that cannot be played.
    pub refused: Vec<RefusedVariant>,
}

#[derive(Serialize, Tsify)]
pub struct RefusedVariant {
    pub name: String,
    /// The line and the cause.
    pub error: String,
}

#[derive(Serialize, Tsify)]
pub struct Piece {
    pub color: Color,
    pub kind: PieceKind,
}

#[derive(Serialize, Tsify)]
pub struct Move {
    pub uci: String,
    pub san: String,
    /// Castling is the king's move. Where that is one step, `to` is the rook's square, and where it is none, `from`.
    pub from: Square,
    pub to: Square,
    pub piece: PieceKind,
    pub promotion: Option<PieceKind>,
    pub captured: Option<PieceKind>,
}

#[derive(Serialize, Tsify)]
pub struct Outcome {
    pub winner: Option<Color>,
    #[tsify(type = r#"Exclude<GameResult, "*">"#)]
    pub result: String,
    #[tsify(type = "Reason")]
    pub reason: &'static str,
}

/// What a `Board` says of its last position.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BoardState {
    pub variant: Variant,
    pub files: u8,
    pub ranks: u8,
    /// The number of squares along the longer side.
    pub size: u8,
    pub start_fen: String,
    pub fen: String,
    pub turn: Color,
    pub move_number: u32,
    pub halfmove_clock: u32,
    #[serde(serialize_with = "as_object")]
    #[tsify(type = "Record<Square, Piece>")]
    pub pieces: Vec<(Square, Piece)>,
    /// Where the king can be taken, they include the moves that allow it.
    pub legal_moves: Vec<Move>,
    /// Null for a king that has been taken.
    pub kings: ByColor<Option<Square>>,
    /// The pieces that give check.
    pub checkers: Vec<Square>,
    /// How the rules end the game here, if they do.
    pub outcome: Option<Outcome>,
    /// Whether a side has the pieces to mate. If not, it cannot win on time.
    pub can_mate: ByColor<bool>,
    /// The `halfmoveClock` that draws the game, if the variant has such a rule.
    pub no_progress_plies: Option<u32>,
    /// The half-moves left, if the variant limits a game's length.
    pub plies_left: Option<u32>,
    /// Each side's material, if a count of it decides the game at that limit.
    pub material: Option<ByColor<u32>>,
}

fn as_object<S: Serializer>(pieces: &[(Square, Piece)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pieces.iter().map(|(square, piece)| (square, piece)))
}

/// @internal A move, and the position that it leads to.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    pub r#move: Move,
    pub fen: String,
    pub halfmove_clock: u32,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct PgnMove {
    /// A null move is `0000`, and `--` in SAN.
    pub uci: String,
    /// Only `uci` is read when a game is written or reviewed.
    #[tsify(type = "string")]
    pub san: Option<String>,
    /// The comment after the move; empty for none.
    pub comment: String,
    /// Numeric annotation glyphs: 1 is `!`, 2 `?`, 3 `!!`, 4 `??`, 5 `!?` and 6 `?!`.
    pub glyphs: Vec<u8>,
    /// Lines that could have been played in place of this move.
    pub variations: Vec<PgnLine>,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct PgnLine {
    /// The comment before the first move; empty for none.
    pub preface: String,
    pub moves: Vec<PgnMove>,
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PgnGame {
    /// Names and values in order. Those for the result, the variant and the start are written from the other fields.
    pub tags: Vec<(String, String)>,
    pub variant: Variant,
    pub start_fen: String,
    pub result: GameResult,
    /// The comment before the first move; empty for none.
    pub preface: String,
    pub moves: Vec<PgnMove>,
    /// What the user should know about how the game was read, such as that its variant is ambiguous.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<PgnError>,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct PgnError {
    /// The line of the text, from 1.
    pub line: usize,
    pub error: String,
}

#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Settings {
    /// From 0, the random mover, to `maxElo()`; null is full strength.
    #[serde(deserialize_with = "given")]
    #[tsify(type = "number | null")]
    pub elo: Option<Option<u32>>,
    /// A whole number that makes the choices of a limited strength repeatable; null for none.
    #[serde(deserialize_with = "given")]
    #[tsify(type = "number | null")]
    pub seed: Option<Option<u64>>,
    /// The main engine or a historical program.
    #[serde(deserialize_with = "given")]
    #[tsify(optional)]
    pub style: Option<Style>,
    /// The SC3's time control, from 1 to 8, or 0 for none.
    #[serde(deserialize_with = "given")]
    #[tsify(optional)]
    pub level: Option<u32>,
    /// How many of the best lines to report.
    #[serde(deserialize_with = "given")]
    #[tsify(optional)]
    pub multi_pv: Option<u32>,
    /// The size of the transposition table, in MiB.
    #[serde(deserialize_with = "given")]
    #[tsify(optional)]
    pub hash: Option<u32>,
    /// The milliseconds that each move loses on its way to the clock.
    #[serde(deserialize_with = "given")]
    #[tsify(optional)]
    pub move_overhead: Option<f64>,
    /// Whether to play with the endgame tables.
    #[serde(deserialize_with = "given")]
    #[tsify(optional)]
    pub tables: Option<bool>,
}

/// Tells a field that is null from one that is left out.
fn given<'a, T: Deserialize<'a>, D: Deserializer<'a>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

/// The first limit reached ends a search. With none, and no `level`, it goes on until it is stopped.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Limits {
    #[tsify(optional)]
    pub depth: Option<u32>,
    #[tsify(optional)]
    pub nodes: Option<u64>,
    /// In milliseconds.
    #[tsify(optional)]
    pub move_time: Option<f64>,
    #[tsify(optional)]
    pub clock: Option<Clock>,
    /// Prove a mate in at most this many moves.
    #[tsify(optional)]
    pub mate: Option<u32>,
    /// Take no time limit from `level`.
    pub infinite: bool,
    /// The moves to choose among, in any notation.
    pub search_moves: Vec<String>,
}

/// The clock of the side to move, in milliseconds.
#[derive(Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Clock {
    pub remaining: f64,
    #[serde(default)]
    pub increment: f64,
    #[serde(default)]
    #[tsify(optional)]
    pub moves_to_go: Option<u32>,
}

/// For the side to move. `mate` is in moves: negative if it is mated, and 0 if it has been.
#[derive(Serialize, Tsify)]
pub struct Score {
    pub unit: ScoreUnit,
    pub value: i32,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum ScoreUnit {
    Cp,
    Mate,
}

/// The chances of the side to move, in thousandths that add up to 1,000.
#[derive(Serialize, Tsify)]
pub struct Wdl {
    pub wins: u16,
    pub draws: u16,
    pub losses: u16,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Line {
    /// 1 for the best line, and so on up to `multiPv`.
    pub rank: usize,
    pub depth: u32,
    pub selective_depth: u32,
    pub score: Score,
    pub bound: Bound,
    pub wdl: Wdl,
    /// The points that the side to move can expect, from 0 to 1.
    pub chances: f64,
    /// The principal variation, in coordinates.
    pub pv: Vec<String>,
    /// The same moves in SAN.
    pub san: Vec<String>,
    pub nodes: u64,
    /// In milliseconds.
    pub time: u64,
}

#[derive(Serialize, Tsify)]
pub struct SearchResult {
    pub best: Move,
    /// The reply to expect, in coordinates.
    pub ponder: Option<String>,
    /// The last line of each rank, best first.
    pub lines: Vec<Line>,
    /// What the user should know, such as that a historical program cannot play this game.
    pub notes: Vec<String>,
}

/// What a review says of one position.
#[derive(Serialize, Tsify)]
pub struct Verdict {
    /// The number of moves played before this position.
    pub ply: usize,
    pub turn: Color,
    /// The winning chances of the side to move, from 0 to 1. A draw counts as half.
    pub chances: f64,
    /// The best lines, best first.
    pub lines: Vec<Line>,
    /// Null in the last position.
    pub played: Option<PlayedMove>,
}

#[derive(Serialize, Tsify)]
pub struct PlayedMove {
    pub r#move: Move,
    /// The winning chances that the move gave away, from 0 to 1.
    pub lost: f64,
    pub judgement: Option<Judgement>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub moves: usize,
    pub inaccuracies: usize,
    pub mistakes: usize,
    pub blunders: usize,
    /// The winning chances lost by the average move, from 0 to 1.
    pub mean_loss: f64,
}

#[derive(Serialize, Tsify)]
pub struct Review {
    /// The final verdicts. They may differ from those streamed, as a later position can correct an earlier one.
    pub verdicts: Vec<Verdict>,
    pub summary: ByColor<Summary>,
    /// The game, with each mistake marked and the better line beside it.
    pub pgn: PgnGame,
}
