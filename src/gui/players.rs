//! The players' window, for a second screen. It is drawn from a [`PlayersView`], which holds nothing that they may not see.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::{Rect, Ui, ViewportBuilder, ViewportId};

use super::document::Document;
use super::fight::{challenge, coins, race};
use super::plot;
use super::theme::{self, palette};
use super::widgets::{self, Strip, row_background};
use crate::encounter::{FollowerRef, Prompt, Revision, State};
use crate::report::card::{Card, Chip, Tone};
use crate::report::log::{self, Audience, Line};
use crate::report::plot::{Figure, Source, View};
use crate::report::{board, phrases, summary};
use crate::rules::Shape;
use crate::rules::fighter::{Id, Side};
use crate::sheet::rating::ladder;

/// Two who face each other, either of whom may be unseen.
pub struct Pairing {
    pub cards: [Option<Card>; 2],
    sign: &'static str,
    in_play: bool,
}

pub struct PlayersView {
    /// For colours and tracks only; every word comes from the other fields.
    state: State,
    pub heading: String,
    pub pairings: Vec<Pairing>,
    pub last: Line,
    pub figure: Figure,
}

impl PlayersView {
    pub fn of(doc: &Document, with_ratings: bool) -> Self {
        let (encounter, state) = (doc.encounter(), doc.state());
        let is_seen = |id: Id| !state.sheet(id).hidden && !state.sheet(state.leader(id)).hidden;
        let card = |id: Id| {
            let mut card = Card::of(state, id);
            card.chips.retain(|chip| chip.public);
            card.followers.retain(|(follower, _)| !matches!(follower, FollowerRef::Member(id) if !is_seen(*id)));
            if let Some(risk) =
                state.rules.risk().filter(|&risk| risk == state.part(id).condition().system.stake().risk)
            {
                card.chips.push(Chip { text: format!("risk {}", ladder(risk)), tone: Tone::Plain, public: true });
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
            let cards = [0, 1].map(|side| state.side_leader(Side(side)).and_then(card));
            pairings.push(Pairing { cards, sign: "↔", in_play: true });
        }
        pairings.retain(|pairing| pairing.cards.iter().any(Option::is_some));
        let result = |steps: std::ops::Range<usize>| {
            let line = log::line_for(encounter, steps, Audience::Players);
            (!line.spans.is_empty()).then_some(line)
        };
        let source = Source { audience: Audience::Players, ..doc.source(None) };
        let heading = match state.prompt() {
            Prompt::Over(outcome) if encounter.has_begun() => phrases::ending(state, outcome),
            _ => format!("{} · {}", phrases::round_title(state, state.progress.round), summary::title(encounter)),
        };
        Self {
            last: log::lines_before(encounter, usize::MAX).take(30).find_map(result).unwrap_or_default(),
            figure: Figure::new(&source, &View { is_live: true, ..View::default() }),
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
                plot::still_ui(ui, &self.figure, state, theme::PLAYERS_PLOT * zoom, colours.panel);
            });
        egui::Panel::bottom("players' last result")
            .frame(frame(colours.table))
            .resizable(false)
            .show_separator_line(false)
            .show(ui, |ui| {
                ui.label(widgets::log_text(ui, state, &self.last, theme::PLAYERS_LOG * zoom, ui.available_width()));
            });
        egui::CentralPanel::default_margins().frame(frame(colours.table)).show(ui, |ui| {
            ui.add(egui::Label::new(widgets::strong(&self.heading, theme::PLAYERS_TITLE * zoom)).truncate());
            ui.add_space(theme::GAP_S * zoom);
            match state.rules.shape() {
                Shape::Challenge(challenge) => challenge::track(ui, state, challenge, zoom),
                Shape::Race(rules) => {
                    let lanes: Vec<_> = race::lanes(state).into_iter().filter(|&id| !state.sheet(id).hidden).collect();
                    race::track(ui, state, rules, &lanes, zoom);
                }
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
        let rect = widgets::row(ui, 54.0 * zoom);
        let inner = row_background(ui, rect, pairing.in_play, false);
        let font = theme::regular(theme::PLAYERS_SIGN * zoom);
        ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, pairing.sign, font, colours.quiet);
        for (place, card) in pairing.cards.iter().enumerate() {
            let (centre, gap) = (rect.center().x, 16.0 * zoom);
            let across = [inner.left()..=centre - gap, centre + gap..=inner.right()][place].clone();
            let half = Rect::from_x_y_ranges(across, rect.y_range());
            let line = |from_top: f32| {
                let mut strip = Strip::new(ui, half, rect.top() + from_top * zoom, place == 1);
                strip.zoom = zoom * 0.9;
                strip
            };
            let (mut top, mut bottom) = (line(17.0), line(39.0));
            let Some(card) = card else {
                top.text("?", theme::bold(theme::HEADING * zoom), colours.quiet);
                continue;
            };
            top.text(&card.name, theme::bold(theme::HEADING * zoom), colours.of_member(&self.state, card.id));
            top.text(&card.rating, theme::regular(theme::HEADING * zoom), colours.text);
            if self.state.rules.coins().is_some() {
                coins::coins_ui(ui, &mut bottom, self.state.progress.coins().coins[place]);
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
    show: Option<(Revision, bool, Arc<PlayersView>)>,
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
