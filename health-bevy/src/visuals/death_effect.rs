//! Spawns an effect where a unit dies.

use crate::{DespawnOnDeath, Died};
use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_time::DelayedCommandsExt;
use bevy_transform::prelude::*;
use core::{fmt, time::Duration};
use std::sync::Arc;

/// Spawns an effect, such as particles, a sound or loot, where the entity's unit dies.
///
/// ```
/// # use {bevy_ecs::prelude::*, core::time::Duration};
/// use health_bevy::prelude::*;
///
/// #[derive(Component)]
/// struct Explosion;
///
/// fn arm(mut barrel: EntityCommands) {
///     barrel.insert(DeathEffect::new(|| Explosion).lasting(Duration::from_secs(1)).despawning());
/// }
/// ```
#[derive(Component, Clone)]
pub struct DeathEffect {
    spawn: Arc<dyn Fn(&mut Commands) -> Entity + Send + Sync>,
    lifetime: Option<Duration>,
    despawns: bool,
}

impl DeathEffect {
    /// Spawns the bundle that `effect` returns, at each death. It is not the unit's child, so it
    /// outlives the unit. The translation of its own `Transform` is an offset from the unit.
    pub fn new<B: Bundle>(effect: impl Fn() -> B + Send + Sync + 'static) -> Self {
        let spawn = Arc::new(move |commands: &mut Commands| commands.spawn(effect()).id());
        Self { spawn, lifetime: None, despawns: false }
    }

    /// Despawns the effect after `lifetime`. Otherwise it stays.
    #[must_use]
    pub fn lasting(self, lifetime: Duration) -> Self {
        Self { lifetime: Some(lifetime), ..self }
    }

    /// Despawns the unit too: at once, unless its [`DespawnOnDeath`] has a delay.
    #[must_use]
    pub fn despawning(self) -> Self {
        Self { despawns: true, ..self }
    }
}

impl fmt::Debug for DeathEffect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DeathEffect")
            .field("lifetime", &self.lifetime)
            .field("despawns", &self.despawns)
            .finish_non_exhaustive()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(spawn);
}

fn spawn(
    died: On<Died>,
    effects: Query<&DeathEffect>,
    transforms: TransformHelper,
    mut commands: Commands,
) {
    let Ok(DeathEffect { spawn, lifetime, despawns }) = effects.get(died.entity) else { return };
    let effect = spawn(&mut commands);
    if let Ok(place) = transforms.compute_global_transform(died.entity) {
        let shift =
            move |mut transform: Mut<Transform>| transform.translation += place.translation();
        commands.entity(effect).entry::<Transform>().or_default().and_modify(shift);
    }
    if let Some(lifetime) = *lifetime {
        commands.delayed().duration(lifetime).entity(effect).try_despawn();
    }
    if *despawns {
        commands.entity(died.entity).try_insert_if_new(DespawnOnDeath::AT_ONCE);
    }
}
