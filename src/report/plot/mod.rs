//! The one model of the graphs, which the window, the players' window and the exports all draw.
//!
//! A [`Source`] and a [`View`] make a [`Figure`]: rows of values over the round axis. A [`Layout`] fits that to a size,
//! and gives a [`Drawing`] of plain shapes and labels.

mod axes;
mod drawing;
mod figure;
mod lanes;
mod layout;
mod paint;
mod source;
#[cfg(test)]
mod tests;

pub use drawing::{Dash, Drawing, Font, Ink, Label, Shape, wrapped};
pub use figure::{Figure, GraphKind};
pub use layout::{Layout, Size};
pub use source::{Chances, Mode, Source, View};

use super::systems;

impl Figure {
    pub fn new(source: &Source<'_>, view: &View) -> Self {
        let span = view.span.clone().unwrap_or_else(|| source.usual_span(view));
        let steps = source.timeline.steps_at(*span.start())..=source.timeline.steps_at(*span.end());
        // The graphs of the opening rules, so that a change of rules redraws nothing.
        let rules = &source.encounter.setup().rules;
        let mut graphs = systems::of(rules).graphs(super::idiom::Idiom::of(rules));
        for graph in &mut graphs {
            let change = if source.is_relative(graph.gauge) { " gained or lost" } else { "" };
            graph.title += change;
        }
        let (mut rows, mut key) = match source.mode(view) {
            Mode::Lanes => lanes::rows(source, view, &graphs, &steps),
            Mode::Compare(who) => axes::rows(source, view, &who, graphs, &steps),
        };
        let chance = axes::chance_row(source, &steps);
        key.splice(0..0, chance.iter().flat_map(axes::chance_key));
        rows.splice(if view.is_live { rows.len()..rows.len() } else { 0..0 }, chance);
        Self { span, end: source.timeline.end(), round_word: source.state().rules.round_word(), rows, key }
    }
}
