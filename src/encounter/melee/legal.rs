//! Which moves a fighter can make, and what each does. Play, cards, menus, verbs and the odds all ask here.

use super::Melee;
use crate::encounter::moves::{Move, Obstacle, PointUse};
use crate::encounter::part::Lasts;
use crate::encounter::progress::{HealingRoll, Pending};
use crate::rules::event::{Event, EventLog};
use crate::rules::exchange::{Attack, Bout, HelpRoll};
use crate::rules::fighter::{Id, Presence};
use crate::rules::moves::{Declaration, Declarations, Help, MoveKind, Stance};
use crate::rules::system::FightSystem;
use crate::sheet::rating::SUPERB;

/// The largest raise that is allowed, however little it would change.
pub const MOST_RAISE: u16 = 20;
/// A helper's rating is kept within this, so that arithmetic on it cannot overflow.
const MOST_HELPERS_RATING: i16 = 10_000;

/// Returns `obstacle` as an error if `is_blocked` is true.
fn refuse_if(is_blocked: bool, obstacle: Obstacle) -> Result<(), Obstacle> {
    if is_blocked { Err(obstacle) } else { Ok(()) }
}

impl Melee<'_> {
    /// The moves of one kind that `who` can make now.
    pub fn moves(&self, who: Id, kind: MoveKind) -> impl Iterator<Item = Move> {
        let choices = self.facts().choices.into_iter().flat_map(|choices| choices.both()).map(Move::Choice);
        let declarations = self.declarations_of(who).into_iter().flat_map(|list| {
            // At least two are listed, so that a raise of 1 is offered even when the risk can go no higher.
            (0..list.count().max(2)).map(move |index| Move::Declare(list.get(index)))
        });
        let alone = choices.chain(declarations).chain([Move::Pass]).filter(move |candidate| candidate.kind() == kind);
        let on_others = self.setup.order.iter().flat_map(move |&other| self.moves_towards(who, other, kind));
        alone.chain(on_others).filter(move |&candidate| self.check(who, candidate).is_ok())
    }

    /// The moves of one kind that standing fighters could make on `other`, each with who would make it. Some of those
    /// fighters may not be free to make it just now.
    pub fn moves_on(&self, other: Id, kind: MoveKind) -> impl Iterator<Item = (Id, Move)> {
        let standing =
            self.setup.order.iter().copied().filter(move |&who| self[who].stands() && self.facts().has(kind));
        let all =
            standing.flat_map(move |who| self.moves_towards(who, other, kind).map(move |candidate| (who, candidate)));
        all.filter(|&(who, candidate)| self.check_object(who, candidate).is_ok())
    }

    /// The moves of one kind that are worth listing for `who` to make on `other`, legal or not. A loan is listed once
    /// for each amount.
    fn moves_towards(&self, who: Id, other: Id, kind: MoveKind) -> impl Iterator<Item = Move> + use<> {
        let may_lend = kind == MoveKind::Lend && self.are_allies(who, other);
        let most_to_lend = if may_lend { self[who].now.own.held().unwrap_or(0) } else { 0 };
        let loans = (1..=most_to_lend).map(move |amount| Move::Help(other, Help::Lend(amount)));
        self.move_towards(who, other, kind).into_iter().chain(loans)
    }

    /// The move of this kind that `who` might make on `other`, legal or not, for the kinds that have no amount.
    pub(super) fn move_towards(&self, who: Id, other: Id, kind: MoveKind) -> Option<Move> {
        let fighter = &self[who];
        match kind {
            MoveKind::Target if !self.are_allies(who, other) && fighter.now.target != Some(other) => {
                Some(Move::Target(other))
            }
            MoveKind::Heal if self.are_allies(who, other) => {
                Some(Move::Heal { patient: other, rating: fighter.stats.heals.unwrap_or(fighter.stats.ability) })
            }
            MoveKind::Assist => Some(Move::Help(other, Help::Assist)),
            MoveKind::Finish => Some(Move::Finish(other)),
            _ => None,
        }
    }

    /// Says why `who` cannot make a move now, if they cannot.
    pub fn check(&self, who: Id, wanted: Move) -> Result<(), Obstacle> {
        refuse_if(!self.facts().has(wanted.kind()), Obstacle::NotInTheRules)?;
        match wanted {
            Move::Choice(choice) => {
                let Some(Pending::Choice(win)) = self.pending.filter(|_| self.outcome.is_none()) else {
                    return Err(Obstacle::NoChoiceWaiting);
                };
                refuse_if(win.winner != who, Obstacle::OthersChoice(win.winner))?;
                let is_offered = self.facts().choices.is_some_and(|choices| choices.both().contains(&choice));
                return refuse_if(!is_offered, Obstacle::NotInTheRules);
            }
            // The GM can turn a fighter to another foe even in the middle of a roll.
            Move::Target(_) => self.check_standing(who).and(self.check_can_act(who))?,
            _ if wanted.takes_the_action() => self.check_has_action(who)?,
            _ => self.check_between_rolls(who)?,
        }
        self.check_object(who, wanted)
    }

    fn check_standing(&self, who: Id) -> Result<(), Obstacle> {
        refuse_if(!self[who].stands(), Obstacle::NotStanding(who))
    }

    fn check_can_act(&self, who: Id) -> Result<(), Obstacle> {
        refuse_if(self[who].now.roles.helpless, Obstacle::Helpless)?;
        refuse_if(self[who].now.roles.surprised, Obstacle::Surprised)
    }

    /// Checks that the fight is not over, that no choice or roll is under way, and that `who` is standing.
    fn check_between_rolls(&self, who: Id) -> Result<(), Obstacle> {
        refuse_if(self.outcome.is_some(), Obstacle::Over)?;
        refuse_if(self.pending.is_some() || self.setup.awaits_augment, Obstacle::MidRoll)?;
        self.check_standing(who)
    }

    /// Checks that `who` still has this round's attack to give up.
    pub fn check_has_action(&self, who: Id) -> Result<(), Obstacle> {
        self.check_between_rolls(who)?;
        self.check_can_act(who)?;
        refuse_if(self[who].now.acted || self[who].now.busy, Obstacle::HasActed)
    }

    /// Says why `giver` cannot lend an augment to `who` now, if they cannot. The two may be the same fighter. An
    /// augment that lasts the whole fight takes the giver's attack. A melee holds no sheets, so what they can lend is
    /// listed by `State::lenders`.
    pub fn check_augment(&self, who: Id, giver: Id, lasts: Lasts) -> Result<(), Obstacle> {
        refuse_if(!self.facts().has(MoveKind::Augment), Obstacle::NotInTheRules)?;
        self.check_between_rolls(who)?;
        self.check_standing(giver)?;
        refuse_if(!self.are_allies(who, giver), Obstacle::NotAnAlly(giver))?;
        if lasts == Lasts::Fight { self.check_has_action(giver) } else { Ok(()) }
    }

    /// Says why `who` cannot spend a point on an exchange, if they cannot. Depending on the dice, a point either
    /// improves the roll, once, or lowers a hit.
    pub fn check_point(&self, who: Id, exchange: PointUse) -> Result<(), Obstacle> {
        refuse_if(self[who].points == 0, Obstacle::NoPoints)?;
        if self.facts().dice.point_improves_roll() {
            refuse_if(exchange.spent_already > 0, Obstacle::HasSpentPoint)
        } else {
            refuse_if(!exchange.is_hit, Obstacle::NotHit)
        }
    }

    /// Checks whom a move is made on, and its amount.
    fn check_object(&self, who: Id, wanted: Move) -> Result<(), Obstacle> {
        match wanted {
            Move::Declare(declaration) => self.check_declaration(who, declaration),
            Move::Target(foe) => {
                self.check_standing(foe)?;
                refuse_if(self.are_allies(who, foe), Obstacle::NotAFoe(foe))?;
                refuse_if(self[foe].now.roles.hangs_back, Obstacle::HangsBack(foe))?;
                self.guard_of(foe).map_or(Ok(()), |guard| Err(Obstacle::Guarded { foe, guard }))
            }
            Move::Heal { patient, .. } => refuse_if(!self[patient].is_wounded(), Obstacle::NotWounded(patient)),
            Move::Help(ally, help) => {
                self.check_standing(ally)?;
                refuse_if(who == ally || !self.are_allies(who, ally), Obstacle::NotAnAlly(ally))?;
                let most = self[who].now.own.held().unwrap_or(0).max(0);
                let is_too_much = matches!(help, Help::Lend(amount) if !(1..=most).contains(&amount));
                refuse_if(is_too_much, Obstacle::Amount { most: most as u16 })
            }
            Move::Finish(fallen) => {
                refuse_if(!self[fallen].is_down(), Obstacle::NotDown(fallen))?;
                refuse_if(self.are_allies(who, fallen), Obstacle::NotAFoe(fallen))
            }
            Move::Choice(_) | Move::Pass => Ok(()),
            // A point is checked by `check_point`. The other two moves are not made in fights.
            Move::Points(_) | Move::Add(_) | Move::Shortfall { .. } => Err(Obstacle::NotInTheRules),
        }
    }

    fn check_declaration(&self, who: Id, declaration: Declaration) -> Result<(), Obstacle> {
        let most = match self.declarations_of(who).ok_or(Obstacle::NoExchange)? {
            Declarations::Raises { .. } => MOST_RAISE,
            Declarations::Pushes { most } | Declarations::Wagers { most, .. } => most,
            Declarations::Stances => 1,
        };
        let amount = match declaration {
            Declaration::Raise(amount) | Declaration::Push(amount) | Declaration::Wager(amount) => amount,
            Declaration::Stance(_) if self[who].now.stance() != Stance::None => return Err(Obstacle::HasStance),
            Declaration::Stance(stance) => (stance != Stance::None).into(),
        };
        refuse_if(!(1..=most).contains(&amount), Obstacle::Amount { most })
    }

    /// What the fighter at `place` can declare before `bout`.
    pub fn declarations(&self, bout: Bout, place: usize) -> Option<Declarations> {
        self.rules().declarations(bout, place, &self.fighters)
    }

    /// What `who` can declare for their next exchange. A wager can be named ahead, for the next round's attack.
    pub fn declarations_of(&self, who: Id) -> Option<Declarations> {
        let bout = match self.facts().declaration? {
            MoveKind::Wager => Bout { pair: [who, self[who].now.target?], attack: Attack::LedByFirst },
            _ => self.next_bout_of(who)?,
        };
        self.declarations(bout, bout.place_of(who)?)
    }

    /// Makes a move that [`Melee::check`] allows. A move that takes dice leaves its roll pending.
    pub fn make(&mut self, who: Id, wanted: Move, log: &mut impl EventLog) {
        self[who].now.acted |= wanted.takes_the_action();
        self[who].now.gave_up_attack |= wanted.takes_the_action() && self.has_pairings();
        match wanted {
            Move::Choice(choice) => self.choose(choice, log),
            Move::Declare(declaration) => self.declare(who, declaration),
            Move::Target(foe) => {
                self[who].now.roles.hangs_back = false;
                self.change_target(who, Some(foe));
            }
            Move::Heal { patient, rating } => {
                self.pending = Some(Pending::Heal(HealingRoll { healer: Some(who), patient, rating }));
            }
            Move::Help(ally, help) => {
                let rating =
                    (self[who].stats.ability + self[who].modifier).clamp(-MOST_HELPERS_RATING, MOST_HELPERS_RATING);
                let resistance = self.rules().begin_help(help, &mut self[ally]);
                self.pending = Some(Pending::Help(HelpRoll { helper: who, ally, rating, resistance }));
            }
            Move::Finish(fallen) => {
                self[fallen].presence = Presence::Finished;
                log.record(|| Event::Finishes { who, fallen });
                self.judge();
            }
            Move::Pass | Move::Points(_) | Move::Add(_) | Move::Shortfall { .. } => {}
        }
    }

    /// Spends one of a fighter's points. Their own points are spent first, and then those in their side's shared pool.
    pub fn spend_point(&mut self, who: Id) {
        let is_from_pool = self[who].points == self[who].pooled;
        // Every fighter who shares the pool keeps a copy of its count, so a point from the pool comes off them all.
        for (id, fighter) in (0..).map(Id).zip(&mut self.fighters) {
            if is_from_pool && fighter.pooled > 0 {
                fighter.pooled -= 1;
                fighter.points -= 1;
            } else if id == who {
                fighter.points = fighter.points.saturating_sub(1);
            }
        }
    }

    /// Records a declaration. A raise lifts both fighters' risk at once, and a push is paid for at once.
    fn declare(&mut self, who: Id, declaration: Declaration) {
        self[who].now.declared = declaration.after(self[who].now.declared);
        match declaration {
            Declaration::Raise(by) => {
                for id in [Some(who), self[who].now.target].into_iter().flatten() {
                    let own = &mut self[id].now.own;
                    own.set_risk((i16::from(own.risk().unwrap_or(0)) + by as i16).min(SUPERB) as i8);
                }
            }
            Declaration::Push(by) => {
                let own = &mut self[who].now.own;
                own.set_held(own.held().unwrap_or(0) - by as i16);
            }
            Declaration::Stance(_) | Declaration::Wager(_) => {}
        }
    }
}
