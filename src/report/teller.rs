//! Events put into sentences.

use std::ops::Range;
use std::sync::Arc;

use super::deeds;
use super::log::{Line, Span};
use super::phrases::{
    absence, condition, consequence, defeat_word, degree_from_first, ending, grade_word, halves, wounding,
};
use crate::encounter::melee::Bout;
use crate::encounter::{Event, Input, Ruling, State, Step};
use crate::rules::Preset;
use crate::rules::exchange::Reading;
use crate::rules::fighter::{Id, Presence};
use crate::sheet::Scale;
use crate::sheet::rating::ladder;
use crate::words::{counted, signed};

/// Who is reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Gm,
    /// Told no names of the hidden, no rulings or notes, and no results that would give a rating away.
    Players,
}

/// Puts steps into words, with the names and vocabulary of `state`.
pub fn tell<'a>(state: &'a State, steps: &[Arc<Step>], audience: Audience) -> Teller<'a> {
    let mut teller = Teller {
        state,
        audience,
        spans: Vec::new(),
        open: false,
        flagged: false,
        subject: None,
        selling: false,
        entrance: "",
        lists: false,
        listed: None,
    };
    for step in steps {
        if audience == Audience::Gm {
            deeds::tell(&mut teller, &step.input);
        }
        let early = || step.after.parts.iter().all(|(_, part)| u32::from(part.arrives) > step.after.clock.round);
        teller.selling = matches!(step.input, Input::Sell(..));
        teller.entrance = match step.input {
            Input::Return(_) if early() => "arrives",
            Input::Return(_) => "returns",
            Input::Set(_, Ruling::Down(false)) => "gets up",
            _ => "arrives",
        };
        teller.lists = step.events.iter().filter(|event| matches!(event, Event::Runs { .. })).count() > 3;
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
    /// A flag waits for the sentence that it stands before.
    flagged: bool,
    /// The banes of this step are the price of boons.
    selling: bool,
    /// How the next to be standing came to be.
    entrance: &'static str,
    /// The step has so many runners that they share their sentences.
    lists: bool,
    /// The verb of the open sentence, if others may share it.
    listed: Option<&'static str>,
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
            let goes_on = matches!(self.spans.last(), Some(Span::Text(text)) if !text.ends_with(". "));
            return self.say(if goes_on { "someone unseen" } else { "Someone unseen" });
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

    /// Flags the next sentence, which an event supplies.
    pub(super) fn flag_next(&mut self, word: &str) -> &mut Self {
        self.flag(word).flagged = true;
        self
    }

    fn stop(&mut self) {
        let ended = matches!(self.spans.last(), Some(Span::Text(text)) if text.ends_with(['.', '!', '?']));
        if std::mem::take(&mut self.open) && !ended {
            self.say(".");
        }
        (self.subject, self.listed) = (None, None);
    }

    /// Starts a sentence.
    pub fn begin(&mut self) -> &mut Self {
        if std::mem::take(&mut self.flagged) {
            return self;
        }
        self.stop();
        self.open = true;
        if self.spans.is_empty() { self } else { self.say(" ") }
    }

    /// Starts a sentence about `id`.
    pub fn who(&mut self, id: Id) -> &mut Self {
        self.begin().name(id)
    }

    /// Starts a sentence of `id` and `verb`, or adds `id` to one that lists those who did the same.
    fn each(&mut self, id: Id, verb: &'static str) -> &mut Self {
        if self.lists && self.listed == Some(verb) {
            return self.say(", ").name(id);
        }
        self.who(id).listed = Some(verb);
        self.say(verb)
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
            Event::RoundBegins(_) => {
                self.entrance = "arrives";
                self
            }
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
            Event::Becomes(who, Presence::Standing) => {
                let entrance = self.entrance;
                self.who(who).say(format!(" {entrance}"))
            }
            Event::Becomes(who, presence) => self.who(who).say(format!(" {}", becoming(state, presence))),
            Event::Expires { who, ref name } => self.who(who).say(format!("'s {name} wears off")),
            Event::Exchange { bout, dice, plain, armed, lead } => self.exchange(bout, dice, plain, armed, lead),
            Event::Waived => self.flag("Ruling:").say("the result is waived"),
            Event::Holds(who) => self.and(who).say(" only holds them off"),
            Event::LosesBonus { who, was } => self.say(" (").name(who).say(format!("'s {} is lost)", signed(was))),
            Event::Builds { who, to: 0, .. } if is_ride => self.and(who).say(" gains no bonus"),
            Event::Builds { who, from, to } if is_ride && from == to => {
                self.and(who).say(format!(" rides: still {}", signed(to)))
            }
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
            Event::SpendsPoint(who) => self.who(who).say(" spends a hero point"),
            Event::FollowerBenched { leader, ref name } => self.follower(leader, name).say(" is benched"),
            Event::FollowerLost { leader, ref name } => self.follower(leader, name).say(" is lost"),
            Event::Immune(who) => self.who(who).say(" is immune"),
            Event::Resists { who, dice, reading } => self
                .who(who)
                .say(if reading.lead > 0 { " resists it" } else { " fails to resist" })
                .rolls(reading, dice),
            Event::Spared(who) => self.who(who).say(" takes a setback in place of the wound"),
            Event::Unharmed(who) => self.who(who).say(" is unharmed"),
            Event::Shaken(who) => self.who(who).say(" is shaken"),
            Event::Wounded { who, from, to } => self.who(who).say(format!(" {}", wounding(state, who, from, to))),
            Event::TakesOver { heir, .. } => self.who(heir).say(" takes over"),
            Event::Mending { healer, patient, dice, reading, mended } => {
                self.entrance = "gets up";
                let what = if healer.is_some() { words.healing() } else { words.regeneration() };
                self.who(healer.unwrap_or(patient)).say(format!("'s {what}"));
                if healer.is_some_and(|healer| healer != patient) {
                    self.say(" for ").name(patient);
                }
                self.rolls(reading, dice);
                self.say(
                    mended.map_or(" fails".into(), |left| format!(" works: now {}", condition(state, patient, left))),
                )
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
                let (boons, stage) = (counted(boons, "boon"), crate::words::mid_sentence(stage));
                self.who(who).say(format!(" rolls {boons}{held} against {difficulty} at {stage}"))
            }
            Event::Passes { ref stage } => self.begin().say(format!("{stage} is passed")),
            Event::Short(short) => self.say(format!(": {short} short")),
            Event::Harder(by) => self.begin().say(format!("The next Difficulty is {by} higher")),
            Event::Banes { who, count } if self.selling => {
                let [boons, banes] = ["boon", "bane"].map(|noun| counted(count, noun));
                self.begin().say("The GM sells ").name(who).say(format!(" {boons} for {banes}"))
            }
            Event::Banes { who, count } => self.who(who).say(format!(" takes {}", counted(count, "bane"))),
            Event::Runs { who, .. } if self.is_secret(who) => self,
            Event::Runs { who, boons, banes, total } => {
                let banes = if banes > 0 { format!(" less {}", counted(banes, "bane")) } else { String::new() };
                let total =
                    if state.rules.preset() == Preset::Race { format!(" ({total} in all)") } else { String::new() };
                // The verb is said again, to part a name that ends in a number from the boons.
                let boons =
                    if self.lists && self.listed.is_some() { format!("makes {boons}") } else { counted(boons, "boon") };
                self.each(who, " makes").say(format!(" {boons}{banes}{total}"))
            }
            Event::Gap { quarry, gap } if gap > 0 => self.each(quarry, " leads").say(format!(" by {gap}")),
            Event::Gap { .. } => self,
            Event::Toss { leaders, coins, scores } => {
                let toss = |side: usize| {
                    format!(" {} on {}", halves(scores[side]), if coins[side] == 1 { "heads" } else { "tails" })
                };
                self.who(leaders[0]).say(" scores").say(toss(0)).say(", and ").name(leaders[1]).say(toss(1));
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

    /// Shows the GM both results of a roll against a resistance.
    fn rolls(&mut self, reading: Reading, dice: [i16; 2]) -> &mut Self {
        let [own, against] = [0, 1].map(|place| result(reading, dice, place));
        let between = if reading.grades.is_some() { ";" } else { "" };
        if self.audience == Audience::Gm { self.say(format!(" ({own}{between} against {against})")) } else { self }
    }

    /// Ends a sentence that is all in its flag.
    fn say_nothing_more(&mut self) -> &mut Self {
        self.spans.pop();
        self.open = false;
        self
    }

    fn follower(&mut self, leader: Id, name: &str) -> &mut Self {
        let is_unseen = |id| self.is_secret(id) && self.state.label(id) == name;
        if name.is_empty() || self.is_secret(leader) || self.state.ids().any(is_unseen) {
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

fn becoming(state: &State, presence: Presence) -> String {
    match presence {
        Presence::Yielded => "yields".into(),
        Presence::Fled => "flees".into(),
        Presence::Escaped => "escapes".into(),
        _ => format!("is {}", absence(state, presence)),
    }
}
