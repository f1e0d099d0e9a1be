//! The ways in which a rating is written in running text.

use super::Manner;
use crate::limits;
use crate::notation::scan;
use crate::sheet::rating::{LADDER, LEGENDARY, SUPERB};
use crate::sheet::{Rating, Ratings, Scale};
use crate::words::excerpt;

pub const SCALES: [Scale; 3] = [Scale::Fudge, Scale::D20, Scale::Pool];
pub const MINUS: [char; 3] = ['-', '−', '–'];
/// A number below this with no mastery is probably a count, since d20 abilities seldom start so low.
const LOWEST_BARE: i16 = 5;
/// In pasted text, a number above this with no mastery is taken for a year, a page or a price.
const HIGHEST_BARE: i16 = 99;
/// Many groups write 5W as 25, but a number above this with no mastery is just as likely to be an age.
const HIGHEST_SURE: i16 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Rated(Ratings),
    /// In d20, a bonus such as `+2`, which puts the ability that far above its keyword.
    Above(i16),
    /// The rank of a weapon or a piece of armour, such as `^3`.
    Rank(i16),
}

impl Value {
    /// The rating that this value comes to under a keyword with the given rating. A rank has none.
    pub fn under(self, keyword: Ratings) -> Option<Ratings> {
        match self {
            Self::Rated(ratings) => Some(ratings),
            Self::Above(above) => keyword.on(Scale::D20).map(|rating| rating.shifted(above).into()),
            Self::Rank(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A bare number such as `17` or `+2`, which could count anything.
    Number,
    /// A level such as `Good`, which is also an ordinary English word.
    Word,
    /// A form that cannot be mistaken for anything else, such as `5W`, `4d` or `Good (+1)`.
    Unmistakable,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub value: Value,
    pub shape: Shape,
    /// If the value is in doubt, the reason and the other ratings that it might be.
    pub doubt: Option<(String, Vec<Ratings>)>,
}

impl Found {
    fn new(value: Value, shape: Shape) -> Self {
        Self { value, shape, doubt: None }
    }

    fn rated(rating: Rating, shape: Shape) -> Self {
        Self::new(Value::Rated(rating.into()), shape)
    }

    pub fn is_count(&self) -> bool {
        self.shape == Shape::Number && self.ratings().number(Scale::D20).is_some_and(|score| score < LOWEST_BARE)
    }

    /// The value, if it is a bare signed number. Beside a piece of gear, such a number is the gear's rank.
    pub fn bonus(&self) -> Option<i16> {
        match self.value {
            Value::Above(bonus) => Some(bonus),
            _ => self.ratings().number(Scale::Fudge).filter(|_| self.shape == Shape::Number && self.doubt.is_none()),
        }
    }

    pub fn ratings(&self) -> Ratings {
        if let Value::Rated(ratings) = self.value { ratings } else { Ratings::default() }
    }
}

/// Whether `text` is a value on some scale, with nothing after it but a bracket.
pub fn is_value(text: &str) -> bool {
    let ends =
        |(_, rest): (Found, &str)| rest.trim_matches([' ', '.']).chars().next().is_none_or(|next| "(^".contains(next));
    SCALES.into_iter().any(|scale| take(text.trim(), scale, Manner::Pasted).is_some_and(ends))
}

pub fn starts(text: &str) -> bool {
    SCALES.into_iter().any(|scale| take(text, scale, Manner::Pasted).is_some())
}

pub fn whole(text: &str, scale: Scale) -> Option<Found> {
    take(text.trim(), scale, Manner::Pasted).filter(|(_, rest)| rest.is_empty()).map(|(found, _)| found)
}

/// Reads the value at the very start of `text`, and returns it with the text after it.
pub fn take(text: &str, scale: Scale, manner: Manner) -> Option<(Found, &str)> {
    if let Some(number) = text.strip_prefix('^') {
        let (rank, rest) = rank(number.trim_start())?;
        return Some((Found::new(Value::Rank(rank), Shape::Unmistakable), rest));
    }
    if let Some((above, rest)) = signed(text).filter(|_| scale == Scale::D20) {
        return Some((Found::new(Value::Above(above), Shape::Number), rest));
    }
    let pasted = || range(text, scale).filter(|_| manner == Manner::Pasted);
    several(text, scale, manner).or_else(pasted).or_else(|| single(text, scale, manner))
}

/// Reads the number of an edge or an armour, with or without its sign.
pub fn rank(text: &str) -> Option<(i16, &str)> {
    signed(text).or_else(|| digits(text)).filter(|(rank, _)| limits::SHIFT.contains(rank))
}

/// Reads a number of up to four digits.
fn digits(text: &str) -> Option<(i16, &str)> {
    let length = text.bytes().take(5).take_while(u8::is_ascii_digit).count();
    Some((text[..length].parse().ok().filter(|_| length < 5)?, &text[length..]))
}

fn signed(text: &str) -> Option<(i16, &str)> {
    let (size, rest) = digits(text.strip_prefix('+').or(text.strip_prefix(MINUS))?)?;
    Some((if text.starts_with('+') { size } else { -size }, rest))
}

/// Reads a number that is added to a rating, such as `+1`. Typed text may also have it as `+ 1`.
fn offset(text: &str, manner: Manner) -> Option<(i16, &str)> {
    let text = text.trim_start();
    let (sign, rest) = text.split_at(text.chars().next()?.len_utf8());
    let (size, rest) = digits(if manner == Manner::Typed { rest.trim_start() } else { rest })?;
    signed(&format!("{sign}{size}")).map(|(offset, _)| (offset, rest))
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word)).map(|(_, rest)| rest)
}

fn checked(word: &str) -> Option<Rating> {
    Rating::read(word)?.ok()
}

/// Reads ratings on several scales at once, such as `Great / 10W`.
fn several(text: &str, scale: Scale, manner: Manner) -> Option<(Found, &str)> {
    let mut ratings = Ratings::default();
    let mut rest = text;
    let mut next = Some(text);
    let mut is_tally = manner == Manner::Pasted;
    while let Some(text) = next {
        let mut free = SCALES.into_iter().rev().filter(|&scale| ratings.on(scale).is_none());
        let (one, after) = free.find_map(|scale| single(text, scale, manner))?;
        // In pasted text, bare numbers such as `0/4` are a tally, not ratings.
        is_tally &= one.shape == Shape::Number;
        one.ratings().all().for_each(|rating| ratings.set(rating));
        rest = after;
        next = after.trim_start().strip_prefix('/').map(str::trim_start);
    }
    let found = Found::new(Value::Rated(ratings), Shape::Unmistakable);
    (ratings.all().count() > 1 && ratings.on(scale).is_some() && !is_tally).then_some((found, rest))
}

/// Reads a range such as `Fair to Great` or `13-17`, and takes its first end as the guess.
fn range(text: &str, scale: Scale) -> Option<(Found, &str)> {
    let (first, rest) = single(text, scale, Manner::Pasted)?;
    let links = ["to ", "or ", "-", if first.shape == Shape::Word { "/" } else { "-" }];
    let between = links.into_iter().find_map(|link| after_word(rest.trim_start(), link))?;
    let (last, rest) = single(between.trim_start(), scale, Manner::Pasted)?;
    let from = first.ratings().on(scale)?;
    let to = last.ratings().on(scale)?;
    let span = to.number() - from.number();
    let rungs = span.abs().min(6);
    let others = (1..=rungs).map(|rung| from.shifted(span * rung / rungs).into()).collect();
    let why = format!("{} is a range, and its first end is the guess.", excerpt(&text[..text.len() - rest.len()]));
    Some((Found { doubt: (span != 0).then_some((why, others)), ..first }, rest))
}

fn single(text: &str, scale: Scale, manner: Manner) -> Option<(Found, &str)> {
    match scale {
        Scale::Fudge => level(text, manner),
        Scale::D20 => score(text, manner),
        Scale::Pool => pool(text, manner),
        Scale::Unrated => None,
    }
}

fn level_number(text: &str) -> Option<(i16, &str)> {
    signed(text).or_else(|| digits(text).filter(|(level, _)| *level == 0))
}

fn level(text: &str, manner: Manner) -> Option<(Found, &str)> {
    let fudge = |level: i16, shape| Some(Found::rated(checked(&format!("{level:+}"))?, shape));
    if let Some((level, rest)) = level_number(text) {
        return Some((fudge(level, Shape::Number)?, rest));
    }
    let mut rungs = LADDER.into_iter().zip(-3..).chain([LEGENDARY]);
    let (level, rest) = rungs.find_map(|(word, level)| Some((level, after_word(text, word)?)))?;
    let is_shouted = !text[..text.len() - rest.len()].contains(char::is_lowercase);
    if rest.starts_with(|next: char| next.is_lowercase() || (is_shouted && next.is_alphabetic())) {
        return None;
    }
    let doubted = |taken, other, why: &str, after: &str| {
        let why = format!("{} {why}.", excerpt(&text[..text.len() - after.len()]));
        let doubt = (taken != other).then_some((why, vec![fudge(other, Shape::Word)?.ratings()]));
        Some(Found { doubt, ..fudge(taken, Shape::Unmistakable)? })
    };
    // `Good (+1)` and `Good / +1` give the level's number. Groups differ on what number Legendary has.
    let bracketed = scan::bracket(rest.trim_start())
        .and_then(|(inside, after)| Some((level_number(inside).filter(|(_, left)| left.is_empty())?.0, after)));
    match bracketed.or_else(|| level_number(rest.trim_start().strip_prefix('/')?.trim_start())) {
        Some((number, after)) if level > SUPERB => return Some((fudge(number, Shape::Unmistakable)?, after)),
        // An unsigned 0 may be a cost.
        Some((0, after)) if level != 0 && !rest[..rest.len() - after.len()].contains('+') => {}
        Some((number, after)) => {
            return Some((doubted(level, number, "disagrees with itself; the word was taken", after)?, after));
        }
        None => {}
    }
    match offset(rest, manner) {
        // `Great +2` only says Great twice; `Great+2`, as a cast line reads it, is two levels higher.
        Some((offset, after)) if offset == level && manner == Manner::Pasted => {
            let (taken, other) = if rest.starts_with(' ') { (level, 2 * level) } else { (2 * level, level) };
            Some((doubted(taken, other, "may give the level's own number, or add to it", after)?, after))
        }
        Some((offset, after)) => Some((fudge(level + offset, Shape::Unmistakable)?, after)),
        None => Some((fudge(level, Shape::Word)?, rest)),
    }
}

fn score(text: &str, manner: Manner) -> Option<(Found, &str)> {
    let (target, rest) = digits(text)?;
    let spaced = rest.strip_prefix(" W").filter(|after| !after.starts_with(char::is_alphabetic));
    let marked = rest.strip_prefix(['w', 'W', 'm', 'M', 'ω', 'ш', 'Ш']).or(spaced);
    if let Some(after) = marked.filter(|after| !after.starts_with(char::is_lowercase)) {
        let (masteries, after) = digits(after).unwrap_or((1, after));
        return Some((Found::rated(checked(&format!("{target}w{masteries}"))?, Shape::Unmistakable), after));
    }
    let rating = checked(&target.to_string()).filter(|rating| rating.scale() == Scale::D20)?;
    let doubt = match manner {
        Manner::Typed => None,
        Manner::Pasted if target > HIGHEST_BARE => return None,
        Manner::Pasted if rest.starts_with(['W', 'M']) => {
            let why = format!("The {} after {target} was taken as the start of a word, not as a mastery.", &rest[..1]);
            Some((why, vec![rating.shifted(20).into()]))
        }
        Manner::Pasted => (target > HIGHEST_SURE).then(|| {
            (
                format!("{target} is high for a rating with no mastery; it was taken as {rating}."),
                vec![Ratings::default()],
            )
        }),
    };
    Some((Found { doubt, ..Found::rated(rating, Shape::Number) }, rest))
}

fn pool(text: &str, manner: Manner) -> Option<(Found, &str)> {
    let (dice, rest) = digits(text)?;
    let rest = rest.strip_prefix(['d', 'D'])?;
    let rest = rest.strip_prefix('6').unwrap_or(rest);
    let (plus, rest) = offset(rest, manner).unwrap_or((0, rest));
    let rating = checked(&format!("{dice}d{plus:+}"))?;
    (!rest.starts_with(char::is_alphanumeric)).then_some((Found::rated(rating, Shape::Unmistakable), rest))
}
