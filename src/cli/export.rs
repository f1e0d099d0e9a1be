//! `riposte export`.

use std::path::PathBuf;

use super::Outcome;
use crate::report::export::{self, Format};
use crate::store;

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    /// Its ending picks the format: .html, .md, .csv, .svg or .png
    out: PathBuf,
    /// Leave out the win chance, and all that is worked out from it
    #[arg(long)]
    no_odds: bool,
}

pub fn run(Arguments { file, out, no_odds }: &Arguments) -> Outcome {
    // Before the odds, which may take a while.
    Format::of(out)?;
    let (encounter, _) = store::open(file)?;
    let analysis = if *no_odds { None } else { export::analysis(&encounter) };
    Ok(export::save(out, &encounter, analysis.as_ref())?)
}
