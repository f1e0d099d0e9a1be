//! Quick rolls in plain words. A quick roll is a single test or contest that is not an exchange of a fight. It may be
//! made in an encounter or between two.

use super::prose::{Audience, Line, Prose, Span};
use super::secret_names::SecretNames;
use super::systems::dice;
use super::tint::Tint;
use crate::campaign::{Campaign, NightRoll, NightRoller};
use crate::encounter::{Encounter, Input, QuickRoller, RatingPart, State, Step};
use crate::rules::dice_rule::DiceRule;
use crate::rules::quick_roll::{Against, Attempt, QuickResult};
use crate::sheet::rating::ladder;
use crate::words::{counted, listed, signed};

/// Whose ratings, or target numbers, the words may reveal. A resistance or a difficulty counts as a foe's rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Targets {
    All,
    Players,
    Nobodys,
}

/// Someone who rolls, with the name and ability that the audience may be told.
struct NamedRoller {
    name: String,
    tint: Option<Tint>,
    /// The name of the ability. It is empty if the audience may not know it.
    ability: String,
    is_hero: bool,
}

impl NamedRoller {
    fn span(&self) -> Span {
        self.tint.map_or_else(|| Span::Text(self.name.clone()), |tint| Span::Name(tint, self.name.clone()))
    }
}

/// Writes the sentences for the attempts of one quick roll.
struct RollWriter {
    dice: DiceRule,
    targets: Targets,
    spans: Vec<Span>,
}

impl RollWriter {
    fn say(&mut self, text: impl Into<String>) -> &mut Self {
        self.spans.push(Span::Text(text.into()));
        self
    }

    fn tells_rating_of(&self, who: Option<&NamedRoller>) -> bool {
        self.targets == Targets::All || (self.targets == Targets::Players && who.is_some_and(|who| who.is_hero))
    }

    fn rating(&self, rating: i32) -> String {
        self.dice.scale().show(rating, self.dice.mastery_mark())
    }

    /// Writes a sentence on one die, such as "Meg rolls 9 for Climb (target 15): a success." If `who` is `None`, the
    /// die is that of a resistance. `place` is 0 for the roller's die, and 1 for the die against them.
    fn die(&mut self, who: Option<&NamedRoller>, attempt: &Attempt<NamedRoller>, place: usize) {
        let face = attempt.dice[place];
        let points = attempt.points[place];
        let (rating, total, grade) = match attempt.result {
            QuickResult::Contest(reading) => {
                let (total, _) = self.dice.test(reading.ratings[place], face, points);
                (Some(reading.ratings[place]), total, reading.grades.map(|grades| grades[place]))
            }
            QuickResult::Test { total, grade, rating } => {
                (rating.or(self.dice.rating_behind(total, face, points)), total, grade)
            }
        };
        self.spans.push(who.map_or(Span::Text("The resistance".into()), NamedRoller::span));
        self.say(format!(" rolls {}", self.dice.die().show(face)));
        if let Some(who) = who.filter(|who| !who.ability.is_empty()) {
            self.say(format!(" for {}", who.ability));
        }
        let rating = rating.filter(|_| self.tells_rating_of(who)).map(|rating| self.rating(rating));
        let from = dice::rating_word(self.dice);
        self.say(rating.as_ref().map(|rating| format!(" ({from} {rating})")).unwrap_or_default());
        self.say(match points {
            0 => String::new(),
            1 => ", and spends a point".into(),
            more => format!(", and spends {more} points"),
        });
        if let Some(result) = dice::result(self.dice, total, grade, rating.is_some()) {
            self.say(format!(": {result}"));
        }
        self.say(". ");
    }

    /// Writes the sentences on one roller. In a group contest only the total counts, so `has_verdict` is false.
    fn attempt(&mut self, attempt: &Attempt<NamedRoller>, has_verdict: bool) {
        self.die(Some(&attempt.by), attempt, 0);
        if attempt.against.is_rolled() {
            self.die(attempt.against.foe(), attempt, 1);
        }
        let verdict = match (attempt.result, &attempt.against) {
            _ if !has_verdict => return,
            (QuickResult::Test { total, .. }, &Against::Difficulty(level)) => {
                let word = if total >= level.into() { "succeeds" } else { "fails" };
                let difficulty =
                    if self.tells_rating_of(None) { format!(", against {}", ladder(level)) } else { String::new() };
                format!("{word}{difficulty}")
            }
            (QuickResult::Test { .. }, ..) => return,
            (QuickResult::Contest(reading), _) => dice::verdict(self.dice, reading),
        };
        self.spans.push(attempt.by.span());
        self.say(format!(" {verdict}. "));
    }

    /// Writes every attempt and, if there are several, a sentence that sums them up.
    fn all(mut self, attempts: &[Attempt<NamedRoller>]) -> Vec<Span> {
        let totals = self.dice.group_contest(attempts);
        for attempt in attempts {
            self.attempt(attempt, totals.is_none());
        }
        let names_by_success = |success: bool| {
            let is_among =
                |attempt: &&Attempt<NamedRoller>| self.dice.succeeds(attempt.result, &attempt.against) == Some(success);
            attempts.iter().filter(is_among).map(|attempt| &attempt.by.name).collect::<Vec<_>>()
        };
        let succeeded = names_by_success(true);
        let failed = names_by_success(false);
        let summary = match (totals, &succeeded[..], &failed[..]) {
            (Some([own, theirs]), ..) => {
                let outcome = match own - theirs {
                    0 => "a stalemate".to_owned(),
                    lead => format!("a {} of degree {}", if lead > 0 { "victory" } else { "defeat" }, lead.abs()),
                };
                Some(format!("The group has {} against {theirs}: {outcome}.", counted(own, "success")))
            }
            (_, [], []) => None,
            _ if attempts.len() == 1 => None,
            (_, [], _) => Some("Nobody succeeds.".into()),
            (_, _, []) => Some("Everyone succeeds.".into()),
            (_, [one], _) => Some(format!("Only {one} succeeds.")),
            (_, some, _) => Some(format!("{} succeed.", listed(some, "and"))),
        };
        self.spans.extend(summary.map(Span::Flag));
        if let Some(Span::Text(last)) = self.spans.last_mut() {
            last.truncate(last.trim_end().len());
        }
        self.spans
    }
}

fn tell<Who>(
    dice: DiceRule,
    targets: Targets,
    attempts: &[Attempt<Who>],
    name_roller: impl Fn(&Who) -> NamedRoller,
) -> Vec<Span> {
    let named = |attempt: &Attempt<Who>| Attempt {
        by: name_roller(&attempt.by),
        against: attempt.against.map(&name_roller),
        dice: attempt.dice,
        points: attempt.points,
        result: attempt.result,
    };
    RollWriter { dice, targets, spans: Vec::new() }.all(&attempts.iter().map(named).collect::<Vec<_>>())
}

/// The name of whoever rolls: one of the cast, or their follower.
pub fn roller_name(state: &State, roller: &QuickRoller) -> String {
    match roller.follower.map(|place| state.sheet(roller.who).followers.get(place)) {
        None => state.label(roller.who),
        Some(Some(follower)) if !follower.name.is_empty() => follower.name.clone(),
        Some(_) => format!("{}'s follower", state.label(roller.who)),
    }
}

fn step_spans(state: &State, step: &Step, targets: Targets) -> Option<Vec<Span>> {
    let Input::QuickRoll(roll, faces) = &step.input else { return None };
    let name_roller = |roller: &QuickRoller| NamedRoller {
        name: roller_name(state, roller),
        tint: Some(Tint::of(state, roller.who)),
        ability: roller.ability.clone(),
        is_hero: state.part(roller.who).side == state.players,
    };
    let mut spans = Vec::new();
    if roll.is_action {
        spans.extend([Span::Flag("In place of an attack:".into()), Span::Text(" ".into())]);
    }
    spans.extend(tell(state.dice_rule().ok()?, targets, &roll.attempts(faces, &step.events), name_roller));
    Some(spans)
}

/// Tells a step if it is a quick roll, and ignores any other.
pub fn tell_step(prose: &mut Prose<'_>, step: &Step) {
    let targets = if prose.audience == Audience::Players { Targets::Nobodys } else { Targets::All };
    if let Some(spans) = step_spans(prose.state, step, targets) {
        prose.sentences(spans);
    }
}

/// The line that the players' window shows for step `index`, if that step is a quick roll. `encounter` must be the
/// players' copy.
pub fn players_line(encounter: &Encounter, index: usize, targets: Targets) -> Option<Line> {
    let spans = step_spans(&encounter.state_for_describing(index), encounter.steps().get(index)?, targets)?;
    Some(Line { steps: index..index + 1, round: encounter.round_of(index), spans })
}

/// The line for a roll that was made between encounters. If it is for the players, `secrets` says what they may know.
pub fn night_line(roll: &NightRoll, secrets: Option<(&Campaign, &SecretNames, Targets)>) -> Line {
    let name_roller = |NightRoller { character, name, ability }: &NightRoller| {
        let mut roller = NamedRoller { name: name.clone(), tint: None, ability: ability.clone(), is_hero: true };
        if let Some((campaign, names, _)) = secrets {
            let sheet = campaign.character(*character).map(|character| character.sheet());
            let is_open = sheet.is_some_and(|sheet| sheet.alias.is_empty());
            roller.ability = names.cover(ability).filter(|_| is_open).unwrap_or_default();
            roller.name = match sheet {
                Some(sheet) if sheet.followers.iter().all(|follower| follower.name != *name) => names.name_of(sheet),
                _ => names.cover(name).unwrap_or_else(|| "Someone".into()),
            };
        }
        roller
    };
    let targets = secrets.map_or(Targets::All, |(.., targets)| targets);
    Line { spans: tell(roll.dice, targets, &roll.attempts, name_roller), ..Line::default() }
}

/// The sum that makes a roller's rating, as in "Climb 15 · broken arm −10".
pub fn sum(state: &State, roller: &QuickRoller) -> String {
    let part = |(part, amount): (RatingPart, i32)| match part {
        RatingPart::Ability => format!("{} {}", roller.ability, state.rules.show(amount)).trim().to_owned(),
        RatingPart::Untrained => format!("untrained {}", state.rules.show(amount)),
        RatingPart::Wounds => format!("wounds {}", signed(amount)),
        RatingPart::Standing(name) => format!("{name} {}", signed(amount)),
        RatingPart::Own => format!("this roll {}", signed(amount)),
    };
    state.rating_parts(roller).unwrap_or_default().into_iter().map(part).collect::<Vec<_>>().join(" · ")
}

/// How a played quick roll came out, in a few words, as in "Meg wins, at degree 1."
pub fn outcome(state: &State, step: &Step) -> String {
    let spans = step_spans(state, step, Targets::All).unwrap_or_default();
    match spans.last() {
        Some(Span::Flag(summary)) => summary.clone(),
        _ => {
            let start = spans.iter().rposition(|span| matches!(span, Span::Name(..))).unwrap_or(0);
            Line { spans: spans[start..].into(), ..Line::default() }.text()
        }
    }
}
