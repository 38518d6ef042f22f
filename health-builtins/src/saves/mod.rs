//! The saved forms of the built-ins, which `docs/saves.md` promises.
//!
//! Here are the parts whose whole state is public. Each other file of this folder is a child module
//! of its part, so that it sees the private fields.
//!
//! A form refuses only what no public method can lead to: whatever was saved must load.

mod affinity;

use health_core::__private::saves::serde::{Deserialize, Deserializer, Serialize, Serializer};
pub(crate) use health_core::__private::saves::{
    Amount, Invalid, List, Points, Share, saved_enum, saved_form, serde,
};
use health_core::{DamageTag, Factor, Remainder, Rounding, Span, TimeMode};

use crate::pool::Pool;
use crate::timing::{Countdown, Slot, Slots};
use crate::{
    Affinity, AntiHeal, Armor, Capacity, Clamp, Execute, ExtraLife, ForTags, HealingModifier,
    Lifesteal, LowHealthBoost, NonLethal, Reduction, Round, Scale, ShieldChain, ShieldShare, Team,
    Thorns,
};

saved_form!(AntiHeal { share_kept: Factor as Share });
saved_form!(Clamp { least: i32, most: i32 });
saved_form!(Execute { below: Factor as Share });
saved_form!(HealingModifier { factor: Factor });
saved_form!(Lifesteal { factor: Factor, tags: DamageTag });
saved_form!(LowHealthBoost { below: Factor as Share, factor: Factor });
saved_form!(NonLethal { tags: DamageTag });
saved_form!(Scale { factor: Factor, tags: DamageTag });
saved_form!(Thorns { factor: Factor, flat: i32, tags: DamageTag });

/// Armor and reduction hold what is kept, and save what is removed.
macro_rules! reductions {
    ($($Part:ident: $new:expr;)*) => {$(saved_form! {
        $Part, |part| {
            flat: i32 [or 0] = part.flat_removed(),
            factor_removed: Share [or Share(Factor::ZERO)] = Share(part.saved_factor()),
        } => {
            Invalid::unless(factor_removed.0 <= Factor::ONE, "`factor_removed` is above 100%")?;
            Ok($new(factor_removed.0, flat))
        }
    }

    impl $Part {
        /// The factor from which `new` gives this very part. Tidying can move the last bits.
        fn saved_factor(&self) -> Factor {
            let tidy = self.factor_removed();
            let plain = Factor::from_f64(1.0 - self.kept.to_f64()).unwrap_or(tidy);
            if tidy.complement() == self.kept { tidy } else { plain }
        }
    })*};
}

reductions! {
    Armor: Armor::new;
    Reduction: |factor, flat| Reduction::new(flat, factor);
}

saved_form! {
    ExtraLife, |life| {
        charges: u32 [or 1] = life.charges,
        health: i32 [required] = life.health,
    } => { Ok(ExtraLife { charges, health }) }
}

saved_form! {
    Round, |round| { rounding: Rounding [optional] = round.rounding, } => { Ok(Round { rounding }) }
}

saved_form! {
    Team, |team| {
        id: u16 [optional] = team.id,
        friendly_fire: Factor [or Factor::ZERO] = team.friendly_fire,
    } => { Ok(Team { id, friendly_fire }) }
}

saved_form! {
    [R] Capacity<R> where [R: Default], |shield| {
        max: Points [required] = Points(shield.max()),
        points: Points [or max] = Points(shield.points()),
        reduction: R [or R::default()] = shield.reduction,
    } => { Ok(Capacity { pool: pool(max, points)?, reduction }) }
}

saved_form! {
    [P] ForTags<P>, |part| {
        tags: DamageTag [or DamageTag::all()] = part.tags,
        inner: P [required] = part.inner,
    } => { Ok(ForTags { tags, inner }) }
}

saved_form! {
    [S] ShieldShare<S>, |shield| {
        share: Share [or Share(Factor::ONE)] = Share(shield.share),
        rounding: Rounding [or Rounding::HalfUp] = shield.rounding,
        inner: S [required] = shield.inner,
        remainder: Remainder [or Remainder::ZERO] = shield.remainder,
    } => { Ok(ShieldShare { share: share.0, rounding, inner, remainder }) }
}

/// Saves a wrapper as its one field.
macro_rules! transparent {
    ($($Part:ident { $field:ident })*) => {$(
        impl<T: Serialize> Serialize for $Part<T> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.$field.serialize(serializer)
            }
        }

        impl<'de, T: Deserialize<'de>> Deserialize<'de> for $Part<T> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                T::deserialize(deserializer).map(|$field| Self { $field })
            }
        }
    )*};
}

transparent!(Affinity { provider } ShieldChain { shields });

pub(crate) fn pool(max: Points, points: Points) -> Result<Pool, Invalid> {
    Invalid::unless(points.0 <= max.0, "`points` is above `max`")?;
    let mut pool = Pool::empty(max.0);
    pool.set(points.0);
    Ok(pool)
}

/// Whether no two of `items` are equal.
pub(crate) fn distinct<T: PartialEq>(mut items: impl Iterator<Item = T> + Clone) -> bool {
    while let Some(item) = items.next() {
        if items.clone().any(|other| other == item) {
            return false;
        }
    }
    true
}

impl Countdown {
    /// The time left, if it runs.
    pub(crate) fn saved(&self) -> Option<Span> {
        self.is_running().then(|| self.left().into())
    }

    pub(crate) fn loaded(left: Option<Span>, clock: TimeMode) -> Self {
        let mut timer = Self::STOPPED;
        timer.mode = clock;
        if let Some(left) = left {
            timer.start(left);
        }
        timer
    }
}

impl<T> Slot<T> {
    pub(crate) fn loaded(key: u16, value: T, left: Span) -> Result<Self, Invalid> {
        Invalid::unless(!left.is_zero(), "`left` must be above zero")?;
        Ok(Self::new(key, value, left))
    }
}

impl<T: Clone, const N: usize> Slots<T, N> {
    /// Each slot in use, in a `row` that has a saved form.
    pub(crate) fn saved<R>(&self, row: impl Fn(Slot<T>) -> R) -> List<R, N> {
        List::of(self.iter().cloned().map(row))
    }
}

impl<T, const N: usize> Slots<T, N> {
    pub(crate) fn loaded<R>(rows: List<R, N>, clock: TimeMode, slot: fn(R) -> Slot<T>) -> Self {
        let mut slots = Self::EMPTY;
        slots.mode = clock;
        // The list holds no more than fit.
        rows.items().for_each(|row| _ = slots.push(slot(row)));
        slots
    }

    pub(crate) fn with_distinct_keys(self) -> Result<Self, Invalid> {
        let holds = distinct(self.iter().map(|slot| slot.key));
        Invalid::unless(holds, "two rows have the same `key`").map(|()| self)
    }
}

/// `saved_form!` for a part with a `Drip`, whose fields follow the part's own.
macro_rules! dripping_form {
    ($Part:ident, |$this:ident| { $($fields:tt)* } => |$drip:ident| $load:block) => {
        $crate::saves::saved_form! {
            $Part, |$this| {
                $($fields)*
                per_second: $crate::saves::Amount [required] = $this.drip.saved_rate(),
                delay: health_core::Span [or Default::default()] = $this.drip.delay,
                step: health_core::Span [optional] = Some($this.drip.saved_step()),
                clock: health_core::TimeMode [or Default::default()] = $this.drip.timer.mode,
                next_step: health_core::Span [optional] = $this.drip.timer.saved(),
                delayed: bool [or false] = $this.drip.is_delayed(),
                remainder: health_core::Remainder [or Default::default()] =
                    $this.drip.saved_remainder(),
            } => {
                let timer = $crate::timing::Countdown::loaded(next_step, clock);
                let $drip = $crate::timing::Drip::loaded(
                    per_second, delay, step, timer, delayed, remainder,
                )?;
                $load
            }
        }
    };
}

pub(crate) use dripping_form;
