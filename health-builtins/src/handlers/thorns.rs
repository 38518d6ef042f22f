use super::drawn_blood::drawn_blood;
use health_core::{
    DamageContext, DamageResult, DamageTag, EventSink, Factor, FollowUp, Health, HealthPart, Party,
};

/// Answers each hit that takes health, a killing blow too, with a hit on the attacker.
///
/// The answer is a share of the health lost, rounded half up, plus a flat amount. It is tagged
/// [`REFLECT`](DamageTag::REFLECT) and credits this unit. Reflected and self-inflicted hits get no
/// answer. [`attack`](health_core::attack) delivers it; after any other call it arrives as a
/// [`FollowUp`](health_core::HealthEvent::FollowUp) event.
///
/// Each pulse of damage over time counts as a hit, for the flat amount too. To leave pulses out,
/// name tags that they lack in [`for_tags`](Self::for_tags), such as `MELEE`.
///
/// ```
/// use health_pipeline::prelude::*;
///
/// #[health_pipeline(handlers = [Thorns])]
/// struct Hedgehog;
///
/// let spines = Thorns::new(Factor::percent(50)).with_flat(2).for_tags(DamageTag::MELEE);
/// let mut a = Hedgehog::new(100).with_thorns(spines);
/// let mut b = Hedgehog::new(100).with_thorns(spines);
/// attack(&mut a, &mut b, &DamageContext::new(10).with_tags(DamageTag::MELEE));
/// assert_eq!((a.current(), b.current()), (93, 90));
/// ```
#[doc(alias = "ThornsRule", alias = "Reflect", alias = "Retaliation")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Thorns {
    /// The share of the health lost that goes back.
    pub factor: Factor,
    /// The points that go back on top of that.
    pub flat: i32,
    /// A hit needs one of these. `DamageTag::all()` stands for every hit, untagged ones too.
    pub tags: DamageTag,
}

impl Thorns {
    /// Sends back `factor` of the health lost.
    #[inline]
    pub const fn new(factor: Factor) -> Self {
        Self { factor, flat: 0, tags: DamageTag::all() }
    }

    /// Sends back `points`, however much health was lost.
    #[inline]
    pub const fn flat(points: i32) -> Self {
        Self::new(Factor::ZERO).with_flat(points)
    }

    /// Sends back `points` on top of the share.
    #[inline]
    #[must_use]
    pub const fn with_flat(self, points: i32) -> Self {
        Self { flat: points, ..self }
    }

    /// Only for hits with any of `tags`.
    #[inline]
    #[must_use]
    pub const fn for_tags(self, tags: DamageTag) -> Self {
        Self { tags, ..self }
    }
}

/// Sends nothing back.
impl Default for Thorns {
    #[inline]
    fn default() -> Self {
        Self::flat(0)
    }
}

impl HealthPart for Thorns {
    #[inline(always)]
    fn on_damage(
        &mut self,
        hit: &DamageContext,
        result: &DamageResult,
        _: &Health,
        _: &mut impl EventSink,
    ) -> Option<FollowUp> {
        let points = self.factor.of(drawn_blood(self.tags, hit, result)?).saturating_add(self.flat);
        (points > 0).then_some(FollowUp::damage(Party::Other, points).with_tags(DamageTag::REFLECT))
    }
}
