//! Some nights of a campaign as plain words and figures, and each format that they can be drawn in.

use crate::report::past::Past;
use maud::{Markup, PreEscaped, html};
use serde_json::json;

use super::html::{self, section};
use super::markdown::{self, literal};
use super::{Format, picture, spreadsheet, svg};
use crate::campaign::Status;
use crate::refusal::Result;
use crate::report::account::Account;
use crate::report::palette::{LIGHT, Palette};
use crate::report::safe_text::inert;

/// The most encounters that one PNG can hold and still be read.
const MOST_PICTURED: usize = 12;

/// A campaign's export, for one night or several, ready to be drawn in any format.
#[derive(Clone, Debug, PartialEq)]
pub struct Chronicle {
    pub title: String,
    pub chapters: Vec<Chapter>,
    /// A phrase for each thing that had to be left out of the chronicle.
    pub left_out: Vec<String>,
    /// The GM's extra sections. An export for the players has none.
    pub(super) packet: Option<Packet>,
}

/// The sections that only the GM's export has. The party comes before the nights, and the history and rules after.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Packet {
    pub party: Html,
    pub rules: Html,
    pub past: Past,
}

/// A finished part of a page.
#[derive(Clone, Debug)]
pub struct Html(pub Markup);

impl PartialEq for Html {
    fn eq(&self, other: &Self) -> bool {
        self.0.0 == other.0.0
    }
}

/// One night of the chronicle.
#[derive(Clone, Debug, PartialEq)]
pub struct Chapter {
    pub number: u32,
    pub date: Option<String>,
    pub title: String,
    pub notes: String,
    /// What the GM has written for the players.
    pub gms_text: String,
    pub passages: Vec<Passage>,
    /// What the party did before each encounter, and after the last.
    pub interludes: Vec<String>,
}

/// One encounter of a night.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    pub account: Account,
    pub status: Status,
    /// The HTML for running the encounter with a pencil, if it is still to be played.
    pub paper: Option<Html>,
}

impl Chronicle {
    fn accounts(&self) -> Vec<&Account> {
        self.chapters.iter().flat_map(|night| &night.passages).map(|passage| &passage.account).collect()
    }

    pub(super) fn draw(&self, format: Format, palette: &Palette) -> Result<Vec<u8>> {
        let posters = || svg::posters(&self.title, &self.accounts(), palette);
        match format {
            Format::Html => Ok(self.html_page().into()),
            Format::Markdown => Ok(self.markdown_page().into()),
            Format::Csv => spreadsheet::write(&self.records()),
            Format::Svg => Ok(posters().into()),
            Format::Png => {
                let fits = self.accounts().len() <= MOST_PICTURED;
                require!(fits, "a PNG holds {MOST_PICTURED} encounters at most; export one night, or SVG");
                picture::png(&posters())
            }
            Format::Json => {
                let night = |night: &Chapter| {
                    let encounters: Vec<_> = night.passages.iter().map(|passage| &passage.account.series).collect();
                    json!({ "number": night.number, "date": night.date, "encounters": encounters })
                };
                let nights: Vec<_> = self.chapters.iter().map(night).collect();
                Ok(format!("{:#}\n", json!({ "title": self.title, "nights": nights })).into())
            }
        }
    }

    fn html_page(&self) -> String {
        let interlude = |text: &String| html! { @if !text.is_empty() { p.outline { (text) } } };
        let scene = |Passage { account, paper, .. }: &Passage| {
            html! {
                p.faint { (account.subtitle) }
                (html::rounds(&account.recap))
                (interlude(&account.recap.ending))
                (html::paragraphs(&account.recap.gms_text))
                @match paper {
                    Some(paper) => (paper.0),
                    None => { (html::paragraphs(&account.notes)) (html::graphs(account)) }
                }
            }
        };
        let body = html! {
            header { h1 { (self.title) } }
            @if let Some(packet) = &self.packet {
                (section("side", "The party as it stands", html! { div.sheets { (packet.party.0) } }))
            }
            @for what in &self.left_out { p.faint { "Left out: " (what) "." } }
            @for Chapter { title, notes, gms_text, passages, interludes, .. } in &self.chapters {
                (section("night", title, html! {
                    (html::paragraphs(notes))
                    @for (passage, before) in passages.iter().zip(interludes) {
                        (interlude(before))
                        (section("scene", &passage.account.title, scene(passage)))
                    }
                    @if let Some(after) = interludes.last() { (interlude(after)) }
                    (html::paragraphs(gms_text))
                }))
            }
            @if let Some(packet) = &self.packet { (history_section(&packet.past)) (packet.rules.0) }
        };
        let presets: Vec<_> = self.accounts().into_iter().map(|account| account.preset).collect();
        html::document(&self.title, if self.packet.is_some() { "paper" } else { "story" }, &presets, body)
    }

    fn markdown_page(&self) -> String {
        let mut blocks = vec![format!("# {}", literal(&self.title))];
        for Chapter { title, notes, gms_text, passages, interludes, .. } in &self.chapters {
            blocks.push(format!("## {title}"));
            blocks.extend(markdown::paragraphs(notes));
            for (Passage { account, .. }, before) in passages.iter().zip(interludes) {
                blocks.extend(markdown::paragraphs(before));
                blocks.extend([format!("### {}", literal(&account.title)), literal(&account.subtitle)]);
                blocks.extend(markdown::rounds(&account.recap));
                blocks.extend(
                    markdown::paragraphs(&account.recap.ending).chain(markdown::paragraphs(&account.recap.gms_text)),
                );
                blocks.extend(markdown::paragraphs(&account.notes));
                if !account.has_begun() && !account.cast.rows.is_empty() {
                    blocks.push(markdown::grid(&account.cast));
                }
            }
            blocks.extend(interludes.last().into_iter().flat_map(|after| markdown::paragraphs(after)));
            blocks.extend(markdown::paragraphs(gms_text));
        }
        if let Some(packet) = &self.packet {
            blocks.extend(history_blocks(&packet.past));
        }
        blocks.join("\n\n") + "\n"
    }

    /// The rows of the spreadsheet: the headings, and then one row for each encounter.
    fn records(&self) -> Vec<Vec<String>> {
        let mut records = vec!["night,date,encounter,rules,result,rounds,story".split(',').map(String::from).collect()];
        for Chapter { number, date, passages, .. } in &self.chapters {
            for Passage { account, status, .. } in passages {
                records.push(vec![
                    number.to_string(),
                    date.clone().unwrap_or_default(),
                    inert(&account.title),
                    account.preset.key().into(),
                    status.word().into(),
                    account.rounds.to_string(),
                    inert(&account.recap.lines().join(" ")),
                ]);
            }
        }
        records
    }
}

fn history_section(past: &Past) -> Markup {
    let contents = html! {
        @for finding in past.findings() { div.row { h3 { (finding.title) } p { (finding.text) } } }
        @for picture in svg::past(past, &LIGHT) { div.graphs { figure { (PreEscaped(picture)) } } }
    };
    section("remarks", &format!("History: {}", past.heading()), contents)
}

/// The campaign's history as blocks of Markdown, with words in place of the graphs.
fn history_blocks(past: &Past) -> Vec<String> {
    if past.columns.is_empty() {
        return Vec::new();
    }
    let mut blocks = vec![format!("## History: {}", past.heading())];
    blocks.extend(past.findings().iter().map(|finding| format!("**{}.** {}", finding.title, literal(&finding.text))));
    blocks.extend(
        past.columns.iter().map(|column| markdown::paragraphs(&column.words()).collect::<Vec<_>>().join("\n- ")),
    );
    blocks.extend(past.heroes.iter().map(|hero| literal(&hero.words())));
    blocks
}
