//! The rule systems. Dice are passed in, never drawn here, and what happens comes out as data.

pub mod chain;
pub mod challenge;
pub mod coins;
pub mod d20;
pub mod exchange;
pub mod fight;
pub mod fighter;
pub mod fudge;
pub mod options;
mod pools;
mod preset;
pub mod race;
mod ride;
#[cfg(test)]
mod tests;
pub mod track;
pub mod vocabulary;

use options::{Knob, Mark, Setting, Value, knob, pick};
pub use preset::Preset;
use vocabulary::Vocabulary;

use crate::refusal::Result;
use crate::sheet::Scale;
use crate::words::{excerpt, folded, listed};

/// The four shapes of contest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum System {
    Fight(fight::Fight),
    Challenge(challenge::Challenge),
    Race(race::Race),
    Coins(coins::Coins),
}

/// A preset with its options. They can be changed only through [`Rules::with`], so they always make sense.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    preset: Preset,
    system: System,
    words: Vocabulary,
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(Preset::default())
    }
}

impl Rules {
    pub fn new(preset: Preset) -> Self {
        Self { preset, system: preset.system(), words: preset.vocabulary("fight") }
    }

    pub fn preset(&self) -> Preset {
        self.preset
    }

    pub fn system(&self) -> &System {
        &self.system
    }

    pub fn words(&self) -> &Vocabulary {
        &self.words
    }

    /// The name of the vocabulary, if it is a shipped one.
    pub fn vocabulary(&self) -> Option<&'static str> {
        vocabulary::SHIPPED.into_iter().find(|name| self.preset.vocabulary(name) == self.words)
    }

    pub fn fight(&self) -> Option<&fight::Fight> {
        if let System::Fight(fight) = &self.system { Some(fight) } else { None }
    }

    pub fn coins(&self) -> Option<&coins::Coins> {
        if let System::Coins(coins) = &self.system { Some(coins) } else { None }
    }

    pub fn scale(&self) -> Scale {
        match &self.system {
            System::Fight(fight) => fight.scale(),
            System::Challenge(_) | System::Race(_) => Scale::Pool,
            System::Coins(_) => Scale::Unrated,
        }
    }

    /// The fewest and the most sides that these rules can be played with.
    pub fn sides(&self) -> std::ops::RangeInclusive<usize> {
        match &self.system {
            System::Challenge(_) => 1..=1,
            System::Coins(_) => 2..=2,
            System::Race(race) if race.is_chase() => 2..=2,
            System::Race(_) => 1..=crate::limits::SIDES,
            System::Fight(_) => 2..=crate::limits::SIDES,
        }
    }

    /// What these rules call a round.
    pub fn round_word(&self) -> &'static str {
        match self.preset {
            Preset::Stages | Preset::Race | Preset::Chase => "stage",
            Preset::Retry => "attempt",
            _ => "round",
        }
    }

    pub fn settings(&self) -> Vec<Setting> {
        self.clone().knobs().iter().map(Knob::setting).collect()
    }

    pub fn value(&self, key: &str) -> Option<String> {
        self.settings().into_iter().find(|setting| setting.key == key).map(|setting| setting.value)
    }

    /// The settings in which these rules differ from `other`.
    pub fn changes_from(&self, other: &Self) -> Vec<Setting> {
        let theirs = other.settings();
        self.settings().into_iter().filter(|setting| !theirs.contains(setting)).collect()
    }

    /// These rules with options set by key.
    pub fn with<'a>(&self, options: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self> {
        let mut rules = RulesBuilder::from(self.clone());
        options.into_iter().try_for_each(|(key, value)| rules.set(key, value))?;
        rules.build()
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let key = folded(key).replace(['_', ' '], "-");
        let preset = self.preset;
        let outcome = if key == "vocabulary" && self.fight().is_some() {
            pick(value, &vocabulary::SHIPPED, &vocabulary::SHIPPED).map(|name| self.words = preset.vocabulary(name))
        } else {
            let shipped = self.fight().map(|_| "vocabulary");
            let knobs = self.knobs();
            let keys = listed(knobs.iter().map(|knob| knob.key).chain(shipped), "and");
            let knob = knobs.into_iter().find(|knob| knob.key == key);
            knob.ok_or_else(|| refusal!("{} has no option {}; it has {keys}", preset.key(), excerpt(&key)))?.set(value)
        };
        outcome.map_err(|cause| refusal!("{key}: {cause}"))
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        let mut knobs = match &mut self.system {
            System::Fight(fight::Fight::Fudge(fudge)) => fudge.knobs(),
            System::Fight(fight::Fight::Chain(chain)) => chain.knobs(),
            System::Challenge(challenge) => return challenge.knobs(),
            System::Race(race) => return race.knobs(),
            System::Coins(coins) => return coins.knobs(),
        };
        knobs.push(knob(
            "words",
            "Vocabulary",
            Mark::Source,
            "What wounds and deeds are called. It changes no number.",
            Value::Written(&mut self.words, Vocabulary::shape()),
        ));
        knobs
    }

    fn check(&self) -> Result<()> {
        match &self.system {
            System::Fight(fight::Fight::Fudge(fudge)) => fudge.check(),
            System::Fight(fight::Fight::Chain(chain)) => chain.check(),
            System::Challenge(_) => Ok(()),
            System::Race(race) => race.check(),
            System::Coins(coins) => coins.check(),
        }
    }
}

/// Rules whose options are being set. They are checked together, so one may make room for another.
pub struct RulesBuilder(Rules);

impl From<Rules> for RulesBuilder {
    fn from(rules: Rules) -> Self {
        Self(rules)
    }
}

impl RulesBuilder {
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        self.0.set(key, value)
    }

    pub fn build(self) -> Result<Rules> {
        self.0.check().map(|()| self.0)
    }
}

/// Rules that the GM keeps under a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HouseRules {
    pub name: String,
    pub rules: Rules,
}
