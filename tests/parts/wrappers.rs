//! `ForTags`, `ShieldShare`, `ShieldGate` and `ShieldChain`.

use crate::support::*;
use health_pipeline::{DamageRuleWith, HealRuleWith, ShieldWith, prelude::*};

#[health_pipeline(shields = [
    ward: ForTags<Capacity>,
    vest: ShieldShare<Capacity>,
    bubble: ShieldGate<Capacity>,
    chain: ShieldChain<(Capacity, ShieldChain<(Reduction, Capacity)>)>,
])]
struct Unit;

#[test]
fn a_ward_absorbs_only_its_own_portion() {
    let mut unit = Unit::new(100).with_ward(ForTags::new(FIRE, Capacity::new(50)));
    let result = unit.apply_compound(&[hit(30, PHYSICAL), hit(20, FIRE), hit(1, UNTAGGED)]);
    assert_eq!(
        (result.absorbed(), result.final_applied(), unit.shield_level().points),
        (20, 31, 30)
    );
}

#[test]
fn a_share_is_of_what_reaches_it_and_at_most_all_of_that() {
    for (share, rounding, absorbed) in [
        (50, Rounding::Down, 7),
        (50, Rounding::Up, 8),
        (0, Rounding::Up, 0),
        (900, Rounding::Down, 15),
    ] {
        let vest = ShieldShare::new(percent(share), rounding, Capacity::new(100));
        let unit =
            &mut Unit::new(100).with_ward(ForTags::new(FIRE, Capacity::new(5))).with_vest(vest);
        assert_eq!(split(unit, hit(20, FIRE)), (5 + absorbed, 0, 15 - absorbed));
        assert_eq!(unit.vest.inner.points(), 100 - absorbed);
    }
}

#[test]
fn a_gate_swallows_nothing_of_a_hit_that_it_took_no_part_of() {
    let gated = || Unit::new(100).with_bubble(ShieldGate::new(Capacity::new(10)));
    assert_eq!(lost(&mut gated(), hit(30, FIRE).bypassing_shields()), 30);
    let unit = &mut gated().with_ward(ForTags::new(FIRE, Capacity::new(5)));
    assert_eq!([30, 30].map(|amount| split(unit, hit(amount, FIRE))), [(15, 15, 0), (0, 0, 30)]);
}

#[test]
fn a_gate_swallows_the_rest_of_the_swing_that_broke_it_and_no_more() {
    let mut unit = Unit::new(100).with_bubble(ShieldGate::new(Capacity::new(10)));
    let swing = [hit(10, PHYSICAL), hit(20, FIRE)];
    assert_eq!(unit.apply_compound(&swing).prevented(), 20);
    assert_eq!(lost(&mut unit, hit(5, FIRE)), 5);
    assert_eq!(unit.apply_compound(&swing).final_applied(), 30);
}

#[test]
fn nested_chains_absorb_in_order_and_add_up() {
    let inner = ShieldChain::new((Reduction::new(0, percent(50)), Capacity::new(8)));
    let unit = &mut Unit::new(100).with_chain(ShieldChain::new((Capacity::new(10), inner)));
    assert_eq!(unit.shield_level(), ShieldLevel::new(18, 18));
    assert_eq!(split(unit, hit(20, UNTAGGED)), (15, 5, 0));
    assert_eq!(unit.shield_level(), ShieldLevel::new(3, 18));
}

type Wrapped<S> = ForTags<ShieldShare<ShieldGate<ShieldChain<(Capacity, Option<S>)>>>>;

fn wrapped<S>(first: Capacity, shield: S) -> Wrapped<S> {
    let gate = ShieldGate::new(ShieldChain::new((first, Some(shield))));
    ForTags::new(FIRE, ShieldShare::new(percent(50), Rounding::Down, gate))
}

#[test]
fn hooks_reach_a_shield_through_every_wrapper() {
    #[health_pipeline(shields = [deep: Wrapped<Overheal>])]
    struct Onion;

    let mut onion =
        Onion::new(100).with_deep(wrapped(Capacity::new(0), Overheal::new(30).with_spill()));
    assert_eq!(onion.heal(50).spilled(), 30);
    assert_eq!(onion.shield_level(), ShieldLevel { points: 30, max: 30, overheal: 30 });
    assert_eq!(split(&mut onion, hit(100, FIRE)), (30, 20, 50));
}

#[test]
fn a_wrapped_shield_is_not_shown_an_empty_hit() {
    /// Stops one whole hit.
    #[derive(Clone, Default, HealthPart)]
    struct Charge(i32);
    impl Shield for Charge {
        fn absorb(&mut self, damage: &mut Incoming, _: &DamageContext, _: &Health) {
            damage.prevent(i32::MAX * core::mem::take(&mut self.0));
        }
        fn level(&self) -> ShieldLevel {
            ShieldLevel::NONE
        }
    }
    #[health_pipeline(shields = [deep: Wrapped<Charge>])]
    struct Onion;

    let onion = &mut Onion::new(100).with_deep(wrapped(Capacity::new(5), Charge(1)));
    for unseen in [hit(10, COLD), hit(1, FIRE), hit(10, FIRE), hit(10, FIRE).bypassing_shields()] {
        onion.apply_damage(&unseen);
    }
    assert_eq!([10, 10].map(|amount| lost(onion, hit(amount, FIRE))), [5, 10]);
}

#[test]
fn data_reaches_a_part_through_every_wrapper() {
    /// Takes the game's number off each hit and heal.
    #[derive(Clone, Default, HealthPart)]
    struct Toll;
    impl DamageRuleWith<i32> for Toll {
        const PRIORITY: i32 = 0;
        fn apply_with(&mut self, hit: &mut DamageContext, _: &Health, toll: &i32) -> Flow {
            hit.subtract(*toll);
            Flow::Continue
        }
    }
    impl HealRuleWith<i32> for Toll {
        const PRIORITY: i32 = 0;
        fn apply_with(&mut self, heal: &mut HealContext, _: &Health, toll: &i32) -> Flow {
            heal.subtract(*toll);
            Flow::Continue
        }
    }
    impl ShieldWith<i32> for Toll {
        fn absorb_with(
            &mut self,
            damage: &mut Incoming,
            _: &DamageContext,
            _: &Health,
            toll: &i32,
        ) {
            damage.prevent(*toll);
        }
        fn level(&self) -> ShieldLevel {
            ShieldLevel::NONE
        }
    }
    #[health_pipeline(
        rules = [on_hits: ForTags<Toll>],
        heal_rules = [on_heals: ForTags<Toll> = ForTags::new(COLD, Toll)],
        shields = [deep: Wrapped<Toll> = wrapped(Capacity::new(0), Toll)],
        data = i32,
    )]
    struct Bridge;

    let mut bridge = Bridge::new(100);
    let bridge = &mut bridge.with_data(&3);
    assert_eq!(split(bridge, hit(40, FIRE)), (0, 3, 34));
    let heals = [COLD, FIRE].map(|tags| HealContext::new(10).with_tags(tags));
    assert_eq!(heals.map(|heal| bridge.apply_heal(&heal).restored()), [7, 10]);
}

#[test]
fn a_share_of_small_pulses_adds_up() {
    for rounding in [Rounding::Down, Rounding::Up, Rounding::HalfUp] {
        let vest = ShieldShare::new(percent(50), rounding, Capacity::new(500));
        let mut unit = Unit::new(1000).with_vest(vest);
        assert_eq!((0..100).map(|_| lost(&mut unit, hit(1, DamageTag::PERIODIC))).sum::<i32>(), 50);
    }
}
