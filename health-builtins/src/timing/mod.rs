//! What the timed parts share: a timer, a delayed rate, and slots that expire.

mod countdown;
mod drip;
mod slots;

pub(crate) use countdown::Countdown;
pub(crate) use drip::Drip;
pub(crate) use slots::{Slot, Slots, expiring};

use health_core::{Factor, Span};

/// The shortest interval, so that a tick always comes to an end.
pub(crate) const fn interval(span: Span) -> Span {
    if span.units() < Span::MILLISECOND.units() { Span::MILLISECOND } else { span }
}

/// `amount x part / whole`, which saturates.
#[inline]
pub(crate) const fn prorate(amount: f64, part: Span, whole: Span) -> Factor {
    match Factor::from_f64(amount * part.units() as f64 / whole.units() as f64) {
        Ok(share) => share,
        Err(_) if amount > 0.0 => Factor::MAX,
        Err(_) => Factor::ZERO,
    }
}
