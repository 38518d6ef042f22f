//! What holds for all of the parts.

use crate::support::*;
use health_pipeline::prelude::*;

#[health_pipeline(
    rules = [Team, Crit, Execute, Affinity, Scale, Armor, plate: ForTags<Armor>, Round, Clamp, NonLethal, Thresholds],
    heal_rules = [AntiHeal, LowHealthBoost, HealingModifier, HealAbsorb],
    shields = [
        Overheal, Capacity<Reduction>, Reduction, ShieldChain<(Capacity, Capacity)>,
        ShieldShare<Capacity>, ShieldGate<Capacity>,
    ],
    handlers = [Lifesteal, Thorns, ExtraLife, LastDamage, Contributors],
)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Everything;

#[test]
fn every_default_is_harmless() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut full, mut bare) = (Everything::new(200), Dummy::new(200));
    for _ in 0..2000 {
        let (amount, tags) =
            (random.i32(-5..90), DamageTag::from_bits_retain(random.u32(..) & random.u32(..)));
        let hit = hit(amount, tags).with_multiplier(percent(random.u32(1..200))).with_team(0);
        let mut attacker = hurt(Everything::new(100), 50);
        assert_eq!(attack(&mut attacker, &mut full, &hit), bare.apply_damage(&hit));
        assert_eq!(attacker.current(), 50);
        assert_eq!(full.heal(amount / 2), bare.heal(amount / 2));
        assert_eq!(full.revive(), bare.revive());
    }
}
