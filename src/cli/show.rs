//! `riposte show`.

use std::path::PathBuf;

use super::{Outcome, opening, print};
use crate::report::{self, summary};
use crate::store::DataFolder;
use crate::store::campaign::{self, CampaignFolder};

#[derive(clap::Args)]
pub struct Arguments {
    /// An encounter, or a campaign's folder
    file: PathBuf,
    /// Print it as JSON
    #[arg(long)]
    json: bool,
    /// Print the log too, with the number of each step
    #[arg(long, conflicts_with = "json")]
    log: bool,
}

pub fn run(Arguments { file, json, log }: &Arguments) -> Outcome {
    if let Some(path) = campaign::folder_to_open(file) {
        if *log {
            return Err("--log is for one encounter, and this is a campaign".into());
        }
        let mut folder = CampaignFolder::open(&path, DataFolder::find())?;
        if *json {
            folder.load_all();
            print(&format!("{:#}", report::campaign::json(&folder)));
        } else {
            print(&report::campaign::text(&folder));
        }
        return Ok(());
    }
    let encounter = opening::open(file)?.encounter;
    if *log {
        print(&summary::story(&encounter));
    }
    print(&if *json { format!("{:#}", report::json::show(&encounter)) } else { summary::table(&encounter) });
    Ok(())
}
