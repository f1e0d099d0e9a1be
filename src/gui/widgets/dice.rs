//! Dice boxes, and the menu of faces that they open.

use egui::{Align2, Rect, Stroke, StrokeKind, Ui, vec2};

use super::{hotspot, strong};
use crate::dice::{self, Die, Face};
use crate::gui::theme::{self, palette};

/// Paints a die box. It is `lit` when it is under the pointer, and when its die won.
pub fn paint_die(ui: &Ui, rect: Rect, text: &str, lit: bool) {
    let colours = palette(ui);
    let edge = if lit { colours.accent } else { colours.line };
    ui.painter().rect(rect, theme::RADIUS_BUTTON, colours.well, Stroke::new(theme::THIN, edge), StrokeKind::Inside);
    if !text.is_empty() {
        let font = theme::bold((rect.height() * 0.5).round());
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, font, colours.text);
    }
}

/// A button for each face of a die, and one to roll it. Gives the face clicked.
pub fn faces_ui(ui: &mut Ui, die: Die) -> Option<Face> {
    let faces: Vec<Face> = match die {
        Die::Boons(pool) => (0..=pool.dice.min(59)).collect(),
        Die::Coin => vec![1, 0],
        _ => die.chances().into_iter().map(|(face, _)| face).collect(),
    };
    let mut clicked = None;
    ui.spacing_mut().item_spacing = egui::Vec2::splat(theme::GAP_S);
    for row in faces.chunks(10) {
        ui.horizontal(|ui| {
            for &face in row {
                let button = egui::Button::new(strong(die.show(face), theme::LABEL)).fill(palette(ui).button);
                if ui.add_sized([34.0, 32.0], button).accessible_name(format!("Face {}", die.show(face))).clicked() {
                    clicked = Some(face);
                }
            }
        });
    }
    let rolled = ui.button("Roll this one for me").clicked().then(|| die.roll(&mut dice::roller(None)));
    clicked.or(rolled)
}

/// A die box in a form. Gives the face clicked.
pub fn die_field(ui: &mut Ui, name: &str, die: Die, face: Option<Face>) -> Option<Face> {
    let (rect, _) = ui.allocate_exact_size(vec2(42.0, 32.0), egui::Sense::hover());
    let button = hotspot(ui, rect, name, || name.into());
    paint_die(ui, rect, &face.map(|face| die.show(face)).unwrap_or_default(), button.hovered());
    egui::Popup::menu(&button).show(|ui| faces_ui(ui, die)).and_then(|shown| shown.inner)
}
