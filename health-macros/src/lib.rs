//! The macros of `health-pipeline`.
