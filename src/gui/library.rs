//! What the GM keeps between encounters: the roster, house rules, recent files and unsaved work.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::editor::{CampaignEditor, RosterEditor};
use super::task::Task;
use crate::campaign::date::{self, Date};
use crate::campaign::{Campaign, Status};
use crate::encounter::Encounter;
use crate::refusal::Result;
use crate::report::{history, summary};
use crate::rules::HouseRules;
use crate::store::recovery::{self, Orphan};
use crate::store::roster::{Roster, RosterFile};
use crate::store::versions::{self, Version};
use crate::store::{self, Cause, DataFolder, FileError, FileKind, campaign, disk, format, lists};
use crate::words::counted;

/// A file as the start page lists it.
pub struct Listing {
    pub path: PathBuf,
    pub title: String,
    /// A word or two on how far the encounter has got, or on what kind of file this is.
    pub status: String,
    /// A line of detail, such as the date and the rules.
    pub note: String,
}

impl Listing {
    /// Makes the listing for an encounter's file, or for a campaign's folder.
    fn of(path: &Path) -> Self {
        let dated =
            |day: Option<Date>, text: &str| day.map_or(text.into(), |day| format!("{} · {text}", date::show(day)));
        // This closure and the next each give a title, a status and a note.
        let of_encounter = |(encounter, _): (Encounter, _)| {
            let outcome = Status::of(&encounter, encounter.state().players);
            let saved = path.metadata().and_then(|about| about.modified()).ok().and_then(date::of);
            let status: String = if outcome.is_over() { outcome.word().into() } else { summary::status(&encounter) };
            [summary::title(&encounter).into(), status, dated(saved, encounter.state().rules.preset().title())]
        };
        let of_campaign = |campaign: Campaign| {
            let night = campaign.night(campaign.tonight()).cloned().unwrap_or_default();
            let outline = format!("{}: {}", night.title(), history::night_outline(&campaign, &night));
            [campaign.name().into(), "campaign".into(), dated(night.date, outline.trim_end_matches([':', ' ']))]
        };
        let read = if path.is_dir() {
            campaign::read(path).map(of_campaign)
        } else {
            match store::open(path) {
                // A campaign's recovery copy is a single file, not a folder.
                Err(FileError { cause: Cause::WrongKind { found: FileKind::Campaign, .. }, .. }) => {
                    disk::load(path, format::read_campaign).map(|(campaign, _)| of_campaign(campaign))
                }
                opened => opened.map(of_encounter),
            }
        };
        let [title, status, note] = read.unwrap_or_else(|error| {
            let status = if matches!(error.cause, Cause::NoCampaign) { "folder" } else { "does not open" };
            [path.file_stem().unwrap_or_default().to_string_lossy().into(), status.into(), error.cause.to_string()]
        });
        Self { path: path.into(), title, status, note }
    }
}

/// The unsaved work and recent files that were on disk when it was last checked.
#[derive(Default)]
pub struct Listings {
    /// The recovery copies that no window has open, each with its listing.
    pub orphans: Vec<(Orphan, Listing)>,
    pub recent: Vec<Listing>,
}

impl Listings {
    fn read(home: Option<&DataFolder>) -> Self {
        let orphans = home.into_iter().flat_map(recovery::orphans);
        let recent = home.into_iter().flat_map(lists::recent).filter(|path| path.exists());
        Self {
            orphans: orphans.map(|orphan| (orphan.clone(), Listing::of(&orphan.copy))).collect(),
            recent: recent.map(|path| Listing::of(&path)).collect(),
        }
    }
}

pub struct Library {
    /// The folder where Riposte keeps its own data, if the system has one.
    pub home: Option<DataFolder>,
    pub examples: Vec<Encounter>,
    pub house_rules: Vec<HouseRules>,
    pub listings: Listings,
    /// The roster, with its undo and its saving.
    pub editor: RosterEditor,
    /// The open campaign, if there is one.
    pub campaign: Option<CampaignEditor>,
    /// The worker that is reading new `listings`, while it runs.
    refreshing: Option<Task<Listings>>,
}

impl Library {
    pub fn new(home: Option<DataFolder>) -> Self {
        Self {
            examples: super::examples::all(),
            house_rules: Vec::new(),
            listings: Listings::default(),
            editor: RosterEditor::new(RosterFile::open(home.clone())),
            campaign: None,
            refreshing: None,
            home,
        }
    }

    /// Starts a worker that reads the unsaved work and the recent files again.
    pub fn refresh_listings(&mut self, ctx: &egui::Context) {
        let home = self.home.clone();
        self.refreshing = Some(Task::start(ctx, move || Listings::read(home.as_ref())));
    }

    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.refreshing.is_some()
    }

    /// Replaces the listings with the new ones, if the worker has finished reading them.
    pub fn poll_listings(&mut self) {
        if let Some(listings) = Task::finish(&mut self.refreshing) {
            self.listings = listings;
        }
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
        self.editor.store().roster()
    }
}

/// Says how long ago a time was, such as "3 minutes ago".
pub fn ago(then: SystemTime) -> String {
    match then.elapsed().unwrap_or_default().as_secs() {
        ..60 => "a moment ago".into(),
        seconds @ ..3600 => format!("{} ago", counted(seconds / 60, "minute")),
        seconds @ ..86_400 => format!("{} ago", counted(seconds / 3600, "hour")),
        seconds => format!("{} ago", counted(seconds / 86_400, "day")),
    }
}
