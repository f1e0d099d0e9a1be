//! An encounter put into words, rows and series. Nothing here changes one.

pub mod account;
pub mod board;
pub mod campaign;
pub mod card;
pub mod changes;
pub mod conflicts;
pub mod consequences;
mod events;
pub mod export;
pub mod forecast;
pub mod gauges;
pub mod glossary;
pub mod goals;
mod grades;
pub mod headings;
pub mod history;
pub mod idiom;
mod inputs;
pub mod json;
pub mod lesson;
pub mod log;
pub mod marks;
pub mod moves;
pub mod odds;
pub mod palette;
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
