//! Certificates: a claim about a position, and the strategies that bear it out.

use std::fmt;

use super::record::{self, Record, Unreadable};
use crate::chess::{Board, Color, Game, Move, Position, Variant};
use crate::tablebase::Tablebases;

const MAGIC: &[u8; 8] = b"PENTAPRF";

/// The result of perfect play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameValue {
    /// It mates against every defence, within the fifty-move rule.
    Win,
    /// Neither side can force mate.
    Draw,
    /// The other side wins.
    Loss,
}

impl fmt::Display for GameValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["win", "draw", "loss"][*self as usize])
    }
}

/// Why a certificate was refused. Its text names the cause, and the position at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CertificateError(pub(super) String);

/// The claim that a 5x5 position has a value, with the winner's strategy, or for a draw with both sides'.
/// It proves nothing until it has passed its [check](Self::check).
///
/// This checks a certificate that came as a file, and reads the strategy's first move from it:
///
/// ```
/// # use pentachess::*;
/// let tables = Tablebases::built_in();
/// # let game = Game::from_fen(Variant::Gardner, "k4/pp3/5/PP3/K3R w")?;
/// # let file = Solver::new(&game, &tables, 1, 64)?.run(None, |_| {})?.unwrap().to_bytes();
/// let proof = Certificate::from_bytes(&file)?.check(&tables)?;
/// let (position, first) = (proof.game().position(), proof.first_move(&tables).expect("it is no loss"));
/// let claim = format!("{} is a {} by {}", position.fen(), proof.value(), position.to_san(first)?);
/// assert_eq!(claim, "k4/pp3/5/PP3/K3R w - - 0 1 is a win by Re5#");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    pub(super) game: Game,
    pub(super) value: GameValue,
    /// In order, and no position twice. Each belongs to the strategy of its side to move.
    pub(super) records: Vec<Record>,
}

impl Certificate {
    pub(crate) fn new(game: &Game, value: GameValue, records: impl Iterator<Item = Record>) -> Self {
        let mut records: Vec<Record> = records.map(|record| record.with_note(0)).collect();
        records.sort_unstable();
        // A file knows only built-in names, and any 5x5 array has Gardner's rules.
        let variant = Some(game.variant()).filter(|variant| variant.is_built_in()).unwrap_or(Variant::Gardner);
        Self { game: Game::from_position(variant, *game.position()), value, records }
    }

    /// Reads a certificate's file, without checking its claim.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, CertificateError> {
        let read = || {
            let (heading, records) = record::decode(MAGIC, bytes, |last, next| last.key() < next.key())?;
            let claim = || {
                let (word, rest) = heading.split_once(' ')?;
                let (variant, fen) = rest.split_once(' ')?;
                let values = [GameValue::Win, GameValue::Draw, GameValue::Loss];
                let game = Game::from_fen(variant.parse().ok()?, fen).ok()?;
                let is_sound = game.variant().board() == Board::Five;
                Some((game, values.into_iter().find(|value| is_sound && value.to_string() == word)?))
            };
            let (game, value) = claim().ok_or(Unreadable::Damaged)?;
            Ok(Self { game, value, records })
        };
        read().map_err(|fault| match fault {
            Unreadable::Foreign => CertificateError("it is not a pentachess certificate".to_owned()),
            fault => CertificateError(format!("it {fault}")),
        })
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let heading = format!("{} {} {}", self.value, self.game.variant(), self.game.position().fen());
        record::encode(MAGIC, &heading, &self.records)
    }

    /// The variant and the position that the claim is about, as a game with no moves.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What is claimed.
    pub fn value(&self) -> GameValue {
        self.value
    }

    /// The number of positions in its strategies.
    pub fn size(&self) -> usize {
        self.records.len()
    }

    /// Each position of the strategies, White's first, with a halfmove clock of 0 and the move to play there.
    pub fn moves(&self) -> impl Iterator<Item = (Position, Move)> {
        self.records.iter().filter_map(|record| {
            let position = record.position()?;
            Some((position, record.move_in(&position)?))
        })
    }

    /// A move that keeps the value of a won or drawn position: the strategy's, or where it has none, the tables'.
    pub fn first_move(&self, tables: &Tablebases) -> Option<Move> {
        let root =
            Some(self.game.position()).filter(|_| self.value != GameValue::Loss && self.game.outcome().is_none())?;
        match self.find(root) {
            Some(place) => self.records[place].move_in(root),
            None => tables.best_move(root),
        }
    }

    pub(super) fn find(&self, position: &Position) -> Option<usize> {
        self.records.binary_search_by_key(&Record::of(position).key(), |record| record.key()).ok()
    }

    pub(super) fn winner(&self) -> Option<Color> {
        let mover = self.game.position().side_to_move();
        [Some(mover), None, Some(!mover)][self.value as usize]
    }
}
