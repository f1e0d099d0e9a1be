//! The pages of the window.

use crate::encounter::Encounter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Start,
    Campaign,
    Prepare,
    Fight,
    Review,
    Odds,
}

impl View {
    /// The best view to open an encounter in.
    pub fn of(encounter: &Encounter) -> Self {
        if encounter.has_begun() { Self::Fight } else { Self::Prepare }
    }
}
