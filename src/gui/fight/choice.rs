//! The answers to a waiting choice, each with its outcome.

use egui::{Align2, Rect, Stroke, StrokeKind, Ui, pos2, vec2};

use super::FightData;
use crate::gui::command::Commands;
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Strip};
use crate::report::board::Offer;
use crate::rules::fighter::Side;
use crate::words::percent;

const BOTTOM_MARGIN: f32 = 11.0;

fn outcome(ui: &Ui, offer: &Offer, width: f32) -> std::sync::Arc<egui::Galley> {
    let width = (width - 10.0) / 2.0 - 24.0;
    ui.painter().layout(offer.outcome.clone(), theme::regular(theme::SMALL), palette(ui).quiet, width)
}

/// The height that the offers add to a full row of this `width`.
pub fn height(ui: &Ui, offers: &[Offer], width: f32) -> f32 {
    let height = |offer| outcome(ui, offer, width - 2.0 * theme::ROW_PAD).size().y + 43.0 + BOTTOM_MARGIN;
    offers.iter().map(height).fold(0.0, f32::max)
}

/// Draws the offers in `row`, under its card.
pub fn ui(ui: &Ui, row: Rect, data: FightData<'_>, out: &mut Commands) {
    let rect = Rect::from_x_y_ranges(row.x_range(), row.top() + theme::FULL_ROW..=row.bottom() - BOTTOM_MARGIN);
    let colours = palette(ui);
    let chances = data.worker.and_then(|worker| worker.choices(data.doc.revision(), &data.board.offers));
    for (place, offer) in data.board.offers.iter().enumerate() {
        let width = (rect.width() - 10.0) / 2.0;
        let left = rect.left() + place as f32 * (width + 10.0);
        let tile = Rect::from_min_size(pos2(left, rect.top()), vec2(width, rect.height()));
        let button = widgets::hotspot(ui, tile, offer.word, || format!("{}: {}", offer.title, offer.outcome));
        let edge = if button.hovered() { colours.accent } else { colours.line };
        ui.painter().rect(
            tile,
            theme::RADIUS_BUTTON,
            colours.button,
            Stroke::new(theme::THIN, edge),
            StrokeKind::Inside,
        );
        let (inner, middle) = (tile.shrink2(vec2(12.0, 0.0)), tile.top() + 19.0);
        let mut right = Strip::from_right(ui, inner, middle);
        if let Some(chances) = &chances {
            let (star, colour) =
                if chances.best == Some(place) { (" ★", colours.accent) } else { ("", colours.quiet) };
            let whose = if chances.side == Side(0) { "win" } else { "their side wins" };
            let about = if chances.is_settled { "" } else { "≈" };
            right.text(
                &format!("{whose} {about}{}{star}", percent(chances.win[place])),
                theme::regular(theme::BODY),
                colour,
            );
        }
        let mut left = right.rest_from_left();
        let key = left.take(22.0, 20.0, 8.0);
        ui.painter().rect_filled(key, theme::RADIUS_CELL, colours.well);
        let letter = offer.word[..1].to_uppercase();
        ui.painter().text(key.center(), Align2::CENTER_CENTER, letter, theme::bold(theme::SMALL), colours.text);
        left.text(offer.title, theme::bold(theme::LABEL), colours.text);
        ui.painter().galley(pos2(inner.left(), tile.top() + 34.0), outcome(ui, offer, rect.width()), colours.quiet);
        out.on(&button, offer.input.clone());
        if let Some(chances) = &chances {
            let side = data.state.side_in_words(chances.side);
            button.on_hover_text(format!("The chance for {side}. {}", chances.method));
        }
    }
}
