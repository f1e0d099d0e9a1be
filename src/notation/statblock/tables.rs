//! Tables, whether in Markdown, with tabs or as CSV, rewritten as the rows of plain stat blocks.

use super::rows::{Place, Row, RowKind};
use crate::notation::items::lexicon::{self, CASTS, MEASURES};
use crate::notation::items::values::is_value;
use crate::refusal::Result;
use crate::words::{folded, integer};

fn is_head(cells: &[&str]) -> bool {
    let is_label = |cell: &&str| {
        cell.len() <= 60 && !cell.contains(':') && !is_value(cell) && !cell.rsplit(' ').next().is_some_and(is_value)
    };
    cells.iter().filter(|cell| !cell.is_empty()).count() > 1 && cells.iter().all(is_label)
}

/// If `text` is CSV, its records, each with its line's number and a tab between its cells.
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
fn whole(cell: &str) -> &str {
    let number = cell.split_once(['.', ',']).filter(|(number, zeros)| {
        integer(number).is_some() && !zeros.is_empty() && zeros.len() < 3 && zeros.bytes().all(|digit| digit == b'0')
    });
    number.map_or(cell, |(number, _)| number)
}

fn records(text: &str, delimiter: u8, skips_a_line: bool) -> Option<Vec<(usize, String)>> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    let records: Vec<_> =
        reader.from_reader(text.as_bytes()).into_records().skip(skips_a_line.into()).collect::<Result<_, _>>().ok()?;
    let filled: Vec<Vec<&str>> = records
        .iter()
        .map(|one| one.iter().map(whole).collect::<Vec<_>>())
        .filter(|one| !one.concat().is_empty())
        .collect();
    let is_table = |pair: &[Vec<&str>]| {
        is_head(&pair[0])
            && pair[1].len() <= pair[0].len()
            && pair[1].len() > 1
            && pair[1].iter().any(|cell| is_value(cell))
    };
    let line = |record: &csv::StringRecord| {
        let start = record.position().map_or(0, |position| position.line() as usize);
        let cells: Vec<String> = record.iter().map(|cell| cell.replace(['\t', '|', '\r', '\n'], " ")).collect();
        (start, format!("|{}|", cells.join("|")))
    };
    (skips_a_line || filled.windows(2).take(6).any(is_table)).then(|| records.iter().map(line).collect())
}

pub fn unfold(rows: Vec<Row>) -> Result<Vec<Row>> {
    let (mut plain, mut heads): (Vec<Row>, Vec<&str>) = (Vec::new(), Vec::new());
    let mut head_row: Option<usize> = None;
    for row in &rows {
        let cells: Vec<&str> = row.text.split('\t').map(whole).collect();
        let is_body = !heads.is_empty() && cells.len() > 1 && cells.len() <= heads.len() + 1;
        let has_value = cells.iter().any(|cell| is_value(cell));
        if row.kind != RowKind::Text {
            plain.push(row.clone());
        } else if is_body
            && (has_value || (head_row.is_none() && Place::of(cells[0]).is_none() && !CASTS.covers(cells[0])))
        {
            // A single row of ratings under ability names is one character. Several rows need a column that tells them
            // apart.
            require!(
                head_row.is_some()
                    || !is_value(cells[0])
                    || heads.iter().any(|head| CASTS.covers(head) || Place::of(head).is_some())
                    || MEASURES.is_in(heads[0]),
                "line {}: this table has no Name column, so its rows cannot be told apart",
                row.number
            );
            // The header of a table of abilities may say which section they belong in.
            if let Some(head) = head_row.take().and_then(|head| plain.get_mut(head)) {
                head.kind = Place::of(heads[0])
                    .filter(|_| !heads.iter().any(|head| folded(head) == "name"))
                    .filter(|&place| place != Place::RATED || heads[0].ends_with('s'))
                    .map_or(RowKind::Blank, RowKind::Heading);
                head.text = heads[0].into();
            }
            plain.extend(under(&heads, &cells, row.number).map_err(|cause| refusal!("line {}: {cause}", row.number))?);
        } else {
            (heads, head_row) = if is_head(&cells) { (cells, Some(plain.len())) } else { (Vec::new(), None) };
            plain.push(row.clone());
        }
    }
    Ok(plain)
}

/// Rewrites one row of a table. The row is a character, some abilities with their ratings, or a rating for each column.
fn under(heads: &[&str], cells: &[&str], number: usize) -> Result<Vec<Row>> {
    let head = |column: usize| heads.get(column).copied().unwrap_or_default();
    let mut filled: Vec<usize> =
        (0..cells.len()).filter(|&column| cells[column].contains(char::is_alphanumeric)).collect();
    let is_named = |head: &str| head.is_empty() || CASTS.covers(head);
    let is_measure = |column: usize| MEASURES.is_in(head(column));
    let rated = || filled.iter().copied().filter(|&column| is_value(cells[column]));
    let is_ability = |&column: &usize| {
        !is_measure(column) && !lexicon::FACTS.covers(head(column)) && !lexicon::TALLIES.ends(head(column))
    };
    let by_head = rated().filter(is_ability).count();
    let lists_abilities =
        Place::of(head(0)).is_some() || (by_head == 0 && (0..heads.len()).any(is_measure) && rated().count() > 0);
    let mut rows = Vec::new();
    let name = filled.iter().copied().find(|&column| folded(head(column)) == "name");
    let is_character = (name.is_some() && by_head > 0)
        || (!lists_abilities && !is_value(cells[0]) && (is_named(head(0)) || by_head > 1));
    if is_character {
        let name = name.unwrap_or(0);
        require!(!cells[name].is_empty(), "this row has nothing in its Name column");
        rows.push(Row::new(number, RowKind::Name, cells[name]));
        filled.retain(|&column| column != name);
    } else if !is_value(cells[0]) {
        require!(
            by_head < 2 || heads[1..].contains(&heads[0]),
            "this table has no Name column; if it has a column for each character, give each a row instead"
        );
        let under = filled
            .iter()
            .copied()
            .find(|&column| matches!(folded(head(column)).as_str(), "under" | "keyword" | "parent") && column > 0);
        let names: Vec<usize> = filled
            .iter()
            .copied()
            .filter(|&column| {
                column == 0
                    || (Place::of(head(column)).is_some_and(|place| place != Place::Notes) && Some(column) != under)
            })
            .collect();
        for (place, &name) in names.iter().enumerate() {
            let next = names.get(place + 1).copied().unwrap_or(cells.len());
            let values = (name + 1..next).filter(|&column| is_value(cells[column]));
            let value = values.min_by_key(|&column| (folded(head(column)) != "total", !is_measure(column)));
            let keyword = under
                .filter(|&column| !is_value(cells[column]))
                .map(|column| format!(" (under {})", cells[column]))
                .unwrap_or_default();
            let text = value.map_or(cells[name].into(), |value| {
                format!("\"{}\": {}{keyword}", cells[name].replace('"', ""), cells[value])
            });
            rows.push(Row { is_listed: true, ..Row::new(number, RowKind::Text, text) });
            filled.retain(|&column| column != name && Some(column) != value && Some(column) != under);
        }
        let rest: Vec<String> = filled.iter().map(|&column| format!("{} {}", head(column), cells[column])).collect();
        rows.extend(
            (!rest.is_empty()).then(|| Row::new(number, RowKind::Note, format!("{}: {}", cells[0], rest.join(", ")))),
        );
        return Ok(rows);
    }
    for column in filled {
        let is_read = !head(column).is_empty() && (is_value(cells[column]) || Place::of(head(column)).is_some());
        let text = format!("{}: {}", head(column), cells[column]);
        rows.push(Row::new(
            number,
            if is_read { RowKind::Text } else { RowKind::Note },
            text.trim_start_matches([':', ' ']),
        ));
    }
    Ok(rows)
}
