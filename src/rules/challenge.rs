//! Challenges in several stages. One runner rolls a pool of d6 for successes, which are called boons. Each stage has a
//! Difficulty, which is the number of boons needed to pass it. Falling short may cost banes, which are named
//! complications.

use super::options::HasOptions;
use super::options::Provenance::{Ours, Source};
use super::options::{RuleOption, TextValue, Value, ValueKind, pick, read_number};
use crate::dice::Face;
use crate::limits;
use crate::refusal::Result;
use crate::words::{counted, excerpt, integer, plural, singular};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stage {
    pub name: String,
    pub difficulty: i16,
    /// The ability that the stage calls for. If this is empty, the runner rolls whichever ability is in use.
    pub ability: String,
}

pub const MOST_STAGES: usize = 50;

/// Stages are written as `2,3,2`, or with names and abilities as `Wall:2[Climb],Roof:3`.
impl TextValue for Vec<Stage> {
    fn write(&self) -> String {
        let cell = |Stage { name, difficulty, ability }: &Stage| {
            let colon = if name.is_empty() { "" } else { ":" };
            let bracketed = if ability.is_empty() { String::new() } else { format!("[{ability}]") };
            format!("{name}{colon}{difficulty}{bracketed}")
        };
        self.iter().map(cell).collect::<Vec<_>>().join(",")
    }

    fn read(&mut self, text: &str) -> Result<()> {
        self.clear();
        // A name may contain commas, so parts are joined into one cell until the cell has a Difficulty.
        let mut cell = String::new();
        for part in text.split(',') {
            cell.push_str(part);
            let bracketed = cell.trim_end().strip_suffix(']').and_then(|cell| cell.rsplit_once('['));
            let (name_and_difficulty, ability) = bracketed.unwrap_or((&cell, ""));
            let (name, difficulty) = name_and_difficulty.rsplit_once(':').unwrap_or(("", name_and_difficulty));
            limits::name("a stage's ability", ability)?;
            limits::name("a stage's name", name)?;
            if integer(difficulty).is_none() {
                limits::name("a stage's name", &cell)?;
                cell.push(',');
                continue;
            }
            let difficulty = read_number(difficulty, 0..=99).map_err(|cause| refusal!("for a Difficulty, {cause}"))?;
            self.push(Stage { name: name.trim().into(), difficulty, ability: ability.trim().into() });
            limits::at_most("stages", self.len(), MOST_STAGES)?;
            cell.clear();
        }
        require!(
            cell.is_empty(),
            "{} has no Difficulty; write 2,3,2 or Wall:2,Roof:3",
            excerpt(cell.trim_end_matches(','))
        );
        Ok(())
    }
}

/// The time that a stage or an attempt takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pace {
    pub amount: i16,
    /// The unit of time in the singular, such as "minute".
    pub unit: String,
}

impl Pace {
    pub fn new(amount: i16, unit: &str) -> Self {
        Self { amount, unit: unit.into() }
    }

    /// The time that this many stages or attempts take, in words.
    pub fn spent(&self, stages: u32) -> String {
        counted(i64::from(self.amount) * i64::from(stages), &self.unit)
    }

    pub fn option(&mut self) -> RuleOption<'_> {
        Source
            .option("time", "Time for each roll", Value::Text(self, ValueKind::Text))
            .help("A number and a unit, such as 10 minutes or 1 day.")
    }
}

impl TextValue for Pace {
    fn write(&self) -> String {
        self.spent(1)
    }

    fn read(&mut self, text: &str) -> Result<()> {
        limits::name("a time", text)?;
        let text = text.trim();
        let (amount, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let unit = unit.trim();
        require!(unit.starts_with(char::is_alphabetic), "{} is not a time such as 10 minutes", excerpt(text));
        self.amount = if amount.is_empty() { 1 } else { read_number(amount, 1..=9999)? };
        require!(unit.chars().count() <= 40, "a unit of time can have at most 40 characters");
        self.unit = singular(unit).trim().into();
        if self.amount > 1 {
            // A file stores the plural, so keep whichever singular will be read back from that plural.
            self.unit = singular(&plural(&self.unit)).trim().into();
        }
        Ok(())
    }
}

/// What happens in the `stages` preset when the runner has too few boons for a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// The GM chooses one of the other two each time.
    Ask,
    /// The missing boons are added to the next stage's Difficulty.
    Carry,
    /// The runner takes a bane for each missing boon.
    Banes,
}

/// What an attempt that passes no stage costs in the `retry` preset: a bane, a harder next attempt, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setback {
    Bane,
    Difficulty,
    Both,
}

const SHORTFALLS: [&str; 3] = ["ask", "carry", "banes"];
const SETBACKS: [&str; 3] = ["bane", "difficulty", "both"];

impl TextValue for Shortfall {
    fn write(&self) -> String {
        SHORTFALLS[*self as usize].into()
    }

    fn read(&mut self, text: &str) -> Result<()> {
        pick(text, &SHORTFALLS, &[Self::Ask, Self::Carry, Self::Banes]).map(|picked| *self = picked)
    }
}

impl TextValue for Setback {
    fn write(&self) -> String {
        SETBACKS[*self as usize].into()
    }

    fn read(&mut self, text: &str) -> Result<()> {
        pick(text, &SETBACKS, &[Self::Bane, Self::Difficulty, Self::Both]).map(|picked| *self = picked)
    }
}

/// How often the runner may roll for a stage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Attempts {
    /// Each stage is rolled once, as in the `stages` preset.
    Once(Shortfall),
    /// The runner saves up boons over at most `attempts` rolls, as in the `retry` preset. `harder_by` is what a setback
    /// adds to the Difficulty of the next attempt.
    Retry { attempts: i16, setback: Setback, harder_by: i16 },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Challenge {
    pub stages: Vec<Stage>,
    pub attempts: Attempts,
    pub pace: Pace,
}

/// How far a challenge has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct StageProgress {
    /// How many stages the runner has passed.
    pub passed: u16,
    /// How many rolls the runner has made.
    pub rolls: u16,
    /// The boons carried over from the last stage, or banked from earlier attempts.
    pub boons: u16,
    /// The amount that is added to the next Difficulty.
    pub owed: u16,
    /// Boons missing at the stage just rolled, and not yet paid for.
    pub short: u16,
}

/// Where a challenge stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Rolling,
    /// A shortfall waits to be carried or turned into banes.
    Short,
    Passed,
    Failed,
}

impl Challenge {
    /// The Difficulty of the next stage, including anything added by a shortfall or a setback.
    pub fn difficulty(&self, progress: &StageProgress) -> u16 {
        let stage = self.stages.get(usize::from(progress.passed));
        stage.map_or(0, |stage| progress.owed.saturating_add(stage.difficulty as u16))
    }

    /// The total Difficulty of all the stages that are left.
    pub fn still_owed(&self, progress: &StageProgress) -> i32 {
        let later = self.stages.iter().skip(usize::from(progress.passed) + 1).map(|stage| i32::from(stage.difficulty));
        later.sum::<i32>() + i32::from(if progress.short > 0 { progress.short } else { self.difficulty(progress) })
    }

    pub fn standing(&self, progress: &StageProgress) -> Standing {
        let left = self.stages.len().saturating_sub(progress.passed.into());
        match self.attempts {
            _ if left == 0 => Standing::Passed,
            Attempts::Once(_) if progress.short > 0 && left == 1 => Standing::Failed,
            Attempts::Once(_) if progress.short > 0 => Standing::Short,
            Attempts::Retry { attempts, .. } if progress.rolls >= attempts as u16 => Standing::Failed,
            _ => Standing::Rolling,
        }
    }

    /// Plays a roll that gave `boons`, and returns the number of banes that it costs the runner.
    pub fn roll(&self, progress: &mut StageProgress, boons: Face) -> u16 {
        progress.rolls = progress.rolls.saturating_add(1);
        progress.boons = progress.boons.saturating_add(boons as u16);
        match self.attempts {
            Attempts::Once(shortfall) => {
                if !self.pass(progress) {
                    progress.short = self.difficulty(progress).saturating_sub(progress.boons);
                    progress.boons = 0;
                }
                match (self.standing(progress), shortfall) {
                    (Standing::Short, Shortfall::Carry | Shortfall::Banes) => {
                        let in_banes = shortfall == Shortfall::Banes;
                        Self::pay(progress, in_banes)
                    }
                    _ => 0,
                }
            }
            Attempts::Retry { setback, harder_by, .. } => {
                if self.spend_bank(progress) {
                    return 0;
                }
                progress.owed = if setback == Setback::Bane { 0 } else { harder_by as u16 };
                if setback == Setback::Difficulty { 0 } else { 1 }
            }
        }
    }

    /// Moves on from a shortfall, paying for it in banes or in Difficulty added to the next stage. Returns the number
    /// of banes.
    pub fn pay(progress: &mut StageProgress, in_banes: bool) -> u16 {
        let short = std::mem::take(&mut progress.short);
        progress.passed += 1;
        progress.owed = if in_banes { 0 } else { short };
        if in_banes { short } else { 0 }
    }

    /// In `retry`, passes every stage that the banked boons cover. Returns true if they covered any.
    pub fn spend_bank(&self, progress: &mut StageProgress) -> bool {
        let before = progress.passed;
        while matches!(self.attempts, Attempts::Retry { .. }) && self.pass(progress) {}
        progress.passed > before
    }

    /// Passes the next stage if the boons in hand cover its Difficulty, and returns whether they did.
    fn pass(&self, progress: &mut StageProgress) -> bool {
        let difficulty = self.difficulty(progress);
        let covered = usize::from(progress.passed) < self.stages.len() && progress.boons >= difficulty;
        if covered {
            *progress =
                StageProgress { passed: progress.passed + 1, boons: progress.boons - difficulty, owed: 0, ..*progress };
        }
        covered
    }

    pub fn stage_name(&self, index: usize) -> String {
        match self.stages.get(index) {
            Some(stage) if !stage.name.is_empty() => stage.name.clone(),
            _ => format!("Stage {}", index + 1),
        }
    }
}

impl HasOptions for Challenge {
    fn options(&mut self) -> Vec<RuleOption<'_>> {
        let mut options = vec![
            Source
                .option("stages", "Stages", Value::Text(&mut self.stages, ValueKind::Stages))
                .help("Each stage's name, its Difficulty in boons, and any ability that it calls for."),
        ];
        match &mut self.attempts {
            Attempts::Once(shortfall) => options.push(
                Source
                    .option("shortfall", "A shortfall costs", Value::Text(shortfall, ValueKind::OneOf(&SHORTFALLS)))
                    .help("Carry adds the missing boons to the next Difficulty; banes gives one bane for each."),
            ),
            Attempts::Retry { attempts, setback, harder_by } => options.extend([
                Source
                    .option("attempts", "Attempts", Value::Number(attempts, 1..=999))
                    .help("Set by the time available, or by stamina."),
                Source
                    .option("setback", "A wasted attempt costs", Value::Text(setback, ValueKind::OneOf(&SETBACKS)))
                    .help("An attempt that passes no stage costs a bane, a harder next attempt, or both."),
                Ours.option("harder-by", "The next attempt is harder by", Value::Number(harder_by, 1..=9))
                    .help("For that attempt only."),
            ]),
        }
        options.push(self.pace.option());
        options
    }
}
