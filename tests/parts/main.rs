//! The built-in parts that need no clock.

mod armor_and_affinity;
mod attack_handlers;
mod crit;
mod heal_rules;
mod known_faults;
mod memory;
mod plain_data;
mod pools;
mod rules;
mod sizes;
mod support;
mod thresholds;
mod wrappers;
