//! What lifesteal and thorns count.

use crate::for_tags::selects;
use health_core::{DamageContext, DamageResult, DamageTag};

/// The health that a hit with one of `tags` took, if any, unless it was reflected or self-inflicted.
#[inline(always)]
pub(super) const fn drawn_blood(
    tags: DamageTag,
    hit: &DamageContext,
    result: &DamageResult,
) -> Option<i32> {
    let excluded = hit.has_any(DamageTag::REFLECT) | hit.is_self_inflicted();
    let counts = result.applied() & selects(tags, hit.tags()) & !excluded;
    if counts { Some(result.final_applied()) } else { None }
}
