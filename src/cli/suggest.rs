//! `riposte suggest`.

use std::path::PathBuf;

use super::progress::with_progress;
use super::{Outcome, opening, print};
use crate::odds::{Danger, Suggester, Wish};
use crate::report::forecast;
use crate::store::DataFolder;
use crate::store::roster::RosterFile;

#[derive(clap::Args)]
pub struct Arguments {
    /// An encounter, whose rules and whose players' side are kept
    file: PathBuf,
    /// The middle of the players' chances: 95%, 85%, 70% or 50%
    #[arg(long, ignore_case = true)]
    danger: Danger,
    /// How long the fight should be
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..=30))]
    rounds: u16,
    /// Take only the roster's creatures that have this tag
    #[arg(long)]
    tag: Vec<String>,
    /// Another seed draws other creatures
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the offers as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(&Arguments { ref file, danger, rounds, ref tag, seed, json }: &Arguments) -> Outcome {
    let setup = opening::open(file)?.encounter.setup_with_present_rules();
    let roster = RosterFile::open(DataFolder::find());
    if let Some(cause) = roster.error() {
        super::warn(&format!("only the ready-made creatures are used, since your roster did not open: {cause}"));
    }
    let suggester = Suggester::new(&setup, roster.roster().creatures(tag, setup.rules.scale()))?;
    let offers = with_progress(|monitor| suggester.suggest(Wish { danger, rounds, seed }, monitor))?;
    print(&if json {
        format!("{:#}", forecast::suggestions_json(&offers))
    } else {
        forecast::suggestions_text(&offers)
    });
    Ok(())
}
