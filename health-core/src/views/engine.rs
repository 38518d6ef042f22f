//! Gives units and their views the traits that change a unit.
//!
//! Each method is an [`Operation`]. A view hands it to what it wraps, adding a listener or data, and
//! the unit runs it. All of that is inlined away; only behind `dyn` is there an indirect call.

use super::{Observed, UnitHandle, WithData};
use crate::event::{Lent, Tee};
use crate::pipeline::Run;
use crate::{
    Clocks, DamageContext, DamageResult, EventSink, FollowUps, HealContext, HealResult, Healable,
    Health, HealthEvent, HealthLifecycle, HealthMutator, HealthPreview, HealthSnapshot,
    HealthSystem, HealthUnit, HealthWriter, MaxPolicy,
};

/// A method call, with its arguments.
pub trait Operation {
    type Output;

    fn run<U: HealthUnit, S: EventSink>(self, run: Run<'_, U, S>) -> Self::Output;

    fn run_dyn(self, unit: &mut dyn HealthSystem) -> Self::Output;
}

type Listener<'a> = &'a mut dyn FnMut(HealthEvent);
type Continuation<'a> = &'a mut dyn FnMut(&mut dyn HealthSystem);

/// A unit that has its data, or a view of one. It also seals [`HealthSystem`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot take hits as it is",
    note = "a unit whose `data` has no `Default` needs `.with_data(&data)` first",
    note = "for a `Box` or a guard, pass what it holds: `&mut *unit`"
)]
pub trait Engine {
    #[doc(hidden)]
    fn __execute<O: Operation>(&mut self, events: &mut impl EventSink, operation: O) -> O::Output
    where
        Self: Sized;

    /// Calls `then` with this unit, observed by `listener`.
    #[doc(hidden)]
    fn __observe_dyn(&mut self, listener: Listener<'_>, then: Continuation<'_>);
}

impl<U: HealthUnit<Data: Default>> Engine for U {
    #[inline(always)]
    fn __execute<O: Operation>(&mut self, events: &mut impl EventSink, operation: O) -> O::Output {
        operation.run(Run::new(self, &U::Data::default(), events))
    }

    fn __observe_dyn(&mut self, listener: Listener<'_>, then: Continuation<'_>) {
        then(&mut Observed { unit: self, listener });
    }
}

impl<T: UnitHandle<Unit: HealthUnit<Data = D>>, D> Engine for WithData<'_, &mut T, D> {
    #[inline(always)]
    fn __execute<O: Operation>(&mut self, events: &mut impl EventSink, operation: O) -> O::Output {
        let (unit, inner) = self.unit.split();
        operation.run(Run::new(unit, self.data, &mut Tee(inner, events)))
    }

    fn __observe_dyn(&mut self, listener: Listener<'_>, then: Continuation<'_>) {
        then(&mut Observed { unit: self, listener });
    }
}

impl<T: Dispatch + ?Sized, F: FnMut(HealthEvent)> Engine for Observed<'_, T, F> {
    #[inline(always)]
    fn __execute<O: Operation>(&mut self, events: &mut impl EventSink, operation: O) -> O::Output {
        self.unit.dispatch(&mut Tee(Lent(&mut self.listener), events), operation)
    }

    fn __observe_dyn(&mut self, outer: Listener<'_>, then: Continuation<'_>) {
        let outer = &mut { outer };
        let mut both = Tee(Lent(&mut self.listener), outer);
        self.unit.__observe_dyn(&mut |event| both.emit(event), then);
    }
}

/// What `observed` accepts. It is only here to give the rest a clear error.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be observed as it is: write `.as_dyn().observed(..)`",
    note = "`as_dyn` needs `HealthSystem` as a supertrait"
)]
pub trait Observable {}

#[diagnostic::do_not_recommend]
impl<T: crate::HealthReadonly> Observable for T {}

/// What an observed view can wrap: any engine, and `dyn HealthSystem`.
pub trait Dispatch: Engine {
    fn dispatch<O: Operation>(&mut self, events: &mut impl EventSink, operation: O) -> O::Output;
}

impl<T: Engine> Dispatch for T {
    #[inline(always)]
    fn dispatch<O: Operation>(&mut self, events: &mut impl EventSink, operation: O) -> O::Output {
        self.__execute(events, operation)
    }
}

macro_rules! dispatch_dyn {
    ($($Dyn:ty),*) => {$(
        impl Observable for $Dyn {}

        impl Dispatch for $Dyn {
            fn dispatch<O: Operation>(&mut self, events: &mut impl EventSink, operation: O) -> O::Output {
                let (mut operation, mut output) = (Some(operation), None);
                self.__observe_dyn(&mut |event| events.emit(event), &mut |unit| {
                    output = operation.take().map(|operation| operation.run_dyn(unit));
                });
                output.expect("every engine calls the continuation once")
            }
        }
    )*};
}

dispatch_dyn!(
    dyn HealthSystem + '_,
    dyn HealthSystem + Send + '_,
    dyn HealthSystem + Sync + '_,
    dyn HealthSystem + Send + Sync + '_
);

/// Writes trait methods that run the `Run` method of the same name.
macro_rules! operations {
    ($(fn $name:ident($($arg:ident: $ty:ty),*) -> $out:ty;)*) => {$(
        // An unoptimised build gets one copy of each operation, and not one per call.
        #[cfg_attr(not(debug_assertions), inline(always))]
        #[allow(non_camel_case_types)]
        fn $name(&mut self $(, $arg: $ty)*) -> $out {
            struct Call<$($arg),*> {
                $($arg: $arg),*
            }
            impl Operation for Call<$($ty),*> {
                type Output = $out;

                #[inline(always)]
                fn run<U: HealthUnit, S: EventSink>(self, mut run: Run<'_, U, S>) -> $out {
                    run.$name($(self.$arg),*)
                }

                #[inline(always)]
                fn run_dyn(self, unit: &mut dyn HealthSystem) -> $out {
                    unit.$name($(self.$arg),*)
                }
            }
            self.__execute(&mut (), Call { $($arg),* })
        }
    )*};
}

impl<T: Engine> HealthMutator for T {
    operations! {
        fn apply_damage(hit: &DamageContext) -> DamageResult;
    }
}

impl<T: Engine> Healable for T {
    #[inline(always)]
    fn try_heal(&mut self, amount: i32) -> bool {
        self.heal(amount).applied()
    }
}

impl<T: Engine> HealthWriter for T {
    operations! {
        fn apply_heal(heal: &HealContext) -> HealResult;
        fn set_current(points: i32) -> ();
        fn set_max(max: i32, policy: MaxPolicy) -> ();
    }
}

impl<T: Engine> HealthLifecycle for T {
    operations! {
        fn kill() -> bool;
        fn revive_with(health: i32) -> bool;
    }
}

impl<T: Engine + HealthPreview> HealthSystem for T {
    #[inline]
    fn as_dyn(&mut self) -> &mut dyn HealthSystem {
        self
    }

    operations! {
        fn apply_compound(portions: &[DamageContext]) -> DamageResult;
        fn tick_spans(elapsed: Clocks) -> ();
        fn restore_health(snapshot: HealthSnapshot) -> ();
        fn lock_damage() -> ();
        fn unlock_damage() -> ();
        fn clear_damage_locks() -> ();
        fn prepare_attack(portions: &mut [DamageContext], victim: &Health) -> ();
        fn receive_attack(portions: &[DamageContext], pending: &mut FollowUps) -> DamageResult;
        fn finish_attack(portions: &[DamageContext], result: &DamageResult, pending: &mut FollowUps) -> ();
        fn continue_attack(pending: &mut FollowUps) -> ();
    }
}
