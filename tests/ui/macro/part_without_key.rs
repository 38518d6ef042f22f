use health_pipeline::prelude::*;

#[health_pipeline(Armor)]
struct Knight;

fn main() {
    Knight::new(100).take_damage(10);
}
