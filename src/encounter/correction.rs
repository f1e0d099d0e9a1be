//! Changing a past step, and playing the later ones again with the dice that they had.

use std::sync::Arc;

use super::{Encounter, Event, Input, PointUse, Prompt, Roll, State, Step};
use crate::refusal::{Refusal, Result};
use crate::rules::exchange::Overrides;
use crate::rules::fighter::{Id, Presence};
use crate::rules::moves::MoveKind;

/// A claim made after an exchange was played, which causes the exchange to be read again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Amendment {
    /// The character spends a hero, fudge or story point on their latest roll.
    Point(Id),
    /// The character takes this setback in place of the harm from their latest exchange.
    Setback { who: Id, name: String, amount: i16 },
    /// The latest exchange has no result.
    Waive,
}

impl Amendment {
    /// What the amendment is called in Undo and Redo.
    pub fn label(&self, state: &State) -> String {
        match self {
            Self::Point(who) => format!("{}'s point", state.label(*who)),
            Self::Setback { who, .. } => format!("{}'s setback", state.label(*who)),
            Self::Waive => "waiving a result".into(),
        }
    }
}

/// A change to one past step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Correction {
    /// The index of the step to replace.
    pub at: usize,
    /// The inputs to play in place of that step. An empty list strikes the step out.
    pub with: Vec<Input>,
    /// The dice and choices that the new course of events turns out to need, in order.
    pub answers: Vec<Input>,
    /// An input to play after all the later steps.
    pub then: Option<Input>,
}

/// The result of trying a correction. The encounter does not change until a journal accepts the replay.
#[derive(Clone, Debug)]
pub struct Replay {
    /// How many of the encounter's steps, from the first, stay as they are.
    pub keep: usize,
    /// The new steps that follow those that are kept.
    pub steps: Vec<Arc<Step>>,
    /// For each of `steps`, the index of the old step that it plays again, or `None` if it is new.
    pub origins: Vec<Option<usize>>,
    /// The index of each later step that no longer applies, with the reason.
    pub dropped: Vec<(usize, Refusal)>,
    /// The state in which the replay stopped because it needed more dice or a choice, if it did stop.
    pub stopped_at: Option<State>,
    /// The state after the last of `steps`.
    pub state: State,
}

impl Replay {
    /// Plays one more step. `joined` becomes [`Step::joined`].
    fn play(&mut self, input: Input, origin: Option<usize>, joined: bool) -> Result<()> {
        let (step, after) = self.state.play(input)?;
        self.steps.push(Arc::new(Step { joined, ..step }));
        self.origins.push(origin);
        self.state = after;
        Ok(())
    }
}

impl Encounter {
    /// Tries a correction: replaces its step, and plays every later input again.
    pub fn replay(&self, correction: &Correction) -> Result<Replay> {
        let keep = correction.at;
        let replaced = self.steps.get(keep).ok_or_else(|| refusal!("there is no step {}", keep + 1))?;
        let state = self.state_after(keep);
        let mut old_cast_size = state.cast.len();
        let mut replay =
            Replay { keep, steps: Vec::new(), origins: Vec::new(), dropped: Vec::new(), stopped_at: None, state };
        for (place, input) in correction.with.iter().enumerate() {
            let origin = if place == 0 { Some(keep) } else { None };
            let joined = replaced.joined || place > 0;
            replay.play(input.clone(), origin, joined)?;
        }
        // A correction that waives its exchange, or makes its own choice, also discards the old choice.
        let replaces_choice = |input: &Input| match input {
            Input::Dice { overrides, .. } => overrides.waived,
            _ => input.is_answer(),
        };
        let discards_old_choice =
            matches!(replaced.input, Input::Dice { .. }) && correction.with.iter().any(replaces_choice);
        let mut answers = correction.answers.iter();
        // If someone who joined the old steps does not join the new, their id and all higher ids no longer mean the
        // same people.
        let mut first_shifted_id = usize::MAX;
        for (index, old) in self.steps.iter().enumerate().skip(keep + 1) {
            old_cast_size = self.steps[index - 1]
                .after
                .sheets
                .iter()
                .fold(old_cast_size, |count, (id, _)| count.max(id.index() + 1));
            if old_cast_size != replay.state.cast.len() {
                first_shifted_id = first_shifted_id.min(old_cast_size.min(replay.state.cast.len()));
            }
            if discards_old_choice
                && index == keep + 1
                && matches!(old.input, Input::Choose(..) | Input::Shortfall { .. })
            {
                continue;
            }
            let round = self.round_of(index);
            while needs_answer_before(&replay.state, &old.input, round) {
                let Some(answer) = answers.next() else {
                    replay.stopped_at = Some(replay.state.clone());
                    return Ok(replay);
                };
                let joined = false;
                replay.play(answer.clone(), None, joined)?;
            }
            let outcome = if old.input.names().iter().any(|id| id.index() >= first_shifted_id) {
                Err(refusal!("it concerns someone who no longer joins"))
            } else if matches!(old.input, Input::Dice { .. }) && round < replay.state.progress.round {
                Err(refusal!("{} {round} is over by then", self.state.rules.round_word()))
            } else {
                replay.play(old.input.clone(), Some(index), old.joined)
            };
            if let Err(cause) = outcome {
                replay.dropped.push((index, cause));
            }
        }
        if let Some(input) = &correction.then {
            let joined = true;
            replay.play(input.clone(), None, joined)?;
        }
        Ok(replay)
    }

    /// Finds the latest exchange or, given `who`, the latest that they were in. Returns the index of its step, the
    /// place of `who` in its pair, and its overrides.
    fn latest_exchange(&self, who: Option<Id>) -> Option<(usize, usize, Overrides)> {
        self.steps.iter().enumerate().rev().find_map(|(index, step)| match step.input {
            Input::Dice { roll: Roll::Exchange { pair: [a, b], .. }, overrides, .. }
                if who.is_none_or(|who| who == a || who == b) =>
            {
                Some((index, usize::from(who == Some(b)), overrides))
            }
            _ => None,
        })
    }

    /// The correction that spends a point on `who`'s latest roll, if that was not an exchange.
    fn point_outside_an_exchange(&self, who: Id) -> Result<Option<Correction>> {
        for (at, step) in self.steps.iter().enumerate().rev() {
            match step.input {
                Input::QuickRoll(ref roll, ref faces) => {
                    if let Some(place) = roll.everyone().position(|roller| roller.who == who) {
                        let with = vec![Input::QuickRoll(roll.with_point(place), faces.clone())];
                        return Ok(Some(Correction { at, with, ..Correction::default() }));
                    }
                }
                Input::Dice { roll: Roll::Exchange { pair, .. }, .. } if pair.contains(&who) => break,
                Input::Dice { roll: Roll::Aid(roller) | Roll::Augment(roller), .. } if roller == who => refuse!(
                    "{}'s latest roll was to help or augment, and a point cannot be spent on that",
                    self.state.label(who)
                ),
                _ => {}
            }
        }
        Ok(None)
    }

    /// Every event that came of the exchange at step `index`, including its choice and any roll to resist.
    pub fn aftermath(&self, index: usize) -> impl Iterator<Item = &Event> {
        let unfinished_steps =
            self.steps[index..].iter().take_while(|step| step.after.progress.pending().is_some()).count();
        self.steps[index..].iter().take(unfinished_steps + 1).flat_map(|step| &step.events)
    }

    /// Turns an amendment into the correction that carries it out.
    pub fn amend(&self, amendment: &Amendment) -> Result<Correction> {
        let state = &self.state;
        require!(state.rules.has(MoveKind::Overrule), "{} has no exchanges to read again", state.rules.preset().key());
        let who = match amendment {
            Amendment::Point(who) | Amendment::Setback { who, .. } => Some(*who),
            Amendment::Waive => None,
        };
        let name = who.map(|who| state.label(who)).unwrap_or_default();
        if let Amendment::Point(who) = *amendment {
            // Having no point is the first thing to say, whatever the latest roll was.
            state.require_legal(who, MoveKind::SpendPoint, |melee| melee.check_point(who, PointUse::FIRST))?;
            if let Some(correction) = self.point_outside_an_exchange(who)? {
                return Ok(correction);
            }
        }
        let none_yet = || {
            if who.is_some() {
                refusal!("{name} has not been in an exchange yet")
            } else {
                refusal!("there is no result to waive")
            }
        };
        let (at, place, mut overrides) = self.latest_exchange(who).ok_or_else(none_yet)?;
        require!(!overrides.waived, "that exchange's result is waived");
        let mut then = None;
        match *amendment {
            Amendment::Waive => overrides.waived = true,
            Amendment::Point(who) => {
                let hits_them = |event: &Event| match *event {
                    Event::Hit { on, .. } | Event::Damage { on, level: 1.., .. } => on == who,
                    _ => false,
                };
                let exchange = PointUse {
                    spent_already: overrides.mitigation[place].points,
                    is_hit: self.aftermath(at).any(hits_them),
                };
                state.require_legal(who, MoveKind::SpendPoint, |melee| melee.check_point(who, exchange))?;
                overrides.mitigation[place].points = overrides.mitigation[place].points.saturating_add(1);
            }
            Amendment::Setback { who, name: ref setback, amount } => {
                let harms_them = |event: &Event| match *event {
                    Event::Wounded { who: id, .. } | Event::Shaken(id) | Event::Becomes(id, Presence::Down) => {
                        id == who
                    }
                    Event::Advantage { who: id, from, to } => id == who && to < from,
                    _ => false,
                };
                require!(
                    self.aftermath(at).any(harms_them),
                    "a setback stands in for harm, and {name} took none in their latest exchange"
                );
                overrides.mitigation[place].spared = true;
                then = Some(Input::Setback { who, name: setback.clone(), amount });
            }
        }
        let mut input = self.steps[at].input.clone();
        if let Input::Dice { overrides: old, .. } = &mut input {
            *old = overrides;
        }
        Ok(Correction { at, with: vec![input], answers: Vec::new(), then })
    }
}

/// Whether the replay must ask for new dice or a new choice before it can play `input`, which was first played in
/// `round`. `state` is where the replay has got to.
fn needs_answer_before(state: &State, input: &Input, round: u32) -> bool {
    let prompt = state.prompt();
    match (prompt, input) {
        (Prompt::Over(_), _) => false,
        // The replay has yet to finish an earlier round.
        _ if state.progress.round < round => true,
        _ if state.progress.round > round => false,
        // Regeneration comes only after all of the round's exchanges.
        (Prompt::Roll(Roll::Exchange { .. }), Input::Dice { roll: Roll::Regenerate(_), .. }) => true,
        (Prompt::Shortfall | Prompt::Idle(_), Input::Dice { .. }) => true,
        // These inputs cannot be played while a choice or another roll is under way.
        (_, Input::Dice { roll: Roll::Exchange { .. } | Roll::Regenerate(_), .. })
        | (
            _,
            Input::Pass(..)
            | Input::Declare(..)
            | Input::Augment(_)
            | Input::Heal { .. }
            | Input::Help { .. }
            | Input::Finish { .. },
        ) => state.is_mid_roll(),
        _ => false,
    }
}
