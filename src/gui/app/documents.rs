//! Changing which encounter is open.

use super::{App, Views};
use crate::encounter::Encounter;
use crate::gui::action::Action;
use crate::gui::document::{Document, retitled};
use crate::gui::task;
use crate::gui::view::View;
use crate::report::summary;
use crate::store::recovery::{Autosave, Claim};

impl App {
    /// Opens an encounter as unsaved work.
    pub(in crate::gui) fn begin(&mut self, encounter: Encounter, view: View) {
        self.set_document(Document::unsaved(encounter, None), None, view);
    }

    /// Replaces the open document. The old encounter is not lost: unless it was saved, its recovery copy stays on the
    /// start page.
    pub(super) fn set_document(&mut self, doc: Document, adopt: Option<Claim>, view: View) {
        let old = self.swap_document(doc, adopt);
        if !old.is_saved() && old.recovery_error.is_none() {
            let text = format!("{} was not saved, and is kept on the start page.", summary::title(old.encounter()));
            self.notify(text, Some(("Start page", Action::Show(View::Start).into())));
        }
        drop(old);
        self.find_listing();
        self.show(view);
        if view == View::Fight {
            self.ask_about_unfinished();
        }
    }

    /// Opens a copy of the encounter as it was at the moment that Review shows, and keeps the real one to go back to.
    /// The copy needs no saving until it is played.
    pub(super) fn play_what_if(&mut self) {
        let mut copy = self.doc.encounter().cut(self.views.review.moment(&self.doc));
        if self.doc.what_happened.is_none() {
            copy = retitled(copy, |setup| format!("{}: what if", setup.title));
        }
        let mut old = self.swap_document(Document::new(copy, None), None);
        self.doc.what_happened = Some(old.what_happened.take().unwrap_or(Box::new(old)));
        self.show(View::Fight);
    }

    pub(super) fn leave_what_if(&mut self) {
        if let Some(real) = self.doc.what_happened.take() {
            self.set_document(*real, None, View::Review);
        }
    }

    /// Makes `doc` the open document, and returns the one that was open, with all its writing done.
    fn swap_document(&mut self, mut doc: Document, adopt: Option<Claim>) -> Document {
        self.finish_writes();
        // If this save fails, the work is kept like any other unsaved work.
        let _ = self.save_listed();
        if doc.autosave.is_none() {
            let ctx = self.ctx.clone();
            doc.autosave =
                self.library.home.as_ref().map(|home| Autosave::start(home, adopt, move || task::wake(&ctx)));
            doc.recovery_error = doc.autosave.is_none().then(|| "This system gives no data folder.".into());
        }
        doc.sync();
        self.doc.sync();
        self.documents_opened += 1;
        self.views = Views::default();
        self.views.fight.let_it_stand(&doc);
        self.dialog = None;
        self.notice = None;
        std::mem::replace(&mut self.doc, doc)
    }
}
