//! Entities that draw something for a unit. They are not its children, so they do not turn, flip or
//! scale with it.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use core::marker::PhantomData;

/// The entity that draws this entity's `C`. It despawns when this is replaced or removed.
#[derive(Component)]
#[component(on_discard = despawn::<C>)]
pub(super) struct Attached<C: Component>(pub(super) Entity, PhantomData<C>);

impl<C: Component> Attached<C> {
    pub(super) fn new(drawing: Entity) -> Self {
        Self(drawing, PhantomData)
    }
}

/// The `on_remove` hook of `C`.
pub(super) fn detach<C: Component>(mut world: DeferredWorld, context: HookContext) {
    world.commands().entity(context.entity).try_remove::<Attached<C>>();
}

fn despawn<C: Component>(mut world: DeferredWorld, context: HookContext) {
    if let Some(&Attached(drawing, _)) = world.get::<Attached<C>>(context.entity) {
        world.commands().entity(drawing).try_despawn();
    }
}
