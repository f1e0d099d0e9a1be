//! The figures of an encounter put into sentences, for the window and the exports alike.

use super::odds::boost_words;
use super::phrases::{absence, choice_made, choice_words, ending, round_title};
use super::tally::Tally;
use super::{log, summary};
use crate::encounter::{Encounter, State};
use crate::odds::{Analysis, CostlyChoice, Method, Move, Swing};
use crate::rules::exchange::Declaration;
use crate::rules::fighter::{Id, Side};
use crate::words::{counted, listed, percent};

/// One thing worth telling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// The place in [`Encounter::steps`] of what it tells of, if that is one moment.
    pub step: Option<usize>,
    /// A few words to stand before it, such as `Round 3` or a side's name.
    pub head: String,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Story {
    /// How it ended or stands, who is out, and what the odds were at the start.
    pub outline: String,
    /// The largest first.
    pub turning_points: Vec<Remark>,
    /// One for each side that has rolled.
    pub luck: Vec<Remark>,
    /// The costliest first.
    pub costly_choices: Vec<Remark>,
}

impl Story {
    /// Without a whole analysis, it has only what needs no odds.
    pub fn of(encounter: &Encounter, tally: &Tally, analysis: Option<&Analysis>) -> Self {
        let (state, whole) = (encounter.state(), analysis.filter(|analysis| analysis.is_whole));
        // An analysis may be of steps that have since been undone.
        let whole = whole.filter(|whole| whole.points.last().is_some_and(|last| last.steps == encounter.steps().len()));
        let sides = (0..state.sides.len() as u8).map(Side);
        Self {
            outline: outline(encounter, whole),
            turning_points: whole
                .iter()
                .flat_map(|whole| &whole.turning_points)
                .map(|swing| turning_point(encounter, swing))
                .collect(),
            luck: sides.filter_map(|side| luck(state, side, tally, whole)).collect(),
            costly_choices: whole
                .iter()
                .flat_map(|whole| &whole.costly_choices)
                .map(|mistake| costly_choice(encounter, mistake))
                .collect(),
        }
    }

    /// The lists that have something in them, under their titles.
    pub fn chapters(&self) -> impl Iterator<Item = (&'static str, &[Remark])> {
        let all =
            [("Turning points", &self.turning_points), ("Luck", &self.luck), ("Costly choices", &self.costly_choices)];
        all.into_iter().filter(|(_, remarks)| !remarks.is_empty()).map(|(title, remarks)| (title, &remarks[..]))
    }
}

/// A difference between two chances.
fn points(difference: f64) -> String {
    match (difference.abs() * 100.0).round() as i64 {
        0 => "less than a point".into(),
        size => counted(size, "point"),
    }
}

fn outline(encounter: &Encounter, analysis: Option<&Analysis>) -> String {
    let state = encounter.state();
    let mut sentences = vec![match state.progress.outcome {
        Some(outcome) => {
            let rounds = counted(state.progress.round, state.rules.round_word());
            format!("{} It took {rounds}.", ending(state, outcome))
        }
        None => format!("It is {}.", summary::status(encounter)),
    }];
    let mut fates: Vec<(&str, Vec<Id>)> = Vec::new();
    for id in state.listed().into_iter().filter(|&id| state.is_out(id)) {
        let fate = absence(state, state.presence(state.leader(id)));
        match fates.iter_mut().find(|(known, _)| *known == fate) {
            Some((_, who)) => who.push(id),
            None => fates.push((fate, vec![id])),
        }
    }
    for (fate, who) in fates {
        let named = if who.len() > 5 { 4 } else { 5 };
        let others = (who.len() > named).then(|| format!("{} others", who.len() - named));
        let names = who.iter().take(named).map(|&id| state.label(id)).chain(others);
        sentences.push(format!("{}: {}.", crate::words::capitalised(fate), listed(names, "and")));
    }
    let side = state.winner().unwrap_or_default();
    let chance = |point: &crate::odds::Point| point.win.get(side.index()).copied().unwrap_or(0.0);
    if let Some((opening, rest)) = analysis.and_then(|analysis| analysis.points.split_first()) {
        let about = if opening.method == Method::Exact { "" } else { "about " };
        let mut sentence = format!(
            "At the start, the chance for {} was {about}{}",
            state.side_in_words(side),
            percent(chance(opening))
        );
        let lowest = rest.iter().min_by(|one, other| chance(one).total_cmp(&chance(other)));
        if let Some(lowest) =
            lowest.filter(|lowest| state.winner().is_some() && chance(lowest) < chance(opening) - 0.05)
        {
            let round = encounter.round_of(lowest.steps.saturating_sub(1));
            sentence +=
                &format!("; in {} {round} it was down to {}", state.rules.round_word(), percent(chance(lowest)));
        }
        sentences.push(sentence + ".");
    }
    sentences.join(" ")
}

fn at_step(encounter: &Encounter, step: usize, text: String) -> Remark {
    Remark { step: Some(step), head: round_title(encounter.state(), encounter.round_of(step)), text }
}

fn turning_point(encounter: &Encounter, swing: &Swing) -> Remark {
    let step = swing.steps.end.saturating_sub(1);
    let what = match swing.steps.len() {
        // Not past the step: the choice that followed a roll may have thrown its gain away.
        1 => log::line(encounter, log::steps_around(encounter, step).start..step + 1).text(),
        steps => format!("Over {steps} steps, the odds shift."),
    };
    let way = if swing.after > swing.before { "rises" } else { "falls" };
    let (side, before, after) =
        (encounter.state().side_in_words(swing.side), percent(swing.before), percent(swing.after));
    at_step(encounter, step, format!("{what} The chance for {side} {way} from {before} to {after}."))
}

fn luck(state: &State, side: Side, tally: &Tally, analysis: Option<&Analysis>) -> Option<Remark> {
    let dice = tally.dice(side);
    let mut text = format!("Their own dice were {}: {}.", dice.verdict(), dice.words()?);
    if let Some(&luck) =
        analysis.filter(|analysis| analysis.stride == 1).and_then(|analysis| analysis.luck.get(side.index()))
    {
        let verb = if luck < 0.0 { "cost" } else { "gave" };
        text += &match luck.abs() < 0.005 {
            true => " All the rolls together came out even.".into(),
            false => format!(" All the rolls together {verb} them {} of win chance.", points(luck)),
        };
    }
    Some(Remark { step: None, head: state.side_name(side), text })
}

fn costly_choice(encounter: &Encounter, mistake: &CostlyChoice) -> Remark {
    let state = encounter.state();
    let events = encounter.steps().get(mistake.step).map_or(&[][..], |step| &step.events);
    let chose = events.iter().find_map(|event| choice_made(state, event)).filter(|_| !mistake.passed);
    let better = match mistake.best {
        Move::Choice(choice) => choice_words(choice).gerund.into(),
        Move::Declare(Declaration::Raise, 0) => "not raising".into(),
        Move::Declare(Declaration::Raise, by) => format!("raising by {by}"),
        Move::Declare(Declaration::Push, 0) => "not pushing".into(),
        Move::Declare(Declaration::Push, by) => format!("pushing {by}"),
        Move::Add([None, None]) => "holding back".into(),
        Move::Add(boosts) => format!("adding {}", listed(boosts.into_iter().flatten().map(boost_words), "and")),
        Move::Shortfall { in_banes } => if in_banes { "taking banes" } else { "carrying the shortfall" }.into(),
    };
    let (who, cost) = (state.label(mistake.who), points(mistake.cost));
    let text = match chose.map(|choice| choice_words(choice).past) {
        Some(chose) => format!("{who} {chose}; {better} was better by {cost} of win chance."),
        None => format!("{who} would have done better by {better}, which was worth {cost} of win chance."),
    };
    at_step(encounter, mistake.step, text)
}
