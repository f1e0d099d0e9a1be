//! The editor of every rule option, and of house rules.

use egui::Ui;

use super::{AppData, Dialog, body};
use crate::encounter::Input;
use crate::gui::command::{Command, Commands, LibraryRequest};
use crate::gui::rule_controls::{control, pick_vocabulary, provenance_chip};
use crate::gui::theme;
use crate::gui::widgets::{self, Line};
use crate::rules::Rules;
use crate::rules::options::{Setting, ValueKind};

#[derive(Default)]
pub struct RuleOptions {
    /// The key of the option whose last change was refused, and why.
    refused: Option<(&'static str, String)>,
    /// The name under which to keep the options as house rules.
    name: Line,
}

impl RuleOptions {
    /// Draws one option. `usual` is the same option as the preset has it, which Reset goes back to.
    fn option_ui(&mut self, ui: &mut Ui, rules: &Rules, setting: &Setting, usual: &Setting, out: &mut Commands) {
        let mut changed = None;
        let needs_own_line = matches!(setting.kind, ValueKind::Table(..) | ValueKind::Words(_) | ValueKind::Stages);
        let heading = |ui: &mut Ui, changed: &mut Option<_>| {
            ui.label(widgets::strong(setting.label, theme::BODY))
                .on_hover_text(format!("On the command line: --set {}=…", setting.key));
            provenance_chip(ui, setting.provenance);
            if setting != usual
                && widgets::quiet(ui, "Reset").accessible_name(format!("Reset {}", setting.label)).clicked()
            {
                *changed = Some(rules.with([(setting.key, usual.value.as_str())]));
            }
        };
        widgets::left_and_right(ui, &mut changed, heading, |ui, changed| match setting.kind {
            ValueKind::Words(_) => *changed = pick_vocabulary(ui, rules),
            _ if !needs_own_line => *changed = control(ui, rules, setting),
            _ => {}
        });
        ui.add_space(-theme::GAP_M);
        widgets::caption(ui, setting.help);
        if needs_own_line {
            changed = control(ui, rules, setting).or(changed);
        }
        if let Some(outcome) = changed {
            match outcome {
                Ok(rules) => {
                    self.refused = None;
                    out.send(Command::arrange(Input::Rules(rules.into())));
                }
                Err(cause) => self.refused = Some((setting.key, cause.0)),
            }
        }
        if let Some((_, cause)) = self.refused.as_ref().filter(|(key, _)| *key == setting.key) {
            widgets::error_label(ui, cause);
        }
        ui.separator();
    }
}

impl Dialog for RuleOptions {
    fn title(&self, data: AppData<'_>) -> String {
        format!("Rule options: {}", data.doc.state().rules.preset().title())
    }

    fn width(&self) -> f32 {
        780.0
    }

    fn ui(&mut self, ui: &mut Ui, AppData { doc, library, .. }: AppData<'_>, out: &mut Commands) {
        let rules = &*doc.state().rules;
        let usual = Rules::new(rules.preset());
        if doc.encounter().has_begun() {
            ui.weak("Play has begun. A change holds from now on, and is logged as a ruling.");
        }
        body(ui, 44.0, |ui| {
            ui.set_width(ui.available_width() - 12.0);
            for (setting, usual) in rules.credited_settings().iter().zip(&usual.settings()) {
                self.option_ui(ui, rules, setting, usual, out);
            }
        });
        ui.add_space(theme::GAP_S);
        ui.horizontal(|ui| {
            let reset = ui.add_enabled(*rules != usual, egui::Button::new("Reset to the preset"));
            out.on(&reset, Command::arrange(Input::Rules(usual.into())));
            if let Some(house) = library.house_rules.iter().find(|house| house.rules == *rules) {
                ui.weak(format!("Kept as your house rules “{}”.", house.name));
                let forget = LibraryRequest::HouseRules(house.name.clone(), None);
                // This button appears where "Keep as house rules" was, so it ignores the second half of a double click.
                let button = widgets::quiet(ui, "Forget them");
                if button.clicked() && !button.double_clicked() {
                    out.send(forget);
                }
                return;
            }
            let (_, entered) = self.name.ui(ui, "Name for these house rules", "A name for these house rules", 220.0);
            let name = self.name.text.trim().to_owned();
            let clicked = ui.add_enabled(!name.is_empty(), egui::Button::new("Keep as house rules")).clicked();
            if (clicked || entered) && !name.is_empty() {
                out.send(LibraryRequest::HouseRules(name, Some(Box::new(rules.clone()))));
            }
        });
    }
}
