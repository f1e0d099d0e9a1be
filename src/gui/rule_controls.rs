//! Controls for choosing rules and setting their options.

use egui::{RichText, Ui};

use super::shelf::Shelf;
use super::theme::{self, palette};
use super::widgets;
use crate::refusal::Result;
use crate::rules::challenge::{MOST_STAGES, Stage};
use crate::rules::options::{Mark, Setting, Shape, Written};
use crate::rules::vocabulary::SHIPPED;
use crate::rules::{Preset, Rules, System};
use crate::sheet::rating::LADDER;
use crate::words::capitalised;

pub fn mark_chip(ui: &mut Ui, mark: Mark) {
    let colours = palette(ui);
    widgets::chip(ui, mark.name(), [colours.good, colours.accent, colours.sides[3]][mark as usize])
        .on_hover_text(mark.meaning());
}

/// A menu of the presets and the GM's house rules, among those whose preset is `allowed`.
pub fn pick_rules(ui: &mut Ui, rules: &Rules, shelf: &Shelf, allowed: impl Fn(Preset) -> bool) -> Option<Rules> {
    let house = shelf.house_rules.iter().find(|house| house.rules == *rules);
    let name = house.map_or(rules.preset().title(), |house| &house.name);
    let mut picked = None;
    widgets::menu(
        &widgets::opener(ui, widgets::strong(name, theme::BODY), true).accessible_name("Choose the rules"),
        |ui| {
            let presets =
                Preset::ALL.into_iter().map(|preset| (preset.title(), preset.summary().to_owned(), Rules::new(preset)));
            let own = shelf.house_rules.iter().map(|house| {
                (
                    house.name.as_str(),
                    format!("Your house rules for {}.", house.rules.preset().title()),
                    house.rules.clone(),
                )
            });
            for (title, summary, rules) in presets.chain(own).filter(|(_, _, rules)| allowed(rules.preset())) {
                if ui
                    .add(egui::Button::new(title).right_text(RichText::new(summary).small().weak()))
                    .accessible_name(title)
                    .clicked()
                {
                    picked = Some(rules);
                }
            }
        },
    );
    picked
}

/// The control for one value. What is typed is checked by `with`, and a refusal shows beside it.
fn cell(
    ui: &mut Ui,
    name: &str,
    shape: &Shape,
    value: &str,
    width: f32,
    with: &dyn Fn(&str) -> Result<Rules>,
) -> Option<Result<Rules>> {
    let one_of = |ui: &mut Ui, names: &[&str]| {
        let labels: Vec<String> = names.iter().map(|name| capitalised(name)).collect();
        widgets::dropdown(ui, name, width, &labels, names.iter().position(|name| *name == value))
            .map(|index| with(names[index]))
    };
    match shape {
        Shape::Switch => {
            let mut on = value == "on";
            ui.checkbox(&mut on, value).accessible_name(name).changed().then(|| with(if on { "on" } else { "off" }))
        }
        Shape::Number(range) => widgets::stepper(ui, name, value.parse().unwrap_or(0), range.clone())
            .map(|number| with(&number.to_string())),
        Shape::Level => one_of(ui, &LADDER),
        Shape::OneOf(names) => one_of(ui, names),
        Shape::Text | Shape::Table(..) => widgets::parsed(ui, name, "", width, value, with).map(Ok),
    }
}

/// The control for one option. Gives the rules as it would leave them, or why it cannot.
pub fn control(ui: &mut Ui, rules: &Rules, setting: &Setting) -> Option<Result<Rules>> {
    let set = |value: &str| rules.with([(setting.key, value)]);
    if let ("stages", System::Challenge(challenge)) = (setting.key, rules.system()) {
        return stages(ui, challenge.stages.clone()).map(|stages| set(&stages.write()));
    }
    let Shape::Table(heads, shape) = &setting.shape else {
        return cell(ui, setting.label, &setting.shape, &setting.value, 110.0, &set);
    };
    let cells: Vec<&str> = setting.value.split(',').collect();
    let (mut changed, width) = (None, if setting.key == "words" { 170.0 } else { 100.0 });
    let across = ((ui.available_width() + 8.0) / (width + 8.0)).max(1.0) as usize;
    for first in (0..cells.len()).step_by(across) {
        ui.horizontal_top(|ui| {
            for index in first..(first + across).min(cells.len()) {
                let with = |value: &str| set(&[&cells[..index], &[value], &cells[index + 1..]].concat().join(","));
                ui.vertical(|ui| {
                    ui.set_width(width);
                    ui.spacing_mut().item_spacing.y = 2.0;
                    widgets::aside(ui, heads[index]);
                    let name = format!("{}: {}", setting.label, heads[index]);
                    changed =
                        ui.horizontal(|ui| cell(ui, &name, shape, cells[index], width, &with)).inner.or(changed.take());
                });
            }
        });
    }
    changed
}

fn stages(ui: &mut Ui, mut stages: Vec<Stage>) -> Option<Vec<Stage>> {
    let (before, mut struck) = (stages.clone(), None);
    for (index, stage) in stages.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            let place = format!("stage {}", index + 1);
            if let Some(name) =
                widgets::field(ui, &format!("Name of {place}"), &capitalised(&place), 200.0, &stage.name)
            {
                stage.name = name;
            }
            ui.weak("Difficulty");
            stage.difficulty = widgets::stepper(ui, &format!("Difficulty of {place}"), stage.difficulty, 0..=99)
                .unwrap_or(stage.difficulty);
            if before.len() > 1 && widgets::icon(ui, "×", &format!("Remove {place}")).clicked() {
                struck = Some(index);
            }
        });
    }
    if stages.len() < MOST_STAGES && widgets::quiet(ui, "+ Add a stage").clicked() {
        stages.push(Stage { name: String::new(), difficulty: 2 });
    }
    struck.map(|index| stages.remove(index));
    (stages != before).then_some(stages)
}

pub fn pick_vocabulary(ui: &mut Ui, rules: &Rules) -> Option<Result<Rules>> {
    let chosen = SHIPPED.iter().position(|name| Some(*name) == rules.vocabulary()).unwrap_or(SHIPPED.len());
    let labels = &["Fight", "Debate", "Journey", "Your own"][..SHIPPED.len().max(chosen + 1)];
    widgets::dropdown(ui, "Vocabulary", 110.0, labels, Some(chosen))
        .map(|index| rules.with([("vocabulary", SHIPPED[index])]))
}
