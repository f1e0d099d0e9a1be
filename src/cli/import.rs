//! `riposte import`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{Outcome, print};
use crate::limits::PASTE_MIB;
use crate::notation::cast;
use crate::notation::statblock::{self, Reading};
use crate::rules::{Preset, Rules};
use crate::sheet::Conflict;
use crate::store::roster::{EntryKind, Roster, RosterFile};
use crate::store::{DataFolder, disk, text};
use crate::words::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// Stat blocks as text, Markdown, CSV or a Foundry VTT actor, or - for standard input
    text: PathBuf,
    /// The rules that the sheets are meant for
    #[arg(long, value_name = "PRESET", default_value = "ride")]
    rules: Preset,
    /// Print the sheets as JSON
    #[arg(long)]
    json: bool,
    /// Add the sheets to the roster too, as characters unless another kind is given
    #[arg(long, value_name = "KIND", num_args = 0..=1, require_equals = true, default_missing_value = "character")]
    #[arg(value_parser = EntryKind::ALL.map(EntryKind::name), ignore_case = true)]
    roster: Option<String>,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let piped = arguments.text == Path::new("-");
    let source = if piped { Path::new("standard input") } else { &arguments.text };
    let bytes = if piped {
        disk::read_limited(std::io::stdin().lock(), PASTE_MIB).map_err(|cause| cause.of(source))?
    } else {
        disk::read_at_most(source, PASTE_MIB)?
    };
    let rules = Rules::new(arguments.rules);
    let text = text::decode(&bytes).map_err(|cause| cause.of(source))?;
    let readings = statblock::read(&text, &rules).map_err(|cause| refusal!("{}: {cause}", source.display()))?;
    for why_unplayable in readings.iter().filter_map(|reading| reading.why_unplayable(rules.scale())) {
        super::warn(&why_unplayable);
    }
    if let Some(name) = &arguments.roster
        && let Some(kind) = EntryKind::ALL.into_iter().find(|kind| name.eq_ignore_ascii_case(kind.name()))
    {
        if let Some(unsure) = readings.iter().find(|reading| reading.lacks_an_ability_to_use) {
            refuse!(
                "every rating of {} is on a marked line, so nothing was added; write one plainly, \
                 or paste the text in the window",
                unsure.copies.sheet.name
            );
        }
        let add = |roster: &mut Roster| -> crate::refusal::Result<()> {
            for reading in &readings {
                roster.add(kind, &[], reading.copies.sheet.clone())?;
            }
            Ok(())
        };
        RosterFile::open(DataFolder::find()).change(add)?;
        eprintln!("Added {} to the roster.", counted(readings.len(), kind.name()));
    }
    print(&if arguments.json {
        format!("{:#}", readings.iter().map(|reading| as_json(reading, &rules)).collect::<Value>())
    } else {
        readings.iter().map(|reading| as_text(reading, &rules)).collect::<Vec<_>>().join("\n\n")
    });
    Ok(())
}

fn as_json(reading: &Reading, rules: &Rules) -> Value {
    let sheet = &reading.copies.sheet;
    let scale = reading.scale;
    let abilities =
        sheet.abilities.iter().map(|ability| json!({"name": ability.name, "rating": ability.rating.number(scale)}));
    let names_in = |section: &str| {
        sheet
            .abilities
            .iter()
            .filter(|ability| ability.section == section)
            .map(|ability| &*ability.name)
            .collect::<Value>()
    };
    let sections = sheet
        .all_sections()
        .into_iter()
        .map(|section| json!({"name": section.title(), "items": names_in(&section.name)}));
    let followers =
        sheet.followers.iter().map(|follower| json!({"name": follower.name, "rating": follower.rating.number(scale)}));
    let weapons = sheet
        .weapons
        .iter()
        .map(|weapon| json!({"name": weapon.name, "edge": weapon.edge.on(scale), "ability": weapon.ability}));
    let guesses = reading.guesses.iter().map(|guess| {
        let choices: Vec<&str> = guess.choices.iter().map(|(label, _)| label.as_str()).collect();
        let taken = if reading.is_open(guess) { None } else { choices.get(guess.chosen) };
        json!({"line": guess.line, "why": guess.why, "taken": taken, "choices": choices})
    });
    json!({
        "name": sheet.name,
        "count": reading.copies.count.unwrap_or(1),
        "abilities": abilities.collect::<Value>(),
        "in_use": sheet.ability().filter(|_| !reading.lacks_an_ability_to_use).map(|ability| &ability.name),
        "edge": sheet.edge(scale),
        "armour": sheet.total_armour(scale, Conflict::Fight),
        "sections": sections.collect::<Value>(),
        "followers": followers.collect::<Value>(),
        "weapons": weapons.collect::<Value>(),
        "description": sheet.description,
        "traits": cast::trait_items(sheet, rules),
        "notes": sheet.notes,
        "guesses": guesses.collect::<Value>(),
    })
}

fn as_text(reading: &Reading, rules: &Rules) -> String {
    let sheet = &reading.copies.sheet;
    let mut lines = vec![reading.copies.count.map_or(sheet.name.clone(), |count| format!("{count} {}", sheet.name))];
    for section in sheet.all_sections() {
        let has_heading = !section.name.is_empty();
        if has_heading {
            lines.push(format!("  {}:", section.name));
        }
        for (index, ability) in
            sheet.abilities.iter().enumerate().filter(|(_, ability)| ability.section == section.name)
        {
            let indent = "  ".repeat(1 + usize::from(has_heading) + usize::from(ability.is_under));
            let rated = format!("{} {}", ability.name, String::from(ability.rating));
            let is_in_use = index == sheet.in_use && !reading.lacks_an_ability_to_use;
            lines.push(format!("{indent}{}{}", rated.trim_end(), if is_in_use { " (in use)" } else { "" }));
        }
    }
    lines.extend(sheet.description.lines().map(|line| format!("  description: {line}")));
    lines.extend(cast::trait_items(sheet, rules).iter().map(|item| format!("  {item}")));
    lines.extend(sheet.notes.lines().map(|note| format!("  note: {note}")));
    lines.extend(reading.guesses.iter().map(|guess| format!("  guess, line {}: {}", guess.line, guess.why)));
    lines.join("\n")
}
