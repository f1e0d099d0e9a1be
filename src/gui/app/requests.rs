//! Carries out changes to the roster and the house rules.

use std::sync::Arc;

use super::App;
use crate::encounter::{Copies, Input, Journal, Order};
use crate::gui::command::{Command, LibraryRequest, Subject};
use crate::gui::editor::Direction;
use crate::gui::sheet::SheetView;
use crate::gui::view::View;
use crate::refusal::Result;
use crate::rules::fighter::{Id, Presence, Side};
use crate::sheet::{Origin, Sheet};
use crate::store::lists;
use crate::store::roster::{EntryKind, Roster};
use crate::words::{capitalised, counted};

/// The kind of roster entry that a member of `side` is saved as. `players` is the players' side.
fn usual_kind(side: Side, players: Side) -> EntryKind {
    if side == players { EntryKind::Character } else { EntryKind::Creature }
}

/// Records on each sheet which roster entry it is a copy of, so that what a contest does to it can be carried back.
fn link(journal: &mut Journal, origins: Vec<(Id, Origin)>) -> Result<()> {
    let state = journal.state();
    let has_begun = journal.encounter().has_begun();
    // During play every edit adds a line to the log, which is not worth it if only the entry's edition has changed.
    let is_new =
        |&(id, origin): &(Id, Origin)| !has_begun || state.sheet(id).origin.is_none_or(|old| old.entry != origin.entry);
    let linked = |(id, origin)| (id, Arc::new(Sheet { origin: Some(origin), ..state.sheet(id).clone() }));
    let linked: Vec<_> = origins.into_iter().filter(is_new).map(linked).collect();
    if has_begun {
        return journal
            .apply(Order::Play(linked.into_iter().map(|(id, sheet)| Input::Edit(id, sheet)).collect()))
            .map(drop);
    }
    journal.prepare("linking to the roster", |setup| {
        linked.into_iter().for_each(|(id, sheet)| setup.cast[id.index()].sheet = sheet)
    })
}

impl App {
    pub(super) fn request(&mut self, request: LibraryRequest) -> Result<()> {
        let editor = &mut self.library.editor;
        let message = match request {
            LibraryRequest::Roster(change) => editor.change(change)?,
            LibraryRequest::Edit(entry) => {
                let old_id = entry.id;
                let id = editor.edit_entry(*entry)?;
                if id != old_id
                    && let Some(sheet) = &mut self.views.sheet
                {
                    sheet.subject = Subject::Roster(id);
                }
                String::new()
            }
            LibraryRequest::NewEntry(kind) => {
                let sheet = Sheet::laid_out(format!("New {}", kind.name()), self.doc.state().rules.scale());
                let id = editor.change(|roster| roster.add(kind, &[], sheet))?;
                self.views.sheet = Some(SheetView::new(Subject::Roster(id)));
                String::new()
            }
            LibraryRequest::Undo => return editor.step(Direction::Undo, &mut self.doc.journal),
            LibraryRequest::SetAside => {
                let path = editor.store_mut().set_aside()?;
                self.notify(format!("The damaged roster is now {}.", path.display()), None);
                String::new()
            }
            LibraryRequest::Keep { who, update } => self.keep(who, update)?,
            LibraryRequest::KeepSide(side) => self.keep_side(side)?,
            LibraryRequest::Carry(who) => {
                editor.change(|roster| roster.carry(self.doc.id(), self.doc.encounter(), &who))?;
                format!("Carried back for {}.", counted(who.len(), "character"))
            }
            LibraryRequest::AddSheets { batches, side, kind } => self.add_sheets(batches, side, kind)?,
            LibraryRequest::HouseRules(name, rules) => {
                let home = self.library.home.as_ref().ok_or_else(|| refusal!("this system gives no data folder"))?;
                let old = lists::set_house_rules(home, &name, rules.map(|rules| *rules))?.map(Box::new);
                self.library.reload_house_rules()?;
                if old.is_some() {
                    let text = format!("The old house rules “{name}” are gone.");
                    self.notify(text, Some(("Undo", Command::Library(LibraryRequest::HouseRules(name, old)))));
                }
                String::new()
            }
        };
        if !message.is_empty() {
            // A request that changed nothing must not offer to undo an earlier one.
            let can_undo = self.library.editor.has_just_changed();
            let offer = if can_undo { Some(("Undo", Command::Library(LibraryRequest::Undo))) } else { None };
            self.notify(capitalised(&message), offer);
        }
        Ok(())
    }

    /// Saves the sheet of `who` to the roster, and returns the message for the GM. If `over_source`, the sheet replaces
    /// the entry that it was copied from.
    fn keep(&mut self, who: Id, over_source: bool) -> Result<String> {
        let state = self.doc.state();
        // A new entry that is made after the encounter is over includes what the encounter did, such as wounds.
        let keeps_result = self.doc.state().is_over() && !over_source;
        let id = self.doc.id();
        let encounter = self.doc.encounter().clone();
        let sheet = if keeps_result { encounter.sheet_after(who) } else { state.sheet(who).clone() };
        let side = state.part(who).side;
        let mut was_newer = false;
        let save = |roster: &mut Roster| {
            let source = roster.source(&sheet).filter(|_| over_source);
            was_newer = source.is_some_and(|entry| Some(entry.origin()) != sheet.origin);
            let origin = roster.save(&sheet, usual_kind(side, encounter.state().players), over_source)?;
            if keeps_result {
                roster.note_carried(origin.entry, id, &encounter, who)?;
            }
            Ok(vec![(who, origin)])
        };
        self.library.editor.change_and_link(&mut self.doc.journal, save, link)?;
        let caveat = if was_newer { ", in place of an entry that had changed since this copy was made" } else { "" };
        Ok(format!("{} is in the roster{caveat}.", sheet.name))
    }

    /// Saves the members of a side to the roster as a party, and returns the message for the GM.
    fn keep_side(&mut self, side: Side) -> Result<String> {
        let id = self.doc.id();
        let encounter = self.doc.encounter().clone();
        let state = encounter.state();
        let has_begun = encounter.has_begun();
        // A promoted follower is left out, because they go back on their leader's sheet.
        let is_member = |&id: &Id| {
            state.part(id).side == side
                && state.presence(id) != Presence::Removed
                && encounter.promoted_from(id).is_none()
        };
        let name = state.side_name(side);
        let members = state.ids().filter(is_member).collect::<Vec<_>>();
        let sheet = |&id: &Id| if has_begun { encounter.sheet_after(id) } else { state.sheet(id).clone() };
        let sheets: Vec<Sheet> = members.iter().map(sheet).collect();
        let keep = |roster: &mut Roster| {
            let origins = roster.keep_party(&name, &sheets, usual_kind(side, state.players))?;
            for ((&who, sheet), origin) in members.iter().zip(&sheets).zip(&origins) {
                if has_begun && sheet.origin != Some(*origin) {
                    roster.note_carried(origin.entry, id, &encounter, who)?;
                }
            }
            Ok(members.iter().copied().zip(origins).collect())
        };
        self.library.editor.change_and_link(&mut self.doc.journal, keep, link)?;
        Ok(format!("{name} is a party in the roster."))
    }

    /// Adds sheets to `side` if one is given, and to the roster if a `kind` of entry is given. Returns the message for
    /// the GM.
    fn add_sheets(&mut self, mut batches: Vec<Copies>, side: Option<Side>, kind: Option<EntryKind>) -> Result<String> {
        let count = counted(batches.len(), "sheet");
        if let Some(kind) = kind {
            let over_source = false;
            let keep = |roster: &mut Roster| {
                batches.iter_mut().try_for_each(|copies| {
                    roster.save(&copies.sheet, kind, over_source).map(|origin| copies.sheet.origin = Some(origin))
                })
            };
            self.library.editor.change(keep)?;
        }
        if self.view == View::Start {
            self.show(View::Prepare);
        }
        match side {
            Some(side) => {
                for copies in &mut batches {
                    copies.sheet.ensure_rated_ability(self.doc.state().rules.scale());
                }
                // Stamp the roster's change before the sheets join the side, so that Undo takes the joining back first.
                self.library.editor.stamp(self.doc.revision());
                let join = Order::Arrange(self.doc.state().joining(side, &batches));
                self.doc.journal.apply(join).map(|_| String::new())
            }
            None => Ok(format!("{count} added to the roster.")),
        }
    }
}
