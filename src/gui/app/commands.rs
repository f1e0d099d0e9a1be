//! Carrying out commands: the one place where the window changes anything.

use super::{App, Views};
use crate::dice;
use crate::encounter::correction::Afterthought;
use crate::encounter::{Encounter, Input, Order, Prompt};
use crate::gui::action::{Action, View};
use crate::gui::command::{Command, Dialog, Out, Request};
use crate::gui::desk::{Desk, retitled};
use crate::gui::dialogs::{self};
use crate::gui::files::Errand;
use crate::gui::room::Room;
use crate::gui::sheet::SheetView;
use crate::gui::undo::{self, Target, Undoable};
use crate::gui::widgets;
use crate::notation::Reader;
use crate::refusal::Result;
use crate::report::export;
use crate::store::recovery::{Autosave, Claim};
use crate::store::{Cause, FileError, versions};
use crate::words::capitalised;

impl Command {
    /// Whether it puts the encounter on the desk away.
    fn clears_the_desk(&self) -> bool {
        matches!(
            self,
            Self::Begin(..)
                | Self::Example(_)
                | Self::Recover(_)
                | Self::File(Errand::Open | Errand::Restore, ..)
                | Self::Do(Action::New | Action::RunAgain | Action::Duplicate | Action::Quit)
        )
    }
}

impl App {
    pub(in crate::gui) fn carry_out(&mut self, out: Out) {
        let visit = widgets::take_typing(&self.ctx);
        for command in out.0 {
            let revision = self.desk.revision();
            let had_notice = self.notice.as_ref().map(|notice| notice.text.clone());
            match self.obey(command, visit) {
                Err(cause) => self.warn(format!("{}.", capitalised(&cause.0)), None),
                // Play has moved on from whatever the notice was about.
                Ok(()) => {
                    drop(self.notice.take_if(|notice| {
                        self.desk.revision() != revision && Some(&notice.text) == had_notice.as_ref()
                    }))
                }
            }
            self.desk.sync();
            self.ctx.request_repaint();
        }
    }

    fn obey(&mut self, command: Command, visit: Option<egui::Id>) -> Result<()> {
        if command.clears_the_desk() && self.desk.is_at_risk() {
            self.open(dialogs::LastChance(Some(command)));
            return Ok(());
        }
        match command {
            Command::Do(action) => return self.act(action),
            Command::Order(order) => return self.order(order),
            Command::Enter => self.take_entry(),
            Command::Type(text) => {
                self.show(View::Fight);
                self.views.fight.entry.set(text);
            }
            Command::Change(change) => return self.desk.edit(visit, |journal| change.make(journal)),
            Command::Prepare(label, new) => {
                return self.desk.edit(visit, |journal| journal.prepare(label, |setup| *setup = *new));
            }
            Command::Correct(label, rework) => return self.desk.journal.correct(label, *rework),
            Command::Sheet(subject) => self.views.sheet = subject.map(SheetView::new),
            Command::Dialog(dialog) => self.open_boxed(dialog),
            Command::Begin(encounter, view) => self.begin(*encounter, view),
            Command::Example(index) => {
                let example = self.shelf.examples.get(index).cloned().unwrap_or_default();
                self.put_on_desk(Desk::new(example, None), None, View::Fight);
            }
            Command::Recover(orphan) => self.recover(orphan),
            Command::Discard(orphan) => {
                let discarded = orphan.discard();
                self.show(View::Start);
                match discarded {
                    Ok(()) => self.tell("The unsaved work is discarded.", Some(("Undo", Command::Undiscard(orphan)))),
                    Err(FileError { cause: Cause::Taken, .. }) => self.tell_copy_is_taken(),
                    Err(error) => refuse!("it could not be discarded. {error}"),
                }
            }
            Command::Undiscard(orphan) => {
                orphan.undiscard().map_err(|error| refusal!("it could not be brought back. {error}"))?;
                self.show(View::Start);
            }
            Command::Ask(errand) => self.ask(errand),
            Command::File(errand, path, overwrite) => self.errands.push_back((errand, path, overwrite)),
            Command::Shelf(request) => return self.request(request),
            Command::Scrub(moment) => {
                self.show(View::Review);
                self.views.review.moment = Some(moment).filter(|&moment| moment < self.desk.encounter().steps().len());
            }
            Command::Abandon => self.desk.saved = Some(self.desk.revision()),
        }
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<()> {
        if !action.applies(&self.desk) {
            return Ok(());
        }
        let (encounter, state) = (self.desk.encounter(), self.desk.state());
        match action {
            Action::New => self.put_on_desk(Desk::new(Encounter::default(), None), None, View::Prepare),
            Action::Open => self.ask(Errand::Open),
            Action::OpenTyped => self.open(dialogs::TypedPath::new(Errand::Open, &self.suggestion(Errand::Open), None)),
            Action::Save => match &self.desk.file {
                Some(file) => self.errands.push_back((Errand::Save, file.path.clone(), false)),
                None => self.ask(Errand::Save),
            },
            Action::SaveAs => self.ask(Errand::Save),
            Action::Versions => {
                let versions = self
                    .shelf
                    .home
                    .as_ref()
                    .zip(self.desk.file.as_ref())
                    .map(|(home, file)| versions::list(home, &file.path));
                self.open(dialogs::Versions(versions.unwrap_or_default()));
            }
            Action::RunAgain => self.begin(Encounter::new((**encounter.setup()).clone())?, View::Prepare),
            Action::Duplicate => {
                self.begin(retitled(encounter.clone(), |setup| format!("{} (copy)", setup.title)), View::of(encounter))
            }
            Action::NextScene => self.open(dialogs::NextScene::new(state)),
            Action::Export(format) => self.ask(Errand::Export(format)),
            Action::CopyRecap => {
                self.ctx.copy_text(export::recap(encounter, self.views.review.analysis(&self.desk).as_deref()));
                self.tell("The recap is on the clipboard.", None);
            }
            Action::Quit => self.ctx.send_viewport_cmd(egui::ViewportCommand::Close),
            Action::Undo | Action::Redo => return self.undo_or_redo(action == Action::Undo),
            Action::Roll => {
                let Prompt::Roll(roll) = state.prompt() else { return Ok(()) };
                let mut roller = dice::roller(None);
                let faces =
                    state.hands(roll).unwrap_or_default().iter().map(|hand| hand.die.roll(&mut roller)).collect();
                self.show(View::Fight);
                return self.order(Input::dice(roll, faces).into());
            }
            Action::Reinforce => self.open(dialogs::Reinforce::new(state)),
            Action::QuickRoll => self.open(dialogs::QuickRoll::new(state)),
            Action::Note => self.open(dialogs::Phrase::note()),
            Action::Waive => return self.order(Order::Amend(Afterthought::Waive)),
            Action::End => self.open(dialogs::End),
            Action::RuleOptions => self.open(dialogs::RuleOptions::default()),
            Action::PasteStatBlock => self.open(dialogs::Paste::new(String::new())),
            Action::CarryBack => self.open(dialogs::CarryBack::default()),
            Action::Show(view) => self.show(view),
            Action::Players => self.players.toggle(),
            Action::PlayersSeeRatings => self.preferences.players_see_ratings ^= true,
            Action::WinChances => self.preferences.hides_win_chances ^= true,
            Action::Theme(theme) => self.ctx.set_theme(theme),
            Action::ZoomIn => self.ctx.set_zoom_factor((self.ctx.zoom_factor() + 0.1).min(2.5)),
            Action::ZoomOut => self.ctx.set_zoom_factor((self.ctx.zoom_factor() - 0.1).max(0.6)),
            Action::ZoomReset => self.ctx.set_zoom_factor(1.0),
            Action::Palette => self.open(dialogs::Palette::default()),
            Action::Help => self.open(dialogs::RulesPage),
            Action::Shortcuts => self.open(dialogs::Shortcuts),
            Action::About => self.open(dialogs::About),
        }
        Ok(())
    }

    fn undo_or_redo(&mut self, is_undo: bool) -> Result<()> {
        let (room, is_typing) = (Room { desk: &self.desk, shelf: &self.shelf }, self.is_typing());
        let next = if is_undo { undo::next_undo(room, is_typing) } else { undo::next_redo(room, is_typing) };
        let Some(Undoable { target, .. }) = next else { return Ok(()) };
        widgets::leave_field(&self.ctx);
        match target {
            Target::Typing => self.views.fight.entry.set(String::new()),
            Target::Roster if is_undo => self.shelf.editor.undo(&mut self.desk.journal)?,
            Target::Roster => self.shelf.editor.redo(&mut self.desk.journal)?,
            Target::Encounter => self.order(if is_undo { Order::Undo } else { Order::Redo })?,
        }
        // Its offer to undo would now take back something else.
        self.notice.take_if(|notice| matches!(notice.offer, Some((_, Command::Shelf(Request::Undo)))));
        Ok(())
    }

    fn take_entry(&mut self) {
        let line = self.views.fight.entry.line.text.clone();
        if line.trim().is_empty() {
            return;
        }
        self.views.fight.entry.remember();
        let roster = |name: &str| self.shelf.roster().sheet(name, self.desk.state().rules.scale());
        let order = Reader { roller: &mut dice::roller(None), roster: &roster }.order(&line, self.desk.encounter());
        let outcome = order.and_then(|order| self.order(order));
        self.views.fight.entry.settle(outcome);
    }

    /// A correction that would cost later dice, or that needs more, is shown to the GM first.
    fn order(&mut self, order: Order) -> Result<()> {
        let Some((label, correction)) = self.desk.journal.correction_for(&order)? else {
            return self.desk.journal.obey(order).map(drop);
        };
        let (encounter, rework) = (self.desk.encounter(), self.desk.encounter().rework(&correction)?);
        let costs_dice =
            rework.dropped.iter().any(|(step, _)| !matches!(encounter.steps()[*step].input, Input::Choose(..)));
        if costs_dice || rework.stopped_at.is_some() {
            self.open(dialogs::Mend::amendment(label, correction));
            return Ok(());
        }
        self.desk.journal.correct(label, rework)
    }

    pub(super) fn open(&mut self, dialog: impl Dialog + 'static) {
        self.open_boxed(Box::new(dialog));
    }

    fn open_boxed(&mut self, dialog: Box<dyn Dialog>) {
        self.ctx.memory_mut(|memory| memory.stop_text_input());
        self.dialog = Some(dialog);
    }

    pub(super) fn show(&mut self, view: View) {
        if std::mem::replace(&mut self.view, view) != view {
            self.views.review.look_away();
            self.views.odds.look_away();
            self.views.sheet = None;
            self.ctx.memory_mut(|memory| memory.stop_text_input());
        }
        if matches!(view, View::Start | View::Prepare) {
            self.reload();
        }
    }

    /// Looks at the data folder again, to see what other windows have done.
    pub(super) fn reload(&mut self) {
        self.shelf.editor.file.reload();
        let error = self.shelf.reload_house_rules().err();
        if let Some(error) = error.as_ref().filter(|_| error != self.house_rules_error) {
            self.warn(format!("Your house rules did not open, and are left as they are. {error}."), None);
        }
        self.house_rules_error = error;
        if self.view == View::Start {
            self.shelf.take_stock(&self.ctx, self.preferences.folder.clone());
        }
    }

    /// Puts unsaved work on the desk.
    pub(in crate::gui) fn begin(&mut self, encounter: Encounter, view: View) {
        let mut desk = Desk::new(encounter, None);
        desk.saved = None;
        self.put_on_desk(desk, None, view);
    }

    /// The encounter that was there is not lost: unless it was saved, its recovery copy stays for the start page.
    pub(super) fn put_on_desk(&mut self, mut desk: Desk, adopt: Option<Claim>, view: View) {
        self.finish_errand();
        let ctx = self.ctx.clone();
        desk.autosave =
            self.shelf.home.as_ref().map(|home| Autosave::start(home, adopt, move || ctx.request_repaint()));
        desk.unkept = desk.autosave.is_none().then(|| "This system gives no data folder.".into());
        desk.sync();
        self.desk.sync();
        let old = std::mem::replace(&mut self.desk, desk);
        (self.views, self.dialog, self.notice) = (Views::default(), None, None);
        if !old.is_saved() && old.unkept.is_none() {
            let text = format!(
                "{} was not saved, and is kept on the start page.",
                crate::report::summary::title(old.encounter())
            );
            self.tell(text, Some(("Start page", Action::Show(View::Start).into())));
        }
        drop(old);
        self.show(view);
    }
}

/// For `benches/`.
#[cfg(feature = "unstable")]
impl App {
    /// Opens an encounter in the Fight view.
    pub fn fight(&mut self, encounter: Encounter) {
        self.begin(encounter, View::Fight);
    }

    /// Types a line into the entry line, and enters it.
    pub fn enter(&mut self, line: &str) {
        self.views.fight.entry.set(line.into());
        self.carry_out(Out(vec![Command::Enter]));
    }

    pub fn state(&self) -> &crate::encounter::State {
        self.desk.state()
    }
}
