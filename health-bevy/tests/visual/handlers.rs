//! Death animations and death effects.

use crate::stage::*;
use bevy::prelude::*;
use health_bevy::prelude::*;
use health_pipeline::prelude::*;

fn revive(stage: &mut Stage, knight: Entity) {
    stage.world_mut().get_mut::<Knight>(knight).unwrap().revive();
    stage.frames(1);
}

#[test]
fn clips_play_on_a_descendants_player() {
    let [idle, fall, rise] = [1, 2, 3].map(AnimationNodeIndex::new);
    let playing = |stage: &Stage, rig| -> Vec<_> {
        stage.get::<AnimationPlayer>(rig).playing_animations().map(|(&clip, _)| clip).collect()
    };
    let plain = DeathAnimation::new(fall);
    for (animation, afterwards) in [(plain.with_revival(rise), vec![rise]), (plain, vec![])] {
        let mut stage = Stage::new(Camera2d);
        let knight = stage.spawn((Knight::new(1), animation, Damage::new(1)));
        let mut player = AnimationPlayer::default();
        player.play(idle);
        let model = stage.spawn(ChildOf(knight));
        let rig = stage.spawn((player, ChildOf(model)));
        stage.frames(1);
        assert_eq!(playing(&stage, rig), [fall]);
        revive(&mut stage, knight);
        assert_eq!(playing(&stage, rig), afterwards);
    }
}

#[test]
fn a_player_with_transitions_fades_to_the_clip() {
    let fall = AnimationNodeIndex::new(1);
    let mut stage = Stage::new(Camera2d);
    let rig = (AnimationPlayer::default(), AnimationTransitions::new());
    let knight = stage.spawn((Knight::new(1), DeathAnimation::new(fall), rig, Damage::new(1)));
    stage.frames(1);
    assert_eq!(stage.get::<AnimationTransitions>(knight).get_main_animation(), Some(fall));
}

#[derive(Component)]
struct Smoke;

#[test]
fn an_effect_appears_where_the_unit_was_and_expires() {
    let mut stage = Stage::new(Camera2d);
    let effect = DeathEffect::new(|| (Smoke, Transform::from_xyz(0., 1., 0.)));
    let effect = effect.lasting(FRAME * 4).despawning();
    let cart = stage.spawn(Transform::from_xyz(10., 0., 0.));
    let place = (Transform::from_xyz(0., 0., 5.), ChildOf(cart));
    stage.spawn((Knight::new(1), effect, place, Damage::new(1)));
    stage.frames(1);
    let mut smoke = stage.world_mut().query_filtered::<&Transform, With<Smoke>>();
    assert_eq!(smoke.single(stage.world()).unwrap().translation, Vec3::new(10., 1., 5.));
    assert_eq!(stage.count::<Knight>(), 0);
    stage.frames(3);
    assert_eq!(stage.count::<Smoke>(), 1);
    stage.frames(2);
    assert_eq!(stage.count::<Smoke>(), 0);
}

#[test]
fn a_plain_effect_comes_at_each_death_and_leaves_the_unit() {
    let mut stage = Stage::new(Camera2d);
    let knight = stage.spawn((Knight::new(1), DeathEffect::new(|| Smoke), Damage::new(1)));
    stage.frames(1);
    revive(&mut stage, knight);
    stage.insert(knight, Damage::new(1));
    stage.frames(20);
    assert_eq!((stage.count::<Smoke>(), stage.count::<Knight>()), (2, 1));
}
