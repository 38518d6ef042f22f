use health_pipeline::prelude::*;

#[health_pipeline(rules = [pub plate: Armor])]
struct Knight;

fn main() {
    Knight::new(100).with_plate(Armor::flat(5));
}
