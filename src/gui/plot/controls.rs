//! Controls for how much of the round axis a figure shows. That is the horizontal axis, which is measured in rounds.

use egui::Ui;

use super::clamped;
use crate::report::plot::{Source, View};

/// Draws the zoom buttons. They zoom about the position `x` if that is in sight, and otherwise about the middle.
pub fn zoom_ui(ui: &mut Ui, source: &Source<'_>, view: &mut View, x: f64) {
    let (from, to) = view.span.clone().unwrap_or_else(|| source.usual_span(view)).into_inner();
    let centre = if (from..=to).contains(&x) { x } else { from.midpoint(to) };
    for (sign, name, factor) in [("+", "Zoom in on the rounds", 0.5), ("−", "Zoom out of the rounds", 2.0)] {
        let help = "Or Ctrl and the wheel. Drag to pan.";
        if ui.button(sign).accessible_name(name).on_hover_text(format!("{name}. {help}")).clicked() {
            view.span = clamped(centre + (from - centre) * factor..=centre + (to - centre) * factor, source, view);
        }
    }
}

/// Pans, if need be, to bring `x` into sight.
pub fn follow(source: &Source<'_>, view: &mut View, x: f64) {
    if let Some(span) = view.span.clone().filter(|span| !span.contains(&x)) {
        let half = (span.end() - span.start()) / 2.0;
        view.span = clamped(x - half..=x + half, source, view);
    }
}
