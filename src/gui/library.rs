//! What the GM keeps between encounters: the roster, house rules, recent files and unsaved work.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::roster_editor::RosterEditor;
use super::task::Task;
use crate::encounter::Encounter;
use crate::refusal::Result;
use crate::report::summary;
use crate::rules::HouseRules;
use crate::store::recovery::{self, Orphan};
use crate::store::roster::Roster;
use crate::store::versions::{self, Version};
use crate::store::{self, DataFolder, disk, lists};
use crate::words::counted;

/// A file as the start page lists it.
pub struct Listing {
    pub path: PathBuf,
    pub title: String,
    pub status: String,
    pub note: String,
}

impl Listing {
    fn of(path: &Path) -> Self {
        let (title, status, note) = match store::open(path) {
            Ok((encounter, _)) => (
                summary::title(&encounter).into(),
                summary::status(&encounter),
                encounter.state().rules.preset().title().into(),
            ),
            Err(error) => (
                path.file_stem().unwrap_or_default().to_string_lossy().into(),
                "does not open".into(),
                error.cause.to_string(),
            ),
        };
        Self { path: path.into(), title, status, note }
    }
}

/// What is on disk, as last looked at.
#[derive(Default)]
pub struct Listings {
    pub orphans: Vec<(Orphan, Listing)>,
    pub recent: Vec<Listing>,
    pub folder: Option<(PathBuf, Vec<Listing>)>,
}

impl Listings {
    fn take(home: Option<&DataFolder>, folder: Option<PathBuf>) -> Self {
        let in_folder = |folder: &Path| {
            let mut paths: Vec<PathBuf> = disk::files_in(folder).collect();
            paths.retain(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron")));
            paths.sort();
            paths.iter().take(300).map(|path| Listing::of(path)).collect()
        };
        let orphans = home.into_iter().flat_map(recovery::orphans);
        let recent = home.into_iter().flat_map(lists::recent).filter(|path| path.exists());
        Self {
            orphans: orphans.map(|orphan| (orphan.clone(), Listing::of(&orphan.copy))).collect(),
            recent: recent.map(|path| Listing::of(&path)).collect(),
            folder: folder.map(|folder| (folder.clone(), in_folder(&folder))),
        }
    }
}

pub struct Library {
    pub home: Option<DataFolder>,
    pub examples: Vec<Encounter>,
    pub house_rules: Vec<HouseRules>,
    pub listings: Listings,
    pub editor: RosterEditor,
    refreshing: Option<Task<Listings>>,
}

impl Library {
    pub fn new(home: Option<DataFolder>) -> Self {
        Self {
            examples: super::examples::all(),
            house_rules: Vec::new(),
            listings: Listings::default(),
            editor: RosterEditor::open(home.clone()),
            refreshing: None,
            home,
        }
    }

    /// Looks at the disk again, on a worker.
    pub fn refresh_listings(&mut self, ctx: &egui::Context, folder: Option<PathBuf>) {
        let home = self.home.clone();
        self.refreshing = Some(Task::start(ctx, move || Listings::take(home.as_ref(), folder)));
    }

    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.refreshing.is_some()
    }

    /// Takes in what the worker found, and saves a roster entry whose typing has paused.
    pub fn poll(&mut self, ctx: &egui::Context) -> Result<()> {
        if let Some(listings) = Task::finish(&mut self.refreshing) {
            self.listings = listings;
        }
        self.editor.poll(ctx)
    }

    /// Reads the house rules again, to see what another window has done.
    pub fn reload_house_rules(&mut self) -> Result<()> {
        self.house_rules = self.home.as_ref().map(lists::house_rules).transpose()?.unwrap_or_default();
        Ok(())
    }

    /// The earlier versions of a file, latest first.
    pub fn versions(&self, path: &Path) -> Vec<Version> {
        self.home.as_ref().map(|home| versions::list(home, path)).unwrap_or_default()
    }

    pub fn roster(&self) -> &Roster {
        self.editor.file.roster()
    }
}

/// "3 minutes ago".
pub fn ago(then: SystemTime) -> String {
    match then.elapsed().unwrap_or_default().as_secs() {
        ..60 => "a moment ago".into(),
        seconds @ ..3600 => format!("{} ago", counted(seconds / 60, "minute")),
        seconds @ ..86_400 => format!("{} ago", counted(seconds / 3600, "hour")),
        seconds => format!("{} ago", counted(seconds / 86_400, "day")),
    }
}
