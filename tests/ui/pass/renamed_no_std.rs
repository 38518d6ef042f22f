//! Neither `::health_pipeline` nor `::std` leads anywhere useful here.
#![no_std]
#![deny(warnings)]

extern crate core as health_pipeline;
extern crate health_pipeline as vitals;
extern crate std as _;

mod engine {
    pub(crate) use vitals as life;
}

use vitals::prelude::{Armor, HealthMutator};

#[derive(Clone, Default, vitals::HealthPart)]
#[health_part(crate = vitals)]
struct Bounty;

#[vitals::health_pipeline(
    crate = crate::engine::life,
    rules = [#[cfg(all())] Armor = Armor::flat(3)],
    handlers = [Bounty],
)]
struct Knight;

fn main() {
    assert_eq!(Knight::new(100).take_damage(10).final_applied(), 7);
}
