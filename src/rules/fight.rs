//! The list of fight systems.

use std::sync::LazyLock;

use super::chain::Chain;
use super::combat::Combat;
use super::event::EventLog;
use super::exchange::{
    Blow, Bout, Choice, ExchangeResult, Grade, Harm, HitTarget, Overrides, Reading, Resolution, Situation, Term, Win,
};
use super::fighter::{Fighter, Id, Side, Stats, SystemState};
use super::fudge::Fudge;
use super::options::RuleOption;
use super::scored::Scored;
use super::system::{Clash, Features, FightSystem, Layout};
use super::wagered::Wagered;
use crate::dice::{Die, Face};
use crate::refusal::Result;
use crate::sheet::{Conflict, Sheet, Wounds};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fight {
    Fudge(Fudge),
    Chain(Chain),
    Combat(Combat),
    Scored(Scored),
    Wagered(Wagered),
}

/// Evaluates `$body` with `$system` bound to the system inside a [`Fight`]. No other code may tell the systems apart.
macro_rules! with_system {
    ($fight:expr, $system:ident => $body:expr) => {
        match $fight {
            $crate::rules::fight::Fight::Fudge($system) => $body,
            $crate::rules::fight::Fight::Chain($system) => $body,
            $crate::rules::fight::Fight::Combat($system) => $body,
            $crate::rules::fight::Fight::Scored($system) => $body,
            $crate::rules::fight::Fight::Wagered($system) => $body,
        }
    };
}
pub(crate) use with_system;

macro_rules! dispatch {
    ($(fn $name:ident(&self $(, $argument:ident: $type:ty)*) $(-> $result:ty)?;)*) => { $(
        #[inline(always)]
        fn $name(&self $(, $argument: $type)*) $(-> $result)? {
            with_system!(self, system => system.$name($($argument),*))
        }
    )* };
}

impl FightSystem for Fight {
    fn options(&mut self) -> Vec<RuleOption<'_>> {
        with_system!(self, system => system.options())
    }

    dispatch! {
        fn features(&self) -> Features;
        fn check(&self) -> Result<()>;
        fn terms(&self, fighter: &Fighter, situation: Situation, term: impl FnMut(Term, i32));
        fn weakened(&self, fighter: &Fighter, ability: i16) -> i32;
        fn test(&self, rating: i32, die: Face) -> (i32, Option<Grade>);
        fn contest(&self, ratings: [i32; 2], dice: [Face; 2]) -> Reading;
        fn read(&self, clash: Clash<'_>) -> ExchangeResult;
        fn account(&self, clash: Clash<'_>, log: &mut impl EventLog);
        fn stats(&self, sheet: &Sheet, conflict: Conflict, side: Side) -> Stats;
        fn opening(&self, stats: &Stats, followers: &[i16]) -> SystemState;
        fn pooled(&self, parts: &[(SystemState, u16, u16)]) -> Option<SystemState>;
        fn trade(&self, bout: Bout, lead: i16, overrides: Overrides, pair: [&mut Fighter; 2], log: &mut impl EventLog) -> [bool; 2];
        fn recover(&self, who: Id, fighter: &mut Fighter, log: &mut impl EventLog);
        fn begin_help(&self, ally: &mut Fighter, amount: i16) -> i16;
        fn help(&self, who: [Id; 2], reading: Reading, pair: [&mut Fighter; 2], log: &mut impl EventLog) -> [bool; 2];
        fn is_spent(&self, fighter: &Fighter) -> bool;
        fn usual_declaration(&self) -> u16;
        fn least_alike(&self, margin: i16) -> i16;
        fn most_to_declare(&self, pair: [&Fighter; 2], place: usize, bout: Bout) -> u16;
        fn declare(&self, declarer: &mut Fighter, foe: &mut Fighter, amount: u16);
        fn lose(&self, win: Win, loser: &mut Fighter, log: &mut impl EventLog);
        fn resolve(&self, win: Win, choice: Option<Choice>, pair: [&mut Fighter; 2], log: &mut impl EventLog) -> Resolution;
        fn hit_target(&self, blow: Blow) -> HitTarget;
        fn wound(&self, attacker: &mut Fighter, victim: &mut Fighter, blow: Blow) -> Harm;
        fn layout(&self, stats: &Stats) -> Layout;
        fn boxes(&self, fighter: &Fighter) -> Wounds;
        fn fit(&self, stats: &Stats, wounds: Wounds) -> Wounds;
        fn resistance(&self, patient: &Fighter) -> i16;
        fn heal(&self, patient: &mut Fighter, rating: i16, dice: [Face; 2]) -> (Reading, bool);
    }
}

/// A pair of faces with its chance, which may include the chances of other pairs that give the same result.
pub type Throw = ([Face; 2], f64);

/// Every pair of faces, with its chance.
pub fn all_throws(die: Die) -> Vec<Throw> {
    let faces = die.chances();
    faces.iter().flat_map(|&(a, p)| faces.iter().map(move |&(b, q)| ([a, b], p * q))).collect()
}

/// Code that is compiled once for each fight system, but still cannot tell which system it has been given.
pub trait SystemVisitor {
    type Output;

    fn visit<S: FightSystem + Clone + Sync + 'static>(self, system: &S) -> Self::Output;
}

impl Fight {
    pub fn accept<V: SystemVisitor>(&self, visitor: V) -> V::Output {
        with_system!(self, system => visitor.visit(system))
    }

    /// Every pair of dice that a contest can tell apart. With Fudge dice, most systems read only the difference.
    pub fn throws(&self) -> &'static [Throw] {
        static D20: LazyLock<Vec<Throw>> = LazyLock::new(|| all_throws(Die::D20));
        static FUDGE: LazyLock<Vec<Throw>> = LazyLock::new(|| {
            let mut pairs = all_throws(Die::Fudge);
            pairs.sort_by_key(|([a, b], _)| a - b);
            let alike = pairs.chunk_by(|(x, _), (y, _)| x[0] - x[1] == y[0] - y[1]);
            alike.map(|alike| (alike[0].0, alike.iter().map(|throw| throw.1).sum())).collect()
        });
        static TOTALS: LazyLock<Vec<Throw>> = LazyLock::new(|| all_throws(Die::Fudge));
        match self.features().die {
            Die::Fudge if self.features().reads_totals => &TOTALS,
            Die::Fudge => &FUDGE,
            Die::D20 => &D20,
            Die::Coin | Die::Boons(_) => &[],
        }
    }
}
