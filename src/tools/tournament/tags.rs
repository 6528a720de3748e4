//! The tags by which a game in a PGN file is traced to its match.

use std::fmt;

use crate::chess::pgn::PgnGame;
use crate::tools::Shard;

pub const RUN_ID_TAG: &str = "PentachessMatch";
pub const NUMBER_TAG: &str = "GameNumber";
pub const PAIR_TAG: &str = "PairNumber";
pub const FIRST_ENGINE_TAG: &str = "FirstEngine";
pub const REASON_TAG: &str = "TerminationDetails";
/// The reason of a game that has no result in PGN's terms, but counts as a loss for both.
pub const DOUBLE_FORFEIT: &str = "Both forfeit: neither engine starts";

/// The same for all the games of one run, including those played after `-resume`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RunId {
    /// See `MatchSettings::fingerprint`.
    pub settings: u32,
    pub seed: u64,
    pub shard: Shard,
    /// Chosen at random, to tell apart two runs of one command.
    pub run: u64,
}

impl RunId {
    pub fn of(pgn: &PgnGame) -> Option<Self> {
        let mut words = pgn.tag(RUN_ID_TAG)?.split_whitespace();
        let mut field = |name| words.next()?.strip_prefix(name);
        field("v1").filter(|rest| rest.is_empty())?;
        Some(Self {
            settings: u32::from_str_radix(field("settings=")?, 16).ok()?,
            seed: field("seed=")?.parse().ok()?,
            shard: field("shard=")?.parse().ok()?,
            run: u64::from_str_radix(field("run=")?, 16).ok()?,
        })
    }
}

impl fmt::Display for RunId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "v1 settings={:08x} seed={} shard={} run={:016x}", self.settings, self.seed, self.shard, self.run)
    }
}

/// The value of a tag that counts from 1.
pub fn number_in(pgn: &PgnGame, tag: &str) -> Option<u64> {
    pgn.tag(tag)?.parse().ok().filter(|&number| number > 0)
}
