//! The Campaign view. A night is one session of play. The Tonight tab shows the party as it stands, one night's
//! encounters in order, and a list of the other nights. The History tab shows what has been played.

mod files;
mod forecasts;
mod history;
mod night;
mod party;
mod past_odds;
mod scene;

use self::history::HistoryView;
use egui::Ui;

use self::forecasts::Forecasts;
use self::scene::Scene;
use super::app_data::AppData;
use super::command::Commands;
use super::editor::CampaignEditor;
use super::{theme, widgets};
use crate::campaign::{Campaign, Care, Night};
use crate::report::card::Card;

/// In a view narrower than this, the party is shown under the night instead of beside it.
const SIDE_BY_SIDE: f32 = 860.0;
/// A position in a night's list of encounters that means "after the last".
const AT_THE_END: usize = usize::MAX;

/// What the Tonight tab draws. It is worked out again only when the campaign or the chosen night changes.
struct Page {
    /// The campaign's edition, which changes with every edit, and the number of the night.
    key: (u64, u32),
    scenes: Vec<Scene>,
    /// The night's encounters that are still to be played, for the forecast of the whole night.
    stops: Vec<crate::odds::PlannedEncounter>,
    /// A card for each of the campaign's characters.
    cards: Vec<Card>,
}

#[derive(Default)]
pub struct CampaignView {
    /// The night that is shown. It stays in view even if something that the GM does here ends that night.
    night: Option<u32>,
    page: Option<Page>,
    forecasts: Forecasts,
    pub shows_history: bool,
    pub history: HistoryView,
}

impl CampaignView {
    /// The number of the night to show.
    pub fn night(&self, campaign: &Campaign) -> u32 {
        self.night.filter(|&number| campaign.night(number).is_some()).unwrap_or_else(|| campaign.tonight())
    }

    /// Shows the given night, or tonight if it is `None`.
    pub fn show(&mut self, night: Option<u32>) {
        self.night = night;
        self.shows_history = false;
    }

    pub fn cancel(&mut self) {
        self.forecasts.cancel();
        self.history.cancel();
    }

    pub fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let Some(editor) = &data.library.campaign else { return };
        let tabs = ui.horizontal(|ui| widgets::segments(ui, &["Tonight", "History"], Some(self.shows_history.into())));
        if let Some(tab) = tabs.inner {
            self.shows_history = tab == 1;
            ui.ctx().request_repaint();
        }
        if self.shows_history {
            self.forecasts.cancel();
            return self.history.ui(ui, editor, out);
        }
        self.history.cancel();
        let campaign = editor.campaign();
        let Some(night) = campaign.night(self.night(campaign)) else { return };
        self.night = Some(night.number);
        self.page.take_if(|page| page.key != (editor.edition(), night.number));
        let page = self.page.get_or_insert_with(|| Page::of(editor, night, data));
        self.forecasts.follow(ui.ctx(), page.scenes.iter().flat_map(Scene::setups_to_forecast).collect(), &page.stops);
        let party = |ui: &mut Ui, out: &mut Commands| party::ui(ui, campaign, night, &page.cards, out);
        let scenes = |ui: &mut Ui, out: &mut Commands| night::ui(ui, editor, night, &page.scenes, &self.forecasts, out);
        let least_margin = if ui.available_width() > 1100.0 { 24.0 } else { 0.0 };
        let margin = ((ui.available_width() - theme::PAGE_WIDTH) / 2.0).max(least_margin);
        let whole = ui.available_rect_before_wrap().shrink2(egui::vec2(margin, 0.0));
        let mut column = |name: &str, rect, contents: &dyn Fn(&mut Ui, &mut Commands)| {
            let mut ui = ui.new_child(egui::UiBuilder::new().id_salt(name).max_rect(rect));
            widgets::scroll_area(name).show(&mut ui, |ui| {
                ui.add_space(theme::GAP_L);
                contents(ui, out)
            });
        };
        if whole.width() < SIDE_BY_SIDE {
            return column("both", whole, &|ui, out| {
                scenes(ui, out);
                ui.add_space(2.0 * theme::GAP_XL);
                party(ui, out);
            });
        }
        let (left, right) = whole.split_left_right_at_x(whole.left() + (whole.width() * 0.3).clamp(340.0, 400.0));
        column("party", left, &party);
        column("night", right.with_min_x(right.left() + 24.0), &scenes);
    }
}

impl Page {
    fn of(editor: &CampaignEditor, night: &Night, data: AppData<'_>) -> Self {
        let campaign = editor.campaign();
        let mut rested = campaign.clone();
        rested.give_care(night.number, Care::Recovery);
        let scene = |(id, record)| Scene::of(id, record, editor.store(), &rested, &data.library.house_rules);
        let card = |character: &crate::campaign::Character| {
            Card::alone(&character.copy(campaign.rules.scale()), &campaign.rules)
        };
        Self {
            key: (editor.edition(), night.number),
            scenes: campaign.records_of(night).map(scene).collect(),
            stops: editor.store().planned_encounters(night),
            cards: campaign.characters.iter().map(card).collect(),
        }
    }
}
