//! One ability or thing of a sheet, on the sheet's page and in the preview of a stat block.

use egui::Ui;

use super::in_place::InPlaceRow;
use crate::limits;
use crate::sheet::{Nature, Scale, Sheet};
use crate::words::signed;

/// Draws an ability, and returns its row so that a menu can be added to it.
pub fn ability_row(
    ui: &mut Ui,
    sheet: &mut Sheet,
    index: usize,
    scale: Scale,
    (remark, ink): (&str, egui::Color32),
) -> InPlaceRow {
    let ability = sheet.abilities[index].clone();
    let kind = sheet.kind_of(&ability);
    let is_rated = !ability.rating.is_empty() || kind.is_rated(scale);
    let mut row = InPlaceRow::new(ui, ability.is_under, if is_rated { InPlaceRow::rating_width(scale) } else { 0.0 });
    match is_rated {
        true if ability.suits(scale) => {
            if row.mark(ui, &format!("Use {}", ability.name), index == sheet.in_use, false) {
                sheet.in_use = index;
            }
        }
        true => row.no_mark(),
        false => {}
    }
    let read = |text: &str| {
        require!(!text.trim().is_empty(), "it needs a name");
        require!(sheet.find_ability(text).is_none_or(|other| other == index), "the sheet has that already");
        limits::name("a name", text).map(|()| text.trim().to_owned())
    };
    if let Some(name) = row.text(ui, &format!("Name of ability {}", index + 1), "Name", &ability.name, read) {
        sheet.rename_ability(index, &name);
    }
    row.remark(ui, remark, ink);
    if let Some((above, rating)) =
        sheet.above_keyword(index, scale).filter(|&above| above != 0).zip(ability.rating.on(scale))
    {
        row.before_value(ui, &signed(above), &super::rating_text(ui, rating));
    }
    let is_feat =
        sheet.keyword_of(index).is_some_and(|keyword| matches!(sheet.abilities[keyword].nature, Nature::Magic(_)));
    let name = format!("rating of ability {}", index + 1);
    let hint = if is_feat { "feat" } else { "–" };
    match is_rated.then(|| row.rating(ui, &name, hint, scale, ability.rating)).flatten() {
        Some(Some(rating)) => sheet.rate(index, rating),
        Some(None) if index != sheet.in_use => sheet.abilities[index].rating.clear(scale),
        _ => {}
    }
    row
}
