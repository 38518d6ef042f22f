//! Calls a hook on every part of a unit, those inside wrappers too.

use crate::wiring::{Field, FieldVisitor};
use crate::{EventSink, Health, HealthPart, PartVisitor, PartVisitorMut};

/// A closure that is generic over the part's type: `each_part!(ref unit, [], |part, x: &'a X| ..)`
/// captures the local `x`. The brackets declare the type parameters that the captures need.
macro_rules! each_part {
    (ref $unit:expr, $($rest:tt)*) => {
        $crate::walk::each_part!(@PartVisitor, &P, $unit, $($rest)*)
    };
    (mut $unit:expr, $($rest:tt)*) => {
        $crate::walk::each_part!(@PartVisitorMut, &mut P, $unit, $($rest)*)
    };
    (@$Visitor:ident, $Part:ty, $unit:expr, [$($T:ident: $($bound:tt)*)?],
        |$part:ident $(, $name:ident: $ty:ty)*| $body:expr
    ) => {{
        struct Hook<'a, $($T)?> {
            $($name: $ty,)*
            lifetime: core::marker::PhantomData<&'a ()>,
        }
        #[inline(always)]
        #[allow(clippy::extra_unused_lifetimes)]
        fn call<'a, P: $crate::HealthPart, $($T: $($bound)*)?>($part: $Part $(, $name: $ty)*) {
            $body
        }
        impl<$($T: $($bound)*)?> $crate::$Visitor for Hook<'_, $($T)?> {
            #[inline(always)]
            fn visit<P: $crate::HealthPart>(&mut self, part: $Part) {
                if P::HAS_HOOKS {
                    call(part $(, self.$name)*);
                    $crate::walk::each_part!(@inner $Visitor, part, self);
                }
            }
        }
        let hook = Hook { $($name,)* lifetime: core::marker::PhantomData };
        $crate::HealthUnit::visit_parts(&mut $crate::walk::Walk { unit: $unit, hook });
    }};
    (@inner PartVisitor, $part:ident, $hook:ident) => { $part.visit_inner($hook) };
    (@inner PartVisitorMut, $part:ident, $hook:ident) => { $part.visit_inner_mut($hook) };
}

pub(crate) use each_part;

/// Shows each of a unit's fields to `hook`.
pub(crate) struct Walk<R, H> {
    pub(crate) unit: R,
    pub(crate) hook: H,
}

impl<U, H: PartVisitor> FieldVisitor<U> for Walk<&U, H> {
    #[inline(always)]
    fn part<P: HealthPart, const I: usize>(&mut self)
    where
        U: Field<P, I>,
    {
        if P::HAS_HOOKS {
            self.hook.visit(U::get(self.unit));
        }
    }
}

impl<U, H: PartVisitorMut> FieldVisitor<U> for Walk<&mut U, H> {
    #[inline(always)]
    fn part<P: HealthPart, const I: usize>(&mut self)
    where
        U: Field<P, I>,
    {
        if P::HAS_HOOKS {
            self.hook.visit(U::get_mut(self.unit));
        }
    }
}

/// A hook whose answer runs the pipeline, so that the part must be released first.
pub(crate) trait Question {
    type Answer;

    fn ask<P: HealthPart>(
        &self,
        part: &mut P,
        health: &Health,
        events: &mut impl EventSink,
    ) -> Option<Self::Answer>;
}

/// An answer, and the place to resume: a field and the parts inside it are numbered from 0.
pub(crate) struct Reply<A> {
    pub(crate) answer: A,
    pub(crate) place: usize,
    pub(crate) is_last: bool,
}

/// Asks `field` and the parts inside it, from place `from` on, until one answers.
#[inline(always)]
pub(crate) fn first_reply<P: HealthPart, Q: Question>(
    field: &mut P,
    from: usize,
    question: &Q,
    health: &Health,
    events: &mut impl EventSink,
) -> Option<Reply<Q::Answer>> {
    let mut seek = Seek { question, health, events, from, seen: 0, found: None };
    seek.visit(field);
    let (place, answer) = seek.found?;
    Some(Reply { answer, place, is_last: place.wrapping_add(1) == seek.seen })
}

struct Seek<'a, Q: Question, S> {
    question: &'a Q,
    health: &'a Health,
    events: &'a mut S,
    from: usize,
    seen: usize,
    found: Option<(usize, Q::Answer)>,
}

impl<Q: Question, S: EventSink> PartVisitorMut for Seek<'_, Q, S> {
    #[inline(always)]
    fn visit<P: HealthPart>(&mut self, part: &mut P) {
        if !P::HAS_HOOKS {
            return;
        }
        if self.found.is_none()
            && self.seen >= self.from
            && let Some(answer) = self.question.ask(part, self.health, self.events)
        {
            self.found = Some((self.seen, answer));
        }
        self.seen = self.seen.wrapping_add(1);
        part.visit_inner_mut(self);
    }
}
