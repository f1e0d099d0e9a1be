//! A fight as a series of decisions and rolls, which the solver, the learner and the simulator all step through.
//!
//! The melee says which moves each decision has, and makes them. This module says only when each decision comes. At
//! the table a point is claimed after the result, and the exchange is read again. Here, spending a point is instead a
//! decision of its own, which comes after the dice or after the winner has chosen to land a hit.

use crate::encounter::melee::{Action, Melee, Preview, Wait};
use crate::encounter::{Move, Pending, PointUse};
use crate::rules::exchange::{Bout, Choices, Mitigation, Overrides, Victory, Win};
use crate::rules::fighter::Id;
use crate::rules::moves::{Declaration, Declarations, MoveKind};

/// How an exchange's dice come out, for each way that the two fighters might spend a point on them. The outer index is
/// 1 if the first fighter spends a point, and the inner index is 1 if the second does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WithPoints(pub [[Option<Victory>; 2]; 2]);

impl WithPoints {
    /// The result when `spends` says which of the two fighters spend a point.
    pub fn given(&self, spends: [bool; 2]) -> Option<Victory> {
        self.0[usize::from(spends[0])][usize::from(spends[1])]
    }
}

/// How far an exchange has come. The melee itself does not record this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// This many of the two fighters have had their chance to declare.
    Declared(u8),
    /// The dice have been rolled. `first` is set once the first fighter has decided whether to spend a point.
    Rolled { results: WithPoints, first: Option<bool> },
    /// The winner has chosen to land a hit.
    Struck,
}

impl Phase {
    /// The phase in which no exchange is under way, apart from anything that the melee has pending.
    pub const START: Self = Self::Declared(0);
}

/// What a decision is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum About {
    /// Whom to attack this round, or whom to heal.
    Action,
    /// By how much to raise or push, which stance to take, or what to wager. `place` is the decider's index in
    /// `bout.pair`, and `list` holds the options.
    Declaration { bout: Bout, place: usize, list: Declarations },
    /// Whether to spend a point on the dice. `first` is `None` while the first fighter decides, and then holds whether
    /// they spent one.
    Point { bout: Bout, results: WithPoints, first: Option<bool> },
    /// Whether to spend a win, or to build on it.
    Win(Win),
    /// Whether the loser spends a point against a hit. No tactic spends two points on the same hit.
    Hit(Win),
}

/// A list of moves, of which `who` must make one. The moves are numbered, and the first is preferred among equals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub who: Id,
    pub about: About,
    /// How many moves there are.
    pub options: u8,
}

impl Decision {
    /// In a decision about a win, the option that spends the win on a hit.
    pub const SPEND: u8 = 0;
    /// In a decision about a win, the option that builds up a bonus or a pool with it.
    pub const BUILD: u8 = 1;

    /// The move that an option stands for, in a decision about an exchange.
    pub fn get(&self, melee: &Melee<'_>, option: u8) -> Move {
        match (self.about, melee.facts().choices) {
            (About::Declaration { list, .. }, _) => Move::Declare(list.get(option.into())),
            (About::Win(_), Some(Choices { spend, build, .. })) => {
                Move::Choice(if option == Self::SPEND { spend } else { build })
            }
            _ => Move::Points(option),
        }
    }

    /// The action that an option stands for, in a decision about [`About::Action`].
    pub fn action(&self, melee: &Melee<'_>, option: u8) -> Action {
        melee.actions(self.who).nth(option.into()).unwrap_or(Action::KeepTarget)
    }

    /// The option that stands for `wanted`, if there is one.
    pub fn option_of(&self, melee: &Melee<'_>, wanted: Move) -> Option<u8> {
        (0..self.options).find(|&option| self.get(melee, option) == wanted)
    }

    /// The option that has the same effect as if the player had said nothing.
    pub fn usual(&self) -> u8 {
        if let About::Declaration { list, .. } = self.about {
            list.usual().min((self.options - 1).into()) as u8
        } else {
            0
        }
    }

    /// Whether the decision is about a win that would not make the winner's bonus or pool any larger.
    pub fn has_nothing_to_build(self, melee: &Melee<'_>) -> bool {
        matches!(self.about, About::Win(win) if !melee.gains_by_building(win))
    }
}

/// The decision that is open at this `phase` of `wait`. `None` means that nobody has anything to decide.
pub fn decision(melee: &Melee<'_>, wait: Wait, phase: Phase) -> Option<Decision> {
    let (who, about) = match (wait, phase) {
        (Wait::Idle(who), _) => {
            return Some(Decision { who, about: About::Action, options: melee.actions(who).count().min(255) as u8 });
        }
        (Wait::Exchange(bout), Phase::Declared(declared)) => return declaration(melee, bout, declared),
        (Wait::Exchange(bout), Phase::Rolled { results, first }) => {
            (bout.pair[usize::from(first.is_some())], About::Point { bout, results, first })
        }
        (Wait::Choice(win), Phase::Struck) => (win.loser, About::Hit(win)),
        (Wait::Choice(win), _) => (win.winner, About::Win(win)),
        _ => return None,
    };
    Some(Decision { who, about, options: 2 })
}

/// The next declaration that is open, after `passed` of the two fighters have had their chance. Declarations are made
/// in listed order, so once the second fighter has declared, the first no longer can.
fn declaration(melee: &Melee<'_>, bout: Bout, passed: u8) -> Option<Decision> {
    melee.facts().declaration?;
    // A wager counts as a declaration for this exchange only if the fighter attacks in it.
    let has_declared = |&place: &usize| {
        melee[bout.pair[place]]
            .now
            .declared
            .is_some_and(|declared| declared.kind() != MoveKind::Wager || bout.attacks(place))
    };
    let first_open = (0..2).rfind(has_declared).map_or(0, |place| place + 1).max(passed.into());
    (first_open..2).find_map(|place| {
        let list = melee.declarations(bout, place).filter(|list| list.count() > 1)?;
        let options = list.count().min(u8::MAX.into()) as u8;
        Some(Decision { who: bout.pair[place], about: About::Declaration { bout, place, list }, options })
    })
}

/// Takes an option and returns the new phase. That is [`Phase::START`] again once the exchange is over, apart from
/// anything that the melee has pending.
pub fn decide(melee: &mut Melee<'_>, decision: Decision, option: u8) -> Phase {
    match decision.about {
        About::Action => {
            melee.take_action(decision.who, decision.action(melee, option), &mut ());
            Phase::START
        }
        About::Declaration { bout, place, .. } => {
            melee.make(decision.who, decision.get(melee, option), &mut ());
            if place == 0 && declaration(melee, bout, 1).is_some() {
                return Phase::Declared(1);
            }
            // Opposed raises or pushes are cancelled out, so that pairs with the same net effect are one position.
            let [first, second] = bout.pair;
            [melee[first].now.declared, melee[second].now.declared] =
                Declaration::cancel([melee[first].now.declared, melee[second].now.declared]);
            Phase::Declared(2)
        }
        About::Point { bout, results, first: None } => after_first_point(melee, bout, results, option > 0),
        About::Point { bout, results, first: Some(first) } => settle(melee, bout, results, [first, option > 0]),
        About::Win(win) if option == Decision::SPEND && may_lower_hit(melee, win) => Phase::Struck,
        About::Win(_) => {
            melee.make(decision.who, decision.get(melee, option), &mut ());
            Phase::START
        }
        About::Hit(win) => {
            if option > 0 {
                melee.spend_point(win.loser);
            }
            melee.pending = Some(Pending::Choice(with_points_against(win, option)));
            if let Some(choices) = melee.facts().choices {
                melee.make(win.winner, Move::Choice(choices.spend), &mut ());
            }
            Phase::START
        }
    }
}

fn with_points_against(win: Win, points: u8) -> Win {
    Win { mitigation: Mitigation { points, ..win.mitigation }, ..win }
}

/// What would come of a hit with this many points spent against it.
pub fn preview(melee: &Melee<'_>, win: Win, points: u8) -> Option<Preview> {
    Some(melee.preview(with_points_against(win, points), melee.facts().choices?.spend))
}

/// Whether the loser has a point to spend, and the hit would do them any harm.
fn may_lower_hit(melee: &Melee<'_>, win: Win) -> bool {
    let before = &melee[win.loser];
    let does_harm = |Preview { out, loser: after, .. }| {
        out.is_some() || after.now.wounds != before.now.wounds || after.followers != before.followers
    };
    melee.check_point(win.loser, PointUse::FIRST).is_ok() && preview(melee, win, 0).is_some_and(does_harm)
}

/// Moves on from dice on which a point could be spent, to the first fighter whose point would change anything.
pub fn after_dice(melee: &mut Melee<'_>, bout: Bout, results: WithPoints) -> Phase {
    let [without, with] = results.0;
    if without == with {
        after_first_point(melee, bout, results, false)
    } else {
        Phase::Rolled { results, first: None }
    }
}

/// Moves on once the first fighter has decided whether to spend a point. The second fighter gets a decision only if
/// their point would change the result.
fn after_first_point(melee: &mut Melee<'_>, bout: Bout, results: WithPoints, first: bool) -> Phase {
    if results.given([first, false]) == results.given([first, true]) {
        settle(melee, bout, results, [first, false])
    } else {
        Phase::Rolled { results, first: Some(first) }
    }
}

/// Spends the point of each fighter for whom `spends` is true, and applies the result of the exchange.
fn settle(melee: &mut Melee<'_>, bout: Bout, results: WithPoints, spends: [bool; 2]) -> Phase {
    for (id, spends) in bout.pair.into_iter().zip(spends) {
        if spends {
            melee.spend_point(id);
        }
    }
    melee.settle(bout, results.given(spends), Overrides::default(), &mut ());
    Phase::START
}
