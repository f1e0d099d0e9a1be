//! Help: the rules in play, the keys and entries, and the credits.

use egui::{RichText, Ui};

use super::{Dialog, Room, body};
use crate::gui::action::Action;
use crate::gui::command::Out;
use crate::gui::rule_controls::mark_chip;
use crate::gui::theme::{self, palette};
use crate::gui::widgets;
use crate::notation::{cast, verbs::VERBS};
use crate::report::rulebook;
use crate::rules::Preset;
use crate::rules::options::{Mark, Shape};

pub struct RulesPage;

impl Dialog for RulesPage {
    fn title(&self, room: Room<'_>) -> String {
        format!("The rules: {}", room.desk.state().rules.preset().title())
    }

    fn width(&self) -> f32 {
        1120.0
    }

    fn ui(&mut self, ui: &mut Ui, room: Room<'_>, _: &mut Out) {
        let rules = &room.desk.state().rules;
        let heading = |ui: &mut Ui, text: &str, mark| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.horizontal(|ui| {
                ui.label(widgets::strong(text, theme::BODY));
                mark_chip(ui, mark);
            });
        };
        body(ui, 0.0, |ui| {
            ui.weak(format!("{} The idea is from {}.", rules.preset().summary(), rules.preset().credit()));
            let passages = rulebook::passages(rules);
            widgets::columns(ui, 320.0, passages.len(), |ui, index| {
                let (title, mark, text) = &passages[index];
                heading(ui, title, *mark);
                ui.label(RichText::new(text).size(13.0));
            });
            let tables: Vec<_> = rules
                .settings()
                .into_iter()
                .filter(|setting| matches!(setting.shape, Shape::Table(..)) && setting.key != "words")
                .collect();
            widgets::columns(ui, 320.0, tables.len(), |ui, index| {
                let (table, Shape::Table(heads, _)) = (&tables[index], &tables[index].shape) else { return };
                heading(ui, table.label, table.mark);
                let mut text = egui::text::LayoutJob::default();
                for (head, cell) in heads.iter().zip(table.value.split(',')) {
                    let whole = |words: &str| words.replace(' ', "\u{a0}");
                    text.append(
                        &whole(&format!("{head}: ")),
                        0.0,
                        egui::TextFormat::simple(theme::regular(13.0), palette(ui).quiet),
                    );
                    text.append(
                        &format!("{}    ", whole(cell)),
                        0.0,
                        egui::TextFormat::simple(theme::bold(13.0), palette(ui).text),
                    );
                }
                ui.label(text);
            });
            ui.separator();
            widgets::aside(
                ui,
                [Mark::Source, Mark::Rebuilt, Mark::Ours]
                    .map(|mark| format!("{}: {}", crate::words::capitalised(mark.name()), mark.meaning()))
                    .join("  "),
            );
        });
    }
}

pub struct Shortcuts;

fn pair(ui: &mut Ui, width: f32, keys: &str, meaning: &str) {
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(egui::vec2(width, 16.0), egui::Layout::top_down(egui::Align::Min), |ui| {
            ui.set_width(width);
            ui.label(RichText::new(keys).size(12.5).color(palette(ui).accent));
        });
        ui.add(egui::Label::new(RichText::new(meaning).size(12.5)).wrap());
    });
}

impl Dialog for Shortcuts {
    fn title(&self, _: Room<'_>) -> String {
        "Keys and entries".into()
    }

    fn width(&self) -> f32 {
        1180.0
    }

    fn ui(&mut self, ui: &mut Ui, room: Room<'_>, _: &mut Out) {
        let rules = &room.desk.state().rules;
        body(ui, 0.0, |ui| {
            widgets::columns(ui, 400.0, 2, |ui, column| {
                ui.spacing_mut().item_spacing.y = 3.0;
                ui.spacing_mut().interact_size.y = 16.0;
                if column == 1 {
                    widgets::section(ui, "Entries in these rules");
                    return VERBS
                        .iter()
                        .filter(|verb| verb.suits(rules))
                        .for_each(|verb| pair(ui, ui.available_width() * 0.47, verb.form, verb.help));
                }
                widgets::section(ui, "In the entry line");
                for (keys, meaning) in [
                    ("+1 -2  or  7 14  or  H T", "The waiting dice, the left-hand side's first"),
                    ("Cyra: 7 14", "Another exchange, out of order"),
                    ("7 ?", "Riposte rolls the die marked ?"),
                    ("R C  or  T S  or  C B", "On an empty line, the waiting choice, without Enter"),
                    ("Tab", "Finish a name or an entry; else move to the next control"),
                    ("↑ ↓  and  Esc", "Earlier lines; clear the line"),
                    (cast::example(rules.scale()), "A cast line, in Prepare or after add"),
                ] {
                    pair(ui, 200.0, keys, meaning);
                }
                widgets::section(ui, "Anywhere");
                for action in Action::all().filter(|action| !action.shortcuts().is_empty()) {
                    pair(ui, 200.0, &action.shortcut_text(ui.ctx()), action.label().trim_end_matches('…'));
                }
                pair(ui, 200.0, "← →  Home  End", "In Review, step through the encounter");
            });
        });
    }
}

pub struct About;

impl Dialog for About {
    fn title(&self, _: Room<'_>) -> String {
        format!("Riposte {}", env!("CARGO_PKG_VERSION"))
    }

    fn ui(&mut self, ui: &mut Ui, room: Room<'_>, _: &mut Out) {
        ui.label("An offline encounter tracker for tabletop game masters. Free under the MIT or the Apache 2.0 licence, and set in Inter, under the SIL Open Font Licence.");
        widgets::section(ui, "The rules' ideas are from");
        for preset in [Preset::Ride, Preset::Pools, Preset::Chain, Preset::Stages, Preset::Coins] {
            pair(ui, 130.0, preset.title(), preset.credit());
        }
        widgets::section(ui, "Your roster, house rules and recovery copies");
        ui.label(
            room.shelf
                .home
                .as_ref()
                .map_or("This system gives no data folder.".into(), |home| home.join("").display().to_string()),
        );
    }
}
