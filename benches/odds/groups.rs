//! Group fights: how near the odds come to a separate solver's, and how soon.

use riposte::unstable::encounter::Encounter;
use riposte::unstable::odds::{Monitor, OddsEngine, Query};

use crate::common::{Outcome, prepare, show_ratio, show_time};
use crate::{TROLL_FIGHT, played, show_memory, timed};

/// The first side's chance with best play, from minimax solvers that share no code with Riposte.
const REFERENCES: &str = include_str!("references.tsv");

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

pub fn accuracy() -> Outcome {
    println!("Points of error in the first side's chance: the first figure, the final one, and its margin");
    let mut errors: Vec<(&str, bool, [f64; 2])> = Vec::new();
    for line in REFERENCES.lines().skip(1) {
        let [win, used, rules, cast @ ..] = &line.split('\t').collect::<Vec<_>>()[..] else {
            return Err("a short row".into());
        };
        let win = win.parse::<f64>()?;
        let fight = prepare(rules, cast)?;
        let mut engine = OddsEngine::default();
        let first = engine.odds(fight.state(), &Query::quick(), &Monitor::default())?;
        let (seconds, last) = timed(|| Ok(engine.odds(fight.state(), &Query::full(), &Monitor::default())?))?;
        let [rough, error] = [&first, &last].map(|odds| 100.0 * (odds.win[0] - win));
        let margin =
            if last.is_exact() { "exact".into() } else { format!("±{:.1}", 100.0 * last.margin(last.win[0])) };
        println!("  {rough:>+6.2} {error:>+6.2} {margin:>6} {seconds:>4.1} s  {rules}: {}", cast.join("; "));
        errors.push((used, last.is_exact(), [rough.abs(), error.abs()]));
    }
    let summary = |name: &str, figure: usize, keep: &dyn Fn(&str, bool) -> bool, aims: [f64; 2]| {
        let kept: Vec<f64> = errors.iter().filter(|one| keep(one.0, one.1)).map(|one| one.2[figure]).collect();
        show_ratio(&format!("{name} ({}), mean", kept.len()), kept.iter().sum::<f64>() / kept.len() as f64, ..=aims[0]);
        show_ratio(&format!("{name}, worst"), kept.into_iter().fold(0.0, f64::max), ..=aims[1]);
    };
    summary("all", 1, &|_, _| true, [1.0, 3.0]);
    summary("those learned", 1, &|_, is_exact| !is_exact, [1.0, 3.0]);
    summary("those kept aside", 1, &|used, _| used == "aside", [1.0, 3.0]);
    summary("first figures", 0, &|_, _| true, [3.0, 8.0]);
    Ok(())
}

pub fn speed() -> Outcome {
    let pointed = TROLL_FIGHT.map(|line| {
        if line.contains("follower") { format!("{line}, 2 points") } else { line.replace("8 Imp", "5 Imp") }
    });
    let armed = FOUR_AGAINST_SIX.map(|line| if line == "vs" { line.into() } else { format!("{line}, odf 3, ddf 1") });
    let fights: [(&str, &[&str]); 8] = [
        ("ride", &FOUR_AGAINST_SIX),
        ("ride-classic", &FOUR_AGAINST_SIX),
        ("pools", &FOUR_AGAINST_SIX),
        ("chain", &pointed.each_ref().map(String::as_str)),
        ("fudge", &armed.each_ref().map(String::as_str)),
        ("scored", &pointed.each_ref().map(String::as_str)),
        ("wagered", &pointed.each_ref().map(String::as_str)),
        ("pools", &["Meg: Great, 1 point", "Bran: Good", "vs", "Ogre: Superb"]),
    ];
    for (rules, cast) in fights {
        let fight = prepare(rules, cast)?;
        let mut engine = OddsEngine::default();
        println!("{rules}, with {} fighters", fight.state().cast.len());
        // All that the window asks for.
        let mut ask = |fight: &Encounter, query: Query| {
            timed(|| {
                let odds = engine.odds(fight.state(), &query.clone().with_detail(), &Monitor::default())?;
                engine.choices(fight.state(), &query, &Monitor::default())?;
                Ok(100.0 * odds.win[0])
            })
        };
        let (first, rough) = ask(&fight, Query::quick())?;
        let (rest, win) = ask(&fight, Query::full())?;
        show_time(&format!("a first figure: {rough:.1}%"), first);
        show_time(&format!("the final one: {win:.1}%"), first + rest);
        let later = played(&fight, 8)?;
        let updates =
            (1..=8).map(|steps| Ok(ask(&later.cut(steps), Query::quick())?.0)).collect::<Outcome<Vec<f64>>>()?;
        show_time("the slowest update, in eight steps", updates.into_iter().fold(0.0, f64::max));
    }
    show_memory();
    Ok(())
}
