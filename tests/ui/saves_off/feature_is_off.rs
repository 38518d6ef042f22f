use health_pipeline::prelude::*;

#[health_pipeline(rules = [Armor])]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename = "Hero")]
struct Knight;

fn main() {
    let _: Knight = ron::from_str(&ron::to_string(&Knight::new(1)).unwrap()).unwrap();
}
