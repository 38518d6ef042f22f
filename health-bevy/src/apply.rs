//! The systems that apply hits and heals.

use crate::events::Backlog;
use crate::requests::{Inbox, Request};
use crate::units::{Step, Units};
use crate::{DamageMessage, HealingMessage, HealthMessage, ToEntity, ToUnitId};

use bevy_ecs::prelude::*;

use core::mem;
use health_core::{DamageContext, FollowUp, FollowUps, HealthEvent, Side};

/// The requests from components, then those from messages.
pub(crate) struct Requests<'a, R: Request> {
    inserted: &'a [R],
    messages: &'a Messages<R>,
    first_unread: usize,
    /// How many have been applied.
    pub(crate) done: usize,
}

impl<'a, R: Request> Requests<'a, R> {
    /// The request that is `ahead` places after the next.
    #[inline(always)]
    pub(crate) fn peek(&self, ahead: usize) -> Option<&'a R> {
        let at = self.done + ahead;
        match at.checked_sub(self.inserted.len()) {
            None => self.inserted.get(at),
            Some(at) => Some(self.messages.get_message(self.first_unread + at)?.0),
        }
    }
}

pub(crate) fn apply_damage(world: &mut World) {
    consume::<DamageMessage>(world, |world, units, first, hits| {
        let done = hits.done;
        if let Some(table) = units.table_of(world, first.target) {
            table.damage(world, hits);
        }
        if hits.done == done {
            hits.done += 1;
            exchange(first.target, &first.context, |entity, step| units.lend(world, entity, step));
        }
    });
}

pub(crate) fn apply_healing(world: &mut World) {
    consume::<HealingMessage>(world, |world, units, first, heals| {
        let done = heals.done;
        if let Some(table) = units.table_of(world, first.target) {
            table.heal(world, heals);
        }
        heals.done = heals.done.max(done + 1);
    });
}

/// Calls `apply`, which takes at least one request, until none waits. Then removes the components.
fn consume<R: Request>(
    world: &mut World,
    apply: impl Fn(&mut World, &mut Units, &R, &mut Requests<R>),
) {
    let mut inbox = mem::take(&mut *world.resource_mut::<Inbox<R>>());
    let messages = mem::take(world.resource_mut::<Messages<R>>().bypass_change_detection());
    let first_unread =
        messages.oldest_message_count() + messages.len() - inbox.cursor.len(&messages);
    inbox.cursor.clear(&messages);
    let requests =
        &mut Requests { inserted: &inbox.inserted, messages: &messages, first_unread, done: 0 };
    Units::scope(world, |world, units| {
        while let Some(first) = requests.peek(0) {
            apply(world, units, first, requests);
        }
    });
    *world.resource_mut::<Messages<R>>().bypass_change_detection() = messages;

    // The game's observers run on removal, and may ask for more. That waits for the next run.
    let mut applied = mem::take(&mut inbox.inserted);
    *world.resource_mut::<Inbox<R>>() = inbox;
    for request in applied.drain(..) {
        if let Ok(mut entity) = world.get_entity_mut(request.target()) {
            entity.remove::<R::Component>();
        }
    }
    let waiting = &mut world.resource_mut::<Inbox<R>>().into_inner().inserted;
    applied.append(waiting);
    *waiting = applied;
    deliver_follow_ups(world);
}

/// One hit, as an attack if its attacker is a unit. `lend` says whether an entity has one.
#[inline]
pub(crate) fn exchange(
    target: Entity,
    hit: &DamageContext,
    mut lend: impl FnMut(Entity, Step) -> bool,
) {
    let (hit, pending) = (&mut [hit.with_victim(target.unit_id())], &mut FollowUps::new());
    let mut health = None;
    lend(target, &mut |victim| health = Some(*victim.health()));
    let Some(health) = health else { return };

    let attacker = hit[0].attacker().entity();
    let attacker = attacker.filter(|&it| lend(it, &mut |unit| unit.prepare_attack(hit, &health)));
    let mut result = None;
    lend(target, &mut |victim| result = Some(victim.receive_attack(hit, pending)));
    if let Some((attacker, result)) = attacker.zip(result) {
        lend(attacker, &mut |unit| unit.finish_attack(hit, &result, pending));
    }
    while let Some(side) = pending.next_side() {
        let next = if side == Side::Attacker { attacker } else { Some(target) };
        if !next.is_some_and(|next| lend(next, &mut |unit| unit.continue_attack(pending))) {
            pending.skip();
        }
    }
}

/// Delivers the answers that units gave to the other party of a pulse, a heal or a direct call.
pub(crate) fn deliver_follow_ups(world: &mut World) {
    for depth in 1.. {
        if world.resource::<Backlog>().follow_ups.is_empty() {
            return;
        }
        let follow_ups = mem::take(&mut world.resource_mut::<Backlog>().follow_ups);
        Units::scope(world, |world, units| {
            for (entity, follow_up) in follow_ups {
                if depth > FollowUp::MAX_DEPTH {
                    let event = HealthEvent::FollowUpDropped(follow_up);
                    world.write_message(HealthMessage { entity, event });
                } else if let Some(recipient) = follow_up.recipient().entity() {
                    units.lend(world, recipient, &mut |unit| {
                        follow_up.as_damage().map(|hit| unit.apply_damage(&hit));
                        follow_up.as_heal().map(|heal| unit.apply_heal(&heal));
                    });
                }
            }
        });
    }
}
