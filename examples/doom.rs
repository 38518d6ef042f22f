//! Doom: armor takes a share of each hit, rounded down, for as long as it has points.
//!
//! Rules and figures: doomwiki.org, "Armors".

use health_pipeline::prelude::*;

type Vest = ShieldShare<Capacity>;

const GREEN: Vest = ShieldShare::new(Factor::ratio(1, 3), Rounding::Down, Capacity::new(100));
const BLUE: Vest = ShieldShare::new(Factor::ratio(1, 2), Rounding::Down, Capacity::new(200));

#[health_pipeline(shields = [armor: Vest])]
struct Marine;

fn main() {
    for (name, vest) in [("no", Vest::default()), ("green", GREEN), ("blue", BLUE)] {
        let mut marine = Marine::new(100).with_armor(vest);
        print!("{name} armor:");
        while marine.is_alive() {
            marine.take_damage(24);
            print!(" {}+{}", marine.current(), marine.shield_level().points);
        }
        println!();
    }
}

#[cfg(test)]
mod doomwiki_armors {
    use super::*;

    /// What a hit of 15 costs the armor, and what it costs health.
    fn split(vest: Vest) -> (i32, i32) {
        let result = Marine::new(100).with_armor(vest).take_damage(15);
        (result.absorbed(), result.final_applied())
    }

    #[test]
    fn green_takes_a_third_and_blue_a_half_rounded_down() {
        assert_eq!(split(GREEN), (5, 10));
        assert_eq!(split(BLUE), (7, 8));
    }

    /// This figure follows from the rule.
    #[test]
    fn armor_takes_no_more_than_it_has() {
        let mut worn = GREEN;
        worn.inner.set_points(3);
        assert_eq!(split(worn), (3, 12));
    }
}
