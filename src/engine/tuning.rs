//! The constants of the search and its clock that can be tuned by playing games.
//!
//! Each is a function. One with two values takes the board: the first is for 5x5 and the other small boards, the second
//! for those from 6x6 up.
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
        pub fn $name(board: Board) -> i32 { tunables!(@value $name if board.is_large() { $large } else { $small }) }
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

// Margins are in centipawns, reductions in 1/64 ply, the fade in 1/1024 a ply, and time factors in per cent.
tunables! {
    shared_hash_min_depth = 5;
    divided_plies = 8;
    finest_division_depth = 4;
    coarsest_division_depth = 7;

    aspiration_min_depth = 4;
    aspiration_width = 13, 18;

    reverse_futility_max_depth = 8;
    reverse_futility_margin = 60, 58;
    reverse_futility_if_improving = 48, 58;
    reverse_futility_if_attacked = 45, 0;

    razoring_max_depth = 3;
    razoring_margin = 240, 170;
    pruning_max_depth = 4;
    futility_base = 85, 110;
    futility_margin = 35, 90;
    see_margin_of_quiet = 95, 38;

    quiescence_futility_margin = 260, 180;

    singular_min_depth = 5;
    singular_margin_in_eighths = 12, 14;
    singular_double_margin = 14;

    reduction_min_depth = 2;
    reduction_base = 48, 60;
    reduction_scale = 31, 26;
    reduction_of_noisy = 26, 72;
    reduction_of_check = 56;
    reduction_of_principal = 76, 56;
    reduction_at_cut_node = 36, 72;
    reduction_unless_improving = 32, 40;
    reduction_history_divisor = 110;
    reduction_by_shortfall = 92, 48;
    reduction_most_shortfall = 260;
    reduction_most_surplus = 130;

    history_bonus_per_ply = 320;
    history_bonus_limit = 1500;
    check_bonus = 1500, 5000;
    fifty_move_fade = 5;

    time_first_planned_moves = 11, 19;
    time_planned_moves_growth = 55, 10;
    time_share_of_increment = 90, 80;
    time_least_first_share = 100, 25;
    time_least_share_decline = 3;
    time_maximum_stretch = 500;
    time_after_new_best = 145, 130;
    time_saved_per_stable_iteration = 6, 9;
    time_by_effort_base = 220;
    time_by_effort_slope = 158, 135;
    time_saved_when_level = 33, 0;

    // Only the larger boards use the rest.
    null_move_min_depth = 2;
    null_move_reduction = 4;
    null_move_surplus = 170;
    internal_reduction_min_depth = 4;
    late_moves_base = 6;
    late_moves = 8;
    late_moves_if_improving = 14;
    history_pruning_margin = 3000;
    see_margin_of_noisy = 170;
    killer_bonus = 7000;
    correction_weight = 110;
}
