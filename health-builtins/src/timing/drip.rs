#[cfg(feature = "serde")]
#[path = "../saves/drip.rs"]
mod saved;

use super::{Countdown, interval, prorate};
use health_core::{Clocks, Factor, Remainder, Span};

/// Points at a steady rate, paid in steps, after a delay that can be restarted.
///
/// Its owner says whether there is `work`. Without any it sleeps, and the first step comes one step
/// after there is some again. A delay runs out either way.
// Invariant: `step` is at least a millisecond.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Drip {
    per_second: Factor,
    step: Span,
    pub(crate) delay: Span,
    /// Until the next step, delay included. It is stopped during sleep.
    pub(crate) timer: Countdown,
    remainder: Remainder,
    /// Whether the timer was last started by a delay.
    delayed: bool,
}

impl Drip {
    /// The step of a smooth rate.
    const SMOOTH: Span = Span::from_units(Span::SECOND.units() / 20);

    pub(crate) const fn per_second(points: i32) -> Self {
        let mut drip = Self {
            per_second: Factor::ZERO,
            step: Self::SMOOTH,
            delay: Span::ZERO,
            timer: Countdown::STOPPED,
            remainder: Remainder::ZERO,
            delayed: false,
        };
        drip.set_rate(points, Span::SECOND);
        drip
    }

    pub(crate) const fn rate(&self) -> f64 {
        self.per_second.to_f64()
    }

    pub(crate) const fn set_rate(&mut self, points: i32, per: Span) {
        self.per_second = prorate(points as f64, Span::SECOND, interval(per));
    }

    pub(crate) const fn set_step(&mut self, step: Span) {
        self.step = interval(step);
    }

    pub(crate) const fn is_delayed(&self) -> bool {
        self.delayed
    }

    /// With no delay the steps keep their phase, so that a stream of restarts cannot starve them.
    #[inline(always)]
    pub(crate) fn restart_delay(&mut self) {
        if !self.delay.is_zero() {
            self.timer.start(self.delay + self.step);
            self.delayed = true;
        }
    }

    /// Forgets the delay, the phase and the remainder.
    #[inline(always)]
    pub(crate) const fn reset(&mut self) {
        self.timer.stop();
        (self.remainder, self.delayed) = (Remainder::ZERO, false);
    }

    #[inline(always)]
    fn wakes(&self, work: impl FnOnce() -> bool) -> bool {
        work() && !self.per_second.is_zero() && !self.step.is_forever()
    }

    #[inline(always)]
    pub(crate) fn next_due(&self, work: impl FnOnce() -> bool) -> Clocks {
        if self.timer.is_running() {
            self.timer.next_due()
        } else if self.wakes(work) {
            Clocks::due(self.timer.mode, self.step)
        } else {
            Clocks::NEVER
        }
    }

    #[inline(always)]
    pub(crate) fn is_quiet_for(&self, elapsed: Clocks, work: impl FnOnce() -> bool) -> bool {
        if self.timer.is_running() { self.timer.is_quiet_for(elapsed) } else { !self.wakes(work) }
    }

    #[inline(always)]
    pub(crate) fn advance(&mut self, elapsed: Clocks, work: impl FnOnce() -> bool) {
        if self.timer.is_running() {
            self.timer.advance(elapsed);
        } else if self.wakes(work) && !elapsed.on(self.timer.mode).is_zero() {
            self.timer.start(self.step - elapsed.on(self.timer.mode));
        }
    }

    /// The points that are due now, if any.
    #[inline]
    pub(crate) fn pay(&mut self, work: impl FnOnce() -> bool) -> i32 {
        if !self.timer.is_due() {
            return 0;
        }
        self.delayed = false;
        if !self.wakes(work) {
            self.timer.stop();
            return 0;
        }
        self.timer.start(self.step);
        self.remainder.share(1, prorate(self.rate(), self.step, Span::SECOND))
    }

    /// Goes to sleep if the work is done, without waiting for another step.
    #[inline]
    pub(crate) fn sleep_unless(&mut self, work: impl FnOnce() -> bool) {
        if self.timer.is_running() && !self.delayed && !work() {
            self.timer.stop();
        }
    }
}

impl Default for Drip {
    fn default() -> Self {
        Self::per_second(0)
    }
}
