//! [`HealthPart`], the hooks that any part can have.

use crate::{
    Carry, Clocks, DamageContext, DamageRejectionReason, DamageResult, Death, EventSink, FollowUp,
    HealContext, HealResult, Health, Pulse, TickPhase, UnitId,
};

/// Anything that a unit lists. The key selects a part's place in a chain; these hooks are its other
/// roles, and run under any key.
///
/// Derive it for a part with no hooks. Otherwise implement only the hooks that you need: the rest
/// cost nothing. Parts are called by key (`rules`, `outgoing`, `heal_rules`, `shields`, `effects`,
/// `handlers`), then in list order.
///
/// ```
/// use core::time::Duration;
/// use health_pipeline::{Clocks, Span, prelude::*};
///
/// /// Nothing hurts during the first three seconds.
/// #[derive(Clone)]
/// struct SpawnProtection(Span);
///
/// impl HealthPart for SpawnProtection {
///     fn guard(&self, _: &DamageContext, _: &Health) -> Option<DamageRejectionReason> {
///         (!self.0.is_zero()).then_some(DamageRejectionReason::Invincible)
///     }
///
///     fn next_due(&self, _: &Health) -> Clocks {
///         if self.0.is_zero() { Clocks::NEVER } else { Clocks::due(TimeMode::Game, self.0) }
///     }
///
///     fn advance(&mut self, elapsed: Clocks, _: &Health) {
///         self.0 -= elapsed.game;
///     }
/// }
///
/// #[health_pipeline(handlers = [SpawnProtection = SpawnProtection(Duration::from_secs(3).into())])]
/// struct Player;
///
/// let mut player = Player::new(100);
/// assert!(!player.take_damage(10).landed());
/// player.tick(Duration::from_secs(3));
/// assert!(player.take_damage(10).landed());
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a health part",
    note = "add `#[derive(Clone, HealthPart)]` to it, or implement `HealthPart` to give it hooks"
)]
#[allow(unused_variables)]
pub trait HealthPart: Clone {
    /// Whether the pipeline calls any of the hooks. The derive sets it to false, which spares
    /// unoptimised builds the empty calls.
    const HAS_HOOKS: bool = true;

    /// Refuses a hit before any rule sees it. Previews ask too.
    #[inline(always)]
    fn guard(&self, hit: &DamageContext, health: &Health) -> Option<DamageRejectionReason> {
        None
    }

    /// The team that this unit's attacks carry. The first part to name one wins.
    #[doc(alias = "TeamProvider")]
    #[inline(always)]
    fn team(&self) -> Option<u16> {
        None
    }

    /// The portions of a compound hit are about to reach the rules. A rule that decides once per
    /// swing forgets its last decision here, and keeps the next while
    /// [`is_compound`](DamageContext::is_compound) holds.
    #[inline(always)]
    fn begin_compound(&mut self) {}

    /// A hit took health. This comes before any observer, so no follow-up has moved health yet.
    #[inline(always)]
    fn on_wound(&mut self, previous: &Health, health: &Health, events: &mut impl EventSink) {}

    /// Observes a hit that landed on this unit, absorbed or not, after health is subtracted and
    /// before death is decided.
    #[doc(alias = "PostDamageRule")]
    #[inline(always)]
    fn on_damage(
        &mut self,
        hit: &DamageContext,
        result: &DamageResult,
        health: &Health,
        events: &mut impl EventSink,
    ) -> Option<FollowUp> {
        None
    }

    /// Observes a hit of this unit's that landed on another. `health` is this unit's.
    #[inline(always)]
    fn on_damage_dealt(
        &mut self,
        hit: &DamageContext,
        result: &DamageResult,
        health: &Health,
        events: &mut impl EventSink,
    ) -> Option<FollowUp> {
        None
    }

    /// Sees the final result of every hit on this unit, rejected ones too.
    #[inline(always)]
    fn on_attempt(&mut self, hit: &DamageContext, result: &DamageResult) {}

    /// How many points of healing beyond the maximum this part would take.
    #[inline(always)]
    fn spill_room(&self) -> i32 {
        0
    }

    /// Takes `points` of healing, no more than [`spill_room`](Self::spill_room) and at least 1.
    #[inline(always)]
    fn take_spill(&mut self, points: i32) {}

    /// Observes a heal that gave this unit anything.
    #[inline(always)]
    fn on_heal(
        &mut self,
        heal: &HealContext,
        result: &HealResult,
        health: &Health,
        events: &mut impl EventSink,
    ) -> Option<FollowUp> {
        None
    }

    /// Health or its maximum changed, for any reason, setters and restores included.
    #[inline(always)]
    fn on_health_change(&mut self, previous: &Health, health: &Health) {}

    /// May cancel a death by returning the health to survive with, which is clamped to `1..=max`.
    /// The first part to do so wins.
    #[doc(alias = "BeforeDeathHandler")]
    #[inline(always)]
    fn before_death(
        &mut self,
        hit: &DamageContext,
        result: &DamageResult,
        health: &Health,
        events: &mut impl EventSink,
    ) -> Option<i32> {
        None
    }

    /// The unit died of a hit or of `kill`.
    #[doc(alias = "DeathHandler")]
    #[inline(always)]
    fn on_death(&mut self, death: &Death, health: &Health, events: &mut impl EventSink) {}

    /// The unit died in any way, by a setter or a restore too: end what a corpse must not keep.
    /// After a setter or a restore, nobody hears the events.
    #[inline(always)]
    fn on_life_end(&mut self, events: &mut impl EventSink) {}

    /// `revive` brought the unit back.
    #[inline(always)]
    fn on_revive(&mut self, health: &Health, events: &mut impl EventSink) {}

    /// `restore_health` is about to replace `previous` with `health`. It may bring a corpse back,
    /// which calls no [`on_revive`](Self::on_revive).
    #[inline(always)]
    fn on_restore(&mut self, previous: &Health, health: &Health) {}

    /// `set_max` gave the unit a new base. Returns the maximum with this part's modifiers on top.
    #[inline(always)]
    fn modify_max(&mut self, base: i32) -> i32 {
        base
    }

    /// How long until this part has something to do. The clock stops at that instant.
    ///
    /// While this is [`Clocks::NEVER`], `advance` must change nothing, since it may not be called.
    #[inline(always)]
    fn next_due(&self, health: &Health) -> Clocks {
        Clocks::NEVER
    }

    /// Whether nothing of this part falls due within `elapsed`. Every tick asks, so a part may give a
    /// cheaper answer than the one that follows from [`next_due`](Self::next_due). False is always safe.
    #[inline(always)]
    fn is_quiet_for(&self, elapsed: Clocks, health: &Health) -> bool {
        let due = self.next_due(health);
        due.is_never() || (elapsed.game < due.game && elapsed.real < due.real)
    }

    /// Counts timers down, never past [`next_due`](Self::next_due). Two calls must come to the same
    /// as one with their sum.
    #[inline(always)]
    fn advance(&mut self, elapsed: Clocks, health: &Health) {}

    /// Does what is due now in this phase, if anything, and restarts or stops its timer. It is
    /// called whenever any of the unit's parts is due, and again after each pulse that it returns.
    ///
    /// It must come to return `None`. A timer that stays at zero is harmless, but makes each tick slow.
    #[inline(always)]
    fn fire(
        &mut self,
        phase: TickPhase,
        health: &Health,
        events: &mut impl EventSink,
    ) -> Option<Pulse> {
        None
    }

    /// Keeps what rounding left over from the pulse with this `slot`, for the next one. The pulse
    /// may have killed the unit.
    #[inline(always)]
    fn carry(&mut self, slot: usize, carry: Carry) {}

    /// Replaces each id that the part stores, as when a scene is loaded into another world.
    #[inline(always)]
    fn map_ids(&mut self, map: &mut impl FnMut(UnitId) -> UnitId) {}

    /// Checks a part that was just deserialized against the unit that it is in. What it can check
    /// by itself belongs in its `Deserialize`.
    ///
    /// # Errors
    /// What is wrong, in words that name the field. Loading fails with them.
    #[inline]
    fn check_loaded(&self, health: &Health) -> Result<(), &'static str> {
        Ok(())
    }

    /// For a part that wraps others: shows each of them to `visitor`. With
    /// [`visit_inner_mut`](Self::visit_inner_mut), that gives them all of their hooks, which run
    /// after the wrapper's own.
    #[inline(always)]
    fn visit_inner(&self, visitor: &mut impl PartVisitor) {}

    /// As [`visit_inner`](Self::visit_inner), in the same order.
    #[inline(always)]
    fn visit_inner_mut(&mut self, visitor: &mut impl PartVisitorMut) {}
}

/// Receives the parts inside a wrapper. See [`HealthPart::visit_inner`].
pub trait PartVisitor {
    /// Receives one part.
    fn visit<P: HealthPart>(&mut self, part: &P);
}

/// Receives the parts inside a wrapper, to change. See [`HealthPart::visit_inner_mut`].
pub trait PartVisitorMut {
    /// Receives one part.
    fn visit<P: HealthPart>(&mut self, part: &mut P);
}

impl<P: HealthPart> HealthPart for Option<P> {
    const HAS_HOOKS: bool = P::HAS_HOOKS;

    #[inline(always)]
    fn visit_inner(&self, visitor: &mut impl PartVisitor) {
        if let Some(part) = self {
            visitor.visit(part);
        }
    }

    #[inline(always)]
    fn visit_inner_mut(&mut self, visitor: &mut impl PartVisitorMut) {
        if let Some(part) = self {
            visitor.visit(part);
        }
    }
}

/// The absence of an option, as the default of a part's type parameter.
impl HealthPart for () {
    const HAS_HOOKS: bool = false;
}
