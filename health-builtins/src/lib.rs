//! The rules, shields, effects and handlers that ship with `health-pipeline`. Games depend on that
//! crate, which re-exports all of this.
//!
//! Each part is one file, and uses only the public traits of `health-core`.
#![no_std]
#![forbid(unsafe_code)]

mod error;
mod pool;
mod rules;
mod shields;

pub use error::PartError;
pub use rules::*;
pub use shields::*;
