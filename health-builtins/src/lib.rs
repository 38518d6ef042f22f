//! The rules, shields, effects and handlers that ship with `health-pipeline`. Games depend on that
//! crate, which re-exports all of this.
//!
//! Each part is one file, with its saved form under `saves/`. Its behaviour uses only the public
//! traits of `health-core`.
#![no_std]
#![forbid(unsafe_code)]

mod access;
mod effects;
mod error;
mod for_tags;
mod handlers;
mod pool;
mod rules;
#[cfg(feature = "serde")]
mod saves;
mod shields;
mod timing;
mod wrapper;

pub use effects::*;
pub use error::PartError;
pub use for_tags::ForTags;
pub use handlers::*;
pub use rules::*;
pub use shields::*;
