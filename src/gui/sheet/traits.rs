//! The traits on a sheet.

use egui::Ui;

use crate::gui::theme;
use crate::gui::widgets::{self, form_row};
use crate::limits;
use crate::report::idiom::Idiom;
use crate::rules::Rules;
use crate::sheet::{Conflict, Ratings, Scale, Severity, Sheet};

fn rate(ui: &mut Ui, name: &str, scale: Scale, ratings: &mut Ratings) {
    if let Some(rating) = widgets::rating(ui, name, scale, ratings.on(scale)) {
        ratings.put(scale, rating);
    }
}

fn factors_ui(ui: &mut Ui, sheet: &mut Sheet, rules: &Rules) {
    ui.label(widgets::section_title(ui, "Damage factors"));
    let [odf, ddf, shield] = sheet.damage_factors(Conflict::Fight);
    let factors = &mut sheet.traits.factors;
    for (label, given, now, source) in
        [("ODF", &mut factors.odf, odf, "from edge"), ("DDF", &mut factors.ddf, ddf, "from armour")]
    {
        form_row(ui, label, |ui| {
            *given = widgets::stepper(ui, &format!("the {label}"), now - factors.scale, limits::SHIFT).or(*given);
            if given.is_none() {
                widgets::caption(ui, source);
            }
            given.take_if(|_| widgets::icon(ui, "×", &format!("Take the {label} {source}")).clicked());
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

pub fn ui(ui: &mut Ui, sheet: &mut Sheet, rules: &Rules) {
    ui.spacing_mut().item_spacing.y = theme::GAP_S;
    if rules.has_factors() {
        factors_ui(ui, sheet, rules);
    }
    let scale = rules.scale();
    let traits = &mut sheet.traits;
    ui.label(widgets::section_title(ui, "Traits"));
    for (label, help, rank, least) in [
        (
            "Edge",
            "Makes their hits worse, whatever weapon is in hand.",
            traits.edge.on_mut(scale),
            *limits::SHIFT.start(),
        ),
        ("Handicap", "A broken blade or bad footing: it is taken from their edge.", traits.handicap.on_mut(scale), 0),
        (
            "Armour",
            "Softens the hits that they take, besides what they wear.",
            traits.armour.on_mut(scale),
            *limits::SHIFT.start(),
        ),
    ] {
        let stepper = |ui: &mut Ui| widgets::stepper(ui, &label.to_lowercase(), *rank, least..=*limits::SHIFT.end());
        let row = ui.scope(|ui| form_row(ui, label, stepper));
        row.response.on_hover_text(help);
        *rank = row.inner.unwrap_or(*rank);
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
    if rules.facts().is_some_and(|facts| facts.augments.is_some()) && traits.partly_immune.on(scale).is_some() {
        let picked = form_row(ui, "", |ui| {
            widgets::segments(ui, &["Rolled", "As an augment"], Some(traits.immunity_augments.into()))
        });
        traits.immunity_augments = picked.map_or(traits.immunity_augments, |index| index == 1);
    }
    if let Some(boxes) = rules.own_boxes() {
        form_row(ui, "Boxes", |ui| {
            traits.boxes = widgets::stepper(ui, "the boxes", traits.boxes.unwrap_or(boxes).into(), 1..=99)
                .map(|boxes| boxes as u8)
                .or(traits.boxes);
            if rules.has_named_boxes()
                && let Some(name) =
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
    let wound = Idiom::of(rules).wound;
    let minion = format!("Out at any {wound}.");
    let relentless = format!("Their {wound}s give no penalty.");
    let mut flags = [
        ("Minion", minion.as_str(), &mut traits.minion),
        ("Relentless", relentless.as_str(), &mut traits.relentless),
        ("Immune", "Harmed only by the most telling blow, or by the right weapon.", &mut traits.immune),
        ("Right weapon", "Can harm the immune.", &mut traits.right_weapon),
    ];
    for pair in flags.chunks_mut(2) {
        ui.columns(2, |columns| {
            for (ui, (label, help, flag)) in columns.iter_mut().zip(pair) {
                ui.checkbox(flag, *label).on_hover_text(*help);
            }
        });
    }
}
