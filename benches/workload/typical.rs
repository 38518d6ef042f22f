//! What a good gameplay programmer writes: a struct, `f32` factors, `if`s and early returns.

use super::inputs::{Hit, UnitSpec};
use super::{Contender, Tally};

#[derive(Clone, Copy, Debug)]
pub struct Typical {
    pub health: i32,
    pub max: i32,
    pub armor_flat: f32,
    pub armor_kept: f32,
    pub affinity: [(u32, f32); 2],
    pub overheal: i32,
    pub shield: i32,
}

impl Contender for Typical {
    const NAME: &str = "typical";
    type Hit = Hit;

    fn build(spec: &UnitSpec) -> Self {
        Self {
            health: if spec.dead { 0 } else { spec.max },
            max: spec.max,
            armor_flat: spec.armor_flat as f32,
            armor_kept: 1.0 - spec.armor_percent as f32 / 100.0,
            affinity: spec.affinity.map(|(tag, percent)| (tag.bits(), percent as f32 / 100.0)),
            overheal: spec.overheal,
            shield: spec.capacity,
        }
    }

    #[inline(always)]
    fn describe(hit: &Hit) -> Hit {
        *hit
    }

    #[inline(always)]
    fn hit(&mut self, hit: &Hit) -> Tally {
        if self.health <= 0 || hit.amount <= 0 {
            return Tally::default();
        }
        let mut amount = hit.amount as f32;
        for &(tags, factor) in &self.affinity {
            if tags & hit.element.bits() != 0 {
                amount *= factor;
            }
        }
        if !hit.bypass_armor {
            amount = amount * self.armor_kept - self.armor_flat;
        }
        let mut damage = (amount + 0.5) as i32;
        if damage <= 0 {
            return Tally::default();
        }
        let mut absorbed = 0;
        if !hit.bypass_shields {
            for pool in [&mut self.overheal, &mut self.shield] {
                if *pool > 0 {
                    let taken = damage.min(*pool);
                    *pool -= taken;
                    damage -= taken;
                    absorbed += taken;
                    if damage == 0 {
                        return Tally::new(0, absorbed, false);
                    }
                }
            }
        }
        let lost = damage.min(self.health);
        self.health -= lost;
        Tally::new(lost, absorbed, self.health == 0)
    }
}
