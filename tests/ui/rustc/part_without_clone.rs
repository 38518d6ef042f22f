use health_pipeline::prelude::*;

#[derive(Default, HealthPart)]
struct Bounty;

#[health_pipeline(handlers = [Bounty])]
struct Knight;

fn main() {
    Knight::new(100).take_damage(10);
}
