use health_pipeline::prelude::*;

#[health_pipeline]
#[derive(serde::Serialize)]
struct Knight {
    max: u32,
}

fn main() {}
