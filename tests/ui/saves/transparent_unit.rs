use health_pipeline::prelude::*;

#[health_pipeline]
#[derive(serde::Serialize)]
#[serde(transparent)]
struct Knight;

fn main() {}
