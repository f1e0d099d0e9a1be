//! An encounter as a short list: who met, the few things that mattered in each round, and how it ended.

use super::log::{self, Audience};
use super::marks::LEAST_MARKED_LOSS;
use super::phrases::{point_name, round_title, row_name};
use super::story::Story;
use crate::encounter::{Encounter, Event, State};
use crate::rules::Shape;
use crate::rules::event::StruckFollower;
use crate::rules::fighter::{Id, Presence, Side};
use crate::sheet::{Conflict, Severity};
use crate::words::{capitalised, counted, listed, mid_sentence};

/// The most beats that a recap tells.
const MOST_BEATS: usize = 9;

/// One thing that happened, which may become a sentence of the recap. The sentence is `by`, `verb`, `to` and `tail` in
/// that order, as in "Meg" "left" "Orc" "Hurt".
#[derive(Clone, Default)]
struct Beat {
    round: u32,
    /// How much the beat matters, from 1 for a scratch to 6 for going out. Only the weightiest beats are told.
    weight: u8,
    by: Vec<Id>,
    verb: String,
    to: Vec<Id>,
    tail: String,
    /// The characters whom this beat put out of the encounter.
    puts_out: Vec<Id>,
}

impl Beat {
    fn new(weight: u8, by: Id, verb: impl Into<String>) -> Self {
        Self { weight, by: vec![by], verb: verb.into(), ..Self::default() }
    }

    /// Gives the beat an object, and the words that follow the object's name.
    fn to(self, to: Id, tail: impl Into<String>) -> Self {
        Self { to: vec![to], tail: tail.into(), ..self }
    }

    fn words(&self, state: &State, audience: Audience) -> String {
        let [by, to] = [&self.by, &self.to].map(|who| short_names(state, audience, who));
        [&by, &self.verb, &to, &self.tail]
            .map(String::as_str)
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recap {
    /// Who met whom.
    pub opening: String,
    /// The title of each round in which something mattered, and what that was.
    pub rounds: Vec<(String, String)>,
    pub ending: String,
    /// What the GM has written for the players.
    pub gms_text: String,
}

impl Recap {
    /// The recap is empty until play has begun.
    pub fn of(encounter: &Encounter, audience: Audience) -> Self {
        if !encounter.has_begun() {
            return Self::default();
        }
        let state = encounter.state();
        let beats = weightiest(beats(encounter, audience));
        let already_told: Vec<Id> =
            beats.iter().flat_map(|beat| &beat.puts_out).copied().filter(|&id| state.is_out(id)).collect();
        let story = Story::bare(encounter, audience, &already_told);
        let round = |beats: &[Beat]| {
            let sentences: Vec<String> =
                beats.iter().map(|beat| capitalised(&beat.words(state, audience)) + ".").collect();
            (round_title(state, beats[0].round), sentences.join(" "))
        };
        Self {
            opening: opening(encounter, audience),
            rounds: beats.chunk_by(|beat, next| beat.round == next.round).map(round).collect(),
            ending: format!("{}. {}", story.headline, story.outline).trim().into(),
            gms_text: encounter.setup().recap.clone(),
        }
    }

    /// The recap as lines of plain text.
    pub fn lines(&self) -> Vec<String> {
        let rounds = self.rounds.iter().map(|(round, what)| format!("{round}: {what}"));
        let lines = [self.opening.clone()].into_iter().chain(rounds).chain([self.ending.clone()]);
        lines.chain(self.gms_text.lines().map(String::from)).filter(|line| !line.trim().is_empty()).collect()
    }
}

/// Names some characters briefly, once the opening has named them in full. A single character loses any epithet or
/// number, so that Bran the Younger is "Bran" and Goblin 3 is "one Goblin".
fn short_names(state: &State, audience: Audience, who: &[Id]) -> String {
    let short = |id: Id| {
        let name = state.sheet(id).base_name();
        let end = [" the ", " of ", ", "].into_iter().filter_map(|joint| name.find(joint)).min();
        &name[..end.unwrap_or(name.len())]
    };
    let seen = || state.ids().filter(|&id| audience.sees(state, id));
    match *who {
        [only] if audience.sees(state, only) => {
            match (state.sheet(only).base_name(), state.sheet(only).copy_number()) {
                (kind, Some(_)) if seen().filter(|&id| state.sheet(id).base_name() == kind).count() > 1 => {
                    format!("one {kind}")
                }
                _ if seen().filter(|&id| short(id) == short(only)).count() == 1 => short(only).into(),
                _ => state.label(only),
            }
        }
        _ => audience.names(state, who),
    }
}

/// The recap's first sentence, which says who met whom.
fn opening(encounter: &Encounter, audience: Audience) -> String {
    let state = encounter.state();
    let start = encounter.state_after(0);
    let side = |side: u8| {
        let is_there =
            |&id: &Id| start.part(id).side == Side(side) && start.stands(start.leader(id)) && audience.sees(state, id);
        audience.names(state, &start.ids().filter(is_there).collect::<Vec<_>>())
    };
    let sides: Vec<String> = (0..state.sides.len() as u8).map(side).filter(|names| !names.is_empty()).collect();
    let Some((first, others)) = sides.split_first() else { return String::new() };
    let others = listed(others, "and");
    capitalised(&match state.rules.shape() {
        Shape::Challenge(challenge) => {
            format!("{first} had {} to get through.", counted(challenge.stages.len(), "stage"))
        }
        _ if others.is_empty() => format!("{first} did not know what was coming."),
        Shape::Race(race) if race.is_chase() => format!("{first} went after {others}."),
        Shape::Race(_) => format!("{first} raced {others}."),
        _ => format!("{first} faced {others}."),
    })
}

/// Every beat that the recap might tell. Within a round, characters who did the same thing share a beat.
fn beats(encounter: &Encounter, audience: Audience) -> Vec<Beat> {
    let mut finder = BeatFinder { state: encounter.state(), audience, leads: Vec::new(), front: None };
    let mut lines: Vec<_> = log::lines_before(encounter, usize::MAX).collect();
    lines.reverse();
    let mut beats: Vec<Beat> = Vec::new();
    for steps in lines {
        let mut round = encounter.round_of(steps.start);
        let events: Vec<&Event> = encounter.steps()[steps].iter().flat_map(|step| &step.events).collect();
        for event in &events {
            if let Event::RoundBegins(next) = event {
                round = *next;
            }
            let Some(mut beat) = finder.beat(event, &events) else { continue };
            if let Event::Becomes(who, presence) = **event {
                // Someone may go out and come back, so only their latest going out counts as putting them out.
                for earlier in &mut beats {
                    earlier.puts_out.retain(|&id| id != who);
                }
                if presence != Presence::Standing {
                    beat.puts_out.push(who);
                }
            }
            if !beat.by.iter().chain(&beat.to).any(|&id| audience.sees(finder.state, id)) {
                continue;
            }
            let side = |beat: &Beat| finder.state.part(beat.by[0]).side;
            let is_alike = |old: &&mut Beat| (&old.verb, &old.tail, side(old)) == (&beat.verb, &beat.tail, side(&beat));
            match beats.iter_mut().rev().take_while(|old| old.round == round).find(is_alike) {
                Some(old) => {
                    old.weight = old.weight.max(beat.weight);
                    for (all, more) in
                        [(&mut old.by, beat.by), (&mut old.to, beat.to), (&mut old.puts_out, beat.puts_out)]
                    {
                        all.extend(more);
                        all.sort();
                        all.dedup();
                    }
                }
                None => beats.push(Beat { round, ..beat }),
            }
        }
    }
    beats
}

/// Keeps the beats that matter most, in the order in which they happened.
fn weightiest(beats: Vec<Beat>) -> Vec<Beat> {
    let mut seen = std::collections::HashSet::new();
    let mut ranked: Vec<(usize, Beat)> = beats.into_iter().enumerate().collect();
    // A beat that happens over and over is told only once, and again if it puts someone out.
    ranked.retain_mut(|(_, beat)| {
        let is_repeat = !seen.insert((beat.by.clone(), beat.verb.clone(), beat.to.clone(), beat.tail.clone()));
        if is_repeat {
            beat.tail = format!("{} again", beat.tail).trim().into();
        }
        !is_repeat || !beat.puts_out.is_empty()
    });
    ranked.sort_by_key(|(place, beat)| std::cmp::Reverse((beat.weight, *place)));
    ranked.truncate(MOST_BEATS);
    ranked.sort_by_key(|(place, _)| *place);
    ranked.into_iter().map(|(_, beat)| beat).collect()
}

/// Turns events into beats, remembering enough of a race or a chase to say what has changed.
struct BeatFinder<'a> {
    state: &'a State,
    audience: Audience,
    /// Each quarry's gap at their latest beat.
    leads: Vec<(Id, i32)>,
    /// Who leads a race.
    front: Option<Id>,
}

impl BeatFinder<'_> {
    /// The beat for an event, if it is worth one. `line` holds all the events in the same line of the log.
    fn beat(&mut self, event: &Event, line: &[&Event]) -> Option<Beat> {
        let state = self.state;
        let foe_of = |who: Id| {
            line.iter().find_map(|event| match event {
                Event::Exchange { bout, .. } => Some(bout.pair[1 - bout.place_of(who)?]),
                _ => None,
            })
        };
        let left_in_state = |weight, who, what: &str| match foe_of(who) {
            Some(foe) => Beat::new(weight, foe, "left").to(who, what),
            None => Beat::new(weight, who, format!("ended up {what}")),
        };
        let felled = |who: Id, foe: Option<Id>| {
            let weight = if state.sheet(who).traits.minion { 3 } else { 6 };
            match foe {
                _ if state.rules.conflict() != Conflict::Fight => left_in_state(weight, who, state.rules.words().out()),
                Some(foe) => Beat::new(weight, foe, "brought down").to(who, ""),
                None => Beat::new(weight, who, "went down"),
            }
        };
        let falls = |who| line.contains(&&Event::Becomes(who, Presence::Down));
        let attempt = line
            .iter()
            .find_map(|event| if let Event::Attempt { who, stage, .. } = event { Some((*who, stage)) } else { None });
        Some(match *event {
            Event::Becomes(who, Presence::Down) => felled(who, foe_of(who)),
            Event::Becomes(who, Presence::Standing) => {
                let is_mended =
                    line.iter().any(|event| matches!(event, Event::Healing { patient, .. } if *patient == who));
                Beat::new(5, who, if is_mended { "got up again" } else { "joined in" })
            }
            Event::Becomes(who, Presence::Yielded) => Beat::new(6, who, "gave in"),
            Event::Becomes(who, Presence::Fled) => Beat::new(6, who, "fled"),
            Event::Becomes(who, Presence::Escaped) => Beat::new(6, who, "got clean away"),
            Event::Becomes(who, Presence::Caught) => Beat::new(6, who, "got caught"),
            Event::Wounded { who, from, to } if !falls(who) => {
                match Severity::ALL.into_iter().rfind(|&row| to[row] > from[row])? {
                    Severity::Light if state.rules.default_box_count().is_some() => {
                        let weight = to.total().saturating_sub(from.total()).min(4) as u8;
                        Beat::new(weight, foe_of(who)?, "got the better of").to(who, "")
                    }
                    Severity::Light => left_in_state(1, who, "a little worse off"),
                    row => left_in_state(3 + row as u8, who, &row_name(state, who, row)),
                }
            }
            Event::FollowerLost { leader, ref follower }
                if let Some(name) = self.audience.follower_name(state, leader, follower) =>
            {
                match *follower {
                    StruckFollower::Member(member) => Beat { puts_out: vec![member], ..felled(member, foe_of(leader)) },
                    _ => Beat::new(4, leader, format!("lost {name}")),
                }
            }
            Event::FollowerLost { leader, .. } => {
                Beat::new(2, leader, format!("lost a {}", state.rules.follower_word()))
            }
            // A healing that gets someone up has no beat, since their getting up has one.
            Event::Healing { patient, mended: Some(_), .. }
                if line.contains(&&Event::Becomes(patient, Presence::Standing)) =>
            {
                return None;
            }
            Event::Healing { healer: Some(healer), patient, mended: Some(_), .. } if healer != patient => {
                Beat::new(3, healer, "tended").to(patient, "")
            }
            Event::Healing { patient, mended: Some(_), .. } => Beat::new(2, patient, "recovered a little"),
            Event::Finishes { who, fallen } => Beat::new(5, who, "finished off").to(fallen, ""),
            Event::Helps { who, ally, reading, .. } if reading.lead > 0 => {
                Beat::new(3, who, "came to the aid of").to(ally, "")
            }
            Event::Advantage { who, from, to } if from.saturating_sub(to) >= LEAST_MARKED_LOSS && !falls(who) => {
                Beat::new((from.abs_diff(to) / 5).min(4) as u8, foe_of(who)?, "drove").to(who, "back")
            }
            Event::SpendsPoint(who) => Beat::new(2, who, format!("spent a {}", point_name(&state.rules))),
            Event::Spared(who) => Beat::new(3, who, "got off with a setback"),
            Event::Passes { ref stage } => Beat::new(4, attempt?.0, format!("got past {}", mid_sentence(stage))),
            Event::Short(_) => Beat::new(3, attempt?.0, format!("came up short at {}", mid_sentence(attempt?.1))),
            Event::Banes { who, .. } => Beat::new(2, who, "took a bane"),
            Event::Gap { quarry, gap } if gap > 0 && !line.contains(&&Event::Becomes(quarry, Presence::Escaped)) => {
                let was = self.leads.extract_if(.., |(id, _)| *id == quarry).last().map(|(_, was)| was);
                self.leads.push((quarry, gap));
                match was.map(|was| gap.cmp(&was)) {
                    None => Beat::new(2, quarry, "stayed ahead"),
                    Some(std::cmp::Ordering::Greater) => Beat::new(3, quarry, "pulled away"),
                    Some(std::cmp::Ordering::Less) => Beat::new(3, quarry, "lost ground"),
                    Some(std::cmp::Ordering::Equal) => return None,
                }
            }
            Event::Runs { who, total, .. } if !state.rules.is_chase() => {
                let keeps_up = |event: &&Event| match **event {
                    Event::Runs { who: other, total: theirs, .. } => other != who && theirs >= total,
                    _ => false,
                };
                if line.iter().any(keeps_up) {
                    return None;
                }
                let previous_leader = self.front.replace(who);
                if previous_leader == Some(who) {
                    return None;
                }
                Beat::new(4, who, "took the lead")
            }
            Event::LosesCoins { who, points, .. } => Beat::new(points.clamp(1, 4) as u8, who, "gave ground"),
            Event::Defeated { who, defeat } => Beat::new(6, who, format!("suffered a {}", defeat.name())),
            _ => return None,
        })
    }
}
