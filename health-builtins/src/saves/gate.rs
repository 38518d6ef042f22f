use super::ShieldGate;
use crate::saves::saved_form;

saved_form! {
    [S] ShieldGate<S>, |gate| {
        inner: S [required] = gate.inner,
        broke_in_swing: bool [or false] = gate.broke_in_swing,
    } => { Ok(ShieldGate { inner, broke_in_swing }) }
}
