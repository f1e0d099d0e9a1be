//! The players' window, for a second screen. It is drawn from a [`PlayersView`], which holds nothing that they may not see.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::{Key, Modifiers, Rect, Ui, ViewportBuilder, ViewportId};

use super::document::Document;
use super::fight::card::CardView;
use super::fight::{challenge, coins, race};
use super::plot;
use super::theme::{self, palette};
use super::widgets::{self, Strip, row_background};
use crate::encounter::{Prompt, Revision, State};
use crate::report::card::Card;
use crate::report::log::Audience;
use crate::report::plot::{Figure, Source, View};
use crate::report::remedies::{self, LastResult};
use crate::report::{board, phrases, summary};
use crate::rules::Shape;
use crate::rules::fighter::{Id, Side};
use crate::sheet::rating::ladder;

const MOST_PAIRINGS: usize = 10;

/// Two who face each other, either of whom may be unseen.
pub struct Pairing {
    pub cards: [Option<Card>; 2],
    sign: &'static str,
    /// Once it is rolled: each die as it is shown, and whether it won.
    pub dice: Option<[(String, bool); 2]>,
    in_play: bool,
}

pub struct PlayersView {
    /// For colours, portraits and tracks only; every word comes from the other fields.
    state: State,
    pub heading: String,
    pub pairings: Vec<Pairing>,
    pub last: LastResult,
    shortfalls: Vec<u16>,
    pub figure: Figure,
}

impl PlayersView {
    pub fn of(doc: &Document, with_ratings: bool) -> Self {
        let encounter = &doc.encounter().disguised();
        let state = encounter.state();
        let is_seen = |id: Id| Audience::Players.sees(state, id);
        let card = |id: Id| {
            let mut card = Card::of(state, id);
            card.chips.retain(|chip| chip.public);
            if card.is_minion {
                card.track.clear();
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
            dice: row.played.zip(state.rules.features()).map(|(played, features)| {
                [0, 1].map(|place| (features.die.show(played.dice[place]), played.lead.signum() == [1, -1][place]))
            }),
            in_play: Some(index) == active,
        };
        let mut pairings: Vec<Pairing> = rows
            .iter()
            .enumerate()
            .skip(active.unwrap_or(0).saturating_sub(3).min(rows.len().saturating_sub(MOST_PAIRINGS)))
            .take(MOST_PAIRINGS)
            .map(pairing)
            .collect();
        if state.rules.coins().is_some() {
            let cards = [0, 1].map(|side| state.side_leader(Side(side)).and_then(card));
            pairings.push(Pairing { cards, sign: "↔", dice: None, in_play: true });
        }
        pairings.retain(|pairing| pairing.cards.iter().any(Option::is_some));
        let source = Source { audience: Audience::Players, encounter, ..doc.source(None) };
        let heading = match state.prompt() {
            Prompt::Over(outcome) if encounter.has_begun() => match state.ids().all(is_seen) {
                true => phrases::ending(state, outcome),
                false => phrases::ending_among(state, outcome, std::iter::empty()),
            },
            _ => {
                let risk = state.rules.risk().map(|risk| format!(" · risk {}", ladder(risk))).unwrap_or_default();
                format!("{} · {}{risk}", phrases::round_title(state, state.progress.round), summary::title(encounter))
            }
        };
        Self {
            last: remedies::last_result(encounter, Audience::Players).unwrap_or_default(),
            shortfalls: board::shortfalls(encounter),
            figure: Figure::new(&source, &View { is_live: true, ..View::default() }),
            state: state.clone(),
            heading,
            pairings,
        }
    }

    fn ui(&self, ui: &mut Ui) {
        let zoom = (ui.available_width() / 760.0).min(ui.available_height() / 430.0).clamp(1.0, 3.0);
        let frame = |fill| egui::Frame::new().fill(fill).inner_margin(12.0 * zoom);
        let (colours, state) = (palette(ui), &self.state);
        // With few rows, the plot has the room under them.
        let is_plot_under = matches!(self.pairings.len(), 1 | 2);
        if !is_plot_under {
            let panel = egui::Panel::right("players' plots").frame(frame(colours.panel)).resizable(false);
            panel
                .exact_size(ui.available_width() * 0.32)
                .show(ui, |ui| plot::still_ui(ui, &self.figure, state, theme::PLAYERS_PLOT * zoom, colours.panel));
        }
        let panel = egui::Panel::bottom("players' last result").frame(frame(colours.table)).resizable(false);
        let result = panel.show_separator_line(false).show(ui, |ui| self.last_ui(ui, zoom));
        // The panel takes the height that it had last time, and nothing else would draw this window again.
        if result.inner > ui.ctx().content_rect().bottom() - 11.0 * zoom {
            ui.ctx().request_discard("the last result has grown");
        }
        let margin = egui::Margin { bottom: 0, ..frame(colours.table).inner_margin };
        egui::CentralPanel::default_margins().frame(frame(colours.table).inner_margin(margin)).show(ui, |ui| {
            ui.add(egui::Label::new(widgets::strong(&self.heading, theme::PLAYERS_TITLE * zoom)).truncate());
            ui.add_space(theme::GAP_S * zoom);
            match state.rules.shape() {
                Shape::Challenge(challenge) => challenge::track(ui, state, challenge, &self.shortfalls, zoom),
                Shape::Race(rules) => {
                    let lanes: Vec<_> = race::lanes(state).into_iter().filter(|&id| !state.sheet(id).hidden).collect();
                    race::track(ui, state, rules, &lanes, zoom);
                }
                _ => {
                    let share = ui.available_height() / self.pairings.len().max(1) as f32 - ui.spacing().item_spacing.y;
                    let height = share.min(if self.pairings.len() == 2 { 60.0 } else { 88.0 } * zoom).max(24.0);
                    self.pairings.iter().for_each(|pairing| self.pairing_ui(ui, pairing, height, zoom));
                }
            }
            if is_plot_under {
                plot::still_ui(ui, &self.figure, state, theme::PLAYERS_PLOT * zoom, colours.table);
            }
        });
    }

    /// Gives its lower edge.
    fn last_ui(&self, ui: &mut Ui, zoom: f32) -> f32 {
        ui.horizontal(|ui| {
            for (face, has_won) in &self.last.dice {
                let (rect, _) = ui.allocate_exact_size(theme::LARGE_DIE * zoom * 0.8, egui::Sense::hover());
                widgets::paint_die(ui, rect, face, *has_won);
            }
            ui.add_space(theme::GAP_S * zoom);
            ui.vertical(|ui| {
                for (line, size) in [(&self.last.line, theme::PLAYERS_LOG)]
                    .into_iter()
                    .chain(self.last.since.iter().map(|line| (line, theme::SMALL)))
                {
                    ui.label(widgets::log_text(ui, &self.state, line, size * zoom, ui.available_width()));
                }
            });
        })
        .response
        .rect
        .bottom()
    }

    fn pairing_ui(&self, ui: &mut Ui, pairing: &Pairing, height: f32, zoom: f32) {
        let (colours, rect) = (palette(ui), widgets::row(ui, height));
        let inner = row_background(ui, rect, pairing.in_play, pairing.dice.is_some() && !pairing.in_play);
        // Two lines of a card, or else one, must fit.
        let zoom = if height >= 54.0 * 1.15 { zoom.min(height / 54.0) } else { zoom.min(height / 38.0).max(1.0) };
        let (die, gap) = (theme::DIE * zoom.min(height / 32.0), 2.0 * zoom);
        match &pairing.dice {
            Some(dice) => dice.iter().zip([-1.0, 1.0]).for_each(|((face, has_won), way)| {
                let centre = rect.center() + egui::vec2(way * (die.x / 2.0 + gap), 0.0);
                widgets::paint_die(ui, Rect::from_center_size(centre, die), face, *has_won)
            }),
            None => {
                let font = theme::regular(theme::PLAYERS_SIGN * zoom);
                ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, pairing.sign, font, colours.quiet);
            }
        }
        for (place, card) in pairing.cards.iter().enumerate() {
            let (centre, apart, mirrored) = (rect.center().x, die.x + 5.0 * gap, place == 1);
            let half = Rect::from_x_y_ranges(
                [inner.left()..=centre - apart, centre + apart..=inner.right()][place].clone(),
                rect.y_range(),
            );
            let Some(card) = card else {
                Strip::new(ui, half, half.center().y, mirrored).text(
                    "?",
                    theme::bold(theme::HEADING * zoom),
                    colours.quiet,
                );
                continue;
            };
            let (sheet, mut strip) = (self.state.sheet(card.id), Strip::new(ui, half, half.center().y, mirrored));
            if sheet.portrait.is_some() {
                let side = (height - theme::GAP_L * zoom).min(half.width() / 3.0);
                widgets::paint_portrait(ui, strip.take(side, side, theme::GAP_L * zoom), sheet, colours.quiet);
            }
            let half = Rect::from_x_y_ranges(strip.rest().x_range(), half.y_range());
            CardView { mirrored, zoom, ..CardView::still(&self.state, half) }.show(ui, card);
            if self.state.rules.coins().is_some() {
                let mut inward = Strip::new(ui, half, half.center().y, !mirrored).zoomed(zoom);
                coins::coins_ui(ui, &mut inward, self.state.progress.coins().coins[place]);
            }
        }
    }
}

#[derive(Default)]
pub struct Players {
    is_open: Arc<AtomicBool>,
    show: Option<(Revision, bool, Arc<PlayersView>)>,
    /// What it opens at.
    size: Option<egui::Vec2>,
}

impl Players {
    pub fn is_open(&self) -> bool {
        self.is_open.load(Ordering::Relaxed)
    }

    pub fn toggle(&self) {
        self.is_open.fetch_not(Ordering::Relaxed);
    }

    pub fn show(&mut self, ctx: &egui::Context, doc: &Document, with_ratings: bool) {
        if !self.is_open() {
            return;
        }
        let id = ViewportId::from_hash_of("players");
        self.show.take_if(|(revision, ratings, _)| (*revision, *ratings) != (doc.revision(), with_ratings));
        let (.., show) = self.show.get_or_insert_with(|| {
            ctx.request_repaint_of(id);
            (doc.revision(), with_ratings, Arc::new(PlayersView::of(doc, with_ratings)))
        });
        let (show, is_open) = (show.clone(), self.is_open.clone());
        let screen = ctx.input(|input| input.viewport().monitor_size).unwrap_or(egui::Vec2::INFINITY);
        let size = *self.size.get_or_insert(egui::vec2(1180.0, 660.0).min(screen * 0.92));
        let window = ViewportBuilder::default().with_title("Riposte: the players' window").with_inner_size(size);
        ctx.show_viewport_deferred(id, window, move |ui, _| {
            let (closing, full) = ui.input(|input| (input.viewport().close_requested(), input.viewport().fullscreen));
            // macOS keeps F11 for itself.
            let toggled = ui.input_mut(|input| {
                input.key_pressed(Key::F11) || input.consume_key(Modifiers::CTRL | Modifiers::MAC_CMD, Key::F)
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
