//! A row of large buttons to choose from, called tiles. Each tile says what its outcome would be.

use egui::{Align2, Color32, Rect, Stroke, StrokeKind, Ui, pos2, vec2};

use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Strip};

#[derive(Default)]
pub struct Tile {
    /// The key that picks this tile.
    pub key: Option<char>,
    pub title: String,
    pub outcome: String,
    pub tag: Option<Tag>,
    /// The tooltip, if it is not empty.
    pub help: String,
}

/// What is shown at the right of a tile's title, such as "win 62%".
pub struct Tag {
    /// The words before the figure, which are dropped if there is no room.
    pub words: &'static str,
    pub figure: String,
    pub colour: Color32,
}

const PAD: f32 = 12.0;

/// Draws the tiles, and returns the index of the one that was clicked.
pub fn ui(ui: &mut Ui, tiles: &[Tile], zoom: f32) -> Option<usize> {
    let colours = palette(ui);
    let count = tiles.len() as f32;
    let width = (ui.available_width() - theme::GAP_L * (count - 1.0)) / count.max(2.0);
    let lay_out_outcome = |tile: &Tile| {
        ui.painter().layout(tile.outcome.clone(), theme::regular(theme::SMALL * zoom), colours.quiet, width - 2.0 * PAD)
    };
    let outcomes: Vec<_> = tiles.iter().map(lay_out_outcome).collect();
    // With no tiles there is no tallest outcome, and nothing is drawn.
    let tallest_outcome = outcomes.iter().map(|outcome| outcome.size().y).reduce(f32::max)?;
    let row = widgets::row(ui, tallest_outcome + 34.0 * zoom);
    let mut clicked = None;
    for (place, (tile, outcome)) in tiles.iter().zip(outcomes).enumerate() {
        let rect =
            Rect::from_min_size(row.min + vec2(place as f32 * (width + theme::GAP_L), 0.0), vec2(width, row.height()));
        let button = widgets::hotspot(ui, rect, (place, &tile.title), || format!("{}: {}", tile.title, tile.outcome));
        let edge = Stroke::new(theme::THIN, if button.hovered() { colours.accent } else { colours.line });
        ui.painter().rect(rect, theme::RADIUS_BUTTON, colours.button, edge, StrokeKind::Inside);
        let inner = rect.shrink2(vec2(PAD, 0.0));
        let mut left = Strip::from_left(ui, inner, rect.top() + 15.0 * zoom);
        if let Some(letter) = tile.key {
            let key = left.take(22.0, 20.0, 8.0);
            ui.painter().rect_filled(key, theme::RADIUS_CELL, colours.well);
            ui.painter().text(
                key.center(),
                Align2::CENTER_CENTER,
                letter.to_uppercase(),
                theme::bold(theme::SMALL),
                colours.text,
            );
        }
        left.text(&tile.title, theme::bold(theme::LABEL * zoom), colours.text);
        if let Some(Tag { words, figure, colour }) = &tile.tag {
            let mut right = Strip::from_right(ui, left.rest(), rect.top() + 15.0 * zoom);
            let font = theme::regular(theme::BODY * zoom);
            let whole = format!("{words} {figure}");
            right.text(
                if right.width_of(&whole, font.clone()) < right.room() - 1.0 { &whole } else { figure },
                font,
                *colour,
            );
        }
        ui.painter().galley(pos2(inner.left(), rect.top() + 28.0 * zoom), outcome, colours.quiet);
        if button.clicked() {
            clicked = clicked.or(Some(place));
        }
        if !tile.help.is_empty() {
            button.on_hover_text(&tile.help);
        }
    }
    clicked
}
