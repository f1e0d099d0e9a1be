//! `riposte odds`.

use std::path::{Path, PathBuf};

use clap::builder::RangedU64ValueParser;
use rayon::ThreadPool;

use super::progress::with_progress;
use super::{Outcome, print};
use crate::odds::{Cancelled, OddsEngine, Query, Tactic, through_the_night};
use crate::report::{forecast, odds};
use crate::store::DataFolder;
use crate::store::campaign::{self, CampaignFolder};
use crate::words::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// An encounter, or a campaign's folder
    file: PathBuf,
    /// For a campaign, the night to forecast; by default, tonight
    #[arg(long, value_name = "N")]
    night: Option<u32>,
    /// best, steady, casual, cash-at:N or strike-at:N; one for all sides, or one for each [default: best]
    #[arg(long, value_name = "T[,T]", value_delimiter = ',')]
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
    // Asking rayon for 0 threads gives one for each core.
    let threads = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.unwrap_or(0)).build()?;
    match campaign::folder_to_open(&arguments.file) {
        Some(folder) => forecast_night(&folder, arguments, &threads),
        None if arguments.night.is_some() => {
            Err("--night is for a campaign's folder, and this is one encounter".into())
        }
        None => forecast_encounter(arguments, &threads),
    }
}

fn forecast_night(folder: &Path, arguments: &Arguments, threads: &ThreadPool) -> Outcome {
    if !arguments.tactics.is_empty() || arguments.simulate.is_some() {
        refuse!("--tactics and --simulate are for one encounter; a whole night is always simulated with casual play");
    }
    let mut folder = CampaignFolder::open(folder, DataFolder::find())?;
    let number = arguments.night.unwrap_or(folder.campaign().tonight());
    folder.load_night(number);
    let campaign = folder.campaign();
    let night = campaign.night(number).ok_or_else(|| refusal!("{} has no night {number}", campaign.name()))?;
    let encounters_to_play = folder.planned_encounters(night);
    let left_out = campaign
        .records_of(night)
        .filter(|(_, record)| record.is_to_play())
        .count()
        .saturating_sub(encounters_to_play.len());
    if left_out > 0 {
        super::warn(&format!("left out, as under way, not ready or not readable: {}", counted(left_out, "encounter")));
    }
    let odds =
        with_progress(|monitor| threads.install(|| through_the_night(&encounters_to_play, arguments.seed, monitor)))?;
    print(&if arguments.json {
        format!("{:#}", forecast::night_json(&encounters_to_play, &odds))
    } else {
        forecast::night_text(&encounters_to_play, &odds)
    });
    Ok(())
}

fn forecast_encounter(arguments: &Arguments, threads: &ThreadPool) -> Outcome {
    let encounter = super::opening::open(&arguments.file)?.encounter;
    if !encounter.has_begun() {
        encounter.setup().ready()?;
    }
    let state = encounter.state();
    let tactics = &arguments.tactics;
    let sides = state.sides.len();
    if tactics.len() > 1 && tactics.len() != sides {
        refuse!(
            "--tactics takes one for all sides or one for each, not {} for {}",
            tactics.len(),
            counted(sides, "side")
        );
    }
    if let Some(tactic) = tactics.iter().find(|tactic| !tactic.suits(&state.rules)) {
        let also_allowed = if Tactic::CashAt(0).suits(&state.rules) {
            ", or cash-at:N"
        } else if Tactic::StrikeAt(0).suits(&state.rules) {
            ", or strike-at:N"
        } else {
            ""
        };
        refuse!("{tactic} is not a tactic in {}; use best, steady or casual{also_allowed}", state.rules.preset().key());
    }
    if state.rules.coins().is_some() && tactics.iter().any(|tactic| *tactic != tactics[0]) {
        refuse!("in a coin contest both sides take the same tactic");
    }
    let query = Query { tactics: tactics.clone(), simulate: arguments.simulate, seed: arguments.seed, ..Query::full() };
    let (figures, advice, plans) = with_progress(|monitor| {
        threads.install(|| {
            let mut engine = OddsEngine::default();
            let figures = engine.odds(state, &query.clone().with_detail(), monitor)?;
            // `--simulate` applies only to the figures, and not to the advice.
            let query = Query { simulate: None, ..query };
            Ok::<_, Cancelled>((
                figures,
                engine.choices(state, &query, monitor)?,
                engine.plans(state, &query, monitor)?,
            ))
        })
    })?;
    print(&if arguments.json {
        format!("{:#}", odds::json(state, &figures, &advice, &plans))
    } else {
        odds::text(state, &figures, &advice, &plans)
    });
    Ok(())
}
