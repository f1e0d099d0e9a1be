//! Turning a d20 ability's masteries into something that a coin contest can use, for the length of that contest.

use super::rating::target_and_masteries;
use super::{Ability, Converted, Rating, Scale, Sheet};

/// What a d20 ability's masteries become in a coin contest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    RelatedAbilities,
    ExtraBoxes,
}

impl Converted {
    /// The conversion that was made, if any.
    pub(super) fn conversion(self) -> Option<Conversion> {
        if self.to_boxes > 0 {
            Some(Conversion::ExtraBoxes)
        } else if self.to_abilities > 0 {
            Some(Conversion::RelatedAbilities)
        } else {
            None
        }
    }
}

impl Ability {
    pub fn masteries(&self) -> u8 {
        let Some(score) = self.rating.number(Scale::D20) else { return 0 };
        let (_, masteries) = target_and_masteries(score.into());
        masteries as u8
    }

    fn add_masteries(&mut self, count: i16) {
        if count != 0
            && let Some(score) = self.rating.number(Scale::D20)
        {
            self.rating.set(Rating::D20(score.saturating_add(20 * count)));
        }
    }

    /// The names of the related abilities that `count` of this ability's masteries are converted into.
    fn related_names(&self, count: u8) -> impl Iterator<Item = String> {
        (1..=count).map(|number| format!("{} knack {number}", self.name))
    }
}

impl Sheet {
    /// Converts every mastery of the ability at `place`. The rating loses its masteries and keeps its target number.
    pub fn convert_masteries(&mut self, place: usize, conversion: Conversion) {
        let Some(ability) = self.abilities.get_mut(place).filter(|ability| ability.masteries() > 0) else { return };
        let count = ability.masteries();
        ability.add_masteries(-i16::from(count));
        match conversion {
            Conversion::ExtraBoxes => {
                ability.extra_boxes = ability.extra_boxes.saturating_add(count);
                ability.converted.to_boxes = ability.converted.to_boxes.saturating_add(count);
            }
            Conversion::RelatedAbilities => {
                let converted = Converted::default();
                let model = Ability { is_under: false, ticked: 0, extra_boxes: 0, converted, ..ability.clone() };
                ability.converted.to_abilities = count;
                self.abilities.extend(model.related_names(count).map(|name| Ability { name, ..model.clone() }));
            }
        }
    }

    /// Undoes every conversion.
    pub(super) fn restore_masteries(&mut self) {
        let mut related = Vec::new();
        for ability in self.abilities.iter_mut().filter(|ability| ability.converted != Converted::default()) {
            let Converted { to_boxes, to_abilities } = std::mem::take(&mut ability.converted);
            ability.add_masteries(i16::from(to_boxes) + i16::from(to_abilities));
            ability.extra_boxes = ability.extra_boxes.saturating_sub(to_boxes);
            ability.ticked = ability.ticked.min(ability.extra_boxes.saturating_add(1));
            related.extend(ability.related_names(to_abilities));
        }
        // The ability in use stays the same one, unless it is among those that go.
        let kept_before =
            self.abilities.iter().take(self.in_use).filter(|ability| !related.contains(&ability.name)).count();
        self.abilities.retain(|ability| !related.contains(&ability.name));
        self.in_use = kept_before.min(self.abilities.len().saturating_sub(1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ability_in_use_stays_in_use_when_related_abilities_before_it_go() {
        let ability = |name: &str| Ability { name: name.into(), rating: Rating::D20(25).into(), ..Ability::default() };
        let mut sheet = Sheet { abilities: vec![ability("Sword")], ..Sheet::default() };
        sheet.convert_masteries(0, Conversion::RelatedAbilities);
        sheet.abilities.extend([ability("Bow"), ability("Axe")]);
        sheet.in_use = 2;
        assert_eq!(sheet.ability().unwrap().name, "Bow");
        sheet.restore_masteries();
        assert_eq!(sheet.ability().unwrap().name, "Bow");
    }
}
