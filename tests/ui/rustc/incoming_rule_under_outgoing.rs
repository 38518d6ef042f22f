use health_pipeline::prelude::*;

#[health_pipeline(
    outgoing = [Team = Team::new(1), phases: Option<ForTags<Thresholds>>],
)]
struct Soldier;

fn main() {}
