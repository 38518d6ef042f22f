use health_pipeline::prelude::*;

#[health_pipeline(crate = "health_pipeline")]
struct Knight;

fn main() {
    Knight::new(100).take_damage(10);
}
