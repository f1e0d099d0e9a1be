//! An encounter as a page, a table or a picture, to keep or to share. Users' text is only ever text in them.

mod html;
mod markdown;
mod paper;
mod picture;
mod series;
mod sheet;
mod spreadsheet;
mod svg;
mod tables;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use sheet::sheet_page;

use super::palette::{LIGHT, Palette};
use super::plot::{Chances, Source};
use super::story::Story;
use super::tally::Tally;
use super::timeline::Timeline;
use super::{log, summary};
use crate::encounter::Encounter;
use crate::odds::{Analysis, Monitor, OddsEngine, Query};
use crate::refusal::Result;
use crate::rules::HouseRules;
use crate::store;
use crate::store::disk::{self, Overwrite};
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

/// What an export takes from the GM's own settings.
#[derive(Clone, Debug)]
pub struct Style {
    /// For SVG and PNG. A web page is always light, to be printed.
    pub palette: &'static Palette,
    /// Rules that are among these go by their name.
    pub house_rules: Vec<HouseRules>,
}

impl Default for Style {
    fn default() -> Self {
        Self { palette: &LIGHT, house_rules: Vec::new() }
    }
}

/// The odds that an export tells, which may take some seconds. An encounter that is not ready to play has none.
pub fn analysis(encounter: &Encounter) -> Option<Analysis> {
    encounter.setup().ready().ok()?;
    OddsEngine::default().analyse(encounter, &Query::full(), &Monitor::default(), |_| ()).ok()
}

/// Without an `analysis`, whatever needs the odds is left out.
pub fn render(format: Format, encounter: &Encounter, analysis: Option<&Analysis>, style: &Style) -> Result<Vec<u8>> {
    let review =
        Review { rules_name: summary::rules_name(encounter, &style.house_rules), ..Review::of(encounter, analysis) };
    match format {
        Format::Html if encounter.has_begun() => Ok(html::story(&review).into()),
        Format::Html => Ok(paper::page(&review).into()),
        Format::Markdown => Ok(markdown::page(&review).into()),
        Format::Csv => spreadsheet::rows(&review),
        Format::Svg => Ok(svg::poster(&review, style.palette).into()),
        Format::Png => picture::png(&svg::poster(&review, style.palette)),
        Format::Json => Ok(series::json(&review).into()),
    }
}

/// Writes an export in the format of `path`'s ending, whole or not at all, over anything but an encounter.
pub fn save(path: &Path, encounter: &Encounter, analysis: Option<&Analysis>, style: &Style) -> Result<()> {
    let format = Format::of(path)?;
    // Told by its content, so that neither a link nor another spelling of the path gets past.
    require!(store::open(path).is_err(), "{}: is an encounter, and an export never replaces one", path.display());
    let bytes = render(format, encounter, analysis, style)?;
    disk::write(path, &bytes, Overwrite::Always).map(drop).map_err(|error| refusal!("{error}"))
}

/// The story and the log in plain text, for the clipboard.
pub fn recap(encounter: &Encounter, analysis: Option<&Analysis>) -> String {
    let review = Review::of(encounter, analysis);
    let mut lines = vec![review.title().into(), format!("{}. {}", review.story.headline, review.story.outline)];
    for (title, remarks) in review.story.all_chapters() {
        lines.extend([String::new(), title.into()]);
        lines.extend(remarks.iter().map(|remark| format!("- {}: {}", remark.head, remark.text)));
    }
    for (title, round) in review.rounds() {
        lines.extend([String::new(), title]);
        lines.extend(round.iter().map(|line| format!("- {}", line.text())));
    }
    lines.iter().map(|line| plain(line) + "\n").collect()
}

/// What every format draws on.
struct Review<'a> {
    encounter: &'a Encounter,
    analysis: Option<&'a Analysis>,
    rules_name: String,
    timeline: Timeline,
    chances: Option<Chances>,
    tally: Tally,
    story: Story,
    log: Vec<log::Line>,
}

impl<'a> Review<'a> {
    fn of(encounter: &'a Encounter, analysis: Option<&'a Analysis>) -> Self {
        let tally = Tally::of(encounter);
        let story = Story::of(encounter, &tally, analysis);
        let (timeline, chances) = (Timeline::of(encounter), analysis.map(Chances::from));
        let (rules_name, log) = (summary::rules_name(encounter, &[]), log::lines(encounter));
        Self { encounter, analysis, rules_name, timeline, chances, tally, story, log }
    }

    fn source(&self) -> Source<'_> {
        Source {
            encounter: self.encounter,
            timeline: &self.timeline,
            chances: self.chances.as_ref(),
            audience: log::Audience::Gm,
        }
    }

    fn title(&self) -> &str {
        summary::title(self.encounter)
    }

    /// "Let it ride · Heroes against Foes · finished".
    fn subtitle(&self) -> String {
        let state = self.encounter.state();
        let sides = (0..state.sides.len() as u8).map(|side| state.side_name(crate::rules::fighter::Side(side)));
        let sides = sides.collect::<Vec<_>>().join(" against ");
        format!("{} · {sides} · {}", self.rules_name, summary::status(self.encounter))
    }

    /// The lines of the log, under the title of each round.
    fn rounds(&self) -> impl Iterator<Item = (String, &[log::Line])> {
        let rounds = self.log.chunk_by(|one, next| one.round == next.round);
        rounds.map(|lines| (crate::report::phrases::round_title(self.encounter.state(), lines[0].round), lines))
    }
}

/// Text on one line, without the characters that steer a terminal, turn what follows around, or break XML.
fn plain(text: &str) -> String {
    let shown = |mark: char| match mark {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => Some(' '),
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => None,
        _ => Some(mark).filter(|mark| !mark.is_control()),
    };
    text.chars().filter_map(shown).collect()
}

/// Text for an element of HTML or SVG. Users' text never goes into an attribute.
fn escaped(text: &str) -> String {
    html_escape::encode_text(&plain(text)).into()
}
