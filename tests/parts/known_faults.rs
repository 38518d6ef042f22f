//! Kinds of fault that games have shipped, where no time passes.

use crate::support::*;
use core::time::Duration;
use health_pipeline::{FactorError, prelude::*};

#[health_pipeline(
    rules = [Affinity, Armor, Thresholds],
    shields = [Overheal],
    handlers = [Lifesteal, Thorns, ExtraLife],
)]
struct Unit;

fn at(current: i32) -> Unit {
    hurt(Unit::new(100), current)
}

fn killers(log: &[HealthEvent]) -> Vec<Option<UnitId>> {
    let killer = |event: &HealthEvent| match event {
        HealthEvent::Died(death) => Some(death.attacker),
        _ => None,
    };
    log.iter().filter_map(killer).collect()
}

#[test]
fn death_fires_once() {
    let log = events(&mut at(10), |unit| {
        let [first, rest @ ..] =
            [1, 2, 3, 4].map(|attacker| unit.apply_damage(&hit_by(attacker, 15)));
        assert_eq!((first.final_applied(), first.overkill(), first.killed()), (10, 5, true));
        for result in rest {
            assert_eq!(
                (result.reason(), result.killed()),
                (Some(DamageRejectionReason::TargetIsDead), false)
            );
        }
        assert!(!unit.apply_compound(&[hit_by(5, 15); 2]).killed() && !unit.kill());
    });
    assert_eq!(killers(&log), [Some(UnitId(1))]);

    let log = events(&mut at(10), |unit| unit.apply_compound(&[hit_by(1, 15); 4]));
    assert_eq!(killers(&log), [Some(UnitId(1))]);
}

#[test]
fn nothing_but_a_revive_brings_a_corpse_back() {
    let corpse = &mut at(0)
        .with_overheal(Overheal::new(50).with_spill())
        .with_lifesteal(Lifesteal::new(percent(100)));
    let log = events(corpse, |corpse| {
        assert_eq!(corpse.heal(500).reason(), Some(HealRejectionReason::TargetIsDead));
        corpse.set_current(50);
        corpse.reset_to_max();
        attack(corpse, &mut Dummy::new(100), &hit(40, FIRE));
    });
    corpse.set_max(500, MaxPolicy::KeepMissing);
    assert_eq!((log, corpse.current(), corpse.overheal.temp()), (vec![], 0, 0));
}

#[test]
fn a_saved_unit_does_not_die() {
    let saved = || at(10).with_extra_life(ExtraLife::new(1, 15));
    let blows: [fn(&mut dyn HealthSystem) -> DamageResult; 4] = [
        |unit| unit.take_damage(500),
        |unit| unit.apply_damage(&hit(i32::MAX, DamageTag::TRUE).bypassing_shields()),
        |unit| unit.apply_compound(&[hit(500, FIRE); 3]),
        |unit| attack(unit, &mut at(100).with_thorns(Thorns::flat(500)), &hit(1, FIRE)),
    ];
    for blow in blows {
        let unit = &mut saved();
        let log = events(unit, blow);
        assert_eq!((unit.current(), unit.extra_life.charges, killers(&log)), (15, 0, vec![]));
    }
}

#[test]
fn boss_phases_are_not_skipped() {
    let phases = Thresholds::at([75, 50, 25].map(percent));
    for (phases, left, crossed) in [(phases, 50, vec![0, 1, 2]), (phases.gated(), 750, vec![0])] {
        for portions in [&[hit(930, FIRE)][..], &[hit(310, FIRE); 3]] {
            let boss = &mut hurt(Unit::new(1000).with_thresholds(phases), 980);
            let log = events(boss, |boss| match portions {
                [hit] => boss.apply_damage(hit),
                _ => boss.apply_compound(portions),
            });
            assert_eq!((boss.current(), &crossings(&log)), (left, &crossed));
        }
    }
}

#[test]
fn reflection_does_not_loop() {
    for (thorns, left) in
        [(Thorns::new(percent(100)), 90), (Thorns::new(percent(300)), 70), (Thorns::flat(1), 99)]
    {
        let (mut a, mut b) = (at(100).with_thorns(thorns), at(100).with_thorns(thorns));
        attack(&mut a, &mut b, &hit(10, UNTAGGED));
        assert_eq!((a.current(), b.current()), (left, 90));
    }
}

#[test]
fn overkill_and_corpses_give_no_lifesteal() {
    let (mut vampire, mut prey) = (at(50).with_lifesteal(Lifesteal::new(percent(50))), at(6));
    for _ in 0..2 {
        attack(&mut vampire, &mut prey, &hit(40, UNTAGGED));
        assert_eq!(vampire.current(), 53);
    }
}

#[test]
fn a_bad_float_is_refused_where_it_enters() {
    use FactorError::{Negative, NotANumber, TooLarge};
    for (float, error) in [
        (f32::NAN, NotANumber),
        (f32::INFINITY, TooLarge),
        (f32::NEG_INFINITY, Negative),
        (-0.5, Negative),
    ] {
        assert_eq!(
            (Factor::try_from(float), Factor::try_from(f64::from(float))),
            (Err(error), Err(error))
        );
    }
    assert_eq!((Factor::ratio(0, 0), Factor::MAX * Factor::MAX), (Factor::ZERO, Factor::MAX));
}

#[test]
fn armor_does_not_heal() {
    for armor in [Armor::flat(8), Armor::flat(i32::MAX), Armor::new(percent(150), 0)] {
        let mut unit = at(40).with_armor(armor).with_overheal(Overheal::new(50));
        for amount in [5, 0, -5, i32::MIN] {
            assert_eq!(
                unit.take_damage(amount).reason(),
                Some(DamageRejectionReason::ZeroOrNegativeAmount)
            );
        }
        assert_eq!((unit.current(), unit.overheal.temp()), (40, 0));
    }

    let mut unit = at(40).with_armor(Armor::flat(8));
    assert_eq!(unit.apply_compound(&[hit(5, FIRE), hit(10, COLD)]).final_applied(), 2);
}

#[test]
fn a_shield_pays_only_after_the_last_rule() {
    #[health_pipeline(shields = [Capacity = Capacity::new(10)], rules = [#[priority(DamageRulePriority::SHIELDS)] Affinity])]
    struct Warded;

    for (factor, shield) in [(percent(50), 4), (Factor::ZERO, 10)] {
        let mut unit = Warded::new(20).with_affinity(Affinity::new().with(FIRE, factor));
        assert_eq!(lost(&mut unit, hit(12, FIRE)), 0);
        assert_eq!(unit.capacity.points(), shield);
    }
}

#[test]
fn one_immunity_drops_only_its_portion() {
    #[health_pipeline(
        rules = [Affinity = Affinity::new().with(FIRE, Factor::ZERO)],
        handlers = [
            Invincibility = Invincibility::after_hit(Duration::from_secs(1)),
            ExtraLife = ExtraLife::new(1, 15),
        ],
    )]
    struct Imp;

    let (blade, flame) = (hit(30, PHYSICAL), hit(20, FIRE));
    let half = blade.with_amount(15);
    for swing in [&[blade, flame][..], &[flame, blade], &[half, flame, half]] {
        assert_eq!(Imp::new(100).apply_compound(swing).final_applied(), 30);
        let mut imp = hurt(Imp::new(100), 10);
        imp.apply_compound(swing);
        assert_eq!((imp.current(), imp.extra_life.charges), (15, 0));
    }
}

#[test]
fn the_order_of_factors_does_not_matter() {
    #[health_pipeline(rules = [a: Scale, b: Scale, c: Scale])]
    struct Buffed;

    for order in [
        [130, 150, 120],
        [130, 120, 150],
        [150, 130, 120],
        [150, 120, 130],
        [120, 130, 150],
        [120, 150, 130],
    ] {
        let [a, b, c] = order.map(|share| Scale::new(percent(share)));
        let unit = Buffed::new(i32::MAX).with_a(a).with_b(b).with_c(c);
        for amount in 1..=200 {
            assert_eq!(
                unit.preview_damage(&hit(amount, UNTAGGED)).final_applied(),
                (amount * 234 + 50) / 100
            );
        }
    }
}

#[test]
fn one_owner_does_not_undo_anothers_lock() {
    let mut unit = at(100);
    unit.lock_damage();
    drop(unit.lock_damage_scoped());
    assert_eq!(unit.take_damage(10).reason(), Some(DamageRejectionReason::DamageLocked));
    unit.unlock_damage();
    assert!(unit.take_damage(10).applied());
}
