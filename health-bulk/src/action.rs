//! What a call does to one unit, and how it chooses its units.

use crate::report::Listen;
use crate::selection::mask_of;
use health_core::__private::Flat;
use health_core::{
    Clocks, DamageContext, DamageResult, HealContext, HealResult, HealthSystem, HealthUnit,
    HealthViews,
};

/// A hit, a heal or a tick.
pub(crate) trait Action: Copy {
    type Outcome: Copy;

    fn on(&self, unit: &mut impl HealthSystem) -> Self::Outcome;

    /// Whether `R` asks for the outcome.
    fn is_reported<R: Listen>() -> bool;

    fn report(report: &mut impl Listen, index: usize, outcome: Self::Outcome);

    /// Runs on a unit with the game's data, and reports the events.
    #[inline(always)]
    fn run<U: HealthUnit, R: Listen>(
        &self,
        unit: &mut U,
        data: &U::Data,
        report: &mut R,
        index: usize,
    ) -> Self::Outcome {
        let mut unit = unit.with_data(data);
        if R::EVENTS {
            self.on(&mut unit.observed(|event| report.event(index, event)))
        } else {
            self.on(&mut unit)
        }
    }

    /// As [`run`](Self::run), and reports the outcome and a death too.
    #[inline(always)]
    fn run_reported<U: HealthUnit, R: Listen>(
        &self,
        unit: &mut U,
        data: &U::Data,
        report: &mut R,
        index: usize,
    ) -> Self::Outcome {
        let was_alive = U::health_of(unit).is_alive();
        let outcome = self.run(unit, data, report, index);
        Self::report(report, index, outcome);
        if R::DEATHS && was_alive && U::health_of(unit).is_dead() {
            report.death(index);
        }
        outcome
    }
}

/// A hit or a heal.
pub(crate) trait Amount: Action<Outcome: Flat> + Sync {
    fn with_amount(self, amount: i32) -> Self;
}

macro_rules! amount_action {
    ($Context:ident => $Result:ident, $apply:ident, $WANTED:ident, $report:ident) => {
        impl Action for $Context {
            type Outcome = $Result;

            #[inline(always)]
            fn on(&self, unit: &mut impl HealthSystem) -> $Result {
                unit.$apply(self)
            }

            #[inline(always)]
            fn is_reported<R: Listen>() -> bool {
                R::$WANTED
            }

            #[inline(always)]
            fn report(report: &mut impl Listen, index: usize, result: $Result) {
                report.$report(index, result);
            }
        }

        impl Amount for $Context {
            #[inline(always)]
            fn with_amount(self, amount: i32) -> Self {
                $Context::with_amount(self, amount)
            }
        }
    };
}

amount_action!(DamageContext => DamageResult, apply_damage, DAMAGE, damage);
amount_action!(HealContext => HealResult, apply_heal, HEALS, heal);

impl Action for Clocks {
    type Outcome = ();

    #[inline(always)]
    fn on(&self, unit: &mut impl HealthSystem) {
        unit.tick_spans(*self);
    }

    #[inline(always)]
    fn is_reported<R: Listen>() -> bool {
        false
    }

    #[inline(always)]
    fn report(_: &mut impl Listen, _: usize, (): ()) {}
}

/// One unit's entry in a call on many: `()` for all, a mask's `bool`, or an amount.
pub(crate) trait Pick: Copy + Sync {
    fn is_picked(self) -> bool;

    /// The mask of one block's picks.
    #[inline(always)]
    fn mask(picks: &[Self]) -> u64 {
        mask_of(picks.len(), |lane| picks[lane].is_picked())
    }

    /// The action for this unit.
    #[inline(always)]
    fn adapt<A: Amount>(self, action: A) -> A {
        action
    }
}

impl Pick for () {
    #[inline(always)]
    fn is_picked(self) -> bool {
        true
    }
}

impl Pick for bool {
    #[inline(always)]
    fn is_picked(self) -> bool {
        self
    }

    #[inline(always)]
    fn mask(picks: &[bool]) -> u64 {
        let (eights, rest) = picks.as_chunks::<8>();
        let last = mask_of(rest.len(), |lane| rest[lane]);
        eights.iter().rev().fold(last, |mask, eight| {
            // The product gathers the low bits of eight bytes in its top byte.
            let bytes = u64::from_le_bytes(eight.map(u8::from));
            mask << 8 | bytes.wrapping_mul(0x0102_0408_1020_4080) >> 56
        })
    }
}

impl Pick for i32 {
    #[inline(always)]
    fn is_picked(self) -> bool {
        self > 0
    }

    #[inline(always)]
    fn adapt<A: Amount>(self, action: A) -> A {
        action.with_amount(self)
    }
}
