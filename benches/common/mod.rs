//! What the benchmarks share.

use std::time::Duration;

use riposte::unstable::encounter::Encounter;
use riposte::unstable::notation::cast;
use riposte::unstable::rules::Rules;
use riposte::unstable::rules::fighter::Side;
use riposte::unstable::rules::goals::Goal;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;
/// One part of a benchmark: its name on the command line, and the function that runs it.
pub type Part = (&'static str, fn() -> Outcome);

/// Runs the parts that the command line names, or all of them.
pub fn run(parts: &[Part]) -> Outcome {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let mut chosen = parts.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name));
    chosen.try_for_each(|(_, part)| part())
}

/// Makes an encounter that has not begun. `rules` is a preset and its options, as in `ride risk=Poor`. `cast` holds
/// cast lines, and may also hold goals: `goal 1 hold 5` means that side 1 must hold for five rounds.
pub fn prepare(rules: &str, cast: &[&str]) -> Outcome<Encounter> {
    let mut words = rules.split_whitespace();
    let preset = Rules::new(words.next().unwrap_or_default().parse()?);
    let rules = preset.with(words.filter_map(|option| option.split_once('=')))?;
    let (goals, cast): (Vec<&str>, Vec<&str>) = cast.iter().partition(|line| line.starts_with("goal "));
    let mut setup = cast::read_sides(&cast, rules)?;
    for line in goals {
        let words: Vec<&str> = line.split(' ').collect();
        let number = words.last().and_then(|number| number.parse().ok());
        let goal = if words[2] == "hold" {
            Goal { hold: number, break_at: None }
        } else {
            Goal { hold: None, break_at: number }
        };
        setup.goals.set(Side(words[1].parse::<u8>()? - 1), goal);
    }
    Ok(Encounter::new(setup)?)
}

pub fn show_time(what: &str, seconds: f64) {
    println!("  {what:<58}{:>10.1?}", Duration::from_secs_f64(seconds));
}

/// Prints a figure, and whether it is within the range that is aimed for.
pub fn show_ratio(what: &str, ratio: f64, aim: impl std::ops::RangeBounds<f64> + std::fmt::Debug) {
    println!("  {what:<58}{ratio:>10.2}  (aim: {aim:?}, {})", if aim.contains(&ratio) { "met" } else { "MISSED" });
}
