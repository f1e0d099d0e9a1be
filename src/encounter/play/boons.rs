//! Challenges, races and chases, and the trade in boons and banes.

use super::Play;
use crate::dice::Face;
use crate::encounter::event::Event;
use crate::encounter::prompt::{Hand, Prompt};
use crate::encounter::state::Outcome;
use crate::limits;
use crate::refusal::Result;
use crate::rules::System;
use crate::rules::challenge::{Challenge, Standing};
use crate::rules::fighter::{Id, Side};
use crate::rules::race::{Finish, QUARRY, Race};
use crate::sheet::Scale;
use crate::words::{excerpt, mid_sentence};

/// The name of a bane that the GM has not named.
fn fell_short_at(stage: &str) -> String {
    format!("fell short at {}", mid_sentence(stage))
}

impl From<Finish> for Outcome {
    fn from(finish: Finish) -> Self {
        match finish {
            Finish::Won(side) => Self::Won(side),
            Finish::Split => Self::Draw,
        }
    }
}

impl Play {
    pub(super) fn attempt(&mut self, challenge: &Challenge, boons: Face) {
        let Some(who) = self.state.challenger() else { return };
        let before = self.state.clock.progress;
        let (stage, difficulty) = (challenge.stage_name(before.passed.into()), challenge.difficulty(&before));
        self.events.push(Event::Attempt { who, stage: stage.clone(), boons, had: before.boons, difficulty });
        let banes = challenge.roll(&mut self.state.clock.progress, boons);
        match difficulty.saturating_sub(before.boons.saturating_add(boons as u16)) {
            0 => self.tell_passed(challenge, before.passed),
            short => self.events.push(Event::Short(short)),
        }
        self.after_payment(challenge, who, banes, &fell_short_at(&stage));
    }

    fn tell_passed(&mut self, challenge: &Challenge, before: u16) {
        let passed = before..self.state.clock.progress.passed;
        self.events.extend(passed.map(|stage| Event::Passes { stage: challenge.stage_name(stage.into()) }));
    }

    /// Sets the boons in hand. In `retry` they pass whatever they cover.
    pub(super) fn bank(&mut self, challenge: &Challenge, boons: u16) {
        let progress = &mut self.state.clock.progress;
        let passed = progress.passed;
        progress.boons = boons;
        challenge.spend_bank(progress);
        self.tell_passed(challenge, passed);
    }

    fn after_payment(&mut self, challenge: &Challenge, who: Id, banes: u16, name: &str) {
        self.add_banes(who, banes, name);
        let progress = self.state.clock.progress;
        if challenge.standing(&progress) == Standing::Rolling {
            self.events.extend((progress.owed > 0).then_some(Event::Harder(progress.owed)));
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

    /// Whether a challenge failed at its last stage, where the missing boons can still be sold.
    fn may_rescue(&self) -> bool {
        self.state.clock.outcome == Some(Outcome::Failed)
            && self.state.clock.progress.short > 0
            && self.state.challenger().is_some()
    }

    fn pay(&mut self, in_banes: bool, name: Option<&str>) {
        let rules = self.state.rules.clone();
        let (System::Challenge(challenge), Some(who)) = (rules.system(), self.state.challenger()) else { return };
        let usual = fell_short_at(&challenge.stage_name(self.state.clock.progress.passed.into()));
        let banes = Challenge::pay(&mut self.state.clock.progress, in_banes);
        self.after_payment(challenge, who, banes, name.unwrap_or(&usual));
    }

    pub(super) fn judge_challenge(&mut self, challenge: &Challenge) {
        self.state.clock.outcome = match challenge.standing(&self.state.clock.progress) {
            Standing::Passed => Some(Outcome::Won(Side(0))),
            Standing::Rolling | Standing::Short if self.state.challenger().is_some() => None,
            _ => Some(Outcome::Failed),
        };
    }

    pub(super) fn lead(&mut self, who: Id) -> Result<()> {
        let System::Challenge(_) = self.state.rules.system() else {
            return Err(self.not_in_these_rules("runner to choose"));
        };
        self.standing(who)?;
        self.state.clock.runner = Some(who);
        Ok(())
    }

    pub(super) fn run_stage(&mut self, race: &Race, hands: &[Hand], faces: &[Face]) {
        let mut runners = self.state.runners();
        for (who, &boons) in hands.iter().filter_map(|hand| hand.roller).zip(faces) {
            let runner = &mut runners[who.index()];
            race.run(runner, boons);
            self.state.part_mut(who).boons = runner.boons;
            self.events.push(Event::Runs { who, boons, banes: runner.banes, total: runner.boons });
        }
        for (quarry, runner) in
            self.state.ids().zip(&runners).filter(|(_, one)| race.is_chase() && one.side == QUARRY && one.runs())
        {
            self.events.extend(race.gap(&runners, runner).map(|gap| Event::Gap { quarry, gap }));
        }
        self.state.clock.run = true;
        self.judge_race(race);
    }

    pub(super) fn judge_race(&mut self, race: &Race) {
        // A race is won at a stage's end, so it is judged again as it was then.
        let stages = self.state.clock.run.then_some(self.state.clock.round);
        let mut runners = self.state.runners();
        self.state.clock.outcome = race.judge(&mut runners, stages).map(Outcome::from);
        for (id, runner) in self.state.ids().zip(runners) {
            if runner.presence != self.state.presence(id) {
                self.become_(id, runner.presence);
            }
        }
        if self.state.clock.run && !self.state.is_over() {
            self.state.clock.run = false;
            self.next_round();
        }
    }

    pub(super) fn catch_up(&mut self, id: Id) {
        if let System::Race(race) = self.state.rules.system() {
            let mut runners = self.state.runners();
            race.catch_up(&mut runners, id.index());
            self.state.part_mut(id).boons = runners[id.index()].boons;
        }
    }

    fn with_boons(&self) -> Result<()> {
        if self.state.rules.scale() == Scale::Pool { Ok(()) } else { Err(self.not_in_these_rules("bane")) }
    }

    pub(super) fn bane(&mut self, who: Id, name: &str) -> Result<()> {
        self.with_boons()?;
        require!(!name.is_empty(), "a bane needs a name, such as cramp");
        self.state.sheet_mut(who).banes.push(name.into());
        Ok(())
    }

    pub(super) fn buy(&mut self, who: Id, name: Option<&str>) -> Result<()> {
        self.with_boons()?;
        let bane = self.state.sheet(who).banes.iter().rposition(|bane| name.is_none_or(|name| bane == name));
        let bane = bane
            .ok_or_else(|| refusal!("{} has no bane {}", self.name(who), name.map_or("to buy off".into(), excerpt)))?;
        let in_challenge = matches!(self.state.rules.system(), System::Challenge(_));
        let boons = if in_challenge { self.state.clock.progress.boons.into() } else { self.state.part(who).boons };
        require!(boons > 0, "{} has no boon to pay with", self.name(who));
        if in_challenge {
            self.state.clock.progress.boons -= 1;
        } else {
            self.state.part_mut(who).boons -= 1;
        }
        self.state.sheet_mut(who).banes.remove(bane);
        Ok(())
    }

    /// Sells a boon for a bane or, at a shortfall, all that are missing.
    pub(super) fn sell(&mut self, who: Id, name: Option<&str>) -> Result<()> {
        self.with_boons()?;
        if self.may_rescue() || self.state.prompt() == Prompt::Shortfall {
            self.pay(true, name);
            return Ok(());
        }
        require!(self.state.clock.outcome.is_none_or(|outcome| outcome == Outcome::Failed), "the encounter is over");
        self.standing(who)?;
        self.add_banes(who, 1, name.unwrap_or("the price of a boon"));
        let rules = self.state.rules.clone();
        if let System::Challenge(challenge) = rules.system() {
            self.bank(challenge, self.state.clock.progress.boons.saturating_add(1));
        } else {
            self.state.part_mut(who).boons += 1;
        }
        Ok(())
    }
}
