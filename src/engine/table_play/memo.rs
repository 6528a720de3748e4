//! What has been proved and refuted about the draw rules, kept from move to move.

use bytemuck::{Pod, Zeroable};

use crate::chess::SCRAMBLER;

/// 4 MiB, of which only the pages in use take memory.
const SLOTS: usize = 1 << 18;

/// The room that a mate has.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Room {
    /// Plies before the fifty-move rule draws, unless the clock is reset.
    pub on_clock: u16,
    /// Plies in all.
    pub plies: u16,
}

impl Room {
    fn holds(self, other: Self) -> bool {
        self.on_clock >= other.on_clock && self.plies >= other.plies
    }
}

/// A room of no plies stands for nothing known.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct MemoSlot {
    key: u64,
    enough: Room,
    too_little: Room,
}

/// Whether a mate fits into a room, and if so in how many plies.
pub type MateLength = Option<u32>;

#[derive(Default)]
pub struct Memo {
    /// Plain numbers, because the system hands out zeroed memory without touching it.
    slots: Vec<[u64; 2]>,
}

impl Memo {
    pub fn recall(&self, key: u64, room: Room) -> Option<MateLength> {
        let slot: MemoSlot = bytemuck::cast(*self.slots.get(place(key))?);
        if slot.key != key {
            None
        } else if slot.enough.plies > 0 && room.holds(slot.enough) {
            Some(Some(slot.enough.plies.into()))
        } else {
            slot.too_little.holds(room).then_some(None)
        }
    }

    pub fn record(&mut self, key: u64, room: Room, finding: MateLength) {
        if self.slots.is_empty() {
            self.slots = vec![[0; 2]; SLOTS];
        }
        let slot: &mut MemoSlot = bytemuck::cast_mut(&mut self.slots[place(key)]);
        if slot.key != key {
            *slot = MemoSlot { key, ..MemoSlot::zeroed() };
        }
        match finding {
            Some(plies) => slot.enough = Room { plies: plies as u16, ..room },
            None => slot.too_little = room,
        }
    }
}

fn place(key: u64) -> usize {
    (key.wrapping_mul(SCRAMBLER) >> (u64::BITS - SLOTS.ilog2())) as usize
}
