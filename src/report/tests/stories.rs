//! What the story and the recap claim.

use crate::report::account::Account;
use crate::report::log::Audience;
use crate::report::tracks::{self, RaceTrack};
use crate::report::{recap, summary};
use crate::rules::Shape;
use crate::testing::Table;

fn recap(table: &Table) -> String {
    recap::Recap::of(table.encounter(), Audience::Gm).lines().join(" ")
}

#[test]
fn a_round_in_which_nothing_was_rolled_is_not_counted() {
    for (entries, headline) in [
        ("0 0; 0 0; end Heroes", "Heroes won in 2 rounds"),
        ("0 0; flee Orc", "Heroes won in 1 round"),
        ("end", "No winner after 1 round"),
    ] {
        let mut table = Table::duel("ride", "Good", "Good");
        assert_eq!(Account::for_gm(table.play(entries).encounter(), None, &[]).story.headline, headline);
    }
}

#[test]
fn the_fallen_of_one_name_are_counted_together_whichever_wave_they_came_in() {
    let mut table = Table::new("ride", &["Meg: Good", "vs", "5 Broo: Good", "Chief: Good", "6 Broo: Good"]);
    for number in 1..=11 {
        table.play(&format!("set Broo {number} out"));
        // Each falls in a round of their own, and there are too many rounds for the recap to tell.
        while table.state().progress.round == number {
            table.play("0 0");
        }
    }
    assert!(recap(&table).ends_with("11 Broos are out."), "{}", recap(&table));
}

#[test]
fn a_regeneration_is_told_in_the_round_of_its_first_success() {
    let mut table = Table::duel("ride", "Good", "Good, regenerates Good");
    table.play("0 0; 0 0");
    for _ in 0..12 {
        table.play("set Orc hurt; -1 0; +4");
    }
    assert!(recap(&table).contains("Round 3: Orc recovered a little."), "{}", recap(&table));
}

#[test]
fn a_chase_has_one_number_for_a_gap() {
    let mut table = Table::new("chase", &["Guard: 3d", "Dog: 4d", "vs", "Ana: 4d"]);
    let state = table.play("1 2 3").expect("Ana.gap=4").state();
    let Shape::Race(race) = state.rules.shape() else { panic!("it is a chase") };
    let track = RaceTrack::of(state, race, &tracks::runners(state));
    assert_eq!(track.lanes.iter().map(|lane| lane.position).collect::<Vec<_>>(), [-1, 0, 4]);
    assert_eq!(track.lines.iter().map(|line| line.position).collect::<Vec<_>>(), [0, 6]);
    assert_eq!(
        state.ids().filter_map(|id| summary::score(state, id)).collect::<Vec<_>>(),
        ["5 behind", "4 behind", "gap 4"]
    );
}

#[test]
fn a_recap_is_a_list_by_round_with_short_names() {
    let mut table = Table::new("ride risk=Great", &["Bran the Younger: Good", "vs", "2 Goblin: Good, minion"]);
    table.play("+2 0 cash; 0 0; 0 +2 cash");
    assert_eq!(
        recap::Recap::of(table.encounter(), Audience::Players).lines()[..3],
        [
            "Bran the Younger faced 2 Goblins.",
            "Round 1: Bran brought down one Goblin.",
            "Round 2: One Goblin left Bran Very Hurt."
        ]
    );
}
