//! Runs [`health-pipeline`](https://docs.rs/health-pipeline) units in a Bevy app.
//!
//! ```
//! # use {bevy_app::prelude::*, bevy_ecs::prelude::*, bevy_time::TimePlugin};
//! use health_bevy::prelude::*;
//! use health_pipeline::prelude::*;
//!
//! #[health_pipeline(rules = [Armor = Armor::flat(5)])]
//! #[derive(Component)]
//! struct Knight;
//!
//! let mut app = App::new();
//! app.add_plugins((TimePlugin, HealthPlugin::<Knight>::new(Update)));
//!
//! let knight = app.world_mut().spawn(Knight::new(100)).id();
//! app.world_mut().entity_mut(knight).insert(Damage::new(35));
//! app.update();
//! assert_eq!(app.world().get::<Knight>(knight).unwrap().current(), 70);
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `bars` | `HealthBar` in the UI, and `WorldBar` over an entity in 2D or 3D |
//! | `damage-numbers` | `DamageNumbers` |
//! | `death-animation` | `DeathAnimation` |
//! | `death-effect` | `DeathEffect` |
//! | `shield-debug` | `ShieldDebug` |
//! | `visuals` | all of these |
#![forbid(unsafe_code)]

mod apply;
mod clock;
mod data;
mod death;
mod events;
mod ids;
mod plugin;
mod readout;
mod requests;
mod units;
#[cfg(any(feature = "overlay", feature = "death-animation", feature = "death-effect"))]
mod visuals;

pub use data::UnitData;
pub use death::{Dead, DespawnOnDeath, Died, Revived};
pub use events::{HealthEvents, HealthMessage};
pub use ids::{ToEntity, ToUnitId, map_unit_entities};
pub use plugin::{HealthPlugin, HealthSystems};
pub use readout::{HealthReadout, ShieldReadout};
pub use requests::{Damage, DamageMessage, Healing, HealingMessage};
pub use units::UnitComponent;
#[cfg(any(feature = "overlay", feature = "death-animation", feature = "death-effect"))]
pub use visuals::*;

/// Everything that a game needs, beside `health_pipeline::prelude`.
pub mod prelude {
    #[cfg(any(feature = "overlay", feature = "death-animation", feature = "death-effect"))]
    pub use crate::visuals::*;
    pub use crate::{
        Damage, DamageMessage, Dead, DespawnOnDeath, Died, Healing, HealingMessage, HealthEvents,
        HealthMessage, HealthPlugin, HealthReadout, HealthSystems, Revived, ToEntity, ToUnitId,
        map_unit_entities,
    };
}

/// Runs the code in the manual's page as doctests.
#[cfg(all(doctest, feature = "arena"))]
#[doc = include_str!("../../docs/bevy.md")]
struct Manual;
