use crate::support::*;
use health_pipeline::prelude::*;

#[health_pipeline(rules = [Armor, Affinity])]
struct Knight;

#[test]
fn armor_removes_its_share_and_then_its_points() {
    for (share, flat, expected) in [(25, 5, 25), (0, 40, 0), (100, 0, 0), (250, 0, 0), (50, -3, 23)]
    {
        let mut knight = Knight::new(100).with_armor(Armor::new(percent(share), flat));
        assert_eq!(lost(&mut knight, hit(40, UNTAGGED)), expected, "{share}% and {flat}");
    }
    let armor = Armor::new(percent(29), 5);
    assert_eq!((armor.factor_removed(), armor.flat_removed()), (percent(29), 5));
}

#[test]
fn each_bypass_skips_only_its_own_rule_and_true_damage_skips_both() {
    let affinity = Affinity::new().with(FIRE, percent(50));
    let knight = &mut Knight::new(1000).with_armor(Armor::flat(5)).with_affinity(affinity);
    assert_eq!(lost(knight, hit(40, FIRE)), 15);
    assert_eq!(lost(knight, hit(40, FIRE).with_bypass(RuleBypass::ARMOR)), 20);
    assert_eq!(lost(knight, hit(40, FIRE).with_bypass(RuleBypass::AFFINITY)), 35);
    assert_eq!(lost(knight, hit(40, FIRE | DamageTag::TRUE)), 40);
}

#[test]
fn armor_for_some_tags_keeps_its_priority_and_its_bypass() {
    #[health_pipeline(rules = [plate: ForTags<Armor> = Armor::flat(5).for_tags(PHYSICAL), Scale])]
    struct Guard;

    let guard = &mut Guard::new(1000).with_scale(Scale::new(percent(50)));
    assert_eq!(Guard::RULE_ORDER, ["scale", "plate"]);
    assert_eq!(
        [PHYSICAL, PHYSICAL | FIRE, FIRE, UNTAGGED].map(|tags| lost(guard, hit(40, tags))),
        [15, 15, 20, 20]
    );
    assert_eq!(lost(guard, hit(40, PHYSICAL).with_bypass(RuleBypass::ARMOR)), 20);
}

#[test]
fn matching_rows_multiply_and_each_counts_once() {
    let affinity = Affinity::new().with(FIRE | COLD, percent(50)).with(PHYSICAL, percent(150));
    let knight = &mut Knight::new(1000).with_affinity(affinity);
    let tags = [FIRE, FIRE | COLD, FIRE | PHYSICAL, UNTAGGED];
    assert_eq!(tags.map(|tags| lost(knight, hit(100, tags))), [50, 50, 75, 100]);
    assert_eq!(affinity.factor(COLD | PHYSICAL), percent(75));
}

#[test]
fn immunity_is_not_undone_by_a_later_minimum() {
    #[health_pipeline(rules = [Affinity, Armor = Armor::flat(-5), Clamp = Clamp::at_least(1)])]
    struct Imp;

    let mut imp = Imp::new(100).with_affinity(Affinity::new().with(FIRE, Factor::ZERO));
    assert_eq!(
        imp.apply_damage(&hit(40, FIRE)).reason(),
        Some(DamageRejectionReason::ImmuneToTags)
    );
    assert_eq!(lost(&mut imp, hit(40, FIRE | DamageTag::TRUE)), 40);
}

#[test]
fn providers_multiply() {
    #[derive(Clone, Default)]
    struct Wooden;
    impl AffinityProfile for Wooden {
        const ROWS: &[(DamageTag, Factor)] = &[(FIRE, percent(200))];
    }
    #[health_pipeline(rules = [Affinity<(Wooden, AffinityTable)>])]
    struct Treant;

    let mut treant = Treant::new(1000);
    treant.affinity.provider.1.set(FIRE, percent(25)).unwrap();
    assert_eq!(lost(&mut treant, hit(100, FIRE)), 50);
}

#[test]
fn a_full_table_refuses_a_new_row_but_replaces_and_frees_old_ones() {
    let full = Affinity::new().with(FIRE, percent(50)).with(COLD, percent(60));
    let mut affinity = full;
    assert_eq!(affinity.set(PHYSICAL, percent(10)), Err(PartError::Full { capacity: 2 }));
    assert_eq!(affinity, full);
    affinity.set(COLD, percent(70)).unwrap();
    affinity.set(FIRE, Factor::ONE).unwrap();
    assert_eq!(affinity, Affinity::new().with(COLD, percent(70)));
}

#[test]
fn a_full_table_takes_a_neutral_row_and_lists_only_rows_in_use() {
    let mut table = AffinityTable::<2>::EMPTY.with(FIRE, percent(50)).with(COLD, percent(200));
    assert_eq!(table.set(PHYSICAL, Factor::ONE), Ok(()));
    assert_eq!(table.set(FIRE, Factor::ONE), Ok(()));
    assert_eq!(table.rows().collect::<Vec<_>>(), [(COLD, percent(200))]);
}
