use health_pipeline::prelude::*;

#[derive(PartialEq)]
#[health_pipeline(rules = [Armor])]
struct Knight<T: Iterator> {
    loot: Option<T::Item>,
}

fn main() {}
