//! Invariants under random calls on random units, with ordinary and extreme values.

use crate::support::*;
use fastrand::Rng;

#[health_pipeline(
    rules = [Armor, Affinity, #[priority(2000)] behind: Armor],
    outgoing = [dealt: Armor],
    shields = [Overheal, Padding, Capacity],
    effects = [Drip],
    handlers = [Ward, Lives],
)]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Subject;

/// Draws values, which are sometimes extreme if the flag is set.
struct Dice(Rng, bool);

impl Dice {
    fn pick<T, const N: usize>(&mut self, options: [T; N]) -> T {
        self.0.choice(options).unwrap()
    }

    fn amount(&mut self, usual: i32) -> i32 {
        let any = self.0.i32(..);
        match self.1 && self.0.u8(..3) == 0 {
            true => self.pick([i32::MIN, -1, 0, 1, i32::MAX - 1, i32::MAX, any]),
            false => self.0.i32(0..=usual),
        }
    }

    fn factor(&mut self) -> Factor {
        let top = self.amount(150) as u32;
        Factor::ratio(top, if self.1 { self.amount(150) as u32 } else { 100 })
    }

    fn armor(&mut self) -> Armor {
        if self.0.bool() { Armor::new(self.factor(), self.amount(5)) } else { Armor::default() }
    }

    fn hit(&mut self) -> DamageContext {
        hit(self.amount(120))
            .with_multiplier(self.factor())
            .with_flat(self.amount(3))
            .with_tags(self.pick([FIRE, PHYSICAL, FIRE | PHYSICAL, DamageTag::TRUE]))
            .with_bypass(RuleBypass::from_bits_truncate(self.0.u8(..) & self.0.u8(..)))
            .with_shield_bypass(self.0.u8(..5) == 0)
    }

    fn unit(&mut self) -> Subject {
        Subject::new(self.amount(300))
            .with_armor(self.armor())
            .with_behind(self.armor())
            .with_dealt(self.armor())
            .with_affinity(Affinity::new().with(FIRE, self.factor()).with(PHYSICAL, self.factor()))
            .with_overheal(Overheal::new(self.amount(40)).with_spill())
            .with_padding(Padding(self.amount(3)))
            .with_capacity(Capacity::new(self.amount(60)))
            .with_drip(Drip::new(self.amount(9), ms(100), 20))
            .with_ward(Ward(self.0.u8(..10) == 0))
            .with_lives(Lives(self.0.u32(..3), self.amount(50)))
    }
}

/// Runs `check` 30 times on each of many units, and revives the corpses now and then.
fn for_many(mut check: impl FnMut(&mut Subject, &mut Dice)) {
    for seed in 0..1500 {
        let dice = &mut Dice(Rng::with_seed(seed), seed % 2 == 0);
        let mut unit = dice.unit();
        for _ in 0..30 {
            check(&mut unit, dice);
            if dice.0.bool() {
                unit.revive();
            }
        }
    }
}

fn shield_points(unit: &Subject) -> i64 {
    i64::from(unit.overheal.temp()) + i64::from(unit.capacity.points())
}

/// All that a preview promises.
fn promise(result: DamageResult) -> impl PartialEq + std::fmt::Debug {
    (points(result), result.reason(), result.tags(), result.lethal(), result.bypassed_shields())
}

#[test]
fn every_point_of_a_hit_is_accounted_for() {
    for_many(|unit, dice| {
        let (before, hits) = (*unit, [(); 3].map(|()| dice.hit()));
        let compound = dice.0.bool();
        let result =
            if compound { unit.apply_compound(&hits) } else { unit.apply_damage(&hits[0]) };
        let [absorbed, _, lost, overkill] = points(result);
        // The accounts of a swing saturate as a whole.
        if !compound || result.evaluated() < i32::MAX {
            assert_eq!(shield_points(&before) - shield_points(unit), i64::from(absorbed));
        }
        assert_eq!(result.lethal(), before.is_alive() && lost == before.current());
        assert_eq!(result.killed(), result.lethal() && before.lives.0 == 0);
        assert!(result.lethal() || (overkill == 0 && unit.current() == before.current() - lost));
        assert_eq!((result.applied(), result.reason().is_none()), (lost > 0, lost > 0));
    });
}

#[test]
fn every_point_of_a_heal_is_accounted_for_and_previewed() {
    for_many(|unit, dice| {
        unit.apply_damage(&dice.hit());
        let (before, heal) =
            (*unit, HealContext::new(dice.amount(60)).with_multiplier(dice.factor()));
        let result = unit.apply_heal(&heal);
        assert_eq!(before.preview_heal(&heal), result);
        assert_eq!(before.preview_heal_detailed(&heal).result(), result);
        assert_eq!(unit.current() - before.current(), result.restored());
        assert_eq!(unit.overheal.temp() - before.overheal.temp(), result.spilled());
        assert_eq!(result.evaluated() - result.restored() - result.spilled(), result.wasted());
        assert!(result.restored() >= 0 && result.wasted() >= 0 && unit.current() <= unit.max());
    });
}

#[test]
fn a_preview_equals_the_real_hit() {
    for_many(|unit, dice| {
        let (hit, mut attacker) = (dice.hit(), dice.unit());
        let (plain, detailed) = (unit.preview_damage(&hit), unit.preview_damage_detailed(&hit));
        assert_eq!(plain, detailed.result());
        assert_eq!(promise(plain), promise({ *unit }.apply_compound(&[hit])));
        assert_eq!(promise(plain), promise(unit.apply_damage(&hit)));
        assert!(format!("{detailed:#}").ends_with(&plain.to_string()));
        let preview = attacker.preview_attack(unit, &hit);
        assert_eq!(promise(preview), promise(attack(&mut attacker, unit, &hit)));
    });
}

#[test]
fn events_alone_rebuild_health_and_listening_changes_nothing() {
    for_many(|unit, dice| {
        let (call, amount, max, hit) =
            (dice.0.u8(..9), dice.amount(200), dice.amount(200), dice.hit());
        let policy = dice.pick([
            MaxPolicy::Clamp,
            MaxPolicy::KeepCurrent,
            MaxPolicy::KeepRatio,
            MaxPolicy::KeepMissing,
        ]);
        let act = |unit: &mut dyn HealthSystem| match call {
            0 => _ = unit.apply_damage(&hit),
            1 => _ = unit.apply_compound(&[hit, hit]),
            2 => unit.tick(ms(amount.unsigned_abs().into())),
            3 => _ = unit.kill(),
            4 => _ = unit.heal(amount),
            5 => _ = unit.revive_with(amount),
            6 => unit.set_current(amount),
            7 => unit.set_max(max, policy),
            _ => {
                unit.restore_health(HealthSnapshot { max, current: amount, dead: amount % 4 == 0 })
            }
        };
        let (before, mut unobserved) = (*unit, *unit);
        let log = events(unit, act);
        act(&mut unobserved);
        assert_eq!(*unit, unobserved);

        let mut seen = (before.current(), before.max());
        for event in &log {
            let (value, previous, new) = match *event {
                HealthEvent::HealthChanged { previous, current } => {
                    (&mut seen.0, previous, current)
                }
                HealthEvent::MaxChanged { previous, max } => (&mut seen.1, previous, max),
                _ => continue,
            };
            assert_eq!(std::mem::replace(value, new), previous);
        }
        assert_eq!(seen, (unit.current(), unit.max()));
        assert!(seen.0 >= 0 && seen.1 >= 1 && unit.is_dead() == (seen.0 == 0));
        assert_eq!(
            count(&log, "Died"),
            usize::from(call < 4 && before.is_alive() && unit.is_dead())
        );
    });
}
