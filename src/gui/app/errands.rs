//! Starting work on files, and taking in what came of it.

use std::path::PathBuf;

use super::App;
use crate::gui::action::{Action, View};
use crate::gui::command::{Command, Out, Request};
use crate::gui::dialogs::{Conflict, Paste, TypedPath};
use crate::gui::files::{self, Errand, News};
use crate::gui::task::Task;
use crate::store::recovery::{self, Orphan};
use crate::store::roster::Roster;
use crate::store::{Cause, FileError, FileKind, disk};

const NO_DIALOG: &str = "No file dialog is available on this desktop, so type the path.";

impl App {
    pub(super) fn suggestion(&self, errand: Errand) -> PathBuf {
        errand.suggestion(&self.desk, self.preferences.last_folder.as_deref())
    }

    pub(super) fn ask(&mut self, errand: Errand) {
        let suggestion = self.suggestion(errand);
        if !self.has_file_dialogs {
            self.open(TypedPath::new(errand, &suggestion, Some(NO_DIALOG)));
        } else if self.asking.is_some() {
            self.tell(
                "A file dialog is open already.",
                Some(("Type a path…", Command::Dialog(Box::new(TypedPath::new(errand, &suggestion, None))))),
            );
        } else {
            self.asking = Some(files::ask(&self.ctx, errand, &suggestion));
        }
    }

    pub(super) fn tend_errands(&mut self) {
        for news in [Task::finish(&mut self.asking), Task::finish(&mut self.errand)].into_iter().flatten() {
            self.hear(news);
        }
        while self.errand.is_none()
            && let Some((errand, path, overwrite)) = self.errands.pop_front()
        {
            self.start(errand, path, overwrite);
        }
    }

    /// Waits for the errand under way, so that a save is noted on the desk that it belongs to.
    pub(super) fn finish_errand(&mut self) {
        if let Some(news @ (News::Saved(..) | News::Failed(..))) = Task::wait(&mut self.errand) {
            self.hear(news);
        }
    }

    /// Before the app closes: finishes every write that was asked for.
    pub(super) fn finish_errands(&mut self) {
        self.finish_errand();
        while let Some((errand, path, overwrite)) = self.errands.pop_front() {
            if errand.writes() {
                self.start(errand, path, overwrite);
                self.finish_errand();
            }
        }
    }

    pub(super) fn recover(&mut self, orphan: Orphan) {
        self.finish_errand();
        self.work(Errand::Restore, move || files::recover(&orphan));
    }

    fn work(&mut self, errand: Errand, work: impl FnOnce() -> Result<News, FileError> + Send + 'static) {
        self.errand = Some(Task::start(&self.ctx, move || work().unwrap_or_else(|error| News::Failed(errand, error))));
    }

    fn start(&mut self, errand: Errand, path: PathBuf, overwrite: bool) {
        let home = self.shelf.home.clone();
        if matches!(errand, Errand::Open | Errand::Save) {
            self.preferences.last_folder = std::path::absolute(&path).ok().and_then(|path| Some(path.parent()?.into()));
        }
        match errand {
            Errand::Open => self.work(errand, move || files::open(&path, home.as_ref())),
            Errand::Restore => {
                let file = self.desk.file.clone();
                self.work(errand, move || files::open_copy(&path, file));
            }
            _ if errand.writes() && self.unopened.contains(&path) && path.exists() => {
                let text =
                    format!("{} failed to open, so it is not written over. Choose another name.", path.display());
                self.warn(text, Some(("Save elsewhere…", Command::Ask(errand))));
            }
            Errand::Save => self.work(errand, files::save(&self.desk, &path, overwrite, home)),
            Errand::Export(format) => {
                let encounter = self.desk.encounter().clone();
                self.tell("Exporting…", None);
                self.work(errand, move || files::export(&encounter, format, &path, overwrite));
            }
            Errand::ExportRoster(party) => {
                let members = party.and_then(|party| Some(self.shelf.roster().parties().get(party)?.members.clone()));
                let export =
                    |roster: &mut Roster| Ok(members.map_or_else(|| roster.write(), |ids| roster.export(&ids)));
                match self.shelf.editor.change(self.desk.revision(), export) {
                    Ok(text) => self.work(errand, move || files::export_roster(&path, &text, overwrite, home.as_ref())),
                    Err(cause) => self.warn(format!("Nothing was exported: {cause}."), None),
                }
            }
            Errand::ImportRoster => {
                self.work(errand, move || disk::load(&path, Roster::read).map(|(roster, _)| News::Roster(roster)))
            }
            Errand::ReadStatBlock => self.work(errand, move || files::read_text(&path)),
            Errand::ListFolder => {
                self.preferences.folder = Some(path);
                self.show(View::Start);
            }
        }
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Chosen(errand, path, confirmed) => self.carry_out(Out(vec![Command::File(errand, path, confirmed)])),
            News::Unanswered { errand, at_once } => {
                let typed = TypedPath::new(errand, &self.suggestion(errand), at_once.then_some(NO_DIALOG));
                if at_once {
                    self.open(typed)
                } else {
                    self.tell("No file was chosen.", Some(("Type a path…", Command::Dialog(Box::new(typed)))))
                }
            }
            News::Opened(desk, claim) => {
                let (view, path) = (
                    View::of(desk.encounter()),
                    desk.file.as_ref().filter(|_| desk.is_saved()).map(|file| file.path.clone()),
                );
                self.put_on_desk(*desk, claim, view);
                path.into_iter().for_each(|path| self.offer_unsaved_work(&path));
            }
            News::Saved(file, revision) => {
                (self.desk.file, self.desk.saved, self.notice) = (Some(file), Some(revision), None);
                self.desk.sync();
            }
            News::Wrote(path) => self.tell(format!("Written to {}.", path.display()), None),
            News::Text(text) => self.open(Paste::new(text)),
            News::Roster(other) => {
                let import = move |roster: &mut Roster| {
                    roster.import(&other).map(|imported| crate::words::capitalised(&imported.to_string()))
                };
                self.carry_out(Out(vec![Command::Shelf(Request::Roster(Box::new(import)))]));
            }
            News::Failed(errand, error) => self.report(errand, &error),
        }
        self.ctx.request_repaint();
    }

    /// After a file is opened: says so if a crash left newer work on it, or on anything else.
    fn offer_unsaved_work(&mut self, path: &std::path::Path) {
        self.unopened.retain(|unopened| unopened != path);
        let orphans = self.shelf.home.as_ref().map(recovery::orphans).unwrap_or_default();
        if let Some(orphan) = orphans.iter().find(|orphan| orphan.from.as_deref() == Some(path)) {
            self.warn(
                "There is unsaved work on this encounter, newer than the file.",
                Some(("Recover it", Command::Recover(orphan.clone()))),
            );
        } else if !orphans.is_empty() && self.notice.is_none() {
            self.tell(
                "The start page has unsaved work on other encounters.",
                Some(("Start page", Action::Show(View::Start).into())),
            );
        }
    }

    pub(super) fn tell_copy_is_taken(&mut self) {
        self.reload();
        self.warn("Another window has taken that unsaved work, so it is no longer offered here.", None);
    }

    fn report(&mut self, errand: Errand, error: &FileError) {
        match error.cause {
            Cause::Taken => self.tell_copy_is_taken(),
            Cause::Changed | Cause::Exists => {
                self.notice = None;
                self.open(Conflict { errand, path: error.path.clone(), cause: error.to_string() });
            }
            _ if errand.writes() => {
                self.warn(format!("{error}. Your work is still here."), Some(("Save elsewhere…", Command::Ask(errand))))
            }
            Cause::WrongKind { found: FileKind::Roster, .. } => {
                self.unopened.extend(std::path::absolute(&error.path));
                let import = Command::File(Errand::ImportRoster, error.path.clone(), false);
                self.warn(format!("{error}."), Some(("Import it", import)));
            }
            _ => {
                self.unopened.extend(std::path::absolute(&error.path));
                let kept = self
                    .shelf
                    .home
                    .as_ref()
                    .map(|home| crate::store::versions::list(home, &error.path))
                    .unwrap_or_default();
                let earlier = kept
                    .into_iter()
                    .next()
                    .filter(|_| errand == Errand::Open)
                    .map(|version| Command::File(Errand::Open, version.copy, false));
                self.warn(format!("{error}."), earlier.map(|open| ("Open the version before it", open)));
            }
        }
    }
}
