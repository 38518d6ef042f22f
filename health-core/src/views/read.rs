//! Gives units and their views the traits that only read.

use super::{Observed, UnitHandle, WithData};
use crate::pipeline::{self, Preview};
use crate::wiring::{Field, ShieldVisitor};
use crate::{
    Breakdown, Clocks, DamageContext, DamageResult, Factor, HealContext, HealResult, Health,
    HealthPart, HealthPreview, HealthReadonly, HealthUnit, ShieldLevel, ShieldWith,
};
use core::ops::Deref;

/// Implements `HealthReadonly` for units, by the bodies, and for both views, by forwarding.
macro_rules! readonly {
    ($(fn $name:ident($unit:ident $(, $arg:ident: $ty:ty)*) -> $out:ty $body:block)*) => {
        impl<U: HealthUnit> HealthReadonly for U {$(
            #[inline(always)]
            fn $name(&self $(, $arg: $ty)*) -> $out {
                let $unit = self;
                $body
            }
        )*}
        impl<T: HealthReadonly + ?Sized, F> HealthReadonly for Observed<'_, T, F> {
            $(forward!($name($($arg: $ty),*) -> $out);)*
        }
        impl<R: Deref<Target: HealthReadonly>, D> HealthReadonly for WithData<'_, R, D> {
            $(forward!($name($($arg: $ty),*) -> $out);)*
        }
    };
}

/// Implements `HealthPreview` for whatever has data, and for observed views by forwarding.
macro_rules! previews {
    ($(fn $name:ident($($arg:ident: $ty:ty),*) -> $out:ty = $step:ident;)*) => {
        impl<U: HealthUnit<Data: Default>> HealthPreview for U {$(
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn $name(&self $(, $arg: $ty)*) -> $out {
                Preview::new(self, &U::Data::default()).$step($($arg),*)
            }
        )*}
        impl<R, D> HealthPreview for WithData<'_, R, D>
        where
            R: Deref<Target: UnitHandle<Unit: HealthUnit<Data = D>>>,
        {$(
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn $name(&self $(, $arg: $ty)*) -> $out {
                Preview::new(self.unit.unit(), self.data).$step($($arg),*)
            }
        )*}
        impl<T: HealthPreview + ?Sized, F> HealthPreview for Observed<'_, T, F> {
            $(forward!($name($($arg: $ty),*) -> $out);)*
        }
    };
}

macro_rules! forward {
    ($name:ident($($arg:ident: $ty:ty),*) -> $out:ty) => {
        #[inline(always)]
        fn $name(&self $(, $arg: $ty)*) -> $out {
            self.unit.$name($($arg),*)
        }
    };
}

readonly! {
    fn health(unit) -> &Health { U::health_of(unit) }
    fn needs_authority(_unit) -> bool { U::NEEDS_AUTHORITY }
    fn has_authority(unit) -> bool { U::is_authorized(unit) }
    fn team_id(unit) -> Option<u16> { pipeline::team(unit) }
    fn next_due(unit) -> Clocks { pipeline::next_due(unit) }
    fn for_each_shield(unit, visit: &mut dyn FnMut(&'static str, ShieldLevel)) -> () {
        U::visit_shields(&mut Levels { unit, visit })
    }
}

previews! {
    fn preview_damage(hit: &DamageContext) -> DamageResult = damage;
    fn preview_heal(heal: &HealContext) -> HealResult = heal;
    fn preview_outgoing(hit: &DamageContext, victim: &Health) -> DamageContext = outgoing;
    fn preview_damage_detailed(hit: &DamageContext) -> Breakdown<DamageResult> = damage_detailed;
    fn preview_heal_detailed(heal: &HealContext) -> Breakdown<HealResult> = heal_detailed;
    fn healing_factor() -> Factor = healing_factor;
}

struct Levels<'a, U> {
    unit: &'a U,
    visit: &'a mut dyn FnMut(&'static str, ShieldLevel),
}

impl<U: HealthUnit> ShieldVisitor<U> for Levels<'_, U> {
    #[inline(always)]
    fn shield<P: HealthPart + ShieldWith<U::Data>, const I: usize>(&mut self)
    where
        U: Field<P, I>,
    {
        (self.visit)(const { U::PART_NAMES[I] }, U::get(self.unit).level());
    }
}
