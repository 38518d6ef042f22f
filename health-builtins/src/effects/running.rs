//! The effects that run on a unit: how they stack, pulse and end, for damage and healing alike.

use super::periodic::{Payload, Periodic, StackMode, TickStackInfo};
use crate::PartError;
use crate::timing::{Slot, Slots, prorate};
use health_core::{
    Carry, EffectKind, EventSink, Factor, HealthEvent, Pulse, Remainder, Span, TickPhase,
};

// Invariants: `pulse_in <= payload.interval`, and `stacks` is at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Effect {
    pub(super) payload: Payload,
    pub(super) pulse_in: Span,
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
        Self { payload, pulse_in: payload.interval, split, carry, stacks: 1, contends: false }
    }

    /// Pulses with `payload` from now on, and stays as far through its interval as it is.
    fn switch_to(&mut self, payload: Payload) {
        let (old, new) = (self.payload.interval, payload.interval);
        if new.is_forever() {
            self.pulse_in = new;
        } else if old != new {
            let scaled = u128::from(self.pulse_in.units()) * u128::from(new.units());
            self.pulse_in = Span::from_units(scaled.div_ceil(old.units().into()) as u64);
        }
        (self.payload, self.stacks) = (payload, 1);
    }

    /// The points of a pulse that covers `accrued`, and the share of them that is due.
    #[inline]
    fn owed(&mut self, accrued: Span) -> (i32, Factor) {
        let Payload { per_pulse, interval, .. } = self.payload;
        let whole = per_pulse.to_f64() as i32;
        if f64::from(whole) != per_pulse.to_f64() {
            (self.split.share(1, prorate(per_pulse.to_f64(), accrued, interval)), Factor::ONE)
        } else if accrued == interval {
            (whole, Factor::ONE)
        } else {
            (whole, prorate(1.0, accrued, interval))
        }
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

    /// Whether `other` would never pulse beside this, if only the strongest does.
    fn covers(&self, other: &Self) -> bool {
        self.key == other.key && self.rate() >= other.rate() && self.left >= other.left
    }

    fn take_over(&mut self, new: &Self) {
        self.value.switch_to(new.value.payload);
        (self.left, self.value.contends) = (new.left, false);
    }

    /// The time since the last pulse, if the next is due.
    #[inline(always)]
    fn accrued(&self) -> Option<Span> {
        let Effect { pulse_in, payload, .. } = &self.value;
        let due = pulse_in.is_zero() || (self.left.is_zero() && *pulse_in < payload.interval);
        due.then(|| payload.interval - *pulse_in)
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
        match (mode, self.get_mut(key)) {
            (_, None) => self.push(new)?,
            (StackMode::Independent, _) => self.add_stack(new, stack_limit)?,
            (StackMode::Strongest, _) => self.contend(new, kind, events)?,
            (StackMode::Refresh, Some(old)) => old.take_over(&new),
            (StackMode::CarryOver, Some(old)) => {
                let most = Span::from_units((u128::from(duration.units()) * 3 / 10) as u64);
                old.take_over(&Slot::new(key, new.value, duration + old.left.min(most)));
            }
            (StackMode::Additive, Some(Slot { value: old, left, .. })) => {
                *left = duration.max(*left);
                if old.stacks < stack_limit {
                    let Payload { per_pulse, interval, tags, .. } = old.payload;
                    let added = prorate(payload.per_pulse.to_f64(), interval, payload.interval);
                    old.payload = payload;
                    (old.payload.per_pulse, old.payload.interval) = (per_pulse + added, interval);
                    old.payload.tags |= tags;
                    old.stacks += 1;
                }
            }
        }
        events.emit(HealthEvent::EffectStarted { kind, key });
        Ok(())
    }

    fn add_stack(&mut self, new: Slot<Effect>, limit: u16) -> Result<(), PartError> {
        if self.stacks(new.key) < limit.into() {
            return self.push(new);
        }
        let stacks = self.iter_mut().filter(|slot| slot.key == new.key);
        match stacks.min_by(|a, b| a.worth().total_cmp(&b.worth())) {
            Some(least) if least.worth() <= new.worth() => least.take_over(&new),
            _ => return Err(PartError::StackLimit { limit }),
        }
        Ok(())
    }

    fn contend(
        &mut self,
        mut new: Slot<Effect>,
        kind: EffectKind,
        events: &mut impl EventSink,
    ) -> Result<(), PartError> {
        let covered = self.iter().position(|old| new.covers(old));
        if let Some(old) = covered.and_then(|index| self.at_mut(index)) {
            old.take_over(&new);
            let mut seen = 0;
            self.end_where(kind, events, |old| {
                seen += usize::from(new.covers(old));
                seen > 1 && new.covers(old)
            });
        } else if !self.iter().any(|old| old.covers(&new)) {
            if let Some(old) = self.get(new.key) {
                let payload = new.value.payload;
                new.value =
                    Effect { pulse_in: old.value.pulse_in, ..Effect::new(old.value.payload) };
                new.value.switch_to(payload);
            }
            self.push(new)?;
        }
        for slot in self.iter_mut() {
            slot.value.contends |= slot.key == new.key;
        }
        Ok(())
    }

    /// Of contenders that are as strong, the first pulses.
    #[inline]
    fn is_suppressed(&self, index: usize, slot: &Slot<Effect>) -> bool {
        slot.value.contends
            && self.iter().enumerate().any(|(at, rival)| {
                rival.key == slot.key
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

    #[inline(always)]
    pub(super) fn end_where(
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
            let (slot, due, accrued) =
                self.iter().enumerate().find_map(|(at, due)| Some((at, due, due.accrued()?)))?;
            let (key, suppressed) = (due.key, self.is_suppressed(slot, due));
            let effect = &mut self.at_mut(slot)?.value;
            effect.pulse_in = effect.payload.interval;
            if suppressed {
                continue;
            }
            let (points, share) = effect.owed(accrued);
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
