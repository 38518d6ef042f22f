//! How gameplay code asks for hits and heals: by component, or by message.

use crate::ToUnitId;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::message::MessageCursor;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use health_core::{DamageContext, HealContext};

/// Insert this to hit an entity's unit. [`HealthSystems::Damage`](crate::HealthSystems::Damage)
/// applies and removes it.
///
/// Each insertion is one hit, so two in a frame both land, in order, and removing the component
/// does not take a hit back. For thousands of hits a frame, [`DamageMessage`] is faster.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// use health_bevy::prelude::*;
/// use health_pipeline::prelude::*;
///
/// fn strike(commands: &mut Commands, mage: Entity, target: Entity) {
///     let fireball = DamageContext::new(70).with_tags(DamageTag::FIRE);
///     commands.entity(target).insert(Damage::new(10)).insert(Damage::from(fireball).by(mage));
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(immutable, storage = "SparseSet", on_insert = enqueue::<DamageMessage>)]
pub struct Damage(pub DamageContext);

/// Insert this to heal an entity's unit. It works as [`Damage`] does, after all of the damage, so
/// the dead are not healed.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(immutable, storage = "SparseSet", on_insert = enqueue::<HealingMessage>)]
pub struct Healing(pub HealContext);

/// A hit on `target`. Messages land in order, after the [`Damage`] components.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// use health_bevy::prelude::*;
/// # #[derive(Component)]
/// # struct InLava;
///
/// fn lava(victims: Query<Entity, With<InLava>>, mut hits: MessageWriter<DamageMessage>) {
///     hits.write_batch(victims.iter().map(|victim| Damage::new(3).to(victim)));
/// }
/// # bevy_ecs::system::assert_is_system(lava);
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct DamageMessage {
    /// The entity that takes the hit. The plugin names it as the hit's victim.
    pub target: Entity,
    /// The hit.
    pub context: DamageContext,
}

/// A heal on `target`. Messages land in order, after the [`Healing`] components.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct HealingMessage {
    /// The entity that is healed. The plugin names it as the heal's target.
    pub target: Entity,
    /// The heal.
    pub context: HealContext,
}

/// A message, and the component that stands for it.
pub(crate) trait Request: Message + Sized {
    type Component: Component + Copy;

    fn new(component: Self::Component, target: Entity) -> Self;

    fn target(&self) -> Entity;
}

macro_rules! request {
    ($Component:ident, $Message:ident, $Context:ident, $with_sender:ident, $by:literal) => {
        impl $Component {
            /// `amount` points, with no tags and from nobody.
            #[inline]
            pub const fn new(amount: i32) -> Self {
                Self($Context::new(amount))
            }

            #[doc = $by]
            #[inline]
            #[must_use]
            pub fn by(self, entity: Entity) -> Self {
                Self(self.0.$with_sender(entity.unit_id()))
            }

            /// The same, as a message.
            #[inline]
            pub const fn to(self, target: Entity) -> $Message {
                $Message { target, context: self.0 }
            }
        }

        impl From<$Context> for $Component {
            #[inline]
            fn from(context: $Context) -> Self {
                Self(context)
            }
        }

        impl Request for $Message {
            type Component = $Component;

            #[inline]
            fn new(component: $Component, target: Entity) -> Self {
                component.to(target)
            }

            #[inline]
            fn target(&self) -> Entity {
                self.target
            }
        }
    };
}

request!(
    Damage,
    DamageMessage,
    DamageContext,
    with_attacker,
    "Names the attacker. If it is a unit, of any type, the hit is its [`attack`](health_core::attack)."
);
request!(Healing, HealingMessage, HealContext, with_healer, "Names the healer.");

/// The requests that wait. Those from components wait for as long as it takes.
#[derive(Resource)]
pub(crate) struct Inbox<R: Request> {
    pub(crate) inserted: Vec<R>,
    pub(crate) cursor: MessageCursor<R>,
}

impl<R: Request> Default for Inbox<R> {
    fn default() -> Self {
        Self { inserted: Vec::new(), cursor: MessageCursor::default() }
    }
}

/// Copies a component as it is inserted, since the next insertion overwrites it.
fn enqueue<R: Request>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(&component) = world.get::<R::Component>(entity) else { return };
    let request = R::new(component, entity);
    match world.get_resource_mut::<Inbox<R>>() {
        Some(mut inbox) => inbox.inserted.push(request),
        None => world.commands().queue(|world: &mut World| {
            world.get_resource_or_init::<Inbox<R>>().inserted.push(request);
        }),
    }
}
