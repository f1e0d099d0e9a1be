//! Starts work on files, and handles the results.

use std::path::{Path, PathBuf};

use super::App;
use crate::campaign::FileName;
use crate::encounter::Encounter;
use crate::gui::action::Action;
use crate::gui::command::{Command, Commands, LibraryRequest, Subject};
use crate::gui::dialogs::{Conflict, CropPortrait, NewCampaign, Paste, TypedPath};
use crate::gui::files::{self, FileJob, FileJobResult, Scope};
use crate::gui::task::{self, Task};
use crate::gui::theme::{DARK, LIGHT};
use crate::gui::view::View;
use crate::odds::Monitor;
use crate::refusal::Result;
use crate::report::export::{self, Format, Style};
use crate::report::log::Audience;
use crate::report::players::PlayersSheet;
use crate::rules::Rules;
use crate::sheet::Sheet;
use crate::store::recovery::{self, Orphan};
use crate::store::roster::Roster;
use crate::store::{Cause, FileError, FileKind, campaign, disk};
use crate::words::capitalised;

const NO_DIALOG: &str = "No file dialog is available on this desktop, so type the path.";

/// The slow part of an export.
type Rendering = Box<dyn FnOnce() -> Result<Vec<u8>> + Send>;

/// A file job that is waiting for its turn.
pub(super) struct QueuedJob {
    pub job: FileJob,
    pub path: PathBuf,
    /// Whether the GM has agreed to replace what is at `path`.
    pub overwrite: bool,
}

/// What a file dialog was opened for. By the time that the dialog answers, the window may have something else open.
/// `document` is the value that `App::documents_opened` had at the time.
#[derive(PartialEq)]
pub(super) enum Topic {
    Encounter {
        document: u64,
    },
    Sheet {
        document: u64,
        subject: Option<Subject>,
    },
    Campaign {
        folder: Option<PathBuf>,
    },
    /// The job does not depend on what is open.
    Any,
}

impl App {
    fn topic(&self, job: FileJob) -> Topic {
        let document = self.documents_opened;
        match job {
            FileJob::Save | FileJob::Restore | FileJob::Export(.., Scope::Encounter) => Topic::Encounter { document },
            FileJob::ReadPortrait | FileJob::PrintSheet { .. } => {
                Topic::Sheet { document, subject: self.views.sheet.as_ref().map(|sheet| sheet.subject) }
            }
            FileJob::Export(..) | FileJob::AddToNight(_) | FileJob::Find(..) => {
                Topic::Campaign { folder: self.library.campaign.as_ref().map(|open| open.store().path().into()) }
            }
            FileJob::Open
            | FileJob::OpenCampaign
            | FileJob::NewCampaign(_)
            | FileJob::ReadStatBlock
            | FileJob::ImportRoster
            | FileJob::ExportRoster(_) => Topic::Any,
        }
    }

    /// Adds a job to the queue. If it would replace a file, the GM will be asked first.
    pub(super) fn queue_job(&mut self, job: FileJob, path: PathBuf) {
        self.jobs.push_back(QueuedJob { job, path, overwrite: false });
    }

    /// The path that a dialog for this job starts with.
    pub(super) fn suggestion(&self, job: FileJob) -> PathBuf {
        job.suggestion(
            self.data(),
            self.open_sheet().map(|(sheet, _)| sheet).as_ref(),
            self.preferences.last_folder.as_deref(),
            &self.secret_names(),
        )
    }

    /// The sheet that is open, if any, and the rules that it is shown under.
    fn open_sheet(&self) -> Option<(Sheet, Rules)> {
        let view = self.views.sheet.as_ref()?;
        let data = self.data();
        Some((view.sheet(data)?, view.rules(data)))
    }

    /// Asks the GM for a path, with the system's dialog if there is one, and otherwise with a field to type it in.
    pub(super) fn ask(&mut self, job: FileJob) {
        let suggestion = self.suggestion(job);
        let Some(template) = self.file_dialog_template.clone() else {
            return self.open(TypedPath::new(job, &suggestion, Some(NO_DIALOG)));
        };
        if self.file_dialog.is_some() {
            let typed = Command::Dialog(Box::new(TypedPath::new(job, &suggestion, None)));
            self.mention("A file dialog is open already.", Some(("Type a path…", typed)));
        } else {
            self.await_answer(job, files::ask(&self.ctx, template, job, &suggestion));
        }
    }

    /// Keeps an open file dialog until it answers, and notes what it was opened for.
    pub(in crate::gui) fn await_answer(&mut self, job: FileJob, dialog: Task<FileJobResult>) {
        self.asked_about = self.topic(job);
        self.file_dialog = Some(dialog);
    }

    /// Handles the results of the running job and of the file dialog, and starts the next job.
    pub(super) fn poll_jobs(&mut self) {
        if let Some(result) = Task::finish(&mut self.job) {
            self.take_result(result);
        }
        // The dialog's answer waits for earlier jobs, since one of them may still open something else.
        let is_idle = self.job.is_none() && self.jobs.is_empty();
        let answer = if is_idle { Task::finish(&mut self.file_dialog) } else { None };
        match answer {
            Some(FileJobResult::Chosen(job, ..)) if self.topic(job) != self.asked_about => {
                self.warn("That file was chosen for something that is no longer open, so it was not used.", None)
            }
            Some(answer) => self.take_result(answer),
            None => {}
        }
        while self.job.is_none()
            && let Some(queued) = self.jobs.pop_front()
        {
            self.start(queued);
        }
        self.start_saving_listed();
    }

    /// Waits for the job under way, so that a save is noted on the document that it belongs to.
    pub(super) fn wait_for_job(&mut self) {
        if let Some(result @ (FileJobResult::Saved(..) | FileJobResult::Failed(..))) = Task::wait(&mut self.job) {
            self.take_result(result);
        }
    }

    /// Finishes every write that was asked for. A queued write does not hold its own document, so it must run before
    /// the open one is replaced.
    pub(super) fn finish_writes(&mut self) {
        self.wait_for_job();
        let (writes, others) =
            std::mem::take(&mut self.jobs).into_iter().partition::<Vec<_>, _>(|queued| queued.job.writes());
        self.jobs = others.into();
        for queued in writes {
            self.start(queued);
            self.wait_for_job();
        }
    }

    /// Finishes all writes before the app closes. An export that is still waiting for odds is written without them.
    pub(super) fn finish_jobs(&mut self) {
        if let Some(monitor) = &self.exporting {
            monitor.cancel();
        }
        self.finish_writes();
    }

    /// Recovers unsaved work. For a campaign it opens the campaign, whose page offers the recovery copy beside what it
    /// would replace.
    pub(super) fn recover(&mut self, orphan: Orphan) {
        if orphan.is_of_a_campaign() {
            return match orphan.from.filter(|folder| campaign::is_campaign(folder)) {
                Some(folder) => self.queue_job(FileJob::OpenCampaign, folder),
                None => self.warn(
                    "That campaign's folder has moved. Open it where it now is, and its unsaved changes will be \
                     offered.",
                    Some((Action::OpenCampaign.label(), Action::OpenCampaign.into())),
                ),
            };
        }
        self.wait_for_job();
        self.run_job(FileJob::Restore, move || files::recover(&orphan));
    }

    /// Runs `work` on a worker, as the current job. An error or a panic becomes a failed result.
    pub(super) fn run_job(
        &mut self,
        job: FileJob,
        work: impl FnOnce() -> Result<FileJobResult, FileError> + Send + 'static,
    ) {
        self.is_saving = job == FileJob::Save;
        self.job = Some(Task::start(&self.ctx, move || {
            let crashed =
                || Err(Cause::Write(std::io::Error::other("Riposte met a fault of its own")).of(Path::new("The file")));
            task::catch_panic(work).unwrap_or_else(crashed).unwrap_or_else(|error| FileJobResult::Failed(job, error))
        }));
    }

    /// Gathers what an export needs from the app, and returns the slow part, which a worker can run.
    fn export(&mut self, format: Format, audience: Audience, scope: Scope) -> Result<Rendering> {
        self.read_all_secrets();
        let palette = if self.ctx.theme() == egui::Theme::Dark { &DARK } else { &LIGHT };
        let style = Style { audience, palette, house_rules: self.library.house_rules.clone(), secrecy: self.secrecy() };
        let monitor = self.exporting.insert(Monitor::default()).clone();
        if scope == Scope::Encounter {
            let encounter = self.doc.encounter().clone();
            let analysis = move |encounter: &Encounter| export::analysis(encounter, audience, &monitor);
            return Ok(Box::new(move || export::render(format, &encounter, analysis(&encounter).as_ref(), &style)));
        }
        let night = if let Scope::Night(number) = scope { Some(number) } else { None };
        let mut handout = self.handout(night)?;
        Ok(Box::new(move || {
            handout.forecast(audience, &monitor);
            handout.render(format, &style)
        }))
    }

    fn start(&mut self, QueuedJob { job, path, overwrite }: QueuedJob) {
        let home = self.library.home.clone();
        if matches!(job, FileJob::Open | FileJob::Save) {
            self.preferences.last_folder = std::path::absolute(&path).ok().and_then(|path| Some(path.parent()?.into()));
        }
        match job {
            FileJob::NewCampaign(party) if !campaign::is_campaign(&path) => {
                self.open(NewCampaign::new(&path, party, self.data()))
            }
            FileJob::AddToNight(_) | FileJob::Find(..) => {
                let taken = self.take_into_campaign(job, &path);
                if let Err(cause) = taken {
                    self.warn(format!("{}.", capitalised(&cause.0)), None);
                }
            }
            FileJob::Open | FileJob::OpenCampaign | FileJob::NewCampaign(_) => {
                self.run_job(job, move || files::open(&path, home.as_ref()))
            }
            FileJob::Restore => {
                let file = self.doc.file.clone();
                self.run_job(job, move || files::open_copy(&path, file));
            }
            _ if job.writes() && self.unopened.contains(&path) && path.exists() => {
                let text =
                    format!("{} failed to open, so it is not written over. Choose another name.", path.display());
                self.warn(text, Some(("Save elsewhere…", Command::AskForPath(job))));
            }
            FileJob::Save => self.run_job(job, files::save(&self.doc, &path, overwrite, home)),
            FileJob::Export(format, audience, scope) => match self.export(format, audience, scope) {
                Ok(render) => self.run_job(job, move || files::export(render(), &path, overwrite)),
                Err(cause) => self.warn(format!("Nothing was exported: {cause}."), None),
            },
            FileJob::ExportRoster(party) => {
                let members = party.and_then(|party| Some(self.library.roster().parties().get(party)?.members.clone()));
                let export =
                    |roster: &mut Roster| Ok(members.map_or_else(|| roster.write(), |ids| roster.export(&ids)));
                let exported = self.library.editor.change(export);
                self.library.editor.stamp(self.doc.revision());
                match exported {
                    Ok(text) => self.run_job(job, move || files::export_roster(&path, &text, overwrite, home.as_ref())),
                    Err(cause) => self.warn(format!("Nothing was exported: {cause}."), None),
                }
            }
            FileJob::ImportRoster => self
                .run_job(job, move || disk::load(&path, Roster::read).map(|(roster, _)| FileJobResult::Roster(roster))),
            FileJob::ReadStatBlock => self.run_job(job, move || files::read_text(&path)),
            FileJob::ReadPortrait => self.run_job(job, move || files::read_portrait(&path)),
            FileJob::PrintSheet { with_notes } => match self.open_sheet() {
                Some((sheet, rules)) => {
                    let page = if with_notes {
                        export::sheet_page(&sheet, &rules)
                    } else {
                        export::players_sheet_page(&PlayersSheet::of(&sheet, &self.secret_names()), &rules)
                    };
                    self.run_job(job, move || files::export(Ok(page.into()), &path, overwrite))
                }
                None => self.warn("The sheet was closed, so nothing was written.", None),
            },
        }
    }

    pub(super) fn take_result(&mut self, result: FileJobResult) {
        match result {
            FileJobResult::Chosen(job, path, confirmed) => {
                let command = if confirmed { Command::Overwrite(job, path) } else { Command::File(job, path) };
                self.execute_all(Commands(vec![command]));
            }
            FileJobResult::Unanswered(job) => {
                let typed = TypedPath::new(job, &self.suggestion(job), None);
                self.mention("No file was chosen.", Some(("Type a path…", Command::Dialog(Box::new(typed)))))
            }
            FileJobResult::Opened(doc, claim) => {
                let view = View::of(doc.encounter());
                let path = doc.file.as_ref().filter(|_| doc.is_saved()).map(|file| file.path.clone());
                self.set_document(*doc, claim, view);
                if let Some(path) = path {
                    self.offer_unsaved_work(&path);
                }
            }
            FileJobResult::Campaign(folder) => {
                self.notice = None;
                self.set_campaign(*folder)
            }
            FileJobResult::Saved(file, revision, encounter) => {
                let is_moved = self.doc.file.as_ref().is_none_or(|old| old.path != file.path);
                let is_routine = !is_moved && self.doc.listed.as_ref().is_some_and(|listed| !listed.is_stalled);
                // An automatic save of a campaign's encounter must not dismiss the notice that the GM is reading.
                if !is_routine {
                    self.notice = None;
                }
                self.doc.file = Some(file);
                self.doc.saved = Some(revision);
                self.doc.sync();
                if is_moved {
                    self.find_campaign_membership();
                }
                self.note_saved(&encounter);
            }
            FileJobResult::Wrote(path) => self.notify(format!("Written to {}.", path.display()), None),
            FileJobResult::Text(text) => self.open(Paste::new(text)),
            FileJobResult::Picture(Err(cause)) => self.warn(format!("The portrait was not changed: {cause}."), None),
            FileJobResult::Picture(Ok(_)) if self.views.sheet.is_none() => {
                self.warn("Open a sheet first, to give it a portrait.", None)
            }
            FileJobResult::Picture(Ok(picture)) => self.open(CropPortrait::new(picture)),
            FileJobResult::Roster(other) => {
                let import =
                    move |roster: &mut Roster| roster.import(&other).map(|imported| capitalised(&imported.to_string()));
                self.execute_all(Commands(vec![Command::Library(LibraryRequest::Roster(Box::new(import)))]));
            }
            FileJobResult::Failed(job, error) => self.report_failure(job, &error),
        }
        self.ctx.request_repaint();
    }

    /// Once a file is opened, tells the GM if a crash left newer work on that file, or unsaved work on any other.
    pub(super) fn offer_unsaved_work(&mut self, path: &std::path::Path) {
        self.unopened.retain(|unopened| unopened != path);
        let orphans = self.library.home.as_ref().map(recovery::orphans).unwrap_or_default();
        if let Some(orphan) = orphans.iter().find(|orphan| orphan.from.as_deref() == Some(path)) {
            let offer = ("Recover it", Command::Recover(orphan.clone()));
            self.warn("There is unsaved work on this encounter, newer than the file.", Some(offer));
        } else if !orphans.is_empty() && self.notice.is_none() {
            let offer = ("Start page", Action::Show(View::Start).into());
            self.notify("The start page has unsaved work on other encounters.", Some(offer));
        }
    }

    /// Tells the GM that another window has claimed the recovery copy that they chose.
    pub(super) fn tell_copy_is_taken(&mut self) {
        self.reload();
        self.warn("Another window has taken that unsaved work, so it is no longer offered here.", None);
    }

    /// Tells the GM why a job failed, and offers a way forward where there is one.
    fn report_failure(&mut self, job: FileJob, error: &FileError) {
        if job == FileJob::Save
            && let Some(listed) = &mut self.doc.listed
        {
            listed.is_stalled = true;
        }
        match error.cause {
            Cause::NoCampaign => self.open(NewCampaign::new(&error.path, None, self.data())),
            Cause::Taken => self.tell_copy_is_taken(),
            Cause::Changed | Cause::Exists => {
                self.notice = None;
                self.open(Conflict { job, path: error.path.clone(), cause: error.to_string() });
            }
            _ if job.writes() => self.warn(
                format!("{error}. Your work is still here."),
                Some(("Save elsewhere…", Command::AskForPath(job))),
            ),
            Cause::WrongKind { found: FileKind::Roster, .. } => {
                self.unopened.extend(std::path::absolute(&error.path));
                let import = Command::File(FileJob::ImportRoster, error.path.clone());
                self.warn(format!("{error}."), Some(("Import it", import)));
            }
            _ => {
                self.unopened.extend(std::path::absolute(&error.path));
                let is_campaign = error.path.ends_with(FileName::CAMPAIGN);
                let earlier = self.library.versions(&error.path).into_iter().next();
                if is_campaign && let Some(version) = &earlier {
                    return self.warn(format!("{error}. The version before it is {}.", version.copy.display()), None);
                }
                let earlier = earlier.filter(|_| job == FileJob::Open);
                let open = earlier.map(|version| Command::File(FileJob::Open, version.copy));
                self.warn(format!("{error}."), open.map(|open| ("Open the version before it", open)));
            }
        }
    }
}
