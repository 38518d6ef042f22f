//! Shows a hit or heal to the parts, and runs the follow-ups that they return.

use super::mitigation::Single;
use super::{Cascade, Run, Stage};
use crate::follow_up::Origin;
use crate::walk::{Question, first_reply};
use crate::wiring::{Field, FieldVisitor};
use crate::{
    DamageContext, DamageResult, EventSink, FollowUp, HealContext, HealResult, Health, HealthEvent,
    HealthPart, HealthUnit, Party,
};

/// Something that observers see.
pub(super) trait Notice: Question<Answer = FollowUp> {
    fn origin(&self) -> Origin;
}

macro_rules! notice {
    ($Notice:ident { $context:ident: $Context:ty, $Result:ty } => $hook:ident, $($role:ident: $id:ident),*) => {
        pub(super) struct $Notice<'a> {
            pub(super) $context: &'a $Context,
            pub(super) result: &'a $Result,
        }

        impl Question for $Notice<'_> {
            type Answer = FollowUp;

            #[inline(always)]
            fn ask<P: HealthPart>(
                &self,
                part: &mut P,
                health: &Health,
                events: &mut impl EventSink,
            ) -> Option<FollowUp> {
                part.$hook(self.$context, self.result, health, events)
            }
        }

        impl Notice for $Notice<'_> {
            #[inline(always)]
            fn origin(&self) -> Origin {
                Origin { $($role: self.$context.$id),* }
            }
        }
    };
}

notice!(OnDamage { hit: DamageContext, DamageResult } => on_damage,
    this: victim, other: attacker, blamed: attacker);
notice!(OnDealt { hit: DamageContext, DamageResult } => on_damage_dealt,
    this: attacker, other: victim, blamed: attacker);
notice!(OnHeal { heal: HealContext, HealResult } => on_heal,
    this: target, other: healer, blamed: target);

impl<U: HealthUnit, S: EventSink> Run<'_, U, S> {
    #[inline(always)]
    pub(super) fn notify(&mut self, notice: &impl Notice, cascade: &mut Cascade) {
        U::visit_parts(&mut Notify { run: self, notice, cascade });
    }

    #[inline(always)]
    fn route(&mut self, follow_up: FollowUp, cascade: &mut Cascade) {
        let accepted = follow_up.depth <= FollowUp::MAX_DEPTH
            && match (follow_up.party, &mut self.outbox) {
                (Party::This, _) => {
                    self.reborrow().follow_up_within(follow_up, cascade);
                    true
                }
                (Party::Other, Some(outbox)) => outbox.push(follow_up),
                (Party::Other, None) => {
                    self.emit(HealthEvent::FollowUp(follow_up));
                    true
                }
            };
        if !accepted {
            self.emit(HealthEvent::FollowUpDropped(follow_up));
        }
    }

    /// The pipeline's only recursion. A unit whose observers return nothing never links it.
    #[inline(never)]
    fn follow_up_within(mut self, follow_up: FollowUp, cascade: &mut Cascade) {
        let depth = core::mem::replace(&mut cascade.depth, follow_up.depth);
        match follow_up.as_heal() {
            Some(heal) => _ = self.heal_within(&heal, None, cascade),
            None => _ = self.damage_within(Single::new(&follow_up.hit()), cascade, false),
        }
        cascade.depth = depth;
    }
}

struct Notify<'a, 'r, U: HealthUnit, S, N> {
    run: &'a mut Run<'r, U, S>,
    notice: &'a N,
    cascade: &'a mut Cascade,
}

impl<U: HealthUnit, S: EventSink, N: Notice> FieldVisitor<U> for Notify<'_, '_, U, S, N> {
    #[inline(always)]
    fn part<P: HealthPart, const I: usize>(&mut self)
    where
        U: Field<P, I>,
    {
        if !P::HAS_HOOKS {
            return;
        }
        let mut from = 0;
        loop {
            let health = &self.run.health();
            let field = U::get_mut(self.run.unit);
            let Some(reply) = first_reply(field, from, self.notice, health, self.run.events) else {
                break;
            };
            let depth = self.cascade.depth.wrapping_add(1);
            self.run.route(reply.answer.addressed(&self.notice.origin(), depth), self.cascade);
            if reply.is_last {
                break;
            }
            from = reply.place.wrapping_add(1);
        }
    }
}
