//! One unit hits another, and the follow-ups go back and forth.

use crate::{DamageContext, DamageResult, FollowUp, HealthSystem};

/// `attacker` hits `victim`: its team is filled in, its `outgoing` rules run, the victim's pipeline
/// runs, the attacker's parts see the result, and the follow-ups are delivered.
///
/// A dead attacker's hit still lands, as an arrow in flight should; ask `is_alive` before a swing.
///
/// Either unit may be observed, have data, or be `dyn` (`&mut *boxed`). For a game that cannot borrow both at once,
/// [`FollowUps`] shows the same steps one by one.
///
/// ```
/// use health_pipeline::prelude::*;
///
/// #[health_pipeline]
/// struct Wolf;
/// #[health_pipeline(rules = [Armor = Armor::flat(3)])]
/// struct Boar;
///
/// let (mut wolf, mut boar) = (Wolf::new(40), Boar::new(60));
/// let bite = DamageContext::new(10);
/// assert_eq!(wolf.preview_attack(&boar, &bite).final_applied(), 7);
/// assert_eq!(attack(&mut wolf, &mut boar, &bite).final_applied(), 7);
/// ```
#[inline(always)]
pub fn attack<A, V>(attacker: &mut A, victim: &mut V, hit: &DamageContext) -> DamageResult
where
    A: HealthSystem + ?Sized,
    V: HealthSystem + ?Sized,
{
    attack_compound(attacker, victim, core::array::from_ref(hit))
}

/// An [`attack`] with one swing of several portions, as in
/// [`apply_compound`](HealthSystem::apply_compound). The `outgoing` rules see each portion.
///
/// ```
/// use health_pipeline::prelude::*;
///
/// #[health_pipeline]
/// struct Duelist;
///
/// let flaming_sword = [
///     DamageContext::new(30).with_tags(DamageTag::PHYSICAL),
///     DamageContext::new(20).with_tags(DamageTag::FIRE),
/// ];
/// let result = attack_compound(&mut Duelist::new(90), &mut Duelist::new(90), &flaming_sword);
/// assert_eq!(result.final_applied(), 50);
/// ```
#[inline(always)]
pub fn attack_compound<A, V, const N: usize>(
    attacker: &mut A,
    victim: &mut V,
    portions: &[DamageContext; N],
) -> DamageResult
where
    A: HealthSystem + ?Sized,
    V: HealthSystem + ?Sized,
{
    let (portions, pending) = (&mut { *portions }, &mut FollowUps::new());
    attacker.prepare_attack(portions, victim.health());
    let result = victim.receive_attack(portions, pending);
    attacker.finish_attack(portions, &result, pending);
    while let Some(side) = pending.next_side() {
        match side {
            Side::Attacker => attacker.continue_attack(pending),
            Side::Victim => victim.continue_attack(pending),
        }
    }
    result
}

/// One of the two units in an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The unit that began it.
    Attacker,
    /// The unit that took the first hit.
    Victim,
}

impl Side {
    #[inline(always)]
    const fn opposite(self) -> Self {
        match self {
            Self::Attacker => Self::Victim,
            Self::Victim => Self::Attacker,
        }
    }
}

/// The follow-ups of an attack that wait for delivery, oldest first.
///
/// These are the steps of [`attack`]. Each borrows one unit, as an ECS needs:
///
/// ```
/// use health_pipeline::{FollowUps, Side, prelude::*};
///
/// #[health_pipeline]
/// struct Ant;
/// let mut ants = vec![Ant::new(10), Ant::new(10)];
///
/// let (mut bite, mut pending) = ([DamageContext::new(4)], FollowUps::new());
/// let victim_health = *ants[1].health();
/// ants[0].prepare_attack(&mut bite, &victim_health);
/// let result = ants[1].receive_attack(&bite, &mut pending);
/// ants[0].finish_attack(&bite, &result, &mut pending);
/// while let Some(side) = pending.next_side() {
///     match ants.get_mut(if side == Side::Attacker { 0 } else { 1 }) {
///         Some(ant) => ant.continue_attack(&mut pending),
///         None => pending.skip(),
///     }
/// }
/// assert_eq!(ants[1].current(), 6);
/// ```
#[derive(Clone, Debug)]
pub struct FollowUps {
    /// A delivered hit that its sender has yet to see. It goes before the queue.
    report: Option<(Side, FollowUp, DamageResult)>,
    /// A ring of `len` entries from `head`.
    queue: [Option<(Side, FollowUp)>; Self::CAPACITY],
    head: usize,
    len: usize,
    /// The unit whose pipeline is running.
    pub(crate) speaker: Side,
}

pub(crate) enum Step {
    Deliver(FollowUp),
    Report(FollowUp, DamageResult),
}

impl FollowUps {
    /// How many follow-ups can wait at once. Any more are dropped, each with an event.
    pub const CAPACITY: usize = 8;

    /// No follow-ups.
    #[inline(always)]
    pub const fn new() -> Self {
        Self { report: None, queue: [None; Self::CAPACITY], head: 0, len: 0, speaker: Side::Victim }
    }

    /// The unit that must [`continue_attack`](HealthSystem::continue_attack) next, or `None` when
    /// the attack is over.
    #[inline(always)]
    pub const fn next_side(&self) -> Option<Side> {
        if let Some((side, ..)) = self.report {
            return Some(side);
        }
        match &self.queue[self.head % Self::CAPACITY] {
            Some((side, _)) if self.len > 0 => Some(*side),
            _ => None,
        }
    }

    /// Drops the next step, because its unit is gone.
    #[inline]
    pub fn skip(&mut self) {
        self.pop();
    }

    /// Queues a follow-up for the unit opposite the speaker. False if there is no room.
    #[inline(always)]
    pub(crate) const fn push(&mut self, follow_up: FollowUp) -> bool {
        let has_room = self.len < Self::CAPACITY;
        if has_room {
            let tail = (self.head + self.len) % Self::CAPACITY;
            self.queue[tail] = Some((self.speaker.opposite(), follow_up));
            self.len += 1;
        }
        has_room
    }

    /// Has the unit opposite the speaker see what became of its hit.
    #[inline(always)]
    pub(crate) const fn report(&mut self, follow_up: FollowUp, result: DamageResult) {
        self.report = Some((self.speaker.opposite(), follow_up, result));
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<(Side, Step)> {
        if let Some((side, follow_up, result)) = self.report.take() {
            return Some((side, Step::Report(follow_up, result)));
        }
        let (side, follow_up) = self.queue[self.head % Self::CAPACITY].take()?;
        self.head = (self.head + 1) % Self::CAPACITY;
        self.len -= 1;
        Some((side, Step::Deliver(follow_up)))
    }
}

impl Default for FollowUps {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}
