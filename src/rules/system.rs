//! The interface of a fight system: an exchange and a wound track. Rounds, targets, followers and groups are the
//! same under every system, and are not its business.

use super::event::EventLog;
use super::exchange::{
    Blow, Choice, Choices, Declaration, ExchangeResult, Grade, Harm, HitTarget, Reading, Resolution, Situation, Term,
    Win,
};
use super::fighter::{Fighter, Stats, SystemState};
use super::options::RuleOption;
use crate::dice::{Die, Face};
use crate::refusal::Result;
use crate::sheet::{Scale, Wounds};

/// What the rest of the program may know about a system.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    pub scale: Scale,
    pub die: Die,
    /// No sum of modifiers takes a rating below this.
    pub least_rating: i32,
    /// What each fighter starts with.
    pub opening: SystemState,
    pub choices: Option<Choices>,
    pub declaration: Option<Declaration>,
    pub point: PointUse,
    pub augments: Option<Augments>,
    /// Where both have this many followers present, each adds the sum of their ratings.
    pub horde_size: Option<u16>,
    /// What a follower with no rating counts as.
    pub unrated_follower: i16,
    /// How many dice a regeneration or healing roll takes.
    pub healing_dice: usize,
}

/// What a point that is spent after the dice does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointUse {
    /// Once an exchange.
    ImprovesRoll,
    LowersHit,
}

/// How one ability lends a bonus to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Augments {
    pub may_be_unrolled: bool,
    /// The points of an ability that lend +1, unrolled.
    pub step: i16,
    /// The resistance for each +1 that a rolled augment asks.
    pub resistance: i16,
    /// A rolled augment's bonus in halves of the one asked, for each lead from −4 to +4 but 0.
    pub halves: [i16; 8],
}

impl Augments {
    /// `ability` is after wounds.
    pub fn unrolled(&self, ability: i32) -> i16 {
        (ability.max(0) / i32::from(self.step)) as i16
    }

    /// The bonus from a rolled augment that asked for `asked` and ended at `lead`.
    pub fn rolled(&self, asked: i16, lead: i16) -> i16 {
        let column = match lead {
            0 => return 0,
            ..0 => lead + 4,
            _ => lead + 3,
        };
        let halves = self.halves[column.clamp(0, 7) as usize] * asked;
        (halves + halves.signum()) / 2
    }
}

/// How the rows of one fighter's wound track hang together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Each row is ticked apart from the others.
    Rows,
    /// Like rows, with no end to their boxes.
    Counts,
    /// A worse wound takes in the lesser.
    Line,
    /// One row, whose name and length a sheet may set. With all of it ticked, the fighter is out.
    Named,
}

pub trait FightSystem {
    fn features(&self) -> Features;

    fn options(&mut self) -> Vec<RuleOption<'_>>;

    /// Refuses options that contradict each other.
    fn check(&self) -> Result<()>;

    /// Gives each part of the fighter's rating, but for modifiers, to `term`.
    fn terms(&self, fighter: &Fighter, situation: Situation, term: impl FnMut(Term, i32));

    /// Any of the fighter's abilities after wounds, as a quick roll or an augment uses it.
    fn weakened(&self, fighter: &Fighter, ability: i16) -> i32;

    /// An ability test: its total, and its grade if the system has grades.
    fn test(&self, rating: i32, die: Face) -> (i32, Option<Grade>);

    /// A simple contest: two ratings, two dice and nothing else.
    fn contest(&self, ratings: [i32; 2], dice: [Face; 2]) -> Reading;

    /// Reads an exchange, in which each of the two may have spent a point.
    fn read(&self, stats: [&Stats; 2], ratings: [i32; 2], dice: [Face; 2], points: [bool; 2]) -> ExchangeResult;

    /// The least margin of a win that plays just as one by `margin` does, so that the odds try only one of them.
    fn least_alike(&self, margin: i16) -> i16 {
        margin
    }

    /// The most that the one at `place` of an exchange's pair can declare and still change something.
    fn most_to_declare(&self, _pair: [&Fighter; 2], _place: usize, _mutual: bool) -> u8 {
        0
    }

    /// Makes the declaration that [`Features::declaration`] names.
    fn declare(&self, _declarer: &mut Fighter, _foe: &mut Fighter, _amount: u8) {}

    /// What losing an exchange costs, even to a winner who can do no harm.
    fn lose(&self, _win: Win, _loser: &mut Fighter, _log: &mut impl EventLog) {}

    /// What a win comes to. After [`Resolution::NeedsChoice`] it is asked again, with the choice.
    fn resolve(&self, win: Win, choice: Option<Choice>, pair: [&mut Fighter; 2], log: &mut impl EventLog)
    -> Resolution;

    /// Who takes a blow at a leader with followers present.
    fn hit_target(&self, blow: Blow) -> HitTarget;

    /// Ticks the victim's track. Putting them out is the round's business.
    fn wound(&self, attacker: &mut Fighter, victim: &mut Fighter, blow: Blow) -> Harm;

    fn layout(&self, stats: &Stats) -> Layout;

    /// The boxes to show in each row.
    fn boxes(&self, fighter: &Fighter) -> Wounds;

    /// The nearest wounds to `wounds` that the track can show.
    fn fit(&self, stats: &Stats, wounds: Wounds) -> Wounds;

    /// What a regeneration or healing roll is made against.
    fn resistance(&self, patient: &Fighter) -> i16;

    /// Reads a regeneration or healing roll and, if it succeeds, mends the patient's wounds and gives true.
    fn heal(&self, patient: &mut Fighter, rating: i16, dice: [Face; 2]) -> (Reading, bool);
}
