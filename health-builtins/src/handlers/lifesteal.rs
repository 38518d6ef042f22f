use super::drawn_blood::drawn_blood;
use health_core::{
    DamageContext, DamageResult, DamageTag, EventSink, Factor, FollowUp, Health, HealthPart, Party,
};

/// Heals a unit by a share of the health that its [attacks](health_core::attack) take.
///
/// Overkill and what shields absorb give nothing, and nor do reflected and self-inflicted hits. The
/// heal is rounded half up, and runs the unit's heal rules.
///
/// ```
/// use health_pipeline::prelude::*;
///
/// #[health_pipeline(handlers = [Lifesteal = Lifesteal::new(Factor::percent(50))])]
/// struct Vampire;
/// #[health_pipeline]
/// struct Rat;
///
/// let mut vampire = Vampire::new(100);
/// vampire.set_current(50);
/// attack(&mut vampire, &mut Rat::new(6), &DamageContext::new(40));
/// assert_eq!(vampire.current(), 53);
/// ```
#[doc(alias = "LifestealRule", alias = "Leech", alias = "Vampirism")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lifesteal {
    /// The share of the health taken that comes back.
    pub factor: Factor,
    /// A hit needs one of these. `DamageTag::all()` stands for every hit, untagged ones too.
    pub tags: DamageTag,
}

impl Lifesteal {
    /// Heals by `factor` of the health that each hit takes.
    #[inline]
    pub const fn new(factor: Factor) -> Self {
        Self { factor, tags: DamageTag::all() }
    }

    /// Only for hits with any of `tags`.
    #[inline]
    #[must_use]
    pub const fn for_tags(self, tags: DamageTag) -> Self {
        Self { tags, ..self }
    }
}

/// Steals nothing.
impl Default for Lifesteal {
    #[inline]
    fn default() -> Self {
        Self::new(Factor::ZERO)
    }
}

impl HealthPart for Lifesteal {
    #[inline(always)]
    fn on_damage_dealt(
        &mut self,
        hit: &DamageContext,
        result: &DamageResult,
        _: &Health,
        _: &mut impl EventSink,
    ) -> Option<FollowUp> {
        let points = self.factor.of(drawn_blood(self.tags, hit, result)?);
        (points > 0).then_some(FollowUp::heal(Party::This, points))
    }
}
