//! What Riposte does for the GM when asked: rolling dice, making the foes' choices, and pairing the sides off.

use super::{Input, Order, Prompt, Roll, RollDie, State};
use crate::dice::{Face, Roller};
use crate::refusal::Result;
use crate::rules::common::CommonRules;
use crate::rules::fighter::Id;

/// Whose dice Riposte rolls when it plays for the GM.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RollsFor {
    Everyone,
    FoesOnly,
}

impl State {
    pub fn is_players_die(&self, die: &RollDie) -> bool {
        die.roller.is_some_and(|id| self.part(id).side == self.players)
    }

    /// The input that answers `roll`, with a face rolled for each die that is not `known`.
    pub fn rolled(&self, roll: Roll, known: &[Option<Face>], roller: &mut Roller) -> Input {
        let face = |(place, wanted): (usize, RollDie)| {
            known.get(place).copied().flatten().unwrap_or_else(|| wanted.die.roll(roller))
        };
        Input::dice(roll, self.dice_for(roll).unwrap_or_default().into_iter().enumerate().map(face).collect())
    }

    /// Rolls all the dice up to the end of the round, or until the players have a choice to make.
    pub fn rest_of_the_round(&self, roller: &mut Roller) -> Result<Vec<Input>> {
        let inputs = self.autoplay(self.progress.round, RollsFor::Everyone, roller)?;
        require!(!inputs.is_empty(), "no dice are waiting: {}", self.awaited());
        Ok(inputs)
    }

    /// The inputs that play on to the end of `round`, or until the players are needed. Foes choose as casual players
    /// would.
    fn autoplay(&self, round: u32, rolls_for: RollsFor, roller: &mut Roller) -> Result<Vec<Input>> {
        let mut state = self.clone();
        let mut inputs = Vec::new();
        while state.progress.round == round {
            let needs_players =
                |roll| state.dice_for(roll).is_none_or(|dice| dice.iter().any(|die| state.is_players_die(die)));
            let input = match (state.prompt(), state.rules.choices().zip(state.melee_setup())) {
                (Prompt::Roll(roll), _) if rolls_for == RollsFor::Everyone || !needs_players(roll) => {
                    state.rolled(roll, &[], roller)
                }
                (Prompt::Choice(win), Some((choices, setup))) if state.part(win.winner).side != self.players => {
                    let builds = state.melee(&setup).casually_builds(win);
                    Input::Choose(win.winner, if builds { choices.build } else { choices.spend })
                }
                (Prompt::Idle(who), _) if state.part(who).side != self.players => Input::Pass(who, String::new()),
                _ => break,
            };
            (_, state) = state.play(input.clone())?;
            inputs.push(input);
        }
        Ok(inputs)
    }

    /// New targets that set the strongest foes against the strongest heroes. Once the smaller side runs out, the rest
    /// of the larger side start again from its strongest.
    pub fn pairing_by_strength(&self) -> Vec<Input> {
        let Some(setup) = self.melee_setup() else { return Vec::new() };
        let melee = self.melee(&setup);
        let mut standing: Vec<Id> = self.listed().into_iter().filter(|&id| self.stands(id)).collect();
        let strength = |id: Id| {
            let fighter = &melee[id];
            (
                melee.rules().rating(fighter, Default::default()),
                !fighter.stats.minion,
                fighter.stats.edge + fighter.stats.armour,
            )
        };
        standing.sort_by_key(|&id| std::cmp::Reverse(strength(id)));
        let (heroes, foes): (Vec<Id>, Vec<Id>) =
            standing.into_iter().partition(|&id| self.part(id).side == self.players);
        let assign_targets = |attackers: &[Id], opponents: &[Id]| -> Vec<(Id, Id)> {
            let targets: Vec<Id> = opponents.iter().copied().filter(|&id| melee.guard_of(id).is_none()).collect();
            attackers
                .iter()
                .copied()
                .filter(|&id| melee[id].now.roles.can_act())
                .zip(targets.into_iter().cycle())
                .collect()
        };
        let pairs = assign_targets(&heroes, &foes).into_iter().chain(assign_targets(&foes, &heroes));
        let changed = pairs.filter(|&(who, foe)| melee[who].now.target != Some(foe));
        changed.map(|(who, foe)| Input::Target { who, foe }).collect()
    }
}

impl Order {
    /// If this order answers what is waiting, extends it with the rolls and choices that follow in the round, stopping
    /// at the first that needs the players.
    pub fn with_foes_rolls(self, state: &State, roller: &mut Roller) -> Result<Self> {
        if !matches!(self, Self::Play(_) | Self::DiceThen(..)) {
            return Ok(self);
        }
        let mut inputs = self.inputs(state)?;
        if inputs.iter().any(Input::is_answer) {
            let mut after = state.clone();
            for input in &inputs {
                (_, after) = after.play(input.clone())?;
            }
            inputs.extend(after.autoplay(state.progress.round, RollsFor::FoesOnly, roller)?);
        }
        Ok(Self::Play(inputs))
    }
}
