//! Building the sentences of the log.

use std::ops::Range;

use super::tint::Tint;
use crate::encounter::State;
use crate::rules::event::StruckFollower;
use crate::rules::exchange::Bout;
use crate::rules::fighter::Id;
use crate::words::{counted, listed};

/// A piece of a line of the log, which has one style throughout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span {
    Text(String),
    /// A character's name, to be drawn in their colour.
    Name(Tint, String),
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

/// Who is reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// The GM during play, who is told everything.
    Gm,
    /// The GM reading the story, who is told everything but the arithmetic.
    Reader,
    /// The players, who are told no inputs, and no results that would give a rating away. Only `report::players` tells
    /// them anything, and it does so from a copy of the encounter that has no secret words in it.
    Players,
}

impl Audience {
    pub fn sees(self, state: &State, id: Id) -> bool {
        self != Self::Players || !state.sheet(id).hidden
    }

    /// Lists the characters by name, counting copies together: "Meg, Bran and 4 Imps".
    pub fn names(self, state: &State, who: &[Id]) -> String {
        let (mut seen, unseen): (Vec<Id>, Vec<Id>) = who.iter().partition(|&&id| self.sees(state, id));
        // Copies are counted together, even if they came in different waves.
        seen.sort_by_cached_key(|&id| {
            who.iter().position(|&first| state.sheet(first).base_name() == state.sheet(id).base_name())
        });
        let kinds = seen.chunk_by(|&one, &other| state.sheet(one).base_name() == state.sheet(other).base_name());
        let name = |alike: &[Id]| match alike {
            [one] => state.label(*one),
            _ => counted(alike.len(), state.sheet(alike[0]).base_name()),
        };
        listed(kinds.map(name).chain((!unseen.is_empty()).then(|| "someone unseen".into())), "and")
    }

    /// The name of a leader's follower, if they have one and it may be told.
    pub fn follower_name(self, state: &State, leader: Id, follower: &StruckFollower) -> Option<String> {
        let is_seen = |id| state.has(id) && self.sees(state, id);
        match *follower {
            StruckFollower::Named(ref name) if is_seen(leader) => Some(name.clone()),
            StruckFollower::Member(member) if is_seen(leader) && is_seen(member) => Some(state.label(member)),
            _ => None,
        }
    }
}

/// A builder for the sentences of one line of the log. It adds the spaces between sentences and their full stops.
pub struct Prose<'a> {
    pub state: &'a State,
    pub audience: Audience,
    spans: Vec<Span>,
    /// Whether a sentence has been started and not yet ended.
    open: bool,
    /// The winner that the open sentence is about, to whom "and rides" can be added.
    pub subject: Option<Id>,
    /// Whether a flag has just been written, and the sentence that follows it is still to come.
    flagged: bool,
    /// Whether the open sentence has no words yet, so that its next word needs a capital.
    at_start: bool,
    /// Whether [`Prose::list_who`] puts several characters into one sentence. It is set for a step with many runners.
    pub shares_sentences: bool,
    /// The verb of the open sentence, if more characters may be added to that sentence.
    pub shared_verb: Option<&'static str>,
}

impl<'a> Prose<'a> {
    /// Starts empty prose that takes its names and its vocabulary from `state`.
    pub fn new(state: &'a State, audience: Audience) -> Self {
        Self {
            state,
            audience,
            spans: Vec::new(),
            open: false,
            subject: None,
            flagged: false,
            at_start: true,
            shares_sentences: false,
            shared_verb: None,
        }
    }

    pub fn line(self, steps: Range<usize>, round: u32) -> Line {
        Line { steps, round, spans: self.spans }
    }

    /// Adds text to the open sentence.
    pub fn say(&mut self, text: impl AsRef<str>) -> &mut Self {
        self.at_start &= text.as_ref().is_empty();
        match self.spans.last_mut() {
            Some(Span::Text(last)) => last.push_str(text.as_ref()),
            _ => self.spans.push(Span::Text(text.as_ref().into())),
        }
        self
    }

    /// Adds a character's name to the open sentence, or "someone unseen" if the audience may not know it.
    pub fn name(&mut self, id: Id) -> &mut Self {
        if self.is_secret(id) {
            return self.say(if self.at_start { "Someone unseen" } else { "someone unseen" });
        }
        self.at_start = false;
        self.spans.push(Span::Name(Tint::of(self.state, id), self.state.label(id)));
        self
    }

    pub fn is_secret(&self, id: Id) -> bool {
        !self.state.has(id) || !self.audience.sees(self.state, id)
    }

    /// Starts a sentence with a word that stands out, such as "Ruling:".
    pub fn flag(&mut self, word: &str) -> &mut Self {
        self.begin().spans.push(Span::Flag(word.into()));
        self.say(" ")
    }

    /// Writes a word that stands out, and lets the next sentence that is begun follow on from it.
    pub fn flag_next(&mut self, word: &str) -> &mut Self {
        self.flag(word).flagged = true;
        self
    }

    /// Ends the open sentence, if there is one, with a full stop.
    pub fn stop(&mut self) {
        let ended = matches!(self.spans.last(), Some(Span::Text(text)) if text.ends_with(['.', '!', '?']));
        if std::mem::take(&mut self.open) && !ended {
            self.say(".");
        }
        self.subject = None;
        self.shared_verb = None;
    }

    /// Starts a sentence.
    pub fn begin(&mut self) -> &mut Self {
        if std::mem::take(&mut self.flagged) {
            return self;
        }
        self.stop();
        if !self.spans.is_empty() {
            self.say(" ");
        }
        self.open = true;
        self.at_start = true;
        self
    }

    /// Starts a sentence about `id`.
    pub fn who(&mut self, id: Id) -> &mut Self {
        self.begin().name(id)
    }

    /// Starts a sentence with `id`'s name and `verb`. If sentences are shared and the open one has the same verb, only
    /// a comma and the name are added to it.
    pub fn list_who(&mut self, id: Id, verb: &'static str) -> &mut Self {
        if self.shares_sentences && self.shared_verb == Some(verb) {
            return self.say(", ").name(id);
        }
        self.who(id).shared_verb = Some(verb);
        self.say(verb)
    }

    /// Continues the open sentence with "and" if it is about `id`. Otherwise it starts a new sentence about `id`.
    pub fn and(&mut self, id: Id) -> &mut Self {
        if self.subject.take() == Some(id) { self.say(" and") } else { self.who(id) }
    }

    /// Adds some whole sentences.
    pub fn sentences(&mut self, spans: Vec<Span>) {
        self.begin().spans.extend(spans);
        self.open = false;
    }

    /// Adds a whole sentence that stands out.
    pub fn headline(&mut self, text: String) -> &mut Self {
        self.begin().spans.push(Span::Flag(text));
        self.open = false;
        self
    }

    /// Starts a sentence such as "Meg beats Orc", naming first the fighter whose place in the bout is `first`. Only the
    /// GM is told each fighter's `results`.
    pub fn exchange(&mut self, bout: Bout, first: usize, is_tie: bool, results: [String; 2]) -> &mut Self {
        let verb = if is_tie { "ties with" } else { self.state.rules.words().beats() };
        let results =
            results.map(|result| if self.audience == Audience::Gm { format!(" ({result})") } else { String::new() });
        self.who(bout.pair[first]).say(format!("{} {verb} ", results[first]));
        self.name(bout.pair[1 - first]).say(&results[1 - first])
    }
}
