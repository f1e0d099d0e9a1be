//! Shows everyone's card as it stood at one moment of the encounter.

use egui::{Ui, vec2};

use crate::encounter::Revision;
use crate::gui::document::Document;
use crate::gui::fight::card::CardView;
use crate::gui::theme::COMPACT_ROW;
use crate::gui::widgets::{self, row_background};
use crate::report::card::Card;
use crate::report::summary;
use crate::rules::fighter::{Id, Presence};

#[derive(Default)]
pub struct TableView {
    cached: Option<CachedCards>,
}

struct CachedCards {
    revision: Revision,
    moment: usize,
    cards: Vec<Card>,
}

impl TableView {
    /// Draws the cards as they stood after `moment` steps.
    pub fn ui(&mut self, ui: &mut Ui, doc: &Document, moment: usize) {
        self.cached.take_if(|cached| cached.revision != doc.revision() || cached.moment != moment);
        let CachedCards { cards, .. } = self.cached.get_or_insert_with(|| {
            let state = doc.encounter().state_after(moment);
            let setup = state.melee_setup();
            let listed = state.listed();
            let melee = setup.as_ref().map(|setup| state.melee(setup));
            let card = |id| match (&melee, summary::score(&state, id)) {
                (Some(melee), _) => Card::in_melee(&state, melee, id, None),
                (None, Some(rating)) => Card { rating, ..Card::of(&state, id) },
                (None, None) => Card::of(&state, id),
            };
            let is_shown = |&id: &Id| !matches!(state.presence(id), Presence::Following(_) | Presence::Expected);
            let cards = listed.into_iter().filter(is_shown).map(card).collect();
            CachedCards { revision: doc.revision(), moment, cards }
        });
        ui.spacing_mut().item_spacing.y = 3.0;
        let rows = egui::ScrollArea::vertical()
            .id_salt("table")
            .max_height(ui.available_height() * 0.75)
            .auto_shrink([false, true]);
        rows.show_rows(ui, COMPACT_ROW - 6.0, cards.len(), |ui, shown| {
            for card in &cards[shown] {
                let rect = widgets::row(ui, COMPACT_ROW - 6.0);
                let rect = row_background(ui, rect, widgets::RowLook::done_if(card.out)).expand2(vec2(5.0, 0.0));
                CardView::still(rect).show(ui, card);
            }
        });
    }
}
