#[cfg(feature = "serde")]
#[path = "../saves/stack.rs"]
mod saved;

use super::Combines;
use crate::PartError;
use crate::timing::{Slots, expiring};
use core::{marker::PhantomData, time::Duration};
use health_core::{
    DamageContext, DamageRulePriority, DamageRuleWith, Flow, HealContext, HealRulePriority,
    HealRuleWith, Health, HealthEvent, HealthPart, IncomingOnly, PartVisitor, PartVisitorMut, Span,
    TimeMode,
};

/// Gear and buffs: up to `N` instances of a damage rule or heal rule, each with a key and an
/// optional expiry. It runs at the rule's priority, and the instances keep their hooks.
///
/// `M` says how they combine: [`InSequence`], or for rules that are [`AmountOnly`](super::AmountOnly),
/// [`AddedUp`] or [`StrongestOnly`]. An expiry sends [`RuleExpired`](HealthEvent::RuleExpired).
///
/// ```
/// use core::time::Duration;
/// use health_pipeline::prelude::*;
///
/// const HELMET: u16 = 0;
/// const STONESKIN: u16 = 1;
///
/// #[health_pipeline(rules = [armor: Stack<Armor>])]
/// struct Hero;
///
/// let mut hero = Hero::new(100).with_armor(Stack::new().with(HELMET, Armor::flat(2)));
/// hero.armor.set_for(STONESKIN, Armor::flat(5), Duration::from_secs(10))?;
/// assert_eq!(hero.take_damage(10).final_applied(), 3);
/// hero.tick(Duration::from_secs(10));
/// assert_eq!(hero.take_damage(10).final_applied(), 8);
/// # Ok::<(), PartError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stack<R, const N: usize = 4, M = InSequence> {
    // Invariant: no key is there twice.
    rules: Slots<R, N>,
    combine: PhantomData<M>,
}

/// Each rule of a [`Stack`] acts on what the one before left: +50% and +50% are +125%.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InSequence {}

/// Each rule of a [`Stack`] acts on the same amount, and the changes add up: +50% and +50% are
/// +100%.
///
/// ```
/// use health_pipeline::prelude::*;
///
/// #[health_pipeline(rules = [armor: Stack<Armor, 4, AddedUp>])]
/// struct Hero;
///
/// let plate = Armor::new(Factor::percent(30), 0);
/// let hero = Hero::new(100).with_armor(Stack::default().with(0, plate).with(1, plate));
/// assert_eq!(hero.preview_damage(&DamageContext::new(100)).final_applied(), 40);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AddedUp {}

/// Only the rule of a [`Stack`] that would change the amount most, up or down, runs: +50% and +20%
/// are +50%. A cancel is the strongest change, and the first rule wins a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StrongestOnly {}

impl<R> Stack<R> {
    /// Four free slots, applied in sequence. For any other stack, use `default`.
    #[inline]
    pub const fn new() -> Self {
        Self { rules: Slots::EMPTY, combine: PhantomData }
    }
}

impl<R, const N: usize, M> Default for Stack<R, N, M> {
    #[inline]
    fn default() -> Self {
        Self { rules: Slots::EMPTY, combine: PhantomData }
    }
}

impl<R, const N: usize, M> Stack<R, N, M> {
    /// The builder form of [`set`](Self::set).
    ///
    /// # Panics
    /// If the key is new and no slot is free.
    #[must_use]
    #[track_caller]
    pub fn with(mut self, key: u16, rule: R) -> Self
    where
        M: Combines<R>,
    {
        let fits = self.set(key, rule).is_ok();
        assert!(fits, "all {N} slots of the stack are in use; list a larger one, as `Stack<_, N>`");
        self
    }

    /// Expires its rules on this clock.
    #[inline]
    #[must_use]
    pub const fn with_time_mode(mut self, mode: TimeMode) -> Self {
        self.rules.mode = mode;
        self
    }

    /// Adds a rule that stays until it is removed. It replaces the one with this key, in its place.
    ///
    /// # Errors
    /// If the key is new and no slot is free.
    pub fn set(&mut self, key: u16, rule: R) -> Result<(), PartError>
    where
        M: Combines<R>,
    {
        self.rules.set(key, rule, Span::FOREVER)
    }

    /// As [`set`](Self::set), for a rule that expires after `duration`.
    ///
    /// # Errors
    /// If the key is new and no slot is free.
    pub fn set_for(&mut self, key: u16, rule: R, duration: Duration) -> Result<(), PartError>
    where
        M: Combines<R>,
    {
        self.rules.set(key, rule, Span::new(duration))
    }

    /// Takes out the rule with this key.
    pub fn remove(&mut self, key: u16) -> Option<R> {
        self.rules.remove(key)
    }

    /// Takes out every rule.
    pub fn clear(&mut self) {
        self.rules.clear();
    }

    /// The rule with this key.
    pub fn get(&self, key: u16) -> Option<&R> {
        self.rules.get(key).map(|slot| &slot.value)
    }

    /// The rule with this key, to change. Its expiry stays.
    pub fn get_mut(&mut self, key: u16) -> Option<&mut R> {
        self.rules.get_mut(key).map(|slot| &mut slot.value)
    }

    /// The time until the rule with this key expires, which is `Duration::MAX` if it never does.
    pub fn remaining(&self, key: u16) -> Option<Duration> {
        self.rules.get(key).map(|slot| slot.left.to_duration())
    }

    /// The keys and rules, in the order they run.
    pub fn iter(&self) -> impl Iterator<Item = (u16, &R)> {
        self.rules.iter().map(|slot| (slot.key, &slot.value))
    }

    /// How many slots are in use.
    pub fn len(&self) -> usize {
        self.rules.iter().count()
    }

    /// Whether it holds no rule.
    pub const fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }
}

impl<R: HealthPart, const N: usize, M: Clone> HealthPart for Stack<R, N, M> {
    expiring!(rules, |slot| Some(HealthEvent::RuleExpired { key: slot.key }));

    #[inline(always)]
    fn visit_inner(&self, visitor: &mut impl PartVisitor) {
        if R::HAS_HOOKS {
            for slot in self.rules.iter() {
                visitor.visit(&slot.value);
            }
        }
    }

    #[inline(always)]
    fn visit_inner_mut(&mut self, visitor: &mut impl PartVisitorMut) {
        if R::HAS_HOOKS {
            for slot in self.rules.iter_mut() {
                visitor.visit(&mut slot.value);
            }
        }
    }
}

impl<R: IncomingOnly, const N: usize, M> IncomingOnly for Stack<R, N, M> {}

/// The three ways to combine, for one kind of rule.
macro_rules! combine {
    ($Rule:ident, $Context:ty, $Priority:ident) => {
        impl<D, R: $Rule<D>, const N: usize> $Rule<D> for Stack<R, N, InSequence> {
            const PRIORITY: i32 = R::PRIORITY;

            #[inline(always)]
            fn apply_with(&mut self, context: &mut $Context, health: &Health, data: &D) -> Flow {
                self.run(R::PRIORITY < $Priority::CLAMP, |rule| {
                    (rule.apply_with(context, health, data), context.cancelled().is_some())
                })
            }
        }

        impl<D, R: $Rule<D>, const N: usize> $Rule<D> for Stack<R, N, AddedUp> {
            const PRIORITY: i32 = R::PRIORITY;

            #[inline(always)]
            fn apply_with(&mut self, context: &mut $Context, health: &Health, data: &D) -> Flow {
                let base = *context;
                let flow = self.run(R::PRIORITY < $Priority::CLAMP, |rule| {
                    let flow = context.alongside(&base, |own| rule.apply_with(own, health, data));
                    (flow, context.cancelled().is_some())
                });
                // Reductions that add up to more than everything leave nothing, and no debt.
                if base.unrounded() >= 0.0 {
                    context.at_least(0);
                }
                flow
            }
        }

        impl<D, R: $Rule<D> + Clone, const N: usize> $Rule<D> for Stack<R, N, StrongestOnly> {
            const PRIORITY: i32 = R::PRIORITY;

            #[inline(always)]
            fn apply_with(&mut self, context: &mut $Context, health: &Health, data: &D) -> Flow {
                let (mut strongest, mut most) = (None, -1.0);
                for slot in self.rules.iter_mut() {
                    let mut trial = *context;
                    slot.value.clone().apply_with(&mut trial, health, data);
                    let change = match trial.cancelled() {
                        Some(_) => f64::INFINITY,
                        None => (trial.unrounded() - context.unrounded()).abs(),
                    };
                    if change > most {
                        (strongest, most) = (Some(&mut slot.value), change);
                    }
                }
                strongest.map_or(Flow::Continue, |rule| rule.apply_with(context, health, data))
            }
        }
    };
}

combine!(DamageRuleWith, DamageContext, DamageRulePriority);
combine!(HealRuleWith, HealContext, HealRulePriority);

impl<R, const N: usize, M> Stack<R, N, M> {
    /// Runs the rules as a chain would. `apply` gives a rule's flow, and whether it cancelled.
    #[inline(always)]
    fn run(&mut self, stoppable: bool, mut apply: impl FnMut(&mut R) -> (Flow, bool)) -> Flow {
        for slot in self.rules.iter_mut() {
            let (flow, cancelled) = apply(&mut slot.value);
            if cancelled || (stoppable && matches!(flow, Flow::Stop)) {
                return flow;
            }
        }
        Flow::Continue
    }
}
