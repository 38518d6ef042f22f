use health_pipeline::prelude::*;

#[health_pipeline]
fn knight() {}

fn main() {
    knight();
}
