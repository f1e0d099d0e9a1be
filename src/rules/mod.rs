//! The rule systems. Dice are passed in, never drawn here, and what happens comes out as data.
//!
//! `docs/rules.md` describes each game. These terms are used throughout the code:
//!
//! - An *exchange* is one opposed roll between two fighters. In a *mutual* exchange both attack. In a *one-way*
//!   exchange only the attacker can do harm.
//! - A fighter's *place* in an exchange is 0 or 1. It indexes the two-element arrays of ratings, dice and points.
//! - A *rating* is the number that a die is added to or read against. A *resistance* is a rating that belongs to
//!   nobody.
//! - A *point* is a hero, fudge or story point, which a player spends to improve a roll or to soften a hit.
//! - A *follower* is a minor character who takes hits for a leader. A *group* is several of the cast who fight as one,
//!   with all but the leader counted as followers.
//! - *The odds* are the solver and the simulator, in the `odds` module.

pub mod chain;
pub mod challenge;
pub mod coins;
pub mod combat;
pub mod common;
pub mod d20;
pub mod dice_rule;
pub mod event;
pub mod exchange;
pub mod fight;
pub mod fighter;
pub mod fudge;
pub mod goals;
pub mod moves;
pub mod options;
pub mod own_state;
pub mod pairings;
mod preset;
pub mod quick_roll;
pub mod race;
pub mod scored;
mod sequence;
mod shape;
pub mod successes;
pub mod system;
#[cfg(test)]
mod tests;
pub mod vocabulary;
pub mod wagered;

use moves::MoveKind;
use options::HasOptions;
use options::Provenance::Source;
use options::{RuleOption, Setting, Value, ValueKind, pick};
pub use preset::{Game, Preset};
pub use shape::Shape;
use system::{Facts, FightSystem, Layout};
use vocabulary::Vocabulary;

use crate::refusal::Result;
use crate::sheet::rating::MasteryMark;
use crate::sheet::{Conflict, Rating, Scale};
use crate::words::{excerpt, folded, listed};

/// A preset with its options. Every way of changing the options checks them, so they never contradict each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    preset: Preset,
    shape: Shape,
    words: Vocabulary,
    /// The kind of conflict, which decides which of a sheet's wound tracks counts, and whether gear counts. The
    /// vocabulary in `words` decides neither.
    conflict: Conflict,
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(Preset::default())
    }
}

impl Rules {
    pub fn new(preset: Preset) -> Self {
        Self {
            preset,
            shape: preset.shape(),
            words: preset.vocabulary(Conflict::Fight).owned(),
            conflict: Conflict::Fight,
        }
    }

    pub fn preset(&self) -> Preset {
        self.preset
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    pub fn words(&self) -> &Vocabulary {
        &self.words
    }

    /// The kind of conflict whose shipped vocabulary these rules use, or `None` if the words match none of them.
    pub fn shipped_words(&self) -> Option<Conflict> {
        Conflict::ALL
            .into_iter()
            .find(|&conflict| self.preset.vocabulary(conflict).shared_with(&self.words) == vocabulary::HEADS.len())
    }

    pub fn conflict(&self) -> Conflict {
        self.conflict
    }

    /// The same rules and words, for another kind of conflict.
    pub fn for_conflict(&self, conflict: Conflict) -> Self {
        Self { conflict, ..self.clone() }
    }

    pub fn fight(&self) -> Option<&fight::Fight> {
        if let Shape::Fight(fight) = &self.shape { Some(fight) } else { None }
    }

    /// The facts of the fight system, if these rules are for a fight.
    pub fn facts(&self) -> Option<Facts> {
        self.fight().map(FightSystem::facts)
    }

    /// Whether these rules have moves of this kind. Play, the menus and the verbs all ask this.
    pub fn has(&self, kind: MoveKind) -> bool {
        use MoveKind::*;
        match &self.shape {
            Shape::Fight(fight) => fight.facts().has(kind),
            Shape::Challenge(_) => matches!(kind, Shortfall | Lead | Bane | Modify | ChangeSides),
            Shape::Race(_) => matches!(kind, Bane | Modify | ChangeSides),
            Shape::Coins(_) => matches!(kind, Tick | Coup | SpendPoint),
        }
    }

    /// The choice that follows a win, if there is one.
    pub fn choices(&self) -> Option<exchange::Choices> {
        self.facts()?.choices
    }

    /// What a fighter can declare before the dice, if anything.
    pub fn declaration(&self) -> Option<MoveKind> {
        self.facts()?.declaration
    }

    /// The risk that every fighter starts at, if there is risk.
    pub fn risk(&self) -> Option<i8> {
        self.fight()?.opening(&Default::default(), &[]).risk()
    }

    /// The track of a fighter with no special traits, if these rules are for a fight.
    fn usual_track(&self) -> Option<system::Track> {
        Some(self.fight()?.track(&Default::default()))
    }

    /// Whether the wound track is one row that a sheet can name, as an ordeal's is.
    pub fn has_named_boxes(&self) -> bool {
        self.usual_track().is_some_and(|track| track.layout == Layout::Named)
    }

    /// The default number of boxes, under rules whose track is one row whose length a sheet may set.
    pub fn default_box_count(&self) -> Option<u8> {
        let track = self.usual_track()?;
        matches!(track.layout, Layout::Named | Layout::Tally).then_some(track.boxes.0[0])
    }

    /// Whether the wounds on a sheet count under these rules, and a fight leaves its own wounds there.
    pub fn has_lasting_wounds(&self) -> bool {
        self.usual_track().is_some_and(|track| !matches!(track.layout, Layout::Tally | Layout::Empty))
    }

    /// Whether a sheet's damage factors, Scale and shield count.
    pub fn has_factors(&self) -> bool {
        self.facts().is_some_and(|facts| facts.has_factors)
    }

    /// Whether contests leave benefits and consequences, and a campaign's story points are one pool.
    pub fn has_consequences(&self) -> bool {
        self.has(MoveKind::Consequence)
    }

    /// The letter that these rules write for a mastery.
    pub fn mastery_mark(&self) -> MasteryMark {
        self.facts().map(|facts| facts.dice.mastery_mark()).unwrap_or_default()
    }

    /// Writes a number on these rules' scale as players say it, such as `Great`, `10W` or `10M`.
    pub fn show(&self, number: impl Into<i32>) -> String {
        self.scale().show(number, self.mastery_mark())
    }

    /// Writes a sheet's rating with the mastery letter that these rules use.
    pub fn written(&self, rating: Rating) -> String {
        rating.written(self.mastery_mark())
    }

    /// Whether this is a challenge or a race, in which runners roll for boons and take banes.
    pub fn has_boons(&self) -> bool {
        matches!(self.shape, Shape::Challenge(_) | Shape::Race(_))
    }

    pub fn is_chase(&self) -> bool {
        matches!(&self.shape, Shape::Race(race) if race.is_chase())
    }

    /// What these rules call a follower.
    pub fn follower_word(&self) -> &'static str {
        if self.has_boons() { "helper" } else { "follower" }
    }

    pub fn coins(&self) -> Option<&coins::Coins> {
        if let Shape::Coins(coins) = &self.shape { Some(coins) } else { None }
    }

    pub fn scale(&self) -> Scale {
        match &self.shape {
            Shape::Fight(fight) => fight.facts().dice.scale(),
            Shape::Challenge(_) | Shape::Race(_) => Scale::Pool,
            Shape::Coins(_) => Scale::Unrated,
        }
    }

    /// The fewest and the most sides that these rules can be played with.
    pub fn sides(&self) -> std::ops::RangeInclusive<usize> {
        match &self.shape {
            Shape::Challenge(_) => 1..=1,
            Shape::Coins(_) => 2..=2,
            Shape::Race(race) if race.is_chase() => 2..=2,
            Shape::Race(_) => 1..=crate::limits::SIDES,
            Shape::Fight(_) => 2..=crate::limits::SIDES,
        }
    }

    /// What these rules call a round.
    pub fn round_word(&self) -> &'static str {
        match &self.shape {
            Shape::Challenge(challenge) if matches!(challenge.attempts, challenge::Attempts::Retry { .. }) => "attempt",
            Shape::Challenge(_) | Shape::Race(_) => "stage",
            Shape::Fight(_) | Shape::Coins(_) => "round",
        }
    }

    /// Every option of these rules, with its current value.
    pub fn settings(&self) -> Vec<Setting> {
        self.clone().options().iter().map(RuleOption::setting).collect()
    }

    /// The same as [`Rules::settings`], but a setting that differs from the preset's is credited to the GM and not to
    /// the preset's author.
    pub fn credited_settings(&self) -> Vec<Setting> {
        let usual = Self::new(self.preset).settings();
        let credit = |setting: Setting| {
            if usual.contains(&setting) {
                setting
            } else {
                Setting { provenance: options::Provenance::Yours, ..setting }
            }
        };
        self.settings().into_iter().map(credit).collect()
    }

    /// The value of the option with this key, as text.
    pub fn value(&self, key: &str) -> Option<String> {
        self.settings().into_iter().find(|setting| setting.key == key).map(|setting| setting.value)
    }

    /// The settings in which these rules differ from `other`.
    pub fn changes_from(&self, other: &Self) -> Vec<Setting> {
        let other_settings = other.settings();
        self.settings().into_iter().filter(|setting| !other_settings.contains(setting)).collect()
    }

    /// These rules with options set by key.
    pub fn with<'a>(&self, options: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self> {
        let mut rules = RulesBuilder::from(self.clone());
        options.into_iter().try_for_each(|(key, value)| rules.set(key, value))?;
        rules.build()
    }

    /// Sets one option as [`Rules::with`] does, along with what the window proposes to go with it: turning hordes on
    /// also raises a horde size of 1 to 4.
    pub fn with_suggested(&self, key: &str, value: &str) -> Result<Self> {
        let rules = self.with([(key, value)])?;
        match [self, &rules].map(|rules| rules.facts().and_then(|facts| facts.horde_size)) {
            [None, Some(1)] => rules.with([("horde-size", "4")]),
            _ => Ok(rules),
        }
    }

    /// Sets one option, without checking it against the others. A fight also takes the key `vocabulary`, which picks a
    /// kind of conflict together with its shipped words.
    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let key = folded(key).replace(['_', ' '], "-");
        let preset = self.preset;
        let outcome = if key == "vocabulary" && self.fight().is_some() {
            pick(value, &Conflict::NAMES, &Conflict::ALL).map(|conflict| {
                self.conflict = conflict;
                self.words = preset.vocabulary(conflict).owned();
            })
        } else {
            let vocabulary_key = self.fight().map(|_| "vocabulary");
            let options = self.options();
            let keys = listed(options.iter().map(|option| option.key).chain(vocabulary_key), "and");
            let option = options.into_iter().find(|option| option.key == key);
            option
                .ok_or_else(|| refusal!("{} has no option {}; it has {keys}", preset.key(), excerpt(&key)))?
                .set(value)
        };
        outcome.map_err(|cause| refusal!("{key}: {cause}"))
    }

    /// The options that can be set, each with a mutable borrow of its value.
    fn options(&mut self) -> Vec<RuleOption<'_>> {
        let mut options = match &mut self.shape {
            Shape::Fight(fight) => fight.options(),
            Shape::Challenge(challenge) => return challenge.options(),
            Shape::Race(race) => return race.options(),
            Shape::Coins(coins) => return coins.options(),
        };
        options.push(
            Source
                .option("words", "Vocabulary", Value::Text(&mut self.words, ValueKind::Words(&vocabulary::HEADS)))
                .help("What wounds and deeds are called. It changes no number."),
        );
        options
    }

    fn check(&self) -> Result<()> {
        match &self.shape {
            Shape::Fight(fight) => fight.check(),
            Shape::Challenge(challenge) => challenge.check(),
            Shape::Race(race) => race.check(),
            Shape::Coins(coins) => coins.check(),
        }
    }
}

/// Rules whose options are being set. The options are checked together at the end, so they may conflict along the way.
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
        self.0.check()?;
        Ok(self.0)
    }
}

/// Rules that the GM keeps under a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HouseRules {
    pub name: String,
    pub rules: Rules,
}
