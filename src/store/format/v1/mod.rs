//! Format 1, which has a shape of its own. It is turned into the latest format's types, and read as those are.

pub mod migrate;
pub mod types;
