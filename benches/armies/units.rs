//! The kinds of unit that are measured, all built from the Knight workload's population.

use crate::workload::Contender;
use crate::workload::boss::Boss;
use crate::workload::inputs::{Hit, UnitSpec};
use crate::workload::knight::Knight;
use crate::workload::typical::Typical;
use health_pipeline::{HealthUnit, bulk::Crowd, prelude::*};
use std::time::Duration;

pub trait Army: HealthUnit<Data = ()> + Copy + Send {
    const NAME: &str;

    fn recruit(spec: &UnitSpec) -> Self;
}

impl Army for Knight {
    const NAME: &str = "Knight";

    fn recruit(spec: &UnitSpec) -> Self {
        Self::build(spec)
    }
}

impl Army for Boss {
    const NAME: &str = "raid boss";

    fn recruit(spec: &UnitSpec) -> Self {
        let mut boss = Self::build(spec);
        boss.tick(phase(spec));
        boss
    }
}

fn or_dead<U: HealthSystem>(mut unit: U, spec: &UnitSpec) -> U {
    if spec.dead {
        unit.kill();
    }
    unit
}

/// A game's own rules and shield, in plain scalar code with no attribute.
#[health_pipeline(rules = [OffGuard, Hide, Weakness], shields = [Mana])]
#[derive(Clone, Copy)]
pub struct Custom;

#[derive(Clone, Copy, Default, HealthPart)]
pub struct OffGuard;

impl DamageRule for OffGuard {
    const PRIORITY: i32 = DamageRulePriority::VICTIM;

    fn apply(&mut self, hit: &mut DamageContext, victim: &Health) -> Flow {
        if victim.is_full() {
            hit.scale(Factor::percent(200));
        }
        Flow::Continue
    }
}

/// Armor that each hit wears down.
#[derive(Clone, Copy, Default, HealthPart)]
pub struct Hide(i32);

impl DamageRule for Hide {
    const PRIORITY: i32 = DamageRulePriority::ARMOR;

    fn apply(&mut self, hit: &mut DamageContext, _: &Health) -> Flow {
        if self.0 > 0 {
            hit.subtract(self.0);
            self.0 -= 1;
        }
        Flow::Continue
    }
}

#[derive(Clone, Copy, Default, HealthPart)]
pub struct Weakness(DamageTag);

impl DamageRule for Weakness {
    const PRIORITY: i32 = DamageRulePriority::AFFINITY;

    fn apply(&mut self, hit: &mut DamageContext, _: &Health) -> Flow {
        if hit.has_any(self.0) {
            hit.scale(Factor::percent(150));
        }
        Flow::Continue
    }
}

#[derive(Clone, Copy, Default, HealthPart)]
pub struct Mana(i32);

impl Shield for Mana {
    fn absorb(&mut self, damage: &mut Incoming, _: &DamageContext, _: &Health) {
        self.0 -= damage.absorb(self.0);
    }

    fn level(&self) -> ShieldLevel {
        ShieldLevel::new(self.0, 200)
    }
}

impl Army for Custom {
    const NAME: &str = "custom rules";

    fn recruit(spec: &UnitSpec) -> Self {
        let unit = Self::new(spec.max)
            .with_hide(Hide(spec.armor_flat))
            .with_weakness(Weakness(spec.affinity[1].0))
            .with_mana(Mana(spec.capacity));
        or_dead(unit, spec)
    }
}

/// A small timed part, in columns.
#[health_pipeline(rules = [Armor], shields = [Capacity], handlers = [CombatState])]
#[derive(Clone, Copy)]
pub struct Guarded;

impl Army for Guarded {
    const NAME: &str = "combat timer";

    fn recruit(spec: &UnitSpec) -> Self {
        let Knight { armor, capacity, .. } = Knight::build(spec);
        let unit = Self::new(spec.max).with_armor(armor).with_capacity(capacity);
        or_dead(unit.with_combat_state(CombatState::new(Duration::from_secs(5))), spec)
    }
}

/// A third of these are hurt, and regenerate in 20 steps a second.
#[health_pipeline(rules = [Armor], shields = [Capacity], effects = [Regeneration])]
#[derive(Clone, Copy)]
pub struct Mending;

impl Army for Mending {
    const NAME: &str = "regenerating";

    fn recruit(spec: &UnitSpec) -> Self {
        let Knight { armor, capacity, .. } = Knight::build(spec);
        let mut unit = Self::new(spec.max).with_armor(armor).with_capacity(capacity);
        unit.regeneration = Regeneration::per_second(20);
        if spec.max % 3 == 0 {
            unit.set_current(spec.max / 2);
        }
        or_dead(unit, spec)
    }
}

const PULSE: Duration = Duration::from_millis(500);
const POISON_LASTS: Duration = Duration::from_secs(60);
const POISON: i32 = 5;

/// How long the unit has been poisoned: one of the 32 frames between two pulses.
fn phase(spec: &UnitSpec) -> Duration {
    PULSE / 32 * (spec.max as u32 % 32)
}

#[health_pipeline(effects = [Dot<1>])]
#[derive(Clone, Copy)]
pub struct Poisoned;

impl Army for Poisoned {
    const NAME: &str = "poisoned";

    fn recruit(spec: &UnitSpec) -> Self {
        let mut unit = Self::new(spec.max);
        unit.apply_dot(Periodic::new(POISON, PULSE, POISON_LASTS)).unwrap();
        unit.tick(phase(spec));
        unit
    }
}

/// Two `f32` timers, with no pipeline behind the pulse.
#[derive(Clone, Copy)]
pub struct TypicalPoisoned {
    health: i32,
    damage: i32,
    interval: f32,
    pulse_in: f32,
    left: f32,
}

impl TypicalPoisoned {
    pub fn new(spec: &UnitSpec) -> Self {
        let [interval, pulse_in, left] =
            [PULSE, PULSE - phase(spec), POISON_LASTS - phase(spec)].map(|time| time.as_secs_f32());
        Self { health: spec.max, damage: POISON, interval, pulse_in, left }
    }

    #[inline(always)]
    pub fn tick(&mut self, elapsed: f32) {
        if self.left <= 0.0 || self.health <= 0 {
            return;
        }
        self.left -= elapsed;
        self.pulse_in -= elapsed;
        if self.pulse_in <= 0.0 {
            self.pulse_in += self.interval;
            self.health = (self.health - self.damage).max(0);
        }
    }
}

/// What contenders must agree on.
pub trait TotalHealth {
    fn total_health(&self) -> i64;
}

impl<U: Army> TotalHealth for Vec<U> {
    fn total_health(&self) -> i64 {
        self.iter().map(|unit| i64::from(unit.current())).sum()
    }
}

impl<U: Army> TotalHealth for Crowd<U> {
    fn total_health(&self) -> i64 {
        self.iter().map(|unit| i64::from(unit.current())).sum()
    }
}

impl TotalHealth for Vec<Typical> {
    fn total_health(&self) -> i64 {
        self.iter().map(|unit| i64::from(unit.health)).sum()
    }
}

impl TotalHealth for Vec<TypicalPoisoned> {
    fn total_health(&self) -> i64 {
        self.iter().map(|unit| i64::from(unit.health)).sum()
    }
}

/// Units, and the hits that they are about to take.
impl<S: TotalHealth> TotalHealth for (S, Vec<Hit>) {
    fn total_health(&self) -> i64 {
        self.0.total_health()
    }
}
