//! Entries as GMs say them.

use crate::encounter::Lasts;
use crate::notation::cast;
use crate::testing::Table;

fn table() -> Table {
    Table::new(
        "ride",
        &["Meg: Cutlass Great, Salve Good, 1 point", "Lady Éowyn: Good", "vs", "Great Wolf: Good", "3 Imp: Fair"],
    )
}

#[test]
fn a_name_may_come_first() {
    for (said, typed) in [
        ("Imp 3 flees", "flee Imp 3"),
        ("the imps run away.", "flee Imps"),
        ("Meg attacks Imp 2", "target Meg Imp 2"),
        ("Meg turns on the Imp 2", "target Meg Imp 2"),
        ("Great Wolf gives up", "yield Wolf"),
        ("Meg raises", "raise Meg 1"),
        ("Meg raises by 2", "raise Meg 2"),
        ("Imp 1 is very hurt", "set Imp 1 very hurt"),
        ("Imp 1 changes sides", "move Imp 1 to Heroes"),
        ("Imp 1 joins the Heroes", "move Imp 1"),
        ("set Meg hurt; Meg heals herself with Salve", "set Meg hurt; heal Meg Meg Salve"),
        ("+2 0; Meg rides", "+2 0; ride"),
        ("-4 +4 cash; Meg spends a point", "-4 +4 cash; point Meg"),
        ("eowyn gets -1 mud", "mod Éowyn -1 mud"),
        ("target lady eowyn Imp 3", "target Lady Imp 3"),
    ] {
        assert_eq!(table().play(said).encounter(), table().play(typed).encounter(), "{said}");
    }
    table().play("+2 0").refuses("Wolf cashes in", "the choice is Meg's");
}

#[test]
fn a_line_that_starts_with_a_verb_is_read_as_one() {
    let mut table = Table::new("ride", &["Note: Good", "Rene: Good", "René: Good", "vs", "Orc: Good"]);
    table
        .play("Note flees")
        .tells("Note: flees")
        .play("rene flees")
        .expect("Note.out=false Rene.out=true René.out=false");
}

#[test]
fn a_refusal_suggests_the_nearest_form() {
    let mut table = table();
    table
        .refuses("taget Meg Wolf", "the nearest is target NAME FOE")
        .refuses("Meg atacks Wolf", "the nearest is target NAME FOE");
    table.refuses("attack Meg Wolf", "target NAME FOE").refuses("flee Mge", "did you mean Meg?");
    table.refuses("Meg somersaults", "as in Meg flees");
}

#[test]
fn copies_are_set_renamed_and_lifted_together() {
    let mut table = table();
    table
        .play("set Imp 3 out; set Imps hurt")
        .wounds("Imp 1", [0, 1, 0])
        .wounds("Imp 2", [0, 1, 0])
        .wounds("Imp 3", [0; 3]);
    table
        .play("rename Imps Goblins; mod Goblins -2 glare; lift Goblins glare")
        .expect("Goblin_2.rating=-1 Goblin_3.out=true");
    table.refuses("rename Foes Thug", "only copies").play("undo; undo; undo").expect("Imp_1.out=false");
}

#[test]
fn a_duration_is_no_part_of_a_name() {
    for (words, name, lasts) in [
        ("mud this round", "mud", Lasts::Rounds(1)),
        ("mud for a round", "mud", Lasts::Rounds(1)),
        ("mud (2 rounds)", "mud", Lasts::Rounds(2)),
        ("mud, for the next two rounds", "mud", Lasts::Rounds(2)),
        ("dead end until the end of the round", "dead end", Lasts::Rounds(1)),
        ("mud (once)", "mud", Lasts::Exchange),
        ("smoke all round", "smoke all round", Lasts::Fight),
    ] {
        let mut table = table();
        let modifier = &table.play(&format!("mod Meg -1 {words}")).state().cast[0].part.modifiers[0];
        assert_eq!((modifier.name.as_str(), modifier.lasts), (name, lasts));
    }
    table().refuses("mod Meg -1 mud next round", "how many rounds");
}

#[test]
fn a_ruling_says_what_changed() {
    let mut table = table();
    table.play("mod Meg -1 mud; mod Meg -2 mud").tells("they add up to −3").expect("Meg.rating=-1");
    table.play("lift Meg mud").tells("mud −1 is lifted; mud −2 remains");
    table
        .play("set Meg hurt")
        .tells("Meg goes from unhurt to Hurt")
        .play("set Meg bonus 2")
        .tells("bonus goes from 0 to 2");
    table.play("edit Meg: Cutlass Superb").tells("Cutlass Great → Cutlass Superb");
    table.play("rule risk=Good").tells("Fair → Good");
}

#[test]
fn a_count_is_rolled() {
    let roller = &mut crate::dice::roller(Some(1));
    let mut rolled = |line| cast::with_count_rolled(line, roller).unwrap();
    let seen: std::collections::BTreeSet<String> = (0..200).map(|_| rolled("1D4+1 Wolf: Fair")).collect();
    assert_eq!(Vec::from_iter(seen), [2, 3, 4, 5].map(|count| format!("{count} Wolf: Fair")));
    for line in ["Dog: Fair", "D4: Fair", "3 Wolf: Fair", "Red Dog: 3d"] {
        assert_eq!(rolled(line), line);
    }
    table().play("add 2d1 Imp").expect("Imp_5.out=false").refuses("add 1d0 Imp", "sides");
}
