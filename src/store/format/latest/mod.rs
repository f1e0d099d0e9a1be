//! The latest format: its plain types, and their conversions to and from the engine's.

pub mod campaign;
pub mod goals;
pub mod keys;
pub mod read;
pub mod read_state;
mod rolls;
pub mod sheets;
pub mod sides;
pub mod types;
mod victory;
pub mod write;
