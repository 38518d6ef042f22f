//! Health, Damage, Healing and Dead as systems on the hecs ECS, with no engine.

use core::time::Duration;
use health_pipeline::prelude::*;
use hecs::{CommandBuffer, Entity, World};

#[health_pipeline(rules = [Armor], effects = [Dot])]
struct Unit;

struct Name(&'static str);

/// The hits that wait for an entity, in order.
struct Damage(Vec<DamageContext>);

/// The heals that wait for an entity, in order.
struct Healing(Vec<HealContext>);

/// How long an entity's unit has been dead.
struct Dead(Duration);

const FRAME: Duration = Duration::from_secs(1);
const CORPSE_TIME: Duration = Duration::from_secs(2);

fn log(Name(name): &Name) -> impl FnMut(HealthEvent) {
    move |event| match event {
        HealthEvent::Damaged { amount, .. } => println!("  {name} loses {amount}"),
        HealthEvent::Healed { amount, .. } => println!("  {name} gains {amount}"),
        HealthEvent::Died(_) => println!("  {name} dies"),
        _ => {}
    }
}

/// Advances time, then applies all damage, then all healing, so the dead are not healed.
fn health_system(world: &mut World) {
    for (unit, name) in world.query_mut::<(&mut Unit, &Name)>() {
        unit.observed(log(name)).tick(FRAME);
    }
    for (unit, name, Damage(hits)) in world.query_mut::<(&mut Unit, &Name, &mut Damage)>() {
        for hit in hits.drain(..) {
            unit.observed(log(name)).apply_damage(&hit);
        }
    }
    for (unit, name, Healing(heals)) in world.query_mut::<(&mut Unit, &Name, &mut Healing)>() {
        for heal in heals.drain(..) {
            unit.observed(log(name)).apply_heal(&heal);
        }
    }
}

/// Keeps `Dead` in step with the units, however they died or came back, and clears old corpses.
fn death_system(world: &mut World) {
    let mut commands = CommandBuffer::new();
    for (entity, unit, dead) in world.query_mut::<(Entity, &Unit, Option<&mut Dead>)>() {
        match (unit.is_dead(), dead) {
            (false, None) => {}
            (true, None) => commands.insert_one(entity, Dead(Duration::ZERO)),
            (false, Some(_)) => commands.remove_one::<Dead>(entity),
            (true, Some(Dead(time))) => {
                *time += FRAME;
                if *time >= CORPSE_TIME {
                    commands.despawn(entity);
                }
            }
        }
    }
    commands.run_on(world);
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new();
    let mut spawn = |name, unit| world.spawn((Name(name), unit, Damage(vec![]), Healing(vec![])));
    let knight = spawn("knight", Unit::new(100).with_armor(Armor::flat(5)));
    let rat = spawn("rat", Unit::new(20));

    // Each takes two hits and a heal, which comes too late for the rat.
    for entity in [knight, rat] {
        world.get::<&mut Damage>(entity)?.0.extend([15, 10].map(DamageContext::new));
        world.get::<&mut Healing>(entity)?.0.push(HealContext::new(8));
    }
    world.get::<&mut Unit>(knight)?.apply_dot(Periodic::new(7, FRAME, FRAME * 3))?;

    for second in 1..=3 {
        println!("second {second}");
        health_system(&mut world);
        death_system(&mut world);
    }
    let health = world.get::<&Unit>(knight)?.current();
    println!("the knight has {health} health; entities left: {}", world.len());
    assert_eq!((health, world.contains(rat)), (87, false));
    Ok(())
}
