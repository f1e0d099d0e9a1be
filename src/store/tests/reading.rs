//! Files as Riposte writes them, and as people save them again.

use std::sync::Arc;

use super::{fight, reopened};
use crate::encounter::{Encounter, Entrant, Input, Setup};
use crate::rules::fighter::{Id, Side};
use crate::rules::{Preset, Rules};
use crate::store::{format, text};
use crate::testing::{AWKWARD, Table, full_sheet};

#[test]
fn every_field_survives_under_every_preset() {
    for preset in Preset::ALL {
        let rules = Rules::new(preset);
        let sheet = Arc::new(full_sheet());
        let foes = Side(u8::from(*rules.sides().end() > 1));
        let entrant = |side, arrives, leader, target| Entrant {
            roles: Default::default(),
            side,
            arrives,
            leader,
            target,
            modifiers: vec![crate::encounter::Modifier {
                name: "mud".into(),
                amount: -1,
                lasts: crate::encounter::Lasts::Rounds(2),
                since: 0,
                augment: false,
            }],
            sheet: sheet.clone(),
        };
        let cast = vec![
            entrant(Side(0), 0, None, (foes.0 > 0).then_some(Id(1))),
            entrant(foes, 0, None, None),
            entrant(foes, 0, Some(Id(1)), None),
            entrant(foes, 3, None, None),
        ];
        let sides = ["<Uz>", "Smith, Jr."][..=foes.index()].iter().map(|&name| name.into()).collect();
        let party = Some(crate::encounter::PartyRecord {
            heroes: vec![crate::ids::CharacterId(5)],
            attempt: 2,
            story_points: 3,
        });
        let title = "A/B \"raid\"".into();
        let notes = AWKWARD.into();
        let setup = Setup {
            recap: String::new(),
            title,
            notes,
            foes_play: crate::encounter::FoesPlay::ToWin,
            rules: Arc::new(rules),
            sides,
            players: foes,
            goals: Default::default(),
            party,
            cast,
        };
        let mut table = Table::of(Encounter::new(setup).unwrap());
        assert_eq!(reopened(table.encounter()), *table.encounter());

        // A sheet that joins is the most deeply nested thing in a file.
        for input in [Input::Join(vec![entrant(foes, 0, None, None)]), Input::Note(AWKWARD.into())] {
            table.journal.apply(input.into()).unwrap();
        }
        let written = format::write(table.play("roll").encounter());
        assert_eq!(format::read(&text::decode(written.as_bytes()).unwrap()).unwrap(), *table.encounter());
    }
}

#[test]
fn an_unfinished_set_up_can_be_saved() {
    let mut setup = Setup::clone(fight().setup());
    setup.set_rules(Rules::new(Preset::Stages));
    for encounter in [Encounter::default(), Encounter::new(setup).unwrap()] {
        assert!(encounter.setup().ready().is_err());
        assert_eq!(reopened(&encounter), encounter);
    }
}

#[test]
fn a_file_has_its_format_first_and_a_line_for_each_step() {
    let written = format::write(&fight());
    assert_eq!(written.lines().collect::<Vec<_>>()[2..4], ["    format: 3,", "    kind: Encounter,"]);
    assert_eq!(written.lines().filter(|line| line.starts_with("        (input:")).count(), fight().steps().len());
}

#[test]
fn a_file_opens_in_any_usual_encoding_and_with_any_line_ends() {
    let written = format::write(&fight());
    let windows = written.replace('\n', "\r\n");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let marked = format!("\u{feff}{windows}");
    for bytes in [
        windows.clone().into_bytes(),
        marked.clone().into_bytes(),
        written.replace('\n', "\r").into_bytes(),
        written.replace("    ", "\t").trim_end().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ] {
        assert_eq!(format::read(&text::decode(&bytes).unwrap()).unwrap(), fight());
    }
}

#[test]
fn comments_may_stand_anywhere() {
    let commented =
        format::write(&fight()).replace(",\n", ", // a remark\n").replace("format:", "/* by hand */ format :");
    assert_eq!(format::read(&format!("// My fight\n\n{commented}// the end")).unwrap(), fight());
}

#[test]
fn the_manuals_file_with_every_optional_field_left_out_can_be_played() {
    let manual = include_str!("../../../docs/file-format.md");
    let least = manual.split("```ron\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    Table::of(format::read(least).unwrap()).play("0 0").expect("rules=ride Meg.bonus=1 Orc.side=2");
}

#[test]
fn opening_runs_no_rule() {
    let mut table = Table::duel("ride", "Fair", "Fair");
    let written = format::write(table.play("+2 0 ride").encounter());
    let house_ruled = written.replace("\"gains\": \"1,2,3,4\"", "\"gains\": \"5,6,7,8\"");
    let mut table = Table::of(format::read(&house_ruled).unwrap());
    table.expect("Meg.bonus=2").tells("rides: +2").play("0 0 ride").expect("Meg.bonus=6");
}

#[test]
fn a_step_names_its_fighters_and_what_was_claimed() {
    let mut table = Table::duel("ride", "Fair, 1 point", "Fair");
    let written = format::write(table.play("0 +3 cash; point Meg").encounter());
    for part in [
        r#"(input: Exchange(between: ("Meg", "Orc"), dice: [0, 3], points_spent_by: ["Meg"]), events"#,
        r#"(input: Cash("Orc"), same_entry: true"#,
        r#"Hit(on: "Meg", level: "Mediocre"), Wounded(who: "Meg", to: (light: 2))"#,
    ] {
        assert!(written.contains(part), "{written}");
    }
}

#[test]
fn a_sheet_can_be_renamed_in_an_editor() {
    let renamed = format::write(&fight()).replace("name: \"Þórdís\"", "name: \"Asta\"");
    Table::of(format::read(&renamed).unwrap()).play("cash").tells("Asta (Superb+5) beats");
}

#[test]
fn namesakes_and_awkward_names_keep_their_own_steps() {
    let long = "The Very Long Name That Is Cut";
    let cast = ["Meg: Fair", "Meg: Good", "\"Meg #2\": Poor", "vs", &format!("2 {long}: Fair"), "?!: Fair", "…: Good"];
    let mut table = Table::new("ride", &cast);
    table.play("0 0; add Meg: Great; undo; add 2 Meg: Poor; rename ?! Meg; 0 0");
    assert_eq!(reopened(table.encounter()), *table.encounter());
}

#[test]
fn a_portrait_is_stored_once_and_a_damaged_one_is_named() {
    let sheet = full_sheet();
    let picture = sheet.portrait.as_ref().unwrap().base64();
    let cast = [0, 1, 1].map(|side| Entrant::new(Side(side), sheet.clone())).into();
    let mut table = Table::of(Encounter::new(Setup { cast, ..Setup::default() }).unwrap());
    table.journal.apply(Input::Edit(Id(0), Arc::new(crate::sheet::Sheet { points: 9, ..sheet })).into()).unwrap();
    let text = format::write(table.encounter());
    assert_eq!(text.matches(&picture).count(), 1);
    assert_eq!(format::read(&text).unwrap(), *table.encounter());
    assert!(
        format::read(&text.replace(&picture, "AAAA"))
            .unwrap_err()
            .to_string()
            .contains("K'rana: this is not a PNG, JPEG or WebP")
    );
}
