//! The traits on a sheet.

use super::editor::Editor;
use super::parts::Part;
use egui::Ui;

use crate::gui::theme;
use crate::gui::widgets::{self, form_row};
use crate::limits;
use crate::report::idiom::Idiom;
use crate::rules::Rules;
use crate::sheet::{Conflict, Ratings, Severity, Sheet};

/// Draws the offensive and defensive damage factors (ODF and DDF), the Scale that adds to both, and the shield. Unless
/// the GM sets a factor, it is derived from the sheet's edge or armour.
fn factors_ui(ui: &mut Ui, sheet: &mut Sheet, rules: &Rules) {
    let [odf, ddf, shield] = sheet.damage_factors(Conflict::Fight);
    let factors = &mut sheet.traits.factors;
    for (label, set_by_gm, with_scale, source) in
        [("ODF", &mut factors.odf, odf, "from edge"), ("DDF", &mut factors.ddf, ddf, "from armour")]
    {
        form_row(ui, label, |ui| {
            *set_by_gm =
                widgets::stepper(ui, &format!("the {label}"), with_scale - factors.scale, limits::SHIFT).or(*set_by_gm);
            if set_by_gm.is_none() {
                widgets::caption(ui, source);
            } else if widgets::icon(ui, "×", &format!("Take the {label} {source}")).clicked() {
                *set_by_gm = None;
            }
        });
    }
    factors.scale = form_row(ui, "Scale", |ui| widgets::stepper(ui, "the Scale", factors.scale, limits::SHIFT))
        .unwrap_or(factors.scale);
    factors.shield = form_row(ui, "Shield", |ui| widgets::stepper(ui, "the shield", shield, 0..=*limits::SHIFT.end()))
        .unwrap_or(factors.shield);
    let note = if rules.conflict() == Conflict::Fight {
        "Scale adds to both. A shield is taken from each opponent's roll."
    } else {
        "These count only in a fight."
    };
    widgets::caption(ui, note);
    ui.add_space(theme::GAP_M);
}

/// Whether any trait is shown.
pub fn has_any(editor: &mut Editor<'_>) -> bool {
    Part::TRAITS.into_iter().any(|part| editor.shows(part))
}

pub fn ui(ui: &mut Ui, editor: &mut Editor<'_>) {
    ui.spacing_mut().item_spacing.y = theme::GAP_S;
    ui.label(widgets::section_title(ui, "Traits"));
    for part in Part::TRAITS {
        if editor.shows(part) {
            let row = ui.push_id(part.label(), |ui| trait_ui(ui, editor.sheet, editor.rules, part));
            if let Some(help) = help(part, editor.rules) {
                row.response.on_hover_text(help);
            }
        }
    }
}

fn help(part: Part, rules: &Rules) -> Option<String> {
    let wound = Idiom::of(rules).wound;
    Some(match part {
        Part::Edge => "Makes their hits worse, whatever weapon is in hand.".into(),
        Part::Handicap => "A broken blade or bad footing: it is taken from their edge.".into(),
        Part::Armour => "Softens the hits that they take, besides what they wear.".into(),
        Part::Minion => format!("Out at any {wound}."),
        Part::Relentless => format!("Their {wound}s give no penalty."),
        Part::Immune => "Harmed only by the very best of wins, or by the right weapon.".into(),
        Part::RightWeapon => "Can harm the immune.".into(),
        _ => return None,
    })
}

fn trait_ui(ui: &mut Ui, sheet: &mut Sheet, rules: &Rules, part: Part) {
    let scale = rules.scale();
    let label = part.label();
    if let Some(switch) = part.switch(sheet) {
        ui.checkbox(switch, label);
        return;
    }
    let rank_ui = |ui: &mut Ui, rank: &mut i16, least: i16| {
        let stepper = |ui: &mut Ui| widgets::stepper(ui, &label.to_lowercase(), *rank, least..=*limits::SHIFT.end());
        *rank = form_row(ui, label, stepper).unwrap_or(*rank);
    };
    let rating_ui = |ui: &mut Ui, name: &str, ratings: &mut Ratings| {
        form_row(ui, label, |ui| {
            if let Some(rating) = widgets::rating(ui, name, scale, ratings.on(scale)) {
                ratings.put(scale, rating);
            }
            if ratings.on(scale).is_some() && widgets::icon(ui, "×", &format!("Remove the {name}")).clicked() {
                ratings.clear(scale);
            }
        });
    };
    let traits = &mut sheet.traits;
    match part {
        Part::Factors => factors_ui(ui, sheet, rules),
        Part::Edge => rank_ui(ui, traits.edge.on_mut(scale), *limits::SHIFT.start()),
        Part::Handicap => rank_ui(ui, traits.handicap.on_mut(scale), 0),
        Part::Armour => rank_ui(ui, traits.armour.on_mut(scale), *limits::SHIFT.start()),
        Part::Regeneration => rating_ui(ui, "regeneration", &mut traits.regenerates),
        Part::PartialImmunity => {
            rating_ui(ui, "partial immunity", &mut traits.partly_immune);
            if rules.facts().is_some_and(|facts| facts.augments.is_some()) && traits.partly_immune.on(scale).is_some() {
                let ways = |ui: &mut Ui| {
                    widgets::segments(ui, &["Rolled", "As an augment"], Some(traits.immunity_augments.into()))
                };
                traits.immunity_augments = form_row(ui, "", ways).map_or(traits.immunity_augments, |index| index == 1);
            }
        }
        Part::Boxes => form_row(ui, label, |ui| {
            let boxes = traits.boxes.or(rules.default_box_count()).unwrap_or(1);
            traits.boxes =
                widgets::stepper(ui, "the boxes", boxes.into(), 1..=99).map(|boxes| boxes as u8).or(traits.boxes);
            if rules.has_named_boxes()
                && let Some(name) =
                    widgets::field(ui, "Name of the boxes", "Height…", ui.available_width(), &traits.boxes_name)
            {
                traits.boxes_name = name;
            }
        }),
        Part::Yielding => form_row(ui, label, |ui| {
            let labels: Vec<&str> =
                ["Never"].into_iter().chain(Severity::ALL.map(|row| rules.words().wound(row))).collect();
            let chosen = traits.yields_at.map_or(0, |row| row as usize + 1);
            if let Some(index) = widgets::dropdown(ui, label, 134.0, &labels, Some(chosen)) {
                traits.yields_at = index.checked_sub(1).map(|row| Severity::ALL[row]);
            }
        }),
        _ => {}
    }
}
