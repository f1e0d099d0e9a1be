//! The rows of a sheet's abilities and unrated items, with their menus. It also has the short list for use beside a
//! fight, which shows the pinned abilities and can be searched for the rest.

use crate::notation::hints::example_abilities;
use egui::Ui;

use super::editor::Editor;
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Line};
use crate::notation::amend;
use crate::rules::Rules;
use crate::rules::coins::Coins;
use crate::rules::moves::MoveKind;
use crate::sheet::Conversion;
use crate::sheet::{Category, Nature, Relevance, Sheet};
use crate::words::folded;

/// The short list shows every ability, with no search field, if the sheet has no more than this.
const SHORT_LIST: usize = 7;
/// The search text that matches every ability.
const SEARCH_ALL: &str = "*";
const MOST_EXTRA_BOXES: u8 = 9;

/// A change that may move rows, and so waits until all the rows are drawn.
type DeferredChange = Box<dyn FnOnce(&mut Sheet)>;

pub fn short_list(ui: &mut Ui, editor: &mut Editor<'_>, search: &mut Line) {
    let count = editor.sheet.abilities.len();
    let rules = editor.rules;
    editor.heading(ui, "Abilities", "an ability");
    if count > SHORT_LIST {
        let shows_all = search.text == SEARCH_ALL;
        let hint = format!("Search all {count}");
        let field = |ui: &mut Ui, search: &mut Line| {
            search.ui(ui, "Search the abilities", &hint, ui.available_width());
        };
        widgets::left_and_right(ui, search, field, |ui, search| {
            if ui.button(if shows_all { "Pinned" } else { "All" }).clicked() {
                search.text = if shows_all { "" } else { SEARCH_ALL }.into();
            }
        });
        ui.add_space(theme::GAP_S);
    }
    let sheet = &*editor.sheet;
    let wanted = folded(&search.text);
    let has_pins = sheet.abilities.iter().any(|ability| ability.pinned);
    let is_shown = |&index: &usize| match wanted.as_str() {
        _ if count <= SHORT_LIST => true,
        "" if has_pins => sheet.abilities[index].pinned || index == sheet.in_use,
        "" => index == sheet.in_use || (index < 2 * SHORT_LIST && sheet.abilities[index].suits(rules.scale())),
        wanted => wanted == SEARCH_ALL || folded(&sheet.abilities[index].name).contains(wanted),
    };
    let shown = (0..count).filter(is_shown).collect();
    let section = sheet.ability().map(|ability| ability.section.clone()).unwrap_or_default();
    rows(ui, editor, shown);
    editor.add_line(ui, "an ability", example_abilities(rules.scale()), |sheet, text| {
        *sheet = amend::add_to_section(sheet, &section, text, rules)?;
        // If only pinned abilities are shown, the new ones are pinned so that they do not vanish at once.
        if has_pins {
            for ability in sheet.abilities.iter_mut().skip(count) {
                ability.pinned = true;
            }
        }
        Ok(())
    });
}

/// Draws a row for each ability whose index is in `shown`.
pub fn rows(ui: &mut Ui, editor: &mut Editor<'_>, shown: Vec<usize>) {
    let sheet = &mut *editor.sheet;
    let rules = editor.rules;
    let mut deferred = None;
    for index in shown {
        ui.push_id(index, |ui| {
            let remark = remark(sheet, index);
            let row = widgets::ability_row(ui, sheet, index, rules.scale(), (remark, palette(ui).quiet));
            let name = sheet.abilities[index].name.clone();
            row.more(ui, &name, |ui| {
                if let Some(change) = menu_ui(ui, sheet, index, rules) {
                    deferred = Some(change);
                }
            });
            if let Some(coins) = rules.coins() {
                coin_controls_ui(ui, sheet, index, coins);
            }
        });
    }
    if let Some(change) = deferred {
        change(sheet);
    }
}

/// The word that is shown after an ability's name, if any. A keyword is a broad ability with others listed under it,
/// and an affinity is a magical keyword.
fn remark(sheet: &Sheet, index: usize) -> &'static str {
    let ability = &sheet.abilities[index];
    let is_keyword = sheet.family(index).len() > 1;
    if index == sheet.in_use {
        "in use"
    } else if ability.heals {
        "heals"
    } else if ability.augments {
        "augments"
    } else if is_keyword && matches!(ability.nature, Nature::Magic(_)) {
        "affinity"
    } else if is_keyword {
        "keyword"
    } else if ability.pinned {
        "pinned"
    } else {
        ""
    }
}

/// Draws an ability's menu. Simple changes are made at once, and any change that may move rows is returned.
fn menu_ui(ui: &mut Ui, sheet: &mut Sheet, index: usize, rules: &Rules) -> Option<DeferredChange> {
    let scale = rules.scale();
    let mut deferred = None;
    let mut offer = |ui: &mut Ui, label: &str, change: DeferredChange| {
        if ui.button(label).clicked() {
            deferred = Some(change);
        }
    };
    let ability = &mut sheet.abilities[index];
    if ui.button(if ability.pinned { "Unpin" } else { "Pin, to keep in sight in a fight" }).clicked() {
        ability.pinned = !ability.pinned;
    }
    if rules.has(MoveKind::Heal) && ability.suits(scale) {
        ui.checkbox(&mut ability.heals, "They heal with it")
            .on_hover_text("Heal offers this ability, and the odds use it.");
    }
    if rules.facts().and_then(|facts| facts.augments).is_some_and(|augments| augments.may_be_unrolled)
        && ability.suits(scale)
    {
        ui.checkbox(&mut ability.augments, "It always augments")
            .on_hover_text("It lends its bonus to each of their exchanges, in every encounter.");
    }
    if let Some(rating) = scale.ordinary()
        && ability.rating.is_empty()
    {
        offer(ui, "Give it a rating", Box::new(move |sheet| sheet.rate(index, rating)));
    }
    let [above, below] = sheet.neighbours(index);
    if let Some(above) = above {
        offer(ui, "Move up", Box::new(move |sheet| sheet.move_ability(index, above)));
    }
    if let Some(below) = below {
        offer(ui, "Move down", Box::new(move |sheet| sheet.move_ability(below, index)));
    }
    let own_section = sheet.abilities[index].section.clone();
    let keyword = sheet.keyword_of(index);
    ui.menu_button("Put under a keyword", |ui| {
        let can_lead = |&other: &usize| {
            other != index
                && Some(other) != keyword
                && !sheet.abilities[other].is_under
                && sheet.abilities[other].suits(scale)
        };
        widgets::scrolling(ui, |ui| {
            widgets::caption(ui, "It will rise and fall with:");
            for other in (0..sheet.abilities.len()).filter(can_lead) {
                offer(ui, &sheet.abilities[other].name, Box::new(move |sheet| sheet.move_under(index, other)));
            }
        });
    });
    for section in sheet.all_sections().into_iter().filter(|section| section.name != own_section || keyword.is_some()) {
        let label = if section.name == own_section {
            "Take from under its keyword".into()
        } else {
            format!("Move to {}", section.title())
        };
        offer(ui, &label, Box::new(move |sheet| sheet.move_to_section(index, &section.name)));
    }
    let remove = move |sheet: &mut Sheet| {
        let was_in_use = sheet.in_use == index;
        sheet.remove_ability(index);
        if was_in_use {
            sheet.use_first(scale);
        }
    };
    offer(ui, "Remove it", Box::new(remove));
    let ability = &mut sheet.abilities[index];
    if rules.facts().is_some_and(|facts| facts.augments.is_some()) {
        ui.separator();
        widgets::caption(ui, "As an augment, it is:");
        for (label, nature) in [
            ("Mundane", Nature::Mundane),
            ("A trait", Nature::Trait),
            ("A magical affinity", Nature::Magic(ability.name.clone())),
        ] {
            if ui.radio(std::mem::discriminant(&nature) == std::mem::discriminant(&ability.nature), label).clicked() {
                ability.nature = nature;
            }
        }
    }
    if rules.coins().is_some() {
        ui.separator();
        if ability.extra_boxes < MOST_EXTRA_BOXES && ui.button("Add a box").clicked() {
            ability.extra_boxes += 1;
        }
        if ability.extra_boxes > 0 && ui.button("Take away a box").clicked() {
            ability.extra_boxes -= 1;
        }
        let conversions = [
            ("Masteries to extra boxes", Conversion::ExtraBoxes),
            ("Masteries to related abilities", Conversion::RelatedAbilities),
        ];
        if ability.masteries() > 0 {
            for (label, conversion) in conversions {
                offer(ui, label, Box::new(move |sheet| sheet.convert_masteries(index, conversion)));
            }
        }
    }
    deferred
}

/// Draws what an ability has in a coin contest: its category, its relevance, and the boxes that are ticked as it is
/// used.
fn coin_controls_ui(ui: &mut Ui, sheet: &mut Sheet, index: usize, coins: &Coins) {
    let relevance = Some(coins.called(sheet, &sheet.abilities[index]) as usize);
    let ability = &mut sheet.abilities[index];
    ui.add_space(theme::GAP_S);
    ui.horizontal_wrapped(|ui| {
        ui.add_space(24.0);
        ui.spacing_mut().item_spacing.x = theme::GAP_S;
        let category = Some(ability.category.unwrap_or(coins.category) as usize);
        if let Some(index) =
            widgets::dropdown(ui, &format!("Category of {}", ability.name), 96.0, &Category::NAMES, category)
        {
            ability.category = Some(Category::ALL[index]);
        }
        let names = Relevance::ALL.map(Relevance::name);
        if let Some(index) = widgets::dropdown(ui, &format!("Relevance of {}", ability.name), 128.0, &names, relevance)
        {
            ability.relevance = Some(Relevance::ALL[index]);
        }
        ui.spacing_mut().item_spacing.x = 0.0;
        for index in 0..ability.boxes() {
            let mut ticked = index < ability.ticked;
            if ui.checkbox(&mut ticked, "").accessible_name(format!("Box {} of {}", index + 1, ability.name)).changed()
            {
                ability.ticked = if ticked { index + 1 } else { index };
            }
        }
    });
    ui.add_space(theme::GAP_S);
}
