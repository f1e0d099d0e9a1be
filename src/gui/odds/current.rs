//! The odds of the encounter as it stands: the chances, the length, the wounds, and when to spend a win.

use egui::{RichText, Ui, vec2};

use super::{Key, OddsData, cell, header_cell, progress_ui, share_bar, shares};
use crate::encounter::State;
use crate::gui::task::{KeyedTask, lock};
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Strip};
use crate::odds::{Advice, Chart, Effort, End, Odds, Query};
use crate::report::card::title;
use crate::report::{odds as words, phrases};
use crate::rules::fighter::Side;
use crate::words::{capitalised, percent};

#[derive(Default)]
pub struct CurrentOdds {
    /// That of the tallest card, which the others take too.
    height: f32,
    odds: KeyedTask<Key, (Odds, Vec<Advice>)>,
    charts: KeyedTask<Key, Vec<Chart>>,
}

impl CurrentOdds {
    pub fn cancel(&mut self) {
        self.odds.cancel();
        self.charts.cancel();
    }

    pub fn ui(&mut self, ui: &mut Ui, data: OddsData<'_>) {
        let state = data.doc.state();
        if let Some(outcome) = state.progress.outcome {
            widgets::card(ui, |ui| {
                ui.label(widgets::strong(phrases::ending(state, outcome), theme::TITLE));
                ui.weak("Review shows how the chances moved. The figures below are for a fresh run from the start.");
            });
            return;
        }
        self.odds.ask(ui.ctx(), data.key(()), || {
            let (engine, state, query) = (data.worker.engine.clone(), state.clone(), data.query());
            move |monitor: &_, post: &dyn Fn(_)| {
                let mut engine = lock(&engine);
                for query in [Query { effort: Effort::Quick, ..query.clone() }, query] {
                    let odds = engine.odds(&state, &query.clone().with_detail(), monitor)?;
                    post((odds, engine.choices(&state, &query, monitor)?));
                }
                Ok(())
            }
        });
        let (answer, mut tallest) = (self.odds.answer(&data.key(())), 186.0_f32);
        widgets::columns(ui, 270.0, if state.rules.fight().is_some() { 3 } else { 2 }, |ui, index| {
            widgets::card(ui, |ui| {
                ui.set_min_height(self.height);
                let top = ui.cursor().top();
                let title = ["Who wins", "How long it takes", "How each ends"][index];
                let heading = |ui: &mut Ui, _: &mut _| drop(ui.label(widgets::section_title(ui, title)));
                widgets::left_and_right(ui, &mut self.odds, heading, |ui, odds| {
                    if index == 0 {
                        progress_ui(ui, "the odds", odds)
                    }
                });
                match (answer.as_deref(), index) {
                    (None, _) => {}
                    (Some((odds, advice)), 0) => chances_ui(ui, state, odds, advice),
                    (Some((odds, _)), 1) => super::length::ui(ui, state, odds),
                    (Some((odds, _)), _) => fates_ui(ui, state, odds),
                }
                tallest = tallest.max(ui.cursor().top() - top - ui.spacing().item_spacing.y);
            });
        });
        if (std::mem::replace(&mut self.height, tallest) - tallest).abs() > 0.5 {
            ui.ctx().request_repaint();
        }
    }

    pub fn chart_ui(&mut self, ui: &mut Ui, data: OddsData<'_>) {
        let state = data.doc.state();
        self.charts.ask(ui.ctx(), data.key(()), || {
            let (engine, state) = (data.worker.engine.clone(), state.clone());
            move |monitor: &_, post: &dyn Fn(_)| lock(&engine).chart(&state, &Query::full(), monitor).map(post)
        });
        let explain = |ui: &mut Ui, _: &mut _| {
            drop(ui.weak("The best use of a win in the waiting exchange, as if the two fought on alone, and the win chance that it gains."))
        };
        widgets::left_and_right(ui, &mut self.charts, explain, |ui, charts| progress_ui(ui, "the chart", charts));
        let Some(charts) = self.charts.answer(&data.key(())) else { return };
        if charts.is_empty() {
            ui.label("No exchange is waiting.");
        }
        widgets::columns(ui, 400.0, charts.len(), |ui, index| best_choices_ui(ui, state, &charts[index]));
    }
}

fn chances_ui(ui: &mut Ui, state: &State, odds: &Odds, advice: &[Advice]) {
    let colours = palette(ui);
    let sides =
        odds.win.iter().zip(0..).map(|(&chance, side)| (state.side_name(Side(side)), chance, colours.side(Side(side))));
    let others = [(words::no_winner(&state.rules), odds.no_winner), ("never ends", odds.undecided)];
    ui.spacing_mut().item_spacing.y = 3.0;
    let others = others.into_iter().filter(|(_, chance)| *chance > 1e-6);
    for (name, chance, colour) in sides.chain(others.map(|(name, chance)| (capitalised(name), chance, colours.quiet))) {
        let name = |ui: &mut Ui, _: &mut ()| drop(ui.label(widgets::strong(name, theme::NAME).color(colour)));
        widgets::left_and_right(ui, &mut (), name, |ui, _| {
            if !odds.is_exact() {
                widgets::caption(ui, format!("± {:.1}", odds.margin(chance) * 100.0));
            }
            ui.label(widgets::strong(format!("{:.1}%", chance * 100.0), theme::TITLE));
        });
    }
    share_bar(ui, odds, 8.0);
    widgets::caption(ui, words::basis(state, odds));
    for advice in advice {
        let best = advice.best();
        let text = format!(
            "Best now for {}: {} ({})",
            title(state, advice.who),
            words::choice(best.choice),
            percent(best.odds.chance(advice.side))
        );
        ui.label(RichText::new(text).size(theme::PROSE).color(colours.accent));
    }
}

fn fates_ui(ui: &mut Ui, state: &State, odds: &Odds) {
    let colours = palette(ui);
    let inks = [colours.good, colours.quiet, colours.accent, colours.sides[1], colours.sides[3], colours.bad];
    let fates = state
        .listed()
        .into_iter()
        .filter(|&id| state.leader(id) == id && !state.is_out(id))
        .filter_map(|id| Some((id, odds.fates.get(id.index())?)));
    ui.spacing_mut().item_spacing.y = theme::GAP_XS;
    egui::ScrollArea::vertical().id_salt("fates").max_height(152.0).auto_shrink([false, true]).show(ui, |ui| {
        for (id, fate) in fates.take(60) {
            let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width() - 6.0, 16.0), egui::Sense::hover());
            let likeliest = End::ALL
                .into_iter()
                .filter(|&end| end != End::Down && fate.chance(end) > 0.0)
                .max_by(|a, b| fate.chance(*a).total_cmp(&fate.chance(*b)));
            let tell = |end| format!("{} {}", words::end(&state.rules, end), percent(fate.chance(end)));
            let told = likeliest.into_iter().chain([End::Down]).map(tell).collect::<Vec<_>>().join(" · ");
            let mut right = Strip::from_right(ui, rect, rect.center().y);
            right.small(&told, colours.quiet);
            right.rest_from_left().text(&state.label(id), theme::regular(theme::PROSE), colours.of_member(state, id));
            let all = End::ALL
                .map(|end| format!("{}: {}", capitalised(words::end(&state.rules, end)), percent(fate.chance(end))))
                .join("\n");
            shares(ui, End::ALL.into_iter().map(|end| fate.chance(end)).zip(inks), 5.0).on_hover_text(all);
        }
    });
}

fn best_choices_ui(ui: &mut Ui, state: &State, chart: &Chart) {
    let colours = palette(ui);
    let basis = if chart.exact { "exact; best play" } else { "by rule of thumb" };
    ui.label(
        widgets::strong(format!("{} against {}", title(state, chart.who), title(state, chart.foe)), theme::BODY)
            .color(colours.of_member(state, chart.who)),
    );
    widgets::caption(ui, format!("Across, the margin; down, the {} held; {basis}", phrases::bonus_word(state)));
    let margins = chart.calls.first().map_or(0, Vec::len);
    let size = vec2(((ui.available_width() - 34.0) / margins.max(1) as f32 - 2.0).min(70.0), 34.0);
    ui.spacing_mut().item_spacing = egui::Vec2::splat(theme::GAP_XS);
    ui.horizontal(|ui| {
        header_cell(ui, vec2(30.0, 20.0), "");
        for margin in 1..=margins {
            header_cell(ui, vec2(size.x, 20.0), &margin.to_string());
        }
    });
    for (held, calls) in chart.calls.iter().enumerate() {
        ui.horizontal(|ui| {
            header_cell(ui, vec2(30.0, size.y), &held.to_string());
            for call in calls {
                let (word, tint) = match call.as_ref().map(|call| call.best) {
                    Some(choice) if !choice.spends() => {
                        (choice.word(), colours.card.lerp_to_gamma(colours.sides[0], 0.25))
                    }
                    Some(choice) => (choice.word(), colours.card.lerp_to_gamma(colours.accent, 0.3)),
                    None => ("–", colours.table),
                };
                let gain = call.as_ref().and_then(|call| call.gain).map(|gain| format!("+{:.1}%", gain * 100.0));
                cell(ui, size, tint, [word, &gain.unwrap_or_default()], false);
            }
        });
    }
}
