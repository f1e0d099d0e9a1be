//! Works out what each row is, where one stat block ends and the next begins, and which scale each is written in.
//!
//! A text is taken to describe one character unless it clearly has several.

use std::collections::HashSet;

use super::plain;
use super::rows::{Place, Row, RowKind, Verdict, heads_a_cast};
use crate::notation::items::lexicon::{self, FACTS, LINKS, PARTICLES, PROSE, TALLIES};
use crate::notation::items::values::{self, SCALES, Shape, Value};
use crate::notation::items::{Item, Manner, Named, Reader};
use crate::notation::{cast, scan};
use crate::rules::{Preset, Rules};
use crate::sheet::{Scale, SectionKind};
use crate::words::folded;

/// How many rows under a title are looked at, to see whether it names another character.
const LOOK_AHEAD: usize = 60;

/// The abilities that one row has when it is read on each of [`SCALES`].
type AbilitiesByScale = [Vec<Named>; 3];

/// The rows that describe one character.
pub struct Block<'a> {
    pub rows: &'a [Row],
    /// The index of the row, if any, that has both the block's name and its items, as `Name: items` or `Name (items)`.
    pub one_line: Option<usize>,
    /// Rules for reading the scale that the block is written in.
    pub rules: Rules,
    /// The level of the Markdown headings that give the names, if the text has several blocks. Otherwise it is 0.
    pub level: usize,
}

/// Whether a supposed name reads like part of a sentence, because it is long or has a word such as "is" or "they".
pub fn is_prose(name: &str) -> bool {
    let words = lexicon::words(name).count();
    let is_verbal = |(place, word): (usize, &str)| {
        PROSE.has(word) && (word.starts_with(char::is_lowercase) || (place == 0 && words > 2))
    };
    words > 8 || lexicon::words(name).enumerate().any(is_verbal) || (name.contains(". ") && name.len() > 30)
}

/// Whether a name with a value is an ability or a rank, and not a fact or a scrap of a sentence.
pub fn is_ability_or_rank(named: &Named) -> bool {
    let Some(found) = &named.found else { return false };
    let name = named.name.as_str();
    // A name that starts with a digit is taken for a fact, unless it has an H in it, as a weapon such as `2H Sword`
    // does.
    let is_fact = name.split([',', ':']).any(|part| FACTS.covers(part.trim_end_matches(char::is_numeric)))
        || TALLIES.ends(name)
        || name.starts_with(|first: char| first.is_ascii_digit() && !name.contains(['H', 'h']));
    let is_valid_name = name.contains(char::is_alphabetic) && crate::limits::name("", name).is_ok();
    is_valid_name
        && match found.shape {
            _ if named.is_quoted => true,
            Shape::Number => !(is_fact || found.is_count() || is_prose(name) || LINKS.ends(name)),
            Shape::Word => !(is_prose(name) || TALLIES.ends(name.trim_end_matches(|mark: char| !mark.is_alphabetic()))),
            Shape::Unmistakable => lexicon::words(name).count() <= 12 && !(is_prose(name) && LINKS.ends(name)),
        }
}

/// The abilities that `text` has when it is read under `rules`.
fn abilities(text: &str, rules: &Rules) -> Vec<Named> {
    let is_ability = |named: &Named| {
        is_ability_or_rank(named) && !matches!(named.found.as_ref().map(|found| found.value), Some(Value::Rank(_)))
    };
    let named = |item| if let Item::Named(named) = item { Some(named).filter(is_ability) } else { None };
    Reader { rules, manner: Manner::Pasted }.list(text).into_iter().filter_map(named).collect()
}

/// Splits a row of the form `Name: list`, `Name (list)` or `Name - list` into its name and its list.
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

/// Whether `text` is short and simple enough to be a name or a heading.
pub fn is_title(text: &str) -> bool {
    text.contains(char::is_alphabetic)
        && text.chars().count() <= 80
        && !text.ends_with(['.', '!', '?'])
        && !text.contains([':', ';'])
        && !is_prose(text)
}

/// Whether every word of a name starts with a capital, apart from particles such as "of". A name in a script without
/// capitals always passes.
pub fn is_capitalised(name: &str) -> bool {
    !name.starts_with(char::is_lowercase)
        && name.split(' ').all(|word| !word.starts_with(char::is_lowercase) || PARTICLES.has(word))
}

/// Finds the name in a title line. In `2.4 — Hesk, Warden of the Weir`, the name is Hesk.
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

/// Picks the scale on which the most abilities are found, with each ability that is beyond doubt counting twice. The
/// `wanted` scale wins unless another scores more than twice as much.
fn likeliest_scale(found: &[AbilitiesByScale], wanted: Scale) -> Scale {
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
struct OpenBlock {
    /// The folded names of the block's abilities.
    abilities: HashSet<String>,
    /// The Markdown level of the block's name, once it has a name.
    name_level: Option<usize>,
    /// The heading that came straight after the block's name.
    first_heading: Option<String>,
    /// Whether the block's section headings are at the same level as its name.
    has_headings_at_name_level: bool,
    has_flaws: bool,
    /// How many rows that look like names came before the first ability.
    titles: usize,
    /// The index of the row that holds the whole character, if there is such a row.
    one_line: Option<usize>,
}

impl OpenBlock {
    fn is_empty(&self) -> bool {
        self.abilities.is_empty() && self.one_line.is_none()
    }
}

/// Where a block starts.
struct Start {
    row: usize,
    /// The value for [`Block::one_line`], which is counted from `row`.
    one_line: Option<usize>,
}

/// The signs that a row such as `Imp: Spear Fair, minion` is a whole character, and not a list under a label.
#[derive(Clone, Copy)]
struct CharacterSigns {
    /// Whether the row has a count, a trait, a follower or a rank, which a list of abilities seldom has.
    is_like_cast_line: bool,
    /// Whether the row's list names an ability, as opposed to giving only a rating.
    names_an_ability: bool,
}

impl CharacterSigns {
    fn has_any(self) -> bool {
        self.is_like_cast_line || self.names_an_ability
    }
}

fn is_flaws_heading(row: &Row) -> bool {
    matches!(row.kind, RowKind::Heading(place) | RowKind::RunIn(place) if place == Place::Section(SectionKind::Flaws))
}

/// Rules that read ratings on `scale`. They are the `wanted` rules if those use that scale.
fn rules_for(scale: Scale, wanted: &Rules) -> Rules {
    if scale == wanted.scale() { wanted.clone() } else { Rules::new(Preset::reading(scale)) }
}

/// The abilities that a row has when it is read on each scale.
fn abilities_in_row(row: &Row, rules_by_scale: &[Rules; 3]) -> AbilitiesByScale {
    if row.kind != RowKind::Text {
        return Default::default();
    }
    let text = match head_and_list(&row.text) {
        // In `Imp (Spear Fair)`, the abilities are inside the bracket.
        Some((_, list)) if row.text.ends_with(')') && !row.text.contains(':') && list.contains(' ') => list,
        _ => row.text.as_str(),
    };
    rules_by_scale.each_ref().map(|rules| abilities(text, rules))
}

/// The folded names of the abilities that were found on the `usual` scale, or beyond doubt on another scale.
fn ability_names(found: &AbilitiesByScale, usual: Scale) -> Vec<String> {
    let mut names = Vec::new();
    for scale in SCALES {
        for named in &found[scale as usize] {
            if scale == usual || named.is_sure() {
                names.push(folded(&named.name));
            }
        }
    }
    names
}

/// The rows of a whole text, with what a first pass found in them.
struct Survey<'a> {
    rows: &'a [Row],
    /// Rules for reading each of [`SCALES`].
    rules_by_scale: [Rules; 3],
    /// The scale that most of the text is written in.
    usual_scale: Scale,
    usual_rules: Rules,
    /// For each row, the abilities that it has on each scale.
    found: Vec<AbilitiesByScale>,
    /// For each row, the result of [`ability_names`].
    names: Vec<Vec<String>>,
    /// Whether the text starts with a title over several characters, such as `Villains of the Marsh`.
    has_cast_title: bool,
}

impl<'a> Survey<'a> {
    fn new(rows: &'a [Row], wanted: &Rules) -> Self {
        let rules_by_scale = SCALES.map(|scale| rules_for(scale, wanted));
        let found: Vec<AbilitiesByScale> = rows.iter().map(|row| abilities_in_row(row, &rules_by_scale)).collect();
        let usual_scale = likeliest_scale(&found, wanted.scale());
        let usual_rules = rules_for(usual_scale, wanted);
        let names = found.iter().map(|in_row| ability_names(in_row, usual_scale)).collect();
        let first = rows.iter().find(|row| row.kind != RowKind::Blank);
        let has_cast_title = first.is_some_and(|row| row.kind == RowKind::Note && heads_a_cast(&row.text));
        Self { rows, rules_by_scale, usual_scale, usual_rules, found, names, has_cast_title }
    }

    /// Whether a row stands apart: it is the first row, follows a blank row, or is a Markdown heading.
    fn is_set_off(&self, index: usize) -> bool {
        index == 0 || self.rows[index - 1].kind == RowKind::Blank || self.rows[index].level > 0
    }

    /// Whether a row could be a character's name on a line of its own.
    fn looks_like_name(&self, index: usize) -> bool {
        let row = &self.rows[index];
        row.kind == RowKind::Text
            && row.chosen_section().is_none()
            && self.names[index].is_empty()
            && !row.is_listed
            && !row.text.ends_with('.')
            && name_in(&row.text).is_some_and(is_capitalised)
    }

    /// If a row could be a whole character, returns the signs that it is.
    fn character_signs(&self, index: usize) -> Option<CharacterSigns> {
        let row = &self.rows[index];
        if row.kind != RowKind::Text || row.chosen_section().is_some() {
            return None;
        }
        let (name, list) = head_and_list(&row.text)?;
        let is_unrated = self.usual_scale == Scale::Unrated;
        let items = Reader { rules: &self.usual_rules, manner: Manner::Pasted }.list(list);
        let has_rank = |named: &Named| {
            named.edge.is_some() || named.found.as_ref().is_some_and(|found| matches!(found.value, Value::Rank(_)))
        };
        let is_like_cast_line = cast::count_and_name(name).is_ok_and(|(count, _)| count.is_some())
            || items.iter().any(|item| match item {
                Item::Named(named) => has_rank(named),
                Item::Trait(_) | Item::Follower(_) => true,
            });
        let starts_with_value = list.split(',').next().is_some_and(values::is_value);
        let has_ability =
            |rules: &Rules| abilities(list, rules).iter().any(|named| !named.has_leader || named.is_sure());
        let names_an_ability = !starts_with_value && (self.rules_by_scale.iter().any(has_ability) || is_unrated);
        let is_name_and_rating = starts_with_value && row.text.contains(':') && !self.names[index].is_empty();
        // When in doubt the text is one sheet, so a line counts as a character only if it plainly is one.
        let has_plain_ratings =
            |list: &str| self.rules_by_scale.iter().any(|rules| plain::count_ratings(list, rules) > Some(0));
        let is_plain =
            is_like_cast_line || is_unrated || has_plain_ratings(list) || has_plain_ratings(&format!("Name {list}"));
        if (names_an_ability || is_name_and_rating) && is_plain {
            Some(CharacterSigns { is_like_cast_line, names_an_ability })
        } else {
            None
        }
    }

    /// Whether a row is taken for a whole character, given what the `open` block has so far.
    fn is_whole_character(&self, index: usize, open: &OpenBlock) -> bool {
        let rows = self.rows;
        let may_be_character = open.one_line.is_some() || (open.is_empty() && open.titles < 2);
        let follows_run_in = index > 0 && matches!(rows[index - 1].kind, RowKind::RunIn(_));
        if !may_be_character || follows_run_in {
            return false;
        }
        let Some(signs) = self.character_signs(index) else { return false };
        let next = (index + 1..rows.len()).take(3).find(|&next| rows[next].kind != RowKind::Blank);
        let next_is_character = next.and_then(|next| self.character_signs(next)).is_some_and(CharacterSigns::has_any);
        match open.one_line {
            Some(previous) => {
                signs.has_any() || (previous + 1..index).all(|between| rows[between].kind == RowKind::Blank)
            }
            None if open.first_heading.is_some() => false,
            None if open.name_level.is_some() => signs.is_like_cast_line && next_is_character,
            None => signs.has_any() || next_is_character || next.is_none(),
        }
    }

    /// Whether the title at `index` starts another character, and is not a heading within the `open` block. The main
    /// signs are that the rows under it repeat the first heading, list flaws again, or have much the same abilities.
    fn starts_another_character(&self, index: usize, open: &OpenBlock) -> bool {
        let rows = self.rows;
        let names = &self.names;
        let level = rows[index].level;
        let is_at_name_level = level > 0 && open.name_level == Some(level);
        if is_at_name_level && !open.has_headings_at_name_level {
            return true;
        }
        let is_next_name =
            |next: usize| rows[next].kind == RowKind::Name || (self.looks_like_name(next) && self.is_set_off(next));
        let ahead: Vec<usize> =
            (index + 1..rows.len()).take(LOOK_AHEAD).take_while(|&next| !is_next_name(next)).collect();
        let names_ahead: Vec<&String> = ahead.iter().flat_map(|&next| &names[next]).collect();
        let is_below_name_level = open
            .name_level
            .is_some_and(|name_level| name_level > 0 && (level == 0 || (level > name_level && open.titles < 2)));
        if names_ahead.is_empty() || is_below_name_level {
            return false;
        }
        let first_ahead = ahead.iter().copied().find(|&next| {
            matches!(rows[next].kind, RowKind::Heading(_) | RowKind::RunIn(_)) || !names[next].is_empty()
        });
        let repeats_first_heading =
            first_ahead.is_some_and(|next| open.first_heading == Some(folded(&rows[next].text)));
        let has_flaws_again = open.has_flaws && ahead.iter().any(|&next| is_flaws_heading(&rows[next]));
        let repeated_abilities = names_ahead.iter().filter(|name| open.abilities.contains(**name)).count();
        repeats_first_heading
            || has_flaws_again
            || (self.has_cast_title && self.is_set_off(index))
            || 2 * repeated_abilities >= names_ahead.len()
            || open.one_line.is_some()
    }

    /// Goes through the rows in order, and finds where each block starts.
    fn starts(&self) -> Vec<Start> {
        let mut starts = vec![Start { row: 0, one_line: None }];
        let mut open = OpenBlock::default();
        for (index, row) in self.rows.iter().enumerate() {
            let is_whole_character = self.is_whole_character(index, &open);
            let precedes_abilities = self.names.get(index + 1).is_some_and(|names| !names.is_empty());
            let may_be_name = self.looks_like_name(index) && (self.is_set_off(index) || precedes_abilities);
            // Each actor in an export gets a sheet of its own, even if it has no ratings.
            let is_next_actor = index > 0 && row.kind == RowKind::Name && row.verdict == Some(Verdict::Right);
            let is_next_character = !open.is_empty()
                && (row.kind == RowKind::Name
                    || is_whole_character
                    || (may_be_name && self.starts_another_character(index, &open)));
            if is_next_actor || is_next_character {
                starts.push(Start { row: index, one_line: None });
                open = OpenBlock::default();
            }
            match row.kind {
                _ if is_whole_character => {
                    open.one_line = Some(index);
                    if let Some(start) = starts.last_mut() {
                        start.one_line = Some(index - start.row);
                    }
                }
                RowKind::Heading(place) | RowKind::RunIn(place) => {
                    open.has_flaws |= is_flaws_heading(row);
                    open.has_headings_at_name_level |= open.name_level == Some(row.level);
                    let follows_name = open.abilities.is_empty() && open.titles < 2;
                    if open.first_heading.is_none() && follows_name && place == Place::RATED {
                        open.first_heading = Some(folded(&row.text));
                    }
                }
                _ if open.abilities.is_empty() && (row.kind == RowKind::Name || self.looks_like_name(index)) => {
                    open.name_level = open.name_level.or(Some(row.level));
                    open.titles += 1;
                }
                _ => {}
            }
            open.abilities.extend(self.names[index].iter().cloned());
        }
        starts
    }
}

/// Splits the rows of a text into one block for each character. `wanted` is the rules that the GM is playing.
pub fn split<'a>(rows: &'a [Row], wanted: &Rules) -> Vec<Block<'a>> {
    let survey = Survey::new(rows, wanted);
    let starts = survey.starts();
    let level = starts.get(1).map_or(0, |second| rows[second.row].level);
    let preferred_scale = if wanted.scale() == Scale::Unrated { survey.usual_scale } else { wanted.scale() };
    let mut blocks = Vec::new();
    for (index, start) in starts.iter().enumerate() {
        let end = starts.get(index + 1).map_or(rows.len(), |next| next.row);
        let scale = likeliest_scale(&survey.found[start.row..end], preferred_scale);
        blocks.push(Block {
            rows: &rows[start.row..end],
            one_line: start.one_line,
            rules: rules_for(scale, wanted),
            level,
        });
    }
    blocks
}
