//! What a unit tells those who observe it.

use crate::{DamageResult, DamageTag, Factor, FollowUp, UnitId};

/// Something that happened to a unit. Events come in the order things happen, and cost nothing
/// unless the unit is [`observed`](crate::HealthViews::observed).
///
/// ```
/// use health_pipeline::prelude::*;
///
/// #[health_pipeline]
/// struct Slime;
///
/// let mut killer = None;
/// Slime::new(5)
///     .observed(|event| {
///         if let HealthEvent::Died(death) = event {
///             killer = death.attacker;
///         }
///     })
///     .apply_damage(&DamageContext::new(9).with_attacker(UnitId(1)));
/// assert_eq!(killer, Some(UnitId(1)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HealthEvent {
    /// The last event of every hit, rejected ones too.
    DamageAttempted {
        /// What became of it.
        result: DamageResult,
        /// Who dealt it.
        attacker: Option<UnitId>,
        /// The ability, weapon or hazard.
        source: Option<u32>,
    },
    /// A hit took health.
    Damaged {
        /// The health that was lost.
        amount: i32,
        /// The hit's tags after the rules.
        tags: DamageTag,
        /// Who dealt it.
        attacker: Option<UnitId>,
        /// The ability, weapon or hazard.
        source: Option<u32>,
    },
    /// A heal gave health or overheal.
    Healed {
        /// The health that was gained.
        amount: i32,
        /// The overheal that was gained.
        spilled: i32,
        /// The heal's tags after the rules.
        tags: DamageTag,
        /// Who healed.
        healer: Option<UnitId>,
        /// The ability or item.
        source: Option<u32>,
    },
    /// Health changed, for any reason.
    HealthChanged {
        /// Health before.
        previous: i32,
        /// Health now.
        current: i32,
    },
    /// The maximum changed, for any reason.
    MaxChanged {
        /// The maximum before.
        previous: i32,
        /// The maximum now.
        max: i32,
    },
    /// A hit or `kill` ended the unit's life. Setters and restores do not send this.
    Died(Death),
    /// `revive` brought the unit back.
    Revived {
        /// Health now.
        health: i32,
    },
    /// A hit took health to zero, but a follow-up heal or a before-death hook saved the unit.
    DeathAverted {
        /// Health now.
        health: i32,
    },
    /// An observer's answer to the other party. Inside an attack it is delivered instead.
    FollowUp(FollowUp),
    /// A follow-up was past [`FollowUp::MAX_DEPTH`] or
    /// [`FollowUps::CAPACITY`](crate::FollowUps::CAPACITY), and did not run.
    FollowUpDropped(FollowUp),
    /// A shield absorbed or prevented some of a hit.
    ShieldHit {
        /// The shield's field name.
        shield: &'static str,
        /// The points that it spent.
        absorbed: i32,
        /// The points that it stopped at no cost.
        prevented: i32,
        /// The points that it still holds.
        left: i32,
    },
    /// A hit spent a shield's last point.
    ShieldBroken {
        /// The shield's field name.
        shield: &'static str,
    },
    /// A grant of a `ShieldPool` ran out of time.
    ShieldGrantExpired {
        /// The number of its ticket.
        ticket: u32,
        /// The points that it still held.
        unspent: i32,
    },
    /// A timed rule of a `Stack`, such as a buff, wore off.
    RuleExpired {
        /// The game's key for the rule.
        key: u16,
    },
    /// An effect over time was applied or reapplied.
    EffectStarted {
        /// Damage or healing.
        kind: EffectKind,
        /// The game's key for the effect.
        key: u16,
    },
    /// An effect over time pulses. The events of its hit or heal follow.
    EffectTicked {
        /// Damage or healing.
        kind: EffectKind,
        /// The game's key for the effect.
        key: u16,
    },
    /// An effect over time ran out, was dispelled or replaced, or ended with the unit's life.
    EffectEnded {
        /// Damage or healing.
        kind: EffectKind,
        /// The game's key for the effect.
        key: u16,
    },
    /// The unit became invincible.
    InvincibilityStarted,
    /// The unit is no longer invincible.
    InvincibilityEnded,
    /// The unit entered combat.
    CombatEntered,
    /// The unit left combat.
    CombatLeft,
    /// A hit took health down to a threshold, or past it.
    ThresholdCrossed {
        /// The threshold's place, from the highest, starting at 0.
        index: usize,
        /// Its share of the maximum.
        share: Factor,
    },
    /// An extra life cancelled a death.
    ExtraLifeSpent {
        /// The lives that are left.
        left: u32,
    },
    /// An event of one of the game's own parts.
    Custom {
        /// What happened, by a number that the game chooses.
        code: u32,
        /// Whatever goes with it.
        value: i32,
    },
}

/// What an effect over time does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EffectKind {
    /// It deals damage.
    Damage,
    /// It heals.
    Heal,
}

/// How a unit died.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Death {
    /// Who dealt the killing blow.
    pub attacker: Option<UnitId>,
    /// The ability, weapon or hazard.
    pub source: Option<u32>,
    /// The killing blow's tags after the rules.
    pub tags: DamageTag,
    /// The health that the killing blow or `kill` took.
    pub health_lost: i32,
    /// The points that were left over.
    pub overkill: i32,
    /// Whether `kill` did it, and not a hit.
    pub from_kill_command: bool,
}

/// Where a part sends its events. Any `FnMut(HealthEvent)` is one, and `()` drops them.
pub trait EventSink {
    /// Whether anyone listens. If not, a part can skip work that only an event needs.
    const LISTENING: bool = true;

    /// Sends an event.
    fn emit(&mut self, event: HealthEvent);
}

impl<F: FnMut(HealthEvent)> EventSink for F {
    #[inline(always)]
    fn emit(&mut self, event: HealthEvent) {
        self(event);
    }
}

impl EventSink for () {
    const LISTENING: bool = false;

    #[inline(always)]
    fn emit(&mut self, _: HealthEvent) {}
}

/// Sends each event to an inner observer and then to an outer one.
pub(crate) struct Tee<'a, A, B>(pub(crate) A, pub(crate) &'a mut B);

impl<A: EventSink, B: EventSink> EventSink for Tee<'_, A, B> {
    const LISTENING: bool = A::LISTENING || B::LISTENING;

    #[inline(always)]
    fn emit(&mut self, event: HealthEvent) {
        self.0.emit(event);
        self.1.emit(event);
    }
}

/// A borrowed sink. `&mut F` is one too, but through a call that may not be inlined.
pub(crate) struct Lent<'a, S>(pub(crate) &'a mut S);

impl<S: EventSink> EventSink for Lent<'_, S> {
    const LISTENING: bool = S::LISTENING;

    #[inline(always)]
    fn emit(&mut self, event: HealthEvent) {
        self.0.emit(event);
    }
}
