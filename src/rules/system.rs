//! The interface of a fight system, which decides how an exchange is won and what harm a win does. Rounds, targets,
//! followers and groups work the same under every system, and are in `encounter::melee`.

use super::dice_rule::DiceRule;
use super::event::EventLog;
use super::exchange::{
    Bout, Choices, Clash, ExchangeResult, FollowUp, HelpRoll, Hit, Reading, Situation, Term, Verdict,
};
use super::fighter::{Fighter, Id, Presence, Stats};
use super::moves::{Declarations, Help, MoveKind};
use super::own_state::OwnState;
use crate::sheet::{Conflict, Sheet, Wounds};

/// What the rest of the program may know about a system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facts {
    pub dice: DiceRule,
    pub round: RoundOrder,
    /// The choice that follows a win, if there is one.
    pub choices: Option<Choices>,
    /// What a fighter can declare before the dice, if anything.
    pub declaration: Option<MoveKind>,
    /// What a fighter can do for an ally in place of an attack: heal, assist or lend.
    pub aid: MoveKind,
    /// How one ability lends a bonus to another, if the system works that out from the ability's rating.
    pub augments: Option<Augments>,
    /// When both fighters have this many followers present, each adds the sum of their followers' ratings.
    pub horde_size: Option<u16>,
    /// The rating of a follower whose sheet gives none.
    pub unrated_follower: i16,
    /// Whether the system reads a sheet's damage factors.
    pub has_factors: bool,
    /// Whether the odds, when they look for the best play, count a draw or an endless fight as half a win.
    pub halves_draws: bool,
}

impl Facts {
    /// The facts of a system with no special rules beyond its dice.
    pub const fn plain(dice: DiceRule) -> Self {
        Self {
            dice,
            round: RoundOrder::MutualFirst,
            choices: None,
            declaration: None,
            aid: MoveKind::Heal,
            augments: None,
            horde_size: None,
            unrated_follower: 0,
            has_factors: false,
            halves_draws: false,
        }
    }

    /// Whether a fight under this system has moves of this kind.
    pub fn has(&self, kind: MoveKind) -> bool {
        use MoveKind::*;
        match kind {
            Choose => self.choices.is_some(),
            Raise | Push | Stance | Wager => self.declaration == Some(kind),
            Heal | Assist | Lend => self.aid == kind,
            // Finishing a fallen foe matters only under rules in which the fallen can be healed.
            Finish => self.aid == Heal,
            Augment => self.augments.is_some() || !self.dice.plain_augments().is_empty(),
            Consequence => self.dice == DiceRule::Counted,
            Target | Pass | SetGoal | QuickRoll | Overrule | SpendPoint | Modify | ChangeSides => true,
            Shortfall | Lead | Bane | Tick | Coup => false,
        }
    }
}

/// How a round's attacks are made into exchanges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundOrder {
    /// Two fighters who target each other share an exchange. The one-way attacks come after those exchanges.
    MutualFirst,
    /// Mutual exchanges come first, but a defender who wins also does harm. Fighters who are linked by their targets
    /// form a pairing, in which all of a side share one tally of harm.
    Pairings,
    /// Everyone makes an attack of their own, in listed order, and either fighter can be harmed in it.
    InTurn,
}

/// The rules for augments. An augment is a bonus that one ability lends to another. An unrolled augment gives a fixed
/// bonus. A rolled augment asks for a bonus, and a contest decides how much of it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Augments {
    pub may_be_unrolled: bool,
    /// The points of ability that an unrolled augment needs for each +1.
    pub step: i16,
    /// The resistance for each +1 that a rolled augment asks.
    pub resistance: i16,
    /// The bonus that a rolled augment gives, in halves of the bonus asked for, at each lead from −4 to +4 except 0.
    pub halves: [i16; 8],
}

impl Augments {
    /// The bonus from an unrolled augment. `ability` is the rating after wound penalties.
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
        // Adding the sign makes the division round away from zero.
        (halves + halves.signum()) / 2
    }
}

/// How the rows of a fighter's wound track relate to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// The boxes in each row are ticked independently of the other rows.
    Rows,
    /// The rows are independent, and each can have any number of boxes ticked.
    Counts,
    /// The rows form one line, so a worse wound includes the lesser ones.
    Line,
    /// One row, whose name and length a sheet may set. The fighter is out when all its boxes are ticked.
    Named,
    /// One row of points that last only for this fight. A sheet may set its length, and the count may pass its end.
    Tally,
    /// There are no boxes at all.
    Empty,
}

/// The boxes in which one fighter's harm is marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Track {
    pub layout: Layout,
    /// How many boxes to show in each row.
    pub boxes: Wounds,
    /// The resistance to a roll that would regenerate or heal the fighter's present harm.
    pub resistance: i16,
}

/// The rules of one fight system. Where a method takes `fighters`, that is the whole cast, indexed by id.
pub trait FightSystem {
    fn facts(&self) -> Facts;

    /// Reads from a sheet the stats that this system uses.
    fn stats(&self, sheet: &Sheet, conflict: Conflict) -> Stats {
        Stats::of(sheet, self.facts().dice.scale(), conflict)
    }

    /// The state in which a fighter enters the fight, given their followers' ratings.
    fn opening(&self, stats: &Stats, followers: &[i16]) -> OwnState;

    /// Calls `term` with the kind and the amount of each part of the fighter's rating, except for modifiers.
    fn terms(&self, fighter: &Fighter, situation: Situation<'_>, term: impl FnMut(Term, i32));

    /// What the fighter at `place` in the bout can declare before it, if anything.
    fn declarations(&self, _bout: Bout, _place: usize, _fighters: &[Fighter]) -> Option<Declarations> {
        None
    }

    /// Reads the dice of an exchange.
    fn read(&self, clash: Clash<'_>) -> ExchangeResult;

    /// Plays what the dice decided. Any harm goes through [`CommonRules::land`](super::common::CommonRules::land).
    fn apply(&self, verdict: Verdict, fighters: &mut [Fighter], log: &mut impl EventLog) -> FollowUp;

    /// Deals the harm of a hit that nothing has stopped. If that puts the victim out, returns how they go out.
    fn harm(&self, hit: Hit, fighters: &mut [Fighter], log: &mut impl EventLog) -> Option<Presence>;

    fn track(&self, fighter: &Fighter) -> Track;

    /// Adjusts the `ticked` boxes, which may come from other rules, to the nearest that this system's track can show.
    fn fit(&self, stats: &Stats, ticked: Wounds) -> Wounds;

    /// Whether the fighter must go out because their track is full or their points have run out.
    fn is_spent(&self, _fighter: &Fighter) -> bool {
        false
    }

    /// Mends some of the patient's harm if a roll to regenerate or heal succeeded. Returns whether the roll succeeded.
    fn mend(&self, _patient: &mut Fighter, _reading: Reading) -> bool {
        false
    }

    /// Notes that someone tries to help `ally`, and returns the resistance to their roll.
    fn begin_help(&self, _help: Help, _ally: &mut Fighter) -> i16 {
        0
    }

    /// Plays the result of a roll to help an ally.
    fn help(
        &self,
        _roll: HelpRoll,
        _reading: Reading,
        _fighters: &mut [Fighter],
        _log: &mut impl EventLog,
    ) -> FollowUp {
        FollowUp::Nothing
    }

    /// Plays whatever wears off or comes back, without a roll, at the end of a round.
    fn end_round(&self, _who: Id, _fighter: &mut Fighter, _log: &mut impl EventLog) {}
}
