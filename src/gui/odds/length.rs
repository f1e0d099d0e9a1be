//! How long the encounter will take, with a bar for each round.

use egui::{RichText, Ui, vec2};
use egui_plot::{AxisHints, Bar, BarChart, GridMark, Plot, PlotBounds};

use crate::encounter::State;
use crate::gui::theme::{self, Palette, palette};
use crate::odds::Odds;
use crate::report::odds as words;
use crate::words::{capitalised, counted, percent, plural};

pub fn ui(ui: &mut Ui, state: &State, odds: &Odds) {
    let colours = palette(ui);
    let word = state.rules.round_word();
    let nine_in_ten = odds
        .over_within(0.9)
        .filter(|&rounds| odds.mean_rounds > 0.0 && rounds > 1)
        .map(|rounds| format!("; nine in ten are over within {rounds}"));
    ui.label(format!("{}{}", capitalised(&words::length(&state.rules, odds)), nine_in_ten.unwrap_or_default()));
    if let Some(warning) = words::warning(&state.rules, odds) {
        ui.label(RichText::new(format!("! {}", capitalised(&warning))).small().color(colours.bad));
    }
    // The graph leaves out the long tail of rounds that fewer than 1 in 200 encounters reach.
    let shown = &odds.rounds[..odds.over_within(0.995).unwrap_or(60).max(6).min(odds.rounds.len())];
    let top = shown.iter().copied().fold(0.01, f64::max) * 1.1;
    let last = shown.len().max(6) as f64;
    let width = ui.available_width();
    let bar = |(&chance, round): (&f64, i32)| {
        Bar::new(round.into(), chance).width(0.8).fill(colours.accent).stroke(egui::Stroke::NONE)
    };
    let bars = shown.iter().zip(1..).map(bar).collect();
    let describe = move |bar: &Bar, _: &BarChart| {
        format!("{} end after {}", percent(bar.value), counted(bar.argument as i64, word))
    };
    let hints = |hints| axis_style(hints, colours, theme::TINY);
    let plot = static_plot(Plot::new("rounds"), colours)
        .height(124.0)
        .show_x(true)
        .show_y(true)
        .show_crosshair(false)
        .label_formatter(|_| None)
        .custom_x_axes(vec![hints(AxisHints::new_x())])
        .custom_y_axes(vec![hints(AxisHints::new_y()).min_thickness(34.0).formatter(|mark, _| percent(mark.value))])
        .x_grid_spacer(move |_| ticks(1.0, last, width, 28.0, 1.0))
        .y_grid_spacer(move |_| ticks(0.0, top, 100.0, 22.0, 0.01));
    let shown = plot.show(ui, |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([0.3, -top * 0.07], [last + 0.7, top * 1.05]));
        plot.bar_chart(BarChart::new(plural(word), bars).element_formatter(Box::new(describe)));
    });
    shown.response.accessible_name("Graph: how long it takes");
}

/// Places grid marks from `low` to `high` on an axis that is `axis_length` long, at least `least_gap` apart. The step
/// between marks is 1, 2 or 5 times a power of ten times `unit`.
fn ticks(low: f64, high: f64, axis_length: f32, least_gap: f32, unit: f64) -> Vec<GridMark> {
    let least_step = (high - low) / f64::from((axis_length / least_gap).max(1.0));
    let steps = (0..9).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| unit * digit * 10f64.powi(power)));
    let step = steps.into_iter().find(|&step| step >= least_step).unwrap_or(high - low);
    let marks = (low / step).ceil() as i64..=(high / step + 1e-9).floor() as i64;
    // Each mark's step size covers the whole range, so that every line is drawn and labelled at full strength.
    marks.map(|index| GridMark { value: index as f64 * step, step_size: (high - low).max(step) * 4.0 }).collect()
}

/// Makes a plot that is only looked at: it has horizontal grid lines, and no panning or zooming.
fn static_plot<'a>(plot: Plot<'a>, colours: &Palette) -> Plot<'a> {
    plot.min_size(vec2(40.0, 20.0))
        .show_background(false)
        .show_grid([false, true])
        .grid_color(colours.line)
        .grid_spacing(0.0..=1.0)
        .show_x(false)
        .show_y(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_axis_zoom_drag(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false)
}

fn axis_style<'a>(hints: AxisHints<'a>, colours: &Palette, size: f32) -> AxisHints<'a> {
    hints.tick_label_color(colours.quiet).tick_label_font(theme::regular(size)).label_spacing(0.0..=1.0)
}
