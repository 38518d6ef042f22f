//! [`DamageContext`], the description of a hit.

use crate::amount::{Amount, amount_methods};
use crate::tag::Marks;
use crate::{DamageRejectionReason, RuleBypass};

/// Who dealt or took a hit. The game chooses the numbers, such as an entity's bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub u64);

/// Whether a hit can be critical.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CritRoll {
    /// By chance.
    #[default]
    Chance,
    /// Always, in previews too.
    Force,
    /// Never.
    Forbid,
}

/// A hit: how much, of what kind, and from whom.
///
/// Callers build one with the `with_` methods. Rules get a copy to change, so the caller's stays
/// as it is. Its amount is `raw x multiplier + flat`, and is rounded once, after the rules.
///
/// ```
/// use health_pipeline::prelude::*;
///
/// let mut hit = DamageContext::new(70).with_tags(DamageTag::FIRE).with_attacker(UnitId(7));
/// hit.scale(Factor::percent(25)); // 17.5
/// hit.add(-5); // 12.5
/// hit.scale(Factor::percent(200));
/// assert_eq!(hit.amount(), 25);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DamageContext {
    pub(crate) amount: Amount,
    pub(crate) attacker: Option<UnitId>,
    pub(crate) victim: Option<UnitId>,
    pub(crate) source: Option<u32>,
    pub(crate) team: Option<u16>,
    pub(crate) marks: Marks,
    pub(crate) absorbed: i32,
    pub(crate) cancelled: Option<DamageRejectionReason>,
    pub(crate) preview: bool,
    pub(crate) compound: bool,
    pub(crate) crit: CritRoll,
    pub(crate) geometry: Geometry,
}

/// Flags in place of `Option`s keep a context within two cache lines.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, packed(2))]
pub(crate) struct Geometry {
    point: [f32; 3],
    normal: [f32; 3],
    impulse: [f32; 3],
    has_contact: bool,
    has_impulse: bool,
}

impl Geometry {
    const NONE: Self = Self {
        point: [0.0; 3],
        normal: [0.0; 3],
        impulse: [0.0; 3],
        has_contact: false,
        has_impulse: false,
    };
}

const _: () = assert!(size_of::<DamageContext>() <= 128);

impl DamageContext {
    /// A hit of `amount` points, with no tags and from nobody.
    #[inline(always)]
    pub const fn new(amount: i32) -> Self {
        Self {
            amount: Amount::new(amount),
            attacker: None,
            victim: None,
            source: None,
            team: None,
            marks: Marks::NONE,
            absorbed: 0,
            cancelled: None,
            preview: false,
            compound: false,
            crit: CritRoll::Chance,
            geometry: Geometry::NONE,
        }
    }

    amount_methods!();

    /// Names who deals the hit.
    #[inline(always)]
    #[must_use]
    pub const fn with_attacker(mut self, attacker: UnitId) -> Self {
        self.attacker = Some(attacker);
        self
    }

    /// Names who takes the hit.
    #[inline(always)]
    #[must_use]
    pub const fn with_victim(mut self, victim: UnitId) -> Self {
        self.victim = Some(victim);
        self
    }

    /// Names the attacker's team. Without one, the hit is neutral.
    #[inline(always)]
    #[must_use]
    pub const fn with_team(mut self, team: u16) -> Self {
        self.team = Some(team);
        self
    }

    /// Ignores these defences too.
    #[inline(always)]
    #[must_use]
    pub const fn with_bypass(mut self, bypass: RuleBypass) -> Self {
        self.add_bypass(bypass);
        self
    }

    /// Skips every shield.
    #[inline(always)]
    #[must_use]
    pub const fn bypassing_shields(mut self) -> Self {
        self.bypass_shields();
        self
    }

    /// Skips every shield, or none.
    #[inline(always)]
    #[must_use]
    pub const fn with_shield_bypass(mut self, bypass: bool) -> Self {
        self.marks.set_shield_bypass(bypass);
        self
    }

    /// Forces or forbids a critical hit.
    #[inline(always)]
    #[must_use]
    pub const fn with_crit(mut self, crit: CritRoll) -> Self {
        self.crit = crit;
        self
    }

    /// Says where the hit struck, and the surface's normal there.
    #[inline(always)]
    #[must_use]
    pub fn with_hit(mut self, point: impl Into<[f32; 3]>, normal: impl Into<[f32; 3]>) -> Self {
        (self.geometry.point, self.geometry.normal) = (point.into(), normal.into());
        self.geometry.has_contact = true;
        self
    }

    /// Says how hard the hit pushes.
    #[inline(always)]
    #[must_use]
    pub fn with_impulse(mut self, impulse: impl Into<[f32; 3]>) -> Self {
        (self.geometry.impulse, self.geometry.has_impulse) = (impulse.into(), true);
        self
    }

    /// Who deals the hit.
    #[inline(always)]
    pub const fn attacker(&self) -> Option<UnitId> {
        self.attacker
    }

    /// Who takes the hit.
    #[inline(always)]
    pub const fn victim(&self) -> Option<UnitId> {
        self.victim
    }

    /// Whether attacker and victim are both named, and the same.
    #[inline(always)]
    pub const fn is_self_inflicted(&self) -> bool {
        matches!((self.attacker, self.victim), (Some(a), Some(v)) if a.0 == v.0)
    }

    /// The attacker's team.
    #[inline(always)]
    pub const fn team(&self) -> Option<u16> {
        self.team
    }

    /// The defences that the hit was told to ignore.
    #[inline(always)]
    pub const fn bypass(&self) -> RuleBypass {
        self.marks.bypass()
    }

    /// Whether the hit ignores any of `defences`. True damage ignores armor and affinity.
    #[inline(always)]
    pub const fn bypasses(&self, defences: RuleBypass) -> bool {
        self.marks.bypasses(defences)
    }

    /// Makes the later rules ignore these defences.
    #[inline(always)]
    pub const fn add_bypass(&mut self, bypass: RuleBypass) {
        self.marks.add_bypass(bypass);
    }

    /// Whether the hit skips every shield.
    #[inline(always)]
    pub const fn bypasses_shields(&self) -> bool {
        self.marks.bypasses_shields()
    }

    /// Makes the hit skip every shield.
    #[inline(always)]
    pub const fn bypass_shields(&mut self) {
        self.marks.set_shield_bypass(true);
    }

    /// Whether the hit can be critical.
    #[inline(always)]
    pub const fn crit(&self) -> CritRoll {
        self.crit
    }

    /// Forces or forbids a critical hit, for the later rules.
    #[inline(always)]
    pub const fn set_crit(&mut self, crit: CritRoll) {
        self.crit = crit;
    }

    /// Whether this is one portion of a compound hit. See [`HealthPart::begin_compound`](crate::HealthPart::begin_compound).
    #[inline(always)]
    pub const fn is_compound(&self) -> bool {
        self.compound
    }

    /// What the shields absorbed. Only rules above `SHIELDS` see more than zero.
    #[inline(always)]
    pub const fn absorbed(&self) -> i32 {
        self.absorbed
    }

    /// Rejects the hit. No further rule runs.
    #[inline(always)]
    pub const fn cancel(&mut self, reason: DamageRejectionReason) {
        self.cancelled = Some(reason);
    }

    /// Why the hit was cancelled, if it was.
    #[inline(always)]
    pub const fn cancelled(&self) -> Option<DamageRejectionReason> {
        self.cancelled
    }

    /// Where the hit struck.
    #[inline(always)]
    pub fn hit_point(&self) -> Option<[f32; 3]> {
        self.geometry.has_contact.then_some(self.geometry.point)
    }

    /// The surface's normal where the hit struck.
    #[inline(always)]
    pub fn hit_normal(&self) -> Option<[f32; 3]> {
        self.geometry.has_contact.then_some(self.geometry.normal)
    }

    /// How hard the hit pushes.
    #[inline(always)]
    pub fn impulse(&self) -> Option<[f32; 3]> {
        self.geometry.has_impulse.then_some(self.geometry.impulse)
    }

    /// The pipeline's own copy. What the pipeline decides is reset, whatever the caller passed.
    #[inline(always)]
    pub(crate) const fn working_copy(&self, preview: bool, compound: bool) -> Self {
        Self { amount: self.amount.loaded(), preview, compound, absorbed: 0, ..*self }
    }

    /// The portions as one hit, for the steps that happen once. It has the first portion's parties
    /// and geometry, the sum of the amounts, and their combined marks.
    #[inline]
    pub(crate) fn combined(portions: &[Self]) -> Self {
        let first = portions.first().copied().unwrap_or_default();
        let mut whole = Self { amount: Amount::new(0), cancelled: None, ..first };
        for portion in portions {
            whole.amount.raw = whole.amount.raw.saturating_add(portion.raw().max(0));
            whole.amount.value += crate::amount::at_least(portion.amount.value, 0.0);
            whole.marks = whole.marks.combine(portion.marks);
        }
        whole
    }
}

/// A hit of zero, with a multiplier of one.
impl Default for DamageContext {
    #[inline]
    fn default() -> Self {
        Self::new(0)
    }
}
