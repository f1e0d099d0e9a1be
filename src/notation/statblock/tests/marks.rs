//! Which lines are marked as doubtful, and how the GM's verdict on a line changes its reading.

use super::*;

fn marked(reading: &Reading) -> Vec<usize> {
    reading.lines.iter().map(|line| line.number).filter(|&number| reading.is_marked(number)).collect()
}

#[test]
fn only_a_line_that_is_plainly_names_and_ratings_goes_unmarked() {
    for (preset, line, is_marked) in [
        (Ride, "Oar: Good (+1), Swim Poor; Knots (Fair)", false),
        (Ride, "Great (+2): Oar, Swim", false),
        (Ride, "Age: 34", false),
        (Ride, "She is on poor terms with the reeve.", false),
        (Ride, "No more than one Superb, and two Greats.", true),
        (Ride, "Offence: -6 (sting)", true),
        (Ride, "Lore of Fen (esp. North) Clans: Good", true),
        (Ride, "Juggling: Excellent", true),
        (Ride, "Juggling 2", true),
        (Ride, "Faults: Shy by Day Talons: Good", true),
        (Ride, "* Superb Tide Magic", true),
        (Chain, "Marsh pilot, as of session 12", true),
        (Chain, "Oar 5W, Swim 13, Love (Family) 17", false),
        (Chain, "Pilot 5W (Oar +2, Sail +1)", false),
        (Chain, "Flaws Fears the dark 15w", true),
        (Chain, "Her Forgery (8M) finds the seal, if anyone asks her to.", true),
        (Chain, "Guilt -5 until she confesses", true),
    ] {
        let reading = one(preset, &format!("Oda\nRow: Good/17\n{line}"));
        assert_eq!(reading.is_marked(3), is_marked, "{line}");
        assert!(!reading.is_marked(2));
    }
}

#[test]
fn a_mark_reaches_the_lines_that_depend_on_it() {
    assert_eq!(
        marked(&one(Chain, "Oda\nPilot 17, Guard 5W, Cook 13\nPilot 17\n  Oar +3\nSinger 14\n  Chant +1")),
        [3, 4]
    );
    assert_eq!(marked(&one(Ride, "Oda\nOar Good, Read\nCharts Fair")), [2, 3]);
    assert_eq!(marked(&one(Ride, "Oda\nGood Oar, Fair Reading\nand Writing")), [2, 3]);
    assert_eq!(marked(&one(Ride, "1. Oda\nOar Good\n\n2. Bo\nOar Fair")), [4, 5]);
    assert_eq!(marked(&one(Chain, "Oda\nOar 17\nMental: Know Water-\nways 12W, Sing 14")), [3, 4]);
    assert_eq!(marked(&one(Chain, "Oda\nOar 17\nFlaw: Dreams of the\nSiege 11W")), [3, 4]);
    assert_eq!(marked(&one(Ride, "Oda\nBrawn Good, Coordination Fair, Wits Poor, Reason-\ning Good")), [2, 3]);
    let two = one(Chain, "# Oda\nOar 17\n\n## Bo Reed\nHe is her cousin.\n\n* Sing 13");
    assert!(two.guesses.iter().any(|guess| guess.line == 4 && guess.about == Subject::Section));
}

#[test]
fn nothing_that_is_marked_is_put_in_use() {
    let reading = one(Chain, "Oda\nSword 10W if the tide is out\nSing 13");
    assert_eq!((marked(&reading), &*reading.copies.sheet.ability().unwrap().name), (vec![2], "Sing"));
    let mut unsure = one(Chain, "Oda\nSword 10W if the tide is out");
    assert!(unsure.lacks_an_ability_to_use);
    unsure.choose(unsure.guesses.iter().position(|guess| guess.about == Subject::InUse).unwrap(), 0);
    assert!(!unsure.lacks_an_ability_to_use);
}

#[test]
fn the_gms_word_settles_a_line() {
    let text = "Oda\nSing 13\nWound Level 15";
    let told = |verdict| read_with_verdicts(text, &Rules::new(Chain), &[(3, verdict)].into()).unwrap().remove(0);
    for (verdict, section) in [(Verdict::Ability, ""), (Verdict::Flaw, "Flaws"), (Verdict::Gear, "Gear")] {
        let reading = told(verdict);
        let given: Vec<_> = reading.abilities_from(3).map(|one| (&*one.name, &*one.section)).collect();
        assert_eq!((given, marked(&reading)), (vec![("Wound Level", section)], vec![]));
    }
    let noted =
        read_with_verdicts("Oda\nSing 13\nSkills: Oar 15", &Rules::new(Chain), &[(3, Verdict::Note)].into()).unwrap();
    assert_eq!((brief(&noted), &*noted[0].copies.sheet.notes), ("Oda = Sing 13".into(), "Skills: Oar 15"));
    assert_eq!((marked(&one(Chain, text)), marked(&told(Verdict::Right))), (vec![3], vec![]));
}

#[test]
fn a_weapon_is_bound_by_its_name_or_to_nothing() {
    let reading = one(Chain, "Oda\nSword 5W, Sing 13\nBroadsword ^3, Bow ^2");
    let bound: Vec<_> = reading.copies.sheet.weapons.iter().map(|one| (&*one.name, &*one.ability)).collect();
    assert_eq!(bound, [("Broadsword", "Sword"), ("Bow", "")]);
    assert!(reading.guesses.iter().any(|guess| guess.why.contains("No ability has the name of “Bow”")));
}
