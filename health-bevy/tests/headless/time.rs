use crate::game::*;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimeUpdateStrategy, Virtual};
use core::time::Duration;
use health_bevy::prelude::*;
use health_pipeline::prelude::*;

fn poisoned(mode: TimeMode, max: i32) -> Knight {
    let mut knight = Knight::new(max).with_dot(Dot::new().with_time_mode(mode));
    knight.apply_dot(poison()).unwrap();
    knight
}

fn games() -> [Game; 2] {
    [Game::running_in(Update), Game::running_in(FixedUpdate)]
}

fn clock(game: &mut Game) -> Mut<'_, Time<Virtual>> {
    game.world().resource_mut()
}

#[test]
fn the_schedule_and_the_frame_rate_do_not_change_the_unit() {
    let mut expected = poisoned(TimeMode::Game, 100);
    expected.tick(Duration::from_secs(3));
    assert_eq!(expected.current(), 94);
    for rate in [8, 50, 200] {
        for mut game in games() {
            let frame = TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / rate);
            game.world().insert_resource(frame);
            let knight = game.spawn(poisoned(TimeMode::Game, 100));
            game.run(rate * 3);
            assert_eq!(game.get::<Knight>(knight), &expected);
        }
    }
}

#[test]
fn real_time_goes_on_through_a_pause_and_can_kill() {
    for mut game in games() {
        let on_game = game.spawn(poisoned(TimeMode::Game, 5));
        let on_real = game.spawn(poisoned(TimeMode::Real, 5));
        game.run(4);
        clock(&mut game).pause();
        game.run(12);
        assert_eq!([on_game, on_real].map(|unit| game.health(unit)), [4, 1]);
        game.run(4);
        assert!(game.has::<Dead>(on_real));
    }
}

#[test]
fn slow_motion_slows_only_game_time() {
    for mut game in games() {
        let units = [TimeMode::Game, TimeMode::Real].map(|mode| game.spawn(poisoned(mode, 100)));
        clock(&mut game).set_relative_speed(0.25);
        game.run(32);
        assert_eq!(units.map(|unit| game.health(unit)), [98, 92]);
    }
}

#[test]
fn a_window_that_a_hit_starts_gets_its_full_time() {
    let mut game = Game::new();
    let knight =
        game.spawn(Knight::new(100).with_invincibility(Invincibility::after_hit(FRAME * 2)));
    for _ in 0..3 {
        game.insert(knight, Damage::new(1));
        game.run(1);
    }
    assert_eq!(game.health(knight), 98);
}

#[test]
fn only_units_with_a_running_timer_are_marked_changed() {
    #[derive(Resource, Default)]
    struct Touched(Vec<Entity>);

    for mut game in games() {
        let watch = |units: Query<Entity, Changed<Knight>>, mut touched: ResMut<Touched>| {
            touched.0 = units.iter().collect();
        };
        game.0.init_resource::<Touched>().add_systems(Last, watch);
        let touched = |game: &mut Game, frames| {
            game.run(frames);
            game.world().resource::<Touched>().0.clone()
        };
        game.spawn((Knight::new(100), HealthReadout::default(), Damage::new(5)));
        game.spawn((Knight::new(100), Damage::new(100)));
        let sick = game.spawn(poisoned(TimeMode::Game, 100));
        assert_eq!(touched(&mut game, 2), [sick]);
        clock(&mut game).pause();
        assert_eq!(touched(&mut game, 1), []);
        clock(&mut game).unpause();
        assert_eq!(touched(&mut game, 45), []);
        assert_eq!(game.health(sick), 90);
    }
}

#[test]
#[should_panic = "add `TimePlugin`"]
fn missing_clocks_are_named() {
    App::new().add_plugins(HealthPlugin::<Wolf>::new(Update)).update();
}
