//! Parts for `shields`.

mod capacity;
mod chain;
mod gate;
mod offer;
mod overheal;
mod rechargeable;
mod reduction;
mod share;
mod shield_pool;

pub use capacity::Capacity;
pub use chain::ShieldChain;
pub use gate::ShieldGate;
pub(crate) use offer::offer_part;
pub use overheal::{Decay, Overheal};
pub use rechargeable::Rechargeable;
pub use reduction::Reduction;
pub use share::ShieldShare;
pub use shield_pool::{ShieldGrant, ShieldPool, ShieldTicket};
