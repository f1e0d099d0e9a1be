//! Decides what Undo and Redo would act on. Both the buttons' labels and the commands use this module, so they always
//! agree.

use super::app_data::AppData;
use super::editor::Direction;
use super::view::View;
use crate::encounter::{EditLabel, Input, Revision};
use crate::report::log;

/// The thing that Undo or Redo would change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A half-typed entry.
    Typing,
    Roster,
    Campaign,
    Encounter,
}

/// A change that can be undone or redone, with the words that name it on the button.
pub struct Undoable {
    pub target: Target,
    pub label: String,
}

/// What Undo or Redo would act on. While an entry is half typed, Undo clears it and there is nothing to redo.
pub fn next(direction: Direction, data: AppData<'_>, is_typing: bool) -> Option<Undoable> {
    let edit = match direction {
        Direction::Undo if is_typing => return Some(Undoable { target: Target::Typing, label: "typing".into() }),
        Direction::Redo if is_typing => return None,
        Direction::Undo => data.doc.journal.undoable(),
        Direction::Redo => data.doc.journal.redoable(),
    };
    let campaign = data.library.campaign.as_ref().and_then(|editor| editor.next(direction));
    latest(data, campaign, data.library.editor.next(direction), edit)
}

/// Picks the latest of a change to the campaign, a change to the roster and an edit to the encounter. `campaign` and
/// `roster` each hold the change's label, and the encounter's revision when it was made. If the encounter is still at
/// that revision, the change came after its last edit.
fn latest(
    AppData { doc, view, .. }: AppData<'_>,
    campaign: Option<(String, Revision)>,
    roster: Option<(String, Revision)>,
    edit: Option<EditLabel<'_>>,
) -> Option<Undoable> {
    // On the campaign's page, only the campaign's changes are undone. Elsewhere, if both the roster and the campaign
    // have changed since the last edit, the roster's change is undone first.
    let is_since_last_edit =
        |change: &Option<(String, Revision)>| change.as_ref().is_some_and(|(_, at)| *at == doc.revision());
    if view == View::Campaign || (is_since_last_edit(&campaign) && !is_since_last_edit(&roster)) {
        return campaign.map(|(label, _)| Undoable { target: Target::Campaign, label });
    }
    Some(match (roster, edit) {
        (Some((label, at)), _) if at == doc.revision() => Undoable { target: Target::Roster, label },
        (_, Some(EditLabel::Named(label))) => Undoable { target: Target::Encounter, label: label.into() },
        (_, Some(EditLabel::Played(steps))) => {
            let label = match steps.iter().filter(|step| matches!(step.input, Input::Dice { .. })).count() {
                rolls @ 2.. => format!("{rolls} rolls"),
                _ => log::step_title(doc.state(), steps.first()?),
            };
            Undoable { target: Target::Encounter, label }
        }
        (_, None) => return None,
    })
}
