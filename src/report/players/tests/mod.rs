//! What the players are told, and what they are not.

mod leaks;
mod random_games;

use super::{PlayersView, Secrecy};
use crate::encounter::Encounter;
use crate::report::export::{self, Format, Style};
use crate::report::log::Audience;

fn view(encounter: &Encounter) -> PlayersView {
    PlayersView::of(encounter, &Secrecy::default(), &[])
}

fn for_players() -> Style {
    Style { audience: Audience::Players, ..Style::default() }
}

/// Every export format but PNG, which is slow to draw and is drawn from the SVG anyway.
fn text_formats() -> impl Iterator<Item = Format> {
    Format::ALL.into_iter().filter(|&format| format != Format::Png)
}

/// The players' view of an encounter and all their exports, as one text.
fn everything_shown(encounter: &Encounter) -> String {
    let export = |format| String::from_utf8(export::render(format, encounter, None, &for_players()).unwrap()).unwrap();
    format!("{:#?}{}", view(encounter), text_formats().map(export).collect::<String>())
}
