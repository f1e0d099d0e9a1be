//! Races and chases. In each stage, every runner rolls a pool of d6 and adds the successes, which are called boons, to
//! their total. A bane is a named complication, which costs its owner one boon in every later stage.

use super::challenge::Pace;
use super::event::Outcome;
use super::fighter::{Presence, Side};
use super::options::HasOptions;
use super::options::Provenance::{Ours, Source};
use super::options::{RuleOption, Value};
use crate::dice::Face;
use crate::refusal::Result;

/// How a race or a chase is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The winner has the most boons after `length` stages or, if `margin` is above 0, is the first to lead by that
    /// many.
    Race { length: i16, margin: i16 },
    /// The pursuers start `gap` boons behind the quarry, who escape when their lead reaches `margin`.
    Chase { gap: i16, margin: i16 },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Race {
    pub goal: Goal,
    pub pace: Pace,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Runner {
    pub side: Side,
    pub presence: Presence,
    /// The boons that the runner has gained so far, less what banes have cost.
    pub boons: i32,
    pub banes: u16,
}

impl Runner {
    pub fn runs(&self) -> bool {
        self.presence == Presence::Standing
    }
}

pub const PURSUERS: Side = Side(0);
pub const QUARRY: Side = Side(1);

impl Race {
    pub fn is_chase(&self) -> bool {
        matches!(self.goal, Goal::Chase { .. })
    }

    /// How far along the course a runner is, in boons. In a chase this includes the quarry's head start.
    pub fn position(&self, runner: &Runner) -> i32 {
        match self.goal {
            Goal::Chase { gap, .. } if runner.side == QUARRY => runner.boons + i32::from(gap),
            _ => runner.boons,
        }
    }

    /// Starts the runner at index `late`, who joins after the start. In a chase they start level with the hindmost of
    /// their side, and not back where the chase began.
    pub fn admit(&self, runners: &mut [Runner], late: usize) {
        let allies = runners
            .iter()
            .enumerate()
            .filter(|&(index, runner)| index != late && runner.runs() && runner.side == runners[late].side);
        let hindmost = allies.map(|(_, ally)| ally.boons).min();
        if self.is_chase()
            && let Some(hindmost) = hindmost
        {
            runners[late].boons = hindmost;
        }
        runners[late].presence = Presence::Standing;
    }

    /// Plays stage `number`. Each runner still running gains what `boons` gives for their index, and then the race is
    /// judged.
    pub fn play_stage(
        &self,
        runners: &mut [Runner],
        number: u32,
        mut boons: impl FnMut(usize) -> Face,
    ) -> Option<Outcome> {
        for (index, runner) in runners.iter_mut().enumerate().filter(|(_, runner)| runner.runs()) {
            self.run(runner, boons(index));
        }
        self.judge(runners, Some(number))
    }

    /// Adds the boons of one roll to a runner's total, less one for each bane. Only in a chase can the total fall below
    /// 0, because there a bane counts as a boon for the other side.
    pub fn run(&self, runner: &mut Runner, boons: Face) {
        runner.boons += i32::from(boons) - i32::from(runner.banes);
        if !self.is_chase() {
            runner.boons = runner.boons.max(0);
        }
    }

    /// A quarry's lead on the nearest pursuer, or a pursuer's gap to the nearest quarry. Once nobody on the other side
    /// is running, the gap is measured to a runner who escaped, or else to where the rest were caught.
    pub fn gap(&self, runners: &[Runner], runner: &Runner) -> Option<i32> {
        let nearest = |counts: fn(&Runner) -> bool| {
            let others = runners.iter().filter(|other| other.side != runner.side && counts(other));
            let ahead = |other| self.position(other) - self.position(runner);
            others.map(|other| if runner.side == QUARRY { -ahead(other) } else { ahead(other) }).min()
        };
        nearest(Runner::runs)
            .or_else(|| nearest(|other| other.presence == Presence::Escaped))
            .or_else(|| nearest(|other| other.presence == Presence::Caught))
    }

    /// Marks who is caught, escaped or outrun, and returns the outcome if there is one. `stages` is the number of
    /// stages run, if one has just ended. The outcome is a draw if some of the quarry were caught and some escaped, or
    /// if nobody is left running.
    pub fn judge(&self, runners: &mut [Runner], stages: Option<u32>) -> Option<Outcome> {
        match self.goal {
            Goal::Race { length, margin } => judge_race(runners, stages, length, margin),
            Goal::Chase { margin, .. } => self.judge_chase(runners, margin),
        }
    }

    fn judge_chase(&self, runners: &mut [Runner], margin: i16) -> Option<Outcome> {
        for index in 0..runners.len() {
            if runners[index].side == QUARRY && runners[index].runs() {
                runners[index].presence = match self.gap(runners, &runners[index]) {
                    Some(..=0) => Presence::Caught,
                    Some(gap) if gap < margin.into() => Presence::Standing,
                    _ => Presence::Escaped,
                };
            }
        }
        let any_quarry =
            |fates: &[Presence]| runners.iter().any(|runner| runner.side == QUARRY && fates.contains(&runner.presence));
        if any_quarry(&[Presence::Standing]) {
            return None;
        }
        let some_were_caught = any_quarry(&[Presence::Caught, Presence::Yielded]);
        let some_got_away = any_quarry(&[Presence::Escaped, Presence::Fled]);
        Some(match (some_were_caught, some_got_away) {
            (true, false) => Outcome::Won(PURSUERS),
            (false, true) => Outcome::Won(QUARRY),
            _ => Outcome::Draw,
        })
    }
}

fn judge_race(runners: &mut [Runner], stages: Option<u32>, length: i16, margin: i16) -> Option<Outcome> {
    let running = || runners.iter().enumerate().filter(|(_, runner)| runner.runs());
    let Some((leader_index, &leader)) = running().max_by_key(|(_, runner)| runner.boons) else {
        return Some(Outcome::Draw);
    };
    let Some(runner_up_boons) =
        running().filter(|(index, _)| *index != leader_index).map(|(_, runner)| runner.boons).max()
    else {
        return Some(Outcome::Won(leader.side));
    };
    // While two or more are running, a race is decided only at the end of a stage.
    let stages = stages?;
    if margin == 0 && stages < length as u32 {
        return None;
    }
    if leader.boons - runner_up_boons >= margin.max(1).into() {
        return Some(Outcome::Won(leader.side));
    }
    if margin == 0 {
        // The leaders are tied at the finish, so only they run another stage.
        for runner in runners.iter_mut().filter(|runner| runner.runs() && runner.boons < leader.boons) {
            runner.presence = Presence::Outrun;
        }
    }
    None
}

impl HasOptions for Race {
    fn options(&mut self) -> Vec<RuleOption<'_>> {
        let mut options = match &mut self.goal {
            Goal::Race { length, margin } => vec![
                Source
                    .option("length", "Length", Value::Number(length, 1..=99))
                    .help("The most boons after this many stages wins; those tied run another."),
                Source.option("margin", "Or a margin of victory", Value::Number(margin, 0..=99)).help(
                    "Above 0, the length is set aside: the first to lead all others by this at a stage's end wins.",
                ),
            ],
            Goal::Chase { gap, margin } => vec![
                Ours.option("gap", "Head start", Value::Number(gap, 1..=98))
                    .help("The quarry's lead in boons. At 0 it is caught."),
                Ours.option("margin", "Escapes at", Value::Number(margin, 2..=99))
                    .help("The lead at which the quarry is away."),
            ],
        };
        options.push(self.pace.option());
        options
    }

    fn check(&self) -> Result<()> {
        if let Goal::Chase { gap, margin } = self.goal {
            require!(gap < margin, "gap: a head start of {gap} is already an escape at a margin of {margin}");
        }
        Ok(())
    }
}
