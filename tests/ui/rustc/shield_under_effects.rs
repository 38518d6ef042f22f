use health_pipeline::prelude::*;

#[health_pipeline(effects = [Option<Overheal>])]
struct Knight;

fn main() {
    Knight::new(100).take_damage(10);
}
