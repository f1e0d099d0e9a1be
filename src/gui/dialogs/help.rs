//! Help: the rules in play, the keys and entries, and the credits.

use egui::{RichText, Ui};

use super::{AppData, Dialog, body};
use crate::gui::action::Action;
use crate::gui::command::Commands;
use crate::gui::rule_controls::provenance_chip;
use crate::gui::theme::{self, palette};
use crate::gui::widgets;
use crate::notation::{cast, verbs::VERBS};
use crate::report::systems;
use crate::rules::Preset;
use crate::rules::Rules;
use crate::rules::options::{Provenance, ValueKind};
use crate::words::listed;

pub struct RulesPage;

impl Dialog for RulesPage {
    fn title(&self, data: AppData<'_>) -> String {
        format!("The rules: {}", data.doc.state().rules.preset().title())
    }

    fn width(&self) -> f32 {
        1120.0
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, _: &mut Commands) {
        let rules = &data.doc.state().rules;
        let heading = |ui: &mut Ui, text: &str, provenance| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.horizontal(|ui| {
                ui.label(widgets::strong(text, theme::BODY));
                provenance_chip(ui, provenance);
            });
        };
        body(ui, 0.0, |ui| {
            ui.weak(format!("{} The idea is from {}.", rules.preset().summary(), rules.preset().credit()));
            let changes = rules.changes_from(&Rules::new(rules.preset()));
            if !changes.is_empty() {
                heading(ui, &listed(changes.iter().map(|setting| setting.label), "and"), Provenance::Yours);
            }
            let paragraphs = systems::rulebook(rules);
            widgets::columns(ui, 320.0, paragraphs.len(), |ui, index| {
                let (title, provenance, text) = &paragraphs[index];
                heading(ui, title, *provenance);
                ui.label(RichText::new(text).size(theme::PROSE));
            });
            let tables: Vec<_> = rules
                .credited_settings()
                .into_iter()
                .filter(|setting| matches!(setting.kind, ValueKind::Table(..)))
                .collect();
            widgets::columns(ui, 320.0, tables.len(), |ui, index| {
                let table = &tables[index];
                let ValueKind::Table(heads, _) = &table.kind else { return };
                heading(ui, table.label, table.provenance);
                let head_format = egui::TextFormat::simple(theme::regular(theme::PROSE), palette(ui).quiet);
                let cell_format = egui::TextFormat::simple(theme::bold(theme::PROSE), palette(ui).text);
                // No-break spaces keep each heading on the same line as its value.
                let unbroken = |words: &str| words.replace(' ', "\u{a0}");
                let mut text = egui::text::LayoutJob::default();
                for (head, cell) in heads.iter().zip(table.value.split(',')) {
                    text.append(&unbroken(&format!("{head}: ")), 0.0, head_format.clone());
                    text.append(&format!("{}    ", unbroken(cell)), 0.0, cell_format.clone());
                }
                ui.label(text);
            });
            ui.separator();
            let explain = |provenance: Provenance| {
                format!("{}: {}", crate::words::capitalised(provenance.name()), provenance.meaning())
            };
            widgets::caption(
                ui,
                [Provenance::Source, Provenance::Rebuilt, Provenance::Ours, Provenance::Yours].map(explain).join("  "),
            );
        });
    }
}

pub struct Shortcuts;

/// Draws `term` in a column of the given `width`, with its `meaning` beside it.
fn definition_row(ui: &mut Ui, width: f32, term: &str, meaning: &str) {
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(egui::vec2(width, 16.0), egui::Layout::top_down(egui::Align::Min), |ui| {
            ui.set_width(width);
            ui.label(RichText::new(term).size(theme::DENSE).color(palette(ui).accent));
        });
        ui.add(egui::Label::new(RichText::new(meaning).size(theme::DENSE)).wrap());
    });
}

impl Dialog for Shortcuts {
    fn title(&self, _: AppData<'_>) -> String {
        "Keys and entries".into()
    }

    fn width(&self) -> f32 {
        1180.0
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, _: &mut Commands) {
        let rules = &data.doc.state().rules;
        body(ui, 0.0, |ui| {
            widgets::columns(ui, 400.0, 2, |ui, column| {
                ui.spacing_mut().item_spacing.y = 3.0;
                ui.spacing_mut().interact_size.y = 16.0;
                if column == 1 {
                    widgets::section(ui, "Entries in these rules");
                    for verb in VERBS.iter().filter(|verb| verb.suits(rules)) {
                        definition_row(ui, ui.available_width() * 0.47, verb.form, verb.help);
                    }
                    return;
                }
                widgets::section(ui, "In the entry line");
                for (keys, meaning) in [
                    ("+1 -2  or  7 14  or  H T", "The waiting dice, the left-hand side's first"),
                    ("Cyra: 7 14", "Another exchange, out of order"),
                    ("7 ?", "Riposte rolls the die marked ?"),
                    ("R C  or  T S  or  C B", "On an empty line, the waiting choice, without Enter"),
                    ("Tab", "Finish a name or an entry; else move to the next control"),
                    ("↑ ↓  and  Esc", "Earlier lines; clear the line"),
                    (cast::example(rules), "Someone new, in Prepare or after add"),
                ] {
                    definition_row(ui, 200.0, keys, meaning);
                }
                widgets::section(ui, "Anywhere");
                for action in Action::all().filter(|action| !action.shortcuts().is_empty()) {
                    definition_row(ui, 200.0, &action.shortcut_text(ui.ctx()), action.label().trim_end_matches('…'));
                }
                definition_row(ui, 200.0, "← →  Home  End", "In Review, step through the encounter");
            });
        });
    }
}

pub struct About;

impl Dialog for About {
    fn title(&self, _: AppData<'_>) -> String {
        format!("Riposte {}", env!("CARGO_PKG_VERSION"))
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, _: &mut Commands) {
        ui.label(
            "An offline encounter tracker for tabletop game masters. Free under the MIT or the Apache 2.0 \
             licence, and set in Inter, under the SIL Open Font Licence.",
        );
        widgets::section(ui, "The rules' ideas are from");
        for preset in Preset::FAMILIES {
            definition_row(ui, 130.0, preset.title(), preset.credit());
        }
        widgets::caption(
            ui,
            "Riposte implements the mechanics of these games, and contains none of their text. It is \
             unofficial: none of their authors made it or endorses it, and the names of their games are \
             theirs.",
        );
        widgets::section(ui, "Your roster, house rules and recovery copies");
        let folder = data.library.home.as_ref().map(|home| home.join("").display().to_string());
        ui.label(folder.unwrap_or("This system gives no data folder.".into()));
    }
}
