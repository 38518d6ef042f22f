//! The flags that a hit carries.

use bitflags::bitflags;

bitflags! {
    /// What kind of hit or heal this is. Games name further tags with [`custom`](Self::custom).
    ///
    /// ```
    /// use health_pipeline::prelude::*;
    ///
    /// const HOLY: DamageTag = DamageTag::custom(0);
    /// let smite = DamageContext::new(12).with_tags(HOLY | DamageTag::MELEE);
    /// assert!(smite.has_any(HOLY));
    /// ```
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct DamageTag: u32 {
        /// At close quarters.
        const MELEE = 1 << 0;
        /// From a distance.
        const RANGED = 1 << 1;
        /// Blades, blows and bullets.
        const PHYSICAL = 1 << 2;
        /// Fire.
        const FIRE = 1 << 3;
        /// Cold.
        const COLD = 1 << 4;
        /// Lightning.
        const LIGHTNING = 1 << 5;
        /// Poison.
        const POISON = 1 << 6;
        /// A critical hit.
        const CRIT = 1 << 7;
        /// Skips armor and affinity.
        const TRUE = 1 << 8;
        /// Sent back by its victim. It triggers neither thorns nor lifesteal.
        const REFLECT = 1 << 9;
        /// A pulse of an effect over time.
        const PERIODIC = 1 << 10;

        const _ = !0;
    }
}

impl DamageTag {
    /// How many tags a game can name itself.
    pub const CUSTOM_COUNT: u32 = 21;

    /// The game's own tag number `index`.
    ///
    /// # Panics
    /// If `index` is 21 or more. In a `const`, that is a compile error.
    pub const fn custom(index: u32) -> Self {
        assert!(index < Self::CUSTOM_COUNT, "custom damage tags are numbered 0 to 20");
        Self::from_bits_retain(1 << (u32::BITS - Self::CUSTOM_COUNT + index))
    }
}

bitflags! {
    /// The defences that a hit ignores.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct RuleBypass: u8 {
        /// Armor.
        const ARMOR = 1 << 0;
        /// Resistances, weaknesses and immunities.
        const AFFINITY = 1 << 1;
        /// Invincibility, but not damage locks.
        const INVINCIBILITY = 1 << 2;
    }
}
