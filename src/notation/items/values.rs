//! Reads *values* in running text. A value is what follows the name in an item: a rating, a bonus or a rank.

use super::Manner;
use crate::limits;
use crate::notation::scan;
use crate::sheet::rating::{LADDER, LEGENDARY, SUPERB, TERRIBLE};
use crate::sheet::{Rating, Ratings, Scale};
use crate::words::excerpt;

/// The scales that have ratings, in the order of [`Scale`].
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

/// How a value is written, which decides how sure we can be that it is a value at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A bare number such as `17` or `+2`, which could count anything.
    Number,
    /// A level such as `Good`, which is also an ordinary English word.
    Word,
    /// A form that cannot be mistaken for anything else, such as `5W`, `4d` or `Good (+1)`.
    Unmistakable,
}

/// A value that was found in some text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub value: Value,
    pub shape: Shape,
    /// If the value is in doubt, this holds a sentence that says why, and the other ratings that might have been meant.
    /// An empty `Ratings` among those means that it might not be a rating at all.
    pub doubt: Option<(String, Vec<Ratings>)>,
}

impl Found {
    fn new(value: Value, shape: Shape) -> Self {
        Self { value, shape, doubt: None }
    }

    fn rated(rating: Rating, shape: Shape) -> Self {
        Self::new(Value::Rated(rating.into()), shape)
    }

    /// Whether the value is a bare number that is too small to be a likely d20 rating.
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

/// Whether `text` is a value on some scale, with nothing after it except perhaps a bracket or a rank.
pub fn is_value(text: &str) -> bool {
    let ends =
        |(_, rest): (Found, &str)| rest.trim_matches([' ', '.']).chars().next().is_none_or(|next| "(^".contains(next));
    SCALES.into_iter().any(|scale| take(text.trim(), scale, Manner::Pasted).is_some_and(ends))
}

/// Whether `text` starts with a value on some scale.
pub fn starts(text: &str) -> bool {
    SCALES.into_iter().any(|scale| take(text, scale, Manner::Pasted).is_some())
}

/// Reads `text` as a value on `scale`, if it is a value and nothing more.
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
    let pasted_range = || if manner == Manner::Pasted { range(text, scale) } else { None };
    on_several_scales(text, scale, manner).or_else(pasted_range).or_else(|| single(text, scale, manner))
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

/// If `text` starts with `word`, in any letter case, returns the rest of the text.
fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word)).map(|(_, rest)| rest)
}

fn valid_rating(word: &str) -> Option<Rating> {
    Rating::read(word)?.ok()
}

/// Reads ratings on several scales at once, such as `Great / 10W`.
fn on_several_scales(text: &str, scale: Scale, manner: Manner) -> Option<(Found, &str)> {
    let mut ratings = Ratings::default();
    let mut rest = text;
    let mut next = Some(text);
    let mut is_tally = manner == Manner::Pasted;
    while let Some(text) = next {
        let mut unused_scales = SCALES.into_iter().rev().filter(|&scale| ratings.on(scale).is_none());
        let (found, after) = unused_scales.find_map(|scale| single(text, scale, manner))?;
        // In pasted text, bare numbers such as `0/4` are a tally, not ratings.
        is_tally &= found.shape == Shape::Number;
        found.ratings().all().for_each(|rating| ratings.set(rating));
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
    // Up to six other ratings are offered, evenly spaced as far as the range's other end.
    let rungs = span.abs().min(6);
    let others = (1..=rungs).map(|rung| from.shifted(span * rung / rungs).into()).collect();
    let why = format!("{} is a range, and its first end is the guess.", excerpt(&text[..text.len() - rest.len()]));
    Some((Found { doubt: (span != 0).then_some((why, others)), ..first }, rest))
}

/// Reads one rating on `scale` at the start of `text`.
fn single(text: &str, scale: Scale, manner: Manner) -> Option<(Found, &str)> {
    match scale {
        Scale::Fudge => level(text, manner),
        Scale::D20 => score(text, manner),
        Scale::Pool => pool(text, manner),
        Scale::Unrated => None,
    }
}

/// Reads a Fudge level that is written as a number, which must have a sign unless it is 0.
fn level_number(text: &str) -> Option<(i16, &str)> {
    signed(text).or_else(|| digits(text).filter(|(level, _)| *level == 0))
}

/// Reads a Fudge rating, such as `+1`, `Good`, `Good (+1)` or `Superb+2`.
fn level(text: &str, manner: Manner) -> Option<(Found, &str)> {
    let fudge = |level: i16, shape| Some(Found::rated(valid_rating(&format!("{level:+}"))?, shape));
    if let Some((level, rest)) = level_number(text) {
        return Some((fudge(level, Shape::Number)?, rest));
    }
    let mut rungs = LADDER.into_iter().zip(TERRIBLE..).chain([LEGENDARY]);
    let (level, rest) = rungs.find_map(|(word, level)| Some((level, after_word(text, word)?)))?;
    let is_all_capitals = !text[..text.len() - rest.len()].contains(char::is_lowercase);
    // The level must not be only the start of a longer word, as in `Goodness` or `FAIRY`.
    if rest.starts_with(|next: char| next.is_lowercase() || (is_all_capitals && next.is_alphabetic())) {
        return None;
    }
    // Gives the level `taken`. If the `other` possible reading differs from it, that is recorded as a doubt.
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
        // In `Good (0)` the unsigned 0 may be the skill's cost in points, so it is not read as the level's number.
        Some((0, after)) if level != 0 && !rest[..rest.len() - after.len()].contains('+') => {}
        Some((number, after)) => {
            return Some((doubted(level, number, "disagrees with itself; the word was taken", after)?, after));
        }
        None => {}
    }
    match offset(rest, manner) {
        // `Great +2` probably just gives Great's own number, whereas `Great+2` is two levels above Great, as in a cast
        // line.
        Some((offset, after)) if offset == level && manner == Manner::Pasted => {
            let (taken, other) = if rest.starts_with(' ') { (level, 2 * level) } else { (2 * level, level) };
            Some((doubted(taken, other, "may give the level's own number, or add to it", after)?, after))
        }
        Some((offset, after)) => Some((fudge(level + offset, Shape::Unmistakable)?, after)),
        None => Some((fudge(level, Shape::Word)?, rest)),
    }
}

/// Reads a d20 rating, such as `17`, `10W` or `10M2`.
fn score(text: &str, manner: Manner) -> Option<(Found, &str)> {
    let (target, rest) = digits(text)?;
    let spaced = rest.strip_prefix(" W").filter(|after| !after.starts_with(char::is_alphabetic));
    // Greek and Cyrillic letters are accepted too, because people type them for the mastery rune.
    let after_mastery_mark = rest.strip_prefix(['w', 'W', 'm', 'M', 'ω', 'ш', 'Ш']).or(spaced);
    if let Some(after) = after_mastery_mark.filter(|after| !after.starts_with(char::is_lowercase)) {
        let (masteries, after) = digits(after).unwrap_or((1, after));
        return Some((Found::rated(valid_rating(&format!("{target}w{masteries}"))?, Shape::Unmistakable), after));
    }
    let rating = valid_rating(&target.to_string()).filter(|rating| rating.scale() == Scale::D20)?;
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

/// Reads a pool, such as `4d`, `4d6` or `4d+1`.
fn pool(text: &str, manner: Manner) -> Option<(Found, &str)> {
    let (dice, rest) = digits(text)?;
    let rest = rest.strip_prefix(['d', 'D'])?;
    let rest = rest.strip_prefix('6').unwrap_or(rest);
    let (plus, rest) = offset(rest, manner).unwrap_or((0, rest));
    let rating = valid_rating(&format!("{dice}d{plus:+}"))?;
    (!rest.starts_with(char::is_alphanumeric)).then_some((Found::rated(rating, Shape::Unmistakable), rest))
}
