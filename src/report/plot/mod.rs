//! The one model of the plot, which the window, the players' window and the exports all draw.
//!
//! A [`Source`] and a [`View`] make a [`Figure`], which is a stack of rows: the win chance, and then a lane for each
//! character. A [`Layout`] fits the figure to a size, and gives a [`Drawing`] of plain shapes and labels.
//!
//! The *round axis* is the horizontal axis that all rows share. It is measured in rounds, so round 3 runs from 2 to 3.
//! A *lane* is a row with a line along its middle. Above the line is the character's *bonus*, or what they have in
//! their favour, and below it is their *risk*, or the danger that they are in. The lanes of *copies* of one sheet, such
//! as Imp 1 and Imp 2, are *folded* into a single lane, which the GM can open. A *moment* is a count of steps played.

mod chance;
mod drawing;
mod figure;
mod lanes;
mod layout;
mod paint;
mod source;
mod symbols;
#[cfg(test)]
mod tests;
mod words;

pub use drawing::{Dash, Drawing, Font, Ink, Label, Measure, Shape, wrapped};
pub use figure::{Figure, Fold};
pub use layout::{Layout, Size};
pub use source::{Chances, Source, View};

use super::systems;

impl Figure {
    pub fn new(source: &Source<'_>, view: &View) -> Self {
        let span = view.span.clone().unwrap_or_else(|| source.usual_span(view));
        let steps = source.timeline.steps_at(*span.start())..=source.timeline.steps_at(*span.end());
        // The graphs are those of the rules that the encounter began with, so that a later change of rules does not
        // alter what has been drawn.
        let rules = &source.encounter.setup().rules;
        let mut graphs = systems::of(rules).graphs(super::idiom::Idiom::of(rules));
        let [bonus, _] = &mut graphs;
        if source.is_relative(bonus.gauge) {
            bonus.title += " gained or lost";
        }
        let rows: Vec<_> =
            chance::row(source, view, &steps).into_iter().chain(lanes::rows(source, view, &graphs, &steps)).collect();
        let key = symbols::key(source, &graphs, &rows);
        Self { span, end: source.timeline.end(), round_word: source.state().rules.round_word(), rows, key }
    }
}
