//! Gameplay. It only asks for hits and heals; the units' parts decide what comes of them.

use crate::art::{Art, FLOOR, ring};
use crate::units::{Golem, Knight, Minion, debugger, spawn_slime};
use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use core::time::Duration;
use health_bevy::{UnitComponent, prelude::*};
use health_pipeline::prelude::*;

const SWORD_REACH: f32 = 205.;
const POISON_REACH: f32 = 420.;

#[derive(Component)]
#[require(Cooldown)]
pub(crate) struct Foe {
    pub(crate) speed: f32,
    pub(crate) reach: f32,
    pub(crate) damage: i32,
}

/// The time at which an entity can strike again.
#[derive(Component, Default)]
pub(crate) struct Cooldown(Duration);

impl Cooldown {
    fn start(&mut self, time: &Time, millis: u64) -> bool {
        let ready = time.elapsed() >= self.0;
        if ready {
            self.0 = time.elapsed() + Duration::from_millis(millis);
        }
        ready
    }
}

/// How long an entity stays dead.
#[derive(Component)]
pub(crate) struct Respawn(pub(crate) Duration);

#[derive(Component)]
struct Rising;

/// The knight plays itself.
#[derive(Component)]
pub(crate) struct Autopilot;

#[derive(Message, Clone, Copy, PartialEq)]
enum Action {
    Swing,
    Poison,
    Drink,
}

type Poisonable<'a> = AnyOf<(&'a mut Golem, &'a mut Minion)>;
type LivingKnight = (With<Knight>, Without<Dead>);
type LivingFoe = (With<Foe>, Without<Dead>, Without<Knight>);

pub(crate) fn plugin(app: &mut App) {
    let acts = (autopilot, walk, chase, act, poison);
    let rises = (rise::<Knight>, rise::<Golem>, rise::<Minion>);
    app.add_message::<Action>()
        .add_systems(Update, (read_keys, toggle_debugger.run_if(input_just_pressed(KeyCode::Tab))))
        .add_systems(FixedUpdate, (acts.chain(), rises.chain()).chain().before(HealthSystems::Tick))
        .add_observer(plan_return);
}

fn read_keys(
    keys: Res<ButtonInput<KeyCode>>,
    knight: Single<Entity, With<Knight>>,
    mut actions: MessageWriter<Action>,
    mut commands: Commands,
) {
    for key in keys.get_just_pressed() {
        commands.entity(*knight).remove::<Autopilot>();
        actions.write_batch(match key {
            KeyCode::Space => Some(Action::Swing),
            KeyCode::KeyE => Some(Action::Poison),
            KeyCode::KeyQ => Some(Action::Drink),
            _ => None,
        });
    }
}

fn autopilot(
    _: Single<(), With<Autopilot>>,
    mut step: Local<u32>,
    mut actions: MessageWriter<Action>,
) {
    *step += 1;
    let plan = [(Action::Swing, 56, 20), (Action::Poison, 400, 120), (Action::Drink, 230, 8)];
    for (action, period, phase) in plan {
        if *step % period == phase {
            actions.write(action);
        }
    }
}

fn walk(
    keys: Res<ButtonInput<KeyCode>>,
    mut knight: Single<&mut Transform, LivingKnight>,
    time: Res<Time>,
) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let way = Vec2::new(axis(KeyCode::KeyA, KeyCode::KeyD), axis(KeyCode::KeyS, KeyCode::KeyW));
    let place = knight.translation.xy() + way.normalize_or_zero() * 240. * time.delta_secs();
    knight.translation = place.clamp(FLOOR.min, FLOOR.max).extend(0.);
}

/// Foes close in, and hit through messages.
fn chase(
    knight: Single<(Entity, &Transform), LivingKnight>,
    mut foes: Query<(Entity, &Foe, &mut Transform, &mut Cooldown), LivingFoe>,
    mut hits: MessageWriter<DamageMessage>,
    time: Res<Time>,
) {
    let (knight, goal) = (knight.0, knight.1.translation);
    let crowd: Vec<_> = foes.iter().map(|(_, _, place, _)| place.translation).collect();
    for (entity, foe, mut place, mut cooldown) in &mut foes {
        let here = place.translation;
        let close = crowd.iter().chain([&goal]).filter(|other| other.distance(here) < 120.);
        let mut way: Vec3 = close.map(|&other| (here - other).normalize_or_zero()).sum();
        if here.distance(goal) > foe.reach {
            way += (goal - here).normalize();
        } else if cooldown.start(&time, 1500) {
            hits.write(Damage::new(foe.damage).by(entity).to(knight));
        }
        let there = here + way * foe.speed * time.delta_secs();
        place.translation = there.xy().clamp(FLOOR.min, FLOOR.max).extend(0.);
    }
}

/// The knight hits and heals through components.
fn act(
    mut actions: MessageReader<Action>,
    knight: Single<(Entity, &Transform, &mut Cooldown), LivingKnight>,
    foes: Query<(Entity, &Transform), LivingFoe>,
    time: Res<Time>,
    mut commands: Commands,
) {
    let (knight, &Transform { translation: here, .. }, mut cooldown) = knight.into_inner();
    for action in actions.read() {
        match action {
            Action::Swing if cooldown.start(&time, 300) => {
                ring(&mut commands, here, SWORD_REACH, Color::WHITE);
                let slash =
                    DamageContext::new(26).with_tags(DamageTag::MELEE | DamageTag::PHYSICAL);
                for (foe, place) in &foes {
                    if place.translation.distance(here) <= SWORD_REACH {
                        commands.entity(foe).insert(Damage::from(slash).by(knight));
                    }
                }
            }
            Action::Swing => {}
            Action::Poison => ring(&mut commands, here, POISON_REACH, Color::srgb(0.6, 1., 0.3)),
            Action::Drink => _ = commands.entity(knight).insert(Healing::new(45)),
        }
    }
}

/// Anything else is a direct call on the unit.
fn poison(
    mut actions: MessageReader<Action>,
    knight: Single<(Entity, &Transform), LivingKnight>,
    mut foes: Query<(Entity, &Transform, Poisonable), LivingFoe>,
    mut events: HealthEvents,
) {
    if actions.read().filter(|action| **action == Action::Poison).count() == 0 {
        return;
    }
    let venom = Periodic::new(4, Duration::from_millis(800), Duration::from_secs(4))
        .with_tags(DamageTag::POISON)
        .with_mode(StackMode::Refresh)
        .with_attacker(knight.0.unit_id());
    for (foe, place, unit) in &mut foes {
        if place.translation.distance(knight.1.translation) <= POISON_REACH {
            let applied = match unit {
                (Some(mut golem), _) => golem.observed(events.of(foe)).apply_dot(venom),
                (_, Some(mut minion)) => minion.observed(events.of(foe)).apply_dot(venom),
                (None, None) => continue,
            };
            applied.expect("a refresh needs only one slot");
        }
    }
}

fn plan_return(died: On<Died>, respawns: Query<&Respawn>, art: Res<Art>, mut commands: Commands) {
    let mut later = commands.delayed();
    match respawns.get(died.entity) {
        Ok(&Respawn(delay)) => _ = later.duration(delay).entity(died.entity).insert(Rising),
        Err(_) => {
            let corner =
                if died.entity.index_u32().is_multiple_of(2) { FLOOR.min } else { FLOOR.max };
            spawn_slime(&mut later.secs(3.), &art, corner);
        }
    }
}

fn rise<U: UnitComponent + HealthSystem>(
    mut fallen: Query<(Entity, &mut U), With<Rising>>,
    mut events: HealthEvents,
    mut commands: Commands,
) {
    for (entity, mut unit) in &mut fallen {
        unit.observed(events.of(entity)).revive();
        commands.entity(entity).remove::<Rising>();
    }
}

fn toggle_debugger(golem: Single<(Entity, Has<ShieldDebug>), With<Golem>>, mut commands: Commands) {
    match *golem {
        (golem, true) => commands.entity(golem).remove::<ShieldDebug>(),
        (golem, false) => commands.entity(golem).insert(debugger()),
    };
}
