//! The character sheet: a full page or, beside a fight, its short form. Both are made of the same parts.

mod abilities;
mod details;
mod editor;
mod followers;
mod gear;
mod header;
mod kept;
mod parts;
mod sections;
mod standing;
mod traits;

use crate::report::phrases::points_title;
use editor::{Adding, Editor};
use egui::Ui;
use parts::Part;

use super::app_data::AppData;
use super::command::{Command, Commands, Subject};
use super::theme::{self, palette};
use super::widgets;
use crate::encounter::{Input, Order};
use crate::limits;
use crate::rules::fighter::{Id, Side};
use crate::rules::{Preset, Rules};
use crate::sheet::{Portrait, Scale, Sheet};

pub struct SheetView {
    /// Whose sheet is shown.
    pub subject: Subject,
    /// The subject that the sheet was opened on, which gives its fields their ids. Typing into a ready-made entry
    /// changes `subject` to the GM's own copy, and the field must keep the focus when it does.
    opened_on: Subject,
    /// Whether the GM has asked for the whole page during a fight.
    pub wants_page: bool,
    /// A portrait that has been read from a file, and goes on the sheet in the next frame.
    pub new_portrait: Option<Portrait>,
    search: widgets::Line,
    adding: Option<Adding>,
    /// The optional parts of the sheet that are shown.
    parts: Vec<Part>,
    /// The rules that a roster sheet is shown for, if not the encounter's.
    shown_for: Option<Preset>,
}

impl SheetView {
    pub fn new(subject: Subject) -> Self {
        Self {
            subject,
            opened_on: subject,
            wants_page: false,
            new_portrait: None,
            search: widgets::Line::default(),
            adding: None,
            parts: Vec::new(),
            shown_for: None,
        }
    }

    /// Closes the line that adds to a list. Returns false if no such line was open.
    pub fn stop_adding(&mut self) -> bool {
        self.adding.take().is_some()
    }

    /// The sheet being shown, or `None` if its subject no longer exists.
    pub fn sheet(&self, data: AppData<'_>) -> Option<Sheet> {
        match self.subject {
            Subject::Member(id) => data.doc.state().cast.get(id.index()).map(|member| Sheet::clone(&member.sheet)),
            Subject::Copies(id) => {
                let first =
                    data.doc.encounter().setup().cast.get(id.index()).filter(|_| !data.doc.encounter().has_begun());
                first.map(|first| Sheet { name: first.sheet.base_name().into(), ..Sheet::clone(&first.sheet) })
            }
            Subject::Roster(entry) => data.library.roster().entry(entry).map(|entry| entry.sheet.clone()),
            Subject::Character(id) => data.campaign()?.character(id).map(|character| character.sheet().clone()),
        }
    }

    pub fn rules(&self, data: AppData<'_>) -> Rules {
        self.shown_for.map_or_else(|| data.rules().clone(), Rules::new)
    }

    /// Draws the sheet, as a full page if `is_page` and otherwise in its short form. The controls edit a copy of the
    /// sheet, and any difference from the original is then sent as a command.
    pub fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, is_page: bool, out: &mut Commands) {
        let Some(original) = self.sheet(data) else { return out.send(Command::Sheet(None)) };
        let mut sheet = original.clone();
        let rules = self.rules(data);
        let mut adding = self.adding.take();
        let mut parts = std::mem::take(&mut self.parts);
        if let Some(portrait) = self.new_portrait.take() {
            sheet.portrait = Some(portrait);
        }
        let editor = &mut Editor { sheet: &mut sheet, rules: &rules, adding: &mut adding, parts: &mut parts };
        ui.push_id(self.opened_on, |ui| {
            if is_page { self.page(ui, editor, data, out) } else { self.short_form(ui, editor, data, out) }
        });
        self.adding = adding;
        self.parts = parts;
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
            Subject::Character(id) => out.edit_campaign(&format!("{}'s sheet", original.name), move |campaign| {
                let night = campaign.tonight();
                campaign.character_mut(id)?.edit(night, |stored| *stored = sheet)
            }),
            Subject::Roster(id) => {
                if let Some(entry) = data.library.roster().entry(id) {
                    out.send(super::roster::edited(entry, |entry| entry.sheet = sheet));
                }
            }
        }
    }

    /// The id of the sheet's owner in the encounter, if the sheet belongs to the encounter.
    fn member(&self) -> Option<Id> {
        if let Subject::Member(id) | Subject::Copies(id) = self.subject { Some(id) } else { None }
    }

    fn page(&mut self, ui: &mut Ui, editor: &mut Editor<'_>, data: AppData<'_>, out: &mut Commands) {
        let colours = palette(ui);
        let member = self.member();
        let custom_colour = editor.sheet.colour.map(|[red, green, blue]| egui::Color32::from_rgb(red, green, blue));
        let colour =
            member.map(|id| colours.of_member(data.doc.state(), id)).or(custom_colour).unwrap_or(colours.side(Side(0)));
        let mut column = |ui: &mut Ui, editor: &mut Editor<'_>, column: usize, out: &mut Commands| match column {
            0 => {
                sections::rated_cards(ui, editor);
                sections::add_ui(ui, editor);
            }
            1 => {
                if editor.shows(Part::Gear) {
                    ui.push_id("gear", |ui| widgets::card(ui, |ui| gear::ui(ui, editor)));
                }
                sections::other_cards(ui, editor);
                if traits::has_any(editor) {
                    ui.push_id("traits", |ui| widgets::card(ui, |ui| traits::ui(ui, editor)));
                }
                if editor.shows(Part::AtTheTable) {
                    ui.push_id("table", |ui| widgets::card(ui, |ui| details::table_ui(ui, editor, member)));
                }
                ui.push_id("buttons", |ui| details::buttons_ui(ui, editor, data, member, out));
            }
            _ => {
                ui.push_id("standing", |ui| self.standing_ui(ui, editor, data, out));
                if editor.shows(Part::Followers) {
                    widgets::card(ui, |ui| self.followers_ui(ui, editor, data, out));
                }
                let id = if let Subject::Character(id) = self.subject {
                    Some(id)
                } else {
                    editor.sheet.character.map(|link| link.id)
                };
                if let Some(campaign) = data.campaign()
                    && let Some(id) = id
                    && let Some(character) = campaign.character(id)
                {
                    widgets::card(ui, |ui| kept::history_ui(ui, campaign, character, out));
                }
                if editor.shows(Part::Effects) {
                    widgets::card(ui, |ui| details::effects_ui(ui, editor));
                }
                widgets::card(ui, |ui| details::notes_ui(ui, editor.sheet));
            }
        };
        widgets::scroll_area("page").show(ui, |ui| {
            let spare = (ui.available_width() - theme::PAGE_WIDTH).max(0.0) / 2.0;
            ui.scope_builder(
                egui::UiBuilder::new().max_rect(ui.available_rect_before_wrap().shrink2(egui::vec2(spare, 0.0))),
                |ui| {
                    ui.spacing_mut().item_spacing.y = theme::GAP_XL;
                    widgets::card(ui, |ui| header::ui(ui, editor.sheet, colour, out));
                    // The page has three columns of content. With room for two, the first two share a column; with room
                    // for one, all do.
                    let across = ((ui.available_width() / theme::COLUMN_WIDTH) as usize).clamp(1, 3);
                    ui.spacing_mut().item_spacing.x = theme::GAP_XL;
                    ui.columns(across, |columns| {
                        let places: [usize; 3] = match across {
                            1 => [0, 0, 0],
                            2 => [0, 0, 1],
                            _ => [0, 1, 2],
                        };
                        for (index, place) in places.into_iter().enumerate() {
                            let top_down = egui::Layout::top_down(egui::Align::Min);
                            columns[place]
                                .push_id(index, |ui| ui.with_layout(top_down, |ui| column(ui, editor, index, out)));
                        }
                    });
                },
            );
        });
    }

    fn short_form(&mut self, ui: &mut Ui, editor: &mut Editor<'_>, data: AppData<'_>, out: &mut Commands) {
        let has_traits = traits::has_any(editor);
        let [has_gear, has_followers, has_effects, has_table] = Part::CARDS.map(|part| editor.shows(part));
        widgets::left_and_right(
            ui,
            out,
            |ui, _| details::name_ui(ui, editor.sheet, theme::HEADING),
            |ui, out| {
                out.on(&widgets::icon(ui, "×", "Close the sheet"), Command::Sheet(None));
                if ui.button("Full sheet").clicked() {
                    self.wants_page = true;
                }
            },
        );
        widgets::scroll_area("short form").show(ui, |ui| {
            ui.set_width(ui.available_width() - theme::GAP_M);
            ui.push_id("standing", |ui| self.standing_ui(ui, editor, data, out));
            // The frames of fields stick out past a part's contents, so each part has a margin for them, as a card
            // does.
            let mut part = |ui: &mut Ui, name: &str, contents: &mut dyn FnMut(&mut Ui, &mut Editor<'_>)| {
                let frame =
                    egui::Frame::new().inner_margin(egui::Margin::symmetric(theme::GAP_L as i8, theme::GAP_XS as i8));
                ui.push_id(name, |ui| widgets::framed(ui, frame, |ui| contents(ui, editor)));
            };
            part(ui, "abilities", &mut |ui, editor| abilities::short_list(ui, editor, &mut self.search));
            if has_gear {
                part(ui, "gear", &mut gear::ui);
            }
            if has_followers {
                part(ui, "followers", &mut |ui, editor| self.followers_ui(ui, editor, data, out));
            }
            if has_effects {
                part(ui, "effects", &mut details::effects_ui);
            }
            if has_traits {
                part(ui, "traits", &mut traits::ui);
            }
            if has_table {
                part(ui, "table", &mut |ui, editor| details::table_ui(ui, editor, self.member()));
            }
            part(ui, "notes", &mut |ui, editor| details::notes_ui(ui, editor.sheet));
            part(ui, "buttons", &mut |ui, editor| details::buttons_ui(ui, editor, data, self.member(), out));
        });
    }

    fn followers_ui(&self, ui: &mut Ui, editor: &mut Editor<'_>, data: AppData<'_>, out: &mut Commands) {
        let in_play = self.member().filter(|_| data.doc.encounter().has_begun()).map(|id| (data.doc.state(), id));
        followers::ui(ui, editor, in_play, out);
    }

    /// Draws how the character stands in the encounter, or between encounters.
    fn standing_ui(&mut self, ui: &mut Ui, editor: &mut Editor<'_>, data: AppData<'_>, out: &mut Commands) {
        match self.subject {
            Subject::Member(id) => standing::ui(ui, data.doc, id, out),
            Subject::Copies(id) => widgets::card(ui, |ui| {
                let copies = data.doc.encounter().setup().copies_of(id);
                let sheet = &mut *editor.sheet;
                widgets::caption(ui, format!("Changes go to all {} copies.", copies.len()));
                let points = widgets::form_row(ui, &points_title(editor.rules), |ui| {
                    widgets::stepper(ui, "points", sheet.points.into(), limits::TALLY)
                });
                sheet.points = points.map_or(sheet.points, |points| points as u8);
                standing::modifiers_ui(ui, data.doc.state(), &copies, out);
            }),
            Subject::Roster(_) | Subject::Character(_) => {
                let chosen = Some(editor.rules.scale() as usize);
                let picked = widgets::form_row(ui, "Ratings for", |ui| widgets::segments(ui, &Scale::NAMES, chosen));
                self.shown_for = picked.map(|index| Preset::reading(Scale::ALL[index])).or(self.shown_for);
                let marks = |ui: &mut Ui| kept::marks_ui(ui, editor.sheet, editor.rules);
                match self.subject {
                    Subject::Roster(entry) => super::roster::entry_ui(ui, data.library, entry, marks, out),
                    _ => widgets::card(ui, marks),
                }
            }
        }
    }
}
