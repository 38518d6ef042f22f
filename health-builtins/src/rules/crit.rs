#[cfg(feature = "serde")]
#[path = "../saves/crit.rs"]
mod saved;

use core::hint::select_unpredictable;
use health_core::{
    CritRoll, DamageContext, DamageRule, DamageRulePriority, DamageTag, Factor, Flow, Health,
    HealthPart,
};

/// Critical hits: by chance, multiplies a hit and tags it [`CRIT`](DamageTag::CRIT).
///
/// List it under `outgoing` for the hits that a unit deals, or under `rules` for those it takes.
///
/// - The rolls follow from the seed alone. Give each unit its own.
/// - A hit can force or forbid the roll, with [`with_crit`](DamageContext::with_crit).
/// - A compound hit rolls once, for all of its portions.
/// - A hit that is already critical is left as it is.
/// - A preview is critical only if the hit forces it.
///
/// ```
/// use health_pipeline::prelude::*;
///
/// #[health_pipeline(outgoing = [Crit])]
/// struct Rogue;
/// #[health_pipeline]
/// struct Dummy;
///
/// let mut rogue = Rogue::new(50).with_crit(Crit::new(Factor::percent(25), Factor::percent(200), 7));
/// let (mut dummy, stab) = (Dummy::new(10_000), DamageContext::new(10));
/// let crits = (0..100)
///     .filter(|_| attack(&mut rogue, &mut dummy, &stab).tags().contains(DamageTag::CRIT))
///     .count();
/// assert!((15..35).contains(&crits));
/// assert_eq!(rogue.preview_attack(&dummy, &stab).final_applied(), 10);
/// assert_eq!(rogue.preview_attack(&dummy, &stab.with_crit(CritRoll::Force)).final_applied(), 20);
/// ```
#[doc(alias = "CritRule", alias = "CriticalHit")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Crit {
    /// How likely a hit is to be critical. From one up, it is certain.
    pub chance: Factor,
    /// What a critical hit is multiplied by.
    pub factor: Factor,
    dice: Dice,
    /// The roll of the latest compound hit.
    swing: Option<bool>,
}

impl Crit {
    /// Multiplies a share `chance` of hits by `factor`. Any `seed` will do, small ones too.
    #[inline]
    pub const fn new(chance: Factor, factor: Factor, seed: u64) -> Self {
        Self { chance, factor, dice: Dice(seed), swing: None }
    }

    /// Starts the rolls afresh from `seed`, as for each copy of a template.
    #[inline]
    pub const fn reseed(&mut self, seed: u64) {
        self.dice = Dice(seed);
    }

    #[inline(always)]
    fn roll(&mut self, compound: bool) -> bool {
        if compound && let Some(critical) = self.swing {
            return critical;
        }
        let critical = self.dice.roll(self.chance);
        if compound {
            self.swing = Some(critical);
        }
        critical
    }
}

/// No chance, and a factor of one.
impl Default for Crit {
    #[inline]
    fn default() -> Self {
        Self::new(Factor::ZERO, Factor::ONE, 0)
    }
}

impl HealthPart for Crit {
    #[inline(always)]
    fn begin_compound(&mut self) {
        self.swing = None;
    }
}

impl DamageRule for Crit {
    const PRIORITY: i32 = DamageRulePriority::CRIT;

    #[inline(always)]
    fn apply(&mut self, hit: &mut DamageContext, _: &Health) -> Flow {
        let critical = !hit.has_any(DamageTag::CRIT)
            && match hit.crit() {
                CritRoll::Force => true,
                CritRoll::Forbid => false,
                CritRoll::Chance => {
                    !hit.is_preview() && !self.chance.is_zero() && self.roll(hit.is_compound())
                }
            };
        hit.scale_if(critical, self.factor);
        hit.add_tags(select_unpredictable(critical, DamageTag::CRIT, DamageTag::empty()));
        Flow::Continue
    }
}

/// The state of a SplitMix64 generator; any value is valid. Alignment 4 keeps padding out of units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, packed(4))]
struct Dice(u64);

impl Dice {
    #[inline(always)]
    const fn roll(&mut self, chance: Factor) -> bool {
        const SIDES: f64 = (1u64 << 32) as f64;
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed >> 32) as u32 as f64) < chance.to_f64() * SIDES
    }
}
