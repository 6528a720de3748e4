//! Certificates: a claim about a position, and the strategies that bear it out.

use std::collections::BTreeSet;
use std::fmt;

use serde_json::json;

use super::file::{self, Heading, Packed, Unreadable};
use super::record::Record;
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

/// What a certificate says of the side to move. Only a part of a split proof says less than the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Exact(GameValue),
    NoLoss,
    NoWin,
}

impl Claim {
    const ALL: [Self; 5] = [
        Self::Exact(GameValue::Win),
        Self::Exact(GameValue::Draw),
        Self::Exact(GameValue::Loss),
        Self::NoLoss,
        Self::NoWin,
    ];

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|claim| claim.to_string() == word)
    }

    /// Each side that needs a strategy, and whether it must win.
    pub(super) fn strategies(self, mover: Color) -> Vec<(Color, bool)> {
        match self {
            Self::Exact(GameValue::Win) => vec![(mover, true)],
            Self::Exact(GameValue::Draw) => vec![(Color::White, false), (Color::Black, false)],
            Self::Exact(GameValue::Loss) => vec![(!mover, true)],
            Self::NoLoss => vec![(mover, false)],
            Self::NoWin => vec![(!mover, false)],
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exact(value) => value.fmt(f),
            Self::NoLoss => f.write_str("no-loss"),
            Self::NoWin => f.write_str("no-win"),
        }
    }
}

/// Why a certificate was refused. Its text names the cause, and the position at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CertificateError(pub(super) String);

/// The claim that a position has a value, with the winner's strategy, or for a draw with both sides'.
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
    pub(crate) claim: Claim,
    /// In order, and no position twice. Each belongs to the strategy of its side to move.
    pub(super) records: Vec<Record>,
    /// The names of the certificates to which some records leave their positions.
    pub(crate) parts: Vec<String>,
}

impl Certificate {
    /// Of two records of a position, one that rests on a part is kept.
    pub(crate) fn new(game: &Game, claim: Claim, records: impl Iterator<Item = Record>) -> Self {
        let without_note = |record: Record| if record.part().is_some() { record } else { record.with_note(0) };
        let mut records: Vec<Record> = records.map(without_note).collect();
        records.sort_unstable_by_key(|record| (record.key(), record.part().is_none()));
        records.dedup_by_key(|record| record.key());
        Self { game: Game::from_position(game.variant(), *game.position()), claim, records, parts: Vec::new() }
    }

    /// Reads a certificate's file, without checking its claim.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, CertificateError> {
        let certificate = Self::read(bytes)?;
        match certificate.claim {
            Claim::Exact(_) => Ok(certificate),
            _ => Err(CertificateError("it is only a part of a split proof".to_owned())),
        }
    }

    /// The same for any claim.
    pub(crate) fn read(bytes: &[u8]) -> Result<Self, CertificateError> {
        let (certificate, packed) = Self::read_heading(bytes)?;
        Ok(Self { records: packed.unpack(|last, next| last.key() < next.key())?, ..certificate })
    }

    /// A certificate with no records, from the start of its file.
    pub(crate) fn read_heading(bytes: &[u8]) -> Result<(Self, Packed<'_>), CertificateError> {
        let (heading, packed) = file::decode(MAGIC, bytes)?;
        let read = || match &heading {
            Heading::Words(words) => {
                let (claim, rest) = words.split_once(' ')?;
                let (variant, fen) = rest.split_once(' ')?;
                let game = Game::from_fen(variant.parse().ok()?, fen).ok()?;
                (game.variant().board() == Board::Five).then_some((game, Claim::named(claim)?, Vec::new()))
            }
            Heading::Fields(fields) => {
                let name =
                    |part: &serde_json::Value| part.as_str().filter(|name| is_part_name(name)).map(str::to_owned);
                let parts = fields["parts"].as_array()?.iter().map(name).collect::<Option<_>>()?;
                Some((file::game_in(fields)?, Claim::named(fields["claim"].as_str()?)?, parts))
            }
        };
        let (game, claim, parts) = read().ok_or(Unreadable::Damaged)?;
        Ok((Self { game, claim, records: Vec::new(), parts }, packed))
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let variant = self.game.variant();
        let heading = match self.claim {
            Claim::Exact(value) if self.parts.is_empty() && Variant::ALL.contains(&variant) => {
                Heading::Words(format!("{value} {variant} {}", self.game.position().fen()))
            }
            claim => Heading::about(&self.game, json!({ "claim": claim.to_string(), "parts": self.parts })),
        };
        file::encode(MAGIC, &heading, &self.records)
    }

    /// The variant and the position that the claim is about, as a game with no moves.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What is claimed.
    pub fn value(&self) -> GameValue {
        if let Claim::Exact(value) = self.claim { value } else { GameValue::Draw }
    }

    /// The number of positions in its strategies.
    pub fn size(&self) -> usize {
        self.records.iter().filter(|record| record.part().is_none()).count()
    }

    /// Each position of the strategies, White's first, with a halfmove clock of 0 and the move to play there.
    pub fn moves(&self) -> impl Iterator<Item = (Position, Move)> {
        self.records.iter().filter_map(|record| {
            let position = record.position(self.game.variant().board())?;
            Some((position, record.move_in(&position)?))
        })
    }

    /// A move that keeps the value of a won or drawn position: the strategy's, or where it has none, the tables'.
    pub fn first_move(&self, tables: &Tablebases) -> Option<Move> {
        let has_move = !matches!(self.claim, Claim::Exact(GameValue::Loss) | Claim::NoWin);
        let root = Some(self.game.position()).filter(|_| has_move && self.game.outcome().is_none())?;
        match self.find(root) {
            Some(place) => self.records[place].move_in(root),
            None => root.capture_of_king().or_else(|| tables.best_move(root)),
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn move_in(&self, position: &Position) -> Option<Move> {
        self.records[self.find(position)?].move_in(position)
    }

    pub(super) fn find(&self, position: &Position) -> Option<usize> {
        self.records.binary_search_by_key(&Record::of(position).key(), |record| record.key()).ok()
    }

    /// Names the parts that its records rest on, and numbers them afresh.
    pub(super) fn name_parts(&mut self, name: impl Fn(usize) -> String) {
        let used = Vec::from_iter(self.records.iter().filter_map(|record| record.part()).collect::<BTreeSet<_>>());
        for record in &mut self.records {
            *record =
                record.part().map_or(*record, |part| record.resting_on(used.partition_point(|&other| other < part)));
        }
        self.parts = used.into_iter().map(name).collect();
    }
}

/// A part is a file beside the certificate, so its name must lead nowhere else.
pub fn is_part_name(name: &str) -> bool {
    name.ends_with(".proof") && !name.contains(['/', '\\', ':']) && !name.contains(char::is_control)
}

impl From<Unreadable> for CertificateError {
    fn from(fault: Unreadable) -> Self {
        match fault {
            Unreadable::Foreign => Self("it is not a pentachess certificate".to_owned()),
            fault => Self(format!("it {fault}")),
        }
    }
}
