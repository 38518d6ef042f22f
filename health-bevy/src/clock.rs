//! Turns Bevy's clocks into ticks.

use crate::apply::deliver_follow_ups;
use crate::units::Units;
use bevy_ecs::prelude::*;
use bevy_time::{Real, Time, Virtual};
use core::time::Duration;
use health_core::Clocks;

fn time<T: Default + Send + Sync + 'static>(world: &World) -> &Time<T> {
    world.get_resource().expect("HealthPlugin needs Bevy's clocks; add `TimePlugin` to the app")
}

/// In a schedule that runs once a frame.
pub(crate) fn tick_frame(world: &mut World) {
    tick(world, time::<()>(world).delta(), time::<Real>(world).delta());
}

/// In a fixed schedule. A step stands for the same real time whatever the frame rate, so that a
/// replay gives the same units.
pub(crate) fn tick_fixed(world: &mut World) {
    let (step, speed) = (time::<()>(world).delta(), time::<Virtual>(world).effective_speed_f64());
    let real = Duration::try_from_secs_f64(step.as_secs_f64() / speed).unwrap_or_default();
    tick(world, step, real);
}

/// Fixed schedules do not run in a pause, but real time goes on.
pub(crate) fn tick_paused(world: &mut World) {
    tick(world, Duration::ZERO, time::<Real>(world).delta());
}

pub(crate) fn is_paused(time: Option<Res<Time<Virtual>>>) -> bool {
    time.is_some_and(|time| time.effective_speed_f64() == 0.0)
}

fn tick(world: &mut World, game: Duration, real: Duration) {
    let elapsed = Clocks { game: game.into(), real: real.into() };
    Units::scope(world, |world, units| units.tables().for_each(|table| table.tick(world, elapsed)));
    deliver_follow_ups(world);
}
