use health_pipeline::prelude::*;

#[derive(Clone, HealthPart)]
#[health_part(krate = health_pipeline)]
struct Bounty;

fn main() {}
