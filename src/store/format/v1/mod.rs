//! Format 1, which is read and never written.

pub mod read;
pub mod types;
