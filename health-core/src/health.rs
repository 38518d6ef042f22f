//! [`Health`], the state that every unit has.

use crate::Factor;
use crate::amount::{ABSOLUTE, RELATIVE};

/// Current health, maximum health and damage locks. Rules and hooks read it; only the pipeline
/// changes it.
///
/// ```
/// use health_pipeline::prelude::*;
///
/// let health = Health::new(80);
/// assert!(health.is_full());
/// assert!(!health.is_below(Factor::percent(50)));
/// ```
// Both amounts are at most `i32::MAX`, and the maximum is at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Health {
    pub(crate) current: u32,
    pub(crate) max: u32,
    pub(crate) locks: u32,
}

impl Health {
    /// Full health. A maximum below 1 becomes 1.
    #[inline]
    pub const fn new(max: i32) -> Self {
        let max = if max > 1 { max as u32 } else { 1 };
        Self { current: max, max, locks: 0 }
    }

    /// The health that is left.
    #[inline(always)]
    pub const fn current(&self) -> i32 {
        self.current as i32
    }

    /// The maximum, modifiers included. It is at least 1.
    #[inline(always)]
    pub const fn max(&self) -> i32 {
        self.max as i32
    }

    /// How far health is below the maximum.
    #[inline(always)]
    pub const fn missing(&self) -> i32 {
        self.max.saturating_sub(self.current) as i32
    }

    /// Health as a share of the maximum, from 0 to 1, for display.
    #[inline(always)]
    pub const fn normalized(&self) -> f32 {
        if self.is_full() { 1.0 } else { self.current() as f32 / self.max() as f32 }
    }

    /// Whether health is strictly below `share` of the maximum. Unlike a test on
    /// [`normalized`](Self::normalized), this is exact.
    #[inline(always)]
    pub const fn is_below(&self, share: Factor) -> bool {
        self.current() as f64 + ABSOLUTE < self.max() as f64 * (1.0 - RELATIVE) * share.to_f64()
    }

    /// Whether health is strictly above `share` of the maximum, exactly.
    #[inline(always)]
    pub const fn is_above(&self, share: Factor) -> bool {
        self.current() as f64 - ABSOLUTE > self.max() as f64 * (1.0 + RELATIVE) * share.to_f64()
    }

    /// The same maximum and locks with other health, at least zero, to ask what would hold then.
    #[inline(always)]
    #[must_use]
    pub const fn with_current(self, current: i32) -> Self {
        Self { current: if current > 0 { current as u32 } else { 0 }, ..self }
    }

    /// Whether health is above zero.
    #[inline(always)]
    pub const fn is_alive(&self) -> bool {
        self.current > 0
    }

    /// Whether health is zero. Inside a hook, the unit may still be saved.
    #[inline(always)]
    pub const fn is_dead(&self) -> bool {
        self.current == 0
    }

    /// Whether health is at or above the maximum.
    #[inline(always)]
    pub const fn is_full(&self) -> bool {
        self.current >= self.max
    }

    /// How many damage locks the unit holds.
    #[inline(always)]
    pub const fn damage_locks(&self) -> u32 {
        self.locks
    }
}

/// Health at one moment, without shields, effects or timers. To keep those too, copy or serialise
/// the unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HealthSnapshot {
    /// The maximum, modifiers included.
    pub max: i32,
    /// The health that is left.
    pub current: i32,
    /// Whether the unit is dead. Where this and `current` disagree, this wins.
    pub dead: bool,
}

/// What happens to current health when the maximum changes. No policy kills or revives.
///
/// ```
/// use health_pipeline::prelude::*;
///
/// #[health_pipeline]
/// struct Hero;
///
/// let mut hero = Hero::new(100);
/// hero.take_damage(50);
/// hero.set_max(140, MaxPolicy::KeepRatio);
/// assert_eq!(hero.current(), 70);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MaxPolicy {
    /// Health stays, but no higher than the new maximum.
    #[default]
    Clamp,
    /// Health stays, even above the new maximum.
    KeepCurrent,
    /// Health keeps its share of the maximum, rounded down.
    KeepRatio,
    /// Health moves by as much as the maximum does.
    KeepMissing,
}

impl MaxPolicy {
    /// The health that this policy asks for when the maximum goes from `old_max` to `new_max`.
    /// It can be zero or less; a living unit then keeps 1.
    #[inline]
    pub fn apply(self, current: i32, old_max: i32, new_max: i32) -> i32 {
        let [current, old_max, new_max] = [current, old_max.max(1), new_max.max(1)].map(i64::from);
        let asked = match self {
            Self::Clamp => current.min(new_max),
            Self::KeepCurrent => current,
            Self::KeepRatio => current * new_max / old_max,
            Self::KeepMissing => current + new_max - old_max,
        };
        asked.clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }
}
