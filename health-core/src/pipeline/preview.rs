//! Runs the real guards, rules and shields on copies.

use super::Stage;
use super::exchange::outgoing;
use super::heal::assess;
use super::mitigation::{Single, Swing, guard};
use crate::breakdown::Trace;
use crate::wiring::Field;
use crate::{
    Breakdown, DamageContext, DamageResult, Factor, HealContext, HealResult, Health, HealthUnit,
};

/// A stage that clones each part as it is needed, and records the steps if `TRACING`.
pub(crate) struct Preview<'a, U: HealthUnit, const TRACING: bool = false> {
    unit: &'a U,
    /// A clone of the whole unit, where a `#[when]` must see the parts change.
    copy: Option<U>,
    data: &'a U::Data,
    trace: Option<&'a mut Trace>,
}

impl<'a, U: HealthUnit> Preview<'a, U> {
    #[inline(always)]
    pub(crate) fn new(unit: &'a U, data: &'a U::Data) -> Self {
        Self { unit, copy: U::preview_copy(unit), data, trace: None }
    }

    #[inline(always)]
    pub(crate) fn damage_detailed(self, hit: &DamageContext) -> Breakdown<DamageResult> {
        self.detailed(hit.amount(), |preview| preview.damage(hit))
    }

    #[inline(always)]
    pub(crate) fn heal_detailed(self, heal: &HealContext) -> Breakdown<HealResult> {
        self.detailed(heal.amount(), |preview| preview.heal(heal))
    }

    #[inline(always)]
    fn detailed<R>(self, start: i32, run: impl FnOnce(Preview<'_, U, true>) -> R) -> Breakdown<R> {
        let mut trace = Trace::new(U::PART_NAMES);
        let Self { unit, copy, data, .. } = self;
        let result = run(Preview { unit, copy, data, trace: Some(&mut trace) });
        Breakdown { result, start, trace }
    }

    #[inline(always)]
    pub(crate) fn outgoing(mut self, hit: &DamageContext, victim: &Health) -> DamageContext {
        outgoing(&mut self, hit, false, victim)
    }

    #[inline(always)]
    pub(crate) fn healing_factor(mut self) -> Factor {
        let heal = &mut HealContext::new(self.health().max()).working_copy(true);
        let refused = assess(&mut self, heal, None, false).refusal.is_some();
        if refused || heal.cancelled.is_some() { Factor::ZERO } else { heal.multiplier() }
    }
}

impl<U: HealthUnit, const TRACING: bool> Preview<'_, U, TRACING> {
    #[inline(always)]
    pub(crate) fn damage(mut self, hit: &DamageContext) -> DamageResult {
        let swing = Single::new(hit);
        let (hit, health) = (&mut swing.context(true), &self.health());
        if let Some(reason) = guard(self.unit, hit, health) {
            return hit.refused(reason);
        }
        match swing.mitigate(&mut self, hit, health) {
            Ok(result) => result,
            Err(reason) => hit.refused(reason),
        }
    }

    #[inline(always)]
    pub(crate) fn heal(mut self, heal: &HealContext) -> HealResult {
        assess(&mut self, &mut heal.working_copy(true), None, false)
    }
}

impl<U: HealthUnit, const TRACING: bool> Stage for Preview<'_, U, TRACING> {
    type Unit = U;
    const PREVIEW: bool = true;
    const TRACING: bool = TRACING;

    #[inline(always)]
    fn unit(&self) -> &U {
        self.copy.as_ref().unwrap_or(self.unit)
    }

    #[inline(always)]
    fn lend<'s, P: Clone, const I: usize>(
        &'s mut self,
        spare: &'s mut Option<P>,
    ) -> (&'s mut P, &'s U::Data)
    where
        U: Field<P, I>,
    {
        match &mut self.copy {
            Some(copy) => (U::get_mut(copy), self.data),
            None => (spare.insert(U::get(self.unit).clone()), self.data),
        }
    }

    #[inline(always)]
    fn trace(&mut self, part: usize, amount: i32) {
        if let Some(trace) = &mut self.trace {
            trace.push(part, amount);
        }
    }
}
