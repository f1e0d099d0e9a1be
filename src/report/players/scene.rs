//! What the players' window shows at one moment.

use super::Secrecy;
use super::retelling::Retelling;
use crate::campaign::Campaign;
use crate::encounter::{Encounter, State};
use crate::report::card::{Card, Tone, Topic};
use crate::report::goals;
use crate::report::log::Audience;
use crate::report::plot::{Figure, Source, View};
use crate::report::remedies::{self, LastResult};
use crate::report::tracks::{self, RaceTrack, StageCard};
use crate::report::{board, headings, phrases, quick_rolls, summary};
use crate::rules::Shape;
use crate::rules::fighter::{Id, Side};
use crate::sheet::Portrait;
use crate::sheet::rating::ladder;

const MOST_PAIRINGS: usize = 10;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub heading: String,
    pub stage: Stage,
    pub last: LastResult,
    /// The graphs. There are none between encounters.
    pub figure: Option<Figure>,
    pub is_over: bool,
}

/// What fills the middle of the window.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Stage {
    #[default]
    Empty,
    Pairings(Vec<Pairing>),
    Race(RaceTrack),
    Challenge(Vec<StageCard>),
}

/// A row of the window.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pairing {
    /// The two characters in the row. If the row has a `sign`, an empty seat stands for someone unseen.
    pub seats: [Option<Seat>; 2],
    /// The arrow that shows who attacks whom. A row without one holds somebody who faces nobody.
    pub sign: Option<&'static str>,
    /// Once the exchange is rolled, each die as it is shown and whether it won.
    pub dice: Option<[(String, bool); 2]>,
    pub is_in_play: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Seat {
    pub card: Card,
    pub portrait: Option<Portrait>,
    /// Their side's coins, in a coin contest.
    pub coins: Option<i16>,
}

impl Scene {
    /// Builds the scene. `source` must hold the players' copy of the encounter, and not the original.
    pub(super) fn of(source: Source<'_>, secrecy: &Secrecy) -> Self {
        let encounter = source.encounter;
        let state = source.state();
        let is_seen = |id: &Id| !state.sheet(*id).hidden;
        let stage = match state.rules.shape() {
            Shape::Challenge(_) => Stage::Challenge(tracks::stages(encounter)),
            Shape::Race(race) => {
                let runners: Vec<Id> = tracks::runners(state).into_iter().filter(is_seen).collect();
                Stage::Race(RaceTrack::of(state, race, &runners))
            }
            Shape::Coins(_) => {
                let seats = [0, 1].map(|side| seat(state, state.side_leader(Side(side))?, secrecy));
                Stage::Pairings(vec![Pairing { seats, sign: Some("↔"), dice: None, is_in_play: true }])
            }
            Shape::Fight(_) => Stage::Pairings(pairings(encounter, secrecy)),
        };
        let heading = match state.progress.outcome.filter(|_| encounter.has_begun()) {
            Some(outcome) if state.ids().filter(|&id| state.stands(id)).all(|id| is_seen(&id)) => {
                phrases::ending(state, outcome)
            }
            Some(outcome) => phrases::ending_among(state, outcome, std::iter::empty()),
            None => {
                let risk = state.rules.risk().map(|risk| format!(" · risk {}", ladder(risk))).unwrap_or_default();
                let goals: String = goals::standings(state).iter().map(|standing| format!(" · {standing}")).collect();
                format!(
                    "{} · {}{risk}{goals}",
                    phrases::round_title(state, state.progress.round),
                    summary::title(encounter)
                )
            }
        };
        let mut last = remedies::last_result(encounter, Audience::Players).unwrap_or_default();
        if let Some(line) = quick_rolls::players_line(encounter, last.step, secrecy.targets()) {
            last.line = line;
        }
        Self {
            heading,
            stage,
            last,
            figure: Some(Figure::new(&source, &View { is_live: true, ..View::default() })),
            is_over: encounter.has_begun() && state.is_over(),
        }
    }

    /// The heroes who are here tonight, as they stand.
    pub fn of_party(campaign: &Campaign, secrecy: &Secrecy) -> Self {
        let Ok(party) = campaign.party_alone(campaign.tonight()) else { return Self::default() };
        let (party, _) = Retelling::of(&party, secrecy).encounter_and_timeline();
        let heroes: Vec<Seat> = party.state().ids().filter_map(|id| seat(party.state(), id, secrecy)).collect();
        let row = |pair: &[Seat]| Pairing { seats: [0, 1].map(|place| pair.get(place).cloned()), ..Pairing::default() };
        let rows = heroes.chunks(if heroes.len() > 4 { 2 } else { 1 }).map(row).collect();
        let latest = campaign.night(campaign.tonight()).and_then(|night| night.rolls.last());
        let told = |roll| quick_rolls::night_line(roll, Some((campaign, &secrecy.names, secrecy.targets())));
        let last = LastResult { line: latest.map(told).unwrap_or_default(), ..LastResult::default() };
        let pool = headings::story_points(party.state()).map(|pool| format!(" · {pool}")).unwrap_or_default();
        Self { heading: format!("The party{pool}"), stage: Stage::Pairings(rows), last, ..Self::default() }
    }
}

/// A character's seat in the window, or `None` if the players do not see them.
fn seat(state: &State, id: Id, secrecy: &Secrecy) -> Option<Seat> {
    let sheet = state.sheet(id);
    let side = state.part(id).side;
    let Card { name, tint, rating, track, is_minion, mut chips, out, .. } =
        (!sheet.hidden).then(|| Card::of(state, id))?;
    let is_foe = side != state.players;
    let hides_wounds = is_foe && secrecy.hides_foes_wounds;
    chips.retain(|chip| chip.public && !(hides_wounds && (chip.topic, chip.tone) == (Topic::Followers, Tone::Harm)));
    let card = Card {
        // The id counts only those who are seen, since the true one would reveal how many are hidden.
        id: Id(state.ids().take(id.index()).filter(|&other| !state.sheet(other).hidden).count() as u16),
        name,
        tint,
        rating: if is_foe && !out && !secrecy.shows_foes_ratings { String::new() } else { rating },
        track: if is_minion || hides_wounds { Vec::new() } else { track },
        chips,
        out,
        ..Card::default()
    };
    let has_coins = state.rules.coins().is_some() && state.ids().any(|other| state.part(other).side != side);
    Some(Seat {
        card,
        portrait: sheet.portrait.clone(),
        coins: has_coins.then(|| state.progress.coins().coins[side.index().min(1)]),
    })
}

/// The rows for the round's exchanges around the one in play, and then for whoever is in none. An exchange with someone
/// unseen has no row until its dice are rolled.
fn pairings(encounter: &Encounter, secrecy: &Secrecy) -> Vec<Pairing> {
    let state = encounter.state();
    let is_seen = |&id: &Id| !state.sheet(id).hidden;
    let mut rows = board::rows(encounter, encounter.steps().len(), state);
    rows.retain(|row| {
        if row.played.is_some() { row.bout.pair.iter().any(is_seen) } else { row.bout.pair.iter().all(is_seen) }
    });
    let waiting = rows.iter().position(|row| row.played.is_none()).unwrap_or(rows.len());
    let in_play = waiting.checked_sub(state.is_mid_roll().into()).filter(|_| !state.is_over());
    let pairing = |(index, row): (usize, &board::Row)| Pairing {
        seats: row.bout.pair.map(|id| seat(state, id, secrecy)),
        sign: Some(board::arrow(row.bout.attack)),
        dice: row.played.zip(state.rules.facts()).map(|(played, facts)| {
            [0, 1].map(|place| (facts.dice.die().show(played.dice[place]), played.is_won_by(row.bout.pair[place])))
        }),
        is_in_play: Some(index) == in_play,
    };
    let is_idle = |id: &Id| is_seen(id) && state.stands(*id) && rows.iter().all(|row| !row.bout.pair.contains(id));
    let alone = |id: Id| {
        let mut pairing = Pairing::default();
        pairing.seats[usize::from(state.part(id).side != Side(0))] = seat(state, id, secrecy);
        pairing
    };
    let first = in_play.unwrap_or(0).saturating_sub(3).min(rows.len().saturating_sub(MOST_PAIRINGS));
    let idle = state.listed().into_iter().filter(is_idle).map(alone);
    rows.iter().enumerate().skip(first).map(pairing).chain(idle).take(MOST_PAIRINGS).collect()
}
