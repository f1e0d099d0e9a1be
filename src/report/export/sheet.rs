//! One character's sheet, as a page to print.

use super::html::{around, document, element, paragraphs, section};
use super::paper::boxes;
use crate::notation::cast;
use crate::report::card::Card;
use crate::report::players::PlayersSheet;
use crate::rules::Rules;
use crate::sheet::{Ratings, Sheet};
use crate::words::{capitalised, counted, signed};

/// A name with a remark, and a value against the right edge.
fn row(is_under: bool, name: &str, remark: &str, value: &str) -> String {
    let left = around("span", &format!("{} {}", element("span", name), element("small", remark)));
    around(if is_under { "li class=\"under\"" } else { "li" }, &(left + &element("b", value))) + "\n"
}

fn list(title: &str, rows: impl Iterator<Item = String>) -> String {
    let rows: String = rows.collect();
    section("part", title, &if rows.is_empty() { rows } else { around("ul", &rows) })
}

pub fn players_sheet_page(sheet: &PlayersSheet, rules: &Rules) -> String {
    sheet_page(sheet.sheet(), rules)
}

/// A page with the whole of the sheet, including the GM's notes.
pub fn sheet_page(sheet: &Sheet, rules: &Rules) -> String {
    let scale = rules.scale();
    let shown = |ratings: Ratings| ratings.on(scale).map_or_else(|| ratings.into(), |rating| rating.to_string());
    let portrait =
        sheet.portrait.iter().map(|one| format!("<img alt=\"\" src=\"data:image/jpeg;base64,{}\">", one.base64()));
    let wounds = Card::alone(sheet, rules)
        .track
        .into_iter()
        .map(|row| boxes(&capitalised(&row.name), row.boxes.into(), row.ticked.into()));
    let tallies = format!("{} · {} experience", counted(sheet.points, "point"), sheet.experience);
    let about = element("h1", &sheet.name)
        + &paragraphs(&sheet.description)
        + &around("p", &(wounds.collect::<String>() + &element("small", &tallies)));
    let mut parts = String::new();
    for one in sheet.all_sections() {
        let rows = sheet.abilities.iter().enumerate().filter(|(_, ability)| ability.section == one.name).map(
            |(index, ability)| {
                let above = sheet.above_keyword(index, scale).filter(|&above| above != 0).map(signed);
                row(ability.is_under, &ability.name, &above.unwrap_or_default(), &shown(ability.rating))
            },
        );
        parts += &list(one.title(), rows);
    }
    let weapons = sheet
        .weapons
        .iter()
        .map(|one| row(false, &one.name, &format!("with {}", one.ability), &format!("edge {}", one.edge.on(scale))));
    let armour = sheet.armour.iter().map(|one| {
        row(false, &one.name, if one.is_worn { "worn" } else { "not worn" }, &format!("armour {}", one.rank.on(scale)))
    });
    parts += &list("Weapons and armour", weapons.chain(armour));
    let followers = sheet.followers.iter().map(|one| {
        let name = if one.name.is_empty() { capitalised(rules.follower_word()) } else { one.name.clone() };
        let name = if one.is_down_in(rules.conflict()) { format!("{name} (down)") } else { name };
        let others: String = one.others.iter().map(|other| row(true, &other.name, "", &shown(other.rating))).collect();
        row(false, &name, &one.ability, &shown(one.rating)) + &others
    });
    parts += &list(&capitalised(&format!("{}s", rules.follower_word())), followers);
    let traits = cast::trait_items(&Sheet { traits: sheet.traits.clone(), ..Sheet::default() }, rules);
    for (title, texts) in [("Traits", &traits), ("Banes", &sheet.banes), ("Lasting effects", &sheet.effects)] {
        parts += &list(title, texts.iter().map(|text| row(false, &capitalised(text), "", "")));
    }
    parts += &section("part", "GM's notes", &paragraphs(&sheet.notes));
    let header = around("header", &(portrait.collect::<String>() + &around("div", &about)));
    document(&sheet.name, "character", &[rules.preset()], &(header + "\n" + &around("div class=\"parts\"", &parts)))
}
