//! The app: its state, and how a frame is laid out. Commands are carried out in the modules beside this one.

mod commands;
mod errands;
mod requests;

use std::collections::VecDeque;
use std::path::PathBuf;

use egui::{Frame, Key, Margin, Modifiers, Ui};
use serde::{Deserialize, Serialize};

use super::action::{Action, View};
use super::command::{Command, Dialog, Out};
use super::desk::Desk;
use super::dialogs::{self};
use super::fight::FightView;
use super::files::{Errand, News};
use super::odds::OddsView;
use super::players::Players;
use super::prepare::PrepareView;
use super::review::ReviewView;
use super::room::Room;
use super::roster::RosterView;
use super::seer::Seer;
use super::sheet::SheetView;
use super::shelf::Shelf;
use super::task::Task;
use super::theme::{self, palette};
use super::{start, top_bar, widgets};
use crate::encounter::Encounter;
use crate::report::summary;
use crate::store::Home;

/// What the app has of the machine that it runs on.
pub struct Host {
    pub home: Option<Home>,
    pub has_file_dialogs: bool,
}

/// Remembered between runs, along with the window's size, theme and zoom.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub hides_win_chances: bool,
    pub players_see_ratings: bool,
    /// The folder that the start page lists.
    pub folder: Option<PathBuf>,
    /// The folder of the file last opened or saved, where the file dialogs start.
    pub last_folder: Option<PathBuf>,
}

/// A line at the foot of the window, where it moves nothing above it, until it is dismissed or play moves on.
pub struct Notice {
    pub text: String,
    is_trouble: bool,
    offer: Option<(&'static str, Command)>,
}

/// What each view remembers about the encounter on the desk.
#[derive(Default)]
pub struct Views {
    prepare: PrepareView,
    pub fight: FightView,
    pub review: ReviewView,
    odds: OddsView,
    sheet: Option<SheetView>,
}

pub struct App {
    ctx: egui::Context,
    has_file_dialogs: bool,
    pub preferences: Preferences,
    pub(super) shelf: Shelf,
    pub(super) desk: Desk,
    pub(super) view: View,
    pub(super) views: Views,
    roster: RosterView,
    pub(super) seer: Seer,
    players: Players,
    dialog: Option<Box<dyn Dialog>>,
    pub(super) notice: Option<Notice>,
    /// The system's file dialog, while it is open.
    asking: Option<Task<News>>,
    /// Files are read and written one at a time, in the order asked.
    errand: Option<Task<News>>,
    errands: VecDeque<(Errand, PathBuf, bool)>,
    /// Files that failed to open, which are never written over unasked.
    unopened: Vec<PathBuf>,
    /// The GM has been told that no recovery copy is being kept.
    knows_unkept: bool,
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
            // The first time, it fills the screen; after that its size is remembered.
            ctx.send_viewport_cmd(egui::ViewportCommand::Maximized(true));
        }
        let mut app = Self {
            ctx: ctx.clone(),
            has_file_dialogs: host.has_file_dialogs,
            preferences: preferences.unwrap_or_default(),
            shelf: Shelf::new(host.home),
            desk: Desk::new(Encounter::default(), None),
            view: View::Start,
            views: Views::default(),
            roster: RosterView::default(),
            seer: Seer::default(),
            players: Players::default(),
            dialog: None,
            notice: None,
            asking: None,
            errand: None,
            errands: file.map(|file| (Errand::Open, file, false)).into_iter().collect(),
            unopened: Vec::new(),
            knows_unkept: false,
            house_rules_error: None,
            window_title: String::new(),
        };
        app.put_on_desk(Desk::new(Encounter::default(), None), None, View::Start);
        app
    }

    /// Whether a worker is reading or writing files.
    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.errand.is_some() || !self.errands.is_empty() || self.shelf.is_busy()
    }

    /// Draws one frame, and carries out what it asked for.
    pub fn frame(&mut self, ui: &mut Ui) {
        let mut out = Out::default();
        self.read_input(ui.ctx(), &mut out);
        self.carry_out(std::mem::take(&mut out));
        self.draw(ui, &mut out);
        let room = Room { desk: &self.desk, shelf: &self.shelf };
        self.dialog.take_if(|dialog| !dialogs::show(ui.ctx(), dialog.as_mut(), room, &mut out));
        self.carry_out(out);
        self.players.show(ui.ctx(), &self.desk, self.preferences.players_see_ratings);
        let title = if self.desk.is_blank() {
            "Riposte".into()
        } else {
            format!("{} – Riposte", summary::title(self.desk.encounter()))
        };
        if self.window_title != title {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.window_title = title;
        }
    }

    /// Whether an entry is half typed.
    fn is_typing(&self) -> bool {
        self.view == View::Fight && !self.views.fight.entry.line.text.is_empty()
    }

    fn read_input(&mut self, ctx: &egui::Context, out: &mut Out) {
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
        let unclaimed = self.dialog.is_none() && !is_typing && !egui::Popup::is_any_open(ctx);
        if unclaimed
            && self.views.sheet.is_some()
            && ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
        {
            out.send(Command::Sheet(None));
        }
        for path in
            ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect::<Vec<_>>())
        {
            let is_encounter = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"));
            let errand = if path.is_dir() {
                Errand::ListFolder
            } else if is_encounter {
                Errand::Open
            } else {
                Errand::ReadStatBlock
            };
            out.send(Command::File(errand, path, false));
        }
        if ctx.input(|input| input.viewport().close_requested()) && self.desk.is_at_risk() {
            ctx.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            out.send(Action::Quit);
        }
    }

    fn draw(&mut self, ui: &mut Ui, out: &mut Out) {
        let colours = palette(ui);
        let bar = Frame::new().fill(colours.panel).inner_margin(Margin::symmetric(10, 0));
        let room = Room { desk: &self.desk, shelf: &self.shelf };
        egui::Panel::top("top")
            .frame(bar)
            .exact_size(46.0)
            .show(ui, |ui| top_bar::ui(ui, room, self.view, self.is_typing(), &|action| self.is_on(action), out));
        self.notice_ui(ui, out);
        let shows_odds = !self.preferences.hides_win_chances;
        if self.view == View::Prepare || (self.view == View::Fight && shows_odds) {
            self.seer.follow(ui.ctx(), &self.desk);
        } else {
            self.seer.look_away();
        }
        let Self { desk, views, seer, view, .. } = self;
        let (room, width) = (Room { desk, shelf: &self.shelf }, ui.available_width());
        let panel = |name, width| {
            let frame =
                Frame::new().fill(colours.panel).inner_margin(Margin { left: 16, right: 12, top: 10, bottom: 8 });
            egui::Panel::right(name).frame(frame).resizable(false).exact_size(width)
        };
        let beside = if *view == View::Prepare {
            (width * 0.27).clamp(290.0, 380.0)
        } else {
            (width * 0.323).clamp(300.0, 600.0)
        };
        let sheet = views.sheet.as_mut().filter(|_| *view != View::Start);
        // Only a wide window has room for a sheet as well as what is usually beside the view.
        let has_room = sheet.is_none() || width >= 1700.0;
        if let Some(sheet) = sheet {
            panel("sheet", if has_room { 380.0 } else { beside.clamp(350.0, 450.0) })
                .show(ui, |ui| sheet.ui(ui, room, out));
        }
        if has_room && matches!(view, View::Prepare | View::Fight | View::Review) {
            panel("beside", beside.min(ui.available_width() * 0.34)).show(ui, |ui| match view {
                View::Fight => views.fight.beside_ui(ui, desk, shows_odds.then_some(seer), out),
                View::Review => views.review.beside_ui(ui, desk, out),
                _ => self.roster.ui(ui, room, out),
            });
        }
        let table = Frame::new().fill(colours.table).inner_margin(Margin::symmetric(theme::PAD as i8, 10));
        egui::CentralPanel::default_margins().frame(table).show(ui, |ui| match view {
            View::Start => start::ui(ui, room, out),
            View::Prepare => views.prepare.ui(ui, room, seer, out),
            View::Fight => views.fight.ui(ui, desk, shows_odds.then_some(seer), out),
            View::Review => views.review.ui(ui, desk, seer, out),
            View::Odds => views.odds.ui(ui, desk, seer, out),
        });
    }

    fn notice_ui(&mut self, ui: &mut Ui, out: &mut Out) {
        let Some(notice) = &mut self.notice else { return };
        let (colours, mut done) = (palette(ui), false);
        let (sign, ink) = if notice.is_trouble { ("!", colours.bad) } else { ("›", colours.accent) };
        let frame = Frame::new().fill(colours.lit).inner_margin(Margin::symmetric(theme::PAD as i8, 4));
        egui::Panel::bottom("notice").frame(frame).resizable(false).show(ui, |ui| {
            let text = |ui: &mut Ui, _: &mut Out| {
                ui.label(widgets::strong(sign, theme::NAME).color(ink));
                ui.add(
                    egui::Label::new(egui::RichText::new(&notice.text).color(if notice.is_trouble {
                        ink
                    } else {
                        colours.text
                    }))
                    .wrap(),
                );
            };
            widgets::ends(ui, out, text, |ui, out| {
                done = widgets::icon(ui, "×", "Dismiss").clicked();
                if let Some((_, command)) = notice.offer.take_if(|(label, _)| ui.button(*label).clicked()) {
                    out.send(command);
                    done = true;
                }
            });
        });
        self.notice.take_if(|_| done);
    }

    fn is_on(&self, action: Action) -> bool {
        match action {
            Action::Show(view) => view == self.view && view != View::Start,
            Action::WinChances => !self.preferences.hides_win_chances,
            Action::Players => self.players.is_open(),
            Action::PlayersSeeRatings => self.preferences.players_see_ratings,
            Action::Theme(theme) => self.ctx.options(|options| options.theme_preference) == theme,
            _ => false,
        }
    }

    fn tell(&mut self, text: impl Into<String>, offer: Option<(&'static str, Command)>) {
        self.notice = Some(Notice { text: text.into(), is_trouble: false, offer });
    }

    fn warn(&mut self, text: impl Into<String>, offer: Option<(&'static str, Command)>) {
        self.notice = Some(Notice { text: text.into(), is_trouble: true, offer });
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.tend_errands();
        if let Err(cause) = self.shelf.tend(ctx) {
            self.warn(format!("The roster was not changed: {cause}."), None);
        }
        self.desk.sync();
        let is_news = !std::mem::replace(&mut self.knows_unkept, self.desk.unkept.is_some());
        if let Some(cause) = self.desk.unkept.clone().filter(|_| is_news) {
            self.warn(
                format!("No recovery copy is being kept, so save your work. {cause}"),
                Some(("Save", Action::Save.into())),
            );
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &self.preferences);
    }
}

impl Drop for App {
    /// Finishes what was being written. The desk's recovery copy finishes itself.
    fn drop(&mut self) {
        self.finish_errands();
        let _ = self.shelf.editor.save_draft();
    }
}
