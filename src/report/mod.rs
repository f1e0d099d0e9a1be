//! Puts encounters and campaigns into words, tables, graphs and exports. Nothing here changes them.
//!
//! Some words recur throughout:
//! - To *tell* something is to put it into sentences for an audience, which is the GM or the players.
//! - A fighter's *place* is their index, 0 or 1, in the pair who share an exchange.
//! - A *card* is one character at a glance, and a *chip* is a short label on it, such as "riding +2".
//! - A *gauge* is a quantity that is plotted for each character, such as their bonus or their risk.
//! - To *cover* a text is to take the secret names out of it, so that the players may read it.

pub mod account;
pub mod board;
pub mod campaign;
pub mod card;
pub mod changes;
pub mod conflicts;
pub mod consequences;
mod costly;
mod events;
pub mod export;
pub mod forecast;
pub mod gauges;
pub mod glossary;
pub mod goals;
mod grades;
pub mod headings;
pub mod heroes;
pub mod history;
mod hits;
pub mod idiom;
mod inputs;
pub mod json;
pub mod lesson;
pub mod log;
pub mod luck;
pub mod marks;
pub mod moves;
pub mod odds;
pub mod palette;
pub mod past;
pub mod phrases;
pub mod plans;
pub mod players;
pub mod plot;
mod prose;
pub mod quick_rolls;
pub mod recap;
pub mod remedies;
mod rulings;
pub mod safe_text;
pub mod secret_names;
pub mod story;
pub mod summary;
pub mod systems;
pub mod tally;
#[cfg(test)]
mod tests;
pub mod timeline;
pub mod tint;
pub mod tracks;

pub use inputs::lasting;
