//! The abilities on a sheet. A long list shows the pinned ones, and is searched for the rest.

use egui::Ui;

use super::list_heading;
use crate::gui::theme;
use crate::gui::widgets::{self, Line};
use crate::rules::Rules;
use crate::rules::coins::{self, Coins, Conversion};
use crate::sheet::{Ability, Category, Nature, Ratings, Relevance, Scale, Sheet};
use crate::words::folded;

const SHORT_LIST: usize = 7;

/// What a row's buttons ask of the whole sheet.
enum RowAction {
    Use,
    Remove,
    Convert(Conversion),
}

pub fn ui(ui: &mut Ui, sheet: &mut Sheet, rules: &Rules, search: &mut Line) {
    let (scale, long) = (rules.scale(), sheet.abilities.len() > SHORT_LIST);
    if list_heading(ui, "Abilities", "an ability") {
        let rating = scale.ordinary().map(Ratings::from).unwrap_or_default();
        let pinned = sheet.abilities.len() >= SHORT_LIST;
        sheet
            .abilities
            .push(Ability { pinned, ..Ability::new(format!("Ability {}", sheet.abilities.len() + 1), rating) });
        search.text.clear();
    }
    if long {
        let all = search.text == "*";
        let hint = format!("Search all {}", sheet.abilities.len());
        let field =
            |ui: &mut Ui, search: &mut Line| drop(search.ui(ui, "Search the abilities", &hint, ui.available_width()));
        widgets::left_and_right(ui, search, field, |ui, search| {
            if ui.button(if all { "Pinned" } else { "All" }).clicked() {
                search.text = if all { "" } else { "*" }.into();
            }
        });
    }
    let (wanted, in_use, mut action) = (folded(&search.text), sheet.in_use, None);
    let shown = |index: usize, ability: &Ability| match wanted.as_str() {
        _ if !long => true,
        "" => ability.pinned || index == in_use,
        wanted => wanted == "*" || folded(&ability.name).contains(wanted),
    };
    for (index, ability) in sheet.abilities.iter_mut().enumerate().filter(|(index, ability)| shown(*index, ability)) {
        let asked = ui.push_id(index, |ui| {
            let asked = row(ui, ability, index, index == in_use, rules);
            rules.coins().into_iter().for_each(|coins| coin_row(ui, ability, coins));
            asked
        });
        action = asked.inner.map(|asked| (index, asked)).or(action);
    }
    match action {
        Some((index, RowAction::Use)) => sheet.in_use = index,
        Some((index, RowAction::Convert(conversion))) => coins::convert(sheet, index, conversion),
        Some((index, RowAction::Remove)) => {
            sheet.abilities.remove(index);
            sheet.in_use = in_use.saturating_sub((index <= in_use).into());
            sheet.suit(scale);
        }
        None => {}
    }
}

fn row(ui: &mut Ui, ability: &mut Ability, index: usize, in_use: bool, rules: &Rules) -> Option<RowAction> {
    let scale = rules.scale();
    let (mut action, mut used, title) = (None, false, ability.name.clone());
    let name = |ui: &mut Ui, ability: &mut Ability| {
        ui.spacing_mut().item_spacing.x = 0.0;
        used =
            ui.radio(in_use, "").accessible_name(format!("Use {title}")).on_hover_text("The ability in use").clicked();
        if let Some(name) =
            widgets::field(ui, &format!("Name of ability {}", index + 1), "Ability", ui.available_width(), &title)
        {
            ability.name = name;
        }
    };
    widgets::left_and_right(ui, ability, name, |ui, ability| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let button = widgets::icon(ui, if ability.pinned { "★" } else { "•••" }, &format!("More for {title}"));
        widgets::menu(&button, |ui| action = more(ui, ability, rules));
        match (scale != Scale::Unrated)
            .then(|| widgets::rating(ui, &format!("rating of ability {}", index + 1), scale, ability.rating.on(scale)))
            .flatten()
        {
            Some(Some(rating)) => ability.rating.set(rating),
            Some(None) if !in_use => ability.rating.clear(scale),
            _ => {}
        }
    });
    action.or(used.then_some(RowAction::Use))
}

fn more(ui: &mut Ui, ability: &mut Ability, rules: &Rules) -> Option<RowAction> {
    ability.pinned ^=
        ui.button(if ability.pinned { "Unpin" } else { "Pin, to keep in sight on a long sheet" }).clicked();
    let mut action = ui.button("Remove it").clicked().then_some(RowAction::Remove);
    if rules.features().is_some_and(|features| features.augments.is_some()) {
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
        for (label, conversion) in [
            ("Masteries to extra boxes", Conversion::ExtraBoxes),
            ("Masteries to related abilities", Conversion::RelatedAbilities),
        ] {
            action = (coins::masteries(ability) > 0 && ui.button(label).clicked())
                .then_some(RowAction::Convert(conversion))
                .or(action);
        }
    }
    action
}

fn coin_row(ui: &mut Ui, ability: &mut Ability, coins: &Coins) {
    ui.horizontal_wrapped(|ui| {
        ui.add_space(24.0);
        ui.spacing_mut().item_spacing.x = theme::GAP_S;
        let category = Some(ability.category.unwrap_or(coins.category) as usize);
        if let Some(index) =
            widgets::dropdown(ui, &format!("Category of {}", ability.name), 96.0, &Category::NAMES, category)
        {
            ability.category = Some(Category::ALL[index]);
        }
        let called = Some(coins.called(ability) as usize);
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
