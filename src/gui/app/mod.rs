//! The app: its state, and how a frame is laid out. Commands are carried out in the modules beside this one.

mod campaign_requests;
mod commands;
mod documents;
mod file_jobs;
mod listed;
mod notice;
mod requests;
mod secrets;

use super::editor::SaveNews;
use std::collections::VecDeque;
use std::path::PathBuf;

use egui::{Frame, Key, Margin, Modifiers, Ui};
use serde::{Deserialize, Serialize};

use self::file_jobs::{QueuedJob, Topic};
use self::notice::Notice;
use super::action::Action;
use super::app_data::AppData;
use super::campaign::CampaignView;
use super::command::{Command, Commands, Dialog};
use super::dialogs;
use super::document::Document;
use super::fight::FightView;
use super::files::{self, FileJob, FileJobResult};
use super::library::Library;
use super::odds::OddsView;
use super::odds_worker::OddsWorker;
use super::players::Players;
use super::prepare::PrepareView;
use super::review::ReviewView;
use super::roster::RosterView;
use super::sheet::SheetView;
use super::task::Task;
use super::theme::{self, palette};
use super::view::View;
use super::widgets;
use super::{start, top_bar};
use crate::encounter::Encounter;
use crate::odds::Monitor;
use crate::report::summary;
use crate::store::DataFolder;

/// What the machine that the app runs on provides.
pub struct Host {
    /// The folder where Riposte keeps its own data, such as the roster and recovery copies.
    pub home: Option<DataFolder>,
    pub has_file_dialogs: bool,
}

/// Settings that are remembered between runs, along with the window's size, theme and zoom.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub hides_win_chances: bool,
    pub players_see_ratings: bool,
    pub hides_foes_wounds: bool,
    /// Whether Riposte rolls the foes' dice, so that the GM enters only the players'.
    pub rolls_for_foes: bool,
    /// The folder of the file last opened or saved, where the file dialogs start.
    pub last_folder: Option<PathBuf>,
}

/// What each view remembers about the open encounter.
#[derive(Default)]
pub struct Views {
    prepare: PrepareView,
    pub fight: FightView,
    pub review: ReviewView,
    odds: OddsView,
    sheet: Option<SheetView>,
}

/// All the state of the GM's window.
pub struct App {
    ctx: egui::Context,
    /// The template for each of the system's file dialogs, or `None` if the system has no such dialogs.
    file_dialog_template: Option<rfd::AsyncFileDialog>,
    pub preferences: Preferences,
    pub(super) library: Library,
    pub(super) doc: Document,
    /// Counts the documents opened so far, which tells the open document apart from earlier ones.
    documents_opened: u64,
    pub(super) view: View,
    pub(super) views: Views,
    roster: RosterView,
    pub(super) campaign_view: CampaignView,
    /// If an export is under way, the handle that reports its progress and can stop its work on the odds.
    exporting: Option<Monitor>,
    pub(super) worker: OddsWorker,
    pub(super) players: Players,
    /// What the scene in the players' window was last made from.
    scene_key: Option<secrets::SceneKey>,
    dialog: Option<Box<dyn Dialog>>,
    pub(super) notice: Option<Notice>,
    /// The system's file dialog, while it is open.
    file_dialog: Option<Task<FileJobResult>>,
    /// What the file dialog was opened for.
    asked_about: Topic,
    /// The file job that is running. Files are read and written one at a time, in the order asked.
    job: Option<Task<FileJobResult>>,
    /// Whether the running job is a save of the open encounter.
    is_saving: bool,
    /// The file jobs that are waiting for the running one to finish.
    jobs: VecDeque<QueuedJob>,
    /// Files that failed to open. The app refuses to write over them.
    unopened: Vec<PathBuf>,
    /// Whether the GM has been told that no recovery copy is being kept.
    was_told_of_recovery_error: bool,
    /// What the GM was last told is wrong with the house rules.
    house_rules_error: Option<crate::refusal::Refusal>,
    window_title: String,
}

impl App {
    pub fn new(ctx: &egui::Context, storage: Option<&dyn eframe::Storage>, host: Host, file: Option<PathBuf>) -> Self {
        theme::install(ctx);
        // The theme and the zoom are remembered, but not how far each list was scrolled.
        ctx.data_mut(|data| data.clear());
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let preferences = storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY));
        if preferences.is_none() {
            // On the first run the window fills the screen; after that its size is remembered.
            ctx.send_viewport_cmd(egui::ViewportCommand::Maximized(true));
        }
        let mut app = Self {
            ctx: ctx.clone(),
            file_dialog_template: host.has_file_dialogs.then(rfd::AsyncFileDialog::new),
            preferences: preferences.unwrap_or_default(),
            library: Library::new(host.home),
            doc: Document::new(Encounter::default(), None),
            documents_opened: 0,
            view: View::Start,
            views: Views::default(),
            roster: RosterView::default(),
            campaign_view: CampaignView::default(),
            exporting: None,
            worker: OddsWorker::default(),
            players: Players::default(),
            scene_key: None,
            dialog: None,
            notice: None,
            file_dialog: None,
            asked_about: Topic::Any,
            job: None,
            is_saving: false,
            jobs: VecDeque::new(),
            unopened: Vec::new(),
            was_told_of_recovery_error: false,
            house_rules_error: None,
            window_title: String::new(),
        };
        if let Some(file) = file {
            app.queue_job(FileJob::Open, file);
        }
        app.set_document(Document::new(Encounter::default(), None), None, View::Start);
        app
    }

    /// Keeps the system's file dialogs in front of this window.
    pub(super) fn with_dialogs_over(mut self, window: &eframe::CreationContext<'_>) -> Self {
        self.file_dialog_template = self.file_dialog_template.take().map(|dialog| dialog.set_parent(window));
        self
    }

    /// Whether a worker is reading or writing files.
    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.job.is_some() || !self.jobs.is_empty() || self.library.is_busy()
    }

    /// Draws one frame, and carries out what it asked for.
    pub fn frame(&mut self, ui: &mut Ui) {
        let mut out = Commands::default();
        self.read_input(ui.ctx(), &mut out);
        self.execute_all(std::mem::take(&mut out));
        self.draw(ui, &mut out);
        let data = AppData { doc: &self.doc, library: &self.library, view: self.view };
        self.dialog.take_if(|dialog| !dialogs::show(ui.ctx(), dialog.as_mut(), data, &mut out));
        self.execute_all(out);
        self.show_players();
        let title = if let Some(campaign) = self.data().campaign().filter(|_| self.view == View::Campaign) {
            format!("{} – Riposte", campaign.name())
        } else if self.doc.is_blank() {
            "Riposte".into()
        } else {
            format!("{} – Riposte", summary::title(self.doc.encounter()))
        };
        // On Linux a screen reader reads this label, not the text of the title bar.
        ui.ctx().accesskit_node_builder(egui::accesskit_root_id(), |window| window.set_label(title.as_str()));
        if self.window_title != title {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.window_title = title;
        }
    }

    /// Whether an entry is half typed.
    fn is_typing(&self) -> bool {
        self.view == View::Fight && !self.views.fight.entry.line.text.is_empty()
    }

    fn read_input(&mut self, ctx: &egui::Context, out: &mut Commands) {
        if ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            self.reload();
        }
        // Undo in a dialog, or in a half-typed entry, belongs to the text field.
        let is_typing = self.is_typing();
        let allowed = |action| match action {
            Action::ZoomIn | Action::ZoomOut | Action::ZoomReset | Action::Save | Action::Quit => true,
            Action::Undo | Action::Redo => self.dialog.is_none() && !is_typing,
            _ => self.dialog.is_none(),
        };
        out.0.extend(Action::pressed(ctx, allowed).into_iter().map(Command::Do));
        // Unless something else needs it, Escape closes the line that adds to the open sheet, or else the sheet itself.
        let is_escape_free = self.dialog.is_none() && !is_typing && !egui::Popup::is_any_open(ctx);
        if is_escape_free
            && self.views.sheet.is_some()
            && ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
        {
            self.views.sheet.take_if(|sheet| !sheet.stop_adding());
        }
        let dropped: Vec<PathBuf> =
            ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        for path in dropped {
            let ending = path.extension().unwrap_or_default();
            let is_for = |job: FileJob| job.endings().iter().any(|known| ending.eq_ignore_ascii_case(known));
            let job = if path.is_dir() || is_for(FileJob::Open) {
                FileJob::Open
            } else if is_for(FileJob::ReadPortrait) {
                FileJob::ReadPortrait
            } else {
                FileJob::ReadStatBlock
            };
            out.send(Command::File(job, path));
        }
    }

    /// Asks before closing if there is work that is neither saved nor in a recovery copy. A minimised window draws no
    /// frames, so it is restored in order to ask.
    fn guard_closing(&mut self, ctx: &egui::Context) {
        use egui::ViewportCommand::{CancelClose, Focus, Minimized};
        if ctx.input(|input| input.viewport().close_requested())
            && (self.doc.is_at_risk() || self.is_campaign_at_risk() || self.is_roster_at_risk())
        {
            for command in [CancelClose, Minimized(false), Focus] {
                ctx.send_viewport_cmd(command);
            }
            self.execute_all(Commands(vec![Action::Quit.into()]));
        }
    }

    /// Tries to save the campaign, and returns whether it still has edits that are neither saved nor in a recovery
    /// copy.
    fn is_campaign_at_risk(&mut self) -> bool {
        self.library.campaign.as_mut().is_some_and(|editor| {
            editor.save();
            editor.is_at_risk()
        })
    }

    /// Tries to save the roster, and returns whether it still has edits that are not saved.
    fn is_roster_at_risk(&mut self) -> bool {
        self.library.editor.save();
        self.library.editor.unsaved().is_some()
    }

    /// Saves the roster and the campaign when that is due, and tells the GM when saving starts to fail and when it
    /// works again.
    fn poll_editors(&mut self, ctx: &egui::Context) {
        match self.library.editor.poll(ctx) {
            Some(SaveNews::HasBegunToFail(cause)) => {
                let failure = format!("The roster is not saved: {cause}. Riposte keeps trying while it is open.");
                self.warn(failure, None);
            }
            Some(SaveNews::WorksAgain) => self.mention("The roster is saved again.", None),
            None => {}
        }
        match self.library.campaign.as_mut().and_then(|editor| editor.poll(ctx)) {
            Some(SaveNews::HasBegunToFail(unsaved)) => {
                let failure = top_bar::why_unsaved(unsaved);
                self.warn(failure, None);
            }
            Some(SaveNews::WorksAgain) => self.mention("The campaign is saved again.", None),
            None => {}
        }
    }

    fn draw(&mut self, ui: &mut Ui, out: &mut Commands) {
        let colours = palette(ui);
        let bar = Frame::new().fill(colours.panel).inner_margin(Margin::symmetric(10, 0));
        let data = AppData { doc: &self.doc, library: &self.library, view: self.view };
        widgets::set_mastery_mark(ui, data.rules().mastery_mark());
        egui::Panel::top("top")
            .frame(bar)
            .exact_size(46.0)
            .show(ui, |ui| top_bar::ui(ui, data, self.is_typing(), &|action| self.is_on(action), out));
        self.notice_ui(ui, out);
        let shows_odds = !self.preferences.hides_win_chances;
        if self.view == View::Prepare || (self.view == View::Fight && shows_odds) {
            self.worker.follow(ui.ctx(), &self.doc);
        } else {
            self.worker.cancel();
        }
        if self.view != View::Prepare {
            self.views.prepare.cancel();
        }
        if self.view != View::Campaign {
            self.campaign_view.cancel();
        } else if let Some(editor) = self.library.campaign.as_mut().filter(|_| self.campaign_view.shows_history) {
            self.campaign_view.history.read_more(ui.ctx(), editor);
        }
        self.views.fight.rolls_for_foes = self.preferences.rolls_for_foes;
        let Self { doc, views, worker, view, .. } = self;
        let data = AppData { doc, library: &self.library, view: *view };
        let width = ui.available_width();
        let panel = |name, width| {
            let frame =
                Frame::new().fill(colours.panel).inner_margin(Margin { left: 16, right: 12, top: 10, bottom: 8 });
            egui::Panel::right(name).frame(frame).resizable(false).exact_size(width)
        };
        // The share of the width that the side panel takes, and its least and greatest width.
        let (share, [least, most]) = match view {
            View::Prepare => (0.27, [290.0, 380.0]),
            View::Fight => (0.41, [300.0, 1100.0]),
            _ => (0.3, [300.0, 520.0]),
        };
        let side_width = f32::clamp(width * share, least, most);
        let table = Frame::new().fill(colours.table).inner_margin(Margin::symmetric(theme::VIEW_PAD as i8, 10));
        let sheet = match views.sheet.as_mut().filter(|_| *view != View::Start) {
            Some(sheet) if sheet.wants_page || *view != View::Fight => {
                let is_page = true;
                egui::CentralPanel::default_margins().frame(table).show(ui, |ui| sheet.ui(ui, data, is_page, out));
                return;
            }
            short_form => short_form,
        };
        // Only a wide window has room for both a sheet and the usual side panel.
        let has_room = sheet.is_none() || width >= 1700.0;
        if let Some(sheet) = sheet {
            let is_page = false;
            panel("sheet", if has_room { 380.0 } else { side_width.clamp(350.0, 450.0) })
                .show(ui, |ui| sheet.ui(ui, data, is_page, out));
        }
        if has_room && matches!(view, View::Prepare | View::Fight | View::Review) {
            panel("beside", side_width.min(ui.available_width() * share.max(0.34))).show(ui, |ui| match view {
                View::Fight => views.fight.side_ui(ui, doc, shows_odds.then_some(worker), out),
                View::Review => views.review.side_ui(ui, doc, out),
                _ => views.prepare.side_ui(ui, data, &mut self.roster, out),
            });
        }
        // The widgets' ids include the document's number, so that a newly opened encounter does not inherit the scroll
        // positions of the last one.
        let document = if matches!(view, View::Start | View::Campaign) { None } else { Some(self.documents_opened) };
        egui::CentralPanel::default_margins().frame(table).show(ui, |ui| {
            ui.push_id(document, |ui| match view {
                View::Start => start::ui(ui, data, out),
                View::Campaign => self.campaign_view.ui(ui, data, out),
                View::Prepare => views.prepare.ui(ui, data, worker, out),
                View::Fight => views.fight.ui(ui, data, shows_odds.then_some(worker), out),
                View::Review => views.review.ui(ui, doc, worker, out),
                View::Odds => views.odds.ui(ui, doc, worker, out),
            })
        });
    }

    fn data(&self) -> AppData<'_> {
        AppData { doc: &self.doc, library: &self.library, view: self.view }
    }

    /// Whether the menu item for this action has a tick.
    fn is_on(&self, action: Action) -> bool {
        match action {
            Action::Show(view) => view == self.view && view != View::Start,
            Action::WinChances => !self.preferences.hides_win_chances,
            Action::Players => self.players.is_open(),
            Action::RollForFoes => self.preferences.rolls_for_foes,
            Action::PlayersSeeRatings => self.preferences.players_see_ratings,
            Action::PlayersSeeWounds => !self.preferences.hides_foes_wounds,
            Action::Theme(theme) => self.ctx.options(|options| options.theme_preference) == theme,
            _ => false,
        }
    }
}

impl eframe::App for App {
    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        if input.viewport_id == egui::ViewportId::ROOT {
            self.players.pass_on_typing(input);
        }
    }

    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.poll_jobs();
        self.library.poll_listings();
        self.poll_editors(ctx);
        self.doc.sync();
        let was_told = self.was_told_of_recovery_error;
        self.was_told_of_recovery_error = self.doc.recovery_error.is_some();
        if !was_told && let Some(cause) = self.doc.recovery_error.clone() {
            let text = format!("No recovery copy is being kept, so save your work. {cause}");
            self.warn(text, Some(("Save", Action::Save.into())));
        }
        self.guard_closing(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &self.preferences);
    }

    /// Saves whatever can be saved. On macOS, Cmd+Q and Quit in the Dock come straight here, with no chance to ask the
    /// GM first.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.finish_jobs();
        let _ = self.save_listed();
        self.doc.sync();
        if self.doc.is_at_risk() {
            files::rescue(&self.doc, &self.suggestion(FileJob::Save), self.library.home.as_ref());
        }
    }
}

impl Drop for App {
    /// Finishes any writes that are under way. The document's recovery copy finishes by itself.
    fn drop(&mut self) {
        self.finish_jobs();
        let _ = self.save_listed();
        self.library.editor.save();
    }
}
