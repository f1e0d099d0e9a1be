//! Decides whether a value starts at a given point in the text, and if so reads the item that the value belongs to.

use super::lexicon::LINKS;
use super::values::{self, Found, MINUS, SCALES, Shape};
use super::{MARKS, Named, Reader, traits, trimmed};
use crate::notation::scan;
use crate::sheet::{Ratings, Scale};
use crate::words::excerpt;

impl Reader<'_> {
    /// Reads the value at the start of `here`. In typed text, the value may be on a scale that the rules do not use,
    /// provided that nothing follows it or it is unmistakable.
    fn value(self, here: &str) -> Option<(Found, &str)> {
        let can_follow_value = |rest: &str| match rest.chars().next() {
            None | Some(' ' | '\t' | '(' | '[' | '^') => true,
            Some('.') => !rest[1..].starts_with(char::is_alphanumeric),
            Some(next) => next.is_uppercase() && !self.is_typed(),
        };
        let read_on = |scale| values::take(here, scale, self.manner).filter(|(_, rest)| can_follow_value(rest));
        let is_clear = |(found, rest): &(Found, &str)| {
            rest.is_empty() || (found.shape == Shape::Unmistakable && self.rules.scale() != Scale::Unrated)
        };
        read_on(self.rules.scale())
            .or_else(|| SCALES.into_iter().filter(|_| self.is_typed()).filter_map(read_on).find(is_clear))
    }

    /// If a value starts at the beginning of `here`, returns the item that has `before` as its name, and the text after
    /// that item. `is_first` says whether this would be the first item in its piece, which is the only item that may
    /// lack a name.
    pub(super) fn named_at<'t>(self, before: &str, here: &'t str, is_first: bool) -> Option<(Named, &'t str)> {
        let scale = self.rules.scale();
        let last = before.chars().next_back().unwrap_or(' ');
        let in_number = before.trim_end_matches(['.', ':', '-']).ends_with(|mark: char| mark.is_ascii_digit());
        let can_start = match last {
            _ if last.is_whitespace() => true,
            // The point in `Colt .45` is part of the name, not a leader dot.
            '.' if before.rsplit(' ').next() == Some(".") && !before.ends_with(". .") => false,
            ':' | '=' | '.' | '…' | '—' | '-' | '"' | '”' => !in_number,
            _ if self.is_typed() => false,
            // A dash that leads to a rating, as in `Ride-17`, is not a minus sign.
            _ => {
                !in_number && (here.starts_with(['+', '^', '(']) || (scale == Scale::Fudge && here.starts_with(MINUS)))
            }
        };
        if !can_start || (here.starts_with(MINUS) && before.ends_with(MINUS)) {
            return None;
        }
        let has_leader = before.trim_end().ends_with([':', '=', '.', '…', '—']) || before.trim_end().ends_with(MINUS);
        let mut remarks = Vec::new();
        let (mut found, mut rest) = match scan::bracket(here) {
            // The bracket is not the item's value in `Sword (2): Good` or in `Good (+1) Sword`.
            Some((_, rest)) if self.value(trimmed(rest)).is_some() || values::whole(before, scale).is_some() => {
                return None;
            }
            Some((inside, rest)) => (values::whole(inside, scale)?, rest),
            None => self.custom_level_word(before, here, &mut remarks).or_else(|| self.value(here))?,
        };
        let ends_in_bracket = here[..here.len() - rest.len()].ends_with([')', ']']);
        let name = trimmed(before);
        // A name such as `.45 Pistol` keeps its leading point.
        let name = before
            .trim_start()
            .get(..name.len() + 1)
            .filter(|whole| whole.strip_prefix('.') == Some(name))
            .unwrap_or(name);
        let mut named = Named { has_leader, remarks, ..self.phrase(name) };
        if !self.is_typed() {
            named.name = named.name.strip_prefix("and ").unwrap_or(&named.name).into();
        }
        rest = self.take_suffixes(&mut named, rest);
        let ahead = trimmed(rest);
        let ahead = scan::bracket(ahead).map_or(ahead, |(inside, _)| inside);
        // The item runs on if it is followed by more text that is not a trait.
        let runs_on = !ahead.is_empty() && traits::split(ahead, self.rules, self.manner).is_none();
        // A value is loose if nothing in the way it is written sets it apart from ordinary words.
        let is_loose = found.shape != Shape::Unmistakable && !has_leader && !named.is_quoted && !ends_in_bracket;
        // Decide whether the supposed value is really part of a name or a sentence.
        let is_ordinary_text = match found.shape {
            _ if named.name.is_empty() => runs_on || !is_first,
            _ if is_loose && LINKS.ends(&named.name) && (runs_on || !self.is_typed()) => true,
            _ if runs_on && found.is_count() => true,
            // A number followed by a lower-case word, as in `12 marks`, is a quantity.
            Shape::Number => {
                runs_on
                    && ahead.starts_with(char::is_lowercase)
                    && before.contains(char::is_uppercase)
                    && !self.is_typed()
            }
            // In `Two-Handed Great Sword: Good`, Great is part of the name.
            Shape::Word => runs_on && ((is_loose && ahead.contains(':')) || last == '-'),
            Shape::Unmistakable => false,
        };
        if is_ordinary_text {
            return None;
        }
        if is_loose && runs_on && found.shape == Shape::Word {
            let why = format!("{} runs on into other words, so its level may be part of a name.", excerpt(&named.name));
            found.doubt = found.doubt.or(Some((why, vec![Ratings::default()])));
        }
        Some((Named { found: Some(found), ..named }, rest))
    }

    /// Reads a level such as the one in `Tail: Impressive (+4)`, where the word is not on the ladder and the bracket
    /// gives the level. The word is kept as a remark.
    fn custom_level_word<'t>(self, before: &str, here: &'t str, remarks: &mut Vec<String>) -> Option<(Found, &'t str)> {
        if self.rules.scale() != Scale::Fudge || self.is_typed() || !before.ends_with(": ") {
            return None;
        }
        let (word, bracket) = here.split_at(here.bytes().take(30).position(|byte| byte == b'(')?);
        let (inside, rest) = scan::bracket(bracket).filter(|(inside, _)| inside.contains(['+', '-']))?;
        let is_word = word.chars().all(|mark| mark.is_alphabetic() || mark == ' ') && !values::is_value(word);
        let found = values::whole(inside, Scale::Fudge).filter(|found| is_word && found.doubt.is_none())?;
        remarks.push(word.trim().into());
        Some((Found { shape: Shape::Unmistakable, ..found }, rest))
    }

    /// Moves the edge, the marks and the brackets that follow a value into `named`, and returns the text after them.
    fn take_suffixes<'t>(self, named: &mut Named, mut rest: &'t str) -> &'t str {
        loop {
            let ahead = rest.trim_start();
            let (word, after) = ahead.split_once(char::is_whitespace).unwrap_or((ahead, ""));
            let edge = |text: &'t str| match text.split_at_checked("edge".len()) {
                Some((edge, number)) if edge.eq_ignore_ascii_case("edge") => {
                    values::rank(number.trim_start_matches([':', ' ']))
                }
                _ => values::rank(text.strip_prefix('^')?.trim_start()),
            };
            let ends_word = |(_, left): &(i16, &str)| !left.starts_with(char::is_alphanumeric);
            rest = match scan::bracket(ahead) {
                Some((inside, after)) => {
                    match edge(inside) {
                        Some((rank, "")) => named.edge = Some(rank),
                        _ if self.is_typed() && traits::split(inside, self.rules, self.manner).is_some() => {
                            return rest;
                        }
                        _ => named.remarks.push(inside.into()),
                    }
                    after
                }
                None if self.is_typed() && MARKS.contains(&word) => {
                    named.marks.push(word.into());
                    after
                }
                None => match edge(ahead).filter(ends_word) {
                    Some((rank, after)) => {
                        named.edge = Some(rank);
                        after
                    }
                    None => return rest,
                },
            };
        }
    }
}
