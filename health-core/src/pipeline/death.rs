//! Dying, `kill` and `revive`.

use super::setters::end_life;
use super::{Cascade, Run, Stage};
use crate::walk::each_part;
use crate::{
    DamageContext, DamageResult, DamageTag, Death, EventSink, Health, HealthEvent, HealthUnit,
};

impl<U: HealthUnit, S: EventSink> Run<'_, U, S> {
    /// Decides the fate of a dying unit. True if it died.
    #[inline(always)]
    pub(super) fn resolve_death(&mut self, cascade: &Cascade) -> bool {
        let Some((hit, result)) = &cascade.fatal else {
            return false;
        };
        if self.health().is_dead() {
            let Some(points) = self.consult_before_death(hit, result) else {
                self.die(&Death {
                    attacker: hit.attacker,
                    source: hit.source,
                    tags: result.tags(),
                    health_lost: result.final_applied(),
                    overkill: result.overkill(),
                    from_kill_command: false,
                });
                return true;
            };
            self.write_living_health(points);
        }
        self.emit(HealthEvent::DeathAverted { health: self.health().current() });
        false
    }

    #[inline(always)]
    fn consult_before_death(&mut self, hit: &DamageContext, result: &DamageResult) -> Option<i32> {
        let (health, events, saved) = (&self.health(), &mut *self.events, &mut None);
        each_part!(mut &mut *self.unit, [S: EventSink], |part,
            hit: &'a DamageContext, result: &'a DamageResult, health: &'a Health,
            events: &'a mut S, saved: &'a mut Option<i32>
        | if saved.is_none() {
            *saved = part.before_death(hit, result, health, events);
        });
        *saved
    }

    #[inline(always)]
    fn die(&mut self, death: &Death) {
        let (health, events) = (&self.health(), &mut *self.events);
        each_part!(mut &mut *self.unit, [S: EventSink], |part,
            death: &'a Death, health: &'a Health, events: &'a mut S
        | part.on_death(death, health, events));
        end_life(self.unit, self.events);
        self.emit(HealthEvent::Died(*death));
    }

    #[inline]
    pub(crate) fn kill(&mut self) -> bool {
        let health = self.health();
        if !U::is_authorized(self.unit) || health.is_dead() {
            return false;
        }
        self.write_health(Health { current: 0, ..health });
        self.die(&Death {
            attacker: None,
            source: None,
            tags: DamageTag::empty(),
            health_lost: health.current(),
            overkill: 0,
            from_kill_command: true,
        });
        true
    }

    #[inline]
    pub(crate) fn revive_with(&mut self, points: i32) -> bool {
        if !U::is_authorized(self.unit) || self.health().is_alive() {
            return false;
        }
        self.write_living_health(points);
        let (health, events) = (&self.health(), &mut *self.events);
        events.emit(HealthEvent::Revived { health: health.current() });
        each_part!(mut &mut *self.unit, [S: EventSink], |part, health: &'a Health, events: &'a mut S| {
            part.on_revive(health, events)
        });
        true
    }

    #[inline(always)]
    fn write_living_health(&mut self, points: i32) {
        let health = self.health();
        self.write_health(Health { current: (points.max(1) as u32).min(health.max), ..health });
    }
}
