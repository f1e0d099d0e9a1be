//! The log: what happened, in plain words.

use std::ops::Range;

use super::deeds;
use crate::encounter::melee::Bout;
use crate::encounter::{Encounter, Event, Outcome, State, Step};
use crate::rules::coins::Defeat;
use crate::rules::exchange::{Grade, Reading};
use crate::rules::fighter::{Id, Presence};
use crate::rules::{Preset, System};
use crate::sheet::rating::ladder;
use crate::sheet::{Scale, Severity, Wounds};
use crate::words::{capitalised, counted, listed, signed};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span {
    Text(String),
    Name(Id, String),
    /// A word to stand out, such as "Ruling:".
    Flag(String),
}

/// One paragraph of the log: a roll with its choice and all that came of it, or one ruling.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub steps: Range<usize>,
    pub round: u32,
    pub spans: Vec<Span>,
}

impl Line {
    pub fn text(&self) -> String {
        self.spans.iter().map(|(Span::Text(text) | Span::Name(_, text) | Span::Flag(text))| text.as_str()).collect()
    }
}

/// Whether step `index` finishes what the step before it began, and so shares its line.
fn continues(encounter: &Encounter, index: usize) -> bool {
    let steps = encounter.steps();
    let left_open = |step: &Step| {
        step.after.clock.pending.is_some()
            || step.after.clock.augmenting.is_some()
            || step.after.clock.progress.short > 0
    };
    index > 0 && steps.get(index).is_some_and(|step| step.input.is_answer()) && left_open(&steps[index - 1])
}

/// The steps of the line that step `index` is part of.
pub fn steps_around(encounter: &Encounter, index: usize) -> Range<usize> {
    let start = (0..=index).rfind(|&step| !continues(encounter, step)).unwrap_or(0);
    start..(index + 1..).find(|&step| !continues(encounter, step)).unwrap_or(index + 1)
}

/// The steps of each line that lies before step `end`, from the latest back.
pub fn lines_before(encounter: &Encounter, end: usize) -> impl Iterator<Item = Range<usize>> {
    let before = move |end: usize| Some(steps_around(encounter, end.checked_sub(1)?).start..end);
    std::iter::successors(before(end.min(encounter.steps().len())), move |line| before(line.start))
}

/// The whole log, in order.
pub fn lines(encounter: &Encounter) -> Vec<Line> {
    let mut lines: Vec<Line> = lines_before(encounter, usize::MAX).map(|steps| line(encounter, steps)).collect();
    lines.reverse();
    lines
}

pub fn line(encounter: &Encounter, steps: Range<usize>) -> Line {
    tell(encounter.state(), &encounter.steps()[steps.clone()], Audience::Gm)
        .line(steps.clone(), encounter.round_of(steps.start))
}

/// Who is reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Gm,
    /// Told no names of the hidden, no rulings or notes, and no results that would give a rating away.
    Players,
}

/// Puts steps into words, with the names and vocabulary of `state`.
pub fn tell<'a>(state: &'a State, steps: &[std::sync::Arc<Step>], audience: Audience) -> Teller<'a> {
    let mut teller = Teller { state, audience, spans: Vec::new(), open: false, subject: None };
    for step in steps {
        if audience == Audience::Gm {
            deeds::tell(&mut teller, &step.input);
        }
        step.events.iter().for_each(|event| teller.event(event));
    }
    teller.stop();
    teller
}

pub struct Teller<'a> {
    pub state: &'a State,
    audience: Audience,
    spans: Vec<Span>,
    /// A sentence is under way.
    open: bool,
    /// The winner that the open sentence is about, to whom "and rides" can be added.
    subject: Option<Id>,
}

impl Teller<'_> {
    pub fn line(self, steps: Range<usize>, round: u32) -> Line {
        Line { steps, round, spans: self.spans }
    }

    pub fn say(&mut self, text: impl AsRef<str>) -> &mut Self {
        match self.spans.last_mut() {
            Some(Span::Text(last)) => last.push_str(text.as_ref()),
            _ => self.spans.push(Span::Text(text.as_ref().into())),
        }
        self
    }

    pub fn name(&mut self, id: Id) -> &mut Self {
        if self.is_secret(id) {
            return self.say("Someone unseen");
        }
        self.spans.push(Span::Name(id, self.state.label(id)));
        self
    }

    fn is_secret(&self, id: Id) -> bool {
        !self.state.has(id) || (self.audience == Audience::Players && self.state.sheet(id).hidden)
    }

    pub fn flag(&mut self, word: &str) -> &mut Self {
        self.begin().spans.push(Span::Flag(word.into()));
        self.say(" ")
    }

    fn stop(&mut self) {
        let ended = matches!(self.spans.last(), Some(Span::Text(text)) if text.ends_with(['.', '!', '?']));
        if std::mem::take(&mut self.open) && !ended {
            self.say(".");
        }
        self.subject = None;
    }

    /// Starts a sentence.
    pub fn begin(&mut self) -> &mut Self {
        self.stop();
        self.open = true;
        if self.spans.is_empty() { self } else { self.say(" ") }
    }

    /// Starts a sentence about `id`.
    pub fn who(&mut self, id: Id) -> &mut Self {
        self.begin().name(id)
    }

    /// Goes on with "and" if the open sentence is about `id`.
    fn and(&mut self, id: Id) -> &mut Self {
        if self.subject.take() == Some(id) { self.say(" and") } else { self.who(id) }
    }

    fn event(&mut self, event: &Event) {
        let state = self.state;
        let (words, is_ride) =
            (state.rules.words(), state.rules.fight().and_then(|fight| fight.fudge()?.ride()).is_some());
        match *event {
            Event::RoundBegins(_) => self,
            Event::Becomes(who, _) | Event::Expires { who, .. } | Event::Mending { patient: who, .. }
                if self.is_secret(who) =>
            {
                self
            }
            Event::Expires { .. } | Event::Overreaches(_) | Event::Tested { .. } | Event::Contested(_)
                if self.audience == Audience::Players =>
            {
                self
            }
            Event::Ends(outcome) => self.flag(&ending(state, outcome)).say_nothing_more(),
            Event::Becomes(who, presence) => self.who(who).say(format!(" {}", becoming(state, presence))),
            Event::Expires { who, ref name } => self.who(who).say(format!("'s {name} wears off")),
            Event::Exchange { bout, dice, plain, armed, lead } => self.exchange(bout, dice, plain, armed, lead),
            Event::Waived => self.flag("Ruling:").say("the result is waived"),
            Event::Holds(who) => self.and(who).say(" only holds them off"),
            Event::LosesBonus { .. } => self,
            Event::Builds { who, to, .. } if is_ride => self.and(who).say(format!(" rides: {}", signed(to))),
            Event::Builds { who, to, .. } => self.and(who).say(format!(" takes it: pool {to}")),
            Event::Spends { who, was: 0, .. } if is_ride => self.and(who).say(" cashes in"),
            Event::Spends { who, was, .. } if is_ride => self.and(who).say(format!(" cashes in {}", signed(was))),
            Event::Spends { who, was: 0, .. } => self.and(who).say(" strikes"),
            Event::Spends { who, was, left } => self.and(who).say(format!(" strikes their pool from {was} to {left}")),
            Event::Hit { level, .. } => self.say(format!(": a {} {}", ladder(level), words.hit())),
            Event::SpendsPoint(who) if state.rules.scale() == Scale::Fudge => {
                self.say(", lowered by ").name(who).say("'s fudge point")
            }
            Event::SpendsPoint(who) => self.who(who).say(" spent a hero point"),
            Event::FollowerBenched { leader, ref name } => self.follower(leader, name).say(" is benched"),
            Event::FollowerLost { leader, ref name } => self.follower(leader, name).say(" is lost"),
            Event::Immune(who) => self.who(who).say(" is immune"),
            Event::Resists { who, reading, .. } => {
                self.who(who).say(if reading.lead > 0 { " resists it" } else { " fails to resist" })
            }
            Event::Spared(who) => self.who(who).say(" takes a setback for the wound"),
            Event::Unharmed(who) => self.who(who).say(" is unharmed"),
            Event::Shaken(who) => self.who(who).say(" is shaken"),
            Event::Wounded { who, from, to } => self.who(who).say(format!(" {}", wounding(state, who, from, to))),
            Event::TakesOver { heir, .. } => self.who(heir).say(" takes over"),
            Event::Mending { healer, patient, dice, reading, mended } => {
                let what = if healer.is_some() { words.healing() } else { words.regeneration() };
                self.who(healer.unwrap_or(patient)).say(format!("'s {what}"));
                if healer.is_some_and(|healer| healer != patient) {
                    self.say(" for ").name(patient);
                }
                if self.audience == Audience::Gm {
                    self.say(format!(" ({} against {})", result(reading, dice, 0), result(reading, dice, 1)));
                }
                self.say(mended.map_or(" fails".into(), |left| format!(" works: {}", condition(state, patient, left))))
            }
            Event::Finishes { who, fallen } => self.who(who).say(" finishes ").name(fallen),
            Event::Augments { who, ref ability, bonus, reading } => {
                let rolled =
                    reading.map(|reading| format!(" ({})", degree_from_first(reading.lead))).unwrap_or_default();
                self.who(who).say(format!("'s {ability} lends {}{rolled}", signed(bonus)))
            }
            Event::Overreaches(who) => self.flag("Warning:").name(who).say(" has more than one augment of that kind"),
            Event::Tested { grade: Some(grade), .. } => self.say(format!(": {}", grade_word(grade))),
            Event::Tested { total, .. } => self.say(format!(": {}", ladder(total))),
            Event::Contested(reading) if reading.grades.is_some() => {
                self.say(format!(": {} for the first", degree_from_first(reading.lead)))
            }
            Event::Contested(Reading { lead: 0, .. }) => self.say(": a tie"),
            Event::Contested(Reading { lead, .. }) => {
                self.say(format!(": the {} wins by {}", if lead > 0 { "first" } else { "second" }, lead.unsigned_abs()))
            }
            Event::Attempt { who, ref stage, boons, had, difficulty } => {
                let held = if had > 0 { format!(", with {had} in hand,") } else { String::new() };
                self.who(who).say(format!(" rolls {}{held} against {difficulty} at {stage}", counted(boons, "boon")))
            }
            Event::Passes { ref stage } => self.begin().say(format!("{stage} is passed")),
            Event::Short(short) => self.say(format!(": {short} short")),
            Event::Harder(by) => self.begin().say(format!("The next Difficulty is {by} higher")),
            Event::Banes { who, count } => self.who(who).say(format!(" takes {}", counted(count, "bane"))),
            Event::Runs { who, .. } if self.is_secret(who) => self,
            Event::Runs { who, boons, banes, total } => {
                let banes = if banes > 0 { format!(" less {}", counted(banes, "bane")) } else { String::new() };
                let total = if state.rules.preset() == Preset::Race { format!(", for {total}") } else { String::new() };
                self.who(who).say(format!(" makes {}{banes}{total}", counted(boons, "boon")))
            }
            Event::Gap { quarry, gap } if gap > 0 => self.who(quarry).say(format!(" leads by {gap}")),
            Event::Gap { .. } => self,
            Event::Toss { leaders, coins, scores } => {
                let toss = |side: usize| {
                    format!(" {} for {}", if coins[side] == 1 { "heads" } else { "tails" }, halves(scores[side]))
                };
                self.who(leaders[0]).say(toss(0)).say(", ").name(leaders[1]).say(toss(1));
                if scores[0] == scores[1] { self.say(": even") } else { self }
            }
            Event::LosesCoins { who, points, left } => self.who(who).say(format!(
                " loses {}, with {} left",
                counted(points, "victory point"),
                counted(left, "coin")
            )),
            Event::Defeated { who, defeat } => {
                self.who(who).say(format!(" suffers a {}: {}", defeat.name(), consequence(defeat)))
            }
        };
    }

    /// Ends a sentence that is all in its flag.
    fn say_nothing_more(&mut self) -> &mut Self {
        self.spans.pop();
        self.open = false;
        self
    }

    fn follower(&mut self, leader: Id, name: &str) -> &mut Self {
        if name.is_empty() || self.is_secret(leader) {
            self.begin().say("One of ").name(leader).say("'s followers")
        } else {
            self.begin().say(name)
        }
    }

    fn exchange(&mut self, bout: Bout, dice: [i16; 2], plain: Reading, armed: Option<Reading>, lead: i16) -> &mut Self {
        let first = usize::from(lead < 0 || (lead == 0 && plain.lead < 0));
        let (one, other, gm) = (bout.pair[first], bout.pair[1 - first], self.audience == Audience::Gm);
        let shown = |place: usize| match (gm, plain.grades) {
            (false, _) => String::new(),
            (true, None) => format!(" {}", result(plain, dice, place)),
            (true, Some(_)) => format!(" ({})", result(plain, dice, place)),
        };
        let verb = if lead == 0 { "ties with" } else { self.state.rules.words().beats() };
        self.who(one).say(format!("{} {verb} ", shown(first))).name(other).say(shown(1 - first));
        let margin = lead.unsigned_abs();
        if plain.grades.is_none() && lead != 0 {
            let expert = self
                .state
                .rules
                .fight()
                .and_then(|fight| fight.fudge())
                .is_some_and(|fudge| margin >= fudge.expert as u16);
            self.say(format!(" by {}{margin}", if expert { "an expert " } else { "" }));
        } else if let Some(armed) = armed.filter(|_| gm) {
            let favoured = usize::from(armed.ratings[0] == plain.ratings[0]);
            let (cause, sign) = (if favoured == first { "edge" } else { "armour" }, plain.lead.signum());
            let rank = i64::from(armed.ratings[favoured]) - i64::from(plain.ratings[favoured]);
            let again = defeat_word(armed.lead.saturating_mul(sign).max(0));
            self.say(format!(
                ": {}; with {cause} {rank} ({}), {again}",
                defeat_word(plain.lead.saturating_mul(sign)),
                result(armed, dice, favoured)
            ));
            if armed.lead.saturating_mul(sign).max(0) != lead.saturating_mul(sign) {
                self.say(", so the first reading stands");
            }
            return self;
        } else if lead != 0 {
            self.say(format!(": {}", defeat_word(lead.saturating_abs())));
            return self;
        }
        self.subject = Some(one);
        self
    }
}

/// One side's result: a Fudge level, or a d20 with what it was read against and as.
fn result(reading: Reading, dice: [i16; 2], place: usize) -> String {
    let (rating, die) = (reading.ratings[place], dice[place]);
    match reading.grades {
        Some(grades) => format!("{die} on {}, {}", Scale::D20.show(rating), grade_word(grades[place])),
        None => ladder(rating.saturating_add(die.into())),
    }
}

pub fn grade_word(grade: Grade) -> &'static str {
    ["fumble", "failure", "success", "critical"][grade as usize]
}

const DEGREES: [&str; 4] = ["marginal", "minor", "major", "complete"];

/// The size of a d20 lead, as the loser feels it.
pub fn defeat_word(size: i16) -> String {
    if size <= 0 { "a tie".into() } else { format!("a {} defeat", DEGREES[size.min(4) as usize - 1]) }
}

fn degree_from_first(lead: i16) -> String {
    if lead > 0 {
        format!("a {} victory", DEGREES[lead.min(4) as usize - 1])
    } else {
        defeat_word(lead.saturating_abs())
    }
}

/// Half points as `1½`.
pub fn halves(score: i16) -> String {
    match (score / 2, score % 2) {
        (0, 1) => "½".into(),
        (whole, 1) => format!("{whole}½"),
        (whole, _) => whole.to_string(),
    }
}

pub fn consequence(defeat: Defeat) -> &'static str {
    ["every ability of this kind is ticked", "abilities of this kind are downgraded", "out of the game"]
        [defeat as usize]
}

pub fn ending(state: &State, outcome: Outcome) -> String {
    match (outcome, state.rules.system()) {
        (Outcome::Won(_), System::Challenge(_)) => "The challenge is passed.".into(),
        (Outcome::Won(side), _) => format!("Victory for {}.", state.side_name(side)),
        (Outcome::Failed, _) => "The challenge fails.".into(),
        (Outcome::Draw, _) => "It ends with no winner.".into(),
    }
}

fn becoming(state: &State, presence: Presence) -> String {
    match presence {
        Presence::Standing | Presence::Expected | Presence::Following(_) => "is in the action".into(),
        Presence::Yielded => "yields".into(),
        Presence::Fled => "flees".into(),
        Presence::Escaped => "escapes".into(),
        _ => format!("is {}", absence(state, presence)),
    }
}

/// One word for why someone is not in play.
pub fn absence(state: &State, presence: Presence) -> &str {
    match presence {
        Presence::Standing | Presence::Following(_) => "here",
        Presence::Expected => "yet to arrive",
        Presence::Down => state.rules.words().out(),
        Presence::Finished => "out for good",
        Presence::Yielded => "yielded",
        Presence::Fled => "fled",
        Presence::Removed => "removed",
        Presence::Caught => "caught",
        Presence::Escaped => "escaped",
        Presence::Outrun => "outrun",
    }
}

/// What a row of `who`'s track is called.
pub fn row_name(state: &State, who: Id, row: Severity) -> String {
    match state.cast.get(who.index()).map(|member| member.sheet.traits.boxes_name.as_str()) {
        Some("") if state.rules.preset() == Preset::Ordeal && state.rules.vocabulary() == Some("fight") => "box".into(),
        Some(name) if state.rules.preset() == Preset::Ordeal && !name.is_empty() => format!("{name} box"),
        _ => state.rules.words().wound(row).into(),
    }
}

/// "takes 2 Scratches", or "is Hurt".
pub fn wounding(state: &State, who: Id, from: Wounds, to: Wounds) -> String {
    match Severity::ALL.into_iter().rfind(|&row| to[row] > from[row]).unwrap_or(Severity::Light) {
        row @ Severity::Light => {
            let verb = if state.rules.preset() == Preset::Ordeal { "ticks" } else { "takes" };
            format!("{verb} {}", counted(to[row].saturating_sub(from[row]), &row_name(state, who, row)))
        }
        row => format!("is {}{}", row_name(state, who, row), if from[row] > 0 { " again" } else { "" }),
    }
}

/// All of someone's wounds: "Hurt and 2 Scratches", or "unhurt".
pub fn condition(state: &State, who: Id, wounds: Wounds) -> String {
    let part = |row| match (row, wounds[row]) {
        (Severity::Light, count) => counted(count, &row_name(state, who, row)),
        (_, 1) => row_name(state, who, row),
        (_, count) => format!("{} ×{count}", row_name(state, who, row)),
    };
    let parts: Vec<String> = Severity::ALL.into_iter().rev().filter(|&row| wounds[row] > 0).map(part).collect();
    if parts.is_empty() { "unhurt".into() } else { listed(parts, "and") }
}

/// "Round 3", in the rules' own word.
pub fn round_title(state: &State, round: u32) -> String {
    format!("{} {round}", capitalised(state.rules.round_word()))
}

/// A few words for what a step was, as undo names it.
pub fn step_title(state: &State, step: &Step) -> String {
    deeds::title(state, &step.input)
}
