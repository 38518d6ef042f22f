//! What the macro names in place of the real bounds, so that a mistake in a declaration gives one
//! error, in the user's words. None of it is public API.

use core::hash::Hash;
use core::marker::PhantomData;

use crate::wiring::{Field, FieldVisitor, HealRuleVisitor, HealthUnit, RuleVisitor, ShieldVisitor};
use crate::{DamageRuleWith, HealRuleWith, Health, HealthAuthority, HealthPart, ShieldWith};

/// Declares a bound under another name. Its error has the text given here, and no list of the
/// other types that meet it.
macro_rules! alias {
    ($name:ident $(<$data:ident>)? = $bound:path, $($text:tt)*) => {
        /// A bound with its own error message.
        #[diagnostic::on_unimplemented($($text)*)]
        pub trait $name $(<$data>)?: $bound {}

        #[diagnostic::do_not_recommend]
        impl<P: $bound, $($data)?> $name $(<$data>)? for P {}
    };
}

alias!(
    IsPart = HealthPart,
    message = "`{Self}` is not a health part",
    label = "every entry needs `HealthPart`",
    note = "add `#[derive(Clone, HealthPart)]` to it, or implement `HealthPart` to give it hooks"
);

alias!(
    IsDamageRule<D> = DamageRuleWith<D>,
    message = "`{Self}` is not a damage rule for this unit",
    label = "needs `DamageRule`, or `DamageRuleWith<{D}>` for this unit's data",
    note = "if it is another kind of part, move it to `heal_rules`, `shields`, `effects` or `handlers`",
    note = "if it implements `DamageRuleWith<T>`, declare `data = T` in `#[health_pipeline]`"
);

alias!(
    IsHealRule<D> = HealRuleWith<D>,
    message = "`{Self}` is not a heal rule for this unit",
    label = "needs `HealRule`, or `HealRuleWith<{D}>` for this unit's data",
    note = "if it is another kind of part, move it to `rules`, `outgoing`, `shields`, `effects` or `handlers`",
    note = "if it implements `HealRuleWith<T>`, declare `data = T` in `#[health_pipeline]`"
);

alias!(
    IsShield<D> = ShieldWith<D>,
    message = "`{Self}` is not a shield for this unit",
    label = "needs `Shield`, or `ShieldWith<{D}>` for this unit's data",
    note = "if it is another kind of part, move it to `rules`, `outgoing`, `heal_rules`, `effects` or `handlers`",
    note = "if it implements `ShieldWith<T>`, declare `data = T` in `#[health_pipeline]`"
);

/// Declares all that a key asks of its entries as one trait. Every use of an entry goes through
/// it, so a missing impl gives identical errors, which the compiler merges.
macro_rules! entry {
    ($name:ident $(: $role:ident, $visitor:ident::$method:ident($($priority:ident = $own:expr)?))?) => {
        /// An entry of the unit `U`.
        pub trait $name<U: HealthUnit>: Sized {
            /// Hands the part to a visitor of all parts.
            fn visit_part<const I: usize, V: FieldVisitor<U>>(visitor: &mut V)
            where
                U: Field<Self, I>;

            $(
                /// Hands the part to a visitor of its chain.
                fn visit<const I: usize, V: $visitor<U>>(visitor: &mut V $(, $priority: i32)?)
                where
                    U: Field<Self, I>;

                $(
                    #[doc = concat!("The rule's own ", stringify!($priority), ".")]
                    const PRIORITY: i32;
                )?
            )?
        }

        impl<U: HealthUnit, P: IsPart $(+ $role<U::Data>)?> $name<U> for P {
            #[inline(always)]
            fn visit_part<const I: usize, V: FieldVisitor<U>>(visitor: &mut V)
            where
                U: Field<Self, I>,
            {
                visitor.part::<Self, I>();
            }

            $(
                #[inline(always)]
                fn visit<const I: usize, V: $visitor<U>>(visitor: &mut V $(, $priority: i32)?)
                where
                    U: Field<Self, I>,
                {
                    visitor.$method::<Self, I>($($priority)?);
                }

                $(const PRIORITY: i32 = $own;)?
            )?
        }
    };
}

entry!(PartEntry);
entry!(RuleEntry: IsDamageRule, RuleVisitor::rule(priority = <P as DamageRuleWith<U::Data>>::PRIORITY));
entry!(HealRuleEntry: IsHealRule, HealRuleVisitor::heal_rule(priority = <P as HealRuleWith<U::Data>>::PRIORITY));
entry!(ShieldEntry: IsShield, ShieldVisitor::shield());

/// The type after `authority =`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a unit's authority",
    label = "needs both `HealthAuthority` and `Default`",
    note = "implement the two, or write `authority = Option<{Self}>` for an authority with no default: it denies until it is set"
)]
pub trait AuthorityEntry: Sized {
    /// Its default.
    fn initial() -> Self;

    /// Its answer.
    fn allows(authority: &Self, health: &Health) -> bool;
}

#[diagnostic::do_not_recommend]
impl<A: HealthAuthority + Default> AuthorityEntry for A {
    #[inline(always)]
    fn initial() -> Self {
        Self::default()
    }

    #[inline(always)]
    fn allows(authority: &Self, health: &Health) -> bool {
        authority.has_authority(health)
    }
}

/// Declares `Default` under another name, with its own error.
macro_rules! default_as {
    ($(#[$attr:meta])* $name:ident) => {
        $(#[$attr])*
        pub trait $name: Sized {
            /// Its default.
            fn initial() -> Self;
        }

        #[diagnostic::do_not_recommend]
        impl<T: Default> $name for T {
            #[inline(always)]
            fn initial() -> Self {
                Self::default()
            }
        }
    };
}

default_as! {
    /// An entry with no `= initial value`.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` has neither `Default` nor an initial value",
        label = "`new` needs a value for this part",
        note = "write `{Self} = value` here, or derive `Default` for it"
    )]
    DefaultPart
}

default_as! {
    /// A field that the user wrote.
    #[diagnostic::on_unimplemented(
        message = "a unit's own fields start at `Default`, which `{Self}` does not implement",
        label = "`new` needs a value for this field",
        note = "implement `Default` for it, or make the field an `Option<{Self}>`"
    )]
    DefaultField
}

/// A unit with a `#[when]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has a `#[when]`, so it must be `Clone`",
    label = "a preview asks this of a copy of the unit",
    note = "add `#[derive(Clone)]` below `#[health_pipeline]`"
)]
pub trait CloneForWhen: Sized {
    /// A clone.
    fn copy(unit: &Self) -> Option<Self>;
}

#[diagnostic::do_not_recommend]
impl<U: Clone> CloneForWhen for U {
    #[inline(always)]
    fn copy(unit: &Self) -> Option<Self> {
        Some(unit.clone())
    }
}

/// Calls a `#[when]`. The bound gives a closure the types of its arguments.
#[inline(always)]
pub fn when<U, C>(unit: &U, context: &C, condition: impl FnOnce(&U, &C) -> bool) -> bool {
    condition(unit, context)
}

/// Stands in for a value in a declaration that has an error, and so is never built.
pub fn placeholder<T>() -> T {
    unreachable!("the declaration of this unit has an error")
}

/// Looks for a chain role in a part listed outside the chains. `S`, `R` and `H` are inferred: the
/// data that it reads as a shield, a damage rule or a heal rule.
pub struct RoleProbe<P, S, R, H>(PhantomData<(P, S, R, H)>);

impl<P, S, R, H> RoleProbe<P, S, R, H> {
    /// The start of a chain of probes.
    pub const NEW: Self = Self(PhantomData);
}

impl<P> RoleProbe<P, (), (), ()> {
    /// Settles the data types of the roles that were not found.
    pub fn end_of_roles(self) {}
}

/// Looks for an impl on a unit that the macro did not see derived.
pub struct DeriveProbe<U>(PhantomData<U>);

impl<U> DeriveProbe<U> {
    /// The start of a chain of probes.
    pub const NEW: Self = Self(PhantomData);
}

/// What a chain of probes becomes after its first error, so that it finds no second.
pub struct Reported;

impl Reported {
    /// Ends a chain of role probes.
    pub fn end_of_roles(self) {}
}

/// Every trait that [`DeriveProbe`] looks for. A generic unit is probed with this bound on its type
/// parameters, under which a derived impl applies.
pub trait Derivable: Ord + Hash {}

macro_rules! fallbacks {
    ($($method:ident)*) => {$(
        /// Finds nothing.
        fn $method(self) -> Self {
            self
        }
    )*};
}

/// The methods that a probe falls back on. They let the chain go on.
pub trait NotFound: Sized {
    fallbacks! {
        is_shield is_damage_rule is_heal_rule
        derives_partial_eq derives_partial_ord derives_ord derives_hash
        derives_serialize derives_deserialize
    }
}

impl<P, S, R, H> NotFound for RoleProbe<P, S, R, H> {}
impl<U> NotFound for DeriveProbe<U> {}
impl NotFound for Reported {}

/// Declares a probe: an inherent method, which wins over [`NotFound`] wherever its impl applies,
/// and then asks for a trait that nothing implements.
macro_rules! probe {
    (impl[$($params:tt)*] $probe:ty, $method:ident, $subject:ident: $never:ident, $($text:tt)*) => {
        /// Implemented by nothing: it carries an error message.
        #[diagnostic::on_unimplemented($($text)*)]
        pub trait $never {}

        impl<$($params)*> $probe {
            /// Reports the impl.
            pub fn $method(self) -> Reported where $subject: $never {
                Reported
            }
        }
    };
}

probe!(
    impl[P: ShieldWith<S>, S, R, H] RoleProbe<P, S, R, H>, is_shield, P: NotAShield,
    message = "`{Self}` is a shield, and would absorb nothing here",
    label = "move it to `shields`",
    note = "its other hooks run under any key, so list it only there"
);

probe!(
    impl[P: DamageRuleWith<R>, S, R, H] RoleProbe<P, S, R, H>, is_damage_rule, P: NotADamageRule,
    message = "`{Self}` is a damage rule, and would see no hit here",
    label = "move it to `rules` or `outgoing`",
    note = "its other hooks run under any key, so list it only there"
);

probe!(
    impl[P: HealRuleWith<H>, S, R, H] RoleProbe<P, S, R, H>, is_heal_rule, P: NotAHealRule,
    message = "`{Self}` is a heal rule, and would see no healing here",
    label = "move it to `heal_rules`",
    note = "its other hooks run under any key, so list it only there"
);

/// Declares the probe for one derive. The macro already calls every `derives_` method of
/// [`NotFound`], so a line here and a supertrait of [`Derivable`] switch another on.
macro_rules! derive_probe {
    ($bound:path, $method:ident, $never:ident, $message:tt, $note:tt) => {
        probe!(
            impl[U: $bound] DeriveProbe<U>, $method, U: $never,
            message = $message,
            label = "move its `#[derive(..)]` below `#[health_pipeline]`",
            note = $note
        );
    };
}

derive_probe!(
    PartialEq,
    derives_partial_eq,
    PartialEqDerivedBelow,
    "`PartialEq` derived above `#[health_pipeline]` ignores the health and parts of `{Self}`",
    "if the impl is written by hand, add `manual_impls = [PartialEq]` to the attribute"
);

derive_probe!(
    PartialOrd,
    derives_partial_ord,
    PartialOrdDerivedBelow,
    "`PartialOrd` derived above `#[health_pipeline]` ignores the health and parts of `{Self}`",
    "if the impl is written by hand, add `manual_impls = [PartialOrd]` to the attribute"
);

derive_probe!(
    Ord,
    derives_ord,
    OrdDerivedBelow,
    "`Ord` derived above `#[health_pipeline]` ignores the health and parts of `{Self}`",
    "if the impl is written by hand, add `manual_impls = [Ord]` to the attribute"
);

derive_probe!(
    Hash,
    derives_hash,
    HashDerivedBelow,
    "`Hash` derived above `#[health_pipeline]` ignores the health and parts of `{Self}`",
    "if the impl is written by hand, add `manual_impls = [Hash]` to the attribute"
);
