//! Odds in words, and as JSON for scripts.

use serde_json::{Value, json};

use crate::encounter::Move;
use crate::encounter::State;
use crate::odds::{Advice, Chart, ChartCell, Effort, End, Fate, Method, Odds, Plan, Reason, Tactic};
use crate::rules::coins::Boost;
use crate::rules::exchange::Choice;
use crate::rules::fighter::Side;
use crate::rules::moves::Declaration;
use crate::rules::{Rules, Shape};
use crate::sheet::Severity;
use crate::words::{capitalised, counted, listed, percent, plural};

/// Writes a number with commas between the thousands, as in `20,000`.
fn thousands(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// How the figures were found: "exact", "estimated to within 3 points", or "20,000 simulated runs".
pub fn method(method: Method) -> String {
    match method {
        Method::Exact => "exact".into(),
        Method::Learned { effort: Effort::Quick, .. } => "a rough estimate".into(),
        Method::Learned { effort, .. } => format!("estimated, ±{:.0}%", effort.learned_error() * 100.0),
        Method::Simulated { runs, .. } => {
            format!("{} simulated {}", thousands(runs), if runs == 1 { "run" } else { "runs" })
        }
    }
}

/// How one side plays: "good play", or "cash at +3".
pub fn tactic(tactic: Tactic) -> String {
    match tactic {
        Tactic::Best => "good play".into(),
        Tactic::Steady => "good play on their own targets".into(),
        Tactic::Casual => "casual play".into(),
        Tactic::CashAt(0) => "always cash".into(),
        Tactic::CashAt(least) => format!("cash at +{least}"),
        Tactic::StrikeAt(least) => format!("strike at a margin of {least}"),
    }
}

/// The tooltip that explains good play.
pub const GOOD: &str = "The players make the best choice every time: whom to attack or heal, when to strike, what to \
                        declare before the dice, and when to spend a point.";
/// The tooltip that explains casual play.
pub const CASUAL: &str =
    "The players keep their targets, strike when the blow would tell, and spend a point only to stay standing.";

/// How the sides play: "good play", or "Heroes: cash at +3; Foes: casual play".
pub fn tactics(state: &State, tactics: &[Tactic], method: Method) -> String {
    let words = |side_tactic| match side_tactic {
        Tactic::Best if matches!(method, Method::Simulated { is_best_played_casually: true, .. }) => {
            "casual play, as this is too large to work out good play".into()
        }
        side_tactic => tactic(side_tactic),
    };
    match tactics {
        [first, rest @ ..] if rest.iter().all(|tactic| tactic == first) => words(*first),
        _ => {
            let each = tactics
                .iter()
                .zip(0..)
                .map(|(&side_tactic, side)| format!("{}: {}", state.side_name(Side(side)), words(side_tactic)));
            each.collect::<Vec<_>>().join("; ")
        }
    }
}

/// What the fight will cost the players: "a hero falls 40%" and, if they have points, "about 1.5 of 3 points spent".
pub fn costs(state: &State, odds: &Odds) -> Vec<String> {
    let heroes = || state.ids().filter(|&id| state.part(id).side == state.players && !state.is_out(id));
    let held: u32 =
        heroes().map(|id| u32::from(state.points(id))).sum::<u32>() + u32::from(state.progress.story_points());
    let down = odds.any_down.get(state.players.index()).map(|&chance| format!("a hero falls {}", percent(chance)));
    let spent = odds
        .points_spent
        .get(state.players.index())
        .filter(|_| held > 0)
        .map(|spent| format!("about {spent:.1} of {} spent", super::phrases::points(&state.rules, held)));
    down.into_iter().chain(spent).collect()
}

/// Which choices are best, over all the margins of a win, for one amount held.
#[derive(Clone, Copy, PartialEq, Eq)]
struct BestChoices {
    /// Whether it is best to build on a win by some margin.
    builds: bool,
    /// Whether it is best to spend on a win by some margin.
    spends: bool,
}

/// Sums up a chart of best choices in a sentence, such as "Holding 0 to 2, ride; holding 3 or more, cash."
pub fn chart_summary(state: &State, chart: &Chart) -> String {
    let Some(choices) = state.rules.choices() else { return String::new() };
    let best_choices = |cells: &Vec<Option<ChartCell>>| BestChoices {
        builds: cells.iter().flatten().any(|cell| !cell.best.spends()),
        spends: cells.iter().flatten().any(|cell| cell.best.spends()),
    };
    // Each row is an amount held, with its best choices. Neighbouring rows that agree share a clause.
    let rows: Vec<(usize, BestChoices)> = chart.cells.iter().map(best_choices).enumerate().collect();
    let clause = |alike: &[(usize, BestChoices)]| {
        let (from, best) = alike[0];
        let (to, _) = alike[alike.len() - 1];
        let advice: String = if best.builds && best.spends {
            let mostly_spends = |margin: &usize| {
                let spending =
                    alike.iter().filter(|(held, _)| chart.cells[*held][*margin].is_some_and(|cell| cell.best.spends()));
                spending.count() * 2 >= alike.len()
            };
            let is_offered = |margin: &usize| chart.cells[from][*margin].is_some();
            let margins: Vec<usize> = (0..chart.cells[from].len()).filter(is_offered).collect();
            let spends_narrow_win = margins.first().is_some_and(mostly_spends);
            let spends_wide_win = margins.last().is_some_and(mostly_spends);
            // The chart's first column is for a margin of 1.
            let turning_margin =
                margins.iter().find(|margin| mostly_spends(margin) != spends_narrow_win).map(|margin| margin + 1);
            let order = if spends_narrow_win { [choices.spend, choices.build] } else { [choices.build, choices.spend] };
            let [on_narrow, on_wide] = order.map(Choice::word);
            match turning_margin {
                Some(margin) if spends_narrow_win != spends_wide_win => {
                    format!("{on_wide} on a win by {margin} or more, and {on_narrow} on less")
                }
                _ => format!("mostly {on_narrow}"),
            }
        } else if best.spends {
            choices.spend.word().into()
        } else {
            choices.build.word().into()
        };
        let reaches_last_row = to + 1 == rows.len();
        match (from, reaches_last_row) {
            (0, true) => format!("whatever is held, {advice}"),
            (_, true) => format!("holding {from} or more, {advice}"),
            _ if from == to => format!("holding {from}, {advice}"),
            _ => format!("holding {from} to {to}, {advice}"),
        }
    };
    let clauses: Vec<String> = rows.chunk_by(|(_, best), (_, next)| best == next).map(clause).collect();
    capitalised(&clauses.join("; ")) + "."
}

/// Says how the odds were found and what play they suppose, as in "Exact; good play".
pub fn basis(state: &State, odds: &Odds) -> String {
    format!("{}; {}", capitalised(&method(odds.method)), tactics(state, &odds.tactics, odds.method))
}

/// The expected length in words: "about 4.9 rounds", "never ends" or "over".
pub fn length(rules: &Rules, odds: &Odds) -> String {
    if odds.mean_rounds == 0.0 && odds.undecided > 0.0 {
        "never ends".into()
    } else {
        rounds(rules, odds.likely_rounds())
    }
}

/// A mean length in words.
pub fn rounds(rules: &Rules, mean: f64) -> String {
    match mean {
        0.0 => "over".into(),
        mean if mean < 1.05 => counted(1, rules.round_word()),
        mean if mean < 20.0 => format!("about {mean:.1} {}", plural(rules.round_word())),
        mean => format!("about {} {}", thousands(mean.round() as usize), plural(rules.round_word())),
    }
}

/// The warning for a contest that [`Odds::drags`]. It starts in lower case, so that it can follow other words.
pub fn warning(rules: &Rules, odds: &Odds) -> Option<String> {
    let cure = if rules.risk().is_some() { " A higher risk would shorten it." } else { "" };
    odds.drags().then(|| match odds.undecided {
        chance if chance > 0.995 => "this will not end by the dice.".into(),
        chance if chance >= 0.01 => format!("this may never end: {} of the time it is undecided.", percent(chance)),
        _ => format!("this will drag: {}.{cure}", length(rules, odds)),
    })
}

/// A move in words, such as "cash", "raise 2" or "no push".
pub fn choice(state: &State, choice: Move) -> String {
    match choice {
        Move::Choice(choice) => choice.word().into(),
        Move::Declare(Declaration::Raise(0)) => "no raise".into(),
        Move::Declare(Declaration::Raise(by)) => format!("raise {by}"),
        Move::Declare(Declaration::Push(0)) => "no push".into(),
        Move::Declare(Declaration::Push(by)) => format!("push {by}"),
        Move::Declare(Declaration::Stance(stance)) => super::phrases::stance_name(state, stance).into(),
        Move::Declare(Declaration::Wager(wager)) => format!("wager {wager}"),
        Move::Target(foe) => format!("turn on {}", state.label(foe)),
        Move::Heal { patient: ally, .. } | Move::Help(ally, _) => format!("help {}", state.label(ally)),
        Move::Finish(fallen) => format!("finish {}", state.label(fallen)),
        Move::Pass => "pass".into(),
        Move::Points(0) => format!("keep the {}", crate::words::plural(super::phrases::point_name(&state.rules))),
        Move::Points(points) => format!("spend {}", super::phrases::points(&state.rules, points)),
        Move::Shortfall { in_banes } => if in_banes { "banes" } else { "carry" }.into(),
        Move::Add([None, None]) => "add nothing".into(),
        Move::Add([own, ally]) => {
            let ally = ally.map(|ally| format!("{} of an ally's", boost_words(ally)));
            format!("add {}", listed(own.map(|own| boost_words(own).to_owned()).into_iter().chain(ally), "and"))
        }
    }
}

/// How a fighter ends, in the encounter's vocabulary.
pub fn end(rules: &Rules, end: End) -> String {
    match end {
        End::Unhurt if !rules.has_lasting_wounds() => "stands",
        End::Light if !rules.has_lasting_wounds() => "stands worn down",
        End::Unhurt => return super::idiom::Idiom::of(rules).unhurt.into(),
        End::Light => rules.words().wound(Severity::Light),
        End::Hurt => rules.words().wound(Severity::Hurt),
        End::Severe => rules.words().wound(Severity::Severe),
        End::Left => "yields",
        End::Down => rules.words().out(),
    }
    .into()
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
    let [low, high] = odds.method.interval(chance).map(tenths);
    let interval = if odds.is_exact() { String::new() } else { format!("  (95% sure: {low} to {high})") };
    format!("{:>6}{interval}", tenths(chance))
}

/// All that `riposte odds` prints.
pub fn text(state: &State, odds: &Odds, advice: &[Advice], plans: &[Plan]) -> String {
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
    let endings: Vec<String> = super::goals::likely_endings(state, odds)
        .into_iter()
        .map(|(_, words, chance)| format!("{words} {}", percent(chance)))
        .collect();
    if !endings.is_empty() {
        lines.push(format!("\nHow it ends: {}.", endings.join("; ")));
    }
    let within = |(share, words)| Some(format!("; {words} within {}", odds.over_within(share)?));
    let spread: String = [(0.5, "half are over"), (0.9, "nine in ten")].into_iter().filter_map(within).collect();
    let stalling =
        format!(", unless a side with next to no chance drags it out to {}", rounds(rules, odds.mean_rounds));
    let spread = if odds.rounds_without_stalling.is_some() { stalling } else { spread };
    lines.push(format!("\nLength: {}{spread}.", length(rules, odds)));
    lines.extend(warning(rules, odds).as_deref().map(capitalised));
    let costs = costs(state, odds);
    if !costs.is_empty() {
        lines.push(format!("Cost: {}.", costs.join("; ")));
    }
    let still_in = state.listed().into_iter().filter(|&id| !state.is_out(id) && odds.mean_rounds > 0.0);
    let fates: Vec<_> = still_in.filter_map(|id| Some((id, odds.fates.get(id.index())?))).collect();
    if !fates.is_empty() {
        lines.push("\nAt the end:".into());
    }
    for (id, fate) in fates {
        let ends = End::ALL.into_iter().rev().filter(|&ending| fate.chance(ending) > 0.0);
        let ends: Vec<_> =
            ends.map(|ending| format!("{} {}", end(rules, ending), percent(fate.chance(ending)))).collect();
        lines.push(format!("  {}: {}", state.label(id), ends.join(", ")));
    }
    for plan in plans.iter().filter(|plan| plan.is_worth_showing()) {
        lines.push(format!(
            "\nThe best plan for {}: {}.",
            state.side_in_words(plan.side),
            super::plans::with_gain(state, plan)
        ));
    }
    for advice in advice {
        lines.push(format!("\n{} can choose:", state.label(advice.who)));
        for (index, option) in advice.options.iter().enumerate() {
            let is_clear =
                (0..advice.options.len()).all(|other| other == advice.best || advice.is_clearly_better_than(other));
            let best = match advice.is_clearly_better_than(index) {
                true => "",
                false if is_clear => " (best)",
                false => " (about equal)",
            };
            let chance = figure(&option.odds, option.odds.chance(advice.side));
            lines.push(format!("  {chance}  {}{best}", choice(state, option.choice)));
        }
    }
    lines.join("\n")
}

/// All that `riposte odds --json` prints. Users' scripts rely on the keys, so they must not change.
pub fn json(state: &State, odds: &Odds, advice: &[Advice], plans: &[Plan]) -> Value {
    let fate = |id, fate: &Fate| {
        let [unhurt, light, hurt, severe, left, down] = fate.0;
        json!({
            "name": state.sheet(id).name, "unhurt": unhurt, "light": light, "hurt": hurt, "severe": severe,
            "left": left, "down": down,
        })
    };
    let ways = |&[held, broke, vital, wiped_out]: &crate::odds::Ways| {
        json!({
            "held": held, "foes_broke": broke, "vital_foe_lost": vital, "foes_wiped_out": wiped_out,
        })
    };
    let advice = advice.iter().map(|advice| {
        let options = advice
            .options
            .iter()
            .map(|option| json!({ "choice": choice(state, option.choice), "win": option.odds.chance(advice.side) }));
        json!({
            "name": state.sheet(advice.who).name,
            "best": choice(state, advice.best().choice),
            "options": options.collect::<Vec<_>>(),
        })
    });
    let cast = state.listed().into_iter().filter_map(|id| Some(fate(id, odds.fates.get(id.index())?)));
    let mut json = json!({
        "method": if odds.is_exact() { "exact" } else { "simulated" },
        "tactics": odds.tactics.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "win": odds.win,
        "ways": odds.ways.iter().map(ways).collect::<Vec<_>>(),
        "no_winner": odds.no_winner,
        "undecided": odds.undecided,
        "mean_rounds": odds.mean_rounds,
        "rounds": odds.rounds,
        "drags": odds.drags(),
        "cast": cast.collect::<Vec<_>>(),
        "choices": advice.collect::<Vec<_>>(),
        "plans": plans.iter().map(|plan| super::plans::json(state, plan)).collect::<Vec<_>>(),
    });
    if !odds.any_down.is_empty() {
        json["any_down"] = json!(odds.any_down);
        json["points_spent"] = json!(odds.points_spent);
    }
    if let Method::Simulated { runs, reason, .. } | Method::Learned { runs, reason, .. } = odds.method {
        json["learned"] = json!(matches!(odds.method, Method::Learned { .. }));
        json["runs"] = json!(runs);
        json["reason"] = json!(match reason {
            Reason::Asked => "asked",
            Reason::Crowd => "crowd",
            Reason::OverBudget => "over_budget",
        });
        json["rule_of_thumb"] = json!(matches!(odds.method, Method::Simulated { is_best_played_casually: true, .. }));
        json["win_interval"] = json!(odds.win.iter().map(|&win| odds.method.interval(win)).collect::<Vec<_>>());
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
