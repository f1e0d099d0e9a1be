//! A fight as a series of decisions and rolls, which the solver, the learner and the simulator all step through.
//!
//! At the table a point is claimed after the result, and the exchange is read again. Here it is a decision in its
//! place: after the dice, or after the winner has chosen to land a hit.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::dice::Face;
use crate::encounter::melee::{Melee, Wait};
use crate::rules::exchange::{Bout, Choice, Declaration, FollowUp, Mitigation, Overrides, Win};
use crate::rules::fight::all_throws;
use crate::rules::fighter::{Fighter, Id, SystemState};
use crate::rules::system::{Clash, FightSystem, PointUse};

/// An exchange's lead in four cases: nobody spends a point, the first fighter does, the second does, and both do.
pub type Leads = [i8; 4];

/// How far an exchange has come, beyond what the melee holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// This many of the two fighters have had their chance to declare.
    Declared(u8),
    /// The dice have been rolled. `first` is set once the first fighter has decided whether to spend a point.
    Rolled { leads: Leads, first: Option<bool> },
    /// The winner has chosen to land a hit.
    Struck,
}

impl Phase {
    /// Nothing is under way but what the melee has pending.
    pub const START: Self = Self::Declared(0);
}

/// What a decision is about. Its option 0 is always the one that is preferred among equals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum About {
    /// By how much to raise or push, which stance to take, or what to wager.
    Declaration { bout: Bout, place: usize },
    /// Whether to spend a point on the dice.
    Point { bout: Bout, leads: Leads, first: Option<bool> },
    /// Whether to spend a win, or to build on it.
    Win(Win),
    /// Whether to spend a point against a hit. No tactic spends two on one.
    Hit(Win),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub who: Id,
    pub about: About,
    pub options: u8,
}

impl Decision {
    /// Whether it is about a win on which there is nothing to build.
    pub fn is_idle(self, melee: &Melee<'_>) -> bool {
        matches!(self.about, About::Win(win) if !melee.gains_by_building(win))
    }
}

/// The decision that is open at this `phase` of `wait`, if there is one. `None` means that nobody has anything to
/// decide.
#[inline]
pub fn decision(melee: &Melee<'_>, wait: Wait, phase: Phase) -> Option<Decision> {
    match (wait, phase) {
        (Wait::Exchange(bout), Phase::Declared(declared)) => declaration(melee, bout, declared),
        (Wait::Exchange(bout), Phase::Rolled { leads, first }) => Some(Decision {
            who: bout.pair[usize::from(first.is_some())],
            about: About::Point { bout, leads, first },
            options: 2,
        }),
        (Wait::Choice(win), Phase::Struck) => Some(Decision { who: win.loser, about: About::Hit(win), options: 2 }),
        (Wait::Choice(win), _) => Some(Decision { who: win.winner, about: About::Win(win), options: 2 }),
        _ => None,
    }
}

/// The next declaration that is open. Declarations are made in listed order, so making one closes those before it.
#[inline]
fn declaration(melee: &Melee<'_>, bout: Bout, declared: u8) -> Option<Decision> {
    let made = (0..2).rfind(|&place| melee[bout.pair[place]].now.system.has_declared(bout.attacks(place)));
    (made.map_or(0, |place| place + 1).max(declared.into())..2).find_map(|place| {
        let options =
            (melee.most_to_declare(bout, place) + 1).saturating_sub(amount(melee, 0)).min(u8::MAX.into()) as u8;
        (options > 1).then_some(Decision { who: bout.pair[place], about: About::Declaration { bout, place }, options })
    })
}

/// What an option of [`About::Declaration`] declares. A wager is never 0.
#[inline]
pub fn amount(melee: &Melee<'_>, option: u8) -> u16 {
    u16::from(option) + u16::from(melee.rules().features().declaration == Some(Declaration::Wager))
}

/// The option that comes to the same as declaring nothing.
#[inline]
pub fn undeclared(melee: &Melee<'_>, decision: Decision) -> u8 {
    (melee.rules().usual_declaration().saturating_sub(amount(melee, 0))).min(u16::from(decision.options) - 1) as u8
}

/// The choice that an option of [`About::Win`] stands for: 0 spends the win, and 1 builds on it.
#[inline]
pub fn choice(melee: &Melee<'_, impl FightSystem>, option: u8) -> Option<Choice> {
    melee.rules().features().choices.map(|choices| if option == 0 { choices.spend } else { choices.build })
}

/// Takes an option and returns the new phase. That is [`Phase::START`] again once the exchange is over, apart from
/// anything that the melee has pending.
#[inline]
pub fn decide(melee: &mut Melee<'_>, decision: Decision, option: u8) -> Phase {
    match decision.about {
        About::Declaration { bout, place } => {
            melee.declare(bout, place, amount(melee, option));
            if place == 0 && declaration(melee, bout, 1).is_some() {
                return Phase::Declared(1);
            }
            // Declarations with the same net swing are one position.
            if let Some([first, second]) = melee.pair_mut(bout.pair[0], bout.pair[1]) {
                SystemState::cancel_declarations([&mut first.now.system, &mut second.now.system]);
            }
            Phase::Declared(2)
        }
        About::Point { bout, leads, first: None } => after_first_point(melee, bout, leads, option > 0),
        About::Point { bout, leads, first: Some(first) } => settle(melee, bout, leads, [first, option > 0]),
        About::Win(win) if option == 0 && may_lower(melee, win) => Phase::Struck,
        About::Win(win) => choose(melee, win, option),
        About::Hit(win) => {
            melee[win.loser].points -= option;
            choose(melee, lowered(win, option), 0)
        }
    }
}

/// Takes an option of [`About::Win`], with no point spent against it.
#[inline(always)]
pub fn choose(melee: &mut Melee<'_, impl FightSystem>, win: Win, option: u8) -> Phase {
    match choice(melee, option) {
        Some(choice) => melee.choose(win, choice, &mut ()),
        None => melee.pending = None,
    }
    Phase::START
}

fn lowered(win: Win, points: u8) -> Win {
    Win { mitigation: Mitigation { points, ..win.mitigation }, ..win }
}

/// What would follow a hit with this many points spent against it, and the two fighters as it would leave them.
#[inline]
pub fn preview(melee: &Melee<'_>, win: Win, points: u8) -> (FollowUp, [Fighter; 2]) {
    melee.preview(lowered(win, points), choice(melee, 0))
}

/// Whether the loser has a point, and the hit would do anything.
#[inline]
fn may_lower(melee: &Melee<'_>, win: Win) -> bool {
    let loser = &melee[win.loser];
    loser.points > 0 && {
        let (follow_up, [_, hit]) = preview(melee, win, 0);
        follow_up != FollowUp::Nothing || (hit.now.wounds, hit.followers) != (loser.now.wounds, loser.followers)
    }
}

fn after_first_point(melee: &mut Melee<'_>, bout: Bout, leads: Leads, first: bool) -> Phase {
    match leads[usize::from(first)] == leads[usize::from(first) + 2] {
        true => settle(melee, bout, leads, [first, false]),
        false => Phase::Rolled { leads, first: Some(first) },
    }
}

/// The lead that results when `points` says which of the two fighters spend a point.
pub fn lead_with(leads: Leads, points: [bool; 2]) -> i16 {
    leads[usize::from(points[0]) + 2 * usize::from(points[1])].into()
}

fn settle(melee: &mut Melee<'_>, bout: Bout, leads: Leads, points: [bool; 2]) -> Phase {
    bout.pair.into_iter().zip(points).for_each(|(id, spends)| melee[id].points -= u8::from(spends));
    melee.settle(bout, lead_with(leads, points), Overrides::default(), &mut ());
    Phase::START
}

/// The result of a roll, in only as much detail as affects the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Throw {
    Lead(i16),
    /// The possible leads of an exchange in which spending a point would change the lead.
    Leads(Leads),
    /// The faces of a roll to resist or to heal.
    Dice([Face; 2]),
}

/// Which of the two could spend a point on the dice.
#[inline]
fn may_improve(melee: &Melee<'_>, bout: Bout) -> [bool; 2] {
    let improves = melee.rules().features().point != PointUse::LowersHit;
    [improves && melee[bout.pair[0]].points > 0, improves && melee[bout.pair[1]].points > 0]
}

#[inline]
pub fn read(melee: &Melee<'_>, wait: Wait, dice: [Face; 2]) -> Throw {
    let Wait::Exchange(bout) = wait else { return Throw::Dice(dice) };
    let (rules, clash, may) = (melee.rules(), melee.clash(bout, dice, [0; 2]), may_improve(melee, bout));
    let lead = |points: [bool; 2]| rules.read(Clash { points: points.map(u8::from), ..clash }).lead;
    let plain = lead([false; 2]);
    if may != [false; 2] {
        let leads = [plain, lead([may[0], false]), lead([false, may[1]]), lead(may)].map(|lead| lead as i8);
        if leads != [leads[0]; 4] {
            return Throw::Leads(leads);
        }
    }
    Throw::Lead(plain.signum() * rules.least_alike(plain.abs()))
}

/// Plays a throw of the roll that `wait` is for.
#[inline]
pub fn roll(melee: &mut Melee<'_>, wait: Wait, throw: Throw) -> Phase {
    match (wait, throw) {
        (Wait::Exchange(bout), Throw::Lead(lead)) => melee.settle(bout, lead, Overrides::default(), &mut ()),
        (Wait::Exchange(bout), Throw::Leads(leads @ [none, first, second, both])) => {
            let is_open = none != first || second != both;
            return if is_open {
                Phase::Rolled { leads, first: None }
            } else {
                after_first_point(melee, bout, leads, false)
            };
        }
        (Wait::Resist(hit), Throw::Dice(dice)) => melee.resist(hit, dice, &mut ()),
        (Wait::Heal(healing), Throw::Dice(dice)) => melee.heal(healing, dice, &mut ()),
        _ => {}
    }
    Phase::START
}

/// The throws that each roll can come to, with their chances. They are kept, since few pairs of ratings ever meet.
#[derive(Default)]
pub struct Rolls {
    /// The range of `throws` for each roll, keyed by the kind of roll, who is in it, and its ratings.
    known: FxHashMap<(u8, [Id; 2], [i32; 2]), Range<usize>>,
    pub throws: Vec<(Throw, f64)>,
}

impl Rolls {
    /// The range of `throws` for the roll that `wait` asks for. Every call must pass a melee of the same fighters.
    #[inline]
    pub fn of(&mut self, melee: &Melee<'_>, wait: Wait) -> Range<usize> {
        let key = match wait {
            Wait::Exchange(bout) => {
                let [first, second] = may_improve(melee, bout).map(u8::from);
                let clash = melee.clash(bout, [0; 2], [0; 2]);
                let stances = clash.stances();
                (first + 2 * second + 8 * stances[0] as u8 + 32 * stances[1] as u8, bout.pair, clash.ratings)
            }
            Wait::Resist(hit) => (4, [hit.victim; 2], melee.resisting(hit)),
            Wait::Heal(healing) => {
                (5 + u8::from(healing.against.is_some()), [healing.patient; 2], melee.healing_ratings(healing))
            }
            Wait::Choice(_) | Wait::Over(_) => return 0..0,
        };
        let first = self.throws.len();
        let work_out = || {
            self.throws.extend(throws(melee, wait));
            first..self.throws.len()
        };
        self.known.entry(key).or_insert_with(work_out).clone()
    }
}

#[cold]
fn throws(melee: &Melee<'_>, wait: Wait) -> Vec<(Throw, f64)> {
    let (rules, mut throws) = (melee.rules(), Vec::<(Throw, f64)>::new());
    let mut either = [([0; 2], 0.0); 2];
    match wait {
        Wait::Resist(hit) => either = melee.resist_chances(hit),
        Wait::Heal(healing) if healing.against.is_some() => {
            let (mut by_lead, ratings) = (BTreeMap::new(), melee.healing_ratings(healing));
            for &(dice, chance) in rules.throws() {
                by_lead.entry(rules.contest(ratings, dice).lead).or_insert((Throw::Dice(dice), 0.0)).1 += chance;
            }
            throws.extend(by_lead.into_values());
        }
        Wait::Heal(healing) => {
            for (dice, chance) in all_throws(rules.features().die) {
                let result =
                    &mut either[usize::from(rules.heal(&mut { melee[healing.patient] }, healing.rating, dice).1)];
                *result = (dice, result.1 + chance);
            }
        }
        _ => {
            for &(dice, chance) in rules.throws() {
                let throw = read(melee, wait, dice);
                match throws.iter_mut().rfind(|(known, _)| *known == throw) {
                    Some((_, sum)) => *sum += chance,
                    None => throws.push((throw, chance)),
                }
            }
        }
    }
    throws.extend(
        either.into_iter().filter(|(_, chance)| *chance > 0.0).map(|(dice, chance)| (Throw::Dice(dice), chance)),
    );
    throws
}
