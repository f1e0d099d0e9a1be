//! The interface of a rule system's presentation: its words, its gauges and its graphs.

use serde_json::Value;

use crate::dice::Face;
use crate::encounter::melee::Melee;
use crate::encounter::{Event, State};
use crate::report::gauges::{Gauges, Graph};
use crate::report::idiom::Idiom;
use crate::report::prose::Prose;
use crate::rules::exchange::{Reading, Win, WonBy};
use crate::rules::fighter::{Fighter, Id, Stats};
use crate::rules::moves::MoveKind;
use crate::rules::moves::Stance;
use crate::rules::options::Provenance;
use crate::sheet::{Severity, edge_in_words};

/// One paragraph of the rulebook: its heading, where the rule comes from, and its text.
pub type Paragraph = (&'static str, Provenance, String);

/// The kind of news that a chip gives, which sets its colour. The chip's text must make sense without the colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// Something that the fighter has built up or declared, such as a riding bonus or a stance.
    Bonus,
    Harm,
    /// Something that helps the fighter, such as a positive modifier or regeneration.
    Boon,
}

/// Something on a fighter's card, or something that they can do, for which there is an explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    /// A riding bonus, or a pool.
    Held,
    Risk,
    /// Raising, pushing, a stance or a wager.
    Declaration,
    Points,
    Edge,
    Armour,
    Followers,
    Wound(Severity),
    Shaken,
    Augmenting,
    Healing,
    Regeneration,
    Finishing,
    Relentless,
    Immune,
    PartlyImmune,
    RightWeapon,
    Minion,
    Hidden,
    Role,
    /// The modifier at this index in the fighter's list.
    Modifier(usize),
    Effect,
    Bane,
    Downgrade,
}

impl Topic {
    /// The topic that explains a kind of move, if any does.
    pub fn of_move(kind: MoveKind) -> Option<Self> {
        match kind {
            MoveKind::Raise | MoveKind::Push | MoveKind::Stance | MoveKind::Wager => Some(Self::Declaration),
            MoveKind::Heal | MoveKind::Assist | MoveKind::Lend => Some(Self::Healing),
            MoveKind::Finish => Some(Self::Finishing),
            _ => None,
        }
    }
}

/// A short label on a character's card, such as "riding +2" or "immune".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chip {
    pub topic: Topic,
    pub text: String,
    pub tone: Tone,
    /// Whether the players may see the chip.
    pub public: bool,
}

/// What a die must show, in a system where the rating does not say so plainly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Needs {
    /// The target number.
    pub target: i32,
    pub words: String,
}

/// What the players could read from a fighter's plotted bonus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BonusReveals {
    Nothing,
    OwnWounds,
    /// The bonus reveals the fighter's own wounds, and those of their target.
    BothWounds,
    /// The bonus reveals the fighter's rating as well as their harm, so the players are shown only how far it has moved
    /// from its start.
    Rating,
}

/// The part of the presentation that every rule system provides.
pub trait Presentation {
    /// The rules explained, in words made from their options.
    fn rulebook(&self, idiom: Idiom) -> Vec<Paragraph>;

    /// The two graphs of a character's lane: first what is in their favour, and then their risk.
    fn graphs(&self, idiom: Idiom) -> [Graph; 2];

    /// Short phrases on what the contest is played to, such as "risk Fair", to stand beside the round's number.
    fn terms(&self, state: &State) -> Vec<String>;

    /// What to write in each round's square of a printed sheet.
    fn pencil_hint(&self) -> &'static str;

    /// Puts an event into words if it belongs to this system, and ignores any other.
    fn tell(&self, prose: &mut Prose<'_>, event: &Event);
}

/// The further presentation that a fight's rule system provides.
pub trait FightPresentation: Presentation {
    /// The system's name for what a character can spend on a roll, such as "fudge point".
    fn point_name(&self) -> &'static str;

    /// What the plotted bonus would give away to the players.
    fn bonus_reveals(&self) -> BonusReveals {
        BonusReveals::OwnWounds
    }

    /// A fighter's gauges for the bonus, the risk and the wounds.
    fn gauges(&self, melee: &Melee<'_>, id: Id) -> Gauges;

    /// Chips for the numbers that are the system's own.
    fn chips(&self, fighter: &Fighter) -> Vec<Chip>;

    /// Explains a topic under this system, with the fighter's own numbers. The text is empty for a topic that the
    /// system does not know.
    fn explain(&self, topic: Topic, fighter: &Fighter, idiom: Idiom) -> String;

    /// Whether the glossary's general explanation of a topic is true under this system. If not, only
    /// [`FightPresentation::explain`] is shown.
    fn uses_shared_explanation(&self, _topic: Topic) -> bool {
        true
    }

    /// The system's name for a stance. It is not asked to name the lack of one.
    fn stance_name(&self, _stance: Stance) -> &'static str {
        ""
    }

    /// What a stance does, in a few words.
    fn stance_effect(&self, _stance: Stance) -> String {
        String::new()
    }

    /// The text of the chips for edge and for armour. Each is `None` if the fighter has none.
    fn edge_and_armour(&self, stats: &Stats) -> [Option<String>; 2] {
        [
            (stats.edge != 0).then(|| edge_in_words(stats.edge)),
            (stats.armour != 0).then(|| format!("armour {}", stats.armour)),
        ]
    }

    /// The system's own keys for one fighter in `show --json`.
    fn json(&self, fighter: &Fighter) -> Value;

    /// Examples of the dice to type for an exchange, and for a healing roll.
    fn dice_examples(&self) -> [&'static str; 2];

    /// What the fighter at `place` must roll, given the `ratings` of both in the exchange.
    fn needs(&self, ratings: [i32; 2], place: usize) -> Option<Needs>;

    /// Both results of a roll against a resistance.
    fn results(&self, reading: Reading, dice: [Face; 2]) -> String;

    /// The tooltip that explains [`FightPresentation::needs`].
    fn needs_help(&self) -> &'static str {
        ""
    }

    /// What an exchange that nobody wins is called.
    fn tie(&self) -> &'static str {
        "a tie"
    }

    /// The system's own words for how a fighter stands, such as "Near Death" or "12 AP", where it has any.
    fn standing(&self, _fighter: &Fighter) -> Option<String> {
        None
    }

    /// Whether a fighter's gauges can depend on anyone besides their target and their attackers.
    fn gauges_depend_on_bystanders(&self) -> bool {
        false
    }

    /// A win in a few words. `then` is what the winner went on to do, such as "rides" or "blocks".
    fn win(&self, winner: &str, by: WonBy, then: Option<&str>) -> String;

    /// Spells out the sums behind a winner's choice, as in "Bonus +2 → +3". `events` are those that the choice leads
    /// to.
    fn choice_arithmetic(&self, _win: Win, _pair: [Fighter; 2], _events: &[Event]) -> String {
        String::new()
    }
}

/// The further presentation that a challenge, a race or a coin contest provides.
pub trait ContestPresentation: Presentation {
    /// One character's gauges. `starting_coins` is indexed by side.
    fn gauges(&self, state: &State, id: Id, starting_coins: [i16; 2]) -> Gauges;

    /// Someone's score in words: their boons, their gap or their coins.
    fn score(&self, state: &State, id: Id) -> Option<String>;

    /// The system's own keys for one member of the cast in `show --json`.
    fn json(&self, state: &State, id: Id) -> Value;
}
