use health_core::{DamageContext, Factor, Health, HealthPart, Incoming, Shield, ShieldLevel};

/// A shield that never runs out: it prevents a flat amount of each hit, and then a share.
///
/// What passes is rounded half up. Unlike [`Armor`](crate::Armor), it has a place among the
/// shields, works on true damage, and is skipped by a hit that bypasses shields.
///
/// It has no state, so it rounds each pulse of an effect by itself, and 50% lets every pulse of 1
/// through. Where pulses are small, use [`Armor`](crate::Armor): rules carry their remainder, also
/// behind the shields.
///
/// ```
/// use health_pipeline::prelude::*;
///
/// #[health_pipeline(shields = [Reduction = Reduction::new(10, Factor::percent(50))])]
/// struct Turtle;
///
/// let result = Turtle::new(100).take_damage(40);
/// assert_eq!((result.prevented(), result.final_applied()), (25, 15));
/// ```
#[doc(alias = "ReductionShield", alias = "DamageReduction")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reduction {
    flat: i32,
    pub(crate) kept: Factor,
}

impl Reduction {
    /// Prevents `flat` points of each hit, and then `factor_removed` of the rest. It never adds any.
    #[inline]
    pub const fn new(flat: i32, factor_removed: Factor) -> Self {
        Self { flat, kept: factor_removed.complement() }
    }

    /// Prevents `points` of each hit.
    #[inline]
    pub const fn flat(points: i32) -> Self {
        Self::new(points, Factor::ZERO)
    }

    /// The points that are prevented first.
    #[inline]
    pub const fn flat_removed(&self) -> i32 {
        self.flat
    }

    /// The share of the rest that is prevented.
    #[inline]
    pub const fn factor_removed(&self) -> Factor {
        self.kept.complement()
    }

    /// How many of `damage`'s points it would prevent.
    #[inline(always)]
    pub(super) const fn stops(&self, damage: &Incoming) -> i32 {
        let mut rest = *damage;
        rest.prevent(self.flat);
        damage.remaining().wrapping_sub(self.kept.of(rest.remaining()))
    }
}

impl HealthPart for Reduction {
    const HAS_HOOKS: bool = false;
}

impl Shield for Reduction {
    const ACCEPTS_EMPTY: bool = true;

    #[inline(always)]
    fn absorb(&mut self, damage: &mut Incoming, _: &DamageContext, _: &Health) {
        damage.prevent(self.stops(damage));
    }

    #[inline(always)]
    fn level(&self) -> ShieldLevel {
        ShieldLevel::NONE
    }
}
