//! A million units under auras, poison and regeneration, beside the loop that one would write by hand.
//!
//! `cargo run --release --example swarm --features bulk`, or `--features rayon` for all cores. An
//! argument sets the number of units.

use health_pipeline::bulk::Crowd;
use health_pipeline::prelude::*;
use std::error::Error;
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_micros(15_625);
const FRAMES: u32 = 256;

const BURN: i32 = 12;
const MEND: i32 = 2;
const POISON: i32 = 3;
const POISON_PULSE: Duration = Duration::from_millis(500);
const POISON_LASTS: Duration = Duration::from_secs(3);
const REGENERATION: i32 = 4;
const REGENERATION_STEP: Duration = Duration::from_secs(1);
const REGENERATION_DELAY: Duration = Duration::from_millis(750);

#[health_pipeline(rules = [Armor], effects = [Dot<1>, Regeneration])]
#[derive(Clone, Copy)]
struct Beetle;

/// What happens on the field in one frame. Both sides get it for free.
struct Field {
    burning: Vec<bool>,
    mending: Vec<bool>,
    stung: Vec<usize>,
}

impl Field {
    /// The units stand in a square, and two round auras cross it.
    fn new(units: usize, frame: u32, rng: &mut fastrand::Rng) -> Self {
        let side = units.isqrt();
        let aura = |x: f32, y: f32| {
            let mut inside = vec![false; units];
            for (row, line) in inside.chunks_mut(side).enumerate() {
                let half = (0.01 - (row as f32 / side as f32 - y).powi(2)).max(0.0).sqrt();
                let [from, to] = [x - half, x + half].map(|x| (x * side as f32) as usize);
                line.iter_mut().take(to).skip(from).for_each(|inside| *inside = true);
            }
            inside
        };
        let progress = frame as f32 / FRAMES as f32;
        let stung = (0..units.div_ceil(500)).map(|_| rng.usize(..units)).collect();
        Self { burning: aura(progress, 0.45), mending: aura(0.5, progress), stung }
    }
}

/// Returns how many died.
fn play(swarm: &mut Crowd<Beetle>, field: &Field) -> Result<usize, Box<dyn Error>> {
    let poison = Periodic::new(POISON, POISON_PULSE, POISON_LASTS)
        .with_mode(StackMode::Refresh)
        .with_bypass(RuleBypass::ARMOR);
    // The dead cannot be poisoned, which is no error here.
    swarm.for_each_target(field.stung.iter().map(|&index| (index, ())), |_, unit, ()| {
        _ = unit.apply_dot(poison);
    })?;

    let mut deaths = 0;
    let swarm = swarm.on_death(|_| deaths += 1);
    #[cfg(feature = "rayon")]
    let swarm = swarm.parallel();
    let mut swarm = swarm;
    swarm.damage_masked(&DamageContext::new(BURN).with_tags(DamageTag::FIRE), &field.burning)?;
    swarm.heal_masked(&HealContext::new(MEND), &field.mending)?;
    swarm.tick(FRAME);
    drop(swarm);
    Ok(deaths)
}

/// The same game by hand, with `f32` timers. It drops the part pulse at the end of a refreshed
/// poison, so its totals differ a little.
#[derive(Default)]
struct Typical {
    health: i32,
    max: i32,
    armor: i32,
    poison_left: f32,
    pulse_in: f32,
    regenerate_in: f32,
}

impl Typical {
    fn hurt(&mut self, damage: i32) {
        if damage > 0 {
            self.health = (self.health - damage).max(0);
            self.regenerate_in = (REGENERATION_DELAY + REGENERATION_STEP).as_secs_f32();
        }
    }

    fn heal(&mut self, points: i32) {
        if self.health > 0 {
            self.health = (self.health + points).min(self.max);
        }
    }

    fn tick(&mut self, elapsed: f32) {
        if self.health < self.max {
            self.regenerate_in -= elapsed;
        }
        if self.poison_left > 0.0 {
            self.poison_left -= elapsed;
            self.pulse_in -= elapsed;
            if self.pulse_in <= 0.0 {
                self.pulse_in += POISON_PULSE.as_secs_f32();
                self.hurt(POISON);
            }
        }
        if self.regenerate_in <= 0.0 && self.health < self.max {
            self.regenerate_in += REGENERATION_STEP.as_secs_f32();
            self.heal(REGENERATION);
        }
    }
}

fn play_by_hand(units: &mut [Typical], field: &Field) -> usize {
    for &index in &field.stung {
        let unit = &mut units[index];
        if unit.poison_left <= 0.0 {
            unit.pulse_in = POISON_PULSE.as_secs_f32();
        }
        unit.poison_left = POISON_LASTS.as_secs_f32();
    }
    let mut deaths = 0;
    for ((unit, &burning), &mending) in units.iter_mut().zip(&field.burning).zip(&field.mending) {
        if unit.health == 0 {
            continue;
        }
        if burning {
            unit.hurt(BURN - unit.armor);
        }
        if mending {
            unit.heal(MEND);
        }
        unit.tick(FRAME.as_secs_f32());
        deaths += usize::from(unit.health == 0);
    }
    deaths
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let output = work();
    *total += start.elapsed();
    output
}

fn main() -> Result<(), Box<dyn Error>> {
    let count = match std::env::args().nth(1).map(|count| count.parse::<usize>()) {
        None => 1_000_000,
        Some(Ok(count @ 1..)) => count,
        Some(_) => return Err("the argument is a number of units, at least 1".into()),
    };
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut swarm, mut typical) = (Crowd::new(), Vec::new());
    let regeneration =
        Regeneration::every(REGENERATION, REGENERATION_STEP).with_delay(REGENERATION_DELAY);
    for _ in 0..count {
        let (max, armor) = (rng.i32(200..=600), rng.i32(0..=9));
        swarm.push(Beetle::new(max).with_armor(Armor::flat(armor)).with_regeneration(regeneration));
        typical.push(Typical { health: max, max, armor, ..Typical::default() });
    }

    println!("{count} units, {FRAMES} frames at 64 Hz");
    let (mut times, mut deaths) = ([Duration::ZERO; 2], [0; 2]);
    for frame in 1..=FRAMES {
        let field = Field::new(count, frame, &mut rng);
        deaths[0] += timed(&mut times[0], || play(&mut swarm, &field))?;
        deaths[1] += timed(&mut times[1], || play_by_hand(&mut typical, &field));
        if frame % 64 == 0 {
            let poisoned = swarm.iter().filter(|unit| !unit.dot.is_empty()).count();
            println!("after {} s: {poisoned} poisoned, {} dead", frame / 64, deaths[0]);
        }
    }

    let health: [i64; 2] = [
        swarm.iter().map(|unit| i64::from(unit.current())).sum(),
        typical.iter().map(|unit| i64::from(unit.health)).sum(),
    ];
    println!();
    for (side, name) in ["Crowd", "by hand"].into_iter().enumerate() {
        let frame = times[side].as_secs_f64() * 1e3 / f64::from(FRAMES);
        println!(
            "{name:<8} {frame:>7.3} ms a frame, {} dead, {} health left",
            deaths[side], health[side]
        );
    }
    println!("The crowd runs at {:.2}x the speed.", times[1].div_duration_f64(times[0]));
    Ok(())
}
