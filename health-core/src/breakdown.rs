//! [`Breakdown`], a preview step by step.

use crate::wiring::MAX_PARTS;
use core::fmt;

/// The amount after each rule and shield that ran, and the result `R`.
///
/// `{}` prints one line for a combat log, and `{:#}` a table for a tooltip. Both leave out the
/// steps that changed nothing; [`steps`](Self::steps) has them all.
///
/// ```
/// use health_pipeline::prelude::*;
///
/// #[health_pipeline(rules = [Armor = Armor::flat(5)], shields = [Capacity = Capacity::new(20)])]
/// struct Knight;
///
/// let preview = Knight::new(100).preview_damage_detailed(&DamageContext::new(35));
/// assert_eq!(preview.to_string(), "35 -> armor 30 -> capacity 10: 10 damage, 20 absorbed");
/// ```
#[derive(Clone, Copy)]
pub struct Breakdown<R> {
    pub(crate) result: R,
    pub(crate) start: i32,
    pub(crate) trace: Trace,
}

/// One line of a [`Breakdown`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BreakdownStep {
    /// The field name of the rule or shield.
    pub name: &'static str,
    /// The amount before it, rounded for display.
    pub before: i32,
    /// The amount after it, rounded for display. It is zero if the rule cancelled.
    pub after: i32,
}

impl<R: Copy> Breakdown<R> {
    /// What the plain preview gives.
    pub fn result(&self) -> R {
        self.result
    }

    /// The amount before any rule.
    pub fn start(&self) -> i32 {
        self.start
    }

    /// The rules and shields that ran, in order.
    pub fn steps(&self) -> impl Iterator<Item = BreakdownStep> {
        let Trace { names, len, parts, amounts } = &self.trace;
        let mut before = self.start;
        parts.iter().zip(amounts).take(*len).map(move |(&part, &after)| BreakdownStep {
            name: names[usize::from(part)],
            before: core::mem::replace(&mut before, after),
            after,
        })
    }
}

impl<R: Copy + fmt::Display> fmt::Display for Breakdown<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let changes = || self.steps().filter(|step| step.before != step.after);
        if !f.alternate() {
            write!(f, "{}", self.start)?;
            changes().try_for_each(|step| write!(f, " -> {} {}", step.name, step.after))?;
            return write!(f, ": {}", self.result);
        }
        let width = changes().map(|step| step.name.len()).fold("base".len(), usize::max);
        writeln!(f, "{:width$} {:>6} {:>6}", "base", "", self.start)?;
        for BreakdownStep { name, before, after } in changes() {
            writeln!(f, "{name:width$} {:>+6} {after:>6}", after - before)?;
        }
        write!(f, "{}", self.result)
    }
}

impl<R: Copy + fmt::Debug> fmt::Debug for Breakdown<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.steps()).entry(&self.result).finish()
    }
}

/// The steps of a detailed preview. Each part runs at most once, so they always fit.
#[derive(Clone, Copy)]
pub(crate) struct Trace {
    names: &'static [&'static str],
    len: usize,
    parts: [u8; MAX_PARTS],
    amounts: [i32; MAX_PARTS],
}

impl Trace {
    #[inline(always)]
    pub(crate) const fn new(names: &'static [&'static str]) -> Self {
        Self { names, len: 0, parts: [0; MAX_PARTS], amounts: [0; MAX_PARTS] }
    }

    #[inline(always)]
    pub(crate) const fn push(&mut self, part: usize, amount: i32) {
        if self.len < MAX_PARTS {
            self.parts[self.len] = part as u8;
            self.amounts[self.len] = amount;
            self.len += 1;
        }
    }
}

/// Writes `, 3 wasted` for each count that is not zero.
pub(crate) fn write_counts(f: &mut fmt::Formatter<'_>, counts: &[(i32, &str)]) -> fmt::Result {
    let mut shown = counts.iter().filter(|(count, _)| *count != 0);
    shown.try_for_each(|(count, label)| write!(f, ", {count} {label}"))
}
