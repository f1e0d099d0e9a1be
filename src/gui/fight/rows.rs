//! A fight's cards: one for each outnumbered fighter, with a line for each exchange that they are in.

use std::collections::HashMap;

use egui::{Rangef, Rect, Sense, Stroke, Ui, UiBuilder, pos2, vec2};

use super::actions;
use super::board::FightData;
use super::card::{CardView, LEAST_CUT};
use super::dice::PickedDice;
use crate::encounter::Revision;
use crate::gui::command::Commands;
use crate::gui::dialogs::Correct;
use crate::gui::theme::{self, COMPACT_ROW, FULL_ROW, palette};
use crate::gui::widgets::{self, Strip, row_background};
use crate::report::board::{self, Cluster, Row};
use crate::report::card::{Card, title};
use crate::report::log;
use crate::rules::exchange::Bout;
use crate::rules::fighter::{Id, Presence};
use crate::words::possessive;

const GAP: f32 = theme::GAP_M;
/// The padding above a card's first line and below its last.
const PAD: f32 = 5.0;
/// Exchanges taller than this run to several lines of text, and have a rule between them.
const RULED: f32 = 64.0;

/// Three heights: a plain line, a line for a fighter with more to show, and the least that a card can be.
#[derive(Clone, Copy)]
struct Heights([f32; 3]);

/// The sets of heights to try, with the roomiest first.
const HEIGHTS: [Heights; 8] = [
    Heights([78.0, 78.0, 112.0]),
    Heights([58.0, 58.0, 112.0]),
    Heights([36.0, 56.0, FULL_ROW + 6.0]),
    Heights([31.0, 53.0, FULL_ROW]),
    Heights([33.0, 33.0, FULL_ROW]),
    Heights([28.0, 28.0, FULL_ROW - 4.0]),
    Heights([26.0, 26.0, 56.0]),
    Heights([24.0, 24.0, COMPACT_ROW]),
];

/// With less width than this, one line has no room for a fighter's wounds, so everyone has two.
const NARROW: f32 = 640.0;
const TWO_LINES: Heights = Heights([53.0, 53.0, FULL_ROW]);

impl Heights {
    fn lines(self, data: FightData<'_>, cluster: &Cluster) -> impl Iterator<Item = f32> {
        let height = move |&row: &usize| {
            if self.0[0] == self.0[1] {
                return self.0[0];
            }
            let sheet = data.state.sheet(data.board.rows[row].bout.pair[1 - cluster.place]);
            let is_one_of_many =
                sheet.kind().1.is_some() && sheet.effects.is_empty() && !sheet.hidden && !sheet.traits.relentless;
            self.0[usize::from(!is_one_of_many)]
        };
        cluster.rows.iter().map(height)
    }

    fn card(self, data: FightData<'_>, cluster: &Cluster) -> f32 {
        (self.lines(data, cluster).sum::<f32>() + 2.0 * PAD).max(self.0[2])
    }

    /// The lines of a cluster, stretched to fill its card.
    fn places(self, data: FightData<'_>, cluster: &Cluster, card: Rect) -> Vec<Rangef> {
        let stretch = (card.height() - 2.0 * PAD) / self.lines(data, cluster).sum::<f32>();
        let mut top = card.top() + PAD;
        let place = |height: f32| {
            top += height * stretch;
            Rangef::new(top - height * stretch, top)
        };
        self.lines(data, cluster).map(place).collect()
    }
}

/// Cards are made when they first come into view.
#[derive(Default)]
pub struct Rows {
    revision: Option<Revision>,
    cards: HashMap<(Id, Option<usize>), Card>,
}

impl Rows {
    /// Drops the cached cards if the revision is new, and returns whether it was.
    pub fn follow(&mut self, revision: Revision) -> bool {
        let is_new = self.revision.replace(revision) != self.revision;
        if is_new {
            self.cards.clear();
        }
        is_new
    }

    /// `id`'s card, for the exchange in `row` if that is still to be rolled.
    fn card(&mut self, FightData { state, board, .. }: FightData<'_>, id: Id, row: Option<usize>) -> &Card {
        let row = row.filter(|&row| board.rows[row].played.is_none());
        self.cards.entry((id, row)).or_insert_with(|| board.card(state, id, row.map(|row| board.rows[row].bout)))
    }

    /// Fits the round into `room` if it can. With `shows_active` it scrolls to the exchange in play.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        data: FightData<'_>,
        room: f32,
        shows_active: bool,
        picks: &mut PickedDice,
        out: &mut Commands,
    ) {
        let clusters = &data.board.clusters;
        let width = ui.available_width();

        let total = |heights: Heights| clusters.iter().map(|cluster| heights.card(data, cluster) + GAP).sum::<f32>();
        let widest = (width / theme::FIGHT_WIDTH).clamp(1.0, theme::MOST_ZOOM);
        let [roomiest, .., readable, _, tightest] = HEIGHTS;
        let heights = match clusters.len() as f32 * COMPACT_ROW > 3.0 * room {
            // A round that is several screens long scrolls however it is squeezed, so its cards stay whole.
            true => readable,
            false if width < NARROW && total(roomiest) > room => TWO_LINES,
            false => HEIGHTS.into_iter().find(|&heights| total(heights) * widest <= room).unwrap_or(tightest),
        };
        let height = total(heights);
        let zoom = widest.min(room / height).max(1.0);
        let (all, _) = ui.allocate_exact_size(vec2(width, (height * zoom - GAP).max(0.0)), Sense::hover());
        let mut top = all.top();
        for cluster in clusters {
            let rect =
                Rect::from_x_y_ranges(all.x_range(), top.round()..=(top + heights.card(data, cluster) * zoom).round());
            top = rect.bottom() + GAP * zoom;
            let active = cluster.rows.iter().position(|&row| Some(row) == data.board.active);
            if let Some(place) = active.filter(|_| shows_active) {
                let line = Rect::from_x_y_ranges(rect.x_range(), heights.places(data, cluster, rect)[place])
                    .expand2(vec2(0.0, GAP + PAD));
                ui.scroll_to_rect_animation(line, None, egui::style::ScrollAnimation::none());
            }
            if is_near(ui, rect) {
                let mut card = ui.new_child(UiBuilder::new().id_salt((cluster.hub, cluster.place)).max_rect(rect));
                self.cluster_ui(&mut card, data, cluster, (heights, zoom), picks, out);
            }
        }
    }

    fn cluster_ui(
        &mut self,
        ui: &mut Ui,
        data: FightData<'_>,
        cluster: &Cluster,
        (heights, zoom): (Heights, f32),
        picks: &mut PickedDice,
        out: &mut Commands,
    ) {
        let colours = palette(ui);
        let rect = ui.max_rect();
        let mirrored = cluster.place == 1;
        let active = data.board.active.filter(|row| cluster.rows.contains(row));
        let waiting = active.or(cluster.rows.iter().copied().find(|&row| data.board.rows[row].played.is_none()));
        let inner = row_background(ui, rect, widgets::RowLook { is_lit: active.is_some(), is_done: waiting.is_none() });
        let hub_width = (inner.width() * 0.39).min(350.0 * zoom);
        let divide = if mirrored { inner.right() - hub_width } else { inner.left() + hub_width }.round();
        let [left, right] =
            [Rangef::new(inner.left(), divide - theme::GAP_XL), Rangef::new(divide + theme::GAP_XL, inner.right())];
        let [own, others] = if mirrored { [right, left] } else { [left, right] };
        ui.painter().vline(divide, rect.y_range().shrink(theme::GAP_XL), Stroke::new(theme::THIN, colours.line));
        // If a card is taller than the view, its own fighter (the hub) stays in the part that is visible.
        let seen = Some(rect.y_range().intersection(ui.clip_rect().y_range()))
            .filter(|seen| seen.span() > 2.0 * FULL_ROW * zoom);
        let seen = seen.unwrap_or(rect.y_range());
        let hub = Rect::from_center_size(
            pos2(own.center(), seen.center()),
            vec2(own.span(), (seen.span() - 2.0).min(108.0 * zoom)),
        );
        CardView { mirrored, zoom, ..CardView::new(data.doc, hub, out) }
            .show(ui, self.card(data, cluster.hub, waiting));
        for (place, (&index, line)) in cluster.rows.iter().zip(heights.places(data, cluster, rect)).enumerate() {
            let rect = Rect::from_x_y_ranges(others, line);
            if !is_near(ui, rect) {
                continue;
            }
            let ui = &ui.new_child(UiBuilder::new().id_salt(place).max_rect(rect));
            if active == Some(index) && cluster.rows.len() > 1 {
                ui.painter().rect_filled(
                    rect.expand2(vec2(theme::GAP_S, 0.0)),
                    theme::RADIUS_BUTTON,
                    colours.active_line(),
                );
            }
            let is_beside_active = [index, cluster.rows[place.saturating_sub(1)]].map(Some).contains(&active);
            if place > 0 && !is_beside_active && line.span() > RULED * zoom {
                ui.painter().hline(others, line.min.round(), Stroke::new(theme::THIN, colours.line));
            }
            let row = data.board.rows[index];
            let mut strip = Strip::new(ui, rect, rect.center().y.round(), mirrored).zoomed(zoom);
            let die = vec2(theme::DIE.x * zoom, (theme::DIE.y * zoom).min(rect.height() - 3.0));
            dice_ui(ui, strip.take(2.0 * die.x + theme::GAP_S, die.y, theme::GAP_L), data, row, picks, out);
            let kept = (strip.room() - 330.0 * zoom).clamp(92.0 * zoom, 140.0 * zoom);
            let across = strip.rest().x_range();
            let theirs = if mirrored {
                Rangef::new(across.min, across.max - kept)
            } else {
                Rangef::new(across.min + kept, across.max)
            };
            let theirs =
                Rect::from_x_y_ranges(theirs, rect.y_range().shrink((rect.height() - 100.0 * zoom).max(0.0) / 2.0));
            let view = CardView { mirrored: !mirrored, zoom, ..CardView::new(data.doc, theirs, out) };
            let room = kept + view.show(ui, self.card(data, row.bout.pair[1 - cluster.place], Some(index)));
            let notes = strip.take(room - theme::GAP_S, 0.0, 0.0);
            note_ui(
                ui,
                &mut Strip::new(ui, notes, notes.center().y, mirrored).zoomed(zoom),
                data,
                (index, cluster.place),
                picks,
                out,
            );
        }
    }

    /// Draws the one exchange of a duel, with the two fighters at either end of a large card.
    pub fn duel_ui(&mut self, ui: &mut Ui, data: FightData<'_>, picks: &mut PickedDice, out: &mut Commands) {
        let zoom = (ui.available_width() / theme::FIGHT_WIDTH).clamp(1.0, theme::MOST_ZOOM);
        let row = data.board.rows[0];
        let rect = widgets::row(ui, 148.0 * zoom);
        let inner = row_background(ui, rect, widgets::RowLook::lit_if(data.board.active.is_some()));
        let die = theme::LARGE_DIE * zoom * if inner.width() > 600.0 { 1.15 } else { 0.8 };
        let dice =
            Rect::from_center_size(rect.center() - vec2(0.0, 16.0 * zoom), vec2(2.0 * die.x + theme::GAP_L, die.y));
        let halves = [inner.left()..=dice.left() - theme::GAP_XL, dice.right() + theme::GAP_XL..=inner.right()];
        for (place, half) in halves.into_iter().enumerate() {
            let view = CardView::new(data.doc, Rect::from_x_y_ranges(half, inner.y_range()), out);
            CardView { mirrored: place == 1, zoom, ..view }.show(ui, self.card(data, row.bout.pair[place], Some(0)));
        }
        dice_ui(ui, dice, data, row, picks, out);
        let under = pos2(dice.center().x, dice.bottom() + 22.0 * zoom);
        if let Some(played) = row.played {
            let text = board::result_text(data.doc.encounter(), data.state, played);
            ui.painter().text(
                under,
                egui::Align2::CENTER_CENTER,
                text,
                theme::bold(theme::LABEL * zoom),
                palette(ui).text,
            );
        } else if data.board.active.is_some() {
            let place = Rect::from_center_size(under, vec2(128.0 * zoom, 0.0));
            let mut strip = Strip::from_left(ui, place, under.y).zoomed(zoom);
            picks.roll_button(&mut strip, data.state, row.bout.roll(), out);
            menu_ui(&mut strip, data, row.bout, &[board::arrow(row.bout.attack).into()], out);
        }
    }

    /// Cards of one line, each with a note at its end, in two columns if there is room.
    pub fn list_ui(&mut self, ui: &mut Ui, data: FightData<'_>, columns: [Vec<(Id, &str)>; 2], out: &mut Commands) {
        let is_wide = ui.available_width() > 700.0;
        let columns = if is_wide { columns.to_vec() } else { vec![columns.concat()] };
        let count = columns.len() as f32;
        let pitch = COMPACT_ROW + 5.0;
        let Some(longest) = columns.iter().map(Vec::len).max().filter(|&longest| longest > 0) else { return };
        let all = widgets::row(ui, longest as f32 * pitch - 5.0);
        let width = (all.width() - theme::GAP_L * (count - 1.0)) / count;
        for (column, listed) in columns.into_iter().enumerate() {
            for (index, (id, note)) in listed.into_iter().enumerate() {
                let corner = all.min + vec2(column as f32 * (width + theme::GAP_L), index as f32 * pitch);
                let rect = Rect::from_min_size(corner, vec2(width, COMPACT_ROW));
                if is_near(ui, rect) {
                    let ui = &ui.new_child(UiBuilder::new().id_salt(("listed", id)).max_rect(rect));
                    let card = self.card(data, id, None);
                    let inner = row_background(ui, rect, widgets::RowLook::done_if(card.out));
                    let free = CardView::new(data.doc, inner, out).show(ui, card);
                    if free > 60.0 {
                        Strip::from_right(ui, inner.with_min_x(inner.right() - free), inner.center().y)
                            .small(note, palette(ui).quiet);
                    }
                }
            }
        }
    }

    /// Once the fight is over, lists everyone as they ended it.
    pub fn survivors_ui(&mut self, ui: &mut Ui, data: FightData<'_>, out: &mut Commands) {
        let listed =
            data.state.listed().into_iter().filter(|&id| !matches!(data.state.presence(id), Presence::Following(_)));
        let (first, rest) =
            listed.map(|id| (id, "")).partition(|&(id, _)| data.state.part(id).side == data.state.players);
        self.list_ui(ui, data, [first, rest], out);
    }
}

/// Whether `rect` is in sight or nearly so. Things just out of sight are drawn too, so that Tab can reach them.
fn is_near(ui: &Ui, rect: Rect) -> bool {
    ui.is_rect_visible(rect.expand(2.0 * (GAP + PAD)))
}

/// Draws the two dice of an exchange. Clicking dice that have been rolled lets the GM correct them.
fn dice_ui(ui: &Ui, both: Rect, data: FightData<'_>, row: Row, picks: &mut PickedDice, out: &mut Commands) {
    let state = data.state;
    let names = row.bout.pair.map(|id| title(data.state, id));
    let size = vec2((both.width() / 2.0 - both.height() / 14.0).round(), both.height());
    let boxes =
        [Rect::from_min_size(both.min, size), Rect::from_min_size(pos2(both.right() - size.x, both.top()), size)];
    let Some((played, facts)) = row.played.zip(state.rules.facts()) else {
        for (place, die) in boxes.into_iter().enumerate() {
            let name = format!("{} die against {}", possessive(&names[place]), names[1 - place]);
            picks.ui(ui, die, state, (row.bout.roll(), place), &name, out);
            let is_asked = !data.board.rolls_for_foes || state.part(row.bout.pair[place]).side == data.state.players;
            if is_asked && data.board.active.is_some_and(|active| data.board.rows[active] == row) {
                let edge = Stroke::new(theme::THIN, palette(ui).accent);
                ui.painter().rect_stroke(die, theme::RADIUS_BUTTON, edge, egui::StrokeKind::Inside);
            }
        }
        return;
    };
    for (place, die) in boxes.into_iter().enumerate() {
        widgets::paint_die(ui, die, &facts.dice.die().show(played.dice[place]), played.is_won_by(row.bout.pair[place]));
    }
    let button = widgets::hotspot(ui, both, ("played", played.step), || format!("Correct {} v {}", names[0], names[1]));
    if button.clicked() {
        out.dialog(Correct::step(played.step));
    }
    button.on_hover_ui(|ui| {
        let encounter = data.doc.encounter();
        ui.label(log::line(encounter, log::steps_around(encounter, played.step)).text());
        widgets::caption(ui, "Click to correct it.");
    });
}

/// Draws the note beside the dice: how the exchange came out, or who attacks whom.
fn note_ui(
    ui: &Ui,
    strip: &mut Strip<'_>,
    data: FightData<'_>,
    (index, hub): (usize, usize),
    picks: &PickedDice,
    out: &mut Commands,
) {
    let Row { bout, played } = data.board.rows[index];
    let state = data.state;
    let Some(played) = played else {
        if data.board.active != Some(index) {
            return menu_ui(strip, data, bout, &wordings(data, bout, hub), out);
        }
        menu_ui(strip, data, bout, &[board::arrow(bout.attack).into()], out);
        return picks.roll_button(strip, state, bout.roll(), out);
    };
    let wordings = [board::result_text(data.doc.encounter(), state, played), board::brief_result(state, played)];
    let fits = |text: &&String| strip.width_of(text, theme::regular(theme::SMALL * strip.zoom)) <= strip.room();
    if let Some(text) = wordings.iter().find(fits).or(wordings.last().filter(|_| strip.room() > LEAST_CUT)) {
        let rect = strip.small(text, palette(ui).quiet);
        if ui.rect_contains_pointer(rect) {
            ui.interact(rect, ui.make_persistent_id(("note", index)), Sense::hover()).on_hover_text(&wordings[0]);
        }
    }
}

/// Draws the longest of `wordings` that fits, as the button for what an exchange's fighters could do instead.
fn menu_ui(
    strip: &mut Strip<'_>,
    FightData { state, .. }: FightData<'_>,
    bout: Bout,
    wordings: &[String],
    out: &mut Commands,
) {
    let labels: Vec<String> = wordings.iter().map(|words| format!("{words} ▼")).collect();
    let Some(label) = labels.iter().find(|label| strip.padded_width(label) <= strip.room()).or(labels.last()) else {
        return;
    };
    let [first, second] = bout.pair.map(|id| title(state, id));
    let Some(button) = strip.button(label, &format!("What {first} and {second} do")) else { return };
    widgets::menu(&button, |ui| actions::exchange_menu_ui(ui, state, bout, out));
    if bout.is_one_way() {
        button.on_hover_text("A one-way attack: the defender gains nothing by winning it.");
    }
}

/// Ways to say who attacks whom, the longest first. `hub` is the place of the card's own fighter.
fn wordings(data: FightData<'_>, bout: Bout, hub: usize) -> Vec<String> {
    let arrow = board::arrow(bout.attack);
    let name = |place: usize| title(data.state, bout.pair[place]);
    let [long, short] = match (0..2).find(|&place| !bout.attacks(place)) {
        None => ["attack each other".into(), "both attack".into()],
        Some(defender) if bout.is_shot() => [format!("{} shoots", name(1 - defender)), "a shot".into()],
        Some(defender) if bout.is_one_way() => [format!("{} only defends", name(defender)), "one-way".into()],
        Some(defender) => {
            [format!("{} attacks", name(1 - defender)), if defender == hub { "attacks" } else { "defends" }.into()]
        }
    };
    vec![format!("{arrow} {long}"), format!("{arrow} {short}"), arrow.into()]
}
