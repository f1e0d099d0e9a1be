//! What the parts of a sheet share while it is edited: the sheet, its rules, and the line that adds to a list.

use super::parts::Part;
use egui::Ui;

use crate::gui::theme;
use crate::gui::widgets::{self, InPlaceRow, Line};
use crate::refusal::Result;
use crate::rules::Rules;
use crate::sheet::{Scale, Sheet};

/// The open field in which the GM types a new item for one of the sheet's lists. Only one is open at a time.
pub struct Adding {
    /// The words for what is being added, such as "an ability". They also identify the list.
    what: String,
    line: Line,
    /// Whether the field has just been opened, and still has to be given the focus.
    wants_focus: bool,
}

pub struct Editor<'a> {
    pub sheet: &'a mut Sheet,
    pub rules: &'a Rules,
    pub adding: &'a mut Option<Adding>,
    /// The optional parts that are shown. A part that is emptied stays until the sheet is closed, so that it does not
    /// vanish while the GM is editing it.
    pub parts: &'a mut Vec<Part>,
}

impl Editor<'_> {
    /// Whether `part` is shown. If the sheet has anything in the part, this also adds it to `parts`.
    pub fn shows(&mut self, part: Part) -> bool {
        if part.is_on(self.sheet, self.rules.scale()) && !self.parts.contains(&part) {
            self.parts.push(part);
        }
        part.suits(self.rules) && self.parts.contains(&part)
    }

    /// Draws the menu that adds any of the parts that are not shown yet.
    pub fn more_parts_ui(&mut self, ui: &mut Ui) {
        let button = ui.button("+ Gear, followers, traits…").accessible_name("Add to the sheet");
        widgets::menu(&button, |ui| {
            for part in Part::CARDS.into_iter().chain(Part::TRAITS) {
                if part.suits(self.rules) && !self.shows(part) && ui.button(part.label()).clicked() {
                    self.parts.push(part);
                    if let Some(switch) = part.switch(self.sheet) {
                        *switch = true;
                    }
                }
            }
        });
    }

    /// Draws the button that opens or closes the line for adding `what`.
    pub fn add_button(&mut self, ui: &mut Ui, label: &str, what: &str) {
        if widgets::quiet(ui, label).accessible_name(format!("Add {what}")).clicked() {
            let is_open = self.adding.as_ref().is_some_and(|adding| adding.what == what);
            *self.adding = if is_open {
                None
            } else {
                Some(Adding { what: what.into(), line: Line::default(), wants_focus: true })
            };
        }
    }

    /// Draws a list's title, with the button for adding `what` to the list.
    pub fn heading(&mut self, ui: &mut Ui, title: &str, what: &str) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let title = |ui: &mut Ui, _: &mut Self| {
            ui.label(widgets::section_title(ui, title));
        };
        widgets::left_and_right(ui, self, title, |ui, editor| editor.add_button(ui, "+ Add", what));
    }

    /// Draws the line for adding `what`, if it is open. Enter adds the item and leaves the line open for the next;
    /// Enter on an empty line closes it.
    pub fn add_line(&mut self, ui: &mut Ui, what: &str, hint: &str, add: impl FnOnce(&mut Sheet, &str) -> Result<()>) {
        let Some(Adding { line, wants_focus, .. }) = self.adding.as_mut().filter(|adding| adding.what == what) else {
            return;
        };
        ui.add_space(theme::GAP_M);
        let mut entered = false;
        let mut clicked = false;
        let field = |ui: &mut Ui, _: &mut ()| {
            let response;
            (response, entered) = line.ui(ui, &format!("New: {what}"), hint, ui.available_width());
            if *wants_focus {
                // The click that opened the line counts as a click outside it, and may take the focus away again in
                // this frame.
                *wants_focus = ui.input(|input| input.pointer.any_click());
                ui.ctx().request_repaint();
                response.request_focus();
                response.scroll_to_me(None);
            }
        };
        widgets::left_and_right(ui, &mut (), field, |ui, _| {
            clicked = ui.button("Add").accessible_name("Add it to the sheet").clicked()
        });
        line.error_ui(ui);
        if (entered || clicked) && line.text.trim().is_empty() {
            *self.adding = None;
        } else if entered || clicked {
            let mut sheet = self.sheet.clone();
            let added = add(&mut sheet, line.text.trim()).and_then(|()| sheet.check(Scale::Unrated));
            if line.settle(added).is_some() {
                *self.sheet = sheet;
            }
        }
    }

    /// Draws an editable list of short texts, such as lasting effects. `what` is the noun for one of them.
    pub fn phrases(&mut self, ui: &mut Ui, title: &str, what: &str, list: fn(&mut Sheet) -> &mut Vec<String>) {
        let with_article = format!("a {what}");
        self.heading(ui, title, &with_article);
        let mut number = 0;
        list(self.sheet).retain_mut(|phrase| {
            number += 1;
            let mut row = InPlaceRow::new(ui, 0.0);
            let name = format!("{what} {number}");
            if let Some(text) = row.name(ui, &name, what, phrase) {
                *phrase = text;
            }
            !row.remove(ui, &name)
        });
        self.add_line(ui, &with_article, &crate::words::capitalised(&with_article), |sheet, text| {
            list(sheet).push(text.into());
            Ok(())
        });
    }
}
