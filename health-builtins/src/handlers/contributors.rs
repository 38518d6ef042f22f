#[cfg(feature = "serde")]
#[path = "../saves/contributors.rs"]
mod saved;

use health_core::{DamageContext, DamageResult, EventSink, FollowUp, Health, HealthPart, UnitId};

/// The `N` most recent attackers and what each has dealt, for assists and loot.
///
/// A new attacker takes the place of the one who has gone longest without a hit. Hits that name no
/// attacker, cost nothing or are self-inflicted do not count. A corpse keeps its list until a
/// revive or a restore brings it back.
///
/// ```
/// use health_pipeline::prelude::*;
///
/// #[health_pipeline(handlers = [Contributors])]
/// struct Dragon;
///
/// let mut dragon = Dragon::new(100);
/// for (id, amount) in [(1, 30), (2, 20), (1, 10), (3, 999)] {
///     dragon.apply_damage(&DamageContext::new(amount).with_attacker(UnitId(id)));
/// }
/// let dealt: Vec<_> = dragon.contributors.iter().map(|each| (each.attacker.0, each.damage)).collect();
/// assert_eq!(dealt, [(3, 40), (1, 40), (2, 20)]);
/// ```
#[doc(alias = "Assists", alias = "DamageHistory")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Contributors<const N: usize = 4> {
    /// Most recent first, each attacker once, and then the `FREE` slots.
    slots: [Contribution; N],
}

/// One attacker's entry in [`Contributors`]. The sums saturate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Contribution {
    /// Who it is.
    pub attacker: UnitId,
    /// The health that it has taken.
    pub damage: i32,
    /// The points that it has cost the shields.
    pub absorbed: i32,
}

impl Contribution {
    const FREE: Self = Self { attacker: UnitId(0), damage: 0, absorbed: 0 };

    #[inline(always)]
    const fn counts(&self) -> bool {
        self.damage | self.absorbed != 0
    }
}

impl Contributors {
    /// Room for four attackers. For another size, use `Contributors::<N>::default()`.
    #[inline]
    pub const fn new() -> Self {
        Self::EMPTY
    }
}

impl<const N: usize> Contributors<N> {
    const EMPTY: Self = Self { slots: [Contribution::FREE; N] };

    /// The attackers, most recent first.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Contribution> {
        self.slots.iter().copied().filter(Contribution::counts)
    }

    /// This attacker's entry, if it has one.
    #[inline]
    pub fn get(&self, attacker: UnitId) -> Option<Contribution> {
        self.iter().find(|entry| entry.attacker == attacker)
    }

    /// Forgets everyone, as when a fight resets.
    #[inline]
    pub const fn clear(&mut self) {
        *self = Self::EMPTY;
    }

    /// Puts `latest` first, with what its attacker had before.
    #[inline(always)]
    fn record(&mut self, latest: Contribution) {
        let (mut moved, mut earlier) = (latest, Contribution::FREE);
        for slot in &mut self.slots {
            moved = core::mem::replace(slot, moved);
            if moved.attacker == latest.attacker {
                earlier = moved;
                break;
            }
        }
        if let Some(first) = self.slots.first_mut() {
            first.damage = first.damage.saturating_add(earlier.damage);
            first.absorbed = first.absorbed.saturating_add(earlier.absorbed);
        }
    }
}

impl<const N: usize> Default for Contributors<N> {
    #[inline]
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const N: usize> HealthPart for Contributors<N> {
    #[inline(always)]
    fn on_damage(
        &mut self,
        hit: &DamageContext,
        result: &DamageResult,
        _: &Health,
        _: &mut impl EventSink,
    ) -> Option<FollowUp> {
        let (damage, absorbed) = (result.final_applied(), result.absorbed());
        let latest = Contribution { attacker: hit.attacker()?, damage, absorbed };
        if latest.counts() && !hit.is_self_inflicted() {
            self.record(latest);
        }
        None
    }

    #[inline(always)]
    fn on_revive(&mut self, _: &Health, _: &mut impl EventSink) {
        self.clear();
    }

    #[inline(always)]
    fn on_restore(&mut self, previous: &Health, health: &Health) {
        if previous.is_dead() && health.is_alive() {
            self.clear();
        }
    }

    /// Attackers that become one are added up.
    fn map_ids(&mut self, map: &mut impl FnMut(UnitId) -> UnitId) {
        let old = core::mem::take(self);
        for entry in old.iter().rev() {
            self.record(Contribution { attacker: map(entry.attacker), ..entry });
        }
    }
}
