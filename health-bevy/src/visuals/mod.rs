//! Things to see, each behind a feature. They read [`HealthReadout`](crate::HealthReadout),
//! messages and entity events, so they work with any unit type.

#[cfg(any(feature = "bars", feature = "shield-debug"))]
mod attached;
#[cfg(feature = "bars")]
mod bars;
#[cfg(feature = "death-animation")]
mod death_animation;
#[cfg(feature = "death-effect")]
mod death_effect;
#[cfg(feature = "damage-numbers")]
mod numbers;
#[cfg(feature = "overlay")]
mod overlay;
#[cfg(feature = "shield-debug")]
mod shield_debug;

#[cfg(feature = "bars")]
pub use bars::{BarFill, BarStyle, BarText, HealthBar, WorldBar};
#[cfg(feature = "death-animation")]
pub use death_animation::DeathAnimation;
#[cfg(feature = "death-effect")]
pub use death_effect::DeathEffect;
#[cfg(feature = "damage-numbers")]
pub use numbers::{DamageNumberStyle, DamageNumbers};
#[cfg(feature = "overlay")]
pub use overlay::OverlayCamera;
#[cfg(feature = "shield-debug")]
pub use shield_debug::ShieldDebug;

use bevy_app::prelude::*;

/// Draws whatever the crate's features turn on, for the entities that ask for it. Add it once,
/// beside the [`HealthPlugin`](crate::HealthPlugin)s.
#[derive(Clone, Copy, Debug, Default)]
pub struct HealthVisualsPlugin;

impl Plugin for HealthVisualsPlugin {
    fn build(&self, app: &mut App) {
        #[cfg(feature = "overlay")]
        overlay::plugin(app);
        #[cfg(feature = "bars")]
        bars::plugin(app);
        #[cfg(feature = "damage-numbers")]
        numbers::plugin(app);
        #[cfg(feature = "shield-debug")]
        shield_debug::plugin(app);
        #[cfg(feature = "death-animation")]
        death_animation::plugin(app);
        #[cfg(feature = "death-effect")]
        death_effect::plugin(app);
    }
}
