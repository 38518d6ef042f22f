//! Calls that spread a crowd's chunks over rayon's threads.

use crate::action::{Amount, Pick};
use crate::batch::calls_on_many;
use crate::chunk::{Call, Chunk};
use crate::report::Listen;
use crate::selection::Selection;
use crate::{Batch, BulkError, Crowd, Report};
use health_core::{
    Clocks, DamageContext, DamageResult, HealContext, HealResult, HealthEvent, HealthUnit, Span,
};
use rayon::prelude::*;
use std::borrow::Borrow;
use std::marker::PhantomData;
use std::time::Duration;

/// For fewer units than this, waking other threads costs more than it saves.
const PARALLEL_FROM: usize = 32_768;

/// A [`Batch`] whose calls run on rayon's current thread pool, if the crowd is large.
///
/// Units and reports are the same as without it. Callbacks run afterwards on the calling thread, in
/// their usual order, so they need not be `Send`.
///
/// ```
/// use health_pipeline::{bulk::Crowd, prelude::*};
///
/// #[health_pipeline]
/// #[derive(Clone, Copy)]
/// struct Ant;
///
/// let mut ants: Crowd<_> = (0..100_000).map(|n| Ant::new(1 + n % 10)).collect();
/// let mut deaths = 0;
/// ants.on_death(|_| deaths += 1).parallel().damage_all(&DamageContext::new(3));
/// assert_eq!(deaths, 30_000);
/// ```
#[must_use = "only calls on this run in parallel"]
pub struct Parallel<'a, U, D, R>(Batch<'a, U, D, R>);

impl<U: HealthUnit<Data: Default + Sync> + Copy + Send> Crowd<U> {
    /// Spreads the next calls over all cores. With data or callbacks, add those first.
    pub fn parallel(&mut self) -> Parallel<'_, U, U::Data, ()> {
        Parallel(self.and(()))
    }
}

impl<'a, U: HealthUnit<Data: Sync> + Copy + Send, D, R> Batch<'a, U, D, R> {
    /// Spreads the next calls over all cores.
    pub fn parallel(self) -> Parallel<'a, U, D, R> {
        Parallel(self)
    }
}

impl<U: HealthUnit<Data: Sync> + Copy + Send, D: Borrow<U::Data>, R: Report> Parallel<'_, U, D, R> {
    calls_on_many!();

    fn len(&self) -> usize {
        self.0.crowd.len()
    }

    fn sweep(&mut self, action: impl Amount, picks: &[impl Pick]) -> Result<(), BulkError> {
        if self.len() < PARALLEL_FROM {
            return self.0.sweep(action, picks);
        }
        self.0.crowd.check_length(picks.len())?;
        self.for_each_chunk(|chunk, call| chunk.sweep(action, picks, call));
        Ok(())
    }

    fn advance(&mut self, elapsed: Clocks) {
        if self.len() < PARALLEL_FROM {
            return self.0.advance(elapsed);
        }
        self.for_each_chunk(|chunk, call| chunk.tick(elapsed, call));
    }

    fn for_each_chunk(
        &mut self,
        work: impl Fn(&mut Chunk<U>, &mut Call<'_, U::Data, Recorder<'_, R>>) + Sync,
    ) {
        let Batch { crowd, data, report } = &mut self.0;
        let (data, widest) = (D::borrow(data), crowd.instruction_set());
        let (chunks, scratch) = crowd.split();
        if scratch.logs.len() < chunks.len() {
            scratch.logs.resize_with(chunks.len(), Log::default);
        }
        let logs = &mut scratch.logs[..chunks.len()];
        chunks.par_iter_mut().zip(&mut *logs).for_each_init(
            Selection::default,
            |selection, (chunk, log)| {
                log.clear();
                let report = &mut Recorder(log, PhantomData);
                work(chunk, &mut Call { data, report, widest, selection });
            },
        );
        logs.iter().for_each(|log| log.replay(report));
    }
}

/// What one chunk has to report. Its alignment keeps two threads' logs off one cache line.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Log {
    events: Vec<(usize, HealthEvent)>,
    damage: Vec<(usize, DamageResult)>,
    heals: Vec<(usize, HealResult)>,
    deaths: Vec<usize>,
}

impl Log {
    fn clear(&mut self) {
        self.events.clear();
        self.damage.clear();
        self.heals.clear();
        self.deaths.clear();
    }

    fn replay(&self, report: &mut impl Listen) {
        self.events.iter().for_each(|&(index, event)| report.event(index, event));
        self.damage.iter().for_each(|&(index, result)| report.damage(index, result));
        self.heals.iter().for_each(|&(index, result)| report.heal(index, result));
        self.deaths.iter().for_each(|&index| report.death(index));
    }
}

/// Logs what `R` asks for.
struct Recorder<'a, R>(&'a mut Log, PhantomData<R>);

macro_rules! record {
    ($($WANTED:ident, $method:ident($($value:ident: $Value:ty)?) => $list:ident;)*) => {$(
        const $WANTED: bool = R::$WANTED;

        #[inline(always)]
        fn $method(&mut self, index: usize $(, $value: $Value)?) {
            if R::$WANTED {
                let entry = (index $(, $value)?);
                self.0.$list.push(entry);
            }
        }
    )*};
}

impl<R: Listen> Listen for Recorder<'_, R> {
    record! {
        EVENTS, event(event: HealthEvent) => events;
        DAMAGE, damage(result: DamageResult) => damage;
        HEALS, heal(result: HealResult) => heals;
        DEATHS, death() => deaths;
    }
}
