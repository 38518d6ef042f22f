//! StarCraft: Brood War: shields first, then body armor, then size, all in 256ths of a point.
//!
//! Rules and figures: Liquipedia, "Damage Order of Operations"; starcraftai.com, "Damage".

use health_pipeline::prelude::*;

const POINT: i32 = 256;
const EXPLOSIVE: DamageTag = DamageTag::custom(0);
const CONCUSSIVE: DamageTag = DamageTag::custom(1);
const BEHIND_SHIELDS: i32 = DamageRulePriority::SHIELDS + 1;

const SMALL: Affinity = size(50, 100);
const MEDIUM: Affinity = size(75, 50);
const LARGE: Affinity = size(100, 25);

const fn size(explosive: u32, concussive: u32) -> Affinity {
    Affinity::new()
        .with(EXPLOSIVE, Factor::percent(explosive))
        .with(CONCUSSIVE, Factor::percent(concussive))
}

#[health_pipeline(
    shields = [plasma: Capacity],
    rules = [
        #[priority(BEHIND_SHIELDS)] Armor,
        #[priority(BEHIND_SHIELDS)] size: Affinity,
        // Half a point always gets through, unless the shields took part of the hit.
        #[priority(BEHIND_SHIELDS)]
        #[when(|_, hit| hit.absorbed() == 0)]
        minimum: Clamp = Clamp::at_least(POINT / 2),
    ],
)]
#[derive(Clone)]
struct Unit;

fn unit(health: i32, shields: i32, armor: i32, size: Affinity) -> Unit {
    Unit::new(health * POINT)
        .with_plasma(Capacity::new(shields * POINT))
        .with_armor(Armor::flat(armor * POINT))
        .with_size(size)
}

fn weapon(damage: i32, kind: DamageTag) -> DamageContext {
    DamageContext::new(damage * POINT).with_tags(kind)
}

fn hits_to_kill(mut unit: Unit, hit: &DamageContext) -> Option<u32> {
    (1..10_000).find(|_| unit.apply_damage(hit).killed())
}

fn main() {
    for (name, size) in [("small", SMALL), ("medium", MEDIUM), ("large", LARGE)] {
        let kinds =
            [("normal", DamageTag::empty()), ("explosive", EXPLOSIVE), ("concussive", CONCUSSIVE)];
        for (kind_name, kind) in kinds {
            if let Some(hits) = hits_to_kill(unit(100, 60, 1, size), &weapon(20, kind)) {
                println!("20 {kind_name} on a {name} unit: {hits} hits");
            }
        }
    }
}

#[cfg(test)]
mod liquipedia_and_starcraftai {
    use super::*;

    fn lost(mut unit: Unit, hit: DamageContext) -> f64 {
        f64::from(unit.apply_damage(&hit).final_applied()) / f64::from(POINT)
    }

    #[test]
    fn what_passes_the_shields_loses_armor_and_is_then_scaled() {
        assert_eq!(lost(unit(100, 60, 1, SMALL), weapon(70, EXPLOSIVE)), 4.5);
        assert_eq!(lost(unit(100, 0, 3, MEDIUM), weapon(10, EXPLOSIVE)), 5.25);
        assert_eq!(lost(unit(100, 0, 1, LARGE), weapon(10, CONCUSSIVE)), 2.25);
    }

    #[test]
    fn the_37th_hit_of_5_kills() {
        let hit = weapon(5, DamageTag::empty());
        assert_eq!(hits_to_kill(unit(100, 60, 1, SMALL), &hit), Some(37));
    }

    #[test]
    fn half_a_point_passes_unless_a_shield_absorbed_some() {
        assert_eq!(lost(unit(100, 0, 9, LARGE), weapon(5, CONCUSSIVE)), 0.5);
        assert_eq!(lost(unit(100, 1, 9, LARGE), weapon(5, CONCUSSIVE)), 0.0);
    }
}
