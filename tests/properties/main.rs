//! Seeded random fights between units that list every part.
//!
//! `HEALTH_SEQUENCES` sets how many fights each test plays, and `HEALTH_FIRST_SEED` where their
//! seeds start. A failure prints its seed.

#[path = "../everything/mod.rs"]
mod everything;
mod invariants;
mod tick_cuts;

/// Calls `fight` once for each seed, and returns how many that was.
fn for_each_seed(fight: impl FnMut(&mut everything::Dice)) -> u64 {
    everything::for_each_seed(1_500, fight)
}
