//! The words that the two QuestWorlds systems, `scored` and `wagered`, share. Both read a d20 as a count of successes.

use super::presentation::Paragraph;
use crate::dice::Face;
use crate::encounter::Event;
use crate::report::prose::{Audience, Prose};
use crate::rules::exchange::{Grade, Reading};
use crate::rules::options::Provenance::Source;
use crate::rules::successes;
use crate::sheet::rating::{MasteryMark, target_and_masteries};
use crate::words::counted;

pub const NEEDS_HELP: &str = "A d20 under the target is one success, and exactly on it a big success, which is two. \
                              Each mastery is one more. With equal successes, the higher die wins.";
pub const POINT: &str = "Once the dice are seen, a story point is one more success. One to an exchange.";

/// The rulebook's paragraph on the dice.
pub fn paragraph() -> Paragraph {
    (
        "The dice",
        Source,
        format!(
            "{NEEDS_HELP} The degree of a win is the difference in successes. {POINT} An augment is a modifier of +5 \
             or +10, for the whole sequence."
        ),
    )
}

/// Describes one die before any story point is spent, as in "12 on 5W: 1 success".
fn result(reading: Reading, dice: [Face; 2], place: usize) -> String {
    let (count, grade) = successes::count(reading.ratings[place], dice[place]);
    let big = if grade == Grade::Critical { ", a big one" } else { "" };
    format!("{} on {}: {}{big}", dice[place], MasteryMark::M.write(reading.ratings[place]), counted(count, "success"))
}

pub fn results(reading: Reading, dice: [Face; 2]) -> String {
    format!("{}; against {}", result(reading, dice, 0), result(reading, dice, 1))
}

/// What a d20 must show at this rating, with the successes that any masteries add.
pub fn needs(rating: i32) -> String {
    match target_and_masteries(rating) {
        _ if rating < 1 => "the die fails".into(),
        (target, 0) => format!("{target} or under"),
        (target, masteries) => format!("{target} or under, +{}", counted(masteries, "success")),
    }
}

/// Names the outcome from the first fighter's point of view: a victory, a defeat or a tie.
fn outcome(reading: Reading) -> String {
    let word = if reading.lead > 0 { "victory" } else { "defeat" };
    if reading.lead == 0 { "a tie".into() } else { format!("a {word} of degree {}", reading.degree()) }
}

/// Puts into words the events that both sequences share. `helps` is the wording between a helper's name and their
/// ally's.
pub fn tell(prose: &mut Prose<'_>, event: &Event, helps: &str) {
    match *event {
        Event::Exchange { bout, dice, plain, .. } => {
            let first = usize::from(plain.lead < 0);
            prose.exchange(bout, first, plain.lead == 0, [0, 1].map(|place| result(plain, dice, place)));
            prose.subject = Some(bout.pair[first]);
            if plain.lead == 0 { prose } else { prose.say(format!(" at degree {}", plain.degree())) }
        }
        Event::SpendsPoint(who) => prose.who(who).say(" spends a story point for one more success"),
        Event::Helps { who, ally, dice, reading } => {
            let rolls =
                if prose.audience == Audience::Gm { format!(" ({})", results(reading, dice)) } else { String::new() };
            prose.who(who).say(format!("'s {helps} ")).name(ally).say(format!("{rolls} is {}", outcome(reading)))
        }
        Event::Beaten { who, degree } => {
            let out = prose.state.rules.words().out();
            prose.who(who).say(format!(" is {out}, in a defeat of degree {degree}"))
        }
        _ => prose,
    };
}
