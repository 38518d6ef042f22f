//! The nine steps of a hit.

use super::mitigation::{Single, Swing, guard};
use super::observers::OnDamage;
use super::{Cascade, Run, Stage};
use crate::walk::each_part;
use crate::{
    DamageContext, DamageRejectionReason, DamageResult, EventSink, Health, HealthEvent, HealthUnit,
};

impl<U: HealthUnit, S: EventSink> Run<'_, U, S> {
    #[inline(always)]
    pub(crate) fn apply_damage(&mut self, hit: &DamageContext) -> DamageResult {
        self.damage(Single::new(hit), 0)
    }

    #[inline(always)]
    pub(crate) fn apply_compound(&mut self, portions: &[DamageContext]) -> DamageResult {
        self.begin_compound();
        self.damage(portions, 0)
    }

    #[inline(always)]
    pub(super) fn begin_compound(&mut self) {
        each_part!(mut &mut *self.unit, [], |part| part.begin_compound());
    }

    /// A hit from outside the unit, which `depth` follow-ups led to.
    #[inline(always)]
    pub(super) fn damage(&mut self, swing: impl Swing, depth: u8) -> DamageResult {
        self.damage_within(swing, &mut Cascade::at(depth), true)
    }

    #[inline(always)]
    pub(super) fn damage_within(
        &mut self,
        swing: impl Swing,
        cascade: &mut Cascade,
        outermost: bool,
    ) -> DamageResult {
        let hit = &mut swing.context(false);

        // 1. Authority.
        if !U::is_authorized(self.unit) {
            return self.attempted(hit, hit.refused(DamageRejectionReason::AuthorityBlocked));
        }
        // 2. Guards.
        if let Some(reason) = guard(self.unit, hit, &self.health()) {
            return self.attempted(hit, hit.refused(reason));
        }
        // 3. Rules. 4. Evaluation. 5. Shields, then the rules behind them.
        let health = self.health();
        let mut result = match swing.mitigate(self, hit, &health) {
            Ok(result) => result,
            Err(reason) => return self.attempted(hit, hit.refused(reason)),
        };

        // 6. Health.
        self.wound(hit, &result);
        if result.lethal {
            cascade.fatal = Some((*hit, result));
        }
        // 7. Observers, each with its follow-up.
        if result.landed() {
            self.notify(&OnDamage { hit, result: &result }, cascade);
        }
        // 8. Death.
        if outermost {
            result.killed = self.resolve_death(cascade);
        }
        self.attempted(hit, result)
    }

    #[inline(always)]
    fn wound(&mut self, hit: &DamageContext, result: &DamageResult) {
        let previous = &self.health();
        let health =
            &Health { current: previous.current.wrapping_sub(result.applied), ..*previous };
        self.write_health(*health);
        if result.applied() {
            let (tags, attacker, source) = (hit.tags(), hit.attacker, hit.source);
            let events = &mut *self.events;
            events.emit(HealthEvent::Damaged {
                amount: result.final_applied(),
                tags,
                attacker,
                source,
            });
            each_part!(mut &mut *self.unit, [S: EventSink], |part,
                previous: &'a Health, health: &'a Health, events: &'a mut S
            | part.on_wound(previous, health, events));
        }
    }

    /// 9. `DamageAttempted`.
    #[inline(always)]
    fn attempted(&mut self, hit: &DamageContext, outcome: DamageResult) -> DamageResult {
        let result = &outcome;
        each_part!(mut &mut *self.unit, [], |part, hit: &'a DamageContext, result: &'a DamageResult| {
            part.on_attempt(hit, result)
        });
        if S::LISTENING {
            let DamageContext { attacker, source, .. } = *hit;
            self.emit(HealthEvent::DamageAttempted { result: outcome, attacker, source });
        }
        outcome
    }
}
