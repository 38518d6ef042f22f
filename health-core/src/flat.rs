//! Results as plain words, for a loop that stores many of them in columns.
//!
//! Copying a result's bytes would copy its padding too. The optimiser carries that from one
//! iteration to the next, and then cannot vectorise the loop.

use crate::tag::Marks;
use crate::{DamageRejectionReason, DamageResult, DamageTag, HealRejectionReason, HealResult};

/// A result's numbers and flags.
pub type Words = [u32; 7];

/// A result that can be taken apart, and put together again.
pub trait Flat: Copy {
    /// Why it may have been refused.
    type Reason: Copy;

    /// The parts.
    fn split(self) -> (Words, Option<Self::Reason>);

    /// The result whose parts these are.
    fn join(words: Words, refusal: Option<Self::Reason>) -> Self;
}

impl Flat for DamageResult {
    type Reason = DamageRejectionReason;

    #[inline(always)]
    fn split(self) -> (Words, Option<Self::Reason>) {
        let Self { evaluated, absorbed, passed, applied, marks, refusal, lethal, killed } = self;
        let (marks, fate) = (marks.0, u32::from(lethal) | u32::from(killed) << 1);
        ([evaluated, absorbed, passed, applied, marks as u32, (marks >> 32) as u32, fate], refusal)
    }

    #[inline(always)]
    fn join(words: Words, refusal: Option<Self::Reason>) -> Self {
        let [evaluated, absorbed, passed, applied, low, high, fate] = words;
        let marks = Marks(u64::from(high) << 32 | u64::from(low));
        let (lethal, killed) = (fate & 1 != 0, fate & 2 != 0);
        Self { evaluated, absorbed, passed, applied, marks, refusal, lethal, killed }
    }
}

impl Flat for HealResult {
    type Reason = HealRejectionReason;

    #[inline(always)]
    fn split(self) -> (Words, Option<Self::Reason>) {
        let Self { evaluated, restored, spilled, tags, refusal } = self;
        ([evaluated, restored, spilled, tags.bits(), 0, 0, 0], refusal)
    }

    #[inline(always)]
    fn join(words: Words, refusal: Option<Self::Reason>) -> Self {
        let [evaluated, restored, spilled, tags, ..] = words;
        Self { evaluated, restored, spilled, tags: DamageTag::from_bits_retain(tags), refusal }
    }
}
