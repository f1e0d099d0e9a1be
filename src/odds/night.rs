//! The party's chance through a night's encounters, by playing the whole night many times over.
//!
//! Everyone plays casually. What a fight does to a character's sheet is carried to the next. An encounter that is not a
//! fight is passed at its own odds for the party as it stands, and carries nothing.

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
/// A fight that outlasts this is not won.
const MOST_ROUNDS: u32 = 200;
/// This many nights are played first. If their fights average more than [`LONG_FIGHT`] rounds, fewer follow.
const PROBING_NIGHTS: u64 = 16;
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
    /// The party's chance if it gets this far. There is none if it never did.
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
    won: usize,
    rounds: u64,
    carried: Vec<Carried>,
    story_points_spent: u8,
}

impl Night {
    /// `setup`, with the characters as the night has left them so far.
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

/// The party's odds at each of `planned_encounters`, which must all be ready to play. The same seed gives the same figures.
pub fn through_the_night(
    stops: &[PlannedEncounter],
    seed: u64,
    monitor: &Monitor,
) -> Result<Vec<PlannedOdds>, Cancelled> {
    let mut fixed_chances = Vec::new();
    for PlannedEncounter { setup, .. } in stops {
        let odds = if setup.rules.fight().is_some() { None } else { opening_odds(setup, &Query::full(), monitor)? };
        fixed_chances.push(odds.map(|odds| odds.chance(setup.players)));
    }
    let play = |number: u64| {
        let roller = &mut Roller::seed_from_u64(seed.wrapping_mul(NIGHTS).wrapping_add(number));
        let mut night = Night::default();
        for (stop, fixed_chance) in stops.iter().zip(&fixed_chances) {
            night.carried.extend(stop.care.map(Carried::Care));
            let is_won = match fixed_chance {
                Some(chance) => roller.random::<f64>() < *chance,
                None => night.fight(&stop.setup, monitor, roller),
            };
            if !is_won {
                break;
            }
            night.won += 1;
        }
        monitor.check().map(|()| (night.won, night.rounds))
    };
    let probed: u64 = (0..PROBING_NIGHTS).map(|number| Ok(play(number)?.1)).sum::<Result<_, _>>()?;
    let ordinary = PROBING_NIGHTS * LONG_FIGHT * stops.len() as u64;
    let nights = NIGHTS * ordinary.max(1) / probed.max(ordinary).max(1);
    let wins: Vec<usize> = (0..nights).into_par_iter().map(|number| Ok(play(number)?.0)).collect::<Result<_, _>>()?;
    let reached = |place: usize| wins.iter().filter(|&&won| won >= place).count() as f64;
    let odds = |place: usize| PlannedOdds {
        win: (reached(place) > 0.0).then(|| reached(place + 1) / reached(place)),
        through: reached(place + 1) / nights as f64,
    };
    Ok((0..stops.len()).map(odds).collect())
}
