//! The units and the table of the `bulk` benchmark.
#![allow(unreachable_pub, reason = "as in `workload`")]

pub mod table;
pub mod units;
