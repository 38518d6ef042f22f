//! The Knight, declared with this library.

use super::inputs::{Hit, UnitSpec};
use super::{Contender, Tally};
use health_pipeline::prelude::*;

#[health_pipeline(rules = [Armor, Affinity], shields = [Overheal, Capacity])]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knight;

#[inline(always)]
pub fn context(hit: &Hit) -> DamageContext {
    DamageContext::new(hit.amount)
        .with_tags(hit.element)
        .with_bypass(if hit.bypass_armor { RuleBypass::ARMOR } else { RuleBypass::empty() })
        .with_shield_bypass(hit.bypass_shields)
}

#[inline(always)]
pub fn tally(result: DamageResult) -> Tally {
    Tally::new(result.final_applied(), result.absorbed(), result.killed())
}

impl Contender for Knight {
    const NAME: &str = "health-pipeline";
    type Hit = DamageContext;

    fn build(spec: &UnitSpec) -> Self {
        let with_row = |table: Affinity, (tag, percent)| table.with(tag, Factor::percent(percent));
        let mut knight = Knight::new(spec.max)
            .with_armor(Armor::new(Factor::percent(spec.armor_percent), spec.armor_flat))
            .with_affinity(spec.affinity.into_iter().fold(Affinity::new(), with_row))
            .with_overheal(Overheal::new(spec.overheal))
            .with_capacity(Capacity::new(spec.capacity));
        knight.overheal.add_temp(spec.overheal);
        if spec.dead {
            knight.kill();
        }
        knight
    }

    #[inline(always)]
    fn describe(hit: &Hit) -> DamageContext {
        context(hit)
    }

    #[inline(always)]
    fn hit(&mut self, hit: &DamageContext) -> Tally {
        tally(self.apply_damage(hit))
    }
}
