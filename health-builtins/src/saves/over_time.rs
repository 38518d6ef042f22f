use health_core::{Carry, DamageTag, Factor, Remainder, RuleBypass, Span, TimeMode, UnitId};

use super::{Dot, Hot};
use crate::effects::periodic::Payload;
use crate::effects::running::Effect;
use crate::saves::{Amount, Invalid, List, saved_enum, saved_form};
use crate::timing::{Slot, Slots};
use crate::{Periodic, StackMode};

saved_enum!(StackMode { Independent, Refresh, Additive, Strongest, CarryOver });

/// `saved_form!` for a type with a payload, whose fields come before the type's own.
macro_rules! pulsing_form {
    ($Name:ident, |$this:ident| $get:expr, { $($fields:tt)* } => |$payload:ident| $load:block) => {
        saved_form! {
            $Name, |$this| {
                amount: Amount [required] = Amount($get.per_pulse),
                interval: Span [required] = $get.interval,
                tags: DamageTag [or DamageTag::empty()] = $get.tags,
                bypass: RuleBypass [or RuleBypass::empty()] = $get.bypass,
                bypass_shields: bool [or false] = $get.bypass_shields,
                attacker: UnitId [optional] = $get.attacker,
                source: u32 [optional] = $get.source,
                team: u16 [optional] = $get.team,
                $($fields)*
            } => {
                Invalid::unless(interval >= Span::MILLISECOND, "`interval` must be at least 1ms")?;
                let per_pulse = amount.0;
                let $payload = Payload {
                    per_pulse, interval, attacker, source, team, tags, bypass, bypass_shields,
                };
                $load
            }
        }
    };
}

pulsing_form! {
    Periodic, |effect| effect.payload, {
        duration: Span [required] = effect.duration,
        key: u16 [or 0] = effect.key,
        mode: StackMode [or StackMode::Independent] = effect.mode,
        stack_limit: u16 [or u16::MAX] = effect.stack_limit,
    } => |payload| {
        Invalid::unless(stack_limit > 0, "`stack_limit` must be at least 1")?;
        Ok(Periodic { payload, duration, key, mode, stack_limit })
    }
}

struct RunningEffect(Slot<Effect>);

pulsing_form! {
    RunningEffect, |row| row.0.value.payload, {
        key: u16 [or 0] = row.0.key,
        left: Span [or Span::FOREVER] = row.0.left,
        next_pulse: Span [optional] = Some(row.0.value.pulse_in),
        settled: Span [or Span::ZERO] = row.0.value.settled,
        earned: Amount [or Amount(Factor::ZERO)] = Amount(row.0.value.earned),
        stacks: u16 [or 1] = row.0.value.stacks,
        strongest_only: bool [or false] = row.0.value.contends,
        remainder: Remainder [or Remainder::ZERO] = row.0.value.split,
        carry: Carry [or Carry::default()] = row.0.value.carry,
    } => |payload| {
        let pulse_in = next_pulse.unwrap_or(payload.interval);
        Invalid::unless(pulse_in <= payload.interval, "`next_pulse` is longer than `interval`")?;
        Invalid::unless(stacks > 0, "`stacks` must be at least 1")?;
        let (earned, split, contends) = (earned.0, remainder, strongest_only);
        let effect = Effect { payload, pulse_in, settled, earned, split, carry, stacks, contends };
        Invalid::unless(settled <= effect.elapsed(), "`settled` is longer than the interval so far")?;
        Slot::loaded(key, effect, left).map(RunningEffect)
    }
}

macro_rules! over_time_forms {
    ($($Part:ident),*) => {$(saved_form! {
        [; N] $Part<N>, |part| {
            clock: TimeMode [or TimeMode::Game] = part.effects.mode,
            effects: List<RunningEffect, N> [or List::default()] =
                part.effects.saved(RunningEffect),
        } => { Ok($Part { effects: Slots::loaded(effects, clock, |row| row.0) }) }
    })*};
}

over_time_forms!(Dot, Hot);
