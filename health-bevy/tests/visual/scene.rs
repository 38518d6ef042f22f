use crate::stage::*;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use health_bevy::prelude::*;
use health_pipeline::prelude::*;

#[test]
fn a_scene_keeps_units_corpses_and_who_poisoned_whom() {
    let mut stage = Stage::new(Camera2d);
    let witch = stage.spawn((Knight::new(1), Damage::new(1)));
    let mut knight = Knight::new(100);
    knight.apply_dot(Periodic::new(1, FRAME, FRAME * 9).with_attacker(witch.unit_id())).unwrap();
    let knight = stage.spawn(knight);
    stage.frames(2);
    let registry = stage.world().resource::<AppTypeRegistry>().clone();
    let scene = DynamicWorldBuilder::from_world(stage.world(), &registry.read())
        .extract_entities([witch, knight].into_iter())
        .build();

    let mut copies = EntityHashMap::default();
    scene.write_to_world(stage.world_mut(), &mut copies).unwrap();
    assert!(stage.world().entity(copies[&witch]).contains::<Dead>());
    let copy = stage.get::<Knight>(copies[&knight]);
    assert_eq!(copy.current(), 98);
    assert_eq!(copy.dot.iter().next().unwrap().attacker.entity(), Some(copies[&witch]));
}
