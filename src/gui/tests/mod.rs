//! The real app, driven by its labels.
