use health_pipeline::prelude::*;

#[health_pipeline(data = (), data = u8)]
struct Knight;

fn main() {
    Knight::new(100).take_damage(10);
}
