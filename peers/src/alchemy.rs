//! Poison in bevy_alchemy, as in its own `poison` example: one effect entity for each unit.

use crate::ticks::{DURATION, HEALTH, INTERVAL, Poisoned};
use crate::{FRAME, Game};
use bevy::ecs::component::{Mutable, StorageType};
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_alchemy::{AlchemyPlugin, Delay, EffectCommandsExt, EffectTimer, Effecting, Lifetime};

struct Health(i32);

#[derive(Clone)]
struct Poison(i32);

// The derive would name the other Bevy in this package.
impl Component for Health {
    const STORAGE_TYPE: StorageType = StorageType::Table;
    type Mutability = Mutable;
}

impl Component for Poison {
    const STORAGE_TYPE: StorageType = StorageType::Table;
    type Mutability = Mutable;
}

fn pulse(effects: Query<(&Effecting, &Delay, &Poison)>, mut units: Query<&mut Health>) {
    effects.iter().for_each(|(unit, delay, poison)| {
        if delay.timer.is_finished()
            && let Ok(mut health) = units.get_mut(unit.0)
        {
            health.0 -= poison.0;
        }
    });
}

pub struct Ticks(App, Vec<Entity>);

impl Ticks {
    pub fn new(units: usize) -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, AlchemyPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .add_systems(Update, pulse);
        let units = app.world_mut().spawn_batch((0..units).map(|_| Health(HEALTH))).collect();
        Self(app, units)
    }
}

impl Poisoned for Ticks {
    fn poison(&mut self, unit: usize) {
        let effect = (Lifetime::new(DURATION), Delay::new(INTERVAL), Poison(1));
        self.0.world_mut().commands().entity(self.1[unit]).with_effect(effect);
        self.0.world_mut().flush();
    }
}

impl Game for Ticks {
    fn frame(&mut self) {
        self.0.update();
    }

    fn health(&mut self) -> i64 {
        let world = self.0.world_mut();
        world.query::<&Health>().iter(world).map(|health| i64::from(health.0)).sum()
    }
}
