use health_pipeline::prelude::*;

#[derive(Clone, HealthPart)]
struct Bounty(u32);

#[health_pipeline(handlers = [Bounty])]
struct Knight;

fn main() {
    Knight::new(100).take_damage(10);
}
