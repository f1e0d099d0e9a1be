//! The encounter file: the set-up laid out for reading, then the steps, one a line.

use std::path::Path;
use std::sync::Arc;

use ron::value::RawValue;
use serde::{Deserialize, Serialize};

use super::disk::{self, Over, Stamp};
use super::document::{self, FORMAT, PREAMBLE};
use super::{Cause, FileError, Home, versions};
use crate::encounter::{Change, Encounter, Entrant, Setup, Step};
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::sheet::Scale;

/// Generic over its entrants and steps so that, after an error, it can be read again for where they are.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File<E, S> {
    format: u64,
    #[serde(default)]
    title: String,
    #[serde(default)]
    notes: String,
    #[serde(default)]
    rules: Arc<Rules>,
    sides: Option<Vec<String>>,
    cast: Vec<E>,
    #[serde(skip_serializing)]
    opening: Option<Change>,
    #[serde(default = "Vec::new", skip_serializing)]
    steps: Vec<S>,
}

/// Writes encounters, reusing the lines of the steps that it has written before.
#[derive(Default)]
pub struct Writer {
    steps: Vec<Arc<Step>>,
    lines: String,
    /// Where each step's line starts in `lines`.
    starts: Vec<usize>,
}

impl Writer {
    pub fn write(&mut self, encounter: &Encounter) -> String {
        let shared = encounter.shared_steps(&self.steps);
        self.lines.truncate(self.starts.get(shared).copied().unwrap_or(self.lines.len()));
        self.starts.truncate(shared);
        self.steps.truncate(shared);
        for step in &encounter.steps()[shared..] {
            self.starts.push(self.lines.len());
            self.lines.extend(["        ", &document::compact(step), ",\n"]);
            self.steps.push(step.clone());
        }
        let Setup { title, notes, rules, sides, cast } = Setup::clone(encounter.setup());
        let head = File {
            format: FORMAT,
            title,
            notes,
            rules,
            sides: Some(sides),
            cast,
            opening: None,
            steps: Vec::<()>::new(),
        };
        let head = document::pretty(&head, 2);
        let mut text = format!("{PREAMBLE}{}", head.trim_end_matches(')'));
        if encounter.has_begun() {
            text.extend([
                "    opening: ",
                &document::compact(&encounter.opening()),
                ",\n    steps: [\n",
                &self.lines,
                "    ],\n",
            ]);
        }
        text + ")\n"
    }
}

pub fn write(encounter: &Encounter) -> String {
    Writer::default().write(encounter)
}

/// Reads all of an encounter or none of it.
pub fn read(text: &str) -> Result<Encounter, Cause> {
    let File::<Entrant, Step> { title, notes, rules, sides, cast, opening, steps, .. } = document::parse(text)?;
    let mut setup = Setup { title, notes, cast, ..Setup::new(Rules::clone(&rules)) };
    match sides {
        Some(sides) => setup.sides = sides,
        None => {
            while setup.cast.iter().any(|entrant| entrant.side.index() >= setup.sides.len())
                && setup.sides.len() < crate::limits::SIDES
            {
                setup.add_side();
            }
        }
    }
    let places = || document::parse::<File<&RawValue, &RawValue>>(text).ok();
    let damage = |place: Option<&&RawValue>, field: &str, cause: Refusal| {
        let offset = place.map(|raw| raw.get_ron().trim_start().as_ptr().addr().saturating_sub(text.as_ptr().addr()));
        Cause::at(text, offset.or_else(|| field_at(text, field)).unwrap_or(0), cause)
    };
    if let Err(cause) = setup.check().and_then(|()| if steps.is_empty() { Ok(()) } else { setup.playable() }) {
        let (field, entrant) = culprit(&setup, &cause);
        return Err(damage(places().as_ref().and_then(|file| file.cast.get(entrant?)), field, cause));
    }
    let encounter = match opening.filter(|_| !steps.is_empty()) {
        Some(opening) => Encounter::resume(setup, &opening),
        None => Encounter::new(setup),
    };
    let mut encounter = encounter.map_err(|cause| damage(None, "opening", cause))?;
    for (index, step) in steps.into_iter().enumerate() {
        if let Err(cause) = encounter.restore(step) {
            let cause = refusal!("step {}: {cause}", index + 1);
            return Err(damage(places().as_ref().and_then(|file| file.steps.get(index)), "steps", cause));
        }
    }
    Ok(encounter)
}

/// The field, and if it is one of the cast their place in it, that a set-up was refused for.
fn culprit(setup: &Setup, cause: &Refusal) -> (&'static str, Option<usize>) {
    let empty = Setup { cast: Vec::new(), ..setup.clone() };
    if empty.check().is_err() {
        let field = ["title", "notes"].into_iter().find(|field| cause.0.contains(field));
        return (field.unwrap_or("sides"), None);
    }
    let names = || setup.cast.iter().map(|entrant| &entrant.sheet.name).enumerate();
    let is_cause = |entrant: &Entrant| {
        [Scale::Unrated, setup.rules.scale()].iter().any(|&scale| entrant.sheet.check(scale).as_ref() == Err(cause))
    };
    let named = || names().filter(|(_, name)| cause.0.starts_with(*name)).max_by_key(|(_, name)| name.len());
    ("cast", setup.cast.iter().position(is_cause).or_else(|| named().map(|(place, _)| place)))
}

/// Where a field of the encounter starts a line.
fn field_at(text: &str, field: &str) -> Option<usize> {
    let starts_line = |at: usize| text[..at].trim_end_matches([' ', '\t']).ends_with('\n');
    text.match_indices(field).map(|(at, _)| at).find(|&at| starts_line(at))
}

pub fn open(path: &Path) -> Result<(Encounter, Stamp), FileError> {
    disk::load(path, read)
}

/// Saves an encounter, first keeping what the file held among its earlier versions in `home`.
pub fn save(path: &Path, encounter: &Encounter, over: Over, home: Option<&Home>) -> Result<Stamp, FileError> {
    let text = write(encounter);
    if let Some(home) = home.filter(|_| over != Over::Nothing) {
        versions::keep(home, path, text.as_bytes());
    }
    disk::write(path, text.as_bytes(), over)
}
