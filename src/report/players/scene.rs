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
use crate::rules::exchange::Bout;
use crate::rules::fighter::{Id, Side};
use crate::sheet::Portrait;
use std::collections::{BTreeMap, VecDeque};

/// The most lines of fighters that the window shows.
const MOST_LINES: usize = 10;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub heading: String,
    /// One line on the progress of the goals that the players know of.
    pub goals: String,
    /// How the encounter ended. It is shown in place of the heading.
    pub ending: Option<String>,
    pub stage: Stage,
    pub last: LastResult,
    /// The graphs. There are none between encounters.
    pub figure: Option<Figure>,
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

/// Some fighters who are in exchanges with each other, or a single fighter who faces nobody.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pairing {
    /// Those on the left, and those on the right. `None` stands for someone unseen.
    pub seats: [Vec<Option<Seat>>; 2],
    /// The arrow that shows who attacks whom: in the exchange that is in play, or else in the first.
    pub sign: Option<&'static str>,
    pub is_in_play: bool,
}

impl Pairing {
    /// How many lines of the window the pairing takes.
    pub fn lines(&self) -> usize {
        self.seats[0].len().max(self.seats[1].len())
    }
}

/// One character as the players' window shows them.
#[derive(Clone, Debug, PartialEq)]
pub struct Seat {
    pub card: Card,
    pub portrait: Option<Portrait>,
    /// Their side's coins, in a coin contest.
    pub coins: Option<i16>,
    /// Whether they are in the exchange that is in play.
    pub is_in_play: bool,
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
                let seats =
                    [0, 1].map(|side| vec![state.side_leader(Side(side)).and_then(|id| seat(state, id, secrecy))]);
                Stage::Pairings(vec![Pairing { seats, sign: Some("↔"), is_in_play: true }])
            }
            Shape::Fight(_) => Stage::Pairings(pairings(encounter, secrecy)),
        };
        let is_all_seen = state.ids().filter(|&id| state.stands(id)).all(|id| is_seen(&id));
        let ending = state.progress.outcome.filter(|_| encounter.has_begun()).map(|outcome| match is_all_seen {
            true => phrases::ending(state, outcome),
            false => phrases::ending_among(state, outcome, std::iter::empty()),
        });
        let round = phrases::round_title(state, state.progress.round);
        let heading = format!("{round} · {}", summary::title(encounter));
        let mut last = remedies::last_result(encounter, Audience::Players).unwrap_or_default();
        if let Some(line) = quick_rolls::players_line(encounter, last.step, secrecy.targets()) {
            last.line = line;
        }
        Self {
            heading,
            goals: goals::standings(state).join(" · "),
            ending,
            stage,
            last,
            figure: Some(Figure::new(&source, &View { is_live: true, ..View::default() })),
        }
    }

    /// The heroes who are here tonight, as they stand.
    pub fn of_party(campaign: &Campaign, secrecy: &Secrecy) -> Self {
        let Ok(party) = campaign.party_only_encounter(campaign.tonight()) else { return Self::default() };
        let (party, _) = Retelling::of(&party, secrecy).encounter_and_timeline();
        let heroes: Vec<Seat> = party.state().ids().filter_map(|id| seat(party.state(), id, secrecy)).collect();
        let row = |pair: &[Seat]| {
            let seats = [0, 1].map(|place| pair.get(place).cloned().map(Some).into_iter().collect());
            Pairing { seats, ..Pairing::default() }
        };
        let rows = heroes.chunks(if heroes.len() > 4 { 2 } else { 1 }).map(row).collect();
        let latest = campaign.night(campaign.tonight()).and_then(|night| night.rolls.last());
        let roll_line = |roll| quick_rolls::night_line(roll, Some((campaign, &secrecy.names, secrecy.targets())));
        let last = LastResult { line: latest.map(roll_line).unwrap_or_default(), ..LastResult::default() };
        let pool = headings::story_points(party.state()).map(|pool| format!(" · {pool}")).unwrap_or_default();
        Self { heading: format!("The party{pool}"), stage: Stage::Pairings(rows), last, ..Self::default() }
    }
}

/// A character's seat in the window, or `None` if the players do not see them.
fn seat(state: &State, id: Id, secrecy: &Secrecy) -> Option<Seat> {
    let sheet = state.sheet(id);
    let side = state.part(id).side;
    if sheet.hidden {
        return None;
    }
    let Card { name, tint, rating, needs, track, harm, is_minion, mut chips, out, .. } = Card::of(state, id);
    let is_foe = side != state.players;
    let hides_wounds = is_foe && secrecy.hides_foes_wounds;
    let shows_rating = !is_foe || secrecy.shows_foes_ratings;
    chips.retain(|chip| {
        let is_visible = chip.public || (chip.topic == Topic::Points && !is_foe);
        let shows_followers_harm = chip.topic == Topic::Followers && chip.tone == Tone::Harm;
        is_visible && !(hides_wounds && shows_followers_harm)
    });
    let card = Card {
        // The id counts only those who are seen, since the true one would reveal how many are hidden.
        id: Id(state.ids().take(id.index()).filter(|&other| !state.sheet(other).hidden).count() as u16),
        name,
        tint,
        rating: if shows_rating || out { rating } else { String::new() },
        needs: needs.filter(|_| shows_rating),
        harm: if is_minion || hides_wounds { String::new() } else { harm },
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
        is_in_play: false,
    })
}

/// The pairings of the round, and then whoever is in none. Each fighter is in one place only. An exchange with someone
/// unseen is left out until its dice are rolled.
fn pairings(encounter: &Encounter, secrecy: &Secrecy) -> Vec<Pairing> {
    let state = encounter.state();
    let is_seen = |&id: &Id| !state.sheet(id).hidden;
    let mut rows = board::rows(encounter, encounter.steps().len(), state);
    rows.retain(|row| {
        if row.played.is_some() { row.bout.pair.iter().any(is_seen) } else { row.bout.pair.iter().all(is_seen) }
    });
    let waiting = rows.iter().position(|row| row.played.is_none()).unwrap_or(rows.len());
    // While a choice or a further roll is waiting, the exchange in play is the last one whose dice are in.
    let in_play = waiting.checked_sub(state.is_mid_roll().into()).filter(|_| !state.is_over());
    let in_play = in_play.and_then(|index| rows.get(index)).map(|row| row.bout);
    let is_in_play = |id: Id| in_play.is_some_and(|bout| bout.pair.contains(&id));

    let mut groups = linked(rows.iter().map(|row| row.bout), is_seen);
    let is_idle = |id: &Id| is_seen(id) && state.stands(*id) && rows.iter().all(|row| !row.bout.pair.contains(id));
    for id in state.listed().into_iter().filter(is_idle) {
        let places = BTreeMap::from([(id, usize::from(state.part(id).side != Side(0)))]);
        groups.push(LinkedFighters { places, first_bout: None });
    }
    let pairing = |LinkedFighters { places, first_bout }: &LinkedFighters| {
        let column = |place: usize| {
            let mut ids: Vec<Id> = places.keys().copied().filter(|id| places[id] == place).collect();
            // Those who are unseen share one seat, so that neither their number nor their order shows.
            let unseen_seat = if ids.iter().all(is_seen) { None } else { Some(None) };
            ids.retain(is_seen);
            // A column that is too long is cut so that the fighter in play still shows.
            let skipped = ids.iter().position(|&id| is_in_play(id)).unwrap_or(0).saturating_sub(MOST_LINES - 1);
            let seat = |&id: &Id| seat(state, id, secrecy).map(|seat| Seat { is_in_play: is_in_play(id), ..seat });
            ids[skipped..].iter().map(seat).chain(unseen_seat).take(MOST_LINES).collect()
        };
        let bout_in_play = in_play.filter(|bout| bout.pair.iter().all(|id| places.contains_key(id)));
        let sign = bout_in_play.or(*first_bout).map(|bout| board::arrow(bout.attack));
        Pairing { seats: [0, 1].map(column), sign, is_in_play: bout_in_play.is_some() }
    };
    // Only the pairings near the one in play are built. They are then trimmed to fit, keeping the one in play.
    let playing = groups.iter().position(|group| group.places.keys().any(|&id| is_in_play(id))).unwrap_or(0);
    let mut pairings: VecDeque<Pairing> =
        groups.iter().skip(playing.saturating_sub(MOST_LINES)).take(2 * MOST_LINES).map(pairing).collect();
    while pairings.iter().map(Pairing::lines).sum::<usize>() > MOST_LINES {
        if pairings.back().is_some_and(|last| last.is_in_play) {
            pairings.pop_front()
        } else {
            pairings.pop_back()
        };
    }
    pairings.into()
}

/// Fighters who are linked by their exchanges, and so are shown in one [`Pairing`].
struct LinkedFighters {
    /// Each fighter's place in the pairing: 0 for the left, and 1 for the right.
    places: BTreeMap<Id, usize>,
    /// The first of their exchanges, or `None` for a fighter who faces nobody.
    first_bout: Option<Bout>,
}

/// Gathers the fighters who are linked by these exchanges, in the order of the cast. Someone unseen links nobody, since
/// that would show whether there is one of them or several.
fn linked(bouts: impl Iterator<Item = Bout>, is_seen: impl Fn(&Id) -> bool) -> Vec<LinkedFighters> {
    let mut groups: Vec<LinkedFighters> = Vec::new();
    for bout in bouts {
        let places = BTreeMap::from([(bout.pair[0], 0), (bout.pair[1], 1)]);
        let mut joined = LinkedFighters { places, first_bout: Some(bout) };
        let shares_a_fighter =
            |group: &mut LinkedFighters| bout.pair.iter().any(|id| is_seen(id) && group.places.contains_key(id));
        for group in groups.extract_if(.., shares_a_fighter) {
            joined.places.extend(group.places);
            joined.first_bout = group.first_bout;
        }
        groups.push(joined);
    }
    groups
        .sort_by_key(|group| group.places.iter().filter(|(id, _)| is_seen(id)).map(|(&id, &place)| (place, id)).min());
    groups
}
