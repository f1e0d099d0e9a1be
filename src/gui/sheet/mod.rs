//! The character sheet, beside whatever view is open.

mod abilities;
mod standing;
mod traits;

use egui::{Sense, Stroke, Ui, vec2};

use super::app_data::AppData;
use super::command::{Command, Commands, LibraryRequest, Subject};
use super::theme::{self, palette};
use super::widgets;
use crate::encounter::{Input, Order};
use crate::limits;
use crate::rules::{Preset, Rules};
use crate::sheet::{Category, Scale, Sheet};

pub struct SheetView {
    pub subject: Subject,
    search: widgets::Line,
    /// The rules that a roster sheet is shown for, if not the encounter's.
    shown_for: Option<Preset>,
}

impl SheetView {
    pub fn new(subject: Subject) -> Self {
        Self { subject, search: widgets::Line::default(), shown_for: None }
    }

    pub fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let original = match self.subject {
            Subject::Member(id) => data.doc.state().cast.get(id.index()).map(|member| Sheet::clone(&member.sheet)),
            Subject::Copies(id) => {
                let first =
                    data.doc.encounter().setup().cast.get(id.index()).filter(|_| !data.doc.encounter().has_begun());
                first.map(|first| Sheet { name: first.sheet.kind().0.into(), ..Sheet::clone(&first.sheet) })
            }
            Subject::Roster(entry) => data.library.editor.entry(entry).map(|entry| entry.sheet.clone()),
        };
        let Some(original) = original else { return out.send(Command::Sheet(None)) };
        let mut sheet = original.clone();
        ui.push_id(self.subject, |ui| {
            name_ui(ui, &mut sheet, out);
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.set_width(ui.available_width() - 6.0);
                self.body(ui, data, &mut sheet, out);
            });
        });
        match self.subject {
            _ if sheet == original => {}
            Subject::Member(id) => out.send(Command::arrange(Input::Edit(id, sheet.into()))),
            Subject::Copies(id) => {
                let edit = |id| {
                    Input::Edit(
                        id,
                        Sheet { name: data.doc.state().sheet(id).numbered(&sheet.name), ..sheet.clone() }.into(),
                    )
                };
                out.send(Order::Arrange(data.doc.encounter().setup().copies_of(id).into_iter().map(edit).collect()));
            }
            Subject::Roster(id) => out.0.extend(
                data.library.editor.entry(id).map(|entry| super::roster::edited(entry, |entry| entry.sheet = sheet)),
            ),
        }
    }

    fn body(&mut self, ui: &mut Ui, data: AppData<'_>, sheet: &mut Sheet, out: &mut Commands) {
        let state = data.doc.state();
        let shown_for = self.shown_for.map(Rules::new);
        let rules = shown_for.as_ref().unwrap_or(&state.rules);
        let member = match self.subject {
            Subject::Member(id) => {
                ui.push_id("standing", |ui| standing::ui(ui, data.doc, id, out));
                Some(id)
            }
            Subject::Copies(id) => {
                widgets::card(ui, |ui| {
                    widgets::caption(
                        ui,
                        format!("Changes go to all {} copies.", data.doc.encounter().setup().copies_of(id).len()),
                    );
                    let points = widgets::form_row(ui, "Points each", |ui| {
                        widgets::stepper(ui, "points", sheet.points.into(), limits::TALLY)
                    });
                    sheet.points = points.map_or(sheet.points, |points| points as u8);
                });
                Some(id)
            }
            Subject::Roster(entry) => {
                ui.push_id("entry", |ui| super::roster::entry_ui(ui, data.library, entry, out));
                let chosen = Some(rules.scale() as usize);
                let picked = ui.horizontal(|ui| widgets::segments(ui, &Scale::NAMES, chosen)).inner;
                self.shown_for = picked.map(|index| Preset::reading(Scale::ALL[index])).or(self.shown_for);
                None
            }
        };
        ui.push_id("abilities", |ui| abilities::ui(ui, sheet, rules, &mut self.search));
        if rules.scale() != Scale::Unrated {
            let in_play = member.filter(|_| data.doc.encounter().has_begun()).map(|id| (state, id));
            ui.push_id("followers", |ui| traits::followers_ui(ui, sheet, rules, in_play, out));
        }
        if rules.fight().is_some() {
            ui.push_id("traits", |ui| traits::ui(ui, sheet, rules));
        }
        if rules.has_boons() || !sheet.banes.is_empty() {
            phrases_ui(ui, "Banes", "bane", &mut sheet.banes);
        }
        phrases_ui(ui, "Lasting effects", "lasting effect", &mut sheet.effects);
        let is_clicked =
            |category: &Category| ui.button(format!("{} is downgraded: undo the harm", category.name())).clicked();
        if let Some(index) = sheet.downgraded.iter().position(is_clicked) {
            sheet.downgraded.remove(index);
        }
        widgets::section(ui, "Notes");
        if let Some(notes) = widgets::notes(ui, "Notes on the sheet", "Only the GM sees these.", &sheet.notes) {
            sheet.notes = notes;
        }
        colours_ui(ui, sheet);
        let alias = |ui: &mut Ui| {
            widgets::field(ui, "Name for the players", "Hooded figure…", ui.available_width(), &sheet.alias)
        };
        if let Some(alias) = widgets::form_row(ui, "Players call it", alias) {
            sheet.alias = alias.trim().into();
        }
        if let Some(id) = member {
            sheet.hidden = widgets::toggle(ui, "Hidden from the players", sheet.hidden).unwrap_or(sheet.hidden);
            if sheet.hidden && rules.fight().is_some() {
                let revealed = widgets::toggle(ui, "Revealed when it first acts", sheet.is_revealed_by_acting);
                sheet.is_revealed_by_acting = revealed.unwrap_or(sheet.is_revealed_by_acting);
            }
            ui.horizontal_wrapped(|ui| {
                let is_linked = data.library.roster().source(sheet).is_some();
                if is_linked {
                    out.on(&ui.button("Update the roster"), LibraryRequest::Keep { who: id, update: true });
                }
                let label = if is_linked { "Save as a new entry" } else { "Save to the roster" };
                out.on(&ui.button(label), LibraryRequest::Keep { who: id, update: false });
            });
        }
        ui.add_space(theme::GAP_L);
    }
}

fn name_ui(ui: &mut Ui, sheet: &mut Sheet, out: &mut Commands) {
    let name = |ui: &mut Ui, _: &mut Commands| {
        ui.style_mut().override_font_id = Some(theme::bold(theme::HEADING));
        let read = |text: &str| {
            require!(!text.trim().is_empty(), "a sheet needs a name");
            limits::name("a name", text).map(|()| text.trim().to_owned())
        };
        if let Some(name) = widgets::parsed(ui, "Name on the sheet", "Name", ui.available_width(), &sheet.name, read) {
            sheet.name = name;
        }
    };
    widgets::left_and_right(ui, out, name, |ui, out| {
        out.on(&widgets::icon(ui, "×", "Close the sheet"), Command::Sheet(None))
    });
}

fn colours_ui(ui: &mut Ui, sheet: &mut Sheet) {
    let colours = palette(ui);
    widgets::form_row(ui, "Colour", |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let swatches = theme::SWATCH_NAMES
            .iter()
            .enumerate()
            .map(|(index, name)| (*name, Some(theme::swatch(index)), colours.sides[index]));
        for (name, colour, shade) in [("The side's colour", None, colours.panel)].into_iter().chain(swatches) {
            let (rect, _) = ui.allocate_exact_size(vec2(21.0, 22.0), Sense::hover());
            let edge = if colour.is_none() { colours.quiet } else { shade };
            ui.painter().circle(rect.center(), 7.0, shade, Stroke::new(theme::THIN, edge));
            if sheet.colour == colour {
                ui.painter().circle_stroke(rect.center(), 10.0, Stroke::new(theme::MEDIUM, colours.text));
            }
            if widgets::hotspot(ui, rect, name, || name.into()).on_hover_text(name).clicked() {
                sheet.colour = colour;
            }
        }
    });
}

/// A heading with a button that adds to the list under it. Says whether it was clicked.
fn list_heading(ui: &mut Ui, title: &str, what: &str) -> bool {
    let mut clicked = false;
    let heading = |ui: &mut Ui, _: &mut bool| drop(ui.label(widgets::section_title(ui, title)));
    widgets::left_and_right(ui, &mut clicked, heading, |ui, clicked| {
        *clicked = widgets::quiet(ui, "+ Add").accessible_name(format!("Add {what}")).clicked()
    });
    ui.add_space(-theme::GAP_S);
    clicked
}

fn phrases_ui(ui: &mut Ui, title: &str, what: &str, phrases: &mut Vec<String>) {
    if list_heading(ui, title, &format!("a {what}")) {
        phrases.push(format!("a {what}"));
    }
    let mut removed = None;
    for (index, phrase) in phrases.iter_mut().enumerate() {
        let name = format!("{what} {}", index + 1);
        let field = |ui: &mut Ui, _: &mut _| {
            if let Some(text) = widgets::field(ui, &name, what, ui.available_width(), phrase) {
                *phrase = text;
            }
        };
        widgets::left_and_right(ui, &mut removed, field, |ui, removed| {
            *removed = widgets::icon(ui, "×", &format!("Remove {name}")).clicked().then_some(index).or(*removed)
        });
    }
    removed.map(|index| phrases.remove(index));
}
