//! The character sheet, beside whatever view is open.

mod abilities;
mod standing;
mod traits;

use egui::{Sense, Stroke, Ui, vec2};

use super::change::Change;
use super::command::{Command, Out, Request, Subject};
use super::room::Room;
use super::theme::{self, palette};
use super::widgets::{self, steady};
use crate::limits;
use crate::rules::{Preset, Rules};
use crate::sheet::{Scale, Sheet};

pub struct SheetView {
    pub subject: Subject,
    search: widgets::Line,
    /// The rules that a roster sheet is shown for, if not the encounter's.
    lens: Option<Preset>,
}

impl SheetView {
    pub fn new(subject: Subject) -> Self {
        Self { subject, search: widgets::Line::default(), lens: None }
    }

    pub fn ui(&mut self, ui: &mut Ui, room: Room<'_>, out: &mut Out) {
        let original = match self.subject {
            Subject::Member(id) => room.desk.state().cast.get(id.index()).map(|member| Sheet::clone(&member.sheet)),
            Subject::Roster(entry) => room.shelf.entry(entry).map(|entry| entry.sheet.clone()),
        };
        let Some(original) = original else { return out.send(Command::Sheet(None)) };
        let mut sheet = original.clone();
        ui.push_id(self.subject, |ui| {
            name_ui(ui, &mut sheet, out);
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.set_width(ui.available_width() - 6.0);
                self.body(ui, room, &mut sheet, out);
            });
        });
        match self.subject {
            _ if sheet == original => {}
            Subject::Member(id) => out.send(Change::Sheet(id, Box::new(sheet))),
            Subject::Roster(id) => out
                .0
                .extend(room.shelf.entry(id).map(|entry| super::roster::edited(entry, |entry| entry.sheet = sheet))),
        }
    }

    fn body(&mut self, ui: &mut Ui, room: Room<'_>, sheet: &mut Sheet, out: &mut Out) {
        let state = room.desk.state();
        let lens = self.lens.map(Rules::new);
        let rules = lens.as_ref().unwrap_or(&state.rules);
        let member = match self.subject {
            Subject::Member(id) => {
                steady(ui, "standing", |ui| standing::ui(ui, room.desk, id, out));
                Some(id)
            }
            Subject::Roster(entry) => {
                steady(ui, "entry", |ui| super::roster::entry_ui(ui, room.shelf, entry, out));
                let lenses = [Preset::Ride, Preset::Chain, Preset::Chase, Preset::Coins];
                let picked = ui
                    .horizontal(|ui| {
                        widgets::segments(ui, &["Fudge", "d20", "Pools", "Coins"], Some(rules.scale() as usize))
                    })
                    .inner;
                self.lens = picked.map(|index| lenses[index]).or(self.lens);
                None
            }
        };
        steady(ui, "abilities", |ui| abilities::ui(ui, sheet, rules, &mut self.search));
        if rules.scale() != Scale::Unrated {
            let in_play = member.filter(|_| room.desk.encounter().has_begun()).map(|id| (state, id));
            steady(ui, "followers", |ui| traits::followers_ui(ui, sheet, rules, in_play, out));
        }
        if rules.fight().is_some() {
            steady(ui, "traits", |ui| traits::ui(ui, sheet, rules));
        }
        if rules.scale() == Scale::Pool || !sheet.banes.is_empty() {
            phrases_ui(ui, "Banes", "bane", &mut sheet.banes);
        }
        phrases_ui(ui, "Lasting effects", "lasting effect", &mut sheet.effects);
        if let Some(index) = sheet
            .downgraded
            .iter()
            .position(|category| ui.button(format!("{} is downgraded: undo the harm", category.name())).clicked())
        {
            sheet.downgraded.remove(index);
        }
        widgets::section(ui, "Notes");
        if let Some(notes) = widgets::notes(ui, "Notes on the sheet", "Only the GM sees these.", &sheet.notes) {
            sheet.notes = notes;
        }
        colours_ui(ui, sheet);
        if let Some(id) = member {
            sheet.hidden = widgets::toggle(ui, "Hidden from the players", sheet.hidden).unwrap_or(sheet.hidden);
            ui.horizontal_wrapped(|ui| {
                let is_linked = room.shelf.roster().source(sheet).is_some();
                if is_linked {
                    out.on(&ui.button("Update the roster"), Command::Shelf(Request::Keep { who: id, update: true }));
                }
                out.on(
                    &ui.button(if is_linked { "Save as a new entry" } else { "Save to the roster" }),
                    Command::Shelf(Request::Keep { who: id, update: false }),
                );
            });
        }
        ui.add_space(8.0);
    }
}

fn name_ui(ui: &mut Ui, sheet: &mut Sheet, out: &mut Out) {
    let name = |ui: &mut Ui, _: &mut Out| {
        ui.style_mut().override_font_id = Some(theme::bold(17.0));
        let read = |text: &str| {
            require!(!text.trim().is_empty(), "a sheet needs a name");
            limits::name("a name", text).map(|()| text.trim().to_owned())
        };
        if let Some(name) = widgets::parsed(ui, "Name on the sheet", "Name", ui.available_width(), &sheet.name, read) {
            sheet.name = name;
        }
    };
    widgets::ends(ui, out, name, |ui, out| out.on(&widgets::icon(ui, "×", "Close the sheet"), Command::Sheet(None)));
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
            ui.painter().circle(
                rect.center(),
                7.0,
                shade,
                Stroke::new(1.0, if colour.is_none() { colours.quiet } else { shade }),
            );
            if sheet.colour == colour {
                ui.painter().circle_stroke(rect.center(), 10.0, Stroke::new(1.5, colours.text));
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
    widgets::ends(ui, &mut clicked, heading, |ui, clicked| {
        *clicked = widgets::quiet(ui, "+ Add").accessible_name(format!("Add {what}")).clicked()
    });
    ui.add_space(-4.0);
    clicked
}

fn phrases_ui(ui: &mut Ui, title: &str, what: &str, phrases: &mut Vec<String>) {
    if list_heading(ui, title, &format!("a {what}")) {
        phrases.push(format!("a {what}"));
    }
    let mut struck = None;
    for (index, phrase) in phrases.iter_mut().enumerate() {
        let name = format!("{what} {}", index + 1);
        let field = |ui: &mut Ui, _: &mut _| {
            if let Some(text) = widgets::field(ui, &name, what, ui.available_width(), phrase) {
                *phrase = text;
            }
        };
        widgets::ends(ui, &mut struck, field, |ui, struck| {
            *struck = widgets::icon(ui, "×", &format!("Remove {name}")).clicked().then_some(index).or(*struck)
        });
    }
    struck.map(|index| phrases.remove(index));
}
