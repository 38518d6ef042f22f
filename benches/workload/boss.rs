//! The raid boss, declared with this library.

use super::inputs::{Hit, UnitSpec};
use super::knight::{Knight, context, tally};
use super::{Contender, Tally};
use health_pipeline::prelude::*;
use std::time::Duration;

#[health_pipeline(
    rules = [Affinity, buffs: Stack<Scale>, Armor, Thresholds],
    outgoing = [Crit],
    heal_rules = [AntiHeal],
    shields = [Rechargeable],
    effects = [Dot, Regeneration],
    handlers = [Invincibility, ExtraLife, Thorns],
)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Boss;

pub const PHASES: [u32; 3] = [75, 50, 25];
pub const RECHARGE_DELAY: Duration = Duration::from_secs(3);
pub const REGENERATION_DELAY: Duration = Duration::from_secs(5);
pub const SECOND_WIND: i32 = 60;

/// The ways in which bosses differ, beyond those in which Knights do.
pub struct Traits {
    /// None, one or two percentages, each for some tags.
    pub buffs: Vec<(DamageTag, u32)>,
    /// A quarter are invincible after a hit.
    pub window: Duration,
    /// For half of them, a hit stops at the next phase.
    pub gated: bool,
}

impl Traits {
    pub fn of(spec: &UnitSpec) -> Self {
        let buffs = [(DamageTag::all(), 120), (DamageTag::FIRE, 70)];
        Self {
            buffs: buffs[..spec.max as usize % 3].to_vec(),
            window: Duration::from_millis(if spec.overheal > 0 { 300 } else { 0 }),
            gated: spec.armor_flat % 2 == 0,
        }
    }
}

pub fn poison() -> Periodic {
    Periodic::new(3, Duration::from_millis(500), Duration::from_secs(12))
        .with_tags(DamageTag::POISON)
}

impl Contender for Boss {
    const NAME: &str = "health-pipeline";
    type Hit = DamageContext;

    fn build(spec: &UnitSpec) -> Self {
        let (knight, traits) = (Knight::build(spec), Traits::of(spec));
        let phases = Thresholds::at(PHASES.map(Factor::percent));
        let mut boss = Boss::new(spec.max)
            .with_affinity(knight.affinity)
            .with_armor(knight.armor)
            .with_thresholds(if traits.gated { phases.gated() } else { phases })
            .with_crit(Crit::new(Factor::percent(20), Factor::percent(200), spec.max as u64))
            .with_anti_heal(AntiHeal::new(Factor::percent(80)))
            .with_rechargeable(Rechargeable::new(spec.capacity, 10, RECHARGE_DELAY))
            .with_regeneration(Regeneration::per_second(4).with_delay(REGENERATION_DELAY))
            .with_invincibility(Invincibility::after_hit(traits.window))
            .with_extra_life(ExtraLife::new(1, SECOND_WIND))
            .with_thorns(Thorns::new(Factor::percent(10)));
        for (key, (tags, percent)) in (0..).zip(traits.buffs) {
            boss.buffs.set(key, Scale::new(Factor::percent(percent)).for_tags(tags)).unwrap();
        }
        boss.apply_dot(poison()).unwrap();
        if spec.dead {
            boss.kill();
        }
        boss
    }

    #[inline(always)]
    fn describe(hit: &Hit) -> DamageContext {
        context(hit)
    }

    #[inline(always)]
    fn hit(&mut self, hit: &DamageContext) -> Tally {
        tally(self.apply_damage(hit))
    }
}
