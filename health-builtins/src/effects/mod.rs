//! Parts for `effects`.

mod over_time;
mod periodic;
mod regeneration;
mod running;

pub use over_time::{ApplyDot, ApplyHot, Dot, Hot};
pub use periodic::{Periodic, StackMode, TickStackInfo};
pub use regeneration::{RegenCeilingMode, Regeneration};
