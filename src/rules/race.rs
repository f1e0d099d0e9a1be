//! Races and chases: runners who add up boons side by side.

use super::challenge::Pace;
use super::event::Outcome;
use super::fighter::{Presence, Side};
use super::options::HasOptions;
use super::options::Provenance::{Ours, Source};
use super::options::{RuleOption, Value};
use crate::dice::Face;
use crate::refusal::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The winner has the most boons after `length` stages or, if `margin` is above 0, is the first to lead by that
    /// many.
    Race { length: i16, margin: i16 },
    /// The first side starts `gap` behind the second, which escapes at `margin`.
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

    /// Where a runner is on the track: the quarry has its head start.
    pub fn position(&self, runner: &Runner) -> i32 {
        match self.goal {
            Goal::Chase { gap, .. } if runner.side == QUARRY => runner.boons + i32::from(gap),
            _ => runner.boons,
        }
    }

    /// Starts a runner who joins late. In a chase they start level with the hindmost of their side, not back where the
    /// chase began.
    pub fn admit(&self, runners: &mut [Runner], late: usize) {
        let allies = runners
            .iter()
            .enumerate()
            .filter(|&(index, one)| index != late && one.runs() && one.side == runners[late].side);
        if let Some(hindmost) = allies.map(|(_, ally)| ally.boons).min().filter(|_| self.is_chase()) {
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

    /// Adds one runner's boons. In a chase a bane is a boon for the other side, which is a step back for its owner.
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
        let any = |fates: &[Presence]| runners.iter().any(|one| one.side == QUARRY && fates.contains(&one.presence));
        if any(&[Presence::Standing]) {
            return None;
        }
        Some(match (any(&[Presence::Caught, Presence::Yielded]), any(&[Presence::Escaped, Presence::Fled])) {
            (true, false) => Outcome::Won(PURSUERS),
            (false, true) => Outcome::Won(QUARRY),
            _ => Outcome::Draw,
        })
    }
}

fn judge_race(runners: &mut [Runner], stages: Option<u32>, length: i16, margin: i16) -> Option<Outcome> {
    let running = || runners.iter().enumerate().filter(|(_, runner)| runner.runs());
    let Some((first, &leader)) = running().max_by_key(|(_, runner)| runner.boons) else { return Some(Outcome::Draw) };
    let Some(second) = running().filter(|(index, _)| *index != first).map(|(_, runner)| runner.boons).max() else {
        return Some(Outcome::Won(leader.side));
    };
    if margin == 0 && stages? < length as u32 {
        return None;
    }
    stages?;
    if leader.boons - second >= margin.max(1).into() {
        return Some(Outcome::Won(leader.side));
    }
    if margin == 0 {
        let behind = runners.iter_mut().filter(|runner| runner.runs() && runner.boons < leader.boons);
        behind.for_each(|runner| runner.presence = Presence::Outrun);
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
