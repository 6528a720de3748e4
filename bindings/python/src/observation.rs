//! pgx's observations: a game's last eight positions as bits, those bits as floats, and the way back.

use numpy::PyReadonlyArray1;
use pentachess::{Board, Color, Game, Piece, PieceKind, Setup, Square};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::actions::SIDE;
use crate::arguments::{self, refusal};
use crate::board::BoardCore;
use crate::memory::{game_bytes, require_memory};
use crate::variant::variant_of;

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

/// The pieces of one frame, unless that is from before the start.
fn pieces_of(observation: &[f32], frame: usize, viewer: Color) -> Option<Setup> {
    let mut setup = Setup::new(Board::Five);
    for (index, channels) in observation.chunks_exact(CHANNELS).enumerate() {
        let (row, file) = (index / SIDE, index % SIDE);
        let rank = if viewer == Color::White { SIDE - 1 - row } else { row };
        if let Some(channel) = channels[frame * FRAME_CHANNELS..][..12].iter().position(|&value| value > 0.5) {
            let piece = Piece::new(if channel < 6 { viewer } else { !viewer }, PieceKind::ALL[channel % 6]);
            setup.put(piece, Square::at(file as u8, rank as u8)?);
        }
    }
    Some(setup).filter(|setup| setup.placement().next().is_some())
}

/// The game from the oldest frame on.
fn game_of(observation: &[f32], variant: pentachess::Variant) -> Option<Game> {
    let [black, plies, clock] = observation[BINARY_CHANNELS..CHANNELS].try_into().ok()?;
    let viewer = arguments::color(black < 0.5);
    let [plies, clock] = [plies * MAX_PLIES as f32, clock * 100.0].map(|count| count.round() as u16 as usize);
    let setup_of = |frame: usize| {
        let mut setup = pieces_of(observation, frame, viewer)?;
        setup.side_to_move = if frame.is_multiple_of(2) { viewer } else { !viewer };
        setup.halfmove_clock = clock.saturating_sub(frame) as u32;
        setup.fullmove_number = plies.saturating_sub(frame) as u32 / 2 + 1;
        Some(setup)
    };
    let mut setups: Vec<Setup> = (0..FRAMES).map_while(setup_of).collect();
    let mut game = Game::from_setup(variant, &setups.pop()?).ok()?;
    for setup in setups.iter().rev() {
        let (now, next) = (*game.position(), setup.validate().ok()?);
        let leads_there = |&mv: &_| now.play(mv).is_ok_and(|after| after.key() == next.key());
        game.play(now.legal_moves().into_iter().find(leads_there)?).ok()?;
    }
    Some(game)
}

#[pyfunction]
pub fn decode(observations: PyReadonlyArray1<'_, f32>, variant: &Bound<'_, PyString>) -> PyResult<Vec<BoardCore>> {
    let variant = variant_of(variant)?;
    crate::actions::check_board(&variant.start_position())?;
    require_memory(observations.as_slice()?.len() / FLOATS * (3 * size_of::<BoardCore>() + game_bytes(FRAMES)))?;
    let board = |(index, observation)| match game_of(observation, variant) {
        Some(game) => Ok(game.into()),
        None => Err(refusal(format_args!("observation {index} shows no legal game, as seen by the side to move"))),
    };
    observations.as_slice()?.chunks_exact(FLOATS).enumerate().map(board).collect()
}
