//! What a file as a whole shows about the variant of its games that name none.

use std::cmp::Reverse;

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
    /// Whether some game's tags name the variant, or give its start position.
    is_named: [bool; COUNT],
}

fn index(variant: Variant) -> usize {
    Variant::ALL.iter().position(|&known| known == variant).expect("every variant is listed")
}

impl Evidence {
    /// Counts a game that names no variant, and is legal in these.
    pub fn add_untagged(&mut self, legal: &[Variant]) {
        for other in Variant::ALL.into_iter().filter(|other| !legal.contains(other)) {
            legal.iter().for_each(|&variant| self.only_in[index(variant)][index(other)] += 1);
        }
    }

    pub fn add_tagged(&mut self, variant: Variant) {
        self.is_named[index(variant)] = true;
    }

    fn games_for(&self, variant: Variant, against: Variant) -> u64 {
        self.only_in[index(variant)][index(against)]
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
        narrow(&|variant| self.is_named[index(variant)]);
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
