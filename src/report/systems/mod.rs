//! The presentation of each rule system, one module each.

pub(super) mod chain;
mod challenge;
mod coins;
mod combat;
pub mod dice;
mod fudge;
mod presentation;
mod race;
mod scored;
mod successes;
mod wagered;

pub use coins::{consequence, coup_chances, halves};
pub use presentation::{
    BonusReveals, Chip, ContestPresentation, FightPresentation, Needs, Paragraph, Presentation, Tone, Topic,
};

use super::gauges::{Gauge, Gauges};
use super::idiom::Idiom;
use crate::encounter::State;
use crate::encounter::melee::Melee;
use crate::rules::fight::{Fight, with_system};
use crate::rules::fighter::Id;
use crate::rules::options::Provenance::{Ours, Source};
use crate::rules::system::RoundOrder;
use crate::rules::{Rules, Shape};

pub fn of(rules: &Rules) -> &dyn Presentation {
    match rules.shape() {
        Shape::Fight(fight) => of_fight(fight),
        Shape::Challenge(challenge) => challenge,
        Shape::Race(race) => race,
        Shape::Coins(coins) => coins,
    }
}

pub fn of_fight(fight: &Fight) -> &dyn FightPresentation {
    with_system!(fight, system => system)
}

/// The presentation of a challenge, a race or a coin contest. Returns `None` for a fight.
pub fn of_contest(rules: &Rules) -> Option<&dyn ContestPresentation> {
    match rules.shape() {
        Shape::Fight(_) => None,
        Shape::Challenge(challenge) => Some(challenge),
        Shape::Race(race) => Some(race),
        Shape::Coins(coins) => Some(coins),
    }
}

/// The paragraphs that explain the rules: the system's own, and those that several systems share.
pub fn rulebook(rules: &Rules) -> Vec<Paragraph> {
    const BOONS: &str = "Roll the pool; each 6 or more is a boon, and each helper adds a die. A boon buys off a \
                         bane, and the GM may sell a boon for one.";
    const PAIRS: &str = "Two who target each other share an exchange. Anyone else attacks one-way, and a defender \
                         who wins gains nothing. In a group the leader rolls, the rest are followers, and the next \
                         takes over. A minion is out at any harm.";
    const REGENERATION: &str = " Regeneration comes at the round's end, until a foe finishes the fallen.";
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    if rules.has_boons() {
        paragraphs.push(("Boons and banes", Source, BOONS.into()));
    }
    paragraphs.extend(of(rules).rulebook(Idiom::of(rules)));
    if rules.facts().is_some_and(|facts| facts.round != RoundOrder::InTurn) {
        let regeneration = if rules.has_lasting_wounds() { REGENERATION } else { "" };
        paragraphs.push(("Rounds and groups", Ours, format!("{PAIRS}{regeneration}")));
    }
    paragraphs
}

/// One character's gauges. In a fight, `melee` must be the melee of `state`. `starting_coins` is indexed by side.
pub fn gauges(state: &State, melee: Option<&Melee<'_>>, id: Id, starting_coins: [i16; 2]) -> Gauges {
    let gauges = match melee {
        Some(melee) => {
            let worst = melee[id].now.ticked().worst().map_or(0, |row| row as u8 + 1);
            let gauges = of_fight(melee.rules()).gauges(melee, id).with(Gauge::Followers, melee[id].followers.present);
            gauges.with(Gauge::WorstWound, if melee[id].has_fallen() { 4 } else { worst })
        }
        None => of_contest(&state.rules).map(|contest| contest.gauges(state, id, starting_coins)).unwrap_or_default(),
    };
    gauges.with(Gauge::Standing, u8::from(state.stands(state.leader(id))))
}
