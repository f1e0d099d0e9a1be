//! What Tune may vary in a set-up, and by how much. A *dial* is one thing to vary, such as the risk, and is given as
//! the list of adjustments to try for it. An offer uses at most one adjustment from each dial.

use crate::encounter::Setup;
use crate::odds::adjustment::{Adjustment, Namesakes, Trait, fighters, rating_step, values};
use crate::rules::Shape;
use crate::rules::challenge::Stage;
use crate::rules::fighter::{Id, Side};
use crate::rules::options::TextValue;
use crate::rules::race::{Goal, Race};
use crate::sheet::Scale;

/// What Tune must leave as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Locks {
    /// Tune must not change the number of foes, or of their followers.
    pub number: bool,
    pub rating: bool,
    pub risk: bool,
    pub goals: bool,
    /// Tune must not change what a foe is: its edge, armour, followers or regeneration, or how its kind fight.
    pub nature: bool,
}

impl Default for Locks {
    fn default() -> Self {
        Self { number: false, rating: false, risk: false, goals: false, nature: true }
    }
}

/// For each thing that Tune can vary, the adjustments to try.
pub fn dials(setup: &Setup, locks: Locks) -> Vec<Vec<Adjustment>> {
    let mut dials = main_dials(setup, locks);
    if setup.rules.fight().is_some() {
        if !locks.goals {
            dials.extend(goal_dials(setup));
        }
        if !locks.nature {
            dials.extend(nature_dials(setup, locks));
        }
    }
    dials
}

/// The foes who fight. The helpless are left as they are.
fn foes(setup: &Setup) -> Vec<Id> {
    let mut foes = fighters(setup, |side| side != setup.players);
    foes.retain(|id| !setup.cast[id.index()].roles.helpless);
    foes
}

/// The dials for the numbers in the sides' goals. Tune never gives a goal to a side that has none.
fn goal_dials(setup: &Setup) -> Vec<Vec<Adjustment>> {
    let mut dials = Vec::new();
    for side in (0..setup.sides.len() as u8).map(Side) {
        let goal = setup.goals.of(side);
        if goal.hold.is_some() {
            dials.push([-2, -1, 1, 2].map(|by| Adjustment::Hold(side, by)).to_vec());
        }
        if goal.break_at.is_some() {
            dials.push([-2, -1, 1, 2].map(|by| Adjustment::BreakAt(side, by)).to_vec());
        }
    }
    dials
}

/// The dials for the foes' ratings and number, and for the rule options that matter most in this shape of contest.
fn main_dials(setup: &Setup, locks: Locks) -> Vec<Vec<Adjustment>> {
    // This makes the dial for one rule option, from every value but the present one.
    let option = |key: &'static str| {
        let Some(setting) = setup.rules.settings().into_iter().find(|setting| setting.key == key) else {
            return vec![];
        };
        let values = values(&setting);
        let now = values.iter().position(|value| *value == setting.value).unwrap_or(0);
        let others = values.into_iter().enumerate().filter(|(index, _)| *index != now);
        others.map(|(index, value)| Adjustment::Rule { key, value, steps: index.abs_diff(now) }).collect()
    };
    let foes = foes(setup);
    // The ratings are moved for all the foes together and, where they are of several kinds, for one kind alone.
    let mut kinds: Vec<Namesakes> = [strongest(setup, &foes), commonest(setup, &foes)].into_iter().flatten().collect();
    kinds.dedup();
    let parts = kinds.iter().map(|kind| kind.members(setup)).filter(|members| members.len() < foes.len());
    let groups: Vec<Vec<Id>> = [foes.clone()].into_iter().chain(parts).collect();
    let around = |most: i16| (-most..=most).filter(|&by| by != 0);
    // This makes the dial that moves ratings up or down by as many as `most` steps of size `step`.
    let ratings = |most, step: i16| {
        let of_group = |who: &Vec<Id>| {
            around(most).map(|by| Adjustment::Rating { who: who.clone(), by: by * step }).collect::<Vec<_>>()
        };
        groups.iter().filter(|_| !locks.rating).flat_map(of_group).collect()
    };
    // Only foes with a number in their name, such as Imp 2, are copied. A foe with no number is an individual.
    let copies: Vec<Id> =
        foes.iter().copied().filter(|id| setup.cast[id.index()].sheet.copy_number().is_some()).collect();
    let numbers =
        commonest(setup, &copies).filter(|_| !locks.number).map(|kind| numbers(setup, &kind)).unwrap_or_default();
    match setup.rules.shape() {
        Shape::Fight(_) if setup.rules.scale() == Scale::D20 => vec![ratings(12, 2), numbers],
        Shape::Fight(_) => vec![if locks.risk { Vec::new() } else { option("risk") }, ratings(4, 1), numbers],
        Shape::Challenge(challenge) => {
            vec![around(8).filter_map(|by| difficulties(&challenge.stages, by)).collect(), option("attempts")]
        }
        Shape::Race(race) if race.is_chase() => vec![option("gap"), option("margin"), ratings(3, 1)],
        Shape::Race(Race { goal: Goal::Race { margin: 0, .. }, .. }) => vec![option("length"), ratings(3, 1)],
        Shape::Race(_) => vec![option("margin"), ratings(3, 1)],
        Shape::Coins(coins) => {
            let starting_coins = |by: i16| {
                let value = format!("{},{}", coins.starting_coins[0] + by, coins.starting_coins[1] + by);
                Adjustment::Rule { key: "coins", value, steps: by.unsigned_abs().into() }
            };
            vec![around(3).map(starting_coins).collect(), ratings(4, 1)]
        }
    }
}

/// Makes an adjustment that adds `by` boons to the stages' Difficulties, one at a time from the last stage backwards. A
/// negative `by` takes boons away.
fn difficulties(stages: &[Stage], by: i16) -> Option<Adjustment> {
    let mut stages = stages.to_vec();
    for index in (0..stages.len()).rev().cycle().take(by.unsigned_abs().into()) {
        stages[index].difficulty = Some(stages[index].difficulty + by.signum()).filter(|&boons| boons > 0)?;
    }
    Some(Adjustment::Rule { key: "stages", value: stages.write(), steps: usize::from(by.unsigned_abs()).div_ceil(2) })
}

/// The dials for the strongest foe's traits, and for whether the commonest foes are minions or fight as a group.
fn nature_dials(setup: &Setup, locks: Locks) -> Vec<Vec<Adjustment>> {
    let foes = foes(setup);
    let scale = setup.rules.scale();
    let Some(strongest) = strongest(setup, &foes) else { return Vec::new() };
    let shifts =
        |which, step: i16| [-2, -1, 1, 2].map(|by| Adjustment::Trait(strongest.clone(), which, by * step)).to_vec();
    let mut dials = vec![shifts(Trait::Edge, rating_step(scale)), shifts(Trait::Armour, rating_step(scale))];
    if !locks.number {
        dials.push(shifts(Trait::Followers, 1));
    }
    dials.push(vec![Adjustment::Regeneration(strongest)]);
    if let Some(mob) = commonest(setup, &foes).filter(|kind| kind.members(setup).len() > 1) {
        dials.extend([vec![Adjustment::Minions(mob.clone())], vec![Adjustment::Grouping(mob)]]);
    }
    for dial in &mut dials {
        dial.retain(|adjustment| Adjustment::apply(setup, std::slice::from_ref(adjustment)).is_some());
    }
    dials
}

/// The kind of foe with the highest rating. Among equals, it is the first listed.
fn strongest(setup: &Setup, foes: &[Id]) -> Option<Namesakes> {
    let rating = |id: &&Id| setup.cast[id.index()].sheet.rating(setup.rules.scale()).map(|rating| rating.number());
    foes.iter().rev().max_by_key(rating).map(|&id| Namesakes::of(setup, id))
}

fn commonest(setup: &Setup, foes: &[Id]) -> Option<Namesakes> {
    foes.iter().map(|&id| Namesakes::of(setup, id)).max_by_key(|kind| kind.members(setup).len())
}

/// The dial for how many there are of one kind of foe. The steps are larger for a kind that has a dozen or more.
fn numbers(setup: &Setup, kind: &Namesakes) -> Vec<Adjustment> {
    let count = kind.members(setup).len() as i16;
    let changes = [-3, -2, -1, 1, 2, 3].map(|by| by * (count / 6).max(1));
    changes.into_iter().filter(|by| count + by > 0).map(|by| Adjustment::Number(kind.clone(), by)).collect()
}
