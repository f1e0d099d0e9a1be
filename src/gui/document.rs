//! The open encounter, with its file, its recovery copy and the data derived from it.

use crate::encounter::{Encounter, Journal, Order, Revision, Setup, State, Timestamp};
use crate::ids::{EncounterId, Identity};
use crate::refusal::Result;
use crate::report::log::Audience;
use crate::report::plot::{Chances, Source};
use crate::report::timeline::Timeline;
use crate::store::EncounterFile;
use crate::store::recovery::Autosave;

/// Extra state for an open encounter that is listed, which means that it is a member of the open campaign. Such an
/// encounter is saved as it changes.
#[derive(Default)]
pub struct Listed {
    /// Whether the encounter has been saved since it was opened. Only the first save keeps the file's old contents as
    /// an earlier version.
    pub has_version: bool,
    /// Whether a save has failed. If so, no more saves are tried automatically.
    pub is_stalled: bool,
    /// Whether the GM has been asked what to do with the campaign's unfinished encounters.
    pub has_asked: bool,
}

/// The encounter that the window has open.
pub struct Document {
    pub journal: Journal,
    pub timeline: Timeline,
    /// The file that the GM opened the encounter from or saved it to. This is never the recovery copy.
    pub file: Option<EncounterFile>,
    /// The encounter's identity, for as long as it has no file.
    pub identity_without_file: Identity,
    /// This is `Some` if the encounter is a member of the open campaign.
    pub listed: Option<Listed>,
    /// The revision that does not need saving: the one in the file, or that of an untouched example.
    pub saved: Option<Revision>,
    /// The worker that writes the recovery copy, which holds unsaved work in case of a crash.
    pub autosave: Option<Autosave>,
    /// If this is a copy that was made with "What if…", the document to go back to.
    pub original: Option<Box<Document>>,
    /// Why recovery copies are not being written, if they are not.
    pub recovery_error: Option<String>,
    /// The revision at the last call of [`Document::sync`], and whether that revision was saved.
    synced: Option<(Revision, bool)>,
    /// If the latest edit was typed, this holds the id of the visit to the text field (see [`Document::edit`]), and the
    /// revision that resulted.
    typing: Option<(egui::Id, Revision)>,
}

impl Document {
    /// Makes a document that counts as saved. Building its timeline is the slow part of opening an encounter, so this
    /// may be called on a worker.
    pub fn new(encounter: Encounter, file: Option<EncounterFile>) -> Self {
        let timeline = Timeline::of(&encounter);
        let journal = Journal::with_clock(encounter, Timestamp::now);
        let saved = Some(journal.revision());
        Self {
            journal,
            timeline,
            file,
            identity_without_file: Identity::fresh(),
            listed: None,
            saved,
            autosave: None,
            original: None,
            recovery_error: None,
            synced: None,
            typing: None,
        }
    }

    /// Makes a document that counts as unsaved from the start.
    pub fn unsaved(encounter: Encounter, file: Option<EncounterFile>) -> Self {
        Self { saved: None, ..Self::new(encounter, file) }
    }

    pub fn identity(&self) -> &Identity {
        self.file.as_ref().map_or(&self.identity_without_file, |file| &file.identity)
    }

    pub fn id(&self) -> EncounterId {
        self.identity().id
    }

    /// Updates the set-up of an encounter that has not begun, so that it has the campaign's current party. This alone
    /// does not count as an unsaved change.
    pub fn refresh(&mut self, setup: Setup) -> Result<()> {
        let was_saved = self.is_saved();
        self.journal.refresh(setup)?;
        if was_saved {
            self.saved = Some(self.revision());
        }
        Ok(())
    }

    pub fn encounter(&self) -> &Encounter {
        self.journal.encounter()
    }

    pub fn state(&self) -> &State {
        self.journal.state()
    }

    /// What the GM's graphs are drawn from.
    pub fn source<'a>(&'a self, chances: Option<&'a Chances>) -> Source<'a> {
        Source { encounter: self.encounter(), timeline: &self.timeline, chances, audience: Audience::Gm }
    }

    pub fn revision(&self) -> Revision {
        self.journal.revision()
    }

    pub fn is_saved(&self) -> bool {
        self.saved == Some(self.revision())
    }

    /// Whether the document is empty, so that there is nothing in it to go back to.
    pub fn is_blank(&self) -> bool {
        self.is_saved() && self.file.is_none() && self.state().cast.is_empty()
    }

    /// Why play cannot begin. It is `None` if play has begun or is ready to.
    pub fn not_ready(&self) -> Option<String> {
        if self.encounter().has_begun() { None } else { self.encounter().setup().ready().err().map(|cause| cause.0) }
    }

    /// Whether closing the document would lose work.
    pub fn is_at_risk(&self) -> bool {
        !self.is_saved() && self.recovery_error.is_some()
    }

    /// Brings the timeline and the recovery copy up to date.
    pub fn sync(&mut self) {
        if let Some(result) = self.autosave.as_ref().and_then(Autosave::report) {
            self.recovery_error = result.err().map(|error| error.to_string());
        }
        let now = (self.revision(), self.is_saved());
        if self.synced == Some(now) {
            return;
        }
        self.synced = Some(now);
        self.timeline.follow(self.journal.encounter());
        match &self.autosave {
            Some(autosave) if self.is_saved() => autosave.clear(),
            Some(autosave) => {
                autosave.keep(self.encounter(), self.identity(), self.file.as_ref().map(|file| file.path.as_path()))
            }
            None => {}
        }
    }

    /// Makes an edit. A `visit` identifies one stay of the focus in a text field. If the last edit came from the same
    /// visit, this edit replaces it, so that all the typing is one step of undo.
    pub fn edit(&mut self, visit: Option<egui::Id>, edit: impl FnOnce(&mut Journal) -> Result<()>) -> Result<()> {
        let replaces_last_edit = visit.is_some_and(|visit| self.typing == Some((visit, self.revision())));
        if replaces_last_edit {
            self.journal.apply(Order::Undo)?;
        }
        let before = self.revision();
        let outcome = edit(&mut self.journal);
        if replaces_last_edit && outcome.is_err() {
            self.journal.apply(Order::Redo)?;
        }
        self.typing = match visit {
            Some(visit) if self.revision() != before => Some((visit, self.revision())),
            _ => None,
        };
        outcome
    }
}

/// Returns the encounter with a new title, or with its old one if the new one is too long.
pub fn retitled(encounter: Encounter, title: impl FnOnce(&Setup) -> String) -> Encounter {
    let mut journal = Journal::new(encounter);
    let title = title(journal.encounter().setup());
    let _ = journal.prepare("", |setup| setup.title = title.trim_start_matches([':', ' ']).into());
    journal.encounter().clone()
}
