//! World of Warcraft: a refreshed effect keeps up to 30% of its duration ("pandemic"), and a last
//! part of an interval deals its share.
//!
//! Rules and figures: SimulationCraft issues 3487 and 5319.

use core::time::Duration;
use health_pipeline::prelude::*;

const SECOND: Duration = Duration::from_secs(1);

#[health_pipeline(effects = [Dot])]
struct Target;

/// Each spell has a key of its own, so that casting it again refreshes it.
fn spell(key: u16, amount: i32, interval: Duration, duration: Duration) -> Periodic {
    Periodic::new(amount, interval, duration).with_key(key).with_mode(StackMode::CarryOver)
}

/// Lets time pass, and returns the damage of each pulse.
fn pulses(target: &mut Target, elapsed: Duration) -> Vec<i32> {
    let mut amounts = Vec::new();
    target
        .observed(|event| {
            if let HealthEvent::Damaged { amount, .. } = event {
                amounts.push(amount);
            }
        })
        .tick(elapsed);
    amounts
}

fn main() -> Result<(), PartError> {
    let curse = spell(1, 300, SECOND * 5 / 2, SECOND * 12);
    let mut target = Target::new(100_000);
    for wait in [SECOND * 10, SECOND * 4, SECOND * 20] {
        target.apply_dot(curse)?;
        for effect in target.dot.iter() {
            println!("cast: {:?} left", effect.remaining);
        }
        println!("the next {wait:?}: {:?}", pulses(&mut target, wait));
    }
    Ok(())
}

#[cfg(test)]
mod simulationcraft_3487_and_5319 {
    use super::*;

    /// The time left on each effect after a spell is cast, and cast again `after` seconds later.
    fn refreshed(duration: u32, after: u32) -> Vec<Duration> {
        let (mut target, spell) =
            (Target::new(100_000), spell(1, 10, SECOND * 2, SECOND * duration));
        target.apply_dot(spell).unwrap();
        target.tick(SECOND * after);
        target.apply_dot(spell).unwrap();
        target.dot.iter().map(|effect| effect.remaining).collect()
    }

    #[test]
    fn a_refresh_keeps_what_was_left_up_to_30_percent() {
        assert_eq!(refreshed(30, 0), [SECOND * 39]);
        assert_eq!(refreshed(24, 20), [SECOND * 28]);
    }

    /// These figures follow from the rule.
    #[test]
    fn a_last_part_interval_deals_its_share() {
        let mut target = Target::new(100_000);
        target.apply_dot(spell(1, 300, SECOND * 5 / 2, SECOND * 12)).unwrap();
        assert_eq!(pulses(&mut target, SECOND * 12), [300, 300, 300, 300, 240]);
        assert!(target.dot.is_empty());
    }
}
