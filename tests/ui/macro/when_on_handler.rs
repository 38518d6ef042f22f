use health_pipeline::prelude::*;

#[health_pipeline(handlers = [#[when(|_, _| true)] nothing: ()])]
struct Knight;

fn main() {
    Knight::new(100).take_damage(10);
}
