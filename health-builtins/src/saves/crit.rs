use health_core::Factor;

use super::{Crit, Dice};
use crate::saves::{Share, saved_form};

saved_form! {
    Crit, |crit| {
        chance: Share [required] = Share(crit.chance),
        factor: Factor [required] = crit.factor,
        seed: u64 [or 0] = { crit.dice.0 },
        last_swing: bool [optional] = crit.swing,
    } => { Ok(Crit { chance: chance.0, factor, dice: Dice(seed), swing: last_swing }) }
}
