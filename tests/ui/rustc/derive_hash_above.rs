use health_pipeline::prelude::*;

#[derive(Hash)]
#[health_pipeline(rules = [Armor])]
#[derive(PartialEq)]
struct Knight;

fn main() {
    Knight::new(100).take_damage(10);
}
