//! Damage numbers and the shield debugger.

use crate::stage::*;
use bevy::prelude::*;
use health_bevy::prelude::*;
use health_pipeline::prelude::*;

fn numbered() -> impl Bundle {
    (DamageNumbers::above(10.), Transform::default())
}

#[test]
fn numbers_tell_their_kinds_apart_and_go_away() {
    let mut stage = Stage::new(Camera2d);
    let knight = stage.spawn((Knight::new(100).with_capacity(Capacity::new(5)), numbered()));
    stage.spawn((Knight::new(100), Transform::default(), Damage::new(77)));
    let crit = DamageContext::new(30).with_tags(DamageTag::CRIT);
    for hit in [Damage::new(5), Damage::new(0), Damage::new(12), crit.into()] {
        stage.insert(knight, hit);
    }
    stage.insert(knight, Healing::new(7));
    stage.frames(1);
    assert_eq!(stage.texts(), ["(5)", "+7", "12", "30!"]);

    let style = DamageNumberStyle::default();
    let mut all = stage.world_mut().query::<(&Text, &TextColor)>();
    let color = |text| all.iter(stage.world()).find(|(own, _)| own.0 == text).unwrap().1.0;
    let colors = ["(5)", "+7", "12", "30!"].map(color);
    assert_eq!(colors, [style.absorbed, style.heal, style.damage, style.crit]);
    stage.frames(10);
    assert_eq!(stage.count::<Text>(), 0);
}

#[test]
fn quick_pulses_add_up() {
    let mut stage = Stage::new(Camera2d);
    let mut knight = Knight::new(100);
    knight.apply_dot(Periodic::new(1, FRAME / 5, FRAME * 2)).unwrap();
    stage.spawn((knight, numbered()));
    stage.frames(3);
    assert_eq!(stage.texts(), ["10"]);
}

#[test]
fn the_blow_that_despawns_a_unit_still_shows() {
    let mut stage = Stage::new(Camera2d);
    stage.spawn((Knight::new(5), numbered(), DespawnOnDeath::AT_ONCE, Damage::new(9)));
    stage.frames(1);
    assert_eq!((stage.count::<Knight>(), stage.texts()), (0, vec!["9".into()]));
}

#[test]
fn the_debugger_labels_each_shield_until_it_is_removed() {
    let mut stage = Stage::new(Camera2d);
    let knight = Knight::new(100).with_capacity(Capacity::new(20));
    let knight = stage.spawn((knight, Transform::default(), ShieldDebug::new(Vec3::ZERO, 80.)));
    stage.insert(knight, Damage::new(5));
    stage.frames(1);
    assert_eq!(stage.texts(), ["capacity 15/20", "overheal 0/100"]);
    stage.world_mut().entity_mut(knight).remove::<ShieldDebug>();
    assert_eq!(stage.count::<Node>(), 0);
}
