//! Rolls between encounters, story points and consequences, as a campaign keeps them.

use super::*;
use crate::encounter::{QuickRoll, State};
use crate::ids::RollId;
use crate::rules::Preset;
use crate::rules::fighter::Id;
use crate::rules::quick_roll::Against;

fn gm_of(preset: Preset) -> Gm {
    let desk = tempdir().unwrap();
    let rules = Rules::new(preset);
    let party = ["Meg: Sail 15/Good, 1 point", "Dag: Sail 15/Good"];
    let party = party.map(|line| cast::read(line, &rules, &|_| Ok(None)).unwrap().sheet);
    found(&desk.path().join("camp"), "Salt", rules, &party).unwrap();
    Gm::at(desk)
}

fn against_ten(party: &State, who: Id) -> QuickRoll {
    QuickRoll { rollers: vec![party.quick_roller(who)], against: Against::Resistance(10), is_action: false }
}

#[test]
fn a_roll_between_encounters_is_saved_under_each_kind_of_dice() {
    for preset in [Preset::Fudge, Preset::Chain, Preset::Scored] {
        let mut gm = gm_of(preset);
        let party = gm.campaign().party_only_encounter(1).unwrap();
        gm.change(|campaign| {
            campaign.enter_roll(1, RollId(1), party.state(), &against_ten(party.state(), Id(0)), &[2, 3])
        });
        let rolls = gm.campaign().nights[0].rolls.clone();
        assert_eq!((rolls.len(), rolls[0].attempts[0].dice), (1, [2, 3]));
        assert_eq!(gm.reopen().campaign().nights[0].rolls, rolls);
    }
}

#[test]
fn points_come_from_the_sheet_and_then_from_a_pool_that_each_night_fills_anew() {
    let mut gm = gm_of(Preset::Scored);
    let party = gm.campaign().party_only_encounter(1).unwrap();
    for (id, who) in [(RollId(1), Id(0)), (RollId(2), Id(1))] {
        let roll = against_ten(party.state(), who);
        gm.change(|campaign| campaign.enter_roll(1, id, party.state(), &roll, &[4, 8]));
        gm.change(|campaign| campaign.enter_roll(1, id, party.state(), &roll.with_point(0), &[4, 8]));
    }
    gm.reopen();
    assert_eq!(gm.campaign().nights[0].rolls.len(), 2);
    assert_eq!((gm.character("Meg").sheet().points, gm.campaign().story_points(1, None)), (0, 1));
    let fight = gm.prepare_against("Reef", "scored", "Orc: 15");
    gm.table(fight).expect("story_points=1");
    gm.play(fight, "3 9; point Meg");
    assert_eq!(gm.campaign().story_points(1, None), 0);
    let next = gm.set(|campaign| campaign.add_night(None));
    assert_eq!(gm.reopen().campaign().story_points(next, None), 2);
}

#[test]
fn a_consequence_follows_its_owner_into_the_next_encounter_and_wanes_with_rest() {
    let mut gm = gm_of(Preset::Scored);
    let [reef, storm] = ["Reef", "Storm"].map(|title| gm.prepare_against(title, "scored", "Orc: 15"));
    gm.play(reef, "flee Orc; consequence Meg broken arm 10; benefit Dag famous 15");
    gm.reopen().table(storm).expect("Meg.rating=10 Dag.rating=35");
    gm.give_care(Care::Rest);
    gm.table(storm).expect("Meg.rating=15 Dag.rating=30");
    gm.give_care(Care::Recovery);
    gm.table(storm).expect("Meg.rating=20 Dag.rating=20");
}
