use health_pipeline::prelude::*;

#[derive(Clone)]
#[health_pipeline(rules = [Armor])]
struct Knight;

fn main() {
    Knight::new(100).take_damage(10);
}
