//! A fight as rows: one for each exchange of the round, and the choice that is on offer.

use super::card::bonus_word;
use super::log::{self, Audience, absence, defeat_word};
use crate::dice::Face;
use crate::encounter::melee::{Attack, Bout, Win};
use crate::encounter::{Encounter, Event, Input, Prompt, Roll, State};
use crate::notation::choice_words;
use crate::rules::System;
use crate::rules::exchange::Spoils;
use crate::rules::fighter::{Id, Presence};
use crate::sheet::Scale;
use crate::sheet::rating::ladder;
use crate::words::{capitalised, counted, listed, plural, signed};

/// An exchange of this round whose dice are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub step: usize,
    pub dice: [Face; 2],
    pub ratings: [i32; 2],
    pub lead: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub bout: Bout,
    pub played: Option<Played>,
}

/// The round's exchanges after `steps` steps: those played, then those waiting.
pub fn rows(encounter: &Encounter, steps: usize, state: &State) -> Vec<Row> {
    let this_round = (0..steps).rev().take_while(|&step| encounter.round_of(step) == state.clock.round);
    let played = |step: usize| match encounter.steps()[step].events.first() {
        Some(&Event::Exchange { bout, dice, plain, lead, .. }) if bout.pair.iter().all(|&id| state.has(id)) => {
            Some(Row { bout, played: Some(Played { step, dice, ratings: plain.ratings, lead }) })
        }
        _ => None,
    };
    let mut rows: Vec<Row> = this_round.filter_map(played).collect();
    rows.reverse();
    rows.extend(state.bouts().into_iter().map(|bout| Row { bout, played: None }));
    rows
}

/// Who attacks whom, as a sign to stand between them.
pub fn arrow(attack: Attack) -> &'static str {
    match attack {
        Attack::Mutual => "↔",
        Attack::ByFirst => "→",
        Attack::BySecond => "←",
    }
}

/// How a played exchange came out, in a few words.
pub fn upshot(encounter: &Encounter, state: &State, bout: Bout, played: Played) -> String {
    let mut aftermath = encounter.aftermath(played.step);
    if played.lead == 0 {
        return "a tie".into();
    }
    let winner = super::card::title(state, bout.pair[usize::from(played.lead < 0)]);
    let choices = choice_words(&state.rules).unwrap_or_default();
    let then = aftermath.find_map(|event| match event {
        Event::Builds { .. } => Some(format!(", {}s", choices[0])),
        Event::Spends { .. } => Some(format!(", {}", plural(choices[1]))),
        Event::Holds(_) => Some(", holds".into()),
        Event::Waived => Some(", waived".into()),
        _ => None,
    });
    match (state.rules.scale(), then) {
        (Scale::D20, then) => format!(
            "{winner}: {}{}",
            defeat_word(played.lead.saturating_abs()).replace("defeat", "win"),
            then.unwrap_or_default()
        ),
        (_, None) => format!("{winner} wins by {}", played.lead.unsigned_abs()),
        (_, Some(then)) => format!("{winner} by {}{then}", played.lead.unsigned_abs()),
    }
}

/// One answer to a waiting choice, with its outcome worked out beforehand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    /// The entry that makes it; its first letter is the key.
    pub word: &'static str,
    pub title: &'static str,
    pub outcome: String,
    pub input: Input,
    /// The state that it leads to.
    pub after: State,
}

/// The answers to the waiting choice, if there is one.
pub fn offers(state: &State) -> Vec<Offer> {
    let answers = match (state.prompt(), choice_words(&state.rules)) {
        (Prompt::Choice(win), Some(words)) => {
            let titles = if words[0] == "ride" { ["Let it ride", "Cash in"] } else { ["Take it", "Strike"] };
            [0, 1].map(|place| {
                (words[place], titles[place], Input::Choose(win.winner, [Spoils::Build, Spoils::Spend][place]))
            })
        }
        (Prompt::Shortfall, _) => [
            ("carry", "Carry it", Input::Shortfall { in_banes: false }),
            ("banes", "Take banes", Input::Shortfall { in_banes: true }),
        ],
        _ => return Vec::new(),
    };
    let offer = |(word, title, input): (&'static str, &'static str, Input)| {
        let (mut step, after) = state.play(input.clone()).ok()?;
        let mut outcome = match state.prompt() {
            Prompt::Choice(win) => working(state, win, &step.events),
            _ => String::new(),
        };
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
        Some(Offer { word, title, outcome: outcome.trim_end_matches([':', ' ', '.']).into(), input, after })
    };
    answers.into_iter().filter_map(offer).collect()
}

/// The arithmetic of a choice: "Fair + 2 − armour 1 = Good: ".
fn working(state: &State, win: Win, events: &[Event]) -> String {
    let (winner, loser, word) = (state.fighter(win.winner), state.fighter(win.loser), capitalised(bonus_word(state)));
    let mut text = String::new();
    for event in events {
        match *event {
            Event::Builds { from, to, .. } if word == "Pool" => text += &format!("Pool {from} → {to}"),
            Event::Builds { from, to, .. } if from == to => text += &format!("Bonus stays {}", signed(to)),
            Event::Builds { from, to, .. } => text += &format!("Bonus {} → {}", signed(from), signed(to)),
            Event::Spends { was, left, .. } if word == "Pool" && was > 0 => {
                text += &format!("Their pool {was} → {left}. ")
            }
            Event::Hit { level, .. } => {
                let Some(fudge) = state.rules.fight().and_then(|fight| fight.fudge()) else { continue };
                let added = fudge.settle(&mut { winner }, &mut { loser }, win.margin, Spoils::Spend).unwrap_or(0);
                let parts = [
                    (added, ""),
                    (winner.kit.edge, "edge "),
                    (-loser.kit.armour, "armour "),
                    (-i16::from(win.mercy.points), "point "),
                ];
                let parts = parts.iter().filter(|(amount, _)| *amount != 0);
                let parts: String = parts
                    .map(|(amount, name)| format!(" {} {name}{}", if *amount > 0 { '+' } else { '−' }, amount.abs()))
                    .collect();
                let total = if parts.is_empty() { String::new() } else { format!(" = {}", ladder(level)) };
                text += &format!("{}{parts}{total}: ", ladder(loser.now.risk));
            }
            _ => {}
        }
    }
    text
}

/// What the entry line asks for.
pub fn question(state: &State) -> String {
    let name = |id| super::card::title(state, id);
    let pair = if state.rules.scale() == Scale::D20 { "7 14" } else { "+1 -2" };
    let mending =
        if state.rules.scale() == Scale::D20 { "their d20 and the wound's, as in 7 14" } else { "one roll, as in +1" };
    let words = state.rules.words();
    match state.prompt() {
        Prompt::Over(outcome) => log::ending(state, outcome),
        Prompt::Choice(win) => {
            format!("{}: {}?", name(win.winner), listed(choice_words(&state.rules).unwrap_or_default(), "or"))
        }
        Prompt::Shortfall => format!("{} short: carry or banes?", counted(state.clock.progress.short, "boon")),
        Prompt::Roll(Roll::Exchange(a, b)) => format!("{} v {}: the dice, as in {pair}", name(a), name(b)),
        Prompt::Roll(Roll::Resist(id)) => format!("{} resists: its roll and the attacker's, as in {pair}", name(id)),
        Prompt::Roll(Roll::Regenerate(id)) => format!("{}'s {}: {mending}", name(id), words.regeneration()),
        Prompt::Roll(Roll::Heal(id)) => format!("{}'s {}: {mending}", name(id), words.healing()),
        Prompt::Roll(Roll::Augment(id)) => {
            format!("{}'s augment: their d20 and the resistance's, as in {pair}", name(id))
        }
        Prompt::Roll(Roll::Toss) => "The toss, as in H T".into(),
        Prompt::Roll(Roll::Stage) if matches!(state.rules.system(), System::Race(_)) => {
            match state.hands(Roll::Stage).map_or(0, |hands| hands.len()) {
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

/// Those who are in no row, with why: out, yet to arrive, or standing idle.
pub fn offstage(state: &State, rows: &[Row]) -> Vec<(Id, String)> {
    let mut in_row = vec![false; state.cast.len()];
    rows.iter().flat_map(|row| row.bout.pair).for_each(|id| in_row[id.index()] = true);
    let reason = |id: Id| {
        let part = state.part(id);
        let round = state.rules.round_word();
        Some(match part.now.presence {
            Presence::Following(_) => return None,
            Presence::Standing if in_row[id.index()] || state.rules.fight().is_none() || state.is_over() => {
                return None;
            }
            Presence::Standing if part.now.acted => "has acted".into(),
            Presence::Standing => "has no foe this round".into(),
            Presence::Expected => format!("arrives in {round} {}", part.arrives),
            presence if part.left_in > 0 => format!("{}, {round} {}", absence(state, presence), part.left_in),
            presence => absence(state, presence).into(),
        })
    };
    state.listed().into_iter().filter_map(|id| Some((id, reason(id)?))).collect()
}
