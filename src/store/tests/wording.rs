//! Compares the log of a released file with what its release printed. The wording has changed since, but the events
//! that the log describes must be the same.

use std::sync::LazyLock;

use regex::Regex;

use crate::encounter::Encounter;
use crate::report::summary;

const LADDER: &str = r"(?:Terrible|Poor|Mediocre|Fair|Good|Great|Superb)(?:[+-]\d+)?";

/// Patterns that match the old releases' wording, each with its present replacement, in the order in which they are
/// applied.
static REWORDINGS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let results = r" \(([^()]+)\) beats ([^()]+) \(([^()]+)\)";
    let rules = [
        (
            format!(r" ({LADDER}) (beats|ties with|out-argues|gets the better of) (.+?) ({LADDER})( by \d|\.|:|,)"),
            " ($1) $2 $3 ($4)$5",
        ),
        (
            format!(r"{results} by \d+(?:, a graze)?( \([^()]+ is lost\))? and only holds them off"),
            " blocks $2, $1 against $3$4",
        ),
        (
            format!(r"{results}[^.]*(\. \w+ spends [^.]+)?(?:\. [^.]+| and) only holds them off"),
            " blocks $2, $1; against $3$4",
        ),
        (
            r" \(([^()]+)\) gets the better of ([^()]+) \(([^()]+)\) by \d+ and only holds them off".into(),
            " fends off $2, $1 against $3",
        ),
        (r"pushes (\d+) points?".into(), "pushes $1"),
    ];
    rules.map(|(pattern, words)| (Regex::new(&pattern).unwrap(), words)).into()
});

/// Asserts that the log of `encounter` matches `known`, the log that its release printed, apart from changes of
/// wording. Each row of `reworded` has the name of a file, one of its old lines, and what replaces that line.
#[track_caller]
pub fn assert_told_as(encounter: &Encounter, known: &str, name: &str, reworded: &str) {
    // The releases counted every kind of point without saying which kind it was.
    let kind_of_point = Regex::new(r"(\d) (?:fudge|hero|story|resolution) point").unwrap();
    let without_kind_of_point = |line: &str| kind_of_point.replace_all(line, "$1 point").into_owned();
    let in_present_wording = |line: &str| {
        let line = line.replace("an expert ", "");
        let row = reworded.replace("an expert ", "");
        let line = row.lines().find_map(|row| row.strip_prefix(&format!("{name}\t{line}\t"))).unwrap_or(&line);
        without_kind_of_point(
            &REWORDINGS.iter().fold(line.to_owned(), |line, (old, new)| old.replace_all(&line, *new).into_owned()),
        )
    };
    let log = format!("{}\n{}\n", summary::story(encounter), summary::table(encounter));
    assert_eq!(log.lines().count(), known.lines().count(), "{name}");
    for (line, known) in log.lines().zip(known.lines()) {
        assert_eq!(without_kind_of_point(line), in_present_wording(known), "{name}");
    }
}
