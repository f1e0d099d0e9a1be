//! The open encounter, with its file, its recovery copy and what is drawn from it.

use crate::encounter::{Encounter, Journal, Order, Revision, Setup, State};
use crate::ids::{EncounterId, Identity};
use crate::refusal::Result;
use crate::report::log::Audience;
use crate::report::plot::{Chances, Source};
use crate::report::timeline::Timeline;
use crate::store::EncounterFile;
use crate::store::recovery::Autosave;

/// How the open encounter stands as a member of the open campaign. Such an encounter is saved as it changes.
#[derive(Default)]
pub struct Listed {
    /// It has been saved since it was opened, so what it held then is among its earlier versions.
    pub has_version: bool,
    /// A save has failed, and no more are tried unasked.
    pub is_stalled: bool,
    /// The GM has been asked what to do with the campaign's unfinished encounters.
    pub has_asked: bool,
}

pub struct Document {
    pub journal: Journal,
    pub timeline: Timeline,
    /// The GM's own file.
    pub file: Option<EncounterFile>,
    /// Which encounter it is, until it has a file.
    pub unfiled: Identity,
    pub listed: Option<Listed>,
    /// The revision that needs no keeping: the file's, or an untouched example's.
    pub saved: Option<Revision>,
    pub autosave: Option<Autosave>,
    /// Why recovery copies are not being written, if they are not.
    pub recovery_error: Option<String>,
    /// The revision that the timeline and the recovery copy have, and whether it was saved.
    synced: Option<(Revision, bool)>,
    /// The visit to a text field that made the latest edit, and the revision that it made.
    typing: Option<(egui::Id, Revision)>,
}

impl Document {
    /// Does the slow part of opening, so it can be made on a worker.
    pub fn new(encounter: Encounter, file: Option<EncounterFile>) -> Self {
        let (timeline, journal) = (Timeline::of(&encounter), Journal::new(encounter));
        let saved = Some(journal.revision());
        Self {
            journal,
            timeline,
            file,
            unfiled: Identity::fresh(),
            listed: None,
            saved,
            autosave: None,
            recovery_error: None,
            synced: None,
            typing: None,
        }
    }

    pub fn unsaved(encounter: Encounter, file: Option<EncounterFile>) -> Self {
        Self { saved: None, ..Self::new(encounter, file) }
    }

    pub fn identity(&self) -> &Identity {
        self.file.as_ref().map_or(&self.unfiled, |file| &file.identity)
    }

    pub fn id(&self) -> EncounterId {
        self.identity().id
    }

    /// Gives an encounter that has not begun a set-up with the party as it stands. That alone is nothing to save.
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

    /// Whether there is nothing on it to go back to.
    pub fn is_blank(&self) -> bool {
        self.is_saved() && self.file.is_none() && self.state().cast.is_empty()
    }

    /// Why play cannot begin, if it has not and cannot.
    pub fn not_ready(&self) -> Option<String> {
        if self.encounter().has_begun() { None } else { self.encounter().setup().ready().err().map(|cause| cause.0) }
    }

    /// Whether closing it would lose work.
    pub fn is_at_risk(&self) -> bool {
        !self.is_saved() && self.recovery_error.is_some()
    }

    /// Brings the timeline and the recovery copy up to date.
    pub fn sync(&mut self) {
        if let Some(result) = self.autosave.as_ref().and_then(Autosave::report) {
            self.recovery_error = result.err().map(|error| error.to_string());
        }
        let now = (self.revision(), self.is_saved());
        if self.synced.replace(now) == Some(now) {
            return;
        }
        self.timeline.follow(self.journal.encounter());
        match &self.autosave {
            Some(autosave) if self.is_saved() => autosave.clear(),
            Some(autosave) => {
                autosave.keep(self.encounter(), self.identity(), self.file.as_ref().map(|file| file.path.as_path()))
            }
            None => {}
        }
    }

    /// Makes an edit. If the same `visit` to a text field made the last one, this one takes its place.
    pub fn edit(&mut self, visit: Option<egui::Id>, edit: impl FnOnce(&mut Journal) -> Result<()>) -> Result<()> {
        let again = visit.is_some_and(|visit| self.typing == Some((visit, self.revision())));
        if again {
            self.journal.apply(Order::Undo)?;
        }
        let before = self.revision();
        let outcome = edit(&mut self.journal);
        if again && outcome.is_err() {
            self.journal.apply(Order::Redo)?;
        }
        self.typing = visit.filter(|_| self.revision() != before).map(|visit| (visit, self.revision()));
        outcome
    }
}

/// The encounter under another title or, if that is too long, under its own.
pub fn retitled(encounter: Encounter, title: impl FnOnce(&Setup) -> String) -> Encounter {
    let mut journal = Journal::new(encounter);
    let title = title(journal.encounter().setup());
    let _ = journal.prepare("", |setup| setup.title = title.trim_start_matches([':', ' ']).into());
    journal.encounter().clone()
}
