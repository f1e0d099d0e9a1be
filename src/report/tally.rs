//! The figures of an encounter that need no odds: who won what, and how the dice fell.

use super::luck::Luck;
use crate::dice::{Die, Face};
use crate::encounter::{Encounter, Event, Input, State, Step};
use crate::rules::coins::toss_winner;
use crate::rules::fighter::{Id, Presence, Side};
use crate::rules::{Rules, Shape};

/// One character's record of exchanges. A toss, an attempt and a stage of a race each count as an exchange, and a stage
/// is won by the most boons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub won: u32,
    pub lost: u32,
    pub tied: u32,
    /// The hits that the character landed on a leader or a follower, the victory points that they won in a coin
    /// contest, or the boons that they rolled.
    pub given: u32,
    /// The hits that the character took, or the victory points that they lost. Under rules with boons, it counts the
    /// banes taken.
    pub taken: u32,
}

impl Record {
    /// The names of [`Record::figures`] under these rules.
    pub fn heads(rules: &Rules) -> [&'static str; 5] {
        match rules.shape() {
            Shape::Fight(_) => ["Won", "Lost", "Tied", "Hits given", "Hits taken"],
            Shape::Challenge(_) => ["Passed", "Fell short", "", "Boons", "Banes"],
            Shape::Race(_) => ["Stages won", "Lost", "Tied", "Boons", "Banes"],
            Shape::Coins(_) => ["Tosses won", "Lost", "Even", "Points won", "Points lost"],
        }
    }

    /// The record's five figures. A figure whose heading is empty has no meaning under the rules.
    pub fn figures(self) -> [u32; 5] {
        [self.won, self.lost, self.tied, self.given, self.taken]
    }

    pub fn exchanges(self) -> u32 {
        self.won + self.lost + self.tied
    }
}

/// One roll of one character's dice. A follower's own roll counts as their leader's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rolled {
    pub who: Id,
    /// The side that they were on at the time.
    pub side: Side,
    pub round: u32,
    luck: Luck,
}

/// The counts of a whole encounter: each character's record, and every roll.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    /// Each character's record, indexed by id.
    records: Vec<Record>,
    /// Every die that someone rolled, in order of play.
    rolls: Vec<Rolled>,
    /// The winner and the loser of the latest exchange, while a hit may yet come of it.
    awaiting_hit: Option<[Id; 2]>,
}

impl Tally {
    pub fn of(encounter: &Encounter) -> Self {
        let mut tally = Self {
            records: vec![Record::default(); encounter.state().cast.len()],
            rolls: Vec::new(),
            awaiting_hit: None,
        };
        let mut state = encounter.state_after(0);
        for step in encounter.steps() {
            tally.count_dice(&state, step);
            tally.count_events(step);
            state.apply(&step.after);
        }
        tally
    }

    pub fn record(&self, who: Id) -> Record {
        self.records.get(who.index()).copied().unwrap_or_default()
    }

    pub fn rolls(&self) -> &[Rolled] {
        &self.rolls
    }

    /// The luck of the rolls that are wanted, if there are any. An encounter has only one kind of dice.
    pub fn luck(&self, is_wanted: impl Fn(&Rolled) -> bool) -> Option<Luck> {
        let mut all = Vec::new();
        for roll in self.rolls.iter().filter(|roll| is_wanted(roll)) {
            roll.luck.add_to(&mut all);
        }
        all.pop()
    }

    /// The characters who have had an exchange, in listed order.
    pub fn contestants(&self, state: &State) -> Vec<Id> {
        state.listed().into_iter().filter(|&id| self.record(id).exchanges() > 0).collect()
    }

    fn update_record(&mut self, who: Id, change: impl FnOnce(&mut Record)) {
        if let Some(record) = self.records.get_mut(who.index()) {
            change(record);
        }
    }

    fn count_dice(&mut self, before: &State, step: &Step) {
        let mut count = |who: Id, die: Die, face: Face| {
            let luck = Luck::of_roll(die, face);
            self.rolls.push(Rolled { who, side: before.part(who).side, round: before.progress.round, luck });
        };
        match &step.input {
            Input::Dice { roll, faces, .. } => {
                for (roll_die, &face) in before.dice_for(*roll).unwrap_or_default().iter().zip(faces) {
                    if let Some(who) = roll_die.roller {
                        count(who, roll_die.die, face);
                    }
                }
            }
            Input::QuickRoll(roll, faces) if let Some(facts) = before.rules.facts() => {
                for attempt in roll.attempts(faces, &step.events) {
                    count(attempt.by.who, facts.dice.die(), attempt.dice[0]);
                    if let Some(foe) = attempt.against.foe() {
                        count(foe.who, facts.dice.die(), attempt.dice[1]);
                    }
                }
            }
            _ => {}
        }
    }

    fn count_result(&mut self, pair: [Id; 2], winner: Option<Id>) {
        self.awaiting_hit = winner.map(|winner| if winner == pair[0] { pair } else { [pair[1], pair[0]] });
        if let Some([winner, loser]) = self.awaiting_hit {
            self.update_record(winner, |record| record.won += 1);
            self.update_record(loser, |record| record.lost += 1);
        } else {
            for who in pair {
                self.update_record(who, |record| record.tied += 1);
            }
        }
    }

    /// Counts a hit if it is the first on the loser of the latest exchange. Any other harm is not a hit.
    fn count_hit(&mut self, on: Id, size: u32) {
        if let Some([winner, loser]) = self.awaiting_hit.take_if(|[_, loser]| *loser == on) {
            self.update_record(winner, |record| record.given += size);
            self.update_record(loser, |record| record.taken += size);
        }
    }

    fn count_events(&mut self, step: &Step) {
        let has = |test: fn(&Event) -> bool| step.events.iter().any(test);
        if has(|event| *event == Event::Waived) {
            return;
        }
        let mut runs = Vec::new();
        for event in &step.events {
            match *event {
                Event::Exchange { bout, victory, .. } => {
                    self.count_result(bout.pair, victory.map(|victory| victory.winner))
                }
                Event::Toss { leaders, scores, .. } => self.count_result(leaders, toss_winner(leaders, scores)),
                Event::Wounded { who, .. }
                | Event::Shaken(who)
                | Event::Spared(who)
                | Event::Becomes(who, Presence::Down)
                | Event::FollowerBenched { leader: who, .. }
                | Event::FollowerLost { leader: who, .. }
                    if step.input.is_answer() =>
                {
                    self.count_hit(who, 1)
                }
                Event::FollowerTakes { leader: who, .. } => self.count_hit(who, 1),
                Event::Advantage { who, from, to } if to < from => self.count_hit(who, 1),
                Event::LosesCoins { who, points, .. } => self.count_hit(who, points.unsigned_abs().into()),
                Event::Attempt { who, boons, .. } => {
                    if has(|event| matches!(event, Event::Short(_))) {
                        self.update_record(who, |record| record.lost += 1);
                    } else {
                        self.update_record(who, |record| record.won += 1);
                    }
                    self.update_record(who, |record| record.given += u32::from(boons.unsigned_abs()));
                }
                Event::Banes { who, count } => self.update_record(who, |record| record.taken += u32::from(count)),
                Event::Runs { who, boons, banes, .. } => {
                    self.update_record(who, |record| record.given += u32::from(boons.unsigned_abs()));
                    runs.push((who, i32::from(boons) - i32::from(banes)));
                }
                _ => {}
            }
        }
        if let Input::Bane(who, _) | Input::Sell(who, _) = step.input
            && !has(|event| matches!(event, Event::Banes { .. }))
        {
            self.update_record(who, |record| record.taken += 1);
        }
        // A stage of a race is won by the most boons, after banes are taken off.
        let best = runs.iter().map(|&(_, made)| made).max();
        let is_best_shared = runs.iter().filter(|&&(_, made)| Some(made) == best).count() > 1;
        for (who, made) in runs {
            self.update_record(who, |record| match (Some(made) == best, is_best_shared) {
                (false, _) => record.lost += 1,
                (true, true) => record.tied += 1,
                (true, false) => record.won += 1,
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Table;

    fn tally(rules: &str, cast: &[&str], entries: &str) -> (Tally, [[u32; 5]; 2]) {
        let tally = Tally::of(Table::new(rules, cast).play(entries).encounter());
        let figures = [0, 1].map(|id| tally.record(Id(id)).figures());
        (tally, figures)
    }

    #[test]
    fn a_fudge_fight() {
        let entries = "+3 0 ride; -1 0; +1 0; cash; -4 +4; waive; -1 +1 cash";
        let (tally, figures) = tally("ride", &["Meg: Fair", "vs", "Bo: Fair, 1 follower"], entries);
        assert_eq!(figures, [[2, 1, 1, 1, 1], [1, 2, 1, 1, 1]]);
        assert_eq!(tally.luck(|roll| roll.side == Side(0)).unwrap().words(), "−0.4 a roll");
        assert_eq!(tally.luck(|roll| roll.side == Side(1)).unwrap().verdict(), "Average luck");
    }

    #[test]
    fn low_is_lucky_on_a_d20() {
        let (tally, figures) = tally("chain", &["Asta: 17", "vs", "Orm: 17"], "2 3; 2 18; 1 20");
        assert_eq!(figures, [[3, 0, 0, 3, 0], [0, 3, 0, 0, 3]]);
        assert_eq!(
            [0, 1].map(|side| tally.luck(|roll| roll.side == Side(side)).unwrap().verdict()),
            ["Lucky", "Average luck"]
        );
    }

    #[test]
    fn boons_and_coins() {
        let (chase, figures) = tally("chase", &["Ana: 6d", "vs", "Bo: 3d"], "2 1; 1 1; bane Bo cramp; 0 2");
        assert_eq!(figures, [[1, 1, 1, 3, 0], [1, 1, 1, 4, 1]]);
        assert_eq!(chase.luck(|roll| roll.side == Side(1)).unwrap().words(), "4 boons, 1.5 expected");
        assert_eq!(tally("stages", &["Ana: 4d"], "2; 1; banes").1[0], [1, 1, 0, 3, 2]);
        assert_eq!(tally("coins", &["Meg: Wit", "vs", "Bo: Wit"], "H H; H T").1, [[1, 0, 1, 1, 0], [0, 1, 1, 0, 1]]);
    }
}
