//! `LastDamage` and `Contributors`.

use crate::support::*;
use health_pipeline::{UnitHandle, prelude::*};

#[health_pipeline(rules = [Affinity], shields = [Capacity], handlers = [LastDamage, Contributors<3>])]
struct Dragon;

fn dealt(dragon: &Dragon) -> Vec<(u64, i32)> {
    dragon.contributors.iter().map(|each| (each.attacker.0, each.damage)).collect()
}

fn after(hits: &[(u64, i32)]) -> Dragon {
    let mut dragon = Dragon::new(100);
    for &(attacker, amount) in hits {
        dragon.apply_damage(&hit_by(attacker, amount));
    }
    dragon
}

#[test]
fn the_report_tells_a_cancelled_hit_from_an_absorbed_one() {
    let mut dragon = Dragon::new(100)
        .with_affinity(Affinity::new().with(FIRE, Factor::ZERO))
        .with_capacity(Capacity::new(50));
    assert_eq!(dragon.last_damage.report(), None);
    let reports = [hit(9, FIRE), hit(8, COLD), hit(7, COLD).bypassing_shields().with_source(4)]
        .map(|hit| {
            dragon.apply_damage(&hit);
            dragon.last_damage.report().unwrap()
        });
    assert_eq!(reports.map(|it| (it.requested, it.applied)), [(9, 0), (8, 0), (7, 7)]);
    assert_eq!(reports.map(|it| it.cancelled), [true, false, false]);
    assert_eq!(
        reports.map(|it| (it.bypassed_shields, it.source)),
        [(false, None), (false, None), (true, Some(4))]
    );
    assert_eq!(reports[1].reason, Some(DamageRejectionReason::AbsorbedByShield));
}

#[test]
fn a_corpse_keeps_its_killing_blow() {
    let mut dragon = after(&[(1, 500), (2, 10)]);
    dragon.kill();
    let report = dragon.last_damage.report().unwrap();
    assert_eq!(
        (report.attacker, report.applied, report.from_kill_command),
        (Some(UnitId(1)), 100, false)
    );
    assert_eq!(dealt(&dragon), [(1, 100)]);
    dragon.revive();
    assert_eq!(dealt(&dragon), []);
}

#[test]
fn kill_is_reported_as_such() {
    let mut dragon = after(&[(1, 30)]);
    dragon.kill();
    let report = dragon.last_damage.report().unwrap();
    assert_eq!((report.attacker, report.applied, report.from_kill_command), (None, 70, true));
    assert_eq!((report.requested, report.bypassed_shields), (70, true));
    dragon.last_damage.clear();
    assert_eq!(dragon.last_damage.report(), None);
}

#[test]
fn contributors_match_a_list_of_the_most_recent() {
    let mut random = fastrand::Rng::with_seed(2);
    let (mut dragon, mut list) = (Dragon::new(i32::MAX), Vec::<(u64, i32)>::new());
    for _ in 0..1000 {
        let (attacker, amount) = (random.u64(0..5), random.i32(1..50));
        dragon.apply_damage(&hit_by(attacker, amount));
        let earlier =
            list.iter().position(|entry| entry.0 == attacker).map_or(0, |at| list.remove(at).1);
        list.insert(0, (attacker, earlier + amount));
        list.truncate(3);
        assert_eq!(dealt(&dragon), list);
    }
}

#[test]
fn shield_damage_earns_an_assist_but_nameless_empty_and_own_hits_do_not() {
    let mut dragon = Dragon::new(100).with_capacity(Capacity::new(10));
    for hit in [hit_by(1, 4), hit(20, FIRE), hit_by(2, 0), hit_by(3, 5).with_victim(UnitId(3))] {
        dragon.apply_damage(&hit);
    }
    assert_eq!(dealt(&dragon), [(1, 0)]);
    assert_eq!(dragon.contributors.get(UnitId(1)).map(|entry| entry.absorbed), Some(4));
    assert_eq!(dragon.contributors.get(UnitId(0)), None);
}

#[test]
fn stored_ids_can_be_mapped() {
    let mut dragon = after(&[(1, 10), (2, 20), (3, 30)]);
    dragon.map_unit_ids(|id| UnitId(100 + id.0 % 2));
    assert_eq!(dealt(&dragon), [(101, 40), (100, 20)]);
    assert_eq!(dragon.last_damage.report().unwrap().attacker, Some(UnitId(101)));
}

#[test]
fn a_follow_up_that_kills_is_the_last_damage() {
    #[derive(Clone, Default)]
    struct Shatter;

    impl HealthPart for Shatter {
        fn on_damage(
            &mut self,
            hit: &DamageContext,
            _: &DamageResult,
            _: &Health,
            _: &mut impl EventSink,
        ) -> Option<FollowUp> {
            hit.has_any(COLD).then(|| FollowUp::damage(Party::This, 500).with_source(2))
        }
    }

    #[health_pipeline(handlers = [Shatter, LastDamage])]
    struct Statue;

    let mut statue = Statue::new(100);
    assert!(statue.apply_damage(&hit(5, COLD)).killed());
    let report = statue.last_damage.report().unwrap();
    assert_eq!((report.source, report.applied), (Some(2), 95));
}

#[test]
fn only_a_return_from_the_dead_starts_the_fight_anew() {
    #[health_pipeline(
        rules = [Thresholds<1> = Thresholds::at([percent(50)]).once()],
        handlers = [Contributors, ExtraLife = ExtraLife::new(1, 100)],
    )]
    struct Boss;

    let memory =
        |boss: &Boss| (boss.thresholds.phase(boss.health()), boss.contributors.iter().count());
    let mut boss = Boss::new(100);
    let fresh = boss.health_snapshot();
    boss.apply_damage(&hit_by(1, 999));
    boss.restore_health(fresh);
    assert_eq!(memory(&boss), (1, 1));
    boss.apply_damage(&hit_by(1, 999));
    boss.restore_health(boss.health_snapshot());
    assert_eq!(memory(&boss), (1, 1));
    boss.restore_health(fresh);
    assert_eq!(memory(&boss), (0, 0));
}

#[test]
fn a_hit_split_evenly_between_shield_and_health_counts() {
    let mut dragon = Dragon::new(100).with_capacity(Capacity::new(10));
    dragon.apply_damage(&hit_by(1, 20));
    assert_eq!(dealt(&dragon), [(1, 10)]);
}
