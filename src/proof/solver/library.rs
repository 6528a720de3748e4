//! What finished certificates say of positions, for a proof that may rest on them.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::chess::Position;
use crate::proof::record::Record;
use crate::proof::{Certificate, Claim, GameValue};

/// What is proved of the side to move.
#[derive(Clone, Copy, Default)]
pub struct Lemma {
    /// The certificate with its strategy, which at least does not lose.
    pub part: Option<u32>,
    /// The latest halfmove clock at which that strategy is known to win.
    pub wins_until: Option<u16>,
    pub cannot_win: bool,
    pub loses: bool,
}

#[derive(Default)]
pub struct Library {
    pub(super) names: Vec<String>,
    /// By a hash of the record. Should two positions share one, the checker refuses the proof.
    lemmas: FxHashMap<u64, Lemma>,
}

impl Library {
    /// With the room that a hash map leaves free.
    pub const BYTES_PER_POSITION: usize = 64;

    /// Takes in the claim of a certificate, and the positions of any records that it has.
    pub fn add(&mut self, name: String, certificate: &Certificate) {
        let (part, root) = (Some(self.names.len() as u32), certificate.game.position());
        self.names.push(name);
        let is_win = matches!(certificate.claim, Claim::Exact(GameValue::Win | GameValue::Loss));
        // A position of a win was reached with some clock, and so is won with none.
        let inside = Lemma { part, wins_until: is_win.then_some(0), ..Lemma::default() };
        for &record in certificate.records.iter().filter(|record| record.part().is_none()) {
            self.merge(record, inside);
        }
        // A root that the clock draws has no strategy, and says nothing of the same position with an earlier clock.
        if certificate.game.outcome().is_some() {
            return;
        }
        let clock = root.halfmove_clock() as u16;
        let at_root = match certificate.claim {
            Claim::Exact(GameValue::Win) => Lemma { wins_until: Some(clock), ..inside },
            Claim::Exact(GameValue::Draw) => Lemma { cannot_win: true, ..inside },
            Claim::Exact(GameValue::Loss) => Lemma { cannot_win: true, loses: true, ..Lemma::default() },
            Claim::NoLoss => inside,
            Claim::NoWin => Lemma { cannot_win: true, ..Lemma::default() },
        };
        self.merge(Record::of(root), at_root);
    }

    fn merge(&mut self, record: Record, new: Lemma) {
        let known = self.lemmas.entry(FxBuildHasher.hash_one(record.key())).or_default();
        if known.part.is_none() || new.wins_until > known.wins_until {
            (known.part, known.wins_until) = (new.part, new.wins_until);
        }
        known.cannot_win |= new.cannot_win;
        known.loses |= new.loses;
    }

    #[inline]
    pub(super) fn get(&self, position: &Position) -> Option<Lemma> {
        if self.lemmas.is_empty() {
            return None;
        }
        self.lemmas.get(&FxBuildHasher.hash_one(Record::of(position).key())).copied()
    }

    pub fn len(&self) -> usize {
        self.lemmas.len()
    }
}
