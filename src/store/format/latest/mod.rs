//! The latest format: its plain types, and their conversions to and from the engine's.

pub mod campaign;
pub mod keys;
pub mod read;
pub mod sheets;
pub mod types;
mod victory;
pub mod write;
