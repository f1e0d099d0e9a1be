//! A fight's rows: one for each exchange of the round, and one for any other roll that is waiting.

use std::collections::HashMap;

use egui::{Align2, Rect, Sense, Ui, UiBuilder, pos2, vec2};

use super::card::CardView;
use super::dice::PickedDice;
use super::{FightData, choice};
use crate::encounter::melee::Melee;
use crate::encounter::{Pending, Prompt, Revision, Roll, State};
use crate::gui::command::Commands;
use crate::gui::theme::{self, COMPACT_ROW, FULL_ROW, ROW_LINES, palette};
use crate::gui::widgets::{self, Strip, row_background};
use crate::report::board::{self, Row};
use crate::report::card::Card;
use crate::rules::exchange::Attack;
use crate::rules::fighter::{Id, Presence};

/// The words of one row, made when it first comes into view.
struct RowText {
    cards: [Card; 2],
    result_text: String,
}

const GAP: f32 = theme::GAP_M;

/// Which rows are shown in full. In a crowded fight, those furthest from the one in play shrink to a line.
struct Layout {
    full: std::ops::Range<usize>,
    active: usize,
    /// What the row in play needs beyond a full row.
    extra: f32,
}

impl Layout {
    fn new(count: usize, active: usize, room: f32, extra: f32) -> Self {
        // Room is kept for a choice and for those in no row, so that rows do not change size when either comes.
        let spare = room - 70.0 - 28.0 - count as f32 * (COMPACT_ROW + GAP);
        let full = ((spare / (FULL_ROW - COMPACT_ROW)) as usize).clamp(1, count.max(1));
        let first = active.saturating_sub(usize::from(full > 2)).min(count.saturating_sub(full));
        Self { full: first..first + full, active, extra }
    }

    fn top(&self, index: usize) -> f32 {
        let full = index.clamp(self.full.start, self.full.end) - self.full.start;
        index as f32 * (COMPACT_ROW + GAP)
            + full as f32 * (FULL_ROW - COMPACT_ROW)
            + if index > self.active { self.extra } else { 0.0 }
    }
}

#[derive(Default)]
pub struct Rows {
    revision: Option<Revision>,
    words: HashMap<(usize, bool), RowText>,
    cards: HashMap<Id, Card>,
}

impl Rows {
    pub fn ui(&mut self, ui: &mut Ui, data: FightData<'_>, room: f32, picks: &mut PickedDice, out: &mut Commands) {
        let fresh = self.revision.replace(data.doc.revision()) != self.revision;
        if fresh {
            self.words.clear();
            self.cards.clear();
        }
        if data.state.is_over() {
            return self.survivors(ui, data, out);
        }
        let (rows, width) = (&data.board.rows, ui.available_width());
        let played = rows.iter().take_while(|row| row.played.is_some()).count();
        // Another kind of roll gets a row of its own, after those played.
        let (active, extra) = match data.board.prompt {
            Prompt::Choice(_) => (played.saturating_sub(1), None),
            Prompt::Roll(Roll::Exchange(..)) => (played, None),
            Prompt::Roll(roll) => (played, Some(roll)),
            _ => (0, None),
        };
        let count = rows.len() + usize::from(extra.is_some());
        let offers = choice::height(ui, &data.board.offers, width);
        let layout = Layout::new(count, active, room, offers);
        let (all, _) = ui.allocate_exact_size(vec2(width, layout.top(count) - GAP), Sense::hover());
        let place = |index: usize| {
            let (top, bottom) = (all.top() + layout.top(index), all.top() + layout.top(index + 1) - GAP);
            Rect::from_x_y_ranges(all.x_range(), top..=bottom)
        };
        if fresh {
            let rect = place(active).expand2(vec2(0.0, GAP));
            ui.scroll_to_rect_animation(rect, None, egui::style::ScrollAnimation::none());
        }
        // A row just out of sight is there too, for Tab to reach.
        let is_near = |&index: &usize| ui.is_rect_visible(place(index).expand(COMPACT_ROW / 2.0 + GAP));
        for index in (0..count).filter(is_near).collect::<Vec<_>>() {
            let row = ui.new_child(UiBuilder::new().id_salt(index).max_rect(place(index)));
            let exchange = index - usize::from(extra.is_some() && index > active);
            match extra {
                Some(roll) if index == active => self.other_roll(&row, data, roll, picks, out),
                _ => self.exchange(&row, data, exchange, index == active, picks, out),
            }
        }
    }

    fn exchange(
        &mut self,
        ui: &Ui,
        data: FightData<'_>,
        index: usize,
        active: bool,
        picks: &mut PickedDice,
        out: &mut Commands,
    ) {
        let (row, state, colours) = (data.board.rows[index], data.state, palette(ui));
        let compact = ui.max_rect().height() <= COMPACT_ROW + 1.0;
        let words = self.words.entry((index, compact)).or_insert_with(|| RowText::of(data, row, compact));
        let inner = row_background(ui, ui.max_rect(), active, row.played.is_some());
        let (centre, half) = (inner.center().x, if compact { 54.0 } else { 58.0 });
        for (place, card) in words.cards.iter().enumerate() {
            let across = [inner.left()..=centre - half, centre + half..=inner.right()][place].clone();
            let rect = Rect::from_x_y_ranges(across, inner.y_range());
            let card_view = CardView { mirrored: place == 1, ..CardView::new(data.doc, rect, out) };
            if compact {
                card_view.compact(ui, card)
            } else {
                card_view.full(ui, card)
            }
            let (size, apart, middle) =
                if compact { (vec2(32.0, 24.0), 27.0, COMPACT_ROW / 2.0) } else { (theme::DIE, 25.0, 32.0) };
            let die = Rect::from_center_size(pos2(centre + [-apart, apart][place], inner.top() + middle), size);
            match (row.played, state.rules.features()) {
                (Some(played), Some(features)) => widgets::paint_die(
                    ui,
                    die,
                    &features.die.show(played.dice[place]),
                    played.lead.signum() == [1, -1][place],
                ),
                _ => {
                    let name = format!("{}'s die against {}", card.name, words.cards[1 - place].name);
                    picks.ui(ui, die, state, (row.bout.roll(), place), &name, out)
                }
            }
        }
        if compact {
            let sign = if row.played.is_some() { "✓" } else { board::arrow(row.bout.attack) };
            let font = theme::regular(theme::SMALL);
            let rect = ui.painter().text(inner.center(), Align2::CENTER_CENTER, sign, font, colours.quiet);
            if ui.rect_contains_pointer(rect.expand(6.0)) {
                ui.interact(rect.expand(6.0), ui.make_persistent_id("upshot"), Sense::hover())
                    .on_hover_text(&words.result_text);
            }
            return;
        }
        let caption = pos2(centre, inner.top() + ROW_LINES[2]);
        if active && row.played.is_none() {
            let note = (row.bout.attack != Attack::Mutual).then_some(words.result_text.as_str());
            return roll_button(ui, caption, data, row.bout.roll(), note, picks, out);
        }
        caption_ui(ui, caption, &words.result_text, active, row.played.is_some());
        if active {
            choice::ui(ui, inner, data, out);
        }
    }

    /// Regeneration, healing, an augment or a roll to resist.
    fn other_roll(&mut self, ui: &Ui, data: FightData<'_>, roll: Roll, picks: &mut PickedDice, out: &mut Commands) {
        let (state, colours) = (data.state, palette(ui));
        let inner = row_background(ui, ui.max_rect(), true, false);
        let hands = state.dice_for(roll).unwrap_or_default();
        let shown = if let Some(Pending::Heal(healing)) = state.progress.pending() {
            Some(healing.patient)
        } else {
            hands.first().and_then(|hand| hand.roller)
        };
        let (Some(id), centre) = (shown, inner.center().x) else { return };
        let card = self.cards.entry(id).or_insert_with(|| Card::of(state, id));
        let rect = Rect::from_x_y_ranges(inner.left()..=centre - 58.0, inner.y_range());
        CardView::new(data.doc, rect, out).full(ui, card);
        let (title, terms) = crate::report::headings::side_roll(state, roll);
        let right = Rect::from_x_y_ranges(centre + 58.0..=inner.right(), inner.y_range());
        Strip::from_right(ui, right, inner.top() + ROW_LINES[0]).text(&title, theme::bold(theme::NAME), colours.good);
        Strip::from_right(ui, right, inner.top() + ROW_LINES[1]).small(&terms, colours.quiet);
        for place in 0..hands.len() {
            let offset = (place as f32 - (hands.len() - 1) as f32 / 2.0) * 50.0;
            let die = Rect::from_center_size(pos2(centre + offset, inner.top() + 32.0), theme::DIE);
            picks.ui(ui, die, state, (roll, place), &format!("{title}: die {}", place + 1), out);
        }
        roll_button(ui, pos2(centre, inner.top() + ROW_LINES[2]), data, roll, None, picks, out);
    }

    /// When it is over: everyone, as they ended.
    fn survivors(&mut self, ui: &mut Ui, FightData { doc, state, .. }: FightData<'_>, out: &mut Commands) {
        let mut listed = state.listed();
        listed.retain(|&id| !matches!(state.presence(id), Presence::Following(_)));
        let (first, rest): (Vec<Id>, Vec<Id>) = listed.into_iter().partition(|&id| state.part(id).side.0 == 0);
        let (width, pitch) = (ui.available_width(), COMPACT_ROW + 5.0);
        let (all, _) = ui.allocate_exact_size(vec2(width, first.len().max(rest.len()) as f32 * pitch), Sense::hover());
        for (column, ids) in [first, rest].into_iter().enumerate() {
            for (index, id) in ids.into_iter().enumerate() {
                let rect = Rect::from_min_size(
                    all.min + vec2(column as f32 * (width + 8.0) / 2.0, index as f32 * pitch),
                    vec2((width - 8.0) / 2.0, COMPACT_ROW),
                );
                if ui.is_rect_visible(rect) {
                    let card = self.cards.entry(id).or_insert_with(|| Card::of(state, id));
                    CardView::new(doc, row_background(ui, rect, false, card.out), out).compact(ui, card);
                }
            }
        }
    }
}

impl RowText {
    fn of(FightData { doc, state, board, .. }: FightData<'_>, row: Row, compact: bool) -> Self {
        let cards = |state: &State, melee: Option<&Melee<'_>>| {
            row.bout
                .pair
                .map(|id| melee.map(|melee| Card::in_melee(state, melee, id, Some(row.bout))).unwrap_or_default())
        };
        let mut now = cards(state, board.melee().as_ref());
        let Some(played) = row.played else {
            let result_text = ["waiting", "one-way →", "← one-way"][row.bout.attack as usize].into();
            for place in (0..2).filter(|&place| !row.bout.attacks(place)) {
                now[place].sum.insert(0, "defends only".into());
            }
            return Self { cards: now, result_text };
        };
        // A played row keeps the ratings that its dice were added to.
        let before = (!compact).then(|| doc.encounter().state_after(played.step));
        let field = before.as_ref().and_then(|before| before.melee_setup());
        let then = before.as_ref().zip(field.as_ref()).map(|(before, field)| cards(before, Some(&before.melee(field))));
        for (place, card) in now.iter_mut().enumerate() {
            card.needs = None;
            card.sum = then.as_ref().map(|then| then[place].sum.clone()).unwrap_or_default();
            if !card.out {
                card.rating = state.rules.scale().show(played.ratings[place]);
            }
        }
        Self { cards: now, result_text: board::result_text(doc.encounter(), state, row.bout, played) }
    }
}

/// Words under the dice, on a patch of the row's ground in case they run over a chip.
fn caption_ui(ui: &Ui, centre: egui::Pos2, text: &str, active: bool, done: bool) -> Rect {
    let colours = palette(ui);
    let colour = if active { colours.text } else { colours.quiet };
    let galley = ui.painter().layout_no_wrap(text.into(), theme::regular(theme::SMALL), colour);
    let rect = Rect::from_center_size(centre, galley.size());
    ui.painter().rect_filled(rect.expand2(vec2(6.0, 4.0)), theme::RADIUS_CELL, colours.row(active, done));
    ui.painter().galley(rect.min, galley, colours.text);
    rect
}

fn roll_button(
    ui: &Ui,
    centre: egui::Pos2,
    data: FightData<'_>,
    roll: Roll,
    note: Option<&str>,
    picks: &PickedDice,
    out: &mut Commands,
) {
    let text = note.map_or("roll for me".into(), |note| format!("{note} · roll"));
    let rect = caption_ui(ui, centre, &text, true, false).expand2(vec2(7.0, 3.0));
    let button = widgets::hotspot(ui, rect, "roll", || "Roll for me".into());
    let edge = if button.hovered() { palette(ui).accent } else { palette(ui).line };
    ui.painter().rect_stroke(
        rect,
        theme::RADIUS_SMALL_BUTTON,
        egui::Stroke::new(theme::THIN, edge),
        egui::StrokeKind::Inside,
    );
    if button.clicked() {
        picks.roll_the_rest(data.state, roll, out);
    }
}
