//! The story as one page of HTML, which needs no other file and has no script.

use crate::report::recap::Recap;
use std::collections::BTreeSet;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::svg;
use crate::report::account::Account;
use crate::report::account::tables::Table;
use crate::report::log::{Line, Span};
use crate::report::palette::LIGHT;
use crate::report::safe_text::plain;
use crate::report::tint::Tint;
use crate::rules::Preset;

const STYLE: &str = include_str!("page.css");

/// A section with a title, or nothing if it has no content.
pub fn section(class: &str, title: &str, content: Markup) -> Markup {
    html! {
        @if !content.0.is_empty() {
            section class=(class) { h2 { (title) } "\n" (content) } "\n"
        }
    }
}

pub fn paragraphs(notes: &str) -> Markup {
    html! {
        @for line in notes.lines().filter(|line| !line.trim().is_empty()) {
            p { (line) }
        }
    }
}

/// The whole page of an encounter, around `body`.
pub fn frame(account: &Account, class: &str, body: Markup) -> String {
    let body = html! {
        header { h1 { (account.title) } p.faint { (account.subtitle) } } "\n"
        (body)
    };
    document(&account.title, class, &[account.preset], body)
}

/// A complete HTML document around `body`. Its footer credits the source of each of the `presets`.
pub fn document(title: &str, class: &str, presets: &[Preset], body: Markup) -> String {
    let credits: BTreeSet<String> = presets.iter().map(|preset| preset.credit().to_string()).collect();
    let page = html! {
        (DOCTYPE) "\n"
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy"
                    content="default-src 'none'; style-src 'unsafe-inline'; img-src data:";
                title { (title) }
                style { "\n" (PreEscaped(STYLE)) }
            }
            body class=(class) {
                main {
                    (body)
                    footer {
                        "Made with Riposte."
                        @for credit in &credits { " The idea behind these rules: " (credit) "." }
                    }
                }
            }
        }
    };
    // Escaping leaves in the characters that steer a terminal or turn text around, so they are taken out here.
    page.0.split('\n').map(|line| plain(line) + "\n").collect()
}

/// A recap's opening, and its list of rounds.
pub fn rounds(recap: &Recap) -> Markup {
    html! {
        @if !recap.opening.is_empty() { p.outline { (recap.opening) } }
        @for (round, what) in &recap.rounds { div.row { h3 { (round) } p { (what) } } }
    }
}

pub fn graphs(account: &Account) -> Markup {
    html! { div.graphs { figure { (PreEscaped(svg::graphs(account, &LIGHT))) } } }
}

fn name(tint: Tint, text: &str) -> Markup {
    html! { b style={ "color:" (svg::hex(LIGHT.tint(tint))) } { (text) } }
}

pub fn story(account: &Account) -> String {
    let lines = || account.log.iter().flat_map(|(_, lines)| lines);
    let body = html! {
        h2.headline { (account.story.headline) }
        (rounds(&account.recap))
        p.outline { (account.story.outline) }
        (paragraphs(&account.recap.gms_text))
        (graphs(account))
        @for (title, remarks) in account.story.all_chapters() {
            (section("remarks", title, html! {
                @for remark in remarks {
                    div.row {
                        h3 {
                            @match remark.step.and_then(|step| lines().find(|line| line.steps.contains(&step))) {
                                Some(line) => a href={ "#step" (line.steps.start + 1) } { (remark.head) },
                                None => span { (remark.head) },
                            }
                        }
                        p { (remark.text) }
                    }
                }
            }))
        }
        (section("notes", "Notes", paragraphs(&account.notes)))
        (section("cast", "Cast", grid(&account.cast)))
        (section("figures", "Figures", grid(&account.figures)))
        (section("log", "What happened", html! {
            @for (title, lines) in &account.log {
                div.row { h3 { (title) } div { @for line in lines { (log_paragraph(line)) "\n" } } }
            }
        }))
    };
    frame(account, "story", body)
}

fn log_paragraph(line: &Line) -> Markup {
    html! {
        p id={ "step" (line.steps.start + 1) } {
            @for span in &line.spans {
                @match span {
                    Span::Text(text) => (text),
                    Span::Name(tint, text) => (name(*tint, text)),
                    Span::Flag(text) => strong { (text) },
                }
            }
        }
    }
}

fn grid(table: &Table) -> Markup {
    let class = |column: usize| (column >= table.numbers_from).then_some("number");
    html! {
        @if !table.rows.is_empty() {
            table {
                thead {
                    tr {
                        @for (column, head) in table.heads.iter().enumerate() { th class=[class(column)] { (head) } }
                    }
                }
                tbody {
                    @for (tint, cells) in &table.rows {
                        tr {
                            @for (column, text) in cells.iter().enumerate() {
                                @if column == 0 {
                                    td { (name(*tint, text)) }
                                } @else {
                                    td class=[class(column)] { (text) }
                                }
                            }
                        }
                        "\n"
                    }
                }
            }
        }
    }
}
