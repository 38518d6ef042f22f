//! Carries units' events to the game, and keeps those that the plugin must act on.

use crate::death::Transition;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use health_core::{FollowUp, HealthEvent};

/// An event of the unit on `entity`. Messages come in the order things happened.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// use health_bevy::prelude::*;
/// use health_pipeline::prelude::*;
///
/// fn combat_log(mut messages: MessageReader<HealthMessage>) {
///     for message in messages.read() {
///         if let HealthEvent::Damaged { amount, attacker, .. } = message.event {
///             println!("{:?} hit {} for {amount}", attacker.entity(), message.entity);
///         }
///     }
/// }
/// # bevy_ecs::system::assert_is_system(combat_log);
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct HealthMessage {
    /// The unit's entity.
    pub entity: Entity,
    /// What happened to it.
    pub event: HealthEvent,
}

/// Lets a system that calls a unit directly send its events, as the plugin's own systems do.
///
/// Without it the unit still gains and loses [`Dead`](crate::Dead), but sends no messages.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// use health_bevy::prelude::*;
/// use health_pipeline::prelude::*;
/// # #[health_pipeline]
/// # #[derive(Component)]
/// # struct Knight;
///
/// fn raise(mut fallen: Query<(Entity, &mut Knight), With<Dead>>, mut events: HealthEvents) {
///     for (entity, mut knight) in &mut fallen {
///         knight.observed(events.of(entity)).revive();
///     }
/// }
/// # bevy_ecs::system::assert_is_system(raise);
/// ```
#[derive(SystemParam)]
pub struct HealthEvents<'w> {
    messages: ResMut<'w, Messages<HealthMessage>>,
    backlog: ResMut<'w, Backlog>,
}

impl HealthEvents<'_> {
    /// A listener for the unit on `entity`, to pass to `observed`.
    pub fn of(&mut self, entity: Entity) -> impl FnMut(HealthEvent) {
        let mut outbox = self.outbox(true);
        move |event| outbox.send(entity, event)
    }

    #[inline]
    pub(crate) fn outbox(&mut self, sends_messages: bool) -> Outbox<'_> {
        let messages = sends_messages.then_some(&mut *self.messages);
        Outbox { messages, backlog: &mut self.backlog }
    }
}

/// What events have left for the plugin to do.
#[derive(Resource, Default)]
pub(crate) struct Backlog {
    pub(crate) transitions: Vec<(Entity, Transition)>,
    /// Answers to the other party outside an attack, each with the entity that gave it.
    pub(crate) follow_ups: Vec<(Entity, FollowUp)>,
}

pub(crate) struct Outbox<'a> {
    messages: Option<&'a mut Messages<HealthMessage>>,
    pub(crate) backlog: &'a mut Backlog,
}

impl Outbox<'_> {
    /// A listener that is inlined at each event, where the kind of event is then known.
    #[inline(always)]
    pub(crate) fn of(&mut self, entity: Entity) -> impl FnMut(HealthEvent) {
        core::convert::identity(
            #[inline(always)]
            move |event| self.send(entity, event),
        )
    }

    #[inline(always)]
    pub(crate) fn send(&mut self, entity: Entity, event: HealthEvent) {
        let Backlog { transitions, follow_ups } = self.backlog;
        match event {
            HealthEvent::Died(death) => transitions.push((entity, Transition::Died(Some(death)))),
            HealthEvent::Revived { .. } => transitions.push((entity, Transition::Revived)),
            // As inside an attack, it is delivered instead of reported.
            HealthEvent::FollowUp(follow_up) => return follow_ups.push((entity, follow_up)),
            _ => {}
        }
        if let Some(messages) = &mut self.messages {
            messages.write(HealthMessage { entity, event });
        }
    }
}
