//! Coin contests: boosts, tosses, defeats and the coup de grace.

use super::Play;
use crate::dice::Face;
use crate::encounter::input::AbilityRef;
use crate::refusal::Result;
use crate::rules::coins::{Boost, BoostError, Coins, Coup, Defeat};
use crate::rules::event::{Event, Outcome};
use crate::rules::fighter::{Id, Presence, Side};

impl Play {
    pub(super) fn open_coins(&mut self) {
        if let Some(coins) = self.state.rules.coins() {
            let coins_for =
                |side| self.state.side_leader(Side(side)).map_or(1, |leader| coins.coins_for(self.state.sheet(leader)));
            let opening = [0, 1].map(coins_for);
            self.state.progress.change_coins(|contest| contest.coins = opening);
        }
    }

    pub(super) fn judge_coins(&mut self) {
        let has_leader = [0, 1].map(|side| self.state.side_leader(Side(side)).is_some());
        self.state.progress.outcome = match (self.state.progress.coins().outcome(), has_leader) {
            (Some(outcome), _) => Some(outcome),
            (None, [true, true]) => None,
            (None, [false, false]) => Some(Outcome::Draw),
            (None, [true, false]) => Some(Outcome::Won(Side(0))),
            (None, [false, true]) => Some(Outcome::Won(Side(1))),
        };
    }

    /// The rules of this coin contest. Under any other rules, returns a refusal which says that they have no `what`.
    fn coins(&self, what: &str) -> Result<Coins> {
        self.state.rules.coins().cloned().ok_or_else(|| self.state.not_in_these_rules(what))
    }

    pub(super) fn tick(&mut self, with: &AbilityRef) -> Result<()> {
        let coins = self.coins("ticking")?;
        let index = self.state.ability_index(with)?;
        let AbilityRef(who, name) = with;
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
        self.require_under_way()?;
        self.require_standing(self.state.leader(who))?;
        let side = self.state.part(who).side;
        let is_ally = self.state.side_leader(side) != Some(who);
        let user = if is_ally { "an ally".into() } else { self.name(who) };
        match self.state.progress.change_coins(|contest| contest.add(side.index().min(1), is_ally.into(), boost)) {
            Ok(()) => Ok(()),
            Err(BoostError::NotInACoup) => refuse!("a coup takes only fully relevant abilities and hero points"),
            Err(BoostError::SecondInACoup) => {
                refuse!("in a coup a side adds one ability or one hero point, and no more")
            }
            Err(BoostError::AddedAlready) => refuse!("{user} has already added to this toss"),
        }
    }

    pub(super) fn toss(&mut self, rules: &Coins, coins: [Face; 2]) {
        let (Some(first), Some(second)) = (self.state.side_leader(Side(0)), self.state.side_leader(Side(1))) else {
            return;
        };
        let leaders = [first, second];
        let before = self.state.progress.coins();
        let scores = self.state.progress.change_coins(|contest| contest.toss(rules, coins));
        let after = self.state.progress.coins();
        self.events.push(Event::Toss { leaders, coins, scores });
        for side in (0..2).filter(|&side| after.coins[side] < before.coins[side]) {
            let points = before.coins[side] - after.coins[side];
            self.events.push(Event::LosesCoins { who: leaders[side], points, left: after.coins[side].max(0) });
        }
        // If this toss was a coup, the Major Defeat that led to it is written back on the sheet, whatever the result.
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

    /// Begins a coup de grace. The beaten side keeps its abilities as they were for the coup, so the downgrade from its
    /// Major Defeat is removed until after the toss.
    pub(super) fn coup(&mut self) -> Result<()> {
        let category = self.coins("coup de grace")?.category;
        let victor = self
            .state
            .coup_offer()
            .ok_or_else(|| refusal!("a coup de grace can only follow a Major Defeat, and only once"))?;
        let beaten = self.state.side_leader(Side(1 - victor.0)).filter(|_| self.state.side_leader(victor).is_some());
        let beaten = beaten.ok_or_else(|| refusal!("a coup de grace needs both sides to be here"))?;
        let downgraded = &mut self.state.sheet_mut(beaten).downgraded;
        if let Some(latest) = downgraded.iter().rposition(|&listed| listed == category) {
            downgraded.remove(latest);
        }
        self.state.progress.change_coins(|contest| contest.coup = Coup::Trying);
        self.next_round();
        Ok(())
    }
}
