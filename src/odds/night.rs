//! The party's chance through a night's encounters, found by playing the whole night many times over.
//!
//! Everyone plays casually. What a fight does to a character's sheet is carried to the next fight. An encounter that is
//! not a fight is not played: it is won at random, with the chance that the party has in it now, and it changes no
//! sheet.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::fight::play_casually;
use super::survey::opening_odds;
use super::{Cancelled, Monitor, Query};
use crate::campaign::Care;
use crate::dice::Roller;
use crate::encounter::{Encounter, Outcome, Setup};
use crate::ids::CharacterId;
use crate::sheet::SheetChanges;

/// This many nights give a standard error of at most half a point.
const NIGHTS: u64 = 10_000;
/// A fight that lasts more rounds than this counts as lost.
const MOST_ROUNDS: u32 = 200;
/// This many nights are played first, to see how long the fights are.
const PROBING_NIGHTS: u64 = 16;
/// If the fights average more rounds than this, proportionally fewer nights are played.
const LONG_FIGHT: u64 = 30;

/// One of a night's encounters that is still to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlannedEncounter {
    /// The encounter, with the party as it stands.
    pub setup: Arc<Setup>,
    /// The rest or recovery that is planned before it.
    pub care: Option<Care>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlannedOdds {
    /// The party's chance of winning this encounter if it gets this far, or `None` if it never did in the simulation.
    pub win: Option<f64>,
    /// The chance of winning this encounter and all before it.
    pub through: f64,
}

/// Something that has happened earlier in the night.
enum Carried {
    Care(Care),
    Fought(CharacterId, Box<SheetChanges>),
}

/// How one night went.
#[derive(Default)]
struct Night {
    /// How many encounters the party won before it first lost.
    won: usize,
    /// How many rounds were fought in all.
    rounds: u64,
    carried: Vec<Carried>,
    story_points_spent: u8,
}

impl Night {
    /// A copy of `setup`, with the characters as the night has left them so far.
    fn arriving_at(&self, setup: &Setup) -> Setup {
        let mut setup = setup.clone();
        for entrant in &mut setup.cast {
            let Some(link) = entrant.sheet.character else { continue };
            for carried in &self.carried {
                match carried {
                    Carried::Care(care) if link.is_hero => care.apply(Arc::make_mut(&mut entrant.sheet)),
                    Carried::Fought(who, changes) if *who == link.id => {
                        entrant.sheet = changes.applied_to(&entrant.sheet).into();
                    }
                    _ => {}
                }
            }
        }
        if let Some(party) = &mut setup.party {
            party.story_points = party.story_points.saturating_sub(self.story_points_spent);
        }
        setup
    }

    /// Plays a fight, and returns whether the party won it.
    fn fight(&mut self, setup: &Setup, monitor: &Monitor, roller: &mut Roller) -> bool {
        let Ok(encounter) = Encounter::new(self.arriving_at(setup)) else { return false };
        let state = encounter.state();
        let Some(melee_setup) = state.melee_setup() else { return false };
        let mut melee = state.melee(&melee_setup);
        let outcome = play_casually(&mut melee, MOST_ROUNDS, monitor, roller);
        self.rounds += u64::from(melee.round);
        for id in state.ids() {
            if let Some(link) = state.sheet(id).character {
                let changes = SheetChanges::between(state.sheet(id), &state.sheet_after_melee(id, &melee[id]));
                self.carried.push(Carried::Fought(link.id, Box::new(changes)));
            }
        }
        let pool_left = melee.fighters.iter().map(|fighter| fighter.pooled).max().unwrap_or(0);
        self.story_points_spent += state.progress.story_points().saturating_sub(pool_left);
        outcome == Some(Outcome::Won(state.players))
    }
}

/// The party's odds at each of `planned_encounters`, which must all be ready to play. The same seed gives the same
/// figures.
pub fn through_the_night(
    planned_encounters: &[PlannedEncounter],
    seed: u64,
    monitor: &Monitor,
) -> Result<Vec<PlannedOdds>, Cancelled> {
    // Only an encounter that is not a fight has a fixed chance.
    let mut fixed_chances = Vec::new();
    for PlannedEncounter { setup, .. } in planned_encounters {
        let odds = if setup.rules.fight().is_some() { None } else { opening_odds(setup, &Query::full(), monitor)? };
        fixed_chances.push(odds.map(|odds| odds.chance(setup.players)));
    }
    let play = |number: u64| {
        let roller = &mut Roller::seed_from_u64(seed.wrapping_mul(NIGHTS).wrapping_add(number));
        let mut night = Night::default();
        for (planned, fixed_chance) in planned_encounters.iter().zip(&fixed_chances) {
            if let Some(care) = planned.care {
                night.carried.push(Carried::Care(care));
            }
            let is_won = match fixed_chance {
                Some(chance) => roller.random::<f64>() < *chance,
                None => night.fight(&planned.setup, monitor, roller),
            };
            if !is_won {
                break;
            }
            night.won += 1;
        }
        monitor.check().map(|()| night)
    };
    let probed_rounds: u64 = (0..PROBING_NIGHTS).map(|number| Ok(play(number)?.rounds)).sum::<Result<_, _>>()?;
    let ordinary_rounds = PROBING_NIGHTS * LONG_FIGHT * planned_encounters.len() as u64;
    let nights = NIGHTS * ordinary_rounds.max(1) / probed_rounds.max(ordinary_rounds).max(1);
    let wins: Vec<usize> = (0..nights).into_par_iter().map(|number| Ok(play(number)?.won)).collect::<Result<_, _>>()?;
    let reached = |place: usize| wins.iter().filter(|&&won| won >= place).count() as f64;
    let odds = |place: usize| PlannedOdds {
        win: if reached(place) > 0.0 { Some(reached(place + 1) / reached(place)) } else { None },
        through: reached(place + 1) / nights as f64,
    };
    Ok((0..planned_encounters.len()).map(odds).collect())
}
