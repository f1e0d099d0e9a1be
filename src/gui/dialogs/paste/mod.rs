//! The dialog for pasting stat blocks. It shows the source beside the sheets read from it, with each guess marked.

mod lines;

use crate::report::phrases::sheet_details;
use egui::{RichText, Ui};

use self::lines::LineChange;
use super::{AppData, Dialog, body, confirm};
use crate::gui::command::{CampaignRequest, Commands, LibraryRequest};
use crate::gui::theme::{self, palette};
use crate::gui::view::View;
use crate::gui::widgets;
use crate::limits::PASTE_MIB;
use crate::notation::statblock::{self, Reading, Subject, Verdicts};
use crate::refusal::Result;
use crate::rules::fighter::Side;
use crate::rules::{Preset, Rules};
use crate::store::roster::EntryKind;
use crate::words::{capitalised, counted};

const MOST_SHEETS_SHOWN: usize = 20;
const MOST_ABILITIES_SHOWN: usize = 120;
const MOST_PASTED_BYTES: usize = PASTE_MIB * 1024 * 1024;

pub struct Paste {
    text: String,
    /// What was read from `text`, with one reading for each sheet. It is `None` when the text has to be read again.
    readings: Option<Result<Vec<Reading>>>,
    /// What the GM has said that particular lines are, by line number.
    verdicts: Verdicts,
    /// The number of the line that was last clicked. Like a line that may be misread, it shows the buttons for
    /// verdicts.
    focus: Option<usize>,
    /// Why the last change to a line could not be read.
    objection: Option<String>,
    /// Whether a paste was refused for its size.
    was_huge: bool,
    /// The side that the sheets will join, if any.
    side: Option<Side>,
    /// The kind of roster entry that the sheets will be kept as, if they are to be kept.
    kind: Option<EntryKind>,
}

impl Paste {
    pub fn new(text: String) -> Self {
        Self {
            text,
            readings: None,
            verdicts: Verdicts::new(),
            focus: None,
            objection: None,
            was_huge: false,
            side: Some(Side(0)),
            kind: Some(EntryKind::Character),
        }
    }

    /// Applies a change to a line and reads the text again. If the text can no longer be read, a verdict is taken back,
    /// but an edit stays so that the GM can go on typing.
    fn change_line(&mut self, change: LineChange, rules: &Rules) {
        let Some(Ok(readings)) = &mut self.readings else { return };
        let mut verdicts = self.verdicts.clone();
        // A line that is emptied keeps its place, so that the GM can type in it again.
        let is_emptied = matches!(&change, LineChange::Edited { new, .. } if !new.contains(char::is_alphanumeric));
        match change {
            LineChange::Judged(number, Some(verdict)) => {
                verdicts.insert(number, verdict);
            }
            LineChange::Judged(number, None) => {
                verdicts.remove(&number);
            }
            LineChange::Edited { number, old, new } => {
                let Some(text) = statblock::with_line(&self.text, number, &old, &new) else {
                    self.objection = Some("an export cannot be edited line by line; change the sheet instead".into());
                    return;
                };
                self.text = text;
                for line in readings.iter_mut().flat_map(|reading| &mut reading.lines) {
                    if line.number == number {
                        line.text.clone_from(&new);
                    }
                }
            }
        }
        if is_emptied {
            return;
        }
        match statblock::read_with_verdicts(&self.text, rules, &verdicts) {
            Ok(mut new) => {
                // The GM's answers to guesses are carried over to the new readings.
                for reading in &mut new {
                    for old in readings.iter() {
                        reading.answer_as(old);
                    }
                }
                *readings = new;
                self.verdicts = verdicts;
                self.objection = None;
            }
            Err(cause) => self.objection = Some(cause.0),
        }
    }

    fn destination_ui(&mut self, ui: &mut Ui, data: AppData<'_>) {
        let state = data.doc.state();
        ui.horizontal_wrapped(|ui| {
            let sides = (0..state.sides.len() as u8).map(|side| format!("Join {}", state.side_in_words(Side(side))));
            let sides: Vec<String> = sides.chain(["Join no side".into()]).collect();
            let chosen = self.side.map_or(sides.len() - 1, Side::index);
            if let Some(index) = widgets::dropdown(ui, "The side that they join", 190.0, &sides, Some(chosen)) {
                self.side = (index + 1 < sides.len()).then_some(Side(index as u8));
                self.kind = self.kind.map(|_| if index == 0 { EntryKind::Character } else { EntryKind::Creature });
            }
            let kinds = ["Keep as characters", "Keep as creatures", "Keep as hazards", "Keep out of the roster"];
            let chosen = self.kind.map_or(kinds.len() - 1, |kind| kind as usize);
            if let Some(index) = widgets::dropdown(ui, "How the roster keeps them", 200.0, &kinds, Some(chosen)) {
                self.kind = EntryKind::ALL.get(index).copied();
            }
        });
    }
}

/// Draws the sheet that was read from one stat block, with its guesses, so that the GM can correct it.
fn result_ui(ui: &mut Ui, reading: &mut Reading, rules: &Rules) {
    let scale = reading.scale;
    let colours = palette(ui);
    if let Some(name) =
        widgets::field(ui, "Name of the sheet", "Name", ui.available_width(), &reading.copies.sheet.name)
            .filter(|name| !name.is_empty())
    {
        reading.copies.sheet.name = name;
    }
    let mut chosen = None;
    for (index, guess) in reading.guesses.iter().enumerate().filter(|(_, guess)| guess.about != Subject::Line) {
        ui.label(RichText::new(format!("Guess: {}", guess.why)).size(theme::DENSE).color(colours.accent));
        ui.horizontal_wrapped(|ui| {
            for (place, choice) in guess.choices.iter().enumerate() {
                if ui.selectable_label(place == guess.chosen && !reading.is_open(guess), &choice.0).clicked() {
                    chosen = Some((index, place));
                }
            }
        });
    }
    if let Some((guess, choice)) = chosen {
        reading.choose(guess, choice);
    }
    ui.spacing_mut().item_spacing.y = theme::GAP_XS;
    let was_in_use = reading.copies.sheet.in_use;
    let sheet = &mut reading.copies.sheet;
    for section in sheet.all_sections() {
        ui.add_space(theme::GAP_S);
        ui.label(widgets::section_title(ui, section.title()));
        for index in (0..sheet.abilities.len().min(MOST_ABILITIES_SHOWN))
            .filter(|&index| sheet.abilities[index].section == section.name)
            .collect::<Vec<_>>()
        {
            let is_guessed = reading.guesses.iter().any(|guess| guess.about == Subject::Ability(index));
            ui.push_id(index, |ui| {
                widgets::ability_row(ui, sheet, index, scale, (if is_guessed { "guess" } else { "" }, colours.accent))
            });
        }
    }
    if sheet.in_use != was_in_use {
        reading.lacks_an_ability_to_use = false;
    }
    ui.add_space(theme::GAP_S);
    for follower in sheet.followers.iter().filter(|follower| !follower.name.is_empty()) {
        ui.label(format!("Follower: {} {}", follower.name, String::from(follower.rating)));
    }
    if !sheet.description.is_empty() {
        widgets::caption(ui, format!("Description: {}", sheet.description.chars().take(300).collect::<String>()));
    }
    // Traits are worded for the current rules if those are fight rules on this sheet's scale. Otherwise they are worded
    // for the usual preset of that scale.
    let suits_sheet = |rules: &Rules| rules.fight().is_some() && rules.scale() == scale;
    let rules_for_traits =
        [rules.clone(), Rules::new(Preset::reading(scale))].into_iter().find(suits_sheet).unwrap_or_default();
    let items = sheet_details(&reading.copies.sheet, &rules_for_traits);
    if !items.is_empty() {
        ui.label(items.join(" · "));
    }
    if !reading.copies.sheet.notes.is_empty() {
        let notes: String = reading.copies.sheet.notes.chars().take(600).collect();
        widgets::caption(ui, format!("Notes: {}", notes.replace('\n', " / ")));
    }
    if let Some(why_unplayable) = reading.why_unplayable(rules.scale()) {
        widgets::error_label(ui, &why_unplayable);
    }
}

impl Dialog for Paste {
    fn title(&self, _: AppData<'_>) -> String {
        "Stat blocks".into()
    }

    fn holds_work(&self) -> bool {
        !self.text.trim().is_empty()
    }

    fn width(&self) -> f32 {
        1200.0
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let rules = data.rules();
        let is_for_party = data.view == View::Campaign;
        // Laying out a huge paste would stall the window, so it is refused before the field sees it.
        let is_huge = |event: &egui::Event| matches!(event, egui::Event::Paste(text) if text.len() > MOST_PASTED_BYTES);
        if let Some(egui::Event::Paste(text)) =
            ui.input_mut(|input| input.events.iter().position(is_huge).map(|at| input.events.remove(at)))
        {
            self.readings = Some(statblock::read(&text, rules));
            self.was_huge = true;
        }
        egui::ScrollArea::vertical()
            .id_salt("source")
            .max_height(if self.text.is_empty() { 220.0 } else { 74.0 })
            .show(ui, |ui| {
                let hint =
                    "Paste a stat block, a table, or a Foundry VTT actor. You can also drop a file on the window.";
                let rows = if self.text.is_empty() { 10 } else { 4 };
                let edit = egui::TextEdit::multiline(&mut self.text)
                    .hint_text(hint)
                    .font(theme::regular(theme::DENSE))
                    .desired_width(f32::INFINITY)
                    .desired_rows(rows);
                let response = ui.add(edit.margin(8)).accessible_name("The stat block's text");
                if self.readings.is_none() {
                    response.request_focus();
                }
                if response.changed() {
                    self.readings = None;
                    self.verdicts = Verdicts::new();
                    self.objection = None;
                }
            });
        let readings = self.readings.get_or_insert_with(|| statblock::read(&self.text, rules));
        let mut change = None;
        if let Ok(readings) = readings {
            let help = "A line marked ? may be misread, and nothing on it is put in use. \
                Click any line to edit it, or to say what it is.";
            ui.scope(|ui| {
                widgets::caption(ui, help);
                body(ui, 90.0, |ui| {
                    for (index, reading) in readings.iter_mut().enumerate().take(MOST_SHEETS_SHOWN) {
                        let source_and_sheet = |ui: &mut Ui| {
                            widgets::columns(ui, 300.0, 2, |ui, column| {
                                if column == 0 {
                                    if let Some(new) = lines::ui(ui, reading, &self.verdicts, &mut self.focus) {
                                        change = Some(new);
                                    }
                                } else {
                                    result_ui(ui, reading, rules)
                                }
                            })
                        };
                        ui.push_id(index, |ui| widgets::card(ui, source_and_sheet));
                    }
                    if readings.len() > MOST_SHEETS_SHOWN {
                        ui.weak(format!("And {} more, which are taken as read.", readings.len() - MOST_SHEETS_SHOWN));
                    }
                })
            });
        }
        let unsure = readings.iter().flatten().take(MOST_SHEETS_SHOWN).find(|reading| reading.lacks_an_ability_to_use);
        let unsure = unsure.map(|reading| format!("choose the ability that {} uses", reading.copies.sheet.name));
        let batches = readings
            .as_ref()
            .map(|readings| readings.iter().map(|reading| reading.copies.clone()).collect::<Vec<_>>())
            .map_err(Clone::clone);
        if let Some(change) = change {
            self.change_line(change, rules);
        }
        if let Some(objection) = &self.objection {
            widgets::error_label(ui, &format!("{}.", capitalised(objection)));
        }
        if !is_for_party {
            self.destination_ui(ui, data);
        }
        let obstacle = match &batches {
            Err(_) if self.text.trim().is_empty() && !self.was_huge => Some("paste some text"),
            Err(cause) => Some(cause.0.as_str()),
            Ok(_) if unsure.is_some() => unsure.as_deref(),
            Ok(_) if self.side.is_none() && self.kind.is_none() => Some("choose a side, or the roster"),
            Ok(_) => None,
        };
        let label = batches.as_ref().map_or("Add".into(), |batches| format!("Add {}", counted(batches.len(), "sheet")));
        if confirm(ui, &label, obstacle)
            && let Ok(batches) = batches
        {
            if is_for_party {
                out.send(CampaignRequest::Recruit(batches.into_iter().map(|copies| copies.sheet).collect()));
            } else {
                out.send(LibraryRequest::AddSheets { batches, side: self.side, kind: self.kind });
            }
        }
    }
}
