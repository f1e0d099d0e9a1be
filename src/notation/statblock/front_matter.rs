//! Reads *front matter*, which is the YAML between two `---` lines at the top of a Markdown note. The name, the ratings
//! and the fields with known headings are read, and any other field goes into the sheet's notes.

use yaml_rust2::parser::{Event, Parser};

use super::rows::{Place, Row, RowKind};
use crate::notation::items::lexicon::{FIGHTING, MEASURES, WEAPONS};
use crate::notation::items::values::{self, SCALES, Shape};
use crate::refusal::Result;
use crate::words::{capitalised, folded};

/// A YAML mapping or list whose end has not been reached yet.
struct Container {
    is_mapping: bool,
    /// In a mapping, the key whose value is being read.
    key: Option<String>,
}

/// Returns the rows of the front matter, and how many of `lines` it takes up.
pub fn read(lines: &[&str]) -> Result<(Vec<Row>, usize)> {
    let is_fence = |line: &&str| line.trim_matches(['\u{feff}', ' ']) == "---";
    let is_key = |line: &&str| line.split_once(':').is_some_and(|(key, _)| !key.contains(' '));
    let opens = lines.first().is_some_and(is_fence) && lines.get(1).is_some_and(is_key);
    let length = match lines.iter().skip(1).position(is_fence) {
        Some(length) if opens => length,
        _ => return Ok((Vec::new(), 0)),
    };
    let yaml = lines[1..=length].join("\n");
    let mut parser = Parser::new_from_str(&yaml);
    let mut open: Vec<Container> = Vec::new();
    let mut rows = Vec::new();
    let mut pending_name = String::new();
    loop {
        let (event, mark) = parser.next_token().map_err(|cause| {
            refusal!("line {}: the front matter is not YAML: {}", cause.marker().line() + 1, cause.info())
        })?;
        match event {
            Event::StreamEnd => return Ok((rows, length + 2)),
            Event::MappingStart(..) | Event::SequenceStart(..) => {
                open.push(Container { is_mapping: matches!(event, Event::MappingStart(..)), key: None });
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => _ = open.pop(),
            Event::Scalar(text, ..) => {
                if let Some(Container { is_mapping: true, key: key @ None }) = open.last_mut() {
                    *key = Some(text.replace('_', " "));
                    continue;
                }
                let keys: Vec<&str> = open.iter().take(8).filter_map(|container| container.key.as_deref()).collect();
                let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
                rows.extend(
                    field(&keys, &text, &mut pending_name)
                        .into_iter()
                        .map(|(kind, text)| Row::new(mark.line() + 1, kind, text)),
                );
            }
            _ => {}
        }
        // A value has ended, so the next scalar in a mapping is a key again.
        if let Some(container) = open.last_mut() {
            container.key = None;
        }
    }
}

/// Turns one YAML value into rows. `keys` is the path to the value, from the outermost key. `pending_name` holds the
/// name from `- name: Sword` until the rating for that name is reached.
fn field(keys: &[&str], text: &str, pending_name: &mut String) -> Vec<(RowKind, String)> {
    let Some(&key) = keys.last() else { return Vec::new() };
    if text.is_empty() {
        return Vec::new();
    }
    let heading = keys.iter().find_map(|&key| Some((RowKind::RunIn(Place::of(key)?), capitalised(key))));
    let is_plain_rating =
        SCALES.into_iter().filter_map(|scale| values::whole(text, scale)).any(|found| found.shape != Shape::Number);
    let is_ability = key.starts_with(char::is_uppercase) || WEAPONS.is_in(key) || FIGHTING.is_in(key);
    let row = match folded(key).as_str() {
        "name" if heading.is_none() && keys.len() == 1 => return vec![(RowKind::Name, text.into())],
        "name" if heading.is_some() => {
            *pending_name = text.into();
            return Vec::new();
        }
        _ if MEASURES.covers(key) && !pending_name.is_empty() => format!("{}: {text}", std::mem::take(pending_name)),
        _ if values::is_value(text) && (heading.is_some() || is_plain_rating || is_ability) => {
            format!("{}: {text}", capitalised(key))
        }
        _ if Place::of(key).is_some() => text.into(),
        _ => return vec![(RowKind::Note, format!("{key}: {text}"))],
    };
    heading.into_iter().chain([(RowKind::Text, row)]).collect()
}
