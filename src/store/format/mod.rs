//! The file formats. They have plain types of their own, so the engine's can change freely.
//!
//! Every released format is read, by migrating it to the latest. Only the latest is written.

mod campaign;
mod convert;
mod document;
mod encounter;
pub(super) mod latest;
mod lists;
mod notation;
pub(super) mod v1;
mod v2;

pub use campaign::{read_campaign, write_campaign};
pub use document::{LATEST, Place, damage_at, number};
#[cfg(any(test, feature = "unstable"))]
pub use encounter::write;
pub use encounter::{Writer, read, read_identified};
pub use lists::{read_house_rules, read_recent, read_roster, write_house_rules, write_recent, write_roster};
