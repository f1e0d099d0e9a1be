//! Followers on a sheet, each with their abilities.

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

/// With `in_play`, each follower also shows where they are, which the GM can change.
pub fn ui(ui: &mut Ui, editor: &mut Editor<'_>, in_play: Option<(&State, Id)>, out: &mut Commands) {
    let rules = editor.rules;
    let mut places = 0..;
    let what = format!("a {}", rules.follower_word());
    editor.heading(ui, &format!("{}s", rules.follower_word()), &what);
    editor.sheet.followers.retain_mut(|follower| {
        let index = places.next().unwrap_or(0);
        !ui.push_id(index, |ui| follower_ui(ui, follower, index, rules, in_play, out)).inner
    });
    let hint = ["Gus: Club Fair, Cook Good", "Gus: Club 14, Cook 17", "Gus", "Gus"][rules.scale() as usize];
    editor.add_line(ui, &what, hint, |sheet, text| {
        amend::follower(text, rules).map(|follower| sheet.followers.push(follower))
    });
}

fn rate(ui: &mut Ui, row: &InPlaceRow, name: &str, scale: Scale, ratings: &mut Ratings) {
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
    // A helper adds one die, whatever their rating.
    let scale = if rules.has_boons() { Scale::Unrated } else { rules.scale() };
    let place = format!("{} {}", rules.follower_word(), index + 1);
    let benched = String::from(Idiom::of(rules).benched);
    let mut is_removed = false;
    let mut row = InPlaceRow::new(ui, false, InPlaceRow::rating_width(scale));
    row.name(ui, &format!("Name of {place}"), &capitalised(&place), &follower.name)
        .into_iter()
        .for_each(|name| follower.name = name);
    match in_play.map(|(state, id)| state.part(id).follower(index, state.progress.round)) {
        Some(FollowerStatus::Benched(_)) => row.remark(ui, &benched, palette(ui).accent),
        Some(FollowerStatus::Lost) => row.remark(ui, "lost", palette(ui).bad),
        None if follower.lost_in.is_some() => row.remark(ui, &changes::standing(follower), palette(ui).bad),
        _ if follower.ability.is_empty() && follower.others.is_empty() => {}
        _ => row
            .name(ui, &format!("Ability of {place}"), "ability", &follower.ability)
            .into_iter()
            .for_each(|name| follower.ability = name),
    }
    rate(ui, &row, &format!("rating of {place}"), scale, &mut follower.rating);
    row.more(ui, &place, |ui| {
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
            follower.lost_in = follower.lost_in.is_none().then_some(Conflict::Fight);
        }
        if ui.button("Add an ability").clicked() {
            follower.others.push(Ability::new("", scale.ordinary().map(Ratings::from).unwrap_or_default()));
        }
        is_removed = ui.button("Remove from the sheet").clicked();
    });
    let mut used = None;
    let mut removed = None;
    for (order, other) in follower.others.iter_mut().enumerate() {
        let mut row = InPlaceRow::new(ui, true, InPlaceRow::rating_width(scale));
        let what = format!("ability {} of {place}", order + 2);
        if let Some(name) = row.name(ui, &format!("Name of {what}"), "Ability", &other.name) {
            other.name = name;
        }
        rate(ui, &row, &format!("rating of {what}"), scale, &mut other.rating);
        row.more(ui, &what, |ui| {
            used = ui.button("Fight and augment with this").clicked().then_some(order);
            removed = ui.button("Remove it").clicked().then_some(order);
        });
    }
    if let Some(order) = used {
        follower.fight_with(order);
    }
    removed.map(|order| follower.others.remove(order));
    is_removed
}
