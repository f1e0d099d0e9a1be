//! A race or a chase: the runners on their track, and a row for each.

use egui::{Align2, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::Scene;
use super::card::{COMPACT, FULL, Seat};
use super::dice::Picks;
use crate::encounter::{Roll, State};
use crate::gui::command::Out;
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{Strip, ground};
use crate::report::card::{self, Card};
use crate::report::{log, summary};
use crate::rules::fighter::{Id, Presence};
use crate::rules::race::{Goal, PURSUERS, Race};

pub fn ui(ui: &mut Ui, scene: Scene<'_>, race: &Race, picks: &mut Picks, out: &mut Out) {
    let Scene { desk, state, .. } = scene;
    let runners = lanes(state);
    track(ui, state, race, &runners, 1.0);
    let running: Vec<Id> = runners.iter().copied().filter(|&id| state.stands(id) && !state.is_over()).collect();
    let is_crowded = runners.len() > 3;
    let (height, die) = if is_crowded { (COMPACT, vec2(40.0, 26.0)) } else { (FULL, vec2(52.0, 44.0)) };
    for &id in &runners {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        if !ui.is_rect_visible(rect) {
            continue;
        }
        let place = running.iter().position(|&one| one == id);
        let inner = ground(ui, rect, false, place.is_none());
        let mut right = Strip::from_right(ui, inner, inner.center().y);
        if let Some(place) = place {
            picks.ui(
                ui,
                right.take(die.x, die.y, 14.0),
                state,
                (Roll::Stage, place),
                &format!("{}'s boons", state.label(id)),
                out,
            );
        }
        right.text(&summary::score(state, id).unwrap_or_default(), theme::bold(theme::NAME), palette(ui).accent);
        let rect = Rect::from_x_y_ranges(right.rest().x_range(), inner.y_range());
        let (seat, card) = (Seat { state, rect, mirrored: false, live: Some((desk, out)) }, Card::of(state, id));
        if is_crowded { seat.compact(ui, &card) } else { seat.full(ui, &card) }
    }
    super::course::roll_ui(ui, scene, picks, out);
}

/// Those who have a lane.
pub fn lanes(state: &State) -> Vec<Id> {
    use Presence::{Caught, Escaped, Outrun, Standing};
    state
        .listed()
        .into_iter()
        .filter(|&id| matches!(state.presence(id), Standing | Caught | Escaped | Outrun))
        .collect()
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
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), lanes.len() as f32 * lane + 52.0 * zoom), Sense::hover());
    let inner = ground(ui, rect, !state.is_over(), false);
    let field = Rect::from_min_max(
        pos2(inner.left() + 130.0 * zoom, rect.top() + 28.0 * zoom),
        pos2(inner.right() - if race.is_chase() { 40.0 } else { 12.0 } * zoom, rect.bottom() - 24.0 * zoom),
    );
    let x = |position: i32| egui::remap(position as f32, from as f32..=to as f32, field.x_range());
    let painter = ui.painter();
    for boons in (from..=to)
        .step_by(((to - from) as f32 * 30.0 * zoom / field.width()).ceil().max(1.0) as usize)
        .filter(|&boons| boons >= 0)
    {
        painter.vline(x(boons), field.y_range(), Stroke::new(1.0, colours.line));
        painter.text(pos2(x(boons), field.bottom() + 4.0), Align2::CENTER_TOP, boons, text.clone(), colours.quiet);
    }
    for &(position, name, colour) in &lines {
        painter.vline(x(position), field.y_range(), Stroke::new(2.0, colour));
        painter.text(pos2(x(position), field.top() - 4.0), Align2::CENTER_BOTTOM, name, text.clone(), colour);
    }
    for (index, &id) in lanes.iter().enumerate() {
        let (middle, colour) = (field.top() + (index as f32 + 0.5) * lane, colours.of_member(state, id));
        if !ui.clip_rect().y_range().expand(lane).contains(middle) {
            continue;
        }
        Strip::from_left(ui, inner.with_max_x(field.left() - 6.0), middle).text(
            &card::title(state, id),
            theme::bold(theme::BODY * zoom),
            colour,
        );
        let tail = match lines.first().filter(|_| race.is_chase() && state.part(id).side != PURSUERS) {
            Some(&(pursuer, ..)) => {
                let gap = summary::score(state, id).unwrap_or_else(|| log::absence(state, state.presence(id)).into());
                painter.text(
                    pos2(x(position(id)) + 14.0 * zoom, middle),
                    Align2::LEFT_CENTER,
                    gap,
                    text.clone(),
                    colours.text,
                );
                x(pursuer.min(position(id)))
            }
            None => x(from.max(0).min(position(id))),
        };
        painter.hline(tail..=x(position(id)), middle, Stroke::new(4.0 * zoom, colour.gamma_multiply(0.45)));
        painter.circle(
            pos2(x(position(id)), middle),
            lane.min(30.0 * zoom) * 0.3,
            if state.stands(id) { colour } else { colours.card },
            Stroke::new(2.0, colour),
        );
    }
}
