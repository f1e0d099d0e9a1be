//! Everything that one character can do, as a menu. It offers what the encounter would take, and nothing else.

use egui::Ui;

use crate::encounter::correction::Afterthought;
use crate::encounter::{Exit, Input, Order, Post, Ruling, State, Using, deal};
use crate::gui::change::Change;
use crate::gui::command::Out;
use crate::gui::desk::Desk;
use crate::gui::dialogs::{Augment, Modifier, Phrase};
use crate::gui::widgets;
use crate::notation::{kin, verbs};
use crate::report::card::title;
use crate::report::log::{self, Audience};
use crate::rules::fighter::{Id, Presence};
use crate::sheet::Sheet;
use crate::words::{capitalised, plural};

fn item(ui: &mut Ui, state: &State, label: &str, input: Input, out: &mut Out) {
    if state.play(input.clone()).is_ok() {
        out.on(&ui.button(label), input);
    }
}

/// A submenu, if the encounter would take the first of its inputs.
fn submenu(ui: &mut Ui, state: &State, label: &str, items: impl Iterator<Item = (String, Input)>, out: &mut Out) {
    let mut items = items.peekable();
    if items.peek().is_some_and(|(_, input)| state.play(input.clone()).is_ok()) {
        ui.menu_button(label, |ui| {
            widgets::scrolling(ui, |ui| items.for_each(|(label, input)| out.on(&ui.button(label), input)))
        });
    }
}

pub fn menu_ui(ui: &mut Ui, desk: &Desk, who: Id, out: &mut Out) {
    let (state, name) = (desk.state(), title(desk.state(), who));
    let suits = |verb| verbs::find(verb).is_some_and(|verb| verb.suits(&state.rules));
    if ui.button("Open the sheet").clicked() {
        out.open_sheet(who);
    }
    turn_ui(ui, desk, who, out);
    if suits("augment") && state.stands(who) && !state.is_over() && ui.button("Augment…").clicked() {
        out.dialog(Augment::new(who));
    }

    if let Ok(correction) = desk.encounter().amend(&Afterthought::Point(who)) {
        let button = ui.button("Spend a point on the last exchange").on_hover_ui(|ui| {
            if let Ok(rework) = desk.encounter().rework(&correction) {
                let open = rework.steps.iter().take_while(|step| step.after.clock.pending.is_some()).count();
                let steps = &rework.steps[..rework.steps.len().min(open + 1)];
                ui.label(format!("Then: {}", log::tell(&rework.state, steps, Audience::Gm).line(0..0, 0).text()));
            }
        });
        out.on(&button, Order::Amend(Afterthought::Point(who)));
    }
    if desk.encounter().amend(&Afterthought::Setback { who, name: String::new(), amount: 0 }).is_ok()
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
        parties.extend(
            Some(kin(state, who))
                .filter(|kin| kin.len() > group.len())
                .map(|kin| (format!("All {}", plural(state.sheet(who).kind().0)), kin)),
        );
        parties.extend(
            (side.len() > group.len())
                .then(|| (format!("All of {}", state.side_in_words(state.part(who).side)), side.clone())),
        );
        submenu(ui, state, verb, parties.into_iter().map(|(label, who)| (label, Input::Leave(who, exit))), out);
    }
    let entrance = if state.presence(who) == Presence::Expected { "Bring in now" } else { "Return" };
    item(ui, state, entrance, Input::Return(vec![who]), out);
    hiding_ui(ui, state, who, out);
    item(ui, state, "Stand back up", Input::Set(who, Ruling::Down(false)), out);
    item(ui, state, &format!("Rule as {}", state.rules.words().out()), Input::Set(who, Ruling::Down(true)), out);
    item(ui, state, "Remove from the encounter", Input::Leave(group, Exit::Remove), out);
}

fn turn_ui(ui: &mut Ui, desk: &Desk, who: Id, out: &mut Out) {
    let (state, sheet) = (desk.state(), desk.state().sheet(who));
    let (side, scale) = (state.part(who).side, state.rules.scale());
    let named = |id: Id| title(state, id);
    let foes = || state.listed().into_iter().filter(|&id| state.part(id).side != side);
    let abilities = || {
        let rated = sheet.abilities.iter().filter_map(|ability| Some((ability, ability.rating.on(scale)?)));
        rated.map(|(ability, rating)| (format!("{} {rating}", ability.name), Using(who, ability.name.clone())))
    };
    let others = foes().filter(|&foe| state.stands(foe) && state.part(who).now.target != Some(foe));
    submenu(ui, state, "Change target", others.map(|foe| (named(foe), Input::Target { who, foe })), out);
    submenu(
        ui,
        state,
        "Raise the risk",
        (1..=6).map(|by| (format!("By {by}, at −{by} to the roll"), Input::Raise(who, by))),
        out,
    );
    submenu(
        ui,
        state,
        "Push",
        (1..=state.part(who).now.bonus).map(|by| (format!("+{by} to the roll"), Input::Push(who, by))),
        out,
    );
    let unused = abilities().filter(|(_, using)| sheet.ability().is_some_and(|ability| ability.name != using.1));
    submenu(ui, state, "Use another ability", unused.map(|(label, using)| (label, Input::Use(using))), out);
    let patients: Vec<Id> = state
        .listed()
        .into_iter()
        .filter(|&id| state.part(id).side == side && state.fighter(id).is_wounded())
        .collect();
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
    submenu(
        ui,
        state,
        "Buy off a bane",
        sheet.banes.iter().map(|bane| (bane.clone(), Input::Buy(who, Some(bane.clone())))),
        out,
    );
    item(ui, state, "Sell a boon for a bane", Input::Sell(who, None), out);
    let followers = sheet
        .followers
        .iter()
        .enumerate()
        .filter(|(index, _)| state.part(who).follower(*index, state.clock.round) != Post::Lost);
    let label =
        |index: usize, name: &str| if name.is_empty() { format!("Follower {}", index + 1) } else { name.into() };
    submenu(
        ui,
        state,
        "Promote a follower",
        followers.map(|(follower, one)| (label(follower, &one.name), Input::Promote { leader: who, follower })),
        out,
    );
}

pub fn hiding_ui(ui: &mut Ui, state: &State, who: Id, out: &mut Out) {
    let sheet = state.sheet(who);
    if ui.button(if sheet.hidden { "Show to the players" } else { "Hide from the players" }).clicked() {
        out.send(Change::Sheet(who, Box::new(Sheet { hidden: !sheet.hidden, ..sheet.clone() })));
    }
}

/// Splitting and merging the copies of `who`, before play or during it.
pub fn groups_ui(ui: &mut Ui, state: &State, who: Id, out: &mut Out) {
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
                out.on(&ui.button(label), Change::Regroup(all.clone(), deal(count, groups)));
            }
        });
    }
}
