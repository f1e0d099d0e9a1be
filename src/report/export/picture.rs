//! SVG drawn as PNG.

use resvg::{tiny_skia, usvg};

use crate::refusal::Result;
use crate::report::palette::INTER;

/// Pixels for each unit of the drawing, so that it stays sharp on a fine screen.
const ZOOM: f32 = 2.0;
/// The greatest height of a picture. A drawing with very many lanes is zoomed less, to stay within it.
const MOST_PIXELS: f32 = 12_000.0;

pub fn png(svg: &str) -> Result<Vec<u8>> {
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_font_data(INTER.to_vec());
    let inter = fonts.faces().find_map(|face| Some(face.families.first()?.0.clone())).unwrap_or_default();
    // The system's fonts cover names in scripts that Inter lacks. Loading them also sets the system's own sans-serif,
    // so ours is set afterwards.
    fonts.load_system_fonts();
    fonts.set_sans_serif_family(inter);
    let options = usvg::Options { fontdb: fonts.into(), ..usvg::Options::default() };
    let failed = |error: &dyn std::fmt::Display| refusal!("the graphs could not be drawn: {error}");
    let tree = usvg::Tree::from_str(svg, &options).map_err(|error| failed(&error))?;
    let zoom = ZOOM.min(MOST_PIXELS / tree.size().height());
    let [width, height] = [tree.size().width(), tree.size().height()].map(|length| (length * zoom).ceil() as u32);
    let mut pixels = tiny_skia::Pixmap::new(width, height).ok_or_else(|| failed(&"they are too large"))?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(zoom, zoom), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| failed(&error))
}
