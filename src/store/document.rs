//! What all of Riposte's RON files share: a format version first, and errors with their line.

use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

use super::Cause;
use crate::limits;

pub const FORMAT: u64 = 1;

/// Opens every file, so that any RON reader takes `target: 2` for `target: Some(2)`.
pub const PREAMBLE: &str = "#![enable(implicit_some)]\n";

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(limits::NESTING)
}

/// A value on one line, without spaces.
pub fn compact(value: &impl Serialize) -> String {
    // Nothing that Riposte stores can fail to be written: there are no floats, and nesting is fixed by the types.
    options().to_string(value).unwrap_or_default()
}

/// A value laid out over lines down to `depth`.
pub fn pretty(value: &impl Serialize, depth: usize) -> String {
    options()
        .to_string_pretty(value, ron::ser::PrettyConfig::new().depth_limit(depth).new_line("\n"))
        .unwrap_or_default()
}

/// Checks the format version, without reading past it, and then reads the rest.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Cause> {
    match version(text) {
        Ok(FORMAT) => {}
        Ok(newer) if newer > FORMAT => return Err(Cause::TooNew(newer)),
        _ if text.trim().is_empty() => return Err(Cause::at(text, 0, "the file is empty")),
        Ok(_) => return Err(Cause::at(text, 0, "there is no format 0")),
        Err(rest) => {
            return Err(Cause::at(
                text,
                text.len() - rest.len(),
                "this is not a Riposte file, which starts with (format: 1,",
            ));
        }
    }
    options().from_str(text).map_err(|error| {
        let line = error.span.end.line;
        let at_end = line >= text.trim_end().lines().count() && !text.trim_end().ends_with("\n)");
        let what = match error.code {
            ron::Error::Eof | ron::Error::ExpectedStringEnd | ron::Error::UnclosedBlockComment => {
                "the file is cut off".into()
            }
            ron::Error::Message(message) => message,
            code if at_end && !is_balanced(text) => format!("the file is cut off ({code})"),
            code => code.to_string(),
        };
        Cause::Damaged { line, what: what.chars().take(600).collect() }
    })
}

fn is_balanced(text: &str) -> bool {
    text.matches('(').count() <= text.matches(')').count()
}

/// The number in the first field, or else the text from where it should have been.
fn version(text: &str) -> Result<u64, &str> {
    let mut rest = skip_blanks(text);
    while let Some((_, after)) = rest.strip_prefix("#!").and_then(|attribute| attribute.split_once(']')) {
        rest = skip_blanks(after);
    }
    for token in ["(", "format", ":"] {
        rest = skip_blanks(rest.strip_prefix(token).ok_or(rest)?);
    }
    let digits = &rest[..rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len())];
    if digits.is_empty() { Err(rest) } else { Ok(digits.parse().unwrap_or(u64::MAX)) }
}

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
