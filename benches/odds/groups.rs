//! Group fights: how near the odds come to those of a separate solver, and how long they take.

use riposte::unstable::encounter::Encounter;
use riposte::unstable::odds::{Effort, Monitor, OddsEngine, Query, Tactic};

use crate::common::{Outcome, prepare, show_ratio, show_time};
use crate::{TROLL_FIGHT, played, show_memory, timed};

/// A table of fights, each with the first side's chance as found by minimax solvers that share no code with Riposte.
/// Its `use` column says whether the fight was used for `tuning` the learner, or was kept `aside` to check it.
const REFERENCES: &str = include_str!("references.tsv");

/// The highest mean error and worst error that are aimed for in the final figures, in percentage points.
const FINAL_AIMS: [f64; 2] = [0.5, 3.0];
/// The same aims for the first, quick figures.
const FIRST_AIMS: [f64; 2] = [3.0, 8.0];

const FOUR_AGAINST_SIX: [&str; 8] = [
    "Meg: Superb, 2 followers, 2 points",
    "Bran: Great, edge 1, 1 point",
    "Cyra: Great, 1 point",
    "Dag: Good, armour 1",
    "vs",
    "Troll: Superb, regenerates Fair",
    "Jack: Great",
    "4 Bandit: Good, minion",
];

/// How far the odds of one reference fight were from the truth, in percentage points.
struct Measured {
    is_kept_aside: bool,
    /// Whether both sides played `steady`. Otherwise the first side played `best`.
    is_steady: bool,
    is_exact: bool,
    first_error: f64,
    final_error: f64,
}

/// Prints the mean and the worst of `errors`, each against its aim.
fn show_errors(what: &str, errors: impl Iterator<Item = f64>, [mean_aim, worst_aim]: [f64; 2]) {
    let errors: Vec<f64> = errors.collect();
    let mean = errors.iter().sum::<f64>() / errors.len() as f64;
    show_ratio(&format!("{what} ({}), mean", errors.len()), mean, ..=mean_aim);
    show_ratio(&format!("{what}, worst"), errors.into_iter().fold(0.0, f64::max), ..=worst_aim);
}

pub fn accuracy() -> Outcome {
    println!("Points of error in the first side's chance: the first figure, the final one, and its margin");
    let mut measured: Vec<Measured> = Vec::new();
    for line in REFERENCES.lines().skip(1) {
        let [win, used, tactics, rules, cast @ ..] = &line.split('\t').collect::<Vec<_>>()[..] else {
            return Err("a short row".into());
        };
        let win = win.parse::<f64>()?;
        let fight = prepare(rules, cast)?;
        let mut engine = OddsEngine::default();
        let full = Query { tactics: tactics.split(',').map(str::parse).collect::<Result<_, _>>()?, ..Query::full() };
        let first =
            engine.odds(fight.state(), &Query { effort: Effort::Quick, ..full.clone() }, &Monitor::default())?;
        let (seconds, last) = timed(|| Ok(engine.odds(fight.state(), &full, &Monitor::default())?))?;
        let [rough, error] = [&first, &last].map(|odds| 100.0 * (odds.win[0] - win));
        let margin =
            if last.is_exact() { "exact".into() } else { format!("±{:.1}", 100.0 * last.margin(last.win[0])) };
        println!("  {rough:>+6.2} {error:>+6.2} {margin:>6} {seconds:>4.1} s  {tactics}, {rules}: {}", cast.join("; "));
        measured.push(Measured {
            is_kept_aside: *used == "aside",
            is_steady: *tactics == "steady",
            is_exact: last.is_exact(),
            first_error: rough.abs(),
            final_error: error.abs(),
        });
    }
    for (play, is_steady) in [("best", false), ("steady", true)] {
        let fights = || measured.iter().filter(|fight| fight.is_steady == is_steady);
        let learned = fights().filter(|fight| !fight.is_exact);
        let kept_aside = fights().filter(|fight| fight.is_kept_aside);
        show_errors(&format!("{play}, all"), fights().map(|fight| fight.final_error), FINAL_AIMS);
        show_errors(&format!("{play}, those learned"), learned.map(|fight| fight.final_error), FINAL_AIMS);
        show_errors(&format!("{play}, those kept aside"), kept_aside.map(|fight| fight.final_error), FINAL_AIMS);
        show_errors(&format!("{play}, first figures"), fights().map(|fight| fight.first_error), FIRST_AIMS);
    }
    Ok(())
}

pub fn speed() -> Outcome {
    let with_points = TROLL_FIGHT.map(|line| {
        if line.contains("follower") { format!("{line}, 2 points") } else { line.replace("8 Imp", "5 Imp") }
    });
    let with_factors =
        FOUR_AGAINST_SIX.map(|line| if line == "vs" { line.into() } else { format!("{line}, odf 3, ddf 1") });
    let fights: [(&str, &[&str]); 8] = [
        ("ride", &FOUR_AGAINST_SIX),
        ("ride-classic", &FOUR_AGAINST_SIX),
        ("pools", &FOUR_AGAINST_SIX),
        ("chain", &with_points.each_ref().map(String::as_str)),
        ("fudge", &with_factors.each_ref().map(String::as_str)),
        ("scored", &with_points.each_ref().map(String::as_str)),
        ("wagered", &with_points.each_ref().map(String::as_str)),
        ("pools", &["Meg: Great, 1 point", "Bran: Good", "vs", "Ogre: Superb"]),
    ];
    for (rules, cast) in fights {
        let fight = prepare(rules, cast)?;
        let mut engine = OddsEngine::default();
        println!("{rules}, with {} fighters", fight.state().cast.len());
        let casual = Query { tactics: vec![Tactic::Casual], ..Query::quick().with_detail() };
        let (seconds, casual) =
            timed(|| Ok(OddsEngine::default().odds(fight.state(), &casual, &Monitor::default())?))?;
        show_time(&format!("the casual figure: {:.1}%", 100.0 * casual.win[0]), seconds);
        // This times everything that the window asks for after a step, and gives the win chance with good play.
        let mut ask = |fight: &Encounter, effort: Effort| {
            let query = Query::for_table(fight.setup(), effort);
            timed(|| {
                let forecast = engine.forecast(fight.state(), &query, &Monitor::default())?;
                engine.choices(fight.state(), &query, &Monitor::default())?;
                engine.plans(fight.state(), &query, &Monitor::default())?;
                Ok(100.0 * forecast.good.win[0])
            })
        };
        let (first, rough) = ask(&fight, Effort::Quick)?;
        let (rest, win) = ask(&fight, Effort::Full)?;
        show_time(&format!("a first figure for good play: {rough:.1}%"), first);
        show_time(&format!("the final one: {win:.1}%"), first + rest);
        let later = played(&fight, 8)?;
        let updates =
            (1..=8).map(|steps| Ok(ask(&later.cut(steps), Effort::Quick)?.0)).collect::<Outcome<Vec<f64>>>()?;
        show_time("the slowest update, in eight steps", updates.into_iter().fold(0.0, f64::max));
    }
    let time_fourteen_fighters = |traits: &str| {
        let fight = prepare("ride", &[&format!("7 Troll: Good{traits}"), "vs", &format!("7 Ogre: Good{traits}")])?;
        let query = Query::for_table(fight.setup(), Effort::Full);
        Outcome::Ok(timed(|| Ok(OddsEngine::default().forecast(fight.state(), &query, &Monitor::default())?))?.0)
    };
    let endless = time_fourteen_fighters(", armour 6, regenerates Great")? / time_fourteen_fighters("")?;
    show_ratio("fourteen armoured regenerators, to fourteen plain fighters", endless, ..=10.0);
    show_memory();
    Ok(())
}
