//! Rewrites tables as the rows of plain stat blocks. A table may be in Markdown, in CSV or separated by tabs.

use super::rows::{Place, Row, RowKind};
use crate::notation::items::lexicon::{self, CASTS, MEASURES};
use crate::notation::items::values::is_value;
use crate::refusal::Result;
use crate::words::{folded, integer};

/// Whether these cells could be a table's header, which has at least two labels and no ratings.
fn is_header(cells: &[&str]) -> bool {
    let is_label = |cell: &&str| {
        cell.len() <= 60 && !cell.contains(':') && !is_value(cell) && !cell.rsplit(' ').next().is_some_and(is_value)
    };
    cells.iter().filter(|cell| !cell.is_empty()).count() > 1 && cells.iter().all(is_label)
}

/// If `text` is CSV, returns each record with its line number. A record is written as a Markdown row: `|cell|cell|`.
pub fn csv(text: &str) -> Option<Vec<(usize, String)>> {
    // Excel's first line may name the separator.
    let first = text.trim_start_matches('\u{feff}').lines().next().unwrap_or_default().trim_matches('"');
    let stated = first
        .split_at_checked(4)
        .filter(|(key, _)| key.eq_ignore_ascii_case("sep="))
        .and_then(|(_, rest)| rest.bytes().next());
    stated
        .map_or(vec![b',', b';'], |stated| vec![stated])
        .into_iter()
        .find_map(|delimiter| records(text, delimiter, stated.is_some()))
}

/// Drops the zero decimals from a whole number, since a spreadsheet may write 15 as `15.0` or `15,0`.
fn without_zero_decimals(cell: &str) -> &str {
    let number = cell.split_once(['.', ',']).filter(|(number, zeros)| {
        integer(number).is_some() && !zeros.is_empty() && zeros.len() < 3 && zeros.bytes().all(|digit| digit == b'0')
    });
    number.map_or(cell, |(number, _)| number)
}

/// Does the work of [`csv()`] for one delimiter. `has_sep_line` says that the first line is Excel's `sep=` line, which
/// is skipped.
fn records(text: &str, delimiter: u8, has_sep_line: bool) -> Option<Vec<(usize, String)>> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    let records: Vec<_> =
        reader.from_reader(text.as_bytes()).into_records().skip(has_sep_line.into()).collect::<Result<_, _>>().ok()?;
    let filled: Vec<Vec<&str>> = records
        .iter()
        .map(|record| record.iter().map(without_zero_decimals).collect::<Vec<_>>())
        .filter(|record| !record.concat().is_empty())
        .collect();
    let is_table = |pair: &[Vec<&str>]| {
        is_header(&pair[0])
            && pair[1].len() <= pair[0].len()
            && pair[1].len() > 1
            && pair[1].iter().any(|cell| is_value(cell))
    };
    let line = |record: &csv::StringRecord| {
        let start = record.position().map_or(0, |position| position.line() as usize);
        let cells: Vec<String> = record.iter().map(|cell| cell.replace(['\t', '|', '\r', '\n'], " ")).collect();
        (start, format!("|{}|", cells.join("|")))
    };
    (has_sep_line || filled.windows(2).take(6).any(is_table)).then(|| records.iter().map(line).collect())
}

/// Replaces each row in the body of a table with ordinary rows, such as `"Sword": Good`. Other rows are kept.
pub fn unfold(rows: Vec<Row>) -> Result<Vec<Row>> {
    let mut plain: Vec<Row> = Vec::new();
    // The cells of the current table's header. The list is empty outside a table.
    let mut headers: Vec<&str> = Vec::new();
    // The header's index in `plain`, until the first row of the table's body has been read.
    let mut header_row: Option<usize> = None;
    for row in &rows {
        let cells: Vec<&str> = row.text.split('\t').map(without_zero_decimals).collect();
        let is_past_first_row = header_row.is_none();
        let starts_like_header = || Place::of(cells[0]).is_some() || CASTS.covers(cells[0]);
        let fits_header = !headers.is_empty() && cells.len() > 1 && cells.len() <= headers.len() + 1;
        let has_value = cells.iter().any(|cell| is_value(cell));
        if row.kind != RowKind::Text {
            plain.push(row.clone());
        } else if fits_header && (has_value || (is_past_first_row && !starts_like_header())) {
            // A single row of ratings under ability names is one character. Several rows need a column that tells them
            // apart.
            require!(
                header_row.is_some()
                    || !is_value(cells[0])
                    || headers.iter().any(|header| CASTS.covers(header) || Place::of(header).is_some())
                    || MEASURES.is_in(headers[0]),
                "line {}: this table has no Name column, so its rows cannot be told apart",
                row.number
            );
            // The header of a table of abilities may say which section they belong in.
            if let Some(header) = header_row.take().and_then(|header| plain.get_mut(header)) {
                header.kind = Place::of(headers[0])
                    .filter(|_| !headers.iter().any(|header| folded(header) == "name"))
                    .filter(|&place| place != Place::RATED || headers[0].ends_with('s'))
                    .map_or(RowKind::Blank, RowKind::Heading);
                header.text = headers[0].into();
            }
            plain.extend(
                rewrite_row(&headers, &cells, row.number).map_err(|cause| refusal!("line {}: {cause}", row.number))?,
            );
        } else {
            if is_header(&cells) {
                headers = cells;
                header_row = Some(plain.len());
            } else {
                headers = Vec::new();
                header_row = None;
            }
            plain.push(row.clone());
        }
    }
    Ok(plain)
}

/// Rewrites one row of a table. The row is a character, some abilities with their ratings, or a rating for each column.
fn rewrite_row(headers: &[&str], cells: &[&str], number: usize) -> Result<Vec<Row>> {
    let header = |column: usize| headers.get(column).copied().unwrap_or_default();
    // These are the columns that have text in this row, and have not been used yet.
    let mut filled: Vec<usize> =
        (0..cells.len()).filter(|&column| cells[column].contains(char::is_alphanumeric)).collect();
    let labels_names = |header: &str| header.is_empty() || CASTS.covers(header);
    let is_measure = |column: usize| MEASURES.is_in(header(column));
    let rated = || filled.iter().copied().filter(|&column| is_value(cells[column]));
    let is_ability = |&column: &usize| {
        !is_measure(column) && !lexicon::FACTS.covers(header(column)) && !lexicon::TALLIES.ends(header(column))
    };
    // Count the ratings whose ability is named by the column's header.
    let ability_columns = rated().filter(is_ability).count();
    let lists_abilities = Place::of(header(0)).is_some()
        || (ability_columns == 0 && (0..headers.len()).any(is_measure) && rated().count() > 0);
    let mut rows = Vec::new();
    let name = filled.iter().copied().find(|&column| folded(header(column)) == "name");
    let is_character = (name.is_some() && ability_columns > 0)
        || (!lists_abilities && !is_value(cells[0]) && (labels_names(header(0)) || ability_columns > 1));
    if is_character {
        let name = name.unwrap_or(0);
        require!(!cells[name].is_empty(), "this row has nothing in its Name column");
        rows.push(Row::new(number, RowKind::Name, cells[name]));
        filled.retain(|&column| column != name);
    } else if !is_value(cells[0]) {
        require!(
            ability_columns < 2 || headers[1..].contains(&headers[0]),
            "this table has no Name column; if it has a column for each character, give each a row instead"
        );
        let keyword_column = filled
            .iter()
            .copied()
            .find(|&column| matches!(folded(header(column)).as_str(), "under" | "keyword" | "parent") && column > 0);
        let names: Vec<usize> = filled
            .iter()
            .copied()
            .filter(|&column| {
                column == 0
                    || (Place::of(header(column)).is_some_and(|place| place != Place::Notes)
                        && Some(column) != keyword_column)
            })
            .collect();
        for (place, &name) in names.iter().enumerate() {
            let next = names.get(place + 1).copied().unwrap_or(cells.len());
            let values = (name + 1..next).filter(|&column| is_value(cells[column]));
            let value = values.min_by_key(|&column| (folded(header(column)) != "total", !is_measure(column)));
            let keyword = keyword_column
                .filter(|&column| !is_value(cells[column]))
                .map(|column| format!(" (under {})", cells[column]))
                .unwrap_or_default();
            let text = value.map_or(cells[name].into(), |value| {
                format!("\"{}\": {}{keyword}", cells[name].replace('"', ""), cells[value])
            });
            rows.push(Row { is_listed: true, ..Row::new(number, RowKind::Text, text) });
            filled.retain(|&column| column != name && Some(column) != value && Some(column) != keyword_column);
        }
        let other_cells: Vec<String> =
            filled.iter().map(|&column| format!("{} {}", header(column), cells[column])).collect();
        if !other_cells.is_empty() {
            rows.push(Row::new(number, RowKind::Note, format!("{}: {}", cells[0], other_cells.join(", "))));
        }
        return Ok(rows);
    }
    for column in filled {
        let is_read = !header(column).is_empty() && (is_value(cells[column]) || Place::of(header(column)).is_some());
        let text = format!("{}: {}", header(column), cells[column]);
        rows.push(Row::new(
            number,
            if is_read { RowKind::Text } else { RowKind::Note },
            text.trim_start_matches([':', ' ']),
        ));
    }
    Ok(rows)
}
