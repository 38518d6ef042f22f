use health_pipeline::prelude::*;

struct Server;

#[health_pipeline(authority = Server)]
struct Knight;

fn main() {
    Knight::new(100).take_damage(10);
}
