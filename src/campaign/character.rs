//! One of a campaign's characters, and their history.

use super::FileName;
use crate::refusal::Result;
use crate::sheet::{Origin, Rating, Scale, Sheet, Toll};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// One of the party, who is in every encounter unless away or taken out.
    #[default]
    Hero,
    /// Kept for another day, and in only the encounters that the GM puts them in.
    Foe,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Character {
    /// What an encounter's copy has as its origin.
    pub id: u64,
    pub role: Role,
    /// Their first name here, by which encounters from before they joined know them.
    pub joined_as: String,
    pub sheet: Sheet,
    /// In the order in which it reached the sheet.
    pub history: Vec<Deed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Care {
    Rest,
    Recovery,
}

impl Care {
    pub fn effect(self) -> fn(&mut Sheet) {
        match self {
            Self::Rest => Sheet::rest,
            Self::Recovery => Sheet::recover,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deed {
    /// With no toll if it changed nothing.
    Fought {
        file: FileName,
        toll: Option<Box<Toll>>,
    },
    Tended {
        night: u32,
        care: Care,
    },
    Awarded {
        night: u32,
        experience: i16,
        points: i16,
        reason: String,
    },
    /// `cost` is in experience.
    Raised {
        night: u32,
        ability: String,
        from: Option<Rating>,
        to: Rating,
        cost: u16,
    },
}

impl Deed {
    pub fn file(&self) -> Option<&FileName> {
        if let Self::Fought { file, .. } = self { Some(file) } else { None }
    }
}

impl Character {
    /// Their sheet, for an encounter whose rules read `scale`.
    pub fn copy(&self, scale: Scale) -> Sheet {
        let mut sheet = Sheet { origin: Some(Origin { entry: self.id, edition: 0 }), ..self.sheet.clone() };
        sheet.suit(scale);
        sheet
    }

    pub fn has_fought(&self, file: &FileName) -> bool {
        self.history.iter().any(|deed| deed.file() == Some(file))
    }

    /// Says whether it mended anything. It is noted even if not, since a fight before it may yet be corrected.
    pub fn tend(&mut self, night: u32, care: Care) -> bool {
        let before = self.sheet.clone();
        care.effect()(&mut self.sheet);
        let is_repeat = matches!(self.history.last(), Some(Deed::Tended { care: Care::Recovery, .. }) | None);
        let has_mended = self.sheet != before;
        self.history.extend((has_mended || !is_repeat).then_some(Deed::Tended { night, care }));
        has_mended
    }

    pub fn award(&mut self, night: u32, experience: i16, points: i16, reason: &str) -> Result<()> {
        crate::limits::name("a reason", reason)?;
        self.sheet.gain(experience.into(), points.into());
        self.history.push(Deed::Awarded { night, experience, points, reason: reason.into() });
        Ok(())
    }

    /// Gives the named ability a new rating, for `cost` in experience. Those under it rise by as much.
    pub fn raise(&mut self, night: u32, ability: &str, to: Rating, cost: u16) -> Result<()> {
        let (name, has) = (&self.sheet.name, self.sheet.experience);
        let place = self.sheet.abilities.iter().position(|one| one.name == ability);
        let place = place.ok_or_else(|| refusal!("{name} has no ability called {ability}"))?;
        require!(cost <= has, "that costs {cost} experience, and {name} has {has}");
        let from = self.sheet.abilities[place].rating.on(to.scale());
        require!(from != Some(to), "{ability} is {to} already");
        self.sheet.rate(place, to);
        self.sheet.experience -= cost;
        self.history.push(Deed::Raised { night, ability: ability.into(), from, to, cost });
        Ok(())
    }

    /// Makes `toll` what the encounter in `file` did to them; with `None`, they were not in it. If it was carried
    /// before, only the difference reaches the sheet, less whatever rests have mended since.
    pub(super) fn bear(&mut self, file: &FileName, toll: Option<Toll>) {
        let place = self.history.iter().position(|deed| deed.file() == Some(file));
        let (mut old, mut new) = (Toll::default(), toll.clone().unwrap_or_default());
        for deed in &self.history[place.unwrap_or(self.history.len())..] {
            match deed {
                Deed::Fought { file: other, toll: Some(toll) } if other == file => old = Toll::clone(toll),
                Deed::Tended { care, .. } => [&mut old, &mut new].into_iter().for_each(|toll| toll.tend(care.effect())),
                _ => {}
            }
        }
        new.replace(&old, &mut self.sheet);
        let deed =
            toll.map(|toll| Deed::Fought { file: file.clone(), toll: (toll != Toll::default()).then(|| toll.into()) });
        let end = self.history.len();
        self.history.splice(place.map_or(end..end, |place| place..place + 1), deed);
    }
}
