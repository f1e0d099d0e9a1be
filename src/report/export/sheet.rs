//! One character's sheet, as a page to print.

use maud::{Markup, html};

use super::html::{document, paragraphs, section};
use super::paper::boxes;
use crate::notation::cast;
use crate::report::card::Card;
use crate::report::players::PlayersSheet;
use crate::rules::Rules;
use crate::sheet::{Follower, Ratings, Sheet};
use crate::words::{capitalised, signed};

/// A name with a remark, and a value against the right edge.
fn entry(name: &str, remark: &str, value: &str) -> Markup {
    html! { span { span { (name) } " " small { (remark) } } b { (value) } }
}

/// A titled list of `items`, or nothing if there are none.
fn list(title: &str, items: Markup) -> Markup {
    section("part", title, html! { @if !items.0.is_empty() { ul { (items) } } })
}

pub fn players_sheet_page(sheet: &PlayersSheet, rules: &Rules) -> String {
    sheet_page(sheet.sheet(), rules)
}

/// A page with the whole of the sheet, including the GM's notes.
pub fn sheet_page(sheet: &Sheet, rules: &Rules) -> String {
    let scale = rules.scale();
    let shown = |ratings: Ratings| ratings.on(scale).map_or_else(|| ratings.into(), |rating| rules.written(rating));
    let follower_name = |follower: &Follower| {
        let name = if follower.name.is_empty() { capitalised(rules.follower_word()) } else { follower.name.clone() };
        if follower.is_down_in(rules.conflict()) { format!("{name} (down)") } else { name }
    };
    let traits = cast::trait_items(&Sheet { traits: sheet.traits.clone(), ..Sheet::default() }, rules);
    let consequences: Vec<String> = sheet.consequences.iter().map(ToString::to_string).collect();
    let text_lists = [
        ("Traits", &traits),
        ("Banes", &sheet.banes),
        ("Lasting effects", &sheet.effects),
        ("Benefits and consequences", &consequences),
    ];
    let body = html! {
        header {
            @if let Some(portrait) = &sheet.portrait {
                img alt="" src={ "data:image/jpeg;base64," (portrait.base64()) };
            }
            div {
                h1 { (sheet.name) }
                (paragraphs(&sheet.description))
                p {
                    @for row in Card::alone(sheet, rules).track {
                        (boxes(&capitalised(&row.name), row.boxes.into(), row.ticked.into()))
                    }
                    small { (crate::report::phrases::points(rules, sheet.points)) " · " (sheet.experience) " experience" }
                }
            }
        }
        div.parts {
            @for part in sheet.all_sections() {
                (list(part.title(), html! {
                    @let abilities = sheet.abilities.iter().enumerate();
                    @for (index, ability) in abilities.filter(|(_, ability)| ability.section == part.name) {
                        @let above = sheet.above_keyword(index, scale).filter(|&above| above != 0).map(signed);
                        li class=[ability.is_under.then_some("under")] {
                            (entry(&ability.name, &above.unwrap_or_default(), &shown(ability.rating)))
                        }
                    }
                }))
            }
            (list("Weapons and armour", html! {
                @for weapon in &sheet.weapons {
                    @let edge = format!("edge {}", weapon.edge.on(scale));
                    li { (entry(&weapon.name, &format!("with {}", weapon.ability), &edge)) }
                }
                @for armour in &sheet.armour {
                    @let worn = if armour.is_worn { "worn" } else { "not worn" };
                    li { (entry(&armour.name, worn, &format!("armour {}", armour.rank.on(scale)))) }
                }
            }))
            (list(&capitalised(&format!("{}s", rules.follower_word())), html! {
                @for follower in &sheet.followers {
                    li { (entry(&follower_name(follower), &follower.ability, &shown(follower.rating))) }
                    @for other in &follower.others { li.under { (entry(&other.name, "", &shown(other.rating))) } }
                }
            }))
            @for (title, texts) in text_lists {
                (list(title, html! { @for text in texts { li { (entry(&capitalised(text), "", "")) } } }))
            }
            (section("part", "GM's notes", paragraphs(&sheet.notes)))
        }
    };
    document(&sheet.name, "character", &[rules.preset()], body)
}
