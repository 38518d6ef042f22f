//! The contract between the macro and the pipeline: where a unit's parts are, and their order.
//!
//! Only [`HealthUnit`] itself is public API. No part type appears in an associated type, so a
//! public unit may list private parts.

use crate::{
    DamageContext, DamageRuleWith, HealContext, HealRuleWith, Health, HealthPart, ShieldWith,
};

/// The most parts that one unit can list.
pub const MAX_PARTS: usize = 128;

/// A struct declared with `#[health_pipeline]`. Use it as a bound; the macro implements it.
///
/// ```
/// use health_pipeline::{HealthUnit, prelude::*};
///
/// fn punch<U: HealthUnit>(unit: &mut U, data: &U::Data) -> i32 {
///     unit.with_data(data).take_damage(10).final_applied()
/// }
///
/// #[health_pipeline]
/// struct Barrel;
/// assert_eq!(punch(&mut Barrel::new(30), &()), 10);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a health unit",
    note = "if it is your struct, put `#[health_pipeline]` on it",
    note = "for a `Box` or a guard, pass what it holds: `&mut *unit`",
    note = "`with_data` and the parts' helpers need the unit's own type, not a `dyn`"
)]
pub trait HealthUnit: Sized {
    /// The type after `data =`, or `()`.
    type Data;

    /// The field name of each part, by the index that [`Field`] gives it.
    #[doc(hidden)]
    const PART_NAMES: &'static [&'static str];

    /// The entries under `rules`, sorted.
    #[doc(hidden)]
    const RULES: &'static [Link] = &[];

    #[doc(hidden)]
    const NEEDS_AUTHORITY: bool = false;

    #[doc(hidden)]
    fn health_of(unit: &Self) -> &Health;

    #[doc(hidden)]
    fn health_of_mut(unit: &mut Self) -> &mut Health;

    #[doc(hidden)]
    #[inline(always)]
    fn is_authorized(_unit: &Self) -> bool {
        true
    }

    /// A clone, if the unit has a `#[when]`: its condition must see what a preview has changed.
    #[doc(hidden)]
    #[inline(always)]
    fn preview_copy(_unit: &Self) -> Option<Self> {
        None
    }

    /// Visits every part: by key (`rules`, `outgoing`, `heal_rules`, `shields`, `effects`,
    /// `handlers`), then in list order.
    #[doc(hidden)]
    #[inline(always)]
    fn visit_parts<V: FieldVisitor<Self>>(_visitor: &mut V) {}

    /// Visits `rules` by priority.
    #[doc(hidden)]
    #[inline(always)]
    fn visit_rules<V: RuleVisitor<Self>>(_visitor: &mut V) {}

    /// Visits `outgoing` by priority.
    #[doc(hidden)]
    #[inline(always)]
    fn visit_outgoing<V: RuleVisitor<Self>>(_visitor: &mut V) {}

    /// Visits `heal_rules` by priority.
    #[doc(hidden)]
    #[inline(always)]
    fn visit_heal_rules<V: HealRuleVisitor<Self>>(_visitor: &mut V) {}

    /// Visits `shields` in list order.
    #[doc(hidden)]
    #[inline(always)]
    fn visit_shields<V: ShieldVisitor<Self>>(_visitor: &mut V) {}
}

/// The unit's part number `I` has type `P`.
pub trait Field<P, const I: usize> {
    /// The part.
    fn get(unit: &Self) -> &P;

    /// The part, to change.
    fn get_mut(unit: &mut Self) -> &mut P;

    /// The `#[when]` of a damage rule or shield.
    #[inline(always)]
    fn when(_unit: &Self, _hit: &DamageContext) -> bool {
        true
    }

    /// The `#[when]` of a heal rule.
    #[inline(always)]
    fn when_healed(_unit: &Self, _heal: &HealContext) -> bool {
        true
    }
}

/// Receives a unit's parts, one type at a time.
pub trait FieldVisitor<U> {
    /// Receives part number `I`.
    fn part<P: HealthPart, const I: usize>(&mut self)
    where
        U: Field<P, I>;
}

/// Receives a unit's damage rules in the order they run.
pub trait RuleVisitor<U: HealthUnit> {
    /// Receives part number `I`.
    fn rule<P: HealthPart + DamageRuleWith<U::Data>, const I: usize>(&mut self, priority: i32)
    where
        U: Field<P, I>;
}

/// Receives a unit's heal rules in the order they run.
pub trait HealRuleVisitor<U: HealthUnit> {
    /// Receives part number `I`.
    fn heal_rule<P: HealthPart + HealRuleWith<U::Data>, const I: usize>(&mut self, priority: i32)
    where
        U: Field<P, I>;
}

/// Receives a unit's shields in the order they run.
pub trait ShieldVisitor<U: HealthUnit> {
    /// Receives part number `I`.
    fn shield<P: HealthPart + ShieldWith<U::Data>, const I: usize>(&mut self)
    where
        U: Field<P, I>;
}

/// One rule of a chain.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// The index that [`Field`] gives the part.
    pub part: usize,
    /// Its `#[priority]`, or else its `PRIORITY`.
    pub priority: i32,
}

/// Sorts a chain by ascending priority. Ties stay in list order.
pub const fn sorted<const N: usize>(mut links: [Link; N]) -> [Link; N] {
    let mut next = 1;
    while next < N {
        let mut at = next;
        while at > 0 && links[at - 1].priority > links[at].priority {
            links.swap(at - 1, at);
            at -= 1;
        }
        next += 1;
    }
    links
}

/// The field names of a sorted chain.
pub const fn names<const N: usize>(links: &[Link], parts: &[&'static str]) -> [&'static str; N] {
    let mut names = [""; N];
    let mut at = 0;
    while at < N {
        names[at] = parts[links[at].part];
        at += 1;
    }
    names
}
