//! A name that two glob imports share is an error only where a game uses it. Re-exporting them
//! makes the compiler compare every name, so this file fails to build on a clash.
#![deny(ambiguous_glob_reexports, unfulfilled_lint_expectations)]

/// The preludes that a game imports together.
pub mod together {
    pub use bevy::prelude::*;
    pub use health_bevy::prelude::*;
    pub use health_pipeline::prelude::*;
}

/// The same check notices a clash: both of these have an `Add`.
#[expect(ambiguous_glob_reexports)]
pub mod clashing {
    pub use bevy::prelude::*;
    pub use core::ops::*;
}
