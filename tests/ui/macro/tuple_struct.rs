use health_pipeline::prelude::*;

#[health_pipeline(rules = [Armor])]
struct Knight(u32);

fn main() {
    let _ = Knight(1).0;
    Knight::new(100).with_armor(Armor::flat(5)).take_damage(10);
}
