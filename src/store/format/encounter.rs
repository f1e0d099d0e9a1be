//! The encounter file: the set-up laid out for reading, then the steps, one a line.

use std::sync::Arc;

use super::convert::same_variants;
use super::document::{self, LATEST, PREAMBLE, Place, Version, damage_at};
use super::latest::keys::Keys;
use super::latest::sheets::Gallery;
use super::notation::RuleOptions;
use super::{latest, v1, v2};
use crate::encounter::{Change, Encounter, Entrant, PartyRecord, Setup, SetupPlace, Step};
use crate::ids::{CharacterId, EncounterId, Identity, Lineage};
use crate::limits;
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::rules::fighter::Side;
use crate::store::{Cause, FileKind};

/// Writes encounters, reusing the lines of the steps that it has written before.
#[derive(Default)]
pub struct Writer {
    /// The steps that were last written.
    steps: Vec<Arc<Step>>,
    /// The text of those steps.
    lines: String,
    /// Where each step's line starts in `lines`.
    starts: Vec<usize>,
    keys: Keys,
}

impl Writer {
    pub fn write(&mut self, encounter: &Encounter, identity: Option<&Identity>) -> String {
        let setup = encounter.setup();
        let unchanged = encounter.shared_steps(&self.steps);
        self.lines.truncate(self.starts.get(unchanged).copied().unwrap_or(self.lines.len()));
        self.starts.truncate(unchanged);
        self.steps.truncate(unchanged);
        if unchanged == 0 {
            self.keys = Keys::default();
            for entrant in &setup.cast {
                self.keys.add_for(&entrant.sheet.name);
            }
        } else {
            self.keys.truncate(encounter.state_after(unchanged).cast.len());
        }
        let new = &encounter.steps()[unchanged..];
        for line in lines(new, &mut self.keys) {
            self.starts.push(self.lines.len());
            self.lines.push_str(&line);
        }
        self.steps.extend_from_slice(new);
        let edited = self.steps.iter().flat_map(|step| &step.after.sheets).map(|(_, sheet)| &**sheet);
        let head = latest::types::EncounterFile {
            format: LATEST,
            kind: latest::types::FileKind::Encounter,
            id: identity.map(|identity| identity.id.0),
            revision: identity.map(|identity| identity.lineage.0.clone()).unwrap_or_default(),
            title: setup.title.clone(),
            notes: setup.notes.clone(),
            recap: setup.recap.clone(),
            rules: RuleOptions(Rules::clone(&setup.rules)),
            sides: Some(setup.sides.clone()),
            foes_play: setup.foes_play.into(),
            players: if setup.players == Side(0) { None } else { Some(latest::sides::number(setup.players)) },
            goals: latest::goals::write_goals(&setup.goals),
            party: setup.party.as_ref().map(|PartyRecord { heroes, attempt, story_points }| {
                latest::types::PartyRecord {
                    heroes: heroes.iter().map(|hero| hero.0).collect(),
                    attempt: *attempt,
                    story_points: *story_points,
                }
            }),
            cast: latest::write::entrants(&setup.cast, self.keys.all()),
            portraits: Gallery::write(setup.cast.iter().map(|entrant| &*entrant.sheet).chain(edited)),
            opening: None,
            steps: Vec::new(),
        };
        // The head's closing bracket is taken off, so that the opening and the steps can be added a line at a time.
        let mut text = format!("{PREAMBLE}{}", document::pretty(&head, 2).trim_end_matches(')'));
        if encounter.has_begun() {
            text.push_str("    opening: ");
            document::write_line(&mut text, &latest::write::change(&encounter.opening(), &self.keys));
            text.reserve(self.lines.len() + 32);
            text.extend(["    steps: [\n", &self.lines, "    ],\n"]);
        }
        text + ")\n"
    }
}

/// Writes a line for each step. A long list is split among new threads, since the odds may be keeping the shared thread
/// pool busy.
fn lines(steps: &[Arc<Step>], keys: &mut Keys) -> Vec<String> {
    const LEAST_STEPS_PER_THREAD: usize = 1_000;
    let write = |steps: &[Arc<Step>], keys: &mut Keys| {
        let line = |step: &Arc<Step>| {
            let mut line = String::with_capacity(512) + "        ";
            document::write_line(&mut line, &latest::write::step(step, keys));
            line
        };
        steps.iter().map(line).collect::<Vec<_>>()
    };
    if steps.len() < 2 * LEAST_STEPS_PER_THREAD {
        return write(steps, keys);
    }
    let steps_per_thread =
        steps.len().div_ceil(std::thread::available_parallelism().map_or(1, usize::from)).max(LEAST_STEPS_PER_THREAD);
    std::thread::scope(|scope| {
        let spawn_writer = |steps: &'_ [Arc<Step>]| {
            let mut thread_keys = keys.clone();
            let steps = steps.to_vec();
            // The next thread needs the keys of everyone who joins during these steps. Converting a step adds those
            // keys, and only a step that changes a sheet can bring someone new.
            for step in steps.iter().filter(|step| !step.after.sheets.is_empty()) {
                latest::write::step(step, keys);
            }
            scope.spawn(move || write(&steps, &mut thread_keys))
        };
        let threads: Vec<_> = steps.chunks(steps_per_thread).map(spawn_writer).collect();
        threads
            .into_iter()
            .flat_map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}

/// Writes an encounter with no id or revision, like a file that is written by hand.
#[cfg(any(test, feature = "unstable"))]
pub fn write(encounter: &Encounter) -> String {
    Writer::default().write(encounter, None)
}

/// Reads an encounter. If any part of the file is damaged, the whole file is refused.
pub fn read(text: &str) -> Result<Encounter, Cause> {
    read_identified(text).map(|(encounter, _)| encounter)
}

/// As [`read`], with the identity that the file states or, if it states none, one that is derived from its text.
pub fn read_identified(text: &str) -> Result<(Encounter, Identity), Cause> {
    let version = document::check_header(text, FileKind::Encounter)?;
    let mut file = match version {
        Version::One => v1::migrate::encounter(document::parse(text, FileKind::Encounter)?),
        Version::TwoOrLater => document::parse(text, FileKind::Encounter)?,
    };
    if matches!(version, Version::One) || file.format == 2 {
        v2::identify_struck_members(&mut file);
    }
    if file.format == 2 {
        v2::encounter(&mut file);
    }
    let identity = match (file.id, std::mem::take(&mut file.revision)) {
        (Some(id), revision) if revision.is_empty() => Identity { id: EncounterId(id), lineage: Lineage::root(text) },
        (Some(id), revision) => Identity { id: EncounterId(id), lineage: Lineage(revision) },
        (None, _) => Identity::of_text(text),
    };
    convert(text, file).map(|encounter| (encounter, identity))
}

/// Converts a parsed file to an encounter. `text` is needed only to find the line of a refusal.
fn convert(text: &str, file: latest::types::EncounterFile) -> Result<Encounter, Cause> {
    let latest::types::EncounterFile { format, title, notes, rules, sides, cast, portraits, opening, steps, .. } = file;
    let gallery = Gallery::read(portraits);
    let (cast, mut keys) = latest::read::entrants(cast, &gallery)
        .map_err(|(place, cause)| damage_at(text, Place::Entrant(place), cause))?;
    let players = file.players.map_or(Ok(Side(0)), latest::sides::side);
    let setup = Setup {
        recap: file.recap,
        foes_play: file.foes_play.into(),
        players: players.map_err(|cause| damage_at(text, Place::Sides, cause))?,
        goals: latest::goals::read_goals(file.goals).map_err(|cause| damage_at(text, Place::Sides, cause))?,
        party: file.party.map(|latest::types::PartyRecord { heroes, attempt, story_points }| PartyRecord {
            heroes: heroes.into_iter().map(CharacterId).collect(),
            attempt,
            story_points,
        }),
        ..setup(title, notes, rules.0.clone(), sides, cast)
    };
    let opening = opening.filter(|_| !steps.is_empty()).map(|opening| {
        // Format 1 is not checked, since its opening leaves out anyone whom the rules did not place.
        if format > 1 {
            latest::read::check_opening(&opening, &keys)?;
        }
        latest::read_state::change(opening, &rules.0, &keys, &gallery)
    });
    let opening = opening.transpose().map_err(|cause| damage_at(text, Place::Opening, cause))?;
    let steps = steps.into_iter().map(|step| latest::read::step(step, &rules.0, &mut keys, &gallery));
    assemble(text, setup, opening, steps)
}

/// Builds a set-up. If `sides` is `None`, it gets as many sides as the cast needs, under their usual names.
fn setup(title: String, notes: String, rules: Rules, sides: Option<Vec<String>>, cast: Vec<Entrant>) -> Setup {
    let mut setup = Setup { title, notes, cast, ..Setup::new(rules) };
    let needed = setup.cast.iter().map(|entrant| entrant.side.index() + 1).max().unwrap_or(0);
    while setup.sides.len() < needed.min(limits::SIDES) {
        setup.add_side();
    }
    Setup { sides: sides.unwrap_or(setup.sides), ..setup }
}

/// Checks the set-up, and builds the encounter from its opening state and its stored steps. No rule is run again.
fn assemble(
    text: &str,
    setup: Setup,
    opening: Option<Change>,
    steps: impl ExactSizeIterator<Item = Result<Step, Refusal>>,
) -> Result<Encounter, Cause> {
    setup.check().and_then(|()| if steps.len() == 0 { Ok(()) } else { setup.playable() }).map_err(|error| {
        let place = match error.place {
            SetupPlace::Title => Place::Title,
            SetupPlace::Notes => Place::Notes,
            SetupPlace::Sides => Place::Sides,
            SetupPlace::Cast => Place::Cast,
            SetupPlace::Entrant(place) => Place::Entrant(place),
        };
        damage_at(text, place, error.cause)
    })?;
    let encounter = match opening {
        Some(opening) => Encounter::resume(setup, &opening),
        None => Encounter::new(setup),
    };
    let mut encounter = encounter.map_err(|cause| damage_at(text, Place::Opening, cause))?;
    for (index, step) in steps.enumerate() {
        let restored = step.and_then(|step| encounter.restore(step));
        restored.map_err(|cause| damage_at(text, Place::Step(index), refusal!("step {}: {cause}", index + 1)))?;
    }
    Ok(encounter)
}

same_variants!([latest::types::FoesPlay] <=> crate::encounter::FoesPlay: Casually, Well, ToWin);
