//! Typed access to a unit's parts through any view, for the helper methods of parts.

use super::{Observed, WithData};
use crate::event::Tee;
use crate::walk::each_part;
use crate::wiring::Field;
use crate::{EventSink, HealthEvent, HealthReadonly, HealthUnit, UnitId, pipeline};

/// A unit, or a view of one whose type is known. With [`HasPart`], it lets a part give units
/// methods of its own that work through every view and send events.
///
/// ```
/// use health_pipeline::{HasPart, UnitHandle, prelude::*};
///
/// #[derive(Clone, Default, HealthPart)]
/// struct Rage(i32);
///
/// trait Enrage: UnitHandle {
///     fn enrage<I>(&mut self)
///     where
///         Self::Unit: HasPart<Rage, I>,
///     {
///         let (unit, mut events) = self.split();
///         if let Some(rage) = unit.part_mut() {
///             rage.0 += 1;
///             events.emit(HealthEvent::Custom { code: 1, value: rage.0 });
///         }
///     }
/// }
/// impl<T: UnitHandle> Enrage for T {}
///
/// #[health_pipeline(handlers = [Rage])]
/// struct Orc;
///
/// let (mut orc, mut log) = (Orc::new(50), Vec::new());
/// orc.observed(|event| log.push(event)).enrage();
/// assert_eq!(log, [HealthEvent::Custom { code: 1, value: 1 }]);
/// ```
pub trait UnitHandle: HealthReadonly {
    /// The declared struct.
    type Unit: HealthUnit;

    /// The unit behind any views.
    fn unit(&self) -> &Self::Unit;

    /// The unit, and the views' listeners.
    fn split(&mut self) -> (&mut Self::Unit, impl EventSink);

    /// Sets the maximum and health together, for a part that modifies the maximum. It asks for no
    /// authority. The maximum and a living unit's health become at least 1, and a corpse stays dead.
    #[inline]
    fn resize(&mut self, max: i32, current: i32) {
        let (unit, mut events) = self.split();
        pipeline::resize(unit, &mut events, max, current);
    }

    /// Replaces each id that a part stores, as when a scene is loaded into another world.
    #[inline]
    fn map_unit_ids<F: FnMut(UnitId) -> UnitId>(&mut self, mut map: F) {
        let map = &mut map;
        each_part!(mut self.split().0, [F: FnMut(UnitId) -> UnitId], |part, map: &'a mut F| {
            part.map_ids(map)
        });
    }
}

impl<U: HealthUnit> UnitHandle for U {
    type Unit = U;

    #[inline(always)]
    fn unit(&self) -> &U {
        self
    }

    #[inline(always)]
    fn split(&mut self) -> (&mut U, impl EventSink) {
        (self, ())
    }
}

impl<T: UnitHandle, F: FnMut(HealthEvent)> UnitHandle for Observed<'_, T, F> {
    type Unit = T::Unit;

    #[inline(always)]
    fn unit(&self) -> &T::Unit {
        self.unit.unit()
    }

    #[inline(always)]
    fn split(&mut self) -> (&mut T::Unit, impl EventSink) {
        let (unit, inner) = self.unit.split();
        (unit, Tee(inner, &mut self.listener))
    }
}

impl<T: UnitHandle, D> UnitHandle for WithData<'_, &mut T, D> {
    type Unit = T::Unit;

    #[inline(always)]
    fn unit(&self) -> &T::Unit {
        self.unit.unit()
    }

    #[inline(always)]
    fn split(&mut self) -> (&mut T::Unit, impl EventSink) {
        self.unit.split()
    }
}

/// The unit lists `P` or `Option<P>`, once. Leave `Index` to inference. See [`UnitHandle`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not list `{P}`",
    label = "this needs the part",
    note = "add it to the unit's `#[health_pipeline(..)]`"
)]
pub trait HasPart<P, Index> {
    /// The part, unless it is an `Option` that is `None`.
    fn part(&self) -> Option<&P>;

    /// The part, to change.
    fn part_mut(&mut self) -> Option<&mut P>;
}

/// The `Index` of a part that is listed as itself.
pub struct Listed<const I: usize>;

/// The `Index` of a part that is listed as an `Option`.
pub struct Optional<const I: usize>;

#[diagnostic::do_not_recommend]
impl<U: Field<P, I>, P, const I: usize> HasPart<P, Listed<I>> for U {
    #[inline(always)]
    fn part(&self) -> Option<&P> {
        Some(U::get(self))
    }

    #[inline(always)]
    fn part_mut(&mut self) -> Option<&mut P> {
        Some(U::get_mut(self))
    }
}

#[diagnostic::do_not_recommend]
impl<U: Field<Option<P>, I>, P, const I: usize> HasPart<P, Optional<I>> for U {
    #[inline(always)]
    fn part(&self) -> Option<&P> {
        U::get(self).as_ref()
    }

    #[inline(always)]
    fn part_mut(&mut self) -> Option<&mut P> {
        U::get_mut(self).as_mut()
    }
}
