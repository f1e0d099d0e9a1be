//! Finds a fighter who has an action to spend and nobody to spend it on, so that the window can ask what they do.

use super::correction::Correction;
use super::{Encounter, Event, Input, Order, Prompt, State};
use crate::rules::fighter::Id;

/// A fighter who has not used their action for the round.
#[derive(Clone, Debug)]
pub struct Unspent {
    pub who: Id,
    /// The state in which they would act.
    pub state: State,
    /// If their round has ended, the correction that opens it again.
    reopening: Option<Correction>,
}

impl Unspent {
    /// Whether the fighter's round has ended, so that they have lost the action unless it is taken now.
    pub fn is_late(&self) -> bool {
        self.reopening.is_some()
    }

    /// The order that plays `input` as the fighter's action, reopening their round first if it has ended.
    pub fn order(&self, input: Input) -> Order {
        match self.reopening.clone() {
            Some(correction) => Order::Correct(Correction { then: Some(input), ..correction }),
            None => input.into(),
        }
    }
}

impl State {
    /// The heroes who are yet to act, and have no standing target.
    fn idle_heroes(&self) -> Vec<Id> {
        let Some(setup) = self.melee_setup() else { return Vec::new() };
        let melee = self.melee(&setup);
        let is_idle =
            |&id: &Id| melee[id].stats.is_hero && melee.lacks_target(id) && melee.check_has_action(id).is_ok();
        self.listed().into_iter().filter(is_idle).collect()
    }
}

impl Encounter {
    /// The fighter whose action the fight is waiting for. Failing that, a hero whose target fell before the hero had
    /// acted, either in this round or in a round that the latest step ended.
    pub fn unspent_action(&self) -> Option<Unspent> {
        let who = match self.state.prompt() {
            Prompt::Idle(who) => Some(who),
            Prompt::Roll(_) => self.state.idle_heroes().first().copied(),
            _ => return None,
        };
        match who {
            Some(who) => Some(Unspent { who, state: self.state.clone(), reopening: None }),
            None => self.lost_action(),
        }
    }

    /// A hero who lost their action when the latest step ended the round.
    fn lost_action(&self) -> Option<Unspent> {
        let began_a_round = self.steps.last()?.events.iter().any(|event| matches!(event, Event::RoundBegins(_)));
        if !began_a_round {
            return None;
        }
        let at = (0..self.steps.len()).rfind(|&index| !self.continues(index))?;
        let before = self.state_after(at);
        let attacked = |id: Id| {
            self.steps[at].events.iter().any(|event| match event {
                Event::Exchange { bout, .. } => bout.place_of(id).is_some_and(|place| bout.attacks(place)),
                _ => false,
            })
        };
        // Each candidate is tried by playing the step again with the round told to wait for them.
        let is_candidate =
            |&id: &Id| before.part(id).side == before.players && before.fighter(id).is_yet_to_act() && !attacked(id);
        before.listed().into_iter().filter(is_candidate).find_map(|who| {
            let correction =
                Correction { at, with: vec![Input::Await(who), self.steps[at].input.clone()], ..Correction::default() };
            let replay = self.replay(&correction).ok().filter(|replay| replay.dropped.is_empty())?;
            if replay.state.prompt() != Prompt::Idle(who) {
                return None;
            }
            Some(Unspent { who, state: replay.state, reopening: Some(correction) })
        })
    }
}
