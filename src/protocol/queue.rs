//! The commands that wait behind a search, and the memory that they take.

use std::collections::VecDeque;

/// Reading pauses while the commands take this much memory.
const MAX_BYTES: usize = 2 << 20;
/// What a command takes beyond its text.
const BYTES_PER_COMMAND: usize = 256;

pub struct Queue<C> {
    /// Each with the memory that it takes.
    commands: VecDeque<(C, usize)>,
    bytes: usize,
}

impl<C> Queue<C> {
    pub const fn new() -> Self {
        Self { commands: VecDeque::new(), bytes: 0 }
    }

    /// Adds a command that was read from a line of this `length`.
    pub fn push(&mut self, command: C, length: usize) {
        self.bytes += length + BYTES_PER_COMMAND;
        self.commands.push_back((command, length + BYTES_PER_COMMAND));
    }

    pub fn remove(&mut self, index: usize) -> Option<C> {
        let (command, bytes) = self.commands.remove(index)?;
        self.bytes -= bytes;
        Some(command)
    }

    pub fn front(&self) -> Option<&C> {
        self.iter().next()
    }

    pub fn iter(&self) -> impl Iterator<Item = &C> {
        self.commands.iter().map(|(command, _)| command)
    }

    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut C> {
        self.commands.iter_mut().map(|(command, _)| command)
    }

    pub fn is_full(&self) -> bool {
        self.bytes > MAX_BYTES
    }
}
