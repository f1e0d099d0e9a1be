//! Draws a race or a chase: the runners on their track, and a row for each runner. Positions on the track are counted
//! in boons, which are successes on the dice.

use egui::{Align2, Rect, Stroke, Ui, pos2, vec2};

use super::board::FightData;
use super::card::CardView;
use super::dice::PickedDice;
use crate::encounter::Roll;
use crate::gui::command::Commands;
use crate::gui::theme::{self, COMPACT_ROW, palette};
use crate::gui::widgets::{self, Strip, row_background};
use crate::report::card::Card;
use crate::report::summary;
use crate::report::tracks::{self, RaceTrack};
use crate::rules::fighter::Id;
use crate::rules::race::Race;

pub fn ui(ui: &mut Ui, data: FightData<'_>, race: &Race, picks: &mut PickedDice, out: &mut Commands) {
    let FightData { doc, state, .. } = data;
    let runners = tracks::runners(state);
    track(ui, &RaceTrack::of(state, race, &runners), 1.0);
    let running: Vec<Id> = runners.iter().copied().filter(|&id| state.stands(id) && !state.is_over()).collect();
    let is_crowded = runners.len() > 3;
    let (height, die) =
        if is_crowded { (COMPACT_ROW, vec2(40.0, 26.0)) } else { (2.0 * theme::CARD_LINE + 14.0, theme::LARGE_DIE) };
    for &id in &runners {
        let rect = widgets::row(ui, height);
        if !ui.is_rect_visible(rect) {
            continue;
        }
        let place = running.iter().position(|&runner| runner == id);
        let inner = row_background(ui, rect, widgets::RowLook::done_if(place.is_none()));
        let mut right = Strip::from_right(ui, inner, inner.center().y);
        if let Some(place) = place {
            let name = format!("{}'s boons", state.label(id));
            picks.ui(ui, right.take(die.x, die.y, 14.0), state, (Roll::Stage, place), &name, out);
        }
        right.text(&summary::score(state, id).unwrap_or_default(), theme::bold(theme::NAME), palette(ui).accent);
        let rect = Rect::from_x_y_ranges(right.rest().x_range(), inner.y_range());
        CardView::new(doc, rect, out).show(ui, &Card::of(state, id));
    }
}

/// Draws the track, with a lane for each runner and a line for each position that ends the contest.
pub fn track(ui: &mut Ui, RaceTrack { lanes, lines, is_chase, is_over }: &RaceTrack, zoom: f32) {
    let colours = palette(ui);
    let positions = || lanes.iter().map(|lane| lane.position).chain(lines.iter().map(|line| line.position));
    // A race is drawn from its start. A chase is drawn only from the hindmost runner or line.
    let hindmost = positions().min().unwrap_or(0);
    let first_position = if *is_chase { hindmost - 1 } else { hindmost.min(0) - 1 };
    let last_position = positions().max().unwrap_or(0).max(first_position + 7) + 1;
    let lane_height = if lanes.len() > 4 { 22.0 } else { 34.0 } * zoom;
    let font = theme::regular(theme::SMALL * zoom);
    let rect = widgets::row(ui, lanes.len() as f32 * lane_height + 52.0 * zoom);
    let inner = row_background(ui, rect, widgets::RowLook::lit_if(!is_over));
    let field = Rect::from_min_max(
        pos2(inner.left() + 130.0 * zoom, rect.top() + 28.0 * zoom),
        pos2(inner.right() - if *is_chase { 40.0 } else { 12.0 } * zoom, rect.bottom() - 24.0 * zoom),
    );
    let x = |position: i32| egui::remap(position as f32, first_position as f32..=last_position as f32, field.x_range());
    let painter = ui.painter();
    let grid_step = ((last_position - first_position) as f32 * 30.0 * zoom / field.width()).ceil().max(1.0) as usize;
    for boons in (first_position..=last_position).step_by(grid_step).filter(|&boons| boons >= 0) {
        painter.vline(x(boons), field.y_range(), Stroke::new(theme::THIN, colours.line));
        painter.text(pos2(x(boons), field.bottom() + 4.0), Align2::CENTER_TOP, boons, font.clone(), colours.quiet);
    }
    for line in lines {
        let colour = if line.is_good { colours.good } else { colours.bad };
        painter.vline(x(line.position), field.y_range(), Stroke::new(theme::THICK, colour));
        painter.text(pos2(x(line.position), field.top() - 4.0), Align2::CENTER_BOTTOM, line.name, font.clone(), colour);
    }
    for (index, runner) in lanes.iter().enumerate() {
        let middle = field.top() + (index as f32 + 0.5) * lane_height;
        let colour = colours.tint(runner.tint);
        if !ui.clip_rect().y_range().expand(lane_height).contains(middle) {
            continue;
        }
        let mut name = Strip::from_left(ui, inner.with_max_x(field.left() - 6.0), middle);
        name.text(&runner.name, theme::bold(theme::BODY * zoom), colour);
        let head = x(runner.position);
        // A pursuer's trail comes in from the edge of the track. Any other trail begins at the start, if that is in
        // view.
        let tail = if *is_chase && runner.gap.is_none() { first_position } else { first_position.max(0) };
        if let Some(gap) = &runner.gap {
            painter.text(pos2(head + 14.0 * zoom, middle), Align2::LEFT_CENTER, gap, font.clone(), colours.text);
        }
        painter.hline(x(tail).min(head)..=head, middle, Stroke::new(4.0 * zoom, colour.gamma_multiply(0.45)));
        let fill = if runner.is_running { colour } else { colours.card };
        painter.circle(pos2(head, middle), lane_height.min(30.0 * zoom) * 0.3, fill, Stroke::new(theme::THICK, colour));
    }
}
