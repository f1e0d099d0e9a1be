//! Whose colour something is drawn in.

use crate::encounter::State;
use crate::rules::fighter::{Id, Side};

/// All that decides the colour of someone's name, in any palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tint {
    pub(super) side: Side,
    /// The character's own colour as red, green and blue, which is used in place of their side's.
    pub(super) own: Option<[u8; 3]>,
}

impl Tint {
    pub fn of(state: &State, id: Id) -> Self {
        state
            .cast
            .get(id.index())
            .map(|member| Self { side: member.part.side, own: member.sheet.colour })
            .unwrap_or_default()
    }
}
