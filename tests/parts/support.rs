//! What the tests share.

use health_pipeline::prelude::*;

pub(crate) const FIRE: DamageTag = DamageTag::FIRE;
pub(crate) const COLD: DamageTag = DamageTag::COLD;
pub(crate) const PHYSICAL: DamageTag = DamageTag::PHYSICAL;
pub(crate) const UNTAGGED: DamageTag = DamageTag::empty();

/// A unit with no parts.
#[health_pipeline]
pub(crate) struct Dummy;

pub(crate) const fn percent(percent: u32) -> Factor {
    Factor::percent(percent)
}

pub(crate) const fn hit(amount: i32, tags: DamageTag) -> DamageContext {
    DamageContext::new(amount).with_tags(tags)
}

pub(crate) const fn hit_by(attacker: u64, amount: i32) -> DamageContext {
    DamageContext::new(amount).with_attacker(UnitId(attacker))
}

pub(crate) fn hurt<U: HealthWriter>(mut unit: U, current: i32) -> U {
    unit.set_current(current);
    unit
}

/// Applies a hit, checks it against its preview, and returns the health lost.
#[track_caller]
pub(crate) fn lost(unit: &mut impl HealthSystem, hit: DamageContext) -> i32 {
    split(unit, hit).2
}

/// As `lost`, but returns what was absorbed, prevented and lost.
#[track_caller]
pub(crate) fn split(unit: &mut impl HealthSystem, hit: DamageContext) -> (i32, i32, i32) {
    let counts =
        |result: DamageResult| (result.absorbed(), result.prevented(), result.final_applied());
    let (preview, result) = (unit.preview_damage(&hit), unit.apply_damage(&hit));
    assert_eq!(counts(preview), counts(result), "the preview differs from the hit");
    counts(result)
}

/// The events that `act` causes.
pub(crate) fn events<R>(
    unit: &mut impl HealthSystem,
    act: impl FnOnce(&mut dyn HealthSystem) -> R,
) -> Vec<HealthEvent> {
    let mut log = Vec::new();
    act(&mut unit.observed(|event| log.push(event)));
    log
}

/// The index of each threshold that was crossed.
pub(crate) fn crossings(log: &[HealthEvent]) -> Vec<usize> {
    let index = |event: &HealthEvent| match *event {
        HealthEvent::ThresholdCrossed { index, .. } => Some(index),
        _ => None,
    };
    log.iter().filter_map(index).collect()
}
