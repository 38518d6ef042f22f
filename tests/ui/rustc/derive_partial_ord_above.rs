use health_pipeline::prelude::*;

#[derive(PartialOrd)]
#[health_pipeline(data = ())]
#[derive(PartialEq)]
struct Knight;

fn main() {
    Knight::new(100).take_damage(10);
}
