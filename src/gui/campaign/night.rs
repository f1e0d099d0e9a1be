//! One night with its encounters and notes, and a line for each other night.

use crate::gui::campaign_action::CampaignAction;
use egui::{Stroke, Ui};

use super::files;
use super::forecasts::Forecasts;
use super::scene::{Place, Scene};
use crate::campaign::{Campaign, Night, date};
use crate::gui::action::Action;
use crate::gui::command::{CampaignRequest, Command, Commands};
use crate::gui::editor::CampaignEditor;
use crate::gui::files::FileJob;
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Strip};
use crate::report::{history, quick_rolls};
use crate::words::counted;

pub fn ui(
    ui: &mut Ui,
    editor: &CampaignEditor,
    night: &Night,
    scenes: &[Scene],
    forecasts: &Forecasts,
    out: &mut Commands,
) {
    let campaign = editor.campaign();
    let number = night.number;
    ui.push_id(number, |ui| {
        heading_ui(ui, campaign, night, out);
        files::conflicts_ui(ui, editor.store(), out);
        let next = scenes.iter().position(Scene::is_due);
        for (index, scene) in scenes.iter().enumerate() {
            ui.push_id(index, |ui| {
                scene.ui(ui, Place { campaign, night, index, is_next: next == Some(index) }, forecasts, out)
            });
        }
        if let Some(sentence) = forecasts.through.as_ref().and_then(|odds| crate::report::forecast::night(odds)) {
            ui.label(sentence).on_hover_text("Wounds, followers and points are carried, and planned rests are taken.");
        }
        if scenes.is_empty() {
            widgets::card(ui, |ui| {
                ui.weak("Nothing is prepared for this night. A new encounter starts with the party in it.");
                out.on(&widgets::primary(ui, "Prepare the first encounter"), CampaignAction::AddEncounter);
            });
        } else if next.is_none() && campaign.nights.last().is_some_and(|last| last.number == number) {
            ui.horizontal_wrapped(|ui| {
                out.on(&widgets::primary(ui, "Begin the next night"), CampaignAction::NewNight);
                ui.weak("This one is played. Rest the party and award experience when you like.");
            });
        }
        ui.add_space(theme::GAP_S);
        let can_roll = campaign.rules.fight().is_some() && campaign.party().next().is_some();
        if can_roll || !night.rolls.is_empty() {
            widgets::card(ui, |ui| rolls_ui(ui, campaign, night, out));
        }
        widgets::card(ui, |ui| {
            ui.label(widgets::section_title(ui, "Notes"));
            widgets::in_place(ui);
            if let Some(notes) =
                widgets::paragraphs(ui, "Notes on the night", "Only the GM sees these.", &night.notes, 1)
            {
                out.edit_campaign("the night's notes", move |campaign| {
                    campaign.night_mut(number).map(|night| night.notes = notes)
                });
            }
        });
    });
    files::loose_ui(ui, editor.store(), number, out);
    let (earlier, this_and_later) =
        campaign.nights.split_at(campaign.nights.partition_point(|other| other.number < number));
    other_nights_ui(ui, "Later nights", campaign, this_and_later[1..].iter(), out);
    other_nights_ui(ui, "Earlier nights", campaign, earlier.iter().rev(), out);
}

/// Draws the rolls that were made between the night's encounters, the latest first.
fn rolls_ui(ui: &mut Ui, campaign: &Campaign, night: &Night, out: &mut Commands) {
    let title = |ui: &mut Ui, _: &mut Commands| {
        ui.label(widgets::section_title(ui, "Rolls between encounters"));
        if campaign.has_story_points() {
            let pool = format!("{} to share", counted(campaign.story_points(night.number, None), "story point"));
            widgets::chip(ui, &pool, palette(ui).accent)
                .on_hover_text("Each night starts with one for each hero who is there.");
        }
    };
    widgets::left_and_right(ui, out, title, |ui, out| out.on(&ui.button(Action::QuickRoll.label()), Action::QuickRoll));
    for roll in night.rolls.iter().rev() {
        ui.label(widgets::log_text(ui, &quick_rolls::night_line(roll, None), theme::PROSE, ui.available_width()));
    }
}

fn heading_ui(ui: &mut Ui, campaign: &Campaign, night: &Night, out: &mut Commands) {
    let number = night.number;
    let is_wide = ui.available_width() > 720.0;
    let title = |ui: &mut Ui, out: &mut Commands| {
        ui.heading(night.title());
        widgets::in_place(ui);
        ui.visuals_mut().override_text_color = Some(palette(ui).quiet);
        let read = |text: &str| {
            if text.trim().is_empty() { Ok(None) } else { date::read(text, date::today()).map(Some) }
        };
        let shown = night.date.map(date::show).unwrap_or_default();
        let width = ui.available_width().min(160.0);
        if let Some(date) = widgets::parsed(ui, "The night's date", "Add a date", width, &shown, read) {
            out.edit_campaign("the date", move |campaign| campaign.night_mut(number).map(|night| night.date = date));
        }
    };
    widgets::left_and_right(ui, out, title, |ui, out| {
        widgets::menu(&widgets::icon(ui, "•••", "More for the night and the campaign"), |ui| {
            out.on(&ui.button("Copy in an encounter from a file…"), Command::AskForPath(FileJob::AddToNight(number)));
            let mut actions = vec![CampaignAction::NewNight];
            if campaign.nights.len() > 1 {
                actions.push(CampaignAction::RemoveNight);
            }
            actions.extend([CampaignAction::Settings, CampaignAction::Close]);
            for action in actions {
                out.on(&ui.button(action.label()), action);
            }
        });
        let recap = ui.button(if is_wide { Action::Recap.label() } else { "Recap" });
        out.on(&recap.accessible_name(Action::Recap.label()), CampaignRequest::Recap(number));
        let print = ui.button(if is_wide { "Print the night" } else { "Print" }).accessible_name("Print the night");
        out.on(
            &print.on_hover_text("A page for you alone, with notes, sheets, odds and rules. Print it from a browser."),
            CampaignAction::PrintNight,
        );
        out.on(&ui.button("+ Encounter"), CampaignAction::AddEncounter);
    });
}

fn other_nights_ui<'a>(
    ui: &mut Ui,
    title: &str,
    campaign: &Campaign,
    nights: impl ExactSizeIterator<Item = &'a Night>,
    out: &mut Commands,
) {
    if nights.len() > 0 {
        widgets::section(ui, title);
    }
    let colours = palette(ui);
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 0.0);
    for night in nights {
        let rect = widgets::row(ui, 40.0);
        let row = widgets::hotspot(ui, rect, ("night", night.number), || format!("Show {}", night.title()));
        out.on(&row, CampaignRequest::Night(Some(night.number)));
        if !ui.is_rect_visible(rect) {
            continue;
        }
        ui.painter().hline(rect.x_range(), rect.bottom(), Stroke::new(theme::THIN, colours.line));
        let mut right = Strip::from_right(ui, rect, rect.center().y);
        if campaign.records_of(night).any(|(_, record)| record.counts()) {
            let recap = right.button("Recap", &format!("Recap of {}", night.title()));
            if let Some(recap) = recap {
                out.on(&recap, CampaignRequest::Recap(night.number));
            }
        }
        let column_at = |x: f32| Strip::from_left(ui, right.rest().with_min_x(rect.left() + x), rect.center().y);
        column_at(0.0).text(
            &night.title(),
            theme::bold(theme::BODY),
            if row.hovered() { colours.accent } else { colours.text },
        );
        column_at(76.0).small(&night.date.map(date::show).unwrap_or_default(), colours.quiet);
        column_at(206.0).text(&history::night_outline(campaign, night), theme::regular(theme::BODY), colours.text);
    }
    ui.spacing_mut().item_spacing.y = gap;
}
