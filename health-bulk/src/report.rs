//! What a caller asks to be told.

use crate::columns::LANES;
use health_core::__private::{Flat, Words};
use health_core::{DamageResult, HealResult, HealthEvent};

/// The callbacks that a [`Batch`](crate::Batch) has gathered. Use it as a bound; it is sealed.
pub trait Report: Listen {}

impl<R: Listen> Report for R {}

/// A loop does the work for a kind of report only if its constant is true.
#[allow(unused_variables)]
pub trait Listen {
    const EVENTS: bool = false;
    const DAMAGE: bool = false;
    const HEALS: bool = false;
    const DEATHS: bool = false;

    #[inline(always)]
    fn event(&mut self, index: usize, event: HealthEvent) {}

    #[inline(always)]
    fn damage(&mut self, index: usize, result: DamageResult) {}

    #[inline(always)]
    fn heal(&mut self, index: usize, result: HealResult) {}

    #[inline(always)]
    fn death(&mut self, index: usize) {}
}

impl Listen for () {}

macro_rules! callbacks {
    ($($Callback:ident: $WANTED:ident, $method:ident($($value:ident: $Value:ty)?);)*) => {
        $(
            pub(crate) struct $Callback<F>(pub(crate) F);

            impl<F: FnMut(usize $(, $Value)?)> Listen for $Callback<F> {
                const $WANTED: bool = true;

                #[inline(always)]
                fn $method(&mut self, index: usize $(, $value: $Value)?) {
                    self.0(index $(, $value)?);
                }
            }
        )*

        impl<A: Listen, B: Listen> Listen for (A, B) {$(
            const $WANTED: bool = A::$WANTED || B::$WANTED;

            #[inline(always)]
            fn $method(&mut self, index: usize $(, $value: $Value)?) {
                self.0.$method(index $(, $value)?);
                self.1.$method(index $(, $value)?);
            }
        )*}
    };
}

callbacks! {
    OnEvent: EVENTS, event(event: HealthEvent);
    OnDamage: DAMAGE, damage(result: DamageResult);
    OnHeal: HEALS, heal(result: HealResult);
    OnDeath: DEATHS, death();
}

/// One block's results, in columns, so that the loop which makes them still vectorises.
pub(crate) struct Outcomes<O: Flat> {
    words: [[u32; LANES]; size_of::<Words>() / size_of::<u32>()],
    refusals: [Option<O::Reason>; LANES],
}

impl<O: Flat> Outcomes<O> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { words: [[0; _]; _], refusals: [None; _] }
    }

    /// Writes the lane even if it has no outcome, which is faster than passing over it.
    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, outcome: Option<O>) {
        let (words, refusal) = outcome.map_or_else(Default::default, O::split);
        for (column, word) in self.words.iter_mut().zip(&words) {
            column[lane] = *word;
        }
        self.refusals[lane] = refusal;
    }

    #[inline(always)]
    pub(crate) fn get(&self, lane: usize) -> O {
        O::join(std::array::from_fn(|word| self.words[word][lane]), self.refusals[lane])
    }
}
