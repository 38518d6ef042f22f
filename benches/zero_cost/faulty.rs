//! Knights with one flaw each, which prove that every check can fail.

use crate::workload::knight::Knight;
use health_pipeline::prelude::*;
use std::hint::black_box;

macro_rules! faulty {
    ($($name:ident: |$hit:ident| $flaw:expr;)*) => {$(
        #[unsafe(no_mangle)]
        #[inline(never)]
        pub(crate) fn $name(unit: &mut Knight, $hit: &DamageContext) -> DamageResult {
            black_box($flaw);
            unit.apply_damage($hit)
        }
    )*};
}

faulty! {
    wasteful_hit: |hit| hit.multiplier();
    allocating_hit: |hit| Box::new(hit.raw());
    indirect_hit: |hit| black_box::<fn(i32) -> i32>(i32::signum)(hit.raw());
    panicking_hit: |hit| 100 / hit.raw();
}
