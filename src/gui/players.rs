//! The players' window, for a second screen. It is drawn from a [`Scene`], which holds nothing that they may not see.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use egui::{Event, Key, Modifiers, Rect, Ui, ViewportBuilder, ViewportId};

use super::fight::card::CardView;
use super::fight::{challenge, coins, race};
use super::plot;
use super::task::lock;
use super::theme::{self, palette};
use super::widgets::{self, Strip, row_background};
use crate::report::players::{Pairing, Scene, Seat, Stage};
use crate::report::remedies::LastResult;

/// The size that the scene is laid out for. In a larger window, everything is drawn larger.
const UNZOOMED_SIZE: egui::Vec2 = egui::vec2(760.0, 430.0);

fn scene_ui(ui: &mut Ui, scene: &Scene) {
    let zoom = (ui.available_width() / UNZOOMED_SIZE.x).min(ui.available_height() / UNZOOMED_SIZE.y).clamp(1.0, 3.0);
    let frame = |fill| egui::Frame::new().fill(fill).inner_margin(12.0 * zoom);
    let colours = palette(ui);
    if let Some(figure) = &scene.figure {
        let panel = egui::Panel::right("players' plots").frame(frame(colours.panel)).resizable(false);
        panel.exact_size(ui.available_width() * 0.42).show(ui, |ui| plot::static_figure_ui(ui, figure, colours.panel));
    }
    let panel = egui::Panel::bottom("players' last result").frame(frame(colours.table)).resizable(false);
    let result = panel.show_separator_line(false).show(ui, |ui| last_result_ui(ui, &scene.last, zoom));
    // The panel keeps its height from the last frame. If the result no longer fits, ask for another pass, since nothing
    // else would redraw this window.
    let result_bottom = result.inner;
    if result_bottom > ui.ctx().content_rect().bottom() - 11.0 * zoom {
        ui.ctx().request_discard("the last result has grown");
    }
    let margin = egui::Margin { bottom: 0, ..frame(colours.table).inner_margin };
    egui::CentralPanel::default_margins().frame(frame(colours.table).inner_margin(margin)).show(ui, |ui| {
        ui.add(
            egui::Label::new(widgets::strong(
                scene.ending.as_ref().unwrap_or(&scene.heading),
                theme::PLAYERS_TITLE * zoom,
            ))
            .truncate(),
        );
        if scene.ending.is_none() && !scene.goals.is_empty() {
            ui.label(egui::RichText::new(&scene.goals).size(theme::SMALL * zoom).color(colours.accent));
        }
        ui.add_space(theme::GAP_S * zoom);
        match &scene.stage {
            Stage::Empty => {
                let text =
                    egui::RichText::new("The encounter will be here when it starts.").size(theme::PLAYERS_LOG * zoom);
                ui.centered_and_justified(|ui| ui.label(text.color(colours.quiet)));
            }
            Stage::Challenge(stages) => challenge::track(ui, stages, zoom),
            Stage::Race(track) => race::track(ui, track, zoom),
            Stage::Pairings(pairings) => {
                let lines = pairings.iter().map(Pairing::lines).sum::<usize>().max(1);
                let room = ui.available_height() - pairings.len() as f32 * ui.spacing().item_spacing.y;
                let line_height = (room / lines as f32).min(60.0 * zoom).max(24.0);
                pairings.iter().for_each(|pairing| pairing_ui(ui, pairing, line_height, zoom));
            }
        }
    });
}

/// Draws the last result, and returns the position of its lower edge.
fn last_result_ui(ui: &mut Ui, last: &LastResult, zoom: f32) -> f32 {
    let row = ui.horizontal(|ui| {
        for (face, has_won) in &last.dice {
            let (rect, _) = ui.allocate_exact_size(theme::LARGE_DIE * zoom * 0.8, egui::Sense::hover());
            widgets::paint_die(ui, rect, face, *has_won);
        }
        ui.add_space(theme::GAP_S * zoom);
        ui.vertical(|ui| {
            ui.label(widgets::log_text(ui, &last.line, theme::PLAYERS_LOG * zoom, ui.available_width()));
            if let Some(since) = &last.since {
                ui.label(widgets::log_text(ui, since, theme::SMALL * zoom, ui.available_width()));
            }
        });
    });
    row.response.rect.bottom()
}

/// Draws a pairing, which is a set of fighters who face each other. Each fighter gets a line of `line_height`.
fn pairing_ui(ui: &mut Ui, pairing: &Pairing, line_height: f32, zoom: f32) {
    let colours = palette(ui);
    let rect = widgets::row(ui, line_height * pairing.lines() as f32);
    let inner = row_background(ui, rect, widgets::RowLook::lit_if(pairing.is_in_play));
    let has_two_sides = pairing.seats.iter().all(|seats| !seats.is_empty());
    let apart = 18.0 * zoom;
    let halves = match has_two_sides {
        true => [inner.left()..=rect.center().x - apart, rect.center().x + apart..=inner.right()],
        false => [inner.left()..=inner.right(), inner.left()..=inner.right()],
    };
    // Limit the zoom so that a card still fits: a name and its rating across, and two lines of text down, or one line
    // where two would not fit even unzoomed.
    const CARD_WIDTH: f32 = 250.0;
    const TWO_LINES: f32 = 50.0;
    const ONE_LINE: f32 = 28.0;
    let card_height = if line_height >= TWO_LINES { TWO_LINES } else { ONE_LINE };
    let zoom = zoom.min(inner.width() / 2.0 / CARD_WIDTH).min(line_height / card_height).max(1.0);
    if let Some(sign) = pairing.sign {
        let font = theme::regular(theme::PLAYERS_SIGN * zoom);
        ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, sign, font, colours.quiet);
    }
    // The cards in the right half are mirrored, so that the two sides face each other.
    for ((seats, half), mirrored) in pairing.seats.iter().zip(halves).zip([false, true]) {
        let top = rect.top();
        let line_height = rect.height() / seats.len().max(1) as f32;
        for (index, seat) in seats.iter().enumerate() {
            let place = Rect::from_x_y_ranges(
                half.clone(),
                top + line_height * index as f32..=top + line_height * (index + 1) as f32,
            );
            let Some(seat) = seat else {
                let font = theme::bold(theme::NAME * zoom);
                Strip::new(ui, place, place.center().y, mirrored).text("Someone unseen", font, colours.quiet);
                continue;
            };
            if seat.is_in_play && seats.len() > 1 {
                let lit = place.expand2(egui::vec2(theme::GAP_M, -theme::GAP_XS));
                ui.painter().rect_filled(lit, theme::RADIUS_BUTTON, colours.active_line());
            }
            seat_ui(ui, seat, place, mirrored, zoom);
        }
    }
}

/// Draws one fighter's seat: their portrait, their card and any coins.
fn seat_ui(ui: &Ui, Seat { card, portrait, coins, .. }: &Seat, rect: Rect, mirrored: bool, zoom: f32) {
    let mut strip = Strip::new(ui, rect, rect.center().y, mirrored);
    if portrait.is_some() {
        let side = (rect.height() - theme::GAP_L * zoom).min(rect.width() / 3.0);
        widgets::paint_portrait(
            ui,
            strip.take(side, side, theme::GAP_L * zoom),
            portrait.as_ref(),
            &card.name,
            palette(ui).quiet,
        );
    }
    let rect = Rect::from_x_y_ranges(strip.rest().x_range(), rect.y_range());
    CardView { mirrored, zoom, ..CardView::still(rect) }.show(ui, card);
    if let Some(coins) = *coins {
        coins::coins_ui(ui, &mut Strip::new(ui, rect, rect.center().y, !mirrored).zoomed(zoom), coins);
    }
}

fn window_id() -> ViewportId {
    ViewportId::from_hash_of("players")
}

/// The players' window. Its drawing closure outlives the frame, so the state that the two share is in `Arc`s.
#[derive(Default)]
pub struct Players {
    is_open: Arc<AtomicBool>,
    scene: Arc<Scene>,
    /// What has been typed in this window, until the GM's window takes it.
    typed: Arc<Mutex<Vec<Event>>>,
    /// The size that the window opens at.
    size: Option<egui::Vec2>,
}

impl Players {
    pub fn is_open(&self) -> bool {
        self.is_open.load(Ordering::Relaxed)
    }

    pub fn toggle(&self) {
        self.is_open.fetch_not(Ordering::Relaxed);
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Hands what has been typed in the players' window to the GM's, so that it reaches the fight.
    pub fn pass_on_typing(&self, input: &mut egui::RawInput) {
        let mut typed = lock(&self.typed);
        input.focused |= !typed.is_empty();
        input.events.append(&mut typed);
    }

    pub fn set_scene(&mut self, ctx: &egui::Context, scene: Scene) {
        self.scene = Arc::new(scene);
        ctx.request_repaint_of(window_id());
    }

    pub fn show(&mut self, ctx: &egui::Context) {
        let scene = self.scene.clone();
        let is_open = self.is_open.clone();
        let typed = self.typed.clone();
        let screen = ctx.input(|input| input.viewport().monitor_size).unwrap_or(egui::Vec2::INFINITY);
        let size = *self.size.get_or_insert(egui::vec2(1180.0, 660.0).min(screen * 0.92));
        let window = ViewportBuilder::default().with_title("Riposte: the players' window").with_inner_size(size);
        ctx.show_viewport_deferred(window_id(), window, move |ui, _| {
            let is_closing = ui.input(|input| input.viewport().close_requested());
            let is_fullscreen = ui.input(|input| input.viewport().fullscreen) == Some(true);
            // macOS keeps F11 for itself, so Ctrl+Cmd+F also switches to and from the full screen.
            let toggles_fullscreen = ui.input_mut(|input| {
                input.key_pressed(Key::F11) || input.consume_key(Modifiers::CTRL | Modifiers::MAC_CMD, Key::F)
            });
            let is_typing = |event: &&Event| match event {
                Event::Key { key, .. } => *key != Key::F11,
                _ => matches!(event, Event::Text(_)),
            };
            let keys: Vec<Event> = ui.input(|input| input.events.iter().filter(is_typing).cloned().collect());
            if !keys.is_empty() {
                lock(&typed).extend(keys);
                ui.ctx().request_repaint_of(ViewportId::ROOT);
            }
            if is_closing {
                is_open.store(false, Ordering::Relaxed);
                ui.ctx().request_repaint_of(ViewportId::ROOT);
            }
            if toggles_fullscreen {
                ui.ctx().send_viewport_cmd(egui::ViewportCommand::Fullscreen(!is_fullscreen));
            }
            scene_ui(ui, &scene);
        });
    }
}
