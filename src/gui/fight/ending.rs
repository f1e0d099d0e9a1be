//! How the encounter ended, and what can follow it.

use egui::Ui;

use crate::encounter::Input;
use crate::gui::action::Action;
use crate::gui::app_data::AppData;
use crate::gui::command::{CampaignRequest, Command, Commands, LibraryRequest};
use crate::gui::dialogs::Phrase;
use crate::gui::theme::{self, palette};
use crate::gui::view::View;
use crate::gui::widgets;
use crate::report::phrases;
use crate::rules::fighter::{Id, Presence, Side};

pub fn ui(ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
    let state = data.doc.state();
    let Some(outcome) = state.progress.outcome else { return };
    let waiting = data.listed().filter(|(campaign, file)| campaign.slot(file).is_some_and(|slot| !slot.is_carried));
    widgets::lit_card(ui, |ui| {
        ui.label(widgets::strong(phrases::ending(state, outcome), theme::TITLE).color(palette(ui).accent));
        if let Some((campaign, file)) = data.listed() {
            let told = campaign.carry_in_words(file, data.doc.encounter());
            ui.weak(format!("{} {told}", if waiting.is_some() { "To carry:" } else { "Carried to the party:" }));
        }
        ui.horizontal_wrapped(|ui| {
            if let Some((campaign, file)) = waiting {
                let next =
                    campaign.next_after(file).map(|next| format!("Carry it, and go on to {}", campaign.title_of(next)));
                let button = widgets::primary(ui, next.as_deref().unwrap_or("Carry it, and end the night"));
                out.on(&button, CampaignRequest::Carry(file.clone()));
            }
            let review = if waiting.is_some() { ui.button("Review it") } else { widgets::primary(ui, "Review it") };
            out.on(&review, Action::Show(View::Review));
            if state.may_play_on() {
                let help = "Go on, so that the fallen may regenerate and the late may arrive.";
                out.on(&ui.button("Play on").on_hover_text(help), Input::PlayOn);
            }
            let rescue = Input::Shortfall { in_banes: true };
            if state.play(rescue.clone()).is_ok() {
                out.on(&ui.button("Sell the missing boons for banes"), rescue);
            }
            for action in [Action::CarryBack, Action::NextScene].into_iter().filter(|action| action.is_offered(data)) {
                out.on(&ui.button(action.label()), action);
            }
            keep_ui(ui, data, out);
            if ui.button("Note a lasting effect…").clicked() {
                out.dialog(Phrase::effect(state.listed().first().copied().unwrap_or_default()));
            }
        });
    });
    ui.add_space(theme::GAP_XS);
}

/// Offers the foes who may be met again, those who got away first.
fn keep_ui(ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
    let (state, setup) = (data.doc.state(), data.doc.encounter().setup());
    let party = data.listed().map_or(Side(0), |(campaign, file)| campaign.party_side(file, setup));
    let kept = data.listed().map(|(campaign, file)| campaign.cast_in(file, state)).unwrap_or_default();
    let lives = |id| !matches!(state.presence(id), Presence::Finished | Presence::Expected | Presence::Removed);
    let is_offered = |&id: &Id| state.part(id).side != party && lives(id) && kept.iter().all(|&(_, other)| other != id);
    let mut foes: Vec<Id> = state.ids().filter(is_offered).collect();
    foes.sort_by_key(|&id| state.presence(state.leader(id)) == Presence::Down);
    if foes.is_empty() {
        return;
    }
    let button = widgets::menu_button(ui, "Keep a foe".into(), true).accessible_name("Keep a foe");
    widgets::menu(&button.on_hover_text("For another day, wounds and all."), |ui| {
        for who in foes {
            let keep: Command = match data.listed() {
                Some((_, file)) => CampaignRequest::Keep(file.clone(), who).into(),
                None => LibraryRequest::Keep { who, update: false }.into(),
            };
            out.on(
                &ui.button(format!(
                    "{}, {}",
                    state.label(who),
                    phrases::absence(state, state.presence(state.leader(who)))
                )),
                keep,
            );
        }
    });
}
