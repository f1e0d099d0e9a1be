//! The card for one member of the cast, or for all the copies of one sheet.

use egui::{RichText, Ui, vec2};

use crate::encounter::{Copies, Exit, Input, Order, State};
use crate::gui::app_data::AppData;
use crate::gui::command::{Command, Commands, Subject};
use crate::gui::fight::actions::{groups_ui, hiding_ui};
use crate::gui::goals::roles_menu_ui;
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Strip, row_background};
use crate::limits;
use crate::notation::cast;
use crate::report::card::title;
use crate::report::idiom::Idiom;
use crate::report::phrases::{absence, condition};
use crate::rules::fighter::{Id, Side};
use crate::sheet::Sheet;
use crate::words::{plural, possessive};

fn details(state: &State, id: Id) -> String {
    let sheet = state.sheet(id);
    let part = state.part(id);
    let marked = state.marked_sheet(id);
    let others = state.group(id).count();
    let mut parts = Vec::new();
    parts.extend((others > 0).then(|| format!("a group of {}", others + 1)));
    parts.extend(crate::report::goals::roles_of(state, id));
    parts.extend(state.is_out(id).then(|| absence(state, part.presence).to_owned()));
    parts.extend(part.condition().ticked().worst().map(|_| condition(state, id, part.condition().ticked())));
    parts.extend(
        cast::trait_items(&marked, &state.rules)
            .into_iter()
            .chain(crate::report::changes::followers_down(&marked, &state.rules))
            .chain(sheet.banes.iter().chain(&sheet.effects).cloned()),
    );
    parts.extend(
        state.part(id).modifiers.iter().map(|one| format!("{} {}", one.name, crate::words::signed(one.amount))),
    );
    parts.extend((sheet.abilities.len() > 1).then(|| format!("{} abilities", sheet.abilities.len())));
    parts.join(" · ")
}

pub fn member_ui(ui: &mut Ui, data: AppData<'_>, id: Id, out: &mut Commands) {
    let rect = widgets::row(ui, 54.0);
    let state = data.doc.state();
    let colours = palette(ui);
    let whole = widgets::hotspot(ui, rect, id, || format!("{} sheet", possessive(&title(state, id))));
    // These are made even when out of sight, so that scrolling does not shift the ids of later rows, and with them the
    // focus.
    let [mut upper, mut lower] = [4.0, 27.0].map(|top| {
        let line = egui::Rect::from_min_size(rect.min + vec2(12.0, top), vec2(rect.width() - 16.0, 24.0));
        widgets::overlay(ui, line)
    });
    if !ui.is_rect_visible(rect) {
        return;
    }
    let sheet = state.sheet(id);
    let name = title(state, id);
    if whole.clicked() {
        out.open_sheet(id);
    }
    row_background(ui, rect, widgets::RowLook::lit_if(whole.hovered()));
    for spacing in [upper.spacing_mut(), lower.spacing_mut()] {
        spacing.item_spacing.x = 0.0;
        spacing.interact_size.y = 22.0;
        spacing.button_padding = vec2(6.0, 2.0);
    }
    let group: Vec<Id> = [id].into_iter().chain(state.group(id)).collect();
    out.on(
        &widgets::icon(&mut upper, "×", &format!("Remove {name}")),
        Command::arrange(Input::Leave(group.clone(), Exit::Remove)),
    );
    if widgets::icon(&mut upper, "copy", &format!("Duplicate {name}")).clicked() {
        if data.doc.encounter().has_begun() {
            let sheet = Sheet { name: sheet.kind().0.into(), ..sheet.clone() };
            out.send(Command::join(state, state.part(id).side, &[Copies { count: Some(1), ..Copies::one(sheet) }]));
        } else {
            out.prepare(data.doc.encounter(), &format!("copying {}", state.label(id)), |setup| setup.duplicate(id));
        }
    }
    widgets::menu(&widgets::icon(&mut upper, "•••", &format!("More for {name}")), |ui| {
        more_ui(ui, data, &group, out)
    });
    role_button_ui(&mut upper, state, &group, &name, out);
    if let Some(target) = state.part(id).condition().target.filter(|_| state.stands(id)) {
        let text = RichText::new(format!("→ {}", title(state, target).chars().take(16).collect::<String>()))
            .small()
            .color(colours.of_member(state, target));
        let button = lower.add(egui::Button::new(text).frame_when_inactive(false));
        widgets::menu(
            &button.accessible_name(format!("{} target", possessive(&name))).on_hover_text("Choose a target"),
            |ui| {
                let is_guarded =
                    |foe| state.ids().any(|guard| state.stands(guard) && state.roles(guard).guards == Some(foe));
                let is_foe =
                    |&foe: &Id| state.stands(foe) && state.part(foe).side != state.part(id).side && !is_guarded(foe);
                for foe in state.listed().into_iter().filter(is_foe) {
                    out.on(
                        &ui.selectable_label(foe == target, title(state, foe)),
                        Command::arrange(Input::Target { who: id, foe }),
                    );
                }
            },
        );
    }
    heading(ui, Strip::from_left(ui, upper.available_rect_before_wrap(), rect.top() + 17.0), state, id, &name);
    let details = details(state, id);
    if !Strip::from_left(ui, lower.available_rect_before_wrap(), rect.top() + 39.0).small_whole(&details, colours.quiet)
    {
        whole.on_hover_text(details);
    }
}

fn role_button_ui(ui: &mut Ui, state: &State, who: &[Id], name: &str, out: &mut Commands) {
    if state.rules.fight().is_some() {
        let button = widgets::quiet_menu_button(ui, RichText::new("Role").small());
        widgets::menu(&button.accessible_name(format!("{} role", possessive(name))), |ui| {
            roles_menu_ui(ui, state, who, out)
        });
    }
}

fn more_ui(ui: &mut Ui, AppData { doc, .. }: AppData<'_>, group: &[Id], out: &mut Commands) {
    let encounter = doc.encounter();
    let state = doc.state();
    let id = group[0];
    groups_ui(ui, state, id, out);
    if group.len() > 1 {
        out.on(&ui.button("One fewer"), Command::arrange(Input::Leave(group[group.len() - 1..].into(), Exit::Remove)));
    }
    hiding_ui(ui, state, group, out);
    if encounter.has_begun() {
        return;
    }
    ui.menu_button("Arrives", |ui| {
        for round in 1..=12u16 {
            let label = if round == 1 { "At the start".into() } else { format!("In round {round}") };
            if ui.selectable_label(state.part(id).arrives.max(1) == round, label).clicked() {
                out.prepare(encounter, "an arrival", |setup| {
                    group.iter().for_each(|id| setup.cast[id.index()].arrives = round)
                });
            }
        }
    });
    if ui.button("List first").clicked() {
        let order: Vec<Id> = group.iter().copied().chain(state.ids().filter(|id| !group.contains(id))).collect();
        out.prepare(encounter, "the order of the cast", |setup| setup.rearrange(&order));
    }
    for side in (0..state.sides.len() as u8).map(Side).filter(|&side| side != state.part(id).side) {
        if ui.button(format!("Move to {}", state.side_in_words(side))).clicked() {
            out.prepare(encounter, "changing sides", |setup| setup.move_to(group, side));
        }
    }
}

/// The name, and the ability in use.
fn heading(ui: &Ui, mut top: Strip<'_>, state: &State, id: Id, name: &str) {
    let colours = palette(ui);
    let sheet = state.sheet(id);
    top.text_leaving(name, theme::bold(theme::LARGE), colours.of_member(state, id), 60.0);
    let ability = sheet.ability().map_or("", |ability| &ability.name);
    match (sheet.rating(state.rules.scale()), state.rules.scale().ordinary()) {
        (None, Some(_)) => top.text("needs a rating", theme::regular(theme::BODY), colours.bad),
        (rating, _) => top.text(
            &format!("{ability} {}", rating.map(|rating| state.rules.written(rating)).unwrap_or_default()),
            theme::regular(theme::BODY),
            colours.text,
        ),
    };
}

/// Draws one card for identical copies, before play. Returns whether the GM asked to see each copy separately.
pub fn mob_ui(ui: &mut Ui, data: AppData<'_>, copies: &[Id], out: &mut Commands) -> bool {
    let encounter = data.doc.encounter();
    let state = data.doc.state();
    let first = copies[0];
    let rect = widgets::row(ui, 84.0);
    let name = plural(state.sheet(first).kind().0);
    let count = copies.len() as i16;
    let whole = widgets::hotspot(ui, rect, first, || format!("The sheet of the {name}"));
    out.on(&whole, Command::Sheet(Some(Subject::Copies(first))));
    row_background(ui, rect, widgets::RowLook::lit_if(whole.hovered()));
    let [mut upper, mut lower] = [5.0, 53.0].map(|top| {
        widgets::overlay(ui, egui::Rect::from_min_size(rect.min + vec2(12.0, top), vec2(rect.width() - 16.0, 26.0)))
    });
    upper.spacing_mut().item_spacing.x = 0.0;
    out.on(
        &widgets::icon(&mut upper, "×", &format!("Remove the {name}")),
        Command::arrange(Input::Leave(copies.into(), Exit::Remove)),
    );
    let mut shows_each = false;
    widgets::menu(&widgets::icon(&mut upper, "•••", &format!("More for the {name}")), |ui| {
        shows_each = ui.button("Show each, to change one alone").clicked();
        more_ui(ui, data, copies, out)
    });
    role_button_ui(&mut lower, state, copies, &name, out);
    let most = count + (limits::FIGHTERS - state.cast.len()) as i16;
    let stepper = |ui: &mut Ui| widgets::stepper(ui, &format!("the number of {name}"), count, 2..=most);
    if let Some(wanted) = upper
        .allocate_ui_with_layout(vec2(100.0, 26.0), egui::Layout::left_to_right(egui::Align::Center), stepper)
        .inner
    {
        out.prepare(encounter, &format!("the number of {name}"), |setup| {
            (count..wanted).for_each(|_| setup.duplicate(copies[copies.len() - 1]));
            setup.remove(copies.get(wanted as usize..).unwrap_or_default());
        });
    }
    let room = upper.available_rect_before_wrap();
    heading(ui, Strip::from_left(ui, room, rect.top() + 18.0), state, first, &name);
    let details = details(state, first);
    Strip::from_left(ui, rect.shrink2(vec2(12.0, 0.0)), rect.top() + 41.0).small(&details, palette(ui).quiet);
    lower
        .with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| switches_ui(ui, state, copies, &name, out));
    shows_each
}

fn switches_ui(ui: &mut Ui, state: &State, copies: &[Id], name: &str, out: &mut Commands) {
    let mut is_group = copies.iter().all(|&id| state.leader(id) == state.leader(copies[0]));
    let label = if state.rules.fight().is_some() { "Fight as one group" } else { "As one group" };
    let switch = ui.checkbox(&mut is_group, label).accessible_name(format!("{name} as one group"));
    if switch.on_hover_text("One rolls for them all, and the others count as followers.").changed() {
        let sizes = if is_group { vec![copies.len() as u16] } else { vec![1; copies.len()] };
        out.send(Command::arrange(Input::Regroup { who: copies.into(), sizes }));
    }
    if state.rules.fight().is_none() {
        return;
    }
    let mut are_minions = state.sheet(copies[0]).traits.minion;
    let switch = ui.checkbox(&mut are_minions, "Minions").accessible_name(format!("{name} as minions"));
    if switch.on_hover_text(format!("Each is out at any {}.", Idiom::of(&state.rules).wound)).changed() {
        let edit = |&id: &Id| {
            let mut sheet = state.sheet(id).clone();
            sheet.traits.minion = are_minions;
            Input::Edit(id, sheet.into())
        };
        out.send(Order::Arrange(copies.iter().map(edit).collect()));
    }
}
