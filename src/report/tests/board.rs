//! Rows, cards and offers.

use crate::report::board::{self, Row};
use crate::report::card::Card;
use crate::rules::exchange::{Mitigation, Overrides};
use crate::testing::Table;

fn rows(table: &Table) -> Vec<Row> {
    board::rows(table.encounter(), table.encounter().steps().len(), table.state())
}

fn offers(table: &Table) -> Vec<String> {
    board::offers(table.state()).into_iter().map(|offer| format!("{}: {}", offer.word, offer.outcome)).collect()
}

#[test]
fn a_round_has_its_played_rows_and_then_its_waiting_ones() {
    let mut table = Table::new(
        "ride",
        &["Meg: Fair", "Bran: Fair", "vs", "2 Imp: Fair", "Rat: Fair", "Wolf: Fair, arrives round 3"],
    );
    table.play("Bran: +3 0 cash; flee Rat");
    let rows = rows(&table);
    let results = rows.iter().map(|row| Some(board::result_text(table.encounter(), table.state(), row.played?)));
    assert_eq!(results.collect::<Vec<_>>(), [Some("Bran by 3, cashes".into()), None]);
    let away: Vec<String> = board::outside_the_rows(table.state(), &rows).into_iter().map(|(_, why)| why).collect();
    assert_eq!(away, ["fled, round 1", "arrives in round 3"]);
}

#[test]
fn a_rating_shows_its_sum() {
    let mut table = Table::duel("ride", "Cutlass Great, 3 followers", "Fair");
    table.play("set Meg hurt; set Meg bonus 2; raise Meg 1; mod Meg -3 mud");
    let card = Card::of(table.state(), table.id("Meg"));
    assert_eq!(card.sum, ["Cutlass Great", "Hurt −1", "followers +2", "riding +2", "raised −1", "mud −3"]);
    assert_eq!(card.rating, "Good");
}

#[test]
fn a_chain_row_says_what_each_side_needs() {
    let table = Table::duel("chain", "Sword 13W2, 1 follower", "20W");
    let state = table.state();
    let bout = rows(&table)[0].bout;
    let setup = state.melee_setup().unwrap();
    let needs = bout.pair.map(|id| Card::in_melee(state, &state.melee(&setup), id, Some(bout)).needs.unwrap().words);
    assert_eq!(needs, ["16 or under, one bump", "19 or under"]);
}

#[test]
fn each_choice_shows_its_outcome_first() {
    let mut table = Table::duel("ride", "Fair", "Fair, armour 1");
    assert_eq!(
        offers(table.play("set Meg bonus 2; +2 0")),
        ["ride: Bonus +2 → +3", "cash: Fair + 2 − armour 1 = Good: Orc is Hurt"]
    );
    let mut table = Table::duel("pools", "Fair", "Fair");
    assert_eq!(offers(table.play("set Orc pool 3; +2 0")), ["take: Pool 0 → 2", "strike: Their pool 3 → 1"]);
    let mut table = Table::new("stages", &["Ana: 4d"]);
    assert_eq!(offers(table.play("0")), ["carry: The next Difficulty is 2 higher", "banes: Ana takes 2 banes"]);
}

#[test]
fn the_arithmetic_of_a_hit_shows_its_cap() {
    let mut table = Table::duel("ride risk=Great", "Fair, edge 1", "Fair, 1 point");
    let cashing = |table: &Table| crate::report::board::offers(table.state())[1].outcome.clone();
    assert!(cashing(table.play("+2 0 ride; 0 0")).starts_with("Great + 2 + edge 1, capped at Superb: Orc is out"));
    let point = crate::encounter::Input::Dice {
        roll: crate::encounter::Roll::Exchange { pair: [table.id("Meg"), table.id("Orc")], second_attacks: false },
        faces: vec![0, 0],
        overrides: Overrides {
            mitigation: [Mitigation::default(), Mitigation { points: 1, spared: false }],
            waived: false,
        },
    };
    table.play("undo").journal.apply(point.into()).unwrap();
    assert!(cashing(&table).starts_with("Great + 2 + edge 1, capped at Superb − point 1 = Great: Orc is Very Hurt"));
}
