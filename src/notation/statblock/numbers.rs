//! The ways in which a rating is written in running text.

use crate::sheet::rating::{LADDER, SUPERB};
use crate::sheet::{Rating, Ratings, Scale};
use crate::words::excerpt;

pub const SCALES: [Scale; 3] = [Scale::Fudge, Scale::D20, Scale::Pool];
/// A larger number with no mastery is a year, a page or a price.
const HIGHEST_BARE: i16 = 99;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Number {
    Rated(Rated),
    /// `+2`, in d20: so much above the keyword.
    Above(i16),
    /// `^3`: a weapon's or an armour's.
    Rank(i16),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rated {
    pub rating: Ratings,
    /// Its shape, such as a mastery's, is found in nothing but a rating.
    pub unmistakable: bool,
    /// Why it might be something else, and what.
    pub doubt: Option<(String, Vec<Ratings>)>,
}

impl Rated {
    pub fn plain(rating: Rating) -> Self {
        Self { rating: rating.into(), unmistakable: false, doubt: None }
    }
}

/// Whether `text` is a rating on some scale, and nothing else.
pub fn is_rating(text: &str) -> bool {
    SCALES.into_iter().any(|scale| whole(text, scale).is_some())
}

pub fn whole(text: &str, scale: Scale) -> Option<Number> {
    take(text.trim(), scale).filter(|(_, rest)| rest.is_empty()).map(|(number, _)| number)
}

/// What is written at the very start of `text`, and the text after it.
pub fn take(text: &str, scale: Scale) -> Option<(Number, &str)> {
    if let Some(rank) = text.strip_prefix('^') {
        let rank = rank.trim_start();
        return signed(rank).or_else(|| digits(rank)).map(|(rank, rest)| (Number::Rank(rank), rest));
    }
    if let Some((above, rest)) = signed(text).filter(|_| scale == Scale::D20) {
        return Some((Number::Above(above), rest));
    }
    let (rated, rest) = several(text, scale).or_else(|| range(text, scale)).or_else(|| single(text, scale))?;
    Some((Number::Rated(rated), rest))
}

/// Up to three digits.
pub fn digits(text: &str) -> Option<(i16, &str)> {
    let length = text.bytes().take(4).take_while(u8::is_ascii_digit).count();
    Some((text[..length].parse().ok().filter(|_| length < 4)?, &text[length..]))
}

pub fn signed(text: &str) -> Option<(i16, &str)> {
    let (size, rest) = digits(text.strip_prefix(['+', '-'])?)?;
    Some((if text.starts_with('-') { -size } else { size }, rest))
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word)).map(|(_, rest)| rest)
}

fn checked(word: &str) -> Option<Rating> {
    Rating::read(word)?.ok()
}

/// `Great / 10W`.
fn several(text: &str, scale: Scale) -> Option<(Rated, &str)> {
    let (mut rating, mut rest, mut count) = (Ratings::default(), text, 0);
    let mut next = Some(text);
    while let Some(text) = next {
        let mut free = SCALES.into_iter().rev().filter(|&scale| rating.on(scale).is_none());
        let (one, after) =
            free.find_map(|scale| single(text, scale).and_then(|(one, after)| Some((one.rating.on(scale)?, after))))?;
        rating.set(one);
        (rest, count) = (after, count + 1);
        next = after.trim_start().strip_prefix('/').map(str::trim_start);
    }
    (count > 1 && rating.on(scale).is_some()).then_some((Rated { rating, unmistakable: true, doubt: None }, rest))
}

/// `Fair to Great`, `13-17`.
fn range(text: &str, scale: Scale) -> Option<(Rated, &str)> {
    let (first, rest) = single(text, scale)?;
    let between = ["to ", "or ", "-", "/"].into_iter().find_map(|link| after_word(rest.trim_start(), link))?;
    let (last, rest) = single(between.trim_start(), scale)?;
    let (from, to) = (first.rating.on(scale)?, last.rating.on(scale)?);
    let span = to.number() - from.number();
    let rungs = span.abs().min(6);
    let others = (1..=rungs).map(|rung| from.shifted(span * rung / rungs).into()).collect();
    let why = format!("{} is a range, and its first end is the guess.", excerpt(&text[..text.len() - rest.len()]));
    Some((Rated { doubt: (span != 0).then_some((why, others)), ..first }, rest))
}

fn single(text: &str, scale: Scale) -> Option<(Rated, &str)> {
    match scale {
        Scale::Fudge => level(text),
        Scale::D20 => score(text),
        Scale::Pool => pool(text),
        Scale::Unrated => None,
    }
}

fn level(text: &str) -> Option<(Rated, &str)> {
    let fudge = |level: i16| checked(&format!("{level:+}"));
    if let Some((level, rest)) = signed(text).or_else(|| digits(text).filter(|(level, _)| *level == 0)) {
        return Some((Rated::plain(fudge(level)?), rest));
    }
    let mut rungs = LADDER.into_iter().zip(-3..).chain([("Legendary", SUPERB + 1)]);
    let (level, rest) = rungs.find_map(|(word, level)| Some((level, after_word(text, word)?)))?;
    let shouted = !text[..text.len() - rest.len()].contains(char::is_lowercase);
    if rest.starts_with(|next: char| next.is_lowercase() || (shouted && next.is_alphabetic())) {
        return None;
    }
    let Some((offset, after)) = signed(rest.trim_start()) else { return Some((Rated::plain(fudge(level)?), rest)) };
    let (bare, moved) = (fudge(level)?, fudge(level + offset)?);
    // `Great +2` only says Great twice; `Great+2`, as a cast line reads it, is two levels higher.
    let restated = offset == level && rest.starts_with(' ');
    let (taken, other) = if restated { (bare, moved) } else { (moved, bare) };
    let why =
        || format!("{} may give the level's own number, or add to it.", excerpt(&text[..text.len() - after.len()]));
    let doubt = (offset == level && level != 0).then(|| (why(), vec![other.into()]));
    Some((Rated { doubt, ..Rated::plain(taken) }, after))
}

fn score(text: &str) -> Option<(Rated, &str)> {
    let (target, rest) = digits(text)?;
    let spaced = rest.strip_prefix(" W").filter(|after| !after.starts_with(char::is_alphabetic));
    let marked = rest.strip_prefix(['w', 'W', 'm', 'M', 'ω', 'ш', 'Ш']).or(spaced);
    if let Some(after) = marked.filter(|after| !after.starts_with(char::is_lowercase)) {
        let (masteries, after) = digits(after).unwrap_or((1, after));
        let rating = checked(&format!("{target}w{masteries}"))?;
        return Some((Rated { unmistakable: true, ..Rated::plain(rating) }, after));
    }
    let rating = Rating::D20(Some(target).filter(|target| (1..=HIGHEST_BARE).contains(target))?);
    let doubt = if target > 20 {
        Some((format!("{target} is above 20 and has no mastery; it was taken as {rating}."), vec![Ratings::default()]))
    } else if rest.starts_with(['W', 'M']) {
        let word = rest.split(|mark: char| !mark.is_alphabetic()).next().unwrap_or(rest);
        let why =
            format!("The {} after {target} was taken as the start of {}, not as a mastery.", &rest[..1], excerpt(word));
        Some((why, vec![rating.shifted(20).into()]))
    } else {
        None
    };
    Some((Rated { doubt, ..Rated::plain(rating) }, rest))
}

fn pool(text: &str) -> Option<(Rated, &str)> {
    let (dice, rest) = digits(text)?;
    let rest = rest.strip_prefix(['d', 'D'])?;
    let rest = rest.strip_prefix('6').unwrap_or(rest);
    let (plus, rest) = signed(rest.trim_start()).unwrap_or((0, rest));
    let rating = checked(&format!("{dice}d{plus:+}"))?;
    let ends = !rest.starts_with(|next: char| next.is_lowercase() || next.is_ascii_digit());
    ends.then_some((Rated { unmistakable: true, ..Rated::plain(rating) }, rest))
}
