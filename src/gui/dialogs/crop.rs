//! The dialog for choosing the square of a picture that becomes a portrait.

use egui::{Color32, ColorImage, Rect, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, vec2};

use super::{AppData, Dialog, confirm};
use crate::gui::command::{Command, Commands};
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, form_row};
use crate::sheet::{Crop, Picture};

pub struct CropPortrait {
    picture: Picture,
    texture: Option<TextureHandle>,
    crop: Crop,
}

impl CropPortrait {
    pub fn new(picture: Picture) -> Self {
        Self { picture, texture: None, crop: Crop::default() }
    }

    /// Draws the picture, dimmed outside the crop. A click or a drag puts the crop's middle under the pointer.
    fn picture_ui(&mut self, ui: &mut Ui) {
        let pixels = self.picture.pixels();
        let texture = self.texture.get_or_insert_with(|| {
            let image = ColorImage::from_rgb([pixels.width() as usize, pixels.height() as usize], pixels);
            ui.ctx().load_texture("picture", image, TextureOptions::LINEAR)
        });
        let room = vec2(ui.available_width(), (ui.ctx().content_rect().height() - 330.0).clamp(100.0, 420.0));
        let picture_size = texture.resolution_vec2();
        let scale = (room / texture.resolution_vec2()).min_elem();
        let (area, response) = ui.allocate_exact_size(vec2(room.x, picture_size.y * scale), Sense::click_and_drag());
        let rect = Rect::from_center_size(area.center(), picture_size * scale);
        if let Some(pointer) = response.interact_pointer_pos() {
            let [_, _, side] = self.picture.square(self.crop);
            let side = Vec2::splat(side as f32);
            // The crop's position is stored as a share of the distance that its square can move along each axis.
            let share_of_travel =
                ((pointer - rect.min) / scale - side / 2.0) / (picture_size - side).max(Vec2::splat(1.0));
            self.crop.across = share_of_travel.x.clamp(0.0, 1.0);
            self.crop.down = share_of_travel.y.clamp(0.0, 1.0);
        }
        let [left, top, side] = self.picture.square(self.crop).map(|length| length as f32 * scale);
        let square = Rect::from_min_size(rect.min + vec2(left, top), Vec2::splat(side));
        let whole_texture = Rect::from_min_size(egui::Pos2::ZERO, Vec2::splat(1.0));
        ui.painter().image(texture.id(), rect, whole_texture, Color32::from_gray(90));
        ui.painter().with_clip_rect(square).image(texture.id(), rect, whole_texture, Color32::WHITE);
        ui.painter().rect_stroke(square, 0.0, Stroke::new(theme::THICK, palette(ui).accent), StrokeKind::Inside);
        response.on_hover_cursor(egui::CursorIcon::Move).accessible_name("The picture");
    }
}

impl Dialog for CropPortrait {
    fn title(&self, _: AppData<'_>) -> String {
        "Crop the portrait".into()
    }

    fn ui(&mut self, ui: &mut Ui, _: AppData<'_>, out: &mut Commands) {
        self.picture_ui(ui);
        widgets::caption(ui, "Drag the square to the part that you want.");
        let Crop { size, across, down } = &mut self.crop;
        for (label, share, least) in [("Size", size, 0.1), ("Across", across, 0.0), ("Down", down, 0.0)] {
            form_row(ui, label, |ui| {
                ui.spacing_mut().slider_width = ui.available_width();
                ui.add(egui::Slider::new(share, least..=1.0).show_value(false)).accessible_name(label);
            });
        }
        if confirm(ui, "Use this", None)
            && let Ok(portrait) = self.picture.portrait(self.crop)
        {
            out.send(Command::Portrait(portrait));
        }
    }
}
