//! The [`Dead`] marker, its entity events, and despawning.

use crate::events::Backlog;
use crate::units::Units;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_time::Time;
use core::{mem, time::Duration};
use health_core::Death;

/// Marks an entity whose unit is dead. The plugin adds and removes it in
/// [`HealthSystems::Death`](crate::HealthSystems::Death), however the unit died or came back.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Default)]
pub struct Dead;

/// The entity has just gained [`Dead`], and has not yet despawned.
///
/// ```
/// # use {bevy_app::App, bevy_ecs::prelude::*};
/// use health_bevy::prelude::*;
///
/// App::new().add_observer(|died: On<Died>| println!("{:?} slew {}", died.killer(), died.entity));
/// ```
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Died {
    /// The unit's entity.
    pub entity: Entity,
    /// How it died. This is `None` after a setter, a restore, or a direct call that was not
    /// observed through [`HealthEvents`](crate::HealthEvents).
    pub cause: Option<Death>,
}

impl Died {
    /// Who dealt the killing blow. It may have despawned.
    pub fn killer(&self) -> Option<Entity> {
        crate::ToEntity::entity(self.cause?.attacker)
    }
}

/// The entity has just lost [`Dead`].
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revived {
    /// The unit's entity.
    pub entity: Entity,
}

/// Despawns the entity when its unit dies: at once, by default, or after a delay in game time. A
/// revival calls it off. Without this component, a corpse stays.
///
/// ```
/// # use {bevy_ecs::prelude::*, core::time::Duration};
/// use health_bevy::prelude::*;
/// use health_pipeline::prelude::*;
///
/// // On one entity, or as here on every unit of a type.
/// #[health_pipeline]
/// #[derive(Component)]
/// #[require(DespawnOnDeath::after(Duration::from_secs(2)))]
/// struct Rat;
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Default)]
pub struct DespawnOnDeath {
    delay: Duration,
    /// `None` until the run in which the unit died has seen it.
    dead_for: Option<Duration>,
}

impl DespawnOnDeath {
    /// In the run in which the unit dies.
    pub const AT_ONCE: Self = Self::after(Duration::ZERO);

    /// Once the unit has been dead for `delay`.
    pub const fn after(delay: Duration) -> Self {
        Self { delay, dead_for: None }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Transition {
    Died(Option<Death>),
    Revived,
}

/// First what events reported, in order, and then what only the units themselves show.
pub(crate) fn mark_dead(world: &mut World) {
    apply_transitions(world);
    Units::scope(world, |world, units| units.tables().for_each(|it| it.find_transitions(world)));
    apply_transitions(world);
}

fn apply_transitions(world: &mut World) {
    let mut transitions = mem::take(&mut world.resource_mut::<Backlog>().transitions);
    for (entity, transition) in transitions.drain(..) {
        // A marked unit that dies again was revived in between.
        if let Ok(mut unit) = world.get_entity_mut(entity)
            && unit.contains::<Dead>()
        {
            if let Some(mut despawn) = unit.get_mut::<DespawnOnDeath>() {
                despawn.dead_for = None;
            }
            unit.remove::<Dead>();
            world.trigger(Revived { entity });
            world.flush();
        }
        if let (Transition::Died(cause), Ok(mut unit)) = (transition, world.get_entity_mut(entity))
        {
            unit.insert(Dead);
            world.trigger(Died { entity, cause });
            world.flush();
        }
    }
    // Observers may have added more, for the next pass.
    let waiting = &mut world.resource_mut::<Backlog>().into_inner().transitions;
    transitions.append(waiting);
    *waiting = transitions;
}

pub(crate) fn despawn_dead(
    world: &mut World,
    corpses: &mut QueryState<(Entity, &mut DespawnOnDeath), With<Dead>>,
    mut expired: Local<Vec<Entity>>,
) {
    let step = world.get_resource::<Time>().map_or(Duration::ZERO, Time::delta);
    for (entity, mut despawn) in corpses.iter_mut(world) {
        let dead_for = despawn.dead_for.map_or(Duration::ZERO, |time| time.saturating_add(step));
        despawn.dead_for = Some(dead_for);
        if dead_for >= despawn.delay {
            expired.push(entity);
        }
    }
    if expired.is_empty() {
        return;
    }
    // An observer of the death may have revived the unit, which is then still marked.
    Units::scope(world, |world, units| {
        expired.retain(|&it| !units.table_of(world, it).is_some_and(|of| of.is_alive(world, it)));
    });
    for entity in expired.drain(..) {
        if let Ok(corpse) = world.get_entity_mut(entity) {
            corpse.despawn();
        }
    }
}
