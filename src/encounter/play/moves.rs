//! Making a fighter's move, or putting into words why they cannot.

use super::Play;
use crate::encounter::melee::Melee;
use crate::encounter::moves::{Move, Obstacle};
use crate::encounter::state::State;
use crate::refusal::{Refusal, Result};
use crate::rules::fighter::{Id, Presence};
use crate::rules::moves::MoveKind;
use crate::words::counted;

impl Play {
    pub(super) fn make(&mut self, who: Id, wanted: Move) -> Result<()> {
        self.state.require_legal(who, wanted.kind(), |melee| melee.check(who, wanted))?;
        self.in_melee(|melee, log| melee.make(who, wanted, log));
        Ok(())
    }
}

impl State {
    /// Refuses a move of this kind by `who`, if `check` finds an obstacle to it in the melee.
    pub(in crate::encounter) fn require_legal(
        &self,
        who: Id,
        kind: MoveKind,
        check: impl FnOnce(&Melee<'_>) -> Result<(), Obstacle>,
    ) -> Result<()> {
        let checked = match self.melee_setup() {
            Some(setup) => check(&self.melee(&setup)),
            None if kind == MoveKind::Choose => Err(Obstacle::NoChoiceWaiting),
            None => Err(Obstacle::NotInTheRules),
        };
        checked.map_err(|obstacle| self.refusal_for(who, kind, obstacle))
    }

    fn refusal_for(&self, who: Id, kind: MoveKind, obstacle: Obstacle) -> Refusal {
        let name = self.label(who);
        match (obstacle, kind) {
            (Obstacle::NotInTheRules, MoveKind::Choose) => self.not_in_these_rules("such choice"),
            (Obstacle::NotInTheRules, _) => self.not_in_these_rules(kind.noun()),
            (Obstacle::Over, _) => refusal!("the encounter is over"),
            (Obstacle::MidRoll, _) => refusal!("{}", self.awaited()),
            (Obstacle::NoChoiceWaiting, _) => refusal!("no choice is waiting: {}", self.awaited()),
            (Obstacle::OthersChoice(winner), _) => refusal!("the choice is {}'s", self.label(winner)),
            (Obstacle::NotStanding(id), _) => self.not_standing(id),
            (Obstacle::HasActed, _) => refusal!("{name} has already acted this round"),
            (Obstacle::NoExchange, MoveKind::Raise) => {
                refusal!("{name} has no mutual exchange waiting, so cannot raise the risk")
            }
            (Obstacle::NoExchange, MoveKind::Stance) => {
                refusal!("{name} has no mutual exchange waiting, so takes no stance")
            }
            (Obstacle::NoExchange, MoveKind::Wager) => refusal!("{name} has nobody to attack"),
            (Obstacle::NoExchange, _) => refusal!("{name} has no exchange left this round"),
            (Obstacle::Helpless, _) => refusal!("{name} is helpless, and does nothing but defend"),
            (Obstacle::Surprised, _) => refusal!("{name} is surprised, and can do nothing but defend this round"),
            (Obstacle::Guarded { foe, guard }, _) => {
                refusal!("{} is guarded by {}", self.label(foe), self.label(guard))
            }
            (Obstacle::HangsBack(foe), _) => refusal!("{} hangs back, out of reach", self.label(foe)),
            (Obstacle::HasStance, _) => refusal!("{name} has a stance already; undo it first"),
            (Obstacle::Amount { most }, MoveKind::Push) => {
                refusal!("{name} has only {} to push with", counted(most, "point"))
            }
            (Obstacle::Amount { most }, MoveKind::Wager) => refusal!("{name} can wager from 1 to {most}"),
            (Obstacle::Amount { most }, MoveKind::Lend) => refusal!("{name} has {most} to lend"),
            (Obstacle::Amount { .. }, MoveKind::Stance) => refusal!("there is no such stance"),
            (Obstacle::Amount { most }, _) => refusal!("the amount must be from 1 to {most}"),
            (Obstacle::NotWounded(id), _) => refusal!("{} has no harm that healing can mend", self.label(id)),
            (Obstacle::NotDown(id), _) => refusal!("{} is not down", self.label(id)),
            (Obstacle::NotAFoe(id), MoveKind::Target) => refusal!("{name} and {} are on the same side", self.label(id)),
            (Obstacle::NotAFoe(id), _) => refusal!("{} is not a foe of {name}", self.label(id)),
            (Obstacle::NotAnAlly(id), MoveKind::Augment) => refusal!("{} is not an ally", self.label(id)),
            (Obstacle::NotAnAlly(_), _) => refusal!("{name} can only help an ally"),
            (Obstacle::NoPoints, _) => refusal!("{name} has no points left"),
            (Obstacle::HasSpentPoint, _) => refusal!("{name} has already spent a point on that exchange"),
            (Obstacle::NotHit, _) => {
                refusal!("a fudge point lowers a hit, and {name} was not hit in their latest exchange")
            }
        }
    }

    /// The refusal that explains why a character who is not standing cannot take part.
    pub(super) fn not_standing(&self, id: Id) -> Refusal {
        match self.presence(id) {
            Presence::Following(leader) => refusal!("{} is in {}'s group", self.label(id), self.label(leader)),
            Presence::Expected => refusal!("{} has not arrived yet", self.label(id)),
            _ => refusal!("{} is out", self.label(id)),
        }
    }

    pub(super) fn not_in_these_rules(&self, what: &str) -> Refusal {
        refusal!("there is no {what} in {}", self.rules.preset().key())
    }
}
