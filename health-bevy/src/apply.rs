//! The systems that apply hits and heals.

use crate::events::Backlog;
use crate::requests::{Inbox, Request};
use crate::units::{Step, Units};
use crate::{DamageMessage, HealingMessage, HealthMessage, ToEntity, ToUnitId};
use bevy_ecs::message::MessageIterator;
use bevy_ecs::prelude::*;
use core::iter::{Chain, Peekable};
use core::{mem, slice};
use health_core::{DamageContext, FollowUp, FollowUps, HealthEvent, Side};

/// The requests from components, then those from messages.
pub(crate) type Requests<'a, R> = Peekable<Chain<slice::Iter<'a, R>, MessageIterator<'a, R>>>;

pub(crate) fn apply_damage(world: &mut World) {
    consume::<DamageMessage>(world, |world, units, hits| {
        let Some(&first) = hits.peek() else { return };
        if let Some(table) = units.table_of(world, first.target) {
            table.damage(world, hits);
        }
        if let Some(hit) = hits.next_if(|hit| core::ptr::eq(*hit, first)) {
            exchange(hit.target, &hit.context, |entity, step| units.lend(world, entity, step));
        }
    });
}

pub(crate) fn apply_healing(world: &mut World) {
    consume::<HealingMessage>(world, |world, units, heals| {
        let Some(&first) = heals.peek() else { return };
        if let Some(table) = units.table_of(world, first.target) {
            table.heal(world, heals);
        }
        heals.next_if(|heal| core::ptr::eq(*heal, first));
    });
}

/// Calls `apply`, which takes at least one request, until none waits. Then removes the components.
fn consume<R: Request>(
    world: &mut World,
    apply: impl Fn(&mut World, &mut Units, &mut Requests<R>),
) {
    let mut inbox = mem::take(&mut *world.resource_mut::<Inbox<R>>());
    let messages = mem::take(world.resource_mut::<Messages<R>>().bypass_change_detection());
    let requests = &mut inbox.inserted.iter().chain(inbox.cursor.read(&messages)).peekable();
    if requests.peek().is_some() {
        Units::scope(world, |world, units| {
            while requests.peek().is_some() {
                apply(world, units, requests);
            }
        });
    }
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
