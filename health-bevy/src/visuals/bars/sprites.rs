//! Draws a bar with sprites.

use super::{BarFill, BarStyle, BarText, HealthBar, Pieces};
use crate::visuals::overlay::{Drawn, Positions, shown};
use bevy_camera::visibility::Visibility;
use bevy_ecs::prelude::*;
use bevy_math::prelude::*;
use bevy_sprite::{Sprite, Text2d, Text2dShadow};
use bevy_text::TextColor;
use bevy_transform::prelude::*;

/// Beside a [`HealthBar`]: draws it in the world, near its target.
#[derive(Component)]
#[require(Transform, Visibility, Drawn)]
pub(super) struct SpriteBar {
    pub(super) size: Vec2,
    pub(super) offset: Vec3,
}

/// How far each layer is in front of the one behind it.
const LAYER: f32 = 0.001;

pub(super) fn build(commands: &mut Commands, bar: Entity, style: &BarStyle, size: Vec2) -> Pieces {
    let frame = commands.spawn((Sprite::from_color(style.background, size), ChildOf(bar))).id();
    // Segments are stretched by their transforms, so that a hit changes no sprite.
    let segments = style
        .segment_colors()
        .map(|color| commands.spawn((Sprite::from_color(color, Vec2::ONE), ChildOf(frame))).id());
    let label = (style.text != BarText::None).then(|| {
        let look = (style.font.clone(), TextColor(style.text_color));
        let shadow = Text2dShadow { offset: Vec2::new(1., -1.), color: style.background };
        let in_front = Transform::from_xyz(0., 0., 2. * LAYER);
        commands.spawn((Text2d::default(), look, shadow, in_front, ChildOf(frame))).id()
    });
    Pieces { frame, segments, label }
}

pub(super) fn paint(
    bars: Query<(&HealthBar, &SpriteBar, &BarFill, &Pieces), super::Stale>,
    mut sprites: Query<(&mut Transform, &mut Visibility)>,
    mut labels: Query<&mut Text2d>,
) {
    for (bar, sprite, fill, pieces) in &bars {
        if let Ok((_, mut visibility)) = sprites.get_mut(pieces.frame) {
            visibility.set_if_neq(shown(fill.is_visible()));
        }
        let track = (sprite.size - 2. * bar.style.border).max(Vec2::ZERO);
        for (segment, share) in pieces.segments.into_iter().zip(fill.segments()) {
            let Ok((mut transform, mut visibility)) = sprites.get_mut(segment) else { continue };
            visibility.set_if_neq(shown(!share.is_empty()));
            if !share.is_empty() {
                let middle = (share.start.midpoint(share.end) - 0.5) * track.x;
                let size = Vec3::new((share.end - share.start) * track.x, track.y, 1.);
                transform.set_if_neq(Transform::from_xyz(middle, 0., LAYER).with_scale(size));
            }
        }
        if let Some(mut label) = pieces.label.and_then(|label| labels.get_mut(label).ok()) {
            let text = bar.style.text.write(fill.current, fill.max);
            label.reborrow().map_unchanged(|label| &mut label.0).set_if_neq(text);
        }
    }
}

pub(super) fn follow(
    mut bars: Query<(&HealthBar, &SpriteBar, &mut Transform, &mut Visibility), With<Drawn>>,
    positions: Positions,
) {
    for (bar, sprite, mut transform, mut visibility) in &mut bars {
        let place = positions.if_visible(bar.target);
        visibility.set_if_neq(shown(place.is_some()));
        if let Some(place) = place {
            transform.set_if_neq(Transform::from_translation(place + sprite.offset));
        }
    }
}
