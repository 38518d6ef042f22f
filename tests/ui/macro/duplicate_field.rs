use health_pipeline::prelude::*;

#[health_pipeline(rules = [Armor], outgoing = [Option<Armor>])]
struct Knight;

fn main() {
    Knight::new(100).with_armor(Armor::flat(5)).take_damage(10);
}
