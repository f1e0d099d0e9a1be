//! Making a fighter's move, or putting into words why they cannot.

use super::Play;
use crate::encounter::melee::Melee;
use crate::encounter::moves::{Move, Obstacle};
use crate::refusal::{Refusal, Result};
use crate::rules::fighter::Id;
use crate::rules::moves::MoveKind;
use crate::words::counted;

impl Play {
    pub(super) fn make(&mut self, who: Id, wanted: Move) -> Result<()> {
        self.require(who, wanted.kind(), |melee| melee.check(who, wanted))?;
        self.in_melee(|melee, log| melee.make(who, wanted, log));
        Ok(())
    }

    /// Refuses a move of this kind by `who`, if `check` finds an obstacle to it in the melee.
    pub(super) fn require(
        &self,
        who: Id,
        kind: MoveKind,
        check: impl FnOnce(&Melee<'_>) -> Result<(), Obstacle>,
    ) -> Result<()> {
        let checked = match self.state.melee_setup() {
            Some(setup) => check(&self.state.melee(&setup)),
            None if kind == MoveKind::Choose => Err(Obstacle::NoChoiceWaiting),
            None => Err(Obstacle::NotInTheRules),
        };
        checked.map_err(|obstacle| self.refusal_for(who, kind, obstacle))
    }

    fn refusal_for(&self, who: Id, kind: MoveKind, obstacle: Obstacle) -> Refusal {
        let name = self.name(who);
        match (obstacle, kind) {
            (Obstacle::NotInTheRules, MoveKind::Choose) => self.not_in_these_rules("such choice"),
            (Obstacle::NotInTheRules, _) => self.not_in_these_rules(kind.noun()),
            (Obstacle::Over, _) => refusal!("the encounter is over"),
            (Obstacle::MidRoll, _) => refusal!("{}", self.state.awaited()),
            (Obstacle::NoChoiceWaiting, _) => refusal!("no choice is waiting: {}", self.state.awaited()),
            (Obstacle::OthersChoice(winner), _) => refusal!("the choice is {}'s", self.name(winner)),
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
            (Obstacle::Guarded { foe, guard }, _) => refusal!("{} is guarded by {}", self.name(foe), self.name(guard)),
            (Obstacle::HangsBack(foe), _) => refusal!("{} hangs back, out of reach", self.name(foe)),
            (Obstacle::HasStance, _) => refusal!("{name} has a stance already; undo it first"),
            (Obstacle::Amount { most }, MoveKind::Push) => {
                refusal!("{name} has only {} to push with", counted(most, "point"))
            }
            (Obstacle::Amount { most }, MoveKind::Wager) => refusal!("{name} can wager from 1 to {most}"),
            (Obstacle::Amount { most }, MoveKind::Lend) => refusal!("{name} has {most} to lend"),
            (Obstacle::Amount { .. }, MoveKind::Stance) => refusal!("there is no such stance"),
            (Obstacle::Amount { most }, _) => refusal!("the amount must be from 1 to {most}"),
            (Obstacle::NotWounded(id), _) => refusal!("{} has no harm that healing can mend", self.name(id)),
            (Obstacle::NotDown(id), _) => refusal!("{} is not down", self.name(id)),
            (Obstacle::NotAFoe(id), MoveKind::Target) => refusal!("{name} and {} are on the same side", self.name(id)),
            (Obstacle::NotAFoe(id), _) => refusal!("{} is not a foe of {name}", self.name(id)),
            (Obstacle::NotAnAlly, _) => refusal!("{name} can only help an ally"),
        }
    }
}
