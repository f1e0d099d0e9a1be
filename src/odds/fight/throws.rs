//! The possible results of each roll in a fight, called *throws*. Dice that affect the fight in the same way count as
//! one throw.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::turns::{self, Phase, WithPoints};
use crate::dice::Face;
use crate::encounter::PointUse;
use crate::encounter::melee::{Melee, Wait, sum_alike};
use crate::rules::exchange::{Bout, Clash, Overrides, Victory, WonBy};
use crate::rules::fighter::Id;
use crate::rules::moves::Stance;
use crate::rules::system::FightSystem;

/// The result of a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Throw {
    /// An exchange that no point could change. It is a tie if there is no victory.
    Settled(Option<Victory>),
    /// An exchange that spending a point would change.
    Open(WithPoints),
    /// The faces of a roll to resist, heal or help.
    Dice([Face; 2]),
}

/// Whether each of the two fighters could spend a point on the dice. Under rules that give the winner a choice, points
/// are spent only after that choice.
fn may_spend(melee: &Melee<'_>, bout: Bout) -> [bool; 2] {
    let are_spent_on_dice = melee.facts().choices.is_none();
    bout.pair.map(|who| are_spent_on_dice && melee.check_point(who, PointUse::FIRST).is_ok())
}

/// Reads the dice of the roll that `wait` is for.
pub fn read(melee: &Melee<'_>, wait: Wait, dice: [Face; 2]) -> Throw {
    let Wait::Exchange(bout) = wait else { return Throw::Dice(dice) };
    let clash = melee.clash(bout, dice, [0; 2]);
    let [first, second] = may_spend(melee, bout);
    let victory_if = |first: bool, second: bool| {
        melee.rules().read(Clash { points: [first.into(), second.into()], ..clash }).victory
    };
    let mut without_points = victory_if(false, false);
    if first || second {
        let results =
            [[without_points, victory_if(false, second)], [victory_if(first, false), victory_if(first, second)]];
        if results != [[without_points; 2]; 2] {
            return Throw::Open(WithPoints(results));
        }
    }
    // Margins that have the same effect are made equal, so that they count as one throw.
    if let (Some(choices), Some(Victory { by: WonBy::Lead(margin), .. })) =
        (&melee.facts().choices, &mut without_points)
    {
        *margin = choices.least_alike(*margin);
    }
    Throw::Settled(without_points)
}

/// Plays a throw of the roll that `wait` is for, and returns the new phase.
pub fn play(melee: &mut Melee<'_>, wait: Wait, throw: Throw) -> Phase {
    match (wait, throw) {
        (Wait::Exchange(bout), Throw::Settled(victory)) => melee.settle(bout, victory, Overrides::default(), &mut ()),
        (Wait::Exchange(bout), Throw::Open(results)) => return turns::after_dice(melee, bout, results),
        (_, Throw::Dice(dice)) => melee.roll(wait, dice, &mut ()),
        _ => {}
    }
    Phase::START
}

/// Plays the likeliest throw of the roll that `wait` is for.
pub fn play_likeliest(melee: &mut Melee<'_>, wait: Wait) {
    if let Some((throw, _)) = throws(melee, wait).into_iter().max_by(|(_, chance), (_, other)| chance.total_cmp(other))
    {
        play(melee, wait, throw);
    }
}

/// Everything that the throws of a roll depend on, within one fight. The pairs of numbers are the two ratings that are
/// rolled.
#[derive(PartialEq, Eq, Hash)]
enum RollKey {
    Exchange { pair: [Id; 2], ratings: [i32; 2], stances: [Stance; 2], may_spend: [bool; 2] },
    Resist([i32; 2]),
    Heal([i32; 2]),
    Help([i32; 2]),
}

/// A cache of each roll's throws and their chances. It stays small, because few pairs of ratings ever meet in one
/// fight.
#[derive(Default)]
pub struct Rolls {
    /// The range of `throws` that belongs to each roll.
    known: FxHashMap<RollKey, Range<usize>>,
    pub throws: Vec<(Throw, f64)>,
}

impl Rolls {
    /// The range of `throws` for the roll that `wait` asks for. Every call must pass a melee of the same fighters.
    pub fn of(&mut self, melee: &Melee<'_>, wait: Wait) -> Range<usize> {
        let key = match wait {
            Wait::Exchange(bout) => {
                let clash = melee.clash(bout, [0; 2], [0; 2]);
                RollKey::Exchange {
                    pair: bout.pair,
                    ratings: clash.ratings,
                    stances: clash.stances(),
                    may_spend: may_spend(melee, bout),
                }
            }
            Wait::Resist(hit) => RollKey::Resist(melee.resisting(hit)),
            Wait::Heal(roll) => RollKey::Heal(melee.healing_ratings(roll)),
            Wait::Help(roll) => RollKey::Help(roll.ratings()),
            Wait::Choice(_) | Wait::Idle(_) | Wait::Over(_) => return 0..0,
        };
        let first = self.throws.len();
        let add_throws = || {
            self.throws.extend(throws(melee, wait));
            first..self.throws.len()
        };
        self.known.entry(key).or_insert_with(add_throws).clone()
    }
}

/// Every throw of the roll that `wait` is for, with its chance.
pub fn throws(melee: &Melee<'_>, wait: Wait) -> Vec<(Throw, f64)> {
    let rule = melee.facts().dice;
    // Outside an exchange, the first dice that have an effect stand for all that have the same effect.
    let effect = |dice| match wait {
        Wait::Resist(hit) => i16::from(rule.contest(melee.resisting(hit), dice).lead > 0),
        Wait::Heal(roll) => {
            let mut patient = melee[roll.patient];
            melee.rules().mend(&mut patient, melee.read_healing(roll, dice)).into()
        }
        Wait::Help(roll) => rule.against_resistance(roll.ratings(), dice).lead,
        _ => 0,
    };
    let mut first_with = FxHashMap::default();
    let throw = |&(dice, chance): &([Face; 2], f64)| match wait {
        Wait::Exchange(_) => (read(melee, wait, dice), chance),
        _ => (Throw::Dice(*first_with.entry(effect(dice)).or_insert(dice)), chance),
    };
    sum_alike(rule.throws().iter().map(throw))
}
