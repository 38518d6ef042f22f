use super::Dice;
use health_pipeline::prelude::*;

/// Every built-in part, in every role and wrapper that it has.
#[health_pipeline(
    rules = [
        Team,
        Crit,
        Execute,
        Affinity,
        Armor,
        plate: ForTags<Armor>,
        gear: Stack<Armor, 2>,
        curses: Stack<Scale, 3, AddedUp>,
        auras: Stack<Scale, 2, StrongestOnly>,
        round: Option<Round>,
        Clamp,
        NonLethal,
        Thresholds,
    ],
    outgoing = [power: Scale, precision: Crit],
    heal_rules = [AntiHeal, LowHealthBoost, blessings: Stack<HealingModifier, 2>, HealAbsorb],
    shields = [
        Reduction,
        wards: ShieldPool<3>,
        Overheal<Decay>,
        vest: ShieldShare<Capacity<Reduction>>,
        barrier: ShieldChain<(ShieldGate<Capacity>, Rechargeable)>,
        Rechargeable,
    ],
    effects = [Dot, Hot<2>, Regeneration],
    handlers = [
        Invincibility,
        Lifesteal,
        Thorns,
        ExtraLife,
        modifiers: MaxHealthModifiers<2>,
        combat: Option<CombatState>,
        LastDamage,
        Contributors,
    ],
    authority = AuthorityBinder,
)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Everything;

impl Everything {
    /// A unit with some of its parts set at random, and the rest harmless.
    pub(crate) fn random(dice: &mut Dice) -> Self {
        let unit = Self::new(dice.amount(400));
        unit.with_random_rules(dice).with_random_shields(dice).with_random_handlers(dice)
    }

    fn with_random_rules(self, dice: &mut Dice) -> Self {
        let crit = |d: &mut Dice| Crit::new(d.factor(100), d.factor(300), d.seed());
        let thresholds = |d: &mut Dice| {
            let plain = Thresholds::at([75, 50, 25].map(|percent| d.factor(percent)));
            d.pick(&[plain, plain.gated(), plain.once(), plain.gated().once()])
        };
        self.with_team(dice.maybe(3, |d| Team::new(d.key()).with_friendly_fire(d.factor(50))))
            .with_crit(dice.maybe(3, crit))
            .with_execute(dice.maybe(4, |d| Execute::new(d.factor(40))))
            .with_affinity(dice.maybe(2, |d| {
                Affinity::new().with(d.tags(), d.factor(200)).with(DamageTag::FIRE, d.factor(2))
            }))
            .with_armor(dice.maybe(2, |d| Armor::new(d.factor(50), d.amount(5))))
            .with_plate(dice.maybe(4, |d| ForTags::new(d.tags(), Armor::flat(d.amount(9)))))
            .with_gear(Stack::default().with_time_mode(dice.time_mode()))
            .with_round(dice.maybe(5, |d| Some(Round::new(d.rounding()))))
            .with_clamp(dice.maybe(5, |d| Clamp::new(d.amount(3), d.amount(200))))
            .with_non_lethal(dice.maybe(5, |d| NonLethal::new(d.tags())))
            .with_thresholds(dice.maybe(3, thresholds))
            .with_power(dice.maybe(3, |d| Scale::new(d.factor(200))))
            .with_precision(dice.maybe(3, crit))
            .with_anti_heal(dice.maybe(3, |d| AntiHeal::new(d.factor(100))))
            .with_low_health_boost(
                dice.maybe(3, |d| LowHealthBoost::new(d.factor(50), d.factor(200))),
            )
            .with_heal_absorb(dice.maybe(4, |d| HealAbsorb::new(d.amount(40))))
    }

    fn with_random_shields(self, dice: &mut Dice) -> Self {
        let reduction = |d: &mut Dice| Reduction::new(d.amount(3), d.factor(30));
        let rechargeable = |d: &mut Dice| {
            let smooth = Rechargeable::new(d.amount(40), d.amount(30), d.duration(3));
            let shield = if d.one_in(2) { smooth } else { smooth.with_step(d.duration(1)) };
            shield.with_time_mode(d.time_mode())
        };
        let overheal = |d: &mut Dice| {
            let smooth = Decay::per_second(d.amount(20)).with_time_mode(d.time_mode());
            let choices =
                [smooth, smooth.with_delay(d.duration(2)), smooth.with_step(d.duration(1))];
            Overheal::new(d.amount(60)).with_spill().with_decay(d.pick(&choices))
        };
        self.with_reduction(dice.maybe(4, reduction))
            .with_wards(ShieldPool::default().with_time_mode(dice.time_mode()))
            .with_overheal(dice.maybe(2, overheal))
            .with_vest(dice.maybe(4, |d| {
                let vest = Capacity::new(d.amount(50)).with_reduction(reduction(d));
                ShieldShare::new(d.factor(100), d.rounding(), vest)
            }))
            .with_barrier(dice.maybe(4, |d| {
                ShieldChain::new((ShieldGate::new(Capacity::new(d.amount(20))), rechargeable(d)))
            }))
            .with_rechargeable(dice.maybe(2, rechargeable))
    }

    fn with_random_handlers(self, dice: &mut Dice) -> Self {
        let regeneration = |d: &mut Dice| {
            let smooth = Regeneration::per_second(d.amount(30));
            let stepped = Regeneration::every(d.amount(30), d.duration(2));
            let choices = [smooth, smooth.with_delay(d.duration(3)), stepped];
            d.pick(&choices).with_ceiling(d.ceiling()).with_time_mode(d.time_mode())
        };
        let invincibility = |d: &mut Dice| {
            let windows = Invincibility::after_hit(d.duration(1)).with_revive_window(d.duration(1));
            windows.with_time_mode(d.time_mode())
        };
        let combat = CombatState::new(dice.duration(4)).with_time_mode(dice.time_mode());
        let modifiers = MaxHealthModifiers::default().with_policy(dice.policy());
        self.with_dot(Dot::new().with_time_mode(dice.time_mode()))
            .with_hot(Hot::default().with_time_mode(dice.time_mode()))
            .with_regeneration(dice.maybe(2, regeneration))
            .with_invincibility(dice.maybe(3, invincibility))
            .with_lifesteal(dice.maybe(2, |d| Lifesteal::new(d.factor(100))))
            .with_thorns(dice.maybe(2, |d| Thorns::new(d.factor(100)).with_flat(d.amount(5))))
            .with_extra_life(dice.maybe(2, |d| ExtraLife::new(d.below(3), d.amount(50))))
            .with_modifiers(modifiers.with_time_mode(dice.time_mode()))
            .with_combat((!dice.one_in(8)).then_some(combat))
    }
}
