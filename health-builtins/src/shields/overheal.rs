use crate::pool::Pool;
use health_core::{DamageContext, Health, HealthPart, Incoming, Shield, ShieldLevel};

/// Temporary health on top of the maximum. It starts empty.
///
/// ```
/// use health_pipeline::prelude::*;
///
/// #[health_pipeline(shields = [Overheal])]
/// struct Heavy;
///
/// let mut heavy = Heavy::new(300).with_overheal(Overheal::new(150).with_spill());
/// assert_eq!(heavy.overheal.add_temp(100), 100);
/// assert_eq!(heavy.heal(80).spilled(), 50);
/// assert_eq!(heavy.take_damage(160).final_applied(), 10);
/// ```
#[doc(alias = "OverhealShield")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Overheal {
    pool: Pool,
}

impl Overheal {
    /// Room for `max_temp` points.
    #[inline]
    pub const fn new(max_temp: i32) -> Self {
        Self { pool: Pool::empty(max_temp) }
    }

    /// Also takes the healing that does not fit in health.
    #[inline]
    #[must_use]
    pub const fn with_spill(self) -> Self {
        Self { pool: self.pool.flagged() }
    }

    /// The temporary health that is left.
    #[inline]
    pub const fn temp(&self) -> i32 {
        self.pool.points()
    }

    /// The most temporary health that it holds.
    #[inline]
    pub const fn max_temp(&self) -> i32 {
        self.pool.max()
    }

    /// Adds what fits of `points`, and returns how many that is.
    #[inline]
    pub fn add_temp(&mut self, points: i32) -> i32 {
        self.pool.fill(points)
    }

    /// Sets the temporary health, clamped to `0..=max_temp`.
    #[inline]
    pub fn set_temp(&mut self, points: i32) {
        self.pool.set(points);
    }
}

impl HealthPart for Overheal {
    #[inline(always)]
    fn spill_room(&self) -> i32 {
        if self.pool.flag() { self.pool.room() } else { 0 }
    }

    #[inline(always)]
    fn take_spill(&mut self, points: i32) {
        self.pool.fill(points);
    }
}

impl Shield for Overheal {
    const ACCEPTS_EMPTY: bool = true;

    #[inline(always)]
    fn absorb(&mut self, damage: &mut Incoming, _: &DamageContext, _: &Health) {
        self.pool.absorb(damage);
    }

    #[inline(always)]
    fn level(&self) -> ShieldLevel {
        ShieldLevel { overheal: self.temp(), ..self.pool.level() }
    }
}
