use health_pipeline::prelude::*;

#[health_pipeline(rules = [Armor])]
#[derive(Clone, Default, PartialEq)]
struct Knight;

fn main() {
    assert!(Knight::default().clone() == Knight::new(100));
}
