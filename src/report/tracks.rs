//! How a race or a challenge stands, ready to be drawn.

use super::tint::Tint;
use super::{card, phrases, summary};
use crate::encounter::{Encounter, Event, Outcome, State};
use crate::rules::Shape;
use crate::rules::fighter::{Id, Presence};
use crate::rules::race::{Goal, PURSUERS, Race};
use crate::words::counted;

/// The track of a race or a chase, on which a position is a number of boons. In a chase, positions are counted from the
/// leading pursuer, so a quarry's position is their gap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RaceTrack {
    pub lanes: Vec<Lane>,
    pub lines: Vec<GoalLine>,
    pub is_chase: bool,
    pub is_over: bool,
}

/// One runner's lane on the track.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lane {
    pub name: String,
    pub tint: Tint,
    pub position: i32,
    /// For a quarry, the gap in words.
    pub gap: Option<String>,
    pub is_running: bool,
}

/// A line across the track at which a runner wins, escapes or is caught.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoalLine {
    pub position: i32,
    pub name: &'static str,
    /// Whether a runner wants to reach this line.
    pub is_good: bool,
}

/// The characters who have a lane on the track.
pub fn runners(state: &State) -> Vec<Id> {
    use Presence::{Caught, Escaped, Outrun, Standing};
    let has_lane = |&id: &Id| matches!(state.presence(id), Standing | Caught | Escaped | Outrun);
    state.listed().into_iter().filter(has_lane).collect()
}

impl RaceTrack {
    /// The track with a lane for each of `who`.
    pub fn of(state: &State, race: &Race, who: &[Id]) -> Self {
        let runners = state.runners();
        let pursuers = || {
            state.ids().filter(|&id| race.is_chase() && state.part(id).side == PURSUERS).map(|id| &runners[id.index()])
        };
        let pursuit = pursuers()
            .max_by_key(|runner| (runner.presence == Presence::Standing, race.position(runner)))
            .map_or(0, |runner| race.position(runner));
        let position = |id: Id| {
            if state.presence(id) == Presence::Caught { 0 } else { race.position(&runners[id.index()]) - pursuit }
        };
        let furthest_among = |is_among: &dyn Fn(Id) -> bool| {
            who.iter().copied().filter(|&id| is_among(id)).map(position).max().unwrap_or(0)
        };
        let lines = match race.goal {
            Goal::Chase { margin, .. } => vec![
                GoalLine { position: 0, name: "caught", is_good: false },
                GoalLine { position: margin.into(), name: "escaped", is_good: true },
            ],
            Goal::Race { margin: 0, .. } => Vec::new(),
            Goal::Race { margin, .. } => {
                let leader = who.iter().copied().max_by_key(|&id| position(id));
                vec![GoalLine {
                    position: furthest_among(&|id| Some(id) != leader) + i32::from(margin),
                    name: "wins",
                    is_good: true,
                }]
            }
        };
        let gap = |id| summary::score(state, id).unwrap_or_else(|| phrases::absence(state, state.presence(id)).into());
        let lane = |&id: &Id| Lane {
            name: card::title(state, id),
            tint: Tint::of(state, id),
            position: position(id),
            gap: (race.is_chase() && state.part(id).side != PURSUERS).then(|| gap(id)),
            is_running: state.stands(id),
        };
        Self { lanes: who.iter().map(lane).collect(), lines, is_chase: race.is_chase(), is_over: state.is_over() }
    }
}

/// One stage of a challenge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StageCard {
    pub name: String,
    /// The stage's ability and Difficulty, such as "Climb · Difficulty 3 + 1 owed".
    pub terms: String,
    pub difficulty: u16,
    /// How many boons of the Difficulty have been met.
    pub met: u16,
    pub standing: StageStanding,
    /// The standing in words.
    pub remark: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StageStanding {
    Passed,
    /// The stage was left behind with boons still owed.
    FellShort,
    Failed,
    UnderWay,
    /// The stage has a shortfall that is waiting to be paid.
    Short,
    /// The stage is still to come, or the challenge stopped before it was settled.
    Ahead,
}

/// The stages of a challenge. Any other contest has none.
pub fn stages(encounter: &Encounter) -> Vec<StageCard> {
    let state = encounter.state();
    let Shape::Challenge(challenge) = state.rules.shape() else { return Vec::new() };
    let progress = state.progress.stages();
    let shortfalls = shortfalls(encounter);
    let card = |index: usize| {
        let stage = &challenge.stages[index];
        let is_current = index == usize::from(progress.passed);
        let base_difficulty = stage.difficulty as u16;
        let difficulty = if is_current { challenge.difficulty(&progress) } else { base_difficulty };
        let met_now = if progress.short == 0 { progress.boons } else { difficulty.saturating_sub(progress.short) };
        let boons = |count| counted(count, "boon");
        let (standing, met, remark) = match shortfalls.get(index).copied().unwrap_or(0) {
            0 if index < progress.passed.into() => (StageStanding::Passed, difficulty, "✓ passed".into()),
            short if index < progress.passed.into() => {
                (StageStanding::FellShort, difficulty.saturating_sub(short), format!("× fell {} short", boons(short)))
            }
            _ if !is_current => {
                (StageStanding::Ahead, 0, if state.is_over() { "never reached" } else { "ahead" }.into())
            }
            _ if state.progress.outcome == Some(Outcome::Failed) => (
                StageStanding::Failed,
                met_now,
                format!("× failed, {} short", boons(difficulty.saturating_sub(met_now))),
            ),
            _ if progress.short > 0 => (StageStanding::Short, met_now, format!("{} short", boons(progress.short))),
            _ if state.is_over() => (StageStanding::Ahead, met_now, format!("{} in hand", boons(progress.boons))),
            _ => (StageStanding::UnderWay, met_now, format!("{} in hand", boons(progress.boons))),
        };
        let owed = if difficulty > base_difficulty {
            format!(" + {} owed", difficulty - base_difficulty)
        } else {
            String::new()
        };
        let ability = if stage.ability.is_empty() { String::new() } else { format!("{} · ", stage.ability) };
        let terms = format!("{ability}Difficulty {base_difficulty}{owed}");
        StageCard { name: challenge.stage_name(index), terms, difficulty, met, standing, remark }
    };
    (0..challenge.stages.len()).map(card).collect()
}

/// For each stage of a challenge that has been left behind, the boons that it was short by.
fn shortfalls(encounter: &Encounter) -> Vec<u16> {
    let mut shortfalls = Vec::new();
    let mut short = 0;
    for step in encounter.steps() {
        for event in &step.events {
            match *event {
                Event::Short(by) => short = by,
                Event::Passes { .. } => short = 0,
                _ => {}
            }
        }
        shortfalls.resize(step.after.progress.stages().passed.into(), short);
    }
    shortfalls
}
