//! Read-only access to the app's data.

use super::desk::Desk;
use super::shelf::Shelf;

/// What a view or a dialog can see.
#[derive(Clone, Copy)]
pub struct Room<'a> {
    pub desk: &'a Desk,
    pub shelf: &'a Shelf,
}
