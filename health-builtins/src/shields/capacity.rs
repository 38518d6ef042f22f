use crate::pool::Pool;
use health_core::{DamageContext, Health, HealthPart, Incoming, Shield, ShieldLevel};

/// A pool of points that absorbs damage until it is spent.
///
/// ```
/// use health_pipeline::prelude::*;
///
/// #[health_pipeline(shields = [Capacity])]
/// struct Knight;
///
/// let mut knight = Knight::new(100).with_capacity(Capacity::new(20));
/// assert_eq!(knight.take_damage(30).final_applied(), 10);
/// assert_eq!(knight.capacity.refill(50), 20);
/// ```
#[doc(alias = "CapacityShield")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Capacity {
    pool: Pool,
}

impl Capacity {
    /// A full pool of `points`.
    #[inline]
    pub const fn new(points: i32) -> Self {
        Self { pool: Pool::full(points) }
    }

    /// The points that are left.
    #[inline]
    pub const fn points(&self) -> i32 {
        self.pool.points()
    }

    /// The points that it holds when full.
    #[inline]
    pub const fn max(&self) -> i32 {
        self.pool.max()
    }

    /// Adds what fits of `points`, and returns how many that is.
    #[inline]
    pub fn refill(&mut self, points: i32) -> i32 {
        self.pool.fill(points)
    }

    /// Sets the points that are left, clamped to `0..=max`.
    #[inline]
    pub fn set_points(&mut self, points: i32) {
        self.pool.set(points);
    }
}

impl HealthPart for Capacity {
    const HAS_HOOKS: bool = false;
}

impl Shield for Capacity {
    const ACCEPTS_EMPTY: bool = true;

    #[inline(always)]
    fn absorb(&mut self, damage: &mut Incoming, _: &DamageContext, _: &Health) {
        self.pool.absorb(damage);
    }

    #[inline(always)]
    fn level(&self) -> ShieldLevel {
        self.pool.level()
    }
}
