//! Generous estimates of the bytes that an encounter takes in a file, so that play stops before it cannot be saved.
//! A property test holds them against real files.

use std::sync::Arc;

use super::{AbilityRef, Augment, Entrant, Event, Input, Lender, Modifier, Part, Setup, Step};
use crate::rules::Rules;
use crate::sheet::{Ability, Nature, Sheet};

/// A file may need ten bytes to escape a character.
fn of_text(text: &str) -> usize {
    let size = |letter: char| match letter {
        ' '..='~' => 2,
        _ if letter.is_alphabetic() && letter.escape_debug().len() == 1 => letter.len_utf8(),
        _ => 10,
    };
    8 + text.chars().map(size).sum::<usize>()
}

fn of_rules(rules: &Rules) -> usize {
    rules.settings().iter().map(|setting| 50 + of_text(&setting.value)).sum()
}

fn of_ability(ability: &Ability) -> usize {
    let affinity = if let Nature::Magic(affinity) = &ability.nature { of_text(affinity) } else { 0 };
    200 + of_text(&ability.name) + of_text(&ability.section) + affinity
}

/// The size of a sheet without its portrait, which a file holds only once.
fn of_sheet(sheet: &Sheet) -> usize {
    let abilities = sheet.abilities.iter().chain(sheet.followers.iter().flat_map(|one| &one.others)).map(of_ability);
    let followers = sheet.followers.iter().map(|follower| 140 + of_text(&follower.name) + of_text(&follower.ability));
    let weapons = sheet.weapons.iter().map(|weapon| 90 + of_text(&weapon.name) + of_text(&weapon.ability));
    let named = sheet.armour.iter().map(|piece| &piece.name).chain(sheet.sections.iter().map(|section| &section.name));
    let texts = sheet.banes.iter().chain(&sheet.effects).chain([
        &sheet.name,
        &sheet.description,
        &sheet.notes,
        &sheet.alias,
        &sheet.traits.boxes_name,
    ]);
    let lists = abilities.chain(followers).chain(weapons).chain(named.map(|name| 80 + of_text(name)));
    1010 + 12 * sheet.downgraded.len() + lists.chain(texts.map(|text| of_text(text))).sum::<usize>()
}

/// The size of a sheet's portrait, which is counted wherever a sheet may bring it into the encounter.
fn of_portrait(sheet: &Sheet) -> usize {
    sheet.portrait.as_ref().map_or(0, |portrait| 60 + portrait.bytes() * 4 / 3)
}

fn of_modifiers(modifiers: &[Modifier]) -> usize {
    modifiers.iter().map(|modifier| 90 + of_text(&modifier.name)).sum()
}

fn of_part(part: &Part) -> usize {
    300 + 35 * part.followers.len() + of_modifiers(&part.modifiers)
}

/// The size of these entrants, including their parts in the stored opening state.
fn of_entrants(cast: &[Entrant]) -> usize {
    cast.iter().map(|one| 500 + of_sheet(&one.sheet) + of_portrait(&one.sheet) + 2 * of_modifiers(&one.modifiers)).sum()
}

pub fn of_setup(setup: &Setup) -> usize {
    let texts = setup.sides.iter().chain([&setup.title, &setup.notes]).map(|text| 12 + of_text(text));
    let party = 30 * setup.party.as_ref().map_or(0, |party| party.heroes.len());
    // The revision takes about 25 bytes for each sitting, and this leaves room for some thousands.
    100_000 + party + of_rules(&setup.rules) + of_entrants(&setup.cast) + texts.sum::<usize>()
}

fn of_augment(augment: &Augment) -> usize {
    60 + if let Lender::Ability(AbilityRef(_, name)) = &augment.from { of_text(name) } else { 0 }
}

fn of_input(input: &Input) -> usize {
    match input {
        Input::Dice { faces, overrides, .. } => {
            6 * faces.len() + overrides.mitigation.iter().map(|claim| 35 * usize::from(claim.points)).sum::<usize>()
        }
        Input::Join(entrants) => of_entrants(entrants),
        Input::Edit(_, sheet) => of_sheet(sheet) + of_portrait(sheet),
        Input::Rules(rules) => of_rules(rules),
        Input::Regroup { who, .. } | Input::ChangeSides { who, .. } | Input::Leave(who, _) | Input::Return(who) => {
            40 * who.len()
        }
        Input::Modify { who, name, .. } => 40 * who.len() + of_text(name),
        Input::QuickRoll(roll, _) => roll.with.iter().map(|(using, _)| 30 + of_text(&using.1)).sum(),
        Input::Augment(augment) => of_augment(augment),
        Input::Use(AbilityRef(_, text))
        | Input::Heal { with: AbilityRef(_, text), .. }
        | Input::Tick(AbilityRef(_, text))
        | Input::Lift(_, text)
        | Input::Setback { name: text, .. }
        | Input::Effect(_, text)
        | Input::Note(text)
        | Input::Bane(_, text)
        | Input::Buy(_, Some(text))
        | Input::Sell(_, Some(text)) => of_text(text),
        _ => 0,
    }
}

fn of_event(event: &Event) -> usize {
    200 + match event {
        Event::Expires { name: text, .. }
        | Event::FollowerBenched { name: text, .. }
        | Event::FollowerLost { name: text, .. }
        | Event::Augments { ability: text, .. }
        | Event::Attempt { stage: text, .. }
        | Event::Passes { stage: text } => of_text(text),
        _ => 0,
    }
}

fn of_step(Step { input, events, after, .. }: &Step) -> usize {
    let sheets = after.sheets.iter().map(|(_, sheet)| of_sheet(sheet));
    let parts = after.parts.iter().map(|(_, part)| of_part(part));
    let rules = after.rules.iter().map(|rules| of_rules(rules));
    let augment = after.progress.augment_roll().into_iter().map(of_augment);
    400 + of_input(input)
        + events.iter().map(of_event).chain(sheets).chain(parts).chain(rules).chain(augment).sum::<usize>()
}

pub fn of_steps(steps: &[Arc<Step>]) -> usize {
    steps.iter().map(|step| of_step(step)).sum()
}
