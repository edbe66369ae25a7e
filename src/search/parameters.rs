//! The numbers of the search that SPSA can tune, with their ranges.
//!
//! Margins are in centipawns and reductions in 1024ths of a ply. Each is a constant, except with
//! the `tune` feature, which offers them as UCI options.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering};

/// A number that a tuner can change while the program runs.
#[cfg(feature = "tune")]
#[derive(Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub default: i32,
    pub min: i32,
    pub max: i32,
    value: &'static AtomicI32,
}

#[cfg(feature = "tune")]
impl Parameter {
    pub fn set(&self, value: i32) {
        self.value.store(value.clamp(self.min, self.max), Ordering::Relaxed);
    }
}

macro_rules! parameters {
    ($($name:ident = $default:literal in $min:literal..=$max:literal;)*) => {
        $(
            #[inline(always)]
            pub fn $name() -> i32 {
                const { assert!($min <= $default && $default <= $max) };
                #[cfg(feature = "tune")]
                return values::$name.load(Ordering::Relaxed);
                #[cfg(not(feature = "tune"))]
                return $default;
            }
        )*

        #[cfg(feature = "tune")]
        #[allow(non_upper_case_globals)]
        mod values {
            $(pub static $name: super::AtomicI32 = super::AtomicI32::new($default);)*
        }

        #[cfg(feature = "tune")]
        pub static PARAMETERS: &[Parameter] = &[$(Parameter {
            name: stringify!($name),
            default: $default,
            min: $min,
            max: $max,
            value: &values::$name,
        }),*];
    };
}

parameters! {
    aspiration_depth = 4 in 2..=8;
    aspiration_margin = 11 in 3..=40;
    tt_surprise_depth = 3 in 0..=10;
    fade_plies = 170 in 110..=400;
    improving_margin = 15 in 0..=200;

    reverse_futility_depth = 9 in 3..=14;
    reverse_futility_margin = 37 in 20..=150;
    razoring_depth = 5 in 1..=6;
    razoring_base = 130 in 0..=500;
    razoring_margin = 90 in 40..=800;
    null_move_depth = 3 in 1..=6;
    null_move_reduction = 5 in 2..=7;
    null_move_depth_divisor = 3 in 2..=8;
    null_move_margin = 100 in 40..=400;
    null_move_verify_depth = 14 in 6..=24;
    null_move_lead = 50 in 0..=200;
    null_move_lead_fall = 6 in 0..=20;
    probcut_depth = 5 in 4..=9;
    probcut_margin = 130 in 50..=400;
    probcut_improving = 30 in 0..=50;
    iir_depth = 5 in 2..=8;
    hindsight_reduction = 3 in 2..=6;
    hindsight_margin = 45 in 10..=200;

    late_move_base = 4 in 1..=8;
    late_move_history_divisor = 16000 in 4000..=64000;
    futility_depth = 9 in 2..=12;
    futility_base = 55 in 10..=250;
    futility_margin = 52 in 20..=200;
    futility_history_divisor = 400 in 100..=1600;
    history_pruning_depth = 4 in 1..=8;
    history_pruning_margin = 5000 in 500..=10000;
    quiet_see_margin = 26 in 5..=80;
    noisy_see_margin = 105 in 30..=200;
    quiescence_futility_margin = 85 in 20..=300;
    quiescence_moves = 2 in 1..=32;

    check_extension_depth = 20 in 0..=20;
    hidden_strength_depth = 7 in 0..=12;
    hidden_strength_margin = 20 in 0..=80;
    singular_depth = 5 in 4..=10;
    singular_margin_sixteenths = 12 in 4..=48;
    singular_was_pv_sixteenths = 5 in 0..=24;
    double_extension_margin = 9 in 2..=60;
    double_extension_noisy = 30 in 0..=120;
    triple_extension_margin = 45 in 20..=200;

    reduction_base = 650 in 0..=2048;
    reduction_growth = 440 in 250..=700;
    reduction_noisy = 1600 in 0..=2560;
    reduction_losing_capture = 900 in 0..=2048;
    reduction_on_pv = 850 in 0..=2048;
    reduction_was_pv = 500 in 0..=2048;
    reduction_cut_node = 1400 in 0..=2560;
    reduction_no_hash_move = 400 in 0..=2048;
    reduction_failed_low = 400 in 0..=2048;
    reduction_raised_alpha = 1000 in 0..=2048;
    reduction_deep_entry = 300 in 0..=2048;
    reduction_per_deficit = 2 in 0..=8;
    reduction_not_improving = 850 in 0..=2048;
    reduction_check = 1100 in 0..=2048;
    reduction_killer = 700 in 0..=2048;
    reduction_noisy_hash_move = 800 in 0..=2048;
    reduction_many_cutoffs = 700 in 0..=2048;
    reduction_per_correction = 12 in 0..=24;
    reduction_history_divisor = 14 in 4..=32;
    deeper_margin = 30 in 5..=120;
    shallower_margin = 5 in 0..=40;

    history_bonus_slope = 390 in 80..=600;
    history_bonus_offset = 120 in 0..=250;
    history_bonus_limit = 2800 in 800..=4000;
    history_malus_slope = 260 in 80..=700;
    history_malus_offset = 110 in 0..=250;
    history_malus_fall = 14 in 0..=40;
    history_easy_depth = 3 in 0..=6;
    history_refutation_share = 10 in 0..=24;
    history_surprise_margin = 50 in 10..=200;
    history_eval_slope = 14 in 0..=40;
    history_eval_limit = 1200 in 200..=3000;
    correction_divisor = 26 in 8..=96;
    order_recapture = 2000 in 0..=16000;
    order_check = 12000 in 0..=24000;
    order_castling = 3000 in 0..=16000;
    order_pawn_move = 300 in 0..=4000;
    order_escape = 8000 in 0..=24000;
    teamwork_depth = 4 in 1..=12;
    teamwork_depth_divisor = 7 in 3..=32;

    clock_horizon = 28 in 10..=50;
    clock_increment_percent = 85 in 30..=100;
    clock_soft_percent = 75 in 30..=120;
    clock_first_move_percent = 64 in 30..=100;
    clock_middlegame_percent = 106 in 80..=150;
    clock_opening_moves = 20 in 5..=40;
    clock_hard_percent = 500 in 150..=700;
    clock_unstable_percent = 140 in 0..=200;
    clock_share_percent = 115 in 50..=200;
    clock_drop_divisor = 60 in 20..=200;
}
