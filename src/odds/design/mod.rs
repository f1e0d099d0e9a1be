//! Finding an encounter that has a wanted chance and length: by adjusting the one that is there, or from nothing.

mod dials;
mod search;
mod suggest;
mod tune;

pub use self::dials::Locks;
pub use self::search::{Offer, Target};
pub use self::suggest::{Suggester, Suggestion, Wish};
pub use self::tune::tune;
