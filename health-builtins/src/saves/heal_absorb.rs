use health_core::Remainder;

use super::HealAbsorb;
use crate::saves::{Points, saved_form};

saved_form!(HealAbsorb { points: i32 as Points, remainder: Remainder });
