//! Carries out commands. This is the one place where the window changes anything.

use super::App;
use super::file_jobs::QueuedJob;
use crate::campaign::Campaign;
use crate::dice;
use crate::encounter::correction::Amendment;
use crate::encounter::{Encounter, Input, Order, Prompt, State};
use crate::gui::action::Action;
use crate::gui::command::{CampaignRequest, Command, Commands, Dialog, LibraryRequest};
use crate::gui::dialogs;
use crate::gui::document::Document;
use crate::gui::editor::{Direction, Edited, RosterEditor};
use crate::gui::files::{FileJob, Scope};
use crate::gui::prepare::Tab;
use crate::gui::sheet::SheetView;
use crate::gui::undo::{self, Target, Undoable};
use crate::gui::view::View;
use crate::gui::widgets;
use crate::notation::Reader;
use crate::refusal::Result;
use crate::report::players::PlayersView;
use crate::rules::exchange::Choice;
use crate::store::roster::RosterFile;
use crate::store::{Cause, FileError};
use crate::words::capitalised;

impl Command {
    /// Whether this command closes the open encounter.
    fn closes_the_document(&self) -> bool {
        matches!(
            self,
            Self::Begin(..)
                | Self::PrepareCopy(_)
                | Self::Example(_)
                | Self::Recover(_)
                | Self::Campaign(
                    CampaignRequest::Open(..)
                        | CampaignRequest::GoOn
                        | CampaignRequest::AddNextScene { .. }
                        | CampaignRequest::Add { view: Some(_), .. }
                )
                | Self::File(FileJob::Open | FileJob::Restore, ..)
                | Self::Do(Action::New | Action::RunAgain | Action::LeaveWhatIf | Action::Quit)
        )
    }

    /// Whether this command may close the open campaign.
    fn closes_the_campaign(&self) -> bool {
        matches!(
            self,
            Self::Recover(_)
                | Self::Campaign(CampaignRequest::Close | CampaignRequest::Example | CampaignRequest::Create { .. })
                | Self::File(FileJob::Open | FileJob::OpenCampaign | FileJob::NewCampaign(_), ..)
                | Self::Do(Action::Quit)
        )
    }
}

impl App {
    /// Carries out commands in order. After each, it shows any refusal, and brings the campaign's party, the undo
    /// stamps and the recovery copy up to date.
    pub(in crate::gui) fn execute_all(&mut self, out: Commands) {
        let visit = widgets::take_typing(&self.ctx);
        for command in out.0 {
            let revision = self.doc.revision();
            let earlier_notice = self.notice.as_ref().map(|notice| notice.text.clone());
            let outcome = self.execute(command, visit);
            match outcome.and(self.sync_party()) {
                Err(cause) => self.warn(format!("{}.", capitalised(&cause.0)), None),
                // The encounter has changed, so a notice from before this command is out of date.
                Ok(()) if self.doc.revision() != revision => {
                    self.notice.take_if(|notice| Some(&notice.text) == earlier_notice.as_ref());
                }
                Ok(()) => {}
            }
            self.library.editor.stamp(self.doc.revision());
            if let Some(editor) = &mut self.library.campaign {
                editor.stamp(self.doc.revision());
            }
            if self.view == View::Fight && self.dialog.is_none() {
                self.ask_about_unfinished();
            }
            self.doc.sync();
            self.ctx.request_repaint();
        }
    }

    /// Carries out one command, or first asks the GM if it would lose work. If the command comes from typing, `visit`
    /// identifies that stay in the text field; see [`Document::edit`].
    pub(super) fn execute(&mut self, command: Command, visit: Option<egui::Id>) -> Result<()> {
        if command.closes_the_document() && self.doc.is_at_risk() {
            self.open(dialogs::LastChance(Some(command)));
            return Ok(());
        }
        if command.closes_the_campaign() && self.is_campaign_at_risk() {
            self.open(dialogs::EditsAtRisk(Edited::Campaign, Some(command)));
            return Ok(());
        }
        if matches!(command, Command::Do(Action::Quit)) && self.is_roster_at_risk() {
            self.open(dialogs::EditsAtRisk(Edited::Roster, Some(command)));
            return Ok(());
        }
        match command {
            Command::Do(action) => return self.act(action),
            Command::Order(order @ Order::Arrange(_)) => {
                return self.doc.edit(visit, |journal| journal.apply(order).map(drop));
            }
            Command::Order(order) => return self.order(order),
            Command::Enter => self.take_entry(),
            Command::AnnounceEnding => self.views.fight.let_it_stand(&self.doc),
            Command::Type(text) => {
                self.show(View::Fight);
                self.views.fight.entry.set(text);
            }
            Command::Prepare(label, new) => {
                return self.doc.edit(visit, |journal| journal.prepare(label, |setup| *setup = *new));
            }
            Command::Correct(label, replay) => return self.doc.journal.correct(label, *replay),
            Command::Sheet(subject) => self.views.sheet = subject.map(SheetView::new),
            Command::Dialog(dialog) => self.open_boxed(dialog),
            Command::PrepareCopy(setup) => self.begin(Encounter::again(*setup)?, View::Prepare),
            Command::Begin(encounter, view) => self.begin(*encounter, view),
            Command::Example(index) => {
                let example = self.library.examples.get(index).cloned().unwrap_or_default();
                let view = if example.state().is_over() { View::Review } else { View::Fight };
                self.set_document(Document::new(example, None), None, view);
                // The first example is played with tips for a beginner.
                self.views.fight.is_teaching = index == 0;
            }
            Command::Recover(orphan) => self.recover(orphan),
            Command::Discard(orphan) => {
                let discarded = orphan.discard();
                self.show(View::Start);
                match discarded {
                    Ok(()) => self.notify("The unsaved work is discarded.", Some(("Undo", Command::Undiscard(orphan)))),
                    Err(FileError { cause: Cause::Taken, .. }) => self.tell_copy_is_taken(),
                    Err(error) => refuse!("it could not be discarded. {error}"),
                }
            }
            Command::Undiscard(orphan) => {
                orphan.undiscard().map_err(|error| refusal!("it could not be brought back. {error}"))?;
                self.show(View::Start);
            }
            Command::AskForPath(job) => self.ask(job),
            Command::File(job, path) => self.queue_job(job, path),
            Command::Overwrite(job, path) => self.jobs.push_back(QueuedJob { job, path, overwrite: true }),
            Command::Library(request) => return self.request(request),
            Command::Campaign(request) => return self.campaign_request(request),
            Command::Portrait(portrait) => {
                if let Some(sheet) = &mut self.views.sheet {
                    sheet.new_portrait = Some(portrait);
                }
            }
            Command::Start => self.show(View::Fight),
            Command::Copy(text) => {
                self.ctx.copy_text(text);
                self.mention("It is on the clipboard.", None);
            }
            Command::ShowMoment(moment) => {
                self.show(View::Review);
                let is_past = moment < self.doc.encounter().steps().len();
                self.views.review.moment = if is_past { Some(moment) } else { None };
            }
            // Marking the document as saved lets it be closed.
            Command::Abandon => self.doc.saved = Some(self.doc.revision()),
            Command::AbandonEdits(Edited::Roster) => {
                self.library.editor = RosterEditor::new(RosterFile::open(self.library.home.clone()));
            }
            Command::AbandonEdits(Edited::Campaign) => {
                self.library.campaign = None;
                self.doc.listed = None;
                self.show(View::Start);
            }
        }
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<()> {
        if !matches!(action, Action::Undo | Action::Redo) && !action.is_offered(self.data()) {
            return Ok(());
        }
        let goes_to_fight =
            self.view != View::Fight && matches!(action, Action::Show(View::Fight) | Action::Roll | Action::RollRound);
        if goes_to_fight && dialogs::Outdated::applies(self.data()) {
            self.open(dialogs::Outdated);
            return Ok(());
        }
        if action.begins_play() && self.view != View::Campaign && self.ask_about_unfinished() {
            return Ok(());
        }
        let encounter = self.doc.encounter();
        let state = self.doc.state();
        match action {
            Action::New => self.set_document(Document::new(Encounter::default(), None), None, View::Prepare),
            Action::Open => self.ask(FileJob::Open),
            Action::OpenTyped => {
                self.open(dialogs::TypedPath::new(FileJob::Open, &self.suggestion(FileJob::Open), None))
            }
            Action::Save if self.view == View::Campaign => return self.save_listed(),
            Action::Save => match self.doc.file.as_ref().map(|file| file.path.clone()) {
                Some(path) => self.queue_job(FileJob::Save, path),
                None => self.ask(FileJob::Save),
            },
            Action::SaveAs => self.ask(FileJob::Save),
            Action::Versions => {
                let versions = self.doc.file.as_ref().map(|file| self.library.versions(&file.path));
                self.open(dialogs::Versions(versions.unwrap_or_default()));
            }
            Action::RunAgain => self.begin(Encounter::again((**encounter.setup()).clone())?, View::Prepare),
            Action::WhatIf => return self.play_what_if(),
            Action::LeaveWhatIf => self.leave_what_if(),
            Action::SuggestFoes | Action::Tune => {
                self.show(View::Prepare);
                self.views.prepare.tab = if action == Action::Tune { Tab::Tune } else { Tab::Suggest };
            }
            Action::AddSide => return self.doc.journal.prepare("adding a side", |setup| _ = setup.add_side()),
            Action::SwapSides => return self.doc.journal.prepare("swapping the sides", |setup| setup.swap_sides()),
            Action::InCampaign(action) => return self.act_in_campaign(action),
            Action::NextScene => self.open(dialogs::NextScene::new(self.data())),
            Action::NewCampaign => self.ask(FileJob::NewCampaign(None)),
            Action::OpenCampaign => self.ask(FileJob::OpenCampaign),
            Action::JoinCampaign => {
                let encounter = encounter.clone();
                let mut identity = self.doc.identity().clone();
                // With its unsaved changes, the copy is a later revision than the one in the file.
                if !self.doc.is_saved() {
                    identity.lineage.count_save(crate::ids::fresh());
                }
                return self.copy_in(&encounter, &identity, self.data().campaign().map_or(1, Campaign::tonight));
            }
            Action::Export => self.open(match self.night_in_view() {
                Some(night) if self.campaign_view.shows_history => {
                    dialogs::Export::new(Scope::Night(night)).of_the_campaign()
                }
                night => dialogs::Export::new(night.map_or(Scope::Encounter, Scope::Night)),
            }),
            Action::Recap => match self.night_in_view() {
                Some(night) => return self.campaign_request(CampaignRequest::Recap(night)),
                None => {
                    self.read_all_secrets();
                    self.open(dialogs::Recap::of_encounter(&PlayersView::of(
                        self.doc.encounter(),
                        &self.secrecy(),
                        &[],
                    )))
                }
            },
            Action::Quit => self.ctx.send_viewport_cmd(egui::ViewportCommand::Close),
            Action::Undo => return self.undo_or_redo(Direction::Undo),
            Action::Redo => return self.undo_or_redo(Direction::Redo),
            Action::Roll => {
                let Prompt::Roll(roll) = state.prompt() else { return Ok(()) };
                let dice = state.rolled(roll, &[], &mut dice::roller(None));
                self.show(View::Fight);
                return self.order(dice.into());
            }
            Action::RollRound => {
                let inputs = state.rest_of_the_round(&mut dice::roller(None))?;
                self.show(View::Fight);
                return self.order(Order::Play(inputs));
            }
            Action::RollForFoes => toggle(&mut self.preferences.rolls_for_foes),
            Action::Pair => match state.pairing_by_strength() {
                targets if targets.is_empty() => self.notify("The strongest face each other already.", None),
                targets => return self.order(Order::Arrange(targets)),
            },
            Action::Reinforce => self.open(dialogs::Reinforce::new(state)),
            Action::QuickRoll => match self.night_in_view().zip(self.data().campaign()) {
                Some((night, campaign)) => {
                    let party = campaign.party_only_encounter(night)?;
                    require!(!party.state().cast.is_empty(), "nobody is here on that night");
                    self.open(dialogs::QuickRoll::between_encounters(night, party.state()))
                }
                None => self.open(dialogs::QuickRoll::new(state)),
            },
            Action::Note => self.open(dialogs::Phrase::note()),
            Action::Waive => return self.order(Order::Amend(Amendment::Waive)),
            Action::End => self.open(dialogs::End),
            Action::RuleOptions => self.open(dialogs::RuleOptions::default()),
            Action::PasteStatBlock => self.open(dialogs::Paste::new(String::new())),
            Action::CarryBack => self.open(dialogs::CarryBack::default()),
            Action::Show(view) => self.show(view),
            Action::Players => self.players.toggle(),
            Action::PlayersSeeRatings => toggle(&mut self.preferences.players_see_ratings),
            Action::PlayersSeeWounds => toggle(&mut self.preferences.hides_foes_wounds),
            Action::WinChances => toggle(&mut self.preferences.hides_win_chances),
            Action::Theme(theme) => self.ctx.set_theme(theme),
            Action::ZoomIn => self.ctx.set_zoom_factor((self.ctx.zoom_factor() + 0.1).min(2.5)),
            Action::ZoomOut => self.ctx.set_zoom_factor((self.ctx.zoom_factor() - 0.1).max(0.6)),
            Action::ZoomReset => self.ctx.set_zoom_factor(1.0),
            Action::Palette => self.open(dialogs::Palette::new(self.view == View::Fight)),
            Action::Help => self.open(dialogs::RulesPage),
            Action::Shortcuts => self.open(dialogs::Shortcuts),
            Action::About => self.open(dialogs::About),
        }
        Ok(())
    }

    fn undo_or_redo(&mut self, direction: Direction) -> Result<()> {
        let is_undo = direction == Direction::Undo;
        let data = self.data();
        let is_typing = self.is_typing();
        let Some(Undoable { target, .. }) = undo::next(direction, data, is_typing) else { return Ok(()) };
        widgets::leave_field(&self.ctx);
        match target {
            Target::Typing => self.views.fight.entry.set(String::new()),
            Target::Roster => self.library.editor.step(direction, &mut self.doc.journal)?,
            Target::Campaign => self.undo_in_campaign(direction)?,
            Target::Encounter => self.order(if is_undo { Order::Undo } else { Order::Redo })?,
        }
        // Drop a notice that offers to undo, since it would now take back a different change.
        self.notice.take_if(|notice| {
            matches!(
                notice.offer,
                Some((_, Command::Library(LibraryRequest::Undo) | Command::Campaign(CampaignRequest::Undo)))
            )
        });
        Ok(())
    }

    /// Reads what is typed in the entry line, and carries it out.
    fn take_entry(&mut self) {
        let line = self.views.fight.entry.line.text.clone();
        if line.trim().is_empty() {
            return;
        }
        self.views.fight.entry.remember();
        let roster = |name: &str| self.library.roster().sheet(name, self.doc.state().rules.scale());
        let encounter = self.doc.encounter();
        let roller = &mut dice::roller(None);
        let absent = self.data().absent();
        let rolls_for_foes = self.preferences.rolls_for_foes;
        let mut reader = Reader { absent, rolls_for_foes, ..Reader::new(roller, &roster) };
        let order =
            reader.order(&line, encounter).or_else(|cause| match without_a_stray_choice(&line, encounter.state()) {
                Some("") => Ok(Order::Play(Vec::new())),
                Some(rest) => reader
                    .order(rest, encounter)
                    // If a word follows, the choice may not have been stray, so the whole line's refusal is shown.
                    .map_err(|other| if rest.starts_with(char::is_alphabetic) { cause } else { other }),
                None => Err(cause),
            });
        let outcome = order.and_then(|order| self.order(order));
        self.views.fight.entry.settle(outcome);
    }

    /// Applies an order. A correction that would discard later dice, or that needs more input, is shown to the GM
    /// first.
    fn order(&mut self, order: Order) -> Result<()> {
        if matches!(order, Order::Play(_) | Order::DiceThen(..)) && self.ask_about_unfinished() {
            return Ok(());
        }
        let Some((label, correction)) = self.doc.journal.correction_for(&order)? else {
            let order = match self.preferences.rolls_for_foes {
                true => order.with_foes_rolls(self.doc.state(), &mut dice::roller(None))?,
                false => order,
            };
            return self.doc.journal.apply(order).map(drop);
        };
        let encounter = self.doc.encounter();
        let replay = self.doc.encounter().replay(&correction)?;
        let discards_dice =
            replay.dropped.iter().any(|(step, _)| !matches!(encounter.steps()[*step].input, Input::Choose(..)));
        if discards_dice || replay.stopped_at.is_some() {
            self.open(dialogs::Correct::amendment(label, correction));
            return Ok(());
        }
        self.doc.journal.correct(label, replay)
    }

    pub(super) fn open(&mut self, dialog: impl Dialog + 'static) {
        self.open_boxed(Box::new(dialog));
    }

    fn open_boxed(&mut self, dialog: Box<dyn Dialog>) {
        self.ctx.memory_mut(|memory| memory.stop_text_input());
        self.dialog = Some(dialog);
    }

    /// Switches to a view, and stops the work that the last view had under way.
    pub(super) fn show(&mut self, view: View) {
        if std::mem::replace(&mut self.view, view) != view {
            self.views.review.cancel();
            self.views.odds.cancel();
            self.views.sheet = None;
            self.ctx.memory_mut(|memory| memory.stop_text_input());
        }
        // Close a sheet that is shown as a full page, since it would hide the view that was asked for.
        self.views.sheet.take_if(|sheet| sheet.wants_page || view != View::Fight);
        let is_starting = self.doc.listed.is_some() && !self.doc.encounter().has_begun();
        if is_starting || matches!(view, View::Start | View::Campaign | View::Prepare) {
            self.reload();
        }
    }

    /// Looks at the data folder again, to see what other windows have done.
    pub(super) fn reload(&mut self) {
        // Saving ends any run of typing, so that another window's changes never become part of its step of undo.
        self.library.editor.save();
        self.library.editor.store_mut().reload();
        let error = self.library.reload_house_rules().err();
        if let Some(error) = error.as_ref().filter(|_| error != self.house_rules_error) {
            self.warn(format!("Your house rules did not open, and are left as they are. {error}."), None);
        }
        self.house_rules_error = error;
        if let Err(cause) = self.reload_campaign() {
            self.warn(format!("{}.", capitalised(&cause.0)), None);
        }
        if self.view == View::Start {
            self.library.refresh_listings(&self.ctx);
        }
    }
}

fn toggle(setting: &mut bool) {
    *setting = !*setting;
}

/// A GM may type a choice such as `ride`, or its first letter, out of habit after a win that needed no choice. If
/// `line` starts with such a choice, this returns the rest of the line.
fn without_a_stray_choice<'a>(line: &'a str, state: &State) -> Option<&'a str> {
    if matches!(state.prompt(), Prompt::Choice(_)) {
        return None;
    }
    let words = state.rules.choices()?.both().map(Choice::word);
    let line = line.trim();
    let after = |start: &str| line.split_at_checked(start.len()).filter(|(typed, _)| typed.eq_ignore_ascii_case(start));
    let (_, rest) = words.into_iter().find_map(|word| after(word).or_else(|| after(&word[..1])))?;
    // A letter that begins a longer word is not a choice.
    if rest.starts_with(char::is_alphabetic) { None } else { Some(rest.trim_start()) }
}

/// These methods let the benchmarks in `benches/` drive the app.
#[cfg(feature = "unstable")]
impl App {
    /// Opens an encounter in the Fight view.
    pub fn fight(&mut self, encounter: Encounter) {
        self.begin(encounter, View::Fight);
    }

    /// Types a line into the entry line, and enters it.
    pub fn enter(&mut self, line: &str) {
        self.views.fight.entry.set(line.into());
        self.execute_all(Commands(vec![Command::Enter]));
    }

    /// Shows the campaign's history, and returns whether the last frame drew all of that page except its odds.
    pub fn show_history(&mut self) -> bool {
        self.campaign_view.shows_history = true;
        self.campaign_view.history.is_whole()
    }

    pub fn state(&self) -> &State {
        self.doc.state()
    }
}
