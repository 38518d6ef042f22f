//! The parts that ship with `health-pipeline`.
#![no_std]
