//! An encounter as a page, a table or a picture, to keep or to share. What users have typed appears only as plain text.

mod chronicle;
mod handout;
mod html;
mod markdown;
mod paper;
mod picture;
mod sheet;
mod spreadsheet;
mod svg;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use chronicle::Chronicle;
pub use handout::Handout;
pub use sheet::{players_sheet_page, sheet_page};

use super::account::Account;
use super::log::Audience;
use super::palette::{LIGHT, Palette};
use super::players::{PlayersView, Secrecy};
use crate::encounter::Encounter;
use crate::odds::{Analysis, Effort, Monitor, OddsEngine, Query};
use crate::refusal::Result;
use crate::rules::HouseRules;
use crate::store::disk::{self, Overwrite};
use crate::store::{self, Cause, FileError};
use crate::words::listed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The whole story; or, before play has begun, a sheet for running it on paper.
    Html,
    Markdown,
    Csv,
    Svg,
    Png,
    /// The plotted series.
    Json,
}

impl Format {
    pub const ALL: [Self; 6] = [Self::Html, Self::Markdown, Self::Csv, Self::Svg, Self::Png, Self::Json];

    /// The file extension, without its dot.
    pub fn ending(self) -> &'static str {
        ["html", "md", "csv", "svg", "png", "json"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Web page", "Markdown", "Spreadsheet", "Graphs as SVG", "Graphs as PNG", "Series as JSON"][self as usize]
    }

    /// The format that a path's ending names.
    pub fn of(path: &Path) -> Result<Self> {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let ending = match ending.as_str() {
            "htm" => "html",
            "markdown" => "md",
            ending => ending,
        };
        Self::ALL.into_iter().find(|format| format.ending() == ending).ok_or_else(|| {
            let endings = listed(Self::ALL.map(|format| format!(".{}", format.ending())), "or");
            refusal!("{}: an export's name must end in {endings}", path.display())
        })
    }
}

/// Whom an export is for, and what it takes from the GM's own settings.
#[derive(Clone, Debug)]
pub struct Style {
    pub audience: Audience,
    /// The colours for SVG and PNG. A web page is always light, so that it can be printed.
    pub palette: &'static Palette,
    /// The GM's house rules. If an encounter uses one of these sets, the export calls its rules by that name.
    pub house_rules: Vec<HouseRules>,
    /// What to keep from the players. It applies only to an export for them.
    pub secrecy: Secrecy,
}

impl Default for Style {
    fn default() -> Self {
        Self { audience: Audience::Gm, palette: &LIGHT, house_rules: Vec::new(), secrecy: Secrecy::default() }
    }
}

/// Works out the odds for an export, which may take some seconds. Returns `None` for an export to the players, and for
/// an encounter that is not ready to play.
pub fn analysis(encounter: &Encounter, audience: Audience, monitor: &Monitor) -> Option<Analysis> {
    if encounter.setup().ready().is_err() || audience == Audience::Players {
        return None;
    }
    OddsEngine::default().analyse(encounter, &Query::for_table(encounter.setup(), Effort::Full), monitor, |_| ()).ok()
}

/// Renders an encounter in `format`. Without an `analysis`, whatever needs the odds is left out.
pub fn render(format: Format, encounter: &Encounter, analysis: Option<&Analysis>, style: &Style) -> Result<Vec<u8>> {
    if style.audience == Audience::Players {
        return draw(format, PlayersView::of(encounter, &style.secrecy, &style.house_rules).account(), style.palette);
    }
    let account = Account::for_gm(encounter, analysis, &style.house_rules);
    if format == Format::Html && !encounter.has_begun() {
        return Ok(paper::page(&account, encounter, analysis).into());
    }
    draw(format, &account, style.palette)
}

fn draw(format: Format, account: &Account, palette: &Palette) -> Result<Vec<u8>> {
    match format {
        Format::Html => Ok(html::story(account).into()),
        Format::Markdown => Ok(markdown::page(account).into()),
        Format::Csv => spreadsheet::write(&account.rows),
        Format::Svg => Ok(svg::poster(account, palette).into()),
        Format::Png => picture::png(&svg::poster(account, palette)),
        Format::Json => Ok(format!("{:#}\n", account.series).into()),
    }
}

/// Writes an export whole or not at all, and never over a file of Riposte's own.
pub fn save(path: &Path, bytes: &[u8], over: Overwrite) -> Result<(), FileError> {
    // Riposte's files are recognised by their content, so that neither a link nor another spelling of the path gets
    // past.
    let kind_of_file = match store::open(path) {
        Ok(_) => "an encounter",
        Err(FileError { cause: Cause::WrongKind { .. }, .. }) => "one of Riposte's own files",
        Err(_) => {
            disk::write(path, bytes, over)?;
            return Ok(());
        }
    };
    Err(Cause::Write(std::io::Error::other(format!("it is {kind_of_file}, and an export never replaces one"))).of(path))
}
