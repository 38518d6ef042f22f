//! The plugin in an app without a window.

mod attacks;
mod death;
mod game;
mod reflection;
mod requests;
mod schedule;
mod time;
