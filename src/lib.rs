//! Health for games.
#![no_std]

pub use health_builtins::*;
#[cfg(feature = "bulk")]
#[doc(inline)]
pub use health_bulk as bulk;
pub use health_core::*;
pub use health_macros::{HealthPart, health_pipeline};

/// What a game needs to declare units, hit them and write simple parts.
pub mod prelude {
    pub use health_builtins::*;
    pub use health_core::{
        AuthorityBinder, CritRoll, DamageContext, DamageRejectionReason, DamageResult, DamageRule,
        DamageRulePriority, DamageTag, EventSink, Factor, Flow, FollowUp, HealContext,
        HealRejectionReason, HealResult, HealRule, HealRulePriority, Healable, Health,
        HealthAuthority, HealthEvent, HealthLifecycle, HealthMutator, HealthPart, HealthPreview,
        HealthReadonly, HealthSnapshot, HealthSystem, HealthViews, HealthWriter, Incoming,
        MaxPolicy, Party, Rounding, RuleBypass, Shield, ShieldLevel, TimeMode, UnitId, attack,
        attack_compound,
    };
    pub use health_macros::{HealthPart, health_pipeline};
}

/// Runs the code in the manual's pages as doctests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../docs/built-ins.md")]
    struct BuiltIns;
    #[cfg(feature = "bulk")]
    #[doc = include_str!("../docs/bulk.md")]
    struct Bulk;
    #[doc = include_str!("../docs/numbers-and-time.md")]
    struct NumbersAndTime;
    #[doc = include_str!("../docs/pipeline.md")]
    struct Pipeline;
    #[doc = include_str!("../docs/recipes.md")]
    struct Recipes;
    #[cfg(feature = "serde")]
    #[doc = include_str!("../docs/saves.md")]
    struct Saves;
    #[doc = include_str!("../docs/writing-a-part.md")]
    struct WritingAPart;
}
