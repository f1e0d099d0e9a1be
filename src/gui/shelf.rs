//! What the GM keeps between encounters: the roster, house rules, recent files and unsaved work.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::task::Task;
use crate::encounter::{Encounter, Troop};
use crate::refusal::Result;
use crate::report::summary;
use crate::rules::Rules;
use crate::rules::fighter::{Id, Side};
use crate::store::lists::{self, HouseRules};
use crate::store::recovery::{self, Orphan};
use crate::store::roster::{self, Entry, Kind, Roster, Undo};
use crate::store::{Home, format};
use crate::words::counted;

/// A change to the roster. It gives what to tell the GM.
pub type RosterChange = Box<dyn FnOnce(&mut Roster) -> Result<String>>;

pub enum Request {
    Roster(RosterChange),
    /// An entry as it is being edited.
    Edit(Box<Entry>),
    NewEntry(Kind),
    Undo,
    SetAside,
    /// Saves a sheet of the encounter, over its entry or as a new one.
    Keep {
        who: Id,
        update: bool,
    },
    KeepSide(Side),
    Carry(Vec<Id>),
    /// Sheets from stat blocks, for a side, for the roster, or for both.
    Adopt {
        troops: Vec<Troop>,
        side: Option<Side>,
        kind: Option<Kind>,
    },
    /// Keeps rules under a name, or forgets that name.
    HouseRules(String, Option<Box<Rules>>),
}

/// A file as the start page lists it.
pub struct Listing {
    pub path: PathBuf,
    pub title: String,
    pub status: String,
    pub note: String,
}

impl Listing {
    fn of(path: &Path) -> Self {
        let (title, status, note) = match format::open(path) {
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
pub struct Stock {
    pub orphans: Vec<(Orphan, Listing)>,
    pub recent: Vec<Listing>,
    pub folder: Option<(PathBuf, Vec<Listing>)>,
}

impl Stock {
    fn take(home: Option<&Home>, folder: Option<PathBuf>) -> Self {
        let in_folder = |folder: &Path| {
            let mut paths: Vec<PathBuf> =
                std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
            paths.retain(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron")));
            paths.sort();
            paths.iter().take(300).map(|path| Listing::of(path)).collect()
        };
        Self {
            orphans: home
                .into_iter()
                .flat_map(recovery::orphans)
                .map(|orphan| (orphan.clone(), Listing::of(&orphan.copy)))
                .collect(),
            recent: home
                .into_iter()
                .flat_map(lists::recent)
                .filter(|path| path.exists())
                .map(|path| Listing::of(&path))
                .collect(),
            folder: folder.map(|folder| (folder.clone(), in_folder(&folder))),
        }
    }
}

/// An entry that is being typed in is written once the typing pauses for this long.
const PAUSE: Duration = Duration::from_millis(700);

pub struct Shelf {
    pub home: Option<Home>,
    pub examples: Vec<Encounter>,
    pub house_rules: Vec<HouseRules>,
    pub stock: Stock,
    pub keeper: roster::Keeper,
    draft: Option<(Entry, Instant)>,
    undos: Vec<Undo>,
    stocktaking: Option<Task<Stock>>,
}

impl Shelf {
    pub fn new(home: Option<Home>) -> Self {
        Self {
            examples: super::examples::all(),
            house_rules: home.as_ref().and_then(|home| lists::house_rules(home).ok()).unwrap_or_default(),
            stock: Stock::default(),
            keeper: roster::Keeper::open(home.clone()),
            draft: None,
            undos: Vec::new(),
            stocktaking: None,
            home,
        }
    }

    /// Looks at the disk again, on a worker.
    pub fn take_stock(&mut self, ctx: &egui::Context, folder: Option<PathBuf>) {
        let home = self.home.clone();
        self.stocktaking = Some(Task::start(ctx, move || Stock::take(home.as_ref(), folder)));
    }

    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.stocktaking.is_some()
    }

    /// Takes in what the worker found, and writes a draft whose typing has paused.
    pub fn tend(&mut self, ctx: &egui::Context) -> Result<()> {
        if let Some(stock) = Task::finish(&mut self.stocktaking) {
            self.stock = stock;
        }
        match self.draft.as_ref().map(|(_, typed)| PAUSE.saturating_sub(typed.elapsed())) {
            Some(Duration::ZERO) => return self.write_draft(),
            Some(left) => ctx.request_repaint_after(left),
            None => {}
        }
        Ok(())
    }

    pub fn roster(&self) -> &Roster {
        self.keeper.roster()
    }

    /// An entry, with whatever is being typed into it.
    pub fn entry(&self, id: u64) -> Option<&Entry> {
        self.draft.as_ref().map(|(draft, _)| draft).filter(|draft| draft.id == id).or_else(|| self.roster().entry(id))
    }

    /// Takes an edit, and gives the entry that now holds it: a ready-made one is copied first.
    pub fn edit(&mut self, mut entry: Entry) -> Result<u64> {
        if entry.is_ready_made() {
            entry.id = self.change(|roster| roster.duplicate(entry.id))?;
        } else if self.draft.as_ref().is_some_and(|(draft, _)| draft.id != entry.id) {
            self.write_draft()?;
        }
        entry.sheet.check(crate::sheet::Scale::Unrated)?;
        Ok(self.draft.insert((entry, Instant::now())).0.id)
    }

    pub fn write_draft(&mut self) -> Result<()> {
        let Some((Entry { id, kind, tags, sheet, .. }, _)) = self.draft.take() else { return Ok(()) };
        self.change(|roster| roster.update(id, |entry| (entry.kind, entry.tags, entry.sheet) = (kind, tags, sheet)))
            .map(drop)
    }

    pub fn change<T>(&mut self, change: impl FnOnce(&mut Roster) -> Result<T>) -> Result<T> {
        self.write_draft()?;
        let (answer, undo) = self.keeper.change(change)?;
        self.undos.extend(Some(undo).filter(|undo| !undo.is_empty()));
        Ok(answer)
    }

    pub fn can_undo(&self) -> bool {
        self.draft.is_some() || !self.undos.is_empty()
    }

    pub fn undo(&mut self) -> Result<()> {
        self.write_draft()?;
        let undo = self.undos.pop().ok_or_else(|| refusal!("there is no change to the roster to undo"))?;
        self.keeper.undo(&undo).map(drop)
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
