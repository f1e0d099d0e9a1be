//! A character's portrait, or their initials in its place.

use egui::{Align2, Color32, ColorImage, Id, Rect, TextureHandle, TextureOptions, Ui};

use crate::gui::theme;
use crate::sheet::Portrait;

/// Returns a portrait's texture, which is decoded once and kept until the app closes.
fn texture(ui: &Ui, portrait: &Portrait) -> Option<TextureHandle> {
    let id = Id::unique(("portrait", portrait.id()));
    ui.data(|data| data.get_temp(id)).or_else(|| {
        let pixels = portrait.pixels().ok()?;
        let image = ColorImage::from_rgb([pixels.width() as usize, pixels.height() as usize], &pixels);
        let texture = ui.ctx().load_texture("portrait", image, TextureOptions::LINEAR);
        ui.data_mut(|data| data.insert_temp(id, texture.clone()));
        Some(texture)
    })
}

pub fn paint_portrait(ui: &Ui, rect: Rect, portrait: Option<&Portrait>, name: &str, colour: Color32) {
    if let Some(texture) = portrait.and_then(|portrait| texture(ui, portrait)) {
        return egui::Image::new(&texture).corner_radius(theme::RADIUS_CARD).paint_at(ui, rect);
    }
    let initials: String = name.split_whitespace().filter_map(|word| word.chars().next()).take(2).collect();
    ui.painter().rect_filled(rect, theme::RADIUS_CARD, colour.gamma_multiply(0.22));
    let font = theme::bold(rect.height() * 0.38);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, initials.to_uppercase(), font, colour);
}
