//! Seeded random fights between units that list every part.
//!
//! `HEALTH_SEQUENCES` sets how many fights each test plays, and `HEALTH_FIRST_SEED` where their
//! seeds start. A failure prints its seed.

#[path = "../everything/mod.rs"]
mod everything;
mod invariants;
mod tick_cuts;

use everything::Dice;
use std::panic::{AssertUnwindSafe, catch_unwind};

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| {
        text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number, not `{text}`"))
    })
}

/// Calls `fight` once for each seed, and returns how many that was.
fn for_each_seed(mut fight: impl FnMut(&mut Dice)) -> u64 {
    let (first, count) = (setting("HEALTH_FIRST_SEED", 0), setting("HEALTH_SEQUENCES", 1_500));
    for seed in first..first + count {
        let played = catch_unwind(AssertUnwindSafe(|| fight(&mut Dice::new(seed))));
        assert!(played.is_ok(), "replay this with HEALTH_FIRST_SEED={seed} HEALTH_SEQUENCES=1");
    }
    count
}
