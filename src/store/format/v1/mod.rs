//! Format 1, which is read and never written.

mod read;
pub mod types;
