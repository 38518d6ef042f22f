use health_pipeline::prelude::*;

#[derive(Clone, Default, HealthPart)]
struct Blessed;

impl HealRule for Blessed {
    const PRIORITY: i32 = 0;
    fn apply(&mut self, _: &mut HealContext, _: &Health) -> Flow {
        Flow::Continue
    }
}

#[health_pipeline(effects = [Blessed])]
struct Knight;

fn main() {
    Knight::new(100).take_damage(10);
}
