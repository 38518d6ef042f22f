use super::{Decay, Overheal};
use crate::saves::{Points, dripping_form, pool, saved_form};

saved_form! {
    [D] Overheal<D> where [D: Default], |shield| {
        max: Points [required] = Points(shield.pool.max()),
        points: Points [or Points(0)] = Points(shield.pool.points()),
        spill: bool [or false] = shield.pool.flag(),
        decay: D [or D::default()] = shield.decay,
    } => {
        let pool = pool(max, points)?;
        Ok(Overheal { pool: if spill { pool.flagged() } else { pool }, decay })
    }
}

dripping_form!(Decay, |decay| {} => |drip| { Ok(Decay { drip }) });
