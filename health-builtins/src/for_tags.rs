use crate::shields::offer_part;
use crate::wrapper::wraps;
use core::hint::select_unpredictable;
use health_core::{
    DamageContext, DamageRuleWith, DamageTag, Flow, HealContext, HealRuleWith, Health, HealthPart,
    Incoming, IncomingOnly, ShieldLevel, ShieldWith,
};

/// Any rule, heal rule or shield, for some tags only.
///
/// The part runs for a hit or heal that has at least one of the tags. `DamageTag::all()` stands for
/// every hit, untagged ones too. The part keeps its priority, and its hooks still see everything:
/// [`Thorns`](crate::Thorns) and [`Lifesteal`](crate::Lifesteal) have a `for_tags` of their own.
///
/// ```
/// use health_pipeline::prelude::*;
///
/// #[health_pipeline(rules = [plate: ForTags<Armor>], shields = [fire_ward: ForTags<Capacity>])]
/// struct Paladin;
///
/// let mut paladin = Paladin::new(100)
///     .with_plate(Armor::flat(5).for_tags(DamageTag::PHYSICAL))
///     .with_fire_ward(ForTags::new(DamageTag::FIRE, Capacity::new(8)));
/// let mut lost = |tags| paladin.apply_damage(&DamageContext::new(20).with_tags(tags)).final_applied();
/// assert_eq!([DamageTag::PHYSICAL, DamageTag::COLD, DamageTag::FIRE].map(&mut lost), [15, 20, 12]);
/// ```
#[doc(alias = "TagFilter", alias = "TaggedShield")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ForTags<P> {
    /// The tags that the part runs for.
    pub tags: DamageTag,
    /// The part.
    pub inner: P,
}

impl<P> ForTags<P> {
    /// `inner`, for hits or heals with any of `tags`.
    #[inline]
    pub const fn new(tags: DamageTag, inner: P) -> Self {
        Self { tags, inner }
    }
}

/// The part's default, for every hit.
impl<P: Default> Default for ForTags<P> {
    #[inline]
    fn default() -> Self {
        Self::new(DamageTag::all(), P::default())
    }
}

/// Whether a part for the tags `wanted` runs for a hit with `tags`.
#[inline(always)]
pub(crate) const fn selects(wanted: DamageTag, tags: DamageTag) -> bool {
    (wanted.bits() & tags.bits() != 0) | (wanted.bits() == u32::MAX)
}

impl<P: HealthPart> HealthPart for ForTags<P> {
    const HAS_HOOKS: bool = P::HAS_HOOKS;

    wraps!(inner);
}

impl<R: IncomingOnly> IncomingOnly for ForTags<R> {}

macro_rules! filtered_rule {
    ($Rule:ident, $Context:ty) => {
        impl<D, R: $Rule<D>> $Rule<D> for ForTags<R> {
            const PRIORITY: i32 = R::PRIORITY;

            #[inline(always)]
            fn apply_with(&mut self, context: &mut $Context, health: &Health, data: &D) -> Flow {
                if selects(self.tags, context.tags()) {
                    self.inner.apply_with(context, health, data)
                } else {
                    Flow::Continue
                }
            }
        }
    };
}

filtered_rule!(DamageRuleWith, DamageContext);
filtered_rule!(HealRuleWith, HealContext);

impl<D, S: ShieldWith<D>> ShieldWith<D> for ForTags<S> {
    const ACCEPTS_EMPTY: bool = true;

    #[inline(always)]
    fn absorb_with(
        &mut self,
        damage: &mut Incoming,
        hit: &DamageContext,
        victim: &Health,
        data: &D,
    ) {
        let points = select_unpredictable(selects(self.tags, hit.tags()), damage.remaining(), 0);
        offer_part(&mut self.inner, points, damage, hit, victim, data);
    }

    #[inline(always)]
    fn level(&self) -> ShieldLevel {
        self.inner.level()
    }
}
