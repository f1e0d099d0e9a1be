//! What a view can ask for. Views only draw and ask; the app carries commands out, in one place.

use super::campaign_action::CampaignAction;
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
    /// The GM pressed Enter in the entry line.
    Enter,
    /// Announces an ending that a point could have reversed.
    LetItStand,
    /// Puts text in the entry line, for the GM to finish.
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
    /// Does a job with a file, and asks first if that would replace one.
    File(FileJob, PathBuf),
    /// Does a job with a file that the GM has agreed to replace.
    Overwrite(FileJob, PathBuf),
    Library(LibraryRequest),
    Campaign(CampaignRequest),
    /// Shows the fight, without asking about the roster.
    Start,
    /// Puts text on the clipboard.
    Copy(String),
    /// Puts this portrait on the open sheet.
    Portrait(crate::sheet::Portrait),
    /// Shows Review at the moment after this many steps.
    ShowMoment(usize),
    /// Gives up work that could not be kept, so that the document or the campaign can be closed.
    Abandon,
}

/// Whose sheet is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Member(Id),
    /// All the prepared copies of this member of the cast.
    Copies(Id),
    /// A roster entry, by its id.
    Roster(u64),
    /// One of the campaign's characters, by their id.
    Character(CharacterId),
}

/// A change to the roster. It returns the message to show the GM.
pub type RosterChange = Box<dyn FnOnce(&mut Roster) -> Result<String>>;

pub enum LibraryRequest {
    Roster(RosterChange),
    /// Updates a roster entry while it is being edited.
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
    /// Adds sheets that were read from stat blocks to a side, to the roster, or to both.
    Adopt {
        batches: Vec<Copies>,
        side: Option<Side>,
        kind: Option<EntryKind>,
    },
    /// Keeps rules under a name or, with `None`, forgets the rules of that name.
    HouseRules(String, Option<Box<Rules>>),
}

/// A change to the campaign. It returns the message to show the GM.
pub type CampaignChange = Box<dyn FnOnce(&mut Campaign) -> Result<String>>;

pub enum CampaignRequest {
    /// Makes a change and saves it. The text names the change for undo.
    Change(String, CampaignChange),
    /// Like `Change`, but for something being typed, so it is saved when the typing pauses.
    Edit(String, CampaignChange),
    /// Shows this night; with `None`, tonight.
    Night(Option<u32>),
    Open(EncounterId, View),
    /// Lists a new encounter at a place in a night, and opens it if a view is given.
    Add {
        encounter: Box<Encounter>,
        night: u32,
        place: usize,
        view: Option<View>,
    },
    /// Lists a next scene after the open encounter, with only the characters who carry on, and opens it.
    Follow {
        /// The scene as the last one leaves its cast, and as the GM has adjusted it.
        scene: SetupEdit,
        view: View,
    },
    /// Leaves a finished encounter and goes to the next one in its night, or else to the campaign's page.
    GoOn,
    /// Keeps one of the open encounter's cast as a character in the campaign.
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
    /// Switches to another version of the campaign's own file, or keeps the present one.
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

    /// Whether closing the dialog would lose what the GM has put in. If so, a stray click outside it does not close it.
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
    /// Puts `setup` in place of the encounter's own or, once play has begun, opens it as a fresh copy.
    pub fn take_setup(&mut self, encounter: &Encounter, label: &str, setup: Setup) {
        if encounter.has_begun() {
            self.0.extend(Encounter::again(setup).map(|copy| Command::Begin(Box::new(copy), View::Prepare)));
        } else {
            self.send(Command::Prepare(label.into(), Box::new(setup)));
        }
    }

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

    /// Works like [`Commands::change_campaign`], but shows the GM no message.
    pub fn change_campaign_quietly(&mut self, label: &str, change: impl FnOnce(&mut Campaign) -> Result<()> + 'static) {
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
    /// A change to the cast or the rules. Before play begins it alters the set-up; after that it is recorded as a step.
    pub fn arrange(input: Input) -> Self {
        Self::Order(Order::Arrange(vec![input]))
    }

    pub fn join(state: &State, side: Side, batches: &[Copies]) -> Self {
        Self::Order(Order::Arrange(state.joining(side, batches)))
    }
}

impl From<CampaignAction> for Command {
    fn from(action: CampaignAction) -> Self {
        Self::Do(Action::InCampaign(action))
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
