//! Tests of the roster: finding entries, carrying back, importing, undoing, and sharing its file between windows.

use super::text::Imported;
use super::*;
use crate::encounter::{Encounter, Setup};
use crate::notation::cast;
use crate::rules::fighter::{Id, Side};
use crate::rules::{Preset, Rules};
use crate::sheet::{Scale, Wounds};
use crate::store::os::{Call, faults};
use crate::store::{Cause, DataFolder};
use crate::testing::Table;

fn sheet(line: &str) -> Sheet {
    cast::read(line, &Rules::default(), &|_| Ok(None)).unwrap().sheet
}

fn add(roster: &mut Roster, line: &str) -> Result<u64> {
    roster.add(EntryKind::Character, &[], sheet(line))
}

fn setup(roster: &Roster, preset: Preset, sides: [&str; 2]) -> Setup {
    let mut setup = Setup::new(Rules::new(preset));
    for (side, line) in (0..).map(Side).zip(sides) {
        roster.read_line(line, &setup.rules.clone()).unwrap().iter().for_each(|copies| setup.add(side, copies));
    }
    setup
}

fn names<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Vec<&'a str> {
    entries.into_iter().map(|entry| entry.sheet.name.as_str()).collect()
}

/// Opens the roster's file in this folder, as one more window would.
fn window_on(folder: &tempfile::TempDir) -> RosterFile {
    RosterFile::open(Some(DataFolder::at(&folder.path().join("data"))))
}

#[test]
fn the_ready_made_are_rated_for_every_fight() {
    let ready = Roster::read(text::CREATURES).unwrap().own;
    assert!(ready.len() >= 20);
    for entry in &ready {
        assert!(entry.is_ready_made() && entry.id > 0 && !entry.tags.is_empty() && !entry.sheet.notes.is_empty());
        [Scale::Fudge, Scale::D20].into_iter().for_each(|scale| entry.sheet.check(scale).unwrap());
    }
}

#[test]
fn a_name_is_found_by_its_plural_or_its_start() {
    let mut roster = Roster::default();
    let found = |roster: &Roster, typed| {
        roster.find(typed).map(|entry| entry.unwrap().sheet.name.clone()).map_err(|cause| cause.0)
    };
    for (typed, name) in
        [("IMP", "Imp"), ("imps", "Imp"), ("wolves", "Wolf"), ("ridge wolves", "Ridge Wolf"), ("tro", "Troll")]
    {
        assert_eq!(found(&roster, typed).as_deref(), Ok(name));
    }
    let copies = &roster.read_line("8 imps: in 2 groups", &Rules::default()).unwrap()[0];
    assert_eq!((copies.count, copies.groups, copies.sheet.origin.is_some()), (Some(8), 2, true));
    add(&mut roster, "Trond: Good").unwrap();
    assert!(roster.read_line("2 tro", &Rules::default()).unwrap_err().0.contains("could be Trond or Troll"));
    let copy = roster.duplicate(roster.find("imp").unwrap().unwrap().id).unwrap();
    assert_eq!(roster.find("imps").unwrap().unwrap().id, copy);
}

#[test]
fn search_takes_words_and_tags() {
    let mut roster = Roster::default();
    roster.add(EntryKind::Character, &["#Night Watch".into()], sheet("Meg: Troll Lore Good")).unwrap();
    assert_eq!(names(roster.search("troll")), ["Troll", "Meg"]);
    assert_eq!(names(roster.search("#night-w lore")), ["Meg"]);
    assert!(roster.search("hazards").iter().all(|entry| entry.kind == EntryKind::Hazard));
    assert!(roster.tags().contains(&"night watch"));
}

#[test]
fn an_edit_is_offered_to_a_set_up_which_keeps_its_own_choices() {
    let mut roster = Roster::default();
    let guard = add(&mut roster, "Guard: Spear Fair, Bow Fair").unwrap();
    let mut setup = setup(&roster, Preset::Ride, ["Troll", "2 guards: hidden"]);
    let second = std::sync::Arc::make_mut(&mut setup.cast[2].sheet);
    second.name = "Old Tom".into();
    second.in_use = 1;
    roster.update(guard, |entry| entry.tags = vec!["town".into()]).unwrap();
    assert_eq!(roster.outdated(&setup), []);
    roster.update(guard, |entry| entry.sheet = sheet("Warden: Spear Good, Bow Great")).unwrap();
    assert_eq!(roster.outdated(&setup), [Id(1), Id(2)]);
    roster.bring_up_to_date(&mut setup, &[Id(1), Id(2)]);
    let shown = |id: usize| {
        let sheet = &setup.cast[id].sheet;
        format!("{} {} {}", sheet.name, sheet.rating(Scale::Fudge).unwrap(), sheet.hidden)
    };
    assert_eq!([shown(1), shown(2)], ["Warden 1 Good true", "Old Tom Great true"]);
    assert_eq!(roster.outdated(&setup), []);
}

#[test]
fn an_update_keeps_the_ratings_given_for_other_rules() {
    let mut roster = Roster::default();
    let guard = add(&mut roster, "Guard: Spear Fair, edge 1").unwrap();
    let mut setup = setup(&roster, Preset::Ride, ["Troll", "Guard"]);
    setup.set_rules(Rules::new(Preset::Chain));
    let copy = std::sync::Arc::make_mut(&mut setup.cast[1].sheet);
    copy.abilities[0].rating.set(Scale::D20.ordinary().unwrap());
    copy.traits.edge.d20 = 3;
    roster.update(guard, |entry| entry.sheet.harm.0[0] = Wounds([0, 1, 0])).unwrap();
    roster.bring_up_to_date(&mut setup, &[Id(1)]);
    let copy = &setup.cast[1].sheet;
    assert_eq!(
        (copy.rating(Scale::D20), copy.traits.edge.d20, copy.harm.0[0]),
        (Scale::D20.ordinary(), 3, Wounds([0, 1, 0]))
    );
}

#[test]
fn saving_a_sheet_updates_its_entry_only_if_asked() {
    let mut roster = Roster::default();
    let imp = Sheet { name: "Imp 3".into(), ..roster.sheet("imp", Scale::Fudge).unwrap().unwrap() };
    let origin = roster.save(&imp, EntryKind::Creature, true).unwrap();
    let edited = Sheet { origin: Some(origin), points: 1, ..imp };
    assert_eq!(roster.save(&edited, EntryKind::Creature, true), Ok(Origin { edition: 2, ..origin }));
    assert_ne!(roster.save(&edited, EntryKind::Creature, false).unwrap().entry, origin.entry);
    assert_eq!(names(&roster.own), ["Imp", "Imp"]);
    assert!(roster.update(1, |_| ()).unwrap_err().0.contains("make a copy"));
}

const FIGHT: crate::ids::EncounterId = crate::ids::EncounterId(1);

/// Carries back every character who has something to carry, and returns the changes to each in words.
fn carry(roster: &mut Roster, table: &Table) -> Vec<String> {
    let offered = roster.to_carry(FIGHT, table.encounter());
    roster.carry(FIGHT, table.encounter(), &offered.iter().map(|carry| carry.who).collect::<Vec<_>>()).unwrap();
    offered
        .iter()
        .map(|carry| crate::report::changes::in_words(&carry.changes, &table.state().rules).join(", "))
        .collect()
}

#[test]
fn a_fight_is_carried_back_once_and_rest_mends_it() {
    let mut roster = Roster::default();
    let meg = add(&mut roster, "Meg: Cutlass Fair, 1 follower").unwrap();
    roster.set_party("Crew", &[meg]).unwrap();
    let mut table =
        Table::of(Encounter::new(setup(&roster, Preset::Ride, ["crew", "Ogre: Club Fair, edge 2"])).unwrap());
    table.play("-2 +2 cash; -2 +2 cash");
    roster.update(meg, |entry| entry.sheet.points = 3).unwrap();
    assert_eq!(carry(&mut roster, &table), ["Very Hurt, 1 follower down"]);
    assert_eq!(roster.to_carry(FIGHT, table.encounter()), []);
    let kept = |roster: &Roster| {
        roster.entry(meg).map(|Entry { sheet, .. }| {
            (sheet.harm.0[0], sheet.followers_in(crate::sheet::Conflict::Fight).count(), sheet.points)
        })
    };
    assert_eq!(kept(&roster), Some((Wounds([0, 0, 1]), 0, 3)));
    assert_eq!((roster.rest(&[meg, 1]), kept(&roster)), (Ok(1), Some((Wounds([0, 1, 0]), 0, 3))));
    assert_eq!((roster.recover(&[meg]), roster.recover(&[meg])), (Ok(1), Ok(0)));
}

#[test]
fn ticks_and_points_are_carried_but_not_from_one_of_many_copies() {
    let mut roster = Roster::default();
    add(&mut roster, "Meg: Charm Good, Wit Fair, 2 points").unwrap();
    add(&mut roster, "Clerk: Rules Good, Sneer Fair").unwrap();
    let mut table = Table::of(Encounter::new(setup(&roster, Preset::Coins, ["Meg", "2 clerks"])).unwrap());
    table.play("tick Meg Wit; tick clerk1 Sneer; H H; point Meg");
    assert_eq!(carry(&mut roster, &table), ["1 point spent, Wit ticked"]);
}

#[test]
fn edits_in_a_fight_are_carried_back_and_carrying_again_takes_only_what_is_new() {
    let mut roster = Roster::default();
    let meg = add(&mut roster, "Meg: Cutlass Fair, follower Hal, 3 points").unwrap();
    let mut table = Table::of(Encounter::new(setup(&roster, Preset::Ride, ["Meg", "Ogre: Club Fair"])).unwrap());
    table.play("set Meg points 2; edit Meg: Dodge Good; promote Meg Hal; set Meg hurt");
    assert_eq!(carry(&mut roster, &table), ["Hurt, 1 point spent, gained Dodge"]);
    roster.rest(&[meg]).unwrap();
    assert_eq!(Roster::read(&roster.write()).unwrap(), roster);
    assert_eq!(carry(&mut roster, &table), [""; 0]);
    assert_eq!(carry(&mut roster, table.play("set Meg points 1; set Hal out")), ["Hal down, 1 point spent"]);
    let sheet = &roster.entry(meg).unwrap().sheet;
    assert_eq!((sheet.harm.0[0], sheet.points, sheet.abilities.len(), sheet.followers.len()), (Wounds::NONE, 1, 2, 1));
}

#[test]
fn an_import_adds_and_never_replaces() {
    let mut ours = Roster::default();
    let ids = ["Meg: Great", "Bo: Good"].map(|line| add(&mut ours, line).unwrap());
    ours.set_party("Crew", &ids).unwrap();
    let exported = Roster::read(&ours.export(&ids)).unwrap();
    let mut theirs = Roster::default();
    assert_eq!(theirs.import(&exported).unwrap().to_string(), "Added 2 entries and 1 party.");
    assert_eq!(theirs, ours);
    ours.update(ids[0], |entry| entry.sheet.points = 1).unwrap();
    assert_eq!(ours.import(&exported), Ok(Imported { added: 1, known: 1, parties: 0 }));
    assert_eq!(ours.entry(ids[0]).unwrap().sheet.points, 1);
    let by_hand =
        "(format: 1, entries: [\n(sheet: (name: \"Al\", abilities: [(name: \"Axe\", rating: \"Good\")])),\n]\n)";
    assert_eq!(ours.import(&Roster::read(by_hand).unwrap()).unwrap().added, 1);
    assert!(matches!(Roster::read(&by_hand.replace("Good", "Goop")), Err(Cause::Damaged { line: 2, .. })));
}

#[test]
fn windows_that_share_the_file_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for mut window in [window_on(&folder), window_on(&folder), window_on(&folder)] {
            scope.spawn(move || {
                for _ in 0..4 {
                    window.change(|roster| add(roster, "Meg: Great")).unwrap();
                }
            });
        }
    });
    assert_eq!(window_on(&folder).roster().own.len(), 12);
}

#[test]
fn undo_brings_back_an_entry_and_its_place_in_a_party() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window_on(&folder);
    let (meg, _) = window.change(|roster| add(roster, "Meg: Great")).unwrap();
    window.change(|roster| roster.set_party("Crew", &[meg])).unwrap();
    let (_, undo) = window.change(|roster| roster.remove(meg)).unwrap();
    window_on(&folder).change(|roster| add(roster, "Bo: Good")).unwrap();
    let redo = window.undo(&undo).unwrap();
    assert_eq!((names(&window.roster().own), &window.roster().parties()[0].members), (vec!["Bo", "Meg"], &vec![meg]));
    window.undo(&redo).unwrap();
    assert_eq!(names(&window_on(&folder).roster().own), ["Bo"]);
}

#[test]
fn a_roster_that_did_not_open_is_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window_on(&folder);
    for line in ["Meg: Great", "Bo: Good"] {
        window.change(|roster| add(roster, line)).unwrap();
    }
    let path = window.path().unwrap();
    for text in ["(format: 9, entries: [])", "", "(format: 1, entries: [(id: 10"] {
        std::fs::write(&path, text).unwrap();
        assert!(window.change(|roster| add(roster, "Cy: Fair")).unwrap_err().0.contains("left as it is"));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
        assert!(window_on(&folder).error().is_some() && window_on(&folder).roster().find("imp").unwrap().is_some());
        let cause = window_on(&folder).roster().read_line("2 Meg", &Rules::default()).unwrap_err();
        assert!(cause.0.contains("your roster did not open") && cause.0.contains("roster.ron"), "{cause}");
    }
    let aside = window.set_aside().unwrap();
    assert!(aside.exists() && window.error().is_none());
    assert_eq!(names(&window_on(&folder).roster().own), ["Meg"]);
}

/// The sheet that results from two edits to `base`, each made without seeing the other. All three are cast lines.
fn merged(base: &str, first: &str, second: &str) -> Sheet {
    let mut roster = Roster::default();
    let id = add(&mut roster, base).unwrap();
    let before = roster.entry(id).unwrap().clone();
    for edit in [first, second] {
        roster.apply_edit(id, &before, &Entry { sheet: sheet(edit), ..before.clone() }).unwrap();
    }
    roster.entry(id).unwrap().sheet.clone()
}

#[test]
fn an_edit_applies_to_the_entry_as_it_then_is() {
    for (base, one, other, both) in [
        ("Meg: Axe Good", "Meg: Axe Great", "Meg: Axe Good, 1 point", "Meg: Axe Great, 1 point"),
        ("Meg: Good, 1 point", "Meg: Good, 2 points", "Meg: Good, 2 points", "Meg: Good, 3 points"),
        ("Meg: Axe Good", "Meg: Axe Great", "Meg: Hatchet Good", "Meg: Hatchet Great"),
        ("Meg: Axe Good", "Meg: Axe Great", "Meg: Axe Good/10W", "Meg: Axe Great/10W"),
        ("Meg: Axe Good, Bow Fair", "Meg: Bow Fair", "Meg: Axe Good, Bow Good", "Meg: Bow Good"),
        ("Meg: Good, 2 followers", "Meg: Good, 1 follower", "Mog: Good, 2 followers", "Mog: Good, 1 follower"),
        (
            "Meg: Good",
            "Meg: Good, 1 follower, edge 1",
            "Meg: Good, 1 follower, immune",
            "Meg: Good, 2 followers, edge 1, immune",
        ),
    ] {
        assert_eq!([merged(base, one, other), merged(base, other, one)], [sheet(both), sheet(both)], "{both}");
    }
    assert_eq!(merged("Meg: Axe Good", "Meg: Axe Great", "Meg: Axe Poor"), sheet("Meg: Axe Poor"));
    assert_eq!(
        merged("Meg: Axe Good", "Meg: Axe Good, Bow Fair", "Meg: Axe Good, Run Poor"),
        sheet("Meg: Axe Good, Bow Fair, Run Poor")
    );
}

#[test]
fn every_field_of_an_edit_is_merged_and_notes_keep_both() {
    let mut roster = Roster::default();
    let id =
        roster.add(EntryKind::Character, &["old".into()], sheet("Meg: Dodge Good, Fire Fair, 1 follower")).unwrap();
    let before = roster.entry(id).unwrap().clone();
    roster.update(id, |entry| (entry.sheet.notes, entry.tags) = ("Owes Bo.".into(), vec!["theirs".into()])).unwrap();
    let full = Sheet { notes: "Lame.".into(), origin: None, character: None, ..crate::testing::full_sheet() };
    let after = Entry {
        kind: EntryKind::Hazard,
        tags: vec!["old".into(), "ours".into()],
        sheet: full.clone(),
        ..before.clone()
    };
    roster.apply_edit(id, &before, &after).unwrap();
    let entry = roster.entry(id).unwrap();
    assert_eq!(entry.sheet, Sheet { notes: "Owes Bo.\nLame.".into(), ..full });
    assert_eq!((entry.kind, entry.tags.join(" ")), (EntryKind::Hazard, "ours theirs".into()));
}

#[test]
fn undo_leaves_what_another_window_has_done_since() {
    let folder = tempfile::tempdir().unwrap();
    let [mut ours, mut theirs] = [window_on(&folder), window_on(&folder)];
    let (meg, adding) = ours.change(|roster| add(roster, "Meg: Axe Good")).unwrap();
    let (_, pointing) = ours.change(|roster| roster.update(meg, |entry| entry.sheet.points = 1)).unwrap();
    let ((), grouping) = ours.change(|roster| roster.set_party("Crew", &[meg])).unwrap();
    theirs.change(|roster| roster.update(meg, |entry| entry.sheet = sheet("Meg: Axe Great, 1 point"))).unwrap();
    theirs.change(|roster| roster.set_member("Crew", 1, true)).unwrap();
    assert_eq!(
        [&adding, &pointing, &grouping].map(Undo::label),
        ["adding Meg to the roster", "Meg's roster entry", "the party Crew"]
    );
    ours.undo(&grouping).and(ours.undo(&pointing)).unwrap();
    assert!(ours.undo(&adding).unwrap_err().0.contains("changed since"));
    assert_eq!((&ours.roster().own[0].sheet, &ours.roster().parties[0].members), (&sheet("Meg: Axe Great"), &vec![1]));
}

#[test]
fn a_renamed_party_gets_its_name_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window_on(&folder);
    window.change(|roster| roster.set_party("Crew", &[1, 2])).unwrap();
    let before = window.roster().clone();
    for name in ["CREW", "Band"] {
        let ((), undo) = window.change(|roster| roster.rename_party("Crew", name)).unwrap();
        window.undo(&undo).unwrap();
        assert_eq!(*window.roster(), before);
    }
}

#[test]
fn a_party_that_is_kept_twice_is_held_once() {
    let mut roster = Roster::default();
    let sheets = ["Meg: Great", "Guard: Fair", "Guard: Fair"].map(sheet);
    let origins = [(); 2].map(|()| roster.keep_party("Crew", &sheets, EntryKind::Character).unwrap());
    assert_eq!((names(&roster.own), &origins[0]), (vec!["Meg", "Guard", "Guard"], &origins[1]));
}

#[test]
fn a_lock_that_fails_stops_a_change() {
    let folder = tempfile::tempdir().unwrap();
    faults::inject(Call::Lock, folder.path(), 110, 1);
    assert!(window_on(&folder).change(|roster| add(roster, "Meg: Great")).unwrap_err().0.contains("os error 110"));
    assert!(window_on(&folder).roster().own.is_empty());
}

#[test]
fn every_ready_made_creature_is_rated_for_every_system_and_can_be_written_as_a_cast_line() {
    use crate::notation::cast;
    use crate::rules::system::FightSystem;
    for rules in crate::rules::Preset::ALL.map(crate::rules::Rules::new) {
        let creatures = Roster::default().creatures(&[], rules.scale());
        assert!(creatures.len() > 55);
        for (sheet, _) in creatures {
            sheet.check(rules.scale()).unwrap();
            let Some(fight) = rules.fight() else { continue };
            let copies = crate::encounter::Copies { count: Some(2), ..crate::encounter::Copies::one(sheet) };
            let read = cast::read(&cast::write(&copies, &rules), &rules, &|_| Ok(None)).unwrap();
            let [read, own] =
                [read, copies].map(|one| (fight.stats(&one.sheet, rules.conflict()), one.sheet.name, one.count));
            assert_eq!(read, own);
        }
    }
}

#[test]
fn typing_that_cannot_be_saved_yet_is_kept_even_if_its_entry_is_removed_meanwhile() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window_on(&folder);
    let (id, _) = window.change(|roster| add(roster, "Meg: Great")).unwrap();
    let type_name = |window: &mut RosterFile, name: &str| {
        let mut draft = window.roster().entry(id).unwrap().clone();
        draft.sheet.name = name.into();
        window.edit(|roster| roster.put_draft(draft)).unwrap();
    };
    type_name(&mut window, "Mega");
    type_name(&mut window, "Megan");
    faults::inject(Call::Lock, folder.path(), 110, 1);
    assert!(window.save().is_err());
    window.save().unwrap();
    let saved = window_on(&folder).roster().entry(id).unwrap().clone();
    assert_eq!((saved.sheet.name.as_str(), saved.formerly, saved.edition), ("Megan", vec!["Meg".to_string()], 2));

    type_name(&mut window, "Megan the Bold");
    window_on(&folder).change(|roster| roster.remove(id)).unwrap();
    window.save().unwrap();
    assert_eq!(names(&window_on(&folder).roster().own), ["Megan the Bold"]);
}
