//! Reads *sayings*, which are entries as a GM says them, with the name first: `Imp 3 flees`. It also suggests what an
//! unreadable line may have meant.

use super::names::{MOST_NAME_WORDS, Words};
use super::{scan, verbs};
use crate::encounter::{Prompt, State};
use crate::refusal::Result;
use crate::rules::exchange::Choice;
use crate::words::{folded, nearest};

/// Each verb, with the phrases that mean the same as that verb when they follow a name.
const SAYINGS: [(&str, &[&str]); 29] = [
    (
        "target",
        &["attacks", "attack", "targets", "target", "turns on", "turn on", "fights", "fight", "charges", "charge"],
    ),
    ("flee", &["runs away", "run away", "flees", "flee", "runs", "run", "retreats", "retreat"]),
    ("yield", &["yields", "yield", "surrenders", "surrender", "gives up", "give up"]),
    ("return", &["returns", "return", "comes back", "come back", "arrives", "arrive"]),
    (
        "move",
        &["changes sides", "change sides", "switches sides", "switch sides", "defects", "defect", "joins", "join"],
    ),
    ("pass", &["passes"]),
    ("guard", &["guards", "protects"]),
    ("heal", &["heals"]),
    ("finish", &["finishes off", "finishes"]),
    (
        "point",
        &["spends a point", "spends a hero point", "spends a fudge point", "spends a story point", "uses a point"],
    ),
    ("raise", &["raises the risk by", "raises by", "raises"]),
    ("push", &["pushes by", "pushes"]),
    ("allout", &["goes all-out", "goes all out"]),
    ("gambit", &["tries a gambit", "makes a gambit"]),
    ("defend", &["defends"]),
    ("wager", &["wagers", "bids"]),
    ("assist", &["assists"]),
    ("lend", &["lends"]),
    ("augment", &["augments"]),
    ("use", &["uses", "switches to"]),
    ("tick", &["ticks"]),
    ("lead", &["takes the lead", "leads"]),
    ("test", &["tests"]),
    ("set", &["is", "are"]),
    ("mod", &["gets", "get"]),
    ("ride", &["lets it ride", "rides"]),
    ("cash", &["cashes in", "cashes"]),
    ("take", &["takes it", "takes"]),
    ("strike", &["strikes"]),
];

/// Every pair of a verb and a phrase in [`SAYINGS`].
fn phrases() -> impl Iterator<Item = (&'static str, &'static str)> {
    SAYINGS.iter().flat_map(|&(verb, phrases)| phrases.iter().map(move |&phrase| (verb, phrase)))
}

/// Rewords a line such as `Imp 3 flees` as `flee "Imp 3"`. Returns `None` unless the line is a name followed by one of
/// the sayings.
pub fn reword(line: &str, state: &State) -> Option<Result<String>> {
    let words = scan::words(line.trim().trim_end_matches(['.', '!'])).ok()?;
    let lower: Vec<String> = words.iter().map(|word| folded(word)).collect();
    // If a saying starts at word `at`, this gives the name before it, its verb, its phrase and the words after it.
    let said_at = |at: usize| {
        let is_said = |phrase: &str| phrase.split(' ').eq(lower[at..].iter().take(phrase.split(' ').count()));
        let (verb, phrase) = phrases().find(|(_, phrase)| is_said(phrase))?;
        let name_start = if at > 1 && lower[0] == "the" { 1 } else { 0 };
        let name = words[name_start..at].join(" ");
        // A line that starts with a verb is read as that verb's entry, unless the verb is also the start of a name.
        let is_name = verbs::find(&lower[0]).is_none() || Words::new(state, &[]).means_someone(&name);
        is_name.then(|| (name, verb, phrase, &words[at + phrase.split(' ').count()..]))
    };
    let (name, verb, phrase, rest) = (1..words.len().min(MOST_NAME_WORDS)).find_map(said_at)?;
    if matches!(phrase, "runs" | "run" | "runs away" | "run away") && state.rules.has_boons() {
        return Some(Err(refusal!("here everyone runs: type the boons, or {name} flees to leave the contest")));
    }
    Some(entry(&name, verb, rest, state))
}

/// Writes a saying as a standard entry: the verb, and then the name and each of the other words in quotes.
fn entry(name: &str, verb: &str, rest: &[&str], state: &State) -> Result<String> {
    if Choice::ALL.iter().any(|choice| choice.word() == verb) {
        let who = Words::new(state, &[name]).fighter(0)?;
        if let Prompt::Choice(win) = state.prompt() {
            require!(win.winner == who, "the choice is {}'s", state.label(win.winner));
        }
        require!(rest.is_empty(), "{verb} needs nothing after it");
        return Ok(verb.into());
    }
    let is_filler = |word: &str| match folded(word).as_str() {
        "the" => !matches!(verb, "mod" | "pass"),
        "with" | "herself" | "himself" | "itself" | "themselves" => verb == "heal",
        _ => false,
    };
    let mut rest: Vec<&str> = rest.to_vec();
    // In `Meg heals herself` and `Meg heals with Salve`, the healer is also the patient.
    if verb == "heal" && rest.first().is_some_and(|word| is_filler(word) && folded(word) != "the") {
        rest.insert(0, name);
    }
    rest.retain(|word| !is_filler(word));
    if rest.is_empty() && matches!(verb, "raise" | "push") {
        rest.push("1");
    }
    Ok([name].iter().chain(&rest).fold(verb.into(), |line, word| format!("{line} “{word}”")))
}

/// Returns a hint to add to the refusal of a line that does not start with a verb. The hint usually gives the form of
/// the entry that the GM most likely meant. It is empty if there is nothing to suggest.
pub fn suggestion(words: &[&str], state: &State) -> String {
    let form = |verb: &str| verbs::find(verb).filter(|verb| verb.suits(&state.rules)).map(|verb| verb.form);
    let known = || verbs::VERBS.iter().map(|verb| (verb.word(), verb.word())).chain(phrases());
    let meant = |word: &&str| {
        let phrase = nearest(word, known().filter(|(verb, _)| form(verb).is_some()).map(|(_, phrase)| phrase))?;
        let (verb, _) = known().find(|&(_, known_phrase)| known_phrase == phrase)?;
        form(verb)
    };
    match (words.iter().take(4).find_map(meant), words.first()) {
        (_, Some(first)) if ["hide", "reveal"].contains(&&*folded(first)) => {
            "; the nearest is edit NAME: hidden, or not hidden".into()
        }
        (Some(form), _) => format!("; the nearest is {form}"),
        (None, Some(first)) if Words::new(state, &[]).means_someone(first) => {
            format!("; after a name come dice, as in {first}: roll, or what they do, as in {first} flees")
        }
        _ => String::new(),
    }
}
