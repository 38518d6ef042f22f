//! Health bars: one model, drawn with UI nodes or with sprites.

mod fill;
mod nodes;
mod sprites;
mod style;
mod world;

pub use fill::BarFill;
pub use style::{BarStyle, BarText};
pub use world::WorldBar;

use super::overlay::Draw;
use crate::HealthReadout;
use bevy_app::prelude::*;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

/// Makes this UI node a health bar for the unit on `target`, of any type.
///
/// The bar fills its `Node`, which is 200 by 20 pixels unless you give it one. It is hidden while
/// `target` has no unit.
///
/// ```
/// # use {bevy_ecs::prelude::*, bevy_ui::prelude::*};
/// use health_bevy::prelude::*;
///
/// fn spawn_hud(commands: &mut Commands, player: Entity) {
///     let style = BarStyle { text: BarText::CurrentOfMax, ..BarStyle::default() };
///     commands.spawn((
///         HealthBar::new(player).with_style(style),
///         Node { width: px(300), height: px(24), ..Node::default() },
///     ));
/// }
/// ```
#[derive(Component, Clone, Debug)]
#[component(on_remove = clear)]
#[require(BarFill)]
pub struct HealthBar {
    /// The unit's entity. Change it to show another unit, as a target frame does.
    #[entities]
    pub target: Entity,
    /// How the bar looks.
    pub style: BarStyle,
}

impl HealthBar {
    /// A bar in the default style.
    pub fn new(target: Entity) -> Self {
        Self { target, style: BarStyle::default() }
    }

    /// The same bar in another style.
    #[must_use]
    pub fn with_style(self, style: BarStyle) -> Self {
        Self { style, ..self }
    }
}

/// What a bar is drawn with. The frame is the bar's child, and holds the rest.
#[derive(Component)]
struct Pieces {
    frame: Entity,
    /// In the order of [`BarFill::segments`].
    segments: [Entity; 4],
    label: Option<Entity>,
}

fn clear(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(frame) = world.get::<Pieces>(entity).map(|pieces| pieces.frame) {
        world.commands().entity(frame).try_despawn();
        world.commands().entity(entity).try_remove::<Pieces>();
    }
}

/// The bars to paint.
type Stale = Or<(Changed<BarFill>, Changed<Pieces>)>;

type Restyled<'a> = (Entity, &'a HealthBar, Option<&'a sprites::SpriteBar>, Option<&'a Pieces>);

/// Builds the pieces of each new bar, and builds them again when it changes.
fn build(bars: Query<Restyled, Changed<HealthBar>>, mut commands: Commands) {
    for (entity, bar, sprite, old) in &bars {
        if let Ok(mut target) = commands.get_entity(bar.target) {
            target.try_insert_if_new(HealthReadout::default());
        }
        if let Some(old) = old {
            commands.entity(old.frame).try_despawn();
        }
        let pieces = match sprite {
            Some(sprite) => sprites::build(&mut commands, entity, &bar.style, sprite.size),
            None => nodes::build(&mut commands, entity, &bar.style),
        };
        commands.entity(entity).insert(pieces);
    }
}

pub(super) fn plugin(app: &mut App) {
    let draw = (fill::update, nodes::paint, sprites::paint, sprites::follow);
    // Between `Update` and `PostUpdate`, so that the engine draws a new bar in its first frame.
    app.add_systems(SpawnScene, (world::attach, build).chain())
        .add_systems(PostUpdate, draw.chain().in_set(Draw::Bars));
}
