use core::time::Duration;

use health_pipeline::prelude::*;
use serde::{Deserialize, Serialize};

use crate::everything::{Dice, Everything, Operation, for_each_seed};
use crate::formats::{Format, round_trips};

#[test]
fn a_unit_that_is_reloaded_at_every_step_fights_like_one_that_is_not() {
    for_each_seed(40, |dice| {
        let mut kept = [Everything::random(dice), Everything::random(dice)];
        let mut reloaded = kept;
        for _ in 0..40 {
            let operation = Operation::random(dice, &kept[0]);
            let [outcome, reloaded_outcome] =
                [&mut kept, &mut reloaded].map(|[unit, rival]| operation.apply(unit, rival));
            assert_eq!((outcome, kept), (reloaded_outcome, reloaded));
            if dice.one_in(3) {
                kept.reverse();
                reloaded.reverse();
            }
            reloaded[0] = dice.pick(&Format::ALL).round_trip(&reloaded[0]);
        }
    });
}

#[test]
fn a_save_survives_toml_and_ron_with_struct_names() {
    let unit = Everything::random(&mut Dice::new(3)).with_affinity(Affinity::new());
    assert_eq!(toml::from_str(&toml::to_string(&unit).unwrap()), Ok(unit));
    let named = ron::ser::PrettyConfig::new().struct_names(true);
    assert_eq!(ron::from_str(&ron::ser::to_string_pretty(&unit, named).unwrap()), Ok(unit));
}

#[health_pipeline(
    shields = [Rechargeable],
    effects = [Dot],
    handlers = [ExtraLife, MaxHealthModifiers = MaxHealthModifiers::new(MaxPolicy::KeepMissing)],
)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Hero;

#[test]
fn loading_does_not_clamp_before_the_modifiers_count() {
    let mut hero = Hero::new(100);
    hero.set_max_modifier(0, MaxModifier::flat(40)).unwrap();
    hero.take_damage(5);
    for mut loaded in round_trips(&hero) {
        assert_eq!((loaded.current(), loaded.max(), loaded.base_max()), (135, 140, 100));
        loaded.remove_max_modifier(0).unwrap();
        assert_eq!((loaded.current(), loaded.max()), (95, 100));
    }
}

#[test]
fn a_restored_maximum_loads_although_the_modifiers_do_not_explain_it() {
    let mut hero = Hero::new(100);
    hero.set_max_modifier(0, MaxModifier::flat(40)).unwrap();
    hero.restore_health(HealthSnapshot { max: 70, current: 90, dead: false });
    round_trips(&hero);
}

#[test]
fn a_save_keeps_shields_delays_pulses_and_spent_lives() {
    let seconds = Duration::from_secs_f64;
    let mut hero = Hero::new(100)
        .with_rechargeable(Rechargeable::new(50, 10, seconds(2.0)))
        .with_extra_life(ExtraLife::new(1, 60));
    hero.apply_damage(&DamageContext::new(500).bypassing_shields());
    hero.apply_dot(Periodic::new(7, seconds(4.0), seconds(8.0)).bypassing_shields()).unwrap();
    hero.take_damage(25);
    hero.tick(seconds(0.5));

    for mut loaded in round_trips(&hero) {
        assert_eq!((loaded.current(), loaded.extra_life.charges), (60, 0));
        loaded.tick(seconds(1.5));
        assert_eq!(loaded.rechargeable.points(), 25);
        loaded.tick(seconds(1.0));
        assert_eq!(loaded.rechargeable.points(), 35);
        loaded.tick(seconds(20.0));
        assert_eq!(loaded.current(), 60 - 2 * 7);

        let mut kept = hero.clone();
        kept.tick(seconds(22.5));
        assert_eq!(loaded, kept);
        assert!(loaded.take_damage(500).killed());
    }
}

#[test]
fn old_saves_load_after_parts_are_added_moved_and_enlarged() {
    #[health_pipeline(rules = [Armor], shields = [Capacity, Overheal], effects = [Dot<2>])]
    #[derive(Serialize)]
    struct Old;

    #[health_pipeline(
        rules = [Affinity, plate: Armor = Armor::flat(3), #[serde(alias = "armor")] hide: Option<Armor>],
        shields = [Overheal<Decay>, Capacity<Reduction>],
        effects = [Dot<8>],
    )]
    #[derive(Deserialize)]
    struct Later {
        kills: u32,
    }

    let mut old = Old::new(100).with_armor(Armor::flat(5)).with_capacity(Capacity::new(20));
    old.take_damage(15);
    old.apply_dot(Periodic::new(1, Duration::from_secs(1), Duration::MAX)).unwrap();
    for format in [Format::Json, Format::Ron] {
        let new: Later = format.load(&format.save(&old)).unwrap();
        assert_eq!((new.plate, new.hide), (Armor::flat(3), Some(Armor::flat(5))));
        assert_eq!((new.capacity.points(), new.kills), (10, 0));
        assert!(new.dot.iter().eq(old.dot.iter()));
    }
}
