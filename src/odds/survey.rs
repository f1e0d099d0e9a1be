//! The opening odds of many set-ups at once: a grid over skill and one option, and rule variants side by side.

use rayon::prelude::*;

use super::adjustment::{self, Adjustment};
use super::{Cancelled, Effort, Method, Monitor, Odds, OddsEngine, Query, Reason, Tactic};
use crate::encounter::{Encounter, Setup};
use crate::rules::fighter::Side;
use crate::rules::options::{Setting, ValueKind};
use crate::rules::{Preset, Rules};
use crate::sheet::Scale;
use crate::words::signed;

/// In a survey of more set-ups than this, group fights keep their quick odds. Learning them all in full would take
/// minutes.
const MOST_LEARNED_IN_FULL: usize = 12;

/// The odds at the start of `setup`, or `None` if it cannot start. A tactic that does not suit its rules is replaced by
/// `best`.
pub fn opening_odds(setup: &Setup, query: &Query, monitor: &Monitor) -> Result<Option<Odds>, Cancelled> {
    let Ok(encounter) = setup.ready().and_then(|()| Encounter::new(setup.clone())) else { return Ok(None) };
    let suited = |&tactic: &Tactic| if tactic.suits(&setup.rules) { tactic } else { Tactic::Best };
    let query = Query { tactics: query.tactics.iter().map(suited).collect(), ..query.clone() };
    OddsEngine::default().odds(encounter.state(), &query, &monitor.part()).map(Some)
}

/// Calls `found` for each set-up that can start, with its index, its odds, and whether those odds are final. All
/// set-ups first get quick odds, in parallel. With full effort, those that were not exact are then worked out again,
/// one at a time, since a large solution takes much memory.
fn survey(
    setups: &[Option<Setup>],
    query: &Query,
    monitor: &Monitor,
    mut found: impl FnMut(usize, Odds, bool),
) -> Result<(), Cancelled> {
    let odds = |index: usize, query: &Query| {
        setups[index].as_ref().map_or(Ok(None), |setup| opening_odds(setup, query, monitor))
    };
    let query = &query.clone().with_detail();
    let quick = Query { effort: Effort::Quick, ..query.clone() };
    let places = (0..setups.len()).collect::<Vec<_>>();
    // With full effort, the quick pass fills the first quarter of the progress bar, and the second pass the rest.
    let work = setups.len() * if query.effort == Effort::Full { 4 } else { 1 };
    let mut to_redo = Vec::new();
    for batch in places.chunks(2 * rayon::current_num_threads()) {
        let answers: Result<Vec<_>, _> = batch.par_iter().map(|&index| odds(index, &quick)).collect();
        for (&index, odds) in batch.iter().zip(answers?) {
            let is_worth_more = |odds: &Odds| match odds.method {
                Method::Learned { reason: Reason::Crowd, .. } => setups.len() <= MOST_LEARNED_IN_FULL,
                method => method != Method::Exact,
            };
            let needs_full_effort = query.effort == Effort::Full && odds.as_ref().is_some_and(is_worth_more);
            if needs_full_effort {
                to_redo.push(index);
            }
            if let Some(odds) = odds {
                found(index, odds, !needs_full_effort);
            }
            monitor.report(index + 1, work);
        }
    }
    for (done, &index) in to_redo.iter().enumerate() {
        if let Some(odds) = odds(index, query)? {
            let is_final = true;
            found(index, odds, is_final);
        }
        monitor.report(to_redo.len() + 3 * (done + 1), 4 * to_redo.len());
    }
    monitor.report(1, 1);
    Ok(())
}

/// The odds over the players' skill and one rule option.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid {
    /// What the columns measure: "Skill gap", or where there is no foe's rating, "Dice" or "Hero point gap".
    pub across: &'static str,
    /// The column headings, such as "+1": how far the players' first fighter is rated above the first of their foes.
    pub columns: Vec<String>,
    /// The label of the option that the rows vary.
    pub down: &'static str,
    /// The row headings, which are the option's values.
    pub rows: Vec<String>,
    /// The row and the column of the set-up as it is.
    pub present: (usize, usize),
    /// The odds, by row and then column. A cell is `None` until it is worked out, and for a set-up that cannot be
    /// played.
    pub cells: Vec<Vec<Option<Odds>>>,
}

/// The options that a grid can range over, the most important first.
pub fn grid_options(rules: &Rules) -> Vec<Setting> {
    rules.settings().into_iter().filter(|setting| !adjustment::values(setting).is_empty()).collect()
}

/// The grid for the option `key` or, if that is not one of [`grid_options`], for the first that is.
pub fn grid(
    setup: &Setup,
    key: &str,
    query: &Query,
    monitor: &Monitor,
    mut report: impl FnMut(&Grid),
) -> Result<Grid, Cancelled> {
    let options = grid_options(&setup.rules);
    let Some(setting) = options.iter().find(|setting| setting.key == key).or(options.first()) else {
        return Ok(Grid::default());
    };
    let scale = setup.rules.scale();
    let foes = if setup.players == Side(0) { Side(1) } else { Side(0) };
    let [players_rating, foes_rating] = [setup.players, foes].map(|side| adjustment::rating(setup, side));
    let gap = players_rating.unwrap_or(0) - foes_rating.unwrap_or(0);
    let shifts = (-3..=3).map(|steps| steps * adjustment::rating_step(scale));
    let heading = |by: i16| if foes_rating.is_some() { signed(gap + by) } else { setup.rules.show((gap + by).max(0)) };
    let rows = adjustment::values(setting);
    let mut grid = Grid {
        across: match (scale, foes_rating) {
            (Scale::Unrated, _) => "Hero point gap",
            (Scale::Pool, None) => "Dice",
            _ => "Skill gap",
        },
        columns: shifts.clone().map(heading).collect(),
        down: setting.label,
        present: (rows.iter().position(|value| *value == setting.value).unwrap_or(0), shifts.len() / 2),
        cells: vec![vec![None; shifts.len()]; rows.len()],
        rows,
    };
    let cell = |value: &String, by: i16| {
        // Hero points cannot go below 0, so there the gap is narrowed by giving the other side more.
        let (side, by) = if scale == Scale::Unrated && by < 0 { (foes, -by) } else { (setup.players, by) };
        let rating = Adjustment::Rating { who: adjustment::fighters(setup, |other| other == side), by };
        Adjustment::apply(setup, &[Adjustment::Rule { key: setting.key, value: value.clone(), steps: 0 }, rating])
    };
    let setups: Vec<_> = grid.rows.iter().flat_map(|value| shifts.clone().map(|by| cell(value, by))).collect();
    survey(&setups, query, monitor, |index, odds, _| {
        grid.cells[index / shifts.len()][index % shifts.len()] = Some(odds);
        report(&grid);
    })?;
    Ok(grid)
}

/// The same cast under other rules.
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    /// A preset's title, or an option and its value, as in "Raising the risk: off".
    pub label: String,
    pub setup: Setup,
    /// The variant's odds, or `None` until they are worked out.
    pub odds: Option<Odds>,
    /// Whether the odds are final, with no better ones to come.
    pub is_settled: bool,
}

/// Works out the odds under the present rules, then under each preset that the same cast can play, and then with each
/// switch set the other way.
pub fn variants(
    setup: &Setup,
    query: &Query,
    monitor: &Monitor,
    mut report: impl FnMut(&[Variant]),
) -> Result<Vec<Variant>, Cancelled> {
    let rules = &*setup.rules;
    // This gives another preset's title and rules, with the present risk and stages, if the same cast can play it.
    let sibling = |preset: Preset| {
        let usual = Rules::new(preset);
        let shared = ["risk", "stages"].into_iter().filter(|key| usual.value(key).is_some());
        let shared: Vec<_> = shared.filter_map(|key| Some((key, rules.value(key)?))).collect();
        let sibling = usual.with(shared.iter().map(|(key, value)| (*key, value.as_str()))).ok()?;
        let same_shape = std::mem::discriminant(sibling.shape()) == std::mem::discriminant(rules.shape());
        let suits_the_cast = same_shape && sibling.scale() == rules.scale();
        if preset != rules.preset() && suits_the_cast { Some((preset.title().to_owned(), sibling)) } else { None }
    };
    let switches =
        rules.settings().into_iter().filter(|setting| matches!(setting.kind, ValueKind::Switch | ValueKind::OneOf(_)));
    let with_option_changed = switches.flat_map(|setting| {
        adjustment::values(&setting).into_iter().filter_map(move |value| {
            Some((format!("{}: {value}", setting.label), rules.with([(setting.key, value.as_str())]).ok()?))
        })
    });
    let mut variants: Vec<Variant> = Vec::new();
    let present = (format!("{}, as set", rules.preset().title()), rules.clone());
    for (label, rules) in
        [present].into_iter().chain(Preset::ALL.into_iter().filter_map(sibling)).chain(with_option_changed)
    {
        let is_new = variants.iter().all(|known| known.setup.rules.shape() != rules.shape());
        let mut setup = setup.clone();
        setup.set_rules(rules);
        if is_new && setup.ready().is_ok() {
            variants.push(Variant { label, setup, odds: None, is_settled: false });
        }
    }
    let setups: Vec<_> = variants.iter().map(|variant| Some(variant.setup.clone())).collect();
    survey(&setups, query, monitor, |index, odds, is_final| {
        variants[index].odds = Some(odds);
        variants[index].is_settled = is_final;
        report(&variants);
    })?;
    Ok(variants)
}
