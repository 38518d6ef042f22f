use health_pipeline::prelude::*;

#[derive(PartialEq, Eq, Hash)]
#[health_pipeline(rules = [Armor])]
struct Knight;

fn main() {
    Knight::new(100).take_damage(10);
}
