//! `riposte export`.

use std::path::PathBuf;

use super::Outcome;
use crate::report::export::{self, Format, Style};
use crate::report::palette::{DARK, LIGHT};
use crate::store::{self, DataFolder, lists};

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    /// Its ending picks the format: .html, .md, .csv, .svg, .png or .json
    out: PathBuf,
    /// Leave out the win chance, and all that is worked out from it
    #[arg(long)]
    no_odds: bool,
    /// Draw an SVG or a PNG in the dark theme
    #[arg(long)]
    dark: bool,
}

pub fn run(Arguments { file, out, no_odds, dark }: &Arguments) -> Outcome {
    // Before the odds, which may take a while.
    Format::of(out)?;
    let (encounter, _) = store::open(file)?;
    let analysis = if *no_odds { None } else { export::analysis(&encounter) };
    // House rules that do not open cost an export only their name.
    let house_rules = DataFolder::find().and_then(|folder| lists::house_rules(&folder).ok()).unwrap_or_default();
    let style = Style { palette: if *dark { &DARK } else { &LIGHT }, house_rules };
    Ok(export::save(out, &encounter, analysis.as_ref(), &style)?)
}
