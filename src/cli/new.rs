//! `riposte new`.

use std::path::PathBuf;

use super::Outcome;
use crate::encounter::Encounter;
use crate::notation::cast;
use crate::rules::{Preset, Rules};
use crate::store::disk::Overwrite;
use crate::store::{self, Cause, DataFolder, FileError};
use crate::words::{excerpt, listed};

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    #[arg(long, value_name = "PRESET", default_value = "ride", help = listed(Preset::ALL.map(Preset::key), "or"))]
    rules: Preset,
    /// Set a rule option, as in risk=Poor
    #[arg(long, value_name = "OPTION=VALUE")]
    set: Vec<String>,
    /// The encounter's title; by default, the file's name
    #[arg(long)]
    title: Option<String>,
    /// Overwrite FILE if it exists
    #[arg(long)]
    force: bool,
    /// Cast lines such as "Meg: Cutlass Great", with the word vs between sides
    cast: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let options = arguments
        .set
        .iter()
        .map(|set| set.split_once('=').ok_or_else(|| refusal!("--set takes OPTION=VALUE, not {}", excerpt(set))));
    let rules = Rules::new(arguments.rules).with(options.collect::<Result<Vec<_>, _>>()?)?;
    let mut setup = cast::read_sides(&arguments.cast, rules)?;
    let from_file = || {
        arguments
            .file
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .chars()
            .filter(|c| !c.is_control())
            .take(100)
            .collect()
    };
    setup.title = arguments.title.clone().unwrap_or_else(from_file);
    let over = if arguments.force { Overwrite::Always } else { Overwrite::Never };
    match store::save(&arguments.file, &Encounter::new(setup)?, over, DataFolder::find().as_ref()) {
        Err(error @ FileError { cause: Cause::Exists, .. }) => refuse!("{error}; --force replaces it"),
        saved => Ok(saved.map(drop)?),
    }
}
