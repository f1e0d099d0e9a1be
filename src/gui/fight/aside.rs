//! Shows the fighters who are in none of the round's exchanges.

use egui::{RichText, Ui};

use super::actions;
use super::board::FightData;
use super::rows::Rows;
use crate::encounter::Input;
use crate::encounter::melee::Melee;
use crate::gui::command::Commands;
use crate::gui::theme::{self, COMPACT_ROW, palette};
use crate::gui::widgets;
use crate::report::card::title;
use crate::report::log::Audience;
use crate::report::phrases;
use crate::rules::fighter::{Id, Presence};

/// The most fighters who get a card here. The rest are listed by name, up to [`MOST_NAMES`].
const MOST_CARDS: usize = 4;
const MOST_NAMES: usize = 12;

/// Picks the fighters who need the GM's attention, and so get a card: anyone idle, a fallen hero, and a fallen foe who
/// may get up. Each comes with a note for their card, which says why a standing fighter is idle.
fn fighters_needing_a_card(FightData { state, board, .. }: FightData<'_>) -> Vec<(Id, &str)> {
    let wants_attention = |id: Id| match state.presence(id) {
        Presence::Standing => true,
        Presence::Down if board.rows.iter().any(|row| row.bout.pair.contains(&id)) => false,
        Presence::Down => state.part(id).side == state.players || Melee::may_come_back(&state.fighter(id)),
        _ => false,
    };
    let chosen = board.aside.iter().filter(|(id, _)| wants_attention(*id)).take(MOST_CARDS);
    chosen.map(|(id, reason)| (*id, if state.stands(*id) { reason.as_str() } else { "" })).collect()
}

/// Roughly the height that [`ui`] will take.
pub fn height(data: FightData<'_>) -> f32 {
    fighters_needing_a_card(data).len() as f32 * (COMPACT_ROW + 5.0)
        + theme::CONTROL_HEIGHT * if data.board.unspent.is_some() { 2.0 } else { 1.0 }
}

pub fn ui(ui: &mut Ui, data @ FightData { state, board, .. }: FightData<'_>, rows: &mut Rows, out: &mut Commands) {
    let with_cards = fighters_needing_a_card(data);
    rows.list_ui(ui, data, &with_cards, out);
    let has_no_card = |(id, _): &&(Id, String)| with_cards.iter().all(|(other, _)| other != id);
    let (mut expected, named): (Vec<_>, Vec<_>) =
        board.aside.iter().filter(has_no_card).partition(|(id, _)| state.presence(*id) == Presence::Expected);
    expected.sort_by_key(|(id, _)| state.part(*id).arrives);
    let gone = match &board.gone[..] {
        [] => String::new(),
        few if few.len() <= 4 => format!("Out for good: {}", few.join(", ")),
        many => format!("{} are out for good", many.len()),
    };
    if named.is_empty() && expected.is_empty() && gone.is_empty() && board.regenerating.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(2.0, 0.0);
        ui.spacing_mut().button_padding.x = theme::GAP_M;
        for wave in
            expected.chunk_by(|(previous, _), (next, _)| state.part(*previous).arrives == state.part(*next).arrives)
        {
            wave_ui(ui, data, &wave.iter().map(|(id, _)| *id).collect::<Vec<_>>(), out);
        }
        for (id, reason) in named.iter().take(MOST_NAMES) {
            let mut text = egui::text::LayoutJob::default();
            let format = |colour| egui::TextFormat::simple(theme::regular(theme::SMALL), colour);
            let is_out = state.is_out(*id);
            let colour = if is_out { palette(ui).quiet } else { palette(ui).of_member(state, *id) };
            let strikethrough = egui::Stroke::new(if is_out { theme::THIN } else { 0.0 }, colour);
            text.append(&title(state, *id), 0.0, egui::TextFormat { strikethrough, ..format(colour) });
            text.append(&format!(" {reason}"), 0.0, format(palette(ui).quiet));
            let button =
                ui.add(egui::Button::new(text).frame_when_inactive(false).wrap_mode(egui::TextWrapMode::Extend));
            widgets::menu(&button, |ui| actions::menu_ui(ui, data.doc, *id, out));
        }
        for text in [&board.regenerating, &gone].into_iter().filter(|text| !text.is_empty()) {
            ui.add_space(theme::GAP_M);
            ui.add(egui::Label::new(RichText::new(text).small().weak()).extend());
            ui.add_space(theme::GAP_M);
        }
        if named.len() > MOST_NAMES {
            widgets::caption(ui, format!("and {} more, under More › Sheets", named.len() - MOST_NAMES));
        }
    });
}

/// Names a wave, which is the fighters who will arrive in the same round, on a button that opens their menu. `leaders`
/// must not be empty.
fn wave_ui(ui: &mut Ui, FightData { doc, state, .. }: FightData<'_>, leaders: &[Id], out: &mut Commands) {
    let all: Vec<Id> = state.ids().filter(|&id| leaders.contains(&state.leader(id))).collect();
    let when = phrases::round_title(state, state.part(leaders[0]).arrives.into());
    let text = RichText::new(format!("{when}: {}", Audience::Gm.names(state, &all)))
        .small()
        .color(palette(ui).of_member(state, leaders[0]));
    let button = ui.add(egui::Button::new(text).frame_when_inactive(false).wrap_mode(egui::TextWrapMode::Extend));
    widgets::menu(&button, |ui| {
        if let [only] = *leaders {
            return actions::menu_ui(ui, doc, only, out);
        }
        actions::item(ui, state, "Bring them all in now", Input::Return(leaders.into()), out);
        for &id in leaders.iter().take(MOST_NAMES) {
            ui.menu_button(title(state, id), |ui| actions::menu_ui(ui, doc, id, out));
        }
    });
}
