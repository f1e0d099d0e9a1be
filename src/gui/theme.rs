//! Every size and font in the window, and the styles made of them.

use std::sync::Arc;

use egui::epaint::text::VariationCoords;
use egui::{CornerRadius, FontData, FontFamily, FontId, Margin, Stroke, TextStyle, Theme, Vec2, vec2};

use crate::report::palette::INTER;
pub use crate::report::palette::{DARK, LIGHT, Palette, SWATCH_NAMES, swatch};

// Font sizes.
pub const MENU_ARROW: f32 = 8.0;
/// Axis labels, section titles and footnotes.
pub const TINY: f32 = 11.0;
pub const SMALL: f32 = 12.0;
/// Dense reference text: key lists, and the source of a stat block.
pub const DENSE: f32 = 12.5;
/// Running text: the log, the rules and the story.
pub const PROSE: f32 = 13.0;
pub const BODY: f32 = 13.5;
/// The title of a tile or a large button.
pub const LABEL: f32 = 14.0;
/// The entry line, and the names in Prepare.
pub const LARGE: f32 = 14.5;
pub const NAME: f32 = 15.5;
pub const HEADING: f32 = 17.0;
pub const TITLE: f32 = 19.0;
pub const SHEET_NAME: f32 = 25.0;
pub const LOGO: f32 = 30.0;

// Font sizes in the players' window, before its zoom.
pub const PLAYERS_LOG: f32 = 16.0;
pub const PLAYERS_SIGN: f32 = 18.0;
pub const PLAYERS_TITLE: f32 = 20.0;

// Corner radii.
pub const RADIUS_BAR: u8 = 2;
pub const RADIUS_BOX: u8 = 3;
pub const RADIUS_CELL: u8 = 4;
pub const RADIUS_SMALL_BUTTON: u8 = 5;
pub const RADIUS_BUTTON: u8 = 6;
pub const RADIUS_CARD: u8 = 8;

// Stroke widths.
pub const THIN: f32 = 1.0;
pub const MEDIUM: f32 = 1.5;
pub const THICK: f32 = 2.0;

// Spacing.
pub const GAP_XS: f32 = 2.0;
pub const GAP_S: f32 = 4.0;
pub const GAP_M: f32 = 6.0;
pub const GAP_L: f32 = 8.0;
pub const GAP_XL: f32 = 10.0;
/// The padding at each end of a painted row.
pub const ROW_PAD: f32 = 14.0;
/// The padding at each side of a view.
pub const VIEW_PAD: f32 = 16.0;

// Sizes.
pub const CONTROL_HEIGHT: f32 = 26.0;
/// The height of a line on a character sheet.
pub const SHEET_ROW: f32 = 28.0;
pub const PORTRAIT: f32 = 88.0;
/// The greatest width of a sheet's page.
pub const PAGE_WIDTH: f32 = 1400.0;
pub const COMPACT_ROW: f32 = 34.0;
pub const FULL_ROW: f32 = 84.0;
/// The distance from one line of a fighter's card to the next.
pub const CARD_LINE: f32 = 23.0;
/// The size that the fight is laid out for. With more room both ways, it is drawn larger.
pub const FIGHT_SIZE: Vec2 = vec2(820.0, 720.0);
/// The greatest factor by which the fight is drawn larger than [`FIGHT_SIZE`].
pub const MOST_ZOOM: f32 = 1.4;
/// The height of the last result, with a row of choices under it.
pub const RESULT_HEIGHT: f32 = 92.0;
/// The least width of a column of tiles or sides.
pub const COLUMN_WIDTH: f32 = 330.0;
/// The size of a die box beside one character.
pub const LARGE_DIE: Vec2 = vec2(52.0, 44.0);
/// The size of a die box between two characters.
pub const DIE: Vec2 = vec2(36.0, 27.0);

pub fn palette(ui: &egui::Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    static BOLD: std::sync::LazyLock<FontFamily> = std::sync::LazyLock::new(|| FontFamily::Name("bold".into()));
    FontId::new(size, BOLD.clone())
}

/// Sets the fonts, and the styles of the dark and the light theme.
pub fn install(ctx: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for (name, weight, family) in [("Inter", 420.0, FontFamily::Proportional), ("Inter bold", 650.0, bold(BODY).family)]
    {
        let mut face = FontData::from_static(INTER);
        face.tweak.coords = VariationCoords::new([(b"wght", weight)]);
        fonts.font_data.insert(name.into(), Arc::new(face));
        fonts.families.insert(family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    ctx.set_fonts(fonts);
    ctx.style_mut_of(Theme::Dark, |style| apply_palette(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| apply_palette(style, &LIGHT));
}

fn apply_palette(style: &mut egui::Style, palette: &Palette) {
    style.text_styles.extend([
        (TextStyle::Small, regular(SMALL)),
        (TextStyle::Body, regular(BODY)),
        (TextStyle::Button, regular(BODY)),
        (TextStyle::Heading, bold(TITLE)),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(GAP_L, GAP_M);
    spacing.button_padding = vec2(GAP_XL, GAP_S);
    spacing.interact_size = Vec2::splat(CONTROL_HEIGHT);
    spacing.menu_margin = Margin::same(6);
    spacing.icon_width = 16.0;
    spacing.combo_height = 440.0;
    spacing.tooltip_width = 380.0;
    spacing.scroll = egui::style::ScrollStyle {
        dormant_handle_opacity: 0.35,
        floating_width: 4.0,
        floating_allocated_width: 9.0,
        bar_width: 8.0,
        ..egui::style::ScrollStyle::floating()
    };
    let visuals = &mut style.visuals;
    // A blinking cursor would repaint an idle window for ever.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(MEDIUM, palette.accent);
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.card;
    visuals.window_stroke = Stroke::new(THIN, palette.line);
    visuals.window_corner_radius = CornerRadius::same(12);
    visuals.menu_corner_radius = CornerRadius::same(RADIUS_CARD);
    visuals.extreme_bg_color = palette.well;
    visuals.faint_bg_color = palette.lit;
    visuals.weak_text_color = Some(palette.quiet);
    visuals.error_fg_color = palette.bad;
    visuals.selection.bg_fill = palette.card.lerp_to_gamma(palette.accent, 0.25);
    visuals.selection.stroke = Stroke::new(THIN, palette.text);
    let widgets = &mut visuals.widgets;
    let hover = palette.button.lerp_to_gamma(palette.text, 0.08);
    for (look, fill, edge) in [
        (&mut widgets.noninteractive, palette.card, palette.line),
        (&mut widgets.inactive, palette.button, palette.line),
        (&mut widgets.hovered, hover, palette.quiet),
        (&mut widgets.active, hover, palette.accent),
        (&mut widgets.open, hover, palette.line),
    ] {
        look.bg_fill = fill;
        look.weak_bg_fill = fill;
        look.expansion = 0.0;
        look.bg_stroke = Stroke::new(THIN, edge);
        look.fg_stroke = Stroke::new(MEDIUM, palette.text);
        look.corner_radius = CornerRadius::same(RADIUS_BUTTON);
    }
}
