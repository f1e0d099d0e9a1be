//! Coin contests: boosts, tosses, defeats and the coup de grace.

use super::Play;
use crate::dice::Face;
use crate::encounter::event::Event;
use crate::encounter::input::Using;
use crate::encounter::state::{Coup, Outcome, Wager};
use crate::refusal::Result;
use crate::rules::coins::{Boost, Coins, Defeat};
use crate::rules::fighter::{Id, Presence, Side};

impl Wager {
    /// Plays a toss, spending the boosts, and gives the scores. A defeat is noted in `self`.
    pub fn toss(&mut self, rules: &Coins, coins: [Face; 2]) -> [i16; 2] {
        let boosts = std::mem::take(&mut self.boosts);
        let scores = [0, 1].map(|side| rules.score(coins[side], boosts[side]));
        if let (Coup::Trying, Some((beaten, _))) = (self.coup, self.defeat) {
            let (loser, defeat) = Coins::coup(1 - beaten.index(), scores);
            (self.coup, self.defeat) = (Coup::Tried, Some((Side(loser as u8), defeat)));
        } else if let Some((loser, points)) = Coins::loss(scores) {
            self.coins[loser] -= points;
            self.defeat = rules.defeat(self.coins[loser]).map(|defeat| (Side(loser as u8), defeat));
        }
        scores
    }

    /// The side that has won, unless a coup is under way.
    pub fn winner(&self) -> Option<Side> {
        self.defeat.filter(|_| self.coup != Coup::Trying).map(|(loser, _)| Side(1 - loser.0))
    }
}

impl Play {
    pub(super) fn open_wager(&mut self) {
        if let Some(coins) = self.state.rules.coins() {
            let purse = |side| self.state.captain(Side(side)).map_or(1, |leader| coins.purse(self.state.sheet(leader)));
            self.state.clock.wager.coins = [0, 1].map(purse);
        }
    }

    pub(super) fn judge_wager(&mut self) {
        let here = [0, 1].map(|side| self.state.captain(Side(side)).is_some());
        self.state.clock.outcome = match (self.state.clock.wager.winner(), here) {
            (Some(winner), _) => Some(Outcome::Won(winner)),
            (None, [true, true]) => None,
            (None, [false, false]) => Some(Outcome::Draw),
            (None, [first, _]) => Some(Outcome::Won(Side((!first).into()))),
        };
    }

    fn coins(&self, what: &str) -> Result<Coins> {
        self.state.rules.coins().cloned().ok_or_else(|| self.not_in_these_rules(what))
    }

    pub(super) fn tick(&mut self, with: &Using) -> Result<()> {
        let (coins, index) = (self.coins("ticking")?, self.state.ability_index(with)?);
        let Using(who, name) = with;
        let sheet = self.state.sheet(*who);
        let ability = &sheet.abilities[index];
        require!(ability.unticked() > 0, "{}'s {name} is ticked already", self.name(*who));
        let boost = Boost::of(coins.relevance(sheet, ability))
            .ok_or_else(|| refusal!("{name} is irrelevant to this contest"))?;
        self.boost(*who, boost)?;
        self.state.sheet_mut(*who).abilities[index].ticked += 1;
        Ok(())
    }

    pub(super) fn hero_point(&mut self, who: Id) -> Result<()> {
        self.coins("hero point before the dice")?;
        require!(self.state.points(who) > 0, "{} has no hero points left", self.name(who));
        self.boost(who, Boost::Point)?;
        self.spend_point(who);
        Ok(())
    }

    fn boost(&mut self, who: Id, boost: Boost) -> Result<()> {
        self.under_way()?;
        self.standing(self.state.leader(who))?;
        let side = self.state.part(who).side;
        let is_ally = self.state.captain(side) != Some(who);
        let wager = self.state.clock.wager;
        require!(
            wager.coup != Coup::Trying || boost.counts_in_coup(),
            "a coup takes only fully relevant abilities and hero points"
        );
        let user = if is_ally { "an ally".into() } else { self.name(who) };
        let (side, slot) = (side.index().min(1), usize::from(is_ally));
        require!(wager.boosts[side][slot].is_none(), "{user} has already added to this toss");
        self.state.clock.wager.boosts[side][slot] = Some(boost);
        Ok(())
    }

    pub(super) fn toss(&mut self, rules: &Coins, coins: [Face; 2]) {
        let (Some(first), Some(second)) = (self.state.captain(Side(0)), self.state.captain(Side(1))) else { return };
        let (leaders, before) = ([first, second], self.state.clock.wager);
        let scores = self.state.clock.wager.toss(rules, coins);
        let after = self.state.clock.wager;
        self.events.push(Event::Toss { leaders, coins, scores });
        for side in (0..2).filter(|&side| after.coins[side] < before.coins[side]) {
            let points = before.coins[side] - after.coins[side];
            self.events.push(Event::LosesCoins { who: leaders[side], points, left: after.coins[side].max(0) });
        }
        // The Major Defeat that opened a coup stands, whatever else comes of it.
        if let Some((beaten, defeat)) = before.defeat {
            rules.suffer(self.state.sheet_mut(leaders[beaten.index()]), defeat);
        }
        let Some((loser, defeat)) = after.defeat else { return self.next_round() };
        let who = leaders[loser.index()];
        rules.suffer(self.state.sheet_mut(who), defeat);
        self.events.push(Event::Defeated { who, defeat });
        if defeat == Defeat::Complete {
            self.step_out(who, Presence::Finished);
        }
    }

    /// The beaten side meets the coup with its abilities as they were, so its downgrade waits for the toss.
    pub(super) fn coup(&mut self) -> Result<()> {
        let category = self.coins("coup de grace")?.category;
        let victor = self
            .state
            .coup_offer()
            .ok_or_else(|| refusal!("a coup de grace can only follow a Major Defeat, and only once"))?;
        let beaten = self.state.captain(Side(1 - victor.0)).filter(|_| self.state.captain(victor).is_some());
        let beaten = beaten.ok_or_else(|| refusal!("a coup de grace needs both sides to be here"))?;
        let downgraded = &mut self.state.sheet_mut(beaten).downgraded;
        if let Some(latest) = downgraded.iter().rposition(|&one| one == category) {
            downgraded.remove(latest);
        }
        self.state.clock.wager.coup = Coup::Trying;
        self.next_round();
        Ok(())
    }
}
