//! What Undo and Redo would act on. Their labels and their keys both ask here, so the two always agree.

use super::app_data::AppData;
use crate::encounter::{EditLabel, Revision};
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

pub fn next_undo(data: AppData<'_>, is_typing: bool) -> Option<Undoable> {
    let typing = is_typing.then(|| Undoable { target: Target::Typing, label: "typing".into() });
    typing.or_else(|| latest(data, data.library.editor.undoable(), data.doc.journal.undoable()))
}

pub fn next_redo(data: AppData<'_>, is_typing: bool) -> Option<Undoable> {
    latest(data, data.library.editor.redoable(), data.doc.journal.redoable()).filter(|_| !is_typing)
}

fn latest(
    AppData { doc, .. }: AppData<'_>,
    roster: Option<(String, Revision)>,
    edit: Option<EditLabel<'_>>,
) -> Option<Undoable> {
    Some(match (roster, edit) {
        (Some((label, at)), _) if at == doc.revision() => Undoable { target: Target::Roster, label },
        (_, Some(EditLabel::Named(label))) => Undoable { target: Target::Encounter, label: label.into() },
        (_, Some(EditLabel::Played(step))) => {
            Undoable { target: Target::Encounter, label: log::step_title(doc.state(), step) }
        }
        (_, None) => return None,
    })
}
