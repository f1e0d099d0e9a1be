//! The controls that every view is made of. Each has an accessible name.

mod ability_row;
mod dice;
mod fields;
mod in_place;
mod portrait;
mod strip;

pub use ability_row::ability_row;
pub use dice::{die_field, faces_ui, paint_die};
use egui::text::LayoutJob;
use egui::{
    Align, Button, Frame, Layout, Margin, Rect, Response, RichText, Sense, Stroke, StrokeKind, TextFormat, Ui,
    WidgetInfo, vec2,
};
pub use fields::{
    Line, field, just_left_a_field, leave_field, notes, paragraphs, parsed, rating, rating_text, set_mastery_mark,
    stepper, take_typing,
};
pub use in_place::{InPlaceRow, Mark, in_place};
pub use portrait::paint_portrait;
pub use strip::Strip;

use super::theme::{self, palette};
use crate::report::log::{self, Span};

/// Bold text.
pub fn strong(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(theme::bold(size))
}

/// Small, quiet text.
pub fn caption(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).small().color(palette(ui).quiet))
}

pub fn error_label(ui: &mut Ui, text: &str) -> Response {
    let label = egui::Label::new(RichText::new(crate::words::capitalised(text)).color(palette(ui).bad));
    let response = ui.add(label.wrap());
    announce(&response);
    response
}

/// Has a screen reader say this label when it appears or changes, wherever the focus is.
pub fn announce(label: &Response) {
    label.ctx.accesskit_node_builder(label.id, |node| node.set_live(egui::accesskit::Live::Polite));
}

/// The heading of a part of a panel.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(theme::GAP_L);
    ui.label(section_title(ui, title));
}

pub fn section_title(ui: &Ui, title: &str) -> RichText {
    strong(title.to_uppercase(), theme::TINY).color(palette(ui).quiet).extra_letter_spacing(0.6)
}

/// The main button of a view or a dialog.
pub fn primary(ui: &mut Ui, text: &str) -> Response {
    let colours = palette(ui);
    let button = Button::new(strong(text, theme::BODY).color(colours.panel));
    let response = ui.add(button.fill(colours.accent).stroke(Stroke::new(theme::THIN, colours.accent)));
    focus_ring(ui, &response);
    response
}

/// A button that shows its frame only when pointed at.
pub fn quiet(ui: &mut Ui, text: &str) -> Response {
    ui.add(Button::new(RichText::new(text).color(palette(ui).quiet)).frame_when_inactive(false))
}

/// A button that shows a single symbol, with `name` for its tooltip and for screen readers.
pub fn icon(ui: &mut Ui, sign: &str, name: &str) -> Response {
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding.x, theme::GAP_M);
    let response = quiet(ui, sign).accessible_name(name).on_hover_text(name);
    ui.spacing_mut().button_padding.x = padding;
    response
}

/// Opens `menu` under a button.
pub fn menu(button: &Response, menu: impl FnOnce(&mut Ui)) {
    egui::Popup::menu(button).show(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing.y = theme::GAP_XS;
        ui.spacing_mut().button_padding.x = theme::GAP_L;
        scrolling(ui, menu);
    });
}

/// Keeps a long menu on the screen.
pub fn scrolling(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let max_height = ui.ctx().content_rect().height() - 90.0;
    egui::ScrollArea::vertical().max_height(max_height).min_scrolled_height(max_height).show(ui, contents);
}

/// Outlines a control while it has the keyboard focus, and scrolls to it when it gains the focus.
pub fn focus_ring(ui: &Ui, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(
            response.rect.expand(2.0),
            theme::RADIUS_BUTTON,
            Stroke::new(theme::MEDIUM, palette(ui).text),
            StrokeKind::Inside,
        );
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
}

/// Makes a hand-painted area act as a button. `salt` tells it apart from the other controls in `ui`, and `name` gives
/// its accessible name.
pub fn hotspot(
    ui: &Ui,
    rect: Rect,
    salt: impl std::hash::Hash + std::fmt::Debug,
    name: impl Fn() -> String,
) -> Response {
    let response = ui.interact(rect, ui.make_persistent_id(salt), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, ui.is_enabled(), name()));
    focus_ring(ui, &response);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

pub fn card_frame(ui: &Ui) -> Frame {
    let colours = palette(ui);
    Frame::new()
        .fill(colours.card)
        .stroke(Stroke::new(theme::THIN, colours.line))
        .corner_radius(theme::RADIUS_CARD)
        .inner_margin(Margin::symmetric(14, 10))
}

/// A card as wide as the space.
pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    framed(ui, card_frame(ui), contents)
}

/// A highlighted card, for whatever is in play.
pub fn lit_card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let colours = palette(ui);
    framed(ui, card_frame(ui).fill(colours.lit).stroke(Stroke::new(theme::THIN, colours.accent)), contents)
}

/// Draws `contents` from the top down, in a frame that takes all the available width.
pub fn framed<R>(ui: &mut Ui, frame: Frame, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let fill = |ui: &mut Ui| {
        ui.take_available_width();
        contents(ui)
    };
    frame.show(ui, |ui| ui.with_layout(Layout::top_down(Align::Min), fill).inner).inner
}

/// A card that is one button, with a title and a note under the title. Unless `tag` is empty, it is shown as a chip at
/// the top right.
pub fn tile(ui: &mut Ui, width: f32, title: &str, note: &str, tag: &str) -> Response {
    let colours = palette(ui);
    let (rect, _) = ui.allocate_exact_size(vec2(width, 56.0), Sense::hover());
    let response = hotspot(ui, rect, (title, rect.min.x as i32, ui.next_auto_id()), || title.into());
    let (fill, edge) = if response.hovered() { (colours.lit, colours.accent) } else { (colours.card, colours.line) };
    ui.painter().rect(rect, theme::RADIUS_CARD, fill, Stroke::new(theme::THIN, edge), StrokeKind::Inside);
    let inner = rect.shrink2(vec2(12.0, 0.0));
    let mut tags = Strip::from_right(ui, inner, rect.top() + 19.0);
    tags.chip(tag, colours.quiet);
    tags.rest_from_left().text(title, theme::bold(theme::LABEL), colours.text);
    let note_fits = Strip::from_left(ui, inner, rect.top() + 39.0).small_whole(note, colours.quiet);
    if note_fits { response } else { response.on_hover_text(note) }
}

/// A small rounded label.
pub fn chip(ui: &mut Ui, text: &str, colour: egui::Color32) -> Response {
    let width = ui.painter().layout_no_wrap(text.into(), theme::regular(theme::SMALL), colour).size().x + 17.0;
    let (rect, response) = ui.allocate_exact_size(vec2(width, 20.0), Sense::hover());
    Strip::from_left(ui, rect, rect.center().y).chip(text, colour);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, text));
    response
}

/// Draws a few choices side by side, and returns the index of the choice that was clicked.
pub fn segments(ui: &mut Ui, labels: &[&str], chosen: Option<usize>) -> Option<usize> {
    let colours = palette(ui);
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, theme::GAP_XS);
    let mut clicked = None;
    for (index, &label) in labels.iter().enumerate() {
        let is_chosen = chosen == Some(index);
        let text = RichText::new(label).color(if is_chosen { colours.text } else { colours.quiet });
        if index + 1 == labels.len() {
            ui.spacing_mut().item_spacing.x = gap;
        }
        let response = ui.add(Button::new(text).frame_when_inactive(is_chosen));
        response.widget_info(|| WidgetInfo::selected(egui::Role::RadioButton, true, is_chosen, label));
        if response.clicked() {
            clicked = clicked.or(Some(index));
        }
    }
    clicked
}

/// A drop-down list. Returns the index picked, if it differs from `chosen`.
pub fn dropdown(
    ui: &mut Ui,
    name: &str,
    width: f32,
    labels: &[impl AsRef<str>],
    chosen: Option<usize>,
) -> Option<usize> {
    let shown = chosen.and_then(|index| labels.get(index)).map_or("Choose…", AsRef::as_ref);
    let combo = egui::ComboBox::from_id_salt((name, ui.next_auto_id()))
        .width(width)
        .truncate()
        .selected_text(shown)
        .icon(|ui, rect, _, _| paint_menu_arrow(ui, rect.center()));
    let list = |ui: &mut Ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let mut clicked = None;
        for (index, label) in labels.iter().enumerate() {
            if ui.selectable_label(chosen == Some(index), label.as_ref()).clicked() {
                clicked = Some(index);
            }
        }
        clicked
    };
    let shown = ui.allocate_ui(vec2(width, theme::CONTROL_HEIGHT), |ui| combo.show_ui(ui, list)).inner;
    shown.response.accessible_name(name);
    shown.inner.flatten().filter(|&index| Some(index) != chosen)
}

/// Draws a check box, and returns its new state if it was clicked.
pub fn toggle(ui: &mut Ui, label: &str, mut on: bool) -> Option<bool> {
    ui.checkbox(&mut on, label).changed().then_some(on)
}

/// Draws a row with `right` at its right end, and then `left` in the space that remains. `right` adds its controls from
/// right to left. `shared` is lent to each closure in turn, since they could not both capture it mutably.
pub fn left_and_right<T: ?Sized>(
    ui: &mut Ui,
    shared: &mut T,
    left: impl FnOnce(&mut Ui, &mut T),
    right: impl FnOnce(&mut Ui, &mut T),
) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let spacing = ui.spacing().item_spacing;
            right(ui, shared);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.spacing_mut().item_spacing = spacing;
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                left(ui, shared);
            });
        });
    });
}

/// A labelled row of a form.
pub fn form_row<R>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let row = |ui: &mut Ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(104.0, theme::CONTROL_HEIGHT), Sense::hover());
        Strip::from_left(ui, rect, rect.center().y).text(label, theme::regular(theme::BODY), palette(ui).quiet);
        contents(ui)
    };
    ui.horizontal(row).inner
}

/// Lays out `count` cells row by row, in as many columns of at least `least_width` as fit. `cell` draws the cell with a
/// given index.
pub fn columns(ui: &mut Ui, least_width: f32, count: usize, mut cell: impl FnMut(&mut Ui, usize)) {
    let column_count = (((ui.available_width() + 10.0) / (least_width + 10.0)) as usize).clamp(1, count.max(1));
    for first in (0..count).step_by(column_count) {
        ui.push_id(first, |ui| {
            ui.spacing_mut().item_spacing.x = theme::GAP_XL;
            ui.columns(column_count, |columns| {
                for (ui, index) in columns.iter_mut().zip(first..count) {
                    ui.spacing_mut().item_spacing.x = theme::GAP_L;
                    ui.push_id(index, |ui| ui.with_layout(Layout::top_down(Align::Min), |ui| cell(ui, index)));
                }
            });
        });
        ui.add_space(theme::GAP_S);
    }
}

/// A button that opens a menu, with a small arrow after its text.
pub fn menu_button(ui: &mut Ui, text: RichText) -> Response {
    ui.add(Button::new((text, menu_arrow(ui))))
}

/// The same as [`menu_button`], but in quiet text, and with no frame until it is pointed at.
pub fn quiet_menu_button(ui: &mut Ui, text: RichText) -> Response {
    ui.add(Button::new((text.color(palette(ui).quiet), menu_arrow(ui))).frame_when_inactive(false))
}

/// Paints the small arrow which says that something opens a menu.
pub fn paint_menu_arrow(ui: &Ui, centre: egui::Pos2) {
    let arrow = [vec2(-3.5, -2.0), vec2(3.5, -2.0), vec2(0.0, 3.0)].map(|corner| centre + corner);
    ui.painter().add(egui::Shape::convex_polygon(arrow.into(), palette(ui).quiet, Stroke::NONE));
}

fn menu_arrow(ui: &Ui) -> RichText {
    RichText::new("▼").size(theme::MENU_ARROW).color(palette(ui).quiet)
}

/// Makes the next field look like a heading until it is pointed at. `background` is the colour behind the field.
pub fn as_heading(ui: &mut Ui, size: f32, background: egui::Color32) {
    ui.style_mut().override_font_id = Some(theme::bold(size));
    ui.visuals_mut().text_edit_bg_color = Some(background);
    ui.visuals_mut().widgets.inactive.bg_stroke.color = background;
}

/// Makes a child `Ui` for buttons on top of a hand-painted area. It lays them out from right to left.
pub fn overlay(ui: &mut Ui, rect: Rect) -> Ui {
    ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center)))
}

/// A line of the log, with each name in its colour.
pub fn log_text(ui: &Ui, line: &log::Line, size: f32, width: f32) -> LayoutJob {
    let colours = palette(ui);
    let mut job = LayoutJob::default();
    job.wrap.max_width = width;
    for span in &line.spans {
        let (text, colour) = match span {
            Span::Text(text) => (text, colours.text),
            Span::Name(tint, name) => (name, colours.tint(*tint)),
            Span::Flag(word) => (word, colours.accent),
        };
        let font = if matches!(span, Span::Name(..)) { theme::bold(size) } else { theme::regular(size) };
        let format = TextFormat::simple(font, colour);
        job.append(text, 0.0, TextFormat { line_height: Some(size * 1.35), ..format });
    }
    job
}

/// How a row's background is painted.
#[derive(Clone, Copy, Default)]
pub struct RowLook {
    /// Whether the row is the one in play, or is being pointed at.
    pub is_lit: bool,
    /// Whether the row is finished with, and so is faded.
    pub is_done: bool,
}

impl RowLook {
    pub fn lit_if(is_lit: bool) -> Self {
        Self { is_lit, ..Self::default() }
    }

    pub fn done_if(is_done: bool) -> Self {
        Self { is_done, ..Self::default() }
    }
}

/// Paints the background of a row, and returns the space inside it.
pub fn row_background(ui: &Ui, rect: Rect, look: RowLook) -> Rect {
    ui.painter().add(row_shape(ui, rect, look));
    rect.shrink2(vec2(theme::ROW_PAD, 0.0))
}

/// The background of a row as a shape, for a caller that knows the row's size only after drawing its contents.
pub fn row_shape(ui: &Ui, rect: Rect, RowLook { is_lit, is_done }: RowLook) -> egui::epaint::RectShape {
    let colours = palette(ui);
    let edge = Stroke::new(theme::THIN, if is_lit { colours.accent } else { colours.line.gamma_multiply(0.7) });
    egui::epaint::RectShape::new(rect, theme::RADIUS_CARD, colours.row(is_lit, is_done), edge, StrokeKind::Inside)
}

/// Reserves a row as wide as the space, to be painted by hand.
pub fn row(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover()).0
}

/// A vertical scroll area that fills the space.
pub fn scroll_area(name: &str) -> egui::ScrollArea {
    egui::ScrollArea::vertical().id_salt(name).auto_shrink(false)
}

/// A frameless panel along the bottom of a view.
pub fn footer(name: &'static str) -> egui::Panel {
    egui::Panel::bottom(name).frame(Frame::NONE).show_separator_line(false).resizable(false)
}
