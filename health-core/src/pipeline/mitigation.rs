//! Steps 2 to 5 of a hit, which previews share: from the guards to what reaches health.

use super::Stage;
use super::chain::{Rules, Shields};
use crate::walk::each_part;
use crate::wiring::Link;
use crate::{
    Carry, DamageContext, DamageRejectionReason, DamageResult, DamageRulePriority, Health,
    HealthUnit, Incoming,
};
use core::hint::select_unpredictable;

/// Dead, invincible, locked.
#[inline(always)]
pub(super) fn guard<U: HealthUnit>(
    unit: &U,
    hit: &DamageContext,
    health: &Health,
) -> Option<DamageRejectionReason> {
    type Verdict = Option<DamageRejectionReason>;
    if health.is_dead() {
        return Some(DamageRejectionReason::TargetIsDead);
    }
    let verdict = &mut None;
    each_part!(ref unit, [], |part,
                              hit: &'a DamageContext,
                              health: &'a Health,
                              verdict: &'a mut Verdict| {
        if verdict.is_none() {
            *verdict = part.guard(hit, health);
        }
    });
    match *verdict {
        None if health.locks > 0 => Some(DamageRejectionReason::DamageLocked),
        verdict => verdict,
    }
}

/// What reaches health, or why the hit went no further than the rules.
type Landing = Result<DamageResult, DamageRejectionReason>;

/// One hit, or several portions that count as one.
pub(super) trait Swing {
    /// What the guards see.
    fn context(&self, preview: bool) -> DamageContext;

    /// Runs the rules and shields, and leaves in `hit` what the observers see.
    fn mitigate<T: Stage>(self, stage: &mut T, hit: &mut DamageContext, health: &Health)
    -> Landing;
}

pub(super) struct Single<'a> {
    pub(super) hit: &'a DamageContext,
    pub(super) carry: Option<&'a mut Carry>,
}

impl<'a> Single<'a> {
    #[inline(always)]
    pub(super) fn new(hit: &'a DamageContext) -> Self {
        Self { hit, carry: None }
    }
}

impl Swing for Single<'_> {
    #[inline(always)]
    fn context(&self, preview: bool) -> DamageContext {
        self.hit.working_copy(preview, false)
    }

    #[inline(always)]
    fn mitigate<T: Stage>(
        self,
        stage: &mut T,
        hit: &mut DamageContext,
        health: &Health,
    ) -> Landing {
        Ok(portion(stage, hit, health, health, self.carry)?.against(health))
    }
}

impl Swing for &[DamageContext] {
    #[inline(always)]
    fn context(&self, preview: bool) -> DamageContext {
        DamageContext::combined(self).working_copy(preview, true)
    }

    #[inline(always)]
    fn mitigate<T: Stage>(
        self,
        stage: &mut T,
        hit: &mut DamageContext,
        health: &Health,
    ) -> Landing {
        let mut total = DamageResult::success(0);
        // With no health lost, the first portion that landed gives the reason, or else the first
        // that was refused.
        let (mut landed_refusal, mut refusal) = (None, None);
        for each in self {
            let left = Health { current: health.current.saturating_sub(total.passed), ..*health };
            match portion(stage, &mut each.working_copy(T::PREVIEW, true), health, &left, None) {
                Ok(result) if result.landed() => {
                    landed_refusal = landed_refusal.or(Some(result.refusal));
                    total.add_portion(&result);
                }
                Ok(_) | Err(DamageRejectionReason::ZeroOrNegativeAmount) => {}
                Err(reason) => refusal = refusal.or(Some(reason)),
            }
        }
        if !total.landed() {
            return Err(refusal.unwrap_or(DamageRejectionReason::ZeroOrNegativeAmount));
        }
        hit.marks.set_tags(total.tags());
        hit.set_amount(total.evaluated());
        total.refusal = landed_refusal.flatten().filter(|_| total.passed == 0);
        Ok(total.against(health))
    }
}

/// Takes one portion from its raw amount to the points that reach health. The rules behind the
/// shields see `left`, which is health less the earlier portions.
#[inline(always)]
fn portion<T: Stage>(
    stage: &mut T,
    hit: &mut DamageContext,
    health: &Health,
    left: &Health,
    carry: Option<&mut Carry>,
) -> Landing {
    let (carried, carried_late) = match carry {
        Some(Carry { rules, late_rules }) => (Some(rules), Some(late_rules)),
        None => (None, None),
    };
    if let Some(reason) = hit.cancelled {
        return Err(reason);
    }
    if hit.amount.is_nothing() {
        return Err(DamageRejectionReason::ZeroOrNegativeAmount);
    }

    // 3. Rules.
    T::Unit::visit_rules(&mut Rules::all(stage, hit, health).before_shields());
    if let Some(reason) = hit.cancelled {
        return Err(reason);
    }

    // 4. Evaluation.
    let evaluated = hit.amount.evaluate(carried) as u32;
    let has_late_rules = const { has_late_rules(T::Unit::RULES) };
    if has_late_rules && evaluated == 0 {
        return Err(DamageRejectionReason::ZeroOrNegativeAmount);
    }

    // 5. Shields. They are offered nothing of a hit that bypasses them, which spares a branch.
    let remaining = select_unpredictable(hit.bypasses_shields(), 0, evaluated);
    let damage = &mut Incoming { remaining, absorbed: 0, prevented: 0 };
    T::Unit::visit_shields(&mut Shields { stage, hit, health, damage });
    let unabsorbed = evaluated.wrapping_sub(damage.absorbed);
    let passed = unabsorbed.wrapping_sub(damage.prevented);
    let mut result = DamageResult { evaluated, absorbed: damage.absorbed, passed, ..hit.outcome() };

    if has_late_rules {
        let late = &mut DamageContext { absorbed: result.absorbed(), ..*hit };
        late.set_amount(passed as i32);
        T::Unit::visit_rules(&mut Rules::all(stage, late, left).after_shields(unabsorbed as i32));
        hit.marks.set_tags(late.tags());
        result.marks = hit.marks;
        if late.cancelled.is_some() {
            (result.passed, result.refusal) = (0, late.cancelled);
        } else if !late.amount.is_still(passed as i32) {
            let limited = late.amount.evaluate(carried_late) as u32;
            result.passed = limited.min(unabsorbed);
            if limited == 0 && passed > 0 {
                result.refusal = Some(DamageRejectionReason::ZeroOrNegativeAmount);
            }
        }
    }
    Ok(result)
}

const fn has_late_rules(sorted: &[Link]) -> bool {
    matches!(sorted.last(), Some(last) if last.priority > DamageRulePriority::SHIELDS)
}

impl DamageContext {
    /// The result of this hit, before any point of it is counted.
    #[inline(always)]
    const fn outcome(&self) -> DamageResult {
        DamageResult { marks: self.marks, ..DamageResult::success(0) }
    }

    #[inline(always)]
    pub(super) const fn refused(&self, reason: DamageRejectionReason) -> DamageResult {
        DamageResult { refusal: Some(reason), ..self.outcome() }
    }
}

impl DamageResult {
    /// Splits what passed into lost health and overkill.
    #[inline(always)]
    const fn against(self, health: &Health) -> Self {
        let lethal = self.passed >= health.current;
        Self { applied: if lethal { health.current } else { self.passed }, lethal, ..self }
    }
}
