//! Races three contenders, checks that they end alike, and prints the ratios.

use super::units::TotalHealth;
use crate::workload::timing::{race, time};
use health_pipeline::bulk::InstructionSet;
use std::cell::Cell;
use std::time::Duration;

const BUDGET: Duration = Duration::from_millis(500);

/// One round: it gets the round's number, and returns its time and the health that is left.
pub type Round<'a> = Box<dyn Fn(usize) -> (Duration, i64) + 'a>;

/// Times `work` on what `prepare` makes.
pub fn round<'a, S: TotalHealth>(
    prepare: impl Fn(usize) -> S + 'a,
    work: impl Fn(&mut S) + 'a,
) -> Round<'a> {
    Box::new(move |number| {
        let mut state = prepare(number);
        (time(|| work(&mut state)).0, state.total_health())
    })
}

/// The cells of one row.
pub struct Race(String);

impl Race {
    /// `vec` must end exactly as `ours` does, and `typical` as nearly as `f32` allows.
    pub fn run(&mut self, items: usize, ours: Round, vec: Round, typical: Option<Round>) {
        let expected = Cell::new(0);
        let checked = |(elapsed, health): (Duration, i64), per_mille: i64| {
            let expected = expected.get();
            let close = (health - expected).abs() <= expected * per_mille / 1000;
            assert!(close, "a baseline left {health} health, not {expected}");
            elapsed
        };
        let [ours, vec, hand_written] = race(
            BUDGET,
            items,
            [
                Box::new(|number| {
                    let (elapsed, health) = ours(number);
                    expected.set(health);
                    elapsed
                }),
                Box::new(|number| checked(vec(number), 0)),
                Box::new(|number| {
                    typical.as_ref().map_or(Duration::ZERO, |typical| checked(typical(number), 2))
                }),
            ],
        );
        let cell = |other: f64| format!("{:>5.2}x ({other:>6.2} ns)", other / ours);
        let typical = if typical.is_some() { cell(hand_written) } else { String::new() };
        self.0 = format!("{ours:>6.2} ns | {} | {typical:<18}", cell(vec));
    }
}

pub struct Table {
    filter: String,
    rows: Vec<String>,
}

impl Table {
    pub fn from_arguments() -> Self {
        let filter = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
        Self { filter: filter.unwrap_or_default(), rows: Vec::new() }
    }

    pub fn row(&mut self, name: &str, units: usize, measure: impl FnOnce(&mut Race)) {
        if format!("{name} {units} units").contains(&self.filter) {
            eprintln!("timing {name} {units} units");
            let mut race = Race(String::new());
            measure(&mut race);
            self.rows.push(format!("| {name:<44} | {units:>8} | {} |", race.0));
        }
    }

    pub fn print(&self) {
        println!(
            "\nTime per hit, or per unit and frame, with {:?}. Above 1x, the call is that much faster.\n",
            InstructionSet::detect()
        );
        let [work, units, ours, vec, typical] = ["work", "units", "ours", "Vec loop", "typical"];
        println!("| {work:<44} | {units:<8} | {ours:<9} | {vec:<18} | {typical:<18} |");
        println!("|{0:-<46}|{0:-<10}|{0:-<11}|{0:-<20}|{0:-<20}|", "");
        println!("{}", self.rows.join("\n"));
    }
}
