//! The app's icon, drawn from `assets/riposte.svg`.

use resvg::{tiny_skia, usvg};

/// The icon's width and height, in pixels.
const SIDE: u32 = 128;

pub fn data() -> egui::IconData {
    let draw = || {
        let tree = usvg::Tree::from_str(include_str!("../../assets/riposte.svg"), &usvg::Options::default()).ok()?;
        let mut pixels = tiny_skia::Pixmap::new(SIDE, SIDE)?;
        let scale = SIDE as f32 / tree.size().width();
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
        let rgba = pixels
            .pixels()
            .iter()
            .map(|pixel| pixel.demultiply())
            .flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]);
        Some(egui::IconData { rgba: rgba.collect(), width: SIDE, height: SIDE })
    };
    draw().unwrap_or_default()
}

pub fn paint(ui: &egui::Ui, rect: egui::Rect) {
    let id = egui::Id::unique("icon");
    let texture = ui.data(|data| data.get_temp::<egui::TextureHandle>(id)).unwrap_or_else(|| {
        let texture = ui.ctx().load_texture("icon", egui::ColorImage::from(&data()), egui::TextureOptions::LINEAR);
        ui.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    egui::Image::new(&texture).paint_at(ui, rect);
}
