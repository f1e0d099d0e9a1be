//! Rows that look like printed text and are edited in place. Frames and buttons show only under the pointer or the
//! focus.

use std::ops::RangeInclusive;

use egui::{Align, Button, Color32, Layout, Rect, RichText, Sense, Stroke, Ui, UiBuilder, vec2};

use super::fields::{parsed, parsed_right, read_rating};
use super::{Strip, hotspot, icon, menu};
use crate::gui::theme::{self, palette};
use crate::limits;
use crate::refusal::Result;
use crate::rules::options::read_number;
use crate::sheet::{Rating, Ratings, Scale};

const STEP_BUTTON_WIDTH: f32 = 20.0;
const MENU_BUTTON_WIDTH: f32 = 32.0;
/// The width that a field's margins add to its text.
const MARGINS: f32 = 20.0;
const MARK_WIDTH: f32 = 20.0;
const INDENT: f32 = 18.0;

/// The kind of control at the start of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Radio,
    CheckBox,
}

/// Makes the fields of `ui` look like plain text until they are pointed at.
pub fn in_place(ui: &mut Ui) {
    ui.visuals_mut().text_edit_bg_color = Some(Color32::TRANSPARENT);
    ui.visuals_mut().widgets.inactive.bg_stroke.color = Color32::TRANSPARENT;
}

/// A row that is edited in place. From left to right it has a [`Mark`], a name, a remark, a menu or remove button, step
/// buttons and a value, any of which may be left out. Room for the value and the buttons is reserved from the start. In
/// the methods, `name` is the accessible name of the control that is drawn.
pub struct InPlaceRow {
    /// The space that is left for the mark, the name and the remark.
    rest: Rect,
    value: Rect,
    /// Whether the row is under the pointer or has the focus. Its buttons show only then.
    is_lit: bool,
}

impl InPlaceRow {
    /// Starts a row. A `value_width` of 0 makes a row with no value and no step buttons.
    pub fn new(ui: &mut Ui, value_width: f32) -> Self {
        Self::with_indent(ui, 0.0, value_width)
    }

    /// Starts a row that belongs under the row above it.
    pub fn indented(ui: &mut Ui, value_width: f32) -> Self {
        Self::with_indent(ui, INDENT, value_width)
    }

    fn with_indent(ui: &mut Ui, indent: f32, value_width: f32) -> Self {
        let whole = super::row(ui, theme::SHEET_ROW);
        ui.painter().hline(
            whole.x_range(),
            whole.bottom(),
            Stroke::new(theme::THIN, palette(ui).line.gamma_multiply(0.5)),
        );
        let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
        let is_lit =
            ui.rect_contains_pointer(whole) || focused.is_some_and(|response| whole.contains(response.rect.center()));
        // A field's text lines up with the card's heading, so its frame sticks out into the margin.
        let whole = whole.expand2(vec2(theme::GAP_L, 0.0));
        let (rest, value) = whole.split_left_right_at_x(whole.right() - value_width);
        let steps = if value_width > 0.0 { 2.0 * STEP_BUTTON_WIDTH } else { 0.0 };
        let rest = rest.with_min_x(rest.left() + indent).with_max_x(rest.right() - steps - MENU_BUTTON_WIDTH);
        Self { rest, value, is_lit }
    }

    /// The room that a rating on `scale` needs.
    pub fn rating_width(scale: Scale) -> f32 {
        match scale {
            Scale::Unrated => 0.0,
            _ if scale.is_in_words() => 92.0,
            _ => 64.0,
        }
    }

    /// Makes a child `Ui` over `rect`, whose fields look like plain text.
    fn cell(ui: &mut Ui, rect: Rect) -> Ui {
        let mut cell = ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
        in_place(&mut cell);
        cell
    }

    /// Takes `width` from the left of the free space, or as much as there is.
    fn take(&mut self, width: f32) -> Rect {
        let taken;
        (taken, self.rest) = self.rest.split_left_right_at_x((self.rest.left() + width).min(self.rest.right()));
        taken
    }

    /// Draws a radio dot or a check box, and returns whether it was clicked. An empty dot shows only when the row is
    /// under the pointer or has the focus.
    pub fn mark(&mut self, ui: &mut Ui, name: &str, mark: Mark, is_on: bool) -> bool {
        let colours = palette(ui);
        let rect = self.take(MARK_WIDTH).translate(vec2(theme::GAP_S, 0.0));
        let (fill, edge) = if is_on { (colours.accent, colours.accent) } else { (Color32::TRANSPARENT, colours.quiet) };
        let stroke = Stroke::new(theme::THIN, edge);
        let square = Rect::from_center_size(rect.center(), vec2(12.0, 12.0));
        if mark == Mark::CheckBox {
            ui.painter().rect(square, theme::RADIUS_BOX, fill, stroke, egui::StrokeKind::Inside);
        } else if is_on || self.is_lit {
            ui.painter().circle(rect.center(), 5.0, fill, stroke);
        }
        hotspot(ui, rect, name, || name.into()).on_hover_text(name).clicked()
    }

    /// Leaves an empty space where a mark would go.
    pub fn no_mark(&mut self) {
        self.take(MARK_WIDTH);
    }

    /// Draws a field as wide as its text, which otherwise works like [`parsed`].
    pub fn text<T>(
        &mut self,
        ui: &mut Ui,
        name: &str,
        hint: &str,
        value: &str,
        read: impl Fn(&str) -> Result<T>,
    ) -> Option<T> {
        let shown = if value.is_empty() { hint } else { value };
        let wanted = Strip::from_left(ui, self.rest, 0.0).width_of(shown, theme::regular(theme::BODY)) + MARGINS;
        let rect = self.take(wanted);
        if rect.width() + 1.0 < wanted {
            ui.interact(rect, ui.make_persistent_id((name, "whole")), Sense::hover()).on_hover_text(value);
        }
        parsed(&mut Self::cell(ui, rect), name, hint, rect.width(), value, read)
    }

    /// Draws a field for a name, and returns the new name when it changes.
    pub fn name(&mut self, ui: &mut Ui, name: &str, hint: &str, value: &str) -> Option<String> {
        self.text(ui, name, hint, value, |text| limits::name("a name", text).map(|()| text.trim().into()))
    }

    /// Draws small text after the name. It may cover the buttons' space while they are hidden.
    pub fn remark(&mut self, ui: &Ui, text: &str, colour: Color32) {
        let room = self.rest.with_min_x(self.rest.left() - theme::GAP_S).with_max_x(if self.is_lit {
            self.rest.right()
        } else {
            self.value.left()
        });
        Strip::from_left(ui, room, room.center().y).small(text, colour);
    }

    /// Draws small text before the value. It is hidden while the buttons are showing.
    pub fn before_value(&self, ui: &Ui, text: &str, value: &str) {
        let width = Strip::from_left(ui, self.value, 0.0).width_of(value, theme::bold(theme::BODY));
        let room = self.rest.with_max_x(self.value.right() - width - theme::GAP_L - theme::GAP_M);
        Strip::from_right(ui, room, room.center().y).small(if self.is_lit { "" } else { text }, palette(ui).quiet);
    }

    /// Draws the step buttons, and returns −1 or +1 for a click. They are for the mouse; by keyboard the value is
    /// typed.
    fn steps(&self, ui: &mut Ui, name: &str) -> Option<i16> {
        let mut clicked = None;
        for (sign, verb, by, widths_before_value) in [("−", "Lower", -1, 2.0), ("+", "Raise", 1, 1.0)] {
            let left = self.value.left() - STEP_BUTTON_WIDTH * widths_before_value;
            let mut cell = Self::cell(ui, Rect::from_x_y_ranges(left..=left + STEP_BUTTON_WIDTH, self.value.y_range()));
            cell.set_opacity(f32::from(self.is_lit));
            cell.spacing_mut().button_padding.x = theme::GAP_M;
            let button = Button::new(RichText::new(sign).color(palette(ui).quiet))
                .frame_when_inactive(false)
                .sense(Sense::CLICK);
            if cell.add(button).accessible_name(format!("{verb} {name}")).clicked() {
                clicked = clicked.or(Some(by));
            }
        }
        clicked
    }

    /// Draws the field for the value, at the right end of the row.
    fn value<T>(
        &self,
        ui: &mut Ui,
        name: &str,
        hint: &str,
        value: &str,
        read: impl Fn(&str) -> Result<T>,
    ) -> Option<T> {
        let mut cell = Self::cell(ui, self.value);
        cell.style_mut().override_font_id = (!value.is_empty()).then(|| theme::bold(theme::BODY));
        parsed_right(&mut cell, name, if self.is_lit { "none" } else { hint }, value, read)
    }

    /// Draws a rating's field, and returns `Some(None)` when it is cleared. `hint` is shown when there is no rating.
    pub fn rating(
        &self,
        ui: &mut Ui,
        name: &str,
        hint: &str,
        scale: Scale,
        ratings: Ratings,
    ) -> Option<Option<Rating>> {
        let value = ratings.on(scale);
        let ordinary = scale.ordinary()?;
        let read = |text: &str| read_rating(scale, text);
        let shown = value.map(|rating| super::rating_text(ui, rating)).unwrap_or_default();
        let typed = self.value(ui, name, hint, &shown, read);
        match self.steps(ui, name) {
            Some(by) => Some(Some(value.map_or(ordinary, |rating| rating.shifted(by)))),
            None => typed,
        }
    }

    /// Draws a number's field with `unit` before it, and returns the number, whether or not it has changed.
    pub fn number(&self, ui: &mut Ui, name: &str, unit: &str, value: i16, range: RangeInclusive<i16>) -> i16 {
        self.before_value(ui, unit, &value.to_string());
        let typed = self.value(ui, name, "", &value.to_string(), |text| read_number(text, range.clone()));
        match self.steps(ui, name) {
            Some(by) => value.saturating_add(by).clamp(*range.start(), *range.end()),
            None => typed.unwrap_or(value),
        }
    }

    fn button(&self, ui: &mut Ui, sign: &str, name: &str) -> egui::Response {
        let left = self.rest.right();
        let mut cell = Self::cell(ui, Rect::from_x_y_ranges(left..=left + MENU_BUTTON_WIDTH, self.value.y_range()));
        cell.set_opacity(f32::from(self.is_lit));
        icon(&mut cell, sign, name)
    }

    /// Draws the ••• button, which opens a menu of `contents`. `what` names the row for screen readers.
    pub fn more(&self, ui: &mut Ui, what: &str, contents: impl FnOnce(&mut Ui)) {
        menu(&self.button(ui, "•••", &format!("More for {what}")), contents);
    }

    /// Draws the remove button, and returns whether it was clicked.
    pub fn remove(&self, ui: &mut Ui, what: &str) -> bool {
        self.button(ui, "×", &format!("Remove {what}")).clicked()
    }
}
