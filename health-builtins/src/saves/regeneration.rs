use health_core::Carry;

use super::{RegenCeilingMode, Regeneration};
use crate::saves::{Invalid, Share, dripping_form, saved_form};

// At most one field is there. With none, the ceiling is the maximum.
saved_form! {
    RegenCeilingMode, |mode| {
        amount: i32 [optional] =
            if let Self::Amount(points) = *mode { Some(points) } else { None },
        share: Share [optional] =
            if let Self::Share(share) = *mode { Some(Share(share)) } else { None },
        segments: u32 [optional] =
            if let Self::Segments(count) = *mode { Some(count) } else { None },
    } => {
        match (amount, share, segments) {
            (None, None, None) => Ok(RegenCeilingMode::Max),
            (Some(points), None, None) => Ok(RegenCeilingMode::Amount(points)),
            (None, Some(share), None) => Ok(RegenCeilingMode::Share(share.0)),
            (None, None, Some(count)) => Ok(RegenCeilingMode::Segments(count)),
            _ => Err(Invalid("give only one of `amount`, `share` and `segments`")),
        }
    }
}

dripping_form! {
    Regeneration, |part| {
        enabled: bool [or true] = part.is_enabled(),
        ceiling: RegenCeilingMode [or RegenCeilingMode::Max] = part.ceiling,
        carry: Carry [or Carry::default()] = part.carry,
    } => |drip| { Ok(Regeneration { drip, carry, ceiling, disabled: !enabled }) }
}
