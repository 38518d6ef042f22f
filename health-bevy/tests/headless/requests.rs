use crate::game::*;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use health_bevy::prelude::*;
use health_pipeline::prelude::*;

#[test]
fn components_land_once_and_are_consumed() {
    let mut game = Game::new();
    let knight = game.spawn(Knight::new(100).with_armor(Armor::flat(5)));
    game.insert(knight, (Damage::new(35), Healing::new(10)));
    game.run(1);
    assert!(!game.has::<Damage>(knight) && !game.has::<Healing>(knight));
    game.run(3);
    assert_eq!(game.changes(), [(knight, -30), (knight, 10)]);
}

#[test]
fn a_full_context_reaches_the_rules() {
    let mut game = Game::new();
    let knight = game.spawn(Knight::new(100).with_armor(Armor::flat(5)));
    game.insert(knight, Damage::from(DamageContext::new(20).with_tags(DamageTag::TRUE)));
    game.insert(knight, Healing::from(HealContext::new(4).with_multiplier(Factor::percent(200))));
    game.run(1);
    assert_eq!(game.changes(), [(knight, -20), (knight, 8)]);
}

#[test]
fn everything_lands_in_order_across_types_with_damage_first() {
    let mut game = Game::new();
    let (knight, wolf) = (game.spawn(Knight::new(100)), game.spawn(Wolf::new(100)));
    game.write(Healing::new(3).to(wolf));
    game.write(Damage::new(40).to(wolf));
    game.write(Damage::new(50).to(knight));
    let mut commands = game.world().commands();
    commands.entity(knight).insert(Healing::new(1)).insert(Healing::new(2));
    commands.entity(knight).insert(Damage::new(10));
    commands.entity(wolf).insert(Damage::new(20));
    commands.entity(knight).insert(Damage::new(30));
    game.world().flush();
    game.run(3);
    let hits = [(knight, -10), (wolf, -20), (knight, -30), (wolf, -40), (knight, -50)];
    assert_eq!(game.changes(), [&hits[..], &[(knight, 1), (knight, 2), (wolf, 3)]].concat());
}

#[test]
fn the_dead_are_not_healed() {
    let mut game = Game::new();
    let wolf = game.spawn((Wolf::new(10), Healing::new(50), Damage::new(10)));
    game.run(1);
    assert_eq!(game.health(wolf), 0);
    assert!(game.has::<Dead>(wolf) && !game.has::<Healing>(wolf));
}

#[test]
fn a_target_that_is_gone_or_no_unit_is_skipped() {
    let mut game = Game::new();
    let gone = game.spawn((Wolf::new(10), Damage::new(1), Healing::new(1)));
    let wall = game.spawn((Damage::new(1), Healing::new(1)));
    let wolf = game.spawn((Wolf::new(10), Damage::new(3), Healing::new(1)));
    game.write(Damage::new(1).by(wolf).to(gone));
    game.write(Damage::new(1).to(wolf));
    game.world().despawn(gone);
    game.run(1);
    assert_eq!(game.changes(), [(wolf, -3), (wolf, -1), (wolf, 1)]);
    assert!(!game.has::<Damage>(wall) && !game.has::<Healing>(wall));
}

#[test]
fn components_wait_while_the_sets_do_not_run() {
    #[derive(Resource)]
    struct Playing;

    let mut game = Game::new();
    game.0.configure_sets(Update, HealthSystems::Damage.run_if(resource_exists::<Playing>));
    let wolf = game.spawn((Wolf::new(10), Damage::new(3)));
    game.run(10);
    assert!(game.has::<Damage>(wolf));
    game.world().insert_resource(Playing);
    game.run(1);
    assert_eq!(game.health(wolf), 7);
}

#[test]
fn a_hit_inserted_before_the_plugin_lands() {
    let mut app = App::new();
    let wolf = app.world_mut().spawn((Wolf::new(10), Damage::new(3))).id();
    app.add_plugins((bevy_time::TimePlugin, HealthPlugin::<Wolf>::new(Update))).update();
    assert_eq!(app.world().get::<Wolf>(wolf).unwrap().current(), 7);
}

#[test]
fn a_hit_asked_for_during_consumption_lands_next() {
    let mut game = Game::new();
    let (first, second) = (game.spawn(Wolf::new(10)), game.spawn(Wolf::new(10)));
    game.world().entity_mut(first).observe(move |_: On<Remove<Damage>>, mut commands: Commands| {
        commands.entity(second).insert(Damage::new(2));
    });
    game.insert(first, Damage::new(1));
    game.run(3);
    assert_eq!(game.changes(), [(first, -1), (second, -2)]);
}

#[test]
fn messages_are_the_units_own_events() {
    let mut game = Game::new();
    let mut twin = Knight::new(10).with_capacity(Capacity::new(5));
    let entity = game.spawn((twin.clone(), Damage::new(30)));
    game.run(1);

    let mut expected = Vec::new();
    twin.observed(|event| expected.push(HealthMessage { entity, event })).take_damage(30);
    assert_eq!(game.messages(), expected);
}

#[test]
fn a_silent_type_sends_no_messages_but_still_dies() {
    #[health_pipeline]
    #[derive(Component)]
    struct Ant;

    let mut game = Game::new();
    game.0.add_plugins(HealthPlugin::<Ant>::new(Update).without_messages());
    let ant = game.spawn((Ant::new(1), Damage::new(1)));
    game.run(1);
    assert_eq!(game.lives(), [("died", ant)]);
    assert_eq!(game.messages(), []);
}
