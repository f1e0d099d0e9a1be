//! Read-only access to the app's data.

use super::document::Document;
use super::library::Library;

/// What a view or a dialog can see.
#[derive(Clone, Copy)]
pub struct AppData<'a> {
    pub doc: &'a Document,
    pub library: &'a Library,
}
