//! Advances time from one due instant to the next, so that the length of a step never matters.

use super::mitigation::Single;
use super::{Run, Stage, resize};
use crate::walk::{Question, each_part, first_reply};
use crate::wiring::{Field, FieldVisitor};
use crate::{
    Carry, Clocks, DamageContext, EventSink, HealContext, Health, HealthPart, HealthUnit, Pulse,
    Span, TickPhase,
};

/// How long until any of the unit's parts is due.
#[inline(always)]
pub(crate) fn next_due<U: HealthUnit>(unit: &U) -> Clocks {
    let (health, due) = (U::health_of(unit), &mut { Clocks::NEVER });
    each_part!(ref unit, [], |part, health: &'a Health, due: &'a mut Clocks| {
        *due = due.earliest(part.next_due(health))
    });
    *due
}

/// As [`next_due`], without the timers that stand at zero.
#[cold]
fn next_due_ahead<U: HealthUnit>(unit: &U) -> Clocks {
    let (health, due) = (U::health_of(unit), &mut { Clocks::NEVER });
    each_part!(ref unit, [], |part, health: &'a Health, due: &'a mut Clocks| {
        let Clocks { game, real } = part.next_due(health);
        let [game, real] =
            [game, real].map(|span| if span.is_zero() { Span::FOREVER } else { span });
        *due = due.earliest(Clocks { game, real })
    });
    *due
}

/// Whether no timer runs, which is settled by the first one that does.
#[inline(always)]
fn is_idle<U: HealthUnit>(unit: &U) -> bool {
    let (health, idle) = (U::health_of(unit), &mut true);
    each_part!(ref unit, [], |part, health: &'a Health, idle: &'a mut bool| {
        *idle = *idle && part.next_due(health).is_never()
    });
    *idle
}

/// A step that ends before anything is due. It runs no rule, so it needs no data.
#[inline(always)]
pub fn advance<U: HealthUnit>(unit: &mut U, elapsed: Clocks) {
    let health = &{ *U::health_of(unit) };
    each_part!(mut unit, [], |part, elapsed: Clocks, health: &'a Health| {
        part.advance(elapsed, health)
    });
}

/// Takes a step if nothing falls due in it, and says whether it did.
#[inline(always)]
pub fn advance_if_quiet<U: HealthUnit>(unit: &mut U, elapsed: Clocks) -> bool {
    let quiet = is_quiet_for(unit, elapsed);
    if quiet {
        advance(unit, elapsed);
    }
    quiet
}

#[inline(always)]
fn is_quiet_for<U: HealthUnit>(unit: &U, elapsed: Clocks) -> bool {
    let (health, quiet) = (U::health_of(unit), &mut true);
    each_part!(ref unit, [], |part, elapsed: Clocks, health: &'a Health, quiet: &'a mut bool| {
        *quiet = *quiet && part.is_quiet_for(elapsed, health)
    });
    *quiet
}

/// The share of `left` that leads to the first due instant within it.
#[inline(always)]
fn step_to(due: Clocks, left: Clocks) -> Option<Clocks> {
    if left.game == left.real {
        let wait = due.game.min(due.real);
        return (wait <= left.game).then_some(Clocks::both(wait));
    }
    uneven_step_to(due, left)
}

/// Each clock runs at a steady pace through a step, so slow motion orders the two clocks' timers
/// alike at any frame rate.
#[cold]
fn uneven_step_to(due: Clocks, left: Clocks) -> Option<Clocks> {
    // Where the other clock stands when one, which goes `whole` in all, has gone `part`.
    let alongside = |part: Span, whole: Span, other: Span| {
        let scaled = u128::from(part.units()) * u128::from(other.units());
        Span::from_units(scaled.checked_div(whole.units().into()).unwrap_or(0) as u64)
    };
    let by_game = (due.game <= left.game)
        .then(|| Clocks { game: due.game, real: alongside(due.game, left.game, left.real) });
    let by_real = (due.real <= left.real)
        .then(|| Clocks { game: alongside(due.real, left.real, left.game), real: due.real });
    by_game.filter(|step| by_real.is_none() || step.real < due.real).or(by_real)
}

impl<U: HealthUnit, S: EventSink> Run<'_, U, S> {
    #[inline(always)]
    pub(crate) fn tick_spans(&mut self, elapsed: Clocks) {
        if !is_idle(self.unit) && !advance_if_quiet(self.unit, elapsed) {
            self.reborrow().tick_through(elapsed.game, elapsed.real);
        }
    }

    /// A step in which something may be due. It takes the spans one by one, so that a quiet tick
    /// keeps them in registers.
    #[inline(never)]
    fn tick_through(mut self, game: Span, real: Span) {
        let elapsed = Clocks { game, real };
        // No step reaches a timer that is set to `FOREVER`.
        let mut left = elapsed.earliest(Clocks::both(Span::from_units(u64::MAX - 1)));
        let less =
            |whole: Span, part: Span| Span::from_units(whole.units().wrapping_sub(part.units()));
        // A part that is still due after its instant has come round twice has nothing to do, like a
        // cooldown that has run out. It must not hold the clock up.
        let mut stalled = false;
        while let Some(step) =
            step_to(if stalled { next_due_ahead(self.unit) } else { next_due(self.unit) }, left)
        {
            stalled = step == Clocks::both(Span::ZERO);
            advance(self.unit, step);
            left = Clocks { game: less(left.game, step.game), real: less(left.real, step.real) };
            U::visit_parts(&mut Fire::<_, _, 0>(&mut self));
            U::visit_parts(&mut Fire::<_, _, 1>(&mut self));
            U::visit_parts(&mut Fire::<_, _, 2>(&mut self));
            if is_quiet_for(self.unit, left) {
                break;
            }
        }
        advance(self.unit, left);
    }

    /// Not forced inline. The optimiser then shrinks each of these by itself, most to nothing;
    /// given all of them in one function, it takes time quadratic in their number.
    #[inline]
    fn fire_field<P: HealthPart, const I: usize, const PHASE: usize>(mut self)
    where
        U: Field<P, I>,
    {
        let phase = const { [TickPhase::Pulse, TickPhase::Expire, TickPhase::Recharge][PHASE] };
        let mut from = 0;
        loop {
            let health = &self.health();
            let Some(reply) = first_reply(U::get_mut(self.unit), from, &phase, health, self.events)
            else {
                break;
            };
            from = reply.place;
            let leftover = match reply.answer {
                Pulse::Damage { hit, carry, slot } => {
                    Leftover(slot, self.reborrow().pulse_damage(&hit, carry))
                }
                Pulse::Heal { heal, carry, slot } => {
                    Leftover(slot, self.reborrow().pulse_heal(&heal, carry))
                }
                Pulse::Resize { max, current } => {
                    resize(self.unit, self.events, max, current);
                    continue;
                }
            };
            first_reply(U::get_mut(self.unit), from, &leftover, health, &mut ());
        }
    }

    #[inline]
    fn pulse_damage(mut self, hit: &DamageContext, mut carry: Carry) -> Carry {
        self.damage(Single { hit, carry: Some(&mut carry) }, 0);
        carry
    }

    #[inline]
    fn pulse_heal(mut self, heal: &HealContext, mut carry: Carry) -> Carry {
        self.heal(heal, Some(&mut carry.rules), 0);
        carry
    }
}

/// Does what is due in the phase with this number.
struct Fire<'a, 'r, U: HealthUnit, S, const PHASE: usize>(&'a mut Run<'r, U, S>);

impl<U: HealthUnit, S: EventSink, const PHASE: usize> FieldVisitor<U>
    for Fire<'_, '_, U, S, PHASE>
{
    #[inline(always)]
    fn part<P: HealthPart, const I: usize>(&mut self)
    where
        U: Field<P, I>,
    {
        if P::HAS_HOOKS {
            self.0.reborrow().fire_field::<P, I, PHASE>();
        }
    }
}

impl Question for TickPhase {
    type Answer = Pulse;

    #[inline(always)]
    fn ask<P: HealthPart>(
        &self,
        part: &mut P,
        health: &Health,
        events: &mut impl EventSink,
    ) -> Option<Pulse> {
        part.fire(*self, health, events)
    }
}

/// Hands a pulse's slot and carry back to the first part that is asked.
struct Leftover(usize, Carry);

impl Question for Leftover {
    type Answer = ();

    #[inline(always)]
    fn ask<P: HealthPart>(&self, part: &mut P, _: &Health, _: &mut impl EventSink) -> Option<()> {
        part.carry(self.0, self.1);
        Some(())
    }
}
