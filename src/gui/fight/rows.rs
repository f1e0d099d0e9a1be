//! A fight's rows: one for each exchange of the round, and one for any other roll that is waiting.

use std::collections::HashMap;

use egui::{Align2, Rect, Sense, Ui, UiBuilder, pos2, vec2};

use super::card::{COMPACT, FULL, Seat};
use super::dice::Picks;
use super::{Scene, choice};
use crate::encounter::melee::Pending;
use crate::encounter::{Prompt, Revision, Roll};
use crate::gui::command::Out;
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Strip, ground};
use crate::report::board::{self, Row};
use crate::report::card::Card;
use crate::rules::fighter::{Id, Presence};

/// The words of one row, made when it first comes into view.
struct Words {
    cards: [Card; 2],
    upshot: String,
}

const GAP: f32 = 6.0;

/// Which rows are shown in full. In a crowded fight, those furthest from the one in play shrink to a line.
struct Layout {
    full: std::ops::Range<usize>,
    active: usize,
    /// What the row in play needs beyond a full row.
    extra: f32,
}

impl Layout {
    fn new(count: usize, active: usize, room: f32, tall: f32) -> Self {
        // Room is kept for a choice and for those offstage, so that rows do not change size when either comes.
        let spare = room - 70.0 - 28.0 - count as f32 * (COMPACT + GAP);
        let full = ((spare / (FULL - COMPACT)) as usize).clamp(1, count.max(1));
        let first = active.saturating_sub(usize::from(full > 2)).min(count.saturating_sub(full));
        Self { full: first..first + full, active, extra: tall - FULL }
    }

    fn top(&self, index: usize) -> f32 {
        let full = index.clamp(self.full.start, self.full.end) - self.full.start;
        index as f32 * (COMPACT + GAP)
            + full as f32 * (FULL - COMPACT)
            + if index > self.active { self.extra } else { 0.0 }
    }
}

#[derive(Default)]
pub struct Rows {
    revision: Option<Revision>,
    words: HashMap<(usize, bool), Words>,
    cards: HashMap<Id, Card>,
}

impl Rows {
    pub fn ui(&mut self, ui: &mut Ui, scene: Scene<'_>, room: f32, picks: &mut Picks, out: &mut Out) {
        let fresh = self.revision.replace(scene.desk.revision()) != self.revision;
        if fresh {
            self.words.clear();
            self.cards.clear();
        }
        if scene.state.is_over() {
            return self.survivors(ui, scene, out);
        }
        let (rows, width) = (&scene.board.rows, ui.available_width());
        let played = rows.iter().take_while(|row| row.played.is_some()).count();
        // Another kind of roll gets a row of its own, after those played.
        let (active, extra) = match scene.board.prompt {
            Prompt::Choice(_) => (played.saturating_sub(1), None),
            Prompt::Roll(Roll::Exchange(..)) => (played, None),
            Prompt::Roll(roll) => (played, Some(roll)),
            _ => (0, None),
        };
        let count = rows.len() + usize::from(extra.is_some());
        let offers = choice::height(ui, &scene.board.offers, width - 28.0);
        let layout = Layout::new(count, active, room, FULL + if offers > 0.0 { offers + 11.0 } else { 0.0 });
        let (all, _) = ui.allocate_exact_size(vec2(width, layout.top(count) - GAP), Sense::hover());
        let place = |index: usize| {
            Rect::from_x_y_ranges(
                all.x_range(),
                all.top() + layout.top(index)..=all.top() + layout.top(index + 1) - GAP,
            )
        };
        if fresh {
            ui.scroll_to_rect_animation(
                place(active).expand2(vec2(0.0, 6.0)),
                None,
                egui::style::ScrollAnimation::none(),
            );
        }
        // A row just out of sight is there too, for Tab to reach.
        let is_near = |&index: &usize| ui.is_rect_visible(place(index).expand(COMPACT / 2.0 + GAP));
        for index in (0..count).filter(is_near).collect::<Vec<_>>() {
            let row = ui.new_child(UiBuilder::new().id_salt(index).max_rect(place(index)));
            match extra {
                Some(roll) if index == active => self.other_roll(&row, scene, roll, picks, out),
                _ => self.exchange(
                    &row,
                    scene,
                    index - usize::from(extra.is_some() && index > active),
                    index == active,
                    picks,
                    out,
                ),
            }
        }
    }

    fn exchange(&mut self, ui: &Ui, scene: Scene<'_>, index: usize, active: bool, picks: &mut Picks, out: &mut Out) {
        let (row, state, colours) = (scene.board.rows[index], scene.state, palette(ui));
        let compact = ui.max_rect().height() <= COMPACT + 1.0;
        let words = self.words.entry((index, compact)).or_insert_with(|| Words::of(scene, row, compact));
        let inner = ground(ui, ui.max_rect(), active, row.played.is_some());
        let (centre, half) = (inner.center().x, if compact { 54.0 } else { 58.0 });
        for (place, card) in words.cards.iter().enumerate() {
            let across = [inner.left()..=centre - half, centre + half..=inner.right()][place].clone();
            let seat = Seat {
                state,
                rect: Rect::from_x_y_ranges(across, inner.y_range()),
                mirrored: place == 1,
                live: Some((scene.desk, out)),
            };
            if compact {
                seat.compact(ui, card)
            } else {
                seat.full(ui, card)
            }
            let (size, apart, middle) =
                if compact { (vec2(32.0, 24.0), 27.0, COMPACT / 2.0) } else { (vec2(42.0, 36.0), 25.0, 32.0) };
            let die = Rect::from_center_size(pos2(centre + [-apart, apart][place], inner.top() + middle), size);
            match (row.played, state.rules.fight()) {
                (Some(played), Some(fight)) => widgets::paint_die(
                    ui,
                    die,
                    &fight.die().show(played.dice[place]),
                    played.lead.signum() == [1, -1][place],
                ),
                _ => picks.ui(
                    ui,
                    die,
                    state,
                    (row.bout.roll(), place),
                    &format!("{}'s die against {}", card.name, words.cards[1 - place].name),
                    out,
                ),
            }
        }
        if compact {
            let sign = if row.played.is_some() { "✓" } else { board::arrow(row.bout.attack) };
            let rect = ui.painter().text(
                inner.center(),
                Align2::CENTER_CENTER,
                sign,
                theme::regular(theme::SMALL),
                colours.quiet,
            );
            if ui.rect_contains_pointer(rect.expand(6.0)) {
                ui.interact(rect.expand(6.0), ui.make_persistent_id("upshot"), Sense::hover())
                    .on_hover_text(&words.upshot);
            }
            return;
        }
        let caption = pos2(centre, inner.top() + 65.0);
        if active && row.played.is_none() {
            return roll_button(ui, caption, scene, row.bout.roll(), &words.upshot, picks, out);
        }
        caption_ui(ui, caption, &words.upshot, active, row.played.is_some());
        if active {
            choice::ui(
                ui,
                Rect::from_x_y_ranges(inner.x_range(), inner.top() + FULL..=inner.bottom() - 11.0),
                scene,
                out,
            );
        }
    }

    /// Regeneration, healing, an augment or a roll to resist.
    fn other_roll(&mut self, ui: &Ui, scene: Scene<'_>, roll: Roll, picks: &mut Picks, out: &mut Out) {
        let (state, colours) = (scene.state, palette(ui));
        let inner = ground(ui, ui.max_rect(), true, false);
        let hands = state.hands(roll).unwrap_or_default();
        let shown = if let Some(Pending::Heal(mending)) = state.clock.pending {
            Some(mending.patient)
        } else {
            hands.first().and_then(|hand| hand.roller)
        };
        let (Some(id), centre) = (shown, inner.center().x) else { return };
        let card = self.cards.entry(id).or_insert_with(|| Card::of(state, id));
        let rect = Rect::from_x_y_ranges(inner.left()..=centre - 58.0, inner.y_range());
        Seat { state, rect, mirrored: false, live: Some((scene.desk, out)) }.full(ui, card);
        let (title, terms) = crate::report::headings::side_roll(state, roll);
        let right = Rect::from_x_y_ranges(centre + 58.0..=inner.right(), inner.y_range());
        Strip::from_right(ui, right, inner.top() + 21.0).text(&title, theme::bold(theme::NAME), colours.good);
        Strip::from_right(ui, right, inner.top() + 43.0).text(&terms, theme::regular(theme::SMALL), colours.quiet);
        for place in 0..hands.len() {
            let offset = (place as f32 - (hands.len() - 1) as f32 / 2.0) * 50.0;
            let die = Rect::from_center_size(pos2(centre + offset, inner.top() + 32.0), vec2(42.0, 36.0));
            picks.ui(ui, die, state, (roll, place), &format!("{title}: die {}", place + 1), out);
        }
        roll_button(ui, pos2(centre, inner.top() + 65.0), scene, roll, "", picks, out);
    }

    /// When it is over: everyone, as they ended.
    fn survivors(&mut self, ui: &mut Ui, Scene { desk, state, .. }: Scene<'_>, out: &mut Out) {
        let mut listed = state.listed();
        listed.retain(|&id| !matches!(state.presence(id), Presence::Following(_)));
        let (first, rest): (Vec<Id>, Vec<Id>) = listed.into_iter().partition(|&id| state.part(id).side.0 == 0);
        let (width, pitch) = (ui.available_width(), COMPACT + 5.0);
        let (all, _) = ui.allocate_exact_size(vec2(width, first.len().max(rest.len()) as f32 * pitch), Sense::hover());
        for (column, ids) in [first, rest].into_iter().enumerate() {
            for (index, id) in ids.into_iter().enumerate() {
                let rect = Rect::from_min_size(
                    all.min + vec2(column as f32 * (width + 8.0) / 2.0, index as f32 * pitch),
                    vec2((width - 8.0) / 2.0, COMPACT),
                );
                if ui.is_rect_visible(rect) {
                    let card = self.cards.entry(id).or_insert_with(|| Card::of(state, id));
                    Seat { state, rect: ground(ui, rect, false, card.out), mirrored: false, live: Some((desk, out)) }
                        .compact(ui, card);
                }
            }
        }
    }
}

impl Words {
    fn of(Scene { desk, state, board, .. }: Scene<'_>, row: Row, compact: bool) -> Self {
        let cards = |state: &crate::encounter::State, melee: Option<&crate::encounter::melee::Melee<'_>>| {
            row.bout
                .pair
                .map(|id| melee.map(|melee| Card::in_melee(state, melee, id, Some(row.bout))).unwrap_or_default())
        };
        let mut now = cards(state, board.melee().as_ref());
        let Some(played) = row.played else {
            let upshot = ["waiting", "one-way →", "← one-way"][row.bout.attack as usize].into();
            for place in (0..2).filter(|&place| !row.bout.attacks(place)) {
                now[place].sum.insert(0, "defends only".into());
            }
            return Self { cards: now, upshot };
        };
        // A played row keeps the ratings that its dice were added to.
        let before = (!compact).then(|| desk.encounter().state_after(played.step));
        let field = before.as_ref().and_then(|before| before.field());
        let then = before.as_ref().zip(field.as_ref()).map(|(before, field)| cards(before, Some(&before.melee(field))));
        for (place, card) in now.iter_mut().enumerate() {
            card.needs = None;
            card.sum = then.as_ref().map(|then| then[place].sum.clone()).unwrap_or_default();
            if !card.out {
                card.rating = state.rules.scale().show(played.ratings[place]);
            }
        }
        Self { cards: now, upshot: board::upshot(desk.encounter(), state, row.bout, played) }
    }
}

/// Words under the dice, on a patch of the row's ground in case they run over a chip.
fn caption_ui(ui: &Ui, centre: egui::Pos2, text: &str, active: bool, done: bool) -> Rect {
    let colours = palette(ui);
    let galley = ui.painter().layout_no_wrap(
        text.into(),
        theme::regular(theme::SMALL),
        if active { colours.text } else { colours.quiet },
    );
    let rect = Rect::from_center_size(centre, galley.size());
    ui.painter().rect_filled(
        rect.expand2(vec2(6.0, 4.0)),
        4,
        if active {
            colours.lit
        } else if done {
            colours.table
        } else {
            colours.card
        },
    );
    ui.painter().galley(rect.min, galley, colours.text);
    rect
}

fn roll_button(ui: &Ui, centre: egui::Pos2, scene: Scene<'_>, roll: Roll, upshot: &str, picks: &Picks, out: &mut Out) {
    let text = if upshot.contains("one-way") { format!("{upshot} · roll") } else { "roll for me".into() };
    let rect = caption_ui(ui, centre, &text, true, false).expand2(vec2(7.0, 3.0));
    let button = widgets::hotspot(ui, rect, "roll", || "Roll for me".into());
    let edge = if button.hovered() { palette(ui).accent } else { palette(ui).line };
    ui.painter().rect_stroke(rect, 5, egui::Stroke::new(1.0, edge), egui::StrokeKind::Inside);
    if button.clicked() {
        picks.roll_the_rest(scene.state, roll, out);
    }
}
