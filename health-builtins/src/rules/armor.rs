use crate::ForTags;
use health_core::{
    DamageContext, DamageRule, DamageRulePriority, DamageTag, Factor, Flow, Health, HealthPart,
    RuleBypass,
};

/// Removes a share of each hit, then a flat amount. [`RuleBypass::ARMOR`] and true damage skip it.
///
/// ```
/// use health_pipeline::prelude::*;
///
/// #[health_pipeline(rules = [Armor])]
/// struct Guard;
///
/// let mut guard = Guard::new(100).with_armor(Armor::new(Factor::percent(25), 5));
/// assert_eq!(guard.take_damage(40).final_applied(), 25);
/// ```
#[doc(alias = "ArmorRule", alias = "Armour")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Armor {
    pub(crate) kept: Factor,
    flat: i32,
}

impl Armor {
    /// Removes `factor_removed` of each hit, at most all of it, and then `flat` points. Negative
    /// armor adds points.
    #[inline]
    pub const fn new(factor_removed: Factor, flat: i32) -> Self {
        Self { kept: factor_removed.complement(), flat }
    }

    /// Removes `points` from each hit.
    #[inline]
    pub const fn flat(points: i32) -> Self {
        Self { kept: Factor::ONE, flat: points }
    }

    /// Removes `percent` of each hit, at most all of it.
    #[inline]
    pub const fn percent(percent: u32) -> Self {
        Self::new(Factor::percent(percent), 0)
    }

    /// This armor, for hits with any of `tags` only. List it as `ForTags<Armor>`.
    #[inline]
    pub const fn for_tags(self, tags: DamageTag) -> ForTags<Self> {
        ForTags::new(tags, self)
    }

    /// The share of each hit that is removed.
    #[inline]
    pub const fn factor_removed(&self) -> Factor {
        self.kept.complement()
    }

    /// The points that are removed after the share.
    #[inline]
    pub const fn flat_removed(&self) -> i32 {
        self.flat
    }
}

impl HealthPart for Armor {
    const HAS_HOOKS: bool = false;
}

impl DamageRule for Armor {
    const PRIORITY: i32 = DamageRulePriority::ARMOR;

    #[inline(always)]
    fn apply(&mut self, hit: &mut DamageContext, _: &Health) -> Flow {
        if !hit.bypasses(RuleBypass::ARMOR) {
            hit.scale(self.kept);
            hit.subtract(self.flat);
        }
        Flow::Continue
    }
}
