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
    BonusTells, Chip, ContestPresentation, FightPresentation, Needs, Paragraph, Presentation, Tone, Topic,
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

/// The rules explained: the system's own, with those that it shares.
pub fn rulebook(rules: &Rules) -> Vec<Paragraph> {
    const BOONS: &str = "Roll the pool; each 6 or more is a boon, and each helper adds a die. A boon buys off a bane, and the GM may sell a boon for one.";
    const PAIRS: &str = "Two who target each other share an exchange. Anyone else attacks one-way, and a defender who wins gains nothing. In a group the leader rolls, the rest are followers, and the next takes over. A minion is out at any harm.";
    const RISING: &str = " Regeneration comes at the round's end, until a foe finishes the fallen.";
    let boons = rules.has_boons().then(|| ("Boons and banes", Source, BOONS.into()));
    let rising = if rules.has_lasting_wounds() { RISING } else { "" };
    let shared = rules.facts().filter(|facts| facts.round != RoundOrder::InTurn);
    let rounds = shared.map(|_| ("Rounds and groups", Ours, format!("{PAIRS}{rising}")));
    boons.into_iter().chain(of(rules).rulebook(Idiom::of(rules))).chain(rounds).collect()
}

/// One character's gauges. In a fight, `melee` must be the melee of `state`. `starting_coins` is indexed by side.
pub fn gauges(state: &State, melee: Option<&Melee<'_>>, id: Id, starting_coins: [i16; 2]) -> Gauges {
    let own = match melee {
        Some(melee) => {
            let worst = melee[id].now.ticked().worst().map_or(0, |row| row as u8 + 1);
            let gauges = of_fight(melee.rules()).gauges(melee, id).with(Gauge::Followers, melee[id].followers.present);
            gauges.with(Gauge::WorstWound, if melee[id].has_fallen() { 4 } else { worst })
        }
        None => of_contest(&state.rules).map(|contest| contest.gauges(state, id, starting_coins)).unwrap_or_default(),
    };
    own.with(Gauge::Standing, u8::from(state.stands(state.leader(id))))
}
