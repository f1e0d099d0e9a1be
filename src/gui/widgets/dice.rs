//! Dice boxes, and the menu of faces that they open.

use egui::{Align2, Rect, Stroke, StrokeKind, Ui, vec2};

use super::{hotspot, strong};
use crate::dice::{self, Die, Face};
use crate::gui::theme::{self, palette};

const FACES_IN_A_ROW: usize = 10;
/// The highest count of boons that gets a button. With the button for 0, that makes six full rows.
const MOST_BOONS_OFFERED: Face = 59;

/// Paints a die box. Callers highlight it with `is_lit` when it is under the pointer, and when its die won.
pub fn paint_die(ui: &Ui, rect: Rect, text: &str, is_lit: bool) {
    let colours = palette(ui);
    let edge = if is_lit { colours.accent } else { colours.line };
    ui.painter().rect(rect, theme::RADIUS_BUTTON, colours.well, Stroke::new(theme::THIN, edge), StrokeKind::Inside);
    if !text.is_empty() {
        let font = theme::bold((rect.height() * 0.5).round());
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, font, colours.text);
    }
}

/// Draws a button for each face of a die, and a button that rolls the die. Returns the face that was clicked or rolled.
pub fn faces_ui(ui: &mut Ui, die: Die) -> Option<Face> {
    let faces: Vec<Face> = match die {
        Die::Boons(pool) => (0..=pool.dice.min(MOST_BOONS_OFFERED)).collect(),
        Die::Coin => vec![1, 0],
        _ => die.chances().into_iter().map(|(face, _)| face).collect(),
    };
    let mut clicked = None;
    ui.spacing_mut().item_spacing = egui::Vec2::splat(theme::GAP_S);
    for row in faces.chunks(FACES_IN_A_ROW) {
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

/// Draws a die box for a form, which opens the menu of faces. Returns the face that was picked in this frame, if any.
pub fn die_field(ui: &mut Ui, name: &str, die: Die, face: Option<Face>) -> Option<Face> {
    let (rect, _) = ui.allocate_exact_size(vec2(42.0, 32.0), egui::Sense::hover());
    let button = hotspot(ui, rect, name, || name.into());
    paint_die(ui, rect, &face.map(|face| die.show(face)).unwrap_or_default(), button.hovered());
    egui::Popup::menu(&button).show(|ui| faces_ui(ui, die)).and_then(|shown| shown.inner)
}
