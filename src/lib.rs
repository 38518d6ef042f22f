//! Health for games.
#![no_std]
