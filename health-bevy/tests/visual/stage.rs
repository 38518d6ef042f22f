use bevy::prelude::*;
use bevy::render::{RenderPlugin, settings::WgpuSettings};
use bevy::time::TimeUpdateStrategy;
use bevy::{log::LogPlugin, winit::WinitPlugin};
use core::time::Duration;
use health_bevy::prelude::*;
use health_pipeline::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) const FRAME: Duration = Duration::from_millis(125);

#[health_pipeline(
    shields = [Overheal = Overheal::new(100).with_spill(), Capacity],
    effects = [Dot],
)]
#[derive(Component, Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(map_entities = map_unit_entities)]
#[reflect(opaque, Component, Clone, Serialize, Deserialize)]
pub(crate) struct Knight;

#[derive(Deref, DerefMut)]
pub(crate) struct Stage(App);

impl Stage {
    /// A window of 1280 by 720 pixels.
    pub(crate) fn new(camera: impl Bundle) -> Self {
        let no_gpu = WgpuSettings { backends: None, ..default() };
        let renderer = RenderPlugin { render_creation: no_gpu.into(), ..default() };
        let mut app = App::new();
        app.add_plugins(
            DefaultPlugins.set(renderer).disable::<WinitPlugin>().disable::<LogPlugin>(),
        )
        .add_plugins((HealthPlugin::<Knight>::new(Update), HealthVisualsPlugin))
        .register_type::<Knight>()
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        app.finish();
        app.world_mut().spawn(camera);
        app.update();
        Self(app)
    }

    pub(crate) fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub(crate) fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.world_mut().entity_mut(entity).insert(bundle);
    }

    pub(crate) fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.update());
    }

    pub(crate) fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).unwrap()
    }

    pub(crate) fn count<C: Component>(&mut self) -> usize {
        self.world_mut().query::<&C>().iter(self.world()).count()
    }

    /// The UI text that shows, sorted.
    pub(crate) fn texts(&mut self) -> Vec<String> {
        let mut texts = self.world_mut().query::<(&Text, &InheritedVisibility)>();
        let shown = texts.iter(self.world()).filter(|(_, visible)| visible.get());
        let mut texts: Vec<_> = shown.map(|(text, _)| text.0.clone()).collect();
        texts.sort();
        texts
    }

    /// Where the UI node of this color is on screen, if it shows.
    pub(crate) fn node(&mut self, color: Color) -> Option<Rect> {
        type Look<'a> =
            (&'a BackgroundColor, &'a UiGlobalTransform, &'a ComputedNode, &'a InheritedVisibility);
        let mut nodes = self.world_mut().query::<Look>();
        let (_, place, node, _) =
            nodes.iter(self.world()).find(|(own, .., visible)| own.0 == color && visible.get())?;
        Some(Rect::from_center_size(place.translation, node.size))
    }

    /// Where the sprite of this color is in the world, if it shows.
    pub(crate) fn sprite(&mut self, color: Color) -> Option<IRect> {
        let mut all = self.world_mut().query::<(&Sprite, &GlobalTransform, &InheritedVisibility)>();
        let (sprite, place, _) =
            all.iter(self.world()).find(|(own, _, visible)| own.color == color && visible.get())?;
        let corner = |sign: f32| {
            let corner = (sprite.custom_size.unwrap() * sign / 2.).extend(0.);
            place.transform_point(corner).xy().round().as_ivec2()
        };
        Some(IRect { min: corner(-1.), max: corner(1.) })
    }
}
