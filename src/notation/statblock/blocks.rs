//! Where one stat block ends and the next begins, and which scale each is written in.

use std::collections::HashSet;

use super::items::{self, Item};
use super::lexicon::{self, ASIDES, FACTS, PARTICLES, TIES};
use super::numbers::{self, Number, SCALES};
use super::rows::{LINE_BYTES, Row};
use crate::notation::cast;
use crate::rules::{Preset, Rules};
use crate::sheet::Scale;
use crate::words::folded;

/// What a row is to its block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Blank,
    Heading,
    /// It could be a name; `labelled` if it says so, as `Name: Hild` does.
    Title {
        name: String,
        labelled: bool,
    },
    /// A whole block on one line: `Name: items` or `Name (items)`.
    Whole {
        name: String,
        items: String,
    },
    Body,
}

pub struct Block<'a> {
    pub rows: Vec<(&'a Row<'a>, Kind)>,
    /// Rules that read the scale that it is written in.
    pub rules: Rules,
}

pub fn split<'a>(rows: &'a [Row<'a>], rules: &Rules) -> Vec<Block<'a>> {
    let readers = SCALES.map(|scale| reader(scale, rules));
    let found: Vec<[Vec<Item>; 3]> =
        rows.iter().map(|row| readers.each_ref().map(|rules| items::read(&row.text, rules))).collect();
    // A block on one line may have all of its ratings inside the brackets.
    let clues = |(row, found): (&Row, &[Vec<Item>; 3])| match head_and_list(row) {
        Some((_, list)) if found.iter().flatten().all(|item| item.ability().is_none()) => {
            readers.each_ref().map(|rules| items::list(list, rules))
        }
        _ => found.clone(),
    };
    let clues: Vec<_> = rows.iter().zip(&found).map(clues).collect();
    let usual = likeliest(&clues, rules.scale());
    let mut features: Vec<RowFeatures> =
        rows.iter().zip(&found).map(|(row, found)| RowFeatures::of(row, found, usual, rules)).collect();
    let starts = starts(rows, &mut features);
    let ends = starts.iter().skip(1).copied().chain([rows.len()]);
    let block = |(&start, end): (&usize, usize)| {
        let scale = likeliest(&clues[start..end], if rules.scale() == Scale::Unrated { usual } else { rules.scale() });
        let kinds = features[start..end].iter().map(|row_features| row_features.kind.clone());
        Block { rows: rows[start..end].iter().zip(kinds).collect(), rules: reader(scale, rules) }
    };
    starts.iter().zip(ends).map(block).collect()
}

fn reader(scale: Scale, rules: &Rules) -> Rules {
    if scale == rules.scale() { rules.clone() } else { Rules::new(Preset::reading(scale)) }
}

/// The scale that finds the most abilities. The `wanted` one keeps its place unless another finds twice as many.
fn likeliest(found: &[[Vec<Item>; 3]], wanted: Scale) -> Scale {
    let worths = |scale: Scale| {
        found.iter().flat_map(move |items| &items[scale as usize]).map(|item| match item {
            Item::Named { number: Number::Rated(_), loose, .. } => 2 - usize::from(*loose),
            _ => 0,
        })
    };
    let is_sure = |scale| worths(scale).any(|number| number == 2);
    let weight = |scale: Scale| match worths(scale).sum::<usize>() {
        // Bare signs, as in `Track +1`, are Fudge levels only where no d20 rating is beyond doubt.
        _ if scale == Scale::Fudge && !is_sure(scale) && is_sure(Scale::D20) => 0,
        total if scale == wanted && total > 0 => total * 2 + 1,
        total => total,
    };
    SCALES.into_iter().max_by_key(|&scale| weight(scale)).filter(|&scale| weight(scale) > 0).unwrap_or(wanted)
}

/// What a row could be, before its neighbours are looked at.
struct RowFeatures {
    kind: Kind,
    /// The abilities that it would give, folded.
    abilities: Vec<String>,
    /// It has a count, a trait or a rank, as a list of one character's abilities seldom does.
    cast_like: bool,
    /// `Meg: Great`, which is a cast line only among others.
    bare: bool,
}

impl RowFeatures {
    fn of(row: &Row, found: &[Vec<Item>; 3], usual: Scale, rules: &Rules) -> Self {
        let text = row.text.as_str();
        let telling = |item: &&Item| matches!(item, Item::Named { loose: false, .. });
        let abilities_in = |found: &[Vec<Item>; 3]| -> Vec<String> {
            let items = found.get(usual as usize).into_iter().flatten();
            let others = SCALES.into_iter().filter(|&scale| scale != usual).flat_map(|scale| &found[scale as usize]);
            items.chain(others.filter(telling)).filter_map(Item::ability).map(folded).collect()
        };
        let mut row_features = Self { kind: Kind::Body, abilities: abilities_in(found), cast_like: false, bare: false };
        let labelled = text.split_once([':', '\t']).filter(|(label, _)| folded(label) == "name");
        let labelled = labelled.map(|(_, name)| name.trim()).filter(|name| is_name(name) && !lexicon::is_heading(name));
        let only_items = |found: &[Vec<Item>; 3]| found.iter().flatten().any(|item| !matches!(item, Item::Note(_)));
        if text.is_empty() {
            row_features.kind = Kind::Blank;
        } else if let Some(name) = labelled.filter(|_| !row.banner) {
            row_features.kind = Kind::Title { name: name.into(), labelled: true };
            row_features.abilities.clear();
        } else if row.banner || (row_features.abilities.is_empty() && is_heading(text) && !only_items(found)) {
            row_features.kind = Kind::Heading;
            row_features.abilities.clear();
        } else if let Some((name, rest)) = head_and_list(row) {
            let listed = SCALES.map(|scale| items::list(rest, &reader(scale, rules)));
            let unrated =
                usual == Scale::Unrated && text.contains(':') && cast::read(text, rules, &|_| Ok(None)).is_ok();
            let abilities = if unrated { vec![folded(rest)] } else { abilities_in(&listed) };
            row_features.bare = numbers::is_rating(rest.split(',').next().unwrap_or(rest)) && text.contains(':');
            row_features.cast_like = row.whole
                || name.starts_with(|first: char| first.is_ascii_digit())
                || listed
                    .iter()
                    .flatten()
                    .any(|item| matches!(item, Item::Trait(_) | Item::Named { number: Number::Rank(_), .. }));
            if !abilities.is_empty() || row_features.bare {
                row_features.kind = Kind::Whole { name: name.into(), items: rest.into() };
                row_features.abilities = if row_features.bare { vec![folded(name)] } else { abilities };
            }
        }
        // `Great Worm` and `Guard 2` are names where a name is due, and abilities elsewhere.
        let name = text.split(['(', ',', '—']).next().unwrap_or(text).split(" - ").next().unwrap_or(text).trim();
        let name = name.trim_end_matches(':');
        let numbered = name.rsplit_once(' ').is_some_and(|(_, copy)| matches!(copy, "1" | "2" | "3" | "4" | "5"));
        let level_first = name.split_once(' ').is_some_and(|(first, _)| numbers::is_rating(first))
            && !name.rsplit(' ').next().is_some_and(numbers::is_rating);
        let here = found.get(usual as usize).map_or(&[][..], Vec::as_slice);
        let could_name = match here {
            [Item::Named { loose: true, .. }] => name == text && (numbered || level_first),
            _ => row_features.abilities.is_empty() && here.iter().all(|item| matches!(item, Item::Note(_))),
        };
        if row_features.kind == Kind::Body && could_name && is_name(name) && !name.contains(':') {
            row_features.kind = Kind::Title { name: name.into(), labelled: false };
        }
        row_features
    }
}

fn is_heading(text: &str) -> bool {
    lexicon::is_heading(text.trim_end_matches(':'))
}

pub fn is_name(text: &str) -> bool {
    text.contains(char::is_alphabetic)
        && text.chars().count() <= 80
        && text.split(' ').count() <= 8
        && !text.contains('\t')
        && !text.ends_with(['.', '!', '?'])
}

/// Whether each word that matters has a capital, in a script that has them.
pub fn is_capitalised(name: &str) -> bool {
    !name.starts_with(char::is_lowercase)
        && name.split(' ').all(|word| !word.starts_with(char::is_lowercase) || PARTICLES.has(word))
}

fn head_and_list<'a>(row: &'a Row) -> Option<(&'a str, &'a str)> {
    let text = Some(row.text.as_str()).filter(|text| text.len() <= LINE_BYTES)?;
    let (name, rest) = text.split_at(text.find([':', '('])?);
    let rest = match rest.strip_prefix(':') {
        Some(rest) => rest,
        None => rest[1..].trim_end_matches('.').strip_suffix(')')?,
    };
    let name = name.trim();
    let rated = name.rsplit_once(' ').is_some_and(|(_, last)| numbers::is_rating(last)) && !text.contains(':');
    let is_label = is_heading(name) || [ASIDES, FACTS, TIES].iter().any(|lexicon| lexicon.covers(name));
    let is_trait = matches!(folded(name).as_str(), "edge" | "follower" | "followers" | "hero points" | "fudge points");
    (is_name(name) && (row.whole || !(is_label || rated || is_trait))).then(|| (name, rest.trim()))
}

/// The block that is being gathered.
#[derive(Default)]
struct Open {
    abilities: HashSet<String>,
    /// The heading level of its name, once it has one.
    named: Option<usize>,
    labelled: bool,
    on_one_line: bool,
    /// It has a line that is neither its name nor a heading.
    has_body: bool,
    /// It has a heading with no colon between its name and its first ability, as the next block would too.
    is_sectioned: bool,
}

/// The first row of each block. A row that could have begun one, and does not, becomes part of the body.
fn starts(rows: &[Row], features: &mut [RowFeatures]) -> Vec<usize> {
    // For each row, the next that has an ability.
    let mut next_rated = vec![None; rows.len()];
    let after_gap = |index: usize| index == 0 || rows[index - 1].text.is_empty() || rows[index].level > 0;
    for index in (1..rows.len()).rev() {
        let is_title = matches!(features[index].kind, Kind::Title { .. }) && after_gap(index);
        next_rated[index - 1] =
            if features[index].abilities.is_empty() || is_title { next_rated[index] } else { Some(index) };
    }
    // A lone heading over several deeper ones is the title of the page.
    let mut titles = [0; 7];
    for (row, row_features) in rows.iter().zip(&*features) {
        titles[row.level.min(6)] += usize::from(matches!(row_features.kind, Kind::Title { .. }));
    }
    let displaces = |level: usize, named: usize| {
        level > 0 && (level <= named || named == 0 || (titles[named.min(6)] == 1 && titles[level.min(6)] > 1))
    };
    let (mut starts, mut open) = (vec![0], Open::default());
    for (index, row) in rows.iter().enumerate() {
        let (row_features, ahead) = (&features[index], next_rated[index].map(|next| &features[next]));
        let has_abilities = !open.abilities.is_empty();
        let begins = match &row_features.kind {
            Kind::Title { name, labelled } => {
                let repeats =
                    ahead.is_some_and(|ahead| ahead.abilities.iter().any(|name| open.abilities.contains(name)));
                // On a sheet in sections, a title straight over abilities heads one more of them.
                let is_section = open.is_sectioned && !open.on_one_line && next_rated[index] == Some(index + 1);
                let by_layout = match open.named {
                    Some(level) if level > 0 => (1..=level).contains(&row.level),
                    _ if open.labelled => false,
                    _ => {
                        !row.bulleted
                            && !row.text.ends_with(':')
                            && !is_section
                            && (open.on_one_line || after_gap(index))
                            && is_capitalised(name)
                    }
                };
                let deeper = open.named.is_some_and(|level| level > 0 && row.level > level);
                let stands_alone = row.level == 0 && rows.get(index + 1).is_none_or(|next| next.text.is_empty());
                let is_due = if has_abilities && stands_alone && !row_features.abilities.is_empty() {
                    false
                } else if has_abilities {
                    *labelled || by_layout || (repeats && !deeper && !row.bulleted && row_features.abilities.is_empty())
                } else {
                    *labelled || open.named.is_none_or(|named| displaces(row.level, named))
                };
                is_due && (ahead.is_some() || (!has_abilities && row_features.abilities.is_empty()))
            }
            Kind::Whole { .. } => {
                let among_others = ahead.is_none_or(|ahead| matches!(ahead.kind, Kind::Whole { .. }) && !ahead.bare);
                match open.named {
                    _ if open.on_one_line => !(row_features.bare && open.has_body),
                    None if !has_abilities => !row_features.bare || row_features.cast_like || among_others,
                    _ if row.whole => true,
                    _ if row_features.bare || !row_features.cast_like => false,
                    _ if has_abilities => after_gap(index),
                    // Under a title, several such lines are a cast, and one is the title's own list.
                    _ => among_others && ahead.is_some(),
                }
            }
            _ => false,
        };
        if begins && has_abilities {
            // The head of a table goes with the first row under it.
            let head = (index.saturating_sub(2)..index).find(|&above| row.whole && rows[above].banner);
            starts.push(head.filter(|head| starts.last() < Some(head)).unwrap_or(index));
            open = Open::default();
        }
        let row_features = &mut features[index];
        match (&row_features.kind, begins) {
            (Kind::Title { labelled, .. }, true) => {
                (open.named, open.labelled) = (Some(row.level), *labelled);
                row_features.abilities.clear();
            }
            (Kind::Whole { .. }, true) => (open.named, open.on_one_line) = (Some(0), true),
            (Kind::Title { .. }, false) if !has_abilities && row.level == 0 && row_features.abilities.is_empty() => {}
            (Kind::Title { .. }, false) if row.level > 0 || row.text.ends_with(':') => {
                row_features.kind = Kind::Heading
            }
            (Kind::Title { .. } | Kind::Whole { .. }, false) => row_features.kind = Kind::Body,
            _ => {}
        }
        open.has_body |= row_features.kind == Kind::Body;
        open.is_sectioned |= row_features.kind == Kind::Heading
            && !row.text.ends_with(':')
            && open.named.is_some()
            && open.abilities.is_empty();
        open.abilities.extend(row_features.abilities.iter().cloned());
    }
    starts
}
