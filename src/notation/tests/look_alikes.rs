//! Lines that could be taken for something that the GM did not mean.

use crate::encounter::Input;
use crate::notation::{cast, statblock};
use crate::rules::{Preset, Rules};
use crate::testing::Table;

/// The names of the fighters that a cast line makes.
fn names_from(line: &str) -> crate::refusal::Result<Vec<String>> {
    let setup = cast::read_sides(&["Meg: Good", "vs", line], Rules::default())?;
    Ok(setup.cast[1..].iter().map(|entrant| entrant.sheet.name.clone()).collect())
}

#[test]
fn a_count_is_told_from_a_name() {
    for (head, names) in [
        ("D4 Droid", "D4 Droid"),
        ("d1 Droids", "Droid 1"),
        ("1D1 Droid", "Droid 1"),
        ("two goblins", "goblin 1, goblin 2"),
        ("2 goblins", "goblin 1, goblin 2"),
        ("Wolves x2", "Wolf 1, Wolf 2"),
        ("２ Rat", "Rat 1, Rat 2"),
        ("2 Guards of the Gate", "Guard of the Gate 1, Guard of the Gate 2"),
        ("2 Men-at-arms", "Man-at-arms 1, Man-at-arms 2"),
        ("2 Cyclops", "Cyclops 1, Cyclops 2"),
        ("2 Mantis", "Mantis 1, Mantis 2"),
        ("2 Boss", "Boss 1, Boss 2"),
        ("2 \"Claws\"", "Claws 1, Claws 2"),
        ("\"Two Crows\"", "Two Crows"),
        ("Two Face", "Two Face"),
    ] {
        assert_eq!(names_from(&format!("{head}: Fair")).unwrap().join(", "), names);
    }
    assert!(names_from("d4 droid: Fair").unwrap_err().0.contains("could be a count or a name"));
}

#[test]
fn full_width_digits_are_digits() {
    let played = |entries| Table::duel("ride", "Good", "Good").play(entries).encounter().clone();
    assert_eq!(
        played("＋２　－１ ride; edit Meg：edge ２; add ２ Orc"),
        played("+2 -1 ride; edit Meg: edge 2; add 2 Orc")
    );
}

#[test]
fn one_who_runs_in_a_race_does_not_flee() {
    Table::new("race", &["Ana: 4d", "vs", "Bo: 4d"]).refuses("Ana runs", "type the boons, or Ana flees");
    Table::duel("ride", "Good", "Good").play("Orc runs").expect("over=true");
}

#[test]
fn a_new_name_does_not_begin_with_to() {
    for (entry, name) in
        [("rename Meg to Anna", "Anna"), ("rename Meg Anna", "Anna"), ("rename Meg \"To Anna\"", "To Anna")]
    {
        assert_eq!(Table::duel("ride", "Good", "Good").play(entry).state().cast[0].sheet.name, name);
    }
}

#[test]
fn a_healer_uses_the_ability_that_heals_unless_told_another() {
    for (entry, ability) in
        [("heal Yan Yan", "First Aid"), ("Yan heals herself", "First Aid"), ("heal Yan Yan Sword", "Sword")]
    {
        let mut table = Table::new("ride", &["Yan: Sword Great, First Aid Fair", "vs", "Orc: Good"]);
        let input = &table.play("set Yan hurt").play(entry).encounter().steps()[1].input;
        assert!(matches!(input, Input::Heal { with, .. } if with.1 == ability), "{input:?}");
    }
}

#[test]
fn an_item_reads_alike_whether_it_is_typed_or_pasted() {
    for (preset, items, same) in [
        ("chain", "Maul 15W, Regeneration 20", "Maul 15W, regenerates 20"),
        ("ride", "Maul Legendary, Regeneration Legendary", "Maul Superb+1, regenerates Superb+1"),
    ] {
        let rules = Rules::new(preset.parse::<Preset>().unwrap());
        let typed = |items| cast::read(&format!("Troll: {items}"), &rules, &|_| Ok(None)).unwrap().sheet;
        let pasted =
            statblock::read(&format!("Troll\n{}", items.replace(", ", "\n")), &rules).unwrap().remove(0).copies.sheet;
        assert_eq!([typed(items), pasted], [typed(same), typed(same)]);
    }
    assert_eq!(Table::duel("chain", "17, \"Regeneration\" 20", "17").sheet("Meg").abilities.len(), 2);
}
