//! Two leaders and their groups, lifted out of a fight to make a duel.

use crate::encounter::melee::{Melee, MeleeSetup};
use crate::encounter::schedule::Scheduled;
use crate::encounter::{HealingRoll, Pending};
use crate::rules::exchange::{Hit, Win};
use crate::rules::fighter::{Fighter, Id, Presence, Side};

/// Groups with more members than this between them are simulated.
const MOST_FIGHTERS: usize = 32;

/// A melee of its own: the earlier side is side 0, and each side's leader comes before the rest of their group.
pub struct Pairing {
    pub setup: MeleeSetup,
    pub fighters: Vec<Fighter>,
    round: u32,
    pending: Option<Pending>,
    /// Who each fighter is in the whole fight.
    pub ids: Vec<Id>,
    /// Which side each seat is in the whole fight.
    pub sides: [Side; 2],
}

impl Pairing {
    /// The duel that a fight has come to, if only two on different sides can still take part.
    pub fn left_in(melee: &Melee<'_>) -> Option<Self> {
        let is_named = |id| melee.pending.is_some_and(|pending| pending.names().contains(&id));
        let takes_part = |&id: &Id| melee[id].stands() || Melee::may_come_back(&melee[id]) || is_named(id);
        let mut left = melee.setup.order.iter().copied().filter(takes_part);
        let pair = [left.next()?, left.next()?];
        left.next().is_none().then(|| Self::of(melee, pair))?
    }

    /// These two, in listed order, as they stand. `None` if they are allies, or a group could become a crowd by a
    /// fallen leader's getting up.
    pub fn of(melee: &Melee<'_>, pair: [Id; 2]) -> Option<Self> {
        let sides = pair.map(|id| melee[id].stats.side);
        let group = |leader: Id| {
            let follows = move |&id: &Id| melee[id].presence == Presence::Following(leader);
            std::iter::once(leader).chain(melee.setup.order.iter().copied().filter(follows))
        };
        let may_split =
            |leader| group(leader).count() > 1 && group(leader).any(|id| melee[id].stats.regenerates.is_some());
        let ids: Vec<Id> = pair.into_iter().flat_map(group).collect();
        if sides[0] == sides[1] || ids.len() > MOST_FIGHTERS || pair.into_iter().any(may_split) {
            return None;
        }
        let renamed = |id: Id| ids.iter().position(|&one| one == id).map(|index| Id(index as u16));
        let lifted = |&id: &Id| {
            let mut fighter = melee[id];
            fighter.stats.side = Side((fighter.stats.side == sides[1]).into());
            fighter.now.target = fighter.now.target.and_then(renamed);
            if let Presence::Following(leader) = &mut fighter.presence {
                *leader = renamed(*leader).unwrap_or(*leader);
            }
            fighter
        };
        let fighters: Vec<Fighter> = ids.iter().map(lifted).collect();
        let whole = melee.setup;
        let schedule: Vec<Scheduled> =
            whole.schedule.iter().filter_map(|one| Some(Scheduled { who: renamed(one.who)?, ..*one })).collect();
        let setup = MeleeSetup {
            rules: whole.rules.clone(),
            order: (0..ids.len() as u16).map(Id).collect(),
            horizon: schedule.iter().map(|one| one.round).max().unwrap_or(0),
            schedule,
            hordes: ids.iter().filter_map(|id| whole.hordes.get(id.index()).cloned()).collect(),
            play_on: whole.play_on,
        };
        let pending = melee.pending.and_then(|pending| rename(pending, renamed));
        Some(Self { setup, fighters, round: melee.round, pending, ids, sides })
    }

    pub fn melee(&self) -> Melee<'_> {
        let fighters = self.fighters.clone();
        Melee { setup: &self.setup, fighters, round: self.round, pending: self.pending, outcome: None }
    }

    /// How many of the fighters are on the first side.
    pub fn split(&self) -> usize {
        self.fighters.partition_point(|fighter| fighter.stats.side == Side(0))
    }
}

fn rename(pending: Pending, renamed: impl Fn(Id) -> Option<Id>) -> Option<Pending> {
    let [one, other] = pending.names().map(renamed);
    let (one, other) = (one?, other?);
    Some(match pending {
        Pending::Choice(win) => Pending::Choice(Win { winner: one, loser: other, ..win }),
        Pending::Resist(hit) => Pending::Resist(Hit { victim: one, attacker: other, ..hit }),
        Pending::Heal(heal) => {
            Pending::Heal(HealingRoll { healer: heal.healer.and(Some(one)), patient: other, ..heal })
        }
    })
}
