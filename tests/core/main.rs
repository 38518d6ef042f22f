//! The pipeline's guarantees, tested through the public API with small parts of our own.

mod attack;
mod authority;
mod cases;
mod clock;
mod compound;
mod damage;
mod death;
mod follow_ups;
mod healing;
mod hooks;
mod numbers;
mod parts;
mod previews;
mod properties;
mod support;
mod unit;
mod values;
mod views;
