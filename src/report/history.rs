//! A campaign in words: its nights, and what each character has been through.

use super::secret_names::SecretNames;
use super::{changes, quick_rolls};
use crate::campaign::{Campaign, Care, Character, Counting, HistoryEntry, Night, Record, Role, Status, date};
use crate::encounter::Encounter;
use crate::ids::EncounterId;
use crate::rules::Rules;
use crate::sheet::{Severity, SheetChanges};
use crate::words::{capitalised, counted, listed, plural, signed};

/// A night's title with its date, as in "Night 3 · 12 March 2026".
pub fn night_title(night: &Night) -> String {
    night.date.map_or_else(|| night.title(), |day| format!("{} · {}", night.title(), date::show(day)))
}

/// An encounter's status in a word or two, such as "won", "skipped" or "under way".
pub fn status_word(record: &Record) -> &'static str {
    match record.counting {
        Counting::Skipped => "skipped",
        Counting::SoFar if record.status == Status::UnderWay => "stopped",
        _ => record.status.word(),
    }
}

/// A night's encounters and how each went: "The Harbour Tax, lost · Across the Rooftops, escaped".
pub fn night_outline(campaign: &Campaign, night: &Night) -> String {
    let scenes = campaign.records_of(night).map(|(_, record)| format!("{}, {}", record.name(), status_word(record)));
    scenes.collect::<Vec<_>>().join(" · ")
}

/// A sentence for each character whom an encounter has changed: "Meg: Hurt, Hal down."
pub fn results(campaign: &Campaign, id: EncounterId, encounter: &Encounter) -> Vec<String> {
    let sentence = |(_, who)| {
        let changes = encounter.changes_to(who);
        let state = encounter.state();
        let phrases = changes::in_words(&changes, &state.rules);
        if phrases.is_empty() {
            return None;
        }
        Some(format!("{}: {}.", encounter.sheet_before(who).name, phrases.join(", ")))
    };
    campaign.cast_in(id, encounter).into_iter().filter_map(sentence).collect()
}

/// Sentences on everything that the party carries away from an encounter.
pub fn result_in_full(campaign: &Campaign, id: EncounterId, encounter: &Encounter) -> String {
    let state = encounter.state();
    let mut sentences = results(campaign, id, encounter);
    if sentences.is_empty() {
        sentences.push("The party is none the worse.".into());
    }
    let has_light_wound = |who| state.part(who).condition().ticked()[Severity::Light] > 0;
    if campaign.cast_in(id, encounter).iter().any(|&(_, who)| has_light_wound(who)) {
        sentences.push(capitalised(&plural(state.rules.words().wound(Severity::Light))) + " do not last.");
    }
    sentences.join(" ")
}

/// What has happened to a character, the latest first, each with the number of its night if that is known.
pub fn of(campaign: &Campaign, character: &Character) -> Vec<(Option<u32>, String)> {
    character.history().all().rev().filter_map(|entry| entry_in_words(campaign, entry)).collect()
}

/// One history entry in words, with the number of its night. Returns `None` for a result that has no effect.
fn entry_in_words(campaign: &Campaign, entry: &HistoryEntry) -> Option<(Option<u32>, String)> {
    let with_changes = |what: String, changes: &SheetChanges, rules: &Rules| match changes::in_words(changes, rules) {
        phrases if phrases.is_empty() => what,
        phrases => format!("{what}: {}", phrases.join(", ")),
    };
    Some(match entry {
        HistoryEntry::Fought(fight) => {
            let record = campaign.records.get(&fight.encounter).filter(|_| fight.applies())?;
            let what = format!("{}, {}", record.name(), status_word(record));
            let night = campaign.place_of(fight.encounter).map(|(night, _)| night.number);
            (night, with_changes(what, &fight.changes, &campaign.rules))
        }
        HistoryEntry::Tended { night, care } => (Some(*night), capitalised(care_in_words(*care))),
        HistoryEntry::Awarded { night, experience, points, reason } => {
            let because = if reason.is_empty() { String::new() } else { format!(": {reason}") };
            (Some(*night), format!("{}{because}", award(*experience, *points)))
        }
        HistoryEntry::Raised { night, ability, from, to, cost } => {
            let from = from.map(|from| format!("{} → ", campaign.rules.written(from))).unwrap_or_default();
            let cost = if cost.amount() == 0 { String::new() } else { format!(", for {cost}") };
            (Some(*night), format!("{ability} {from}{}{cost}", campaign.rules.written(*to)))
        }
        HistoryEntry::Rolled { night, roll, .. } => {
            let roll = campaign.night(*night)?.rolls.iter().find(|candidate| candidate.id == *roll)?;
            (Some(*night), quick_rolls::night_line(roll, None).text())
        }
        HistoryEntry::Edited { night, changes } => {
            (Some(*night), with_changes("By hand".into(), changes, &campaign.rules))
        }
    })
}

fn care_in_words(care: Care) -> &'static str {
    if care == Care::Rest { "rested" } else { "recovered fully" }
}

/// Something that one or more heroes did between encounters, such as resting.
struct Activity {
    /// The index of the paragraph that it goes in.
    paragraph: usize,
    /// The words that follow the heroes' names, such as "rested".
    words: String,
    heroes: Vec<String>,
}

/// Describes what the party did on night `number` between its `encounters`. There is a paragraph to go before each of
/// those encounters, and one for after the last. Heroes who did the same thing share a sentence. If `secrets` is given,
/// the text is made safe for the players.
pub fn interludes(
    campaign: &Campaign,
    number: u32,
    encounters: &[EncounterId],
    secrets: Option<&SecretNames>,
) -> Vec<String> {
    let cover = |text: &str| secrets.map_or_else(|| Some(text.to_owned()), |secrets| secrets.cover(text));
    let in_words = |entry: &HistoryEntry, is_disguised: bool| match entry {
        HistoryEntry::Tended { night, care } if *night == number => Some(care_in_words(*care).to_owned()),
        HistoryEntry::Awarded { night, experience, points, reason } if *night == number => {
            let because = cover(reason).filter(|reason| !reason.is_empty()).map(|reason| format!(" ({reason})"));
            Some(format!("got {}{}", award(*experience, *points), because.unwrap_or_default()))
        }
        HistoryEntry::Raised { night, ability, to, .. } if *night == number => {
            let ability = cover(ability).filter(|_| !is_disguised);
            let to = campaign.rules.written(*to);
            Some(ability.map_or_else(|| "raised an ability".into(), |ability| format!("raised {ability} to {to}")))
        }
        _ => None,
    };
    let place_of = |entry: &HistoryEntry| {
        encounters.iter().position(|&id| entry.fight().is_some_and(|fight| fight.encounter == id))
    };
    let mut heroes: Vec<&Character> =
        campaign.characters.iter().filter(|character| character.role == Role::Hero).collect();
    // The history of a hero who missed a fight does not show whether a rest came before or after it, so the heroes who
    // were in the most fights are read first.
    heroes.sort_by_key(|hero| std::cmp::Reverse(hero.history().all().filter_map(place_of).count()));
    let mut activities: Vec<Activity> = Vec::new();
    for hero in heroes {
        let name = secrets.map_or_else(|| hero.name().into(), |secrets| secrets.name_of(hero.sheet()));
        let entries = hero.history().all().collect::<Vec<_>>();
        let is_disguised = secrets.is_some() && !hero.sheet().alias.is_empty();
        for (index, entry) in entries.iter().enumerate() {
            let Some(words) = in_words(entry, is_disguised) else { continue };
            // The entry belongs somewhere between the hero's previous encounter and their next one.
            let earliest = entries[..index].iter().rev().find_map(|entry| place_of(entry)).map_or(0, |place| place + 1);
            let latest =
                entries[index..].iter().find_map(|entry| place_of(entry)).unwrap_or(encounters.len()).max(earliest);
            let is_shared = |known: &&mut Activity| {
                (earliest..=latest).contains(&known.paragraph) && known.words == words && !known.heroes.contains(&name)
            };
            match activities.iter_mut().find(is_shared) {
                Some(known) => known.heroes.push(name.clone()),
                None => activities.push(Activity { paragraph: earliest, words, heroes: vec![name.clone()] }),
            }
        }
    }
    let paragraph = |place: usize| {
        let here = activities.iter().filter(|activity| activity.paragraph == place);
        let sentences = here.map(|activity| format!("{} {}.", listed(&activity.heroes, "and"), activity.words));
        sentences.collect::<Vec<_>>().join(" ")
    };
    (0..=encounters.len()).map(paragraph).collect()
}

/// An award in words, such as "+3 experience, +1 point".
pub fn award(experience: i16, points: i16) -> String {
    let mut parts = Vec::new();
    if experience != 0 {
        parts.push(format!("{} experience", signed(experience)));
    }
    if points != 0 {
        let sign = if points > 0 { '+' } else { '−' };
        parts.push(format!("{sign}{}", counted(points.unsigned_abs(), "point")));
    }
    parts.join(", ")
}
