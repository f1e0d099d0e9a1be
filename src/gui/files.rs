//! Opening, saving and exporting, with the system's dialogs and on a worker, so that the window never waits.

use std::path::{Path, PathBuf};
use std::pin::Pin;

use super::app_data::AppData;
use super::document::Document;
use super::task::Task;
use crate::encounter::{Encounter, Revision};
use crate::ids::{EncounterId, Identity};
use crate::limits;
use crate::refusal::Refusal;
use crate::report::export::{self, Format};
use crate::report::log::Audience;
use crate::report::players::PlayersSheet;
use crate::report::secret_names::SecretNames;
use crate::report::summary;
use crate::sheet::{Picture, Sheet};
use crate::store::campaign::{self, CampaignFolder};
use crate::store::disk::{self, Overwrite};
use crate::store::recovery::{Claim, Orphan};
use crate::store::{self, Cause, DataFolder, EncounterFile, FileError, lists};

/// What is exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Encounter,
    Night(u32),
    Campaign,
}

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileJob {
    Open,
    /// Opens an earlier version or a recovery copy, as unsaved work.
    Restore,
    Save,
    Export(Format, Audience, Scope),
    OpenCampaign,
    /// Starts a campaign, with the party at this index in the roster's list if one is given.
    NewCampaign(Option<usize>),
    /// Copies an encounter into this night.
    AddToNight(u32),
    /// Finds a file to stand in for this encounter, whose own file is lost.
    Find(EncounterId),
    ReadStatBlock,
    /// Reads a portrait for the sheet that is open.
    ReadPortrait,
    PrintSheet {
        with_notes: bool,
    },
    ImportRoster,
    /// Exports the whole roster, or only the party at this index in the list.
    ExportRoster(Option<usize>),
}

impl FileJob {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open | Self::Restore => "Open an encounter",
            Self::Save => "Save the encounter",
            Self::Export(_, Audience::Players, _) => "Export for the players",
            Self::Export(..) => "Export for the GM",
            Self::OpenCampaign => "Choose a campaign's folder",
            Self::NewCampaign(_) => "Choose a folder for the campaign",
            Self::AddToNight(_) => "Choose an encounter to copy in",
            Self::Find(..) => "Find the encounter",
            Self::ReadStatBlock => "Read a stat block",
            Self::ReadPortrait => "Choose a portrait",
            Self::PrintSheet { .. } => "Save the sheet as a page to print",
            Self::ImportRoster => "Import into the roster",
            Self::ExportRoster(_) => "Export the roster",
        }
    }

    pub fn writes(self) -> bool {
        matches!(self, Self::Save | Self::Export(..) | Self::ExportRoster(_) | Self::PrintSheet { .. })
    }

    /// The file endings that this job accepts. The first is used when writing.
    pub fn endings(self) -> Vec<&'static str> {
        match self {
            Self::Export(format, ..) => vec![format.ending()],
            Self::PrintSheet { .. } => vec![Format::Html.ending()],
            Self::ReadStatBlock => vec!["txt", "md", "csv", "json"],
            Self::ReadPortrait => vec!["png", "jpg", "jpeg", "webp"],
            _ => vec!["ron"],
        }
    }

    fn ending(self) -> &'static str {
        self.endings()[0]
    }

    /// Adds the job's file ending to a path that is to be written and lacks it, since the dialogs do not add it.
    pub fn complete(self, mut path: PathBuf) -> PathBuf {
        if self.writes() && !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(self.ending())) {
            path.add_extension(self.ending());
        }
        path
    }

    /// Suggests a folder to start in and, for a write, a file in it named after the encounter or the open `sheet`.
    pub fn suggestion(
        self,
        data: AppData<'_>,
        sheet: Option<&Sheet>,
        last_folder: Option<&Path>,
        secrets: &SecretNames,
    ) -> PathBuf {
        let doc = data.doc;
        let encounter_path = doc.file.as_ref().map(|file| file.path.as_path());
        let known_folder = encounter_path.and_then(Path::parent).or(last_folder).map(PathBuf::from);
        let folder = known_folder.or_else(std::env::home_dir).unwrap_or_default();
        let sheet = sheet.filter(|_| matches!(self, Self::PrintSheet { .. }));
        let stem: String = match (sheet, encounter_path.and_then(Path::file_stem)) {
            (Some(sheet), _) => file_stem(&sheet.name),
            (None, Some(stem)) => stem.to_string_lossy().into(),
            (None, None) => file_stem(summary::title(doc.encounter())),
        };
        // The players will see the name of a file that is made for them, so it must not give away a secret.
        let stem = match (self, sheet) {
            (Self::PrintSheet { with_notes: false }, Some(sheet)) => {
                file_stem(&PlayersSheet::of(sheet, secrets).sheet().name)
            }
            (Self::Export(_, Audience::Players, _), _) => {
                secrets.cover(&stem).map_or_else(|| "encounter".into(), |stem| file_stem(&stem))
            }
            _ => stem,
        };
        match self {
            Self::ExportRoster(_) => folder.join("roster.ron"),
            Self::Export(_, audience, scope) => {
                let folder: &Path = match &data.library.campaign {
                    Some(editor) if scope != Scope::Encounter => editor.store().path(),
                    _ => &folder,
                };
                let stem = match scope {
                    Scope::Encounter => stem,
                    Scope::Night(number) => format!("night-{number}"),
                    Scope::Campaign => "campaign".into(),
                };
                let suffix = if audience == Audience::Players { "-players" } else { "" };
                folder.join(format!("{stem}{suffix}.{}", self.ending()))
            }
            _ if self.writes() => folder.join(format!("{stem}.{}", self.ending())),
            _ => folder.join(""),
        }
    }
}

/// Turns a name into the stem of a file name, by replacing the characters that Windows forbids and cutting it short.
fn file_stem(name: &str) -> String {
    const MOST_CHARACTERS: usize = 60;
    name.replace(|mark| "/\\:*?\"<>|".contains(mark), "-").chars().take(MOST_CHARACTERS).collect()
}

/// The result of a file job.
pub enum FileJobResult {
    /// A path was chosen. The flag says whether the dialog has already asked about overwriting it.
    Chosen(FileJob, PathBuf, bool),
    /// No path came back, because the dialog was cancelled or the desktop has none.
    Unanswered(FileJob),
    /// An encounter was opened. If it came from a recovery copy, the claim lets this window take that copy over.
    Opened(Box<Document>, Option<Claim>),
    Campaign(Box<CampaignFolder>),
    /// The encounter was saved to this file, as it was at this revision.
    Saved(EncounterFile, Revision, Box<Encounter>),
    /// An export was written to this path.
    Wrote(PathBuf),
    /// A stat block was read.
    Text(String),
    Picture(Result<Picture, Refusal>),
    Roster(crate::store::roster::Roster),
    Failed(FileJob, FileError),
}

/// Shows the system's file dialog, which is made from `template`. The dialog is made here, on the window's thread, and
/// waited for on a worker.
pub fn ask(
    ctx: &egui::Context,
    template: rfd::AsyncFileDialog,
    job: FileJob,
    suggestion: &Path,
) -> Task<FileJobResult> {
    let folder = if job.writes() { suggestion.parent().unwrap_or(suggestion) } else { suggestion };
    let dialog = template.set_title(job.title()).set_directory(folder);
    let kind = match job {
        FileJob::Export(format, ..) => format.name(),
        FileJob::ReadStatBlock => "Stat blocks",
        FileJob::ReadPortrait => "Pictures",
        FileJob::PrintSheet { .. } => Format::Html.name(),
        _ => "Riposte files",
    };
    let filtered = || {
        let dialog = dialog.clone().add_filter(kind, &job.endings());
        // macOS would treat the `*` as a literal file ending.
        if cfg!(target_os = "macos") { dialog } else { dialog.add_filter("All files", &["*"]) }
    };
    let answer: Pin<Box<dyn Future<Output = _> + Send>> = match job {
        FileJob::OpenCampaign | FileJob::NewCampaign(_) => Box::pin(dialog.clone().pick_folder()),
        _ if job.writes() => {
            Box::pin(filtered().set_file_name(suggestion.file_name().unwrap_or_default().to_string_lossy()).save_file())
        }
        _ => Box::pin(filtered().pick_file()),
    };
    Task::start(ctx, move || match pollster::block_on(answer) {
        Some(file) => {
            let path = job.complete(file.path().into());
            let confirmed = path == file.path();
            FileJobResult::Chosen(job, path, confirmed)
        }
        None => FileJobResult::Unanswered(job),
    })
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}

/// Opens a campaign if `path` is a folder or a campaign's own file, and otherwise opens an encounter.
pub fn open(path: &Path, home: Option<&DataFolder>) -> Result<FileJobResult, FileError> {
    if let Some(folder) = campaign::folder_to_open(path) {
        let open = CampaignFolder::open(&folder, home.cloned())?;
        if let Some(home) = home {
            lists::note_recent(home, &folder);
        }
        return Ok(FileJobResult::Campaign(Box::new(open)));
    }
    let (encounter, mut file) = EncounterFile::open(path)?;
    file.path = absolute(path);
    if let Some(home) = home {
        lists::note_recent(home, &file.path);
    }
    Ok(FileJobResult::Opened(Box::new(Document::new(encounter, Some(file))), None))
}

/// Opens a copy as unsaved work on `file`. Saving it makes a new revision, however old the copy is.
pub fn open_copy(copy: &Path, file: Option<EncounterFile>) -> Result<FileJobResult, FileError> {
    Ok(FileJobResult::Opened(Box::new(Document::unsaved(store::open(copy)?.0, file)), None))
}

/// Opens a recovery copy. The GM's own file can then be saved over without asking only if it holds nothing that the
/// recovered work lacks.
pub fn recover(orphan: &Orphan) -> Result<FileJobResult, FileError> {
    let claim = orphan.claim()?;
    let (encounter, identity) = EncounterFile::open(&claim.copy).map(|(encounter, copy)| (encounter, copy.identity))?;
    let is_contained_in_copy = |(saved, file): &(Encounter, EncounterFile)| {
        let has_same_start = saved.setup() == encounter.setup() || (!saved.has_begun() && file.identity == identity);
        has_same_start && encounter.steps().starts_with(saved.steps())
    };
    let file = claim.from.as_ref().map(|path| match EncounterFile::open(path).ok().filter(is_contained_in_copy) {
        Some((_, file)) => file,
        None => EncounterFile::at(path, identity.clone(), None),
    });
    let mut doc = Document::unsaved(encounter, file);
    doc.identity_without_file = identity;
    Ok(FileJobResult::Opened(Box::new(doc), Some(claim)))
}

/// Returns the work of saving the document to `path`, to be run on a worker. `overwrite` says that the GM has agreed to
/// replace whatever is there. If the data folder `home` is given, the file's old contents are kept in it as an earlier
/// version.
pub fn save(
    doc: &Document,
    path: &Path,
    overwrite: bool,
    home: Option<DataFolder>,
) -> impl FnOnce() -> Result<FileJobResult, FileError> + use<> {
    let encounter = doc.encounter().clone();
    let revision = doc.revision();
    let path = absolute(path);
    let mut file = match &doc.file {
        Some(current) if current.path == path => current.clone(),
        // Saving under another name makes a copy, which is a different encounter with an identity of its own.
        Some(_) => EncounterFile::at(&path, Identity::fresh(), None),
        None => EncounterFile::at(&path, doc.identity_without_file.clone(), None),
    };
    let is_listed = doc.listed.is_some() && file.identity.id == doc.id();
    move || {
        if is_listed && path.is_symlink() {
            return Err(Cause::Link.of(&path));
        }
        if overwrite { file.overwrite(&encounter, home.as_ref()) } else { file.save(&encounter, home.as_ref()) }?;
        if !is_listed && let Some(home) = &home {
            lists::note_recent(home, &path);
        }
        Ok(FileJobResult::Saved(file, revision, Box::new(encounter)))
    }
}

/// Saves work that is not kept anywhere, when the program is ending and the GM cannot be asked. It goes in a new file
/// beside `suggestion`, or else in the temporary folder.
pub fn rescue(doc: &Document, suggestion: &Path, home: Option<&DataFolder>) {
    let stem = suggestion.file_stem().unwrap_or_default().to_string_lossy();
    let name = format!("{stem} (rescued {}).ron", chrono::Local::now().format("%Y-%m-%d %H.%M.%S"));
    let overwrite = false;
    let save_to = |path: PathBuf| save(doc, &path, overwrite, home.cloned())();
    let _ = save_to(suggestion.with_file_name(&name)).or_else(|_| save_to(std::env::temp_dir().join(&name)));
}

pub fn export(bytes: Result<Vec<u8>, Refusal>, path: &Path, overwrite: bool) -> Result<FileJobResult, FileError> {
    let bytes = bytes.map_err(|cause| Cause::Write(std::io::Error::other(cause)).of(path))?;
    export::save(path, &bytes, overwrite_policy(overwrite)).map(|()| FileJobResult::Wrote(path.into()))
}

pub fn export_roster(
    path: &Path,
    text: &str,
    overwrite: bool,
    home: Option<&DataFolder>,
) -> Result<FileJobResult, FileError> {
    store::save_text(path, text, overwrite_policy(overwrite), home).map(|_| FileJobResult::Wrote(path.into()))
}

fn overwrite_policy(is_confirmed: bool) -> Overwrite {
    if is_confirmed { Overwrite::Always } else { Overwrite::Never }
}

pub fn read_text(path: &Path) -> Result<FileJobResult, FileError> {
    let bytes = disk::read_at_most(path, limits::PASTE_MIB)?;
    store::text::decode(&bytes).map(FileJobResult::Text).map_err(|cause| cause.of(path))
}

pub fn read_portrait(path: &Path) -> Result<FileJobResult, FileError> {
    disk::read_at_most(path, limits::PICTURE_MIB).map(|bytes| FileJobResult::Picture(Picture::read(&bytes)))
}
