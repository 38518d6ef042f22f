//! UI that follows a point in the world, under a 2D or a 3D camera.

use crate::HealthSystems;
use bevy_app::prelude::*;
use bevy_camera::prelude::*;
use bevy_camera::{CameraUpdateSystems, visibility::VisibilitySystems};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::prelude::*;
use bevy_transform::prelude::*;
use bevy_ui::{UiSystems, prelude::*};

/// Marks the camera through which 3D bars, damage numbers and debug labels find their place.
///
/// A game with one camera does not need it. Without it, they use the active 3D camera that draws
/// first, or else the UI's camera.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct OverlayCamera;

/// The steps of [`HealthSystems::Visuals`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Draw {
    Bars,
    Numbers,
    Debug,
    Pin,
}

pub(super) fn plugin(app: &mut App) {
    let visuals = HealthSystems::Visuals
        .after(HealthSystems::Readout)
        .after(CameraUpdateSystems)
        .after(bevy_app::AnimationSystems)
        .before(bevy_text::detect_text_needs_rerender)
        .before(UiSystems::Prepare)
        .before(TransformSystems::Propagate)
        .before(VisibilitySystems::CalculateBounds)
        .before(VisibilitySystems::VisibilityPropagate);
    let steps = (Draw::Bars, Draw::Numbers, Draw::Debug, Draw::Pin);
    app.configure_sets(PostUpdate, (visuals, steps.chain().in_set(HealthSystems::Visuals)))
        .add_systems(PostUpdate, pin.in_set(Draw::Pin));
}

/// Marks what this crate positions, so that its systems can read every other transform.
#[derive(Component, Default)]
pub(super) struct Drawn;

type Own<'a> = (&'a Transform, Option<&'a Visibility>, Option<&'a ChildOf>);

/// Where entities are in this frame. `GlobalTransform` is a frame old until after UI is placed.
#[derive(SystemParam)]
pub(super) struct Positions<'w, 's> {
    entities: Query<'w, 's, Own<'static>, Without<Drawn>>,
}

impl Positions<'_, '_> {
    /// The entity's place, and whether it is visible.
    fn resolve(&self, entity: Entity) -> Option<(GlobalTransform, bool)> {
        let (&own, visibility, parent) = self.entities.get(entity).ok()?;
        let (place, inherited) = match parent.and_then(|parent| self.resolve(parent.parent())) {
            Some((parent, visible)) => (parent * own, visible),
            None => (own.into(), true),
        };
        let visible = match visibility {
            Some(Visibility::Hidden) => false,
            Some(Visibility::Visible) => true,
            _ => inherited,
        };
        Some((place, visible))
    }

    /// The entity's place, unless it has none or is hidden.
    pub(super) fn if_visible(&self, entity: Entity) -> Option<Vec3> {
        self.resolve(entity).and_then(|(place, visible)| visible.then(|| place.translation()))
    }
}

type CameraKind = (Entity, &'static Camera, Has<OverlayCamera>, Has<Camera3d>);

#[derive(SystemParam)]
pub(super) struct Viewer<'w, 's> {
    cameras: Query<'w, 's, CameraKind>,
    ui_camera: DefaultUiCamera<'w, 's>,
    pub(super) positions: Positions<'w, 's>,
}

impl Viewer<'_, '_> {
    /// The camera that sees the world. See [`OverlayCamera`].
    pub(super) fn camera(&self) -> Option<(&Camera, GlobalTransform)> {
        let ui = self.ui_camera.get();
        let active = self.cameras.iter().filter(|(_, camera, ..)| camera.is_active);
        let (entity, camera, ..) = active.min_by_key(|&(entity, camera, marked, is_3d)| {
            // A negative order usually draws to a texture, for a mirror or a map.
            (!marked, camera.order < 0, !is_3d, !is_3d && Some(entity) != ui, camera.order)
        })?;
        Some((camera, self.positions.resolve(entity)?.0))
    }

    /// Where the UI's top left corner is in the window.
    fn ui_origin(&self) -> Option<Vec2> {
        Some(self.cameras.get(self.ui_camera.get()?).ok()?.1.logical_viewport_rect()?.min)
    }
}

/// Keeps a UI node over a point in the world, and hides it while that point cannot be seen.
#[derive(Component, Clone, Copy, Default, PartialEq)]
#[require(Node, GlobalZIndex(-1), Drawn)]
pub(super) struct Pinned {
    /// The entity that `point` is relative to, if any.
    pub(super) to: Option<Entity>,
    pub(super) point: Vec3,
    /// In pixels, after projection.
    pub(super) nudge: Vec2,
    /// Whether the node starts at the point. Otherwise it is centered on it.
    pub(super) left_aligned: bool,
}

fn pin(
    mut nodes: Query<(&Pinned, &mut Node, &mut UiTransform, &mut Visibility), With<Drawn>>,
    viewer: Viewer,
    scale: Option<Res<UiScale>>,
) {
    let (camera, origin) = (viewer.camera(), viewer.ui_origin().unwrap_or_default());
    let scale = scale.map_or(1., |scale| scale.0);
    let place = |pinned: &Pinned| {
        let base = pinned.to.map_or(Some(Vec3::ZERO), |to| viewer.positions.if_visible(to))?;
        let (camera, eye) = camera.as_ref()?;
        let pixel = camera.world_to_viewport(eye, base + pinned.point).ok()?;
        Some((pixel - origin) / scale + pinned.nudge)
    };
    for (pinned, mut node, mut transform, mut visibility) in &mut nodes {
        let pivot = Val2::percent(if pinned.left_aligned { 0. } else { -50. }, -50.);
        transform.set_if_neq(UiTransform::from_translation(pivot));
        let place = place(pinned);
        visibility.set_if_neq(shown(place.is_some()));
        if let Some(place) = place.map(|at| (PositionType::Absolute, px(at.x), px(at.y)))
            && place != (node.position_type, node.left, node.top)
        {
            (node.position_type, node.left, node.top) = place;
        }
    }
}

pub(super) fn shown(visible: bool) -> Visibility {
    if visible { Visibility::Inherited } else { Visibility::Hidden }
}
