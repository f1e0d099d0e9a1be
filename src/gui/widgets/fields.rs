//! Text and number fields.
//!
//! A field returns each valid change as it is typed, so that nothing typed is ever unsaved. The time from when a field
//! gains the focus until it loses the focus is called a visit. The window uses [`take_typing`] to join all the changes
//! of one visit into one step of undo.
//!
//! In every function here, `name` is the field's accessible name, and `hint` is shown while the field is empty.

use std::ops::RangeInclusive;

use egui::{Id, Key, Margin, Response, Stroke, StrokeKind, TextEdit, Ui, vec2};

use super::{error_label, icon};
use crate::gui::theme::{self, palette};
use crate::limits;
use crate::refusal::Result;
use crate::sheet::rating::MasteryMark;
use crate::sheet::{Rating, Scale};

const MARGIN: Margin = Margin::symmetric(8, 5);

/// What is in a field while it has the focus, which may not be valid yet.
#[derive(Clone)]
struct Draft {
    text: String,
    /// Identifies this visit to the field.
    visit: Id,
}

/// If typing in a field made a change in this frame, returns the id of that visit to the field, and forgets it.
pub fn take_typing(ctx: &egui::Context) -> Option<Id> {
    ctx.data_mut(|data| data.remove_temp::<Option<Id>>(Id::unique("typing"))).flatten()
}

/// Whether a field gave up the focus in this frame. A dialog asks this so that the Enter which ended an edit does not
/// also press its main button.
pub fn just_left_a_field(ctx: &egui::Context) -> bool {
    ctx.data(|data| data.get_temp::<u64>(Id::unique("left a field"))) == Some(ctx.cumulative_pass_nr())
}

/// Drops the focus if it is in a field, whose draft would otherwise hide what undo brings back.
pub fn leave_field(ctx: &egui::Context) {
    if let Some(id) = ctx.memory(|memory| memory.focused())
        && ctx.data(|data| data.get_temp::<Draft>(id).is_some())
    {
        ctx.memory_mut(|memory| memory.surrender_focus(id));
    }
}

/// Draws the text box that `edit` builds. It shows `value`, or the draft while it has the focus. When the text changes
/// and `read` accepts it, returns what was read. Text that `read` refuses gets a red outline, and a tooltip with the
/// reason.
fn validated_field<T>(
    ui: &mut Ui,
    name: &str,
    value: &str,
    edit: impl FnOnce(&mut String) -> TextEdit<'_>,
    read: impl Fn(&str) -> Result<T>,
) -> Option<T> {
    let id = ui.make_persistent_id(name);
    let draft = ui.data(|data| data.get_temp::<Draft>(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut draft =
        draft.unwrap_or_else(|| Draft { text: value.into(), visit: id.with(ui.ctx().cumulative_pass_nr()) });
    let response = ui.add(edit(&mut draft.text).id(id).margin(MARGIN)).accessible_name(name);
    if response.lost_focus() {
        let pass = ui.ctx().cumulative_pass_nr();
        ui.data_mut(|data| data.insert_temp(Id::unique("left a field"), pass));
    }
    if !response.has_focus() {
        ui.data_mut(|data| data.remove::<Draft>(id));
        return None;
    }
    ui.data_mut(|data| data.insert_temp(id, draft.clone()));
    match read(&draft.text) {
        Ok(new_value) if response.changed() => {
            ui.data_mut(|data| data.insert_temp(Id::unique("typing"), Some(draft.visit)));
            return Some(new_value);
        }
        Err(cause) if draft.text != value => {
            ui.painter().rect_stroke(
                response.rect,
                theme::RADIUS_BUTTON,
                Stroke::new(theme::MEDIUM, palette(ui).bad),
                StrokeKind::Inside,
            );
            egui::Tooltip::for_widget(&response).show(|ui| error_label(ui, &cause.0));
        }
        _ => {}
    }
    None
}

/// Draws a one-line field, and returns the value that `read` makes of its text when that changes. If `read` refuses the
/// text, the field shows why, and nothing is returned.
pub fn parsed<T>(
    ui: &mut Ui,
    name: &str,
    hint: &str,
    width: f32,
    value: &str,
    read: impl Fn(&str) -> Result<T>,
) -> Option<T> {
    validated_field(ui, name, value, |text| single_line_edit(text, hint, width), read)
}

/// Works like [`parsed`], with the text aligned to the right edge of the space.
pub fn parsed_right<T>(
    ui: &mut Ui,
    name: &str,
    hint: &str,
    value: &str,
    read: impl Fn(&str) -> Result<T>,
) -> Option<T> {
    let width = ui.available_width();
    validated_field(ui, name, value, |text| single_line_edit(text, hint, width).align(egui::Align2::RIGHT_CENTER), read)
}

fn single_line_edit<'a>(text: &'a mut String, hint: &str, width: f32) -> TextEdit<'a> {
    TextEdit::singleline(text)
        .hint_text(hint.to_owned())
        .desired_width(width)
        .min_size(vec2(0.0, theme::CONTROL_HEIGHT))
        .align(egui::Align2::LEFT_CENTER)
}

/// A field for a name or a short phrase.
pub fn field(ui: &mut Ui, name: &str, hint: &str, width: f32, value: &str) -> Option<String> {
    parsed(ui, name, hint, width, value, |text| limits::name("this", text).map(|()| text.trim().into()))
}

/// A text area for notes, which starts three rows high.
pub fn notes(ui: &mut Ui, name: &str, hint: &str, value: &str) -> Option<String> {
    paragraphs(ui, name, hint, value, 3)
}

/// A text area that starts `rows` high, and grows with its text.
pub fn paragraphs(ui: &mut Ui, name: &str, hint: &str, value: &str, rows: usize) -> Option<String> {
    let read = |text: &str| limits::text("notes", text).map(|()| text.into());
    validated_field(
        ui,
        name,
        value,
        |text| TextEdit::multiline(text).hint_text(hint.to_owned()).desired_width(f32::INFINITY).desired_rows(rows),
        read,
    )
}

/// Sets the letter with which every field writes a mastery. A mastery is 20 points of a d20 rating, so 30 is written as
/// `10W` or `10M`.
pub fn set_mastery_mark(ui: &Ui, mark: MasteryMark) {
    ui.data_mut(|data| data.insert_temp(Id::unique("mastery mark"), mark));
}

/// Writes a rating with the letter that [`set_mastery_mark`] last set.
pub fn rating_text(ui: &Ui, rating: Rating) -> String {
    rating.written(ui.data(|data| data.get_temp(Id::unique("mastery mark"))).unwrap_or_default())
}

/// Reads a typed rating. An empty field means no rating.
pub(super) fn read_rating(scale: Scale, text: &str) -> Result<Option<Rating>> {
    if text.trim().is_empty() { Ok(None) } else { Rating::read_on(scale, text).map(Some) }
}

/// A field for a rating, which can be typed or stepped. Returns `Some(None)` when it is cleared.
pub fn rating(ui: &mut Ui, name: &str, scale: Scale, value: Option<Rating>) -> Option<Option<Rating>> {
    let stepped = |by| value.map(|rating| rating.shifted(by)).or(scale.ordinary());
    let read = |text: &str| read_rating(scale, text);
    let shown = value.map(|rating| rating_text(ui, rating)).unwrap_or_default();
    let width = if scale.is_in_words() { 84.0 } else { 58.0 };
    with_step_buttons(ui, name, stepped, |ui| parsed(ui, name, "none", width, &shown, read))
}

/// A field for a number, which can be typed or stepped.
pub fn stepper(ui: &mut Ui, name: &str, value: i16, range: RangeInclusive<i16>) -> Option<i16> {
    let stepped = |by: i16| value.saturating_add(by).clamp(*range.start(), *range.end());
    let read = |text: &str| crate::rules::options::read_number(text, range.clone());
    with_step_buttons(ui, name, stepped, |ui| parsed(ui, name, "", 44.0, &value.to_string(), read))
        .filter(|&new| new != value)
}

/// Draws `field` between a − and a + button, and returns the new value from whichever was used. `stepped` gives the
/// value after a step of −1 or +1.
fn with_step_buttons<T>(
    ui: &mut Ui,
    name: &str,
    stepped: impl Fn(i16) -> T,
    field: impl FnOnce(&mut Ui) -> Option<T>,
) -> Option<T> {
    let mut steps = [("−", "Lower", -1), ("+", "Raise", 1)];
    if ui.layout().prefer_right_to_left() {
        steps.reverse();
    }
    let step_button = |ui: &mut Ui, (sign, verb, by): (&str, &str, i16)| {
        let is_clicked = icon(ui, sign, &format!("{verb} {name}")).clicked();
        if is_clicked { Some(stepped(by)) } else { None }
    };
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 0.0);
    let from_first_button = step_button(ui, steps[0]);
    let typed = field(ui);
    ui.spacing_mut().item_spacing.x = gap;
    let from_second_button = step_button(ui, steps[1]);
    from_second_button.or(from_first_button).or(typed)
}

/// A field whose text takes effect only when Enter is pressed, such as a line that describes a new character. If the
/// line is refused, the text stays and the reason is shown under it.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub text: String,
    pub error: Option<String>,
}

impl Line {
    /// Draws the field, and returns its response and whether Enter was pressed. The field keeps the focus for the next
    /// line.
    pub fn ui(&mut self, ui: &mut Ui, name: &str, hint: &str, width: f32) -> (Response, bool) {
        let id = ui.make_persistent_id(name);
        let edit = single_line_edit(&mut self.text, hint, width)
            .id(id)
            .margin(MARGIN)
            .font(theme::regular(theme::BODY))
            .return_key(None);
        let response = ui.add(edit).accessible_name(name);
        if response.changed() {
            self.error = None;
        }
        let entered =
            response.has_focus() && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
        (response, entered)
    }

    /// Draws a field that takes the focus when nothing else has it, as the first field of a dialog does. Returns
    /// whether Enter was pressed.
    pub fn focused_ui(&mut self, ui: &mut Ui, name: &str, hint: &str) -> bool {
        let (response, entered) = self.ui(ui, name, hint, ui.available_width());
        if ui.memory(|memory| memory.focused().is_none()) && !egui::Popup::is_any_open(ui.ctx()) {
            response.request_focus();
        }
        entered
    }

    /// Takes the outcome of acting on the line. On success, clears the line and returns the value. Otherwise keeps the
    /// text, and records why it was refused.
    pub fn settle<T>(&mut self, outcome: Result<T>) -> Option<T> {
        match outcome {
            Ok(value) => {
                self.error = None;
                self.text.clear();
                Some(value)
            }
            Err(cause) => {
                self.error = Some(cause.0);
                None
            }
        }
    }

    pub fn error_ui(&self, ui: &mut Ui) {
        if let Some(error) = &self.error {
            error_label(ui, error);
        }
    }
}
