//! Fails if a crowd's dense loops stop vectorising.
//!
//! It counts the instructions that each call takes per Knight with AVX2, and compares them with
//! those of the same work on a `Vec`. Scalar code cannot get far below that; vector code does. A
//! Knight with one rule that cannot vectorise must fail the same test, which shows that it bites.

mod workload;

use health_pipeline::bulk::{Crowd, InstructionSet};
use health_pipeline::{HealthUnit, prelude::*};
use std::hint::black_box;
use std::process::ExitCode;
use workload::knight::Knight;
use workload::{build_all, callgrind, inputs};

const UNITS: usize = 8192;

/// The largest share of the scalar loop's instructions that passes.
const LIMIT: f64 = 0.5;

const CALLS: [&str; 5] = ["damage_all", "damage_masked", "damage_each", "on_death", "heal_all"];

/// Hides the amount from the optimiser.
#[derive(Clone, Copy, Default, HealthPart)]
struct Opaque;

impl DamageRule for Opaque {
    const PRIORITY: i32 = DamageRulePriority::VICTIM;

    fn apply(&mut self, hit: &mut DamageContext, _: &Health) -> Flow {
        hit.add(black_box(0));
        Flow::Continue
    }
}

#[health_pipeline(rules = [Armor, Affinity, Opaque], shields = [Overheal, Capacity])]
#[derive(Clone, Copy)]
struct ScalarKnight;

impl From<Knight> for ScalarKnight {
    fn from(knight: Knight) -> Self {
        let mut copy = Self::new(knight.max())
            .with_armor(knight.armor)
            .with_affinity(knight.affinity)
            .with_overheal(knight.overheal)
            .with_capacity(knight.capacity);
        copy.restore_health(knight.health_snapshot());
        copy
    }
}

/// The function that callgrind watches.
#[unsafe(no_mangle)]
#[inline(never)]
fn counted(work: &mut dyn FnMut()) {
    work();
    black_box(());
}

fn run<U: HealthUnit<Data = ()> + Copy + From<Knight>>(call: &str, in_crowd: bool) {
    let knights = build_all::<Knight>(&inputs::units(UNITS, 1));
    let mut units: Vec<U> = knights.into_iter().map(U::from).collect();
    let mut crowd: Crowd<U> = units.iter().copied().collect();
    assert_eq!(crowd.instruction_set(), InstructionSet::Avx2, "this check needs AVX2");
    let hit = &black_box(DamageContext::new(50).with_tags(DamageTag::FIRE));
    let heal = &black_box(HealContext::new(50));
    let mask: Vec<_> = (0..UNITS).map(|index| index % 16 != 0).collect();
    let amounts: Vec<_> = (0..UNITS as i32).map(|index| 1 + index % 100).collect();
    let mut deaths = 0;
    counted(&mut || match (call, in_crowd) {
        ("damage_all", true) => crowd.damage_all(hit),
        ("damage_all", false) => units.iter_mut().for_each(|unit| _ = unit.apply_damage(hit)),
        ("damage_masked", true) => crowd.damage_masked(hit, &mask).unwrap(),
        ("damage_masked", false) => {
            let inside = units.iter_mut().zip(&mask).filter(|(_, inside)| **inside);
            inside.for_each(|(unit, _)| _ = unit.apply_damage(hit));
        }
        ("damage_each", true) => crowd.damage_each(hit, &amounts).unwrap(),
        ("damage_each", false) => {
            let each = units.iter_mut().zip(&amounts);
            each.for_each(|(unit, &amount)| _ = unit.apply_damage(&hit.with_amount(amount)));
        }
        ("on_death", true) => crowd.on_death(|_| deaths += 1).damage_all(hit),
        ("on_death", false) => {
            units.iter_mut().for_each(|unit| deaths += u32::from(unit.apply_damage(hit).killed()));
        }
        ("heal_all", true) => crowd.heal_all(heal),
        ("heal_all", false) => units.iter_mut().for_each(|unit| _ = unit.apply_heal(heal)),
        _ => panic!("no call is named `{call}`"),
    });
    black_box((units, crowd, deaths));
}

/// Prints one row, and says whether it passes.
fn is_vectorised(unit: &str, call: &str) -> bool {
    let [crowd, vec] = ["crowd", "vec"].map(|store| {
        callgrind::instructions("counted", &format!("{unit}:{call}:{store}")) as f64 / UNITS as f64
    });
    let passes = crowd <= vec * LIMIT;
    let verdict = if passes { "vectorised" } else { "scalar" };
    println!("{unit:<13} {call:<14} {crowd:>6.1} in a Crowd, {vec:>6.1} in a Vec: {verdict}");
    passes
}

fn main() -> ExitCode {
    let argument = std::env::args().nth(1).unwrap_or_default();
    if let [unit, call, store] = argument.split(':').collect::<Vec<_>>()[..] {
        let run = if unit == "Knight" { run::<Knight> } else { run::<ScalarKnight> };
        run(call, store == "crowd");
        return ExitCode::SUCCESS;
    }

    println!("Instructions per unit, with AVX2:");
    let scalar = CALLS.iter().filter(|call| !is_vectorised("Knight", call)).count();
    if is_vectorised("ScalarKnight", "damage_all") {
        eprintln!("error: the check passed a loop that cannot vectorise");
        return ExitCode::FAILURE;
    }
    if scalar > 0 {
        eprintln!("error: {scalar} of the Knight's dense loops did not vectorise");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
