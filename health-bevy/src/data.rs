//! Where a unit's `data = T` comes from.

use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemParam, SystemParamItem};

/// Data that the plugin can lend to a unit's parts: `()`, or any [`Resource`].
///
/// `Marker` only tells the two apart, and is inferred.
#[diagnostic::on_unimplemented(
    message = "the unit's data, `{Self}`, is not a resource",
    note = "add `#[derive(Resource)]` to it, and insert it into the app"
)]
pub trait UnitData<Marker>: Sized {
    #[doc(hidden)]
    type Param: SystemParam + 'static;

    #[doc(hidden)]
    fn get<'a>(param: &'a SystemParamItem<'_, '_, Self::Param>) -> Option<&'a Self>;
}

impl UnitData<()> for () {
    type Param = ();

    #[inline]
    fn get(param: &()) -> Option<&()> {
        Some(param)
    }
}

/// The `Marker` of data that is a resource.
pub enum FromResource {}

#[diagnostic::do_not_recommend]
impl<R: Resource> UnitData<FromResource> for R {
    type Param = Option<Res<'static, R>>;

    #[inline]
    fn get<'a>(param: &'a SystemParamItem<'_, '_, Self::Param>) -> Option<&'a R> {
        param.as_deref()
    }
}
