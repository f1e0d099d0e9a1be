//! `riposte export`.

use std::path::PathBuf;

use super::Outcome;
use super::opening::{self, Opened};
use super::progress::with_progress;
use crate::report::export::{self, Format, Handout, Style};
use crate::report::log::Audience;
use crate::report::palette::{DARK, LIGHT};
use crate::report::players::Secrecy;
use crate::store::campaign::{self, CampaignFolder};
use crate::store::disk::Overwrite;
use crate::store::{DataFolder, lists};

#[derive(clap::Args)]
pub struct Arguments {
    /// An encounter, or a campaign's folder
    file: PathBuf,
    /// Its ending picks the format: .html, .md, .csv, .svg, .png or .json
    out: PathBuf,
    /// Leave out notes, the odds, and all that the players' window hides
    #[arg(long)]
    players: bool,
    /// With --players, leave out the foes' wounds as well
    #[arg(long, requires = "players")]
    hide_wounds: bool,
    /// Of a campaign, only this night
    #[arg(long, value_name = "N")]
    night: Option<u32>,
    /// Leave out the win chance, and all that is worked out from it
    #[arg(long)]
    no_odds: bool,
    /// Draw an SVG or a PNG in the dark theme
    #[arg(long)]
    dark: bool,
}

pub fn run(Arguments { file, out, players, hide_wounds, night, no_odds, dark }: &Arguments) -> Outcome {
    let format = Format::of(out)?;
    let audience = if *players { Audience::Players } else { Audience::Gm };
    // The house rules are read only so that the export can name them. If they do not open, the export goes on without
    // the name.
    let house_rules = DataFolder::find().and_then(|folder| lists::house_rules(&folder).ok()).unwrap_or_default();
    let secrecy = Secrecy { hides_foes_wounds: *hide_wounds, ..Secrecy::default() };
    let mut style = Style { audience, palette: if *dark { &DARK } else { &LIGHT }, house_rules, secrecy };
    let bytes = match campaign::folder_to_open(file) {
        Some(folder) => {
            let mut handout = Handout::gather(&mut CampaignFolder::open(&folder, None)?, *night)?;
            for cause in &handout.missing {
                super::warn(&format!("left out: {cause}"));
            }
            if !no_odds {
                with_progress(|monitor| handout.forecast(audience, monitor));
            }
            handout.render(format, &style)?
        }
        None if night.is_some() => return Err("--night is for a campaign's folder, and this is one encounter".into()),
        None => {
            let Opened { encounter, folder, .. } = opening::open(file)?;
            if *players && let Some(mut folder) = folder {
                folder.load_all();
                style.secrecy = style.secrecy.in_campaign(&folder);
            }
            let analysis =
                if *no_odds { None } else { with_progress(|monitor| export::analysis(&encounter, audience, monitor)) };
            export::render(format, &encounter, analysis.as_ref(), &style)?
        }
    };
    Ok(export::save(out, &bytes, Overwrite::Always)?)
}
