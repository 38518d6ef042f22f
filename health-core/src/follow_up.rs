//! [`FollowUp`], an observer's answer to a hit or heal.

use crate::tag::Marks;
use crate::{DamageContext, DamageTag, HealContext, RuleBypass, UnitId};

/// Who gets a [`FollowUp`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Party {
    /// The unit whose part returns it.
    This,
    /// The unit on the other side of the hit or heal.
    Other,
}

/// A hit or heal that an observer returns. It runs the full pipeline.
///
/// One for [`Party::This`] runs before the next observer. One for [`Party::Other`] is delivered by
/// [`attack`](crate::attack), or else reaches the caller as
/// [`HealthEvent::FollowUp`](crate::HealthEvent::FollowUp).
///
/// The pipeline fills in who is credited. That is the unit that returned the follow-up, except
/// that further damage to a victim still belongs to its attacker.
///
/// ```
/// use health_pipeline::prelude::*;
///
/// /// Lightning heals a tenth of what it took.
/// #[derive(Clone, Default)]
/// struct Conductor;
///
/// impl HealthPart for Conductor {
///     fn on_damage(
///         &mut self,
///         hit: &DamageContext,
///         result: &DamageResult,
///         _: &Health,
///         _: &mut impl EventSink,
///     ) -> Option<FollowUp> {
///         let charge = Factor::percent(10).of(result.final_applied());
///         hit.has_any(DamageTag::LIGHTNING).then(|| FollowUp::heal(Party::This, charge))
///     }
/// }
///
/// #[health_pipeline(handlers = [Conductor])]
/// struct Golem;
///
/// let mut golem = Golem::new(100);
/// golem.apply_damage(&DamageContext::new(50).with_tags(DamageTag::LIGHTNING));
/// assert_eq!(golem.current(), 55);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FollowUp {
    from: Option<UnitId>,
    to: Option<UnitId>,
    source: Option<u32>,
    amount: i32,
    marks: Marks,
    heals: bool,
    pub(crate) party: Party,
    pub(crate) depth: u8,
}

impl FollowUp {
    /// How long a chain of follow-ups to follow-ups can be. The next is dropped, with an event.
    pub const MAX_DEPTH: u8 = 4;

    /// A hit of `amount` points.
    #[inline(always)]
    pub const fn damage(party: Party, amount: i32) -> Self {
        Self {
            from: None,
            to: None,
            source: None,
            amount,
            marks: Marks::NONE,
            heals: false,
            party,
            depth: 1,
        }
    }

    /// A heal of `amount` points.
    #[inline(always)]
    pub const fn heal(party: Party, amount: i32) -> Self {
        Self { heals: true, ..Self::damage(party, amount) }
    }

    /// Adds these tags.
    #[inline(always)]
    #[must_use]
    pub const fn with_tags(mut self, tags: DamageTag) -> Self {
        self.marks.set_tags(self.marks.tags().union(tags));
        self
    }

    /// Names the ability or item.
    #[inline(always)]
    #[must_use]
    pub const fn with_source(self, source: u32) -> Self {
        Self { source: Some(source), ..self }
    }

    /// Makes a hit ignore these defences too.
    #[inline(always)]
    #[must_use]
    pub const fn with_bypass(mut self, bypass: RuleBypass) -> Self {
        self.marks.add_bypass(bypass);
        self
    }

    /// Makes a hit skip every shield.
    #[inline(always)]
    #[must_use]
    pub const fn bypassing_shields(mut self) -> Self {
        self.marks.set_shield_bypass(true);
        self
    }

    /// The unit that should get it, if the original hit or heal named that unit.
    #[inline(always)]
    pub const fn recipient(&self) -> Option<UnitId> {
        self.to
    }

    /// The hit, if this is one.
    #[inline(always)]
    pub const fn as_damage(&self) -> Option<DamageContext> {
        if self.heals { None } else { Some(self.hit()) }
    }

    /// The heal, if this is one.
    #[inline(always)]
    pub const fn as_heal(&self) -> Option<HealContext> {
        if !self.heals {
            return None;
        }
        let mut heal = HealContext::new(self.amount).with_tags(self.marks.tags());
        (heal.healer, heal.target, heal.source) = (self.from, self.to, self.source);
        Some(heal)
    }

    #[inline(always)]
    pub(crate) const fn hit(&self) -> DamageContext {
        let Self { from, to, source, marks, .. } = *self;
        DamageContext {
            attacker: from,
            victim: to,
            source,
            marks,
            ..DamageContext::new(self.amount)
        }
    }

    /// Fills in the parties and the depth.
    #[inline(always)]
    pub(crate) const fn addressed(self, origin: &Origin, depth: u8) -> Self {
        let (from, to) = match self.party {
            Party::Other => (origin.this, origin.other),
            Party::This if self.heals => (origin.this, origin.this),
            Party::This => (origin.blamed, origin.this),
        };
        Self { from, to, depth, ..self }
    }
}

/// The parties to the hit or heal that an observer saw.
pub(crate) struct Origin {
    pub(crate) this: Option<UnitId>,
    pub(crate) other: Option<UnitId>,
    /// Who is credited with further damage to this unit.
    pub(crate) blamed: Option<UnitId>,
}
