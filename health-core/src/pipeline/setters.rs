//! Every write to [`Health`], and the setters that skip the pipeline.

use super::{Run, Stage};
use crate::walk::each_part;
use crate::{EventSink, Health, HealthEvent, HealthSnapshot, HealthUnit, MaxPolicy};

/// Stores health and its maximum, and tells the parts and the listener of any change.
#[inline(always)]
fn write_health<U: HealthUnit, S: EventSink>(unit: &mut U, events: &mut S, new: Health) {
    let stored = U::health_of_mut(unit);
    let (previous, health) = (&{ *stored }, &new);
    stored.current = health.current;
    if health.max != previous.max {
        stored.max = health.max;
        events.emit(HealthEvent::MaxChanged { previous: previous.max(), max: health.max() });
    } else if health.current == previous.current {
        return;
    }
    if S::LISTENING && health.current != previous.current {
        events.emit(HealthEvent::HealthChanged {
            previous: previous.current(),
            current: health.current(),
        });
    }
    each_part!(mut unit, [], |part, previous: &'a Health, health: &'a Health| {
        part.on_health_change(previous, health)
    });
}

/// Sets both values, but neither kills nor revives.
#[inline]
pub(crate) fn resize<U: HealthUnit>(
    unit: &mut U,
    events: &mut impl EventSink,
    max: i32,
    current: i32,
) {
    let health = *U::health_of(unit);
    let current = if health.is_dead() { 0 } else { current.max(1) as u32 };
    write_health(unit, events, Health { current, max: max.max(1) as u32, ..health });
}

#[inline(always)]
pub(super) fn end_life<U: HealthUnit, S: EventSink>(unit: &mut U, events: &mut S) {
    each_part!(mut unit, [S: EventSink], |part, events: &'a mut S| part.on_life_end(events));
}

impl<U: HealthUnit, S: EventSink> Run<'_, U, S> {
    #[inline(always)]
    pub(super) fn write_health(&mut self, health: Health) {
        write_health(self.unit, self.events, health);
    }

    /// A write that may kill, without the death hooks and their events.
    #[inline]
    fn overwrite_health(&mut self, health: Health) {
        let was_alive = self.health().is_alive();
        self.write_health(health);
        if was_alive && health.is_dead() {
            end_life(self.unit, &mut ());
        }
    }

    #[inline]
    pub(crate) fn set_current(&mut self, points: i32) {
        let health = self.health();
        if U::is_authorized(self.unit) && health.is_alive() {
            self.overwrite_health(Health {
                current: (points.max(0) as u32).min(health.max),
                ..health
            });
        }
    }

    #[inline]
    pub(crate) fn set_max(&mut self, base: i32, policy: MaxPolicy) {
        if !U::is_authorized(self.unit) {
            return;
        }
        let max = &mut base.max(1);
        each_part!(mut &mut *self.unit, [], |part, max: &'a mut i32| *max = part.modify_max(*max).max(1));
        let health = self.health();
        resize(self.unit, self.events, *max, policy.apply(health.current(), health.max(), *max));
    }

    #[inline]
    pub(crate) fn restore_health(&mut self, snapshot: HealthSnapshot) {
        let current = if snapshot.dead { 0 } else { snapshot.current.max(1) as u32 };
        let previous = &self.health();
        let health = &Health { current, max: snapshot.max.max(1) as u32, ..*previous };
        each_part!(mut &mut *self.unit, [], |part, previous: &'a Health, health: &'a Health| {
            part.on_restore(previous, health)
        });
        self.overwrite_health(*health);
    }

    #[inline]
    pub(crate) fn lock_damage(&mut self) {
        U::health_of_mut(self.unit).locks = self.health().locks.saturating_add(1);
    }

    #[inline]
    pub(crate) fn unlock_damage(&mut self) {
        U::health_of_mut(self.unit).locks = self.health().locks.saturating_sub(1);
    }

    #[inline]
    pub(crate) fn clear_damage_locks(&mut self) {
        U::health_of_mut(self.unit).locks = 0;
    }
}
