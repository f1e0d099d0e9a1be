//! A fight system as the round sees it: an exchange and a wound track.

use std::sync::LazyLock;

use super::chain::Chain;
use super::d20;
use super::exchange::{Blow, Brunt, Footing, Harm, Reading, Term, Verdict};
use super::fighter::{Fighter, Kit, Presence};
use super::fudge::Fudge;
use crate::dice::{Die, Face};
use crate::sheet::{Scale, Wounds};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fight {
    Fudge(Fudge),
    Chain(Chain),
}

/// Two dice, with the chance of them or of any pair that reads the same.
pub type Throw = ([Face; 2], f64);

impl Fight {
    pub fn scale(&self) -> Scale {
        match self {
            Self::Fudge(_) => Scale::Fudge,
            Self::Chain(_) => Scale::D20,
        }
    }

    #[inline]
    pub fn die(&self) -> Die {
        match self {
            Self::Fudge(_) => Die::Fudge,
            Self::Chain(_) => Die::D20,
        }
    }

    #[inline]
    pub fn fudge(&self) -> Option<&Fudge> {
        match self {
            Self::Fudge(fudge) => Some(fudge),
            Self::Chain(_) => None,
        }
    }

    #[inline]
    pub fn chain(&self) -> Option<&Chain> {
        match self {
            Self::Chain(chain) => Some(chain),
            Self::Fudge(_) => None,
        }
    }

    /// The risk that every fighter starts at.
    pub fn risk(&self) -> i8 {
        self.fudge().map_or(0, |fudge| fudge.risk as i8)
    }

    /// Gives each part of the fighter's rating to `term`.
    #[inline(always)]
    pub fn terms(&self, fighter: &Fighter, footing: Footing, mut term: impl FnMut(Term, i32)) {
        match self {
            Self::Fudge(fudge) => fudge.terms(fighter, footing, &mut term),
            Self::Chain(chain) => chain.terms(fighter, footing, &mut term),
        }
        term(Term::Modifiers, i32::from(fighter.modifier) + i32::from(fighter.once));
    }

    #[inline(always)]
    pub fn rating(&self, fighter: &Fighter, footing: Footing) -> i32 {
        let mut sum = 0;
        self.terms(fighter, footing, |_, amount| sum += amount);
        if let Self::Chain(_) = self { sum.max(1) } else { sum }
    }

    /// Any of the fighter's abilities after wounds, as a quick roll or an augment uses it.
    pub fn weakened(&self, fighter: &Fighter, ability: i16) -> i32 {
        match self {
            Self::Fudge(_) if fighter.kit.relentless => ability.into(),
            Self::Fudge(fudge) => (ability - fudge.track.penalty(fighter.now.wounds)).into(),
            Self::Chain(chain) => chain.weakened(fighter, ability).max(1).into(),
        }
    }

    /// A simple contest: two ratings, two dice and nothing else.
    #[inline]
    pub fn contest(&self, ratings: [i32; 2], dice: [Face; 2]) -> Reading {
        match self {
            Self::Fudge(_) => Fudge::read(ratings, dice),
            Self::Chain(_) => d20::contest(ratings, dice, [false; 2]),
        }
    }

    /// An exchange. `points` are the hero points of `chain`; a fudge point acts on the hit instead.
    #[inline(always)]
    pub fn read(&self, kits: [&Kit; 2], ratings: [i32; 2], dice: [Face; 2], points: [bool; 2]) -> Verdict {
        match self {
            Self::Fudge(_) => {
                let plain = Fudge::read(ratings, dice);
                Verdict { plain, armed: None, lead: plain.lead }
            }
            Self::Chain(_) => Chain::read(kits, ratings, dice, points),
        }
    }

    /// Every pair of dice that a contest can tell apart. Fudge reads only their difference.
    pub fn throws(&self) -> &'static [Throw] {
        fn pairs(die: Die) -> Vec<Throw> {
            let faces = die.chances();
            faces.iter().flat_map(|&(a, p)| faces.iter().map(move |&(b, q)| ([a, b], p * q))).collect()
        }
        static D20: LazyLock<Vec<Throw>> = LazyLock::new(|| pairs(Die::D20));
        static FUDGE: LazyLock<Vec<Throw>> = LazyLock::new(|| {
            let mut pairs = pairs(Die::Fudge);
            pairs.sort_by_key(|([a, b], _)| a - b);
            let alike = pairs.chunk_by(|(x, _), (y, _)| x[0] - x[1] == y[0] - y[1]);
            alike.map(|alike| (alike[0].0, alike.iter().map(|throw| throw.1).sum())).collect()
        });
        match self {
            Self::Fudge(_) => &FUDGE,
            Self::Chain(_) => &D20,
        }
    }

    #[inline]
    pub fn brunt(&self, blow: Blow) -> Brunt {
        match self {
            Self::Fudge(fudge) => fudge.brunt(blow),
            Self::Chain(_) => Chain::brunt(blow),
        }
    }

    /// Ticks the track. Putting the loser out is the round's business.
    #[inline]
    pub fn wound(&self, loser: &mut Fighter, blow: Blow) -> Harm {
        let harm = match self {
            Self::Fudge(fudge) => fudge.track.wound(&loser.kit, &mut loser.now.wounds, blow.level),
            Self::Chain(chain) => chain.wound(loser, blow.level),
        };
        if harm == Harm::Wounded && loser.kit.minion { Harm::Out } else { harm }
    }

    pub fn boxes(&self, fighter: &Fighter) -> Wounds {
        match self {
            Self::Fudge(fudge) => fudge.track.boxes(&fighter.kit),
            Self::Chain(_) => Chain::boxes(fighter),
        }
    }

    /// The nearest wounds to `wounds` that the track can show.
    pub fn fit(&self, kit: &Kit, wounds: Wounds) -> Wounds {
        match self {
            Self::Fudge(fudge) => fudge.track.fit(kit, wounds),
            Self::Chain(_) => Chain::fit(kit, wounds),
        }
    }

    /// How many dice a regeneration or healing roll takes: a wound rolls back only in d20.
    pub fn mending_dice(&self) -> usize {
        if self.chain().is_some() { 2 } else { 1 }
    }

    /// What a regeneration or healing roll is made against.
    pub fn resistance(&self, patient: &Fighter) -> i16 {
        match self {
            Self::Fudge(fudge) => fudge.resistance(patient),
            Self::Chain(chain) => chain.resistance(patient),
        }
    }

    /// Makes a regeneration or healing roll, and mends the patient if it succeeds. Fudge reads only the first die.
    pub fn mend(&self, patient: &mut Fighter, rating: i16, dice: [Face; 2]) -> (Reading, bool) {
        let ratings = [rating.into(), self.resistance(patient).into()];
        let (reading, least) = match self {
            Self::Fudge(_) => (self.contest(ratings, [dice[0], 0]), 0),
            Self::Chain(_) => (self.contest(ratings, dice), d20::MARGINAL),
        };
        let mended = reading.lead >= least;
        if mended {
            match self {
                Self::Fudge(fudge) => fudge.mend(patient),
                Self::Chain(_) => Chain::mend(patient),
            }
            patient.now.presence = Presence::Standing;
        }
        (reading, mended)
    }
}
