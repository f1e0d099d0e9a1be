//! Group fights: how near the odds come to a separate solver's, and how soon.

use riposte::unstable::encounter::Encounter;
use riposte::unstable::odds::{Effort, Monitor, OddsEngine, Query, Tactic};

use crate::common::{Outcome, prepare, show_ratio, show_time};
use crate::{TROLL_FIGHT, played, show_memory, timed};

/// The first side's chance with the tactics given, from minimax solvers that share no code with Riposte.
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
    let mut errors: Vec<(&str, &str, bool, [f64; 2])> = Vec::new();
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
        errors.push((used, tactics, last.is_exact(), [rough.abs(), error.abs()]));
    }
    for (play, is_steady) in [("best", false), ("steady", true)] {
        let summary = |name: &str, figure: usize, keep: &dyn Fn(&str, bool) -> bool, aims: [f64; 2]| {
            let of_play = errors.iter().filter(|one| (one.1 == "steady") == is_steady);
            let kept: Vec<f64> = of_play.filter(|one| keep(one.0, one.2)).map(|one| one.3[figure]).collect();
            let mean = kept.iter().sum::<f64>() / kept.len() as f64;
            show_ratio(&format!("{play}, {name} ({}), mean", kept.len()), mean, ..=aims[0]);
            show_ratio(&format!("{play}, {name}, worst"), kept.into_iter().fold(0.0, f64::max), ..=aims[1]);
        };
        summary("all", 1, &|_, _| true, [0.5, 3.0]);
        summary("those learned", 1, &|_, is_exact| !is_exact, [0.5, 3.0]);
        summary("those kept aside", 1, &|used, _| used == "aside", [0.5, 3.0]);
        summary("first figures", 0, &|_, _| true, [3.0, 8.0]);
    }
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
        let casual = Query { tactics: vec![Tactic::Casual], ..Query::quick().with_detail() };
        let (seconds, casual) =
            timed(|| Ok(OddsEngine::default().odds(fight.state(), &casual, &Monitor::default())?))?;
        show_time(&format!("the casual figure: {:.1}%", 100.0 * casual.win[0]), seconds);
        // All that the window asks for.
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
    let fourteen = |traits: &str| {
        let fight = prepare("ride", &[&format!("7 Troll: Good{traits}"), "vs", &format!("7 Ogre: Good{traits}")])?;
        let query = Query::for_table(fight.setup(), Effort::Full);
        Outcome::Ok(timed(|| Ok(OddsEngine::default().forecast(fight.state(), &query, &Monitor::default())?))?.0)
    };
    let endless = fourteen(", armour 6, regenerates Great")? / fourteen("")?;
    show_ratio("fourteen armoured regenerators, to fourteen plain fighters", endless, ..=10.0);
    show_memory();
    Ok(())
}
