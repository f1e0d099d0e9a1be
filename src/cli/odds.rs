//! `riposte odds`.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;

use super::progress::with_progress;
use super::{Outcome, print};
use crate::odds::{Cancelled, OddsEngine, Query, Tactic};
use crate::report::odds;
use crate::words::counted;

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    /// best, casual, cash-at:N or strike-at:N; one for all sides, or one for each
    #[arg(long, value_name = "T[,T]", value_delimiter = ',', default_value = "best")]
    tactics: Vec<Tactic>,
    /// Simulate N contests, even if the odds could be solved exactly
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=4_000_000_000))]
    simulate: Option<usize>,
    /// Seed the simulation; a seed always gives the same figures
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Simulate on N threads; by default, on every core
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=256))]
    threads: Option<usize>,
    /// Print them as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let encounter = super::opening::open(&arguments.file)?.encounter;
    if !encounter.has_begun() {
        encounter.setup().ready()?;
    }
    let state = encounter.state();
    let tactics = &arguments.tactics;
    let sides = state.sides.len();
    if tactics.len() != 1 && tactics.len() != sides {
        refuse!(
            "--tactics takes one for all sides or one for each, not {} for {}",
            tactics.len(),
            counted(sides, "side")
        );
    }
    if let Some(tactic) = tactics.iter().find(|tactic| !tactic.suits(&state.rules)) {
        let other = [(Tactic::CashAt(0), ", or cash-at:N"), (Tactic::StrikeAt(0), ", or strike-at:N")];
        let other = other.iter().find(|(tactic, _)| tactic.suits(&state.rules)).map_or("", |(_, words)| words);
        refuse!("{tactic} is not a tactic in {}; use best or casual{other}", state.rules.preset().key());
    }
    if state.rules.coins().is_some() && tactics.iter().any(|tactic| *tactic != tactics[0]) {
        refuse!("in a coin contest both sides take the same tactic");
    }
    let query = Query { tactics: tactics.clone(), simulate: arguments.simulate, seed: arguments.seed, ..Query::full() };
    let threads = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.unwrap_or(0)).build()?;
    let (figures, advice) = with_progress(|monitor| {
        threads.install(|| {
            let mut engine = OddsEngine::default();
            let figures = engine.odds(state, &query.clone().with_detail(), monitor)?;
            // `--simulate` applies only to the figures, and not to the advice.
            let advice = engine.choices(state, &Query { simulate: None, ..query }, monitor)?;
            Ok::<_, Cancelled>((figures, advice))
        })
    })?;
    print(&if arguments.json {
        format!("{:#}", odds::json(state, &figures, &advice))
    } else {
        odds::text(state, &figures, &advice)
    });
    Ok(())
}
