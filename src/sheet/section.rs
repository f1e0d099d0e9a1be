//! The named parts of a sheet, and the order of what is in them.
//!
//! A sheet keeps all its abilities in one list, and each ability names its section.
//!
//! A *keyword* is a broad ability, such as Warrior, with narrower abilities *under* it whose ratings rise and fall with
//! its own. In the list, the abilities under a keyword come straight after that keyword.

use std::ops::Range;

use super::{Ability, Rating, Scale, Sheet};
use crate::words::folded;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Section {
    /// The name is empty for the section that holds the abilities that were put in no other.
    pub name: String,
    pub kind: SectionKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SectionKind {
    #[default]
    Rated,
    /// Gifts, gear and the like, which need no rating.
    Things,
    /// Flaws, which are the last choice when an ability is put in use by default.
    Flaws,
}

impl SectionKind {
    pub const ALL: [Self; 3] = [Self::Rated, Self::Things, Self::Flaws];
    pub const NAMES: [&str; 3] = ["Rated abilities", "Things without a rating", "Flaws"];

    /// Whether the entries in this kind of section are usually rated on `scale`. Fudge's faults are not, and d20's
    /// flaws are.
    pub fn is_rated(self, scale: Scale) -> bool {
        self == Self::Rated || (self == Self::Flaws && scale == Scale::D20)
    }
}

impl Section {
    pub fn title(&self) -> &str {
        if self.name.is_empty() { "Abilities" } else { &self.name }
    }
}

/// The sections that a sheet starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Attributes, skills, gifts, faults and gear.
    Fudge,
    /// Keywords, abilities, magic, flaws and gear.
    Keywords,
}

impl Layout {
    /// The layout that suits ratings on `scale`.
    pub fn usual(scale: Scale) -> Self {
        if scale.is_in_words() { Self::Fudge } else { Self::Keywords }
    }

    /// The layout's sections, in order. Abilities that have no section go in the second.
    fn sections(self) -> [(&'static str, SectionKind); 5] {
        use SectionKind::{Flaws, Rated, Things};
        match self {
            Self::Fudge => {
                [("Attributes", Rated), ("Skills", Rated), ("Gifts", Things), ("Faults", Flaws), ("Gear", Things)]
            }
            Self::Keywords => {
                [("Keywords", Rated), ("Abilities", Rated), ("Magic", Rated), ("Flaws", Flaws), ("Gear", Things)]
            }
        }
    }
}

impl Sheet {
    /// The sections in order, including the nameless section if any ability is in it.
    pub fn all_sections(&self) -> Vec<Section> {
        let needs_nameless_section = self.abilities.iter().any(|ability| ability.section.is_empty())
            && self.sections.iter().all(|section| !section.name.is_empty());
        let mut sections = self.sections.clone();
        if needs_nameless_section {
            sections.insert(0, Section::default());
        }
        sections
    }

    /// The kind of the section that `ability` is in.
    pub fn kind_of(&self, ability: &Ability) -> SectionKind {
        self.sections
            .iter()
            .find(|section| section.name == ability.section)
            .map_or(SectionKind::Rated, |section| section.kind)
    }

    /// Returns the name of the section with this title, in any letter case. The section is added if there is none.
    pub fn section(&mut self, title: &str, kind: SectionKind) -> String {
        let known = self.all_sections().into_iter().find(|section| folded(section.title()) == folded(title));
        known.map(|section| section.name).unwrap_or_else(|| {
            self.sections.push(Section { name: title.into(), kind });
            title.into()
        })
    }

    /// Adds the sections of `layout` that are missing, and moves the abilities that have no section into the layout's
    /// second section.
    pub fn lay_out(&mut self, layout: Layout) {
        let [_, second_section, ..] = layout.sections().map(|(title, kind)| self.section(title, kind));
        if !second_section.is_empty() {
            self.sections.retain(|section| !section.name.is_empty());
            self.abilities
                .iter_mut()
                .filter(|ability| ability.section.is_empty())
                .for_each(|ability| ability.section = second_section.clone());
        }
    }

    pub fn rename_section(&mut self, old: &str, new: &str) {
        self.sections = self.all_sections();
        self.sections.iter_mut().filter(|section| section.name == old).for_each(|section| section.name = new.into());
        self.abilities
            .iter_mut()
            .filter(|ability| ability.section == old)
            .for_each(|ability| ability.section = new.into());
    }

    /// The index of the ability with this name, in any letter case.
    pub fn find_ability(&self, name: &str) -> Option<usize> {
        let name = folded(name);
        self.abilities.iter().position(|ability| folded(&ability.name) == name)
    }

    /// The index of the keyword that the ability at `index` is under, if it is under one.
    pub fn keyword_of(&self, index: usize) -> Option<usize> {
        if !self.abilities.get(index)?.is_under {
            return None;
        }
        self.abilities[..index].iter().rposition(|ability| !ability.is_under)
    }

    /// The range of indices that covers an ability and all the abilities under it.
    pub fn family(&self, index: usize) -> Range<usize> {
        let is_keyword = self.abilities.get(index).is_some_and(|ability| !ability.is_under);
        let under = self.abilities.iter().skip(index + 1).take_while(|ability| is_keyword && ability.is_under);
        index..index + 1 + under.count()
    }

    /// How far an ability's rating is above its keyword's rating.
    pub fn above_keyword(&self, index: usize, scale: Scale) -> Option<i16> {
        let number = |index: usize| self.abilities.get(index)?.rating.number(scale);
        Some(number(index)? - number(self.keyword_of(index)?)?)
    }

    /// Sets an ability's rating. The ratings of the abilities under it move by the same amount.
    pub fn rate(&mut self, index: usize, rating: Rating) {
        let scale = rating.scale();
        let family = self.family(index);
        let Some([ability, under @ ..]) = self.abilities.get_mut(family) else { return };
        let change = ability.rating.number(scale).map_or(0, |old| rating.number() - old);
        ability.rating.set(rating);
        for ability in under {
            if let Some(old) = ability.rating.on(scale) {
                ability.rating.set(old.shifted(change));
            }
        }
    }

    /// Renames an ability, and updates the weapons that are used with it.
    pub fn rename_ability(&mut self, index: usize, name: &str) {
        let old = std::mem::replace(&mut self.abilities[index].name, name.into());
        self.weapons.iter_mut().filter(|weapon| weapon.ability == old).for_each(|weapon| weapon.ability = name.into());
    }

    /// Adds an ability at the end of the list, or as the last one under `keyword`. Returns its index.
    pub fn add_ability(&mut self, mut ability: Ability, keyword: Option<usize>) -> usize {
        let keyword = keyword.map(|index| self.keyword_of(index).unwrap_or(index));
        let place = keyword.map_or(self.abilities.len(), |keyword| self.family(keyword).end);
        if let Some(keyword) = keyword {
            ability.is_under = true;
            ability.section = self.abilities[keyword].section.clone();
        }
        if place <= self.in_use && !self.abilities.is_empty() {
            self.in_use += 1;
        }
        self.abilities.insert(place, ability);
        place
    }

    /// Removes an ability. Any abilities that were under it stay on the sheet, under no keyword.
    pub fn remove_ability(&mut self, index: usize) {
        self.family(index).for_each(|member| self.abilities[member].is_under = false);
        self.abilities.remove(index);
        if index == self.in_use {
            self.in_use = 0;
        } else if index < self.in_use {
            self.in_use -= 1;
        }
    }

    /// Returns the indices of the nearest abilities above and below `index` that are in the same section and under the
    /// same keyword. These are the abilities that it swaps with when it is moved up or down.
    pub fn neighbours(&self, index: usize) -> [Option<usize>; 2] {
        let section = &self.abilities[index].section;
        let keyword = self.keyword_of(index);
        let is_peer = |&other: &usize| self.abilities[other].section == *section && self.keyword_of(other) == keyword;
        [(0..index).rfind(is_peer), (index + 1..self.abilities.len()).find(is_peer)]
    }

    /// Moves an ability, and the abilities under it, to just before the one that is now at `place`.
    pub fn move_ability(&mut self, index: usize, place: usize) {
        let family = self.family(index);
        let others = |range: Range<usize>| range.filter(|other| !family.contains(other));
        let order: Vec<usize> =
            others(0..place).chain(family.clone()).chain(others(place..self.abilities.len())).collect();
        self.in_use = order.iter().position(|&old| old == self.in_use).unwrap_or(0);
        self.abilities = order.into_iter().map(|old| self.abilities[old].clone()).collect();
    }

    /// Moves an ability, and the abilities under it, to the end of a section.
    pub fn move_to_section(&mut self, index: usize, section: &str) {
        let family = self.family(index);
        self.move_ability(index, self.abilities.len());
        let first = self.abilities.len() - family.len();
        self.abilities[first].is_under = false;
        self.abilities[first..].iter_mut().for_each(|ability| ability.section = section.into());
    }

    /// Moves an ability, and the abilities under it, to the end of those under `keyword`.
    pub fn move_under(&mut self, index: usize, keyword: usize) {
        let place = self.family(keyword).end;
        let section = self.abilities[keyword].section.clone();
        let family = self.family(index);
        let first = if index < place { place - family.len() } else { place };
        self.move_ability(index, place);
        for ability in &mut self.abilities[first..first + family.len()] {
            ability.is_under = true;
            ability.section = section.clone();
        }
    }
}
