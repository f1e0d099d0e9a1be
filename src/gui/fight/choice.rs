//! The answers to a waiting choice, each with its outcome.

use egui::{Align2, Rect, Stroke, StrokeKind, Ui, pos2, vec2};

use super::Scene;
use crate::gui::command::Out;
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Strip};
use crate::report::board::Offer;
use crate::rules::fighter::Side;
use crate::words::percent;

fn outcome(ui: &Ui, offer: &Offer, width: f32) -> std::sync::Arc<egui::Galley> {
    ui.painter().layout(
        offer.outcome.clone(),
        theme::regular(theme::SMALL),
        palette(ui).quiet,
        (width - 10.0) / 2.0 - 24.0,
    )
}

/// The height that the offers need in `width`.
pub fn height(ui: &Ui, offers: &[Offer], width: f32) -> f32 {
    offers.iter().map(|offer| outcome(ui, offer, width).size().y + 43.0).fold(0.0, f32::max)
}

pub fn ui(ui: &Ui, rect: Rect, scene: Scene<'_>, out: &mut Out) {
    let colours = palette(ui);
    let chances = scene.seer.and_then(|seer| seer.choices(scene.desk.revision(), &scene.board.offers));
    for (place, offer) in scene.board.offers.iter().enumerate() {
        let width = (rect.width() - 10.0) / 2.0;
        let tile = Rect::from_min_size(
            pos2(rect.left() + place as f32 * (width + 10.0), rect.top()),
            vec2(width, rect.height()),
        );
        let button = widgets::hotspot(ui, tile, offer.word, || format!("{}: {}", offer.title, offer.outcome));
        let edge = if button.hovered() { colours.accent } else { colours.line };
        ui.painter().rect(tile, 6, colours.button, Stroke::new(1.0, edge), StrokeKind::Inside);
        let (inner, middle) = (tile.shrink2(vec2(12.0, 0.0)), tile.top() + 19.0);
        let mut right = Strip::from_right(ui, inner, middle);
        if let Some(chances) = &chances {
            let (star, colour) =
                if chances.best == Some(place) { (" ★", colours.accent) } else { ("", colours.quiet) };
            let whose = if chances.side == Side(0) { "win" } else { "their side wins" };
            right.text(&format!("{whose} {}{star}", percent(chances.win[place])), theme::regular(theme::BODY), colour);
        }
        let mut left = Strip::from_left(ui, right.rest(), middle);
        let key = left.take(22.0, 20.0, 8.0);
        ui.painter().rect_filled(key, 4, colours.well);
        ui.painter().text(
            key.center(),
            Align2::CENTER_CENTER,
            offer.word[..1].to_uppercase(),
            theme::bold(theme::SMALL),
            colours.text,
        );
        left.text(offer.title, theme::bold(14.0), colours.text);
        ui.painter().galley(pos2(inner.left(), tile.top() + 34.0), outcome(ui, offer, rect.width()), colours.quiet);
        out.on(&button, offer.input.clone());
        if let Some(chances) = &chances {
            button.on_hover_text(format!(
                "The chance for {}. {}",
                scene.state.side_in_words(chances.side),
                chances.method
            ));
        }
    }
}
