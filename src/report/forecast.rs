//! Forecasts, suggested foes and the odds of a night, in words and as JSON.

use serde_json::{Value, json};

use super::odds;
use crate::encounter::{FoesPlay, Setup};
use crate::notation::cast;
use crate::odds::{Forecast, PlannedEncounter, PlannedOdds, Suggestion};
use crate::rules::fighter::Side;
use crate::rules::{Rules, Shape};
use crate::words::{capitalised, percent};

/// The players' chance: "58–81%", or one figure if how they play makes no difference.
pub fn range(forecast: &Forecast) -> String {
    let [casual, good] = forecast.range().map(percent);
    // A dash before the ">" of ">99%" would read as an arrow, so that figure is written "99+%".
    let top = if (0.99..1.0).contains(&forecast.range()[1]) && good != percent(0.99) { "99+%" } else { &good };
    if casual == good { good } else { format!("{}–{top}", casual.trim_end_matches('%')) }
}

/// The players' chance with what it is a chance of, as in "58–81% to win". A rough estimate begins with "≈".
pub fn chance(rules: &Rules, forecast: &Forecast, is_rough: bool) -> String {
    let aim = match rules.shape() {
        Shape::Challenge(_) => "pass",
        _ if rules.is_chase() && forecast.players == Side(1) => "escape",
        _ => "win",
    };
    format!("{}{} to {aim}", if is_rough { "≈" } else { "" }, range(forecast))
}

pub fn length(rules: &Rules, forecast: &Forecast) -> String {
    if forecast.rounds() > 0.0 { odds::rounds(rules, forecast.rounds()) } else { odds::length(rules, forecast.plain()) }
}

/// The length and, in a fight, the cost: "about 4.6 rounds · a hero falls 34%".
pub fn length_and_cost(rules: &Rules, forecast: &Forecast) -> String {
    let falls = forecast.any_down().map(|chance| format!(" · a hero falls {}", percent(chance)));
    length(rules, forecast) + &falls.unwrap_or_default()
}

/// A warning that the encounter will drag or may never end, if it needs one.
pub fn warning(rules: &Rules, forecast: &Forecast) -> Option<String> {
    let with_forecast_length =
        crate::odds::Odds { rounds_without_stalling: Some(forecast.rounds()), ..forecast.plain().clone() };
    odds::warning(rules, &with_forecast_length).as_deref().map(capitalised)
}

/// How the foes play, in words that follow "The foes".
pub fn foes_play(play: FoesPlay) -> &'static str {
    match play {
        FoesPlay::Casually => "play casually",
        FoesPlay::Well => "play well on their own targets",
        FoesPlay::ToWin => "play to win",
    }
}

/// The whole forecast in a few sentences, for paper and for tooltips.
pub fn in_full(setup: &Setup, forecast: &Forecast) -> String {
    let [casual, good] = forecast.range().map(percent);
    let both_chances = format!(": {casual} if the players play casually, and {good} if they play well");
    let foes = setup.rules.fight().map(|_| format!(" The foes {}.", foes_play(setup.foes_play)));
    let is_rough = false;
    format!(
        "{}, with {}{}. {}.{}",
        forecast.danger().word(),
        chance(&setup.rules, forecast, is_rough),
        if casual == good { "" } else { &both_chances },
        capitalised(&length_and_cost(&setup.rules, forecast)),
        foes.unwrap_or_default()
    )
}

/// A set-up's goals, as `--goal` takes them.
fn goals(setup: &Setup) -> Vec<String> {
    let of_side = |side: u8| {
        let goal = setup.goals.of(Side(side));
        let hold = goal.hold.map(|rounds| format!("{} hold {rounds}", side + 1));
        hold.into_iter().chain(goal.break_at.map(|count| format!("{} break at {count}", side + 1)))
    };
    (0..setup.sides.len() as u8).flat_map(of_side).collect()
}

fn cast_lines(suggestion: &Suggestion) -> Vec<String> {
    suggestion.foes.iter().map(|copies| cast::write(copies, &suggestion.offer.setup.rules)).collect()
}

/// All that `riposte suggest` prints.
pub fn suggestions_text(suggestions: &[Suggestion]) -> String {
    let tell = |suggestion: &Suggestion| {
        let offer = &suggestion.offer;
        let rules = &offer.setup.rules;
        let figures = format!(
            "{} · {}",
            chance(rules, &offer.forecast, !offer.is_settled),
            length_and_cost(rules, &offer.forecast)
        );
        let goals = goals(&offer.setup).into_iter().map(|goal| format!("--goal \"{goal}\""));
        let lines: Vec<String> = cast_lines(suggestion).into_iter().chain(goals).collect();
        format!("{}. {}.\n{figures}\n  {}", offer.label, suggestion.shape, lines.join("\n  "))
    };
    suggestions.iter().map(tell).collect::<Vec<_>>().join("\n\n")
}

pub fn suggestions_json(suggestions: &[Suggestion]) -> Value {
    let to_json = |suggestion: &Suggestion| {
        let offer = &suggestion.offer;
        let [casual, best] = offer.forecast.range();
        json!({
            "cast": cast_lines(suggestion), "goals": goals(&offer.setup),
            "win_casual": casual, "win_best": best, "mean_rounds": offer.forecast.rounds(),
        })
    };
    suggestions.iter().map(to_json).collect()
}

/// The party's chance through a night, in a sentence.
pub fn night(odds: &[PlannedOdds]) -> Option<String> {
    let last = odds.last().filter(|_| odds.len() > 1)?;
    let each: Vec<String> = odds.iter().map(|stop| stop.win.map_or("not reached".into(), percent)).collect();
    let all = if odds.len() == 2 { "both".into() } else { format!("all {}", odds.len()) };
    Some(format!(
        "Played casually, the party's chance to come through {all} is {}: {}.",
        percent(last.through),
        each.join(", then ")
    ))
}

/// All that `riposte odds FOLDER` prints.
pub fn night_text(stops: &[PlannedEncounter], odds: &[PlannedOdds]) -> String {
    if stops.is_empty() {
        return "Nothing is ready to play on this night.".into();
    }
    let line = |(place, (stop, odds)): (usize, (&PlannedEncounter, &PlannedOdds))| {
        let win = odds.win.map_or("never reached".into(), |win| format!("{} to win", percent(win)));
        format!("  {}. {}: {win}, and {} to come through this far", place + 1, title(stop), percent(odds.through))
    };
    let lines: Vec<String> = stops.iter().zip(odds).enumerate().map(line).collect();
    format!("With casual play, and with wounds, followers and points carried:\n\n{}", lines.join("\n"))
}

fn title(stop: &PlannedEncounter) -> &str {
    if stop.setup.title.is_empty() { "An encounter" } else { &stop.setup.title }
}

pub fn night_json(stops: &[PlannedEncounter], odds: &[PlannedOdds]) -> Value {
    let encounter = |(stop, odds): (&PlannedEncounter, &PlannedOdds)| {
        json!({
            "title": stop.setup.title,
            "win": odds.win,
            "through": odds.through,
        })
    };
    json!({ "encounters": stops.iter().zip(odds).map(encounter).collect::<Vec<_>>() })
}
