//! Pictures, clips and particles, made in code so that the example needs no files.

use bevy::animation::{AnimatedBy, AnimationTargetId, animated_field};
use bevy::asset::RenderAssetUsages;
use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::sprite::Anchor;
use core::{f32::consts::FRAC_PI_2, time::Duration};
use health_bevy::prelude::*;

/// Where units can stand.
pub(crate) const FLOOR: Rect = Rect { min: Vec2::new(-620., -300.), max: Vec2::new(620., 200.) };
pub(crate) const SPLASH_TIME: Duration = Duration::from_millis(900);

const KNIGHT: &str = "
    ......rrr.......
    .....rrr......w.
    .....wwws.....w.
    ....wwwwss....w.
    ....wkkkks....w.
    ....wwkwss....w.
    .....wwss.....w.
    .yyyybbbbww..yyy
    .ybbybyybwws..n.
    .ybbybyybb.wsss.
    .ybbybbbbb....n.
    ..yy.nnynn......
    .....bbbbb......
    .....ws.ws......
    .....ws.ws......
    ....sss.sss.....";
const SKELETON: &str = "
    ....wwwww...
    ...wwwwwws..
    ...wkrwkrs..
    ...wwwkwws.s
    ....wswsw..s
    ......w....s
    ...wwwwwww.s
    ..w.swwws.wn
    ..w..www...n
    ..s.swwws...
    ......w.....
    ....wwwww...
    ....w...w...
    ...ww...ww..";
const GOLEM: &str = "
    ......ggss......
    .....gssssd.....
    .....sososd.....
    ..ggg.sssd.sss..
    .ggsssddddssssd.
    .gssssssssssssd.
    .sssdssoossdssd.
    .ssd.ssoosd.ssd.
    .ssd.sssssd.ssd.
    sssd.dsssdd.sssd
    sssd..dddd..sssd
    ddd..sssssd..ddd
    ....ssd..ssd....
    ....gsd..ssd....
    ...gssd..sssd...";
const SLIME: &str = "
    ....llll....
    ..llwllllg..
    .llwllllllg.
    .llkllllklg.
    lllkllllklgg
    llllllllllgg
    glllllllgggg
    .gggggggggg.";

fn paint(letter: u8) -> [u8; 4] {
    let rgb: u32 = match letter {
        b'w' => 0xe8ecf2,
        b's' => 0x98a0b3,
        b'd' => 0x636b80,
        b'k' => 0x14141f,
        b'r' => 0xe0404a,
        b'b' => 0x3569d4,
        b'y' => 0xf2c24a,
        b'n' => 0x7a4e2d,
        b'o' => 0xff8a2a,
        b'l' => 0x7fdc6a,
        b'g' => 0x479a4f,
        _ => return [0; 4],
    };
    (rgb << 8 | 0xff).to_be_bytes()
}

fn image(size: UVec2, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    let data = (0..size.x * size.y).flat_map(|at| pixel(at % size.x, at / size.x)).collect();
    let size = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    let format = TextureFormat::Rgba8UnormSrgb;
    Image::new(size, TextureDimension::D2, data, format, RenderAssetUsages::all())
}

/// Flagstones of 16 by 12 pixels, lit from the middle.
fn flagstone(x: u32, y: u32) -> [u8; 4] {
    let (row, shifted) = (y / 12, x + y / 12 % 2 * 8);
    let noise = |seed: u32| fastrand::Rng::with_seed(seed.into()).f32();
    let stone = match (shifted % 16, y % 12) {
        (0, _) | (_, 0) => 0.72,
        (_, 1) => 1.12,
        _ => 0.92 + 0.14 * noise(row * 64 + shifted / 16) + 0.04 * noise(y * 256 + x),
    };
    let from_middle = (Vec2::new(x as f32 / 128., y as f32 / 72.) - 1.).length_squared();
    let [r, g, b] = [56., 56., 74.].map(|tone| (tone * stone * (1.05 - 0.3 * from_middle)) as u8);
    [r, g, b, 255]
}

pub(crate) struct Picture {
    image: Handle<Image>,
    size: Vec2,
}

#[derive(Resource)]
pub(crate) struct Art {
    pub(crate) knight: Picture,
    pub(crate) skeleton: Picture,
    pub(crate) golem: Picture,
    pub(crate) slime: Picture,
    floor: Handle<Image>,
    shadow: Handle<Image>,
    graph: Handle<AnimationGraph>,
    death: DeathAnimation,
}

fn body() -> AnimationTargetId {
    AnimationTargetId::from_name(&Name::new("body"))
}

impl FromWorld for Art {
    fn from_world(world: &mut World) -> Self {
        let [knight, skeleton, golem, slime] = [KNIGHT, SKELETON, GOLEM, SLIME].map(|drawing| {
            let rows: Vec<_> = drawing.split_whitespace().map(str::as_bytes).collect();
            let size = UVec2::new(rows[0].len() as u32, rows.len() as u32);
            let image = world.add_asset(image(size, |x, y| paint(rows[y as usize][x as usize])));
            Picture { image, size: size.as_vec2() }
        });
        let floor = world.add_asset(image(UVec2::new(256, 144), flagstone));
        let shadow = world.add_asset(image(UVec2::new(14, 4), |x, y| {
            let inside =
                (Vec2::new(x as f32 - 6.5, y as f32 - 1.5) / Vec2::new(7., 2.)).length() < 1.;
            [0, 0, 8, if inside { 150 } else { 0 }]
        }));

        let (upright, prone) = (Quat::IDENTITY, Quat::from_rotation_z(FRAC_PI_2));
        let clips = [(upright, prone), (prone, upright)].map(|(from, to)| {
            let turn =
                AnimatableKeyframeCurve::new([(0., from), (0.3, to)]).expect("two keyframes");
            let mut clip = AnimationClip::default();
            clip.add_curve_to_target(
                body(),
                AnimatableCurve::new(animated_field!(Transform::rotation), turn),
            );
            world.add_asset(clip)
        });
        let (graph, nodes) = AnimationGraph::from_clips(clips);
        let death = DeathAnimation::new(nodes[0]).with_revival(nodes[1]);
        Self { knight, skeleton, golem, slime, floor, shadow, graph: world.add_asset(graph), death }
    }
}

impl Art {
    /// Gives a unit a place, a shadow, and a body that falls on death and rises on revival.
    pub(crate) fn dress(&self, unit: &mut EntityCommands, picture: &Picture, zoom: f32, at: Vec2) {
        let size = picture.size * zoom;
        let sprite = |image: &Handle<Image>, size| Sprite {
            custom_size: Some(size),
            ..image.clone().into()
        };
        let feet = |z| Transform::from_xyz(0., -size.y / 2., z);
        let animated = (body(), AnimatedBy(unit.id()));
        unit.insert((
            (Transform::from_translation(at.extend(0.)), Visibility::default()),
            (AnimationPlayer::default(), AnimationGraphHandle(self.graph.clone()), self.death),
            children![
                (sprite(&self.shadow, Vec2::new(size.x, size.x / 3.5)), feet(-1.)),
                (sprite(&picture.image, size), Anchor::BOTTOM_CENTER, feet(0.), animated),
            ],
        ));
    }
}

/// Flies at this velocity, and fades.
#[derive(Component)]
struct Spark(Vec2);

fn sparks(
    count: u16,
    size: f32,
    color: Color,
    path: impl Fn(Vec2, u16) -> (Vec2, Vec2),
) -> impl Bundle {
    let spark = |index| {
        let way = Vec2::from_angle(f32::from(index) / f32::from(count) * 4. * FRAC_PI_2);
        let (start, velocity) = path(way, index);
        let sprite = Sprite::from_color(color, Vec2::splat(size));
        (sprite, Transform::from_translation(start.extend(1.)), Spark(velocity))
    };
    (Visibility::default(), Children::spawn((0..count).map(spark).collect::<Vec<_>>()))
}

/// What is left of a slime.
pub(crate) fn splash() -> impl Bundle {
    let speed = |index| 45. + f32::from(index * 7 % 5) * 28.;
    sparks(26, 9., Color::srgb(0.5, 0.86, 0.42), move |way, index| (way * 8., way * speed(index)))
}

/// Shows how far an attack reaches.
pub(crate) fn ring(commands: &mut Commands, at: Vec3, radius: f32, color: Color) {
    let ring = sparks(72, 5., color.with_alpha(0.6), move |way, _| (way * radius * 0.9, way * 40.));
    let ring = commands.spawn((ring, Transform::from_translation(at))).id();
    commands.delayed().duration(SPLASH_TIME).entity(ring).despawn();
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Art>()
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(Startup, spawn_stage)
        .add_systems(Update, fly);
}

fn spawn_stage(mut commands: Commands, art: Res<Art>) {
    let scaling_mode = ScalingMode::AutoMin { min_width: 1280., min_height: 720. };
    let projection =
        OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::from(projection), Msaa::Off));
    let far_and_large = Transform::from_xyz(0., 0., -10.).with_scale(Vec3::new(5., 5., 1.));
    commands.spawn((Sprite::from(art.floor.clone()), far_and_large));
}

fn fly(mut sparks: Query<(&Spark, &mut Transform, &mut Sprite)>, time: Res<Time>) {
    for (spark, mut transform, mut sprite) in &mut sparks {
        transform.translation += spark.0.extend(0.) * time.delta_secs();
        let alpha = sprite.color.alpha() - time.delta().div_duration_f32(SPLASH_TIME);
        sprite.color.set_alpha(alpha.max(0.));
    }
}
