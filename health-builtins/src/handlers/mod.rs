//! Parts for `handlers`.

mod contributors;
mod drawn_blood;
mod extra_life;
mod last_damage;
mod lifesteal;
mod thorns;

pub use contributors::{Contribution, Contributors};
pub use extra_life::ExtraLife;
pub use last_damage::{LastDamage, LastDamageReport};
pub use lifesteal::Lifesteal;
pub use thorns::Thorns;
