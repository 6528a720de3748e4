//! The hash table of proven bounds on the distance to mate.

/// The longest mate that can be asked for. As a bound it stands for "never".
pub const MAX_DISTANCE: u8 = u8::MAX;

const BYTES: usize = 8 << 20;
const WAYS: usize = 4;
const ENTRIES: usize = BYTES / size_of::<Entry>();

/// The answer to "is there a mate within n moves?", which may say more than was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    MateWithin(u8),
    SafeFor(u8),
}

impl Verdict {
    pub fn is_mate(self) -> bool {
        matches!(self, Self::MateWithin(_))
    }
}

/// All that is known about a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// There is no mate within so many moves.
    pub safe_for: u8,
    /// There is a mate within so many moves; 0 when none is known.
    pub mate_within: u8,
}

/// The whole key, then the data. Plain numbers let the system hand out zeroed pages only as they are used.
type Entry = [u64; 2];

fn pack(bounds: Bounds, generation: u32) -> u64 {
    u64::from(generation) << 32 | u64::from(bounds.mate_within) << 8 | u64::from(bounds.safe_for)
}

fn unpack(data: u64) -> (Bounds, u32) {
    (Bounds { safe_for: data as u8, mate_within: (data >> 8) as u8 }, (data >> 32) as u32)
}

pub struct Table {
    entries: Vec<Entry>,
    /// Entries of other generations count as empty.
    generation: u32,
    used: usize,
}

impl Table {
    pub fn new() -> Self {
        Self { entries: vec![[0; 2]; ENTRIES], generation: 0, used: 0 }
    }

    /// Empties the table, whose bounds hold only for one attacker and one game history.
    pub fn forget(&mut self) {
        if self.generation == u32::MAX {
            *self = Self::new();
        }
        self.generation += 1;
        self.used = 0;
    }

    pub fn thousandths_used(&self) -> u16 {
        (self.used * 1000 / ENTRIES) as u16
    }

    fn bucket(key: u64) -> std::ops::Range<usize> {
        let first = key as usize % (ENTRIES / WAYS) * WAYS;
        first..first + WAYS
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Bounds {
        let found = self.entries[Self::bucket(key)].iter().find(|entry| entry[0] == key);
        match found.map(|entry| unpack(entry[1])) {
            Some((bounds, generation)) if generation == self.generation => bounds,
            _ => Bounds::default(),
        }
    }

    pub fn store(&mut self, key: u64, verdict: Verdict) {
        let mut bounds = self.probe(key);
        match verdict {
            Verdict::MateWithin(moves) => bounds.mate_within = moves,
            Verdict::SafeFor(moves) => bounds.safe_for = moves,
        }
        let worth = |entry: &Entry| match unpack(entry[1]) {
            _ if entry[0] == key => 0,
            (_, generation) if generation != self.generation => 1,
            (bounds, _) => 2 + u32::from(bounds.safe_for.max(bounds.mate_within)),
        };
        let slot =
            self.entries[Self::bucket(key)].iter_mut().min_by_key(|entry| worth(entry)).expect("a bucket has ways");
        self.used += usize::from(unpack(slot[1]).1 != self.generation);
        *slot = [key, pack(bounds, self.generation)];
    }
}
