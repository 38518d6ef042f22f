//! What the wrappers share.

/// The `HealthPart` methods that give the parts in these fields all of their hooks.
macro_rules! wraps {
    ($($($field:tt).+),+) => {
        #[inline(always)]
        fn visit_inner(&self, visitor: &mut impl health_core::PartVisitor) {
            $(visitor.visit(&self$(.$field)+);)+
        }

        #[inline(always)]
        fn visit_inner_mut(&mut self, visitor: &mut impl health_core::PartVisitorMut) {
            $(visitor.visit(&mut self$(.$field)+);)+
        }
    };
}

pub(crate) use wraps;
