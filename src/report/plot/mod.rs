//! The one model of the plot, which the window, the players' window and the exports all draw.
//!
//! A [`Source`] and a [`View`] make a [`Figure`]: the win chance and then a lane for each character, over the round
//! axis. A [`Layout`] fits that to a size, and gives a [`Drawing`] of plain shapes and labels.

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
        // The graphs of the opening rules, so that a change of rules redraws nothing.
        let rules = &source.encounter.setup().rules;
        let mut graphs = systems::of(rules).graphs(super::idiom::Idiom::of(rules));
        if source.is_relative(graphs[0].gauge) {
            graphs[0].title += " gained or lost";
        }
        let rows: Vec<_> =
            chance::row(source, view, &steps).into_iter().chain(lanes::rows(source, view, &graphs, &steps)).collect();
        let key = symbols::key(source, &graphs, &rows);
        Self { span, end: source.timeline.end(), round_word: source.state().rules.round_word(), rows, key }
    }
}
