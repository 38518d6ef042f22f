//! Compiles a loop once per instruction set, and picks among them at run time.

use multiversion::{multiversion, target::target_cfg_f};

/// The instructions that a [`Crowd`](crate::Crowd)'s loops use, from narrowest to widest. All give
/// the same results.
///
/// ```
/// use health_pipeline::bulk::InstructionSet;
///
/// println!("crowds run on {:?}", InstructionSet::detect());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum InstructionSet {
    /// Whatever the program was compiled for: by default SSE2 on x86-64, and NEON on aarch64.
    Baseline,
    /// AVX2.
    Avx2,
    /// AVX-512, on Ice Lake, Zen 4 and later. Earlier processors slow down when they use it.
    Avx512,
}

impl InstructionSet {
    /// The widest that this processor has.
    pub fn detect() -> Self {
        Self::Avx512.run(&(), &(), |used, (), ()| used)
    }

    /// Runs `work` on the widest available set up to this one, and tells it which that is. Only
    /// code that is inlined into `work` benefits.
    ///
    /// `a` and `b` are handed through to it. As arguments, and not captures, the optimiser knows
    /// that no store changes them.
    #[inline(always)]
    pub(crate) fn run<A: ?Sized, B: ?Sized, R>(
        self,
        a: &A,
        b: &B,
        work: impl FnOnce(Self, &A, &B) -> R,
    ) -> R {
        match self {
            Self::Avx512 => avx512(a, b, work),
            Self::Avx2 => avx2(a, b, work),
            Self::Baseline => baseline(a, b, work),
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl+avx512vbmi2+bmi1+bmi2+popcnt"))]
fn avx512<A: ?Sized, B: ?Sized, R>(
    a: &A,
    b: &B,
    work: impl FnOnce(InstructionSet, &A, &B) -> R,
) -> R {
    if target_cfg_f!(target_feature = "avx512f") {
        work(InstructionSet::Avx512, a, b)
    } else {
        avx2(a, b, work)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt", "x86+avx2+bmi1+bmi2+popcnt"))]
fn avx2<A: ?Sized, B: ?Sized, R>(
    a: &A,
    b: &B,
    work: impl FnOnce(InstructionSet, &A, &B) -> R,
) -> R {
    if target_cfg_f!(target_feature = "avx2") {
        work(InstructionSet::Avx2, a, b)
    } else {
        baseline(a, b, work)
    }
}

#[inline(never)]
fn baseline<A: ?Sized, B: ?Sized, R>(
    a: &A,
    b: &B,
    work: impl FnOnce(InstructionSet, &A, &B) -> R,
) -> R {
    work(InstructionSet::Baseline, a, b)
}
