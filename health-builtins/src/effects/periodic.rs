use crate::timing::{interval, prorate};
use core::time::Duration;
use health_core::{DamageContext, DamageTag, Factor, HealContext, RuleBypass, Span, UnitId};

/// An effect over time, to give to [`apply_dot`](crate::ApplyDot::apply_dot) or
/// [`apply_hot`](crate::ApplyHot::apply_hot).
///
/// The first pulse comes after one interval and the last at the very end, where a part of an
/// interval pays its share. An interval is at least 1 ms, and `Duration::MAX` never ends.
///
/// ```
/// use core::time::Duration;
/// use health_pipeline::prelude::*;
///
/// #[health_pipeline(effects = [Dot])]
/// struct Troll;
///
/// let second = Duration::from_secs(1);
/// let burn = Periodic::total(100, second, 3 * second)
///     .with_tags(DamageTag::FIRE)
///     .with_key(1)
///     .with_mode(StackMode::Refresh);
///
/// let mut troll = Troll::new(500);
/// troll.apply_dot(burn)?;
/// troll.tick(3 * second); // 33, 34, 33
/// assert_eq!(troll.current(), 400);
/// # Ok::<(), PartError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Periodic {
    pub(super) payload: Payload,
    pub(super) duration: Span,
    pub(super) key: u16,
    pub(super) mode: StackMode,
    pub(super) stack_limit: u16,
}

/// What a new effect does to those with the same key. Wherever it takes over a running effect, the
/// next pulse keeps its place, so reapplying never delays a pulse. That pulse pays for each part of
/// its interval at the rate that ran then.
///
/// Effects without a key meet only if their tags are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum StackMode {
    /// It runs beside them, in a slot of its own.
    #[default]
    Independent,
    /// It takes over the running effect, with its own amount and duration.
    Refresh,
    /// It adds its rate to the running effect, which lasts for the longer of the two times.
    Additive,
    /// Only the highest rate pulses. A weaker effect that would outlast it waits in a slot of its
    /// own, while its time runs. One that would not is dropped, with no event.
    Strongest,
    /// As `Refresh`, plus the time that was left, up to 30% of the new duration.
    #[doc(alias = "Pandemic")]
    CarryOver,
}

impl Periodic {
    /// `amount` points every `interval`, for `duration`. With an amount of zero, the effect only
    /// marks the unit with its tags.
    #[inline]
    pub const fn new(amount: i32, interval: Duration, duration: Duration) -> Self {
        let every = self::interval(Span::new(interval));
        let per_pulse = Factor::ratio(if amount > 0 { amount as u32 } else { 0 }, 1);
        Self::of(per_pulse, every, Span::new(duration))
    }

    /// Exactly `amount` points in all, spread over pulses every `interval` for `duration`, which is
    /// at least 1 ms.
    #[inline]
    pub const fn total(amount: i32, interval: Duration, duration: Duration) -> Self {
        let duration = self::interval(Span::new(duration));
        let every = self::interval(Span::new(interval));
        let every = if every.units() < duration.units() { every } else { duration };
        Self::of(prorate(amount as f64, every, duration), every, duration)
    }

    const fn of(per_pulse: Factor, interval: Span, duration: Span) -> Self {
        let payload = Payload {
            per_pulse,
            interval,
            attacker: None,
            source: None,
            team: None,
            tags: DamageTag::empty(),
            bypass: RuleBypass::empty(),
            bypass_shields: false,
        };
        Self { payload, duration, key: 0, mode: StackMode::Independent, stack_limit: u16::MAX }
    }

    /// Names the effect, by a number that the game chooses. The default, 0, is no key: such an
    /// effect is known by its tags.
    #[inline]
    #[must_use]
    pub const fn with_key(self, key: u16) -> Self {
        Self { key, ..self }
    }

    /// Says what it does to running effects with the same key.
    #[inline]
    #[must_use]
    pub const fn with_mode(self, mode: StackMode) -> Self {
        Self { mode, ..self }
    }

    /// Allows `limit` stacks of this key, and at least one.
    ///
    /// At the limit, an additive effect only renews the time. An independent one takes over the
    /// stack with the least left to pay, or fails with
    /// [`StackLimit`](crate::PartError::StackLimit) if it would pay less than that.
    #[inline]
    #[must_use]
    pub const fn with_stack_limit(self, limit: u16) -> Self {
        Self { stack_limit: if limit > 0 { limit } else { 1 }, ..self }
    }

    /// Adds these tags. Each pulse also has [`DamageTag::PERIODIC`].
    #[inline]
    #[must_use]
    pub const fn with_tags(mut self, tags: DamageTag) -> Self {
        self.payload.tags = self.payload.tags.union(tags);
        self
    }

    /// Names who is credited with each pulse: the attacker, or the healer.
    #[doc(alias = "with_healer")]
    #[inline]
    #[must_use]
    pub const fn with_attacker(mut self, attacker: UnitId) -> Self {
        self.payload.attacker = Some(attacker);
        self
    }

    /// Names the ability, weapon or hazard.
    #[inline]
    #[must_use]
    pub const fn with_source(mut self, source: u32) -> Self {
        self.payload.source = Some(source);
        self
    }

    /// Names the attacker's team, for damage.
    #[inline]
    #[must_use]
    pub const fn with_team(mut self, team: u16) -> Self {
        self.payload.team = Some(team);
        self
    }

    /// Makes damage ignore these defences too.
    #[inline]
    #[must_use]
    pub const fn with_bypass(mut self, bypass: RuleBypass) -> Self {
        self.payload.bypass = self.payload.bypass.union(bypass);
        self
    }

    /// Makes damage skip every shield.
    #[inline]
    #[must_use]
    pub const fn bypassing_shields(mut self) -> Self {
        self.payload.bypass_shields = true;
        self
    }
}

/// What each pulse of an effect is made of.
// Invariant: `interval` is at least a millisecond.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Payload {
    /// The points of a whole interval.
    pub(super) per_pulse: Factor,
    pub(super) interval: Span,
    pub(super) attacker: Option<UnitId>,
    pub(super) source: Option<u32>,
    pub(super) team: Option<u16>,
    pub(super) tags: DamageTag,
    pub(super) bypass: RuleBypass,
    pub(super) bypass_shields: bool,
}

impl Payload {
    /// The points per unit of time.
    pub(super) fn rate(&self) -> f64 {
        self.per_pulse.to_f64() / self.interval.units() as f64
    }

    #[inline]
    pub(super) fn hit(&self, points: i32) -> DamageContext {
        let hit = DamageContext::new(points)
            .with_tags(self.tags | DamageTag::PERIODIC)
            .with_bypass(self.bypass)
            .with_shield_bypass(self.bypass_shields);
        let hit = self.attacker.map_or(hit, |attacker| hit.with_attacker(attacker));
        let hit = self.source.map_or(hit, |source| hit.with_source(source));
        self.team.map_or(hit, |team| hit.with_team(team))
    }

    #[inline]
    pub(super) fn heal(&self, points: i32) -> HealContext {
        let heal = HealContext::new(points).with_tags(self.tags | DamageTag::PERIODIC);
        let heal = self.attacker.map_or(heal, |healer| heal.with_healer(healer));
        self.source.map_or(heal, |source| heal.with_source(source))
    }
}

/// A running effect, as an icon or a tooltip shows it. See [`Dot::iter`](crate::Dot::iter).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TickStackInfo {
    /// The game's key for the effect.
    pub key: u16,
    /// How many applications it holds. Only [`StackMode::Additive`] makes that more than one.
    pub stacks: u16,
    /// The points of one pulse, rounded, before any rule.
    pub amount: i32,
    /// The time between pulses.
    pub interval: Duration,
    /// The time until the next pulse.
    pub next_pulse: Duration,
    /// The time until it ends, or `Duration::MAX`.
    pub remaining: Duration,
    /// Its tags.
    pub tags: DamageTag,
    /// The attacker, or the healer.
    pub attacker: Option<UnitId>,
    /// The ability, weapon or hazard.
    pub source: Option<u32>,
    /// Whether a stronger effect keeps it from pulsing. See [`StackMode::Strongest`].
    pub suppressed: bool,
}
