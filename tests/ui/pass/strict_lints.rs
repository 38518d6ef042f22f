//! Unused builders, undocumented entries and private parts, under lints that cannot be allowed.
#![forbid(
    dead_code,
    elided_lifetimes_in_paths,
    let_underscore_drop,
    missing_docs,
    non_snake_case,
    non_upper_case_globals,
    private_bounds,
    private_interfaces,
    single_use_lifetimes,
    trivial_casts,
    unreachable_pub,
    unsafe_code,
    unused_imports,
    unused_mut,
    unused_qualifications,
    unused_results,
    unused_variables
)]
#![deny(warnings)]

use health_pipeline::prelude::*;

#[derive(Clone, Default, HealthPart)]
struct Secret<T = ()>(T);

/// Public, with a private part.
#[health_pipeline(
    rules = [Armor, #[when(|unit, _| unit.is_full())] Affinity],
    outgoing = [],
    heal_rules = [],
    shields = [Capacity],
    handlers = [Secret],
    authority = AuthorityBinder,
)]
#[derive(Clone)]
pub struct Knight;

/// Public, with a private generic part.
#[health_pipeline(handlers = [Secret<T>])]
pub struct Chest<T>;

mod inner {
    #[health_pipeline::health_pipeline(rules = [super::Armor], outgoing = [blunt: super::Armor])]
    pub(crate) struct Barrel;
}

fn main() {
    assert!(inner::Barrel::new(1).is_alive());
}
