//! What fights, rests and edits do to the party.

use super::{Gm, sheet};
use crate::campaign::{Care, Counting, Role, Standing};
use crate::encounter::{Encounter, Input, Order};
use crate::report::history;
use crate::rules::fighter::Id;
use crate::sheet::{Conflict, Scale, Wounds};

const MEG: &str = "Cutlass Good, 2 followers, 2 points";

#[test]
fn the_party_has_a_result_when_the_fight_ends_and_not_before() {
    let mut gm = Gm::new();
    let [ford, bridge] = ["Ford", "Bridge"].map(|title| gm.prepare(title));
    gm.play(ford, "set Meg hurt; set Meg points 1; set Meg followers 1; set Dag scratches 2").expect("Meg", MEG);
    assert_eq!(gm.campaign().unfinished_besides(bridge), [ford]);
    gm.play(ford, "end").expect("Meg", "Cutlass Good, 1 follower, 1 point, Hurt, Gus down").expect("Dag", "Axe Good");
    gm.table(bridge).expect("Meg.rating=1 Meg.followers=1 Meg.points=1");
    let played = gm.table(ford);
    assert_eq!(
        history::result_in_full(gm.campaign(), ford, played.encounter()),
        "Meg: Hurt, Gus down, 1 point spent. Scratches do not last."
    );
    gm.play(ford, "undo").expect("Meg", MEG);
    gm.change(|campaign| campaign.stop(ford));
    gm.expect("Meg", "Cutlass Good, 1 follower, 1 point, Hurt, Gus down");
    gm.change(|campaign| campaign.set_counting(ford, Counting::Skipped));
    gm.expect("Meg", MEG);
}

#[test]
fn a_weapon_an_ability_notes_and_a_name_given_in_mid_fight_reach_the_party() {
    let mut gm = Gm::new();
    let [ford, bridge] = ["Ford", "Bridge"].map(|title| gm.prepare(title));
    gm.play(ford, "edit Meg: Dodge Fair, weapon Pistol edge 2 with Cutlass, hidden; use Meg Dodge; rename Meg Margit");
    let (encounter, mut file) = gm.folder.load(ford).unwrap();
    let mut table = crate::testing::Table::of(encounter);
    let noted = crate::sheet::Sheet { notes: "Owes the ferryman.".into(), ..table.sheet("Margit").clone() };
    table.journal.apply(Input::Edit(table.id("Margit"), noted.into()).into()).unwrap();
    file.save(table.play("end").encounter(), None).unwrap();
    let sheet = gm.reopen().character("Margit").sheet();
    assert_eq!(
        (&*sheet.weapons[0].name, &*sheet.abilities[1].name, &*sheet.notes),
        ("Pistol", "Dodge", "Owes the ferryman.")
    );
    assert_eq!((sheet.hidden, &*sheet.ability().unwrap().name), (false, "Cutlass"), "those were the encounter's alone");
    assert_eq!(gm.table(bridge).sheet("Margit").edge(Scale::Fudge), 2);
}

#[test]
fn a_promoted_follower_goes_home_and_is_down_only_if_they_fell() {
    let mut gm = Gm::new();
    let [ford, bridge, mill] = ["Ford", "Bridge", "Mill"].map(|title| gm.prepare(title));
    gm.play(ford, "promote Meg Hal; end").expect("Meg", MEG);
    gm.play(bridge, "set Meg out; promote Meg Hal; set Hal out; end");
    gm.expect("Meg", "Cutlass Good, 1 follower, 2 points, Very Hurt, Hal down");
    gm.table(mill).expect("Meg.followers=1").refuses("promote Meg Hal", "no such follower left");
    gm.give_care(Care::Rest);
    gm.expect("Meg", "Cutlass Good, 1 follower, 2 points, Hurt, Hal down").give_care(Care::Recovery);
    gm.expect("Meg", MEG);
}

#[test]
fn a_promoted_follower_who_is_kept_as_a_hero_leaves_their_leader() {
    let mut gm = Gm::new();
    let [ford, bridge] = ["Ford", "Bridge"].map(|title| gm.prepare(title));
    let played = gm.play(ford, "set Meg out; promote Meg Hal; set Hal hurt; end").table(ford);
    gm.change(|campaign| campaign.keep(ford, played.encounter(), played.id("Hal")));
    gm.expect("Hal", "Cutlass Fair, Hurt").expect("Meg", "Cutlass Good, 1 follower, 2 points, Very Hurt");
    assert_eq!(gm.cast(bridge), ["Orc", "Meg", "Dag", "Hal"]);
    gm.play(ford, "correct 3 set Hal very hurt").expect("Hal", "Cutlass Fair, Very Hurt");
}

#[test]
fn followers_lost_in_a_debate_are_back_for_a_fight_and_the_gms_word_brings_anyone_back() {
    let mut gm = Gm::new();
    let [moot, again] =
        ["Moot", "Again"].map(|title| gm.prepare_against(title, "ride vocabulary=debate", "Reeve: Law Good"));
    let [ford, bridge] = ["Ford", "Bridge"].map(|title| gm.prepare(title));
    gm.play(moot, "set Meg followers 0; end");
    gm.table(again).expect("Meg.followers=0");
    gm.table(ford).expect("Meg.followers=2");
    gm.play(ford, "set Meg followers 0; end").expect("Meg", "Cutlass Good, 2 points, Hal down, Gus down");
    gm.play(bridge, "set Meg followers 1; end").expect("Meg", "Cutlass Good, 1 follower, 2 points, Gus down");
}

#[test]
fn a_hero_who_is_removed_dead_or_retired_leaves_prepared_fights_and_keeps_their_history() {
    let mut gm = Gm::new();
    let [ford, bridge] = ["Ford", "Bridge"].map(|title| gm.prepare(title));
    gm.play(ford, "set Dag hurt; end");
    for (standing, cast) in [(Standing::Dead, &["Orc", "Meg"][..]), (Standing::Active, &["Orc", "Meg", "Dag"])] {
        gm.set(|campaign| campaign.characters[1].standing = standing);
        assert_eq!(gm.cast(bridge), cast);
        assert_eq!(history::of(gm.campaign(), gm.character("Dag")), [(Some(1), "Ford, drawn: Hurt".into())]);
    }
    gm.set(|campaign| campaign.characters.remove(0));
    assert_eq!(gm.reopen().cast(bridge), ["Orc", "Dag"]);
    assert_eq!(gm.cast(ford), ["Orc", "Meg", "Dag"]);
}

#[test]
fn an_encounter_from_another_campaign_leaves_its_old_party_behind() {
    let mut theirs = Gm::new();
    let mut ours = Gm::new();
    theirs.change(|campaign| campaign.add_character(Role::Hero, &sheet("Ulf: Sword Superb")));
    let ford = theirs.prepare("Ford");
    let (encounter, file) = theirs.play(ford, "set Meg very hurt; end").folder.load(ford).unwrap();
    let copied = ours.folder.copy_in(&encounter.cut(0), &file.identity, 1).unwrap();
    assert_ne!(copied, ford);
    assert_eq!(ours.cast(copied), ["Orc", "Meg", "Dag"]);
    // The other campaign's Meg is a different character, so her wounds do not reach this campaign's Meg.
    ours.folder.copy_in(&encounter, &file.identity, 1).unwrap();
    ours.folder.save().unwrap();
    ours.expect("Meg", MEG);
}

#[test]
fn one_who_is_away_or_taken_out_stays_out_until_brought_back() {
    let mut gm = Gm::new();
    let ford = gm.prepare("Ford");
    let dag = gm.character("Dag").id;
    gm.change(|campaign| campaign.set_away(1, dag, true));
    let without = gm.table(ford).encounter().clone();
    assert_eq!(gm.cast(ford), ["Orc", "Meg"]);
    gm.change(|campaign| campaign.set_away(1, dag, false));
    let mut table = crate::testing::Table::of(gm.campaign().with_current_party(ford, without).unwrap());
    let leaves = Input::Leave(vec![table.id("Dag")], crate::encounter::Exit::Remove);
    table.journal.apply(Order::Arrange(vec![leaves])).unwrap();
    assert_eq!(gm.campaign().setup_with_current_party(ford, table.encounter().setup()).cast.len(), 2);
}

#[test]
fn correcting_a_fight_leaves_the_wound_from_being_put_out_in_a_later_one() {
    let mut gm = Gm::new();
    let [ford, bridge, mill] = ["Ford", "Bridge", "Mill"].map(|title| gm.prepare(title));
    gm.play(ford, "set Dag very hurt; set Meg hurt; end").play(bridge, "set Dag out; set Meg scratches 1; end");
    gm.play(ford, "correct 1 note he ducked; correct 2 note so did she");
    gm.expect("Dag", "Axe Good, Very Hurt").expect("Meg", MEG);
    gm.table(mill).wounds("Dag", [0, 0, 1]);
}

#[test]
fn a_correction_that_keeps_the_files_size_and_time_is_seen() {
    let mut gm = Gm::new();
    let ford = gm.prepare("Ford");
    gm.play(ford, "set Meg points 1; end").expect("Meg", "Cutlass Good, 2 followers, 1 point");
    let path = gm.path_of(ford);
    let text = std::fs::read_to_string(&path).unwrap();
    let written = path.metadata().unwrap().modified().unwrap();
    std::fs::write(&path, text.replace("points_spent: 1", "points_spent: 2")).unwrap();
    std::fs::File::options().write(true).open(&path).unwrap().set_modified(written).unwrap();
    gm.reopen().expect("Meg", "Cutlass Good, 2 followers");
}

#[test]
fn a_wound_cleared_by_hand_stays_cleared_after_undo_and_redo() {
    let mut gm = Gm::new();
    let ford = gm.prepare("Ford");
    gm.play(ford, "set Dag hurt; end");
    gm.change(|campaign| campaign.characters[1].edit(1, |sheet| sheet.harm[Conflict::Fight] = Wounds::NONE));
    gm.play(ford, "undo; redo").expect("Dag", "Axe Good");
    gm.play(ford, "undo; undo; redo; redo").expect("Dag", "Axe Good");
    gm.play(ford, "undo").change(|campaign| campaign.characters[1].edit(1, |sheet| sheet.experience = 1));
    gm.play(ford, "end").expect("Dag", "Axe Good, +1 experience");
}

#[test]
fn a_rest_mends_the_fight_before_it_however_that_is_corrected_but_not_a_new_playing_of_it() {
    let mut gm = Gm::new();
    let ford = gm.prepare("Ford");
    gm.play(ford, "set Dag hurt; end");
    assert_eq!(gm.give_care(Care::Recovery), ["Dag"]);
    assert_eq!(history::interludes(gm.campaign(), 1, &[ford], None), ["", "Meg and Dag recovered fully."]);
    gm.play(ford, "correct 1 set Dag very hurt").expect("Dag", "Axe Good");
    gm.play(ford, "undo; undo").play(ford, "set Dag hurt; end").expect("Dag", "Axe Good, Hurt");
    assert_eq!(gm.character("Dag").history().fights().count(), 1);
}

#[test]
fn overlapping_fights_never_add_wounds_up_and_never_take_points_below_nothing() {
    let mut gm = Gm::new();
    let [ford, bridge] = ["Ford", "Bridge"].map(|title| gm.prepare(title));
    for id in [ford, bridge] {
        gm.play(id, "set Meg hurt; set Meg points 0");
    }
    gm.play(bridge, "end").play(ford, "end").expect("Meg", "Cutlass Good, 2 followers, Hurt");
    gm.change(|campaign| campaign.characters[0].award(1, 0, 1, ""));
    gm.expect("Meg", "Cutlass Good, 2 followers, 1 point, Hurt");
}

#[test]
fn a_foe_is_never_taken_for_the_hero_of_the_same_name_and_add_brings_the_real_one_in() {
    let mut gm = Gm::new();
    let [ford, bridge, mill] =
        ["Ford", "Bridge", "Mill"].map(|title| gm.prepare_against(title, "ride", "Dag: Club Poor"));
    let dag = gm.character("Dag").id;
    gm.change(|campaign| campaign.set_away(1, dag, true));
    assert_eq!(gm.cast(ford), ["Dag", "Meg"]);
    gm.play(ford, "set Dag very hurt; end").expect("Dag", "Axe Good");
    gm.play(bridge, "note he is late; add Dag; set Dag #2 hurt; end").expect("Dag", "Axe Good, Hurt");
    assert_eq!(gm.table(bridge).state().part(Id(2)).side, gm.table(bridge).state().players);
    assert_eq!(gm.cast(mill), ["Dag", "Meg", "Dag"], "he is here for the rest of the night");
    gm.table(mill).refuses("add Meg", "Meg is in this encounter already");
    gm.play(mill, "add 1 Meg; set Meg 2 very hurt; end").expect("Meg", MEG);
}

#[test]
fn a_kept_foe_has_their_wounds_once_and_stays_hidden() {
    let mut gm = Gm::new();
    let ford = gm.prepare("Ford");
    let played = gm.play(ford, "set Orc hurt; edit Orc: hidden; flee Orc").table(ford);
    gm.change(|campaign| campaign.keep(ford, played.encounter(), Id(0)));
    gm.play(ford, "note and so on").expect("Orc", "Axe Good, hidden, Hurt");
    assert!(gm.character("Orc").role == Role::Foe && gm.character("Orc").copy(Scale::Fudge).hidden);
    let again: Encounter = gm.table(ford).encounter().clone();
    assert!(gm.folder.edit(|campaign| campaign.keep(ford, &again, Id(0))).unwrap_err().0.contains("already"));
}

#[test]
fn an_unfinished_fight_counts_where_it_happened_and_not_where_it_was_ended() {
    let mut gm = Gm::new();
    let [ford, bridge, mill] = ["Ford", "Bridge", "Mill"].map(|title| gm.prepare(title));
    gm.play(ford, "set Dag very hurt").give_care(Care::Recovery);
    gm.change(|campaign| campaign.stop(ford));
    gm.expect("Dag", "Axe Good").play(bridge, "set Dag hurt").play(mill, "set Dag very hurt; end");
    gm.play(bridge, "end").expect("Dag", "Axe Good, Very Hurt");
}

#[test]
fn a_fight_of_another_night_counts_as_soon_as_it_is_stopped() {
    let mut gm = Gm::new();
    let ford = gm.prepare("Ford");
    gm.play(ford, "set Dag hurt").set(|campaign| campaign.add_night(None));
    let bridge = gm.prepare("Bridge");
    gm.play(bridge, "end").reopen().change(|campaign| campaign.stop(ford));
    gm.expect("Dag", "Axe Good, Hurt");
}

#[test]
fn a_fight_whose_file_arrives_late_goes_before_those_that_were_played_after_it() {
    let mut gm = Gm::new();
    let [bridge, ford] = ["Bridge", "Ford"].map(|title| gm.prepare(title));
    let paths = [gm.path("campaign.ron"), gm.path_of(ford)];
    let unplayed = paths.each_ref().map(|path| std::fs::read(path).unwrap());
    gm.play(ford, "set Dag hurt; end").play(bridge, "set Dag very hurt; end");
    let played = std::fs::read(&paths[1]).unwrap();
    let party = gm.campaign().characters.clone();
    paths.iter().zip(unplayed).for_each(|(path, bytes)| std::fs::write(path, bytes).unwrap());
    gm.reopen().set(|campaign| campaign.title.push('.'));
    std::fs::write(&paths[1], played).unwrap();
    assert_eq!(gm.reopen().campaign().characters, party);
}

#[test]
fn masteries_are_converted_for_one_contest_alone() {
    for conversion in ["boxes", "abilities"] {
        let mut gm = Gm::new();
        gm.change(|campaign| campaign.add_character(Role::Hero, &sheet("Cyra: Debate Good/10W2")));
        let trial = gm.prepare_against("Trial", "coins", "Judge: Law");
        let abilities = gm.character("Cyra").sheet().abilities.clone();
        let converted = gm.table(trial).play(&format!("convert Cyra {conversion}")).state().clone();
        let mut prepared = gm.table(trial).encounter().setup().clone();
        let cyra = converted.cast.len() - 1;
        std::sync::Arc::make_mut(&mut prepared).cast[cyra].sheet = converted.cast[cyra].sheet.clone();
        assert_eq!(converted.cast[cyra].sheet.abilities[0].masteries(), 0);
        assert_eq!(
            gm.campaign().setup_with_current_party(trial, &prepared),
            *prepared,
            "it lasts while the contest is prepared"
        );
        gm.play(trial, &format!("convert Cyra {conversion}; end"));
        assert_eq!(gm.reopen().character("Cyra").sheet().abilities, abilities);
    }
}

#[test]
fn a_correction_never_moves_a_later_edit_onto_another_ability() {
    let mut gm = Gm::new();
    let [ford, bridge] = ["Ford", "Bridge"].map(|title| gm.prepare(title));
    gm.play(ford, "edit Dag: Swim Fair; end").play(bridge, "edit Dag: Swim Superb; end");
    gm.play(ford, "correct 1 edit Dag: Climb Poor");
    let mut abilities = gm.character("Dag").sheet().abilities.clone();
    abilities.sort_by_key(|ability| ability.name.clone());
    assert_eq!(abilities, sheet("Dag: Axe Good, Climb Poor, Swim Superb").abilities);
}

#[test]
fn a_promoted_follower_goes_home_under_the_name_that_they_were_given() {
    let mut gm = Gm::new();
    let ford = gm.prepare("Ford");
    gm.play(ford, "promote Meg Hal; rename Hal Harald; end");
    assert_eq!(gm.character("Meg").sheet().followers[0].name, "Harald");
}

#[test]
fn a_rest_is_told_between_the_fights_that_it_came_between_even_of_one_who_missed_the_first() {
    let mut gm = Gm::new();
    let [ford, bridge] = ["Ford", "Bridge"].map(|title| gm.prepare(title));
    let meg = gm.character("Meg").id;
    gm.change(|campaign| campaign.set_away(1, meg, true).and(campaign.characters[0].award(1, 1, 0, "")));
    gm.play(ford, "set Dag hurt; end").give_care(Care::Rest);
    gm.play(bridge, "add Meg; end");
    assert_eq!(
        history::interludes(gm.campaign(), 1, &[ford, bridge], None),
        ["Meg got +1 experience.", "Dag and Meg rested.", ""]
    );
}
