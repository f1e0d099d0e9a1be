//! The menus of everything that one character can do. They offer only the inputs that the encounter would accept.

use egui::text::LayoutJob;
use egui::{Response, TextFormat, Ui};

use crate::encounter::correction::Amendment;
use crate::encounter::{
    AbilityRef, Exit, FollowerStatus, Input, Lasts, Lender, Order, Ruling, State, even_group_sizes,
};
use crate::gui::command::{Command, Commands};
use crate::gui::dialogs::{Augment, Modifier, Phrase, QuickRoll};
use crate::gui::document::Document;
use crate::gui::goals;
use crate::gui::theme::{self, palette};
use crate::gui::widgets;
use crate::notation::copies_on_side;
use crate::report::card::{Topic, title};
use crate::report::idiom::Idiom;
use crate::report::{glossary, moves, remedies};
use crate::rules::exchange::Bout;
use crate::rules::fighter::{Id, Presence, Side};
use crate::rules::moves::MoveKind;
use crate::sheet::Sheet;
use crate::words::{capitalised, plural};

/// The most moves that a card's button lists in its menu.
const MOST_OPTIONS: usize = 60;
/// The most groups that copies can be split into from the menu, other than one group for each copy.
const MOST_GROUPS: u16 = 8;

/// Draws a menu item that sends `input`, but only if the encounter would accept that input.
pub fn item(ui: &mut Ui, state: &State, label: &str, input: Input, out: &mut Commands) {
    if state.play(input.clone()).is_ok() {
        out.on(&ui.button(label), input);
    }
}

/// Shows a note in a menu, wrapping its text.
pub fn note(ui: &mut Ui, text: &str) {
    let galley =
        ui.painter().layout(capitalised(text), theme::regular(theme::SMALL), palette(ui).quiet, theme::COLUMN_WIDTH);
    egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 3)).show(ui, |ui| ui.label(galley));
}

/// Draws a menu item. Any lines after the first describe its outcome, and are shown in quieter text.
fn option_ui(ui: &mut Ui, label: &str) -> Response {
    let Some(end) = label.find('\n') else { return ui.button(label) };
    let mut text = LayoutJob::default();
    let colours = palette(ui);
    text.append(&label[..end], 0.0, TextFormat::simple(theme::regular(theme::BODY), colours.text));
    text.append(&label[end..], 0.0, TextFormat::simple(theme::regular(theme::SMALL), colours.quiet));
    ui.add_space(theme::GAP_S);
    ui.button(text)
}

/// Draws the `items` that the encounter would accept or, if there are none, the reason why not.
fn options(ui: &mut Ui, state: &State, items: impl Iterator<Item = (String, Input)>, out: &mut Commands) {
    let mut is_empty = true;
    let mut obstacle = None;
    for (label, input) in items.take(MOST_OPTIONS) {
        match state.play(input.clone()) {
            Ok(_) => {
                is_empty = false;
                out.on(&option_ui(ui, &label), input)
            }
            Err(cause) => obstacle = obstacle.or(Some(cause)),
        }
    }
    if is_empty {
        note(ui, &obstacle.map_or("Nobody can, just now.".into(), |cause| format!("Not now: {cause}.")));
    }
}

/// The menu behind a card's button for a kind of move.
pub fn button_menu_ui(ui: &mut Ui, state: &State, who: Id, kind: MoveKind, out: &mut Commands) {
    let (remark, offers) = match kind {
        MoveKind::Heal | MoveKind::Assist | MoveKind::Lend | MoveKind::Finish => {
            (Topic::of_move(kind).map(|topic| glossary::explain(state, who, topic)), moves::on(state, who, kind))
        }
        MoveKind::Stance => (moves::without_a_stance(state, who), moves::by(state, who, kind)),
        _ => (None, moves::by(state, who, kind)),
    };
    if let Some(remark) = remark {
        note(ui, &remark);
    }
    options(ui, state, offers.into_iter(), out);
}

/// Draws a submenu of the moves of one kind that `who` can make, if they can make any.
fn moves_submenu(ui: &mut Ui, state: &State, who: Id, kind: MoveKind, out: &mut Commands) {
    let label = match kind {
        MoveKind::Raise => "Raise the risk".into(),
        MoveKind::Target => "Attack someone else".into(),
        MoveKind::Heal | MoveKind::Assist | MoveKind::Lend => {
            capitalised(state.help_word(state.rules.words().healing()))
        }
        _ => moves::button_word(state, kind).to_owned(),
    };
    submenu(ui, state, &label, moves::by(state, who, kind).into_iter(), out);
}

/// Draws the submenu of what `who` may declare before a roll, such as a stance or a wager, if the rules have any such
/// thing.
pub fn submenu_of_declarations(ui: &mut Ui, state: &State, who: Id, out: &mut Commands) {
    if let Some(kind) = state.rules.declaration() {
        moves_submenu(ui, state, who, kind, out);
    }
}

/// Lists `who`'s rated abilities, each with a label such as "Spear Good".
fn abilities(state: &State, who: Id) -> impl Iterator<Item = (String, AbilityRef)> {
    let rated = state
        .sheet(who)
        .abilities
        .iter()
        .filter_map(|ability| Some((ability, ability.rating.on(state.rules.scale())?)));
    rated.map(move |(ability, rating)| {
        (format!("{} {}", ability.name, state.rules.written(rating)), AbilityRef(who, ability.name.clone()))
    })
}

/// Draws a submenu, but only if the encounter would accept the first of its inputs.
fn submenu(ui: &mut Ui, state: &State, label: &str, items: impl Iterator<Item = (String, Input)>, out: &mut Commands) {
    let mut items = items.peekable();
    if items.peek().is_some_and(|(_, input)| state.play(input.clone()).is_ok()) {
        ui.menu_button(label, |ui| {
            widgets::scrolling(ui, |ui| items.for_each(|(label, input)| out.on(&option_ui(ui, &label), input)))
        });
    }
}

/// Draws the whole menu for the character `who`.
pub fn menu_ui(ui: &mut Ui, doc: &Document, who: Id, out: &mut Commands) {
    let state = doc.state();
    if ui.button("Open the sheet").clicked() {
        out.open_sheet(who);
    }
    turn_ui(ui, doc, who, out);
    let has_augments = state.rules.facts().is_some_and(|facts| facts.augments.is_some());
    if has_augments && state.stands(who) && !state.is_over() && ui.button("Augment…").clicked() {
        out.dialog(Augment::new(who));
    }

    if let Ok(point) = remedies::point(doc.encounter(), who) {
        out.on(
            &ui.button(format!("Spend a {} on their last roll", crate::report::phrases::point_name(&state.rules)))
                .on_hover_text(point.outcome),
            Order::Amend(Amendment::Point(who)),
        );
    }
    let trial_setback = Amendment::Setback { who, name: String::new(), amount: 0 };
    if doc.encounter().amend(&trial_setback).is_ok()
        && ui.button(format!("Swap the {} for a setback…", Idiom::of(&state.rules).wound)).clicked()
    {
        out.dialog(Modifier::setback(who));
    }
    if state.rules.has(MoveKind::Modify) && ui.button("Add a modifier…").clicked() {
        out.dialog(Modifier::new(who));
    }
    if state.rules.has(MoveKind::Bane) && ui.button("Give a bane…").clicked() {
        out.dialog(Phrase::bane(who));
    }
    ui.separator();
    if state.rules.has(MoveKind::SetGoal) && !state.is_out(who) {
        ui.menu_button("Role", |ui| goals::roles_menu_ui(ui, state, &[who], out));
    }
    groups_ui(ui, state, who, out);
    let group: Vec<Id> = [who].into_iter().chain(state.group(who)).collect();
    if !state.is_out(who) {
        exits_ui(ui, state, who, &group, out);
    }
    let other_sides = (0..state.sides.len() as u8).map(Side).filter(|&side| side != state.part(who).side);
    let moves = other_sides
        .map(|side| (format!("To {}", state.side_in_words(side)), Input::ChangeSides { who: group.clone(), side }));
    submenu(ui, state, "Change sides", moves, out);
    let entrance = if state.presence(who) == Presence::Expected { "Bring in now" } else { "Return" };
    item(ui, state, entrance, Input::Return(vec![who]), out);
    hiding_ui(ui, state, &group, out);
    item(ui, state, "Stand back up", Input::Set(who, Ruling::Up), out);
    item(ui, state, &format!("Rule as {}", state.rules.words().out()), Input::Set(who, Ruling::Out), out);
    item(ui, state, "Remove from the encounter", Input::Leave(group, Exit::Remove), out);
}

/// Draws the Yield and Flee submenus. Each lists who could leave: the `group` that `who` leads, `who` alone, all the
/// copies of their sheet, or their whole side.
fn exits_ui(ui: &mut Ui, state: &State, who: Id, group: &[Id], out: &mut Commands) {
    let side = state.part(who).side;
    let copies = copies_on_side(state, who);
    let whole_side: Vec<Id> = state.ids().filter(|&id| state.part(id).side == side).collect();
    let mut leavers = vec![(title(state, who), group.to_vec())];
    if group.len() > 1 {
        leavers.push((format!("Only {}", state.label(who)), vec![who]));
    }
    if copies.len() > group.len() {
        leavers.push((format!("All {}", plural(state.sheet(who).base_name())), copies));
    }
    if whole_side.len() > group.len() {
        leavers.push((format!("All of {}", state.side_in_words(side)), whole_side));
    }
    for (verb, exit) in [("Yield", Exit::Yield), ("Flee", Exit::Flee)] {
        let items = leavers.iter().map(|(label, ids)| (label.clone(), Input::Leave(ids.clone(), exit)));
        submenu(ui, state, verb, items, out);
    }
}

/// Draws the items for what a fighter can do with their round, other than attack their present target.
pub fn action_ui(ui: &mut Ui, state: &State, who: Id, out: &mut Commands) {
    let Some(facts) = state.rules.facts().filter(|_| state.stands(who) && !state.is_over()) else { return };
    moves_submenu(ui, state, who, MoveKind::Target, out);
    goals::guard_menu_ui(ui, state, &[who], out);
    moves_submenu(ui, state, who, facts.aid, out);
    moves_submenu(ui, state, who, MoveKind::Finish, out);
    for (label, pass) in moves::by(state, who, MoveKind::Pass) {
        out.on(&ui.button(label).on_hover_text("They give up this round's attack."), pass);
        if ui
            .button("Roll for something else…")
            .on_hover_text("A taunt, a shove or a rope cut, in place of the attack.")
            .clicked()
        {
            out.dialog(QuickRoll::as_action(state, who));
        }
    }
}

/// Draws the menu of one exchange, which lists what each of its attackers could do instead.
pub fn exchange_menu_ui(ui: &mut Ui, state: &State, bout: Bout, out: &mut Commands) {
    let mut attackers: Vec<Id> = (0..2).filter(|&place| bout.attacks(place)).map(|place| bout.pair[place]).collect();
    // The players' attacker comes first, and so has their items directly in the menu.
    attackers.sort_by_key(|&id| state.part(id).side != state.players);
    for (place, who) in attackers.into_iter().enumerate() {
        if place == 0 {
            widgets::caption(ui, format!("{} could instead:", title(state, who)));
            action_ui(ui, state, who, out);
        } else {
            ui.separator();
            ui.menu_button(format!("{} could instead", title(state, who)), |ui| action_ui(ui, state, who, out));
        }
    }
}

/// Draws the first part of a character's menu, which has the moves that they can make in play.
fn turn_ui(ui: &mut Ui, doc: &Document, who: Id, out: &mut Commands) {
    let state = doc.state();
    let sheet = doc.state().sheet(who);
    action_ui(ui, state, who, out);
    submenu_of_declarations(ui, state, who, out);
    let unused = abilities(state, who)
        .filter(|(_, AbilityRef(_, name))| sheet.ability().is_some_and(|in_use| in_use.name != *name));
    submenu(ui, state, "Use another ability", unused.map(|(label, using)| (label, Input::Use(using))), out);
    let augment = |&amount: &i16| {
        (
            format!("+{amount} for the sequence"),
            Input::Modify { who: vec![who], name: "augment".into(), amount, lasts: Lasts::Fight },
        )
    };
    if let Some(facts) = state.rules.facts()
        && state.stands(who)
    {
        submenu(ui, state, "Augment", facts.dice.plain_augments().iter().map(augment), out);
    }
    if state.rules.has(MoveKind::Heal) && state.presence(who) == Presence::Down && !state.is_over() {
        ui.menu_button(moves::button_word(state, MoveKind::Heal), |ui| {
            button_menu_ui(ui, state, who, MoveKind::Heal, out)
        });
        ui.menu_button("Finish off", |ui| button_menu_ui(ui, state, who, MoveKind::Finish, out));
    }
    if state.challenger() != Some(who) {
        item(ui, state, "Take the lead", Input::Lead(who), out);
    }
    banes_ui(ui, state, who, out);
    promotions_ui(ui, state, who, out);
}

/// Draws the items that trade between boons, which are successes on the dice, and banes, which are lasting
/// complications.
pub fn banes_ui(ui: &mut Ui, state: &State, who: Id, out: &mut Commands) {
    let banes = state.sheet(who).banes.iter().map(|bane| (bane.clone(), Input::Buy(who, Some(bane.clone()))));
    submenu(ui, state, "Buy off a bane", banes, out);
    item(ui, state, "Sell a boon for a bane", Input::Sell(who, None), out);
}

/// Draws the submenu that turns one of `leader`'s followers into a character who acts alone.
pub fn promotions_ui(ui: &mut Ui, state: &State, leader: Id, out: &mut Commands) {
    let remains = |&index: &usize| state.part(leader).follower(index, state.progress.round) != FollowerStatus::Lost;
    let promotion = |follower| {
        (capitalised(&state.lender_name(leader, &Lender::Follower(follower))), Input::Promote { leader, follower })
    };
    submenu(
        ui,
        state,
        "Promote a follower",
        (0..state.sheet(leader).followers.len()).filter(remains).map(promotion),
        out,
    );
}

/// Offers to hide all of `who` from the players, or to show them if the first is hidden.
pub fn hiding_ui(ui: &mut Ui, state: &State, who: &[Id], out: &mut Commands) {
    let is_hidden = who.first().is_some_and(|&first| state.sheet(first).hidden);
    let is_toggled = ui.button(if is_hidden { "Show to the players" } else { "Hide from the players" }).clicked();
    let is_revealed_by_acting =
        !is_hidden && state.rules.fight().is_some() && ui.button("Hide until they first act").clicked();
    if is_toggled || is_revealed_by_acting {
        let hidden = !is_hidden;
        let edit =
            |&id: &Id| Input::Edit(id, Sheet { hidden, is_revealed_by_acting, ..state.sheet(id).clone() }.into());
        out.send(Order::Arrange(who.iter().map(edit).collect()));
    }
}

/// Offers to split or merge the copies of `who`, before play or during it.
pub fn groups_ui(ui: &mut Ui, state: &State, who: Id, out: &mut Commands) {
    let here = |id: Id| state.presence(state.leader(id)) == state.presence(state.leader(who)) && !state.is_out(id);
    let leaders: Vec<Id> =
        copies_on_side(state, who).into_iter().filter(|&id| here(id)).map(|id| state.leader(id)).collect();
    let all: Vec<Id> = state.ids().filter(|&id| leaders.contains(&state.leader(id))).collect();
    let count = all.len() as u16;
    if count > 1 && state.rules.coins().is_none() {
        ui.menu_button(format!("Split or merge the {}", plural(state.sheet(who).base_name())), |ui| {
            for groups in (1..=(count / 2).min(MOST_GROUPS)).chain([count]) {
                let label = match groups {
                    1 => "As one group".into(),
                    _ if groups == count => "Each alone".into(),
                    _ => format!("In {groups} groups"),
                };
                out.on(
                    &ui.button(label),
                    Command::arrange(Input::Regroup { who: all.clone(), sizes: even_group_sizes(count, groups) }),
                );
            }
        });
    }
}
