//! Markdown, for a campaign wiki.

use crate::report::account::Account;
use crate::report::account::tables::Table;
use crate::report::log::Span;
use crate::report::recap::Recap;
use crate::report::safe_text::plain;

pub fn page(account: &Account) -> String {
    let mut blocks = vec![
        format!("# {}", literal(&account.title)),
        literal(&account.subtitle),
        format!("**{}.** {}", literal(&account.story.headline), literal(&account.story.outline)),
    ];
    blocks.extend(rounds(&account.recap));
    blocks.extend(paragraphs(&account.recap.gms_text));
    blocks.extend(paragraphs(&account.notes));
    for (title, table) in [("Cast", &account.cast), ("Figures", &account.figures)] {
        if !table.rows.is_empty() {
            blocks.push(format!("## {title}\n\n{}", grid(table)));
        }
    }
    for (title, remarks) in account.story.all_chapters() {
        let items =
            remarks.iter().map(|remark| format!("- **{}**: {}", literal(remark.head.trim()), literal(&remark.text)));
        blocks.push(format!("## {title}\n\n{}", items.collect::<Vec<_>>().join("\n")));
    }
    if account.has_begun() {
        blocks.push("## What happened".into());
    }
    for (title, lines) in &account.log {
        let span = |span: &Span| match span {
            Span::Text(text) | Span::Name(_, text) => literal(text),
            Span::Flag(text) => format!("**{}**", literal(text)),
        };
        let items =
            lines.iter().map(|line| format!("- {}", line.spans.iter().map(span).collect::<String>().trim_start()));
        blocks.push(format!("### {title}\n\n{}", items.collect::<Vec<_>>().join("\n")));
    }
    blocks.join("\n\n") + "\n"
}

/// A recap's opening, and its list of rounds.
pub fn rounds(recap: &Recap) -> impl Iterator<Item = String> {
    let items: Vec<String> =
        recap.rounds.iter().map(|(round, what)| format!("- **{round}**: {}", literal(what))).collect();
    [literal(&recap.opening), items.join("\n")].into_iter().filter(|block| !block.is_empty())
}

pub fn paragraphs(notes: &str) -> impl Iterator<Item = String> {
    notes.lines().map(str::trim).filter(|line| !line.is_empty()).map(literal)
}

pub fn grid(table: &Table) -> String {
    let row =
        |cells: &[String]| format!("| {} |", cells.iter().map(|cell| literal(cell)).collect::<Vec<_>>().join(" | "));
    let rule: String =
        (0..table.heads.len()).map(|column| if column < table.numbers_from { "---|" } else { "--:|" }).collect();
    let rows = table.rows.iter().map(|(_, cells)| row(cells));
    [row(&table.heads), format!("|{rule}")].into_iter().chain(rows).collect::<Vec<_>>().join("\n")
}

/// Escapes text so that no kind of Markdown reads it as mark-up, a link or the start of a block.
pub fn literal(text: &str) -> String {
    let text = plain(text);
    // A dash or a plus at the start would begin a list, and so would a leading number with "." or ")" after it.
    let text_start = text.len() - text.trim_start().len();
    let number_end = text.len() - text[text_start..].trim_start_matches(|letter: char| letter.is_ascii_digit()).len();
    let mut out = String::new();
    for (at, letter) in text.char_indices() {
        let is_syntax = match letter {
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' | '{' | '}' | '^' | '=' | '@' => true,
            '-' | '+' => at == text_start,
            ')' => at == number_end && at > text_start,
            '.' => {
                (at == number_end && at > text_start)
                    || text.as_bytes()[at.saturating_sub(3)..at].eq_ignore_ascii_case(b"www")
            }
            ':' => text[at..].starts_with("://"),
            _ => false,
        };
        match letter {
            // Older wikis do not accept a backslash before these characters, so they are written as entities.
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '&' => out.push_str("&amp;"),
            _ => {
                if is_syntax {
                    out.push('\\');
                }
                out.push(letter);
            }
        }
    }
    out
}
