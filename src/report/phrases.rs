//! Short phrases for results, wounds and endings, in the vocabulary of the encounter's rules.

use crate::encounter::{Event, Outcome, State};
use crate::notation::cast;
use crate::report::idiom::Idiom;
use crate::rules::exchange::Choice;
use crate::rules::fighter::{Id, Presence};
use crate::rules::moves::MoveKind;
use crate::rules::moves::Stance;
use crate::rules::{Rules, Shape};
use crate::sheet::Sheet;
use crate::sheet::{Ability, Conflict, Severity, Wounds};
use crate::words::{capitalised, counted, listed, plural};

/// Sentences on how the contest ended, starting with the goal that decided it, if any did.
pub fn ending(state: &State, outcome: Outcome) -> String {
    let runners =
        state.ids().filter(|&id| state.stands(id) && !state.progress.called).map(|id| (id, state.part(id).boons()));
    let reason = state.progress.decided_by().map(|met| super::goals::reason(state, met) + ". ");
    reason.unwrap_or_default() + &ending_among(state, outcome, runners)
}

/// A sentence on how the contest ended. The winner of a race is whichever of `runners` on the winning side has the most
/// boons.
pub fn ending_among(state: &State, outcome: Outcome, runners: impl DoubleEndedIterator<Item = (Id, i32)>) -> String {
    let front =
        runners.rev().filter(|&(id, _)| outcome == Outcome::Won(state.part(id).side)).max_by_key(|&(_, boons)| boons);
    match (outcome, state.rules.shape()) {
        (_, Shape::Race(race))
            if !race.is_chase()
                && let Some((winner, _)) = front =>
        {
            format!("{} wins the race.", state.label(winner))
        }
        (Outcome::Won(_), Shape::Challenge(_)) => "The challenge is passed.".into(),
        (Outcome::Won(side), _) => format!("Victory for {}.", state.side_in_words(side)),
        (Outcome::Failed, _) => "The challenge fails.".into(),
        (Outcome::Draw, _) => "It ends with no winner.".into(),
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

/// The name of one wound box under rules whose boxes a sheet can name, such as an ordeal's. Returns `None` where the
/// vocabulary's usual word for a wound should be used.
fn box_name(state: &State, who: Id) -> Option<String> {
    if !state.rules.has_named_boxes() {
        return None;
    }
    match state.cast.get(who.index())?.sheet.traits.boxes_name.as_str() {
        "" => (state.rules.shipped_words() == Some(Conflict::Fight)).then(|| "box".into()),
        name => Some(format!("{name} box")),
    }
}

/// What a row of `who`'s track is called.
pub fn row_name(state: &State, who: Id, row: Severity) -> String {
    box_name(state, who).unwrap_or_else(|| state.rules.words().wound(row).into())
}

/// The label beside a row of wound boxes.
pub fn row_title(state: &State, who: Id, row: Severity) -> String {
    if state.rules.has_named_boxes()
        && let Some(member) = state.cast.get(who.index())
        && !member.sheet.traits.boxes_name.is_empty()
    {
        return member.sheet.traits.boxes_name.clone();
    }
    let is_tally = state.rules.default_box_count().is_some() && !state.rules.has_named_boxes();
    let name = row_name(state, who, row);
    if is_tally { plural(&name) } else { name }
}

/// A new wound in words: "takes 2 Scratches", or "is Hurt". If `from` and `to` are the same, the wound is being kept
/// from the players, and the words are only "is wounded".
pub fn wounding(state: &State, who: Id, from: Wounds, to: Wounds) -> String {
    match Severity::ALL.into_iter().rfind(|&row| to[row] > from[row]).unwrap_or(Severity::Light) {
        _ if from == to => format!("is {}", Idiom::of(&state.rules).wounded),
        row @ Severity::Light => {
            let name = row_name(state, who, row);
            let verb = if box_name(state, who).is_some() { "ticks" } else { "takes" };
            format!("{verb} {}", counted(to[row].saturating_sub(from[row]), &name))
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
    if parts.is_empty() { String::from(Idiom::of(&state.rules).unhurt) } else { listed(parts, "and") }
}

/// Someone's worst wound alone: "Hurt", "2 Scratches" or "unhurt".
pub fn worst_wound(state: &State, who: Id) -> String {
    let wounds = state.part(who).condition().ticked();
    let mut only_worst = Wounds::NONE;
    if let Some(worst) = wounds.worst() {
        only_worst[worst] = wounds[worst];
    }
    condition(state, who, only_worst)
}

/// The rules' name for what a character can spend on a roll, such as "fudge point".
pub fn point_name(rules: &Rules) -> &'static str {
    rules.fight().map_or("hero point", |fight| super::systems::of_fight(fight).point_name())
}

/// A count of points under the rules' name for them, such as "2 fudge points".
pub fn points(rules: &Rules, count: impl TryInto<i64>) -> String {
    counted(count, point_name(rules))
}

/// What a sheet has besides its abilities, in a few words each. These are the items of its cast line, except that
/// points have the rules' name for them.
pub fn sheet_details(sheet: &Sheet, rules: &Rules) -> Vec<String> {
    let mut details = cast::trait_items(&Sheet { points: 0, ..sheet.clone() }, rules);
    if sheet.points > 0 && !rules.has_boons() {
        details.push(points(rules, sheet.points));
    }
    details
}

/// The heading for a count of points, such as "Fudge points".
pub fn points_title(rules: &Rules) -> String {
    capitalised(&plural(point_name(rules)))
}

/// A round's title, such as "Round 3", using the rules' own word for a round.
pub fn round_title(state: &State, round: u32) -> String {
    format!("{} {round}", capitalised(state.rules.round_word()))
}

/// The forms of a choice's verb.
pub struct ChoiceWords {
    pub title: &'static str,
    pub present: &'static str,
    pub past: &'static str,
    pub gerund: &'static str,
    /// The name of what the choice builds up or spends: "bonus" or "pool".
    pub held: &'static str,
    pub help: &'static str,
}

pub fn choice_words(choice: Choice) -> ChoiceWords {
    let [title, present, past, gerund, held] = match choice {
        Choice::Ride => ["Let it ride", "rides", "rode", "riding", "bonus"],
        Choice::Cash => ["Cash in", "cashes", "cashed in", "cashing in", "bonus"],
        Choice::Take => ["Take it", "takes", "took the win", "taking it", "pool"],
        Choice::Strike => ["Strike", "strikes", "struck", "striking", "pool"],
    };
    let help = match choice {
        Choice::Ride => {
            "Press the advantage: do no harm now, and keep a bonus to every roll, which makes a later hit harder. \
             One lost exchange loses it."
        }
        Choice::Cash => "Strike now: the bonus held is spent on a hit, which starts at the foe's risk.",
        Choice::Take => "Do no harm now, and add the win to their pool, which soaks up strikes.",
        Choice::Strike => "Take the margin from the foe's pool. What the pool cannot soak up is a hit.",
    };
    ChoiceWords { title, present, past, gerund, held, help }
}

/// The choice that an event tells of.
pub fn choice_made(state: &State, event: &Event) -> Option<Choice> {
    match event {
        Event::Builds { .. } => Some(state.rules.choices()?.build),
        Event::Spends { .. } => Some(state.rules.choices()?.spend),
        _ => None,
    }
}

/// The rules' word for the thing that a winner builds up, such as "bonus" or "pool".
pub fn bonus_word(state: &State) -> &'static str {
    let usual = if state.rules.has(MoveKind::Wager) { "advantage" } else { "bonus" };
    state.rules.choices().map_or(usual, |choices| choice_words(choices.build).held)
}

/// The rules' name for a stance, such as "all-out attack" or "gambit".
pub fn stance_name(state: &State, stance: Stance) -> &'static str {
    match state.rules.fight() {
        Some(fight) if stance != Stance::None => super::systems::of_fight(fight).stance_name(stance),
        _ => "no stance",
    }
}

/// An ability with its rating, as in "Cutlass Great", or only its name if these rules read none of its ratings.
pub fn ability(ability: &Ability, rules: &Rules) -> String {
    let rating = ability.rating.on(rules.scale()).map(|rating| rules.written(rating)).unwrap_or_default();
    format!("{} {rating}", ability.name).trim().into()
}
