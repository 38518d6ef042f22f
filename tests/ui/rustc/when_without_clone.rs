use health_pipeline::prelude::*;

#[health_pipeline(rules = [#[when(|_, _| true)] Armor, #[when(|_, _| true)] Affinity])]
struct Knight;

fn main() {
    Knight::new(100).take_damage(10);
}
