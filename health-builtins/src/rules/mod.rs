//! Parts for `rules`, `outgoing` and `heal_rules`.

mod affinity;
mod amount_only;
mod anti_heal;
mod armor;
mod clamp;
mod crit;
mod execute;
mod heal_absorb;
mod healing_modifier;
mod low_health_boost;
mod non_lethal;
mod round;
mod scale;
mod stack;
mod team;
mod thresholds;

pub use affinity::{Affinity, AffinityProfile, AffinityTable, DamageAffinity};
pub use amount_only::{AmountOnly, Combines};
pub use anti_heal::AntiHeal;
pub use armor::Armor;
pub use clamp::Clamp;
pub use crit::Crit;
pub use execute::Execute;
pub use heal_absorb::HealAbsorb;
pub use healing_modifier::HealingModifier;
pub use low_health_boost::LowHealthBoost;
pub use non_lethal::NonLethal;
pub use round::Round;
pub use scale::Scale;
pub use stack::{AddedUp, InSequence, Stack, StrongestOnly};
pub use team::Team;
pub use thresholds::Thresholds;
