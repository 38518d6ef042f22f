//! Plays a clip on death, and another on revival.

use crate::{Died, Revived};
use bevy_animation::prelude::*;
use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use core::{iter, time::Duration};

/// Plays a clip when the entity's unit dies, and another when it is revived.
///
/// It uses the `AnimationPlayer` on the entity, or else on its nearest descendant, where a glTF
/// scene has it. If that player has `AnimationTransitions`, the clips fade in.
///
/// ```
/// # use {bevy_animation::prelude::*, bevy_ecs::prelude::*};
/// use health_bevy::prelude::*;
///
/// fn animate(mut hero: EntityCommands, fall: AnimationNodeIndex, rise: AnimationNodeIndex) {
///     hero.insert(DeathAnimation::new(fall).with_revival(rise));
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeathAnimation {
    /// The node of the player's graph to play on death.
    pub death: AnimationNodeIndex,
    /// The node to play on revival. Without one, revival only stops the death clip.
    pub revival: Option<AnimationNodeIndex>,
    /// How long a clip takes to fade in, if the player has `AnimationTransitions`.
    pub fade: Duration,
}

impl DeathAnimation {
    /// Plays `death` on death, with a fade of 150 ms.
    pub const fn new(death: AnimationNodeIndex) -> Self {
        Self { death, revival: None, fade: Duration::from_millis(150) }
    }

    /// Plays `revival` on revival.
    #[must_use]
    pub const fn with_revival(self, revival: AnimationNodeIndex) -> Self {
        Self { revival: Some(revival), ..self }
    }
}

#[derive(SystemParam)]
struct Animator<'w, 's> {
    units: Query<'w, 's, &'static DeathAnimation>,
    children: Query<'w, 's, &'static Children>,
    players:
        Query<'w, 's, (&'static mut AnimationPlayer, Option<&'static mut AnimationTransitions>)>,
}

impl Animator<'_, '_> {
    fn play(&mut self, unit: Entity, pick: fn(&DeathAnimation) -> Option<AnimationNodeIndex>) {
        let Ok(animation) = self.units.get(unit) else { return };
        let mut family = iter::once(unit).chain(self.children.iter_descendants(unit));
        let Some(holder) = family.find(|&entity| self.players.contains(entity)) else { return };
        let Ok((mut player, transitions)) = self.players.get_mut(holder) else { return };
        match (pick(animation), transitions) {
            (Some(clip), Some(mut fader)) => _ = fader.play(&mut player, clip, animation.fade),
            (Some(clip), None) => _ = player.stop_all().start(clip),
            (None, _) => _ = player.stop(animation.death),
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|died: On<Died>, mut animator: Animator| {
        animator.play(died.entity, |animation| Some(animation.death));
    })
    .add_observer(|revived: On<Revived>, mut animator: Animator| {
        animator.play(revived.entity, |animation| animation.revival);
    });
}
