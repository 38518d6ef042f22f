//! The Knight in bevy_gauge: attributes read by id and written with `set_base`, in one system.

use crate::Game;
use crate::hits::Script;
use crate::workload::inputs::{ELEMENTS, UnitSpec};
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_gauge::{attribute_id::Interner, prelude::*};

const POOLS: [&str; 3] = ["Overheal", "Shield", "Life"];
/// In the order of `ELEMENTS`. Plain attributes are quicker to read than tagged ones.
const AFFINITIES: [&str; 4] = ["Physical", "Fire", "Cold", "Lightning"];

pub struct Hits {
    app: App,
    /// Each unit, and what its pools start with.
    units: Vec<(Entity, [f32; 3])>,
}

impl Hits {
    pub fn new(specs: &[UnitSpec], mut script: Script) -> Self {
        let mut app = App::new();
        app.add_plugins((bevy::time::TimePlugin, AttributesPlugin));
        let spawn = |spec: &UnitSpec| {
            let pools = [spec.overheal, spec.capacity, if spec.dead { 0 } else { spec.max }];
            let pools = pools.map(|points| points as f32);
            let mut set = ModifierSet::new();
            POOLS.iter().zip(pools).for_each(|(name, points)| set.add(name, points));
            set.add("ArmorFlat", spec.armor_flat as f32);
            set.add("ArmorKept", 1. - spec.armor_percent as f32 / 100.);
            for (name, element) in AFFINITIES.iter().zip(ELEMENTS) {
                // A missing attribute reads as zero, so these hold the change from 100%.
                if let Some((_, percent)) = spec.affinity.iter().find(|row| row.0 == element) {
                    set.add(name, *percent as f32 / 100. - 1.);
                }
            }
            (app.world_mut().spawn(AttributeInitializer::new(set)).id(), pools)
        };
        let units: Vec<_> = specs.iter().map(spawn).collect();

        let id = |name| Interner::global().get_or_intern(name);
        let (pools, affinities) = (POOLS.map(id), AFFINITIES.map(id));
        let [armor_flat, armor_kept] = ["ArmorFlat", "ArmorKept"].map(id);
        let entities: Vec<_> = units.iter().map(|&(entity, _)| entity).collect();
        app.add_systems(Update, move |mut attributes: AttributesMut| {
            for hit in script.next_frame() {
                let entity = entities[hit.target as usize];
                let Some(unit) = attributes.get_attributes(entity) else { continue };
                let held = pools.map(|pool| unit.get(pool));
                if held[2] <= 0. {
                    continue;
                }
                let element = ELEMENTS.iter().position(|&tag| tag == hit.element).unwrap_or(0);
                let mut amount = hit.amount as f32 * (1. + unit.get(affinities[element]));
                if !hit.bypass_armor {
                    amount = amount * unit.get(armor_kept) - unit.get(armor_flat);
                }
                let mut left = (amount + 0.5) as i32 as f32;
                for (name, held) in
                    POOLS.iter().zip(held).skip(if hit.bypass_shields { 2 } else { 0 })
                {
                    let taken = left.min(held);
                    if taken > 0. {
                        attributes.set_base(entity, name, held - taken);
                        left -= taken;
                    }
                }
            }
        });
        Self { app, units }
    }
}

impl Game for Hits {
    fn prepare(&mut self) {
        let units = self.units.clone();
        let refill = move |mut attributes: AttributesMut| {
            for &(entity, pools) in &units {
                for (name, points) in POOLS.iter().zip(pools) {
                    attributes.set_base(entity, name, points);
                }
            }
        };
        self.app.world_mut().run_system_once(refill).expect("the plugin has added its resources");
        self.frame();
    }

    fn frame(&mut self) {
        self.app.update();
    }

    fn health(&mut self) -> i64 {
        let world = self.app.world_mut();
        world.query::<&Attributes>().iter(world).map(|unit| unit.value("Life") as i64).sum()
    }
}
