//! Puts the statistics of an encounter into sentences, for the window and the exports alike.

use super::heroes::HeroRow;
use super::log::{self, Audience};
use super::phrases::{absence, condition, round_title, row_name};
use super::summary;
use super::tally::Tally;
use crate::encounter::{Encounter, FollowerRef, FollowerStatus, Outcome, State};
use crate::odds::{Account, Analysis, CostlyChoice, Method, Swing};
use crate::rules::Shape;
use crate::rules::fighter::{Id, Presence, Side};
use crate::sheet::Severity;
use crate::words::{counted, listed, percent, signed};

/// One item in a chapter of the story.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// The index in [`Encounter::steps`] of the step that the remark is about, if it is about one moment.
    pub step: Option<usize>,
    /// A few words to stand before the text, such as `Round 3` or a side's name.
    pub head: String,
    pub text: String,
}

/// One of the moments that are numbered on the graph of the win chance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurningPoint {
    /// The title of the round, such as `Round 3`.
    pub round: String,
    /// The change in win chance, such as `60% → 74%`.
    pub swing: String,
    pub line: log::Line,
}

/// A breakdown of what moved the players' win chance, such as the dice and each side's choices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ledger {
    /// The ledger's heading, such as `From 71% to the win`.
    pub title: String,
    /// Each cause, and the whole percentage points by which it moved the chance. They add up to the total change.
    pub parts: Vec<(String, i32)>,
}

/// The summary of an encounter that Review and the exports show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Story {
    /// Who won and how soon, or how it stands.
    pub headline: String,
    /// What the encounter cost, and what the odds were at the start.
    pub outline: String,
    /// The turning points, in order of play.
    pub turning_points: Vec<TurningPoint>,
    pub ledger: Option<Ledger>,
    pub heroes: Vec<HeroRow>,
    /// What the rules call a round.
    pub round_word: &'static str,
    /// A remark on the luck of each side that has rolled.
    pub luck: Vec<Remark>,
    /// A remark on each costly choice, the costliest first.
    pub costly_choices: Vec<Remark>,
}

impl Story {
    /// Tells the story of an encounter. Without a finished analysis, the story has only the parts that need no odds.
    pub fn of(encounter: &Encounter, tally: &Tally, analysis: Option<&Analysis>) -> Self {
        let state = encounter.state();
        // An analysis may be unfinished, or may be of steps that have since been undone.
        let is_usable = |analysis: &&Analysis| {
            analysis.is_whole && analysis.points.last().is_some_and(|last| last.steps == encounter.steps().len())
        };
        let analysis = analysis.filter(is_usable);
        let sides = (0..state.sides.len() as u8).map(Side);
        Self {
            headline: headline(encounter),
            outline: why_it_ended(state)
                .into_iter()
                .chain(cost(state, Audience::Gm, &[]))
                .chain(analysis.and_then(|analysis| opening_odds(encounter, analysis)))
                .collect::<Vec<_>>()
                .join(" "),
            turning_points: analysis
                .iter()
                .flat_map(|analysis| &analysis.turning_points)
                .map(|swing| turning_point(encounter, swing))
                .collect(),
            heroes: HeroRow::of_players(encounter, tally),
            round_word: state.rules.round_word(),
            luck: sides.filter_map(|side| luck(state, side, tally)).collect(),
            ledger: analysis.and_then(|analysis| analysis.account.as_ref()).map(|account| ledger(state, account)),
            costly_choices: analysis
                .iter()
                .flat_map(|analysis| &analysis.costly_choices)
                .map(|mistake| costly_choice(encounter, mistake))
                .collect(),
        }
    }

    /// A short story that says only who won, and what it cost the characters whom `audience` sees. The characters in
    /// `already_told` are left out, because the caller has already said what became of them.
    pub fn bare(encounter: &Encounter, audience: Audience, already_told: &[Id]) -> Self {
        let state = encounter.state();
        let outline =
            why_it_ended(state).into_iter().chain(cost(state, audience, already_told)).collect::<Vec<_>>().join(" ");
        Self { headline: headline(encounter), outline, ..Self::default() }
    }

    /// The chapters on luck and on costly choices, each with its title. An empty chapter is left out.
    pub fn chapters(&self) -> impl Iterator<Item = (&str, Vec<Remark>)> {
        let all = [("Luck", self.luck.clone()), ("Costly choices", self.costly_choices.clone())];
        all.into_iter().filter(|(_, remarks)| !remarks.is_empty())
    }

    /// Every chapter that is not empty: the turning points, the ledger and the heroes, followed by [`Story::chapters`].
    pub fn all_chapters(&self) -> impl Iterator<Item = (&str, Vec<Remark>)> {
        let part = |(name, points): &(String, i32)| Remark { step: None, head: name.clone(), text: signed(*points) };
        let remark = |(point, number): (&TurningPoint, u32)| Remark {
            step: Some(point.line.steps.end - 1),
            head: format!("{number} · {}", point.round),
            text: format!("{} ({})", point.line.text(), point.swing),
        };
        let turns: Vec<Remark> = self.turning_points.iter().zip(1..).map(remark).collect();
        let hero = |hero: &HeroRow| Remark { step: None, head: hero.name.clone(), text: hero.words(self.round_word) };
        let mut chapters: Vec<(&str, Vec<Remark>)> = Vec::new();
        if !turns.is_empty() {
            chapters.push(("Turning points", turns));
        }
        if let Some(ledger) = &self.ledger {
            chapters.push((ledger.title.as_str(), ledger.parts.iter().map(part).collect()));
        }
        if !self.heroes.is_empty() {
            chapters.push(("The heroes", self.heroes.iter().map(hero).collect()));
        }
        chapters.extend(self.chapters());
        chapters.into_iter()
    }
}

/// Puts the difference between two chances into words.
fn win_chance(difference: f64) -> String {
    match (difference.abs() * 100.0).round() as i64 {
        0 => "less than 1% of win chance".into(),
        size => format!("{size}% of win chance"),
    }
}

fn why_it_ended(state: &State) -> Option<String> {
    state.progress.decided_by().map(|met| super::goals::reason(state, met) + ".")
}

fn headline(encounter: &Encounter) -> String {
    let state = encounter.state();
    let degree = super::consequences::overall_degree(encounter).map(|degree| format!(", at degree {degree}"));
    let rounds = counted(encounter.rounds_played(), state.rules.round_word()) + &degree.unwrap_or_default();
    match (state.progress.outcome, state.rules.shape()) {
        (Some(Outcome::Won(_)), Shape::Challenge(_)) => format!("Passed in {rounds}"),
        (Some(Outcome::Won(side)), _) => format!("{} won in {rounds}", state.side_name(side)),
        (Some(Outcome::Failed), _) => format!("Failed after {rounds}"),
        (Some(Outcome::Draw), _) => format!("No winner after {rounds}"),
        (None, _) => format!("It is {}", summary::status(encounter)),
    }
}

/// What has come of one character: what they did or underwent, and what they now are.
#[derive(Default, PartialEq)]
struct Fate {
    /// Phrases in the past tense, such as "fled" or "lost 2 followers".
    did: Vec<String>,
    /// The state that the character is left in, such as "Very Hurt".
    is: Option<String>,
    /// Whether `did` includes a number. If several characters share the fate, "each" is added, so that the number is
    /// not read as their total.
    has_count: bool,
}

fn fate(state: &State, id: Id, audience: Audience) -> Fate {
    let is_lost = |&(follower, status): &(FollowerRef, FollowerStatus)| match follower {
        FollowerRef::Own(place) => state.followers_lost(id).any(|lost| lost == place),
        FollowerRef::Member(_) => status == FollowerStatus::Lost,
    };
    let lost: Vec<_> =
        state.followers_of(id).filter(is_lost).map(|(follower, _)| state.struck_follower(id, follower)).collect();
    let mut fate = Fate::default();
    match &lost[..] {
        [] => {}
        [follower] if let Some(name) = audience.follower_name(state, id, follower) => {
            fate.did.push(format!("lost {name}"))
        }
        lost => fate.did.push(format!("lost {}", counted(lost.len(), state.rules.follower_word()))),
    }
    let wounds = state.part(id).condition().ticked();
    let banes = state.sheet(id).banes.len();
    // In a contest of coins a whole side is defeated, and that is told of its first member only.
    let leads = |side| state.ids().find(|&member| state.part(member).side == side) == Some(id);
    let defeat = state.progress.coins().defeat.filter(|(side, _)| leads(*side));
    match (defeat, state.presence(state.leader(id)), wounds.worst()) {
        (Some((_, defeat)), ..) => fate.did.push(format!("suffered a {}", defeat.name())),
        (_, Presence::Standing, Some(Severity::Light)) => {
            fate.did.push(format!("took {}", condition(state, id, wounds)));
            fate.has_count = true;
        }
        (_, Presence::Standing, Some(row)) => {
            let is_old = wounds[row] <= state.sheet(id).harm[state.rules.conflict()][row];
            fate.is = Some(format!("{}{}", if is_old { "still " } else { "" }, row_name(state, id, row)))
        }
        (_, Presence::Standing | Presence::Expected | Presence::Removed, _) => {}
        (_, left @ (Presence::Yielded | Presence::Fled | Presence::Escaped), _) => {
            fate.did.push(absence(state, left).into())
        }
        (_, out, _) => fate.is = Some(absence(state, out).into()),
    }
    let has_banes = banes > 0 && state.rules.has_boons();
    if has_banes {
        fate.did.push(format!("took {}", counted(banes, "bane")));
    }
    fate.has_count |= has_banes || !lost.is_empty();
    fate
}

/// Sentences on who is wounded or out, which followers were lost, and the points that were spent.
fn cost(state: &State, audience: Audience, already_told: &[Id]) -> Vec<String> {
    let mut fates: Vec<(Fate, Vec<Id>)> = Vec::new();
    for id in state.listed().into_iter().filter(|&id| audience.sees(state, id)) {
        let fate = fate(state, id, audience);
        match fates.iter_mut().find(|(known, who)| *known == fate && state.part(who[0]).side == state.part(id).side) {
            Some((_, who)) => who.push(id),
            None => fates.push((fate, vec![id])),
        }
    }
    let sentence = |(fate, all): (Fate, Vec<Id>)| {
        // Copies of a sheet are counted together, so they are left out only if all of them are in `already_told`.
        let is_untold = |&id: &Id| {
            all.iter().any(|&other| {
                !already_told.contains(&other) && state.sheet(other).base_name() == state.sheet(id).base_name()
            })
        };
        let who: Vec<Id> = all.iter().copied().filter(is_untold).collect();
        let is = fate.is.map(|is| format!("{} {is}", if who.len() == 1 { "is" } else { "are" }));
        let each = if fate.has_count && who.len() > 1 { " each" } else { "" };
        let fate = listed(fate.did.into_iter().chain(is), "and");
        if fate.is_empty() || who.is_empty() {
            return None;
        }
        Some(format!("{}{each} {fate}.", audience.names(state, &who)))
    };
    let spent: u32 = state.ids().map(|id| u32::from(state.part(id).spent)).sum();
    let mut sentences: Vec<String> = fates.into_iter().filter_map(sentence).collect();
    if spent > 0 {
        let verb = if spent == 1 { "was" } else { "were" };
        sentences.push(format!("{} {verb} spent.", super::phrases::points(&state.rules, spent)));
    }
    sentences
}

/// A sentence on the players' chance at the start and, if the encounter is over, on how near it came to going the other
/// way.
fn opening_odds(encounter: &Encounter, analysis: &Analysis) -> Option<String> {
    let state = encounter.state();
    let (opening, rest) = analysis.points.split_first()?;
    let chance = |point: &crate::odds::Point| point.chance(state.players);
    let about = if opening.method == Method::Exact || !(0.01..0.99).contains(&chance(opening)) { "" } else { "about " };
    let start = format!(
        "At the start, the chance for {} was {about}{}",
        state.side_in_words(state.players),
        percent(chance(opening))
    );
    // `beyond` is how far the chance had moved from its start, in the direction opposite to the final result.
    let (sign, way) = if state.winner() == Some(state.players) { (-1.0, "down") } else { (1.0, "up") };
    let beyond = |point: &crate::odds::Point| sign * (chance(point) - chance(opening));
    let furthest = rest.iter().max_by(|one, other| beyond(one).total_cmp(&beyond(other)));
    Some(match furthest.filter(|point| state.is_over() && beyond(point) > 0.05) {
        Some(point) => {
            let round = encounter.round_of(point.steps - 1);
            format!("{start}; in {} {round} it was {way} to {}.", state.rules.round_word(), percent(chance(point)))
        }
        None => format!("{start}."),
    })
}

fn at_step(encounter: &Encounter, step: usize, text: String) -> Remark {
    Remark { step: Some(step), head: round_title(encounter.state(), encounter.round_of(step)), text }
}

fn turning_point(encounter: &Encounter, swing: &Swing) -> TurningPoint {
    let state = encounter.state();
    let last = log::steps_around(encounter, swing.steps.end - 1);
    let mut line = log::line_for(encounter, last.clone(), Audience::Reader);
    if last.start > swing.steps.start {
        line.spans = vec![log::Span::Text(format!("Over {} steps, the odds shift.", swing.steps.len()))];
    }
    let whose = if swing.side == state.players { String::new() } else { format!("{}: ", state.side_name(swing.side)) };
    let swing = format!("{whose}{} → {}", percent(swing.before), percent(swing.after));
    TurningPoint { round: round_title(state, line.round), swing, line }
}

fn luck(state: &State, side: Side, tally: &Tally) -> Option<Remark> {
    let luck = tally.luck(|roll| roll.side == side)?;
    Some(Remark { step: None, head: state.side_name(side), text: luck.in_full() + "." })
}

/// Builds the ledger. Its parts are rounded so that they still add up: any points that rounding loses or gains are made
/// up in the parts that were rounded furthest.
fn ledger(state: &State, account: &Account) -> Ledger {
    let choices = account
        .choices
        .iter()
        .zip(0..)
        .map(|(&moved, side)| (format!("Choices by {}", state.side_in_words(Side(side))), moved));
    let mut parts: Vec<(String, f64)> = [("The dice".into(), account.luck)].into_iter().chain(choices).collect();
    if account.rulings.abs() > 1e-9 {
        parts.push(("The GM's rulings".into(), account.rulings));
    }
    let [start, end] = [account.start, account.end].map(|chance| (chance * 100.0).round() as i32);
    let mut points: Vec<i32> = parts.iter().map(|(_, moved)| (moved * 100.0).round() as i32).collect();
    loop {
        let lacking = end - start - points.iter().sum::<i32>();
        if lacking == 0 {
            break;
        }
        let remainder =
            |&place: &usize| (parts[place].1 * 100.0 - f64::from(points[place])) * f64::from(lacking.signum());
        let place =
            (0..parts.len()).rev().max_by(|one, other| remainder(one).total_cmp(&remainder(other))).unwrap_or(0);
        points[place] += lacking.signum();
    }
    let end = match state.winner() {
        Some(side) if side == state.players => "the win".into(),
        Some(_) => "defeat".into(),
        None => percent(account.end),
    };
    Ledger {
        title: format!("From {} to {end}", percent(account.start)),
        parts: parts.into_iter().map(|(name, _)| name).zip(points).collect(),
    }
}

fn costly_choice(encounter: &Encounter, mistake: &CostlyChoice) -> Remark {
    at_step(encounter, mistake.step, super::costly::sentence(encounter, mistake, &win_chance(mistake.cost)))
}
