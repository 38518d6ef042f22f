//! Parts for `shields`.

mod capacity;
mod chain;
mod gate;
mod offer;
mod overheal;
mod reduction;
mod share;

pub use capacity::Capacity;
pub use chain::ShieldChain;
pub use gate::ShieldGate;
pub(crate) use offer::offer_part;
pub use overheal::Overheal;
pub use reduction::Reduction;
pub use share::ShieldShare;
