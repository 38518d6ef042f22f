use health_pipeline::prelude::*;

#[derive(Clone, Default)]
struct Dodge;

impl DamageRule for Dodge {
    const PRIORITY: i32 = 0;
    fn apply(&mut self, _: &mut DamageContext, _: &Health) -> Flow {
        Flow::Continue
    }
}

#[health_pipeline(rules = [Dodge])]
struct Knight;

fn main() {
    Knight::new(100).take_damage(10);
}
