//! What a fighter can declare before the dice, or do for an ally, each with what would come of it.

use super::card::title;
use super::phrases::stance_name;
use super::systems;
use crate::encounter::melee::Melee;
use crate::encounter::{AbilityRef, Input, Prompt, State};
use crate::notation::items::lexicon::HEALING;
use crate::rules::exchange::{Bout, Declaration};
use crate::rules::fighter::{Id, Stance};
use crate::rules::system::{FightSystem, Help};
use crate::sheet::Conflict;
use crate::sheet::rating::{SUPERB, ladder};
use crate::words::{capitalised, percent, signed_tenths};

/// A menu has about this many amounts.
const AMOUNTS: u16 = 12;

/// A label, and the input that it makes.
pub type Move = (String, Input);

/// The word on the button for declaring.
pub fn declaration_word(declaration: Declaration) -> &'static str {
    ["Raise", "Push", "Stance", "Wager"][declaration as usize]
}

/// The word on the button for helping an ally.
pub fn help_word(state: &State) -> &'static str {
    match state.rules.features().map(|features| features.help) {
        Some(Help::Assist) => "Assist",
        Some(Help::Lending) => "Lend to",
        _ if state.rules.conflict() == Conflict::Fight => "Heal",
        _ => "Restore",
    }
}

/// The amounts to offer in a menu, from 1 to `most`: all the small ones, and then larger ones in even steps.
fn amounts(most: u16) -> impl Iterator<Item = u16> {
    let step = [1, 2, 5].into_iter().find(|step| most <= step * AMOUNTS).unwrap_or(most / AMOUNTS / 5 * 5 + 5);
    (1..=most).filter(move |&amount| amount <= 5 || amount % step == 0 || amount == most)
}

/// The mean of `measure` after the exchange, if `who` declares `amount`. The first mean is for `who`, and the second
/// for their opponent.
fn means(melee: &Melee<'_>, bout: Bout, who: Id, amount: u16, measure: impl Fn(&Melee<'_>, Id) -> f64) -> [f64; 2] {
    let (mut declared, place, mut sums) = (melee.clone(), bout.place_of(who).unwrap_or(0), [0.0; 2]);
    declared.declare(bout, place, amount);
    declared.outcomes(bout, |after, chance| {
        for (sum, id) in sums.iter_mut().zip([who, bout.pair[1 - place]]) {
            *sum += chance * measure(after, id);
        }
    });
    sums
}

/// Works like [`means`], but gives the chance that `is_meant` holds after the exchange, as a percentage.
fn chances(
    melee: &Melee<'_>,
    bout: Bout,
    who: Id,
    amount: u16,
    is_meant: impl Fn(&Melee<'_>, Id) -> bool,
) -> [String; 2] {
    means(melee, bout, who, amount, |after, id| is_meant(after, id).into()).map(percent)
}

pub fn declarations(state: &State, who: Id) -> Vec<Move> {
    let (Some(kind), Some(setup)) = (state.rules.declaration(), state.melee_setup()) else { return Vec::new() };
    let (melee, stake) = (state.melee(&setup), *state.part(who).condition().system.stake());
    let made = |label: String, amount| (label, Input::Declare(who, kind, amount));
    let falls = |bout, amount| means(&melee, bout, who, amount, |after, id| (!after[id].stands()).into());
    let in_words = |[own, theirs]: [f64; 2]| format!("puts the foe out {}, goes out {}", percent(theirs), percent(own));
    match (kind, melee.attack_of(who)) {
        (Declaration::Raise, _) => {
            let raise = |by: i16| {
                made(
                    format!("Risk to {}, at −{by} to the roll", ladder((i16::from(stake.risk) + by).min(SUPERB))),
                    by as u16,
                )
            };
            (1..=(SUPERB - i16::from(stake.risk)).max(1)).map(raise).collect()
        }
        (Declaration::Push, _) => (1..=stake.bonus)
            .map(|by| made(format!("+{by} to the roll, leaving {}", stake.bonus - by), by.into()))
            .collect(),
        (Declaration::Stance, Some(bout)) => {
            let stance = |stance: Stance| {
                let [own, theirs] =
                    chances(&melee, bout, who, stance as u16, |after, id| melee.is_harmed_in(after, id));
                let (name, effect) =
                    (capitalised(stance_name(state, stance)), systems::of_fight(melee.rules()).stance_effect(stance));
                made(
                    format!(
                        "{name}: {effect}\nHarms {theirs}, is harmed {own}; {}",
                        in_words(falls(bout, stance as u16))
                    ),
                    stance as u16,
                )
            };
            [Stance::Attack, Stance::Defence].map(stance).into()
        }
        (Declaration::Wager, Some(bout)) => {
            let most = melee.most_to_declare(bout, bout.place_of(who).unwrap_or(0));
            let wager = |wager| {
                let change = |after: &Melee<'_>, id| {
                    f64::from(after[id].now.system.advantage().points)
                        - f64::from(melee[id].now.system.advantage().points)
                };
                let [own, theirs] = means(&melee, bout, who, wager, change).map(signed_tenths);
                let out = falls(bout, wager);
                let ends = if out == [0.0; 2] { String::new() } else { format!("; {}", in_words(out)) };
                made(format!("Wager {wager}: on average {own} AP, the foe {theirs}{ends}"), wager)
            };
            amounts(most).map(wager).collect()
        }
        (Declaration::Stance | Declaration::Wager, None) => Vec::new(),
    }
}

/// What comes of the waiting exchange if `who` takes no stance, to weigh the stances against.
pub fn without_a_stance(state: &State, who: Id) -> Option<String> {
    let setup = state.melee_setup().filter(|_| state.rules.declaration() == Some(Declaration::Stance))?;
    let melee = state.melee(&setup);
    let [own, theirs] = chances(&melee, melee.attack_of(who)?, who, 0, |after, id| melee.is_harmed_in(after, id));
    Some(format!("With no stance: harms {theirs}, is harmed {own}."))
}

/// The ways in which `helper` can help `ally`. Each label is to follow the name of one of them.
pub fn helps(state: &State, helper: Id, ally: Id) -> Vec<Move> {
    let Some(fight) = state.rules.fight() else { return Vec::new() };
    let rolled = |amount: i16| {
        let input = Input::Help { who: helper, ally, amount };
        let (_, after) = state.play(input.clone()).ok()?;
        let Prompt::Roll(roll) = after.prompt() else { return None };
        let dice = after.dice_for(roll)?;
        let ratings = [dice.first()?.rating, dice.get(1)?.rating];
        let chance = |sign| {
            percent(
                fight
                    .throws()
                    .iter()
                    .filter(|(dice, _)| fight.contest(ratings, *dice).lead.signum() == sign)
                    .map(|throw| throw.1)
                    .sum(),
            )
        };
        let label = match amount {
            0 => format!(", against {}: takes points off {}, adds some {}", ratings[1], chance(1), chance(-1)),
            _ => format!(", {amount} AP: they arrive {}", chance(1)),
        };
        Some((label, input))
    };
    match fight.features().help {
        Help::Assist => rolled(0).into_iter().collect(),
        Help::Lending => {
            let held = state.part(helper).condition().system.advantage().points;
            [3, 5, 10, 15, 20, 30].into_iter().filter(|&amount| amount < held).filter_map(rolled).collect()
        }
        Help::Healing => {
            let abilities = state.sheet(helper).abilities.iter();
            let rated = abilities.filter_map(|ability| Some((&ability.name, ability.rating.on(state.rules.scale())?)));
            let cure = |(name, rating): (&String, _)| {
                (
                    format!(", with {name} {rating}"),
                    Input::Heal { with: AbilityRef(helper, name.clone()), patient: ally },
                )
            };
            healers_first(rated.map(cure))
        }
    }
}

fn healers_first(moves: impl Iterator<Item = Move>) -> Vec<Move> {
    let mut moves: Vec<Move> = moves.collect();
    moves.sort_by_key(|(_, input)| !matches!(input, Input::Heal { with, .. } if HEALING.is_in(&with.1)));
    moves
}

/// The ways in which anyone standing on `ally`'s side can help them, labelled as in "By Bran, with Bind Wounds Good".
pub fn helpers(state: &State, ally: Id) -> impl Iterator<Item = Move> {
    let others =
        state.listed().into_iter().filter(move |&id| state.stands(id) && state.part(id).side == state.part(ally).side);
    let by = |id| {
        helps(state, id, ally).into_iter().map(move |(label, input)| (format!("By {}{label}", title(state, id)), input))
    };
    healers_first(others.flat_map(by)).into_iter()
}
