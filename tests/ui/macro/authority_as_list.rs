use health_pipeline::prelude::*;

#[health_pipeline(authority = [AuthorityBinder])]
struct Knight;

fn main() {
    Knight::new(100).take_damage(10);
}
