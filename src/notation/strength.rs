//! The words weak, even, strong and deadly, which rate a new foe against the party.

use super::scan;
use crate::encounter::{Setup, State};
use crate::refusal::Result;
use crate::rules::Rules;
use crate::rules::fighter::Stats;
use crate::rules::system::FightSystem;
use crate::sheet::{Rating, Scale, Sheet};
use crate::words::folded;

/// Each word, with how many levels above the party it is.
pub const STRENGTHS: [(&str, i16); 4] = [("weak", -1), ("even", 0), ("strong", 1), ("deadly", 2)];

/// The difference of rating that makes one foe clearly stronger than another.
pub fn level(scale: Scale) -> i16 {
    if scale == Scale::D20 { 5 } else { 1 }
}

/// The fighters on the players' side, leaving out the helpless.
pub struct Party<'a> {
    rules: &'a Rules,
    sheets: Vec<&'a Sheet>,
}

impl<'a> Party<'a> {
    pub fn in_setup(setup: &'a Setup) -> Self {
        let fighters = setup.cast.iter().filter(|entrant| entrant.side == setup.players && !entrant.roles.helpless);
        Self { rules: &setup.rules, sheets: fighters.map(|entrant| &*entrant.sheet).collect() }
    }

    pub fn in_play(state: &'a State) -> Self {
        let fighters = state.ids().filter(|&id| state.part(id).side == state.players && !state.roles(id).helpless);
        Self { rules: &state.rules, sheets: fighters.map(|id| state.sheet(id)).collect() }
    }

    fn mean(&self, number: impl Fn(&Sheet) -> Option<i16>) -> Option<i16> {
        let numbers: Vec<f64> = self.sheets.iter().filter_map(|sheet| number(sheet)).map(f64::from).collect();
        (!numbers.is_empty()).then(|| (numbers.iter().sum::<f64>() / numbers.len() as f64).round() as i16)
    }

    /// The rating that is this many levels above the party's mean, if there is a party to measure by.
    pub fn rating(&self, levels: i16) -> Option<Rating> {
        let scale = self.rules.scale();
        let mean = self.mean(|sheet| sheet.rating(scale).map(Rating::number))?;
        Some(scale.rating(mean)?.shifted(levels * level(scale)))
    }

    /// If the first item of a cast line is a strength, such as `strong`, replaces it with a rating and with the party's
    /// mean edge and armour. Any other line is returned unchanged.
    pub fn write_out_strength(&self, line: &str) -> Result<String> {
        let rules = self.rules;
        let Some((head, items)) = scan::at_colon(line) else { return Ok(line.into()) };
        let (first, rest) = items.split_at(items.find([',', ';']).unwrap_or(items.len()));
        let strength = STRENGTHS.into_iter().find(|(word, _)| *word == folded(first));
        // Under rules with no ratings, a word such as `strong` is the name of an ability.
        let Some((word, levels)) = strength.filter(|_| rules.scale() != Scale::Unrated) else { return Ok(line.into()) };
        let rating =
            self.rating(levels).ok_or_else(|| refusal!("{word} is measured by the party, so add the heroes first"))?;
        let mut written = format!("{head}: {}", rules.written(rating));
        if let Some(fight) = rules.fight() {
            let mean = |stat: fn(Stats) -> i16| self.mean(|sheet| Some(stat(fight.stats(sheet, rules.conflict()))));
            let names = if rules.has_factors() { ["odf", "ddf"] } else { ["edge", "armour"] };
            for (name, number) in names.into_iter().zip([mean(|stats| stats.edge), mean(|stats| stats.armour)]) {
                if let Some(number) = number.filter(|&number| number > 0 && !folded(rest).contains(name)) {
                    written += &format!(", {name} {number}");
                }
            }
        }
        Ok(written + rest)
    }
}
