use crate::for_tags::selects;
use core::hint::select_unpredictable;
use health_core::{
    DamageContext, DamageRule, DamageRulePriority, DamageTag, Flow, Health, HealthPart,
};

/// Hits with some tags leave the unit at least 1 health. List it under `rules`.
///
/// It runs behind the shields, at `SHIELDS + CLAMP`, so they absorb in full. What it holds back
/// counts as prevented.
///
/// ```
/// use health_pipeline::prelude::*;
///
/// #[health_pipeline(rules = [NonLethal = NonLethal::new(DamageTag::POISON)])]
/// struct Miner;
///
/// let mut miner = Miner::new(20);
/// miner.apply_damage(&DamageContext::new(99).with_tags(DamageTag::POISON));
/// assert_eq!(miner.current(), 1);
/// assert!(miner.take_damage(1).killed());
/// ```
#[doc(alias = "Unkillable", alias = "Buddha")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NonLethal {
    /// A hit with any of these cannot kill. `DamageTag::all()` stands for every hit, untagged ones
    /// too. The default is none.
    pub tags: DamageTag,
}

impl NonLethal {
    /// No hit kills.
    pub const ALL: Self = Self::new(DamageTag::all());

    /// Hits with any of `tags` do not kill.
    #[inline]
    pub const fn new(tags: DamageTag) -> Self {
        Self { tags }
    }
}

impl HealthPart for NonLethal {
    const HAS_HOOKS: bool = false;
}

impl DamageRule for NonLethal {
    const PRIORITY: i32 = DamageRulePriority::SHIELDS + DamageRulePriority::CLAMP;

    #[inline(always)]
    fn apply(&mut self, hit: &mut DamageContext, victim: &Health) -> Flow {
        let spares = selects(self.tags, hit.tags());
        hit.at_most(select_unpredictable(spares, victim.current().wrapping_sub(1), i32::MAX));
        Flow::Continue
    }
}
