//! The constants of the search and its clock that can be tuned by playing games.
//!
//! Each is a function. Built with `--features tune`, each is also a UCI option of the same name,
//! so that one binary can play itself with two settings.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

#[cfg(not(feature = "tune"))]
macro_rules! tunables {
    ($($name:ident = $value:expr;)*) => {
        $(pub const fn $name() -> i32 { $value })*
    };
}

#[cfg(feature = "tune")]
macro_rules! tunables {
    ($($name:ident = $value:expr;)*) => {
        $(
            mod $name { pub static VALUE: super::AtomicI32 = super::AtomicI32::new($value); }
            pub fn $name() -> i32 { $name::VALUE.load(Relaxed) }
        )*
        static ALL: &[(&str, &AtomicI32)] = &[$((stringify!($name), &$name::VALUE)),*];
    };
}

#[cfg(feature = "tune")]
pub fn values() -> impl Iterator<Item = (&'static str, i32)> {
    ALL.iter().map(|(name, value)| (*name, value.load(Relaxed)))
}

/// Returns whether `name` is a tunable and `value` a number.
#[cfg(feature = "tune")]
pub fn set(name: &str, value: &str) -> bool {
    let tunable = ALL.iter().find(|(known, _)| *known == name);
    tunable.zip(value.parse().ok()).map(|((_, tunable), value)| tunable.store(value, Relaxed)).is_some()
}

// Margins are in centipawns, reductions in 1/64 ply, and time factors in per cent.
tunables! {
    shared_hash_min_depth = 4;
    divided_plies = 8;
    finest_division_depth = 4;
    coarsest_division_depth = 7;

    aspiration_min_depth = 4;
    aspiration_width = 22;

    reverse_futility_max_depth = 8;
    reverse_futility_margin = 60;

    quiescence_futility_margin = 150;

    singular_min_depth = 6;
    singular_margin_in_eighths = 6;
    singular_double_margin = 20;

    reduction_min_depth = 2;
    reduction_base = 48;
    reduction_scale = 23;
    reduction_of_noisy = 56;
    reduction_of_check = 56;
    reduction_of_principal = 56;
    reduction_at_cut_node = 72;
    reduction_unless_improving = 40;
    reduction_history_divisor = 80;

    history_bonus_per_ply = 180;
    history_bonus_limit = 1100;
    fifty_move_fade = 220;

    time_first_planned_moves = 7;
    time_planned_moves_growth = 70;
    time_share_of_increment = 70;
    time_maximum_stretch = 500;
    time_after_new_best = 130;
    time_saved_per_stable_iteration = 9;
    time_by_effort_base = 220;
    time_by_effort_slope = 135;
}
