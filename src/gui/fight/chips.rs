//! The menu that opens when a chip on a fighter's card is clicked. A chip is a small label, such as a bonus or a wound.

use egui::Ui;

use super::actions;
use crate::encounter::correction::Amendment;
use crate::encounter::{FollowerStatus, Input, Lender, Order, Ruling, State};
use crate::gui::command::{Command, Commands};
use crate::gui::document::Document;
use crate::report::card::Topic;
use crate::report::idiom::Idiom;
use crate::report::phrases::bonus_word;
use crate::report::{glossary, moves, remedies};
use crate::rules::fighter::Id;
use crate::rules::system::Facts;
use crate::sheet::Wounds;
use crate::sheet::rating::ladder;

pub fn menu_ui(ui: &mut Ui, doc: &Document, who: Id, topic: Topic, out: &mut Commands) {
    let state = doc.state();
    let own_state = state.part(who).condition().own;
    actions::note(ui, &glossary::explain(state, who, topic));
    // Draws an item that makes `ruling`, if there is one and the encounter would accept it.
    let ruling_item = |ui: &mut Ui, label: &str, ruling: Option<Ruling>, out: &mut Commands| {
        let Some(ruling) = ruling else { return };
        let input = Input::Set(who, ruling);
        if state.play(input.clone()).is_ok() {
            out.on(&ui.button(label), Command::arrange(input));
        }
    };
    match topic {
        Topic::Held => {
            actions::submenu_of_declarations(ui, state, who, out);
            let held = own_state.held().unwrap_or(0);
            let mut amounts = vec![held + 1, held - 1];
            if held > 1 {
                amounts.push(0);
            }
            for to in amounts {
                ruling_item(ui, &format!("Set the {} to {to}", bonus_word(state)), Some(Ruling::Bonus(to)), out);
            }
        }
        Topic::Declaration => actions::submenu_of_declarations(ui, state, who, out),
        Topic::Risk => {
            actions::submenu_of_declarations(ui, state, who, out);
            let risk = own_state.risk().unwrap_or(0);
            for to in [risk + 1, risk - 1] {
                ruling_item(ui, &format!("Set the risk to {}", ladder(to)), Some(Ruling::Risk(to)), out);
            }
        }
        Topic::Points => {
            match remedies::point(doc.encounter(), who) {
                Ok(point) => {
                    out.on(&ui.button(format!("Spend one. {}", point.outcome)), Order::Amend(Amendment::Point(who)))
                }
                Err(_) if state.rules.coins().is_some() => {
                    actions::item(ui, state, "Spend one on this toss", Input::Point(who), out)
                }
                Err(cause) => actions::note(ui, &format!("Not now: {cause}.")),
            }
            ruling_item(ui, "Give one more", state.points(who).checked_add(1).map(Ruling::Points), out);
            ruling_item(ui, "Take one away", state.points(who).checked_sub(1).map(Ruling::Points), out);
        }
        Topic::Followers => {
            followers_ui(ui, state, who, out);
            actions::groups_ui(ui, state, who, out);
        }
        Topic::Wound(_) if let Some(Facts { aid, .. }) = state.rules.facts() => {
            ui.menu_button(moves::button_word(state, aid), |ui| actions::button_menu_ui(ui, state, who, aid, out));
            ruling_item(
                ui,
                &format!("Rule as {}", Idiom::of(&state.rules).unhurt),
                Some(Ruling::Wounds(Wounds::NONE)),
                out,
            );
        }
        Topic::Modifier(place) => {
            let lift = state.part(who).modifiers.get(place).map(|modifier| Input::Lift(who, modifier.name.clone()));
            if let Some(lift) = lift {
                actions::item(ui, state, "Lift it", lift, out);
            }
        }
        Topic::Role => crate::gui::goals::roles_menu_ui(ui, state, &[who], out),
        Topic::Hidden => actions::hiding_ui(ui, state, &[who], out),
        Topic::Bane => actions::banes_ui(ui, state, who, out),
        _ => {}
    }
    if ui.button("Change it on the sheet").clicked() {
        out.open_sheet(who);
    }
}

fn followers_ui(ui: &mut Ui, state: &State, who: Id, out: &mut Commands) {
    let status = |&index: &usize| state.part(who).follower(index, state.progress.round);
    let all = || 0..state.sheet(who).followers.len();
    let changes = [
        ("Lose", all().rfind(|index| status(index) == FollowerStatus::Present), FollowerStatus::Lost),
        ("Bring back", all().find(|index| status(index) != FollowerStatus::Present), FollowerStatus::Present),
    ];
    for (verb, index, to) in changes {
        let Some(index) = index else { continue };
        let label = format!("{verb} {}", state.lender_name(who, &Lender::Follower(index)));
        actions::item(ui, state, &label, Input::Set(who, Ruling::Follower(index, to)), out);
    }
    actions::promotions_ui(ui, state, who, out);
}
