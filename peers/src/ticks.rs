//! Every unit is poisoned, with a pulse each half second and the phases spread at random.

use crate::{FRAME, Game, POPULATIONS, alchemy, compare, plugin, print_ratios};
use bevy_ecs::prelude::Component;
use health_pipeline::{bulk::Crowd, prelude::*};
use std::time::Duration;

pub const HEALTH: i32 = 1_000_000;
pub const INTERVAL: Duration = Duration::from_millis(500);
pub const DURATION: Duration = Duration::from_secs(100_000);
pub const POISON: Periodic = Periodic::new(1, INTERVAL, DURATION);
/// The frames from one pulse to the next.
const PHASES: usize = 32;

/// A unit with room for `N` effects.
#[health_pipeline(effects = [dot: Dot<N>])]
#[derive(Component, Clone, Copy)]
pub struct Victim<const N: usize>;

impl<const N: usize> Victim<N> {
    pub fn poison(&mut self) {
        self.apply_dot(POISON).expect("there is room for one");
    }
}

pub trait Poisoned: Game {
    fn poison(&mut self, unit: usize);
}

impl Game for Vec<Victim<1>> {
    fn frame(&mut self) {
        self.iter_mut().for_each(|unit| unit.tick(FRAME));
    }

    fn health(&mut self) -> i64 {
        self.iter().map(|unit| i64::from(unit.current())).sum()
    }
}

impl Poisoned for Vec<Victim<1>> {
    fn poison(&mut self, unit: usize) {
        self[unit].poison();
    }
}

impl Game for Crowd<Victim<1>> {
    fn frame(&mut self) {
        self.tick(FRAME);
    }

    fn health(&mut self) -> i64 {
        self.iter().map(|unit| i64::from(unit.current())).sum()
    }
}

impl Poisoned for Crowd<Victim<1>> {
    fn poison(&mut self, unit: usize) {
        self.edit(unit, Victim::poison).expect("the unit exists");
    }
}

fn spread(units: usize, mut game: impl Poisoned + 'static) -> Box<dyn Game> {
    let mut rng = fastrand::Rng::with_seed(1);
    let phases: Vec<_> = (0..units).map(|_| rng.usize(..PHASES)).collect();
    for phase in 0..PHASES {
        game.frame();
        (0..units).filter(|&unit| phases[unit] == phase).for_each(|unit| game.poison(unit));
    }
    Box::new(game)
}

fn measure(units: usize) -> [f64; 6] {
    let plain = vec![Victim::<1>::new(HEALTH); units];
    let games = [
        spread(units, alchemy::Ticks::new(units)),
        spread(units, plain.clone()),
        spread(units, Crowd::from_iter(plain)),
        spread(units, plugin::Ticks::<1>::new(units, true)),
        spread(units, plugin::Ticks::<1>::new(units, false)),
        spread(units, plugin::Ticks::<4>::new(units, true)),
    ];
    let results = compare(units, PHASES, games);
    let health = results.map(|(_, health)| health);
    assert!(health[0] < i64::from(HEALTH) * units as i64, "the poison did nothing");
    assert!(health.iter().all(|&left| left == health[0]), "contenders disagree: {health:?}");
    results.map(|(time, _)| time)
}

pub fn run() {
    let names = [
        "bevy_alchemy",
        "plain units in a `Vec`",
        "`bulk::Crowd`",
        "plugin",
        "plugin, `without_messages`",
        "plugin, room for four effects",
    ];
    print_ratios("A 64 Hz tick, per poisoned unit", names, POPULATIONS.map(measure));
}
