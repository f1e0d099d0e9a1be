//! What a view can ask for. Views only draw and ask; the app carries commands out, in one place.

use super::campaign_action::CampaignAction;
use super::editor::Edited;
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

/// A request from a view or a dialog, which the app carries out after the frame has been drawn.
pub enum Command {
    Do(Action),
    /// Changes the open encounter through its journal, for example by playing a roll.
    Order(Order),
    /// The GM pressed Enter in the entry line.
    Enter,
    /// Announces the encounter's ending, which was held back because a player could still have spent a point to reverse
    /// it.
    AnnounceEnding,
    /// Puts text in the entry line, for the GM to finish.
    Type(String),
    /// Replaces the set-up; the text names it for undo.
    Prepare(String, Box<Setup>),
    /// Replaces the steps with a corrected replay of them; the text names the correction for undo.
    Correct(String, Box<Replay>),
    /// Opens a character's sheet or, with `None`, closes the sheet that is open.
    Sheet(Option<Subject>),
    Dialog(Box<dyn Dialog>),
    /// Opens a new, unsaved encounter. The one that was open keeps its recovery copy.
    Begin(Box<Encounter>, View),
    /// Opens a fresh encounter with this set-up, in Prepare.
    PrepareCopy(Box<Setup>),
    /// Opens the example encounter that has this index in the library's list.
    Example(usize),
    /// Opens the unsaved work that a recovery copy holds.
    Recover(Orphan),
    Discard(Orphan),
    /// Brings back a recovery copy that has just been discarded.
    Undiscard(Orphan),
    /// Asks for a path with the system's dialog.
    AskForPath(FileJob),
    /// Does a job with a file, and asks first if the job would replace an existing file.
    File(FileJob, PathBuf),
    /// Does a job with a file that the GM has agreed to replace.
    Overwrite(FileJob, PathBuf),
    Library(LibraryRequest),
    Campaign(CampaignRequest),
    /// Shows the Fight view, without first asking whether to update sheets whose roster entries have changed.
    Start,
    /// Puts text on the clipboard.
    Copy(String),
    /// Puts this portrait on the open sheet.
    Portrait(crate::sheet::Portrait),
    /// Shows Review at the moment after this many steps.
    ShowMoment(usize),
    /// Gives up the open encounter's work that is not kept anywhere, so that it can be closed.
    Abandon,
    /// Gives up the edits to the campaign or the roster that cannot be saved.
    AbandonEdits(Edited),
}

/// Whose sheet is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// A member of the open encounter's cast.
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

/// A request to change the roster or the house rules.
pub enum LibraryRequest {
    Roster(RosterChange),
    /// Updates a roster entry while it is being edited.
    Edit(Box<Entry>),
    NewEntry(EntryKind),
    Undo,
    /// Renames a damaged roster file, and goes back to the latest earlier version that opens.
    SetAside,
    /// Saves the sheet of `who` to the roster. If `update` is set, it replaces the entry that it was copied from;
    /// otherwise it becomes a new entry.
    Keep {
        who: Id,
        update: bool,
    },
    /// Saves the members of a side to the roster, as a party.
    KeepSide(Side),
    /// Applies what the encounter did to these characters, such as wounds, to their roster entries.
    Carry(Vec<Id>),
    /// Adds sheets that were read from stat blocks to a side, to the roster, or to both.
    AddSheets {
        batches: Vec<Copies>,
        /// The side that the sheets join, if they join the encounter.
        side: Option<Side>,
        /// The kind of entry that the sheets become, if they are added to the roster.
        kind: Option<EntryKind>,
    },
    /// Keeps rules under a name or, with `None`, forgets the rules of that name.
    HouseRules(String, Option<Box<Rules>>),
}

/// A change to the campaign. It returns the message to show the GM.
pub type CampaignChange = Box<dyn FnOnce(&mut Campaign) -> Result<String>>;

/// A request that concerns the campaign. A night is one game session, and is known by its number.
pub enum CampaignRequest {
    /// Makes a change and saves it. The text names the change for undo.
    Change(String, CampaignChange),
    /// Like `Change`, but for something being typed, so it is saved when the typing pauses.
    Edit(String, CampaignChange),
    /// Shows this night; with `None`, tonight.
    Night(Option<u32>),
    /// Opens one of the campaign's encounters in this view.
    Open(EncounterId, View),
    /// Adds a new encounter to a night, at the index `place`, and opens it if a view is given.
    Add {
        encounter: Box<Encounter>,
        night: u32,
        place: usize,
        view: Option<View>,
    },
    /// Adds the next scene after the open encounter, with only the characters who carry on, and opens it.
    AddNextScene {
        /// The scene's set-up, both as the open encounter leaves its cast and as the GM has then adjusted it.
        scene: SetupEdit,
        view: View,
    },
    /// Leaves a finished encounter and goes to the next one in its night, or else to the campaign's page.
    GoOn,
    /// Keeps one of the open encounter's cast as a character in the campaign.
    Keep(Id),
    /// Adds these sheets to the party, as heroes.
    Recruit(Vec<Sheet>),
    /// Shows the players' recap of this night.
    Recap(u32),
    /// Founds a new campaign in the folder at `path`.
    Create {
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
    /// Moves a file into the campaign's subfolder for files that it no longer uses.
    SetAside(FileName),
    /// Opens the example campaign.
    Example,
    Undo,
    Close,
}

/// A dialog that is drawn over the window. Only one is open at a time.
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
            self.send(Command::PrepareCopy(Box::new(setup)));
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

    /// Sends a copy of the encounter's set-up with `change` applied. `label` names the change for undo.
    pub fn prepare(&mut self, encounter: &Encounter, label: &str, change: impl FnOnce(&mut Setup)) {
        let mut setup = Setup::clone(encounter.setup());
        change(&mut setup);
        self.0.push(Command::Prepare(label.into(), Box::new(setup)));
    }

    /// Sends a [`CampaignRequest::Change`]. `label` names it for undo, and `change` returns the message for the GM.
    pub fn change_campaign(&mut self, label: &str, change: impl FnOnce(&mut Campaign) -> Result<String> + 'static) {
        self.send(CampaignRequest::Change(label.into(), Box::new(change)));
    }

    /// Works like [`Commands::change_campaign`], but shows the GM no message.
    pub fn change_campaign_quietly(&mut self, label: &str, change: impl FnOnce(&mut Campaign) -> Result<()> + 'static) {
        self.change_campaign(label, |campaign| change(campaign).map(|()| String::new()));
    }

    /// Sends a [`CampaignRequest::Edit`], which is saved when the typing pauses.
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

    /// The command that adds these sheets to a side.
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
