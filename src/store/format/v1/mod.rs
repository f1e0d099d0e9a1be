//! Format 1, whose types differ from those of later formats. A file is parsed into `types`, converted by `migrate` to
//! the latest format's types, and then read like any other file.

pub mod migrate;
pub mod types;
