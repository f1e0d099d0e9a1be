//! Changing which encounter is open.

use super::{App, Views};
use crate::encounter::{Encounter, Journal, Setup};
use crate::gui::action::Action;
use crate::gui::document::{Document, retitled};
use crate::gui::task;
use crate::gui::view::View;
use crate::refusal::Result;
use crate::report::summary;
use crate::store::recovery::{Autosave, Claim};

impl App {
    /// Opens an encounter as unsaved work.
    pub(in crate::gui) fn begin(&mut self, encounter: Encounter, view: View) {
        self.set_document(Document::unsaved(encounter, None), None, view);
    }

    /// Replaces the open document. The old encounter is not lost: unless it was saved, its recovery copy stays on the
    /// start page. If `doc` was recovered, `claim` lets it take over the recovery copy that it came from.
    pub(super) fn set_document(&mut self, doc: Document, claim: Option<Claim>, view: View) {
        let old = self.swap_document(doc, claim);
        self.tell_if_unsaved(&old);
        // The old document must let go of its recovery copy before the start page can list that copy.
        drop(old);
        self.find_campaign_membership();
        self.show(view);
        if view == View::Fight {
            self.ask_about_unfinished();
        }
    }

    /// Opens a copy of the encounter as it was at the moment that Review shows, and keeps the real one to go back to.
    /// The copy needs no saving until it is played.
    pub(super) fn play_what_if(&mut self) -> Result<()> {
        require!(!self.doc.is_at_risk(), "this encounter is not kept anywhere, so save it first");
        let is_copy = self.doc.original.is_some();
        let mut copy = Journal::new(self.doc.encounter().cut(self.views.review.moment(&self.doc)));
        copy.prepare("", |setup| setup.recap.clear())?;
        let title = |setup: &Setup| if is_copy { setup.title.clone() } else { format!("{}: what if", setup.title) };
        let mut old = self.swap_document(Document::new(retitled(copy.encounter().clone(), title), None), None);
        let real = old.original.take();
        if is_copy {
            self.tell_if_unsaved(&old);
        }
        self.doc.original = Some(real.unwrap_or(Box::new(old)));
        self.show(View::Fight);
        Ok(())
    }

    /// If a document that is being closed is unsaved, tells the GM that it is on the start page. For a "What if…" copy,
    /// the original is checked first.
    fn tell_if_unsaved(&mut self, closed: &Document) {
        let mut both = closed.original.as_deref().into_iter().chain([closed]);
        if let Some(doc) = both.find(|doc| !doc.is_saved() && doc.recovery_error.is_none()) {
            let text = format!("{} was not saved, and is kept on the start page.", summary::title(doc.encounter()));
            self.notify(text, Some(("Start page", Action::Show(View::Start).into())));
        }
    }

    /// Closes a "What if…" copy, and goes back to the original.
    pub(super) fn leave_what_if(&mut self) {
        if let Some(real) = self.doc.original.take() {
            self.set_document(*real, None, View::Review);
        }
    }

    /// Makes `doc` the open document, and returns the one that was open, with all its writing done.
    fn swap_document(&mut self, mut doc: Document, claim: Option<Claim>) -> Document {
        self.finish_writes();
        // If this save fails, the work is kept like any other unsaved work.
        let _ = self.save_listed();
        if doc.autosave.is_none() {
            let ctx = self.ctx.clone();
            doc.autosave =
                self.library.home.as_ref().map(|home| Autosave::start(home, claim, move || task::wake(&ctx)));
            doc.recovery_error =
                if doc.autosave.is_some() { None } else { Some("This system gives no data folder.".into()) };
        }
        doc.sync();
        self.doc.sync();
        self.documents_opened += 1;
        self.views = Views::default();
        // An encounter that is already over when it is opened shows its ending at once.
        self.views.fight.let_it_stand(&doc);
        self.dialog = None;
        self.notice = None;
        std::mem::replace(&mut self.doc, doc)
    }
}
