//! A page for running a prepared encounter with a pencil: the sheets, a grid for the rounds, and the rules' tables.

use super::html::{around, element, frame, paragraphs, section};
use crate::encounter::{Encounter, State};
use crate::odds::Analysis;
use crate::report::account::{Account, tables};
use crate::report::card::Card;
use crate::report::safe_text::escaped;
use crate::report::systems;
use crate::rules::fighter::{Id, Presence};
use crate::rules::options::{Setting, ValueKind};
use crate::rules::{Rules, Shape};
use crate::sheet::Ability;
use crate::sheet::Conflict;
use crate::words::capitalised;

const ROUNDS: u32 = 10;

pub fn page(account: &Account, encounter: &Encounter, analysis: Option<&Analysis>) -> String {
    frame(
        account,
        "paper",
        &(table(encounter, analysis) + &section("rules", "Rules", &rules(&encounter.state().rules))),
    )
}

/// The body of the page without the rules: the notes, the opening odds, the sheets and the grid of rounds.
pub fn table(encounter: &Encounter, analysis: Option<&Analysis>) -> String {
    let (state, mut body) = (encounter.state(), paragraphs(&encounter.setup().notes));
    if let Some(opening) = analysis.and_then(|analysis| analysis.points.first()) {
        let sides = opening.win.iter().zip(0..).map(|(&chance, side)| {
            format!("{} {}", state.side_name(crate::rules::fighter::Side(side)), crate::words::percent(chance))
        });
        body += &element("p", &format!("Win chance at the start: {}.", sides.collect::<Vec<_>>().join(", ")));
    }
    let cast = state.listed();
    let troops: Vec<&[Id]> = cast.chunk_by(|&one, &next| tables::are_alike(state, one, next)).collect();
    for side in troops.chunk_by(|one, next| state.part(one[0]).side == state.part(next[0]).side) {
        let sheets: String = side.iter().map(|copies| sheet(state, copies)).collect();
        body +=
            &section("side", &state.side_name(state.part(side[0][0]).side), &around("div class=\"sheets\"", &sheets));
    }
    body + &section("rounds", &capitalised(&crate::words::plural(state.rules.round_word())), &rounds(state))
}

fn rolls(state: &State, id: Id) -> bool {
    !matches!(state.presence(id), Presence::Following(_))
}

/// A named row of boxes, the first `ticked` of them crossed.
pub fn boxes(name: &str, count: usize, ticked: usize) -> String {
    let boxes: String = (0..count).map(|place| if place < ticked { "<i>×</i>" } else { "<i></i>" }).collect();
    if count == 0 { boxes } else { around("span class=\"boxes\"", &format!("{} {boxes}", escaped(name))) + " " }
}

/// One sheet for a run of copies, with a line of boxes for each.
fn sheet(state: &State, copies: &[Id]) -> String {
    let (sheet, scale) = (state.sheet(copies[0]), state.rules.scale());
    let ability = |(index, ability): (usize, &Ability)| match state.rules.coins() {
        Some(coins) => {
            let name = format!("{} ({})", ability.name, coins.relevance(sheet, ability).name());
            boxes(&name, ability.boxes().into(), ability.ticked.into())
        }
        None => {
            element(if index == sheet.in_use { "b" } else { "span" }, &crate::report::phrases::ability(ability, scale))
        }
    };
    let abilities: Vec<String> = sheet.abilities.iter().enumerate().map(ability).collect();
    let mut html = element("h3", &tables::copies_name(state, copies));
    html += &around("p", &abilities.join(if state.rules.coins().is_some() { "" } else { ", " }));
    html += &paragraphs(&tables::traits(state, copies[0]).join(", "));
    for &id in copies.iter().filter(|&&id| rolls(state, id)) {
        let name = if copies.len() > 1 { element("b", &state.label(id)) + " " } else { String::new() };
        html += &around("p class=\"track\"", &(name + &track(state, id)));
    }
    html += &around("div class=\"faint\"", &paragraphs(&sheet.notes));
    let is_wide = copies.len() > 1 && !sheet.traits.minion;
    around(if is_wide { "article class=\"wide\"" } else { "article" }, &html) + "\n"
}

fn track(state: &State, id: Id) -> String {
    let (card, sheet) = (Card::of(state, id), state.sheet(id));
    let mut html = String::new();
    match state.rules.shape() {
        Shape::Fight(_) => {
            for row in card.track.iter().filter(|_| !sheet.traits.minion) {
                html += &boxes(&capitalised(&row.name), row.boxes.into(), row.ticked.into());
            }
            html.extend(
                card.chips
                    .iter()
                    .filter(|chip| chip.topic == systems::Topic::Held)
                    .map(|chip| element("b", &chip.text) + " "),
            );
            html += &boxes(&capitalised(state.rules.words().out()), 1, 0);
            html += &boxes(
                if state.group(id).next().is_some() { "With them" } else { "Followers" },
                state.followers_of(id).count(),
                0,
            );
        }
        Shape::Challenge(_) | Shape::Race(_) => html += &boxes("Banes", sheet.banes.len() + 4, sheet.banes.len()),
        Shape::Coins(_) if state.side_leader(state.part(id).side) == Some(id) => {
            html += &boxes("Coins", state.progress.coins().left(state.part(id).side) as usize, 0);
        }
        Shape::Coins(_) => {}
    }
    html + &boxes("Points", if state.rules.has_boons() { 0 } else { sheet.points.into() }, 0)
}

/// A grid with a row for each character who rolls and a column for each round. Rounds before an arrival are shaded.
fn rounds(state: &State) -> String {
    let hint = systems::of(&state.rules).pencil_hint();
    let heads: String = (1..=ROUNDS).map(|round| element("th", &round.to_string())).collect();
    let row = |id: Id| {
        let (card, part) = (Card::of(state, id), state.part(id));
        let target = part.condition().target.map(|target| format!("against {}", state.label(target)));
        let about: Vec<String> =
            Some(card.rating).filter(|rating| !rating.is_empty()).into_iter().chain(target).collect();
        let cell = |round| if round < u32::from(part.arrives) { "<td class=\"away\"></td>" } else { "<td></td>" };
        let name = element("b", &card.name) + &element("small", &about.join(", "));
        around("tr", &(around("td", &name) + &(1..=ROUNDS).map(cell).collect::<String>())) + "\n"
    };
    let rollers = state.listed().into_iter().filter(|&id| rolls(state, id));
    let rows: String = rollers.map(row).collect();
    let hint = element("p class=\"faint\"", &format!("In each box, note {hint}."));
    format!("{hint}<table><thead><tr><th></th>{heads}</tr></thead>\n<tbody>{rows}</tbody></table>\n")
}

pub fn rules(rules: &Rules) -> String {
    let rule = |setting: &Setting| {
        let title = escaped(setting.label) + " " + &element("small", &format!("({})", setting.provenance.name()));
        let help = element("p class=\"faint\"", setting.help);
        let ValueKind::Table(heads, _) = &setting.kind else {
            let value = if setting.value.is_empty() { "none" } else { &setting.value };
            return around("div", &(around("h3", &format!("{title}: {}", escaped(value))) + &help));
        };
        let is_wide = heads.len() > 4;
        let heads: String = heads.iter().map(|head| element("th", head)).collect();
        let cells: String = setting.value.split(',').map(|cell| element("td", cell)).collect();
        around(
            if is_wide { "div class=\"wide\"" } else { "div" },
            &format!("{}{help}<table><tr>{heads}</tr><tr>{cells}</tr></table>", around("h3", &title)),
        )
    };
    let mut settings = rules.credited_settings();
    // A fight's own words are on the sheets already.
    settings.retain(|setting| {
        !matches!(setting.kind, ValueKind::Words(_)) || rules.shipped_words() != Some(Conflict::Fight)
    });
    settings.sort_by_key(|setting| match setting.kind {
        ValueKind::Table(heads, _) => std::cmp::Reverse(heads.len()),
        _ => std::cmp::Reverse(0),
    });
    element("p", rules.preset().summary())
        + &around("div class=\"settings\"", &settings.iter().map(rule).collect::<String>())
}
