//! The row for one member of the cast, or for all the copies of one sheet.

use crate::report::phrases::sheet_details;
use egui::{Ui, vec2};

use crate::encounter::{Exit, Input, Order, State};
use crate::gui::app_data::AppData;
use crate::gui::command::{Command, Commands, Subject};
use crate::gui::fight::actions::{groups_ui, hiding_ui};
use crate::gui::goals::roles_menu_ui;
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Strip, row_background};
use crate::limits;
use crate::report::card::title;
use crate::report::idiom::Idiom;
use crate::report::phrases::{absence, condition};
use crate::rules::fighter::{Id, Side};
use crate::sheet::Sheet;
use crate::words::{plural, possessive};

const HEIGHT: f32 = 38.0;

/// Whom a row stands for.
#[derive(Clone, Copy)]
pub enum Who<'a> {
    /// One member of the cast, with any group that they lead.
    One(Id),
    /// Identical copies, before play. There are at least two.
    Copies(&'a [Id]),
}

/// Draws a row. Returns whether the GM asked to see each of its copies separately.
pub fn ui(ui: &mut Ui, data: AppData<'_>, who: Who<'_>, out: &mut Commands) -> bool {
    let state = data.doc.state();
    let colours = palette(ui);
    let (all, name, subject): (Vec<Id>, _, _) = match who {
        Who::One(id) => ([id].into_iter().chain(state.group(id)).collect(), title(state, id), Subject::Member(id)),
        Who::Copies(copies) => (copies.into(), plural(state.sheet(copies[0]).base_name()), Subject::Copies(copies[0])),
    };
    let first = all[0];
    let rect = widgets::row(ui, HEIGHT);
    let whole = widgets::hotspot(ui, rect, first, || format!("{} sheet", possessive(&name)));
    // The child `Ui` is made even for a row that is out of sight. Otherwise scrolling would shift the ids of later
    // rows, and the focus with them.
    let mut ui = widgets::overlay(ui, rect.shrink2(vec2(theme::GAP_S, 0.0)));
    // Rows just out of sight are drawn too, so that Tab can reach their buttons.
    if !ui.is_rect_visible(rect.expand(4.0 * HEIGHT)) {
        return false;
    }
    out.on(&whole, Command::Sheet(Some(subject)));
    let inner = row_background(&ui, rect, widgets::RowLook::lit_if(whole.hovered()));

    let mut shows_each = false;
    widgets::menu(&widgets::icon(&mut ui, "•••", &format!("More for {name}")), |ui| {
        if state.rules.fight().is_some() {
            ui.menu_button("Role", |ui| roles_menu_ui(ui, state, &all, out));
        }
        match who {
            Who::One(id) => single_member_menu_ui(ui, data, id, out),
            Who::Copies(copies) => {
                switches_ui(ui, state, copies, &name, out);
                shows_each = ui.button("Show each, to change one alone").clicked();
            }
        }
        shared_menu_ui(ui, data, &all, out);
        ui.separator();
        out.on(&ui.button("Remove"), Command::arrange(Input::Leave(all.clone(), Exit::Remove)));
    });
    if let Who::Copies(copies) = who {
        count_ui(&mut ui, data, copies, &name, out);
    }

    let mut strip = Strip::from_left(&ui, inner.with_max_x(ui.available_rect_before_wrap().right()), rect.center().y);
    strip.text_leaving(&name, theme::bold(theme::LARGE), colours.of_member(state, first), 90.0);
    rating_ui(&ui, &mut strip, state, &all, &name, out);
    let details = details(state, first);
    let do_all_fit = details.iter().all(|detail| strip.chip(detail, colours.quiet).is_some());
    if !do_all_fit {
        strip.small("…", colours.quiet);
    }
    let mut tooltip = details;
    if let Some(target) = state.part(first).condition().target
        && state.stands(first)
    {
        tooltip.push(format!("attacks {}", title(state, target)));
    }
    tooltip.push("Click for the sheet.".into());
    whole.on_hover_text(tooltip.join("\n"));
    shows_each
}

/// The chips of a row, with those that matter most to this encounter first.
fn details(state: &State, id: Id) -> Vec<String> {
    let sheet = state.sheet(id);
    let part = state.part(id);
    let marked = state.marked_sheet(id);
    let others = state.group(id).count();
    let mut parts = crate::report::goals::roles_of(state, id);
    if others > 0 {
        parts.push(format!("group of {}", others + 1));
    }
    if state.is_out(id) {
        parts.push(absence(state, part.presence).to_owned());
    }
    let wounds = part.condition().ticked();
    if wounds.worst().is_some() {
        parts.push(condition(state, id, wounds));
    }
    parts.extend(sheet_details(&marked, &state.rules));
    parts.extend(crate::report::changes::followers_down(&marked, &state.rules));
    parts.extend(sheet.banes.iter().chain(&sheet.effects).cloned());
    parts.extend(
        part.modifiers.iter().map(|modifier| format!("{} {}", modifier.name, crate::words::signed(modifier.amount))),
    );
    parts
}

/// Draws the ability in use and its rating. A click on the rating opens a menu of the usual ratings, which sets it for
/// `all`.
fn rating_ui(ui: &Ui, strip: &mut Strip<'_>, state: &State, all: &[Id], name: &str, out: &mut Commands) {
    let colours = palette(ui);
    let scale = state.rules.scale();
    let sheet = state.sheet(all[0]);
    if let Some(ability) = sheet.ability() {
        strip.text_leaving(&ability.name, theme::regular(theme::SMALL), colours.quiet, 80.0);
    }
    let Some(rating) = sheet.rating(scale) else {
        if scale.ordinary().is_some() {
            strip.small("needs a rating", colours.bad);
        }
        return;
    };
    let plate = strip.rating(&state.rules.written(rating));
    let arrow = strip.take(theme::GAP_L, plate.height(), theme::GAP_L);
    widgets::paint_menu_arrow(ui, arrow.center());
    widgets::menu(
        &widgets::hotspot(ui, plate.union(arrow), ("rating", all[0]), || format!("The rating of {name}")),
        |ui| {
            for other in scale.usual_ratings() {
                if ui.selectable_label(other == rating, state.rules.written(other)).clicked() {
                    out.send(edit_each(state, all, |sheet| {
                        if let Some(ability) = sheet.abilities.get_mut(sheet.in_use) {
                            ability.rating.put(scale, Some(other));
                        }
                    }));
                }
            }
        },
    );
}

/// Returns the order that applies `edit` to the sheet of each of `who`.
fn edit_each(state: &State, who: &[Id], edit: impl Fn(&mut Sheet)) -> Order {
    let edited = |&id: &Id| {
        let mut sheet = state.sheet(id).clone();
        edit(&mut sheet);
        Input::Edit(id, sheet.into())
    };
    Order::Arrange(who.iter().map(edited).collect())
}

/// Draws the menu items that only the row of a single member has.
fn single_member_menu_ui(ui: &mut Ui, AppData { doc, .. }: AppData<'_>, id: Id, out: &mut Commands) {
    let state = doc.state();
    if let Some(target) = state.part(id).condition().target
        && state.stands(id)
    {
        ui.menu_button("Target", |ui| {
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
        });
    }
    if !doc.encounter().has_begun() && ui.button("Duplicate").clicked() {
        out.prepare(doc.encounter(), &format!("copying {}", state.label(id)), |setup| setup.duplicate(id));
    }
}

/// Draws the stepper for the number of copies, which adds or removes copies at the end.
fn count_ui(ui: &mut Ui, AppData { doc, .. }: AppData<'_>, copies: &[Id], name: &str, out: &mut Commands) {
    let count = copies.len() as i16;
    let most = count + (limits::FIGHTERS - doc.state().cast.len()) as i16;
    let label = format!("the number of {name}");
    let stepper = |ui: &mut Ui| widgets::stepper(ui, &label, count, 2..=most);
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    ui.add_space(-theme::GAP_L);
    if let Some(wanted) = ui.allocate_ui_with_layout(vec2(92.0, theme::CONTROL_HEIGHT), layout, stepper).inner {
        out.prepare(doc.encounter(), &label, |setup| {
            for _ in count..wanted {
                setup.duplicate(copies[copies.len() - 1]);
            }
            setup.remove(copies.get(wanted as usize..).unwrap_or_default());
        });
    }
}

/// Draws the menu items that every row has. `group` is everyone whom the row stands for.
fn shared_menu_ui(ui: &mut Ui, AppData { doc, .. }: AppData<'_>, group: &[Id], out: &mut Commands) {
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
                    for id in group {
                        setup.cast[id.index()].arrives = round;
                    }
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

/// Draws the check boxes that make the copies act as one group, and that make them minions.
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
        out.send(edit_each(state, copies, |sheet| sheet.traits.minion = are_minions));
    }
}
