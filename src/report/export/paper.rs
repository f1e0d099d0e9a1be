//! A page for running a prepared encounter with a pencil: the sheets, a grid for the rounds, and the rules' tables.

use maud::{Markup, html};

use super::html::{frame, paragraphs, section};
use crate::encounter::{Encounter, State};
use crate::odds::Analysis;
use crate::report::account::{Account, tables};
use crate::report::card::Card;
use crate::report::{phrases, systems};
use crate::rules::fighter::{Id, Presence};
use crate::rules::options::{Setting, ValueKind};
use crate::rules::{Rules, Shape};
use crate::sheet::Conflict;
use crate::words::{capitalised, plural};

/// How many rounds the printed grid has room for.
const ROUNDS: u32 = 10;
/// How many empty boxes a printed sheet has for new banes.
const SPARE_BANES: usize = 4;

pub fn page(account: &Account, encounter: &Encounter, analysis: Option<&Analysis>) -> String {
    let body = html! {
        (without_rules(encounter, analysis))
        (section("rules", "Rules", rules(&encounter.state().rules)))
    };
    frame(account, "paper", body)
}

/// The body of the page without the rules: the notes, the opening odds, the sheets and the grid of rounds.
pub fn without_rules(encounter: &Encounter, analysis: Option<&Analysis>) -> Markup {
    let state = encounter.state();
    let forecast = analysis.and_then(|analysis| analysis.forecast.as_ref());
    let cast = state.listed();
    let runs_of_copies: Vec<&[Id]> = cast.chunk_by(|&one, &next| tables::are_alike(state, one, next)).collect();
    let side_of = |copies: &[Id]| state.part(copies[0]).side;
    html! {
        (paragraphs(&encounter.setup().notes))
        @for standing in crate::report::goals::standings(state) { p { b { (standing) "." } } }
        @if let Some(forecast) = forecast { p { (crate::report::forecast::in_full(encounter.setup(), forecast)) } }
        @for side in runs_of_copies.chunk_by(|one, next| side_of(one) == side_of(next)) {
            (section("side", &state.side_name(side_of(side[0])), html! {
                div.sheets { @for copies in side { (sheet(state, copies)) "\n" } }
            }))
        }
        (section("rounds", &capitalised(&plural(state.rules.round_word())), rounds(state)))
    }
}

/// Whether a character rolls their own dice, as the members of someone else's group do not.
fn rolls_own_dice(state: &State, id: Id) -> bool {
    !matches!(state.presence(id), Presence::Following(_))
}

/// A named row of boxes, the first `ticked` of them crossed.
pub fn boxes(name: &str, count: usize, ticked: usize) -> Markup {
    html! {
        @if count > 0 {
            span.boxes { (name) " " @for place in 0..count { i { @if place < ticked { "×" } } } } " "
        }
    }
}

/// One sheet for a run of copies, with a line of boxes for each.
fn sheet(state: &State, copies: &[Id]) -> Markup {
    let sheet = state.sheet(copies[0]);
    let is_wide = copies.len() > 1 && !sheet.traits.minion;
    html! {
        article class=[is_wide.then_some("wide")] {
            h3 { (tables::copies_name(state, copies)) }
            p {
                @for (index, ability) in sheet.abilities.iter().enumerate() {
                    @if let Some(coins) = state.rules.coins() {
                        @let name = format!("{} ({})", ability.name, coins.relevance(sheet, ability).name());
                        (boxes(&name, ability.boxes().into(), ability.ticked.into()))
                    } @else {
                        @let text = phrases::ability(ability, &state.rules);
                        @if index > 0 { ", " }
                        @if index == sheet.in_use { b { (text) } } @else { span { (text) } }
                    }
                }
            }
            (paragraphs(&tables::traits(state, copies[0]).join(", ")))
            @for &id in copies.iter().filter(|&&id| rolls_own_dice(state, id)) {
                p.track {
                    @if copies.len() > 1 { b { (state.label(id)) } " " }
                    (track(state, id))
                }
            }
            div.faint { (paragraphs(&sheet.notes)) }
        }
    }
}

/// The boxes that the GM ticks for one character: wounds, followers, banes, coins or points, as the rules need.
fn track(state: &State, id: Id) -> Markup {
    let card = Card::of(state, id);
    let sheet = state.sheet(id);
    let side = state.part(id).side;
    let followers = if state.group(id).next().is_some() { "With them" } else { "Followers" };
    html! {
        @match state.rules.shape() {
            Shape::Fight(_) => {
                @for row in card.track.iter().filter(|_| !sheet.traits.minion) {
                    (boxes(&capitalised(&row.name), row.boxes.into(), row.ticked.into()))
                }
                @for chip in card.chips.iter().filter(|chip| chip.topic == systems::Topic::Held) {
                    b { (chip.text) } " "
                }
                (boxes(&capitalised(state.rules.words().out()), 1, 0))
                (boxes(followers, state.followers_of(id).count(), 0))
            }
            Shape::Challenge(_) | Shape::Race(_) => {
                (boxes("Banes", sheet.banes.len() + SPARE_BANES, sheet.banes.len()))
            }
            Shape::Coins(_) => {
                @if state.side_leader(side) == Some(id) {
                    (boxes("Coins", state.progress.coins().left(side) as usize, 0))
                }
            }
        }
        @if !state.rules.has_boons() { (boxes(&crate::report::phrases::points_title(&state.rules), sheet.points.into(), 0)) }
    }
}

/// A grid with a row for each character who rolls and a column for each round. Rounds before an arrival are shaded.
fn rounds(state: &State) -> Markup {
    let row = |id: Id| {
        let card = Card::of(state, id);
        let part = state.part(id);
        let target = part.condition().target.map(|target| format!("against {}", state.label(target)));
        let mut about: Vec<String> = Vec::new();
        if !card.rating.is_empty() {
            about.push(card.rating.clone());
        }
        about.extend(target);
        html! {
            tr {
                td { b { (card.name) } small { (about.join(", ")) } }
                @for round in 1..=ROUNDS { td class=[(round < part.arrives.into()).then_some("away")] {} }
            }
        }
    };
    html! {
        p.faint { "In each box, note " (systems::of(&state.rules).pencil_hint()) "." }
        table {
            thead { tr { th {} @for round in 1..=ROUNDS { th { (round) } } } }
            tbody { @for id in state.listed().into_iter().filter(|&id| rolls_own_dice(state, id)) { (row(id)) "\n" } }
        }
    }
}

fn rule(setting: &Setting) -> Markup {
    let title = html! { (setting.label) " " small { "(" (setting.provenance.name()) ")" } };
    let help = html! { p.faint { (setting.help) } };
    match &setting.kind {
        ValueKind::Table(heads, _) => html! {
            div class=[(heads.len() > 4).then_some("wide")] {
                h3 { (title) }
                (help)
                table {
                    tr { @for head in heads.iter() { th { (head) } } }
                    tr { @for cell in setting.value.split(',') { td { (cell) } } }
                }
            }
        },
        _ => html! {
            div { h3 { (title) ": " @if setting.value.is_empty() { "none" } @else { (setting.value) } } (help) }
        },
    }
}

pub fn rules(rules: &Rules) -> Markup {
    let mut settings = rules.credited_settings();
    // The usual words for a fight are left out, since the sheets already show them.
    settings.retain(|setting| {
        !matches!(setting.kind, ValueKind::Words(_)) || rules.shipped_words() != Some(Conflict::Fight)
    });
    // The tables come first, from the widest down.
    settings.sort_by_key(|setting| match setting.kind {
        ValueKind::Table(heads, _) => std::cmp::Reverse(heads.len()),
        _ => std::cmp::Reverse(0),
    });
    html! {
        p { (rules.preset().summary()) }
        div.settings { @for setting in &settings { (rule(setting)) } }
    }
}
