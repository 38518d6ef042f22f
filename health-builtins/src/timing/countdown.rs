use core::time::Duration;
use health_core::{Clocks, Span, TimeMode};

/// A timer. At zero it still runs until its owner stops it, so a window covers the pulses of its
/// last instant.
// Invariant: `left` is zero while it is not running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Countdown {
    left: Span,
    running: bool,
    pub(crate) mode: TimeMode,
}

impl Countdown {
    pub(crate) const STOPPED: Self =
        Self { left: Span::ZERO, running: false, mode: TimeMode::Game };

    #[inline(always)]
    pub(crate) const fn is_running(&self) -> bool {
        self.running
    }

    #[inline(always)]
    pub(crate) const fn is_due(&self) -> bool {
        self.running && self.left.is_zero()
    }

    #[inline]
    pub(crate) const fn left(&self) -> Duration {
        self.left.to_duration()
    }

    #[inline(always)]
    pub(crate) const fn start(&mut self, span: Span) {
        (self.left, self.running) = (span, true);
    }

    /// Runs for at least `span` from now. Zero starts nothing.
    #[inline(always)]
    pub(crate) fn extend(&mut self, span: Span) {
        if span > self.left {
            self.start(span);
        }
    }

    #[inline(always)]
    pub(crate) const fn stop(&mut self) {
        (self.left, self.running) = (Span::ZERO, false);
    }

    #[inline(always)]
    pub(crate) const fn stop_if_due(&mut self) {
        if self.is_due() {
            self.stop();
        }
    }

    #[inline(always)]
    pub(crate) const fn next_due(&self) -> Clocks {
        if self.running { Clocks::due(self.mode, self.left) } else { Clocks::NEVER }
    }

    #[inline(always)]
    pub(crate) fn is_quiet_for(&self, elapsed: Clocks) -> bool {
        !self.running || elapsed.on(self.mode) < self.left
    }

    #[inline(always)]
    pub(crate) fn advance(&mut self, elapsed: Clocks) {
        if self.running {
            self.left -= elapsed.on(self.mode);
        }
    }
}
