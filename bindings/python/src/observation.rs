//! pgx's observations: a game's last eight positions as bits, those bits as floats, and the way back.

use numpy::PyReadonlyArray1;
use pentachess::{Color, Game, Piece, PieceKind, Position, Square};
use pyo3::prelude::*;

use crate::actions::SIDE;
use crate::arguments::{self, refusal};
use crate::board::BoardCore;

const FRAMES: usize = 8;
const FRAME_CHANNELS: usize = 14;
const BINARY_CHANNELS: usize = FRAMES * FRAME_CHANNELS;
const CHANNELS: usize = BINARY_CHANNELS + 3;
pub const FLOATS: usize = SIDE * SIDE * CHANNELS;
pub const MAX_PLIES: usize = 256;

/// The first channel of every frame.
const EACH_FRAME: u128 = ((1 << BINARY_CHANNELS) - 1) / ((1 << FRAME_CHANNELS) - 1);
const OWN_PIECES: u128 = EACH_FRAME * 0b11_1111;
const SEEN_ONCE: u128 = EACH_FRAME << 12;

#[repr(align(64))]
struct FloatsOfByte([[f32; 8]; 256]);

static FLOATS_OF_BYTE: FloatsOfByte = {
    let mut table = [[0.0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        table[index / 8][index % 8] = ((index / 8) >> (index % 8) & 1) as f32;
        index += 1;
    }
    FloatsOfByte(table)
};

/// A bit for each binary channel, so that a move shifts all the frames at once.
#[derive(Clone, Default)]
pub struct Frames {
    /// As White sees them, by rank and file.
    pieces: [[u128; SIDE]; SIDE],
    /// The first channel of each frame whose position has stood more than once.
    repeated: u128,
}

impl Frames {
    /// Adds the present position of `game`.
    pub fn push(&mut self, game: &Game) {
        self.pieces.as_flattened_mut().iter_mut().for_each(|bits| *bits <<= FRAME_CHANNELS);
        let position = game.position();
        for square in position.occupied() {
            let channel = |piece: Piece| piece.kind() as u32 + 6 * piece.color() as u32;
            let bit = position.piece_on(square).map_or(0, |piece| 1_u32 << channel(piece));
            self.pieces[usize::from(square.rank())][usize::from(square.file())] |= u128::from(bit);
        }
        self.repeated <<= FRAME_CHANNELS;
        for plies_ago in game.repetitions() {
            self.repeated |= 1 | if plies_ago < FRAMES { 1 << (plies_ago * FRAME_CHANNELS) } else { 0 };
        }
    }

    /// Writes every float. A move changes most of the cache lines anyway, as the view turns round, and
    /// this way it does not matter what `out` held.
    pub fn write(&self, game: &Game, viewer: Color, out: &mut [f32; FLOATS]) {
        let is_black = viewer == Color::Black;
        let flags = (SEEN_ONCE & !(self.repeated << 12)) | self.repeated << 13;
        let clock = game.position().halfmove_clock() as f32 * 0.01;
        let counters = [f32::from(u8::from(is_black)), game.moves().len() as f32 / MAX_PLIES as f32, clock];
        for (row, out) in out.as_chunks_mut::<CHANNELS>().0.chunks_exact_mut(SIDE).enumerate() {
            for (&bits, out) in self.pieces[if is_black { row } else { SIDE - 1 - row }].iter().zip(out) {
                let bits = if is_black { (bits & OWN_PIECES) << 6 | (bits >> 6 & OWN_PIECES) } else { bits };
                let (binary, rest) = out.as_chunks_mut::<8>();
                for (floats, byte) in binary.iter_mut().zip((bits | flags).to_le_bytes()) {
                    *floats = FLOATS_OF_BYTE.0[usize::from(byte)];
                }
                rest.copy_from_slice(&counters);
            }
        }
    }
}

/// The first field of the FEN of one frame, unless that is from before the start.
fn placement(observation: &[f32], frame: usize, viewer: Color) -> Option<String> {
    let letter = |rank: usize, file: usize| {
        let row = if viewer == Color::White { SIDE - 1 - rank } else { rank };
        let channels = &observation[(row * SIDE + file) * CHANNELS + frame * FRAME_CHANNELS..][..12];
        let piece = |channel| Piece::new(if channel < 6 { viewer } else { !viewer }, PieceKind::ALL[channel % 6]);
        channels.iter().position(|&value| value > 0.5).map_or('1', |channel: usize| piece(channel).letter())
    };
    let ranks: Vec<String> = (0..SIDE).rev().map(|rank| (0..SIDE).map(|file| letter(rank, file)).collect()).collect();
    let with_digit = |text: String, run: usize| text.replace(&"1".repeat(run), &run.to_string());
    Some((2..=SIDE).rev().fold(ranks.join("/"), with_digit)).filter(|text| text.contains(char::is_alphabetic))
}

fn has_same_pieces(one: &Position, other: &Position) -> bool {
    let agrees = |square: Square| one.piece_on(square) == other.piece_on(square);
    one.occupied() == other.occupied() && one.occupied().into_iter().all(agrees)
}

/// The game from the oldest frame on.
fn game_of(observation: &[f32], variant: pentachess::Variant) -> Option<Game> {
    let [black, plies, clock] = observation[BINARY_CHANNELS..CHANNELS].try_into().ok()?;
    let viewer = arguments::color(black < 0.5);
    let [plies, clock] = [plies * MAX_PLIES as f32, clock * 100.0].map(|count| count.round() as u16 as usize);
    let fen = |frame: usize| {
        let side = if frame.is_multiple_of(2) == (viewer == Color::White) { 'w' } else { 'b' };
        let (clock, number) = (clock.saturating_sub(frame), plies.saturating_sub(frame) / 2 + 1);
        Some(format!("{} {side} - - {clock} {number}", placement(observation, frame, viewer)?))
    };
    let mut fens: Vec<String> = (0..FRAMES).map_while(fen).collect();
    let mut game = Game::from_fen(variant, &fens.pop()?).ok()?;
    for fen in fens.iter().rev() {
        let (now, next) = (*game.position(), variant.parse_fen(fen).ok()?);
        let leads_there = |&mv: &_| now.play(mv).is_ok_and(|after| has_same_pieces(&after, &next));
        game.play(now.legal_moves().into_iter().find(leads_there)?).ok()?;
    }
    Some(game)
}

#[pyfunction]
pub fn decode(observations: PyReadonlyArray1<'_, f32>, variant: &str) -> PyResult<Vec<BoardCore>> {
    let variant = arguments::variant(variant)?;
    crate::actions::check_board(&variant.start_position())?;
    let board = |(index, observation)| match game_of(observation, variant) {
        Some(game) => Ok(BoardCore { game }),
        None => Err(refusal(format_args!("observation {index} shows no legal game, as seen by the side to move"))),
    };
    observations.as_slice()?.chunks_exact(FLOATS).enumerate().map(board).collect()
}
