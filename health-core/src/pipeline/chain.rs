//! Runs a unit's rules and shields in their order.

use super::{DataOf, Stage};
use crate::wiring::{Field, HealRuleVisitor, RuleVisitor, ShieldVisitor};
use crate::{
    DamageContext, DamageRulePriority, DamageRuleWith, Flow, HealContext, HealRulePriority,
    HealRuleWith, Health, HealthEvent, HealthPart, HealthUnit, Incoming, ShieldWith,
};

/// A hit or heal on its way through the rules with a priority in `first..=last`.
pub(super) struct Rules<'a, T, C> {
    stage: &'a mut T,
    context: &'a mut C,
    health: &'a Health,
    first: i32,
    last: i32,
    /// The most that can come of the amount, whatever a rule makes of it.
    most: i32,
}

impl<'a, T, C> Rules<'a, T, C> {
    #[inline(always)]
    pub(super) fn all(stage: &'a mut T, context: &'a mut C, health: &'a Health) -> Self {
        Self { stage, context, health, first: i32::MIN, last: i32::MAX, most: i32::MAX }
    }

    #[inline(always)]
    pub(super) fn before_shields(self) -> Self {
        Self { last: DamageRulePriority::SHIELDS, ..self }
    }

    #[inline(always)]
    pub(super) fn after_shields(self, unabsorbed: i32) -> Self {
        Self { first: DamageRulePriority::SHIELDS + 1, most: unabsorbed, ..self }
    }
}

macro_rules! rule_visitor {
    ($Visitor:ident::$visit:ident, $Rule:ident, $Context:ty, $when:ident, $Priority:ident) => {
        impl<T: Stage> $Visitor<T::Unit> for Rules<'_, T, $Context> {
            #[inline(always)]
            fn $visit<P: HealthPart + $Rule<DataOf<T>>, const I: usize>(&mut self, priority: i32)
            where
                T::Unit: Field<P, I>,
            {
                if priority < self.first
                    || priority > self.last
                    || self.context.cancelled.is_some()
                    || !<T::Unit as Field<P, I>>::$when(self.stage.unit(), self.context)
                {
                    return;
                }
                let mut spare = None;
                let (rule, data) = self.stage.lend::<P, I>(&mut spare);
                let flow = rule.apply_with(self.context, self.health, data);
                if matches!(flow, Flow::Stop) && priority < $Priority::CLAMP {
                    self.first = $Priority::CLAMP;
                }
                if T::TRACING {
                    let most = if self.context.cancelled.is_some() { 0 } else { self.most };
                    self.stage.trace(I, self.context.amount().min(most));
                }
            }
        }
    };
}

rule_visitor!(RuleVisitor::rule, DamageRuleWith, DamageContext, when, DamageRulePriority);
rule_visitor!(HealRuleVisitor::heal_rule, HealRuleWith, HealContext, when_healed, HealRulePriority);

/// A hit on its way through the shields.
pub(super) struct Shields<'a, T> {
    pub(super) stage: &'a mut T,
    pub(super) hit: &'a DamageContext,
    pub(super) health: &'a Health,
    pub(super) damage: &'a mut Incoming,
}

impl<T: Stage> ShieldVisitor<T::Unit> for Shields<'_, T> {
    #[inline(always)]
    fn shield<P: HealthPart + ShieldWith<DataOf<T>>, const I: usize>(&mut self)
    where
        T::Unit: Field<P, I>,
    {
        let before = *self.damage;
        let reached = before.remaining > 0;
        if !(P::ACCEPTS_EMPTY || reached)
            || !<T::Unit as Field<P, I>>::when(self.stage.unit(), self.hit)
        {
            return;
        }
        let mut spare = None;
        let (shield, data) = self.stage.lend::<P, I>(&mut spare);
        shield.absorb_with(self.damage, self.hit, self.health, data);

        if T::LISTENING && self.damage.remaining != before.remaining {
            let left = shield.level().points;
            let shield = const { T::Unit::PART_NAMES[I] };
            let absorbed = self.damage.absorbed().wrapping_sub(before.absorbed());
            let prevented = self.damage.prevented().wrapping_sub(before.prevented());
            self.stage.emit(HealthEvent::ShieldHit { shield, absorbed, prevented, left });
            if absorbed > 0 && left == 0 {
                self.stage.emit(HealthEvent::ShieldBroken { shield });
            }
        }
        if T::TRACING && reached {
            self.stage.trace(I, self.damage.remaining());
        }
    }
}
