//! `riposte import`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{Outcome, print};
use crate::notation::cast;
use crate::notation::statblock::{self, Reading};
use crate::rules::{Preset, Rules};
use crate::store::{disk, text};

#[derive(clap::Args)]
pub struct Arguments {
    /// A text file of stat blocks, or - for standard input
    text: PathBuf,
    /// The rules that the sheets are meant for
    #[arg(long, value_name = "PRESET", default_value = "ride")]
    rules: Preset,
    /// Print the sheets as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let piped = arguments.text == Path::new("-");
    let source = if piped { Path::new("standard input") } else { &arguments.text };
    let bytes = match piped {
        true => disk::read_limited(std::io::stdin().lock()).map_err(|cause| cause.of(source))?,
        false => disk::read(source)?,
    };
    let rules = Rules::new(arguments.rules);
    let text = text::decode(&bytes).map_err(|cause| cause.of(source))?;
    let readings = statblock::read(&text, &rules).map_err(|cause| refusal!("{}: {cause}", source.display()))?;
    readings.iter().filter_map(|reading| reading.misfit(rules.scale())).for_each(|misfit| super::warn(&misfit));
    print(&match arguments.json {
        true => format!("{:#}", readings.iter().map(|reading| as_json(reading, &rules)).collect::<Value>()),
        false => readings.iter().map(|reading| as_text(reading, &rules)).collect::<Vec<_>>().join("\n\n"),
    });
    Ok(())
}

fn as_json(reading: &Reading, rules: &Rules) -> Value {
    let (sheet, scale) = (&reading.sheet, reading.scale);
    let abilities = sheet.abilities.iter().map(|one| json!({"name": one.name, "rating": one.rating.number(scale)}));
    let guesses = reading.guesses.iter().map(|guess| {
        let choices: Vec<&str> = guess.choices.iter().map(|choice| choice.label.as_str()).collect();
        json!({"line": guess.line, "why": guess.why, "taken": choices.get(guess.chosen), "choices": choices})
    });
    json!({
        "name": sheet.name,
        "count": reading.copies().count.unwrap_or(1),
        "abilities": abilities.collect::<Value>(),
        "in_use": sheet.ability().map(|ability| &ability.name),
        "edge": sheet.traits.edge.on(scale),
        "armour": sheet.traits.armour.on(scale),
        "traits": cast::trait_items(sheet, rules),
        "notes": sheet.notes,
        "guesses": guesses.collect::<Value>(),
    })
}

fn as_text(reading: &Reading, rules: &Rules) -> String {
    let sheet = &reading.sheet;
    let mut lines = vec![reading.copies().count.map_or(sheet.name.clone(), |count| format!("{count} {}", sheet.name))];
    for (index, ability) in sheet.abilities.iter().enumerate() {
        let rated = format!("{} {}", ability.name, String::from(ability.rating));
        lines.push(format!("  {}{}", rated.trim_end(), if index == sheet.in_use { " (in use)" } else { "" }));
    }
    lines.extend(cast::trait_items(sheet, rules).iter().map(|item| format!("  {item}")));
    lines.extend(sheet.notes.lines().map(|note| format!("  note: {note}")));
    lines.extend(reading.guesses.iter().map(|guess| format!("  guess, line {}: {}", guess.line, guess.why)));
    lines.join("\n")
}
