//! Compares the odds of the prepared encounter under other skills, options and rules.

use egui::{Ui, vec2};

use super::{Key, OddsData, Outline, cell, header_cell, progress_ui, share_bar};
use crate::encounter::Setup;
use crate::gui::command::Commands;
use crate::gui::document::Document;
use crate::gui::task::KeyedTask;
use crate::gui::theme::{self, palette};
use crate::gui::widgets;
use crate::odds::{self, Grid, Odds, Variant};
use crate::report::odds as words;
use crate::words::{percent_about, plural};

#[derive(Default)]
pub struct Comparisons {
    /// The index of the rule option whose values are the rows of the grid.
    option: usize,
    grid: KeyedTask<Key<&'static str>, Grid>,
    variants: KeyedTask<Key, Vec<Variant>>,
}

impl Comparisons {
    pub fn cancel(&mut self) {
        self.grid.cancel();
        self.variants.cancel();
    }

    /// Draws a grid of the players' chances, with a row for each value of one rule option and a column for each gap in
    /// skill between the sides.
    pub fn grid_ui(&mut self, ui: &mut Ui, data: OddsData<'_>) {
        let state = data.doc.state();
        let colours = palette(ui);
        let options = odds::grid_options(&state.rules);
        let Some(option) = options.get(self.option).or(options.first()).map(|option| option.key) else { return };
        self.grid.ask(ui.ctx(), data.key(option), || {
            let setup = data.doc.encounter().setup_with_present_rules();
            let query = data.query();
            move |monitor: &_, post: &dyn Fn(_)| {
                odds::grid(&setup, option, &query, monitor, |grid| post(grid.clone())).map(post)
            }
        });
        let grid = self.grid.answer(&data.key(option));
        let choose = |ui: &mut Ui, view: &mut Self| {
            let labels: Vec<&str> = options.iter().map(|option| option.label).collect();
            let chosen = options.iter().position(|candidate| candidate.key == option);
            view.option =
                widgets::dropdown(ui, "The option down the side", 190.0, &labels, chosen).unwrap_or(view.option);
            let across = grid.as_ref().map_or("skill", |grid| grid.across).to_lowercase();
            ui.weak(format!(
                "against {across}: the chance for {} from the start, and the mean {}.",
                state.side_in_words(state.players),
                plural(state.rules.round_word())
            ));
        };
        widgets::left_and_right(ui, self, choose, |ui, view| progress_ui(ui, "the grid", &mut view.grid));
        let Some(grid) = grid else { return };
        let size = vec2((ui.available_width() - 100.0) / grid.columns.len().max(1) as f32 - 2.0, 36.0);
        ui.spacing_mut().item_spacing = egui::Vec2::splat(theme::GAP_XS);
        ui.horizontal(|ui| {
            header_cell(ui, vec2(96.0, 20.0), grid.across);
            for column in &grid.columns {
                header_cell(ui, vec2(size.x, 20.0), column);
            }
        });
        for (row, (name, cells)) in grid.rows.iter().zip(&grid.cells).enumerate() {
            ui.horizontal(|ui| {
                header_cell(ui, vec2(96.0, size.y), name);
                for (column, odds) in cells.iter().enumerate() {
                    let outline = if grid.present == (row, column) { Outline::Drawn } else { Outline::Hidden };
                    let Some(odds) = odds else {
                        cell(ui, size, colours.table, ["", ""], outline);
                        continue;
                    };
                    let chance = odds.chance(state.players);
                    // The cell takes the colour of the likelier winner, more strongly the likelier they are.
                    let tint = colours.card.lerp_to_gamma(
                        colours.side(if chance < 0.5 { state.foes_side() } else { state.players }),
                        (chance - 0.5).abs() as f32 * 0.7,
                    );
                    let lines = [
                        percent_about(chance, !odds.is_exact()),
                        format!("{:.1} {}", odds.likely_rounds(), plural(state.rules.round_word())),
                    ];
                    cell(ui, size, tint, [&lines[0], &lines[1]], outline).on_hover_text(words::basis(state, odds));
                }
            });
        }
        let (present_row, present_column) = grid.present;
        if let Some(odds) = grid.cells.get(present_row).and_then(|row| row.get(present_column)?.as_ref()) {
            ui.add_space(theme::GAP_S);
            let basis = words::basis(state, odds);
            let text = format!(
                "The outlined cell is the encounter as prepared: {basis}. ≈ marks a figure that is not exact; \
                 point at it to see how it was found."
            );
            widgets::caption(ui, text);
        }
    }

    /// Draws the odds of the same encounter under each other set of rules that it can be played with.
    pub fn variants_ui(&mut self, ui: &mut Ui, data: OddsData<'_>, out: &mut Commands) {
        self.variants.ask(ui.ctx(), data.key(()), || {
            let setup = data.doc.encounter().setup_with_present_rules();
            let query = data.query();
            move |monitor: &_, post: &dyn Fn(_)| {
                odds::variants(&setup, &query, monitor, |variants| post(variants.to_vec())).map(post)
            }
        });
        let explain = |ui: &mut Ui, _: &mut _| {
            ui.weak("The encounter as it was prepared, from the start, under each set of rules that it can play.");
        };
        widgets::left_and_right(ui, &mut self.variants, explain, |ui, variants| {
            progress_ui(ui, "the comparison", variants)
        });
        for variant in self.variants.answer(&data.key(())).iter().flat_map(|variants| variants.iter()) {
            alternative_ui(
                ui,
                data.doc,
                &variant.label,
                &variant.setup,
                variant.odds.as_ref().map(|odds| (odds, variant.is_settled)),
                out,
            );
        }
    }
}

/// Draws another way to prepare the encounter, with a button to apply it. `odds` are its odds from the start, and
/// whether they have settled, which means that the worker has finished refining them.
fn alternative_ui(
    ui: &mut Ui,
    doc: &Document,
    label: &str,
    setup: &Setup,
    odds: Option<(&Odds, bool)>,
    out: &mut Commands,
) {
    ui.separator();
    let describe = |ui: &mut Ui, _: &mut Commands| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add(egui::Label::new(widgets::strong(label, theme::BODY)).wrap());
            widgets::caption(
                ui,
                odds.filter(|(_, is_settled)| *is_settled)
                    .map_or("Still settling…".into(), |(odds, _)| words::basis(doc.state(), odds)),
            );
        });
    };
    widgets::left_and_right(ui, out, describe, |ui, out| {
        let is_new = *setup != doc.encounter().setup_with_present_rules();
        let begun = doc.encounter().has_begun();
        let text = match (is_new, begun) {
            (false, _) => "In use",
            (true, true) => "Run a copy",
            (true, false) => "Apply",
        };
        let button = ui
            .add_enabled(is_new, egui::Button::new(text).min_size(vec2(104.0, theme::CONTROL_HEIGHT)))
            .accessible_name(format!("{text}: {label}"));
        if button.clicked() {
            out.take_setup(doc.encounter(), label, setup.clone());
        }
        let Some((odds, is_settled)) = odds else { return };
        let column = |ui: &mut Ui, width: f32, contents: &dyn Fn(&mut Ui)| {
            ui.allocate_ui_with_layout(
                vec2(width, theme::CONTROL_HEIGHT),
                egui::Layout::left_to_right(egui::Align::Center),
                |ui| {
                    ui.set_width(width);
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                    contents(ui);
                },
            );
        };
        let colours = palette(ui);
        let about = |chance| percent_about(chance, !is_settled);
        let ink = if is_settled { colours.text } else { colours.quiet };
        if let Some(&down) = odds.any_down.get(setup.players.index()) {
            column(ui, 124.0, &|ui| {
                ui.colored_label(ink, format!("a hero falls {}", about(down)));
            });
        }
        let length_ink = if odds.drags() && is_settled { colours.bad } else { ink };
        column(ui, 124.0, &|ui| {
            ui.colored_label(length_ink, words::length(&setup.rules, odds));
        });
        column(ui, (ui.available_width() * 0.2).min(160.0), &|ui| share_bar(ui, odds, 8.0));
        let chance = widgets::strong(about(odds.chance(setup.players)), theme::NAME).color(ink);
        column(ui, 56.0, &|ui| {
            ui.label(chance.clone());
        });
    });
}
