//! A two-player fight whose whole state is plain data, so saving it is a copy.

use ggrs::{Config, GgrsRequest, PredictRepeatLast};
use health_pipeline::{checksum, prelude::*};
use std::hash::Hash;
use std::net::SocketAddr;
use std::time::Duration;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// `Extra` is one more rule, so that a test can slip in a faulty one.
#[health_pipeline(
    rules = [Armor = Armor::flat(2), extra: Extra],
    outgoing = [Crit],
    shields = [Rechargeable = Rechargeable::new(20, 10, Duration::from_secs(1))],
    effects = [Dot, Regeneration = Regeneration::per_second(3)],
    handlers = [
        Invincibility = Invincibility::after_hit(Duration::from_millis(200)),
        Lifesteal = Lifesteal::new(Factor::percent(25)),
        Thorns = Thorns::flat(1),
    ],
)]
#[derive(Clone, Copy, Hash)]
pub(crate) struct Fighter<Extra>;

pub(crate) trait Rule: DamageRule + HealthPart + Default + Hash + 'static {}
impl<R: DamageRule + HealthPart + Default + Hash + 'static> Rule for R {}

#[derive(Clone, Hash)]
pub(crate) struct Game<Extra: Rule = Scale> {
    pub(crate) fighters: [Fighter<Extra>; 2],
    pub(crate) deaths: u32,
}

/// The buttons that `player` holds in `frame`. They change too often to predict.
pub(crate) fn input(player: usize, frame: i32) -> u8 {
    fastrand::Rng::with_seed((frame / 4) as u64 * 2 + player as u64).u8(..6)
}

impl<Extra: Rule> Game<Extra> {
    pub(crate) fn new() -> Self {
        // Chance is part of the state too: the seed rolls back with the unit.
        let crit = |seed| Crit::new(Factor::percent(25), Factor::percent(200), seed);
        Self { fighters: [1, 2].map(|seed| Fighter::new(150).with_crit(crit(seed))), deaths: 0 }
    }

    fn advance(&mut self, inputs: [u8; 2]) {
        for input in inputs {
            let [player, rival] = &mut self.fighters;
            match input {
                _ if player.is_dead() => self.deaths += u32::from(player.revive()),
                1 | 2 => _ = attack(player, rival, &DamageContext::new(14)),
                3 => {
                    let poison = Periodic::new(2, FRAME * 15, FRAME * 120);
                    // Poisoning a corpse is refused, and that is fine.
                    _ = rival.apply_dot(poison.with_mode(StackMode::Refresh));
                }
                _ => {}
            }
            self.fighters.swap(0, 1);
        }
        self.fighters.iter_mut().for_each(|fighter| fighter.tick(FRAME));
    }

    /// Does what ggrs asks, and returns how many times that was to roll back.
    pub(crate) fn handle(&mut self, requests: Vec<GgrsRequest<Self>>) -> u32 {
        let mut rollbacks = 0;
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.clone()), Some(checksum(self).into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    *self = cell.load().expect("ggrs loads only what was saved");
                    rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => self.advance([inputs[0].0, inputs[1].0]),
            }
        }
        rollbacks
    }
}

impl<Extra: Rule> Config for Game<Extra> {
    type Input = u8;
    type InputPredictor = PredictRepeatLast;
    type State = Self;
    type Address = SocketAddr;
}
