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

#[health_pipeline(rules = [Soaked], data = u8)]
struct Knight;

fn main() {}
