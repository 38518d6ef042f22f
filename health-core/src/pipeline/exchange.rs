//! One unit's share of an attack.

use super::chain::Rules;
use super::mitigation::{Single, Swing};
use super::observers::OnDealt;
use super::{Cascade, Run, Stage};
use crate::attack::Step;
use crate::walk::each_part;
use crate::{DamageContext, DamageResult, EventSink, FollowUps, Health, HealthUnit, Side};

/// The team of the first part that names one.
#[inline(always)]
pub(crate) fn team<U: HealthUnit>(unit: &U) -> Option<u16> {
    let team = &mut None;
    each_part!(ref unit, [], |part, team: &'a mut Option<u16>| *team = team.or(part.team()));
    *team
}

/// Fills in the team and runs the `outgoing` rules. Previews share this.
#[inline(always)]
pub(super) fn outgoing<T: Stage>(
    stage: &mut T,
    hit: &DamageContext,
    compound: bool,
    victim: &Health,
) -> DamageContext {
    let mut hit = hit.working_copy(T::PREVIEW, compound);
    hit.team = hit.team.or(team(stage.unit()));
    if !hit.amount.is_nothing() {
        T::Unit::visit_outgoing(&mut Rules::all(stage, &mut hit, victim));
    }
    hit
}

impl<U: HealthUnit, S: EventSink> Run<'_, U, S> {
    #[inline(always)]
    pub(crate) fn prepare_attack(&mut self, portions: &mut [DamageContext], victim: &Health) {
        if let [hit] = portions {
            *hit = outgoing(self, hit, false, victim);
            return;
        }
        self.begin_compound();
        for hit in portions {
            *hit = outgoing(self, hit, true, victim);
        }
    }

    #[inline(always)]
    pub(crate) fn receive_attack(
        &mut self,
        portions: &[DamageContext],
        pending: &mut FollowUps,
    ) -> DamageResult {
        let mut run = self.answering(Side::Victim, pending);
        match portions {
            [hit] => run.apply_damage(hit),
            _ => run.receive_compound(portions),
        }
    }

    /// Not forced inline: every attack names it, and most then discard it.
    #[inline]
    fn receive_compound(mut self, portions: &[DamageContext]) -> DamageResult {
        self.apply_compound(portions)
    }

    #[inline(always)]
    pub(crate) fn finish_attack(
        &mut self,
        portions: &[DamageContext],
        result: &DamageResult,
        pending: &mut FollowUps,
    ) {
        let hit = match portions {
            [hit] => *hit,
            _ => portions.context(false),
        };
        self.answering(Side::Attacker, pending).dealt(&hit, result, 0);
    }

    #[inline]
    pub(crate) fn continue_attack(&mut self, pending: &mut FollowUps) {
        match pending.pop() {
            None => {}
            Some((side, Step::Report(follow_up, result))) => {
                self.answering(side, pending).dealt(&follow_up.hit(), &result, follow_up.depth);
            }
            Some((side, Step::Deliver(follow_up))) => {
                let mut run = self.answering(side, pending);
                if let Some(heal) = follow_up.as_heal() {
                    run.heal(&heal, None, follow_up.depth);
                } else {
                    let result = run.damage(Single::new(&follow_up.hit()), follow_up.depth);
                    pending.report(follow_up, result);
                }
            }
        }
    }

    /// This call, with the follow-ups for the party opposite `side` going to `pending`.
    #[inline(always)]
    fn answering<'s>(&'s mut self, side: Side, pending: &'s mut FollowUps) -> Run<'s, U, S> {
        pending.speaker = side;
        Run { outbox: Some(pending), ..self.reborrow() }
    }

    /// Shows the parts a hit that this unit dealt.
    #[inline(always)]
    fn dealt(&mut self, hit: &DamageContext, result: &DamageResult, depth: u8) {
        if result.landed() {
            let cascade = &mut Cascade::at(depth);
            let hit = &DamageContext { marks: result.marks, ..*hit };
            self.notify(&OnDealt { hit, result }, cascade);
            self.resolve_death(cascade);
        }
    }
}
