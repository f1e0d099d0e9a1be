//! An encounter as a short story: who met, the few things that mattered, and how it ended.

use super::log::{self, Audience};
use super::marks::TELLING_LOSS;
use super::phrases::row_name;
use super::story::Story;
use crate::encounter::{Encounter, Event, State};
use crate::rules::Shape;
use crate::rules::event::StruckFollower;
use crate::rules::fighter::{Id, Presence, Side};
use crate::sheet::{Conflict, Severity};
use crate::words::{capitalised, counted, listed, mid_sentence, plural};

const MOST_BEATS: usize = 9;

/// Something that happened, to be told as: `by`, `verb`, `to`, `tail`.
#[derive(Clone, Default)]
struct Beat {
    round: u32,
    /// How much the beat matters. Only the weightiest beats are told.
    weight: u8,
    by: Vec<Id>,
    verb: String,
    to: Vec<Id>,
    tail: String,
    /// The characters whom this beat put out of the encounter.
    ends: Vec<Id>,
}

impl Beat {
    fn new(weight: u8, by: Id, verb: impl Into<String>) -> Self {
        Self { weight, by: vec![by], verb: verb.into(), ..Self::default() }
    }

    fn to(self, to: Id, tail: impl Into<String>) -> Self {
        Self { to: vec![to], tail: tail.into(), ..self }
    }

    fn words(&self, state: &State, audience: Audience) -> String {
        let [by, to] = [&self.by, &self.to].map(|who| audience.names(state, who));
        [&by, &self.verb, &to, &self.tail]
            .map(String::as_str)
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// The paragraphs of the recap. There are none before play has begun.
pub fn paragraphs(encounter: &Encounter, audience: Audience) -> Vec<String> {
    if !encounter.has_begun() {
        return Vec::new();
    }
    let state = encounter.state();
    let beats = chosen(beats(encounter, audience));
    let told: Vec<Id> = beats.iter().flat_map(|beat| &beat.ends).copied().filter(|&id| state.is_out(id)).collect();
    let story = Story::bare(encounter, audience, &told);
    let telling = [opening(encounter, audience), middle(state, &beats, audience)];
    [telling.join(" "), format!("{}. {}", story.headline, story.outline)].map(|text| text.trim().to_owned()).into()
}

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
    let mut teller = Teller { state: encounter.state(), audience, leads: Vec::new(), front: None };
    let mut lines: Vec<_> = log::lines_before(encounter, usize::MAX).collect();
    lines.reverse();
    let mut beats: Vec<Beat> = Vec::new();
    for steps in lines {
        let mut round = encounter.round_of(steps.start);
        let events: Vec<&Event> = encounter.steps()[steps].iter().flat_map(|step| &step.events).collect();
        for event in &events {
            round = if let Event::RoundBegins(next) = event { *next } else { round };
            let Some(mut beat) = teller.beat(event, &events) else { continue };
            if let Event::Becomes(who, presence) = **event {
                // Only the last time that someone goes out is their end.
                beats.iter_mut().for_each(|earlier| earlier.ends.retain(|&id| id != who));
                beat.ends.extend((presence != Presence::Standing).then_some(who));
            }
            if !beat.by.iter().chain(&beat.to).any(|&id| audience.sees(teller.state, id)) {
                continue;
            }
            let side = |beat: &Beat| teller.state.part(beat.by[0]).side;
            let is_alike = |old: &&mut Beat| (&old.verb, &old.tail, side(old)) == (&beat.verb, &beat.tail, side(&beat));
            match beats.iter_mut().rev().take_while(|old| old.round == round).find(is_alike) {
                Some(old) => {
                    old.weight = old.weight.max(beat.weight);
                    for (all, more) in [(&mut old.by, beat.by), (&mut old.to, beat.to), (&mut old.ends, beat.ends)] {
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

fn chosen(beats: Vec<Beat>) -> Vec<Beat> {
    let mut told = std::collections::HashSet::new();
    let mut ranked: Vec<(usize, Beat)> = beats.into_iter().enumerate().collect();
    // A beat that happens over and over is told only once, and again if it puts someone out.
    ranked.retain_mut(|(_, beat)| {
        let is_repeat = !told.insert((beat.by.clone(), beat.verb.clone(), beat.to.clone(), beat.tail.clone()));
        if is_repeat {
            beat.tail = format!("{} again", beat.tail).trim().into();
        }
        !is_repeat || !beat.ends.is_empty()
    });
    ranked.sort_by_key(|(place, beat)| std::cmp::Reverse((beat.weight, *place)));
    ranked.truncate(MOST_BEATS);
    ranked.sort_by_key(|(place, _)| *place);
    ranked.into_iter().map(|(_, beat)| beat).collect()
}

fn middle(state: &State, beats: &[Beat], audience: Audience) -> String {
    let word = state.rules.round_word();
    let mut sentences = Vec::new();
    let mut before = None;
    // The wording varies, so that the stories of one night do not all read alike.
    let varied = |phrases: [&str; 3]| phrases[(audience.headcount(state) + beats.len()) % phrases.len()].to_owned();
    let mut links = ["Then", "Next,", "After that,"].into_iter().cycle();
    for round in beats.chunk_by(|one, next| one.round == next.round) {
        let now = round[0].round;
        let lead_in = match before.replace(now).map(|before| now.saturating_sub(before)) {
            None if now == 1 => varied(["Straight away,", "At once,", "From the first moment,"]),
            None if now == 2 => "Early on,".into(),
            None => format!("In {word} {now},"),
            Some(_) if state.is_over() && now == state.progress.round && now > 3 => {
                varied(["At last", "In the end", "Finally,"])
            }
            Some(gap @ 3..) => format!("{gap} {} on,", plural(word)),
            Some(_) => links.next().unwrap_or_default().to_owned(),
        };
        for (place, pair) in round.chunks(2).enumerate() {
            let mut clauses: Vec<Beat> = pair.to_vec();
            let is_same_subject = matches!(pair, [one, other] if one.by == other.by);
            clauses.iter_mut().skip(1).filter(|_| is_same_subject).for_each(|beat| beat.by.clear());
            let clauses: Vec<String> = clauses.iter().map(|beat| beat.words(state, audience)).collect();
            let text = clauses.join(if is_same_subject { " and " } else { ", and " });
            sentences.push(if place == 0 { format!("{lead_in} {text}.") } else { capitalised(&text) + "." });
        }
    }
    sentences.join(" ")
}

struct Teller<'a> {
    state: &'a State,
    audience: Audience,
    /// Each quarry's gap, as last told.
    leads: Vec<(Id, i32)>,
    /// Who leads a race.
    front: Option<Id>,
}

impl Teller<'_> {
    /// The beat for an event, if it is worth one. `line` holds all the events in the same line of the log.
    fn beat(&mut self, event: &Event, line: &[&Event]) -> Option<Beat> {
        let state = self.state;
        let foe_of = |who: Id| {
            line.iter().find_map(|event| match event {
                Event::Exchange { bout, .. } => Some(bout.pair[1 - bout.place_of(who)?]),
                _ => None,
            })
        };
        let was_built_up =
            state.rules.choices().is_some() && line.iter().any(|event| matches!(event, Event::Spends { was: 2.., .. }));
        let left = |weight, who, what: &str| match foe_of(who) {
            Some(foe) if was_built_up => Beat::new(weight, foe, "made an advantage count, leaving").to(who, what),
            Some(foe) => Beat::new(weight, foe, "left").to(who, what),
            None => Beat::new(weight, who, format!("ended up {what}")),
        };
        let felled = |who: Id, foe: Option<Id>| {
            let weight = if state.sheet(who).traits.minion { 3 } else { 6 };
            match foe {
                _ if state.rules.conflict() != Conflict::Fight => left(weight, who, state.rules.words().out()),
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
            Event::Becomes(who, Presence::Caught) => Beat::new(6, who, "ran out of room"),
            Event::Wounded { who, from, to } if !falls(who) => {
                match Severity::ALL.into_iter().rfind(|&row| to[row] > from[row])? {
                    Severity::Light if state.rules.own_boxes().is_some() => Beat::new(
                        to.total().saturating_sub(from.total()).min(4) as u8,
                        foe_of(who)?,
                        "got the better of",
                    )
                    .to(who, ""),
                    Severity::Light => left(1, who, "a little the worse for wear"),
                    row => left(3 + row as u8, who, &row_name(state, who, row)),
                }
            }
            Event::FollowerLost { leader, ref follower }
                if let Some(name) = self.audience.follower_name(state, leader, follower) =>
            {
                match *follower {
                    StruckFollower::Member(member) => Beat { ends: vec![member], ..felled(member, foe_of(leader)) },
                    _ => Beat::new(4, leader, format!("lost {name}")),
                }
            }
            Event::FollowerLost { leader, .. } => {
                Beat::new(2, leader, format!("lost a {}", state.rules.follower_word()))
            }
            Event::Healing { patient, mended: Some(_), .. }
                if line.contains(&&Event::Becomes(patient, Presence::Standing)) =>
            {
                return None;
            }
            Event::Healing { healer: Some(healer), patient, mended: Some(_), .. } if healer != patient => {
                Beat::new(3, healer, "saw to").to(patient, "")
            }
            Event::Healing { patient, mended: Some(_), .. } => Beat::new(2, patient, "recovered a little"),
            Event::Finishes { who, fallen } => Beat::new(5, who, "made sure of").to(fallen, ""),
            Event::Helps { who, ally, reading, .. } if reading.lead > 0 => {
                Beat::new(3, who, "came to the aid of").to(ally, "")
            }
            Event::Advantage { who, from, to } if from.saturating_sub(to) >= TELLING_LOSS && !falls(who) => {
                Beat::new((from.abs_diff(to) / 5).min(4) as u8, foe_of(who)?, "drove").to(who, "back")
            }
            Event::SpendsPoint(who) => Beat::new(2, who, "spent a point to turn things"),
            Event::Spared(who) => Beat::new(3, who, "got off with a setback"),
            Event::Passes { ref stage } => Beat::new(4, attempt?.0, format!("got past {}", mid_sentence(stage))),
            Event::Short(_) => Beat::new(3, attempt?.0, format!("came up short at {}", mid_sentence(attempt?.1))),
            Event::Banes { who, .. } => Beat::new(2, who, "paid a price"),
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
                let is_level = |event: &&Event| matches!(**event, Event::Runs { who: other, total: theirs, .. } if other != who && theirs >= total);
                if line.iter().any(is_level) || self.front.replace(who) == Some(who) {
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
