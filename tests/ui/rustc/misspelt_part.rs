use health_pipeline::prelude::*;

#[derive(Clone, Default, HealthPart)]
struct Bounty;

#[health_pipeline(handlers = [Bountie])]
struct Knight;

fn main() {
    Knight::new(100).take_damage(10);
}
