//! The constants of the search and its clock that can be tuned by playing games.
//!
//! Each is a function. One with two values takes the board: the first is for 5x5, the second for the larger ones.
//! Built with `--features tune`, each is also a UCI option of the same name, which sets it on every board, so that
//! one binary can play itself with two settings.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use crate::chess::Board;

macro_rules! tunables {
    ($($name:ident = $value:literal $(, $large:literal)?;)*) => {
        $(tunables!(@function $name $value $($large)?);)*
        #[cfg(feature = "tune")]
        mod overrides {
            $(pub mod $name { pub static VALUE: super::super::AtomicI32 = super::super::AtomicI32::new(super::super::UNSET); })*
        }
        #[cfg(feature = "tune")]
        static ALL: &[(&str, i32, &AtomicI32)] = &[$((stringify!($name), $value, &overrides::$name::VALUE)),*];
    };
    (@function $name:ident $value:literal) => {
        #[inline(always)]
        pub fn $name() -> i32 { tunables!(@value $name $value) }
    };
    (@function $name:ident $small:literal $large:literal) => {
        #[inline(always)]
        pub fn $name(board: Board) -> i32 { tunables!(@value $name if board == Board::Five { $small } else { $large }) }
    };
    (@value $name:ident $default:expr) => {{
        #[cfg(feature = "tune")]
        if let set @ LEAST_SET.. = overrides::$name::VALUE.load(Relaxed) { return set }
        $default
    }};
}

#[cfg(feature = "tune")]
const UNSET: i32 = i32::MIN;
#[cfg(feature = "tune")]
const LEAST_SET: i32 = UNSET + 1;

/// Each name, with its value on 5x5.
#[cfg(feature = "tune")]
pub fn values() -> impl Iterator<Item = (&'static str, i32)> {
    ALL.iter().map(|&(name, value, _)| (name, value))
}

/// Returns whether `name` is a tunable and `value` a number.
#[cfg(feature = "tune")]
pub fn set(name: &str, value: &str) -> bool {
    let tunable = ALL.iter().find(|(known, ..)| *known == name);
    tunable.zip(value.parse().ok()).map(|((.., tunable), value)| tunable.store(value, Relaxed)).is_some()
}

// Margins are in centipawns, reductions in 1/64 ply, and time factors in per cent.
tunables! {
    shared_hash_min_depth = 4;
    divided_plies = 8;
    finest_division_depth = 4;
    coarsest_division_depth = 7;

    aspiration_min_depth = 4;
    aspiration_width = 22, 18;

    reverse_futility_max_depth = 8;
    reverse_futility_margin = 60, 70;

    quiescence_futility_margin = 150;

    singular_min_depth = 6;
    singular_margin_in_eighths = 6, 10;
    singular_double_margin = 20;

    reduction_min_depth = 2;
    reduction_base = 48, 48;
    reduction_scale = 23, 26;
    reduction_of_noisy = 56, 72;
    reduction_of_check = 56;
    reduction_of_principal = 56;
    reduction_at_cut_node = 72, 72;
    reduction_unless_improving = 40;
    reduction_history_divisor = 80, 110;

    history_bonus_per_ply = 180;
    history_bonus_limit = 1100;
    fifty_move_fade = 220;

    time_first_planned_moves = 7, 18;
    time_planned_moves_growth = 70, 10;
    time_share_of_increment = 70, 80;
    time_maximum_stretch = 500;
    time_after_new_best = 130;
    time_saved_per_stable_iteration = 9;
    time_by_effort_base = 220;
    time_by_effort_slope = 135;

    // Only the larger boards use the rest.
    null_move_min_depth = 2;
    null_move_reduction = 4;
    null_move_surplus = 170;
    razoring_max_depth = 3;
    razoring_margin = 240;
    internal_reduction_min_depth = 4;
    late_moves_base = 3;
    late_moves = 4;
    late_moves_if_improving = 9;
    futility_base = 110;
    futility_margin = 90;
    history_pruning_margin = 3000;
    see_margin_of_quiet = 25;
    see_margin_of_noisy = 95;
    killer_bonus = 6000;
    correction_weight = 110;
}
