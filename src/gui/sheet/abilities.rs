//! The rows of abilities and things, with their menus. Also the short list, which shows the pinned abilities and can be
//! searched for the rest.

use egui::Ui;

use super::editor::Editor;
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Line};
use crate::notation::amend;
use crate::rules::Rules;
use crate::rules::coins::Coins;
use crate::rules::moves::MoveKind;
use crate::sheet::Conversion;
use crate::sheet::{Category, Nature, Relevance, Scale, Sheet};
use crate::words::folded;

const SHORT_LIST: usize = 7;

/// A change that moves rows, and so waits until all are drawn.
type Later = Box<dyn FnOnce(&mut Sheet)>;

pub fn short_list(ui: &mut Ui, editor: &mut Editor<'_>, search: &mut Line) {
    let count = editor.sheet.abilities.len();
    let rules = editor.rules;
    editor.heading(ui, "Abilities", "an ability");
    if count > SHORT_LIST {
        let (all, hint) = (search.text == "*", format!("Search all {count}"));
        let field =
            |ui: &mut Ui, search: &mut Line| drop(search.ui(ui, "Search the abilities", &hint, ui.available_width()));
        widgets::left_and_right(ui, search, field, |ui, search| {
            if ui.button(if all { "Pinned" } else { "All" }).clicked() {
                search.text = if all { "" } else { "*" }.into();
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
        wanted => wanted == "*" || folded(&sheet.abilities[index].name).contains(wanted),
    };
    let shown = (0..count).filter(is_shown).collect();
    let section = sheet.ability().map(|one| one.section.clone()).unwrap_or_default();
    rows(ui, editor, shown);
    editor.add_line(ui, "an ability", &example(rules.scale()), |sheet, text| {
        *sheet = amend::add_to_section(sheet, &section, text, rules)?;
        sheet.abilities.iter_mut().skip(count).for_each(|ability| ability.pinned |= has_pins);
        Ok(())
    });
}

pub fn example(scale: Scale) -> String {
    let rated = ["Dodge Good, Haggle Fair", "Warrior 5W, Greatsword +7", "Climb 4d", "Charm social"];
    rated[scale as usize].into()
}

pub fn rows(ui: &mut Ui, editor: &mut Editor<'_>, shown: Vec<usize>) {
    let sheet = &mut *editor.sheet;
    let rules = editor.rules;
    let mut later = None;
    for index in shown {
        ui.push_id(index, |ui| {
            let ability = &sheet.abilities[index];
            let remark = match () {
                () if index == sheet.in_use => "in use",
                () if ability.heals => "heals",
                () if ability.augments => "augments",
                () if sheet.family(index).len() > 1 && matches!(ability.nature, Nature::Magic(_)) => "affinity",
                () if sheet.family(index).len() > 1 => "keyword",
                () if ability.pinned => "pinned",
                () => "",
            };
            let row = widgets::ability_row(ui, sheet, index, rules.scale(), (remark, palette(ui).quiet));
            let name = sheet.abilities[index].name.clone();
            row.more(ui, &name, |ui| later = more(ui, sheet, index, rules).or(later.take()));
            if let Some(coins) = rules.coins() {
                coin_row(ui, sheet, index, coins);
            }
        });
    }
    if let Some(change) = later {
        change(sheet);
    }
}

fn more(ui: &mut Ui, sheet: &mut Sheet, index: usize, rules: &Rules) -> Option<Later> {
    let scale = rules.scale();
    let mut later = None;
    let mut offer = |ui: &mut Ui, label: &str, change: Later| {
        if ui.button(label).clicked() {
            later = Some(change);
        }
    };
    let ability = &mut sheet.abilities[index];
    ability.pinned ^= ui.button(if ability.pinned { "Unpin" } else { "Pin, to keep in sight in a fight" }).clicked();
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
    if let Some(rating) = scale.ordinary().filter(|_| ability.rating.is_empty()) {
        offer(ui, "Give it a rating", Box::new(move |sheet| sheet.rate(index, rating)));
    }
    let [above, below] = sheet.neighbours(index);
    if let Some(above) = above {
        offer(ui, "Move up", Box::new(move |sheet| sheet.move_ability(index, above)));
    }
    if let Some(below) = below {
        offer(ui, "Move down", Box::new(move |sheet| sheet.move_ability(below, index)));
    }
    let own = sheet.abilities[index].section.clone();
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
    for section in sheet.all_sections().into_iter().filter(|section| section.name != own || keyword.is_some()) {
        let label = if section.name == own {
            "Take from under its keyword".into()
        } else {
            format!("Move to {}", section.title())
        };
        offer(ui, &label, Box::new(move |sheet| sheet.move_to_section(index, &section.name)));
    }
    let remove = move |sheet: &mut Sheet| {
        let was_in_use = sheet.in_use == index;
        sheet.remove_ability(index);
        was_in_use.then(|| sheet.use_first(scale));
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
        ability.extra_boxes += u8::from(ability.extra_boxes < 9 && ui.button("Add a box").clicked());
        ability.extra_boxes -= u8::from(ability.extra_boxes > 0 && ui.button("Take away a box").clicked());
        let conversions = [
            ("Masteries to extra boxes", Conversion::ExtraBoxes),
            ("Masteries to related abilities", Conversion::RelatedAbilities),
        ];
        for (label, conversion) in conversions.into_iter().filter(|_| ability.masteries() > 0) {
            offer(ui, label, Box::new(move |sheet| sheet.convert_masteries(index, conversion)));
        }
    }
    later
}

fn coin_row(ui: &mut Ui, sheet: &mut Sheet, index: usize, coins: &Coins) {
    let called = Some(coins.called(sheet, &sheet.abilities[index]) as usize);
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
        if let Some(index) = widgets::dropdown(ui, &format!("Relevance of {}", ability.name), 128.0, &names, called) {
            ability.relevance = Some(Relevance::ALL[index]);
        }
        ui.spacing_mut().item_spacing.x = 0.0;
        for index in 0..ability.boxes() {
            let mut ticked = index < ability.ticked;
            if ui.checkbox(&mut ticked, "").accessible_name(format!("Box {} of {}", index + 1, ability.name)).changed()
            {
                ability.ticked = index + u8::from(ticked);
            }
        }
    });
    ui.add_space(theme::GAP_S);
}
