//! Parts for `rules`, `outgoing` and `heal_rules`.

mod affinity;
mod armor;

pub use affinity::{Affinity, AffinityProfile, AffinityTable, DamageAffinity};
pub use armor::Armor;
