use health_pipeline::prelude::*;

#[health_pipeline(rules = [Armor])]
enum Knight {
    Mounted,
}

fn main() {
    let _ = Knight::Mounted;
    Knight::new(100).with_armor(Armor::flat(5)).take_damage(10);
}
