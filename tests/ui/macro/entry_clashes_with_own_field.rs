use health_pipeline::prelude::*;

#[health_pipeline(rules = [Armor])]
struct Knight {
    armor: u8,
}

fn main() {
    Knight::new(100).take_damage(10);
}
