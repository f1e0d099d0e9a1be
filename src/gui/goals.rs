//! The menus that set a side's goal and a fighter's roles, before play or during it.

use egui::Ui;

use super::command::{Command, Commands};
use super::theme;
use super::widgets::{self};
use crate::encounter::{Input, Order, State};
use crate::report::card::title;
use crate::report::goals;
use crate::rules::fighter::{Id, Presence, Roles, Side};
use crate::rules::goals::Goal;
use crate::rules::moves::MoveKind;
use crate::words::capitalised;

/// How many numbers a row of a menu offers. Any other number can be typed in the entry line.
const NUMBERS_IN_A_ROW: u16 = 10;

/// A button that names a side's goal, with a menu to change it.
pub fn goal_button_ui(ui: &mut Ui, state: &State, side: Side, out: &mut Commands) {
    let goal = state.progress.goals().of(side);
    let button = if goal == Goal::default() {
        widgets::quiet_menu_button(ui, "Goal".into())
    } else {
        widgets::menu_button(ui, capitalised(&goals::goal(goal)).into())
    };
    widgets::menu(&button.accessible_name(format!("The goal of {}", state.side_name(side))), |ui| {
        goal_menu_ui(ui, state, side, out)
    });
}

/// Draws the menu of a side's goal. A side may win by holding out to the end of a given round, and may break, or run
/// away, once a given number of its members are out.
pub fn goal_menu_ui(ui: &mut Ui, state: &State, side: Side, out: &mut Commands) {
    let goal = state.progress.goals().of(side);
    let mut set = |goal| out.send(Command::arrange(Input::Goal(side, goal)));
    match state.progress.goals().hold().filter(|(holder, _)| *holder != side) {
        Some((holder, _)) => {
            widgets::caption(ui, format!("Only one side can hold, and {} do.", state.side_in_words(holder)));
        }
        None => {
            widgets::caption(ui, "They win by holding to the end of round:");
            let first = state.progress.round.min(u16::MAX.into()) as u16;
            if let Some(hold) = numbers_ui(ui, "Hold for", first..first.saturating_add(NUMBERS_IN_A_ROW), goal.hold) {
                set(Goal { hold, ..goal });
            }
        }
    }
    let can_count =
        |&id: &Id| state.part(id).side == side && !state.roles(id).helpless && state.presence(id) != Presence::Removed;
    let headcount = state.ids().filter(can_count).count() as u16;
    if headcount > 1 {
        widgets::caption(ui, "They run when this many are out:");
        // A large side is offered only every second or third number, and so on, so that they fit in two rows.
        let step = headcount.div_ceil(2 * NUMBERS_IN_A_ROW);
        if let Some(break_at) = numbers_ui(ui, "Break at", (step..headcount).step_by(step.into()), goal.break_at) {
            set(Goal { break_at, ..goal });
        }
    }
    ui.separator();
    if ui.selectable_label(goal == Goal::default(), "They fight to the last").clicked() {
        set(Goal::default());
    }
    surprise_ui(ui, state, side, out);
}

/// Draws rows of numbers to pick from. After a click it returns the new setting, which is `Some(None)` if the `chosen`
/// number was clicked again to clear it.
fn numbers_ui(ui: &mut Ui, name: &str, numbers: impl Iterator<Item = u16>, chosen: Option<u16>) -> Option<Option<u16>> {
    let mut picked = None;
    for row in numbers.collect::<Vec<_>>().chunks(NUMBERS_IN_A_ROW.into()) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = theme::GAP_XS;
            for &number in row {
                let is_chosen = chosen == Some(number);
                if ui
                    .selectable_label(is_chosen, number.to_string())
                    .accessible_name(format!("{name} {number}"))
                    .clicked()
                {
                    picked = Some(if is_chosen { None } else { Some(number) });
                }
            }
        });
    }
    picked
}

/// Applies `change` to the roles of each of `who`. A group shares its roles, so only its leader is changed.
fn change_roles(state: &State, who: &[Id], out: &mut Commands, change: impl Fn(&mut Roles)) {
    let input = |&id: &Id| {
        let mut roles = state.roles(id);
        change(&mut roles);
        Input::Roles(id, roles)
    };
    out.send(Order::Arrange(who.iter().filter(|&&id| state.leader(id) == id).map(input).collect()));
}

/// A switch for each role of `who`, who are one fighter, a group, or copies of one sheet.
pub fn roles_menu_ui(ui: &mut Ui, state: &State, who: &[Id], out: &mut Commands) {
    let Some(&first) = who.first() else { return };
    let vital = if state.part(first).side == state.players { "Must live" } else { "Vital: the rest run without them" };
    type Flag = fn(&mut Roles) -> &mut bool;
    let flags: [(&str, &str, Flag); 6] = [
        (vital, goals::VITAL, |roles| &mut roles.vital),
        ("Helpless", goals::HELPLESS, |roles| &mut roles.helpless),
        ("Surprised", goals::SURPRISED, |roles| &mut roles.surprised),
        ("At range", goals::AT_RANGE, |roles| &mut roles.at_range),
        ("Keeps target", goals::KEEPS_TARGET, |roles| &mut roles.keeps_target),
        ("Hangs back to assist", goals::HANGS_BACK, |roles| &mut roles.hangs_back),
    ];
    // The last switch is offered only if the rules allow assisting, or if it is already on.
    let offers_hanging_back = state.rules.has(MoveKind::Assist) || state.roles(first).hangs_back;
    let offered = if offers_hanging_back { flags.len() } else { flags.len() - 1 };
    for (label, help, flag) in flags.into_iter().take(offered) {
        let mut is_on = *flag(&mut state.roles(first));
        if ui.checkbox(&mut is_on, label).on_hover_text(help).clicked() {
            change_roles(state, who, out, |roles| *flag(roles) = is_on);
        }
    }
    guard_menu_ui(ui, state, who, out);
}

/// A submenu of the allies whom `who` could guard, if they have any.
pub fn guard_menu_ui(ui: &mut Ui, state: &State, who: &[Id], out: &mut Commands) {
    let Some(&first) = who.first() else { return };
    let ward = state.roles(first).guards;
    let is_ally = |&id: &Id| {
        state.part(id).side == state.part(first).side
            && state.leader(id) == id
            && !state.is_out(id)
            && !who.contains(&id)
    };
    let allies: Vec<Id> = state.listed().into_iter().filter(is_ally).collect();
    if state.roles(first).helpless || (allies.is_empty() && ward.is_none()) {
        return;
    }
    ui.menu_button("Guard", |ui| {
        widgets::scrolling(ui, |ui| {
            for choice in allies.into_iter().map(Some).chain([None]) {
                let label = choice.map_or("Nobody".into(), |ally| title(state, ally));
                if ui.selectable_label(choice == ward, &label).accessible_name(format!("Guard {label}")).clicked() {
                    change_roles(state, who, out, |roles| roles.guards = choice);
                }
            }
        });
    });
}

/// Draws a switch that marks all the standing members of a side as surprised, or none of them.
fn surprise_ui(ui: &mut Ui, state: &State, side: Side, out: &mut Commands) {
    let here: Vec<Id> = state.ids().filter(|&id| state.part(id).side == side && state.stands(id)).collect();
    let mut are_surprised = !here.is_empty() && here.iter().all(|&id| state.roles(id).surprised);
    if ui.checkbox(&mut are_surprised, "They are all surprised").on_hover_text(goals::SURPRISED).clicked() {
        change_roles(state, &here, out, |roles| roles.surprised = are_surprised);
    }
}
