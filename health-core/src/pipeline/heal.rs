//! The steps of a heal.

use super::chain::Rules;
use super::observers::OnHeal;
use super::{Cascade, Run, Stage};
use crate::walk::each_part;
use crate::{
    EventSink, HealContext, HealRejectionReason, HealResult, Health, HealthEvent, HealthUnit,
    Remainder,
};

impl<U: HealthUnit, S: EventSink> Run<'_, U, S> {
    #[inline(always)]
    pub(crate) fn apply_heal(&mut self, heal: &HealContext) -> HealResult {
        self.heal(heal, None, 0)
    }

    /// A heal from outside the unit, which `depth` follow-ups led to.
    #[inline(always)]
    pub(super) fn heal(
        &mut self,
        heal: &HealContext,
        carried: Option<&mut Remainder>,
        depth: u8,
    ) -> HealResult {
        let cascade = &mut Cascade::at(depth);
        let result = self.heal_within(heal, carried, cascade);
        self.resolve_death(cascade);
        result
    }

    #[inline(always)]
    pub(super) fn heal_within(
        &mut self,
        heal: &HealContext,
        carried: Option<&mut Remainder>,
        cascade: &mut Cascade,
    ) -> HealResult {
        let heal = &mut heal.working_copy(false);
        if !U::is_authorized(self.unit) {
            return heal.refused(HealRejectionReason::AuthorityBlocked);
        }
        let result = assess(self, heal, carried, cascade.fatal.is_some());

        let health = self.health();
        self.write_health(Health {
            current: health.current.wrapping_add(result.restored),
            ..health
        });
        let spill = &mut result.spilled();
        each_part!(mut &mut *self.unit, [], |part, spill: &'a mut i32| {
            let points = part.spill_room().min(*spill);
            if points > 0 {
                part.take_spill(points);
                *spill -= points;
            }
        });

        if result.applied() {
            if S::LISTENING {
                let (tags, healer, source) = (heal.tags(), heal.healer, heal.source);
                let (amount, spilled) = (result.restored(), result.spilled());
                self.emit(HealthEvent::Healed { amount, spilled, tags, healer, source });
            }
            self.notify(&OnHeal { heal, result: &result }, cascade);
        }
        result
    }
}

/// Guards, rules, and where the points would go. Previews share this.
#[inline(always)]
pub(super) fn assess<T: Stage>(
    stage: &mut T,
    heal: &mut HealContext,
    carried: Option<&mut Remainder>,
    dying: bool,
) -> HealResult {
    let health = &stage.health();
    if health.is_dead() && !dying {
        return heal.refused(HealRejectionReason::TargetIsDead);
    }
    if heal.amount.is_nothing() {
        return heal.refused(heal.cancelled.unwrap_or(HealRejectionReason::ZeroOrNegativeAmount));
    }
    T::Unit::visit_heal_rules(&mut Rules::all(stage, heal, health));
    if let Some(reason) = heal.cancelled {
        return heal.refused(reason);
    }

    let evaluated = heal.amount.evaluate(carried) as u32;
    let restored = evaluated.min(health.max.min(heal.ceiling).saturating_sub(health.current));
    let room = &mut 0;
    if heal.spills() {
        each_part!(ref stage.unit(), [], |part, room: &'a mut u32| {
            *room = room.saturating_add(part.spill_room().max(0) as u32)
        });
    }
    let spilled = evaluated.wrapping_sub(restored).min(*room);
    HealResult { evaluated, restored, spilled, tags: heal.tags(), refusal: None }
}

impl HealContext {
    #[inline(always)]
    const fn refused(&self, reason: HealRejectionReason) -> HealResult {
        HealResult { tags: self.tags(), ..HealResult::rejected(reason) }
    }
}
