//! Reading and changing regeneration, recharge and decay in the middle of a fight.

use crate::{ms, secs};
use health_pipeline::prelude::*;

#[health_pipeline(shields = [Overheal<Decay>, shield: Rechargeable], effects = [Regeneration])]
struct Unit;

#[test]
fn regeneration_reports_its_state_and_follows_a_new_ceiling() {
    let regeneration = Regeneration::every(20, secs(2)).with_delay(secs(1));
    let mut unit = Unit::new(100).with_regeneration(regeneration);
    unit.take_damage(90);
    unit.regeneration.set_ceiling(RegenCeilingMode::Amount(45));
    unit.tick(secs(60));
    assert_eq!((unit.current(), unit.regeneration.rate()), (45, 10.0));
    assert!(unit.regeneration.is_enabled() && !unit.regeneration.is_delayed());
    unit.regeneration.set_enabled(false);
    assert!(!unit.regeneration.is_enabled());
}

#[test]
fn a_shield_can_be_refilled_and_sped_up_during_its_delay() {
    let mut unit = Unit::new(100).with_shield(Rechargeable::new(50, 1, secs(2)));
    unit.take_damage(50);
    assert_eq!((unit.shield.refill(5), unit.shield.is_delayed()), (5, true));
    unit.shield.set_rate(20);
    unit.tick(secs(3));
    assert_eq!(
        (unit.shield.points(), unit.shield.max(), unit.shield.is_delayed()),
        (25, 50, false)
    );
    assert_eq!(unit.shield.refill(99), 25);
}

#[test]
fn a_grant_that_adds_nothing_does_not_put_off_decay() {
    let decay = Decay::per_second(20).with_delay(secs(2));
    let mut unit = Unit::new(100).with_overheal(Overheal::new(50).with_decay(decay));
    unit.overheal.add_temp(50);
    unit.tick(secs(1));
    assert_eq!(unit.overheal.add_temp(10), 0);
    unit.tick(secs(2));
    assert_eq!(unit.overheal.temp(), 30);
}

#[test]
fn decay_starts_a_whole_step_afresh_once_it_has_run_dry() {
    let decay = Decay::per_second(10).with_step(secs(1));
    let mut unit = Unit::new(100).with_overheal(Overheal::new(50).with_decay(decay));
    unit.overheal.add_temp(10);
    unit.tick(ms(1500));
    unit.overheal.add_temp(10);
    let left = [999, 1].map(|time| {
        unit.tick(ms(time));
        unit.overheal.temp()
    });
    assert_eq!(left, [10, 0]);
}

#[test]
fn a_rate_too_great_to_hold_saturates() {
    let mut unit = Unit::new(100).with_regeneration(Regeneration::every(i32::MAX, ms(1)));
    unit.set_current(1);
    unit.tick(ms(1));
    assert!(unit.is_full());
}

#[test]
fn decay_keeps_its_pace_beside_a_part_with_shorter_steps() {
    let decay = Decay::per_second(10).with_step(secs(1));
    let mut unit = Unit::new(100)
        .with_overheal(Overheal::new(50).with_decay(decay))
        .with_regeneration(Regeneration::every(1, ms(300)));
    unit.set_current(1);
    unit.overheal.add_temp(50);
    unit.tick(secs(3));
    assert_eq!((unit.overheal.temp(), unit.current()), (20, 11));
}
