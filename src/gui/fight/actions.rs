//! Everything that one character can do, as a menu. It offers what the encounter would take, and nothing else.

use egui::Ui;

use crate::encounter::correction::Amendment;
use crate::encounter::{AbilityRef, Exit, FollowerStatus, Input, Order, Ruling, State, deal};
use crate::gui::command::{Command, Commands};
use crate::gui::dialogs::{Augment, Modifier, Phrase};
use crate::gui::document::Document;
use crate::gui::widgets;
use crate::notation::{kin, verbs};
use crate::report::card::title;
use crate::report::log::{self, Audience};
use crate::rules::exchange::Declaration;
use crate::rules::fighter::{Id, Presence};
use crate::sheet::Sheet;
use crate::words::{capitalised, plural};

fn item(ui: &mut Ui, state: &State, label: &str, input: Input, out: &mut Commands) {
    if state.play(input.clone()).is_ok() {
        out.on(&ui.button(label), input);
    }
}

/// A submenu, if the encounter would take the first of its inputs.
fn submenu(ui: &mut Ui, state: &State, label: &str, items: impl Iterator<Item = (String, Input)>, out: &mut Commands) {
    let mut items = items.peekable();
    if items.peek().is_some_and(|(_, input)| state.play(input.clone()).is_ok()) {
        ui.menu_button(label, |ui| {
            widgets::scrolling(ui, |ui| items.for_each(|(label, input)| out.on(&ui.button(label), input)))
        });
    }
}

pub fn menu_ui(ui: &mut Ui, doc: &Document, who: Id, out: &mut Commands) {
    let (state, name) = (doc.state(), title(doc.state(), who));
    let suits = |verb| verbs::find(verb).is_some_and(|verb| verb.suits(&state.rules));
    if ui.button("Open the sheet").clicked() {
        out.open_sheet(who);
    }
    turn_ui(ui, doc, who, out);
    if suits("augment") && state.stands(who) && !state.is_over() && ui.button("Augment…").clicked() {
        out.dialog(Augment::new(who));
    }

    if let Ok(correction) = doc.encounter().amend(&Amendment::Point(who)) {
        let button = ui.button("Spend a point on the last exchange").on_hover_ui(|ui| {
            if let Ok(replay) = doc.encounter().replay(&correction) {
                let open = replay.steps.iter().take_while(|step| step.after.progress.pending().is_some()).count();
                let steps = &replay.steps[..replay.steps.len().min(open + 1)];
                ui.label(format!("Then: {}", log::tell(&replay.state, steps, Audience::Gm).line(0..0, 0).text()));
            }
        });
        out.on(&button, Order::Amend(Amendment::Point(who)));
    }
    if doc.encounter().amend(&Amendment::Setback { who, name: String::new(), amount: 0 }).is_ok()
        && ui.button("Swap the wound for a setback…").clicked()
    {
        out.dialog(Modifier::setback(who));
    }
    if suits("mod") && ui.button("Add a modifier…").clicked() {
        out.dialog(Modifier::new(who));
    }
    if suits("bane") && ui.button("Give a bane…").clicked() {
        out.dialog(Phrase::bane(who));
    }
    ui.separator();
    groups_ui(ui, state, who, out);
    let group: Vec<Id> = [who].into_iter().chain(state.group(who)).collect();
    let side: Vec<Id> = state.ids().filter(|&id| state.part(id).side == state.part(who).side).collect();
    for (verb, exit) in [("Yield", Exit::Yield), ("Flee", Exit::Flee)].into_iter().filter(|_| !state.is_out(who)) {
        let mut parties = vec![(name.clone(), group.clone())];
        parties.extend((group.len() > 1).then(|| (format!("Only {}", state.label(who)), vec![who])));
        let kin = kin(state, who);
        parties.extend((kin.len() > group.len()).then(|| (format!("All {}", plural(state.sheet(who).kind().0)), kin)));
        let whole_side = format!("All of {}", state.side_in_words(state.part(who).side));
        parties.extend((side.len() > group.len()).then(|| (whole_side, side.clone())));
        submenu(ui, state, verb, parties.into_iter().map(|(label, who)| (label, Input::Leave(who, exit))), out);
    }
    let entrance = if state.presence(who) == Presence::Expected { "Bring in now" } else { "Return" };
    item(ui, state, entrance, Input::Return(vec![who]), out);
    hiding_ui(ui, state, who, out);
    item(ui, state, "Stand back up", Input::Set(who, Ruling::Down(false)), out);
    item(ui, state, &format!("Rule as {}", state.rules.words().out()), Input::Set(who, Ruling::Down(true)), out);
    item(ui, state, "Remove from the encounter", Input::Leave(group, Exit::Remove), out);
}

fn turn_ui(ui: &mut Ui, doc: &Document, who: Id, out: &mut Commands) {
    let (state, sheet) = (doc.state(), doc.state().sheet(who));
    let (side, scale) = (state.part(who).side, state.rules.scale());
    let named = |id: Id| title(state, id);
    let foes = || state.listed().into_iter().filter(|&id| state.part(id).side != side);
    let abilities = || {
        let rated = sheet.abilities.iter().filter_map(|ability| Some((ability, ability.rating.on(scale)?)));
        rated.map(|(ability, rating)| (format!("{} {rating}", ability.name), AbilityRef(who, ability.name.clone())))
    };
    let others = foes().filter(|&foe| state.stands(foe) && state.part(who).condition().target != Some(foe));
    submenu(ui, state, "Change target", others.map(|foe| (named(foe), Input::Target { who, foe })), out);
    let raises =
        (1..=6).map(|by| (format!("By {by}, at −{by} to the roll"), Input::Declare(who, Declaration::Raise, by)));
    submenu(ui, state, "Raise the risk", raises, out);
    let pushes = (1..=state.part(who).condition().system.stake().bonus)
        .map(|by| (format!("+{by} to the roll"), Input::Declare(who, Declaration::Push, by)));
    submenu(ui, state, "Push", pushes, out);
    let unused = abilities().filter(|(_, using)| sheet.ability().is_some_and(|ability| ability.name != using.1));
    submenu(ui, state, "Use another ability", unused.map(|(label, using)| (label, Input::Use(using))), out);
    let is_patient = |&id: &Id| state.part(id).side == side && state.fighter(id).is_wounded();
    let patients: Vec<Id> = state.listed().into_iter().filter(is_patient).collect();
    let cures = patients.iter().flat_map(|&patient| {
        abilities()
            .map(move |(label, with)| (format!("{}, with {label}", named(patient)), Input::Heal { with, patient }))
    });
    submenu(ui, state, &capitalised(state.rules.words().healing()), cures, out);
    let fallen = foes().filter(|&id| state.fighter(id).is_down());
    submenu(ui, state, "Finish", fallen.map(|fallen| (named(fallen), Input::Finish { who, fallen })), out);
    if state.challenger() != Some(who) {
        item(ui, state, "Take the lead", Input::Lead(who), out);
    }
    let banes = sheet.banes.iter().map(|bane| (bane.clone(), Input::Buy(who, Some(bane.clone()))));
    submenu(ui, state, "Buy off a bane", banes, out);
    item(ui, state, "Sell a boon for a bane", Input::Sell(who, None), out);
    let remains = |index: usize| state.part(who).follower(index, state.progress.round) != FollowerStatus::Lost;
    let followers = sheet.followers.iter().enumerate().filter(|(index, _)| remains(*index));
    let label =
        |index: usize, name: &str| if name.is_empty() { format!("Follower {}", index + 1) } else { name.into() };
    let promotions =
        followers.map(|(follower, one)| (label(follower, &one.name), Input::Promote { leader: who, follower }));
    submenu(ui, state, "Promote a follower", promotions, out);
}

pub fn hiding_ui(ui: &mut Ui, state: &State, who: Id, out: &mut Commands) {
    let sheet = state.sheet(who);
    if ui.button(if sheet.hidden { "Show to the players" } else { "Hide from the players" }).clicked() {
        out.send(Command::arrange(Input::Edit(who, Sheet { hidden: !sheet.hidden, ..sheet.clone() }.into())));
    }
}

/// Splitting and merging the copies of `who`, before play or during it.
pub fn groups_ui(ui: &mut Ui, state: &State, who: Id, out: &mut Commands) {
    let here = |id: Id| state.presence(state.leader(id)) == state.presence(state.leader(who)) && !state.is_out(id);
    let leaders: Vec<Id> = kin(state, who).into_iter().filter(|&id| here(id)).map(|id| state.leader(id)).collect();
    let all: Vec<Id> = state.ids().filter(|&id| leaders.contains(&state.leader(id))).collect();
    let count = all.len() as u16;
    if count > 1 && state.rules.coins().is_none() {
        ui.menu_button(format!("Split or merge the {}", plural(state.sheet(who).kind().0)), |ui| {
            for groups in (1..=(count / 2).min(8)).chain([count]) {
                let label = match groups {
                    1 => "As one group".into(),
                    _ if groups == count => "Each alone".into(),
                    _ => format!("In {groups} groups"),
                };
                out.on(
                    &ui.button(label),
                    Command::arrange(Input::Regroup { who: all.clone(), sizes: deal(count, groups) }),
                );
            }
        });
    }
}
