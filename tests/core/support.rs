//! Units and shorthands that several topics share.

pub(crate) use crate::parts::*;
pub(crate) use core::time::Duration;
pub(crate) use health_pipeline::prelude::*;
pub(crate) use health_pipeline::{DamageRejectionReason as Reason, EventSink};

pub(crate) const A: UnitId = UnitId(1);
pub(crate) const B: UnitId = UnitId(2);
pub(crate) const FIRE: DamageTag = DamageTag::FIRE;
pub(crate) const PHYSICAL: DamageTag = DamageTag::PHYSICAL;

#[health_pipeline]
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bare;

#[health_pipeline(rules = [Armor, Affinity], shields = [Overheal, Capacity])]
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Knight;

/// A slot for each role. All are harmless until a test fills them.
#[health_pipeline(
    rules = [Armor, Affinity, early: Early, late: Late],
    outgoing = [outgoing: Early],
    heal_rules = [heal_rule: OnHealing<300>],
    shields = [Overheal, Capacity],
    handlers = [Ward, first: Observer, second: Observer, Dealer, HealObserver, Lives],
    authority = AuthorityBinder,
)]
#[derive(Clone, Copy)]
pub(crate) struct Dummy;

/// 100 health, 5 armor, half damage from fire and a shield of 20.
pub(crate) fn knight() -> Knight {
    Knight::new(100)
        .with_armor(Armor::flat(5))
        .with_affinity(Affinity::new().with(FIRE, percent(50)))
        .with_capacity(Capacity::new(20))
}

/// A [`Dummy`] at `current` of 100.
pub(crate) fn dummy(current: i32) -> Dummy {
    let mut unit = Dummy::new(100);
    unit.set_current(current);
    unit
}

pub(crate) const fn hit(amount: i32) -> DamageContext {
    DamageContext::new(amount)
}

pub(crate) const fn percent(percent: u32) -> Factor {
    Factor::percent(percent)
}

pub(crate) const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// Absorbed, prevented, lost and overkill, which must come to what was evaluated.
#[track_caller]
pub(crate) fn points(result: DamageResult) -> [i32; 4] {
    let points = [result.absorbed(), result.prevented(), result.final_applied(), result.overkill()];
    assert!(points.iter().all(|points| *points >= 0), "{result:?}");
    assert_eq!(points.map(i64::from).iter().sum::<i64>(), i64::from(result.evaluated()));
    points
}

/// The events of whatever `act` does.
pub(crate) fn events<R>(
    unit: &mut impl HealthSystem,
    act: impl FnOnce(&mut dyn HealthSystem) -> R,
) -> Vec<HealthEvent> {
    let mut log = Vec::new();
    act(&mut unit.observed(|event| log.push(event)));
    log
}

/// The names of the events' variants, between spaces.
pub(crate) fn story(events: &[HealthEvent]) -> String {
    let name = |event| format!("{event:?}").split([' ', '(']).next().unwrap().to_owned();
    events.iter().map(name).collect::<Vec<_>>().join(" ")
}

/// How many events are of the variant `name`.
pub(crate) fn count(events: &[HealthEvent], name: &str) -> usize {
    story(events).split(' ').filter(|each| *each == name).count()
}

/// The attacker and source that each `Died` names.
pub(crate) fn killers(events: &[HealthEvent]) -> Vec<(Option<UnitId>, Option<u32>)> {
    let killer = |event: &HealthEvent| match event {
        HealthEvent::Died(death) => Some((death.attacker, death.source)),
        _ => None,
    };
    events.iter().filter_map(killer).collect()
}

/// Health after each change.
pub(crate) fn trail(events: &[HealthEvent]) -> Vec<i32> {
    let current = |event: &HealthEvent| match event {
        HealthEvent::HealthChanged { current, .. } => Some(*current),
        _ => None,
    };
    events.iter().filter_map(current).collect()
}
