//! Carrying out changes to the roster and the house rules.

use std::sync::Arc;

use super::App;
use crate::encounter::Troop;
use crate::gui::command::{Change, Command, View};
use crate::gui::sheet::{SheetView, Subject};
use crate::gui::shelf::Request;
use crate::refusal::Result;
use crate::rules::fighter::{Id, Presence, Side};
use crate::sheet::{Origin, Sheet};
use crate::store::lists;
use crate::store::roster::{Kind, Roster};
use crate::words::{capitalised, counted};

fn usual_kind(side: Side) -> Kind {
    if side == Side(0) { Kind::Character } else { Kind::Creature }
}

impl App {
    pub(super) fn request(&mut self, request: Request) -> Result<()> {
        let done = match request {
            Request::Roster(change) => self.shelf.change(change)?,
            Request::Edit(entry) => {
                let (was, id) = (entry.id, self.shelf.edit(*entry)?);
                self.views.sheet.iter_mut().filter(|_| id != was).for_each(|sheet| sheet.subject = Subject::Roster(id));
                String::new()
            }
            Request::NewEntry(kind) => {
                let sheet = Sheet::plain(format!("New {}", kind.name()), self.desk.state().rules.scale());
                self.views.sheet =
                    Some(SheetView::new(Subject::Roster(self.shelf.change(|roster| roster.add(kind, &[], sheet))?)));
                String::new()
            }
            Request::Undo => return self.shelf.undo(),
            Request::SetAside => {
                let path = self.shelf.keeper.set_aside()?;
                self.tell(format!("The damaged roster is now {}.", path.display()), None);
                String::new()
            }
            Request::Keep { who, update } => {
                let (sheet, kind) =
                    (self.desk.state().sheet(who).clone(), usual_kind(self.desk.state().part(who).side));
                let origin = self.shelf.change(|roster| roster.save(&sheet, kind, update))?;
                self.link(&[(who, origin)])?;
                format!("{} is in the roster.", sheet.name)
            }
            Request::KeepSide(side) => self.keep_side(side)?,
            Request::Carry(who) => {
                self.shelf.change(|roster| roster.carry(self.desk.encounter(), &who))?;
                format!("Carried back for {}.", counted(who.len(), "character"))
            }
            Request::Adopt { troops, side, kind } => self.adopt(troops, side, kind)?,
            Request::HouseRules(name, rules) => {
                let home = self.shelf.home.as_ref().ok_or_else(|| refusal!("this system gives no data folder"))?;
                let old = self
                    .shelf
                    .house_rules
                    .iter()
                    .find(|house| house.name == name)
                    .map(|house| Box::new(house.rules.clone()));
                self.shelf.house_rules = lists::set_house_rules(home, &name, rules.map(|rules| *rules))
                    .map_err(|error| refusal!("{error}"))?;
                if old.is_some() {
                    self.tell(
                        format!("The old house rules “{name}” are gone."),
                        Some(("Undo", Command::Shelf(Request::HouseRules(name, old)))),
                    );
                }
                String::new()
            }
        };
        if !done.is_empty() {
            self.tell(capitalised(&done), Some(("Undo", Command::Shelf(Request::Undo))));
        }
        Ok(())
    }

    /// Notes on sheets which entries they are copies of, so that a contest's marks can be carried back.
    fn link(&mut self, origins: &[(Id, Origin)]) -> Result<()> {
        let state = self.desk.state();
        let linked = origins
            .iter()
            .map(|&(id, origin)| (id, Arc::new(Sheet { origin: Some(origin), ..state.sheet(id).clone() })));
        let linked: Vec<_> = linked
            .filter(|(id, sheet)| {
                sheet.origin.map(|origin| origin.entry) != state.sheet(*id).origin.map(|origin| origin.entry)
                    || !self.desk.encounter().has_begun()
            })
            .collect();
        if self.desk.encounter().has_begun() {
            let edits = linked.into_iter().map(|(id, sheet)| crate::encounter::Input::Edit(id, sheet));
            return self.desk.journal.obey(crate::encounter::Order::Play(edits.collect())).map(drop);
        }
        self.desk.journal.prepare("linking to the roster", |setup| {
            linked.into_iter().for_each(|(id, sheet)| setup.cast[id.index()].sheet = sheet)
        })
    }

    /// Makes a party of a side. Those who came from the roster keep their entries, and the rest get new ones.
    fn keep_side(&mut self, side: Side) -> Result<String> {
        let (state, begun) = (self.desk.state(), self.desk.encounter().has_begun());
        let name = state.side_name(side);
        let keep = |roster: &mut Roster| {
            let (mut members, mut new) = (Vec::new(), Vec::new());
            for id in state.ids().filter(|&id| state.part(id).side == side && state.presence(id) != Presence::Removed) {
                members.push(match roster.source(state.sheet(id)) {
                    Some(entry) => entry.id,
                    None => {
                        let origin = roster.save(
                            &if begun { state.sheet_after(id) } else { state.sheet(id).clone() },
                            usual_kind(side),
                            false,
                        )?;
                        new.push((id, origin));
                        origin.entry
                    }
                });
            }
            roster.set_party(&name, &members).map(|()| new)
        };
        let new = self.shelf.change(keep)?;
        if !begun {
            self.link(&new)?;
        }
        Ok(format!("{name} is a party in the roster."))
    }

    fn adopt(&mut self, mut troops: Vec<Troop>, side: Option<Side>, kind: Option<Kind>) -> Result<String> {
        let count = counted(troops.len(), "sheet");
        if let Some(kind) = kind {
            let keep = |roster: &mut Roster| {
                troops.iter_mut().try_for_each(|troop| {
                    roster.save(&troop.sheet, kind, false).map(|origin| troop.sheet.origin = Some(origin))
                })
            };
            self.shelf.change(keep)?;
        }
        if self.view == View::Start {
            self.show(View::Prepare);
        }
        match side {
            Some(side) => {
                troops.iter_mut().for_each(|troop| _ = troop.sheet.suit(self.desk.state().rules.scale()));
                Change::Add(side, troops).make(&mut self.desk.journal).map(|()| String::new())
            }
            None => Ok(format!("{count} added to the roster.")),
        }
    }
}
