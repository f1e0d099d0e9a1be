//! `riposte export`.

use std::path::PathBuf;

use super::Outcome;
use crate::odds::{Oracle, Query, Watch};
use crate::report::export::{self, Format};
use crate::store::format;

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
    let (encounter, _) = format::open(file)?;
    let weighs = !no_odds && encounter.setup().ready().is_ok();
    let analysis = weighs.then(|| Oracle::default().analyse(&encounter, &Query::quick(), &Watch::default(), |_| ()));
    Ok(export::save(out, &encounter, analysis.transpose()?.as_ref())?)
}
