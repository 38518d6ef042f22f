//! The parts that depend on time, and the faults that games have shipped in them.

mod combat_state;
mod effects;
mod instants;
mod invincibility;
mod max_modifiers;
mod plain_data;
mod raid;
mod rate_controls;
mod rates;
mod shield_pool;
mod stack;
mod stacking;

use core::time::Duration;
use health_pipeline::{Observed, prelude::*};

const fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// `amount` every second, for `seconds`.
const fn per_second(amount: i32, seconds: u64) -> Periodic {
    Periodic::new(amount, secs(1), secs(seconds))
}

/// The events of whatever `act` does to `unit`.
fn events_of<U: HealthReadonly, T>(
    unit: &mut U,
    act: impl FnOnce(&mut Observed<'_, U, &mut dyn FnMut(HealthEvent)>) -> T,
) -> Vec<HealthEvent> {
    let mut events = Vec::new();
    act(&mut unit.observed(&mut |event| events.push(event)));
    events
}

/// The health that each hit takes during one tick.
fn losses(unit: &mut impl HealthSystem, elapsed: Duration) -> Vec<i32> {
    let events = events_of(unit, |unit| unit.tick(elapsed));
    let amount = |event| match event {
        HealthEvent::Damaged { amount, .. } => Some(amount),
        _ => None,
    };
    events.into_iter().filter_map(amount).collect()
}
