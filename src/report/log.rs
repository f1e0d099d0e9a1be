//! The log: an encounter's steps gathered into lines of plain words.

use std::ops::Range;

pub use super::deeds::step_title;
pub use super::phrases::*;
pub use super::teller::{Audience, Teller, tell};
use crate::encounter::{Encounter, Step};
use crate::rules::fighter::Id;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span {
    Text(String),
    Name(Id, String),
    /// A word to stand out, such as "Ruling:".
    Flag(String),
}

/// One paragraph of the log: a roll with its choice and all that came of it, or one ruling.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub steps: Range<usize>,
    pub round: u32,
    pub spans: Vec<Span>,
}

impl Line {
    pub fn text(&self) -> String {
        self.spans.iter().map(|(Span::Text(text) | Span::Name(_, text) | Span::Flag(text))| text.as_str()).collect()
    }
}

/// Whether step `index` finishes what the step before it began, and so shares its line.
fn continues(encounter: &Encounter, index: usize) -> bool {
    let steps = encounter.steps();
    let left_open = |step: &Step| {
        step.after.clock.pending.is_some()
            || step.after.clock.augmenting.is_some()
            || step.after.clock.progress.short > 0
    };
    index > 0 && steps.get(index).is_some_and(|step| step.input.is_answer()) && left_open(&steps[index - 1])
}

/// The steps of the line that step `index` is part of.
pub fn steps_around(encounter: &Encounter, index: usize) -> Range<usize> {
    let start = (0..=index).rfind(|&step| !continues(encounter, step)).unwrap_or(0);
    start..(index + 1..).find(|&step| !continues(encounter, step)).unwrap_or(index + 1)
}

/// The steps of each line that lies before step `end`, from the latest back.
pub fn lines_before(encounter: &Encounter, end: usize) -> impl Iterator<Item = Range<usize>> {
    let before = move |end: usize| Some(steps_around(encounter, end.checked_sub(1)?).start..end);
    std::iter::successors(before(end.min(encounter.steps().len())), move |line| before(line.start))
}

/// The whole log, in order.
pub fn lines(encounter: &Encounter) -> Vec<Line> {
    let mut lines: Vec<Line> = lines_before(encounter, usize::MAX).map(|steps| line(encounter, steps)).collect();
    lines.reverse();
    lines
}

pub fn line(encounter: &Encounter, steps: Range<usize>) -> Line {
    tell(encounter.state(), &encounter.steps()[steps.clone()], Audience::Gm)
        .line(steps.clone(), encounter.round_of(steps.start))
}
