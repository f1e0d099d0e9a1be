//! Controls for choosing rules and setting their options.

use egui::{AtomExt, RichText, Ui};

use super::library::Library;
use super::theme::{self, palette};
use super::widgets;
use crate::refusal::Result;
use crate::rules::challenge::{MOST_STAGES, Stage};
use crate::rules::options::{Provenance, Setting, TextValue, ValueKind, read_switch, write_switch};
use crate::rules::{Game, Preset, Rules, Shape};
use crate::sheet::Conflict;
use crate::sheet::rating::LADDER;
use crate::words::capitalised;

/// The width of the names in the list of rules, which is fixed so that their summaries line up.
const NAME_WIDTH: f32 = 132.0;

/// Draws a small label that says where a rule comes from, such as the published game or the GM.
pub fn provenance_chip(ui: &mut Ui, provenance: Provenance) {
    let colours = palette(ui);
    let colour = match provenance {
        Provenance::Source => colours.good,
        Provenance::Rebuilt => colours.accent,
        Provenance::Ours => colours.sides[3],
        Provenance::Yours => colours.sides[0],
    };
    widgets::chip(ui, provenance.name(), colour).on_hover_text(provenance.meaning());
}

/// Draws a menu of the presets and the GM's house rules. Once play `has_begun`, it offers only rules based on the
/// current preset.
pub fn pick_rules(ui: &mut Ui, rules: &Rules, library: &Library, has_begun: bool) -> Option<Rules> {
    let house = library.house_rules.iter().find(|house| house.rules == *rules);
    let name = house.map_or(rules.preset().title(), |house| &house.name);
    let mut picked = None;
    let button = widgets::menu_button(ui, widgets::strong(name, theme::BODY)).accessible_name("Choose the rules");
    widgets::menu(&button, |ui| {
        // Each heading of the menu has a list of choices, and each choice is a title, a summary and the rules.
        let of_game = |game: Game| {
            let presets = Preset::ALL.into_iter().filter(|preset| preset.game() == game);
            (
                game.title(),
                presets
                    .map(|preset| (preset.title(), preset.summary().to_owned(), Rules::new(preset)))
                    .collect::<Vec<_>>(),
            )
        };
        let house_choices = library
            .house_rules
            .iter()
            .map(|house| (house.name.as_str(), format!("From {}.", house.rules.preset().title()), house.rules.clone()));
        for (heading, mut choices) in
            Game::ALL.map(of_game).into_iter().chain([("Your house rules", house_choices.collect())])
        {
            choices.retain(|(.., other)| !has_begun || other.preset() == rules.preset());
            if !choices.is_empty() {
                ui.add_space(crate::gui::theme::GAP_S);
                ui.label(widgets::section_title(ui, heading));
            }
            for (title, summary, rules) in choices {
                let size =
                    ui.painter().layout_no_wrap(title.into(), theme::regular(theme::BODY), palette(ui).text).size();
                let name = title.atom_size(size.max(egui::vec2(NAME_WIDTH, 0.0))).atom_align(egui::Align2::LEFT_CENTER);
                let button = egui::Button::new((name, RichText::new(summary).small().weak()));
                if ui.add(button).accessible_name(title).clicked() {
                    picked = Some(rules);
                }
            }
        }
        if has_begun {
            widgets::caption(ui, "Play has begun. For other rules, run it again from the start.");
        }
    });
    picked
}

/// Draws the control for one value. `rules_with` gives the rules that would have a new value, or refuses that value.
/// The refusal of a typed value is shown beside the field.
fn value_ui(
    ui: &mut Ui,
    name: &str,
    kind: &ValueKind,
    value: &str,
    width: f32,
    rules_with: &dyn Fn(&str) -> Result<Rules>,
) -> Option<Result<Rules>> {
    let dropdown_of = |ui: &mut Ui, names: &[&str]| {
        // The present value is listed even if it is not one of the usual ones.
        let mut names: Vec<&str> = names.to_vec();
        if !names.contains(&value) {
            names.push(value);
        }
        let labels: Vec<String> = names.iter().map(|name| capitalised(name)).collect();
        widgets::dropdown(ui, name, width, &labels, names.iter().position(|name| *name == value))
            .map(|index| rules_with(names[index]))
    };
    match kind {
        ValueKind::Switch => {
            let mut on = read_switch(value).unwrap_or_default();
            let checkbox = ui.checkbox(&mut on, value).accessible_name(name);
            if checkbox.changed() { Some(rules_with(write_switch(on))) } else { None }
        }
        ValueKind::Number(range) => widgets::stepper(ui, name, value.parse().unwrap_or(0), range.clone())
            .map(|number| rules_with(&number.to_string())),
        ValueKind::Level => dropdown_of(ui, &LADDER),
        ValueKind::OneOf(names) => dropdown_of(ui, names),
        _ => widgets::parsed(ui, name, "", width, value, rules_with).map(Ok),
    }
}

/// Draws the control for one option. After a change, returns the new rules, or why the change is refused.
pub fn control(ui: &mut Ui, rules: &Rules, setting: &Setting) -> Option<Result<Rules>> {
    let set = |value: &str| rules.with_suggested(setting.key, value);
    if let (ValueKind::Stages, Shape::Challenge(challenge)) = (&setting.kind, rules.shape()) {
        return stages_ui(ui, challenge.stages.clone()).map(|stages| set(&stages.write()));
    }
    let (headings, kind, width) = match &setting.kind {
        ValueKind::Table(headings, kind) => (headings, &**kind, 120.0),
        ValueKind::Words(headings) => (headings, &ValueKind::Text, 170.0),
        kind => return value_ui(ui, setting.label, kind, &setting.value, 110.0, &set),
    };
    // The option is a table, whose value is its cells with commas between them. Each cell gets a control of its own.
    let cells: Vec<&str> = setting.value.split(',').collect();
    let mut changed = None;
    let cells_in_a_row = ((ui.available_width() + 8.0) / (width + 8.0_f32)).max(1.0) as usize;
    for first in (0..cells.len()).step_by(cells_in_a_row) {
        ui.horizontal_top(|ui| {
            for index in first..(first + cells_in_a_row).min(cells.len()) {
                let rules_with =
                    |value: &str| set(&[&cells[..index], &[value], &cells[index + 1..]].concat().join(","));
                ui.vertical(|ui| {
                    ui.set_width(width);
                    ui.spacing_mut().item_spacing.y = theme::GAP_XS;
                    widgets::caption(ui, headings[index]);
                    let name = format!("{}: {}", setting.label, headings[index]);
                    changed = ui
                        .horizontal(|ui| value_ui(ui, &name, kind, cells[index], width, &rules_with))
                        .inner
                        .or(changed.take());
                });
            }
        });
    }
    changed
}

/// Draws a row for each stage of a challenge. After a change, returns the new stages.
fn stages_ui(ui: &mut Ui, mut stages: Vec<Stage>) -> Option<Vec<Stage>> {
    let before = stages.clone();
    let mut removed = None;
    for (index, stage) in stages.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            let place = format!("stage {}", index + 1);
            if let Some(name) = widgets::field(
                ui,
                &format!("Name of {place}"),
                &capitalised(&place),
                (ui.available_width() - 350.0).clamp(70.0, 200.0),
                &stage.name,
            ) {
                stage.name = name;
            }
            ui.weak("Difficulty");
            stage.difficulty = widgets::stepper(ui, &format!("Difficulty of {place}"), stage.difficulty, 0..=99)
                .unwrap_or(stage.difficulty);
            let ability = widgets::field(ui, &format!("Ability for {place}"), "Any ability", 130.0, &stage.ability);
            stage.ability = ability.map_or_else(|| stage.ability.clone(), |ability| ability.replace(['[', ']'], ""));
            if before.len() > 1 && widgets::icon(ui, "×", &format!("Remove {place}")).clicked() {
                removed = Some(index);
            }
        });
    }
    if stages.len() < MOST_STAGES && widgets::quiet(ui, "+ Add a stage").clicked() {
        stages.push(Stage { difficulty: 2, ..Stage::default() });
    }
    if let Some(index) = removed {
        stages.remove(index);
    }
    if stages == before { None } else { Some(stages) }
}

/// Draws a menu of the vocabularies, which word the same rules as a fight, a debate or a journey. After a pick, returns
/// the new rules.
pub fn pick_vocabulary(ui: &mut Ui, rules: &Rules) -> Option<Result<Rules>> {
    let chosen = rules.shipped_words().map_or(Conflict::ALL.len(), |conflict| conflict as usize);
    let custom = format!("Your own, for a {}", rules.conflict().name());
    // The last label is listed only while the rules have the GM's own words.
    let labels = &["Fight", "Debate", "Journey", &custom][..Conflict::ALL.len().max(chosen + 1)];
    widgets::dropdown(ui, "Vocabulary", 110.0, labels, Some(chosen))
        .map(|index| rules.with([("vocabulary", Conflict::NAMES[index])]))
}
