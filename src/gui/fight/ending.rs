//! How the encounter ended, and what can follow it.

use egui::Ui;

use crate::campaign::Record;
use crate::encounter::Input;
use crate::gui::action::Action;
use crate::gui::app_data::AppData;
use crate::gui::command::{CampaignRequest, Command, Commands, LibraryRequest};
use crate::gui::dialogs::{NameConsequence, Phrase};
use crate::gui::theme::{self, palette};
use crate::gui::view::View;
use crate::gui::widgets;
use crate::report::{consequences, history, phrases};
use crate::rules::fighter::{Id, Presence};

pub fn ui(ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
    let state = data.doc.state();
    let Some(outcome) = state.progress.outcome else { return };
    widgets::lit_card(ui, |ui| {
        let degree =
            consequences::overall_degree(data.doc.encounter()).map(|degree| format!(" Its degree is {degree}."));
        ui.label(
            widgets::strong(phrases::ending(state, outcome) + &degree.unwrap_or_default(), theme::TITLE)
                .color(palette(ui).accent),
        );
        match data.listed() {
            Some((campaign, id)) if campaign.records.get(&id).is_some_and(Record::is_skipped) => {
                ui.weak("This encounter is skipped, so nothing in it reaches the party.");
            }
            Some((campaign, id)) => {
                ui.weak(history::result_in_full(campaign, id, data.doc.encounter()));
            }
            None => {}
        }
        ui.horizontal_wrapped(|ui| buttons_ui(ui, data, out));
    });
    ui.add_space(theme::GAP_XS);
}

/// Draws what the GM can do next. The first two choices get a button each, and the rest go in a menu.
fn buttons_ui(ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
    let state = data.doc.state();
    let review = || ("Review it".to_owned(), Command::from(Action::Show(View::Review)));
    let mut choices = Vec::new();
    match data.listed() {
        Some((campaign, id)) => {
            let next = campaign.next_after(id).map(|next| format!("Go on to {}", campaign.title_of(next)));
            choices.push((next.unwrap_or("End the night".into()), CampaignRequest::GoOn.into()));
        }
        None => choices.push(review()),
    }
    if state.rules.has_consequences() && state.winner().is_some() {
        let dialog = NameConsequence::new(consequences::after_sequence(data.doc.encounter()));
        choices.push(("A benefit or a consequence…".into(), Command::Dialog(Box::new(dialog))));
    }
    let rescue = Input::Shortfall { in_banes: true };
    if state.play(rescue.clone()).is_ok() {
        choices.push(("Sell the missing boons for banes".into(), rescue.into()));
    }
    if data.listed().is_some() {
        choices.push(review());
    }
    let actions = [Action::NextScene, Action::CarryBack].into_iter().filter(|action| action.is_offered(data));
    choices.extend(actions.map(|action| (action.label().into(), action.into())));
    if state.may_play_on() {
        choices.push(("Play on".into(), Input::PlayOn.into()));
    }
    let effect = Phrase::effect(state.listed().first().copied().unwrap_or_default());
    choices.push(("Note a lasting effect…".into(), Command::Dialog(Box::new(effect))));
    let mut choices = choices.into_iter();
    for (place, (label, command)) in choices.by_ref().take(2).enumerate() {
        let button = if place == 0 { widgets::primary(ui, &label) } else { ui.button(label) };
        out.on(&button, command);
    }
    widgets::menu(&widgets::menu_button(ui, "More".into()).accessible_name("More to follow"), |ui| {
        for (label, command) in choices {
            out.on(&ui.button(label), command);
        }
        keep_ui(ui, data, out);
    });
}

/// Offers to keep the foes who may be met again, listing first the ones who got away. In a campaign, it also offers to
/// keep as heroes any allies of the players who are not in the party, such as promoted followers.
fn keep_ui(ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
    let encounter = data.doc.encounter();
    let state = data.doc.state();
    let party = data.listed().map_or(state.players, |(campaign, _)| campaign.party_side(encounter.setup()));
    let already_kept = data.listed().map(|(campaign, id)| campaign.cast_in(id, encounter)).unwrap_or_default();
    let can_return = |id| !matches!(state.presence(id), Presence::Finished | Presence::Expected | Presence::Removed);
    let is_offered = |&id: &Id| can_return(id) && already_kept.iter().all(|&(_, other)| other != id);
    let (mut allies, mut foes): (Vec<Id>, Vec<Id>) =
        state.ids().filter(is_offered).partition(|&id| state.part(id).side == party);
    if data.listed().is_none() {
        allies.clear();
    }
    foes.sort_by_key(|&id| state.presence(state.leader(id)) == Presence::Down);
    let menus = [
        ("Keep as a hero", "They join the party. Otherwise a promoted follower goes back to their leader.", allies),
        ("Keep a foe", "For another day, wounds and all.", foes),
    ];
    for (label, help, offered) in menus.into_iter().filter(|(.., offered)| !offered.is_empty()) {
        ui.menu_button(label, |ui| {
            widgets::caption(ui, help);
            for who in offered {
                let keep: Command = match data.listed() {
                    Some(_) => CampaignRequest::Keep(who).into(),
                    None => LibraryRequest::Keep { who, update: false }.into(),
                };
                let presence = phrases::absence(state, state.presence(state.leader(who)));
                out.on(&ui.button(format!("{}, {presence}", state.label(who))), keep);
            }
        });
    }
}
