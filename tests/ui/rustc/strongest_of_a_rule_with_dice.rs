use health_pipeline::prelude::*;

#[health_pipeline(outgoing = [crits: Stack<Crit, 2, StrongestOnly>])]
struct Rogue;

fn main() {
    Rogue::new(100).crits.set(0, Crit::default()).unwrap();
}
