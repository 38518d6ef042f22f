//! `Lifesteal`, `Thorns` and `ExtraLife`.

use crate::support::*;
use health_pipeline::prelude::*;

#[health_pipeline(heal_rules = [AntiHeal], shields = [Capacity], handlers = [Lifesteal, Thorns, ExtraLife])]
struct Fighter;

fn vampire() -> Fighter {
    hurt(Fighter::new(100).with_lifesteal(Lifesteal::new(percent(50))), 50)
}

fn hedgehog(thorns: Thorns) -> Fighter {
    Fighter::new(100).with_thorns(thorns)
}

/// The attacker's health after it attacks.
fn after(mut attacker: Fighter, mut victim: Fighter, hit: DamageContext) -> i32 {
    attack(&mut attacker, &mut victim, &hit);
    attacker.current()
}

#[test]
fn neither_counts_what_a_shield_absorbed() {
    let shielded = |thorns| hedgehog(thorns).with_capacity(Capacity::new(20));
    assert_eq!(after(vampire(), shielded(Thorns::default()), hit(30, FIRE)), 55);
    assert_eq!(after(Fighter::new(100), shielded(Thorns::new(percent(50))), hit(30, FIRE)), 95);
    assert_eq!(after(Fighter::new(100), shielded(Thorns::flat(7)), hit(20, FIRE)), 100);
    assert_eq!(after(Fighter::new(100), shielded(Thorns::flat(7)), hit(21, FIRE)), 93);
}

#[test]
fn reflected_and_self_inflicted_hits_trigger_neither() {
    let victim = || hedgehog(Thorns::flat(7));
    assert_eq!(after(vampire(), victim(), hit_by(1, 20).with_victim(UnitId(2))), 53);
    assert_eq!(after(vampire(), victim(), hit_by(1, 20).with_victim(UnitId(1))), 50);
    assert_eq!(after(vampire(), victim(), hit(20, DamageTag::REFLECT)), 50);
    let both = hit_by(1, 20).with_victim(UnitId(1)).with_tags(DamageTag::REFLECT);
    assert_eq!(after(vampire(), victim(), both), 50);

    let mut thorny_vampire = vampire().with_thorns(Thorns::flat(30));
    attack(&mut Fighter::new(100), &mut thorny_vampire, &hit(10, FIRE));
    assert_eq!(thorny_vampire.current(), 40);
}

#[test]
fn each_can_be_for_some_tags() {
    let picky = || vampire().with_lifesteal(Lifesteal::new(percent(50)).for_tags(PHYSICAL));
    let victim = || hedgehog(Thorns::flat(7).for_tags(FIRE));
    assert_eq!(
        [PHYSICAL, FIRE, UNTAGGED].map(|tags| after(picky(), victim(), hit(20, tags))),
        [60, 43, 50]
    );
}

#[test]
fn lifesteal_runs_the_heal_rules_once_a_swing() {
    let mut vampire = vampire().with_anti_heal(AntiHeal::new(percent(50)));
    attack_compound(&mut vampire, &mut Dummy::new(100), &[hit(1, FIRE); 8]);
    assert_eq!(vampire.current(), 52);
}

#[test]
fn thorns_answer_a_killing_blow_and_take_the_credit() {
    let mut victim = hurt(hedgehog(Thorns::new(percent(100))), 8);
    let blow = hit_by(1, 500).with_victim(UnitId(2));
    let log = events(&mut Fighter::new(5), |attacker| attack(attacker, &mut victim, &blow));
    let death = log.iter().find_map(|event| match event {
        HealthEvent::Died(death) => Some((death.attacker, death.tags, death.overkill)),
        _ => None,
    });
    assert_eq!(death, Some((Some(UnitId(2)), DamageTag::REFLECT, 3)));
}

#[test]
fn outside_an_attack_thorns_reach_the_caller() {
    let log = events(&mut hedgehog(Thorns::flat(7)), |unit| unit.apply_damage(&hit_by(1, 10)));
    let answer = log.iter().find_map(|event| match event {
        HealthEvent::FollowUp(answer) => Some((answer.recipient(), answer.as_damage()?.amount())),
        _ => None,
    });
    assert_eq!(answer, Some((Some(UnitId(1)), 7)));
}

#[test]
fn extra_lives_are_spent_one_a_death() {
    let cat = &mut Fighter::new(100).with_extra_life(ExtraLife::new(2, 15));
    cat.take_damage(99);
    for left in [1, 0] {
        assert!(
            events(cat, |cat| cat.take_damage(500)).contains(&HealthEvent::ExtraLifeSpent { left })
        );
        assert_eq!(cat.current(), 15);
    }
    assert!(cat.take_damage(500).killed());
}

#[test]
fn an_extra_life_leaves_from_one_to_the_maximum() {
    for (health, expected) in [(i32::MIN, 1), (0, 1), (i32::MAX, 100)] {
        let mut cat = Fighter::new(100).with_extra_life(ExtraLife::new(1, health));
        cat.take_damage(500);
        assert_eq!(cat.current(), expected);
    }
}

#[test]
fn previews_and_kill_spend_no_extra_life() {
    let mut cat = Fighter::new(100).with_extra_life(ExtraLife::new(1, 15));
    assert!(cat.preview_damage(&hit(500, FIRE)).lethal());
    cat.kill();
    assert_eq!((cat.is_dead(), cat.extra_life.charges), (true, 1));
}

#[test]
fn a_share_that_comes_to_nothing_makes_no_follow_up() {
    let mut attacker = hurt(Fighter::new(100).with_lifesteal(Lifesteal::new(percent(10))), 50);
    let mut victim = hedgehog(Thorns::new(percent(10)));
    let log = events(&mut victim, |victim| victim.take_damage(1));
    assert!(!log.iter().any(|event| matches!(event, HealthEvent::FollowUp { .. })), "{log:?}");
    let mut log = Vec::new();
    attack(&mut attacker.observed(|event| log.push(event)), &mut victim, &hit(1, FIRE));
    assert_eq!(log, []);
}
