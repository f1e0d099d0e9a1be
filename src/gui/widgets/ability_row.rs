//! The row for one entry in a sheet's list of abilities, which may also be an unrated item such as a piece of gear. It
//! is used on the sheet's page and in the preview of a stat block.

use egui::Ui;

use super::in_place::{InPlaceRow, Mark};
use crate::limits;
use crate::sheet::{Nature, Scale, Sheet};
use crate::words::signed;

/// Draws the ability at `index`, applies any edit to `sheet`, and returns the row so that a menu can be added to it.
/// `remark` is small text to show after the name, in the colour `ink`.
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
    let value_width = if is_rated { InPlaceRow::rating_width(scale) } else { 0.0 };
    let mut row =
        if ability.is_under { InPlaceRow::indented(ui, value_width) } else { InPlaceRow::new(ui, value_width) };
    if is_rated {
        if !ability.suits(scale) {
            row.no_mark();
        } else if row.mark(ui, &format!("Use {}", ability.name), Mark::Radio, index == sheet.in_use) {
            sheet.in_use = index;
        }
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
    if let Some(above) = sheet.above_keyword(index, scale)
        && above != 0
        && let Some(rating) = ability.rating.on(scale)
    {
        row.before_value(ui, &signed(above), &super::rating_text(ui, rating));
    }
    // A feat is an ability that is listed under a magical keyword.
    let is_feat =
        sheet.keyword_of(index).is_some_and(|keyword| matches!(sheet.abilities[keyword].nature, Nature::Magic(_)));
    let name = format!("rating of ability {}", index + 1);
    let hint = if is_feat { "feat" } else { "–" };
    if is_rated && let Some(edited) = row.rating(ui, &name, hint, scale, ability.rating) {
        match edited {
            Some(rating) => sheet.rate(index, rating),
            // The field was cleared, but the ability in use must keep a rating.
            None if index == sheet.in_use => {}
            None => sheet.abilities[index].rating.clear(scale),
        }
    }
    row
}
