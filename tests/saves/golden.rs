//! Saves in format 1, which every later release must load. Never edit the files under `golden/`,
//! nor the parts of `Veteran`: a new part or format gets a unit and files of its own.

use core::time::Duration;

use health_pipeline::prelude::*;
use serde::{Deserialize, Serialize};

use crate::formats::Format;

#[health_pipeline(
    rules = [
        Team, Crit, Execute, Affinity, Armor, plate: ForTags<Armor>, curses: Stack<Scale, 2, AddedUp>,
        Option<Round>, spare: Option<Armor> = Some(Armor::flat(1)), Clamp, NonLethal, Thresholds,
    ],
    outgoing = [Scale],
    heal_rules = [AntiHeal, LowHealthBoost, HealingModifier, HealAbsorb],
    shields = [
        Reduction, ShieldPool, Overheal, fading: Overheal<Decay>, vest: ShieldShare<Capacity<Reduction>>,
        barrier: ShieldChain<(ShieldGate<Capacity>, Rechargeable)>,
    ],
    effects = [Dot, Hot, Regeneration],
    handlers = [
        Invincibility, Lifesteal, Thorns, ExtraLife, MaxHealthModifiers, CombatState, LastDamage, Contributors,
    ],
    authority = AuthorityBinder,
)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Veteran {
    name: String,
}

const FILES: [(Format, &[u8]); 3] = [
    (Format::Json, include_bytes!("golden/format-1.json")),
    (Format::Ron, include_bytes!("golden/format-1.ron")),
    (Format::Postcard, include_bytes!("golden/format-1.postcard")),
];

fn equipped() -> Veteran {
    let (percent, ms) = (Factor::percent, Duration::from_millis);
    let vest = Capacity::new(90).with_reduction(Reduction::new(1, percent(5)));
    let battery = Rechargeable::new(50, 7, ms(2000)).with_time_mode(TimeMode::Real);
    let regeneration = Regeneration::every(10, ms(300)).with_delay(ms(1500));
    Veteran { name: "Maud".into(), ..Veteran::new(1000) }
        .with_team(Team::new(3).with_friendly_fire(percent(10)))
        .with_crit(Crit::new(percent(15), percent(150), u64::MAX - 5))
        .with_execute(Execute::new(percent(4)))
        .with_affinity(
            Affinity::new()
                .with(DamageTag::POISON, Factor::ratio(2, 3))
                .with(DamageTag::custom(2), Factor::ratio(12, 11)),
        )
        .with_armor(Armor::new(percent(12), 2))
        .with_plate(Armor::flat(6).for_tags(DamageTag::MELEE | DamageTag::RANGED))
        .with_round(Some(Round::new(Rounding::HalfDown)))
        .with_spare(None)
        .with_clamp(Clamp::new(1, 700))
        .with_non_lethal(NonLethal::new(DamageTag::COLD))
        .with_thresholds(Thresholds::at([75, 50, 25].map(percent)).gated().once())
        .with_scale(Scale::new(percent(110)).for_tags(DamageTag::FIRE))
        .with_anti_heal(AntiHeal::new(percent(80)))
        .with_low_health_boost(LowHealthBoost::new(percent(30), percent(125)))
        .with_healing_modifier(HealingModifier::new(percent(105)))
        .with_heal_absorb(HealAbsorb::new(60))
        .with_reduction(Reduction::new(3, percent(2)))
        .with_overheal(Overheal::new(25).with_spill())
        .with_fading(Overheal::new(40).with_decay(Decay::per_second(3).with_delay(ms(100))))
        .with_vest(ShieldShare::new(Factor::ratio(1, 8), Rounding::Up, vest))
        .with_barrier(ShieldChain::new((ShieldGate::new(Capacity::new(8)), battery)))
        .with_regeneration(regeneration.with_ceiling(RegenCeilingMode::Segments(5)))
        .with_invincibility(Invincibility::after_hit(ms(900)).with_revive_window(ms(3000)))
        .with_lifesteal(Lifesteal::new(percent(20)))
        .with_thorns(Thorns::new(percent(9)).with_flat(4))
        .with_extra_life(ExtraLife::new(2, 150))
        .with_max_health_modifiers(MaxHealthModifiers::new(MaxPolicy::KeepRatio))
}

/// The unit that the files hold: in the middle of a fight, with state in every part that has any.
fn veteran() -> Result<Veteran, PartError> {
    let (mut unit, ms) = (equipped(), Duration::from_millis);
    let hit = DamageContext::new(400).with_attacker(UnitId(u64::MAX)).with_source(17);
    let hit = hit.with_bypass(RuleBypass::INVINCIBILITY);
    let poison =
        Periodic::total(100, ms(300), ms(7000)).with_key(5).with_mode(StackMode::Strongest);
    let poison =
        poison.with_tags(DamageTag::POISON).with_attacker(UnitId(9)).with_source(1).with_team(4);
    unit.set_max_modifier(1, MaxModifier::new(Factor::percent(110), 40).lasting(ms(60_000)))?;
    unit.curses.set_for(7, Scale::new(Factor::percent(120)), ms(9000))?;
    unit.apply_compound(&[hit, hit.with_tags(DamageTag::FIRE)]);
    unit.apply_damage(&hit);
    unit.shield_pool.add(ShieldGrant::new(30).for_tags(DamageTag::FIRE).lasting(ms(4000)))?;
    unit.overheal.add_temp(11);
    unit.fading.add_temp(35);
    unit.apply_dot(poison.with_bypass(RuleBypass::ARMOR).bypassing_shields())?;
    unit.apply_dot(poison.with_bypass(RuleBypass::ARMOR).bypassing_shields())?;
    unit.apply_hot(Periodic::new(5, ms(250), Duration::MAX))?;
    unit.tick(ms(650) + Duration::from_secs(1) / 60);
    unit.grant_invincibility(ms(200))?;
    unit.lock_damage();
    Ok(unit.with_authority(AuthorityBinder::REMOTE))
}

#[test]
fn saves_in_format_1_load_as_the_unit_that_was_saved() {
    for (format, file) in FILES {
        assert_eq!(format.load(file), Ok(veteran().unwrap()), "{format:?}");
    }
}

#[test]
fn saves_are_still_written_in_format_1() {
    let squeezed =
        |bytes: &[u8]| -> String { String::from_utf8_lossy(bytes).split_whitespace().collect() };
    let [(_, json), _, (_, compact)] = FILES;
    let unit = veteran().unwrap();
    assert_eq!(squeezed(&Format::Json.save(&unit)), squeezed(json));
    assert_eq!(Format::Postcard.save(&unit), compact);
}
