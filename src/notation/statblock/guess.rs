//! What the reader was not sure of, and how the GM corrects it.

use super::Reading;
use crate::limits;
use crate::sheet::{Ratings, Scale};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    pub about: Subject,
    /// The number of the source line that raised it.
    pub line: usize,
    /// One sentence.
    pub why: String,
    /// What it could be, with what was taken among them. Empty if the GM can only type the answer.
    pub choices: Vec<Choice>,
    /// Which of `choices` the sheet has.
    pub chosen: usize,
}

/// The part of the sheet that a guess concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Name,
    /// By its place on the sheet, from 0.
    Ability(usize),
    InUse,
    Edge,
    Armour,
    Regeneration,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub label: String,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Name(String),
    Rating(usize, Ratings),
    InUse(usize),
    Rank(i16, Role),
    Regenerates(Ratings),
}

/// What a rank such as `^3` counts as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Weapon,
    Armour,
    Neither,
}

impl Role {
    pub const ALL: [Self; 3] = [Self::Weapon, Self::Armour, Self::Neither];

    pub fn name(self) -> &'static str {
        ["weapon", "armour", "neither"][self as usize]
    }
}

impl Guess {
    fn rank(&self) -> Option<(i16, Role)> {
        if let Value::Rank(rank, role) = self.choices.get(self.chosen)?.value { Some((rank, role)) } else { None }
    }
}

impl Reading {
    /// Applies choice `choice` of guess `guess` to the sheet. Any choice can be taken back by making another.
    pub fn choose(&mut self, guess: usize, choice: usize) {
        let Some(picked) = self.guesses.get(guess).and_then(|guess| guess.choices.get(choice)).cloned() else { return };
        let was = self.guesses[guess].rank();
        self.guesses[guess].chosen = choice;
        let sheet = &mut self.sheet;
        match picked.value {
            Value::Name(name) => sheet.name = name,
            Value::Rating(index, rating) => {
                sheet.abilities.get_mut(index).into_iter().for_each(|ability| ability.rating = rating);
                sheet.suit(self.scale);
            }
            Value::InUse(index) => sheet.in_use = index.min(sheet.abilities.len().saturating_sub(1)),
            Value::Regenerates(rating) => sheet.traits.regenerates = rating,
            Value::Rank(rank, role) => {
                if let Some((rank, role)) = was {
                    self.count_rank(-rank, role);
                }
                if role == Role::Weapon {
                    self.lay_down_weapons(guess);
                }
                self.count_rank(rank, role);
                match role {
                    Role::Weapon => self.guesses[guess].about = Subject::Edge,
                    Role::Armour => self.guesses[guess].about = Subject::Armour,
                    Role::Neither => {}
                }
            }
        }
    }

    /// Pieces of armour add up, but only one weapon is in hand.
    fn lay_down_weapons(&mut self, but: usize) {
        for index in (0..self.guesses.len()).filter(|&index| index != but) {
            if let Some((rank, Role::Weapon)) = self.guesses[index].rank() {
                self.count_rank(-rank, Role::Weapon);
                self.guesses[index].chosen = Role::Neither as usize;
            }
        }
    }

    pub(super) fn count_rank(&mut self, rank: i16, role: Role) {
        let traits = &mut self.sheet.traits;
        let total = match role {
            Role::Weapon => traits.edge.on_mut(self.scale),
            Role::Armour => traits.armour.on_mut(self.scale),
            Role::Neither => return,
        };
        *total = total.saturating_add(rank).clamp(*limits::SHIFT.start(), *limits::SHIFT.end());
    }

    /// Why the sheet cannot be played on `scale` as it stands, if it cannot.
    pub fn misfit(&self, scale: Scale) -> Option<String> {
        let lacks = scale != Scale::Unrated && self.sheet.rating(scale).is_none();
        lacks.then(|| format!("{} is rated for other rules; these need {}.", self.sheet.name, scale.hint()))
    }
}
