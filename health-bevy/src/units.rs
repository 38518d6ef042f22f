//! The unit types of an app, each behind one `dyn` table so that any can attack any other.
//!
//! A table works through all of its units, or through a run of requests, in one call. Only an
//! attack between two types pays for an indirect call at each step.

use crate::apply::{Requests, exchange};
use crate::death::Transition;
use crate::events::Outbox;
use crate::{DamageMessage, Dead, HealingMessage, HealthEvents, ToEntity, ToUnitId, UnitData};
use bevy_ecs::component::{ComponentId, Mutable};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;
use core::any::type_name;
use health_core::{
    Clocks, HealthMutator, HealthReadonly, HealthSystem, HealthUnit, HealthViews, HealthWriter,
    Span,
};

/// A struct with both `#[health_pipeline]` and `#[derive(Component)]`.
pub trait UnitComponent: HealthUnit + Component<Mutability = Mutable> {}

impl<U: HealthUnit + Component<Mutability = Mutable>> UnitComponent for U {}

/// Something to do with one unit, which has its data and a listener.
pub(crate) type Step<'a> = &'a mut dyn FnMut(&mut dyn HealthSystem);

pub(crate) trait Table: Send + Sync {
    fn tick(&mut self, world: &mut World, elapsed: Clocks);

    /// Applies hits up to the first that involves anything but this type.
    fn damage(&mut self, world: &mut World, hits: &mut Requests<DamageMessage>);

    /// Applies heals up to the first on anything but this type.
    fn heal(&mut self, world: &mut World, heals: &mut Requests<HealingMessage>);

    /// Takes a step with the entity's unit. False if the entity is disabled.
    fn lend(&mut self, world: &mut World, entity: Entity, step: Step) -> bool;

    fn is_alive(&self, world: &World, entity: Entity) -> bool;

    /// Notes each changed unit whose [`Dead`] marker is wrong.
    fn find_transitions(&mut self, world: &mut World);
}

/// Every unit type, in the order their plugins were added.
#[derive(Resource, Default)]
pub(crate) struct Units(Vec<(ComponentId, Box<dyn Table>)>);

impl Units {
    pub(crate) fn register<U, M>(world: &mut World, sends_messages: bool)
    where
        U: UnitComponent<Data: UnitData<M>>,
        M: 'static,
    {
        let (access, changed) = (SystemState::new(world), SystemState::new(world));
        let table = Box::new(TableOf::<U, M> { access, changed, sends_messages });
        let component = world.register_component::<U>();
        world.resource_mut::<Self>().0.push((component, table));
    }

    /// Borrows the tables beside the world.
    pub(crate) fn scope<T>(world: &mut World, f: impl FnOnce(&mut World, &mut Self) -> T) -> T {
        world.resource_scope(|world, mut units: Mut<Self>| f(world, &mut units))
    }

    pub(crate) fn tables(&mut self) -> impl Iterator<Item = &mut Box<dyn Table>> {
        self.0.iter_mut().map(|(_, table)| table)
    }

    /// The table of the entity's unit, unless it has despawned or has none.
    pub(crate) fn table_of(&mut self, world: &World, entity: Entity) -> Option<&mut dyn Table> {
        let entity = world.get_entity(entity).ok()?;
        let (_, table) = self.0.iter_mut().find(|(component, _)| entity.contains_id(*component))?;
        Some(table.as_mut())
    }

    /// Takes a step with the entity's unit, and says whether it has one.
    pub(crate) fn lend(&mut self, world: &mut World, entity: Entity, step: Step) -> bool {
        self.table_of(world, entity).is_some_and(|table| table.lend(world, entity, step))
    }
}

type All<'w, 's, U> = Query<'w, 's, (Entity, &'static mut U)>;
type ChangedUnits<U, Filter> = Query<'static, 'static, (Entity, &'static U), (Changed<U>, Filter)>;
type Access<U, Data> = (All<'static, 'static, U>, Data, HealthEvents<'static>);
type Changes<U> =
    (ChangedUnits<U, Without<Dead>>, ChangedUnits<U, With<Dead>>, HealthEvents<'static>);

struct TableOf<U: UnitComponent<Data: UnitData<M>>, M> {
    access: SystemState<Access<U, <U::Data as UnitData<M>>::Param>>,
    changed: SystemState<Changes<U>>,
    sends_messages: bool,
}

const PRESENT: &str = "HealthPlugin's resources must stay in the world";

impl<U: UnitComponent<Data: UnitData<M>>, M> TableOf<U, M> {
    #[inline(always)]
    fn open(&mut self, world: &mut World, f: impl FnOnce(All<U>, &U::Data, Outbox)) {
        let (units, data, mut events) = self.access.get_mut(world).expect(PRESENT);
        match U::Data::get(&data) {
            Some(data) => f(units, data, events.outbox(self.sends_messages)),
            // The resource may come later, with the first units.
            None => assert!(
                units.is_empty(),
                "`{}` has `data = {}`, but the app has no such resource; insert it before spawning the unit",
                type_name::<U>(),
                type_name::<U::Data>(),
            ),
        }
    }
}

impl<U: UnitComponent<Data: UnitData<M>>, M> Table for TableOf<U, M> {
    fn tick(&mut self, world: &mut World, elapsed: Clocks) {
        // A timer on a clock that stands still looks like no timer.
        let mask = |span: Span| if span.is_zero() { u64::MAX } else { 0 };
        let (game_stands, real_stands) = (mask(elapsed.game), mask(elapsed.real));
        self.open(world, |mut units, data, mut outbox| {
            units.iter_mut().for_each(|(entity, mut unit)| {
                let due = unit.next_due();
                if (due.game.units() | game_stands) & (due.real.units() | real_stands) != u64::MAX {
                    let mut lent = unit.bypass_change_detection().with_data(data);
                    lent.observed(|event| outbox.send(entity, event)).tick_spans(elapsed);
                    unit.set_changed();
                }
            });
        });
    }

    fn damage(&mut self, world: &mut World, hits: &mut Requests<DamageMessage>) {
        self.open(world, |mut units, data, mut outbox| {
            while let Some(&&DamageMessage { target, ref context }) = hits.peek() {
                if let Some(attacker) = context.attacker().entity() {
                    if !(units.contains(attacker) && units.contains(target)) {
                        return;
                    }
                    exchange(target, context, |entity, step| {
                        lend(&mut units, data, &mut outbox, entity, step)
                    });
                } else {
                    let Ok((_, mut unit)) = units.get_mut(target) else { return };
                    unit.with_data(data)
                        .observed(|event| outbox.send(target, event))
                        .apply_damage(&context.with_victim(target.unit_id()));
                }
                hits.next();
            }
        });
    }

    fn heal(&mut self, world: &mut World, heals: &mut Requests<HealingMessage>) {
        self.open(world, |mut units, data, mut outbox| {
            while let Some(&&HealingMessage { target, ref context }) = heals.peek() {
                let Ok((_, mut unit)) = units.get_mut(target) else { return };
                unit.with_data(data)
                    .observed(|event| outbox.send(target, event))
                    .apply_heal(&context.with_target(target.unit_id()));
                heals.next();
            }
        });
    }

    fn lend(&mut self, world: &mut World, entity: Entity, step: Step) -> bool {
        let mut found = false;
        self.open(world, |mut units, data, mut outbox| {
            found = lend(&mut units, data, &mut outbox, entity, step);
        });
        found
    }

    fn is_alive(&self, world: &World, entity: Entity) -> bool {
        world.get::<U>(entity).is_some_and(U::is_alive)
    }

    fn find_transitions(&mut self, world: &mut World) {
        let (unmarked, marked, mut events) = self.changed.get_mut(world).expect(PRESENT);
        let found = &mut events.outbox(false).backlog.transitions;
        unmarked.iter().filter(|(_, unit)| unit.is_dead()).for_each(|(entity, _)| {
            found.push((entity, Transition::Died(None)));
        });
        marked.iter().filter(|(_, unit)| unit.is_alive()).for_each(|(entity, _)| {
            found.push((entity, Transition::Revived));
        });
    }
}

#[inline]
fn lend<U: UnitComponent>(
    units: &mut All<U>,
    data: &U::Data,
    outbox: &mut Outbox,
    entity: Entity,
    step: Step,
) -> bool {
    let Ok((_, mut unit)) = units.get_mut(entity) else { return false };
    step(&mut unit.with_data(data).observed(|event| outbox.send(entity, event)));
    true
}
