use health_pipeline::prelude::*;

#[health_pipeline(manual_impls = [PartialEqq])]
struct Knight;

fn main() {
    Knight::new(100).take_damage(10);
}
