//! What all of Riposte's RON files share: a header with the format and the kind, and errors with their line.

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use ron::value::RawValue;
use serde::{Deserialize, Serialize};

use crate::limits;
use crate::refusal::Refusal;
use crate::store::{Cause, FileKind};

/// The format that is written.
pub const LATEST: u64 = 3;

/// The first line of every file. It makes any RON reader take `target: "Meg"` for `target: Some("Meg")`.
pub const PREAMBLE: &str = "#![enable(implicit_some)]\n";

/// A parser's message can quote the file, so it is cut to this length.
const MOST_MESSAGE_CHARS: usize = 600;

/// Which set of stored types a file is parsed into.
pub enum Version {
    One,
    /// Format 2 and every later format are read into the same types.
    TwoOrLater,
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(limits::NESTING)
}

/// Appends a value to `text` as one line of RON, followed by a comma.
pub fn write_line(text: &mut String, value: &impl Serialize) {
    // Nothing that Riposte stores can fail to be written: there are no floats, and nesting is fixed by the types.
    let write = |text: &mut String, config: PrettyConfig| {
        let _ = options().to_writer_pretty(text, value, config.depth_limit(0));
    };
    // Escaping is a large part of the time that a save takes, and few lines need it. So the line is first written
    // without escapes, and written again only if it has a control character.
    let start = text.len();
    write(text, PrettyConfig::new().escape_strings(false));
    // Unlike `any`, this fold has no early exit, so the compiler can check many bytes at once.
    let has_control = text[start..].bytes().fold(false, |found, byte| found | byte.is_ascii_control());
    if has_control {
        text.truncate(start);
        write(text, PrettyConfig::new().escape_strings(true));
    }
    text.push_str(",\n");
}

/// Writes a value as RON, spread over several lines down to a nesting of `depth`.
pub fn pretty(value: &impl Serialize, depth: usize) -> String {
    options().to_string_pretty(value, PrettyConfig::new().depth_limit(depth).new_line("\n")).unwrap_or_default()
}

/// The number of the format that a file says it is in.
pub fn number(text: &str) -> Option<u64> {
    format_field(text).ok().map(|(number, _)| number)
}

/// Checks the format and the kind, without reading past them.
pub fn check_header(text: &str, wanted: FileKind) -> Result<Version, Cause> {
    let damaged = |rest: &str, what| Err(Cause::at(text, text.len() - rest.len(), what));
    match format_field(text) {
        _ if text.trim().is_empty() => damaged(text, "the file is empty"),
        Err(rest) => damaged(rest, "this is not a Riposte file, which starts with (format: 3,"),
        Ok((0, rest)) => damaged(rest, "there is no format 0"),
        Ok((1, _)) => Ok(Version::One),
        Ok((2..=LATEST, rest)) => match kind_field(rest) {
            Ok(found) if found == wanted => Ok(Version::TwoOrLater),
            Ok(found) => Err(Cause::WrongKind { found, wanted }),
            Err(rest) => damaged(
                rest,
                "after the format comes kind: Encounter, kind: Campaign, kind: Roster or kind: HouseRules",
            ),
        },
        Ok((found, _)) => Err(Cause::TooNew { found, latest: LATEST }),
    }
}

/// Reads a file whose header has been checked.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str, wanted: FileKind) -> Result<T, Cause> {
    options().from_str(text).map_err(|error| {
        // A file of format 1 does not state its kind, so the kind is guessed from its fields.
        if number(text) == Some(1)
            && let Some(found) = Outline::of(text).and_then(|outline| outline.kind())
            && found != wanted
        {
            return Cause::WrongKind { found, wanted };
        }
        let line = error.span.end.line;
        // Riposte puts the closing bracket on a line of its own.
        let lacks_its_end = line >= text.trim_end().lines().count() && !text.trim_end().ends_with("\n)");
        let what = match error.code {
            ron::Error::Eof | ron::Error::ExpectedStringEnd | ron::Error::UnclosedBlockComment => {
                "the file is cut off".into()
            }
            ron::Error::Message(message) => message,
            code if lacks_its_end => format!("the file may be cut off ({code})"),
            code => code.to_string(),
        };
        Cause::Damaged { line, what: what.chars().take(MOST_MESSAGE_CHARS).collect() }
    })
}

/// Returns the text after `tokens`. If a token is missing, the error is the text from where it should have been.
fn expect<'a>(text: &'a str, tokens: [&str; 3]) -> Result<&'a str, &'a str> {
    tokens.into_iter().try_fold(skip_blanks(text), |rest, token| rest.strip_prefix(token).map(skip_blanks).ok_or(rest))
}

/// Returns the number in the `format` field, which comes first, and the text after it. The error is the text from where
/// the field should have been.
fn format_field(text: &str) -> Result<(u64, &str), &str> {
    let mut rest = skip_blanks(text);
    while let Some((_, after)) = rest.strip_prefix("#!").and_then(|attribute| attribute.split_once(']')) {
        rest = skip_blanks(after);
    }
    let rest = expect(rest, ["(", "format", ":"])?;
    let (digits, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    if digits.is_empty() { Err(rest) } else { Ok((digits.parse().unwrap_or(u64::MAX), after)) }
}

/// Reads the `kind` field, which follows the format. The error is the text from where the field went wrong.
fn kind_field(text: &str) -> Result<FileKind, &str> {
    let rest = expect(text, [",", "kind", ":"])?;
    match rest.split(|c: char| !c.is_alphanumeric()).next() {
        Some("Encounter") => Ok(FileKind::Encounter),
        Some("Campaign") => Ok(FileKind::Campaign),
        Some("Roster") => Ok(FileKind::Roster),
        Some("HouseRules") => Ok(FileKind::HouseRules),
        Some("RecentFiles") => Ok(FileKind::RecentFiles),
        _ => Err(rest),
    }
}

/// Returns the text after any leading white space and comments.
fn skip_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let comment =
            |(open, close): (&str, &str)| Some(text.strip_prefix(open)?.split_once(close).map_or("", |(_, rest)| rest));
        match [("//", "\n"), ("/*", "*/")].into_iter().find_map(comment) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

/// A part of a file, by which to find the line of a value that parses but is then refused. An index counts from 0.
#[derive(Clone, Copy)]
pub enum Place {
    Title,
    Notes,
    Sides,
    Cast,
    Entrant(usize),
    Opening,
    Step(usize),
    Entry(usize),
    Party(usize),
    Character(usize),
    Nights,
}

/// The unparsed text of each top-level field of a file, of any kind and format. It is read only after an error, to find
/// the error's line or the file's kind.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Outline<'a> {
    title: Option<&'a RawValue>,
    notes: Option<&'a RawValue>,
    sides: Option<&'a RawValue>,
    cast: Option<&'a RawValue>,
    opening: Option<&'a RawValue>,
    steps: Option<&'a RawValue>,
    entries: Option<&'a RawValue>,
    parties: Option<&'a RawValue>,
    list: Option<&'a RawValue>,
    characters: Option<&'a RawValue>,
    nights: Option<&'a RawValue>,
}

/// The unparsed text of the item at `index` in a list.
fn item(list: Option<&RawValue>, index: usize) -> Option<&RawValue> {
    options().from_str::<Vec<&RawValue>>(list?.get_ron()).ok()?.get(index).copied()
}

impl<'a> Outline<'a> {
    fn of(text: &'a str) -> Option<Self> {
        options().from_str(text).ok()
    }

    /// Guesses the kind of a file of format 1 from the fields that it has.
    fn kind(&self) -> Option<FileKind> {
        let has_paths = item(self.list, 0).is_some_and(|first| skip_blanks(first.get_ron()).starts_with('"'));
        if self.cast.is_some() {
            Some(FileKind::Encounter)
        } else if self.entries.is_some() {
            Some(FileKind::Roster)
        } else if has_paths {
            Some(FileKind::RecentFiles)
        } else if self.list.is_some() {
            Some(FileKind::HouseRules)
        } else {
            None
        }
    }

    fn find(&self, place: Place) -> Option<&'a RawValue> {
        match place {
            Place::Title => self.title,
            Place::Notes => self.notes,
            Place::Sides => self.sides.or(self.cast),
            Place::Cast => self.cast,
            Place::Entrant(index) => item(self.cast, index),
            Place::Opening => self.opening,
            Place::Step(index) => item(self.steps, index),
            Place::Entry(index) => item(self.entries, index),
            Place::Party(index) => item(self.parties, index),
            Place::Character(index) => item(self.characters, index),
            Place::Nights => self.nights,
        }
    }
}

/// Turns a refusal into a [`Cause::Damaged`] at the line on which `place` starts in `text`.
pub fn damage_at(text: &str, place: Place, cause: Refusal) -> Cause {
    let part = Outline::of(text).and_then(|outline| outline.find(place));
    // The part is a slice of `text`, so the difference between their addresses is its offset.
    let offset = part.map(|part| skip_blanks(part.get_ron()).as_ptr().addr().saturating_sub(text.as_ptr().addr()));
    Cause::at(text, offset.unwrap_or(0), cause)
}
