//! Times work on many units in one call, beside a loop over a `Vec` of the same units and the
//! typical hand-written loop. An argument keeps only the rows whose name contains it.

mod armies;
mod workload;

use armies::table::{Table, round};
use armies::units::{Army, Custom, Guarded, Mending, Poisoned, TypicalPoisoned};
use health_pipeline::bulk::{Crowd, InstructionSet, apply_hits};
use health_pipeline::prelude::*;
use std::hint::black_box;
use std::time::Duration;
use workload::boss::Boss;
use workload::inputs::{self, ELEMENTS, Hit};
use workload::knight::{Knight, context, tally};
use workload::typical::Typical;
use workload::{Contender, Tally, build_all, hit_each};

const SIZES: [usize; 6] = [100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];

const FRAME: Duration = Duration::from_micros(15_625);

/// The same units in a `Vec` and in a `Crowd`.
fn muster<U: Army>(count: usize) -> (Vec<U>, Crowd<U>) {
    let units: Vec<U> = inputs::units(count, 1).iter().map(U::recruit).collect();
    let crowd = units.iter().copied().collect();
    (units, crowd)
}

/// One hit of each element.
fn volley() -> [Hit; 4] {
    let hit = |element| Hit {
        target: 0,
        amount: 60,
        element,
        bypass_armor: false,
        bypass_shields: false,
    };
    black_box(ELEMENTS.map(hit))
}

fn contexts(hits: &[Hit]) -> impl Iterator<Item = (usize, DamageContext)> {
    hits.iter().map(|hit| (hit.target as usize, context(hit)))
}

fn hit_lists(table: &mut Table) {
    for count in [1_000, 100_000, 1_000_000] {
        table.row("list of hits, apply_hits: Knight", count, |race| {
            let specs = inputs::units(count, 1);
            let (knights, typical) = (build_all::<Knight>(&specs), build_all::<Typical>(&specs));
            // Each round takes new hits, which no branch predictor can learn.
            let hits = inputs::hits(1 << 22, count, 2);
            let list = |number| hits.chunks_exact(count * 4).cycle().nth(number).unwrap().to_vec();
            let ours = round(
                |number| (knights.clone(), list(number)),
                |(knights, hits)| {
                    let mut sum = Tally::default();
                    apply_hits(knights, contexts(hits), |_, result| sum += tally(result)).unwrap();
                    black_box(sum);
                },
            );
            let vec = round(
                |number| (knights.clone(), list(number)),
                |(knights, hits)| _ = black_box(hit_each(knights, hits)),
            );
            let typical = round(
                |number| (typical.clone(), list(number)),
                |(units, hits)| _ = black_box(hit_each(units, hits)),
            );
            race.run(count * 4, ours, vec, Some(typical));
        });
    }
}

type TypicalLoop<'a> = &'a dyn Fn(&mut [Typical], &Hit);

/// A volley on `count` units, which `ours` gives to a crowd and `plain` to a `Vec`.
fn volleys<U: Army>(
    table: &mut Table,
    (name, count): (&str, usize),
    ours: impl Fn(&mut Crowd<U>, &DamageContext),
    plain: impl Fn(&mut [U], &DamageContext),
    typical: Option<TypicalLoop<'_>>,
) {
    table.row(&format!("{name}: {}", U::NAME), count, |race| {
        let (units, crowd) = muster::<U>(count);
        let ours = round(
            |_| crowd.clone(),
            |crowd| volley().iter().for_each(|hit| ours(crowd, &context(hit))),
        );
        let vec = round(
            |_| units.clone(),
            |units| volley().iter().for_each(|hit| plain(units, &context(hit))),
        );
        let typical = typical.map(|typical| {
            let units = build_all::<Typical>(&inputs::units(count, 1));
            round(
                move |_| units.clone(),
                |units| volley().iter().for_each(|hit| typical(units, hit)),
            )
        });
        race.run(count * 4, ours, vec, typical);
    });
}

fn hit_all_plain<U: Army>(units: &mut [U], hit: &DamageContext) {
    units.iter_mut().for_each(|unit| _ = unit.apply_damage(hit));
}

fn hit_all_typical(units: &mut [Typical], hit: &Hit) {
    units.iter_mut().for_each(|unit| _ = unit.hit(hit));
}

fn hit_all<U: Army>(table: &mut Table, sizes: &[usize], typical: bool) {
    for &count in sizes {
        let typical = typical.then_some(&hit_all_typical as _);
        volleys::<U>(table, ("damage_all", count), Crowd::damage_all, hit_all_plain, typical);
    }
}

/// The other ways to hit 100,000 Knights.
fn variants(table: &mut Table) {
    const COUNT: usize = 100_000;
    let mut row = |name: &str, count, ours: &dyn Fn(&mut Crowd<Knight>, &DamageContext)| {
        volleys(table, (name, count), ours, hit_all_plain, Some(&hit_all_typical));
    };
    for set in [InstructionSet::Baseline, InstructionSet::Avx2] {
        if set < InstructionSet::detect() {
            row(&format!("damage_all on {set:?}"), COUNT, &|crowd, hit| {
                crowd.limit_instruction_set(set);
                crowd.damage_all(hit);
            });
        }
    }
    #[cfg(feature = "rayon")]
    for count in [COUNT, 1_000_000] {
        row("damage_all, parallel", count, &|crowd, hit| crowd.parallel().damage_all(hit));
    }

    volleys::<Knight>(
        table,
        ("damage_all, on_death", COUNT),
        |crowd, hit| crowd.on_death(|at| _ = black_box(at)).damage_all(hit),
        |units, hit| {
            let killed =
                |(at, unit): (usize, &mut Knight)| unit.apply_damage(hit).killed().then_some(at);
            units.iter_mut().enumerate().filter_map(killed).for_each(|at| _ = black_box(at));
        },
        None,
    );
    volleys::<Knight>(
        table,
        ("damage_all, on_damage", COUNT),
        |crowd, hit| {
            let mut sum = Tally::default();
            crowd.on_damage(|_, result| sum += tally(result)).damage_all(hit);
            black_box(sum);
        },
        |units, hit| {
            let mut sum = Tally::default();
            units.iter_mut().for_each(|unit| sum += tally(unit.apply_damage(hit)));
            black_box(sum);
        },
        None,
    );
    volleys::<Knight>(
        table,
        ("damage_all, observed", COUNT),
        |crowd, hit| crowd.observed(|_, event| _ = black_box(&event)).damage_all(hit),
        |units, hit| {
            for unit in units {
                unit.observed(|event| _ = black_box(&event)).apply_damage(hit);
            }
        },
        None,
    );

    let mut rng = fastrand::Rng::with_seed(3);
    for percent in [50, 2] {
        let mask: Vec<_> = (0..COUNT).map(|_| rng.u32(..100) < percent).collect();
        volleys::<Knight>(
            table,
            (&format!("damage_masked, {percent}%"), COUNT),
            |crowd, hit| crowd.damage_masked(hit, &mask).unwrap(),
            |units, hit| {
                let inside = units.iter_mut().zip(&mask).filter(|(_, inside)| **inside);
                inside.for_each(|(unit, _)| _ = unit.apply_damage(hit));
            },
            Some(&|units, hit| {
                let inside = units.iter_mut().zip(&mask).filter(|(_, inside)| **inside);
                inside.for_each(|(unit, _)| _ = unit.hit(hit));
            }),
        );
    }
    let amounts: Vec<_> = (0..COUNT).map(|_| rng.i32(1..=100)).collect();
    volleys::<Knight>(
        table,
        ("damage_each", COUNT),
        |crowd, hit| crowd.damage_each(hit, &amounts).unwrap(),
        |units, hit| {
            let each = units.iter_mut().zip(&amounts);
            each.for_each(|(unit, &amount)| _ = unit.apply_damage(&hit.with_amount(amount)));
        },
        Some(&|units, hit| {
            let each = units.iter_mut().zip(&amounts);
            each.for_each(|(unit, &amount)| _ = unit.hit(&Hit { amount, ..*hit }));
        }),
    );
}

/// Half a second at 64 Hz, in which each poison pulses once.
fn ticks<U: Army>(table: &mut Table, sizes: &[usize], typical: bool) {
    const FRAMES: usize = 32;
    for &count in sizes {
        table.row(&format!("tick: {}", U::NAME), count, |race| {
            let (units, crowd) = muster::<U>(count);
            let ours =
                round(|_| crowd.clone(), |crowd| (0..FRAMES).for_each(|_| crowd.tick(FRAME)));
            let vec = round(
                |_| units.clone(),
                |units| {
                    for _ in 0..FRAMES {
                        let frame = black_box(FRAME);
                        units.iter_mut().for_each(|unit| unit.tick(frame));
                    }
                },
            );
            let typical = typical.then(|| {
                let units: Vec<_> =
                    inputs::units(count, 1).iter().map(TypicalPoisoned::new).collect();
                round(
                    move |_| units.clone(),
                    |units| {
                        for _ in 0..FRAMES {
                            let frame = black_box(FRAME).as_secs_f32();
                            units.iter_mut().for_each(|unit| unit.tick(frame));
                        }
                    },
                )
            });
            race.run(count * FRAMES, ours, vec, typical);
        });
    }
}

/// Calls on one unit at a time, at random indexes.
fn singles<U: Army>(table: &mut Table, count: usize) {
    type Single<'a, S> = &'a dyn Fn(&mut S, &[Hit]);
    const CALLS: usize = 100_000;
    let mut row = |name: &str, ours: Single<Crowd<U>>, plain: Single<Vec<U>>| {
        table.row(&format!("{name}: {}", U::NAME), count, |race| {
            let (units, crowd) = muster::<U>(count);
            let calls = CALLS.min(count * 4);
            let hits = |number| inputs::hits(calls, count, number as u64);
            let ours =
                round(|number| (crowd.clone(), hits(number)), |(crowd, hits)| ours(crowd, hits));
            let vec =
                round(|number| (units.clone(), hits(number)), |(units, hits)| plain(units, hits));
            race.run(calls, ours, vec, None);
        });
    };
    let hit_in_turn: Single<Vec<U>> =
        &|units, hits| contexts(hits).for_each(|(at, hit)| _ = units[at].apply_damage(&hit));
    row(
        "one hit, Crowd::apply_damage",
        &|crowd, hits| contexts(hits).for_each(|(at, hit)| _ = crowd.apply_damage(at, &hit)),
        hit_in_turn,
    );
    row(
        "list of hits, Crowd::apply_hits",
        &|crowd, hits| crowd.apply_hits(contexts(hits)).unwrap(),
        hit_in_turn,
    );
    row(
        "one read, Crowd::health",
        &|crowd, hits| {
            let current = |hit: &Hit| crowd.health(hit.target as usize).unwrap().current();
            black_box(hits.iter().map(current).max());
        },
        &|units, hits| {
            _ = black_box(hits.iter().map(|hit| units[hit.target as usize].current()).max())
        },
    );
    row(
        "swap_remove and push",
        &|crowd, hits| {
            for hit in hits {
                let unit = crowd.swap_remove(hit.target as usize).unwrap();
                crowd.push(unit);
            }
        },
        &|units, hits| {
            for hit in hits {
                let unit = units.swap_remove(hit.target as usize);
                units.push(unit);
            }
        },
    );
}

fn main() {
    let table = &mut Table::from_arguments();
    hit_lists(table);
    hit_all::<Knight>(table, &SIZES, true);
    variants(table);
    hit_all::<Custom>(table, &SIZES, false);
    hit_all::<Guarded>(table, &[100_000], false);
    hit_all::<Mending>(table, &[100_000], false);
    // Ten million bosses would take several gigabytes for each contender.
    hit_all::<Boss>(table, &SIZES[..5], false);
    ticks::<Poisoned>(table, &SIZES[..5], true);
    ticks::<Boss>(table, &SIZES[..5], false);
    ticks::<Mending>(table, &[100_000], false);
    for count in [1_000, 100_000] {
        singles::<Knight>(table, count);
        singles::<Boss>(table, count);
    }
    table.print();
}
