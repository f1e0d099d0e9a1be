//! Challenges, races and chases, and the trade in boons and banes.

use super::Play;
use crate::dice::Face;
use crate::encounter::progress::ShapeProgress;
use crate::encounter::prompt::{Prompt, RollDie};
use crate::limits;
use crate::refusal::Result;
use crate::rules::Shape;
use crate::rules::challenge::{Challenge, Standing};
use crate::rules::event::{Event, Outcome};
use crate::rules::fighter::{Id, Side};
use crate::rules::race::{QUARRY, Race};
use crate::words::{excerpt, mid_sentence};

/// The name of a bane that the GM has not named.
fn fell_short_at(stage: &str) -> String {
    format!("fell short at {}", mid_sentence(stage))
}

impl Play {
    /// Plays one roll of a challenge.
    pub(super) fn attempt(&mut self, challenge: &Challenge, boons: Face) {
        let Some(who) = self.state.challenger() else { return };
        let before = self.state.progress.stages();
        let stage = challenge.stage_name(before.passed.into());
        let difficulty = challenge.difficulty(&before);
        self.events.push(Event::Attempt { who, stage: stage.clone(), boons, had: before.boons, difficulty });
        let banes = self.state.progress.change_stages(|stages| challenge.roll(stages, boons));
        match difficulty.saturating_sub(before.boons.saturating_add(boons as u16)) {
            0 => self.log_stages_passed(challenge, before.passed),
            short => self.events.push(Event::Short(short)),
        }
        self.finish_attempt(challenge, who, banes, &fell_short_at(&stage));
    }

    /// Logs each stage that has been passed since the count of passed stages was `before`.
    fn log_stages_passed(&mut self, challenge: &Challenge, before: u16) {
        let passed = before..self.state.progress.stages().passed;
        self.events.extend(passed.map(|stage| Event::Passes { stage: challenge.stage_name(stage.into()) }));
    }

    /// Sets the boons in hand. In `retry`, the runner then passes every stage that those boons cover.
    pub(super) fn bank(&mut self, challenge: &Challenge, boons: u16) {
        let passed = self.state.progress.stages().passed;
        self.state.progress.change_stages(|stages| {
            stages.boons = boons;
            challenge.spend_bank(stages);
        });
        self.log_stages_passed(challenge, passed);
    }

    /// Gives the runner any `banes` that the attempt cost, each called `name`. If the challenge goes on, begins its
    /// next round.
    fn finish_attempt(&mut self, challenge: &Challenge, who: Id, banes: u16, name: &str) {
        self.add_banes(who, banes, name);
        let progress = self.state.progress.stages();
        if challenge.standing(&progress) == Standing::Rolling {
            if progress.owed > 0 {
                self.events.push(Event::Harder(progress.owed));
            }
            self.next_round();
        }
    }

    fn add_banes(&mut self, who: Id, count: u16, name: &str) {
        if count > 0 {
            let name: String = name.chars().take(limits::NAME_CHARS).collect();
            self.state.sheet_mut(who).banes.extend(std::iter::repeat_n(name, count.into()));
            self.events.push(Event::Banes { who, count });
        }
    }

    pub(super) fn pay_shortfall(&mut self, in_banes: bool) -> Result<()> {
        let rescues = in_banes && self.may_rescue();
        require!(
            rescues || self.state.prompt() == Prompt::Shortfall,
            "no shortfall is waiting: {}",
            self.state.awaited()
        );
        self.pay(in_banes, None);
        Ok(())
    }

    /// Whether the challenge failed by falling short at its last stage. The runner can then still pass, by taking a
    /// bane for each missing boon.
    fn may_rescue(&self) -> bool {
        self.state.progress.outcome == Some(Outcome::Failed)
            && self.state.progress.stages().short > 0
            && self.state.challenger().is_some()
    }

    /// Pays for the runner's shortfall. `name` is what any banes are called, if the GM has named them.
    fn pay(&mut self, in_banes: bool, name: Option<&str>) {
        let rules = self.state.rules.clone();
        let (Shape::Challenge(challenge), Some(who)) = (rules.shape(), self.state.challenger()) else { return };
        let usual = fell_short_at(&challenge.stage_name(self.state.progress.stages().passed.into()));
        let banes = self.state.progress.change_stages(|stages| Challenge::pay(stages, in_banes));
        self.finish_attempt(challenge, who, banes, name.unwrap_or(&usual));
    }

    pub(super) fn judge_challenge(&mut self, challenge: &Challenge) {
        self.state.progress.outcome = match challenge.standing(&self.state.progress.stages()) {
            Standing::Passed => Some(Outcome::Won(Side(0))),
            Standing::Rolling | Standing::Short if self.state.challenger().is_some() => None,
            _ => Some(Outcome::Failed),
        };
    }

    pub(super) fn lead(&mut self, who: Id) -> Result<()> {
        self.require_standing(who)?;
        self.state.progress.shape =
            ShapeProgress::Challenge { runner: Some(who), stages: self.state.progress.stages() };
        Ok(())
    }

    pub(super) fn run_stage(&mut self, race: &Race, expected: &[RollDie], faces: &[Face]) {
        let rolled = || expected.iter().filter_map(|die| die.roller).zip(faces.iter().copied());
        let mut runners = self.state.runners();
        let boons_of = |index| rolled().find(|(who, _)| who.index() == index).map_or(0, |(_, boons)| boons);
        race.play_stage(&mut runners, self.state.progress.round, boons_of);
        for (who, boons) in rolled() {
            let runner = runners[who.index()];
            self.state.part_mut(who).set_boons(runner.boons);
            self.events.push(Event::Runs { who, boons, banes: runner.banes, total: runner.boons });
        }
        for (quarry, _) in rolled().filter(|(who, _)| race.is_chase() && runners[who.index()].side == QUARRY) {
            if let Some(gap) = race.gap(&runners, &runners[quarry.index()]) {
                self.events.push(Event::Gap { quarry, gap });
            }
        }
        self.state.progress.shape = ShapeProgress::Race { is_run: true };
        self.judge_race(race);
    }

    pub(super) fn judge_race(&mut self, race: &Race) {
        // A race can be won only at the end of a stage. `is_run` stays set once it is, so a later ruling judges it the
        // same way.
        let is_run = self.state.progress.shape == ShapeProgress::Race { is_run: true };
        let mut runners = self.state.runners();
        self.state.progress.outcome = race.judge(&mut runners, is_run.then_some(self.state.progress.round));
        for (id, runner) in self.state.ids().zip(runners) {
            if runner.presence != self.state.presence(id) {
                self.set_presence(id, runner.presence);
            }
        }
        if is_run && !self.state.is_over() {
            self.state.progress.shape = ShapeProgress::Race { is_run: false };
            self.next_round();
        }
    }

    /// Sets the boons that a latecomer to a race or a chase starts with.
    pub(super) fn catch_up(&mut self, id: Id) {
        if let Shape::Race(race) = self.state.rules.shape() {
            let mut runners = self.state.runners();
            race.admit(&mut runners, id.index());
            self.state.part_mut(id).set_boons(runners[id.index()].boons);
        }
    }

    pub(super) fn bane(&mut self, who: Id, name: &str) -> Result<()> {
        require!(!name.is_empty(), "a bane needs a name, such as cramp");
        self.state.sheet_mut(who).banes.push(name.into());
        Ok(())
    }

    /// Spends one boon to remove the named bane or, with no name, the latest bane.
    pub(super) fn buy(&mut self, who: Id, name: Option<&str>) -> Result<()> {
        let bane = self.state.sheet(who).banes.iter().rposition(|bane| name.is_none_or(|name| bane == name));
        let bane = bane
            .ok_or_else(|| refusal!("{} has no bane {}", self.name(who), name.map_or("to buy off".into(), excerpt)))?;
        let in_challenge = matches!(self.state.rules.shape(), Shape::Challenge(_));
        let boons = if in_challenge { self.state.progress.stages().boons.into() } else { self.state.part(who).boons() };
        require!(boons > 0, "{} has no boon to pay with", self.name(who));
        if in_challenge {
            self.state.progress.change_stages(|stages| stages.boons -= 1);
        } else {
            self.state.part_mut(who).set_boons(boons - 1);
        }
        self.state.sheet_mut(who).banes.remove(bane);
        Ok(())
    }

    /// Gives a runner one boon in return for a bane or, at a shortfall, all the missing boons for a bane each.
    pub(super) fn sell(&mut self, who: Id, name: Option<&str>) -> Result<()> {
        if self.may_rescue() || self.state.prompt() == Prompt::Shortfall {
            let in_banes = true;
            self.pay(in_banes, name);
            return Ok(());
        }
        require!(self.state.progress.outcome.is_none_or(|outcome| outcome == Outcome::Failed), "the encounter is over");
        self.require_standing(who)?;
        self.add_banes(who, 1, name.unwrap_or("the price of a boon"));
        let rules = self.state.rules.clone();
        if let Shape::Challenge(challenge) = rules.shape() {
            self.bank(challenge, self.state.progress.stages().boons.saturating_add(1));
        } else {
            let boons = self.state.part(who).boons();
            self.state.part_mut(who).set_boons(boons + 1);
        }
        Ok(())
    }
}
