mod layouts;
mod marks;
mod random;
mod sheets;
mod structured;

use super::*;
use crate::notation::items::gear::Role;
use crate::rules::Preset::{self, Chain, Chase, Coins, Ride};
use crate::sheet::{Conflict, Sheet};

fn readings(preset: Preset, text: &str) -> Vec<Reading> {
    read(text, &Rules::new(preset)).unwrap()
}

/// Reads a text that must hold exactly one stat block.
fn one(preset: Preset, text: &str) -> Reading {
    let mut readings = readings(preset, text);
    assert_eq!(readings.len(), 1, "{readings:#?}");
    readings.remove(0)
}

/// Describes readings as in `Name = Ability 17; Ability 21`, with ` || ` between sheets.
fn brief(readings: &[Reading]) -> String {
    let sheet = |reading: &Reading| {
        let abilities =
            reading.copies.sheet.abilities.iter().map(|ability| match ability.rating.number(reading.scale) {
                Some(number) => format!("{} {number}", ability.name),
                None => ability.name.clone(),
            });
        format!("{} = {}", reading.copies.sheet.name, abilities.collect::<Vec<_>>().join("; "))
    };
    readings.iter().map(sheet).collect::<Vec<_>>().join(" || ")
}

/// Checks some cases. Each case has a text, the [`brief`] of its readings, and phrases that must be in the notes.
#[track_caller]
fn check(preset: Preset, cases: &[(&str, &str, &[&str])]) {
    let mut wrong = Vec::new();
    for (text, wanted, notes) in cases {
        let found = read(text, &Rules::new(preset)).unwrap_or_default();
        let kept: String = found.iter().map(|reading| reading.copies.sheet.notes.as_str()).collect();
        if brief(&found) != *wanted || !notes.iter().all(|note| kept.contains(note)) {
            wrong.push(format!("{text:?}\n  gave {}\n  with notes {kept:?}", brief(&found)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// A sheet's total edge and total armour, in a d20 fight.
fn ranks(sheet: &Sheet) -> (i16, i16) {
    (sheet.edge(Scale::D20), sheet.total_armour(Scale::D20, Conflict::Fight))
}
