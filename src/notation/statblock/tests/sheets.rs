//! The sheets that stat blocks give, and the texts that are refused.

use super::*;

#[test]
fn each_thing_lands_in_its_place() {
    let text = "Oda\nDescription: A ferrywoman.\nKeywords\nPilot 5W\n  Oar Fighting +2\nShun Combat 9W\nFlaws\n\
        Picks Fights 12W\n\
                Followers\nGus: Club 14, Cook 17\nHal 12\nEquipment\nAxe +3, Leather coat +2, Rope";
    let sheet = one(Chain, text).copies.sheet;
    let sections: Vec<_> = sheet.sections.iter().map(|section| (section.name.as_str(), section.kind)).collect();
    assert_eq!(
        sections,
        [("Keywords", SectionKind::Rated), ("Flaws", SectionKind::Flaws), ("Equipment", SectionKind::Things)]
    );
    assert_eq!((sheet.in_use, sheet.keyword_of(1), sheet.description.as_str()), (1, Some(0), "A ferrywoman."));
    let followers: Vec<_> =
        sheet.followers.iter().map(|one| (&*one.name, one.rating.number(Scale::D20), one.others.len())).collect();
    assert_eq!(followers, [("Gus", Some(14), 1), ("Hal", Some(12), 0)]);
    // No ability is named for the axe, so it adds no edge yet.
    assert_eq!((ranks(&sheet), sheet.weapons[0].edge.d20, sheet.notes.as_str()), ((0, 2), 3, ""));
}

#[test]
fn cast_lines_are_read_as_they_are_elsewhere() {
    let lines =
        ["Meg: Dodge Good, Cutlass Great, 2 followers, edge 1", "Bo: Great", "8 Imp: Spear Fair, minion, in 3 groups"];
    let batches = lines.map(|line| crate::notation::cast::read(line, &Rules::default(), &|_| Ok(None)).unwrap());
    assert_eq!(
        readings(Ride, &lines.join("\n")).iter().map(|reading| reading.copies.clone()).collect::<Vec<_>>(),
        batches
    );
}

#[test]
fn ranks_are_guessed_and_can_be_changed() {
    let text = "Reeve (Axe and Shield 9W, Knife ^1, Axe ^3, No Armour ^0)\nMire Hog (Trample 11W, Tusks ^4, Hide ^8)";
    let mut both = readings(Chain, text);
    assert_eq!(brief(&both), "Reeve = Axe and Shield 29 || Mire Hog = Trample 31");
    assert_eq!([ranks(&both[0].copies.sheet), ranks(&both[1].copies.sheet)], [(3, 0), (4, 8)]);
    let hog = &mut both[1];
    assert_eq!(
        hog.guesses.iter().map(|guess| guess.chosen).collect::<Vec<_>>(),
        [Role::Weapon as usize, Role::Armour as usize]
    );
    hog.choose(1, Role::Weapon as usize);
    assert_eq!(ranks(&hog.copies.sheet), (8, 0));
    hog.choose(0, Role::Armour as usize);
    hog.choose(1, Role::Neither as usize);
    assert_eq!(ranks(&hog.copies.sheet), (0, 4));
}

#[test]
fn a_range_offers_its_levels() {
    let mut wyrm = one(Ride, "Wyrm\nMelee: Fair to Great");
    let labels: Vec<&str> = wyrm.guesses[0].choices.iter().map(|choice| choice.0.as_str()).collect();
    assert_eq!((wyrm.guesses[0].about, labels), (Subject::Ability(0), vec!["Fair", "Good", "Great"]));
    wyrm.choose(0, 2);
    assert_eq!(brief(&[wyrm]), "Wyrm = Melee 2");
}

#[test]
fn traits_and_old_regeneration() {
    let troll =
        one(Chain, "Troll\nMaul 15W ^5\nArmor: 4\nRegenerates 2 AP per round\nRelentless\nHero points: 2").copies.sheet;
    let traits = &troll.traits;
    assert_eq!((troll.edge(Scale::D20), traits.armour.d20, traits.regenerates.number(Scale::D20)), (5, 4, Some(20)));
    assert!(traits.relentless && troll.points == 2 && troll.abilities.len() == 1);
}

#[test]
fn a_long_sheet_has_its_best_weapon_in_use_and_a_few_pinned() {
    let lores: String = ('A'..='Z').map(|letter| format!("Lore {letter}x 5W2\n")).collect();
    let sheet = one(Chain, &format!("Sage\nDagger 12\n{lores}Staff 17")).copies.sheet;
    assert_eq!(sheet.ability().map(|ability| (ability.name.as_str(), ability.pinned)), Some(("Staff", true)));
    assert_eq!(sheet.abilities.iter().filter(|ability| ability.pinned).count(), 5);
}

#[test]
fn each_line_says_how_it_was_taken() {
    let lines = one(Chain, "Pell\n\nSkills\nSpear 17 Ride 13\nStorm 5W (Gust)\nHates boats.").lines;
    let taken: Vec<Taken> = lines.iter().map(|line| line.taken).collect();
    assert_eq!(taken, [Taken::Name, Taken::Heading, Taken::Read, Taken::Partly, Taken::Note]);
}

#[test]
fn what_cannot_be_a_sheet_is_refused() {
    let refusal = |text: &str| read(text, &Rules::default()).unwrap_err().0;
    assert!(refusal(" \n").contains("no text"));
    assert!(refusal("\nOnly some words.").starts_with("line 2: no ability"));
    assert!(refusal(&"x".repeat((1 << 20) + 1)).contains("1 MiB"));
    assert!(refusal(&"Oar Good\n".repeat(25_001)).contains("at most 25000 lines"));
    assert!(refusal("<table><tr><td>Oar</td><td>Good</td></tr></table>").contains("HTML"));
    assert!(refusal(r#"{"title": "Map", "grid": {"rows": 12}}"#).contains("JSON is not a Foundry"));
    assert!(refusal(r#"{"name": "Bo", "items": ["#).contains("JSON cannot be read"));
    assert!(refusal("---\nname: [Bo\n---\nOar Good").contains("not YAML"));
    assert!(refusal("Skill,Meg,Bo\nOar,Good,Fair").contains("a column for each character"));
    assert!(refusal(&format!("Tam\nSword Good\n{}", "Words. ".repeat(20_000))).contains("notes"));
}

#[test]
fn a_block_for_other_rules_says_so() {
    let brand = one(Ride, "Brand\nSword 5W");
    assert!(brand.why_unplayable(Scale::Fudge).is_some() && brand.why_unplayable(Scale::D20).is_none());
    assert_eq!(
        brief(&readings(Ride, "Fen Cat\nProwler 2W(+3)\n  Sniff +1\n  Pounce +2")),
        "Fen Cat = Prowler 22; Sniff 23; Pounce 24"
    );
    let reeve = one(Ride, "Reeve (Axe 9W, Axe ^3)");
    assert_eq!((reeve.scale, reeve.copies.sheet.edge(Scale::D20)), (Scale::D20, 3));
}

#[test]
fn a_bonus_under_weapons_or_armour_is_gear_on_any_scale() {
    for (preset, rating) in [(Ride, "Good"), (Chain, "17")] {
        let text = format!("Hob\nBrawl {rating}\nWeapon: Rusty sickle +3\nArmour: Gambeson +1");
        let Reading { copies, scale, .. } = one(preset, &text);
        let sheet = &copies.sheet;
        assert_eq!((sheet.abilities.len(), sheet.edge(scale), sheet.total_armour(scale, Conflict::Fight)), (1, 3, 1));
    }
}

#[test]
fn damage_factors_are_read_where_the_rules_have_them() {
    let cases = [
        ("Sword Great, ODF 5, DDF 3, Shield 1", [5, 3, 1]),
        ("Sword: Great\nODF: +4 (Strength +1, sword +3)\nTotal DDF = 2\nScale: +2 (ogre)", [6, 4, 0]),
        ("Sword: Great\nOffensive damage factor: 3\nDefensive Damage Factors: +1 (leather)", [3, 1, 0]),
        ("Skills: Revolver Great (ODF=3), Sabre Good (ODF=2)\nGear: Greatcoat (+1 DDF)", [3, 1, 0]),
        ("Sword Great\nStrength: Good (Scale +2)\nSpeed: Fair (Scale 1)", [2, 2, 0]),
        ("Sword Great\nWeapons: Broadsword +3\nArmour: Mail +2, Round shield +1", [3, 2, 1]),
    ];
    for (text, factors) in cases {
        let sheet = one(Preset::Fudge, &format!("Ulf\n{text}")).copies.sheet;
        assert_eq!(sheet.damage_factors(Conflict::Fight), factors, "{text}\n{sheet:?}");
    }
    let sheet = one(Ride, "Ulf\nSword Great\nODF: 4\nScale 2").copies.sheet;
    assert_eq!((sheet.abilities.len(), sheet.damage_factors(Conflict::Fight)), (1, [0; 3]));
}
