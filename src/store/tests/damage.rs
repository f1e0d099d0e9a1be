//! A damaged file is refused with its line and cause, and never half read.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::fight;
use crate::dice;
use crate::report::timeline::Timeline;
use crate::rules::{HouseRules, Preset, Rules};
use crate::store::roster::Roster;
use crate::store::{Cause, format, text};
use crate::testing::{Table, random_gm};

/// Changes the last `from` in the file, and checks the refusal's line and cause.
#[track_caller]
fn refused(from: &str, to: &str, cause: &str) {
    refused_in(&format::write(&fight()), from, to, cause);
}

#[track_caller]
fn refused_in(written: &str, from: &str, to: &str, cause: &str) {
    let (before, after) = written.rsplit_once(from).expect(from);
    match format::read(&[before, to, after].concat()) {
        Err(Cause::Damaged { line, what }) => {
            assert!(what.contains(cause), "{to}: {what}");
            assert_eq!(line, before.matches('\n').count() + 1, "{to}: {what}");
        }
        other => panic!("{to}: {:?}", other.map(drop)),
    }
}

#[test]
fn a_misspelt_field_is_refused_at_its_line() {
    refused("title:", "titel:", "titel");
    refused("followers: [", "folowers: [", "folowers");
    refused("ratings:", "levels:", "levels");
    refused("Exchange(between", "Exchenge(between", "Exchenge");
    refused("\"cash-margin\"", "\"cash\"", "no option “cash”");
}

#[test]
fn a_wrong_value_is_refused_at_its_line() {
    refused("\"ride\"", "\"rode\"", "“rode” is not ride");
    refused("\"risk\": \"Fair\"", "\"risk\": \"Fare\"", "not a level");
    refused("\"Great\"", "\"Grate\"", "“Grate” is not a rating");
    refused("\"Great\"", "\"10W\"", "needs a Fudge rating");
    refused(
        "side: 2, sheet: (name: \"Imp 2",
        "side: 7, sheet: (name: \"Imp 2",
        "Imp 2 is on a side that does not exist",
    );
    refused("side: 2, sheet", "side: \"two\", sheet", "integer");
    refused("side: 1, sheet", "side: 0, sheet", "numbered from 1");
    refused("key: \"Imp 2\"", "key: \"Imp 1\"", "two of the cast have the key");
    refused("kind: Encounter", "kind: Skirmish", "kind: Encounter");
    refused("name: \"Imp 2\"", "name: \"\"", "needs a name");
    refused("title: \"\"", &format!("title: \"{}\"", "x".repeat(201)), "at most 200 characters");
    refused("margin: 9", "margin: 0", "step 6: a margin");
    refused("input: Exchange(between: (\"Þórdís", "input: Exchange(between: (\"Bo", "“Bo” is not in the cast");
    refused("[Exchange(between: (\"Þórdís", "[Exchange(between: (\"Bo", "“Bo” is not in the cast");
    refused("after: (round: 2", "after: (round: 1", "earlier round");
    refused("amount: -1", "amount: -9999", "a modifier must be from");
}

#[test]
fn a_cast_that_is_added_to_after_play_is_refused() {
    let extra = "(side: 1, sheet: (name: \"Rat\", abilities: [(rating: \"Poor\")])),\n    ],\n    opening";
    let cause = format::read(&format::write(&fight()).replace("],\n    opening", extra)).unwrap_err();
    assert!(cause.to_string().contains("“Rat” was not in the cast when play began"), "{cause}");
}

#[test]
fn damage_to_format_1_is_refused_at_its_line() {
    let file = super::fixtures::text("ride.ron");
    let extra = "(side: 1, sheet: (name: \"Rat\", abilities: [(rating: \"Poor\")])),\n    ],\n    opening";
    let cause = format::read(&file.replace("],\n    opening", extra)).unwrap_err();
    assert!(cause.to_string().contains("it was played with a cast of another size"), "{cause}");
    let file = super::fixtures::text("rare-ride-a.ron");
    for (from, to, cause) in [
        ("faces:", "dice:", "dice"),
        ("(side: 1", "(side: 7", "Wight is on a side that does not exist"),
        ("margin:7", "margin:0", "step 2: a margin"),
        ("Exchange(1,3)", "Exchange(1,9)", "not in the cast"),
        ("pair:(1,3)", "pair:(1,9)", "not in the cast"),
        ("clock:(round:2", "clock:(round:1", "earlier round"),
    ] {
        refused_in(&file, from, to, cause);
    }
}

#[test]
fn a_file_of_another_kind_says_what_it_is() {
    let mut roster = Roster::default();
    roster.duplicate(1).unwrap();
    let house_rules = [HouseRules { name: "Gritty".into(), rules: Rules::default() }];
    let old = super::fixtures::text;
    let files = [
        ("an encounter", [format::write(&fight()), old("ride.ron")]),
        ("a roster", [roster.write(), old("home/roster.ron")]),
        ("a list of house rules", [format::write_house_rules(&house_rules), old("home/house-rules.ron")]),
        ("a list of recent files", [format::write_recent(vec!["a.ron".into()]), old("home/recent.ron")]),
    ];
    for (found, texts) in &files {
        for text in texts {
            let errors = [
                format::read(text).err(),
                format::read_roster(text).err(),
                format::read_house_rules(text).err(),
                format::read_recent(text).err(),
            ];
            for ((wanted, _), error) in files.iter().zip(errors) {
                let expected = (found != wanted).then(|| format!("is {found}, not {wanted}"));
                assert_eq!(error.map(|error| error.to_string()), expected);
            }
        }
    }
}

#[test]
fn a_file_cut_off_anywhere_is_refused() {
    let written = format::write(&fight());
    let start = written.find("title").unwrap();
    for (end, _) in written.trim_end().char_indices() {
        let Err(Cause::Damaged { line, what }) = format::read(&written[..end]) else { panic!("{}", &written[..end]) };
        let lines = written[..end].lines().count();
        assert!(end < start || (what.contains("cut off") && line >= lines), "{line}: {what}\n{}", &written[..end]);
    }
}

#[test]
fn a_newer_format_is_refused_as_newer_whatever_follows() {
    assert!(matches!(format::read("(format: 4, runes: <<>>"), Err(Cause::TooNew { found: 4, .. })));
    assert!(format::read("(format: 4)").unwrap_err().to_string().contains("Update Riposte"));
}

#[test]
fn other_things_are_refused_for_what_they_are() {
    for (bytes, cause) in [
        (&b""[..], "line 1: the file is empty"),
        (b"\n{\"format\": 1}", "line 2: this is not a Riposte file"),
        (b"(format: 0)", "no format 0"),
        (b"(format: 1)", "cast"),
        (b"(format: 1, cast: []) more", "trailing"),
        (b"(\nformat: 1,\ntitle: \"\xde\xf3rd\xeds\"", "line 3: this is not UTF-8"),
        (b"(\0f\0o\0r\0m\0", "this is not a Riposte file"),
        (b"\0(\0f\0o\0\xde", "save it as UTF-8"),
        (b"(format: 1,\n\0\0\0\0", "line 2: the file may be cut off"),
    ] {
        let refusal = text::decode(bytes).and_then(|text| format::read(&text)).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn any_bytes_are_refused_or_decode_to_plain_lines() {
    let roller = &mut dice::roller(Some(1));
    let scraps: [&[u8]; 10] =
        [b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf", b"\r", b"\n", b"\0", b"a\0", b"\xd8", b"text", "巨".as_bytes()];
    let mut taken = 0;
    for _ in 0..20_000 {
        let bytes: Vec<u8> =
            (0..roller.random_range(0..6)).flat_map(|_| scraps.choose(roller).unwrap().to_vec()).collect();
        if let Ok(text) = text::decode(&bytes) {
            assert!(!text.contains('\r'), "{bytes:?}");
            taken += 1;
        }
    }
    assert!(taken > 2000);
}

/// `RIPOSTE_GAMES` asks for a longer search.
#[test]
fn any_edit_is_refused_or_leaves_an_encounter_that_can_be_played_and_saved() {
    let games = std::env::var("RIPOSTE_GAMES").map_or(1, |games| games.parse().unwrap());
    let mut opened = 0;
    for (seed, preset) in (0..).zip(Preset::ALL.repeat(games)) {
        let roller = &mut dice::roller(Some(seed));
        let mut table = random_gm::table(Rules::new(preset));
        while table.encounter().steps().len() < 8 {
            random_gm::play(&mut table, roller);
        }
        let written = format::write(table.encounter());
        let lines: Vec<&str> = written.lines().collect();
        for _ in 0..60 {
            // Most edits fall on the last steps, whose state play goes on from.
            let reach = if roller.random_bool(0.8) { 5 } else { lines.len() };
            let at = lines.len() - roller.random_range(3..=reach);
            let spoil = [random_gm::renumbered, random_gm::renumbered, random_gm::garbled].choose(roller).unwrap();
            let spoilt = spoil(lines[at], roller);
            let edited = [&lines[..at], &[&spoilt], &lines[at + 1..]].concat();
            let Ok(encounter) = format::read(&edited.join("\n")) else { continue };
            println!("{} with seed {seed}: {}", preset.key(), edited[at]);
            random_gm::glance(&encounter);
            let mut table = Table::of(encounter);
            for _ in 0..10 {
                random_gm::play(&mut table, roller);
            }
            let encounter = table.encounter();
            assert!(!random_gm::plots(&Timeline::of(encounter), encounter.state()).is_empty());
            assert!(random_gm::logs(encounter)[0].len() <= encounter.steps().len());
            assert!(super::reopened(encounter).state() == encounter.state());
            opened += 1;
        }
    }
    assert!(opened > 100, "only {opened} edited files opened");
}
