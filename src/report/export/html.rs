//! The story as one page of HTML, which needs no other file and has no script.

use std::collections::BTreeSet;

use super::svg;
use crate::report::account::Account;
use crate::report::account::tables::Table;
use crate::report::log::{Line, Span};
use crate::report::palette::LIGHT;
use crate::report::safe_text::escaped;
use crate::report::tint::Tint;
use crate::rules::Preset;

const STYLE: &str = include_str!("page.css");

/// Escapes `text` and wraps it in `tag`. The tag may have attributes, but only ones that Riposte itself wrote.
pub fn element(tag: &str, text: &str) -> String {
    around(tag, &escaped(text))
}

/// Wraps `html`, which is not escaped, in `tag`.
pub fn around(tag: &str, html: &str) -> String {
    format!("<{tag}>{html}</{}>", tag.split(' ').next().unwrap_or(tag))
}

/// A section with a title, or an empty string if `html` is empty.
pub fn section(class: &str, title: &str, html: &str) -> String {
    if html.is_empty() {
        String::new()
    } else {
        format!("<section class=\"{class}\">{}\n{html}</section>\n", element("h2", title))
    }
}

pub fn paragraphs(notes: &str) -> String {
    notes.lines().filter(|line| !line.trim().is_empty()).map(|line| element("p", line)).collect()
}

/// The whole page of an encounter, around `body`.
pub fn frame(account: &Account, class: &str, body: &str) -> String {
    let header = element("h1", &account.title) + &element("p class=\"faint\"", &account.subtitle);
    document(&account.title, class, &[account.preset], &(around("header", &header) + "\n" + body))
}

pub fn document(title: &str, class: &str, presets: &[Preset], body: &str) -> String {
    let title = escaped(title);
    let credits: BTreeSet<String> =
        presets.iter().map(|preset| format!(" The idea behind these rules: {}.", preset.credit())).collect();
    let footer = element("footer", &format!("Made with Riposte.{}", credits.into_iter().collect::<String>()));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body class=\"{class}\">\n<main>\n\
         {body}{footer}\n</main>\n</body>\n</html>\n"
    )
}

pub fn graphs(account: &Account) -> String {
    around("div class=\"graphs\"", &around("figure", &svg::graphs(account, &LIGHT)))
}

fn name(tint: Tint, text: &str) -> String {
    element(&format!("b style=\"color:{}\"", svg::hex(LIGHT.tint(tint))), text)
}

pub fn story(account: &Account) -> String {
    let mut body = element("h2 class=\"headline\"", &account.story.headline);
    body += &account.recap.first().map(|telling| element("p class=\"outline\"", telling)).unwrap_or_default();
    body += &element("p class=\"outline\"", &account.story.outline);
    body += &graphs(account);
    for (title, remarks) in account.story.all_chapters() {
        let mut rows = String::new();
        for remark in remarks {
            let line = remark.step.and_then(|step| {
                account.log.iter().flat_map(|(_, lines)| lines).find(|line| line.steps.contains(&step))
            });
            let tag = line.map_or("span".into(), |line| format!("a href=\"#step{}\"", line.steps.start + 1));
            rows += &around(
                "div class=\"row\"",
                &(around("h3", &element(&tag, &remark.head)) + &element("p", &remark.text)),
            );
        }
        body += &section("remarks", title, &rows);
    }
    body += &section("notes", "Notes", &paragraphs(&account.notes));
    body += &section("cast", "Cast", &grid(&account.cast));
    body += &section("figures", "Figures", &grid(&account.figures));
    let paragraph = |line: &Line| {
        let spans = line.spans.iter().map(|span| match span {
            Span::Text(text) => escaped(text),
            Span::Name(tint, text) => name(*tint, text),
            Span::Flag(text) => element("strong", text),
        });
        around(&format!("p id=\"step{}\"", line.steps.start + 1), &spans.collect::<String>()) + "\n"
    };
    let round = |(title, lines): &(String, Vec<Line>)| {
        around(
            "div class=\"row\"",
            &(element("h3", title) + &around("div", &lines.iter().map(paragraph).collect::<String>())),
        )
    };
    body += &section("log", "What happened", &account.log.iter().map(round).collect::<String>());
    frame(account, "story", &body)
}

fn grid(table: &Table) -> String {
    let tag =
        |tag: &str, column| if column < table.numbers_from { tag.into() } else { format!("{tag} class=\"number\"") };
    let heads: String =
        table.heads.iter().enumerate().map(|(column, head)| element(&tag("th", column), head)).collect();
    let row = |(tint, cells): &(Tint, Vec<String>)| {
        let cell = |(column, text): (usize, &String)| match column {
            0 => around("td", &name(*tint, text)),
            _ => element(&tag("td", column), text),
        };
        around("tr", &cells.iter().enumerate().map(cell).collect::<String>()) + "\n"
    };
    let rows: String = table.rows.iter().map(row).collect();
    if rows.is_empty() {
        rows
    } else {
        format!("<table><thead><tr>{heads}</tr></thead>\n<tbody>{rows}</tbody></table>\n")
    }
}
