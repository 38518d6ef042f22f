//! The pipeline, written once for every unit.
//!
//! The steps that a preview shares with the real call are generic over a [`Stage`]. The rest are
//! methods of [`Run`].

mod chain;
mod clock;
mod damage;
mod death;
mod exchange;
mod heal;
mod mitigation;
mod observers;
mod preview;
mod setters;

pub(crate) use clock::next_due;
pub use clock::{advance, advance_if_quiet};
pub(crate) use exchange::team;
pub(crate) use preview::Preview;
pub(crate) use setters::resize;

use crate::wiring::Field;
use crate::{DamageContext, DamageResult, EventSink, FollowUps, Health, HealthEvent, HealthUnit};

/// One call on a unit: the unit, the game's data, and where the call's output goes.
pub struct Run<'a, U: HealthUnit, S> {
    unit: &'a mut U,
    data: &'a U::Data,
    events: &'a mut S,
    /// Takes the follow-ups for the other party, during an attack.
    outbox: Option<&'a mut FollowUps>,
}

impl<'a, U: HealthUnit, S: EventSink> Run<'a, U, S> {
    #[inline(always)]
    pub(crate) fn new(unit: &'a mut U, data: &'a U::Data, events: &'a mut S) -> Self {
        Self { unit, data, events, outbox: None }
    }

    /// The same call, for a function that is not inlined. Handing it a copy, and not `self`, keeps
    /// `self` in registers.
    #[inline(always)]
    fn reborrow(&mut self) -> Run<'_, U, S> {
        let outbox = self.outbox.as_deref_mut();
        Run { unit: self.unit, data: self.data, events: self.events, outbox }
    }
}

/// A hit or heal, with all the follow-ups that it causes on the same unit.
struct Cascade {
    /// How many follow-ups deep the current hit or heal is.
    depth: u8,
    /// The hit that last took health to zero. While there is one, the unit is dying and not dead.
    fatal: Option<(DamageContext, DamageResult)>,
}

impl Cascade {
    #[inline(always)]
    const fn at(depth: u8) -> Self {
        Self { depth, fatal: None }
    }
}

type DataOf<T> = <<T as Stage>::Unit as HealthUnit>::Data;

/// Where guards, rules and shields run: on the unit, or on copies for a preview.
trait Stage {
    type Unit: HealthUnit;

    /// Whether `emit` reaches anyone.
    const LISTENING: bool = false;

    /// Whether `trace` records anything.
    const TRACING: bool = false;

    const PREVIEW: bool;

    fn unit(&self) -> &Self::Unit;

    /// Part number `I`, or a clone of it that lives in `spare`.
    fn lend<'s, P: Clone, const I: usize>(
        &'s mut self,
        spare: &'s mut Option<P>,
    ) -> (&'s mut P, &'s DataOf<Self>)
    where
        Self::Unit: Field<P, I>;

    #[inline(always)]
    fn emit(&mut self, _event: HealthEvent) {}

    /// Records the amount after part number `part`.
    #[inline(always)]
    fn trace(&mut self, _part: usize, _amount: i32) {}

    #[inline(always)]
    fn health(&self) -> Health {
        *Self::Unit::health_of(self.unit())
    }
}

impl<U: HealthUnit, S: EventSink> Stage for Run<'_, U, S> {
    type Unit = U;
    const LISTENING: bool = S::LISTENING;
    const PREVIEW: bool = false;

    #[inline(always)]
    fn unit(&self) -> &U {
        self.unit
    }

    #[inline(always)]
    fn lend<'s, P: Clone, const I: usize>(
        &'s mut self,
        _: &'s mut Option<P>,
    ) -> (&'s mut P, &'s U::Data)
    where
        U: Field<P, I>,
    {
        (U::get_mut(self.unit), self.data)
    }

    #[inline(always)]
    fn emit(&mut self, event: HealthEvent) {
        self.events.emit(event);
    }
}
