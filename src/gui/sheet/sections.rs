//! Draws a card for each of a sheet's sections. A section is a titled list of abilities or items, such as Skills or
//! Gear.

use crate::notation::hints::example_abilities;
use egui::Ui;

use super::abilities;
use super::editor::Editor;
use crate::gui::theme;
use crate::gui::widgets;
use crate::limits;
use crate::notation::amend;
use crate::sheet::{Ability, Layout, Ratings, Section, SectionKind, Sheet};
use crate::words::folded;

/// Draws the cards of the sections that hold rated abilities.
pub fn rated_cards(ui: &mut Ui, editor: &mut Editor<'_>) {
    cards(ui, editor, |section| section.kind == SectionKind::Rated);
}

/// Draws the cards of all the sections that [`rated_cards`] leaves out.
pub fn other_cards(ui: &mut Ui, editor: &mut Editor<'_>) {
    cards(ui, editor, |section| section.kind != SectionKind::Rated);
}

fn cards(ui: &mut Ui, editor: &mut Editor<'_>, is_included: fn(&Section) -> bool) {
    let sections = editor.sheet.all_sections();
    let places: Vec<usize> = (0..sections.len()).filter(|&place| is_included(&sections[place])).collect();
    for (order, &place) in places.iter().enumerate() {
        let neighbours = [order.checked_sub(1), Some(order + 1)].map(|other| places.get(other?).copied());
        ui.push_id(("section", place), |ui| {
            widgets::card(ui, |ui| card(ui, editor, &sections[place], place, neighbours))
        });
    }
}

/// Returns the trimmed title, or refuses it if it is empty, too long or the title of another section.
fn check_title(sheet: &Sheet, title: &str, being_renamed: Option<&Section>) -> crate::refusal::Result<String> {
    require!(!title.trim().is_empty(), "a section needs a name");
    let is_taken = |other: &Section| Some(other) != being_renamed && folded(other.title()) == folded(title);
    require!(!sheet.all_sections().iter().any(is_taken), "the sheet has that section already");
    limits::name("a section's name", title).map(|()| title.trim().into())
}

/// Draws the section at index `place`. `neighbours` are the indices of the sections drawn above and below it.
fn card(ui: &mut Ui, editor: &mut Editor<'_>, section: &Section, place: usize, neighbours: [Option<usize>; 2]) {
    let what = format!("to {}", section.title());
    let rules = editor.rules;
    let mut renamed = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    let title = |ui: &mut Ui, editor: &mut Editor<'_>| {
        // The title is drawn as a heading in capitals, with an invisible field over it. The field shows the title as it
        // was typed, but only while it has the focus.
        let rect = ui.available_rect_before_wrap();
        let name = format!("Name of section {}", place + 1);
        let field = &mut ui.new_child(egui::UiBuilder::new().max_rect(rect.translate(egui::vec2(-theme::GAP_L, 0.0))));
        widgets::in_place(field);
        if !field.memory(|memory| memory.has_focus(field.make_persistent_id(&name))) {
            field.visuals_mut().override_text_color = Some(egui::Color32::TRANSPARENT);
            ui.label(widgets::section_title(ui, section.title()));
        }
        let read = |text: &str| check_title(editor.sheet, text, Some(section));
        renamed = widgets::parsed(field, &name, "Section", rect.width(), section.title(), read);
    };
    widgets::left_and_right(ui, editor, title, |ui, editor| {
        editor.add_button(ui, "+ Add", &what);
        ui.add_space(-theme::GAP_L);
        let button = widgets::icon(ui, "•••", &format!("More for the section {}", section.title()));
        widgets::menu(&button, |ui| menu_ui(ui, editor.sheet, place, neighbours));
    });
    let sheet = &*editor.sheet;
    let shown = (0..sheet.abilities.len()).filter(|&index| sheet.abilities[index].section == section.name).collect();
    abilities::rows(ui, editor, shown);
    let is_rated = section.kind.is_rated(rules.scale());
    let hint = if section.kind == SectionKind::Rated {
        example_abilities(rules.scale()).to_string()
    } else {
        "Type one, and press Enter".into()
    };
    editor.add_line(ui, &what, &hint, |sheet, text| {
        if is_rated {
            *sheet = amend::add_to_section(sheet, &section.name, text, rules)?;
            return Ok(());
        }
        require!(sheet.find_ability(text).is_none(), "the sheet has that already");
        sheet.add_ability(Ability { section: section.name.clone(), ..Ability::new(text, Ratings::default()) }, None);
        Ok(())
    });
    if let Some(name) = renamed {
        editor.sheet.rename_section(&section.name, &name);
    }
}

fn menu_ui(ui: &mut Ui, sheet: &mut Sheet, place: usize, neighbours: [Option<usize>; 2]) {
    let mut sections = sheet.all_sections();
    let mut is_changed = false;
    for (label, other) in ["Move up", "Move down"].into_iter().zip(neighbours) {
        if let Some(other) = other
            && ui.button(label).clicked()
        {
            sections.swap(place, other);
            sheet.sections = sections;
            return;
        }
    }
    widgets::caption(ui, "It holds:");
    for (kind, label) in SectionKind::ALL.into_iter().zip(SectionKind::NAMES) {
        is_changed |= ui.radio_value(&mut sections[place].kind, kind, label).changed();
    }
    ui.separator();
    let is_empty = sheet.abilities.iter().all(|ability| ability.section != sections[place].name);
    let remove = ui.add_enabled(is_empty, egui::Button::new("Remove the section"));
    if remove.on_disabled_hover_text("Move or remove what is in it first.").clicked() {
        sections.remove(place);
        is_changed = true;
    }
    if is_changed {
        sheet.sections = sections;
    }
}

/// Draws the button that adds a section. A sheet with few sections also gets a menu of the usual sets of sections.
pub fn add_ui(ui: &mut Ui, editor: &mut Editor<'_>) {
    ui.horizontal_wrapped(|ui| {
        editor.add_button(ui, "+ Add a section", "a section");
        if editor.sheet.sections.len() >= 3 {
            return;
        }
        let layouts = [
            ("Attributes, Skills, Gifts, Faults and Gear", Layout::Fudge),
            ("Keywords, Abilities, Magic, Flaws and Gear", Layout::Keywords),
        ];
        widgets::menu(
            &widgets::quiet_menu_button(ui, "Usual sections".into()).accessible_name("Usual sections"),
            |ui| {
                for (sections, layout) in layouts {
                    if ui.button(sections).clicked() {
                        editor.sheet.lay_out(layout);
                    }
                }
            },
        );
    });
    editor.add_line(ui, "a section", "Spells, Contacts…", |sheet, text| {
        let name = check_title(sheet, text, None)?;
        sheet.sections.push(Section { kind: crate::notation::statblock::usual_kind(&name), name });
        Ok(())
    });
}
