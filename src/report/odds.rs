//! Odds in words, and as JSON for scripts.

use serde_json::{Value, json};

use crate::encounter::State;
use crate::odds::{Advice, End, Fate, Method, Move, Odds, Reason, Tactic};
use crate::rules::coins::Boost;
use crate::rules::exchange::Declaration;
use crate::rules::fighter::Side;
use crate::rules::{Rules, Shape};
use crate::sheet::Severity;
use crate::words::{capitalised, counted, listed, percent, plural};

/// `20,000`.
fn thousands(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// How the figures were found: "exact", or "20,000 simulated runs" and why, if a solution was tried.
pub fn method(method: Method) -> String {
    let Method::Simulated { runs, reason, .. } = method else { return "exact".into() };
    let simulated = format!("{} simulated {}", thousands(runs), if runs == 1 { "run" } else { "runs" });
    match reason {
        Reason::Asked | Reason::Crowd => simulated,
        Reason::OverBudget(budget) => {
            format!("{simulated}, as solving it is over the budget of {} transitions", thousands(budget))
        }
    }
}

/// How the sides play: "best play", or "Heroes: cash at +3; Foes: best play by rule of thumb".
pub fn tactics(state: &State, tactics: &[Tactic], method: Method) -> String {
    use Tactic::{Best, CashAt, StrikeAt};
    let words = |tactic| match tactic {
        Best if matches!(method, Method::Simulated { by_thumb: true, .. }) => "best play by rule of thumb".into(),
        Best => "best play".into(),
        CashAt(0) => "always cash".into(),
        CashAt(least) => format!("cash at +{least}"),
        StrikeAt(least) => format!("strike at a margin of {least}"),
    };
    match tactics {
        [first, rest @ ..] if rest.iter().all(|tactic| tactic == first) => words(*first),
        _ => {
            let each =
                tactics.iter().zip(0..).map(|(&one, side)| format!("{}: {}", state.side_name(Side(side)), words(one)));
            each.collect::<Vec<_>>().join("; ")
        }
    }
}

/// The line that goes with any figures: "Exact; best play".
pub fn basis(state: &State, odds: &Odds) -> String {
    format!("{}; {}", capitalised(&method(odds.method)), tactics(state, &odds.tactics, odds.method))
}

/// "about 4.9 rounds", or what there is to say in place of that.
pub fn length(rules: &Rules, odds: &Odds) -> String {
    match odds.mean_rounds {
        0.0 if odds.undecided > 0.0 => "never ends".into(),
        0.0 => "over".into(),
        mean if mean < 1.05 => counted(1, rules.round_word()),
        mean if mean < 20.0 => format!("about {mean:.1} {}", plural(rules.round_word())),
        mean => format!("about {} {}", thousands(mean.round() as usize), plural(rules.round_word())),
    }
}

/// For a contest that [`Odds::drags`].
pub fn warning(rules: &Rules, odds: &Odds) -> Option<String> {
    let cure = if rules.risk().is_some() { " A higher risk would shorten it." } else { "" };
    odds.drags().then(|| match odds.undecided {
        chance if chance > 0.995 => "This will not end by the dice.".into(),
        chance if chance >= 0.01 => format!("This may never end: {} of the time it is undecided.", percent(chance)),
        _ => format!("This will drag: {}.{cure}", length(rules, odds)),
    })
}

/// "cash", "raise 2", "no push", "tick a marginal ability".
pub fn choice(choice: Move) -> String {
    match choice {
        Move::Choice(choice) => choice.word().into(),
        Move::Declare(Declaration::Raise, 0) => "no raise".into(),
        Move::Declare(Declaration::Raise, by) => format!("raise {by}"),
        Move::Declare(Declaration::Push, 0) => "no push".into(),
        Move::Declare(Declaration::Push, by) => format!("push {by}"),
        Move::Shortfall { in_banes } => if in_banes { "banes" } else { "carry" }.into(),
        Move::Add([None, None]) => "add nothing".into(),
        Move::Add([own, ally]) => {
            let ally = ally.map(|ally| format!("{} of an ally's", boost_words(ally)));
            format!("add {}", listed(own.map(|own| boost_words(own).to_owned()).into_iter().chain(ally), "and"))
        }
    }
}

/// How a fighter ends, in the encounter's vocabulary.
pub fn end(rules: &Rules, end: End) -> &str {
    match end {
        End::Unhurt => "unhurt",
        End::Light => rules.words().wound(Severity::Light),
        End::Hurt => rules.words().wound(Severity::Hurt),
        End::Severe => rules.words().wound(Severity::Severe),
        End::Left => "leaves",
        End::Down => rules.words().out(),
    }
}

/// What an ending with no winner is called.
pub fn no_winner(rules: &Rules) -> &'static str {
    if let Shape::Challenge(_) = rules.shape() { "Failure" } else { "No winner" }
}

/// A chance to a tenth of a point, with its interval if it was simulated.
fn figure(odds: &Odds, chance: f64) -> String {
    let tenths = |chance: f64| match chance * 100.0 {
        points if points > 1e-7 && points < 0.05 => "<0.1%".into(),
        points if (99.95..100.0 - 1e-7).contains(&points) => ">99.9%".into(),
        points => format!("{points:.1}%"),
    };
    let [low, high] = odds.interval(chance).map(tenths);
    let interval = if odds.is_exact() { String::new() } else { format!("  (95% sure: {low} to {high})") };
    format!("{:>6}{interval}", tenths(chance))
}

/// All that `riposte odds` prints.
pub fn text(state: &State, odds: &Odds, advice: &[Advice]) -> String {
    let rules = &*state.rules;
    let mut rows: Vec<_> = odds.win.iter().zip(0..).map(|(&win, side)| (state.side_name(Side(side)), win)).collect();
    let others = [(no_winner(rules).into(), odds.no_winner), ("Undecided".into(), odds.undecided)];
    rows.extend(others.into_iter().filter(|(_, chance)| *chance > 0.0));
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let mut lines = vec![format!("{}.\n", basis(state, odds))];
    lines.extend(rows.iter().map(|(name, chance)| format!("  {name:width$}  {}", figure(odds, *chance))));
    if state.is_over() {
        lines.push("\nIt is over.".into());
        return lines.join("\n");
    }
    let within = |(share, words)| Some(format!("; {words} within {}", odds.over_within(share)?));
    let spread: String = [(0.5, "half are over"), (0.9, "nine in ten")].into_iter().filter_map(within).collect();
    lines.push(format!("\nLength: {}{spread}.", length(rules, odds)));
    lines.extend(warning(rules, odds));
    let still_in = state.listed().into_iter().filter(|&id| !state.is_out(id) && odds.mean_rounds > 0.0);
    let fates: Vec<_> = still_in.filter_map(|id| Some((id, odds.fates.get(id.index())?))).collect();
    lines.extend((!fates.is_empty()).then(|| "\nAt the end:".into()));
    for (id, fate) in fates {
        let ends = End::ALL.into_iter().rev().filter(|&one| fate.chance(one) > 0.0);
        let ends: Vec<_> = ends.map(|one| format!("{} {}", end(rules, one), percent(fate.chance(one)))).collect();
        lines.push(format!("  {}: {}", state.label(id), ends.join(", ")));
    }
    for advice in advice {
        lines.push(format!("\n{} can choose:", state.label(advice.who)));
        for (index, option) in advice.options.iter().enumerate() {
            let best = if index == advice.best { " (best)" } else { "" };
            let chance = figure(&option.odds, option.odds.chance(advice.side));
            lines.push(format!("  {chance}  {}{best}", choice(option.choice)));
        }
    }
    lines.join("\n")
}

/// The keys of `riposte odds --json`, which are promised to stay.
pub fn json(state: &State, odds: &Odds, advice: &[Advice]) -> Value {
    let fate = |id, fate: &Fate| {
        let [unhurt, light, hurt, severe, left, down] = fate.0;
        json!({
            "name": state.sheet(id).name, "unhurt": unhurt, "light": light, "hurt": hurt, "severe": severe,
            "left": left, "down": down,
        })
    };
    let advice = advice.iter().map(|advice| {
        let options = advice
            .options
            .iter()
            .map(|option| json!({ "choice": choice(option.choice), "win": option.odds.chance(advice.side) }));
        json!({
            "name": state.sheet(advice.who).name,
            "best": choice(advice.best().choice),
            "options": options.collect::<Vec<_>>(),
        })
    });
    let cast = state.listed().into_iter().filter_map(|id| Some(fate(id, odds.fates.get(id.index())?)));
    let mut json = json!({
        "method": if odds.is_exact() { "exact" } else { "simulated" },
        "tactics": odds.tactics.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "win": odds.win,
        "no_winner": odds.no_winner,
        "undecided": odds.undecided,
        "mean_rounds": odds.mean_rounds,
        "rounds": odds.rounds,
        "drags": odds.drags(),
        "cast": cast.collect::<Vec<_>>(),
        "choices": advice.collect::<Vec<_>>(),
    });
    if let Method::Simulated { runs, reason, by_thumb } = odds.method {
        json["runs"] = json!(runs);
        json["reason"] = json!(match reason {
            Reason::Asked => "asked",
            Reason::Crowd => "crowd",
            Reason::OverBudget(_) => "over_budget",
        });
        json["rule_of_thumb"] = json!(by_thumb);
        json["win_interval"] = json!(odds.win.iter().map(|&win| odds.interval(win)).collect::<Vec<_>>());
        json["mean_rounds_margin"] = json!(odds.rounds_margin);
    }
    json
}

pub fn boost_words(boost: Boost) -> &'static str {
    match boost {
        Boost::Full => "a fully relevant ability",
        Boost::Marginal => "a marginal ability",
        Boost::Point => "a hero point",
    }
}
