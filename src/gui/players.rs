//! The players' window, for a second screen. It is drawn from a [`Show`], which holds nothing that they may not see.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::{Rect, Sense, Ui, ViewportBuilder, ViewportId, vec2};

use super::desk::Desk;
use super::fight::{beside, coins, course, race};
use super::plots::{self, Chart, Stack};
use super::theme::{self, palette};
use super::widgets::{self, Strip, ground};
use crate::encounter::{Prompt, Retainer, Revision, State};
use crate::report::card::{Card, Chip, Tone};
use crate::report::log::{self, Audience, Line};
use crate::report::{board, gauges, summary};
use crate::rules::System;
use crate::rules::fighter::{Id, Side};
use crate::sheet::rating::ladder;

/// Two who face each other, either of whom may be unseen.
pub struct Pairing {
    pub cards: [Option<Card>; 2],
    sign: &'static str,
    in_play: bool,
}

pub struct Show {
    /// For colours and tracks only; every word comes from the other fields.
    state: State,
    pub heading: String,
    pub pairings: Vec<Pairing>,
    pub last: Line,
    pub charts: Vec<Chart>,
}

impl Show {
    pub fn of(desk: &Desk, with_ratings: bool) -> Self {
        let (encounter, state) = (desk.encounter(), desk.state());
        let is_seen = |id: Id| !state.sheet(id).hidden && !state.sheet(state.leader(id)).hidden;
        let card = |id: Id| {
            let mut card = Card::of(state, id);
            card.chips.retain(|chip| chip.public);
            card.followers.retain(|(retainer, _)| !matches!(retainer, Retainer::Member(id) if !is_seen(*id)));
            if let Some(fudge) = state
                .rules
                .fight()
                .and_then(|fight| fight.fudge())
                .filter(|fudge| fudge.risk == i16::from(state.part(id).now.risk))
            {
                card.chips.push(Chip { text: format!("risk {}", ladder(fudge.risk)), tone: Tone::Plain, public: true });
            }
            if !with_ratings && state.part(id).side != Side(0) && !card.out {
                card.rating.clear();
            }
            is_seen(id).then_some(Card { sum: Vec::new(), needs: None, ..card })
        };
        let rows = board::rows(encounter, encounter.steps().len(), state);
        let waiting = rows.iter().position(|row| row.played.is_none()).unwrap_or(rows.len());
        let active = waiting.checked_sub(state.is_mid_roll().into()).filter(|_| !state.is_over());
        let pairing = |(index, row): (usize, &board::Row)| Pairing {
            cards: row.bout.pair.map(card),
            sign: board::arrow(row.bout.attack),
            in_play: Some(index) == active,
        };
        let mut pairings: Vec<Pairing> =
            rows.iter().enumerate().skip(active.unwrap_or(0).saturating_sub(3)).take(9).map(pairing).collect();
        if state.rules.coins().is_some() {
            pairings.push(Pairing {
                cards: [0, 1].map(|side| state.captain(Side(side)).and_then(card)),
                sign: "↔",
                in_play: true,
            });
        }
        pairings.retain(|pairing| pairing.cards.iter().any(Option::is_some));
        let result = |steps: std::ops::Range<usize>| {
            let line = log::tell(state, &encounter.steps()[steps.clone()], Audience::Players).line(steps, 0);
            (!line.spans.is_empty()).then_some(line)
        };
        let mut who = beside::in_play(desk);
        who.retain(|&id| is_seen(id));
        let chart = |graph| Chart::of(graph, &desk.timeline, state, &who, beside::span(desk));
        let heading = match state.prompt() {
            Prompt::Over(outcome) if encounter.has_begun() => log::ending(state, outcome),
            _ => format!("{} · {}", log::round_title(state, state.clock.round), summary::title(encounter)),
        };
        Self {
            last: log::lines_before(encounter, usize::MAX).take(30).find_map(result).unwrap_or_default(),
            charts: gauges::bonus_and_risk(&state.rules).iter().map(chart).collect(),
            state: state.clone(),
            heading,
            pairings,
        }
    }

    fn ui(&self, ui: &mut Ui) {
        let zoom = (ui.available_width() / 760.0).min(ui.available_height() / 430.0).clamp(1.0, 3.0);
        let frame = |fill| egui::Frame::new().fill(fill).inner_margin(14.0 * zoom);
        let (colours, state) = (palette(ui), &self.state);
        egui::Panel::right("players' plots")
            .frame(frame(colours.panel))
            .resizable(false)
            .exact_size(ui.available_width() * 0.34)
            .show(ui, |ui| {
                ui.horizontal_wrapped(|ui| plots::legend(ui, state, &self.charts[0].who, 12.0 * zoom));
                Stack { state, desk: None, cursor: None, text: 9.5 * zoom }.ui(ui, &self.charts, ui.available_height());
            });
        egui::Panel::bottom("players' last result")
            .frame(frame(colours.table))
            .resizable(false)
            .show_separator_line(false)
            .show(ui, |ui| {
                ui.label(widgets::log_text(ui, state, &self.last, 16.0 * zoom, ui.available_width()));
            });
        egui::CentralPanel::default_margins().frame(frame(colours.table)).show(ui, |ui| {
            ui.add(egui::Label::new(widgets::strong(&self.heading, 20.0 * zoom)).truncate());
            ui.add_space(4.0 * zoom);
            match state.rules.system() {
                System::Challenge(challenge) => course::track(ui, state, challenge, zoom),
                System::Race(rules) => race::track(
                    ui,
                    state,
                    rules,
                    &race::lanes(state).into_iter().filter(|&id| !state.sheet(id).hidden).collect::<Vec<_>>(),
                    zoom,
                ),
                _ => {
                    let zoom =
                        zoom.min((ui.available_height() / self.pairings.len().max(1) as f32 - 6.0) / 54.0).max(1.0);
                    self.pairings.iter().for_each(|pairing| self.pairing_ui(ui, pairing, zoom));
                }
            }
        });
    }

    fn pairing_ui(&self, ui: &mut Ui, pairing: &Pairing, zoom: f32) {
        let colours = palette(ui);
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 54.0 * zoom), Sense::hover());
        let inner = ground(ui, rect, pairing.in_play, false);
        ui.painter().text(
            rect.center(),
            egui::Align2::CENTER_CENTER,
            pairing.sign,
            theme::regular(18.0 * zoom),
            colours.quiet,
        );
        for (place, card) in pairing.cards.iter().enumerate() {
            let half = Rect::from_x_y_ranges(
                [inner.left()..=rect.center().x - 16.0 * zoom, rect.center().x + 16.0 * zoom..=inner.right()][place]
                    .clone(),
                rect.y_range(),
            );
            let line = |from_top: f32| {
                let mut strip = Strip::new(ui, half, rect.top() + from_top * zoom, place == 1);
                strip.zoom = zoom * 0.9;
                strip
            };
            let (mut top, mut bottom) = (line(17.0), line(39.0));
            let Some(card) = card else {
                top.text("?", theme::bold(17.0 * zoom), colours.quiet);
                continue;
            };
            top.text(&card.name, theme::bold(17.0 * zoom), colours.of_member(&self.state, card.id));
            top.text(&card.rating, theme::regular(17.0 * zoom), colours.text);
            if self.state.rules.coins().is_some() {
                coins::purse(ui, &mut bottom, self.state.clock.wager.coins[place]);
            } else {
                bottom.boxes(card, 12.0, false);
                bottom.followers(card);
            }
            for chip in &card.chips {
                _ = bottom.chip(&chip.text, colours.tone(chip.tone)) || top.chip(&chip.text, colours.tone(chip.tone));
            }
        }
    }
}

#[derive(Default)]
pub struct Players {
    is_open: Arc<AtomicBool>,
    show: Option<(Revision, bool, Arc<Show>)>,
}

impl Players {
    pub fn is_open(&self) -> bool {
        self.is_open.load(Ordering::Relaxed)
    }

    pub fn toggle(&self) {
        self.is_open.fetch_not(Ordering::Relaxed);
    }

    pub fn show(&mut self, ctx: &egui::Context, desk: &Desk, with_ratings: bool) {
        if !self.is_open() {
            return;
        }
        let id = ViewportId::from_hash_of("players");
        self.show.take_if(|(revision, ratings, _)| (*revision, *ratings) != (desk.revision(), with_ratings));
        let (.., show) = self.show.get_or_insert_with(|| {
            ctx.request_repaint_of(id);
            (desk.revision(), with_ratings, Arc::new(Show::of(desk, with_ratings)))
        });
        let (show, is_open) = (show.clone(), self.is_open.clone());
        let window =
            ViewportBuilder::default().with_title("Riposte: the players' window").with_inner_size([1180.0, 660.0]);
        ctx.show_viewport_deferred(id, window, move |ui, _| {
            let (closing, full, toggled) = ui.input(|input| {
                (input.viewport().close_requested(), input.viewport().fullscreen, input.key_pressed(egui::Key::F11))
            });
            if closing {
                is_open.store(false, Ordering::Relaxed);
                ui.ctx().request_repaint_of(ViewportId::ROOT);
            }
            if toggled {
                ui.ctx().send_viewport_cmd(egui::ViewportCommand::Fullscreen(full != Some(true)));
            }
            show.ui(ui);
        });
    }
}
