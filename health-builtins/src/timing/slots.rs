use crate::PartError;
use core::fmt;
use health_core::{Clocks, EventSink, HealthEvent, Span, TimeMode};

/// A value with a key and a time to live.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Slot<T> {
    pub(crate) value: T,
    pub(crate) left: Span,
    pub(crate) key: u16,
    _niche: Niche,
}

/// Lets `Option<Slot>` keep its tag in what would be padding.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u8)]
enum Niche {
    Used,
}

impl<T> Slot<T> {
    #[inline]
    pub(crate) const fn new(key: u16, value: T, left: Span) -> Self {
        Self { value, left, key, _niche: Niche::Used }
    }
}

/// Up to `N` values that expire, in order.
// Invariant: the slots in use come first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Slots<T, const N: usize> {
    slots: [Option<Slot<T>>; N],
    pub(crate) mode: TimeMode,
}

impl<T, const N: usize> Slots<T, N> {
    pub(crate) const EMPTY: Self = Self { slots: [const { None }; N], mode: TimeMode::Game };

    #[inline(always)]
    pub(crate) const fn is_empty(&self) -> bool {
        !matches!(self.slots.first(), Some(Some(_)))
    }

    #[inline(always)]
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Slot<T>> + Clone {
        self.slots.iter().map_while(Option::as_ref)
    }

    #[inline(always)]
    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Slot<T>> {
        self.slots.iter_mut().map_while(Option::as_mut)
    }

    #[inline(always)]
    pub(crate) fn at_mut(&mut self, index: usize) -> Option<&mut Slot<T>> {
        self.slots.get_mut(index)?.as_mut()
    }

    #[inline]
    pub(crate) fn get(&self, key: u16) -> Option<&Slot<T>> {
        self.iter().find(|slot| slot.key == key)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, key: u16) -> Option<&mut Slot<T>> {
        self.iter_mut().find(|slot| slot.key == key)
    }

    /// Adds `slot` at the end.
    #[inline]
    pub(crate) fn push(&mut self, slot: Slot<T>) -> Result<(), PartError> {
        let free = self.slots.iter_mut().find(|place| place.is_none());
        *free.ok_or(PartError::Full { capacity: N })? = Some(slot);
        Ok(())
    }

    /// Adds `slot` behind all that expire no later, in slots that are in that order.
    pub(crate) fn insert_by_expiry(&mut self, slot: Slot<T>) -> Result<(), PartError> {
        let place = self.iter().take_while(|other| other.left <= slot.left).count();
        let last = self.iter().count();
        self.push(slot)?;
        self.slots[place..=last].rotate_right(1);
        Ok(())
    }

    /// Adds a value, or replaces the one with this key in its place. With no time left, the key is
    /// only freed.
    pub(crate) fn set(&mut self, key: u16, value: T, left: Span) -> Result<(), PartError> {
        if left.is_zero() {
            self.remove(key);
        } else if let Some(slot) = self.get_mut(key) {
            *slot = Slot::new(key, value, left);
        } else {
            self.push(Slot::new(key, value, left))?;
        }
        Ok(())
    }

    pub(crate) fn remove(&mut self, key: u16) -> Option<T> {
        let mut removed = None;
        self.remove_where(|slot| slot.key == key, |slot| removed = Some(slot.value));
        removed
    }

    /// Hands each slot that `goes` to `removed`, closes the gaps, and returns how many went.
    #[inline(always)]
    pub(crate) fn remove_where(
        &mut self,
        mut goes: impl FnMut(&Slot<T>) -> bool,
        mut removed: impl FnMut(Slot<T>),
    ) -> usize {
        let mut gone = 0_usize;
        for at in 0..N {
            let Some(place @ Some(_)) = self.slots.get_mut(at) else { break };
            if let Some(slot) = place.take_if(|slot| goes(slot)) {
                removed(slot);
                gone = gone.wrapping_add(1);
            } else if gone > 0 {
                let slot = place.take();
                if let Some(gap) = self.slots.get_mut(at.wrapping_sub(gone)) {
                    *gap = slot;
                }
            }
        }
        gone
    }

    /// Removes the slots whose time is up, sends any `event` of each, and returns how many went.
    #[inline]
    pub(crate) fn expire(
        &mut self,
        events: &mut impl EventSink,
        event: impl Fn(Slot<T>) -> Option<HealthEvent>,
    ) -> usize {
        let report = |slot| event(slot).into_iter().for_each(|event| events.emit(event));
        self.remove_where(|slot| slot.left.is_zero(), report)
    }

    pub(crate) fn clear(&mut self) {
        self.slots = [const { None }; N];
    }

    /// When the first slot expires, or has work of its own by `due`.
    #[inline(always)]
    pub(crate) fn next_due(&self, due: impl Fn(&T) -> Span) -> Clocks {
        if self.is_empty() {
            return Clocks::NEVER;
        }
        let mut soonest = Span::FOREVER;
        for slot in self.iter() {
            soonest = soonest.min(slot.left).min(due(&slot.value));
        }
        Clocks::due(self.mode, soonest)
    }

    #[inline(always)]
    pub(crate) fn is_quiet_for(&self, elapsed: Clocks, due: impl Fn(&T) -> Span) -> bool {
        let elapsed = elapsed.on(self.mode);
        for slot in self.iter() {
            if slot.left <= elapsed || due(&slot.value) <= elapsed {
                return false;
            }
        }
        true
    }

    /// Counts each slot down, and lets `advance` do so for its value.
    #[inline(always)]
    pub(crate) fn advance(&mut self, elapsed: Clocks, advance: impl Fn(&mut T, Span)) {
        if self.is_empty() {
            return;
        }
        let elapsed = elapsed.on(self.mode);
        for slot in self.iter_mut() {
            slot.left -= elapsed;
            advance(&mut slot.value, elapsed);
        }
    }
}

impl<T, const N: usize> Default for Slots<T, N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: fmt::Debug, const N: usize> fmt::Debug for Slots<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} time ", self.mode)?;
        f.debug_map().entries(self.iter().map(|slot| (slot.key, (&slot.value, slot.left)))).finish()
    }
}

/// The time hooks of a part whose field `$slots` only expires. `$event` gives the event, if any,
/// for a slot that has expired. After it, `|part, health| ..` may answer an expiry with a pulse.
macro_rules! expiring {
    ($slots:ident, $event:expr) => {
        expiring!($slots, $event, |_part, _health| None);
    };
    ($slots:ident, $event:expr, |$part:ident, $health:ident| $expired:expr) => {
        #[inline(always)]
        fn next_due(&self, _: &health_core::Health) -> health_core::Clocks {
            self.$slots.next_due(|_| health_core::Span::FOREVER)
        }

        #[inline(always)]
        fn is_quiet_for(&self, elapsed: health_core::Clocks, _: &health_core::Health) -> bool {
            self.$slots.is_quiet_for(elapsed, |_| health_core::Span::FOREVER)
        }

        #[inline(always)]
        fn advance(&mut self, elapsed: health_core::Clocks, _: &health_core::Health) {
            self.$slots.advance(elapsed, |_, _| {});
        }

        #[inline(always)]
        fn fire(
            &mut self,
            phase: health_core::TickPhase,
            $health: &health_core::Health,
            events: &mut impl health_core::EventSink,
        ) -> Option<health_core::Pulse> {
            if phase != health_core::TickPhase::Expire || self.$slots.expire(events, $event) == 0 {
                return None;
            }
            let $part = self;
            $expired
        }
    };
}

pub(crate) use expiring;
