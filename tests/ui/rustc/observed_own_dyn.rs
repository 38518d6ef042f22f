use health_pipeline::prelude::*;

trait Enemy: HealthSystem {}

fn log(enemy: &mut dyn Enemy) {
    let _view = enemy.observed(|event| println!("{event:?}"));
}

fn main() {}
