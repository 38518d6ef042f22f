#[cfg(feature = "serde")]
#[path = "../saves/shield_pool.rs"]
mod saved;

use crate::PartError;
use crate::for_tags::selects;
use crate::pool::Pool;
use crate::timing::{Slot, Slots, expiring};
use core::time::Duration;
use health_core::{
    DamageContext, DamageTag, Health, HealthEvent, HealthPart, Incoming, Shield, ShieldLevel, Span,
    TimeMode,
};

/// Up to `N` separate grants of absorption, each with a ticket, and optional tags and expiry.
///
/// The grant that expires soonest is spent first, and of those that expire together, the oldest.
/// A grant that is spent or has expired frees its slot, and an expiry sends
/// [`ShieldGrantExpired`](HealthEvent::ShieldGrantExpired).
///
/// ```
/// use core::time::Duration;
/// use health_pipeline::prelude::*;
///
/// #[health_pipeline(shields = [wards: ShieldPool])]
/// struct Priest;
///
/// let mut priest = Priest::new(100);
/// let blessing = priest.wards.add(30)?;
/// let bubble = priest.wards.add(ShieldGrant::new(20).lasting(Duration::from_secs(5)))?;
/// priest.take_damage(25);
/// assert_eq!(priest.wards.remove(bubble), None);
/// assert_eq!(priest.wards.remove(blessing), Some(25));
/// # Ok::<(), PartError>(())
/// ```
#[doc(alias = "ShieldTicketPool")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ShieldPool<const N: usize = 4> {
    // Invariants: they are in order of expiry, and each has points and a ticket of its own.
    grants: Slots<Held, N>,
    issued: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Held {
    pool: Pool,
    tags: DamageTag,
    ticket: ShieldTicket,
}

/// Names one grant of a [`ShieldPool`]. A pool repeats a ticket only after 2<sup>32</sup> grants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShieldTicket(u32);

impl ShieldTicket {
    /// The number by which [`HealthEvent::ShieldGrantExpired`] names it.
    #[inline]
    pub const fn number(self) -> u32 {
        self.0
    }
}

/// Points for a [`ShieldPool`]. A plain `i32` converts to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShieldGrant {
    points: i32,
    tags: DamageTag,
    left: Span,
}

impl ShieldGrant {
    /// `points` against every hit, until they are spent.
    #[inline]
    pub const fn new(points: i32) -> Self {
        Self { points, tags: DamageTag::all(), left: Span::FOREVER }
    }

    /// Absorbs only hits with any of `tags`.
    #[inline]
    #[must_use]
    pub const fn for_tags(self, tags: DamageTag) -> Self {
        Self { tags, ..self }
    }

    /// Expires after `duration`.
    #[inline]
    #[must_use]
    pub const fn lasting(self, duration: Duration) -> Self {
        Self { left: Span::new(duration), ..self }
    }

    /// The points that it holds.
    #[inline]
    pub const fn points(&self) -> i32 {
        self.points
    }

    /// The tags that it is limited to. `DamageTag::all()` stands for every hit, untagged ones too.
    #[inline]
    pub const fn tags(&self) -> DamageTag {
        self.tags
    }

    /// The time until it expires, or `Duration::MAX`.
    #[inline]
    pub const fn remaining(&self) -> Duration {
        self.left.to_duration()
    }
}

impl From<i32> for ShieldGrant {
    #[inline]
    fn from(points: i32) -> Self {
        Self::new(points)
    }
}

impl ShieldPool {
    /// Four free slots. For another number, use `default`.
    #[inline]
    pub const fn new() -> Self {
        Self { grants: Slots::EMPTY, issued: 0 }
    }
}

impl<const N: usize> ShieldPool<N> {
    /// Expires its grants on this clock.
    #[inline]
    #[must_use]
    pub const fn with_time_mode(mut self, mode: TimeMode) -> Self {
        self.grants.mode = mode;
        self
    }

    /// Adds a grant. One with no points or no time takes no slot, and its ticket is stale at once.
    ///
    /// # Errors
    /// If no slot is free.
    pub fn add(&mut self, grant: impl Into<ShieldGrant>) -> Result<ShieldTicket, PartError> {
        let ShieldGrant { points, tags, left } = grant.into();
        let ticket = ShieldTicket(self.issued);
        if points > 0 && !left.is_zero() {
            let held = Held { pool: Pool::full(points), tags, ticket };
            self.grants.insert_by_expiry(Slot::new(0, held, left))?;
        }
        self.issued = self.issued.wrapping_add(1);
        Ok(ticket)
    }

    /// Takes a grant away, and returns the points that it had left. A stale ticket removes nothing.
    pub fn remove(&mut self, ticket: ShieldTicket) -> Option<i32> {
        let points = self.get(ticket)?.points;
        self.grants.remove_where(|slot| slot.value.ticket == ticket, drop);
        Some(points)
    }

    /// Takes every grant away.
    pub fn clear(&mut self) {
        self.grants.clear();
    }

    /// What is left of a grant, unless the ticket is stale.
    pub fn get(&self, ticket: ShieldTicket) -> Option<ShieldGrant> {
        self.iter().find_map(|(held, grant)| (held == ticket).then_some(grant))
    }

    /// What is left of each grant, in the order they are spent.
    pub fn iter(&self) -> impl Iterator<Item = (ShieldTicket, ShieldGrant)> {
        self.grants.iter().map(|&Slot { value: Held { pool, tags, ticket }, left, .. }| {
            (ticket, ShieldGrant { points: pool.points(), tags, left })
        })
    }

    /// The points of all grants together.
    #[inline]
    pub fn total(&self) -> i32 {
        self.level().points
    }
}

impl<const N: usize> HealthPart for ShieldPool<N> {
    expiring!(grants, |slot| {
        let Held { pool, ticket, .. } = slot.value;
        Some(HealthEvent::ShieldGrantExpired { ticket: ticket.0, unspent: pool.points() })
    });
}

impl<const N: usize> Shield for ShieldPool<N> {
    #[inline(always)]
    fn absorb(&mut self, damage: &mut Incoming, hit: &DamageContext, _: &Health) {
        let mut any_spent = false;
        for Slot { value: held, .. } in self.grants.iter_mut() {
            if selects(held.tags, hit.tags()) {
                held.pool.absorb(damage);
                any_spent |= held.pool.points() == 0;
            }
        }
        if any_spent {
            self.grants.remove_where(|slot| slot.value.pool.points() == 0, drop);
        }
    }

    #[inline]
    fn level(&self) -> ShieldLevel {
        self.grants.iter().fold(ShieldLevel::NONE, |total, slot| total + slot.value.pool.level())
    }
}
