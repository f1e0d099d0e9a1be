//! The interface of a fight system: an exchange and a wound track. Rounds, targets, followers and groups are the
//! same under every system, and are not its business.

use super::event::EventLog;
use super::exchange::{
    Blow, Bout, Choice, Choices, Declaration, ExchangeResult, Grade, Harm, HitTarget, Overrides, Reading, Resolution,
    Situation, Term, Win,
};
use super::fighter::{Fighter, Id, Side, Stance, Stats, SystemState};
use super::options::RuleOption;
use crate::dice::{Die, Face};
use crate::refusal::Result;
use crate::sheet::{Conflict, Scale, Sheet, Wounds};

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
    /// When both fighters have this many followers present, each adds the sum of their followers' ratings.
    pub horde_size: Option<u16>,
    /// What a follower with no rating counts as.
    pub unrated_follower: i16,
    /// How many dice a regeneration or healing roll takes.
    pub healing_dice: usize,
    pub help: Help,
    /// Whether two fighters who target each other share one exchange. Otherwise each makes an attack, in which either
    /// can be harmed.
    pub shares_exchanges: bool,
    /// Whether the system reads the number of foes and the opponent's shield from a [`Situation`].
    pub counts_foes: bool,
    /// Whether each side's total matters, and not only the difference between the two.
    pub reads_totals: bool,
    /// Whether the system reads a sheet's damage factors.
    pub has_factors: bool,
    /// Whether the system reads the wounds on a sheet, and leaves the fight's wounds there afterwards.
    pub has_lasting_wounds: bool,
    /// Whether a fighter who puts a foe out has their wounds cleared, if the fight goes on and no other foe targets
    /// them.
    pub victor_recovers: bool,
    /// Whether best play counts a draw, or a fight that never ends, as half a win.
    pub halves_draws: bool,
    /// The usual resistances for a quick roll. The next field has the usual augments, where those are plain modifiers.
    pub resistances: &'static [i16],
    pub plain_augments: &'static [i16],
}

impl Features {
    /// The default features, for a system with no special rules beyond its dice.
    #[inline(always)]
    pub const fn plain(scale: Scale, die: Die, point: PointUse) -> Self {
        Self {
            scale,
            die,
            least_rating: i32::MIN,
            opening: SystemState::None,
            choices: None,
            declaration: None,
            point,
            augments: None,
            horde_size: None,
            unrated_follower: 0,
            healing_dice: if matches!(die, Die::Fudge) { 1 } else { 2 },
            help: Help::Healing,
            shares_exchanges: true,
            counts_foes: false,
            reads_totals: false,
            has_factors: false,
            has_lasting_wounds: true,
            victor_recovers: false,
            halves_draws: false,
            resistances: &[],
            plain_augments: &[],
        }
    }
}

/// What a fighter can do for an ally, in place of an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Help {
    Healing,
    Assist,
    /// Gives some of the helper's advantage points to an ally.
    Lending,
}

/// Everything needed to read an exchange: the fighters, their ratings, the dice and the points spent.
#[derive(Clone, Copy, Debug)]
pub struct Clash<'a> {
    pub bout: Bout,
    pub pair: [&'a Fighter; 2],
    pub ratings: [i32; 2],
    pub dice: [Face; 2],
    /// How many hero or fudge points each fighter has spent on the exchange.
    pub points: [u8; 2],
}

impl Clash<'_> {
    #[inline]
    pub fn stances(&self) -> [Stance; 2] {
        let stance =
            |place: usize| if self.bout.is_mutual() { self.pair[place].now.system.stance() } else { Stance::None };
        [stance(0), stance(1)]
    }
}

/// The effect of a hero or fudge point that is spent after the dice are rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointUse {
    /// A point improves its owner's roll, at most once in an exchange.
    ImprovesRoll,
    /// A point lowers the hit that the winner makes by spending a win.
    LowersHit,
    /// A point lowers the wound that the roll has just dealt.
    LowersWound,
}

/// How one ability lends a bonus to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Augments {
    pub may_be_unrolled: bool,
    /// An unrolled augment lends +1 for each this many points of the ability.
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
        (halves + halves.signum()) / 2
    }
}

/// How the rows of one fighter's wound track hang together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Each row is ticked apart from the others.
    Rows,
    /// Each row is ticked apart from the others, and has no limit to its boxes.
    Counts,
    /// The rows form one line, so a worse wound includes the lesser ones.
    Line,
    /// One row, whose name and length a sheet may set. With all of it ticked, the fighter is out.
    Named,
    /// One row, whose length a sheet may set, and whose count may pass its end.
    Tally,
}

pub trait FightSystem {
    fn features(&self) -> Features;

    fn options(&mut self) -> Vec<RuleOption<'_>>;

    /// Refuses options that contradict each other.
    fn check(&self) -> Result<()>;

    /// Reads from a sheet the stats that this system uses.
    fn stats(&self, sheet: &Sheet, conflict: Conflict, side: Side) -> Stats {
        Stats { side, ..Stats::of(sheet, self.features().scale, conflict) }
    }

    /// The state in which a fighter enters the fight, given their followers' ratings.
    fn opening(&self, _stats: &Stats, _followers: &[i16]) -> SystemState {
        self.features().opening
    }

    /// The state of a group made from `parts`, in a system where a group shares one state and goes out together;
    /// otherwise `None`. Each part is an earlier group's state, how many of its members are taken, and how many it had.
    fn pooled(&self, _parts: &[(SystemState, u16, u16)]) -> Option<SystemState> {
        None
    }

    /// Calls `term` with each part of the fighter's rating, except for modifiers.
    fn terms(&self, fighter: &Fighter, situation: Situation, term: impl FnMut(Term, i32));

    /// Any of the fighter's abilities after wounds, as a quick roll or an augment uses it.
    fn weakened(&self, fighter: &Fighter, ability: i16) -> i32;

    /// An ability test: its total, and its grade if the system has grades.
    fn test(&self, rating: i32, die: Face) -> (i32, Option<Grade>);

    /// A simple contest: two ratings, two dice and nothing else.
    fn contest(&self, ratings: [i32; 2], dice: [Face; 2]) -> Reading;

    fn read(&self, clash: Clash<'_>) -> ExchangeResult;

    /// Logs how the result came about, where the lead alone does not explain it.
    fn account(&self, _clash: Clash<'_>, _log: &mut impl EventLog) {}

    /// The smallest margin that has the same effect as a win by `margin`, so that the odds need to try only one of
    /// them.
    fn least_alike(&self, margin: i16) -> i16 {
        margin
    }

    /// The largest amount that the fighter at `place` in the pair can declare and still change something.
    fn most_to_declare(&self, _pair: [&Fighter; 2], _place: usize, _bout: Bout) -> u16 {
        0
    }

    /// The amount that applies when a fighter declares nothing.
    fn usual_declaration(&self) -> u16 {
        0
    }

    /// Makes the declaration that [`Features::declaration`] names.
    fn declare(&self, _declarer: &mut Fighter, _foe: &mut Fighter, _amount: u16) {}

    /// Where exchanges are not shared, this plays one in place of [`FightSystem::resolve`]. Returns which of the two
    /// fighters are out.
    fn trade(
        &self,
        _bout: Bout,
        _lead: i16,
        _overrides: Overrides,
        _pair: [&mut Fighter; 2],
        _log: &mut impl EventLog,
    ) -> [bool; 2] {
        [false; 2]
    }

    /// Applies what a standing fighter recovers, without a roll, at the end of a round. This is called only where
    /// exchanges are not shared.
    fn recover(&self, _who: Id, _fighter: &mut Fighter, _log: &mut impl EventLog) {}

    /// Notes an attempt to help `ally` by this amount, and returns the resistance that it is rolled against.
    fn begin_help(&self, _ally: &mut Fighter, amount: i16) -> i16 {
        amount
    }

    /// Applies the roll for an assist or for lending. Returns whether the helper, and whether the ally, is now out.
    fn help(&self, _who: [Id; 2], _reading: Reading, _pair: [&mut Fighter; 2], _log: &mut impl EventLog) -> [bool; 2] {
        [false; 2]
    }

    /// Whether the system's own count, such as resolution or advantage points, puts the fighter out.
    fn is_spent(&self, _fighter: &Fighter) -> bool {
        false
    }

    /// Applies the cost of losing an exchange, which the loser pays even if the winner can do no harm.
    fn lose(&self, _win: Win, _loser: &mut Fighter, _log: &mut impl EventLog) {}

    /// Works out the result of a win. If it returns [`Resolution::NeedsChoice`], it is called again with the choice.
    fn resolve(
        &self,
        _win: Win,
        _choice: Option<Choice>,
        _pair: [&mut Fighter; 2],
        _log: &mut impl EventLog,
    ) -> Resolution {
        Resolution::NoBlow
    }

    /// Who takes a blow at a leader with followers present.
    fn hit_target(&self, _blow: Blow) -> HitTarget {
        HitTarget::Leader
    }

    /// Ticks the victim's wound track. The caller, not the system, puts the victim out.
    fn wound(&self, _attacker: &mut Fighter, _victim: &mut Fighter, _blow: Blow) -> Harm {
        Harm::Nothing
    }

    fn layout(&self, stats: &Stats) -> Layout;

    /// The boxes to show in each row.
    fn boxes(&self, fighter: &Fighter) -> Wounds;

    /// The nearest wounds to `wounds` that the track can show.
    fn fit(&self, stats: &Stats, wounds: Wounds) -> Wounds;

    /// What a regeneration or healing roll is made against.
    fn resistance(&self, _patient: &Fighter) -> i16 {
        0
    }

    /// Reads a regeneration or healing roll and, if it succeeds, mends the patient's wounds and gives true.
    fn heal(&self, patient: &mut Fighter, rating: i16, dice: [Face; 2]) -> (Reading, bool) {
        (self.contest([rating.into(), self.resistance(patient).into()], dice), false)
    }
}
