//! A race or a chase: the runners on their track, and a row for each.

use egui::{Align2, Rect, Stroke, Ui, pos2, vec2};

use super::board::FightData;
use super::card::CardView;
use super::dice::PickedDice;
use crate::encounter::{Roll, State};
use crate::gui::command::Commands;
use crate::gui::theme::{self, COMPACT_ROW, palette};
use crate::gui::widgets::{self, Strip, row_background};
use crate::report::card::{self, Card};
use crate::report::{phrases, summary};
use crate::rules::fighter::{Id, Presence};
use crate::rules::race::{Goal, PURSUERS, Race};

pub fn ui(ui: &mut Ui, data: FightData<'_>, race: &Race, picks: &mut PickedDice, out: &mut Commands) {
    let FightData { doc, state, .. } = data;
    let runners = lanes(state);
    track(ui, state, race, &runners, 1.0);
    let running: Vec<Id> = runners.iter().copied().filter(|&id| state.stands(id) && !state.is_over()).collect();
    let is_crowded = runners.len() > 3;
    let (height, die) =
        if is_crowded { (COMPACT_ROW, vec2(40.0, 26.0)) } else { (2.0 * theme::CARD_LINE + 14.0, theme::LARGE_DIE) };
    for &id in &runners {
        let rect = widgets::row(ui, height);
        if !ui.is_rect_visible(rect) {
            continue;
        }
        let place = running.iter().position(|&one| one == id);
        let inner = row_background(ui, rect, false, place.is_none());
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

/// Those who have a lane.
pub fn lanes(state: &State) -> Vec<Id> {
    use Presence::{Caught, Escaped, Outrun, Standing};
    let has_lane = |&id: &Id| matches!(state.presence(id), Standing | Caught | Escaped | Outrun);
    state.listed().into_iter().filter(has_lane).collect()
}

pub fn track(ui: &mut Ui, state: &State, race: &Race, lanes: &[Id], zoom: f32) {
    let (colours, runners) = (palette(ui), state.runners());
    let position = |id: Id| race.position(&runners[id.index()]);
    let lead =
        |counts: &dyn Fn(Id) -> bool| lanes.iter().copied().filter(|&id| counts(id)).map(position).max().unwrap_or(0);
    let lines = match race.goal {
        Goal::Chase { margin, .. } => {
            let pursuer = lead(&|id| state.part(id).side == PURSUERS);
            vec![(pursuer, "caught", colours.bad), (pursuer + i32::from(margin), "escaped", colours.good)]
        }
        Goal::Race { margin: 0, .. } => Vec::new(),
        Goal::Race { margin, .. } => {
            let leader = lanes.iter().copied().max_by_key(|&id| position(id));
            vec![(lead(&|id| Some(id) != leader) + i32::from(margin), "wins", colours.good)]
        }
    };
    let marks = || lanes.iter().map(|&id| position(id)).chain(lines.iter().map(|line| line.0));
    let from = marks().min().unwrap_or(0).min(if race.is_chase() { i32::MAX } else { 0 }) - 1;
    let to = marks().max().unwrap_or(0).max(from + 7) + 1;
    let (lane, text) = (if lanes.len() > 4 { 22.0 } else { 34.0 } * zoom, theme::regular(theme::SMALL * zoom));
    let rect = widgets::row(ui, lanes.len() as f32 * lane + 52.0 * zoom);
    let inner = row_background(ui, rect, !state.is_over(), false);
    let field = Rect::from_min_max(
        pos2(inner.left() + 130.0 * zoom, rect.top() + 28.0 * zoom),
        pos2(inner.right() - if race.is_chase() { 40.0 } else { 12.0 } * zoom, rect.bottom() - 24.0 * zoom),
    );
    let x = |position: i32| egui::remap(position as f32, from as f32..=to as f32, field.x_range());
    let painter = ui.painter();
    let step = ((to - from) as f32 * 30.0 * zoom / field.width()).ceil().max(1.0) as usize;
    for boons in (from..=to).step_by(step).filter(|&boons| boons >= 0) {
        painter.vline(x(boons), field.y_range(), Stroke::new(theme::THIN, colours.line));
        painter.text(pos2(x(boons), field.bottom() + 4.0), Align2::CENTER_TOP, boons, text.clone(), colours.quiet);
    }
    for &(position, name, colour) in &lines {
        painter.vline(x(position), field.y_range(), Stroke::new(theme::THICK, colour));
        painter.text(pos2(x(position), field.top() - 4.0), Align2::CENTER_BOTTOM, name, text.clone(), colour);
    }
    for (index, &id) in lanes.iter().enumerate() {
        let (middle, colour) = (field.top() + (index as f32 + 0.5) * lane, colours.of_member(state, id));
        if !ui.clip_rect().y_range().expand(lane).contains(middle) {
            continue;
        }
        let mut name = Strip::from_left(ui, inner.with_max_x(field.left() - 6.0), middle);
        name.text(&card::title(state, id), theme::bold(theme::BODY * zoom), colour);
        let tail = match lines.first().filter(|_| race.is_chase() && state.part(id).side != PURSUERS) {
            Some(&(pursuer, ..)) => {
                let gap =
                    summary::score(state, id).unwrap_or_else(|| phrases::absence(state, state.presence(id)).into());
                let at = pos2(x(position(id)) + 14.0 * zoom, middle);
                painter.text(at, Align2::LEFT_CENTER, gap, text.clone(), colours.text);
                x(pursuer.min(position(id)))
            }
            None => x(from.max(0).min(position(id))),
        };
        painter.hline(tail..=x(position(id)), middle, Stroke::new(4.0 * zoom, colour.gamma_multiply(0.45)));
        let fill = if state.stands(id) { colour } else { colours.card };
        painter.circle(
            pos2(x(position(id)), middle),
            lane.min(30.0 * zoom) * 0.3,
            fill,
            Stroke::new(theme::THICK, colour),
        );
    }
}
