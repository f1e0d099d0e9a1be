//! An encounter put into words, rows and series. Nothing here changes one.

pub mod board;
pub mod card;
mod deeds;
pub mod export;
pub mod gauges;
pub mod headings;
pub mod json;
pub mod log;
pub mod odds;
mod phrases;
pub mod rulebook;
pub mod story;
pub mod summary;
pub mod tally;
mod teller;
#[cfg(test)]
mod tests;
pub mod timeline;

pub use deeds::lasting;
