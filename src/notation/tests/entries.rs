//! How entries are written. The effect of each entry is tested with the rule that it belongs to.

use crate::dice;
use crate::encounter::Order;
use crate::notation::Reader;
use crate::notation::verbs::VERBS;
use crate::sheet::{Scale, Sheet};
use crate::store::format;
use crate::testing::Table;

fn duel() -> Table {
    Table::duel("ride", "Great", "Good")
}

fn crowd() -> Table {
    Table::new("ride", &["Meg: Great", "Megan: Good", "Old Bran: Good", "vs", "12 Imp: Fair"])
}

/// Checks that all of `entries` have the same effect, each on a fresh table.
#[track_caller]
fn alike(table: impl Fn() -> Table, entries: &[&str]) {
    let played = |entry| table().play(entry).encounter().clone();
    for entry in &entries[1..] {
        assert!(played(entry) == played(entries[0]), "“{entry}” is not “{}”", entries[0]);
    }
}

#[test]
fn fudge_dice_are_totals_faces_or_results() {
    alike(duel, &["+1 -2", "1 −2", "  +1\t–2 ", "++-0 --00", "Superb Mediocre", "SUPERB -2", "Meg: +1 -2", "orc:1 -2"]);
    alike(duel, &["+4 -4", "++++ ----", "Superb+3 Terrible"]);
}

#[test]
fn the_choice_is_a_word_or_a_letter_alone_or_after_the_dice() {
    alike(duel, &["+2 0 cash", "+2 0 C", "Meg: +2 0 Cash"]);
    alike(duel, &["+2 0; ride", "+2 0; R"]);
    alike(duel, &["0 +1", "0 +1 cash"]);
    alike(|| Table::duel("pools", "Fair", "Fair"), &["+1 0; take; +1 0 strike", "+1 0; t; +1 0 s"]);
    duel().refuses("+2 0 take", "the choice is ride or cash").play("+2 0").refuses("0 0", "Meg has a choice");
}

#[test]
fn boons_are_counts_or_dice_and_a_payment_may_follow_them() {
    let race = || Table::new("race", &["Ana: 4d", "vs", "Bo: 1d"]);
    alike(race, &["2 1", "6,6,3,1 6,", "6, 6, 3, 1 1"]);
    race()
        .refuses("5 0", "from 0 to 4")
        .refuses("6,6 1", "the pool is 4d")
        .refuses("6,6,7,1 1", "a d6 must be from 1 to 6");
    let climb = || Table::new("stages", &["Ana: 4d"]);
    climb()
        .play("1 banes")
        .expect("Ana.banes=1 round=2")
        .play("3 carry")
        .expect("round=3")
        .play("undo; undo")
        .expect("steps=0");
    alike(climb, &["0; carry", "0; c"]);
}

#[test]
fn coins_are_heads_or_tails() {
    let toss = || Table::duel("coins", "Sword", "Club");
    alike(toss, &["H T", "h t", "heads Tails"]);
    toss().refuses("1 0", "is not H or T");
}

#[test]
fn the_program_rolls_only_what_it_is_asked_to() {
    alike(duel, &["roll", "? ?", "?", "Meg: roll"]);
    let mut table = Table::duel("chain", "10", "10");
    table.play("7 ?").tells("7 on 10").expect("steps=1");
}

#[test]
fn impossible_dice_are_refused() {
    duel()
        .refuses("+5 0", "+5 is not a roll")
        .refuses("Superb+4 Good", "would take a roll of +5")
        .refuses("+1", "takes 2 results, not 1")
        .refuses("1 2 3", "takes 2 results, not 3")
        .refuses("1.5 0", "is not a Fudge roll")
        .refuses("99999999999999999999 0", "is not a roll");
    Table::duel("chain", "10", "10")
        .refuses("0 5", "from 1 to 20")
        .refuses("5 21", "from 1 to 20")
        .refuses("Good 5", "not a d20");
}

#[test]
fn an_exchange_can_be_taken_out_of_order_by_either_name() {
    alike(crowd, &["Imp 3: 0 0", "imp3: 0 0", "Old Bran: 0 0", "\"old bran\": 0 0", "bran: 0 0"]);
    crowd()
        .play("Imp 12: 0 0")
        .refuses("Imp 12: 0 0", "nothing to roll now")
        .refuses("Zed: 0 0", "nobody here is called “Zed”");
}

#[test]
fn a_name_is_any_unique_start_and_an_exact_one_wins() {
    crowd()
        .play("set meg bonus 1; set mega bonus 2; set imp1 bonus 3")
        .expect("Meg.bonus=1 Megan.bonus=2 Imp_1.bonus=3");
    crowd().refuses("flee Me", "could be Meg or Megan").refuses("raise Imp 1", "could be Imp 1, Imp 2");
    alike(
        crowd,
        &["target \"Imp 10\" \"Old Bran\"", "TARGET imp 10 old bran", "target imp10 o", "target “Imp 10” Bran"],
    );
    Table::new("ride", &["Al: Fair", "AL: Fair", "vs", "Orc: Fair"]).play("flee AL").expect("Al.out=false AL.out=true");
    Table::new("ride", &["Foesbane: Fair", "vs", "Orc: Fair"]).play("flee foes").expect("winner=1");
}

#[test]
fn a_fighter_may_be_named_like_a_verb_or_a_die() {
    for name in ["Add", "Roll", "Note", "End", "Good Tom", "H"] {
        let mut table = Table::new("ride", &["Meg: Fair", "vs", "Orc: Fair", &format!("{name}: Fair")]);
        table.play(&format!("{name}: 0 0")).pairs("Meg=Orc");
    }
}

#[test]
fn odd_names_work_everywhere() {
    for name in ["K'rana", "Þórdís", "Тролль", "巨魔", "A/B", "<Uz>", "Smith, Jr.", "Meg (the Red)", "Back\\slash"]
    {
        let mut table = Table::new("ride", &[&format!("{name}: Fair"), "vs", &format!("2 {name}: Fair")]);
        table.play(&format!(
            "{name}: +3 0 ride; mod \"{}\" -1 mud; flee {name} 2; add {name} to Foes",
            name.to_uppercase()
        ));
        table
            .play(&format!("edit {name} 3: edge 1; target {name} {name} 3"))
            .tells(&format!("{name} turns on {name} 3"));
        table.expect(&format!("{}.rating=1", name.replace(' ', "_")));
        assert_eq!(format::read(&format::write(table.encounter())).unwrap(), *table.encounter());
    }
    Table::new("ride", &["K'rana: Fair", "vs", "Orc: Fair"]).play("flee K’rana").expect("winner=2");
}

#[test]
fn add_copies_one_of_the_cast_or_reads_a_cast_line() {
    alike(crowd, &["add 2 Imp", "add 2 imps", "ADD 2 im", "add 2 Imp TO foes", "add 2 Imp to 2"]);
    crowd()
        .play("add Imp: minion to Meg")
        .expect("Imp_13.side=1")
        .play("add Meg")
        .expect("Meg_2.side=1 Meg_2.rating=2");
    crowd().play("add Ogre: Superb").expect("Ogre.side=2").refuses("add Dragon", "needs an ability");
    crowd().refuses("add 486 Imp", "at most 500 fighters").play("add 485 Imp").expect("Imp_497.out=false");
}

#[test]
fn add_prefers_a_whole_name_to_a_start_and_then_the_cast_to_the_roster() {
    let table = Table::new("ride", &["Meg: Fair", "vs", "Ogre Chief: Superb"]);
    let roster = |name: &str| Ok("Ogre".starts_with(name).then(|| Sheet::plain("Ogre", Scale::Fudge)));
    for (entry, newcomer) in [("add Ogre", "Ogre"), ("add Og", "Ogre Chief 2")] {
        let order = Reader::new(&mut dice::roller(Some(1)), &roster).entry(entry, table.state());
        let Ok(Order::Play(inputs)) = order else { panic!("{order:?}") };
        let (_, after) = table.state().play(inputs[0].clone()).unwrap();
        assert_eq!(after.cast[2].sheet.name, newcomer);
    }
}

#[test]
fn a_modifier_says_how_long_it_lasts_in_any_usual_way() {
    alike(
        duel,
        &["mod Meg -3 deep mud 2 rounds", "mod Meg −3 deep mud for 2 rounds", "MOD meg -3 \"deep mud\" 2 Rounds"],
    );
    alike(
        duel,
        &[
            "mod Meg +1 aim exchange",
            "mod Meg 1 aim for one exchange",
            "mod Meg +1 aim 1 exchange",
            "mod Meg 1 aim once",
        ],
    );
    alike(duel, &["mod Meg -1 dark", "mod Meg -1 dark for the fight"]);
    crowd().play("mod Imps -1 dark; mod Heroes +1 torch").expect("Imp_12.rating=-1 Megan.rating=2");
}

#[test]
fn sheets_rules_and_the_log_can_be_written_on() {
    crowd()
        .play("edit Imps: Spear Great, Fight Poor; rename Imp 2 Big Nose")
        .expect("Imp_9.rating=-2 Big_Nose.rating=-2");
    alike(duel, &["rule risk=Good", "rule risk good", "rule RISK = Good"]);
    duel().play("note Meg: 7 14, \"unclosed").tells("Note: Meg: 7 14, \"unclosed");
    Table::duel("chain", "Sword 10, Fight 20", "10").play("augment Meg Fight").expect("Meg.rating=12");
}

#[test]
fn a_bad_entry_is_refused_with_its_cause() {
    let mut table = duel();
    for (entry, cause) in [
        ("", "type the dice"),
        ("parry", "“parry” is neither dice nor an entry"),
        ("raise", "raise needs a name: raise NAME N"),
        ("raise Meg", "raise needs the amount"),
        ("raise Meg lots", "must be a number"),
        ("raise Meg 1 more", "needs nothing after that"),
        ("raise \"Meg 1", "closing quote"),
        ("target Meg Zed", "nobody here is called “Zed”"),
        ("use Meg", "use needs an ability"),
        ("test Meg", "a name and a die"),
        ("contest Meg 1 2", "vs between the two"),
        ("add", "add needs a name"),
        ("play", "the word on"),
        ("mod Meg 501 luck", "from -500 to 500"),
        ("mod Meg 1 luck 0 rounds", "from 1 to 999"),
        ("mod Meg 1 luck 2 exchanges", "one exchange, some rounds or the fight"),
        ("setback Meg", "a name for the setback"),
        ("set Meg", "something to set"),
        ("set Meg bonus 100", "from 0 to 99"),
        ("set Meg scratches 4", "3 boxes for Scratch"),
        ("set Meg boxes 6", "only 5 boxes"),
        ("set Meg out now", "not a wound"),
        ("set Meg coins 2", "no such number in ride"),
        ("set Meg up", "not down"),
        ("edit Meg", "a name and a colon"),
        ("edit Meg:", "something to change"),
        ("edit Meg: as a group", "not on a sheet"),
        ("rename Meg", "needs the new name"),
        ("rule risk", "an option and a value"),
        ("effect Meg", "what the lasting effect is"),
        ("note", "needs some text"),
        ("correct 1 0 0", "the number of a step"),
        ("tick Meg Fight", "no ticking in ride"),
        ("coup", "no coup de grace in ride"),
        ("carry", "no shortfall is waiting"),
    ] {
        table.refuses(entry, cause);
    }
    table
        .refuses(&"0 ".repeat(20_000), "at most 20000 bytes")
        .refuses(&format!("note {}", "x".repeat(100_001)), "100000");
    table.play(&["mod Meg 500 luck"; 30].join(";")).refuses("mod Meg 1 luck", "at most 30 modifiers");
}
#[test]
fn the_manual_lists_every_verb() {
    let manual = include_str!("../../../docs/entries.md");
    for verb in VERBS {
        assert!(manual.contains(&format!("`{}`", verb.form.replace('|', "\\|"))), "{}", verb.form);
    }
}
