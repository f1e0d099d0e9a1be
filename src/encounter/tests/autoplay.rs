//! What Riposte does for the GM, and changes of side.

use crate::encounter::{Order, Prompt};
use crate::notation::Reader;
use crate::rules::fighter::Side;
use crate::testing::Table;

const MOB: [&str; 4] = ["2 Hero: Good", "vs", "Troll: Great, regenerates Fair", "5 Imp: Good"];

#[test]
fn a_round_is_rolled_as_far_as_a_choice_of_the_players_and_undone_at_once() {
    let mut ends = [0, 0];
    for seed in 0..20 {
        let mut table = Table { roller: crate::dice::roller(Some(seed)), ..Table::new("ride", &MOB) };
        let before = table.encounter().clone();
        match table.play("roll round").state().prompt() {
            Prompt::Choice(win) => {
                assert_eq!(table.state().part(win.winner).side, Side(0));
                table.refuses("roll round", "has a choice to make");
                ends[0] += 1;
            }
            _ => {
                assert!(table.expect("round=2").encounter().steps().len() >= 6);
                ends[1] += 1;
            }
        }
        assert_eq!(*table.play("undo").encounter(), before);
    }
    assert!(ends[0] > 0 && ends[1] > 0, "{ends:?}");
}

#[test]
fn with_the_foes_rolled_only_the_players_are_ever_asked() {
    let mut table = Table::new("ride risk=Good", &MOB);
    while !table.state().is_over() && table.state().progress.round < 6 {
        let line = match table.state().prompt() {
            Prompt::Choice(win) if table.state().part(win.winner).side == Side(0) => "cash",
            Prompt::Roll(crate::encounter::Roll::Exchange { .. }) => "+2",
            other => panic!("{other:?}"),
        };
        let mut reader = Reader { rolls_for_foes: true, ..Reader::new(&mut table.roller, &|_| Ok(None)) };
        let order = reader.order(line, table.journal.encounter()).unwrap();
        let order = order.with_foes_rolls(table.journal.state(), &mut table.roller).unwrap();
        if let (Order::Play(inputs), "+2") = (&order, line) {
            assert!(matches!(&inputs[0], crate::encounter::Input::Dice { faces, .. } if faces[0] == 2));
        }
        table.journal.apply(order).unwrap();
    }
}

#[test]
fn the_strongest_are_paired() {
    let mut table = Table::new("ride", &["Dag: Fair", "Meg: Superb", "vs", "2 Imp: Fair", "Troll: Superb"]);
    table.pairs("Dag=Imp_1 Meg=Imp_2 Troll>Dag").play("pair").pairs("Dag=Imp_1 Meg=Troll Imp_2>Meg");
    table.refuses("pair", "nobody to pair");
}

#[test]
fn one_who_changes_sides_finds_a_foe_and_may_end_the_fight() {
    let mut table = Table::new("ride", &["Meg: Good", "vs", "Corin: Good", "2 Imp: Fair, as a group"]);
    table.play("move Corin").tells("Corin goes over to Heroes").pairs("Meg=Imp_1 Corin>Imp_1");
    table.refuses("move Imp 2", "split it first").play("move Imps to Heroes").expect("over=true winner=1");
}

#[test]
fn one_who_is_hidden_until_they_act_is_revealed_by_attacking_and_not_by_defending() {
    let mut table = Table::new("ride", &["Meg: Good", "Bran: Good", "vs", "Lurker: Good, hidden until it acts"]);
    assert!(table.play("Bran: 0 0").sheet("Lurker").hidden);
    assert!(!table.play("0 0").sheet("Lurker").hidden);
}
