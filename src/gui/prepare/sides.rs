//! The sides of an encounter, and who is on each.

use std::collections::HashMap;

use egui::Ui;

use super::member::{self, Who};
use super::newcomer::Newcomer;
use crate::encounter::Setup;
use crate::gui::action::Action;
use crate::gui::app_data::AppData;
use crate::gui::command::{Commands, LibraryRequest};
use crate::gui::roster::Dragged;
use crate::gui::theme::{self, palette};
use crate::gui::widgets;
use crate::rules::fighter::{Id, Presence, Side};
use crate::words::plural;

#[derive(Default)]
pub struct Sides {
    forms: HashMap<Side, Newcomer>,
    /// Whether the view has been shown yet. An empty encounter opens with the focus in the first side's name field for
    /// a newcomer.
    has_opened: bool,
    /// The base names, such as "Imp", of the copies that are shown with a row each instead of in one row.
    spread: Vec<String>,
}

impl Sides {
    pub fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let state = data.doc.state();
        widgets::columns(ui, theme::COLUMN_WIDTH, state.sides.len(), |ui, side| {
            self.side_ui(ui, data, Side(side as u8), out)
        });
    }

    fn side_ui(&mut self, ui: &mut Ui, data: AppData<'_>, side: Side, out: &mut Commands) {
        let state = data.doc.state();
        let colours = palette(ui);
        let frame = egui::Frame::NONE;
        let contents = |ui: &mut Ui| {
            heading_ui(ui, data, side, out);
            let on_side = |&id: &Id| {
                state.part(id).side == side && !matches!(state.presence(id), Presence::Following(_) | Presence::Removed)
            };
            let mut members: Vec<Id> = state.ids().filter(on_side).collect();
            let arrival = |&id: &Id| (state.presence(id) == Presence::Expected).then(|| state.part(id).arrives);
            members.sort_by_key(arrival);
            for wave in members.chunk_by(|previous, next| arrival(previous) == arrival(next)) {
                if let Some(round) = arrival(&wave[0]) {
                    ui.label(widgets::section_title(ui, &format!("Arrive in {} {round}", state.rules.round_word())));
                }
                self.members_ui(ui, data, wave, out);
            }
            if members.is_empty() {
                ui.weak("Nobody yet. Add someone below, or from the roster.");
            }
            let wants_focus = !self.has_opened && state.cast.is_empty();
            self.has_opened = true;
            let field = self.forms.entry(side).or_default().ui(ui, data, side, out);
            if wants_focus {
                field.request_focus();
            }
        };
        let zone = ui.scope(|ui| widgets::framed(ui, frame, contents)).response;
        if zone.dnd_hover_payload::<Dragged>().is_some() {
            let edge = egui::Stroke::new(theme::THICK, colours.accent);
            ui.painter().rect_stroke(zone.rect, theme::RADIUS_CARD, edge, egui::StrokeKind::Inside);
        }
        if let Some(dragged) = zone.dnd_release_payload::<Dragged>() {
            out.send(dragged.joining(state, side));
        }
    }

    /// Draws a row for each of `members`. Before play, copies of one sheet share a row unless the GM has spread them
    /// out.
    fn members_ui(&mut self, ui: &mut Ui, data: AppData<'_>, members: &[Id], out: &mut Commands) {
        let encounter = data.doc.encounter();
        let mut shown = Vec::new();
        for &id in members {
            let kind = data.doc.state().sheet(id).base_name();
            let copies =
                if shown.contains(&id) || encounter.has_begun() { Vec::new() } else { encounter.setup().copies_of(id) };
            let is_spread = self.spread.iter().any(|spread| spread == kind);
            if copies.len() > 1 && !is_spread {
                let wants_spread = ui.push_id(id, |ui| member::ui(ui, data, Who::Copies(&copies), out)).inner;
                if wants_spread {
                    self.spread.push(kind.to_owned());
                }
            } else if is_spread || !shown.contains(&id) {
                if copies.len() > 1 && widgets::quiet(ui, &format!("Show the {} in one row", plural(kind))).clicked() {
                    self.spread.retain(|spread| spread != kind);
                }
                member::ui(ui, data, Who::One(id), out);
            }
            shown.extend(copies);
        }
    }
}

fn heading_ui(ui: &mut Ui, data @ AppData { doc, .. }: AppData<'_>, side: Side, out: &mut Commands) {
    let encounter = doc.encounter();
    let state = doc.state();
    let name = |ui: &mut Ui, out: &mut Commands| {
        widgets::as_heading(ui, theme::NAME, palette(ui).table);
        ui.visuals_mut().override_text_color = Some(palette(ui).side(side));
        let label = format!("Name of side {}", side.0 + 1);
        let name = &state.sides[side.index()];
        if let Some(name) = widgets::field(ui, &label, "Name this side", ui.available_width(), name) {
            out.prepare(encounter, "a side's name", |setup| setup.sides[side.index()] = name);
        }
    };
    let count =
        state.ids().filter(|&id| state.part(id).side == side && state.presence(id) != Presence::Removed).count();
    widgets::left_and_right(ui, out, name, |ui, out| {
        widgets::menu(&widgets::icon(ui, "•••", &format!("More for the side {}", state.side_name(side))), |ui| {
            let if_chosen = Setup { players: side, ..Setup::clone(encounter.setup()) };
            let may_be_players = data.listed().is_none_or(|(campaign, _)| campaign.party_side(&if_chosen) == side);
            let choice = ui
                .add_enabled(may_be_players && side != state.players, egui::Button::new("Make this the players' side"));
            let reason =
                if may_be_players { "It is the players' side already." } else { "The players are where the party is." };
            if choice.on_disabled_hover_text(reason).clicked() {
                out.prepare(encounter, "the players' side", |setup| setup.set_players(side));
            }
            let keep = ui.add_enabled(count > 0, egui::Button::new("Keep in the roster as a party"));
            out.on(&keep, LibraryRequest::KeepSide(side));
            let is_removable = state.sides.len() > *state.rules.sides().start() && !encounter.has_begun();
            if ui.add_enabled(is_removable, egui::Button::new("Remove this side")).clicked() {
                out.prepare(encounter, "removing a side", |setup| setup.remove_side(side));
            }
            ui.separator();
            for action in
                [Action::Pair, Action::AddSide, Action::SwapSides].into_iter().filter(|action| action.applies(doc))
            {
                out.on(&ui.button(action.label()), action);
            }
        });
        if state.rules.fight().is_some() {
            crate::gui::goals::goal_button_ui(ui, state, side, out);
        }
        if side == state.players && state.sides.len() > 1 {
            widgets::caption(ui, "the players");
        }
    });
}
