//! What Undo and Redo would act on. Their labels and their keys both ask here, so the two always agree.

use super::room::Room;
use crate::encounter::{Deed, Revision};
use crate::report::log;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A half-typed entry.
    Typing,
    Roster,
    Encounter,
}

pub struct Undoable {
    pub target: Target,
    pub label: String,
}

pub fn next_undo(room: Room<'_>, is_typing: bool) -> Option<Undoable> {
    let typing = is_typing.then(|| Undoable { target: Target::Typing, label: "typing".into() });
    typing.or_else(|| latest(room, room.shelf.editor.undoable(), room.desk.journal.undoable()))
}

pub fn next_redo(room: Room<'_>, is_typing: bool) -> Option<Undoable> {
    latest(room, room.shelf.editor.redoable(), room.desk.journal.redoable()).filter(|_| !is_typing)
}

fn latest(Room { desk, .. }: Room<'_>, roster: Option<(String, Revision)>, edit: Option<Deed<'_>>) -> Option<Undoable> {
    Some(match (roster, edit) {
        (Some((label, at)), _) if at == desk.revision() => Undoable { target: Target::Roster, label },
        (_, Some(Deed::Named(label))) => Undoable { target: Target::Encounter, label: label.into() },
        (_, Some(Deed::Played(step))) => {
            Undoable { target: Target::Encounter, label: log::step_title(desk.state(), step) }
        }
        (_, None) => return None,
    })
}
