//! The units and their tactics. Everyone acts once a second; frames pass in between.

use health_pipeline::prelude::*;
use std::time::Duration;

const SECOND: Duration = Duration::from_secs(1);

// The ids of the units, and their places in `Fight::party`.
const TANK: usize = 0;
const ROGUE: usize = 1;
const PRIEST: usize = 2;
const BOSS: usize = 3;

// The keys of effects and buffs.
const POISON: u16 = 6;
pub(crate) const BURN: u16 = 1;
const RENEW: u16 = 2;
const ENRAGE: u16 = 3;
const SHIELD_WALL: u16 = 4;
const RALLY: u16 = 5;

#[health_pipeline(
    rules = [
        Affinity = Affinity::new().with(DamageTag::POISON, Factor::percent(125)),
        Armor = Armor::new(Factor::percent(10), 2),
        phases: Thresholds<2> = Thresholds::at([70, 35].map(Factor::percent)).gated().once(),
    ],
    outgoing = [fury: Stack<Scale, 1>],
    shields = [scales: Rechargeable = Rechargeable::new(200, 100, 2 * SECOND)],
    effects = [Dot, Regeneration = Regeneration::per_second(20).with_delay(2 * SECOND)],
    handlers = [Invincibility, Thorns, ExtraLife = ExtraLife::new(1, 400)],
)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dragon;

#[health_pipeline(
    rules = [armor: Stack<Armor, 2>],
    outgoing = [Crit],
    shields = [wards: ShieldPool<2>, Overheal<Decay>],
    effects = [Dot<2>, Hot<1>],
    handlers = [Lifesteal, MaxHealthModifiers = MaxHealthModifiers::new(MaxPolicy::KeepMissing)],
)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hero;

/// One line of the combat log.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(crate) second: u32,
    pub(crate) unit: usize,
    pub(crate) event: HealthEvent,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fight {
    pub(crate) boss: Dragon,
    pub(crate) party: [Hero; 3],
    pub(crate) second: u32,
    pub(crate) log: Vec<Entry>,
    phase: usize,
}

impl Fight {
    pub(crate) fn new() -> Self {
        let overheal = Overheal::new(60).with_spill().with_decay(Decay::per_second(8));
        let [tank, rogue, priest] =
            [700, 380, 340].map(|max| Hero::new(max).with_overheal(overheal));
        let tank = tank.with_armor(Stack::default().with(0, Armor::new(Factor::percent(30), 5)));
        let rogue = rogue
            .with_crit(Crit::new(Factor::percent(30), Factor::percent(200), 7))
            .with_lifesteal(Lifesteal::new(Factor::percent(10)));
        Self {
            boss: Dragon::new(4000),
            party: [tank, rogue, priest],
            second: 0,
            log: Vec::new(),
            phase: 0,
        }
    }

    /// The whole fight, at this many frames a second.
    pub(crate) fn play(frame_rate: u32) -> Self {
        let mut fight = Self::new();
        while !fight.is_over() {
            fight.play_second(frame_rate);
        }
        fight
    }

    pub(crate) fn is_over(&self) -> bool {
        self.boss.is_dead() || self.party.iter().all(Hero::is_dead)
    }

    pub(crate) fn play_second(&mut self, frame_rate: u32) {
        self.second += 1;
        let mut heard: [Vec<HealthEvent>; 4] = Default::default();
        for _ in 0..frame_rate {
            for (unit, events) in self.units().into_iter().zip(&mut heard) {
                unit.observed(|event| events.push(event)).tick(SECOND / frame_rate);
            }
        }
        self.party_acts(&mut heard).expect("the party's effects fit their slots");
        if self.boss.is_alive() {
            self.boss_acts(&mut heard).expect("the dragon's effects fit their slots");
        }
        for (unit, events) in heard.into_iter().enumerate() {
            self.log.extend(events.into_iter().map(|event| Entry {
                second: self.second,
                unit,
                event,
            }));
        }
    }

    /// Everyone, in the order of their ids.
    pub(crate) fn units(&mut self) -> [&mut dyn HealthSystem; 4] {
        let [tank, rogue, priest] = &mut self.party;
        [tank, rogue, priest, &mut self.boss]
    }

    fn party_acts(&mut self, heard: &mut [Vec<HealthEvent>; 4]) -> Result<(), PartError> {
        let [party_heard @ .., boss_heard] = heard;
        let boss = &mut self.boss.observed(|event| boss_heard.push(event));
        for (hero, damage) in [(TANK, 45), (ROGUE, 80)] {
            if self.party[hero].is_alive() {
                let hero_view =
                    &mut self.party[hero].observed(|event| party_heard[hero].push(event));
                attack(hero_view, boss, &swing(hero, damage));
            }
        }
        if self.second % 2 == 1 && self.party[ROGUE].is_alive() && boss.is_alive() {
            let poison = Periodic::new(8, Duration::from_millis(700), 6 * SECOND)
                .with_tags(DamageTag::POISON)
                .with_attacker(id(ROGUE));
            boss.apply_dot(
                poison.with_key(POISON).with_mode(StackMode::Additive).with_stack_limit(5),
            )?;
        }

        let tank = &mut self.party[TANK];
        if self.second.is_multiple_of(12) && tank.is_alive() {
            tank.armor.set_for(SHIELD_WALL, Armor::new(Factor::percent(40), 0), 4 * SECOND)?;
            let rally = MaxModifier::factor(Factor::percent(120)).lasting(8 * SECOND);
            tank.observed(|event| party_heard[TANK].push(event)).set_max_modifier(RALLY, rally)?;
        }

        let living = (0..BOSS).filter(|&hero| self.party[hero].is_alive());
        let neediest = living.max_by_key(|&hero| self.party[hero].health().missing());
        if let (true, Some(hero)) = (self.party[PRIEST].is_alive(), neediest) {
            if self.second.is_multiple_of(5) {
                self.party[hero].wards.add(ShieldGrant::new(80).lasting(6 * SECOND))?;
            }
            let mut patient = self.party[hero].observed(|event| party_heard[hero].push(event));
            patient.apply_heal(&HealContext::new(35).with_healer(id(PRIEST)));
            let renew = Periodic::total(70, Duration::from_millis(1500), 6 * SECOND);
            patient.apply_hot(renew.with_key(RENEW).with_mode(StackMode::CarryOver))?;
        }
        Ok(())
    }

    fn boss_acts(&mut self, heard: &mut [Vec<HealthEvent>; 4]) -> Result<(), PartError> {
        let [party_heard @ .., boss_heard] = heard;
        // The dragon opens each phase in the air, out of reach, where it recovers.
        let phase = self.boss.phases.phase(self.boss.health());
        if phase > self.phase {
            self.phase = phase;
            self.boss.observed(|event| boss_heard.push(event)).grant_invincibility(3 * SECOND)?;
            match phase {
                1 => self.boss.thorns = Thorns::new(Factor::percent(20)).for_tags(DamageTag::MELEE),
                _ => self.boss.fury.set(ENRAGE, Scale::new(Factor::percent(160)))?,
            }
        }

        let boss = &mut self.boss.observed(|event| boss_heard.push(event));
        let living = self.party.iter_mut().zip(party_heard).filter(|(hero, _)| hero.is_alive());
        for (place, (hero, events)) in living.enumerate() {
            let hero = &mut hero.observed(|event| events.push(event));
            if self.second.is_multiple_of(7) {
                let burn = Periodic::new(9, Duration::from_millis(400), 3 * SECOND).with_key(BURN);
                hero.apply_dot(burn.with_tags(DamageTag::FIRE).with_attacker(id(BOSS)))?;
            }
            if place == 0 {
                attack(boss, hero, &swing(BOSS, 75));
            }
        }
        Ok(())
    }
}

fn id(unit: usize) -> UnitId {
    UnitId(unit as u64)
}

fn swing(attacker: usize, damage: i32) -> DamageContext {
    DamageContext::new(damage)
        .with_tags(DamageTag::MELEE | DamageTag::PHYSICAL)
        .with_attacker(id(attacker))
}
