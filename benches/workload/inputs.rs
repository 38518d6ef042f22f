//! The Knight workload's units and hits, in terms that favour no contender.

use health_pipeline::DamageTag;

pub const ELEMENTS: [DamageTag; 4] =
    [DamageTag::PHYSICAL, DamageTag::FIRE, DamageTag::COLD, DamageTag::LIGHTNING];

#[derive(Clone, Copy, Debug)]
pub struct UnitSpec {
    pub max: i32,
    pub dead: bool,
    pub armor_flat: i32,
    pub armor_percent: u32,
    /// An element and a percentage.
    pub affinity: [(DamageTag, u32); 2],
    pub overheal: i32,
    pub capacity: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub target: u32,
    pub amount: i32,
    pub element: DamageTag,
    pub bypass_armor: bool,
    pub bypass_shields: bool,
}

/// Armor is 0 to 9 flat and 0 to 50%. A quarter hold overheal, a third a shield, and 5% are dead.
pub fn units(count: usize, seed: u64) -> Vec<UnitSpec> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let unit = |_| {
        let first = rng.usize(..4);
        let second = (first + rng.usize(1..4)) % 4;
        UnitSpec {
            max: rng.i32(300..=1000),
            dead: rng.u32(..20) == 0,
            armor_flat: rng.i32(0..=9),
            armor_percent: rng.u32(0..=50),
            affinity: [(ELEMENTS[first], rng.u32(25..100)), (ELEMENTS[second], rng.u32(101..=200))],
            overheal: if rng.u32(..4) == 0 { rng.i32(20..=200) } else { 0 },
            capacity: if rng.u32(..3) == 0 { rng.i32(20..=200) } else { 0 },
        }
    };
    (0..count).map(unit).collect()
}

/// Hits of 1 to 100 with one of four elements. A tenth bypass armor, and a tenth shields.
pub fn hits(count: usize, units: usize, seed: u64) -> Vec<Hit> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let hit = |_| Hit {
        target: rng.u32(..units as u32),
        amount: rng.i32(1..=100),
        element: ELEMENTS[rng.usize(..4)],
        bypass_armor: rng.u32(..10) == 0,
        bypass_shields: rng.u32(..10) == 0,
    };
    (0..count).map(hit).collect()
}
