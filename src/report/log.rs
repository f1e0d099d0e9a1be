//! The log: an encounter's steps gathered into lines of plain words.

use std::ops::Range;
use std::sync::Arc;

pub use super::events::{tell, tell_after};
pub use super::inputs::step_title;
pub use super::prose::{Audience, Line, Span};
use super::rulings::is_ruling;
use crate::encounter::{Encounter, Event, Step};

/// The range of steps that make up the same line of the log as step `index`.
pub fn steps_around(encounter: &Encounter, index: usize) -> Range<usize> {
    let start = (0..=index).rfind(|&step| !encounter.continues(step)).unwrap_or(0);
    start..(index + 1..).find(|&step| !encounter.continues(step)).unwrap_or(index + 1)
}

/// The steps of each line that lies before step `end`, from the latest back.
pub fn lines_before(encounter: &Encounter, end: usize) -> impl Iterator<Item = Range<usize>> {
    let before = move |end: usize| Some(steps_around(encounter, end.checked_sub(1)?).start..end);
    std::iter::successors(before(end.min(encounter.steps().len())), move |line| before(line.start))
}

/// The whole log, in order.
pub fn lines(encounter: &Encounter) -> Vec<Line> {
    lines_for(encounter, Audience::Gm)
}

/// The whole log as `audience` reads it. The players' log omits the lines that tell them nothing.
pub fn lines_for(encounter: &Encounter, audience: Audience) -> Vec<Line> {
    let mut lines: Vec<Line> =
        lines_before(encounter, usize::MAX).map(|steps| line_for(encounter, steps, audience)).collect();
    lines.retain(|line| audience != Audience::Players || !line.text().is_empty());
    lines.reverse();
    lines
}

pub fn line(encounter: &Encounter, steps: Range<usize>) -> Line {
    line_for(encounter, steps, Audience::Gm)
}

/// The line of the log for these steps, worded under the rules that they were played by.
pub fn line_for(encounter: &Encounter, steps: Range<usize>, audience: Audience) -> Line {
    line_of(encounter, &encounter.steps()[steps.clone()], steps, audience)
}

/// Like [`line_for`], but without the announcement of who has won, for a place where that is announced separately.
pub fn line_without_the_ending(encounter: &Encounter, steps: Range<usize>, audience: Audience) -> Line {
    let is_ending = |event: &Event| matches!(event, Event::Ends(_));
    line_of(encounter, &with_only_events(&encounter.steps()[steps.clone()], |event| !is_ending(event)), steps, audience)
}

/// Copies of `steps` that have only the events which are wanted.
pub fn with_only_events(steps: &[Arc<Step>], is_wanted: impl Fn(&Event) -> bool) -> Vec<Arc<Step>> {
    let events = |step: &Step| step.events.iter().filter(|event| is_wanted(event)).cloned().collect();
    steps.iter().map(|step| Arc::new(Step { events: events(step), ..Step::clone(step) })).collect()
}

/// Words `steps` as one line. `range` is where they are in the encounter, though some of their events may be left out.
fn line_of(encounter: &Encounter, steps: &[Arc<Step>], range: Range<usize>, audience: Audience) -> Line {
    let state = encounter.state_for_describing(range.start);
    let round = encounter.round_of(range.start);
    let before = steps.first().filter(|step| is_ruling(&step.input)).map(|_| encounter.state_after(range.start));
    tell_after(before.as_ref(), &state, steps, audience).line(range, round)
}
