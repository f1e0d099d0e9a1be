//! A fight as rows: one for each exchange of the round, and the choice that is on offer.

use super::log::{self, Audience};
use super::phrases::{absence, choice_made, choice_words, ending};
use super::systems;
use crate::dice::Face;
use crate::encounter::{Encounter, Event, Input, Prompt, Roll, State};
use crate::rules::Shape;
use crate::rules::exchange::Victory;
use crate::rules::exchange::{Attack, Bout, Choice};
use crate::rules::fighter::{Id, Presence};
use crate::rules::system::RoundOrder;
use crate::words::{counted, listed, possessive};

/// An exchange of this round whose dice are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub step: usize,
    pub dice: [Face; 2],
    pub ratings: [i32; 2],
    pub victory: Option<Victory>,
}

impl Played {
    pub fn is_won_by(self, id: Id) -> bool {
        self.victory.is_some_and(|victory| victory.winner == id)
    }
}

/// One exchange of the round. `played` is `None` while the exchange is waiting for its dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub bout: Bout,
    pub played: Option<Played>,
}

/// The round's exchanges after `steps` steps: those played, then those waiting.
pub fn rows(encounter: &Encounter, steps: usize, state: &State) -> Vec<Row> {
    let this_round = (0..steps).rev().take_while(|&step| encounter.round_of(step) == state.progress.round);
    let played = |step: usize| match encounter.steps()[step].events.first() {
        Some(&Event::Exchange { bout, dice, plain, victory, .. }) if bout.pair.iter().all(|&id| state.has(id)) => {
            Some(Row { bout, played: Some(Played { step, dice, ratings: plain.ratings, victory }) })
        }
        _ => None,
    };
    let mut rows: Vec<Row> = this_round.filter_map(played).collect();
    rows.reverse();
    rows.extend(state.bouts().into_iter().map(|bout| Row { bout, played: None }));
    rows
}

/// The rows that share one fighter, the hub, who faces either a single foe or several at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cluster {
    pub hub: Id,
    /// The hub's index, 0 or 1, in each row's pair of fighters.
    pub place: usize,
    /// The indices of this cluster's rows among the round's rows.
    pub rows: Vec<usize>,
}

/// A fighter who is in more exchanges than this has several clusters, so that their name is never far from their dice.
const MOST_IN_A_CLUSTER: usize = 6;

/// What the rows are sorted by, in order to form clusters. The fields are compared in the order written.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RowKey {
    /// The fighter on the left of the cluster. Where several are on the left, this is the earliest in the cast.
    leftmost: Id,
    /// The hub's index, 0 or 1, in the row's pair of fighters.
    place: usize,
    hub: Id,
    opponent: Id,
    /// The row's index among the round's rows.
    row: usize,
}

/// Groups the rows into clusters, in the order of the cast. Each row goes to whichever of its two fighters was in more
/// exchanges when the round's first dice were rolled, so that nothing changes places as fighters go out.
pub fn clusters(encounter: &Encounter, rows: &[Row]) -> Vec<Cluster> {
    let opening_bouts = match rows.first().and_then(|row| row.played) {
        Some(first) => encounter.state_after(first.step).bouts(),
        None => rows.iter().map(|row| row.bout).collect(),
    };
    let mut exchange_counts = vec![0; encounter.state().cast.len()];
    let mut first_opponents: Vec<Id> = vec![Id(u16::MAX); exchange_counts.len()];
    for [left, right] in opening_bouts.iter().map(|bout| bout.pair) {
        exchange_counts[left.index()] += 1;
        exchange_counts[right.index()] += 1;
        first_opponents[right.index()] = first_opponents[right.index()].min(left);
    }
    let key = |(index, row): (usize, &Row)| {
        let pair = row.bout.pair;
        let place = usize::from(exchange_counts[pair[1].index()] > exchange_counts[pair[0].index()]);
        let leftmost = if place == 0 { pair[0] } else { first_opponents[pair[1].index()] };
        RowKey { leftmost, place, hub: pair[place], opponent: pair[1 - place], row: index }
    };
    let mut keys: Vec<_> = rows.iter().enumerate().map(key).collect();
    keys.sort_unstable();
    keys.chunk_by(|key, next| key.place == next.place && key.hub == next.hub)
        .flat_map(|keys| keys.chunks(MOST_IN_A_CLUSTER))
        .map(|keys| Cluster { hub: keys[0].hub, place: keys[0].place, rows: keys.iter().map(|key| key.row).collect() })
        .collect()
}

/// Who attacks whom, as a sign to stand between them.
pub fn arrow(attack: Attack) -> &'static str {
    match attack {
        Attack::Mutual => "↔",
        Attack::ByFirst | Attack::LedByFirst | Attack::ShotByFirst => "→",
        Attack::BySecond | Attack::LedBySecond | Attack::ShotBySecond => "←",
    }
}

/// How a played exchange came out, in a few words.
pub fn result_text(encounter: &Encounter, state: &State, played: Played) -> String {
    let mut aftermath = encounter.aftermath(played.step);
    let Some(victory) = played.victory else { return brief_result(state, played) };
    let winner = super::card::title(state, victory.winner);
    let follow_up = aftermath.find_map(|event| match event {
        Event::Holds(_) => Some("blocks"),
        Event::Waived => Some("waived"),
        _ => choice_made(state, event).map(|choice| choice_words(choice).present),
    });
    let win = |fight| systems::of_fight(fight).win(&winner, victory.by, follow_up);
    state.rules.fight().map(win).unwrap_or_default()
}

/// Says only who won a played exchange, or that it was a tie.
pub fn brief_result(state: &State, played: Played) -> String {
    match played.victory {
        Some(victory) => format!("{} won", super::card::title(state, victory.winner)),
        None => state.rules.fight().map_or("a tie", |fight| systems::of_fight(fight).tie()).into(),
    }
}

/// One answer to a waiting choice, with its outcome worked out beforehand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    /// The word to type for this answer. Its first letter is the shortcut key.
    pub word: &'static str,
    pub title: &'static str,
    pub outcome: String,
    /// An explanation of what `word` means.
    pub help: &'static str,
    pub input: Input,
    /// The state that this answer leads to.
    pub after: State,
}

/// The answers to the waiting choice, if there is one.
pub fn offers(state: &State) -> Vec<Offer> {
    let answers = match (state.prompt(), state.rules.choices()) {
        (Prompt::Choice(win), Some(choices)) => {
            choices.both().map(|choice| (choice.word(), choice_words(choice).title, Input::Choose(win.winner, choice)))
        }
        (Prompt::Shortfall, _) => [
            ("carry", "Carry it", Input::Shortfall { in_banes: false }),
            ("banes", "Take banes", Input::Shortfall { in_banes: true }),
        ],
        _ => return Vec::new(),
    };
    let offer = |(word, title, input): (&'static str, &'static str, Input)| {
        let (mut step, after) = state.play(input.clone()).ok()?;
        let mut outcome = match (state.prompt(), state.rules.fight()) {
            (Prompt::Choice(win), Some(fight)) => systems::of_fight(fight).choice_arithmetic(
                win,
                [win.winner, win.loser].map(|id| state.fighter(id)),
                &step.events,
            ),
            _ => String::new(),
        };
        // The offer leaves out the events that the arithmetic above already shows, and those that the choice did not
        // cause.
        step.events.retain(|event| {
            !matches!(
                event,
                Event::Builds { .. }
                    | Event::Spends { .. }
                    | Event::Hit { .. }
                    | Event::SpendsPoint(_)
                    | Event::Expires { .. }
                    | Event::Becomes(_, Presence::Standing)
            )
        });
        outcome += &log::tell(&after, &[step.into()], Audience::Gm).line(0..0, 0).text();
        if let Prompt::Roll(Roll::Resist(victim)) = after.prompt() {
            outcome += &format!("{} rolls to resist.", state.label(victim));
        }
        let help = match input {
            Input::Choose(_, choice) => choice_words(choice).help,
            Input::Shortfall { in_banes: true } => {
                "Go on to the next stage, with a bane for each boon that was missing."
            }
            _ => "Go on to the next stage, which is harder by the boons that were missing.",
        };
        Some(Offer { word, title, help, outcome: outcome.trim_end_matches([':', ' ', '.']).into(), input, after })
    };
    answers.into_iter().filter_map(offer).collect()
}

/// The same prompt as [`question`], reworded for a GM who types only the players' dice.
pub fn question_for_players(state: &State) -> String {
    let Prompt::Roll(roll @ Roll::Exchange { pair: [a, b], .. }) = state.prompt() else { return question(state) };
    let name = |id| super::card::title(state, id);
    match state.dice_for(roll).unwrap_or_default().iter().any(|die| state.is_players_die(die)) {
        true => format!("{} v {}: {} die alone", name(a), name(b), possessive(&name(a))),
        false => question(state),
    }
}

/// What the entry line asks for.
pub fn question(state: &State) -> String {
    let name = |id| super::card::title(state, id);
    let whose = |id| possessive(&name(id));
    let [pair_example, healing_example] =
        state.rules.fight().map(|fight| systems::of_fight(fight).dice_examples()).unwrap_or_default();
    let words = state.rules.words();
    match state.prompt() {
        Prompt::Over(outcome) => ending(state, outcome),
        Prompt::Choice(win) => {
            let choices = state.rules.choices().into_iter().flat_map(|choices| choices.both().map(Choice::word));
            format!("{}: {}?", name(win.winner), listed(choices, "or"))
        }
        Prompt::Idle(id) => {
            let aid = if state.rules.has(crate::rules::moves::MoveKind::Assist) { "assist" } else { "heal" };
            format!("{} has nobody to attack: {aid}, or pass?", name(id))
        }
        Prompt::Shortfall => format!("{} short: carry or banes?", counted(state.progress.stages().short, "boon")),
        Prompt::Roll(Roll::Exchange { pair: [a, b], second_attacks })
            if state.rules.facts().is_some_and(|facts| facts.round == RoundOrder::InTurn) =>
        {
            let attacker = if second_attacks { b } else { a };
            format!("{} attack: {} die and {}, as in {pair_example}", whose(attacker), whose(a), whose(b))
        }
        Prompt::Roll(Roll::Exchange { pair: [a, b], .. }) => {
            format!("{} v {}: the dice, as in {pair_example}", name(a), name(b))
        }
        Prompt::Roll(Roll::Resist(id)) => {
            format!("{} resists: its roll and the attacker's, as in {pair_example}", name(id))
        }
        Prompt::Roll(Roll::Regenerate(id)) => format!("{} {}: {healing_example}", whose(id), words.regeneration()),
        Prompt::Roll(Roll::Aid(id)) => format!("{} {}: {healing_example}", whose(id), state.help_word(words.healing())),
        Prompt::Roll(Roll::Augment(id)) => {
            format!("{} augment: their d20 and the resistance's, as in {pair_example}", whose(id))
        }
        Prompt::Roll(Roll::Toss) => "The toss, as in H T".into(),
        Prompt::Roll(Roll::Stage) if matches!(state.rules.shape(), Shape::Race(_)) => {
            match state.dice_for(Roll::Stage).map_or(0, |dice_for| dice_for.len()) {
                ..=2 => "Each runner's boons, as in 2 1, or dice, as in 6,6,3,1 6,2,2".into(),
                runners => format!(
                    "The boons of all {runners} runners, from the top, as in {}",
                    ["1", "0", "2"].iter().cycle().take(runners).copied().collect::<Vec<_>>().join(" ")
                ),
            }
        }
        Prompt::Roll(Roll::Stage) => "The boons, as in 2, or the dice, as in 6,6,3,1".into(),
    }
}

/// The characters who are in no row, each with the reason: out, yet to arrive, or standing idle.
pub fn outside_the_rows(state: &State, rows: &[Row]) -> Vec<(Id, String)> {
    let mut in_row = vec![false; state.cast.len()];
    rows.iter().flat_map(|row| row.bout.pair).for_each(|id| in_row[id.index()] = true);
    let setup = state.melee_setup().filter(|setup| setup.has_goals_or_roles);
    let melee = setup.as_ref().map(|setup| state.melee(setup));
    let closes_with = |id| melee.as_ref().filter(|melee| melee.is_closing(id)).and_then(|melee| melee[id].now.target);
    let reason = |id: Id| {
        let part = state.part(id);
        let round = state.rules.round_word();
        Some(match part.presence {
            Presence::Following(_) => return None,
            Presence::Standing if in_row[id.index()] || state.rules.fight().is_none() || state.is_over() => {
                return None;
            }
            Presence::Standing if state.roles(id).helpless => "only defends".into(),
            Presence::Standing if state.roles(id).hangs_back => "hangs back".into(),
            Presence::Standing if state.roles(id).surprised => "only defends this round".into(),
            Presence::Standing if let Some(shooter) = closes_with(id) => {
                format!("closes with {}", state.label(shooter))
            }
            Presence::Standing if part.condition().acted => "has acted".into(),
            Presence::Standing => "has no foe this round".into(),
            Presence::Expected => format!("arrives in {round} {}", part.arrives),
            presence if part.left_in > 0 => format!("{}, {round} {}", absence(state, presence), part.left_in),
            presence => absence(state, presence).into(),
        })
    };
    state.listed().into_iter().filter_map(|id| Some((id, reason(id)?))).collect()
}
