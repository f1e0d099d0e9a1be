//! The list of fight systems.

use super::chain::Chain;
use super::combat::Combat;
use super::event::EventLog;
use super::exchange::{Bout, Clash, ExchangeResult, FollowUp, HelpRoll, Hit, Reading, Situation, Term, Verdict};
use super::fighter::{Fighter, Id, Presence, Stats};
use super::fudge::Fudge;
use super::moves::{Declarations, Help};
use super::options::{HasOptions, RuleOption};
use super::own_state::OwnState;
use super::scored::Scored;
use super::system::{Facts, FightSystem, Track};
use super::wagered::Wagered;
use crate::refusal::Result;
use crate::sheet::{Conflict, Sheet, Wounds};

/// A fight system with its options. `Fudge` is the house rules for Fudge, and `Combat` is Fudge as published.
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

/// Writes each of these methods as a call to the same method of the system inside a [`Fight`].
macro_rules! dispatch {
    ($(fn $name:ident(&self $(, $argument:ident: $type:ty)*) $(-> $result:ty)?;)*) => { $(
        fn $name(&self $(, $argument: $type)*) $(-> $result)? {
            with_system!(self, system => system.$name($($argument),*))
        }
    )* };
}

impl HasOptions for Fight {
    fn options(&mut self) -> Vec<RuleOption<'_>> {
        with_system!(self, system => system.options())
    }

    dispatch! {
        fn check(&self) -> Result<()>;
    }
}

impl FightSystem for Fight {
    dispatch! {
        fn facts(&self) -> Facts;
        fn stats(&self, sheet: &Sheet, conflict: Conflict) -> Stats;
        fn opening(&self, stats: &Stats, followers: &[i16]) -> OwnState;
        fn terms(&self, fighter: &Fighter, situation: Situation<'_>, term: impl FnMut(Term, i32));
        fn declarations(&self, bout: Bout, place: usize, fighters: &[Fighter]) -> Option<Declarations>;
        fn read(&self, clash: Clash<'_>) -> ExchangeResult;
        fn apply(&self, verdict: Verdict, fighters: &mut [Fighter], log: &mut impl EventLog) -> FollowUp;
        fn harm(&self, hit: Hit, fighters: &mut [Fighter], log: &mut impl EventLog) -> Option<Presence>;
        fn track(&self, fighter: &Fighter) -> Track;
        fn fit(&self, stats: &Stats, ticked: Wounds) -> Wounds;
        fn is_spent(&self, fighter: &Fighter) -> bool;
        fn mend(&self, patient: &mut Fighter, reading: Reading) -> bool;
        fn begin_help(&self, help: Help, ally: &mut Fighter) -> i16;
        fn help(&self, roll: HelpRoll, reading: Reading, fighters: &mut [Fighter], log: &mut impl EventLog) -> FollowUp;
        fn end_round(&self, who: Id, fighter: &mut Fighter, log: &mut impl EventLog);
    }
}
