//! Finding an encounter that has a wanted win chance and length, either by adjusting a set-up or by suggesting new
//! foes.

mod dials;
mod search;
mod suggest;
mod tune;

pub use self::dials::Locks;
pub use self::search::{Offer, Target};
pub use self::suggest::{Suggester, Suggestion, Wish};
pub use self::tune::tune;
