//! The few things that stand out in a campaign's history. A finding describes what happened, and never grades a player.

use super::{Column, Past};
use crate::campaign::Status;
use crate::report::heroes::HeroRow;
use crate::words::{counted, percent};

const MOST_FINDINGS: usize = 4;
/// A hero's share of the rolls is reported only if the party made at least this many.
const LEAST_ROLLS: u32 = 20;
/// A win is a comeback if the chance was at most this, after falling by at least [`LEAST_FALL`].
const LOW_CHANCE: f64 = 0.35;
const LEAST_FALL: f64 = 0.25;
/// A result is an upset if the opposite result had at least this chance, however the party played.
const HIGH_CHANCE: f64 = 0.8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub title: &'static str,
    pub text: String,
}

impl Past {
    pub fn findings(&self) -> Vec<Finding> {
        let all = [self.least_to_do(), self.dragged(), self.dice(), self.comeback(), self.upset()];
        all.into_iter().flatten().take(MOST_FINDINGS).collect()
    }

    /// The hero who, on some night, made less than half as many rolls as each of the others did on average. Only the
    /// encounters that they were in are compared.
    fn least_to_do(&self) -> Option<Finding> {
        let mut candidates = Vec::new();
        for night in self.columns.chunk_by(|column, next| column.night == next.night) {
            for hero in &self.heroes {
                let attended: Vec<&Column> = night.iter().filter(|column| column.hero(hero.id).is_some()).collect();
                let hero_rolls: u32 =
                    attended.iter().filter_map(|column| column.hero(hero.id)).map(HeroRow::rolls).sum();
                let rows = || attended.iter().flat_map(|column| &column.played).flat_map(|played| &played.heroes);
                let party_rolls: u32 = rows().map(|(_, row)| row.rolls()).sum();
                let mean_companions = (rows().count() - attended.len()) as f64 / attended.len().max(1) as f64;
                let share = f64::from(hero_rolls) * mean_companions / f64::from(party_rolls - hero_rolls);
                if party_rolls >= LEAST_ROLLS && mean_companions > 0.0 && share < 0.5 {
                    let when =
                        if attended.len() == night.len() { "in the encounters of" } else { "in their encounters of" };
                    let text = format!(
                        "{} made {hero_rolls} of the party's {party_rolls} rolls {when} night {}.",
                        hero.name, night[0].night
                    );
                    candidates.push((-share, text));
                }
            }
        }
        strongest("Least to do", candidates)
    }

    fn dragged(&self) -> Option<Finding> {
        let candidate = |column: &Column| {
            let played = column.played.as_ref()?;
            let mean = column.forecast_rounds()?;
            let length = counted(played.rounds, played.round_word);
            Some((
                f64::from(played.rounds) / mean,
                format!("{} took {length}, where about {mean:.0} were forecast.", column.title),
            ))
        };
        strongest("Ran long", self.columns.iter().filter(|column| column.has_dragged()).filter_map(candidate))
    }

    fn dice(&self) -> Option<Finding> {
        let all = self.heroes.iter().flat_map(|hero| hero.luck.iter().map(move |luck| (hero, luck)));
        let unusual = all.filter(|(_, luck)| !luck.is_ordinary());
        let (hero, luck) =
            unusual.max_by(|(_, one), (_, other)| one.deviations().abs().total_cmp(&other.deviations().abs()))?;
        Some(Finding {
            title: if luck.deviations() < 0.0 { "Cold dice" } else { "Hot dice" },
            text: format!("{}: {}, over {}.", hero.name, luck.words(), counted(luck.rolls, "roll")),
        })
    }

    fn comeback(&self) -> Option<Finding> {
        let candidate = |column: &Column| {
            let chances = &column.foreseen.as_ref()?.chances;
            let &(round, lowest) = chances.iter().min_by(|(_, one), (_, other)| one.total_cmp(other))?;
            let &(_, opening) = chances.first()?;
            let word = column.played.as_ref()?.round_word;
            let text = format!("{}: down to {} in {word} {round}.", column.title, percent(lowest));
            let is_comeback = lowest <= LOW_CHANCE && opening - lowest >= LEAST_FALL;
            is_comeback.then_some((-lowest, text))
        };
        strongest(
            "Biggest comeback",
            self.columns.iter().filter(|column| is_success(column.status)).filter_map(candidate),
        )
    }

    fn upset(&self) -> Option<Finding> {
        let candidate = |column: &Column| {
            let [casual, good] = column.foreseen.as_ref()?.forecast.range();
            let chance_of_opposite = match column.status {
                status if is_defeat(status) => casual,
                status if is_success(status) => 1.0 - good,
                _ => return None,
            };
            let text = format!(
                "{}: {}, where the party's chance was {}.",
                column.title,
                column.result,
                column.forecast_range()?
            );
            (chance_of_opposite >= HIGH_CHANCE).then_some((chance_of_opposite, text))
        };
        strongest("Against the odds", self.columns.iter().filter_map(candidate))
    }
}

pub fn is_success(status: Status) -> bool {
    matches!(status, Status::Won | Status::Passed | Status::Escaped)
}

pub fn is_defeat(status: Status) -> bool {
    matches!(status, Status::Lost | Status::Failed | Status::Caught)
}

/// The finding of the candidate that stands out most. Each candidate is its strength and its sentence.
fn strongest(title: &'static str, candidates: impl IntoIterator<Item = (f64, String)>) -> Option<Finding> {
    let (_, text) = candidates.into_iter().max_by(|one, other| one.0.total_cmp(&other.0))?;
    Some(Finding { title, text })
}
