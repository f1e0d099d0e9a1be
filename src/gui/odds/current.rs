//! The odds of the encounter as it stands: who wins, how long it takes, and how each fighter ends. It also has the
//! chart of when to spend a won exchange on a blow, and when to save it as a bonus.

use egui::{RichText, Ui, vec2};

use super::{Key, OddsData, Outline, cell, header_cell, progress_ui, share_bar, shares};
use crate::encounter::State;
use crate::gui::odds_worker::LiveOdds;
use crate::gui::task::{KeyedTask, lock};
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Strip};
use crate::odds::{Chart, End, Forecast, Odds};
use crate::report::card::title;
use crate::report::{odds as words, phrases};
use crate::rules::fighter::Side;
use crate::words::{capitalised, percent, percent_about, plural};

const CARD_WIDTH: f32 = 270.0;
const FIGURE_WIDTH: f32 = 76.0;
const FIGURE_HEIGHT: f32 = 21.0;
const MOST_FATES_SHOWN: usize = 60;

#[derive(Default)]
pub struct CurrentOdds {
    /// The height of the tallest card, which the others are given too.
    height: f32,
    odds: KeyedTask<Key, LiveOdds>,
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
            let engine = data.worker.engine.clone();
            let state = state.clone();
            let query = data.query();
            move |monitor: &_, post: &dyn Fn(_)| {
                LiveOdds::work_out(&mut lock(&engine), &state, &query, monitor, post).map(|_| ())
            }
        });
        let answer = self.odds.answer(&data.key(()));
        let mut tallest = 186.0_f32;
        let is_one_row = ui.available_width() >= 3.0 * CARD_WIDTH + 2.0 * theme::GAP_XL;
        let mut card = |ui: &mut Ui, index: usize| {
            widgets::card(ui, |ui| {
                ui.set_min_height(if is_one_row || index < 2 { self.height } else { 0.0 });
                let top = ui.cursor().top();
                let title = ["Who wins", "How long it takes", "How each ends"][index];
                let heading = |ui: &mut Ui, _: &mut _| {
                    ui.label(widgets::section_title(ui, title));
                };
                widgets::left_and_right(ui, &mut self.odds, heading, |ui, odds| {
                    if index == 0 {
                        progress_ui(ui, "the odds", odds)
                    }
                });
                match (answer.as_deref(), index) {
                    (None, _) => {}
                    (Some(live), 0) => chances_ui(ui, state, live),
                    (Some(live), _) if live.is_rough() => {
                        ui.weak("Still settling…");
                    }
                    (Some(live), 1) => {
                        super::length::ui(ui, state, &live.forecast.good);
                        super::endings_ui(ui, state, &live.forecast.good);
                    }
                    (Some(live), _) => fates_ui(ui, state, &live.forecast.good),
                }
                tallest = tallest.max(ui.cursor().top() - top - ui.spacing().item_spacing.y);
            });
        };
        let has_fates = state.rules.fight().is_some();
        widgets::columns(ui, CARD_WIDTH, if has_fates && is_one_row { 3 } else { 2 }, &mut card);
        if has_fates && !is_one_row {
            // The third card has a row to itself, and fills it.
            card(ui, 2);
            ui.add_space(theme::GAP_S);
        }
        let has_height_changed = (self.height - tallest).abs() > 0.5;
        self.height = tallest;
        if has_height_changed {
            ui.ctx().request_repaint();
        }
    }

    pub fn chart_ui(&mut self, ui: &mut Ui, data: OddsData<'_>) {
        let state = data.doc.state();
        self.charts.ask(ui.ctx(), data.key(()), || {
            let engine = data.worker.engine.clone();
            let state = state.clone();
            let query = data.query();
            move |monitor: &_, post: &dyn Fn(_)| lock(&engine).chart(&state, &query, monitor).map(post)
        });
        let explain = |ui: &mut Ui, _: &mut _| {
            ui.weak(
                "The best use of a win in the waiting exchange, as if the two fought on alone, \
                 and the win chance that it gains.",
            );
        };
        widgets::left_and_right(ui, &mut self.charts, explain, |ui, charts| progress_ui(ui, "the chart", charts));
        let Some(charts) = self.charts.answer(&data.key(())) else { return };
        if charts.is_empty() {
            ui.label("No exchange is waiting.");
        }
        widgets::columns(ui, 400.0, charts.len(), |ui, index| best_choices_ui(ui, state, &charts[index]));
    }
}

/// Draws the "Who wins" card. It has a column for the chosen tactics and, if that was worked out too, a column for
/// casual play. Under the figures is advice on any choices that can be made now.
fn chances_ui(ui: &mut Ui, state: &State, live: &LiveOdds) {
    let colours = palette(ui);
    let LiveOdds { forecast: Forecast { good: odds, casual, .. }, advice, .. } = live;
    // Reads one figure from the odds for each of the two columns.
    let both = |figure: &dyn Fn(&Odds) -> Option<f64>| [Some(odds), casual.as_ref()].map(|odds| figure(odds?));
    let tenths = |chance: Option<f64>| chance.map(|chance| format!("{:.1}%", chance * 100.0)).unwrap_or_default();
    // Draws a row: a name, a figure for the chosen tactics, and a figure for casual play.
    let row = |ui: &mut Ui, name: RichText, figures: [RichText; 2]| {
        let rect = widgets::row(ui, FIGURE_HEIGHT);
        let mut strip = Strip::from_right(ui, rect, rect.center().y);
        let column_count = if casual.is_some() { 2 } else { 1 };
        let columns = figures.into_iter().zip([words::GOOD, words::CASUAL]).take(column_count);
        let places: Vec<_> =
            columns.rev().map(|column| (column, strip.take(FIGURE_WIDTH, FIGURE_HEIGHT, 0.0))).collect();
        let rest = egui::Rect::from_x_y_ranges(strip.rest().x_range(), rect.y_range());
        for ((figure, help), place) in places {
            let label = widgets::overlay(ui, place).add(egui::Label::new(figure).extend());
            if casual.is_some() {
                label.clone().on_hover_text(help);
            }
        }
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        ui.new_child(egui::UiBuilder::new().max_rect(rest).layout(layout)).add(egui::Label::new(name).truncate());
    };
    ui.spacing_mut().item_spacing.y = theme::GAP_XS;
    if casual.is_some() {
        row(ui, RichText::new(""), ["good play", "casual play"].map(|head| RichText::new(head).small().weak()));
    }
    let sides = (0..odds.win.len() as u8)
        .map(Side)
        .map(|side| (state.side_name(side), colours.side(side), both(&|odds| Some(odds.chance(side)))));
    let others = [
        (words::no_winner(&state.rules), both(&|odds| Some(odds.no_winner))),
        ("never ends", both(&|odds| Some(odds.undecided))),
    ];
    let others = others.into_iter().filter(|(_, chances)| chances.iter().any(|chance| *chance > Some(1e-6)));
    for (name, colour, [good, casual]) in
        sides.chain(others.map(|(name, chances)| (capitalised(name), colours.quiet, chances)))
    {
        // Tenths of a percent are shown only when the figure is that precise.
        let good = match good {
            Some(chance) if live.is_rough() => {
                widgets::strong(percent_about(chance, true), theme::HEADING).color(colours.quiet)
            }
            Some(chance) if odds.margin(0.5) > 0.01 => widgets::strong(percent(chance), theme::HEADING),
            good => widgets::strong(tenths(good), theme::HEADING),
        };
        row(
            ui,
            widgets::strong(name, theme::NAME).color(colour),
            [good, widgets::strong(casual.map(percent).unwrap_or_default(), theme::HEADING)],
        );
    }
    share_bar(ui, odds, 8.0);
    if !live.is_rough() && !odds.any_down.is_empty() {
        let mut figures = |name: &str, figure: &dyn Fn(&Odds) -> Option<f64>, show: &dyn Fn(f64) -> String| {
            row(ui, name.into(), both(figure).map(|figure| figure.map(show).unwrap_or_default().into()));
        };
        figures("A hero falls", &|odds| odds.any_down.get(state.players.index()).copied(), &percent);
        if odds.points_spent.get(state.players.index()) > Some(&0.0) {
            figures(
                &format!("{} spent", crate::report::phrases::points_title(&state.rules)),
                &|odds| odds.points_spent.get(state.players.index()).copied(),
                &|points| format!("{points:.1}"),
            );
        }
        figures(&capitalised(&plural(state.rules.round_word())), &|odds| Some(odds.likely_rounds()), &|rounds| {
            format!("{rounds:.1}")
        });
    }
    let [low, high] = odds.method.interval(odds.chance(state.players)).map(percent);
    let interval = if odds.is_exact() || live.is_rough() {
        String::new()
    } else {
        format!(". {}: {low} to {high}", state.side_name(state.players))
    };
    widgets::caption(ui, format!("{}{interval}", live.basis()));
    for (place, piece) in advice.iter().enumerate() {
        let who = title(state, piece.who);
        let best = piece.best();
        // Each piece of advice is worked out as if the choices before it had been passed up. For a choice that can be
        // passed up, option 0 is to do nothing.
        let lead_in = if advice[..place].iter().all(|earlier| earlier.best == 0) {
            format!("Best now for {who}")
        } else {
            format!("If that is passed up, best for {who}")
        };
        let has_clear_best = (0..piece.options.len()).any(|other| piece.is_clearly_better_than(other));
        let text = if has_clear_best {
            format!("{lead_in}: {} ({})", words::choice(state, best.choice), percent(best.odds.chance(piece.side)))
        } else {
            format!("The choices for {who} are about equal")
        };
        ui.label(RichText::new(text).size(theme::PROSE).color(colours.accent));
    }
}

/// Draws the "How each ends" card. A fighter's fate is their chance of ending the fight in each condition, and is drawn
/// as a bar.
fn fates_ui(ui: &mut Ui, state: &State, odds: &Odds) {
    let colours = palette(ui);
    // These are the colours of the conditions in `End::ALL`, in the same order.
    let inks = [colours.good, colours.quiet, colours.accent, colours.sides[3], colours.sides[0], colours.bad];
    let fates = state
        .listed()
        .into_iter()
        .filter(|&id| state.leader(id) == id && !state.is_out(id))
        .filter_map(|id| Some((id, odds.fates.get(id.index())?)));
    ui.spacing_mut().item_spacing.y = theme::GAP_XS;
    let fates: Vec<_> = fates.take(MOST_FATES_SHOWN).collect();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        for (end, ink) in End::ALL.into_iter().zip(inks) {
            if fates.iter().any(|(_, fate)| fate.chance(end) > 0.005) {
                let key = RichText::new(format!("● {}", words::end(&state.rules, end))).small().color(ink);
                ui.add(egui::Label::new(key).extend());
            }
        }
    });
    egui::ScrollArea::vertical().id_salt("fates").max_height(136.0).auto_shrink([false, true]).show(ui, |ui| {
        for (id, fate) in fates {
            let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width() - 6.0, 16.0), egui::Sense::hover());
            let likeliest = End::ALL
                .into_iter()
                .filter(|&end| end != End::Down && fate.chance(end) > 0.0)
                .max_by(|a, b| fate.chance(*a).total_cmp(&fate.chance(*b)));
            let describe = |end| format!("{} {}", words::end(&state.rules, end), percent(fate.chance(end)));
            let summary = likeliest.into_iter().chain([End::Down]).map(describe).collect::<Vec<_>>().join(" · ");
            let mut right = Strip::from_right(ui, rect, rect.center().y);
            right.small(&summary, colours.quiet);
            right.rest_from_left().text(&state.label(id), theme::regular(theme::PROSE), colours.of_member(state, id));
            let tooltip = End::ALL
                .map(|end| format!("{}: {}", capitalised(&words::end(&state.rules, end)), percent(fate.chance(end))))
                .join("\n");
            shares(ui, End::ALL.into_iter().map(|end| fate.chance(end)).zip(inks), 5.0).on_hover_text(tooltip);
        }
    });
}

/// Draws one fighter's chart of the best use of a win, for each margin of victory and each bonus that they might hold.
fn best_choices_ui(ui: &mut Ui, state: &State, chart: &Chart) {
    let colours = palette(ui);
    let basis = if chart.exact { "exact" } else { "as casual play has it" };
    ui.label(
        widgets::strong(format!("{} against {}", title(state, chart.who), title(state, chart.foe)), theme::BODY)
            .color(colours.of_member(state, chart.who)),
    );
    ui.label(words::chart_summary(state, chart));
    widgets::caption(ui, format!("Across, the margin; down, the {} held; {basis}", phrases::bonus_word(state)));
    let margins = chart.cells.first().map_or(0, Vec::len);
    let size = vec2(((ui.available_width() - 34.0) / margins.max(1) as f32 - 2.0).min(70.0), 34.0);
    ui.spacing_mut().item_spacing = egui::Vec2::splat(theme::GAP_XS);
    ui.horizontal(|ui| {
        header_cell(ui, vec2(30.0, 20.0), "");
        for margin in 1..=margins {
            header_cell(ui, vec2(size.x, 20.0), &margin.to_string());
        }
    });
    for (held, cells) in chart.cells.iter().enumerate() {
        ui.horizontal(|ui| {
            header_cell(ui, vec2(30.0, size.y), &held.to_string());
            for best in cells {
                let (word, tint) = match best.as_ref().map(|best| best.best) {
                    Some(choice) if !choice.spends() => {
                        (choice.word(), colours.card.lerp_to_gamma(colours.sides[0], 0.25))
                    }
                    Some(choice) => (choice.word(), colours.card.lerp_to_gamma(colours.accent, 0.3)),
                    None => ("–", colours.table),
                };
                let gain = best.as_ref().and_then(|best| best.gain).map(|gain| format!("+{:.1}%", gain * 100.0));
                cell(ui, size, tint, [word, &gain.unwrap_or_default()], Outline::Hidden);
            }
        });
    }
}
