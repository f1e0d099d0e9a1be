//! Format 2, which is the one written.

pub mod keys;
pub mod read;
pub mod sheets;
pub mod types;
pub mod write;
