//! Minecraft, Java Edition: armor that large hits pierce, and a window after each hit in which only
//! a larger one counts. Amounts are in hundredths of a point.
//!
//! Rules and figures: the Minecraft Wiki, "Armor"; NeoForge issue 3201.

use core::time::Duration;
use health_pipeline::{Clocks, Span, prelude::*};

const POINT: i32 = 100;
const TICK: Duration = Duration::from_millis(50);

#[health_pipeline(rules = [HurtWindow, Outfit])]
struct Player;

/// Worn armor. Each effective point removes 4% of a hit.
#[derive(Clone, Copy, Default, HealthPart)]
struct Outfit {
    armor: f64,
    toughness: f64,
}

const IRON: Outfit = Outfit { armor: 15.0, toughness: 0.0 };
const DIAMOND: Outfit = Outfit { armor: 20.0, toughness: 8.0 };

impl DamageRule for Outfit {
    const PRIORITY: i32 = DamageRulePriority::ARMOR;

    fn apply(&mut self, hit: &mut DamageContext, _: &Health) -> Flow {
        if !hit.bypasses(RuleBypass::ARMOR) {
            let damage = f64::from(hit.amount()) / f64::from(POINT);
            let pierced = self.armor - damage / (2.0 + self.toughness / 4.0);
            let effective = pierced.max(self.armor / 5.0).min(20.0);
            hit.scale(Factor::from_f64(1.0 - effective / 25.0).unwrap_or(Factor::ONE));
        }
        Flow::Continue
    }
}

/// For ten ticks after a hit, another deals only what it exceeds the largest by.
#[derive(Clone, Default)]
struct HurtWindow {
    left: Span,
    largest: i32,
}

impl DamageRule for HurtWindow {
    const PRIORITY: i32 = DamageRulePriority::GATE;

    fn apply(&mut self, hit: &mut DamageContext, _: &Health) -> Flow {
        if self.left.is_zero() {
            *self = Self { left: Span::new(TICK * 10), largest: hit.amount() };
        } else if hit.amount() > self.largest {
            hit.subtract(core::mem::replace(&mut self.largest, hit.amount()));
        } else {
            hit.cancel(DamageRejectionReason::Invincible);
        }
        Flow::Continue
    }
}

impl HealthPart for HurtWindow {
    fn next_due(&self, _: &Health) -> Clocks {
        if self.left.is_zero() { Clocks::NEVER } else { Clocks::due(TimeMode::Game, self.left) }
    }

    fn advance(&mut self, elapsed: Clocks, _: &Health) {
        self.left -= elapsed.game;
    }
}

/// Deals `points`, and returns the points lost.
fn hurt(player: &mut Player, points: i32) -> f64 {
    f64::from(player.take_damage(points * POINT).final_applied()) / f64::from(POINT)
}

fn main() {
    for (name, outfit) in [("nothing", Outfit::default()), ("iron", IRON), ("diamond", DIAMOND)] {
        let mut player = Player::new(20 * POINT).with_outfit(outfit);
        let lost = [3, 3, 7, 3].map(|points| {
            player.tick(TICK * 4);
            hurt(&mut player, points)
        });
        println!("hits of 3, 3, 7 and 3, four ticks apart, wearing {name}: {lost:?}");
    }
}

#[cfg(test)]
mod minecraft_wiki_and_neoforge_3201 {
    use super::*;

    fn wearing(outfit: Outfit) -> Player {
        Player::new(100 * POINT).with_outfit(outfit)
    }

    #[test]
    fn within_a_window_only_the_excess_counts() {
        let mut player = wearing(Outfit::default());
        assert_eq!([1, 4, 4].map(|points| hurt(&mut player, points)), [1.0, 3.0, 0.0]);
    }

    #[test]
    fn a_larger_hit_does_not_restart_the_window() {
        let mut player = wearing(Outfit::default());
        hurt(&mut player, 1);
        player.tick(TICK * 9);
        assert_eq!(hurt(&mut player, 4), 3.0);
        player.tick(TICK);
        assert_eq!(hurt(&mut player, 4), 4.0);
    }

    #[test]
    fn the_window_compares_hits_before_armor() {
        let mut player = wearing(DIAMOND);
        assert_eq!([10, 10].map(|points| hurt(&mut player, points)), [3.0, 0.0]);
    }

    /// These figures follow from the published formula.
    #[test]
    fn large_hits_pierce_armor() {
        assert_eq!(hurt(&mut wearing(DIAMOND), 10), 3.0);
        assert_eq!(hurt(&mut wearing(DIAMOND), 20), 8.0);
        assert_eq!(hurt(&mut wearing(IRON), 40), 35.2);
    }
}
