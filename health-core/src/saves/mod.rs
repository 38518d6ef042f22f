//! The saved forms of core's values, and the plumbing that parts and units share.
//!
//! Every form has a text spelling, for formats that are human-readable, and a compact one with a
//! fixed order of fields. `docs/saves.md` promises both.

mod factor;
mod form;
mod list;
mod reader;
mod span;
mod tags;
mod text;
mod unit;
mod values;

pub use reader::deserialize_with_tags;

/// What `saved_form!` and the output of `#[health_pipeline]` refer to.
pub mod support {
    pub use super::factor::{Amount, Share};
    pub use super::form::{Invalid, Key, Present, variant};
    pub use super::list::List;
    pub use super::unit::*;
    pub use super::values::Points;
    pub use crate::{__saved_enum as saved_enum, __saved_form as saved_form};
    pub use serde;
}
