//! What a file as a whole shows about the variant of its games that name none.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::chess::Variant;

const COUNT: usize = Variant::ALL.len();
/// A variant outweighs another if it fits over this many times as many of the games that tell them apart. So one
/// mistyped game leaves no doubt about a long file.
const WEIGHT: u64 = 4;
/// With so many games for one variant against each other one, there is no need to read further ahead.
const ENOUGH_GAMES: u64 = 64;

/// The variant for a game whose moves fit several.
pub struct Choice {
    pub variant: Variant,
    /// Those that the file does not rule out either.
    pub rivals: Vec<Variant>,
}

#[derive(Default)]
pub struct Evidence {
    /// How many games are legal in the first variant and not in the second.
    only_in: [[u64; COUNT]; COUNT],
    /// The variants that some game's tags name, or give the start position of.
    named: FxHashSet<Variant>,
}

/// Bare moves are tried only in the four best-known variants. The others share so many lines with them, and with each
/// other, that they must be named.
fn index(variant: Variant) -> Option<usize> {
    Variant::ALL.iter().position(|&known| known == variant)
}

impl Evidence {
    /// Counts a game that names no variant, and is legal in these.
    pub fn add_untagged(&mut self, legal: &[Variant]) {
        for other in (0..COUNT).filter(|&other| !legal.contains(&Variant::ALL[other])) {
            legal.iter().filter_map(|&variant| index(variant)).for_each(|variant| self.only_in[variant][other] += 1);
        }
    }

    pub fn add_tagged(&mut self, variant: Variant) {
        self.named.insert(variant);
    }

    fn games_for(&self, variant: Variant, against: Variant) -> u64 {
        index(variant).zip(index(against)).map_or(0, |(variant, against)| self.only_in[variant][against])
    }

    fn outweighs(&self, variant: Variant, other: Variant) -> bool {
        self.games_for(variant, other) > WEIGHT * self.games_for(other, variant)
    }

    /// The variant that outweighs every other one.
    pub fn leader(&self) -> Option<Variant> {
        let leads = |&variant: &Variant| others(variant).all(|other| self.outweighs(variant, other));
        Variant::ALL.into_iter().find(leads)
    }

    pub fn is_enough(&self) -> bool {
        self.leader().is_some_and(|leader| others(leader).all(|other| self.games_for(leader, other) >= ENOUGH_GAMES))
    }

    /// Chooses among `legal`, which is not empty: by the untagged games, then by the game's own tags, then by the
    /// variants that other games name.
    pub fn choose(&self, legal: &[Variant], has_tags_of_chess: bool, preferred: Option<Variant>) -> Choice {
        let mut left = legal.to_vec();
        let mut narrow = |fits: &dyn Fn(Variant) -> bool| {
            if left.iter().any(|&variant| fits(variant)) {
                left.retain(|&variant| fits(variant));
            }
        };
        narrow(&|variant| !legal.iter().any(|&other| self.outweighs(other, variant)));
        narrow(&|variant| has_tags_of_chess && variant == Variant::Chess);
        narrow(&|variant| self.named.contains(&variant));
        let defeats = |variant| {
            legal.iter().filter(|&&other| self.games_for(other, variant) > self.games_for(variant, other)).count()
        };
        left.sort_by_key(|&variant| (defeats(variant), Reverse(Some(variant) == preferred)));
        Choice { variant: left.remove(0), rivals: left }
    }
}

fn others(variant: Variant) -> impl Iterator<Item = Variant> {
    Variant::ALL.into_iter().filter(move |&other| other != variant)
}
