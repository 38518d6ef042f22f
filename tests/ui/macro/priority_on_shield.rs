use health_pipeline::prelude::*;

#[health_pipeline(shields = [#[priority(1)] Capacity])]
struct Knight;

fn main() {
    Knight::new(100).take_damage(10);
}
