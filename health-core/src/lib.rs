//! The core of `health-pipeline`.
#![no_std]
