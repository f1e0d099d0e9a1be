//! Checks the solver against brute force. Every pair of dice and every choice is put through `State::play`, and the
//! chances are found by repeated averaging. The two methods share nothing but the rules.

use std::collections::HashMap;
use std::sync::Arc;

use super::*;
use crate::dice::Face;
use crate::encounter::{AbilityRef, Input, Prompt};
use crate::rules::fighter::Id;
use crate::rules::moves::Declaration;

enum Node {
    /// The contest is over. The value is 1 if the first side won, and otherwise 0.
    Over(f64),
    /// The nodes that a roll can lead to, each with its chance.
    Roll(Vec<(usize, f64)>),
    /// The side that chooses, and the nodes that it can choose. The first side picks the highest chance, and the second
    /// side the lowest.
    Choice(usize, Vec<usize>),
}

#[derive(Default)]
struct Brute {
    known: HashMap<String, usize>,
    /// Each node's state, and how many sides have had their chance to declare before the dice.
    found: Vec<(State, usize)>,
}

impl Brute {
    fn node(&mut self, mut state: State, declared: usize) -> usize {
        // If there is no modifier to run out, the round makes no difference.
        let has_modifiers = state.ids().any(|id| !state.part(id).modifiers.is_empty());
        if !has_modifiers || state.is_over() {
            state.progress.round = 1;
        }
        state.cast.iter_mut().for_each(|member| Arc::make_mut(&mut member.part).left_in = 0);
        let parts = state.cast.iter().map(|member| {
            let ticked = member.sheet.ability().map(|ability| ability.ticked);
            (member.part.condition(), member.part.modifiers.len(), member.part.spent, ticked)
        });
        let key = format!("{:?}", (parts.collect::<Vec<_>>(), &state.progress, declared));
        *self.known.entry(key).or_insert_with(|| {
            self.found.push((state, declared));
            self.found.len() - 1
        })
    }

    fn expand(&mut self, state: &State, declared: usize) -> Node {
        let play = |input| state.play(input).ok().map(|(_, after)| after);
        match state.prompt() {
            Prompt::Over(_) => Node::Over(state.winner().is_some_and(|side| side.0 == 0).into()),
            Prompt::Shortfall => {
                Node::Choice(0, vec![self.node(play(Input::Shortfall { in_banes: false }).unwrap(), 0)])
            }
            Prompt::Idle(_) => panic!("nobody is idle in a duel"),
            Prompt::Choice(win) => {
                let choices = state.rules.choices().unwrap();
                let at_cap = state.part(win.winner).condition().own.held() >= Some(choices.ceiling);
                let choice = [choices.spend, choices.build].into_iter().take(if at_cap { 1 } else { 2 });
                let next = choice.map(|choice| self.node(play(Input::Choose(win.winner, choice)).unwrap(), 0));
                Node::Choice(win.winner.index(), next.collect())
            }
            Prompt::Roll(_) if declared < state.cast.len() => {
                let who = Id(declared as u16);
                let most_raise = (3 - state.part(Id(declared as u16)).condition().own.risk().unwrap_or(0)) as u16;
                let tick = Input::Tick(AbilityRef(who, state.sheet(who).abilities[0].name.clone()));
                let point = state.rules.coins().map(|_| Input::Point(who));
                let inputs = (1..=most_raise)
                    .map(|by| Input::Declare(who, Declaration::Raise(by)))
                    .chain((1..=3).map(|by| Input::Declare(who, Declaration::Push(by))));
                let next = [state.clone()].into_iter().chain(inputs.chain([tick]).chain(point).filter_map(play));
                Node::Choice(declared, next.map(|after| self.node(after, declared + 1)).collect())
            }
            Prompt::Roll(roll) => {
                let mut throws: Vec<(Vec<Face>, f64)> = vec![(Vec::new(), 1.0)];
                for hand in state.dice_for(roll).unwrap() {
                    let with = |(faces, chance): &(Vec<Face>, f64)| {
                        let each = hand.die.chances().into_iter();
                        each.map(|(face, more)| ([&faces[..], &[face]].concat(), chance * more)).collect::<Vec<_>>()
                    };
                    throws = throws.iter().flat_map(with).collect();
                }
                let next = throws
                    .into_iter()
                    .map(|(faces, chance)| (self.node(play(Input::dice(roll, faces)).unwrap(), 0), chance));
                Node::Roll(next.collect())
            }
        }
    }

    /// The first side's chance.
    fn solve(state: &State) -> f64 {
        let mut brute = Self::default();
        let mut nodes = Vec::new();
        brute.node(state.clone(), 0);
        while let Some((state, declared)) = brute.found.get(nodes.len()).cloned() {
            nodes.push(brute.expand(&state, declared));
        }
        let mut chances = vec![0.0; nodes.len()];
        let mut moved = true;
        while moved {
            moved = false;
            for (index, node) in nodes.iter().enumerate().rev() {
                let chance = match node {
                    Node::Over(chance) => *chance,
                    Node::Roll(next) => next.iter().map(|&(node, chance)| chance * chances[node]).sum(),
                    Node::Choice(0, next) => next.iter().map(|&node| chances[node]).fold(0.0, f64::max),
                    Node::Choice(_, next) => next.iter().map(|&node| chances[node]).fold(1.0, f64::min),
                };
                moved |= (chance - std::mem::replace(&mut chances[index], chance)).abs() > 1e-12;
            }
        }
        chances[0]
    }
}

#[track_caller]
fn check(table: &Table) {
    assert_near(exact(table).win[0], Brute::solve(table.state()), 1e-8);
}

#[test]
fn riding_and_raising() {
    check(&Table::new("ride risk=Great cap=2", &["A: Great, minion", "vs", "B: Good, armour 6, minion"]));
}

#[test]
fn taking_and_pushing() {
    check(&Table::new("pools cap=2", &["A: Great, minion", "vs", "B: Good, minion"]));
}

#[test]
fn from_the_middle_of_a_choice_with_a_modifier_running_out() {
    let mut table =
        Table::new("ordeal raise=off cap=2", &["A: Good, 1 boxes", "vs", "B: Good, 2 boxes, regenerates Poor"]);
    check(table.play("mod A +2 rope 2 rounds; +1 0"));
}

#[test]
fn from_the_middle_of_a_roll_to_resist() {
    let mut table = Table::new(
        "chain shaken=0 results=nothing,Injured,Dying,Dying",
        &["A: 17, edge 3", "vs", "B: 14, minion, partly immune 12"],
    );
    check(table.play("5 18"));
}

#[test]
fn challenges() {
    check(Table::new("stages", &["A: 4d+1"]).play("0"));
    check(Table::new("retry setback=both attempts=5", &["A: 3d+1"]).play("mod A +2 tools 2 rounds"));
}

#[test]
fn coins() {
    check(&Table::new("coins", &["A: Sword 17, 2 points", "vs", "B: Claw 17, 1 point"]));
}
