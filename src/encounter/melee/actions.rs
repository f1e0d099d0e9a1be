//! The start of a round, at which each fighter who is free to choose keeps their target, takes another, or heals.
//!
//! The melee waits for these choices only from the sides in `MeleeSetup::choosers`, which the odds fill in. In play
//! everyone keeps the target that the rules give them, unless the GM says otherwise.

use super::Melee;
use crate::encounter::moves::Move;
use crate::rules::event::EventLog;
use crate::rules::fighter::Id;
use crate::rules::moves::MoveKind;

/// The kinds of move that the odds choose among at the start of a round. Assists and loans are not among them, because
/// the GM must judge whether one is possible.
pub const CHOSEN_EACH_ROUND: [MoveKind; 2] = [MoveKind::Target, MoveKind::Heal];

/// What a fighter chooses to do in a round. It leaves out what differs between fighters, such as a healer's rating, so
/// that a plan can give the same action to several of them. [`Melee::move_for`] turns it into one fighter's [`Move`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    KeepTarget,
    /// Makes the legal move of this kind on this fighter.
    Make(MoveKind, Id),
}

impl Action {
    pub fn attack(foe: Id) -> Self {
        Self::Make(MoveKind::Target, foe)
    }
}

impl Melee<'_> {
    /// The fighter whose choice of action the round is waiting for.
    pub fn chooser(&self) -> Option<Id> {
        if self.setup.choosers.is_empty() {
            return None;
        }
        self.setup.order.iter().copied().find(|&id| self[id].now.is_yet_to_choose)
    }

    /// Whether the odds let a fighter choose another foe at the start of a round. A fighter who holds a riding bonus or
    /// a pool may not, because the best play would then be to build it up on the weakest foe.
    pub fn may_turn(&self, id: Id) -> bool {
        let now = &self[id].now;
        let holds_a_bonus = self.facts().choices.is_some() && now.own.held().is_some_and(|held| held > 0);
        !now.roles.keeps_target && !holds_a_bonus
    }

    /// The move that carries out `action` for `who`, or `None` if there is no such move for the odds to make.
    pub fn move_for(&self, who: Id, action: Action) -> Option<Move> {
        let Action::Make(kind, other) = action else { return None };
        let wanted = self.move_towards(who, other, kind)?;
        // The odds make fewer moves than a GM may. See `may_turn`; and only a healer heals, and only those who stand.
        let is_left_out = match wanted {
            Move::Target(_) => !self.may_turn(who),
            Move::Heal { patient, .. } => self[who].stats.heals.is_none() || !self[patient].stands(),
            _ => false,
        };
        (!is_left_out && self.check(who, wanted).is_ok()).then_some(wanted)
    }

    /// The actions that `who` can choose from, starting with keeping their target.
    pub fn actions(&self, who: Id) -> impl Iterator<Item = Action> {
        let all = self.setup.order.iter().flat_map(|&other| CHOSEN_EACH_ROUND.map(|kind| Action::Make(kind, other)));
        std::iter::once(Action::KeepTarget).chain(all.filter(move |&action| self.move_for(who, action).is_some()))
    }

    /// Takes the action of the fighter whom the round is waiting for. If the action is not allowed, they keep their
    /// target.
    pub fn take_action(&mut self, who: Id, action: Action, log: &mut impl EventLog) {
        if let Some(wanted) = self.move_for(who, action) {
            self.make(who, wanted, log);
        }
        self.end_choice(who);
        self.pass_to_next_chooser();
    }

    /// Whether nobody has yet acted, regenerated or made a declaration in this round. A wager does not count, because
    /// it can be named a round ahead.
    pub fn is_at_start_of_round(&self) -> bool {
        let has_declared = |id: Id| self[id].now.declared.is_some_and(|declared| declared.kind() != MoveKind::Wager);
        let has_begun = |&id: &Id| self[id].now.acted || self[id].now.regenerated || has_declared(id);
        self.outcome.is_none() && self.pending.is_none() && !self.setup.order.iter().any(has_begun)
    }

    /// Lets the sides in `MeleeSetup::choosers` choose their actions again, if the round is still at its start.
    pub fn reopen_choices(&mut self) {
        if self.setup.choosers.is_empty() || !self.is_at_start_of_round() {
            return;
        }
        for &id in &self.setup.order {
            if self[id].now.is_newly_paired && self.is_paired(id) {
                self.change_target(id, None);
            }
        }
        self.open_choices(|melee, id| melee[id].now.is_newly_paired);
    }

    /// As a round begins, marks which fighters are free to choose their action, and gives a target to anyone who lacks
    /// one. Under rules with pairings, the free fighters are those for whom `is_unpaired` returns true, and each of
    /// them gets a target only when their turn to choose comes.
    pub(super) fn open_choices(&mut self, is_unpaired: impl Fn(&Self, Id) -> bool) {
        let order = &self.setup.order;
        if self.has_pairings() {
            for &id in order {
                let is_free = self[id].stands() && is_unpaired(self, id);
                self[id].now.is_yet_to_choose = is_free;
                self[id].now.is_newly_paired = is_free;
            }
        } else if !self.setup.choosers.is_empty() {
            for &id in order {
                self[id].now.is_yet_to_choose = self.is_asked(id);
            }
        }
        for &id in order {
            if self.lacks_target(id) && !(self.has_pairings() && self[id].now.is_yet_to_choose) {
                self.choose_target(id);
            }
        }
        self.pass_to_next_chooser();
    }

    /// Whether the melee would wait for this fighter to choose an action.
    fn is_asked(&self, id: Id) -> bool {
        let fighter = &self[id];
        self.setup.choosers.contains(&fighter.stats.side)
            && fighter.is_yet_to_act()
            && !fighter.now.busy
            && !fighter.now.roles.hangs_back
    }

    /// Goes through the free fighters in listed order, and stops at the first who must be asked for an action. Each
    /// fighter before that keeps the target that the rules give them.
    fn pass_to_next_chooser(&mut self) {
        for &id in &self.setup.order {
            if self[id].now.is_yet_to_choose {
                if self.lacks_target(id) {
                    self.choose_target(id);
                }
                // While a healing roll waits, nobody can act, so it is too soon to tell who has a choice.
                if self.is_asked(id) && (self.pending.is_some() || self.actions(id).nth(1).is_some()) {
                    return;
                }
                self.end_choice(id);
            }
        }
        self.share_tallies();
    }

    fn end_choice(&mut self, id: Id) {
        self[id].now.is_yet_to_choose = false;
        self.make_free_foe_target_back(id);
    }
}
