//! [`Batch`], and the calls on many units that it shares with [`Crowd`].

use crate::action::{Action, Amount, Pick};
use crate::chunk::{Call, Chunk};
use crate::lookahead::copied;
use crate::report::{OnDamage, OnDeath, OnEvent, OnHeal};
use crate::{BulkError, Crowd, Report};
use health_core::{
    Clocks, DamageContext, DamageResult, HealContext, HealResult, HealthEvent, HealthUnit, Span,
};
use std::borrow::Borrow;
use std::time::Duration;

/// A [`Crowd`] with the game's data, or with callbacks that learn what its calls do.
///
/// A batch can make any number of calls, and pays only for the callbacks that it has. Each callback
/// gets the unit's index. In a call on many units, each sees them in ascending order; the order
/// between two different callbacks is unspecified.
///
/// Units with `data = T` get `T::default()` unless the batch starts with
/// [`with_data`](Crowd::with_data). If `T` has no default, it must.
///
/// ```
/// use health_pipeline::{bulk::Crowd, prelude::*};
///
/// #[health_pipeline]
/// #[derive(Clone, Copy)]
/// struct Rat;
///
/// let mut rats = Crowd::from_iter([Rat::new(10); 3]);
/// let (mut lost, mut dead) = (0, Vec::new());
/// rats.on_damage(|_, result| lost += result.final_applied())
///     .on_death(|index| dead.push(index))
///     .damage_each(&DamageContext::default().with_tags(DamageTag::FIRE), &[4, 25, 0])?;
/// assert_eq!((lost, dead), (14, vec![1]));
/// # Ok::<(), health_pipeline::bulk::BulkError>(())
/// ```
#[must_use = "only calls on the batch see its data and callbacks"]
pub struct Batch<'a, U, D, R> {
    pub(crate) crowd: &'a mut Crowd<U>,
    pub(crate) data: D,
    pub(crate) report: R,
}

/// Writes the calls on many units, for a type with the methods `sweep` and `advance`.
macro_rules! calls_on_many {
    () => {
        $crate::batch::calls_on_many!(hit: DamageContext, "Hits", damage_all, damage_masked, damage_each);
        $crate::batch::calls_on_many!(heal: HealContext, "Heals", heal_all, heal_masked, heal_each);

        /// Advances both clocks of every unit. It visits only those that have something due.
        pub fn tick(&mut self, elapsed: Duration) {
            self.advance(Clocks::both(Span::new(elapsed)));
        }

        /// As [`tick`](Self::tick), with game time and real time each advancing by its own amount.
        pub fn tick_clocks(&mut self, game: Duration, real: Duration) {
            self.advance(Clocks { game: Span::new(game), real: Span::new(real) });
        }
    };
    ($context:ident: $Context:ty, $does:literal, $all:ident, $masked:ident, $each:ident) => {
        #[doc = concat!($does, " every unit.")]
        pub fn $all(&mut self, $context: &$Context) {
            // A vector of `()` has no memory, and this one has the right length.
            _ = self.sweep(*$context, &vec![(); self.len()]);
        }

        #[doc = concat!($does, " the units whose entry in `mask` is true, as an aura does.")]
        ///
        /// # Errors
        /// If `mask` is not as long as the crowd. No unit is changed.
        pub fn $masked(&mut self, $context: &$Context, mask: &[bool]) -> Result<(), BulkError> {
            self.sweep(*$context, mask)
        }

        #[doc = concat!($does, " each unit for its own entry in `amounts`, as a blast with falloff does.")]
        ///
        /// The entry replaces the context's raw amount; its multiplier and flat stay. A unit whose
        /// entry is zero or less is left out, as by a mask.
        ///
        /// # Errors
        /// If `amounts` is not as long as the crowd. No unit is changed.
        pub fn $each(&mut self, $context: &$Context, amounts: &[i32]) -> Result<(), BulkError> {
            self.sweep(*$context, amounts)
        }
    };
}

pub(crate) use calls_on_many;

/// Writes the calls on units by index, for a type with the method `act`.
macro_rules! calls_by_index {
    () => {
        /// Hits one unit.
        ///
        /// # Errors
        /// If no unit has this index.
        #[inline]
        pub fn apply_damage(
            &mut self,
            index: usize,
            hit: &DamageContext,
        ) -> Result<DamageResult, BulkError> {
            self.act(index, hit)
        }

        /// Heals one unit.
        ///
        /// # Errors
        /// If no unit has this index.
        #[inline]
        pub fn apply_heal(
            &mut self,
            index: usize,
            heal: &HealContext,
        ) -> Result<HealResult, BulkError> {
            self.act(index, heal)
        }
    };
}

/// Writes the methods that add a callback, for a type with the method `and`.
macro_rules! callbacks {
    ($receiver:ty => $lifetime:lifetime, $Data:ty) => {
        callbacks! { @each $receiver, $lifetime, $Data;
            /// Calls `callback` with the result of each hit that is asked for, rejected ones too.
            /// Pulses and follow-ups appear only as [events](Self::observed).
            on_damage: OnDamage(DamageResult);
            /// Calls `callback` with the result of each heal that is asked for, rejected ones too.
            on_heal: OnHeal(HealResult);
            /// Calls `callback` for each unit that dies, of a hit or in a tick. This is the cheapest
            /// thing to ask.
            on_death: OnDeath();
            /// Calls `callback` with every event. Hits and heals then run one unit at a time.
            observed: OnEvent(HealthEvent);
        }
    };
    (@each $receiver:ty, $lifetime:lifetime, $Data:ty;
        $($(#[$doc:meta])* $name:ident: $Callback:ident($($Value:ty)?);)*
    ) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(
            self: $receiver,
            callback: impl FnMut(usize $(, $Value)?),
        ) -> Batch<$lifetime, U, $Data, impl Report> {
            self.and($Callback(callback))
        }
    )*};
}

impl<'a, U: HealthUnit + Copy, D: Borrow<U::Data>, R: Report> Batch<'a, U, D, R> {
    /// Lends `data` to the units' rules and shields.
    #[inline]
    pub fn with_data(self, data: &U::Data) -> Batch<'a, U, &U::Data, R> {
        Batch { crowd: self.crowd, data, report: self.report }
    }

    callbacks!(Self => 'a, D);
    calls_on_many!();
    calls_by_index!();

    /// Applies each hit to the unit at its index, in order, as [`apply_hits`](crate::apply_hits) does.
    ///
    /// # Errors
    /// At the first index that names no unit. The hits before it were applied.
    pub fn apply_hits<H: Borrow<DamageContext>>(
        &mut self,
        hits: impl IntoIterator<Item = (usize, H)>,
    ) -> Result<(), BulkError> {
        let (data, report) = (self.data.borrow(), &mut self.report);
        self.crowd.for_each_target(
            copied(hits),
            #[inline(always)]
            |index, unit, hit| _ = hit.run_reported(unit, data, report, index),
        )
    }

    #[inline]
    fn and<C: Report>(self, callback: C) -> Batch<'a, U, D, (R, C)> {
        Batch { crowd: self.crowd, data: self.data, report: (self.report, callback) }
    }

    fn len(&self) -> usize {
        self.crowd.len()
    }

    #[inline(always)]
    fn act<A: Action>(&mut self, index: usize, action: &A) -> Result<A::Outcome, BulkError> {
        self.crowd.edit(
            index,
            #[inline(always)]
            |unit| action.run_reported(unit, self.data.borrow(), &mut self.report, index),
        )
    }

    pub(crate) fn sweep(
        &mut self,
        action: impl Amount,
        picks: &[impl Pick],
    ) -> Result<(), BulkError> {
        self.crowd.check_length(picks.len())?;
        let (chunks, mut call) = self.call();
        chunks.iter_mut().for_each(|chunk| chunk.sweep(action, picks, &mut call));
        Ok(())
    }

    pub(crate) fn advance(&mut self, elapsed: Clocks) {
        let (chunks, mut call) = self.call();
        chunks.iter_mut().for_each(|chunk| chunk.tick(elapsed, &mut call));
    }

    fn call(&mut self) -> (&mut [Chunk<U>], Call<'_, U::Data, R>) {
        let (widest, (chunks, scratch)) = (self.crowd.instruction_set(), self.crowd.split());
        let (data, report) = (self.data.borrow(), &mut self.report);
        (chunks, Call { data, report, widest, selection: &mut scratch.selection })
    }
}

impl<U: HealthUnit + Copy> Crowd<U> {
    /// Starts a [`Batch`] that lends `data` to the units' rules and shields.
    #[inline]
    pub fn with_data<'a>(&'a mut self, data: &'a U::Data) -> Batch<'a, U, &'a U::Data, ()> {
        Batch { crowd: self, data, report: () }
    }
}

impl<U: HealthUnit<Data: Default> + Copy> Crowd<U> {
    callbacks!(&mut Self => '_, U::Data);
    calls_on_many!();
    calls_by_index!();

    /// Applies each hit to the unit at its index, in order, as [`apply_hits`](crate::apply_hits) does.
    ///
    /// # Errors
    /// At the first index that names no unit. The hits before it were applied.
    pub fn apply_hits<H: Borrow<DamageContext>>(
        &mut self,
        hits: impl IntoIterator<Item = (usize, H)>,
    ) -> Result<(), BulkError> {
        self.and(()).apply_hits(hits)
    }

    #[inline(always)]
    pub(crate) fn and<R>(&mut self, report: R) -> Batch<'_, U, U::Data, R> {
        Batch { crowd: self, data: U::Data::default(), report }
    }

    #[inline(always)]
    fn act<A: Action>(&mut self, index: usize, action: &A) -> Result<A::Outcome, BulkError> {
        self.and(()).act(index, action)
    }

    fn sweep(&mut self, action: impl Amount, picks: &[impl Pick]) -> Result<(), BulkError> {
        self.and(()).sweep(action, picks)
    }

    fn advance(&mut self, elapsed: Clocks) {
        self.and(()).advance(elapsed);
    }
}
