//! `Team`, `Execute`, `Scale`, `Round`, `Clamp` and `NonLethal`.

use crate::support::*;
use health_pipeline::prelude::*;

#[health_pipeline(
    rules = [Team, Execute, Scale, Armor, Round, Clamp, NonLethal],
    outgoing = [finisher: Execute, power: Scale],
    heal_rules = [heal_round: Round, heal_clamp: Clamp],
    shields = [Capacity],
)]
struct Unit;

#[test]
fn only_hits_within_one_team_are_friendly() {
    let on = |id| Unit::new(100).with_team(Team { id, ..Team::NEUTRAL });
    let teams = [None, Some(0), Some(u16::MAX)];
    for (attacker, victim) in teams.into_iter().flat_map(|a| teams.map(|v| (a, v))) {
        let friendly = attacker.is_some() && attacker == victim;
        let result = attack(&mut on(attacker), &mut on(victim), &hit(10, DamageTag::TRUE));
        assert_eq!(result.reason(), friendly.then_some(DamageRejectionReason::FriendlyFire));
        assert_eq!(on(attacker).team_id(), attacker);
    }
}

#[test]
fn friendly_fire_can_be_scaled() {
    let unit = &mut Unit::new(100).with_team(Team::new(3).with_friendly_fire(percent(25)));
    assert_eq!([3, 4].map(|team| lost(unit, hit(40, UNTAGGED).with_team(team))), [10, 40]);
}

fn fortified(current: i32) -> Unit {
    hurt(Unit::new(100).with_armor(Armor::flat(2)).with_capacity(Capacity::new(50)), current)
}

#[test]
fn execute_starts_strictly_below_its_share() {
    let doomed = |current| fortified(current).with_execute(Execute::new(percent(29)));
    assert_eq!(split(&mut doomed(29), hit(10, UNTAGGED)), (8, 0, 0));
    let result = doomed(28).take_damage(10);
    assert_eq!(
        (result.absorbed(), result.final_applied(), result.tags()),
        (0, 10, DamageTag::TRUE)
    );
    assert!(result.bypassed_shields());
    assert_eq!(split(&mut doomed(100), hit(10, UNTAGGED).bypassing_shields()), (0, 0, 8));
}

#[test]
fn an_outgoing_execute_reads_the_victims_health() {
    let mut headsman = hurt(Unit::new(100).with_finisher(Execute::new(percent(30))), 1);
    let blow = hit(10, UNTAGGED);
    assert_eq!(attack(&mut headsman, &mut fortified(90), &blow).final_applied(), 0);
    assert_eq!(attack(&mut headsman, &mut fortified(20), &blow).final_applied(), 10);
}

#[test]
fn scale_counts_once_for_its_tags_and_true_damage_does_not_skip_it() {
    let unit = &mut Unit::new(1000).with_scale(Scale::new(percent(50)).for_tags(FIRE | COLD));
    let tags = [FIRE, FIRE | COLD, FIRE | DamageTag::TRUE, PHYSICAL, UNTAGGED];
    assert_eq!(tags.map(|tags| lost(unit, hit(40, tags))), [20, 20, 20, 40, 40]);
    unit.scale = Scale::new(percent(50));
    assert_eq!(lost(unit, hit(40, UNTAGGED)), 20);
    unit.scale.tags = DamageTag::empty();
    assert_eq!([FIRE, UNTAGGED].map(|tags| lost(unit, hit(40, tags))), [40, 40]);
}

#[test]
fn scales_on_both_sides_round_once() {
    let mut attacker = Unit::new(100).with_power(Scale::new(percent(50)));
    let mut victim = Unit::new(100).with_scale(Scale::new(percent(200)));
    assert_eq!(attack(&mut attacker, &mut victim, &hit(7, UNTAGGED)).final_applied(), 7);
}

#[test]
fn round_settles_hits_and_heals_in_each_way() {
    use Rounding::{Down, HalfDown, HalfUp, Up};
    for (rounding, expected) in
        [(Down, [2, 2, 2]), (Up, [3, 3, 3]), (HalfUp, [2, 3, 3]), (HalfDown, [2, 2, 3])]
    {
        let round = Round::new(rounding);
        let unit = &mut hurt(Unit::new(100).with_round(round).with_heal_round(round), 50);
        let tenths = [21, 25, 29];
        assert_eq!(
            tenths.map(|n| lost(unit, hit(n, UNTAGGED).with_multiplier(percent(10)))),
            expected
        );
        let heals = tenths.map(|n| HealContext::new(n).with_multiplier(percent(10)));
        assert_eq!(heals.map(|heal| unit.apply_heal(&heal).restored()), expected);
    }
}

#[test]
fn clamp_bounds_hits_and_heals_but_makes_none_from_nothing() {
    let clamp = Clamp::new(2, 30);
    let unit =
        &mut Unit::new(1000).with_armor(Armor::flat(10)).with_clamp(clamp).with_heal_clamp(clamp);
    assert_eq!([-5, 0, 1, 25, i32::MAX].map(|n| lost(unit, hit(n, UNTAGGED))), [0, 0, 2, 15, 30]);
    assert_eq!([0, 1, 999].map(|n| unit.heal(n).restored()), [0, 2, 30]);
    unit.clamp = Clamp::new(50, 5);
    assert_eq!(lost(unit, hit(20, UNTAGGED)), 5);
}

#[test]
fn non_lethal_hits_spend_the_shields_in_full_and_leave_one_health() {
    let unit =
        &mut Unit::new(10).with_non_lethal(NonLethal::new(FIRE)).with_capacity(Capacity::new(20));
    assert_eq!(split(unit, hit(100, FIRE)), (20, 71, 9));
    assert_eq!(split(unit, hit(100, FIRE | DamageTag::TRUE).bypassing_shields()), (0, 100, 0));
    assert!(unit.take_damage(1).killed());
}

#[test]
fn the_portions_of_a_non_lethal_swing_do_not_add_up_to_a_kill() {
    let mut unit = Unit::new(10).with_non_lethal(NonLethal::ALL);
    unit.apply_compound(&[hit(6, FIRE), hit(6, UNTAGGED), hit(6, COLD)]);
    assert_eq!(unit.current(), 1);

    let mut unit = Unit::new(10).with_non_lethal(NonLethal::new(FIRE));
    assert!(unit.apply_compound(&[hit(10, COLD), hit(6, FIRE)]).killed());
}

#[test]
fn an_executing_hit_that_already_bypasses_shields_still_does() {
    #[health_pipeline(rules = [Execute = Execute::new(percent(50))], shields = [Capacity])]
    struct Ogre;

    let ogre = &mut hurt(Ogre::new(100).with_capacity(Capacity::new(20)), 30);
    assert_eq!(split(ogre, hit(10, FIRE).bypassing_shields()), (0, 0, 10));
}
