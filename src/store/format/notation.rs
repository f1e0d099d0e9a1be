//! Values that every format stores in the form that a GM types. Whatever can be typed is promised to keep working, so
//! these stored forms keep working too.

use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::refusal::{Refusal, Result};
use crate::rules::{Rules, RulesBuilder};
use crate::sheet::{Conflict, Ratings};

/// Ratings stored as text, such as `"Great / 10W"`.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RatingText(pub Ratings);

impl From<RatingText> for String {
    fn from(text: RatingText) -> Self {
        text.0.into()
    }
}

impl TryFrom<String> for RatingText {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self> {
        text.try_into().map(Self)
    }
}

/// Rules stored as a map: first the preset, and then every option in the form that `--set` takes.
#[derive(Default)]
pub struct RuleOptions(pub Rules);

impl Serialize for RuleOptions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let options = self.0.settings().into_iter().map(|setting| (setting.key, setting.value));
        // Only fights have a kind of conflict. It is left out for an ordinary fight that uses the usual words.
        let conflict = self.0.conflict();
        let is_ordinary = conflict == Conflict::Fight && self.0.shipped_words() == Some(conflict);
        let conflict = if self.0.fight().is_some() && !is_ordinary { Some(conflict) } else { None };
        // The vocabulary is written before the individual words, since setting it sets them too.
        let vocabulary = conflict.map(|conflict| ("vocabulary", Conflict::NAMES[conflict as usize].to_owned()));
        serializer
            .collect_map([("preset", self.0.preset().key().to_owned())].into_iter().chain(vocabulary).chain(options))
    }
}

impl<'de> Deserialize<'de> for RuleOptions {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(OptionsVisitor).map(Self)
    }
}

struct OptionsVisitor;

impl<'de> Visitor<'de> for OptionsVisitor {
    type Value = Rules;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("rules such as {\"preset\": \"ride\", \"risk\": \"Fair\"}")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Rules, M::Error> {
        if map.next_key::<String>()?.is_none_or(|key| key != "preset") {
            return Err(M::Error::custom("the rules must start with \"preset\""));
        }
        let mut rules = RulesBuilder::from(Rules::new(map.next_value_seed(InPlace(|preset: &str| preset.parse()))?));
        let mut has_conflict = false;
        while let Some(key) = map.next_key::<String>()? {
            has_conflict |= key == "vocabulary";
            map.next_value_seed(InPlace(|value: &str| rules.set(&key, value)))?;
        }
        let rules = rules.build().map_err(M::Error::custom)?;
        Ok(if has_conflict { rules } else { rules.for_conflict(unstated_conflict(&rules)) })
    }
}

/// Works out the kind of conflict for formats 1 and 2, which store only the rules' words. It is the kind whose
/// vocabulary has most in common with those words.
fn unstated_conflict(rules: &Rules) -> Conflict {
    let likeness = |&conflict: &Conflict| rules.preset().vocabulary(conflict).shared_with(rules.words());
    // `max_by_key` takes the last of equal items, so reversing the list makes the earliest kind win a tie.
    Conflict::ALL.into_iter().rev().max_by_key(likeness).unwrap_or_default()
}

/// Parses a value before the reader moves past it, so that a refusal has that value's line.
struct InPlace<F>(F);

impl<'de, T, F: FnOnce(&str) -> Result<T>> DeserializeSeed<'de> for InPlace<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        self.0(&String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

impl From<Ratings> for RatingText {
    fn from(ratings: Ratings) -> Self {
        Self(ratings)
    }
}

impl From<RatingText> for Ratings {
    fn from(text: RatingText) -> Self {
        text.0
    }
}

/// A date as `2026-03-12`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct DateText(pub crate::campaign::date::Date);

impl TryFrom<String> for DateText {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
            .map(Self)
            .map_err(|_| refusal!("{} is not a date such as 2026-03-12", crate::words::excerpt(&text)))
    }
}

impl From<DateText> for String {
    fn from(date: DateText) -> Self {
        date.0.to_string()
    }
}

/// The name of an encounter's file, which is checked as it is read.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct FileNameText(pub crate::campaign::FileName);

impl TryFrom<String> for FileNameText {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        text.try_into().map(Self)
    }
}

impl From<FileNameText> for String {
    fn from(name: FileNameText) -> Self {
        name.0.into()
    }
}
