//! What a view can ask for. Views only draw and ask; the app carries commands out, in one place.

use std::path::PathBuf;

use super::action::Action;
use super::app_data::AppData;
use super::files::FileJob;
use super::view::View;
use crate::campaign::{Campaign, FileName};
use crate::encounter::correction::Replay;
use crate::encounter::{Copies, Encounter, Input, Order, Setup, SetupEdit, State};
use crate::ids::{CharacterId, EncounterId};
use crate::refusal::Result;
use crate::rules::Rules;
use crate::rules::fighter::{Id, Side};
use crate::sheet::Sheet;
use crate::store::recovery::Orphan;
use crate::store::roster::{Entry, EntryKind, Roster};

pub enum Command {
    Do(Action),
    Order(Order),
    /// The entry line was entered.
    Enter,
    /// Puts text in the entry line, to be finished.
    Type(String),
    /// Replaces the set-up; the text names it for undo.
    Prepare(String, Box<Setup>),
    Correct(String, Box<Replay>),
    /// Opens a sheet beside the view, or closes it.
    Sheet(Option<Subject>),
    Dialog(Box<dyn Dialog>),
    /// Opens a new, unsaved encounter. The one that was open keeps its recovery copy.
    Begin(Box<Encounter>, View),
    Example(usize),
    Recover(Orphan),
    Discard(Orphan),
    Undiscard(Orphan),
    /// Asks for a path with the system's dialog.
    Ask(FileJob),
    /// Does the job with this path. `true` overwrites whatever is there.
    File(FileJob, PathBuf, bool),
    Library(LibraryRequest),
    Campaign(CampaignRequest),
    /// Shows the fight, without asking about the roster.
    Start,
    /// Puts text on the clipboard.
    Copy(String),
    /// Puts it on the open sheet.
    Portrait(crate::sheet::Portrait),
    /// Shows Review at the moment after this many steps.
    Scrub(usize),
    /// Shows Odds, at Tune.
    Tune,
    /// Gives up work that could not be kept, so that the document or the campaign can be closed.
    Abandon,
}

/// Whose sheet is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Member(Id),
    /// All the prepared copies of this one.
    Copies(Id),
    /// A roster entry, by its id.
    Roster(u64),
    /// One of the campaign's characters, by their id.
    Character(CharacterId),
}

/// A change to the roster. It gives what to tell the GM.
pub type RosterChange = Box<dyn FnOnce(&mut Roster) -> Result<String>>;

pub enum LibraryRequest {
    Roster(RosterChange),
    /// An entry as it is being edited.
    Edit(Box<Entry>),
    NewEntry(EntryKind),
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
        batches: Vec<Copies>,
        side: Option<Side>,
        kind: Option<EntryKind>,
    },
    /// Keeps rules under a name, or forgets that name.
    HouseRules(String, Option<Box<Rules>>),
}

/// A change to the campaign. It gives what to tell the GM.
pub type CampaignChange = Box<dyn FnOnce(&mut Campaign) -> Result<String>>;

pub enum CampaignRequest {
    /// With its name for undo.
    Change(String, CampaignChange),
    /// The same for what is typed, which is saved when the typing pauses.
    Edit(String, CampaignChange),
    /// Shows this night; with `None`, tonight.
    Night(Option<u32>),
    Open(EncounterId, View),
    /// Lists a new encounter at a place in a night, and opens it if there is a view.
    Add {
        encounter: Box<Encounter>,
        night: u32,
        place: usize,
        view: Option<View>,
    },
    /// Lists the open encounter's next scene after it, with only those who go on, and opens it.
    Follow {
        /// The scene as the last one leaves its cast, and as the GM has adjusted it.
        scene: SetupEdit,
        view: View,
    },
    /// Leaves a finished encounter for the next of its night, or else for the campaign's page.
    GoOn,
    /// Makes a character of one of the open encounter's cast.
    Keep(Id),
    Recruit(Vec<Sheet>),
    Recap(u32),
    /// Makes a folder a campaign.
    Found {
        path: PathBuf,
        title: String,
        rules: Box<Rules>,
        party: Vec<Sheet>,
    },
    /// Makes this file the latest revision of an encounter whose files conflict.
    Settle(EncounterId, FileName),
    /// Takes up another version of the campaign's own file, or keeps the present one.
    SettleCampaign {
        other: PathBuf,
        takes_other: bool,
    },
    SetAside(FileName),
    Example,
    Undo,
    Close,
}

pub trait Dialog {
    fn title(&self, data: AppData<'_>) -> String;

    fn width(&self) -> f32 {
        460.0
    }

    /// Whether closing it would lose what the GM has put in, so that a stray click outside must not.
    fn holds_work(&self) -> bool {
        false
    }

    /// Draws the body. A dialog that is done calls `ui.close()`.
    fn ui(&mut self, ui: &mut egui::Ui, data: AppData<'_>, out: &mut Commands);
}

/// The commands of one frame.
#[derive(Default)]
pub struct Commands(pub Vec<Command>);

impl Commands {
    pub fn send(&mut self, command: impl Into<Command>) {
        self.0.push(command.into());
    }

    /// Sends `command` if `response` was clicked.
    pub fn on(&mut self, response: &egui::Response, command: impl Into<Command>) {
        if response.clicked() {
            self.send(command);
        }
    }

    pub fn dialog(&mut self, dialog: impl Dialog + 'static) {
        self.0.push(Command::Dialog(Box::new(dialog)));
    }

    pub fn prepare(&mut self, encounter: &Encounter, label: &str, change: impl FnOnce(&mut Setup)) {
        let mut setup = Setup::clone(encounter.setup());
        change(&mut setup);
        self.0.push(Command::Prepare(label.into(), Box::new(setup)));
    }

    pub fn change_campaign(&mut self, label: &str, change: impl FnOnce(&mut Campaign) -> Result<String> + 'static) {
        self.send(CampaignRequest::Change(label.into(), Box::new(change)));
    }

    /// [`Commands::change_campaign`], with nothing to tell.
    pub fn arrange_campaign(&mut self, label: &str, change: impl FnOnce(&mut Campaign) -> Result<()> + 'static) {
        self.change_campaign(label, |campaign| change(campaign).map(|()| String::new()));
    }

    pub fn edit_campaign(&mut self, label: &str, edit: impl FnOnce(&mut Campaign) -> Result<()> + 'static) {
        self.send(CampaignRequest::Edit(label.into(), Box::new(|campaign| edit(campaign).map(|()| String::new()))));
    }

    pub fn open_sheet(&mut self, id: Id) {
        self.0.push(Command::Sheet(Some(Subject::Member(id))));
    }
}

impl Command {
    /// A change to the cast or the rules: to the set-up before play begins, and a step after.
    pub fn arrange(input: Input) -> Self {
        Self::Order(Order::Arrange(vec![input]))
    }

    pub fn join(state: &State, side: Side, batches: &[Copies]) -> Self {
        Self::Order(Order::Arrange(state.joining(side, batches)))
    }
}

impl From<Action> for Command {
    fn from(action: Action) -> Self {
        Self::Do(action)
    }
}

impl From<Input> for Command {
    fn from(input: Input) -> Self {
        Self::Order(input.into())
    }
}

impl From<Order> for Command {
    fn from(order: Order) -> Self {
        Self::Order(order)
    }
}

impl From<LibraryRequest> for Command {
    fn from(request: LibraryRequest) -> Self {
        Self::Library(request)
    }
}

impl From<CampaignRequest> for Command {
    fn from(request: CampaignRequest) -> Self {
        Self::Campaign(request)
    }
}
