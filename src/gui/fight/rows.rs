//! Draws a fight's cards. Each card is for one cluster: a fighter, called the hub, with a line for each exchange that
//! they have against one or more foes. The first side is always on the left, and the dice are always in the middle.

use std::collections::HashMap;

use egui::{Rect, Ui, UiBuilder, pos2, vec2};

use super::board::FightData;
use super::card::CardView;
use super::dice::PickedDice;
use super::{exchange, just_now};
use crate::encounter::Revision;
use crate::gui::command::Commands;
use crate::gui::theme::{self, COMPACT_ROW, palette};
use crate::gui::widgets::{self, RowLook, Strip, row_background};
use crate::report::board::Cluster;
use crate::report::card::Card;
use crate::rules::fighter::{Id, Presence};

const GAP: f32 = theme::GAP_M;
/// The padding above a card's first line and below its last.
const PAD: f32 = 4.0;
/// The height of a fighter's card of three lines, which is the most that it takes.
const TALLEST: f32 = 76.0;
/// With less width than this, one line has no room for a fighter's wounds, so every fighter gets two lines.
const NARROW: f32 = 640.0;

/// How tightly the exchanges are packed.
#[derive(Clone, Copy)]
struct Density {
    /// The height of one exchange.
    line_height: f32,
    /// The least height of all of a card's exchanges together.
    least_total: f32,
}

/// The densities to try, with the roomiest first.
const DENSITIES: [Density; 6] = [
    Density { line_height: TALLEST, least_total: 0.0 },
    Density { line_height: 56.0, least_total: 0.0 },
    Density { line_height: 50.0, least_total: 0.0 },
    Density { line_height: 32.0, least_total: 50.0 },
    Density { line_height: 28.0, least_total: 48.0 },
    Density { line_height: 26.0, least_total: 0.0 },
];
/// The index in [`DENSITIES`] of the tightest density that still gives every fighter two lines.
const TWO_LINES: usize = 2;

impl Density {
    fn card_height(self, cluster: &Cluster) -> f32 {
        (cluster.rows.len() as f32 * self.line_height).max(self.least_total) + 2.0 * PAD
    }
}

/// How a round's cards are sized.
#[derive(Clone, Copy)]
struct Fit {
    density: Density,
    zoom: f32,
    /// Whether to scroll to whatever is waiting.
    follows_play: bool,
}

impl Fit {
    fn card_height(self, cluster: &Cluster) -> f32 {
        (self.density.card_height(cluster) * self.zoom).round()
    }
}

#[derive(Default)]
pub struct Rows {
    revision: Option<Revision>,
    /// The cached cards, by fighter and by the index of the row that they wait in. Each is made when it first comes
    /// into view.
    cards: HashMap<(Id, Option<usize>), Card>,
    /// The round and the window size that were last drawn, and the index in [`DENSITIES`] that was used for them. A
    /// round never gets roomier as it is played, since that would move its cards.
    last_density: Option<((u32, egui::Vec2), usize)>,
}

impl Rows {
    /// Drops the cached cards if the revision is new, and returns whether it was.
    pub fn follow(&mut self, revision: Revision) -> bool {
        let is_new = self.revision != Some(revision);
        if is_new {
            self.revision = Some(revision);
            self.cards.clear();
        }
        is_new
    }

    /// `id`'s card, for the exchange in `row` if that is still to be rolled.
    fn card(&mut self, FightData { state, board, .. }: FightData<'_>, id: Id, row: Option<usize>) -> &Card {
        let row = row.filter(|&row| board.rows[row].played.is_none());
        self.cards.entry((id, row)).or_insert_with(|| board.card(state, id, row.map(|row| board.rows[row].bout)))
    }

    /// The roomiest density at which the round fits into `room`.
    fn density(&mut self, ui: &Ui, data: FightData<'_>, room: f32) -> Density {
        let clusters = &data.board.clusters;
        let total = |density: &Density| {
            clusters.iter().map(|cluster| density.card_height(cluster) + GAP).sum::<f32>() * data.zoom
        };
        // A round that is several screens long has to scroll however tightly it is packed, so it keeps two lines for
        // every fighter.
        let is_very_long = data.board.rows.len() as f32 * COMPACT_ROW > 3.0 * room;
        let tightest = if is_very_long || ui.available_width() < NARROW { TWO_LINES } else { DENSITIES.len() - 1 };
        // Only a round with a single exchange may use the roomiest density.
        let roomiest = if data.board.rows.len() > 1 { 1 } else { 0 };
        let needed = (roomiest..tightest).find(|&place| total(&DENSITIES[place]) <= room).unwrap_or(tightest);
        let key = (data.state.progress.round, ui.ctx().content_rect().size());
        let place = self.last_density.filter(|(last, _)| *last == key).map_or(needed, |(_, last)| last.max(needed));
        self.last_density = Some((key, place));
        DENSITIES[place]
    }

    /// Draws the round, within a height of `room` if it can. With `follows_play`, scrolls to whatever is waiting.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        data: FightData<'_>,
        room: f32,
        follows_play: bool,
        picks: &mut PickedDice,
        out: &mut Commands,
    ) {
        let fit = Fit { density: self.density(ui, data, room), zoom: data.zoom, follows_play };
        let clusters = &data.board.clusters;
        let (before, rest) = clusters.split_at(data.board.cluster_of_last.unwrap_or(clusters.len()));
        self.plain_cards_ui(ui, data, before, fit, picks, out);
        if let Some((cluster, after)) = rest.split_first() {
            self.card_with_result_ui(ui, data, cluster, fit, picks, out);
            self.plain_cards_ui(ui, data, after, fit, picks, out);
        }
    }

    fn plain_cards_ui(
        &mut self,
        ui: &mut Ui,
        data: FightData<'_>,
        clusters: &[Cluster],
        fit: Fit,
        picks: &mut PickedDice,
        out: &mut Commands,
    ) {
        if clusters.is_empty() {
            return;
        }
        let all = widgets::row(ui, clusters.iter().map(|cluster| fit.card_height(cluster) + GAP).sum::<f32>() - GAP);
        let mut top = all.top();
        for cluster in clusters {
            let rect = Rect::from_x_y_ranges(all.x_range(), top..=top + fit.card_height(cluster));
            top = rect.bottom() + GAP;
            if fit.follows_play && is_in_play(data, cluster) {
                scroll_to(ui, rect);
            }
            if is_nearly_visible(ui, rect) {
                row_background(ui, rect, look(data, cluster));
                self.lines_ui(&mut cluster_ui(ui, data, cluster, rect), data, cluster, picks, out);
            }
        }
    }

    /// Draws the card of the latest exchange, with its result and whatever can be done about it.
    fn card_with_result_ui(
        &mut self,
        ui: &mut Ui,
        data: FightData<'_>,
        cluster: &Cluster,
        fit: Fit,
        picks: &mut PickedDice,
        out: &mut Commands,
    ) {
        // The card's height is known only after the result is drawn, so a place is reserved for its background.
        let background = ui.painter().add(egui::Shape::Noop);
        let lines = widgets::row(ui, fit.card_height(cluster));
        self.lines_ui(&mut cluster_ui(ui, data, cluster, lines), data, cluster, picks, out);
        ui.add_space(-GAP - PAD);
        let pad = theme::ROW_PAD as i8;
        let frame = egui::Frame::new().inner_margin(egui::Margin { left: pad, right: pad, top: 0, bottom: 8 });
        let result = ui.push_id("result", |ui| widgets::framed(ui, frame, |ui| just_now::ui(ui, data, out)));
        let whole = lines.with_max_y(result.response.rect.bottom());
        let is_asking = data.holds_the_ending || is_in_play(data, cluster);
        ui.painter().set(background, widgets::row_shape(ui, whole, RowLook::lit_if(is_asking)));
        if fit.follows_play && is_asking {
            scroll_to(ui, whole);
        }
    }

    /// Draws a cluster's exchanges. The fighter whom they share, the hub, is drawn only once, at the top.
    fn lines_ui(
        &mut self,
        ui: &mut Ui,
        data: FightData<'_>,
        cluster: &Cluster,
        picks: &mut PickedDice,
        out: &mut Commands,
    ) {
        let FightData { doc, board, zoom, .. } = data;
        let inner = ui.max_rect().shrink2(vec2(theme::ROW_PAD, PAD * zoom));
        let is_narrow = ui.max_rect().width() < NARROW;
        let middle =
            Rect::from_center_size(inner.center(), vec2(if is_narrow { 96.0 } else { 124.0 } * zoom, inner.height()));
        let halves = [inner.with_max_x(middle.left() - theme::GAP_S), inner.with_min_x(middle.right() + theme::GAP_S)];
        let height = inner.height() / cluster.rows.len() as f32;
        let line = |place: usize| inner.top() + height * place as f32..=inner.top() + height * (place + 1) as f32;

        let active = cluster.rows.iter().position(|&row| Some(row) == board.active);
        if let Some(place) = active.filter(|_| cluster.rows.len() > 1) {
            let lit = middle.union(halves[1 - cluster.place]).expand2(vec2(theme::GAP_S, 0.0));
            let lit = Rect::from_x_y_ranges(lit.x_range(), line(place));
            ui.painter().rect_filled(lit, theme::RADIUS_BUTTON, palette(ui).active_line());
        }
        let waiting = cluster.rows.iter().copied().find(|&row| board.rows[row].played.is_none());
        let hub = halves[cluster.place].with_max_y(inner.bottom().min(inner.top() + TALLEST * zoom));
        CardView { mirrored: cluster.place == 1, zoom, ..CardView::new(doc, hub, out) }
            .show(ui, self.card(data, cluster.hub, active.map(|place| cluster.rows[place]).or(waiting)));

        for (place, &index) in cluster.rows.iter().enumerate() {
            let other = Rect::from_x_y_ranges(halves[1 - cluster.place].x_range(), line(place));
            let ui = &ui.new_child(UiBuilder::new().id_salt(place).max_rect(other));
            exchange::ui(ui, Rect::from_x_y_ranges(middle.x_range(), line(place)), data, index, picks, out);
            CardView { mirrored: cluster.place == 0, zoom, ..CardView::new(doc, other, out) }
                .show(ui, self.card(data, board.rows[index].bout.pair[1 - cluster.place], Some(index)));
        }
    }

    /// Draws a one-line card for each fighter in `listed`, with their note at its end.
    pub fn list_ui(&mut self, ui: &mut Ui, data: FightData<'_>, listed: &[(Id, &str)], out: &mut Commands) {
        if listed.is_empty() {
            return;
        }
        let height = COMPACT_ROW * data.zoom;
        let all = widgets::row(ui, listed.len() as f32 * (height + theme::GAP_S) - theme::GAP_S);
        for (index, &(id, note)) in listed.iter().enumerate() {
            let corner = pos2(all.left(), all.top() + index as f32 * (height + theme::GAP_S));
            let rect = Rect::from_min_size(corner, vec2(all.width(), height));
            if is_nearly_visible(ui, rect) {
                let ui = &ui.new_child(UiBuilder::new().id_salt(("listed", id)).max_rect(rect));
                let card = self.card(data, id, None);
                let inner = row_background(ui, rect, RowLook::done_if(card.out));
                let free = CardView { zoom: data.zoom, ..CardView::new(data.doc, inner, out) }.show(ui, card);
                if free > 60.0 {
                    let rest = inner.with_min_x(inner.right() - free);
                    Strip::from_right(ui, rest, inner.center().y).zoomed(data.zoom).small(note, palette(ui).quiet);
                }
            }
        }
    }

    /// Once the fight is over, lists everyone as they ended it.
    pub fn survivors_ui(&mut self, ui: &mut Ui, data: FightData<'_>, out: &mut Commands) {
        let is_apart = |&id: &Id| !matches!(data.state.presence(id), Presence::Following(_));
        let listed: Vec<_> = data.state.listed().into_iter().filter(is_apart).map(|id| (id, "")).collect();
        self.list_ui(ui, data, &listed, out);
    }
}

fn is_in_play(data: FightData<'_>, cluster: &Cluster) -> bool {
    data.board.active.is_some_and(|row| cluster.rows.contains(&row))
}

fn look(data: FightData<'_>, cluster: &Cluster) -> RowLook {
    let is_done = cluster.rows.iter().all(|&row| data.board.rows[row].played.is_some());
    RowLook { is_lit: is_in_play(data, cluster), is_done }
}

/// Makes a child `Ui` for a cluster's lines. The ids of its controls do not depend on what is drawn before it.
fn cluster_ui(ui: &mut Ui, data: FightData<'_>, cluster: &Cluster, rect: Rect) -> Ui {
    let first = data.board.rows[cluster.rows[0]].bout.pair;
    ui.new_child(UiBuilder::new().id_salt((first, cluster.place)).max_rect(rect))
}

pub fn scroll_to(ui: &Ui, rect: Rect) {
    ui.scroll_to_rect_animation(rect.expand(GAP), None, egui::style::ScrollAnimation::none());
}

/// Whether `rect` is in sight or nearly so. Things just out of sight are drawn too, so that Tab can reach them.
fn is_nearly_visible(ui: &Ui, rect: Rect) -> bool {
    ui.is_rect_visible(rect.expand(2.0 * (GAP + PAD) + COMPACT_ROW))
}
