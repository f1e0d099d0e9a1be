//! Followers and traits on a sheet.

use egui::Ui;

use super::list_heading;
use crate::encounter::{FollowerStatus, Input, Ruling, State};
use crate::gui::command::{Command, Commands};
use crate::gui::widgets::{self, form_row};
use crate::limits;
use crate::report::phrases::in_idiom;
use crate::rules::Rules;
use crate::rules::fighter::Id;
use crate::sheet::{Follower, Ratings, Scale, Severity, Sheet};

fn rate(ui: &mut Ui, name: &str, scale: Scale, ratings: &mut Ratings) {
    match widgets::rating(ui, name, scale, ratings.on(scale)) {
        Some(Some(rating)) => ratings.set(rating),
        Some(None) => ratings.clear(scale),
        None => {}
    }
}

/// With `in_play`, each follower also shows where they are, which the GM can change.
pub fn followers_ui(ui: &mut Ui, sheet: &mut Sheet, rules: &Rules, in_play: Option<(&State, Id)>, out: &mut Commands) {
    let (scale, mut removed) = (rules.scale(), None);
    let word = rules.follower_word();
    if list_heading(ui, &format!("{word}s"), &format!("a {word}")) {
        sheet.followers.push(Follower::default());
    }
    for (index, follower) in sheet.followers.iter_mut().enumerate() {
        let place = format!("{word} {}", index + 1);
        let name = |ui: &mut Ui, follower: &mut Follower| {
            let (label, hint) = (format!("Name of {place}"), crate::words::capitalised(&place));
            if let Some(name) = widgets::field(ui, &label, &hint, ui.available_width(), &follower.name) {
                follower.name = name;
            }
        };
        widgets::left_and_right(ui, follower, name, |ui, follower| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let status = in_play
                .map(|(state, id)| (state.part(id).follower(index, state.progress.round), state.progress.round, id));
            let benched = in_idiom(rules, "benched");
            let sign = match status {
                Some((FollowerStatus::Benched(_), ..)) => &benched,
                Some((FollowerStatus::Lost, ..)) => "lost",
                _ => "•••",
            };
            widgets::menu(&widgets::icon(ui, sign, &format!("More for {place}")), |ui| {
                if let Some((_, round, id)) = status {
                    for (label, status) in [
                        ("Present", FollowerStatus::Present),
                        (&*crate::words::capitalised(&benched), FollowerStatus::Benched(round + 1)),
                        ("Lost", FollowerStatus::Lost),
                    ] {
                        out.on(&ui.button(label), Command::arrange(Input::Set(id, Ruling::Follower(index, status))));
                    }
                }
                removed = ui.button("Remove from the sheet").clicked().then_some(index);
            });
            if !rules.has_boons() {
                rate(ui, &format!("rating of {place}"), scale, &mut follower.rating);
            }
        });
    }
    removed.map(|index| sheet.followers.remove(index));
}

pub fn ui(ui: &mut Ui, sheet: &mut Sheet, rules: &Rules) {
    let (scale, traits) = (rules.scale(), &mut sheet.traits);
    widgets::section(ui, "Traits");
    for (label, rank) in [("Edge", traits.edge.on_mut(scale)), ("Armour", traits.armour.on_mut(scale))] {
        *rank = form_row(ui, label, |ui| widgets::stepper(ui, &label.to_lowercase(), *rank, limits::SHIFT))
            .unwrap_or(*rank);
    }
    for (label, name, ratings) in [
        ("Regenerates", "regeneration", &mut traits.regenerates),
        ("Partly immune", "partial immunity", &mut traits.partly_immune),
    ] {
        form_row(ui, label, |ui| {
            rate(ui, name, scale, ratings);
            if ratings.on(scale).is_some() && widgets::icon(ui, "×", &format!("Remove the {name}")).clicked() {
                ratings.clear(scale);
            }
        });
    }
    if rules.features().is_some_and(|features| features.augments.is_some()) && traits.partly_immune.on(scale).is_some()
    {
        let picked = form_row(ui, "", |ui| {
            widgets::segments(ui, &["Rolled", "As an augment"], Some(traits.immunity_augments.into()))
        });
        traits.immunity_augments = picked.map_or(traits.immunity_augments, |index| index == 1);
    }
    if let Some(boxes) = rules.named_boxes() {
        form_row(ui, "Boxes", |ui| {
            traits.boxes = widgets::stepper(ui, "the boxes", traits.boxes.unwrap_or(boxes).into(), 1..=99)
                .map(|boxes| boxes as u8)
                .or(traits.boxes);
            if let Some(name) =
                widgets::field(ui, "Name of the boxes", "Height…", ui.available_width(), &traits.boxes_name)
            {
                traits.boxes_name = name;
            }
        });
    }
    form_row(ui, "Yields at", |ui| {
        let labels: Vec<&str> =
            ["Never"].into_iter().chain(Severity::ALL.map(|row| rules.words().wound(row))).collect();
        if let Some(index) =
            widgets::dropdown(ui, "Yields at", 134.0, &labels, Some(traits.yields_at.map_or(0, |row| row as usize + 1)))
        {
            traits.yields_at = index.checked_sub(1).map(|row| Severity::ALL[row]);
        }
    });
    let mut flags = [
        ("Minion", "Out at any wound.", &mut traits.minion),
        ("Relentless", "Wounds give no penalty.", &mut traits.relentless),
        ("Immune", "Harmed only by the most telling blow, or by the right weapon.", &mut traits.immune),
        ("Right weapon", "Can harm the immune.", &mut traits.right_weapon),
    ];
    for pair in flags.chunks_mut(2) {
        ui.columns(2, |columns| {
            for (ui, (label, help, flag)) in columns.iter_mut().zip(pair) {
                ui.checkbox(flag, *label).on_hover_text(in_idiom(rules, help));
            }
        });
    }
}
