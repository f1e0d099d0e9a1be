//! Everything that one character can do, as a menu. It offers what the encounter would take, and nothing else.

use egui::text::LayoutJob;
use egui::{Response, TextFormat, Ui};

use crate::encounter::correction::Amendment;
use crate::encounter::{AbilityRef, Exit, FollowerStatus, Input, Lasts, Lender, Order, Ruling, State, deal};
use crate::gui::command::{Command, Commands};
use crate::gui::dialogs::{Augment, Modifier, Phrase, QuickRoll};
use crate::gui::document::Document;
use crate::gui::goals;
use crate::gui::theme::{self, palette};
use crate::gui::widgets;
use crate::notation::kin;
use crate::report::card::{Topic, title};
use crate::report::idiom::Idiom;
use crate::report::{glossary, moves, remedies};
use crate::rules::exchange::Bout;
use crate::rules::fighter::{Id, Presence, Side};
use crate::rules::moves::MoveKind;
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
    let mut text = LayoutJob::default();
    let colours = palette(ui);
    text.append(&label[..end], 0.0, TextFormat::simple(theme::regular(theme::BODY), colours.text));
    text.append(&label[end..], 0.0, TextFormat::simple(theme::regular(theme::SMALL), colours.quiet));
    ui.add_space(theme::GAP_S);
    ui.button(text)
}

/// Draws the `items` that the encounter would accept or, if there are none, the reason why not.
fn options(ui: &mut Ui, state: &State, items: impl Iterator<Item = (String, Input)>, out: &mut Commands) {
    const MOST: usize = 60;
    let mut is_empty = true;
    let mut obstacle = None;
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

pub fn menu_ui(ui: &mut Ui, doc: &Document, who: Id, out: &mut Commands) {
    let state = doc.state();
    let name = title(doc.state(), who);
    if ui.button("Open the sheet").clicked() {
        out.open_sheet(who);
    }
    turn_ui(ui, doc, who, out);
    let augments = state.rules.facts().is_some_and(|facts| facts.augments.is_some());
    if augments && state.stands(who) && !state.is_over() && ui.button("Augment…").clicked() {
        out.dialog(Augment::new(who));
    }

    if let Ok(point) = remedies::point(doc.encounter(), who) {
        out.on(
            &ui.button(format!("Spend a {} on their last roll", crate::report::phrases::point_name(&state.rules)))
                .on_hover_text(point.outcome),
            Order::Amend(Amendment::Point(who)),
        );
    }
    if doc.encounter().amend(&Amendment::Setback { who, name: String::new(), amount: 0 }).is_ok()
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
    item(ui, state, "Stand back up", Input::Set(who, Ruling::Up), out);
    item(ui, state, &format!("Rule as {}", state.rules.words().out()), Input::Set(who, Ruling::Out), out);
    item(ui, state, "Remove from the encounter", Input::Leave(group, Exit::Remove), out);
}

/// What a fighter can do with their round, other than attack their present target.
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

/// The menu of one exchange: what each fighter who attacks in it could do instead.
pub fn exchange_menu_ui(ui: &mut Ui, state: &State, bout: Bout, out: &mut Commands) {
    let mut attackers: Vec<Id> = (0..2).filter(|&place| bout.attacks(place)).map(|place| bout.pair[place]).collect();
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

fn turn_ui(ui: &mut Ui, doc: &Document, who: Id, out: &mut Commands) {
    let state = doc.state();
    let sheet = doc.state().sheet(who);
    action_ui(ui, state, who, out);
    submenu_of_declarations(ui, state, who, out);
    let unused =
        abilities(state, who).filter(|(_, using)| sheet.ability().is_some_and(|ability| ability.name != using.1));
    submenu(ui, state, "Use another ability", unused.map(|(label, using)| (label, Input::Use(using))), out);
    let augment = |&amount: &i16| {
        (
            format!("+{amount} for the sequence"),
            Input::Modify { who: vec![who], name: "augment".into(), amount, lasts: Lasts::Fight },
        )
    };
    let augments =
        state.rules.facts().filter(|_| state.stands(who)).into_iter().flat_map(|facts| facts.dice.plain_augments());
    submenu(ui, state, "Augment", augments.map(augment), out);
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
