//! The presentation of each rule system, one module each.

mod chain;
mod challenge;
mod coins;
mod fudge;
mod presentation;
mod race;

pub use coins::{consequence, coup_chances, halves};
pub use presentation::{Chip, ContestPresentation, FightPresentation, Paragraph, Presentation, Tone};

use super::gauges::{Gauge, Gauges, Graph};
use crate::encounter::State;
use crate::encounter::melee::Melee;
use crate::rules::fight::{Fight, with_system};
use crate::rules::fighter::Id;
use crate::rules::options::Provenance::{Ours, Source};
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

/// `None` for a fight.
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
    const ROUNDS: &str = "Two who target each other share an exchange. Anyone else attacks one-way, and a defender who wins gains nothing. Regeneration comes at the round's end, until a foe finishes the fallen. In a group the leader rolls, the rest are followers, and the next takes over. A minion is out at any wound.";
    let boons = rules.has_boons().then(|| ("Boons and banes", Source, BOONS.into()));
    let rounds = rules.fight().map(|_| ("Rounds and groups", Ours, ROUNDS.into()));
    boons.into_iter().chain(of(rules).rulebook()).chain(rounds).collect()
}

/// Bonus and risk, and in a fight wounds and followers.
pub fn all_graphs(rules: &Rules) -> Vec<Graph> {
    let more = [Graph::count("Wounds", Gauge::Wounds), Graph::count("Followers standing", Gauge::Followers)];
    of(rules).graphs().into_iter().chain(more.into_iter().filter(|_| rules.fight().is_some())).collect()
}

/// One character's gauges. In a fight, `melee` is that of `state`.
pub fn gauges(state: &State, melee: Option<&Melee<'_>>, id: Id, starting_coins: [i16; 2]) -> Gauges {
    let Some(melee) = melee else {
        return of_contest(&state.rules).map(|contest| contest.gauges(state, id, starting_coins)).unwrap_or_default();
    };
    let [bonus, share, risk, wounds] = of_fight(melee.rules()).gauges(melee, id);
    Gauges([bonus, share, risk, 0.0, wounds, melee[id].followers.present.into()])
}
