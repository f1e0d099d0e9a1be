//! Everything that one character can do, as a menu. It offers what the encounter would take, and nothing else.

use egui::text::LayoutJob;
use egui::{Response, TextFormat, Ui};

use crate::encounter::correction::Amendment;
use crate::encounter::{AbilityRef, Exit, FollowerStatus, Input, Lasts, Lender, Order, Ruling, State, deal};
use crate::gui::command::{Command, Commands};
use crate::gui::dialogs::{Augment, Modifier, Phrase};
use crate::gui::document::Document;
use crate::gui::theme::{self, palette};
use crate::gui::widgets;
use crate::notation::{kin, verbs};
use crate::report::card::{Topic, title};
use crate::report::phrases::in_idiom;
use crate::report::{glossary, moves, remedies};
use crate::rules::exchange::Declaration;
use crate::rules::fighter::{Id, Presence, Side};
use crate::rules::system::Help;
use crate::sheet::Sheet;
use crate::words::{capitalised, plural};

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
    let (mut text, colours) = (LayoutJob::default(), palette(ui));
    text.append(&label[..end], 0.0, TextFormat::simple(theme::regular(theme::BODY), colours.text));
    text.append(&label[end..], 0.0, TextFormat::simple(theme::regular(theme::SMALL), colours.quiet));
    ui.add_space(theme::GAP_S);
    ui.button(text)
}

/// Draws the `items` that the encounter would accept or, if there are none, the reason why not.
fn options(ui: &mut Ui, state: &State, items: impl Iterator<Item = (String, Input)>, out: &mut Commands) {
    const MOST: usize = 60;
    let (mut is_empty, mut obstacle) = (true, None);
    for (label, input) in items.take(MOST) {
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

pub fn declaring_ui(ui: &mut Ui, state: &State, who: Id, out: &mut Commands) {
    if let Some(text) = moves::without_a_stance(state, who) {
        note(ui, &text);
    }
    options(ui, state, moves::declarations(state, who).into_iter(), out);
}

pub fn submenu_of_declarations(ui: &mut Ui, state: &State, who: Id, out: &mut Commands) {
    let Some(kind) = state.rules.declaration() else { return };
    let label = if kind == Declaration::Raise { "Raise the risk" } else { moves::declaration_word(kind) };
    submenu(ui, state, label, moves::declarations(state, who).into_iter(), out);
}

/// Lists `who`'s rated abilities, each with a label such as "Spear Good".
fn abilities(state: &State, who: Id) -> impl Iterator<Item = (String, AbilityRef)> {
    let rated = state
        .sheet(who)
        .abilities
        .iter()
        .filter_map(|ability| Some((ability, ability.rating.on(state.rules.scale())?)));
    rated.map(move |(ability, rating)| (format!("{} {rating}", ability.name), AbilityRef(who, ability.name.clone())))
}

/// Lists the fighters still standing on `who`'s side or, if `are_allies` is false, on the other sides.
fn standing(state: &State, who: Id, are_allies: bool) -> impl Iterator<Item = Id> {
    let is_ally = move |id| state.part(id).side == state.part(who).side;
    state.listed().into_iter().filter(move |&id| state.stands(id) && is_ally(id) == are_allies)
}

pub fn healers_ui(ui: &mut Ui, state: &State, patient: Id, out: &mut Commands) {
    note(ui, &glossary::explain(state, patient, Topic::Healing));
    options(ui, state, moves::helpers(state, patient), out);
}

pub fn finishers_ui(ui: &mut Ui, state: &State, fallen: Id, out: &mut Commands) {
    note(ui, &glossary::explain(state, fallen, Topic::Finishing));
    let blows =
        standing(state, fallen, false).map(|who| (format!("By {}", title(state, who)), Input::Finish { who, fallen }));
    options(ui, state, blows, out);
}

fn targets(state: &State, who: Id) -> impl Iterator<Item = (String, Input)> {
    let others = standing(state, who, false).filter(move |&foe| state.part(who).condition().target != Some(foe));
    others.map(move |foe| {
        let attacks = state.part(foe).condition().target.map(|target| format!(", who is on {}", title(state, target)));
        (title(state, foe) + &attacks.unwrap_or_default(), Input::Target { who, foe })
    })
}

pub fn targets_ui(ui: &mut Ui, state: &State, who: Id, out: &mut Commands) {
    options(ui, state, targets(state, who), out);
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

pub fn menu_ui(ui: &mut Ui, doc: &Document, who: Id, out: &mut Commands) {
    let (state, name) = (doc.state(), title(doc.state(), who));
    let suits = |verb| verbs::find(verb).is_some_and(|verb| verb.suits(&state.rules));
    if ui.button("Open the sheet").clicked() {
        out.open_sheet(who);
    }
    turn_ui(ui, doc, who, out);
    let augments = state.rules.features().is_some_and(|features| features.augments.is_some());
    if augments && state.stands(who) && !state.is_over() && ui.button("Augment…").clicked() {
        out.dialog(Augment::new(who));
    }

    if let Ok(point) = remedies::point(doc.encounter(), who) {
        out.on(
            &ui.button("Spend a point on the last exchange").on_hover_text(point.outcome),
            Order::Amend(Amendment::Point(who)),
        );
    }
    if doc.encounter().amend(&Amendment::Setback { who, name: String::new(), amount: 0 }).is_ok()
        && ui.button(in_idiom(&state.rules, "Swap the wound for a setback…")).clicked()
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
    let others = (0..state.sides.len() as u8).map(Side).filter(|&side| side != state.part(who).side);
    let moves = others
        .map(|side| (format!("To {}", state.side_in_words(side)), Input::ChangeSides { who: group.clone(), side }));
    submenu(ui, state, "Change sides", moves, out);
    let entrance = if state.presence(who) == Presence::Expected { "Bring in now" } else { "Return" };
    item(ui, state, entrance, Input::Return(vec![who]), out);
    hiding_ui(ui, state, &group, out);
    item(ui, state, "Stand back up", Input::Set(who, Ruling::Down(false)), out);
    item(ui, state, &format!("Rule as {}", state.rules.words().out()), Input::Set(who, Ruling::Down(true)), out);
    item(ui, state, "Remove from the encounter", Input::Leave(group, Exit::Remove), out);
}

fn turn_ui(ui: &mut Ui, doc: &Document, who: Id, out: &mut Commands) {
    let (state, sheet) = (doc.state(), doc.state().sheet(who));
    let side = state.part(who).side;
    submenu(ui, state, "Change target", targets(state, who), out);
    submenu_of_declarations(ui, state, who, out);
    let unused =
        abilities(state, who).filter(|(_, using)| sheet.ability().is_some_and(|ability| ability.name != using.1));
    submenu(ui, state, "Use another ability", unused.map(|(label, using)| (label, Input::Use(using))), out);
    let heals = state.rules.features().is_some_and(|features| features.help == Help::Healing);
    let is_patient = |&id: &Id| state.part(id).side == side && (!heals || state.fighter(id).is_wounded());
    let cures = state.listed().into_iter().filter(is_patient).flat_map(|ally| {
        moves::helps(state, who, ally).into_iter().map(move |(label, input)| (title(state, ally) + &label, input))
    });
    submenu(ui, state, &capitalised(state.help_word(state.rules.words().healing())), cures, out);
    let augment = |&amount: &i16| {
        (
            format!("+{amount} for one exchange"),
            Input::Modify { who: vec![who], name: "augment".into(), amount, lasts: Lasts::Exchange },
        )
    };
    let augments =
        state.rules.features().filter(|_| state.stands(who)).into_iter().flat_map(|features| features.plain_augments);
    submenu(ui, state, "Augment", augments.map(augment), out);
    let fallen =
        state.listed().into_iter().filter(|&id| state.part(id).side != side && state.presence(id) == Presence::Down);
    submenu(ui, state, "Finish", fallen.map(|fallen| (title(state, fallen), Input::Finish { who, fallen })), out);
    if heals && state.presence(who) == Presence::Down && !state.is_over() {
        ui.menu_button(moves::help_word(state), |ui| healers_ui(ui, state, who, out));
        ui.menu_button("Finish off", |ui| finishers_ui(ui, state, who, out));
    }
    if state.challenger() != Some(who) {
        item(ui, state, "Take the lead", Input::Lead(who), out);
    }
    banes_ui(ui, state, who, out);
    promotions_ui(ui, state, who, out);
}

pub fn banes_ui(ui: &mut Ui, state: &State, who: Id, out: &mut Commands) {
    let banes = state.sheet(who).banes.iter().map(|bane| (bane.clone(), Input::Buy(who, Some(bane.clone()))));
    submenu(ui, state, "Buy off a bane", banes, out);
    item(ui, state, "Sell a boon for a bane", Input::Sell(who, None), out);
}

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
    let mut offer = |label: &str, hidden: bool, is_revealed_by_acting: bool| {
        if ui.button(label).clicked() {
            let edit =
                |&id: &Id| Input::Edit(id, Sheet { hidden, is_revealed_by_acting, ..state.sheet(id).clone() }.into());
            out.send(Order::Arrange(who.iter().map(edit).collect()));
        }
    };
    if is_hidden {
        offer("Show to the players", false, false);
    } else {
        offer("Hide from the players", true, false);
        if state.rules.fight().is_some() {
            offer("Hide until they first act", true, true);
        }
    }
}

/// Offers to split or merge the copies of `who`, before play or during it.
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
