//! A few thousand units with their own clock: the loops of a crowd, and one thread's share of them.

use crate::InstructionSet;
use crate::action::{Action, Amount, Pick};
use crate::columns::{Block, LANES};
use crate::report::{Listen, Outcomes};
use crate::selection::{Masks, Selection, lanes_in, mask_of};
use crate::store::{Store, in_columns};
use crate::timers::{NO_TIME, Timers};
use health_core::__private::advance;
use health_core::{Clocks, Health, HealthReadonly, HealthUnit};

/// The units in a full chunk.
pub(crate) const CHUNK: usize = 4096;

/// With fewer picked units than this per block, visiting each beats running whole blocks.
const DENSE_FROM: u32 = 6;

#[derive(Clone)]
pub(crate) struct Chunk<U> {
    /// The crowd's index of the first unit.
    first: usize,
    units: Store<U>,
    timers: Option<Box<Timers>>,
}

/// What the chunks of one call share.
pub(crate) struct Call<'a, D, R> {
    pub(crate) data: &'a D,
    pub(crate) report: &'a mut R,
    pub(crate) widest: InstructionSet,
    /// Scratch space.
    pub(crate) selection: &'a mut Selection,
}

impl<U: HealthUnit + Copy> Chunk<U> {
    pub(crate) fn new(first: usize, capacity: usize) -> Self {
        Self { first, units: Store::with_capacity(capacity), timers: None }
    }

    #[inline]
    pub(crate) fn push(&mut self, unit: U) {
        self.schedule(self.units.len(), unit.next_due());
        self.units.push(unit);
    }

    /// The alarms of the units that go are left. They select nothing, and `push` replaces them.
    #[inline]
    pub(crate) fn truncate(&mut self, len: usize) {
        self.units.truncate(len);
    }

    /// A lag changes only timers, so there is none to make up.
    #[inline(always)]
    pub(crate) fn health(&self, at: usize) -> Health {
        *self.units.get(at).health()
    }

    #[inline(always)]
    pub(crate) fn get(&self, at: usize) -> U {
        let mut unit = self.units.get(at);
        catch_up(&mut unit, self.lag(at));
        unit
    }

    #[inline(always)]
    pub(crate) fn edit<T>(&mut self, at: usize, edit: impl FnOnce(&mut U) -> T) -> T {
        let lag = self.lag(at);
        let (output, due) = self.units.edit(
            at,
            #[inline(always)]
            |unit| {
                catch_up(unit, lag);
                (edit(unit), unit.next_due())
            },
        );
        self.schedule(at, due);
        output
    }

    #[inline(always)]
    fn lag(&self, at: usize) -> Clocks {
        self.timers.as_ref().map_or(NO_TIME, |timers| timers.lag(at, timers.now()))
    }

    #[inline(always)]
    fn schedule(&mut self, at: usize, due: Clocks) {
        if self.timers.is_some() || !due.is_never() {
            self.timers.get_or_insert_with(Timers::new).set(at, due);
        }
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, at: usize) {
        self.units.prefetch(at);
        if let Some(timers) = &self.timers {
            timers.prefetch(at);
        }
    }

    pub(crate) fn tick<R: Listen>(&mut self, elapsed: Clocks, call: &mut Call<'_, U::Data, R>) {
        let Call { data, ref mut report, widest, ref mut selection } = *call;
        let Self { first, ref mut units, timers: Some(ref mut timers) } = *self else { return };
        let (start, timers) = (timers.now(), &mut **timers);
        if !timers.advance(elapsed, units.len(), widest, selection) {
            return;
        }
        selection.visit(
            &mut (units, timers),
            #[inline(always)]
            |(units, timers), at| {
                units.prefetch(at);
                timers.prefetch(at);
            },
            #[inline(always)]
            |(units, timers), at| {
                let lag = timers.lag(at, start);
                let due = units.edit(
                    at,
                    #[inline(always)]
                    |unit| {
                        step_from(unit, lag, elapsed).run_reported(unit, data, *report, first + at);
                        unit.next_due()
                    },
                );
                timers.set(at, due);
            },
        );
    }

    /// Runs `action` on the picked units. `picks` is the whole crowd's.
    pub(crate) fn sweep<A: Amount, P: Pick, R: Listen>(
        &mut self,
        action: A,
        picks: &[P],
        call: &mut Call<'_, U::Data, R>,
    ) {
        let Call { data, ref mut report, widest, ref mut selection } = *call;
        let (first, picks) = (self.first, &picks[self.first..][..self.units.len()]);
        let masks: &mut Masks = &mut [0; _];
        let masks = &mut masks[..picks.len().div_ceil(LANES)];
        if select(picks, in_columns::<U>(), widest, masks, selection) {
            // Asking again lets the optimiser drop the loop for a type that is stored whole.
            if in_columns::<U>() {
                self.sweep_blocks(action, picks, masks, data, *report, widest);
            }
            return;
        }
        selection.visit(
            self,
            Self::prefetch,
            #[inline(always)]
            |chunk, at| {
                let action = picks[at].adapt(action);
                chunk.edit(
                    at,
                    #[inline(always)]
                    |unit| action.run_reported(unit, data, *report, first + at),
                );
            },
        );
    }

    /// Each step is a loop of its own, so that one which does not vectorise spoils no other.
    #[inline(always)]
    fn sweep_blocks<A: Amount, P: Pick, R: Listen>(
        &mut self,
        action: A,
        picks: &[P],
        masks: &[u64],
        data: &U::Data,
        report: &mut R,
        widest: InstructionSet,
    ) {
        let (chunk_first, units, timers) = (self.first, &mut self.units.columns, &mut self.timers);
        // A loop that sends events is scalar anyway, so it is compiled only once.
        let widest = if R::EVENTS { InstructionSet::Baseline } else { widest };
        widest.run(
            data,
            picks,
            #[inline(always)]
            move |_, data, picks| {
                let mut outcomes = Outcomes::new();
                for (number, (picks, &mask)) in picks.chunks(LANES).zip(masks).enumerate() {
                    if mask == 0 {
                        continue;
                    }
                    let (block, first) = (&mut units.block(number), chunk_first + number * LANES);
                    if let Some(timers) = timers {
                        catch_up_block(block, timers.lags(number));
                    }
                    let were_alive = if R::DEATHS { living(block) } else { 0 };

                    let picks = &picks[..block.len()];
                    #[allow(clippy::needless_range_loop, reason = "one counter leaves one exit")]
                    for lane in 0..block.len() {
                        let pick = picks[lane];
                        let outcome = block.edit(
                            lane,
                            #[inline(always)]
                            |unit| match pick.is_picked() {
                                true => {
                                    Some(pick.adapt(action).run(unit, data, report, first + lane))
                                }
                                false => None,
                            },
                        );
                        if A::is_reported::<R>() {
                            outcomes.set(lane, outcome);
                        }
                    }

                    if timers.is_some() || any_timer(block) {
                        timers.get_or_insert_with(Timers::new).set_block(
                            number,
                            block.len(),
                            #[inline(always)]
                            |lane| block.get(lane).next_due(),
                        );
                    }
                    if A::is_reported::<R>() {
                        for lane in lanes_in(mask) {
                            A::report(report, first + lane, outcomes.get(lane));
                        }
                    }
                    if R::DEATHS {
                        let died = were_alive & !living(block);
                        lanes_in(died).for_each(|lane| report.death(first + lane));
                    }
                }
            },
        );
    }
}

/// Fills `masks` from `picks`. True if whole blocks should be run; otherwise fills `selection` too.
fn select<P: Pick>(
    picks: &[P],
    can_run_blocks: bool,
    widest: InstructionSet,
    masks: &mut [u64],
    selection: &mut Selection,
) -> bool {
    widest.run(
        picks,
        &(),
        #[inline(always)]
        |_, picks, ()| {
            let (mut picked, mut blocks) = (0, 0);
            for (picks, mask) in picks.chunks(LANES).zip(&mut *masks) {
                *mask = P::mask(picks);
                picked += mask.count_ones();
                blocks += u32::from(*mask != 0);
            }
            let dense = can_run_blocks && picked >= blocks * DENSE_FROM;
            if !dense {
                selection.select(masks);
            }
            dense
        },
    )
}

/// The step that takes a unit through its `lag` and then `elapsed`. Unless both clocks keep one pace
/// throughout, adding the two would move their timers against each other, so the lag is made up here.
#[inline(always)]
fn step_from<U: HealthUnit>(unit: &mut U, lag: Clocks, elapsed: Clocks) -> Clocks {
    if lag.game == lag.real && elapsed.game == elapsed.real {
        return Clocks::both(lag.game + elapsed.game);
    }
    advance(unit, lag);
    elapsed
}

#[inline(always)]
fn catch_up<U: HealthUnit>(unit: &mut U, lag: Clocks) {
    if lag != NO_TIME {
        advance(unit, lag);
    }
}

#[inline(always)]
fn catch_up_block<U: HealthUnit + Copy>(block: &mut Block<'_, U>, lag: impl Fn(usize) -> Clocks) {
    for lane in 0..block.len() {
        block.edit(
            lane,
            #[inline(always)]
            |unit| advance(unit, lag(lane)),
        );
    }
}

#[inline(always)]
fn living<U: HealthUnit + Copy>(block: &Block<'_, U>) -> u64 {
    mask_of(
        block.len(),
        #[inline(always)]
        |lane| block.get(lane).is_alive(),
    )
}

/// For a type with no timed part, this compiles to `false`.
#[inline(always)]
fn any_timer<U: HealthUnit + Copy>(block: &Block<'_, U>) -> bool {
    let mut any = false;
    for lane in 0..block.len() {
        any |= !block.get(lane).next_due().is_never();
    }
    any
}
