//! What a view can ask for. Views only draw and ask; the app carries commands out, in one place.

use std::path::PathBuf;

use super::action::{Action, View};
use super::change::Change;
use super::files::Errand;
use super::room::Room;
use crate::encounter::correction::Rework;
use crate::encounter::{Encounter, Input, Order, Setup, Troop};
use crate::refusal::Result;
use crate::rules::Rules;
use crate::rules::fighter::{Id, Side};
use crate::store::recovery::Orphan;
use crate::store::roster::{Entry, Kind, Roster};

pub enum Command {
    Do(Action),
    Order(Order),
    /// The entry line was entered.
    Enter,
    /// Puts text in the entry line, to be finished.
    Type(String),
    Change(Change),
    /// Replaces the set-up; the text names it for undo.
    Prepare(String, Box<Setup>),
    Correct(String, Box<Rework>),
    /// Opens a sheet beside the view, or closes it.
    Sheet(Option<Subject>),
    Dialog(Box<dyn Dialog>),
    /// Puts a new, unsaved encounter on the desk. The one that was there keeps its recovery copy.
    Begin(Box<Encounter>, View),
    Example(usize),
    Recover(Orphan),
    Discard(Orphan),
    Undiscard(Orphan),
    /// Asks for a path with the system's dialog.
    Ask(Errand),
    /// Does the errand with this path. `true` overwrites whatever is there.
    File(Errand, PathBuf, bool),
    Shelf(Request),
    /// Shows Review at the moment after this many steps.
    Scrub(usize),
    /// Gives up work that could not be kept, so that the desk can be cleared.
    Abandon,
}

/// Whose sheet is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Member(Id),
    /// A roster entry, by its id.
    Roster(u64),
}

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

pub trait Dialog {
    fn title(&self, room: Room<'_>) -> String;

    fn width(&self) -> f32 {
        460.0
    }

    /// Whether closing it would lose what the GM has put in, so that a stray click outside must not.
    fn holds_work(&self) -> bool {
        false
    }

    /// Draws the body. A dialog that is done calls `ui.close()`.
    fn ui(&mut self, ui: &mut egui::Ui, room: Room<'_>, out: &mut Out);
}

/// The commands of one frame.
#[derive(Default)]
pub struct Out(pub Vec<Command>);

impl Out {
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

    pub fn open_sheet(&mut self, id: Id) {
        self.0.push(Command::Sheet(Some(Subject::Member(id))));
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

impl From<Change> for Command {
    fn from(change: Change) -> Self {
        Self::Change(change)
    }
}
