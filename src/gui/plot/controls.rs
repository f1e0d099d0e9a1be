//! Controls for what a figure shows: lanes or a comparison of two fighters, and how much of the round axis.

use egui::Ui;

use super::clamped;
use crate::gui::{theme, widgets};
use crate::report::plot::{Mode, Source, View};

/// The least and the greatest width of a menu that picks whom to compare.
const PICKER_WIDTH: [f32; 2] = [110.0, 150.0];

/// Whether there is any choice of mode or of whom to compare.
pub fn has_choices(source: &Source<'_>) -> bool {
    source.state().cast.len() > 2
}

/// Draws the switch between "Lanes" and "Compare two".
pub fn mode_ui(ui: &mut Ui, source: &Source<'_>, view: &mut View) {
    let compares = source.mode(view) != Mode::Lanes;
    if source.has_lanes()
        && let Some(picked) = widgets::segments(ui, &["Lanes", "Compare two"], Some(compares.into()))
    {
        view.mode = Some(if picked == 0 { Mode::Lanes } else { Mode::Compare(source.usual_pair()) });
    }
}

/// A menu for each of the two who are compared.
pub fn pair_ui(ui: &mut Ui, source: &Source<'_>, view: &mut View) {
    let Mode::Compare(mut who) = source.mode(view) else { return };
    let cast = source.cast();
    let names: Vec<String> = cast.iter().map(|&id| source.state().label(id)).collect();
    let width = (ui.available_width() / 2.0 - theme::GAP_L).clamp(PICKER_WIDTH[0], PICKER_WIDTH[1]);
    for (place, name) in ["The first compared", "The second compared"].into_iter().enumerate() {
        let chosen = who.get(place).and_then(|id| cast.iter().position(|one| one == id));
        if let Some(picked) = widgets::dropdown(ui, name, width, &names, chosen).map(|index| cast[index]) {
            match who.iter().position(|&id| id == picked) {
                Some(_) => who.reverse(),
                None if place < who.len() => who[place] = picked,
                None => who.push(picked),
            }
            view.mode = Some(Mode::Compare(who.clone()));
        }
    }
}

/// Buttons that zoom about `x`, if that is in sight.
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
