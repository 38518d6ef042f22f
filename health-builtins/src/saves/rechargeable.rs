use super::Rechargeable;
use crate::saves::{Points, dripping_form, pool};

dripping_form! {
    Rechargeable, |shield| {
        max: Points [required] = Points(shield.max()),
        points: Points [or max] = Points(shield.points()),
    } => |drip| { Ok(Rechargeable { pool: pool(max, points)?, drip }) }
}
