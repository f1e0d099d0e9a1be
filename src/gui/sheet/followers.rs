//! Followers on a sheet, each with their abilities.

use crate::notation::hints::example_follower;
use egui::Ui;

use super::editor::Editor;
use crate::encounter::{FollowerStatus, Input, Ruling, State};
use crate::gui::command::{Command, Commands};
use crate::gui::theme::palette;
use crate::gui::widgets::InPlaceRow;
use crate::notation::amend;
use crate::report::changes;
use crate::report::idiom::Idiom;
use crate::rules::Rules;
use crate::rules::fighter::Id;
use crate::sheet::{Ability, Conflict, Follower, Ratings, Scale};
use crate::words::capitalised;

/// Draws the list of followers. Once play has begun, `in_play` has the state and their leader's id, and each follower
/// also shows whether they are present, which the GM can change.
pub fn ui(ui: &mut Ui, editor: &mut Editor<'_>, in_play: Option<(&State, Id)>, out: &mut Commands) {
    let rules = editor.rules;
    let mut index = 0;
    let what = format!("a {}", rules.follower_word());
    editor.heading(ui, &format!("{}s", rules.follower_word()), &what);
    editor.sheet.followers.retain_mut(|follower| {
        let is_removed = ui.push_id(index, |ui| follower_ui(ui, follower, index, rules, in_play, out)).inner;
        index += 1;
        !is_removed
    });
    editor.add_line(ui, &what, example_follower(rules.scale()), |sheet, text| {
        amend::follower(text, rules).map(|follower| sheet.followers.push(follower))
    });
}

fn rating_ui(ui: &mut Ui, row: &InPlaceRow, name: &str, scale: Scale, ratings: &mut Ratings) {
    if let Some(rating) = row.rating(ui, name, "–", scale, *ratings) {
        ratings.put(scale, rating);
    }
}

/// Draws one follower, and returns whether the GM asked to remove them.
fn follower_ui(
    ui: &mut Ui,
    follower: &mut Follower,
    index: usize,
    rules: &Rules,
    in_play: Option<(&State, Id)>,
    out: &mut Commands,
) -> bool {
    // Under rules with boons, a follower adds one die whatever their rating, so no rating is shown.
    let scale = if rules.has_boons() { Scale::Unrated } else { rules.scale() };
    let follower_label = format!("{} {}", rules.follower_word(), index + 1);
    let benched = String::from(Idiom::of(rules).benched);
    let mut is_removed = false;
    let mut row = InPlaceRow::new(ui, InPlaceRow::rating_width(scale));
    if let Some(name) =
        row.name(ui, &format!("Name of {follower_label}"), &capitalised(&follower_label), &follower.name)
    {
        follower.name = name;
    }
    match in_play.map(|(state, id)| state.part(id).follower(index, state.progress.round)) {
        Some(FollowerStatus::Benched(_)) => row.remark(ui, &benched, palette(ui).accent),
        Some(FollowerStatus::Lost) => row.remark(ui, "lost", palette(ui).bad),
        None if follower.lost_in.is_some() => row.remark(ui, &changes::standing(follower), palette(ui).bad),
        _ if follower.ability.is_empty() && follower.others.is_empty() => {}
        _ => {
            if let Some(name) = row.name(ui, &format!("Ability of {follower_label}"), "ability", &follower.ability) {
                follower.ability = name;
            }
        }
    }
    rating_ui(ui, &row, &format!("rating of {follower_label}"), scale, &mut follower.rating);
    row.more(ui, &follower_label, |ui| {
        if let Some((state, id)) = in_play {
            let statuses = [
                ("Present", FollowerStatus::Present),
                (&*capitalised(&benched), FollowerStatus::Benched(state.progress.round + 1)),
                ("Lost", FollowerStatus::Lost),
            ];
            for (label, status) in statuses {
                out.on(&ui.button(label), Command::arrange(Input::Set(id, Ruling::Follower(index, status))));
            }
        } else if ui.button(if follower.lost_in.is_some() { "Back on their feet" } else { "Mark as down" }).clicked() {
            follower.lost_in = if follower.lost_in.is_some() { None } else { Some(Conflict::Fight) };
        }
        if ui.button("Add an ability").clicked() {
            follower.others.push(Ability::new("", scale.ordinary().map(Ratings::from).unwrap_or_default()));
        }
        is_removed = ui.button("Remove from the sheet").clicked();
    });
    let mut to_fight_with = None;
    let mut removed = None;
    for (other_index, other) in follower.others.iter_mut().enumerate() {
        let mut row = InPlaceRow::indented(ui, InPlaceRow::rating_width(scale));
        // The follower's main ability is number 1, so the others are numbered from 2.
        let what = format!("ability {} of {follower_label}", other_index + 2);
        if let Some(name) = row.name(ui, &format!("Name of {what}"), "Ability", &other.name) {
            other.name = name;
        }
        rating_ui(ui, &row, &format!("rating of {what}"), scale, &mut other.rating);
        row.more(ui, &what, |ui| {
            to_fight_with = ui.button("Fight and augment with this").clicked().then_some(other_index);
            removed = ui.button("Remove it").clicked().then_some(other_index);
        });
    }
    if let Some(other_index) = to_fight_with {
        follower.fight_with(other_index);
    }
    if let Some(other_index) = removed {
        follower.others.remove(other_index);
    }
    is_removed
}
