//! The editor of every rule option, and of house rules.

use egui::Ui;

use super::{Dialog, Room, body};
use crate::gui::change::Change;
use crate::gui::command::{Command, Out, Request};
use crate::gui::rule_controls::{control, mark_chip, pick_vocabulary};
use crate::gui::theme;
use crate::gui::widgets::{self, Line};
use crate::rules::Rules;
use crate::rules::options::{Setting, Shape};

#[derive(Default)]
pub struct RuleOptions {
    /// The option whose last change was refused, and why.
    refused: Option<(&'static str, String)>,
    name: Line,
}

impl RuleOptions {
    fn option_ui(&mut self, ui: &mut Ui, rules: &Rules, setting: &Setting, usual: &Setting, out: &mut Out) {
        let mut changed = None;
        let wide = matches!(setting.shape, Shape::Table(..)) || setting.key == "stages";
        let heading = |ui: &mut Ui, changed: &mut Option<_>| {
            ui.label(widgets::strong(setting.label, theme::BODY))
                .on_hover_text(format!("On the command line: --set {}=…", setting.key));
            mark_chip(ui, setting.mark);
            if setting != usual
                && widgets::quiet(ui, "changed · reset").accessible_name(format!("Reset {}", setting.label)).clicked()
            {
                *changed = Some(rules.with([(setting.key, usual.value.as_str())]));
            }
        };
        widgets::ends(ui, &mut changed, heading, |ui, changed| match setting.key {
            "words" => *changed = pick_vocabulary(ui, rules),
            _ if !wide => *changed = control(ui, rules, setting),
            _ => {}
        });
        ui.add_space(-6.0);
        widgets::aside(ui, setting.help);
        if wide {
            changed = control(ui, rules, setting).or(changed);
        }
        if let Some(outcome) = changed {
            self.refused = outcome.as_ref().err().map(|cause| (setting.key, cause.0.clone()));
            out.0.extend(outcome.map(|rules| Change::Rules(Box::new(rules)).into()));
        }
        if let Some((_, cause)) = self.refused.as_ref().filter(|(key, _)| *key == setting.key) {
            widgets::complaint(ui, cause);
        }
        ui.separator();
    }
}

impl Dialog for RuleOptions {
    fn title(&self, room: Room<'_>) -> String {
        format!("Rule options: {}", room.desk.state().rules.preset().title())
    }

    fn width(&self) -> f32 {
        780.0
    }

    fn ui(&mut self, ui: &mut Ui, Room { desk, shelf }: Room<'_>, out: &mut Out) {
        let rules = &*desk.state().rules;
        let usual = Rules::new(rules.preset());
        if desk.encounter().has_begun() {
            ui.weak("Play has begun. A change holds from now on, and is logged as a ruling.");
        }
        body(ui, 44.0, |ui| {
            ui.set_width(ui.available_width() - 12.0);
            rules
                .settings()
                .iter()
                .zip(&usual.settings())
                .for_each(|(setting, usual)| self.option_ui(ui, rules, setting, usual, out));
        });
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            out.on(
                &ui.add_enabled(*rules != usual, egui::Button::new("Reset to the preset")),
                Change::Rules(Box::new(usual)),
            );
            if let Some(house) = shelf.house_rules.iter().find(|house| house.rules == *rules) {
                ui.weak(format!("Kept as your house rules “{}”.", house.name));
                return out.on(
                    &widgets::quiet(ui, "Forget them"),
                    Command::Shelf(Request::HouseRules(house.name.clone(), None)),
                );
            }
            let entered = self.name.ui(ui, "Name for these house rules", "A name for these house rules", 220.0).1;
            let name = self.name.text.trim().to_owned();
            if (ui.add_enabled(!name.is_empty(), egui::Button::new("Keep as house rules")).clicked() || entered)
                && !name.is_empty()
            {
                out.send(Command::Shelf(Request::HouseRules(name, Some(Box::new(rules.clone())))));
            }
        });
    }
}
