use health_pipeline::prelude::*;

struct Banner;

#[health_pipeline(rules = [Armor])]
struct Knight {
    banner: Banner,
}

fn main() {
    Knight::new(100).take_damage(10);
}
