//! Runs the Knight workload beside its baselines, and prints how much faster it is than each.

mod workload;

use std::cell::Cell;
use std::hint::black_box;
use std::time::Duration;
use workload::dynamic::Dynamic;
use workload::inputs::{self, Hit, UnitSpec};
use workload::knight::Knight;
use workload::timing::{Round, race, time};
use workload::twin::Twin;
use workload::typical::Typical;
use workload::{Contender, Tally, build_all, hit_each};

const BUDGET: Duration = Duration::from_secs(3);

/// Work that every contender does in each round.
trait Work {
    fn items(&self) -> usize;
    fn round<C: Contender>(&self, number: usize) -> (Duration, Tally);
}

/// Each round, fresh units take about four hits each. The rounds go through a long list of hits,
/// which no branch predictor can learn.
struct RandomHits {
    specs: Vec<UnitSpec>,
    hits: Vec<Hit>,
}

impl RandomHits {
    fn new(units: usize) -> Self {
        Self { specs: inputs::units(units, 1), hits: inputs::hits(1 << 22, units, 2) }
    }
}

impl Work for RandomHits {
    fn items(&self) -> usize {
        self.specs.len() * 4
    }

    fn round<C: Contender>(&self, number: usize) -> (Duration, Tally) {
        let mut units = build_all::<C>(&self.specs);
        // A copy, so that the hits are in the cache for the first contender too.
        let hits = self.hits.chunks_exact(self.items()).cycle().nth(number).unwrap().to_vec();
        time(|| hit_each(&mut units, &hits))
    }
}

/// Every branch is predictable, which suits code with early returns best.
struct SameHit;

impl Work for SameHit {
    fn items(&self) -> usize {
        10_000
    }

    fn round<C: Contender>(&self, _: usize) -> (Duration, Tally) {
        let spec = UnitSpec { max: i32::MAX, dead: false, ..inputs::units(1, 1)[0] };
        let hit = Hit {
            target: 0,
            amount: 60,
            element: spec.affinity[0].0,
            bypass_armor: false,
            bypass_shields: false,
        };
        let (mut unit, hit) = (C::build(&spec), C::describe(&hit));
        time(|| {
            let mut tally = Tally::default();
            for _ in 0..self.items() {
                tally += black_box(&mut unit).hit(black_box(&hit));
            }
            tally
        })
    }
}

fn row(name: &str, work: &impl Work) -> String {
    fn checked<'a, C: Contender>(
        work: &'a impl Work,
        ours: &'a Cell<Tally>,
        exact: bool,
    ) -> Round<'a> {
        Box::new(move |number| {
            let (elapsed, tally) = work.round::<C>(number);
            tally.assert_close(&ours.get(), C::NAME);
            assert!(!exact || tally == ours.get(), "{} gave {tally:?}, not {ours:?}", C::NAME);
            elapsed
        })
    }
    eprintln!("timing {name}");
    let ours = Cell::default();
    let first: Round = Box::new(|number| {
        let (elapsed, tally) = work.round::<Knight>(number);
        ours.set(tally);
        elapsed
    });
    let rounds = [
        first,
        checked::<Twin>(work, &ours, true),
        checked::<Typical>(work, &ours, false),
        checked::<Dynamic>(work, &ours, false),
    ];
    let [ours, others @ ..] = race(BUDGET, work.items(), rounds);
    let cells = others.map(|other| format!("{:>5.2}x ({other:>5.1} ns)", other / ours));
    format!("| {name:<26} | {ours:>5.1} ns | {} |", cells.join(" | "))
}

fn main() {
    let rows = [
        row("random hits on 1,000", &RandomHits::new(1_000)),
        row("random hits on 100,000", &RandomHits::new(100_000)),
        row("random hits on 1,000,000", &RandomHits::new(1_000_000)),
        row("the same hit, same unit", &SameHit),
    ];
    println!(
        "\nOne Knight hit. Above 1x, health-pipeline is that much faster than the baseline.\n"
    );
    println!(
        "| {:<26} | {:<8} | {:<17} | {:<17} | {:<17} |",
        "work",
        "ours",
        Twin::NAME,
        Typical::NAME,
        Dynamic::NAME
    );
    println!("|{:-<28}|{:-<10}|{:-<19}|{:-<19}|{:-<19}|", "", "", "", "", "");
    println!("{}", rows.join("\n"));
}
