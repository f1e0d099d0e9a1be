//! Works out what each row is, where one stat block ends and the next begins, and which scale each is written in.
//!
//! A text is taken to describe one character unless it clearly has several.

use std::collections::HashSet;

use super::plain;
use super::rows::{Place, Row, RowKind, Verdict};
use crate::notation::items::lexicon::{self, FACTS, LINKS, PARTICLES, PROSE, TALLIES};
use crate::notation::items::values::{self, SCALES, Shape, Value};
use crate::notation::items::{Item, Manner, Named, Reader};
use crate::notation::{cast, scan};
use crate::rules::{Preset, Rules};
use crate::sheet::{Scale, SectionKind};
use crate::words::folded;

/// How many rows under a title are looked at, to see whether it names another character.
const LOOK_AHEAD: usize = 60;

pub struct Block<'a> {
    pub rows: &'a [Row],
    /// The index of the row, if any, that has both the block's name and its items, as `Name: items` or `Name (items)`.
    pub one_line: Option<usize>,
    /// Rules for reading the scale that the block is written in.
    pub rules: Rules,
    /// The level of the Markdown headings that give the names, if the text has several.
    pub level: usize,
}

pub fn is_prose(name: &str) -> bool {
    let words = lexicon::words(name).count();
    let is_verbal = |(place, word): (usize, &str)| {
        PROSE.has(word) && (word.starts_with(char::is_lowercase) || (place == 0 && words > 2))
    };
    words > 8 || lexicon::words(name).enumerate().any(is_verbal) || (name.contains(". ") && name.len() > 30)
}

/// Whether a name with a value is an ability or a rank, and not a fact or a scrap of a sentence.
pub fn counts(named: &Named) -> bool {
    let (Some(found), name) = (&named.found, named.name.as_str()) else { return false };
    let is_fact = name.split([',', ':']).any(|part| FACTS.covers(part.trim_end_matches(char::is_numeric)))
        || TALLIES.ends(name)
        || name.starts_with(|first: char| first.is_ascii_digit() && !name.contains(['H', 'h']));
    let fits = name.contains(char::is_alphabetic) && crate::limits::name("", name).is_ok();
    fits && match found.shape {
        _ if named.is_quoted => true,
        Shape::Number => !(is_fact || found.is_count() || is_prose(name) || LINKS.ends(name)),
        Shape::Word => !(is_prose(name) || TALLIES.ends(name.trim_end_matches(|mark: char| !mark.is_alphabetic()))),
        Shape::Unmistakable => lexicon::words(name).count() <= 12 && !(is_prose(name) && LINKS.ends(name)),
    }
}

fn abilities(text: &str, rules: &Rules) -> Vec<Named> {
    let is_ability =
        |named: &Named| counts(named) && !matches!(named.found.as_ref().map(|found| found.value), Some(Value::Rank(_)));
    let named = |item| if let Item::Named(named) = item { Some(named).filter(is_ability) } else { None };
    Reader { rules, manner: Manner::Pasted }.list(text).into_iter().filter_map(named).collect()
}

/// The name and the list of `Name: list`, `Name (list)` or `Name - list`.
pub fn head_and_list(text: &str) -> Option<(&str, &str)> {
    let bracketed = || {
        text.find('(')
            .and_then(|at| Some((text[..at].trim(), scan::bracket(&text[at..]).filter(|(_, rest)| rest.len() < 2)?.0)))
    };
    let is_rated = |name: &str| name.rsplit(' ').next().is_some_and(values::is_value) && !text.contains(':');
    let dashed = || {
        let parts = text.split_once(" - ").or_else(|| text.split_once(" — "));
        parts.filter(|(name, list)| Place::of(name).is_none() && list.contains(',') && !values::starts(list))
    };
    scan::at_colon(text)
        .or_else(dashed)
        .or_else(bracketed)
        .filter(|(name, _)| is_title(name) && !is_rated(name) && !FACTS.covers(name))
}

pub fn is_title(text: &str) -> bool {
    text.contains(char::is_alphabetic)
        && text.chars().count() <= 80
        && !text.ends_with(['.', '!', '?'])
        && !text.contains([':', ';'])
        && !is_prose(text)
}

/// Whether every word of a name but the particles has a capital. A script without capitals always passes.
pub fn is_capitalised(name: &str) -> bool {
    !name.starts_with(char::is_lowercase)
        && name.split(' ').all(|word| !word.starts_with(char::is_lowercase) || PARTICLES.has(word))
}

/// The name in a line such as `2.4 — Hesk, Warden of the Weir`.
pub fn name_in(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(|mark: char| mark.is_ascii_digit() || ".)—- ".contains(mark));
    let name = text
        .split(['(', ',', '—'])
        .next()?
        .split(" - ")
        .next()?
        .trim()
        .trim_end_matches(':')
        .trim_matches(['"', '“', '”']);
    // `Guard 2` is a name, and `Raised 1412` is not.
    let unnumbered = name.strip_suffix(['1', '2', '3', '4']).filter(|rest| rest.ends_with(' ')).unwrap_or(name);
    (is_title(name) && !unnumbered.contains(char::is_numeric)).then_some(name)
}

/// Picks the scale on which the most abilities are found. The `wanted` scale wins unless another finds more than twice
/// as many.
fn likeliest(found: &[[Vec<Named>; 3]], wanted: Scale) -> Scale {
    let rated = |scale: Scale| {
        found.iter().flat_map(move |row| &row[scale as usize]).filter(|named| !named.ratings().is_empty())
    };
    let has_words =
        rated(Scale::Fudge).any(|named| named.found.as_ref().is_some_and(|found| found.shape != Shape::Number));
    let weight = |scale: Scale| match rated(scale).map(|named| 1 + usize::from(named.is_sure())).sum::<usize>() {
        // Bare signs, as in `Track +1`, are Fudge levels only where no d20 rating is beyond doubt.
        _ if scale == Scale::Fudge && !has_words && rated(Scale::D20).any(Named::is_sure) => 0,
        total if scale == wanted && total > 0 => total * 2 + 1,
        total => total,
    };
    SCALES.into_iter().max_by_key(|&scale| weight(scale)).filter(|&scale| weight(scale) > 0).unwrap_or(wanted)
}

/// What has been found so far in the block that is being gathered.
#[derive(Default)]
struct Open {
    abilities: HashSet<String>,
    /// The Markdown level of the block's name, once it has one.
    named: Option<usize>,
    /// The heading that came straight after the block's name.
    first_heading: Option<String>,
    /// Whether the block's section headings are at the same level as its name.
    has_level_headings: bool,
    has_flaws: bool,
    titles: usize,
    one_line: Option<usize>,
}

fn heads_flaws(row: &Row) -> bool {
    matches!(row.kind, RowKind::Heading(place) | RowKind::RunIn(place) if place == Place::Section(SectionKind::Flaws))
}

pub fn split<'a>(rows: &'a [Row], wanted: &Rules) -> Vec<Block<'a>> {
    let reading = |scale| if scale == wanted.scale() { wanted.clone() } else { Rules::new(Preset::reading(scale)) };
    let readers = SCALES.map(reading);
    let on_each = |text: &str| readers.each_ref().map(|rules| abilities(text, rules));
    let clues = |row: &Row| match (row.kind, head_and_list(&row.text)) {
        (RowKind::Text, Some((_, list)))
            if row.text.ends_with(')') && !row.text.contains(':') && list.contains(' ') =>
        {
            on_each(list)
        }
        (RowKind::Text, _) => on_each(&row.text),
        _ => Default::default(),
    };
    let found: Vec<[Vec<Named>; 3]> = rows.iter().map(clues).collect();
    let usual = likeliest(&found, wanted.scale());
    let names = |index: usize| {
        let on =
            |scale: Scale| found[index][scale as usize].iter().filter(move |named| scale == usual || named.is_sure());
        SCALES.into_iter().flat_map(on).map(|named| folded(&named.name)).collect::<Vec<_>>()
    };
    let names: Vec<Vec<String>> = (0..rows.len()).map(names).collect();
    let is_set_off = |index: usize| index == 0 || rows[index - 1].kind == RowKind::Blank || rows[index].level > 0;
    let is_title = |index: usize| {
        let row: &Row = &rows[index];
        row.kind == RowKind::Text
            && row.told_section().is_none()
            && names[index].is_empty()
            && !row.is_listed
            && !row.text.ends_with('.')
            && name_in(&row.text).is_some_and(is_capitalised)
    };
    // If a row could be a whole character, this gives two flags: whether it has a count, a trait or a rank, which a
    // list of one character's abilities seldom has; and whether it names any ability.
    let one_line = |index: usize| {
        let (name, list) = head_and_list(&rows[index].text)
            .filter(|_| rows[index].kind == RowKind::Text && rows[index].told_section().is_none())?;
        let items = Reader { rules: &reading(usual), manner: Manner::Pasted }.list(list);
        let is_ranked = |named: &Named| {
            named.edge.is_some() || named.found.as_ref().is_some_and(|found| matches!(found.value, Value::Rank(_)))
        };
        let is_cast_like = cast::count_and_name(name).is_ok_and(|(count, _)| count.is_some())
            || items.iter().any(|item| if let Item::Named(named) = item { is_ranked(named) } else { true });
        let is_named = !list.split(',').next().is_some_and(values::is_value)
            && (on_each(list).iter().flatten().any(|named| !named.is_led || named.is_sure())
                || usual == Scale::Unrated);
        let is_bare = list.split(',').next().is_some_and(values::is_value)
            && rows[index].text.contains(':')
            && !names[index].is_empty();
        // When in doubt the text is one sheet, so a line counts as a character only if it plainly is one.
        let is_plain = is_cast_like
            || usual == Scale::Unrated
            || [list.to_owned(), format!("Name {list}")]
                .iter()
                .any(|list| readers.iter().any(|rules| plain::count_ratings(list, rules) > Some(0)));
        ((is_named || is_bare) && is_plain).then_some((is_cast_like, is_named))
    };
    let first = rows.iter().find(|row| row.kind != RowKind::Blank);
    let is_a_cast = first.is_some_and(|row| row.kind == RowKind::Note && super::rows::heads_a_cast(&row.text));
    // Whether the rows under a title start a new character: they repeat the first heading, list flaws again, or have
    // much the same abilities.
    let starts_over = |index: usize, open: &Open| {
        let ahead = (index + 1..rows.len())
            .take(LOOK_AHEAD)
            .take_while(|&next| rows[next].kind != RowKind::Name && !(is_title(next) && is_set_off(next)));
        let heading = ahead.clone().find(|&next| {
            matches!(rows[next].kind, RowKind::Heading(_) | RowKind::RunIn(_)) || !names[next].is_empty()
        });
        let has_flaws_again = open.has_flaws && ahead.clone().any(|next| heads_flaws(&rows[next]));
        let all: Vec<&String> = ahead.flat_map(|next| &names[next]).collect();
        let repeats = all.iter().filter(|name| open.abilities.contains(**name)).count();
        let is_same_heading = heading.is_some_and(|next| open.first_heading == Some(folded(&rows[next].text)));
        let is_peer = rows[index].level > 0 && open.named == Some(rows[index].level) && !open.has_level_headings;
        let is_deeper = open.named.is_some_and(|level| {
            level > 0 && (rows[index].level == 0 || (rows[index].level > level && open.titles < 2))
        });
        is_peer
            || (!all.is_empty()
                && !is_deeper
                && (is_same_heading
                    || has_flaws_again
                    || (is_a_cast && is_set_off(index))
                    || 2 * repeats >= all.len()
                    || open.one_line.is_some()))
    };
    let mut starts = vec![(0, None)];
    let mut open = Open::default();
    for (index, row) in rows.iter().enumerate() {
        let is_empty = open.abilities.is_empty() && open.one_line.is_none();
        let next = (index + 1..rows.len()).take(3).find(|&next| rows[next].kind != RowKind::Blank);
        let is_whole = (open.one_line.is_some() || (is_empty && open.titles < 2))
            && !matches!(index.checked_sub(1).map(|above| rows[above].kind), Some(RowKind::RunIn(_)))
            && one_line(index).is_some_and(|(is_cast_like, is_named)| {
                let is_among_others =
                    next.and_then(one_line).is_some_and(|(is_cast_like, is_named)| is_cast_like || is_named);
                match open.one_line {
                    Some(first) => {
                        is_named
                            || is_cast_like
                            || (first + 1..index).all(|between| rows[between].kind == RowKind::Blank)
                    }
                    None if open.named.is_some() => is_cast_like && is_among_others && open.first_heading.is_none(),
                    None => {
                        open.first_heading.is_none() && (is_named || is_cast_like || is_among_others || next.is_none())
                    }
                }
            });
        let may_name =
            is_title(index) && (is_set_off(index) || names.get(index + 1).is_some_and(|names| !names.is_empty()));
        // Each actor in an export gets a sheet of its own, even if it has no ratings.
        let is_next_actor = index > 0 && (row.kind, row.verdict) == (RowKind::Name, Some(Verdict::Right));
        if is_next_actor
            || (!is_empty && (row.kind == RowKind::Name || is_whole || (may_name && starts_over(index, &open))))
        {
            starts.push((index, None));
            open = Open::default();
        }
        match row.kind {
            _ if is_whole => {
                open.one_line = Some(index);
                if let Some((start, line)) = starts.last_mut() {
                    *line = Some(index - *start);
                }
            }
            RowKind::Heading(place) | RowKind::RunIn(place) => {
                open.has_flaws |= heads_flaws(row);
                open.has_level_headings |= open.named == Some(row.level);
                let is_first = open.abilities.is_empty() && open.titles < 2 && place == Place::RATED;
                open.first_heading = open.first_heading.take().or(is_first.then(|| folded(&row.text)));
            }
            _ if open.abilities.is_empty() && (row.kind == RowKind::Name || is_title(index)) => {
                open.named = open.named.or(Some(row.level));
                open.titles += 1;
            }
            _ => {}
        }
        open.abilities.extend(names[index].iter().cloned());
    }
    let level = starts.get(1).map_or(0, |&(second, _)| rows[second].level);
    let ends = starts.iter().skip(1).map(|&(start, _)| start).chain([rows.len()]);
    let block = |(&(start, one_line), end): (&(usize, Option<usize>), usize)| {
        let scale =
            likeliest(&found[start..end], if wanted.scale() == Scale::Unrated { usual } else { wanted.scale() });
        Block { rows: &rows[start..end], one_line, rules: reading(scale), level }
    };
    starts.iter().zip(ends).map(block).collect()
}
