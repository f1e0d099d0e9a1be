//! Ratings on the three scales, and how each is written.
//!
//! - A Fudge rating is a *level* on a *ladder* of words, from Terrible (−3) through Fair (0) to Superb (+3).
//! - A d20 rating is a *score*. It is written as a *target* from 1 to 20, and a *mastery* for each full 20 above that
//!   target: 17 is `17`, 30 is `10W`, and 50 is `10W2`.
//! - A pool is a number of six-sided dice, perhaps with a bonus on each die, as in `4d+1`.

use std::sync::LazyLock;

use regex::Regex;

use crate::dice::Pool;
use crate::limits;
use crate::refusal::{Refusal, Result};
use crate::words::{excerpt, folded, integer};

pub const LADDER: [&str; 7] = ["Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb"];
pub const TERRIBLE: i16 = -3;
pub const SUPERB: i16 = 3;
/// "Legendary" is accepted as input, but the rating is then shown as Superb+1.
pub const LEGENDARY: (&str, i16) = ("Legendary", SUPERB + 1);

/// How a d20 rating of 0 is written among other ratings, where a bare 0 would be Fair.
const D20_ZERO: &str = "Routine";

/// The kind of rating that a rule system reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Fudge,
    D20,
    Pool,
    /// Coin contests use abilities that have no rating.
    Unrated,
}

impl Scale {
    pub const ALL: [Self; 4] = [Self::Fudge, Self::D20, Self::Pool, Self::Unrated];
    pub const NAMES: [&str; 4] = ["Fudge", "d20", "Pools", "Coins"];

    /// Writes a number on this scale as players say it, such as `Great`, `10W` or `4d`.
    pub fn show(self, number: impl Into<i32>, mark: MasteryMark) -> String {
        match (self, number.into()) {
            (Self::Fudge, level) => ladder(level),
            (Self::D20, score) => mark.write(score),
            (Self::Pool, dice) => format!("{dice}d"),
            (Self::Unrated, _) => String::new(),
        }
    }

    /// The rating with this level, score or count of dice.
    pub fn rating(self, number: i16) -> Option<Rating> {
        match self {
            Self::Fudge => Some(Rating::Fudge(number)),
            Self::D20 => Some(Rating::D20(number)),
            Self::Pool => Some(Rating::Pool(Pool { dice: number, plus: 0 })),
            Self::Unrated => None,
        }
    }

    /// The ratings that a GM is likeliest to want, from the lowest.
    pub fn usual_ratings(self) -> Vec<Rating> {
        let numbers: &[i16] = match self {
            Self::Fudge => &[-3, -2, -1, 0, 1, 2, 3, 4],
            Self::D20 => &[6, 10, 13, 15, 17, 20, 25, 30, 35, 40, 50],
            Self::Pool => &[2, 3, 4, 5, 6, 7, 8],
            Self::Unrated => &[],
        };
        numbers.iter().filter_map(|&number| self.rating(number)).collect()
    }

    /// An ordinary rating, to start from and to show as an example.
    pub fn ordinary(self) -> Option<Rating> {
        self.rating(match self {
            Self::Fudge => 1,
            Self::D20 => 17,
            Self::Pool => 4,
            Self::Unrated => 0,
        })
    }

    /// Whether ratings on this scale are written as words, such as `Good`.
    pub fn is_in_words(self) -> bool {
        self == Self::Fudge
    }

    /// The name that an ability gets if only its rating is typed.
    pub fn usual_ability(self) -> &'static str {
        if self == Self::Pool { "Run" } else { "Fight" }
    }

    /// A phrase for messages, which says what a rating on this scale looks like.
    pub fn hint(self) -> &'static str {
        match self {
            Self::Fudge => "a Fudge rating such as Good",
            Self::D20 => "a d20 rating such as 17 or 10W",
            Self::Pool => "a pool such as 4d or 4d+1",
            Self::Unrated => "a name",
        }
    }
}

/// Writes a Fudge level as a word such as `Great`, or past the ladder's ends as `Superb+2` or `Terrible-1`.
pub fn ladder(level: impl Into<i32>) -> String {
    let level = level.into();
    let rung = level.clamp(TERRIBLE.into(), SUPERB.into());
    let word = LADDER[(rung - i32::from(TERRIBLE)) as usize];
    match level.saturating_sub(rung) {
        0 => word.into(),
        beyond => format!("{word}{beyond:+}"),
    }
}

/// The target (1 to 20) and the masteries in a d20 rating.
pub fn target_and_masteries(score: i32) -> (i32, i32) {
    let above_one = score.max(1) - 1;
    (above_one % 20 + 1, above_one / 20)
}

/// The letter with which a mastery is written. Both letters are accepted as input, whatever the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MasteryMark {
    #[default]
    W,
    M,
}

impl MasteryMark {
    /// Writes a d20 score with its masteries, such as `17`, `10W` or `10M2`.
    pub fn write(self, score: i32) -> String {
        let letter = if self == Self::W { 'W' } else { 'M' };
        match target_and_masteries(score) {
            _ if score < 1 => crate::words::signed(score),
            (target, 0) => target.to_string(),
            (target, 1) => format!("{target}{letter}"),
            (target, masteries) => format!("{target}{letter}{masteries}"),
        }
    }
}

/// Writes a d20 score with `W` for a mastery, which is the form that files use.
pub fn mastery(score: i32) -> String {
    MasteryMark::W.write(score)
}

/// Reads a ladder word with its offset, such as `Superb+2`.
pub fn read_ladder(text: &str) -> Option<i64> {
    let text = folded(text);
    LADDER.into_iter().zip(TERRIBLE..).chain([LEGENDARY]).find_map(|(word, level)| {
        match text.strip_prefix(&word.to_lowercase())? {
            "" => Some(level.into()),
            offset if offset.starts_with(['+', '-']) => Some(i64::from(level).saturating_add(integer(offset)?)),
            _ => None,
        }
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rating {
    Fudge(i16),
    D20(i16),
    Pool(Pool),
}

static MASTERY: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"^([0-9]+)[wm]([0-9]*)$").ok());
static POOL: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"^([0-9]+)d6?([+-][0-9]+)?$").ok());

impl Rating {
    /// Reads one word as a rating. Returns `None` if the word does not look like a rating, and a refusal if it does but
    /// is out of range. A bare number is a d20 rating, and a signed one a Fudge level.
    pub fn read(word: &str) -> Option<Result<Self>> {
        let word = folded(word);
        let fudge = |level| limits::within("a Fudge rating", level, limits::FUDGE).map(Self::Fudge);
        let d20 = |score| limits::within("a d20 rating", score, limits::D20).map(Self::D20);
        if let Some(level) = read_ladder(&word) {
            return Some(fudge(level));
        }
        if let Some(number) = integer(&word) {
            return Some(if word.starts_with(['+', '-']) || number == 0 { fudge(number) } else { d20(number) });
        }
        if let Some(parts) = MASTERY.as_ref()?.captures(&word) {
            let masteries = integer(&parts[2]).unwrap_or(1);
            let target = limits::within("the target before a W", integer(&parts[1])?, 1..=20);
            return Some(target.and_then(|target| d20(masteries.saturating_mul(20).saturating_add(target.into()))));
        }
        let parts = POOL.as_ref()?.captures(&word)?;
        let plus = parts.get(2).and_then(|plus| integer(plus.as_str())).unwrap_or(0);
        Some(limits::within("a pool's dice", integer(&parts[1])?, limits::POOL_DICE).and_then(|dice| {
            Ok(Self::Pool(Pool { dice, plus: limits::within("the plus on each die", plus, limits::POOL_PLUS)? }))
        }))
    }

    /// Reads a rating that must be on `scale`.
    pub fn read_on(scale: Scale, text: &str) -> Result<Self> {
        match Self::read(&text.replace(' ', "")).transpose()? {
            Some(rating) if rating.scale() == scale => Ok(rating),
            _ => refuse!("{} is not {}", excerpt(text), scale.hint()),
        }
    }

    pub fn scale(self) -> Scale {
        match self {
            Self::Fudge(_) => Scale::Fudge,
            Self::D20(_) => Scale::D20,
            Self::Pool(_) => Scale::Pool,
        }
    }

    /// The level, the score or the count of dice.
    pub fn number(self) -> i16 {
        match self {
            Self::Fudge(number) | Self::D20(number) => number,
            Self::Pool(pool) => pool.dice,
        }
    }

    pub fn written(self, mark: MasteryMark) -> String {
        if let Self::Pool(pool) = self { pool.to_string() } else { self.scale().show(self.number(), mark) }
    }

    /// This rating moved by `by`, stopping at the limits.
    pub fn shifted(self, by: i16) -> Self {
        let moved =
            |range: std::ops::RangeInclusive<i16>| self.number().saturating_add(by).clamp(*range.start(), *range.end());
        match self {
            Self::Fudge(_) => Self::Fudge(moved(limits::FUDGE)),
            Self::D20(_) => Self::D20(moved(limits::D20)),
            Self::Pool(pool) => Self::Pool(Pool { dice: moved(limits::POOL_DICE), ..pool }),
        }
    }
}

impl std::fmt::Display for Rating {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.written(MasteryMark::W))
    }
}

/// The ratings of one ability or trait, with at most one on each scale, so that a sheet can go from one rule system to
/// another. They are indexed by [`Scale`], and written as in `"Great / 10W"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ratings([Option<Rating>; 3]);

impl Ratings {
    pub fn on(self, scale: Scale) -> Option<Rating> {
        self.0.get(scale as usize).copied().flatten()
    }

    pub fn number(self, scale: Scale) -> Option<i16> {
        self.on(scale).map(Rating::number)
    }

    pub fn set(&mut self, rating: Rating) {
        self.0[rating.scale() as usize] = Some(rating);
    }

    /// Sets the rating on `scale`, or clears it.
    pub fn put(&mut self, scale: Scale, rating: Option<Rating>) {
        self.clear(scale);
        if let Some(rating) = rating {
            self.set(rating);
        }
    }

    pub fn all(self) -> impl Iterator<Item = Rating> {
        self.0.into_iter().flatten()
    }

    pub fn clear(&mut self, scale: Scale) {
        if let Some(slot) = self.0.get_mut(scale as usize) {
            *slot = None;
        }
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}

impl From<Rating> for Ratings {
    fn from(rating: Rating) -> Self {
        let mut ratings = Self::default();
        ratings.set(rating);
        ratings
    }
}

impl From<Ratings> for String {
    fn from(ratings: Ratings) -> Self {
        let text = |rating: Rating| if rating == Rating::D20(0) { D20_ZERO.into() } else { rating.to_string() };
        ratings.all().map(text).collect::<Vec<_>>().join(" / ")
    }
}

impl TryFrom<String> for Ratings {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self> {
        let mut ratings = Self::default();
        for word in text.split('/').map(str::trim).filter(|word| !word.is_empty()) {
            let rating = match Rating::read(word) {
                Some(read) => read?,
                None if word == D20_ZERO => Rating::D20(0),
                None => refuse!("{} is not a rating such as Good, 10W or 4d+1", excerpt(word)),
            };
            require!(ratings.on(rating.scale()).is_none(), "{} has two ratings of one kind", excerpt(&text));
            ratings.set(rating);
        }
        Ok(ratings)
    }
}

/// The value of an edge or of armour. One point means far more in Fudge than in d20, so each scale has its own number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rank {
    pub fudge: i16,
    pub d20: i16,
}

impl Rank {
    pub fn new(scale: Scale, number: i16) -> Self {
        let mut rank = Self::default();
        *rank.on_mut(scale) = number;
        rank
    }

    pub fn on(mut self, scale: Scale) -> i16 {
        *self.on_mut(scale)
    }

    /// The number that applies on `scale`. Every scale but Fudge uses the d20 number.
    pub fn on_mut(&mut self, scale: Scale) -> &mut i16 {
        if scale == Scale::Fudge { &mut self.fudge } else { &mut self.d20 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratings_read_and_write() {
        for (text, number) in [
            ("Great", 2),
            ("Superb+2", 5),
            ("Terrible-1", -4),
            ("17", 17),
            ("1W", 21),
            ("20W", 40),
            ("10W2", 50),
            ("4d+1", 4),
        ] {
            let rating = Rating::read(text).unwrap().unwrap();
            assert_eq!((rating.number(), rating.to_string()), (number, text.into()));
        }
        assert_eq!(Rating::read("5m"), Some(Ok(Rating::D20(25))));
        assert_eq!(Rating::read("TERRIBLE−1"), Some(Ok(Rating::Fudge(-4))));
        assert_eq!(Rating::read("Goodness"), None);
        assert!(Rating::read("21W").unwrap().is_err());
        assert!(Rating::read("1W99999999999999999999").unwrap().is_err());
    }
}
