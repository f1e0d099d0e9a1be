//! What a hit of some level would do to a fighter.

use crate::rules::exchange::{Blow, Hit};
use crate::rules::fighter::{Fighter, Id};
use crate::rules::system::FightSystem;
use crate::sheet::Wounds;

/// The wounds that a hit would add, or `None` if it would put `victim` out.
pub fn wounds_from(system: &impl FightSystem, victim: Fighter, level: i16) -> Option<Wounds> {
    let mut pair = [Fighter::default(), victim];
    let blow = Blow { level, pierces_immunity: true };
    let fall = system.harm(Hit { attacker: Id(0), victim: Id(1), blow, spared: false }, &mut pair, &mut ());
    let [before, after] = [victim, pair[1]].map(|fighter| fighter.now.ticked().0);
    fall.is_none().then(|| Wounds(std::array::from_fn(|row| after[row].saturating_sub(before[row]))))
}

pub fn unhurt(mut fighter: Fighter) -> Fighter {
    fighter.now.set_ticked(Wounds::NONE);
    fighter
}
