//! How the helper methods of units reach a part.

use crate::PartError;
use health_core::{EventSink, HasPart, UnitHandle};

/// The part and the unit's listeners, if this copy of the unit may be changed.
#[inline]
pub(crate) fn authorized<P, I, H>(handle: &mut H) -> Result<(&mut P, impl EventSink), PartError>
where
    H: UnitHandle<Unit: HasPart<P, I>> + ?Sized,
{
    if !handle.has_authority() {
        return Err(PartError::AuthorityBlocked);
    }
    let (unit, events) = handle.split();
    Ok((unit.part_mut().ok_or(PartError::Absent)?, events))
}

/// As [`authorized`], for what a corpse cannot be given.
#[inline]
pub(crate) fn living<P, I, H>(handle: &mut H) -> Result<(&mut P, impl EventSink), PartError>
where
    H: UnitHandle<Unit: HasPart<P, I>> + ?Sized,
{
    let alive = handle.is_alive();
    let found = authorized(handle)?;
    if alive { Ok(found) } else { Err(PartError::TargetIsDead) }
}
