//! What one line holds: abilities, ranks, traits, and what is left for the notes.

use super::lexicon::{self, ASIDES, FACTS, LINKS, TIES};
use super::numbers::{self, Number, Rated};
use super::rows::LINE_BYTES;
use crate::encounter::Copies;
use crate::limits;
use crate::notation::cast;
use crate::rules::Rules;
use crate::sheet::{Scale, Sheet};
use crate::words::{excerpt, folded, integer};

/// A name and its leader dots are never longer, which keeps the search along a line linear.
const NAME_BYTES: usize = 300;
const NAME_WORDS: usize = 12;
/// More words than this before a bare number are a sentence.
const LOOSE_WORDS: usize = 7;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// An ability or a rank. `loose` if it could as well be prose, as `Arrows 12` could.
    Named {
        name: String,
        number: Number,
        loose: bool,
    },
    /// Fudge's damage factors, which are on a scale of their own and so are only offered as ranks.
    Factor {
        name: String,
        rank: i16,
    },
    /// An item of a cast line.
    Trait(String),
    /// Action points regained each round.
    Regains(i16),
    Note(String),
}

impl Item {
    pub fn ability(&self) -> Option<&str> {
        match self {
            Self::Named { name, number: Number::Rated(_), .. } => Some(name),
            _ => None,
        }
    }
}

/// Reads a line, with ratings on the scale of `rules`.
pub fn read(line: &str, rules: &Rules) -> Vec<Item> {
    if line.len() > LINE_BYTES {
        return vec![Item::Note(line.into())];
    }
    let scale = rules.scale();
    let Some((label, rest)) = line.split_once(':').filter(|_| as_trait(line, rules).is_none()) else {
        return list(line, rules);
    };
    let rated = numbers::take(rest.trim_start(), scale).is_some();
    if let Some(Number::Rated(level)) = numbers::whole(label, scale).filter(|_| scale == Scale::Fudge && !rated) {
        let each = |piece: &str| named(piece, Number::Rated(level.clone()), true).unwrap_or(Item::Note(piece.into()));
        return pieces(rest).into_iter().map(each).collect();
    }
    if FACTS.covers(label) && !rest.contains([',', ';', '\t']) {
        return vec![Item::Note(line.into())];
    }
    if ASIDES.covers(label) && as_trait(pieces(line).first().unwrap_or(&line), rules).is_none() {
        return aside(line, list(rest, rules));
    }
    if lexicon::is_heading(label) && !rated && !TIES.is_in(label) && !FACTS.covers(label) {
        return list(rest, rules);
    }
    // In `Warrior: Spear 17, Ride 13`, the label belongs to the whole list.
    let items = list(line, rules);
    let labelled = items.iter().filter_map(Item::ability).map(|name| name.contains(':')).collect::<Vec<_>>();
    match labelled[..] {
        [true, false, ..] if !TIES.is_in(label) => [vec![Item::Note(line.into())], list(rest, rules)].concat(),
        _ => items,
    }
}

/// Of a line that describes, only what cannot be prose is taken. The whole line stays in the notes.
pub fn aside(line: &str, mut items: Vec<Item>) -> Vec<Item> {
    items.retain(|item| !matches!(item, Item::Note(_) | Item::Named { loose: true, .. }));
    items.push(Item::Note(line.into()));
    items
}

/// The parts between commas, semicolons and cells, outside brackets and quotes.
fn pieces(line: &str) -> Vec<&str> {
    let (mut depth, mut quoted) = (0u32, false);
    let paired = line.matches('"').count().is_multiple_of(2);
    let breaks = move |mark: char| {
        match mark {
            '(' | '[' | '“' => depth += 1,
            ')' | ']' | '”' => depth = depth.saturating_sub(1),
            '"' => quoted = paired && !quoted,
            _ => {}
        }
        mark == '\t' || (depth == 0 && !quoted && matches!(mark, ',' | ';' | '•' | '、'))
    };
    line.split(breaks).map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

/// A tab between a name and a rating leads to the rating, and parts nothing.
fn with_leaders(line: &str, scale: Scale) -> String {
    let mut joined = String::new();
    let mut is_named = false;
    for cell in line.split('\t').filter(|cell| !cell.is_empty()) {
        joined.extend([if is_named && numbers::take(cell, scale).is_some() { ": " } else { "\t" }, cell]);
        is_named = !cell.ends_with([')', ']']) && !cell.rsplit(' ').next().is_some_and(numbers::is_rating);
    }
    joined.replace(":: ", ": ")
}

pub fn list(line: &str, rules: &Rules) -> Vec<Item> {
    let scale = rules.scale();
    let line = with_leaders(line, scale);
    let pieces = pieces(&line);
    let mut items = Vec::new();
    // Pieces with no rating, which may yet be the start of a name.
    let mut waiting: Vec<&str> = Vec::new();
    let flush = |waiting: &mut Vec<&str>, items: &mut Vec<Item>| {
        items.extend((!waiting.is_empty()).then(|| Item::Note(std::mem::take(waiting).join(", "))));
    };
    for (index, &piece) in pieces.iter().enumerate() {
        let unquoted = piece.trim_matches('"');
        let is_value =
            numbers::take(unquoted, scale).is_some_and(|(_, rest)| !rest.trim_start().starts_with(char::is_alphabetic));
        let goes_on = piece.starts_with(char::is_lowercase)
            && waiting.last().is_some_and(|last| last.starts_with(char::is_uppercase));
        let is_alone = index + 1 == pieces.len() && waiting.len() == index && index == 1;
        let mut found = as_trait(piece, rules).unwrap_or_default();
        if let Some(last) = waiting.last().filter(|_| found.is_empty() && (is_value || goes_on || is_alone)) {
            let joined = if is_value { format!("{last}: {unquoted}") } else { format!("{last}, {piece}") };
            found = as_trait(&joined, rules).unwrap_or_else(|| scan(&joined, scale));
            waiting.truncate(waiting.len() - usize::from(!found.is_empty()));
        }
        if found.is_empty() {
            found = scan(piece, scale);
        }
        if found.is_empty() {
            found.extend(level_first(piece, scale));
        }
        match items.iter().rev().take(8).find_map(Item::ability).filter(|_| piece.starts_with('(') && found.is_empty())
        {
            Some(owner) => items.extend(remark(owner, piece, scale)),
            None if found.is_empty() => waiting.push(piece),
            None => {
                flush(&mut waiting, &mut items);
                items.append(&mut found);
            }
        }
    }
    flush(&mut waiting, &mut items);
    items
}

/// `Great Swordsman`.
fn level_first(piece: &str, scale: Scale) -> Option<Item> {
    let (number, name) = numbers::take(piece, scale).filter(|_| piece.starts_with(char::is_uppercase))?;
    let is_name = name.starts_with(' ') && name.trim_start().starts_with(char::is_uppercase) && !name.contains(':');
    named(name, number, true).filter(|_| is_name && name.split_whitespace().count() <= 3)
}

fn as_trait(piece: &str, rules: &Rules) -> Option<Vec<Item>> {
    if piece.len() > limits::NAME_CHARS || piece.contains([',', ';', '^', '\t']) {
        return None;
    }
    let text = piece.trim_end_matches('.').replace([':', '='], " ");
    let lower = folded(&text);
    let words: Vec<&str> = lower.split(' ').collect();
    if let Some(points) = regained(&lower) {
        return Some(vec![Item::Regains(points), Item::Note(piece.into())]);
    }
    if let Some(factor) = factor(piece).filter(|_| words.len() == 2 && !piece.starts_with('(')) {
        return Some(vec![factor, Item::Note(piece.into())]);
    }
    let item = match words[..] {
        [_, "of" | "to", ..] | [_, "boxes", "of", ..] => return None,
        ["hero" | "fudge", "points", count] => format!("{count} points"),
        ["followers" | "helpers", count] => format!("{count} followers"),
        ["regeneration" | "regenerate", rating] => format!("regenerates {rating}"),
        _ => text.split_whitespace().collect::<Vec<_>>().join(" "),
    };
    let mut copies = Copies::one(Sheet::default());
    let is_trait = cast::amend(&mut copies, &item, rules).is_ok() && copies.sheet.abilities.is_empty();
    (is_trait && !item.is_empty()).then(|| vec![Item::Trait(item)])
}

/// The 2 of `regenerates 2 AP a round`.
fn regained(lower: &str) -> Option<i16> {
    let (_, after) = lower.split_once("regenerat").or_else(|| lower.split_once("regain"))?;
    let (points, unit) = numbers::digits(&after[after.find(|mark: char| mark.is_ascii_digit())?..])?;
    let unit = unit.trim_start().split(|mark: char| !mark.is_alphabetic()).next()?;
    (matches!(unit, "ap" | "aps" | "action") && (1..=200).contains(&points)).then_some(points)
}

/// `+2 ODF`, `DDF: 1`.
fn factor(text: &str) -> Option<Item> {
    let words: Vec<&str> = text.split([' ', ':', '(', ')']).filter(|word| !word.is_empty()).take(3).collect();
    let [first, second] = words[..] else { return None };
    let (name, rank) = if integer(first).is_some() { (second, first) } else { (first, second) };
    let rank = limits::within("", integer(rank)?, limits::SHIFT).ok()?;
    matches!(folded(name).as_str(), "odf" | "ddf").then(|| Item::Factor { name: name.to_uppercase(), rank })
}

/// A name without its leaders, such as `-----` or `. . . .`.
fn trimmed(name: &str) -> &str {
    let name = name.trim_matches(|mark: char| " .:-=_…—·/&".contains(mark));
    let unquoted = name.strip_prefix(['"', '“']).and_then(|name| name.strip_suffix(['"', '”']));
    unquoted.unwrap_or(name).trim()
}

fn named(name: &str, number: Number, loose: bool) -> Option<Item> {
    let name = trimmed(name);
    let name = name.strip_prefix("and ").unwrap_or(name);
    let is_amount = name.split(' ').next().and_then(integer).is_some();
    let is_prose = is_amount
        || LINKS.ends(name)
        || FACTS.covers(name)
        || (name.contains(". ") && name.len() > 30)
        || name.split(' ').count() > LOOSE_WORDS;
    let fits = name.split(' ').count() <= NAME_WORDS && limits::name("", name).is_ok();
    (name.contains(char::is_alphabetic) && fits && !(loose && is_prose)).then(|| Item::Named {
        name: name.into(),
        number,
        loose,
    })
}

/// The bracket at the start of `text`, and what follows it.
fn bracket(text: &str) -> Option<(&str, &str)> {
    text.starts_with(['(', '[']).then(|| {
        let mut depth = 0;
        let close = text.find(|mark| {
            depth += i32::from(matches!(mark, '(' | '[')) - i32::from(matches!(mark, ')' | ']'));
            depth == 0
        });
        text.split_at(close.map_or(text.len(), |close| close + 1))
    })
}

fn inside(bracket: &str) -> &str {
    bracket[1..].strip_suffix([')', ']']).unwrap_or(&bracket[1..]).trim()
}

/// A bracket after a rating goes to the notes, but may hold ranks, or abilities that build on that rating.
fn remark(owner: &str, bracket: &str, scale: Scale) -> Vec<Item> {
    let builds = |item: &Item| matches!(item, Item::Named { number: Number::Above(_) | Number::Rank(_), .. });
    let mut items = vec![Item::Note(format!("{owner} {bracket}"))];
    for piece in pieces(inside(bracket)).into_iter().filter(|piece| !piece.contains(['(', '['])) {
        match (factor(piece), numbers::whole(piece, scale)) {
            (Some(factor), _) => items.push(factor),
            (_, Some(rank @ Number::Rank(_))) => items.extend(named(owner, rank, false)),
            _ => items.extend(scan(piece, scale).into_iter().filter(builds)),
        }
    }
    items
}

/// Finds each name and rating along a piece, however they are run together. Empty if it has none.
fn scan(piece: &str, scale: Scale) -> Vec<Item> {
    let mut items = Vec::new();
    let (mut start, mut at) = (0, 0);
    while let Some(next) = piece[at..].chars().next().filter(|_| at - start <= NAME_BYTES) {
        let (before, here) = (&piece[start..at], &piece[at..]);
        let Some((mut found, mut rest)) = rating_at(before, here, scale) else {
            at += bracket(here).map_or(next.len_utf8(), |(bracket, _)| bracket.len());
            continue;
        };
        while let Some(Item::Named { name, number, .. }) = found.first_mut() {
            let (name, ahead) = (name.clone(), rest.trim_start());
            if let Some((rank @ Number::Rank(_), after)) = numbers::take(ahead, scale) {
                found.extend(named(&name, rank, false));
                rest = after;
            } else if let Some((bracket, after)) = bracket(ahead) {
                if !restates(number, bracket, scale) {
                    found.extend(remark(&name, bracket, scale));
                }
                rest = after;
            } else {
                break;
            }
        }
        items.append(&mut found);
        at = piece.len() - rest.len();
        start = at;
    }
    let left = &piece[start..];
    let runs_on = left.trim_start().starts_with(char::is_alphabetic);
    let is_sentence = |name: &str| left == "." && name.split(' ').count() > 4;
    match &items[..] {
        [] => {}
        [Item::Named { name, loose: true, .. }] if runs_on || is_sentence(name) => items.clear(),
        _ if trimmed(left).is_empty() => {}
        _ => items.push(Item::Note(piece.into())),
    }
    items
}

/// Whether a bracket only gives a Fudge level's number, as in `Good (+1)`. If it gives another, that is a doubt.
fn restates(number: &mut Number, bracket: &str, scale: Scale) -> bool {
    let (Number::Rated(rated), Scale::Fudge) = (number, scale) else { return false };
    let Some(Number::Rated(other)) = numbers::whole(inside(bracket), scale) else { return false };
    if other.rating != rated.rating && inside(bracket).starts_with(['+', '-']) {
        let why = format!("The word and the number {} disagree; the word was taken.", excerpt(bracket));
        rated.doubt = Some((why, vec![other.rating]));
    }
    other.rating == rated.rating
}

/// The item whose name is `before`, if its rating starts `here`; and the text after that.
fn rating_at<'a>(before: &str, here: &'a str, scale: Scale) -> Option<(Vec<Item>, &'a str)> {
    let last = before.chars().next_back()?;
    if let Some((bracket, rest)) = bracket(here) {
        let number = numbers::whole(inside(bracket), scale).filter(|number| !matches!(number, Number::Above(_)))?;
        if numbers::take(rest.trim_start_matches([' ', ':', '.']), scale).is_some() {
            return None;
        }
        // In `Tail: Impressive (+4)`, the word is the writer's own for that level.
        return match before.rsplit_once(':').filter(|(_, word)| scale == Scale::Fudge && !trimmed(word).is_empty()) {
            Some((name, _)) => {
                Some((vec![named(name, number, false)?, Item::Note(format!("{}{bracket}", before.trim_start()))], rest))
            }
            None => Some((vec![named(before, number, true)?], rest)),
        };
    }
    let in_number = before.trim_end_matches(['.', ',', '/', ':', '-']).len() + 1 >= before.len()
        && before.trim_end_matches(['.', ',', '/', ':', '-']).ends_with(|mark: char| mark.is_ascii_digit());
    let is_word = here.starts_with(char::is_alphabetic);
    // A dash that leads to a rating, as in `Ride---17` or `Ride-17`, is no minus.
    let is_leader = here.starts_with('-') && (last == '-' || (scale == Scale::D20 && last != ' '));
    if in_number || is_leader || "+^#$£€'’".contains(last) || (is_word && last.is_alphabetic()) {
        return None;
    }
    let (number, rest) = numbers::take(here, scale)?;
    let after_sentence = before
        .strip_suffix(". ")
        .is_some_and(|words| words.ends_with(char::is_alphabetic) && words.split(' ').count() > 4);
    if after_sentence {
        return None;
    }
    let set_off = before.trim_end().ends_with([':', '.', '-', '=', '…', '—']);
    let sure = match &number {
        Number::Rated(Rated { unmistakable, .. }) => *unmistakable || (is_word && set_off),
        Number::Above(_) => false,
        Number::Rank(_) => true,
    };
    let mut ahead = rest.chars();
    let ends = match (ahead.next(), ahead.next()) {
        (Some('.' | ',' | ':' | '/' | '-'), Some('0'..='9')) | (Some('%' | '\'' | '’' | '0'..='9'), _) => false,
        (Some(next), _) if next.is_lowercase() => false,
        (Some('d' | 'D'), Some('0'..='9')) => false,
        (Some(' '), Some(next)) if next.is_lowercase() => sure || !before.contains(char::is_uppercase),
        _ => true,
    };
    Some((vec![named(before, number, !sure).filter(|_| ends)?], rest))
}
