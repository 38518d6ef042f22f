//! What all timed parts have in common.

use core::time::Duration;
use health_pipeline::prelude::*;

#[health_pipeline(
    rules = [Stack<Armor>],
    shields = [ShieldPool, Overheal<Decay>, Rechargeable],
    effects = [Dot, Hot, Regeneration],
    handlers = [Invincibility, CombatState, MaxHealthModifiers],
)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Defaults;

#[test]
fn the_defaults_are_harmless_and_idle() {
    let mut unit = Defaults::new(100);
    assert!(unit.next_due().is_never());
    unit.take_damage(10);
    unit.take_damage(10);
    unit.tick(Duration::MAX);
    assert_eq!(unit.heal(50).restored(), 20);
    assert_eq!(unit, Defaults::new(100));
}

#[test]
fn options_and_free_slots_cost_no_more_than_their_data() {
    assert_eq!(size_of::<Overheal>(), 8);
    assert_eq!(
        size_of::<Stack<Armor, 2>>() - size_of::<Stack<Armor, 1>>(),
        size_of::<Armor>() + 12
    );
}
