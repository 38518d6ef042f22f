use core::time::Duration;

use health_pipeline::prelude::*;
use serde::{Deserialize, Serialize};

use crate::formats::{assert_says, from_ron, round_trips};

const HOLY: DamageTag = DamageTag::custom(0);
const DARK_MAGIC: DamageTag = DamageTag::custom(20);

#[health_pipeline(
    rules = [Armor, Affinity, Team = Team::new(2), Thresholds<2>],
    shields = [Option<Rechargeable>, ward: Option<Capacity> = Some(Capacity::new(5)), ShieldPool],
    effects = [Regeneration],
    handlers = [Thorns],
    tags = [HOLY, DARK_MAGIC],
)]
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Enemy;

#[test]
fn omitted_parts_start_as_declared_and_omitted_health_is_full() {
    let halves_fire = Affinity::new().with(DamageTag::FIRE, Factor::percent(50));
    let expected = Enemy::new(300).with_armor(Armor::flat(5)).with_affinity(halves_fire);
    assert_eq!(
        from_ron::<Enemy>(r#"(max: 300, armor: (flat: 5), affinity: {"fire": "50%"})"#),
        expected
    );
    assert_eq!(
        from_ron::<Enemy>("Enemy(max: 300, armor: Armor(flat: 5), affinity: (fire: 0.5))"),
        expected
    );
    assert_eq!(from_ron::<Enemy>("(max: 300, health: 40)").current(), 40);
}

#[test]
fn one_enemy_reads_the_same_in_ron_toml_and_json() {
    let ron = r#"(
        max: 80, without: ["ward"], affinity: {"Holy": 2}, thorns: (flat: 1, tags: ["MELEE", "dark magic"]),
        rechargeable: (max: 20, per_second: 4, delay: "1.5s", clock: real),
    )"#;
    let toml = r#"
        max = 80
        without = ["ward"]
        affinity.holy = "200%"
        thorns = { flat = 1, tags = "melee | Dark_Magic" }
        [rechargeable]
        max = 20
        per_second = 4.0
        delay = "1500 ms"
        clock = "Real"
    "#;
    let json = r#"{
        "max": 80, "without": ["ward"], "affinity": {"HOLY": 2.0}, "thorns": {"flat": 1, "tags": "melee,custom20"},
        "rechargeable": {"max": 20, "per_second": 4, "delay": "1s 500ms", "clock": "REAL"}
    }"#;
    let shield =
        Rechargeable::new(20, 4, Duration::from_millis(1500)).with_time_mode(TimeMode::Real);
    let expected = Enemy::new(80)
        .with_ward(None)
        .with_affinity(Affinity::new().with(HOLY, Factor::percent(200)))
        .with_thorns(Thorns::flat(1).for_tags(DamageTag::MELEE | DARK_MAGIC))
        .with_rechargeable(Some(shield));
    assert_eq!(from_ron::<Enemy>(ron), expected);
    assert_eq!(toml::from_str::<Enemy>(toml).unwrap(), expected);
    assert_eq!(serde_json::from_str::<Enemy>(json).unwrap(), expected);
    round_trips(&expected);
}

#[test]
fn grants_get_tickets_and_are_put_in_order_of_expiry() {
    let mut pool = ShieldPool::new();
    pool.add(10).unwrap();
    pool.add(ShieldGrant::new(5).lasting(Duration::from_secs(2))).unwrap();
    let file = r#"(max: 1, shield_pool: (grants: [(points: 10), (points: 5, left: "2s")]))"#;
    assert_eq!(from_ron::<Enemy>(file).shield_pool, pool);
}

#[test]
fn a_slip_is_an_error_that_names_it() {
    let cases: [(&str, &[&str]); 11] = [
        (
            "thorns: (factor: 25)",
            &[r#"thorns.factor: 25 is the same as "2500%": did you mean "25%"?"#],
        ),
        (r#"affinity: {"fire": 50}"#, &["affinity.fire: ", r#"did you mean "50%"?"#]),
        ("armour: (flat: 5)", &["`armour`", "`armor`"]),
        ("armor: (flta: 5)", &["armor: ", "`flta`", "`flat`"]),
        (r#"affinity: {"fyre": 2}"#, &["affinity: unknown tag `fyre`", "`fire`", "`dark_magic`"]),
        (r#"affinity: {"fire": "half"}"#, &["affinity.fire: ", "half", "50%"]),
        (
            r#"affinity: {"fire": 2, "cold": 2, "holy": 2}"#,
            &["affinity: too many rows", "room for 2"],
        ),
        ("thresholds: (at: [0.2, 0.4, 0.6])", &["thresholds.at: too many rows", "room for 2"]),
        (
            "armor: (factor_removed: 25)",
            &[r#"armor.factor_removed: 25 is more than the whole: did you mean "25%"?"#],
        ),
        ("regeneration: (per_second: 1, delay: 500)", &["regeneration.delay: ", "unit"]),
        (r#"regeneration: (per_second: "5%")"#, &["regeneration.per_second: ", "points"]),
    ];
    for (field, words) in cases {
        assert_says(ron::from_str::<Enemy>(&format!("(max: 1, {field})")), words);
    }
}

#[test]
fn an_error_keeps_its_line() {
    let toml = toml::from_str::<Enemy>("max = 1\n[armor]\n\nflat = true");
    assert_says(toml, &["line 4", "armor.flat: "]);
    let json = serde_json::from_str::<Enemy>("{\"max\": 1,\n\"armor\": {\n\"flta\": 1}\n}");
    assert_says(json, &["line 3", "armor: unknown field `flta`"]);
    assert_says(
        ron::from_str::<Enemy>("(max: 1,\narmor: (\nflat: true)\n)"),
        &["3:", "armor.flat: "],
    );
}

#[test]
fn a_huge_factor_loads_as_a_percentage_and_saves() {
    let enemy = from_ron::<Enemy>(r#"(max: 1, thorns: (factor: "5000%"))"#);
    assert_eq!(enemy.thorns.factor, Factor::percent(5000));
    round_trips(&enemy);
}
