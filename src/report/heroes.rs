//! What one hero did and suffered in one encounter.

use super::luck::Luck;
use super::phrases::row_name;
use super::tally::Tally;
use super::tint::Tint;
use crate::encounter::{Encounter, Event, Input, State};
use crate::rules::fighter::{Id, Presence};
use crate::sheet::Severity;
use crate::words::{capitalised, counted, listed};

/// A hero's row records no more rounds than this.
const MOST_ROUNDS: u32 = 1000;

/// One hero's part in an encounter: how often they acted, how their dice fell and what harm they took.
#[derive(Clone, Debug, PartialEq)]
pub struct HeroRow {
    pub name: String,
    pub tint: Tint,
    /// How they spent each round, from the first.
    pub rounds: Vec<Round>,
    pub luck: Option<Luck>,
    /// The worst that they suffered, even if it was mended later. It is empty if they suffered nothing.
    pub harm: String,
    pub went_out: bool,
}

/// How a hero spent one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Round {
    /// They took part, with this many rolls. Some actions need none.
    Busy(u32),
    /// They were there, and had nothing to do.
    Idle,
    /// They had not arrived, or the round was not finished.
    Uncounted,
}

impl HeroRow {
    pub fn of(encounter: &Encounter, tally: &Tally, who: Id) -> Self {
        let (harm, went_out) = harm(encounter, tally, who);
        Self {
            name: encounter.state().label(who),
            tint: Tint::of(encounter.state(), who),
            rounds: rounds(encounter, tally, who),
            luck: tally.luck(|roll| roll.who == who),
            harm,
            went_out,
        }
    }

    /// A row for each character on the players' side who could act. There are none before play has begun.
    pub fn of_players(encounter: &Encounter, tally: &Tally) -> Vec<Self> {
        let state = encounter.state();
        let is_hero = |&id: &Id| state.part(id).side == state.players && could_act(state, id);
        if !encounter.has_begun() {
            return Vec::new();
        }
        state.listed().into_iter().filter(is_hero).map(|id| Self::of(encounter, tally, id)).collect()
    }

    pub fn rolls(&self) -> u32 {
        self.luck.map_or(0, |luck| luck.rolls)
    }

    /// The numbers of the rounds in which they had nothing to do.
    pub fn idle_rounds(&self) -> Vec<u32> {
        self.rounds.iter().zip(1..).filter(|(round, _)| **round == Round::Idle).map(|(_, number)| number).collect()
    }

    /// The row in words. `round_word` is what the rules call a round.
    pub fn words(&self, round_word: &str) -> String {
        let idle = self.idle_rounds();
        let runs = idle.chunk_by(|round, next| round + 1 == *next).map(|run| match run {
            [first, .., last] => format!("{first}–{last}"),
            _ => run[0].to_string(),
        });
        let noun = if idle.len() == 1 { round_word.into() } else { crate::words::plural(round_word) };
        let mut sentences = vec![counted(self.rolls(), "roll")];
        sentences.extend(self.luck.as_ref().map(Luck::in_full));
        if !self.harm.is_empty() {
            sentences.push(self.harm.clone());
        }
        if !idle.is_empty() {
            sentences.push(format!("Nothing to do in {noun} {}", listed(runs, "and")));
        }
        sentences.join(". ") + "."
    }
}

/// Whether someone has had any chance to act: they have arrived, roll for themselves, and are not helpless.
pub fn could_act(state: &State, id: Id) -> bool {
    !state.roles(id).helpless && !matches!(state.presence(id), Presence::Expected | Presence::Following(_))
}

fn rounds(encounter: &Encounter, tally: &Tally, who: Id) -> Vec<Round> {
    let mut rounds = vec![Round::Idle; encounter.rounds_played().min(MOST_ROUNDS) as usize];
    let opening = encounter.state_after(0);
    let mut has_arrived = opening.has(who) && opening.presence(who) != Presence::Expected;
    for (index, step) in encounter.steps().iter().enumerate() {
        let Some(round) = rounds.get_mut((encounter.round_of(index) as usize).wrapping_sub(1)) else { continue };
        let is_action = matches!(
            step.input,
            Input::Finish { .. } | Input::Augment { .. } | Input::Heal { .. } | Input::Help { .. } | Input::Tick(_)
        );
        if !has_arrived {
            *round = Round::Uncounted;
        } else if is_action && step.input.names().first() == Some(&who) {
            *round = Round::Busy(0);
        }
        has_arrived |= step.after.parts.iter().any(|(id, part)| *id == who && part.presence != Presence::Expected);
    }
    for roll in tally.rolls().iter().filter(|roll| roll.who == who) {
        if let Some(round) = rounds.get_mut((roll.round as usize).wrapping_sub(1)) {
            *round = Round::Busy(if let Round::Busy(rolls) = *round { rolls + 1 } else { 1 });
        }
    }
    // The last round of a fight does not count as idle, since the fight may have stopped before their turn came.
    let state = encounter.state();
    if state.rules.fight().is_some()
        && !state.is_out(who)
        && let Some(last @ Round::Idle) = rounds.last_mut()
    {
        *last = Round::Uncounted;
    }
    rounds
}

/// The worst that happened to `who` in words, and whether that put them out.
fn harm(encounter: &Encounter, tally: &Tally, who: Id) -> (String, bool) {
    let state = encounter.state();
    let mut wounds = [0u32; Severity::ALL.len()];
    let mut followers = 0;
    let mut went_out = false;
    for event in encounter.steps().iter().flat_map(|step| &step.events) {
        match *event {
            Event::Wounded { who: victim, from, to } if victim == who => {
                for row in Severity::ALL {
                    wounds[row as usize] += u32::from(to[row].saturating_sub(from[row]));
                }
            }
            Event::Becomes(victim, Presence::Down | Presence::Finished) | Event::Defeated { who: victim, .. } => {
                went_out |= victim == who;
            }
            Event::FollowerLost { leader, .. } if leader == who => followers += 1,
            _ => {}
        }
    }
    let taken = tally.record(who).taken;
    let words = match Severity::ALL.into_iter().rfind(|&row| wounds[row as usize] > 0) {
        _ if went_out => state.rules.words().out().into(),
        Some(row @ Severity::Light) => counted(wounds[row as usize], &row_name(state, who, row)),
        Some(row) => row_name(state, who, row),
        None if followers > 0 => format!("lost {}", counted(followers, state.rules.follower_word())),
        None if taken == 0 => String::new(),
        None if state.rules.has_boons() => counted(taken, "bane"),
        None if state.rules.coins().is_some() => format!("lost {}", counted(taken, "coin")),
        None => format!("took {}", counted(taken, state.rules.words().hit())),
    };
    (capitalised(&words), went_out)
}
