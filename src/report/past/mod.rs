//! A campaign's played encounters side by side: how each went against its forecast, and what each hero did in it.

mod chart;
mod findings;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use chart::Chart;
pub use findings::Finding;

use super::heroes::{HeroRow, could_act};
use super::luck::Luck;
use super::tally::Tally;
use crate::campaign::{Campaign, Record, Role, Status};
use crate::encounter::{Encounter, Journal};
use crate::ids::{CharacterId, EncounterId};
use crate::odds::{Cancelled, Effort, Forecast, Monitor, OddsEngine, Query};
use crate::words::{counted, plural};

/// A column's graph of the win chance has no more points than this.
const MOST_POINTS: usize = 40;

/// The history of some nights of a campaign, as a table with a column for each encounter and a row for each hero.
#[derive(Clone, Debug, PartialEq)]
pub struct Past {
    pub columns: Vec<Column>,
    /// The heroes who were in any of these encounters.
    pub heroes: Vec<Hero>,
}

/// One played encounter in the history.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub id: EncounterId,
    pub night: u32,
    pub title: String,
    pub status: Status,
    /// The status in a word. It is "stopped" for an unfinished encounter whose results so far have been counted.
    pub result: &'static str,
    /// What happened in the encounter, or `None` if its file has not been read.
    pub played: Option<Played>,
    /// The encounter's odds, or `None` until they have been worked out.
    pub foreseen: Option<Arc<EncounterOdds>>,
}

/// The figures that are counted from an encounter's steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    pub rounds: u32,
    pub round_word: &'static str,
    pub minutes: Option<f64>,
    pub heroes: Vec<(CharacterId, HeroRow)>,
}

/// The odds of a played encounter: what was forecast at its start, and how the players' chance then moved.
#[derive(Clone, Debug, PartialEq)]
pub struct EncounterOdds {
    /// The forecast from the encounter's start.
    pub forecast: Forecast,
    /// Whether the forecast is only a quick estimate.
    pub is_rough: bool,
    /// The round and the players' chance if they play well, at the start and after each exchange.
    pub chances: Vec<(u32, f64)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hero {
    pub id: CharacterId,
    pub name: String,
    /// Their own dice over all the encounters, with one entry for each kind of dice.
    pub luck: Vec<Luck>,
}

/// The encounters of these nights that have been played, in order, each with its night.
pub fn played_on<'a>(campaign: &'a Campaign, nights: &RangeInclusive<u32>) -> Vec<(u32, EncounterId, &'a Record)> {
    let nights = campaign.nights.iter().filter(|night| nights.contains(&night.number));
    let all = nights.flat_map(|night| campaign.records_of(night).map(|(id, record)| (night.number, id, record)));
    all.filter(|(.., record)| record.status != Status::Prepared && !record.is_skipped()).collect()
}

/// A copy of an encounter in which the party's side is the players' side, so that its odds are the party's. An
/// encounter that was played outside the campaign may have had its players on another side.
pub fn from_the_partys_side(campaign: &Campaign, encounter: &Encounter) -> Encounter {
    let party = campaign.party_side(encounter.setup());
    let mut journal = Journal::new(encounter.clone());
    if party != encounter.setup().players {
        // The result is ignored, since a change of the players' side is never refused.
        let _ = journal.prepare("", |setup| setup.players = party);
    }
    journal.encounter().clone()
}

impl Past {
    /// Gathers the history of these nights. `read` returns an encounter, if its file has been read.
    pub fn of<'a>(
        campaign: &Campaign,
        nights: &RangeInclusive<u32>,
        read: impl Fn(EncounterId) -> Option<&'a Encounter>,
    ) -> Self {
        let column = |(night, id, record): (u32, EncounterId, &Record)| Column {
            id,
            night,
            title: record.name().into(),
            status: record.status,
            result: super::history::status_word(record),
            played: read(id).map(|encounter| Played::of(campaign, id, encounter)),
            foreseen: None,
        };
        let columns: Vec<Column> = played_on(campaign, nights).into_iter().map(column).collect();
        let mut heroes = Vec::new();
        for character in &campaign.characters {
            let rows: Vec<&HeroRow> = columns.iter().filter_map(|column| column.hero(character.id)).collect();
            let mut luck = Vec::new();
            for encounter_luck in rows.iter().filter_map(|row| row.luck) {
                encounter_luck.add_to(&mut luck);
            }
            if !rows.is_empty() {
                heroes.push(Hero { id: character.id, name: character.name().into(), luck });
            }
        }
        Self { columns, heroes }
    }

    /// The history's heading, such as "6 encounters in 3 nights".
    pub fn heading(&self) -> String {
        let nights = self.columns.chunk_by(|column, next| column.night == next.night).count();
        format!("{} in {}", counted(self.columns.len(), "encounter"), counted(nights, "night"))
    }

    /// A sentence on the encounters whose files are not read, if there are any.
    pub fn gaps(&self) -> Option<String> {
        let unread = self.columns.iter().filter(|column| column.played.is_none()).count();
        (unread > 0).then(|| format!("The totals leave out {} that could not be read.", counted(unread, "encounter")))
    }
}

impl Column {
    pub fn hero(&self, id: CharacterId) -> Option<&HeroRow> {
        self.played.as_ref()?.heroes.iter().find(|(hero, _)| *hero == id).map(|(_, row)| row)
    }

    /// The party's chance at the start, such as "58–81%", or `None` until the odds have been worked out.
    pub fn forecast_range(&self) -> Option<String> {
        let foreseen = self.foreseen.as_ref()?;
        Some(format!("{}{}", if foreseen.is_rough { "≈" } else { "" }, super::forecast::range(&foreseen.forecast)))
    }

    /// A label such as "forecast 58–81%". It is empty until the odds have been worked out.
    pub fn forecast_words(&self) -> String {
        self.forecast_range().map(|range| format!("forecast {range}")).unwrap_or_default()
    }

    /// How long the encounter took, such as "7 rounds · 22 min".
    pub fn length_words(&self) -> String {
        let Some(played) = &self.played else { return String::new() };
        let minutes = played
            .minutes
            .map(|minutes| if minutes < 0.5 { " · under 1 min".into() } else { format!(" · {minutes:.0} min") });
        counted(played.rounds, played.round_word) + &minutes.unwrap_or_default()
    }

    /// The whole column in words.
    pub fn words(&self) -> String {
        let forecast_length = self.played.as_ref().zip(self.forecast_rounds());
        let forecast_length =
            forecast_length.map(|(played, mean)| format!("about {mean:.1} {} forecast", plural(played.round_word)));
        let parts =
            [self.result.into(), self.forecast_words(), self.length_words(), forecast_length.unwrap_or_default()];
        let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        let heroes = self.played.iter().flat_map(|played| {
            played.heroes.iter().map(|(_, row)| format!("{}: {}", row.name, row.words(played.round_word)))
        });
        [format!("{}: {}.", self.title, parts.join(", "))].into_iter().chain(heroes).collect::<Vec<_>>().join("\n")
    }

    /// The mean length that was forecast, if one was.
    pub fn forecast_rounds(&self) -> Option<f64> {
        Some(self.foreseen.as_ref()?.forecast.rounds()).filter(|&rounds| rounds > 0.0)
    }

    /// Whether the encounter ran longer than nine in ten like it do with casual play, and at least 1.5 times the mean.
    pub fn has_dragged(&self) -> bool {
        let (Some(played), Some(foreseen), Some(mean)) = (&self.played, &self.foreseen, self.forecast_rounds()) else {
            return false;
        };
        let is_rare = foreseen.forecast.plain().over_within(0.9).is_some_and(|most| played.rounds as usize > most);
        is_rare && f64::from(played.rounds) >= 1.5 * mean
    }
}

impl Hero {
    /// Their dice in words, with a sentence for each kind.
    pub fn words(&self) -> String {
        let kinds = self.luck.iter().map(|luck| format!("{}, over {}.", luck.in_full(), counted(luck.rolls, "roll")));
        format!(
            "{}: {}",
            self.name,
            if self.luck.is_empty() { "No rolls.".into() } else { kinds.collect::<Vec<_>>().join(" ") }
        )
    }
}

impl Played {
    pub fn of(campaign: &Campaign, id: EncounterId, encounter: &Encounter) -> Self {
        let tally = Tally::of(encounter);
        let heroes = campaign
            .cast_in(id, encounter)
            .into_iter()
            .filter(|(character, who)| character.role == Role::Hero && could_act(encounter.state(), *who));
        Self {
            rounds: encounter.rounds_played(),
            round_word: encounter.state().rules.round_word(),
            minutes: encounter.minutes(),
            heroes: heroes.map(|(character, who)| (character.id, HeroRow::of(encounter, &tally, who))).collect(),
        }
    }
}

impl EncounterOdds {
    /// Works out an encounter's odds, which may take some seconds.
    pub fn work_out(encounter: &Encounter, effort: Effort, monitor: &Monitor) -> Result<Self, Cancelled> {
        let mut engine = OddsEngine::default();
        let query = Query::for_table(encounter.setup(), effort);
        let forecast = engine.forecast(&encounter.state_after(0), &query, monitor)?;
        let last = encounter.steps().len();
        let mut moments: Vec<usize> = (0..last).filter(|&moment| !encounter.continues(moment)).collect();
        let stride = moments.len().div_ceil(MOST_POINTS).max(1);
        moments = moments.into_iter().step_by(stride).chain([last]).collect();
        let mut chances = Vec::new();
        engine.chances(encounter, &moments, &query, monitor, |point| {
            chances.push((encounter.round_of(point.steps.saturating_sub(1)), point.chance(forecast.players)));
        })?;
        Ok(Self { is_rough: effort == Effort::Quick && !forecast.is_exact(), forecast, chances })
    }
}
