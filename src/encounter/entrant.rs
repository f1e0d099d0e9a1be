//! The characters who enter an encounter, one at a time or as copies of one sheet.

use std::sync::Arc;

use super::part::Modifier;
use crate::rules::fighter::{Id, Roles, Side};
use crate::sheet::{CharacterLink, Sheet};
use crate::words::folded;

/// A character who is to enter an encounter: their sheet, with their side, group and time of arrival.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    pub side: Side,
    /// The round in which the entrant arrives. Both 0 and 1 mean that they are there from the start.
    pub arrives: u16,
    /// The leader of the group that the entrant fights in.
    pub leader: Option<Id>,
    /// The entrant's opening target. Without one, the rules pair the entrant off with a foe.
    pub target: Option<Id>,
    /// The modifiers that the entrant starts with. Each counts its rounds from the entrant's arrival.
    pub modifiers: Vec<Modifier>,
    pub roles: Roles,
    pub sheet: Arc<Sheet>,
}

impl Entrant {
    pub fn new(side: Side, sheet: Sheet) -> Self {
        Self {
            side,
            arrives: 0,
            leader: None,
            target: None,
            modifiers: Vec::new(),
            roles: Roles::default(),
            sheet: Arc::new(sheet),
        }
    }
}

/// Copies of one sheet, as they are typed on a line such as `5 Imp: Good`, or taken from the roster.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Copies {
    pub sheet: Sheet,
    /// How many copies there are. If a count is given, even 1, their names are numbered. `None` is one unnumbered copy.
    pub count: Option<u16>,
    /// How many groups the copies are dealt into, or 0 if each fights alone.
    pub groups: u16,
    pub arrives: u16,
    pub roles: Roles,
    /// The name that was typed for the ally whom the copies guard, until that ally has been found in a cast.
    pub ward: Option<String>,
}

impl Copies {
    pub fn one(sheet: Sheet) -> Self {
        Self { sheet, count: None, groups: 0, arrives: 0, roles: Roles::default(), ward: None }
    }

    /// The copies as entrants. Their names are numbered on from the highest copy that is already in `cast`. Each
    /// entrant's `leader` is an index into the returned list.
    ///
    /// A campaign's character can be in an encounter only once, so any further copy of their sheet is not linked to
    /// them.
    pub fn entrants<'a>(&self, side: Side, cast: impl Iterator<Item = &'a Sheet> + Clone) -> Vec<Entrant> {
        let name = folded(&self.sheet.name);
        let namesakes = cast.clone().filter(|sheet| folded(sheet.base_name()) == name);
        let highest = namesakes.map(|sheet| u64::from(sheet.copy_number().unwrap_or(1))).max().unwrap_or(0);
        let is_new = |link: &CharacterLink| cast.clone().all(|other| other.character != Some(*link));
        let character = self.sheet.character.filter(|_| self.count.is_none()).filter(is_new);
        let count = self.count.unwrap_or(1);
        let mut entrants = Vec::new();
        for size in even_group_sizes(count, if self.groups == 0 { count } else { self.groups }) {
            let leader = Id(entrants.len() as u16);
            for place in 0..size {
                let mut sheet = Sheet { character, ..self.sheet.clone() };
                if self.count.is_some() {
                    sheet.name = format!("{} {}", sheet.name, highest + 1 + entrants.len() as u64);
                }
                entrants.push(Entrant {
                    arrives: self.arrives,
                    roles: self.roles,
                    leader: (place > 0).then_some(leader),
                    ..Entrant::new(side, sheet)
                });
            }
        }
        entrants
    }
}

/// The sizes of `groups` groups that share `count` members as evenly as possible, with the larger groups first.
pub fn even_group_sizes(count: u16, groups: u16) -> Vec<u16> {
    let groups = groups.min(count);
    (0..groups).map(|group| count / groups + u16::from(group < count % groups)).collect()
}

/// Deals `who` into groups of `sizes`, and pairs each character with their leader. The first in a group is its leader,
/// and is paired with `None`.
pub(super) fn grouped(who: &[Id], sizes: &[u16]) -> Vec<(Id, Option<Id>)> {
    let mut rest = who.iter().copied();
    let mut places = Vec::new();
    for &size in sizes {
        let mut leader = None;
        for id in rest.by_ref().take(size.into()) {
            places.push((id, leader));
            leader = leader.or(Some(id));
        }
    }
    places
}
