//! Measures the speed and the accuracy of the odds. Where a result is a ratio of two times, both are measured in the
//! same run. `docs/speed.md` has the method.
//!
//!     cargo bench --features unstable --bench odds [-- exact|simulation|guides|accuracy|groups|suggest]

#[path = "../common/mod.rs"]
mod common;
mod groups;
mod suggest;

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use common::{Outcome, prepare, show_ratio, show_time};
use riposte::unstable::dice;
use riposte::unstable::encounter::{Encounter, Input, Journal, Prompt};
use riposte::unstable::odds::{self, Effort, Locks, Monitor, Odds, OddsEngine, Query, Tactic, Target};

const DUEL: [&str; 3] = ["A: Fight Great", "vs", "B: Fight Good"];
const TROLL_FIGHT: [&str; 7] = [
    "Asta: Sword 10W, 2 followers, edge 3, armour 3",
    "Bran: Spear 5W, 1 follower, edge 3, armour 2",
    "Cyra: Bow 8W, edge 3, armour 1",
    "Dag: Axe 3W, 2 followers, edge 4, armour 3",
    "vs",
    "Troll: Maul 15W, edge 5, armour 4, regenerates 20",
    "8 Imp: Spear 14, minion",
];

fn main() -> Outcome {
    common::run(&[
        ("exact", exact),
        ("simulation", simulation),
        ("guides", guides),
        ("accuracy", groups::accuracy),
        ("groups", groups::speed),
        ("suggest", suggest::all),
    ])
}

/// Works out the odds with a new engine, so that nothing is cached.
fn odds(encounter: &Encounter, query: &Query) -> Outcome<Odds> {
    Ok(OddsEngine::default().odds(black_box(encounter.state()), query, &Monitor::default())?)
}

/// Runs `work`, and returns the seconds that it took together with its answer.
fn timed<T>(work: impl FnOnce() -> Outcome<T>) -> Outcome<(f64, T)> {
    let began = Instant::now();
    let answer = black_box(work()?);
    Ok((began.elapsed().as_secs_f64(), answer))
}

/// Calls `once` `tries` times, and returns the quickest try, which is the one least disturbed by other work.
fn best_of<T>(tries: usize, mut once: impl FnMut() -> Outcome<(f64, T)>) -> Outcome<(f64, T)> {
    let tries = (0..tries).map(|_| once()).collect::<Outcome<Vec<_>>>()?;
    Ok(tries.into_iter().min_by(|(seconds, _), (other, _)| seconds.total_cmp(other)).ok_or("nothing was tried")?)
}

fn cashing_at_three() -> Outcome<(Encounter, Query)> {
    Ok((prepare("ride risk=Poor", &DUEL)?, Query { tactics: vec![Tactic::CashAt(3)], ..Query::full() }))
}

/// Solves the same duel with the Python library Icepool. Returns the seconds that it took, and the first fighter's win
/// chance.
fn icepool() -> Outcome<(f64, f64)> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/odds/icepool_duel.py");
    let output = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into())).arg(script).output()?;
    let printed = String::from_utf8(output.stdout)?;
    let (seconds, win) = printed.trim().split_once(' ').ok_or_else(|| {
        format!("the Icepool script failed; is it installed?\n{}", String::from_utf8_lossy(&output.stderr))
    })?;
    Ok((seconds.parse()?, win.parse()?))
}

fn exact() -> Outcome {
    println!("Exact: ride at Poor, Great against Good, cashing at +3");
    let (duel, query) = cashing_at_three()?;
    let (ours, solved) = best_of(200, || timed(|| odds(&duel, &query)))?;
    let (theirs, win) = best_of(5, icepool)?;
    if (solved.win[0] - win).abs() > 1e-12 {
        return Err(format!("Icepool gives {win}, and the solver {}", solved.win[0]).into());
    }
    show_time("Riposte", ours);
    show_time("Icepool", theirs);
    show_ratio("times faster", theirs / ours, 200.0..);
    Ok(())
}

fn simulation() -> Outcome {
    // The two thread counts take turns at many short tries, so that each gets a try that nothing else disturbed.
    const RUNS: usize = 250_000;
    println!("Simulation: 250,000 runs of the same duel");
    let (duel, query) = cashing_at_three()?;
    let solved = odds(&duel, &query)?;
    let query = Query { simulate: Some(RUNS), ..query };
    let on_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        timed(|| pool.install(|| odds(&duel, &query)).map(|odds| (odds.win[0], odds.mean_rounds)))
    };
    let mut least = [f64::INFINITY; 2];
    for _ in 0..20 {
        let tries = [on_threads(1)?, on_threads(2)?];
        for (least, (seconds, (win, rounds))) in least.iter_mut().zip(tries) {
            if (win - solved.win[0]).abs() > 0.002 || (rounds - solved.mean_rounds).abs() > 0.05 {
                return Err(format!("{win} in {rounds} rounds is not the duel that was solved").into());
            }
            *least = seconds.min(*least);
        }
    }
    let [one, two] = least;
    show_time("Riposte, one thread", one);
    show_time("Riposte, two threads", two);
    show_ratio("two threads against one", one / two, 1.7..);

    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    for (name, encounter) in [("the duel", &duel), ("the troll fight", &prepare("chain", &TROLL_FIGHT)?)] {
        let [fewer, more] = [10_000, 100_000].map(|runs| {
            let query = Query { simulate: Some(runs), ..query.clone() };
            pool.install(|| {
                allocation_counter::measure(|| {
                    let _ = odds(encounter, &query);
                })
            })
            .count_total
        });
        println!("  allocations, {name}: {fewer} in 10,000 runs, and {more} in 100,000");
    }
    Ok(())
}

/// Times what a GM waits for when preparing or reviewing a fight: best play, Tune, the grid and an analysis.
fn guides() -> Outcome {
    println!("Best play, with the distribution of rounds and the fates");
    let full = Query::full().with_detail();
    for rules in ["ride", "ride risk=Poor", "pools", "pools risk=Poor", "ride-classic", "ride-classic risk=Poor"] {
        let duel = prepare(rules, &DUEL)?;
        let (seconds, found) = best_of(3, || timed(|| odds(&duel, &full)))?;
        show_time(&format!("{rules} ({})", if found.is_exact() { "exact" } else { "simulated" }), seconds);
    }
    let troll = prepare("chain", &TROLL_FIGHT)?;
    let monitor = Monitor::default();
    let casual = Query { tactics: vec![Tactic::Casual], ..full };
    show_time("the troll fight played casually, 20,000 runs", best_of(3, || timed(|| odds(&troll, &casual)))?.0);

    println!("Streamed figures");
    let target = Target { chance: Some(0.75), rounds: Some(5.0), ..Target::default() };
    let duel = prepare("ride risk=Poor", &DUEL)?;
    for (name, encounter) in [("the duel at Poor", &duel), ("the troll fight", &troll)] {
        streamed(&format!("Tune, {name}"), |report| {
            Ok(odds::tune(encounter.setup(), (target, Locks::default()), Effort::Full, &monitor, |_| report())?)
        })?;
    }
    streamed("the grid over risk, the duel", |report| {
        Ok(odds::grid(duel.setup(), "risk", &Query::full(), &monitor, |_| report())?)
    })?;
    let long = played(&troll, 100)?;
    streamed("analysis of a troll fight of 100 steps", |report| {
        Ok(OddsEngine::default()
            .analyse(&long, &Query::for_table(long.setup(), Effort::Quick), &monitor, |_| report())?)
    })?;
    show_memory();
    Ok(())
}

/// Prints the most memory that this process has used, on Linux.
fn show_memory() {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("Most memory in use: {}", peak.trim());
    }
}

/// Times `work`, which must call its argument whenever it has figures to show. Prints the time to the first figures,
/// and the time to the end.
fn streamed<T>(what: &str, work: impl FnOnce(&mut dyn FnMut()) -> Outcome<T>) -> Outcome {
    let began = Instant::now();
    let mut first = None;
    let (whole, _) = timed(|| work(&mut || first = first.or(Some(began.elapsed()))))?;
    show_time(&format!("{what}: first figures"), first.unwrap_or_default().as_secs_f64());
    show_time(&format!("{what}: all"), whole);
    Ok(())
}

/// Plays `encounter` at random for `steps` steps. If the fight ends sooner, it is started again.
fn played(encounter: &Encounter, steps: usize) -> Outcome<Encounter> {
    let mut roller = dice::roller(Some(1));
    let mut journal = Journal::new(encounter.clone());
    while journal.encounter().steps().len() < steps {
        let input = match journal.state().prompt() {
            Prompt::Roll(roll) => {
                let dice_for = journal.state().dice_for(roll).unwrap_or_default();
                Input::dice(roll, dice_for.iter().map(|hand| hand.die.roll(&mut roller)).collect())
            }
            Prompt::Choice(win) => Input::Choose(win.winner, journal.state().rules.choices().ok_or("no choice")?.spend),
            Prompt::Idle(who) => Input::Pass(who, String::new()),
            Prompt::Shortfall | Prompt::Over(_) => {
                journal = Journal::new(encounter.clone());
                continue;
            }
        };
        journal.apply(input.into())?;
    }
    Ok(journal.encounter().clone())
}
