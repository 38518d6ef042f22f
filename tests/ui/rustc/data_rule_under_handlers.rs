use health_pipeline::prelude::*;

struct Weather;

#[derive(Clone, Default, HealthPart)]
struct Soaked;

impl health_pipeline::DamageRuleWith<Weather> for Soaked {
    const PRIORITY: i32 = 0;
    fn apply_with(&mut self, _: &mut DamageContext, _: &Health, _: &Weather) -> Flow {
        Flow::Continue
    }
}

#[health_pipeline(handlers = [Soaked])]
struct Knight;

fn main() {
    Knight::new(100).take_damage(10);
}
