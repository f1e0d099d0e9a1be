//! Tests that every preset must pass. They cover a new preset as soon as it is in [`Preset::ALL`].

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::dice::{self, Roller};
use crate::encounter::Move;
use crate::encounter::{AbilityRef, Encounter, Input, Prompt, Roll, State};
use crate::notation::verbs::VERBS;
use crate::odds::{MOST_ROUNDS, Monitor, OddsEngine, Query, Tactic};
use crate::report::gauges::Gauge;
use crate::report::timeline::Timeline;
use crate::report::{board, systems};
use crate::rules::coins::Boost;
use crate::rules::fighter::{Id, Presence};
use crate::rules::{Preset, Rules};
use crate::store::format::{self, Writer};
use crate::testing::{Table, random_gm};

const ENTRIES_PER_GAME: usize = 120;

/// How many games are played under each preset. Set `RIPOSTE_GAMES` to play more.
fn games() -> u64 {
    std::env::var("RIPOSTE_GAMES").map_or(3, |games| games.parse().unwrap())
}

/// Checks that whatever the encounter is waiting for can be answered.
fn check_prompt(state: &State) {
    match state.prompt() {
        Prompt::Roll(roll) => assert!(state.dice_for(roll).is_some_and(|dice_for| !dice_for.is_empty())),
        Prompt::Choice(_) | Prompt::Shortfall => assert_eq!(board::offers(state).len(), 2),
        Prompt::Idle(who) => assert!(state.play(Input::Pass(who, String::new())).is_ok()),
        Prompt::Over(outcome) => assert_eq!(state.progress.outcome, Some(outcome)),
    }
}

/// Returns what the graphs show after `steps` steps: the position on the round axis, and each fighter's plotted values.
fn plotted(encounter: &Encounter, timeline: &Timeline, steps: usize) -> (f64, Vec<Option<f64>>) {
    let gauges =
        encounter.state_after(steps).ids().flat_map(|id| Gauge::ALL.map(|gauge| timeline.value(id, gauge, steps)));
    (timeline.x(steps), gauges.collect())
}

/// Checks the graphs after an entry has turned `before` into `encounter`. Each new step must have its own position
/// inside its round, and plotted values that match the state after that step. `drawn` holds what was plotted for the
/// older steps, which must not have changed, and the new steps are added to it.
fn check_plots(
    encounter: &Encounter,
    before: &Encounter,
    timeline: &Timeline,
    drawn: &mut Vec<(f64, Vec<Option<f64>>)>,
) {
    drawn.truncate(if encounter.setup() == before.setup() { encounter.shared_steps(before.steps()) + 1 } else { 0 });
    for (steps, drawn_earlier) in drawn.iter().enumerate().rev().step_by(1 + drawn.len() / 6) {
        assert_eq!(plotted(encounter, timeline, steps), *drawn_earlier, "after {steps} steps");
    }
    let coins = encounter.state_after(0).progress.coins().coins;
    for steps in drawn.len()..=encounter.steps().len() {
        let state = encounter.state_after(steps);
        let (x, values) = plotted(encounter, timeline, steps);
        let setup = state.melee_setup();
        let melee = setup.as_ref().map(|setup| state.melee(setup));
        let gauges = state.ids().map(|id| systems::gauges(&state, melee.as_ref(), id, coins));
        let wanted: Vec<_> =
            gauges.flat_map(|gauges| Gauge::ALL.map(|gauge| gauges.get(gauge).map(f64::from))).collect();
        assert_eq!(values, wanted, "after {steps} steps");
        if let Some((last, _)) = drawn.last() {
            let round = f64::from(encounter.round_of(steps - 1));
            assert!(x > last.max(round - 1.0) && x < round, "step {steps} is at {x}");
        }
        drawn.push((x, values));
    }
}

/// Checks that the encounter is saved and reopened unchanged, that the graphs which were built step by step match fresh
/// ones, that the log is in whole sentences, and that the players' log does not name the hidden Ghoul.
fn check_history(encounter: &Encounter, timeline: &Timeline, writer: &mut Writer) {
    let text = writer.write(encounter, None);
    assert_eq!(text, format::write(encounter));
    assert!(format::read(&text).unwrap() == *encounter);
    assert_eq!(
        random_gm::plots(timeline, encounter.state()),
        random_gm::plots(&Timeline::of(encounter), encounter.state())
    );
    let [gm_log, players_log] = random_gm::logs(encounter);
    for line in gm_log {
        assert!(line.ends_with(['.', '!', '?']) && !line.contains("  ") && !line.contains("someone"), "“{line}”");
    }
    let state = encounter.state();
    if state.ids().any(|id| state.label(id) == "Ghoul") {
        assert!(players_log.iter().all(|line| !line.contains("Ghoul")), "{players_log:#?}");
    }
}

/// Answers each prompt at random until the encounter is over, and panics if it never ends.
fn play_to_the_end(mut state: State, roller: &mut Roller) {
    for _ in 0..20_000 {
        let input = match state.prompt() {
            Prompt::Over(_) => return,
            Prompt::Idle(who) => Input::Pass(who, String::new()),
            Prompt::Roll(roll) => Input::dice(
                roll,
                state.dice_for(roll).unwrap().iter().map(|roll_die| roll_die.die.roll(roller)).collect(),
            ),
            _ => board::offers(&state).choose(roller).unwrap().input.clone(),
        };
        state = state.play(finishing_blow(&state).unwrap_or(input)).unwrap().1;
    }
    panic!("it never ends");
}

/// Finds a move that finishes off a fallen fighter who would regenerate. It is made by the first fighter who is able to
/// make it and is not under attack.
fn finishing_blow(state: &State) -> Option<Input> {
    let is_attacked = |who| state.ids().any(|foe| state.stands(foe) && state.part(foe).condition().target == Some(who));
    let may_get_up = |&id: &Id| state.presence(id) == Presence::Down && state.fighter(id).stats.regenerates.is_some();
    let blows = |fallen| {
        state.listed().into_iter().filter(|&who| !is_attacked(who)).map(move |who| Input::Finish { who, fallen })
    };
    state.listed().into_iter().filter(may_get_up).flat_map(blows).find(|blow| state.play(blow.clone()).is_ok())
}

/// Plays and checks one random game, and returns the first words of the entries that were accepted.
fn game(preset: Preset, roller: &mut Roller) -> BTreeSet<String> {
    let mut table: Table = random_gm::table(Rules::new(preset));
    if roller.random_bool(0.5) {
        random_gm::give_goals_and_roles(&mut table, roller);
    }
    let mut timeline = Timeline::default();
    let mut writer = Writer::default();
    let mut verbs = BTreeSet::new();
    let mut drawn = Vec::new();
    for turn in 1..=ENTRIES_PER_GAME {
        let before = table.encounter().clone();
        let revision = table.journal.revision();
        match random_gm::play(&mut table, roller) {
            None => assert!(*table.encounter() == before && table.journal.revision() == revision),
            Some(entry) => {
                println!("{entry}");
                let after = table.encounter().clone();
                if entry != "undo" && table.journal.revision() != revision {
                    assert!(*table.play("undo").encounter() == before);
                    assert!(*table.play("redo").encounter() == after);
                }
                timeline.follow(&after);
                random_gm::glance(&after);
                check_prompt(after.state());
                check_plots(&after, &before, &timeline, &mut drawn);
                verbs.extend(entry.split(' ').next().map(String::from));
            }
        }
        if turn % 40 == 0 {
            timeline.follow(table.encounter());
            check_history(table.encounter(), &timeline, &mut writer);
        }
    }
    play_to_the_end(table.state().clone(), roller);
    verbs
}

#[test]
fn any_play_keeps_the_encounter_whole() {
    let mut taken = BTreeSet::new();
    for seed in 0..games() {
        for preset in Preset::ALL {
            println!("--- {} with seed {seed}", preset.key());
            taken.extend(game(preset, &mut dice::roller(Some(seed * 100 + preset as u64))));
        }
    }
    // A coup and an assist are seldom legal, so more games are played under the rules that have them.
    for preset in [Preset::Coins, Preset::Scored] {
        for seed in 0..4 * games() {
            println!("--- more {} with seed {seed}", preset.key());
            taken.extend(game(preset, &mut dice::roller(Some(seed * 100 + 99))));
        }
    }
    let untried: Vec<&str> = VERBS.iter().map(|verb| verb.word()).filter(|word| !taken.contains(*word)).collect();
    assert!(untried.is_empty(), "no game took {untried:?}");
}

/// The next input from a GM who follows `tactic`, or `None` if the encounter is over. Dice are drawn in the same order
/// as in the simulator.
fn next_input(state: &State, tactic: Tactic, roller: &mut Roller) -> Option<Input> {
    let best_boost = || {
        let advice = OddsEngine::default().choices(state, &Query::full(), &Monitor::default()).unwrap();
        advice.iter().find_map(|advice| match advice.best().choice {
            Move::Add([Some(Boost::Point), _]) => Some(Input::Point(advice.who)),
            Move::Add([Some(_), _]) => {
                let unticked = state.sheet(advice.who).abilities.iter().find(|ability| ability.unticked() > 0)?;
                Some(Input::Tick(AbilityRef(advice.who, unticked.name.clone())))
            }
            _ => None,
        })
    };
    Some(match state.prompt() {
        Prompt::Over(_) => return None,
        Prompt::Idle(who) => Input::Pass(who, String::new()),
        Prompt::Shortfall => Input::Shortfall { in_banes: false },
        Prompt::Choice(win) => {
            let choices = state.rules.choices()?;
            let held = state.part(win.winner).condition().own.held()?;
            let spends = if tactic == Tactic::CashAt(2) { held >= 2 } else { win.margin() >= 2 };
            Input::Choose(win.winner, if spends { choices.spend } else { choices.build })
        }
        Prompt::Roll(roll) => {
            let boost = || if roll == Roll::Toss { best_boost() } else { None };
            finishing_blow(state).or_else(boost).unwrap_or_else(|| {
                let dice = state.dice_for(roll).unwrap();
                // In a fight the simulator always draws two dice, even for a roll that needs only one.
                let drawn = if state.rules.fight().is_some() { vec![dice[0]; 2] } else { dice.clone() };
                let faces: Vec<_> = drawn.iter().map(|roll_die| roll_die.die.roll(roller)).collect();
                Input::dice(roll, faces[..dice.len()].into())
            })
        }
    })
}

/// The simulator and the played games get the same dice, so there is no sampling error and their figures must be equal.
#[test]
fn the_simulator_agrees_with_play() {
    const RUNS: usize = 40;
    let fights = Preset::ALL.into_iter().filter(|&preset| Rules::new(preset).fight().is_some());
    let plain = Preset::ALL.map(|preset| (preset, false));
    for (preset, has_goals) in plain.into_iter().chain(fights.map(|preset| (preset, true))) {
        let mut table = match Rules::new(preset) {
            rules if rules.coins().is_some() => Table::new("coins", &["A: Sword, Shield", "vs", "B: Claw, 2 points"]),
            // At a lower risk the fights are too long for a test.
            rules => random_gm::table(rules.with([("risk", "Great")]).unwrap_or(rules)),
        };
        let _ = table.enter("mod Meg -2 mud 2 rounds");
        if has_goals {
            random_gm::give_goals_and_roles(&mut table, &mut dice::roller(Some(preset as u64)));
        }
        // In a fight the tactic must spend no points, because in play a point is claimed only after the dice are seen.
        let tactic = match &table.state().rules {
            rules if Tactic::StrikeAt(2).suits(rules) => Tactic::StrikeAt(2),
            rules if rules.fight().is_some() => Tactic::CashAt(2),
            _ => Tactic::Best,
        };
        let query = Query { tactics: vec![tactic], simulate: Some(RUNS), ..Query::full().with_detail() };
        let odds = OddsEngine::default().odds(table.state(), &query, &Monitor::default()).unwrap();
        let mut wins = vec![0; odds.win.len()];
        let mut lengths = Vec::new();
        for run in 0..RUNS as u64 {
            let mut state = table.state().clone();
            let roller = &mut dice::roller(Some(run));
            while let Some(input) =
                next_input(&state, query.tactics[0], roller).filter(|_| state.progress.round <= MOST_ROUNDS)
            {
                state = state.play(input).unwrap().1;
            }
            if !state.is_over() {
                continue;
            }
            if let Some(side) = state.winner() {
                wins[side.index()] += 1;
            }
            lengths.resize(lengths.len().max(state.progress.round as usize), 0);
            lengths[state.progress.round as usize - 1] += 1;
        }
        let counts =
            |shares: &[f64]| shares.iter().map(|share| (share * RUNS as f64).round() as usize).collect::<Vec<_>>();
        assert_eq!((counts(&odds.win), counts(&odds.rounds)), (wins, lengths), "{}", preset.key());
    }
}
