//! Parts for `shields`.

mod capacity;
mod overheal;

pub use capacity::Capacity;
pub use overheal::Overheal;
