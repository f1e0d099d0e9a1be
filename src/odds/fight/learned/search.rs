//! Looking one exchange ahead: expectimax over its decisions and dice, with the network's value at its end.
//!
//! An exchange usually changes only its two fighters, and any who share a tally or a pool of points with them. So the
//! search tries everything on a single melee, puts those fighters back after each try, and updates the network's hidden
//! layer only by the features that differ. It restores and updates everyone only if a fighter goes out, gets up or
//! loses a member of their group, because that can turn other fighters to new targets or put a side to flight.

use arrayvec::ArrayVec;

use super::features::{Features, Links, Slots};
use super::network::{Chances, Layer, MOST_SIDES, Network};
use crate::encounter::melee::{Melee, Wait};
use crate::encounter::{Outcome, Pending};
use crate::odds::fight::habits::{self, Habits};
use crate::odds::fight::throws::{self, Rolls, Throw};
use crate::odds::fight::turns::{self, About, Decision, Phase};
use crate::rules::exchange::Victory;
use crate::rules::fighter::{Fighter, Id};
use crate::rules::moves::{Declaration, MoveKind};
use crate::rules::own_state::OwnState;
use crate::rules::system::RoundOrder;

/// When two options are within this much win chance of each other, the earlier option is taken, or the casual use of a
/// win.
const NEAR_TIE: f32 = 0.001;
/// If building on a win would add nothing to the bonus or pool, it must beat spending the win by this much win chance.
/// Otherwise a side that is sure to win might never strike.
const LEAD_TO_BUILD_FOR_NOTHING: f32 = 0.004;
/// The work of valuing a position, besides that of bringing its features up to date.
const LEAF_WORK: u64 = 2;
/// The most results of one exchange whose values are remembered.
const RESULTS_KEPT: usize = 32;

/// The effects of a fighter's declaration that still matter once the dice are read: their own state, and any wager.
type Staked = (OwnState, Option<Declaration>);
/// The value after each way that an exchange can be won or tied.
type Values = ArrayVec<(Option<Victory>, Chances), RESULTS_KEPT>;

/// Whether to prefer an option whose win chance is higher by `gain` than that of the best option so far.
pub fn is_better(melee: &Melee<'_>, decision: Decision, gain: f32) -> bool {
    let needed = match decision.about {
        _ if gain.abs() > LEAD_TO_BUILD_FOR_NOTHING => 0.0,
        About::Win(win) if !melee.gains_by_building(win) => LEAD_TO_BUILD_FOR_NOTHING,
        About::Win(_) if habits::casual(melee, decision) == Decision::BUILD => -NEAR_TIE,
        About::Declaration { .. } => NEAR_TIE / 4.0,
        _ => NEAR_TIE,
    };
    gain > needed
}

/// Each side's chance in a fight that is over. If nobody won, the sides share the chance equally.
pub fn final_chances(outcome: Outcome, sides: usize) -> Chances {
    std::array::from_fn(|side| match outcome {
        Outcome::Won(winner) => f32::from(winner.index() == side),
        _ => f32::from(side < sides) / sides as f32,
    })
}

/// The buffers that a search reuses from one exchange to the next, so that it need not allocate.
#[derive(Default)]
pub struct Scratch {
    pub rolls: Rolls,
    /// The fighters as they were when the exchange began.
    fighters: Vec<Fighter>,
    /// The fighters whom the exchange can change without anyone going out: its two, and those who share a tally or a
    /// pool of points with them.
    involved: Vec<Id>,
    /// Each fighter's slots when the exchange began.
    slots: Vec<Slots>,
    /// Each fighter's links when the exchange began.
    links: Vec<Links>,
    /// The links at a later moment, when someone has gone out or changed target.
    pub later_links: Vec<Links>,
    /// The values that have been worked out so far, for each pair of stakes. Many declarations lead to the same stakes,
    /// and so can share their values.
    known: Vec<([Staked; 2], Values)>,
    /// The work that has been done with these buffers.
    pub work: u64,
}

/// A search of one exchange, or of one side's choice of actions.
pub struct Search<'a> {
    network: &'a Network,
    features: &'a Features,
    habits: &'a Habits,
    pub scratch: &'a mut Scratch,
    /// The two fighters in the exchange or roll.
    pair: [Id; 2],
    /// Whether a whole side is choosing its actions, which may change any fighter.
    is_planning: bool,
    /// The hidden layer's sums for the position at which the search began.
    sums: Layer,
    /// The second fighter's best reply to the declaration last tried. It is the likeliest reply to refute the next one.
    reply: u8,
}

/// The two fighters and whatever was pending, which a search restores after it tries an option or a throw.
struct Saved {
    pair: [Fighter; 2],
    pending: Option<Pending>,
}

impl<'a> Search<'a> {
    /// Starts a search of the exchange or other roll that `melee` has reached, in any phase of it.
    pub fn new(
        network: &'a Network,
        features: &'a Features,
        habits: &'a Habits,
        scratch: &'a mut Scratch,
        melee: &Melee<'_>,
        wait: Wait,
    ) -> Self {
        let pair = match wait {
            Wait::Exchange(bout) => bout.pair,
            Wait::Heal(healing) => Pending::Heal(healing).names(),
            _ => melee.pending.map(Pending::names).unwrap_or_default(),
        };
        let mut sums = [0.0; _];
        scratch.involved.clear();
        for (id, fighter) in (0..).map(Id).zip(&melee.fighters) {
            if pair.contains(&id) || fighter.pooled > 0 {
                scratch.involved.push(id);
            }
        }
        for partner in pair.into_iter().flat_map(|id| melee.partners(id)) {
            if !scratch.involved.contains(&partner) {
                scratch.involved.push(partner);
            }
        }
        network.add(&mut sums, Features::of_round(melee));
        scratch.slots.clear();
        Links::of_each(melee, &mut scratch.links);
        for (index, &links) in scratch.links.iter().enumerate() {
            let slots = *scratch.slots.push_mut(features.slots(melee, index, links));
            features.of_fighter(index, slots, |feature| network.add(&mut sums, feature));
        }
        scratch.fighters.clone_from(&melee.fighters);
        scratch.known.clear();
        Self { network, features, habits, scratch, pair, is_planning: matches!(wait, Wait::Idle(_)), sums, reply: 0 }
    }

    /// Whether fighters who are not involved in the exchange may have changed.
    fn may_have_changed_others(&self, melee: &Melee<'_>) -> bool {
        let has_changed = |id: &Id| {
            let before = &self.scratch.fighters[id.index()];
            melee[*id].presence != before.presence || melee[*id].followers.heirs != before.followers.heirs
        };
        self.is_planning || melee.decided_by.is_some() || self.scratch.involved.iter().any(has_changed)
    }

    fn save(&self, melee: &Melee<'_>) -> Saved {
        Saved { pair: [melee[self.pair[0]], melee[self.pair[1]]], pending: melee.pending }
    }

    fn restore(&self, melee: &mut Melee<'_>, Saved { pair, pending }: &Saved) {
        if self.may_have_changed_others(melee) {
            melee.fighters.copy_from_slice(&self.scratch.fighters);
        } else if self.scratch.involved.len() > pair.len() {
            for &id in &self.scratch.involved {
                melee[id] = self.scratch.fighters[id.index()];
            }
        }
        melee[self.pair[0]] = pair[0];
        melee[self.pair[1]] = pair[1];
        melee.pending = *pending;
        melee.outcome = None;
        melee.decided_by = None;
    }

    /// The network's value of the melee as the exchange has left it.
    pub fn leaf(&mut self, melee: &Melee<'_>) -> Chances {
        if let Some(outcome) = melee.outcome {
            return final_chances(outcome, self.network.sides());
        }
        let mut sums = self.sums;
        // Goals and pairings make each exchange slower to play, so they count as extra work.
        let mut work = LEAF_WORK + u64::from(melee.setup.has_goals_or_roles) + 2 * u64::from(melee.has_pairings());
        if self.may_have_changed_others(melee) {
            Links::of_each(melee, &mut self.scratch.later_links);
            for (index, &links) in self.scratch.later_links.iter().enumerate() {
                work += self.update(&mut sums, melee, index, links);
            }
        } else {
            for id in &self.scratch.involved {
                work += self.update(&mut sums, melee, id.index(), self.scratch.links[id.index()]);
            }
        }
        self.scratch.work += work;
        self.network.chances(&sums)
    }

    /// Brings the hidden layer's `sums` up to date with one fighter, and returns how much work that was.
    fn update(&self, sums: &mut Layer, melee: &Melee<'_>, index: usize, links: Links) -> u64 {
        let mut changed_slots = 0;
        let slots = self.features.slots(melee, index, links);
        self.scratch.slots[index].differences(slots, |slot, old_value, new_value| {
            changed_slots += 1;
            if old_value > 0 {
                self.network.remove(sums, self.features.feature(index, slot, old_value));
            }
            if new_value > 0 {
                self.network.add(sums, self.features.feature(index, slot, new_value));
            }
        });
        1 + changed_slots / 2
    }

    /// The value after a decision or a roll has brought the exchange to `phase`.
    fn after(&mut self, melee: &mut Melee<'_>, wait: Wait, phase: Phase) -> Chances {
        match (phase, melee.pending) {
            (Phase::START, None) => self.leaf(melee),
            (_, pending) => self.value(melee, pending.map_or(wait, Wait::from), phase),
        }
    }

    /// The value of the exchange from `phase` on, with the best option taken at each decision.
    pub fn value(&mut self, melee: &mut Melee<'_>, wait: Wait, phase: Phase) -> Chances {
        match turns::decision(melee, wait, phase) {
            Some(decision) => self.best(melee, wait, decision).0,
            None => self.expectation(melee, wait),
        }
    }

    /// The value of taking one option of a decision. The melee is put back to `saved` afterwards.
    fn option(&mut self, melee: &mut Melee<'_>, wait: Wait, decision: Decision, option: u8, saved: &Saved) -> Chances {
        let phase = turns::decide(melee, decision, option);
        let value = self.after(melee, wait, phase);
        self.restore(melee, saved);
        value
    }

    /// The value of a decision, and the option that gives it.
    pub fn best(&mut self, melee: &mut Melee<'_>, wait: Wait, decision: Decision) -> (Chances, u8) {
        let saved = self.save(melee);
        let side = melee[decision.who].stats.side.index();
        let dictated = self.habits.dictate(melee, decision);
        let first = dictated.unwrap_or(0);
        let mut best_value = self.option(melee, wait, decision, first, &saved);
        let mut best_option = first;
        // A large push or wager has too many options to try. The first five, the last and an even spread are tried.
        let is_tried =
            |&option: &u8| option <= 4 || option % (decision.options / 8).max(2) == 0 || option + 1 == decision.options;
        let options_to_weigh = if dictated.is_some() { 0 } else { decision.options };
        for option in (1..options_to_weigh).filter(is_tried) {
            if let About::Declaration { place: 0, .. } = decision.about
                && melee.facts().round != RoundOrder::InTurn
                && self.is_refuted(melee, wait, decision, option, best_value[side], &saved)
            {
                continue;
            }
            let value = self.option(melee, wait, decision, option, &saved);
            if is_better(melee, decision, value[side] - best_value[side]) {
                best_value = value;
                best_option = option;
            }
        }
        if let About::Declaration { place: 1, .. } = decision.about {
            self.reply = best_option;
        }
        (best_value, best_option)
    }

    /// Whether the first fighter's declaration `option` can be ruled out without trying every reply. It can if the
    /// reply that was best last time already leaves the first fighter a chance of no more than `floor`.
    fn is_refuted(
        &mut self,
        melee: &mut Melee<'_>,
        wait: Wait,
        decision: Decision,
        option: u8,
        floor: f32,
        saved: &Saved,
    ) -> bool {
        let side = melee[decision.who].stats.side.index();
        let phase = turns::decide(melee, decision, option);
        let answer = turns::decision(melee, wait, phase).filter(|&answer| self.habits.dictate(melee, answer).is_none());
        let value = answer.map(|answer| self.option(melee, wait, answer, self.reply.min(answer.options - 1), saved));
        self.restore(melee, saved);
        value.is_some_and(|value| value[side] <= floor)
    }

    /// The mean value over all the throws of the roll that `wait` is for.
    fn expectation(&mut self, melee: &mut Melee<'_>, wait: Wait) -> Chances {
        let saved = self.save(melee);
        let mut mean = [0.0; MOST_SIDES];
        let entry = self.index_in_known(melee);
        let throws = self.scratch.rolls.of(melee, wait);
        self.scratch.work += throws.len() as u64 / 2;
        for index in throws {
            let (throw, chance) = self.scratch.rolls.throws[index];
            let settled = if let Throw::Settled(victory) = throw { Some(victory) } else { None };
            let (_, values) = &self.scratch.known[entry];
            let known = values.iter().find(|(victory, _)| Some(*victory) == settled);
            let value = known.map(|&(_, value)| value).unwrap_or_else(|| {
                let phase = throws::play(melee, wait, throw);
                let value = self.after(melee, wait, phase);
                self.restore(melee, &saved);
                if let Some(victory) = settled {
                    // If the list is full, the value is just worked out again when it is next needed.
                    let (_, values) = &mut self.scratch.known[entry];
                    if !values.is_full() {
                        values.push((victory, value));
                    }
                }
                value
            });
            for side in 0..MOST_SIDES {
                mean[side] += chance as f32 * value[side];
            }
        }
        mean
    }

    /// The index in `known` of the values for the two fighters as they are now. A missing entry is added.
    fn index_in_known(&mut self, melee: &Melee<'_>) -> usize {
        let staked = self.pair.map(|id| {
            let now = &melee[id].now;
            (now.own, now.declared.filter(|declared| declared.kind() == MoveKind::Wager))
        });
        self.scratch.known.iter().rposition(|(known, _)| *known == staked).unwrap_or_else(|| {
            self.scratch.known.push((staked, Values::new()));
            self.scratch.known.len() - 1
        })
    }
}
