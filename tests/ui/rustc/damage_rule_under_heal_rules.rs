use health_pipeline::prelude::*;

#[health_pipeline(heal_rules = [Option<Armor>])]
struct Knight;

fn main() {
    Knight::new(100).take_damage(10);
}
