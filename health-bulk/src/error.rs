//! [`BulkError`].

use std::{error::Error, fmt};

/// Why a call did less than it was asked to. Every unit is still sound.
///
/// ```
/// use health_pipeline::{bulk::apply_hits, prelude::*};
///
/// #[health_pipeline]
/// struct Rat;
///
/// let hits = [0, 7, 0].map(|index| (index, DamageContext::new(1)));
/// let error = apply_hits(&mut [Rat::new(5)], hits, |_, _| {}).unwrap_err();
/// assert_eq!(error.applied(), 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BulkError {
    /// An index names no unit. In a list, the entries before it were applied and the rest were not
    /// read.
    NoSuchUnit {
        /// The index.
        index: usize,
        /// How many units there are.
        units: usize,
        /// How many entries were applied, which is also this one's position in the list.
        applied: usize,
    },
    /// A mask or a list of amounts does not have one entry per unit. Nothing was applied.
    WrongLength {
        /// How many entries it has.
        entries: usize,
        /// How many units there are.
        units: usize,
    },
}

impl BulkError {
    /// How many entries were applied before the call stopped.
    pub const fn applied(&self) -> usize {
        match *self {
            Self::NoSuchUnit { applied, .. } => applied,
            Self::WrongLength { .. } => 0,
        }
    }
}

impl fmt::Display for BulkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoSuchUnit { index, units, .. } => {
                write!(f, "no unit has index {index}, as the length is {units}")?;
            }
            Self::WrongLength { entries, units } => {
                write!(f, "expected one entry per unit, which is {units}, but got {entries}")?;
            }
        }
        match self.applied() {
            0 => f.write_str("; nothing was applied"),
            1 => f.write_str("; only the first entry was applied"),
            applied => write!(f, "; only the first {applied} entries were applied"),
        }
    }
}

impl Error for BulkError {}
