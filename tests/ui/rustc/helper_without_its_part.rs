use core::time::Duration;
use health_pipeline::prelude::*;

#[health_pipeline(rules = [Armor], effects = [Hot])]
struct Knight;

fn main() {
    let second = Duration::from_secs(1);
    let _ = Knight::new(100).apply_dot(Periodic::new(5, second, second));
}
