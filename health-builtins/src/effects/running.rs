//! The effects that run on a unit: how they stack, pulse and end, for damage and healing alike.

use super::periodic::{Payload, Periodic, StackMode, TickStackInfo};
use crate::PartError;
use crate::timing::{Slot, Slots, prorate};
use core::mem::replace;
use health_core::{
    Carry, EffectKind, EventSink, Factor, HealthEvent, Pulse, Remainder, Span, TickPhase,
};

// Invariants: `pulse_in + settled <= payload.interval`, and `stacks` is at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Effect {
    pub(super) payload: Payload,
    pub(super) pulse_in: Span,
    /// The start of this interval, in which it ran at another rate or not at all.
    pub(super) settled: Span,
    /// What that time is worth. The next pulse pays it.
    pub(super) earned: Factor,
    /// What splitting a sum into whole pulses left over, before the rules.
    pub(super) split: Remainder,
    pub(super) carry: Carry,
    pub(super) stacks: u16,
    /// Whether it yields to a stronger contender with its key.
    pub(super) contends: bool,
}

impl Effect {
    fn new(payload: Payload) -> Self {
        let (split, carry) = Default::default();
        let (pulse_in, settled, earned) = (payload.interval, Span::ZERO, Factor::ZERO);
        Self { payload, pulse_in, settled, earned, split, carry, stacks: 1, contends: false }
    }

    /// How far it is through its interval.
    #[inline(always)]
    pub(super) fn elapsed(&self) -> Span {
        Span::from_units(self.payload.interval.units().wrapping_sub(self.pulse_in.units()))
    }

    /// Prices the interval so far. This comes before any change to its rate, or to whether it runs.
    #[inline]
    fn settle(&mut self, ran: bool) {
        let Payload { per_pulse, interval, .. } = self.payload;
        if ran {
            let time = self.elapsed() - self.settled;
            self.earned = self.earned + prorate(per_pulse.to_f64(), time, interval);
        }
        self.settled = self.elapsed();
    }

    /// Pulses with `payload` from now on, and stays as far through its interval as it is.
    fn switch_to(&mut self, payload: Payload) {
        let (old, new) = (self.payload.interval, payload.interval);
        if (old, self.payload.per_pulse) != (new, payload.per_pulse) {
            self.settle(true);
            self.payload = payload;
            self.keep_phase(self.pulse_in, old);
        }
        (self.payload, self.stacks) = (payload, 1);
    }

    /// Goes as far through its interval as an effect with `pulse_in` left of `interval`. The time
    /// that this skips is worth nothing.
    fn keep_phase(&mut self, pulse_in: Span, interval: Span) {
        let own = self.payload.interval;
        let scaled = u128::from(pulse_in.units()) * u128::from(own.units());
        let scaled = Span::from_units(scaled.div_ceil(interval.units().into()) as u64);
        self.pulse_in = if own.is_forever() { own } else { scaled };
        self.settled = self.elapsed();
    }

    /// Adds the rate of `payload` to its own, and takes over the rest of it.
    fn add(&mut self, payload: Payload) {
        self.settle(true);
        let Payload { per_pulse, interval, tags, .. } = self.payload;
        let per_pulse = per_pulse + prorate(payload.per_pulse.to_f64(), interval, payload.interval);
        self.payload = Payload { per_pulse, interval, tags: tags | payload.tags, ..payload };
        self.stacks += 1;
    }

    /// Starts the next interval. Returns the points for this one, and the share of them that is due.
    #[inline]
    fn pay(&mut self, ran: bool) -> (i32, Factor) {
        let (Payload { per_pulse, interval, .. }, elapsed) = (self.payload, self.elapsed());
        let whole = per_pulse.to_f64() as i32;
        let is_plain =
            self.settled.is_zero() && self.earned.is_zero() && self.split == Remainder::ZERO;
        let owed = if !ran || !is_plain || f64::from(whole) != per_pulse.to_f64() {
            self.settle(ran);
            let earned = replace(&mut self.earned, Factor::ZERO);
            self.settled = Span::ZERO;
            (if earned.is_zero() { 0 } else { self.split.share(1, earned) }, Factor::ONE)
        } else if elapsed == interval {
            (whole, Factor::ONE)
        } else {
            (whole, prorate(1.0, elapsed, interval))
        };
        self.pulse_in = interval;
        owed
    }
}

impl Slot<Effect> {
    fn rate(&self) -> f64 {
        self.value.payload.rate()
    }

    /// What it has left to pay.
    fn worth(&self) -> f64 {
        self.rate() * self.left.units() as f64
    }

    /// Whether the two count as one effect: by their key, or without one, by their tags.
    #[inline]
    fn is_same(&self, other: &Self) -> bool {
        self.key == other.key
            && (self.key != 0 || self.value.payload.tags == other.value.payload.tags)
    }

    /// Whether `other` would never pulse beside this, if only the strongest does.
    fn covers(&self, other: &Self) -> bool {
        self.is_same(other) && self.rate() >= other.rate() && self.left >= other.left
    }

    fn take_over(&mut self, new: &Self) {
        self.value.switch_to(new.value.payload);
        (self.left, self.value.contends) = (new.left, false);
    }

    #[inline(always)]
    fn is_due(&self) -> bool {
        let Effect { pulse_in, payload, earned, .. } = &self.value;
        pulse_in.is_zero()
            || (self.left.is_zero() && (*pulse_in < payload.interval || !earned.is_zero()))
    }
}

impl<const N: usize> Slots<Effect, N> {
    #[inline]
    pub(super) fn apply(
        &mut self,
        effect: &Periodic,
        kind: EffectKind,
        events: &mut impl EventSink,
    ) -> Result<(), PartError> {
        let Periodic { payload, duration, key, mode, stack_limit } = *effect;
        if duration.is_zero() {
            return Ok(());
        }
        let new = Slot::new(key, Effect::new(payload), duration);
        let first = self.iter().position(|old| old.is_same(&new));
        match (mode, first) {
            (_, None) => self.push(new)?,
            (StackMode::Independent, _) => self.add_stack(new, stack_limit)?,
            (StackMode::Strongest, _) if self.outclass(&new) => return Ok(()),
            (StackMode::Strongest, _) => self.contend(new, kind, events)?,
            (StackMode::Refresh, Some(at)) => self.change(at, |old| old.take_over(&new)),
            (StackMode::CarryOver, Some(at)) => self.change(at, |old| {
                let most = Span::from_units((u128::from(duration.units()) * 3 / 10) as u64);
                old.take_over(&Slot::new(key, new.value, duration + old.left.min(most)));
            }),
            (StackMode::Additive, Some(at)) => self.change(at, |old| {
                old.left = duration.max(old.left);
                if old.value.stacks < stack_limit {
                    old.value.add(payload);
                }
            }),
        }
        events.emit(HealthEvent::EffectStarted { kind, key });
        Ok(())
    }

    /// Changes a running effect, which may change who is the strongest.
    #[inline]
    fn change(&mut self, at: usize, change: impl FnOnce(&mut Slot<Effect>)) {
        self.settle_contenders();
        if let Some(slot) = self.at_mut(at) {
            change(slot);
        }
    }

    #[inline]
    fn settle_contenders(&mut self) {
        for at in 0..N {
            let contender = self.iter().nth(at).filter(|slot| slot.value.contends);
            if let Some(ran) = contender.map(|slot| !self.is_suppressed(at, slot))
                && let Some(slot) = self.at_mut(at)
            {
                slot.value.settle(ran);
            }
        }
    }

    fn add_stack(&mut self, new: Slot<Effect>, limit: u16) -> Result<(), PartError> {
        let same = || self.iter().enumerate().filter(|(_, slot)| slot.is_same(&new));
        if same().map(|(_, slot)| u32::from(slot.value.stacks)).sum::<u32>() < limit.into() {
            return self.push(new);
        }
        let least = same().map(|(at, slot)| (at, slot.worth())).min_by(|a, b| a.1.total_cmp(&b.1));
        match least {
            Some((at, worth)) if worth <= new.worth() => self.change(at, |old| old.take_over(&new)),
            _ => return Err(PartError::StackLimit { limit }),
        }
        Ok(())
    }

    /// Whether `new` would neither pulse nor replace anything, if only the strongest does.
    fn outclass(&self, new: &Slot<Effect>) -> bool {
        self.iter().any(|old| old.covers(new)) && !self.iter().any(|old| new.covers(old))
    }

    fn contend(
        &mut self,
        mut new: Slot<Effect>,
        kind: EffectKind,
        events: &mut impl EventSink,
    ) -> Result<(), PartError> {
        let covered = self.iter().position(|old| new.covers(old));
        if covered.is_none() && self.iter().count() == N {
            return Err(PartError::Full { capacity: N });
        }
        self.settle_contenders();
        let mut earned = Factor::ZERO;
        for old in self.iter_mut().filter(|old| old.is_same(&new)) {
            old.value.settle(true);
            if new.covers(old) {
                earned = earned + old.value.earned;
            }
        }
        if let Some(old) = covered.and_then(|at| self.at_mut(at)) {
            old.take_over(&new);
            old.value.earned = earned;
            let mut seen = 0;
            self.remove_effects(kind, events, |old| {
                seen += usize::from(new.covers(old));
                seen > 1 && new.covers(old)
            });
        } else {
            if let Some(old) = self.iter().find(|old| old.is_same(&new)) {
                new.value.keep_phase(old.value.pulse_in, old.value.payload.interval);
            }
            self.push(new)?;
        }
        for slot in self.iter_mut() {
            slot.value.contends |= slot.is_same(&new);
        }
        Ok(())
    }

    /// Of contenders that are as strong, the first pulses.
    #[inline]
    fn is_suppressed(&self, index: usize, slot: &Slot<Effect>) -> bool {
        slot.value.contends
            && self.iter().enumerate().any(|(at, rival)| {
                rival.is_same(slot)
                    && rival.value.contends
                    && (rival.rate() > slot.rate() || (rival.rate() == slot.rate() && at < index))
            })
    }

    pub(super) fn stacks(&self, key: u16) -> u32 {
        self.iter().filter(|slot| slot.key == key).map(|slot| u32::from(slot.value.stacks)).sum()
    }

    pub(super) fn infos(&self) -> impl Iterator<Item = TickStackInfo> {
        self.iter().enumerate().map(|(index, slot)| {
            let Effect { payload, pulse_in, stacks, .. } = slot.value;
            TickStackInfo {
                key: slot.key,
                stacks,
                amount: payload.per_pulse.of(1),
                interval: payload.interval.to_duration(),
                next_pulse: pulse_in.min(slot.left).to_duration(),
                remaining: slot.left.to_duration(),
                tags: payload.tags,
                attacker: payload.attacker,
                source: payload.source,
                suppressed: self.is_suppressed(index, slot),
            }
        })
    }

    /// Ends some effects. One that they kept waiting runs from now on.
    #[inline(always)]
    pub(super) fn end_where(
        &mut self,
        kind: EffectKind,
        events: &mut impl EventSink,
        ends: impl Fn(&Slot<Effect>) -> bool,
    ) -> usize {
        if self.iter().any(|slot| ends(slot) && slot.value.contends) {
            self.settle_contenders();
        }
        self.remove_effects(kind, events, ends)
    }

    #[inline(always)]
    pub(super) fn remove_effects(
        &mut self,
        kind: EffectKind,
        events: &mut impl EventSink,
        ends: impl FnMut(&Slot<Effect>) -> bool,
    ) -> usize {
        self.remove_where(ends, |slot| {
            events.emit(HealthEvent::EffectEnded { kind, key: slot.key })
        })
    }

    #[inline(always)]
    pub(super) fn fire(
        &mut self,
        phase: TickPhase,
        kind: EffectKind,
        events: &mut impl EventSink,
    ) -> Option<Pulse> {
        match phase {
            TickPhase::Pulse => return self.pulse(kind, events),
            TickPhase::Expire => _ = self.end_where(kind, events, |slot| slot.left.is_zero()),
            TickPhase::Recharge => {}
        }
        None
    }

    #[inline(always)]
    fn pulse(&mut self, kind: EffectKind, events: &mut impl EventSink) -> Option<Pulse> {
        loop {
            let (slot, due) = self.iter().enumerate().find(|(_, slot)| slot.is_due())?;
            let (key, ran) = (due.key, !self.is_suppressed(slot, due));
            let effect = &mut self.at_mut(slot)?.value;
            let (points, share) = effect.pay(ran);
            if points == 0 {
                continue;
            }
            events.emit(HealthEvent::EffectTicked { kind, key });
            let Effect { payload, carry, .. } = *effect;
            return Some(match kind {
                EffectKind::Damage => {
                    Pulse::Damage { hit: payload.hit(points).with_multiplier(share), carry, slot }
                }
                EffectKind::Heal => {
                    Pulse::Heal { heal: payload.heal(points).with_multiplier(share), carry, slot }
                }
            });
        }
    }
}
