//! The usual engine design: each unit owns a list of boxed rules and a list of boxed shields.

use super::inputs::{Hit, UnitSpec};
use super::{Contender, Tally};

trait Rule {
    fn apply(&mut self, hit: &Hit, amount: f32) -> f32;
}

trait Shield {
    /// Returns the damage that passes.
    fn absorb(&mut self, damage: i32) -> i32;
}

struct Affinity([(u32, f32); 2]);

impl Rule for Affinity {
    fn apply(&mut self, hit: &Hit, amount: f32) -> f32 {
        let matching = self.0.iter().filter(|(tags, _)| tags & hit.element.bits() != 0);
        matching.fold(amount, |amount, (_, factor)| amount * factor)
    }
}

struct Armor {
    kept: f32,
    flat: f32,
}

impl Rule for Armor {
    fn apply(&mut self, hit: &Hit, amount: f32) -> f32 {
        if hit.bypass_armor { amount } else { amount * self.kept - self.flat }
    }
}

struct Pool(i32);

impl Shield for Pool {
    fn absorb(&mut self, damage: i32) -> i32 {
        let taken = damage.min(self.0);
        self.0 -= taken;
        damage - taken
    }
}

pub struct Dynamic {
    health: i32,
    rules: Vec<Box<dyn Rule>>,
    shields: Vec<Box<dyn Shield>>,
}

impl Contender for Dynamic {
    const NAME: &str = "dynamic";
    type Hit = Hit;

    fn build(spec: &UnitSpec) -> Self {
        let unit = super::typical::Typical::build(spec);
        let armor = Armor { kept: unit.armor_kept, flat: unit.armor_flat };
        // A unit owns only the shields that it holds, which is the point of this design.
        let pools = [spec.overheal, spec.capacity].into_iter().filter(|&points| points > 0);
        Self {
            health: unit.health,
            rules: vec![Box::new(Affinity(unit.affinity)), Box::new(armor)],
            shields: pools.map(|points| Box::new(Pool(points)) as Box<dyn Shield>).collect(),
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
        let amount =
            self.rules.iter_mut().fold(hit.amount as f32, |amount, rule| rule.apply(hit, amount));
        let evaluated = (amount + 0.5) as i32;
        if evaluated <= 0 {
            return Tally::default();
        }
        let mut damage = evaluated;
        if !hit.bypass_shields {
            for shield in &mut self.shields {
                damage = shield.absorb(damage);
                if damage == 0 {
                    break;
                }
            }
        }
        let lost = damage.min(self.health);
        self.health -= lost;
        Tally::new(lost, evaluated - damage, self.health == 0)
    }
}
