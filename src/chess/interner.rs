//! One lasting copy of each distinct value, so that boards and variants are as cheap to copy as a pointer.

use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashSet};

pub struct Interner<T: 'static>(Mutex<FxHashSet<&'static T>>);

impl<T: Eq + Hash> Interner<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(FxHashSet::with_hasher(FxBuildHasher)))
    }

    pub fn find(&self, fits: impl Fn(&T) -> bool) -> Option<&'static T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().copied().find(|value| fits(value))
    }

    pub fn get(&self, value: T) -> &'static T {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.get(&value).copied().unwrap_or_else(|| {
            let lasting = &*Box::leak(Box::new(value));
            known.insert(lasting);
            lasting
        })
    }
}
