use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::notation::items::gear::Role;
use crate::rules::Preset::{self, Chain, Chase, Coins, Ride};
use crate::sheet::{Conflict, Sheet};

fn readings(preset: Preset, text: &str) -> Vec<Reading> {
    read(text, &Rules::new(preset)).unwrap()
}

fn one(preset: Preset, text: &str) -> Reading {
    let mut readings = readings(preset, text);
    assert_eq!(readings.len(), 1, "{readings:#?}");
    readings.remove(0)
}

/// `Name = Ability 17; Ability 21`, with ` || ` between sheets.
fn brief(readings: &[Reading]) -> String {
    let sheet = |reading: &Reading| {
        let abilities =
            reading.copies.sheet.abilities.iter().map(|ability| match ability.rating.number(reading.scale) {
                Some(number) => format!("{} {number}", ability.name),
                None => ability.name.clone(),
            });
        format!("{} = {}", reading.copies.sheet.name, abilities.collect::<Vec<_>>().join("; "))
    };
    readings.iter().map(sheet).collect::<Vec<_>>().join(" || ")
}

/// Each case is a text, its reading, and what its notes must hold.
#[track_caller]
fn check(preset: Preset, cases: &[(&str, &str, &[&str])]) {
    let mut wrong = Vec::new();
    for (text, wanted, notes) in cases {
        let found = read(text, &Rules::new(preset)).unwrap_or_default();
        let kept: String = found.iter().map(|reading| reading.copies.sheet.notes.as_str()).collect();
        if brief(&found) != *wanted || !notes.iter().all(|note| kept.contains(note)) {
            wrong.push(format!("{text:?}\n  gave {}\n  with notes {kept:?}", brief(&found)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn d20_forms() {
    check(
        Chain,
        &[
            (
                "Yrsa\n\nYrsa mends nets and trusts no one.\n\nAbilities\n\nRead Tides --- 2w\n\nMember: Heron Lodge --- 14\n\nAxe and Buckler ..... 9w2\nRow\t16\nDive 4M",
                "Yrsa = Read Tides 22; Member: Heron Lodge 14; Axe and Buckler 49; Row 16; Dive 24",
                &["trusts no one"],
            ),
            (
                "Ketil\nBorn 1602\nWarden, of the pass 16\nFrost Affinity 7W (Rime, Hail)\nHide 19 Spot 19\nFrost 4WWard Wolves 16Winter Lore 12",
                "Ketil = Warden, of the pass 16; Frost Affinity 27; Rime; Hail; Hide 19; Spot 19; Frost 24; Ward Wolves 16; Winter Lore 12",
                &["Born 1602"],
            ),
            (
                "Reed Fox\nProwler 2W(+4)\n  Sniff+1\n  Quick bite +3\nShadow 6W (+9)",
                "Reed Fox = Prowler 22; Sniff 23; Quick bite 25; Shadow 26",
                &["(+9)"],
            ),
            ("Pell\nScout 17 (Track +1, Hide +2)", "Pell = Scout 17; Track 18; Hide 19", &[]),
            (
                "Pell\nAge: 34\nHeight 6'2\"\nOwns 3 Goats\nShe left home when she was 12.\nRide-17",
                "Pell = Ride 17",
                &["34", "Goats", "was 12"],
            ),
            (
                "Pell\nSkills: Great Axe 5W, Good Looks 13; Swim (12).",
                "Pell = Great Axe 25; Good Looks 13; Swim 12",
                &[],
            ),
            (
                "Pell\nWarrior: Spear 17, Ride 13\nFarmer: Plough 12, Herd 11",
                "Pell = Spear 17; Ride 13; Plough 12; Herd 11",
                &[],
            ),
            ("Pell\nSpear 17\nEquipment\nArrows 12", "Pell = Spear 17; Arrows 12", &[]),
            ("Pell\nSpear 17\n20 silver, 14", "Pell = Spear 17", &["20 silver, 14"]),
            ("Guard 2\nSpear 13 to 17", "Guard 2 = Spear 13", &[]),
            ("pell\nspear 17 ride 13", "pell = spear 17; ride 13", &[]),
            ("Pell the Great\nSpear,17\n\"Ride\";\"5W\"", "Pell the Great = Spear 17; Ride 25", &[]),
            ("巨魔\n大锤：15W\n潜行 12", "巨魔 = 大锤 35; 潜行 12", &[]),
            ("Spear 17\nRide 13", "Unnamed = Spear 17; Ride 13", &[]),
        ],
    );
}

#[test]
fn fudge_forms() {
    check(
        Ride,
        &[
            (
                "Mate Gallows\n\nAttributes: (2 free levels)\n   Brawn: Superb     (3)\nSkills:\n   Hook/Knife: Great    (4)\n   Duck: Good(+1)\n   Lie . . . . Poor",
                "Mate Gallows = Brawn 3; Hook/Knife 2; Duck 1; Lie -2",
                &["2 free levels", "(4)"],
            ),
            (
                "Fen Wyrm\n~Skills~\nMelee: Mediocre to Good\nCoils: Fearsome (+4), (+1 ODF)\nBulk: Great (Scale +2)\nSpit: Superb+1\nGift: Swims\nLight wound: [_][_]",
                "Fen Wyrm = Melee -1; Coils 4; Bulk 2; Spit 4; Swims",
                &["Fearsome", "+1 ODF", "Scale +2", "[_][_]"],
            ),
            (
                "Great Worm\nSuperb Bite, Poor Sight\nGood: Dig, Listen",
                "Great Worm = Bite 3; Sight -2; Dig 1; Listen 1",
                &[],
            ),
            (
                "Tam\nSword Great Dodge Good\nSneak −1\nSing (Terrible)",
                "Tam = Sword 2; Dodge 1; Sneak -1; Sing -3",
                &[],
            ),
            (
                "Tam\nGreat Axe: Good +1\nGift: Good Looks\nThe fishing is good.\nArrows 12",
                "Tam = Great Axe 1; Good Looks",
                &["fishing", "12"],
            ),
            ("Strength: Good\nDodge: Fair", "Unnamed = Strength 1; Dodge 0", &[]),
        ],
    );
}

#[test]
fn markdown_and_tables() {
    check(
        Chain,
        &[
            (
                "# Foes\n\n## Brand\n### Tricks\n- **Sword:** 5W\n* _Ride_ 13\n\n## Oda\n1. Bow 17\n",
                "Brand = Sword 25; Ride 13 || Oda = Bow 17",
                &[],
            ),
            (
                "**Brand**\n\n| Skill | Rating | Notes |\n|---|--:|---|\n| Sword | 5W | notched |\n| Ride | 13 | |",
                "Brand = Sword 25; Ride 13",
                &["notched"],
            ),
            (
                "| Name | Sword | Ride | Armour |\n|-|-|-|-|\n| Brand | 5W | 13 | 3 |\n| Oda | 17 | - | 1 |",
                "Brand = Sword 25; Ride 13 || Oda = Sword 17",
                &[],
            ),
            (
                "```text\n<b>Brand</b>\n\x1b[1mSword &amp; Shield\x1b[0m 5W<br>\n,,\n```",
                "Brand = Sword & Shield 25",
                &[],
            ),
            ("Brand (Sword 5W),\nOda (Bow 17);", "Brand = Sword 25 || Oda = Bow 17", &[]),
            ("Brand\nSword\tRide\n5W\t13", "Brand = Sword 25; Ride 13", &[]),
        ],
    );
}

#[test]
fn several_blocks() {
    check(
        Chain,
        &[
            (
                "Brand\nSword 5W\n\nStorm Magic\nGale 13\n\nOda the Red\nSword 17",
                "Brand = Sword 25; Gale 13 || Oda the Red = Sword 17",
                &[],
            ),
            (
                "Brand\n\nSkills\nSword 5W\n\nHerder\nRide 13\n\nOda\n\nSkills\nBow 17",
                "Brand = Sword 25; Ride 13 || Oda = Bow 17",
                &[],
            ),
            (
                "Troll: Maul 15W\nIt sleeps under the old bridge. 3\nSwim: 13",
                "Troll = Maul 35; Swim 13",
                &["bridge. 3"],
            ),
            ("Brand\nSword 5W\nOda\nSword 17", "Brand = Sword 25 || Oda = Sword 17", &[]),
            ("Name: Brand\nSword 5W\nName: Oda\nBow 17", "Brand = Sword 25 || Oda = Bow 17", &[]),
            ("Brand\nSword 5W\n\nSee Also", "Brand = Sword 25", &["See Also"]),
            ("Brand\nSword 5W\n\nName: Oda\nBow: Great\nDodge: Good", "Brand = Sword 25 || Oda = Bow 2; Dodge 1", &[]),
        ],
    );
    check(Chase, &[("Ana\nClimb 5d\nRun: 4d6+1", "Ana = Climb 5; Run 4", &[])]);
    check(
        Coins,
        &[
            ("Meg: Charm social, Wit marginal", "Meg = Charm; Wit", &[]),
            ("Meg\nShe talks fast.\n- Charm\n- Quick Wit", "Meg = Charm; Quick Wit", &["talks"]),
            ("Brand\nSword 5W", "Brand = Sword 25", &[]),
        ],
    );
}

#[test]
fn a_caption_over_a_cast_parts_it_and_forum_marks_and_wrapped_lists_are_read() {
    check(
        Chain,
        &[
            (
                "Foes for part 4\n\nMARSH CHIEF\nClub 3W\n\nHYENA\nBite 17",
                "MARSH CHIEF = Club 23 || HYENA = Bite 17",
                &[],
            ),
            ("# Harbour NPCs\n\n## Ola\n- Row: 17\n\n## Wick\n- Hide: 14", "Ola = Row 17 || Wick = Hide 14", &[]),
            ("[b]Ketil[/b]\n[list]\n[*]Hide 19\n[*]Spot 2W\n[/list]", "Ketil = Hide 19; Spot 22", &[]),
            (
                "Ketil\nRead the Tides 17, Mend Nets 14, Know the\nMarsh 5W, Row 16",
                "Ketil = Read the Tides 17; Mend Nets 14; Know the Marsh 25; Row 16",
                &[],
            ),
            (
                "Ola - Row 17, Dive 14\nWick - Hide 14, Knife 2W",
                "Ola = Row 17; Dive 14 || Wick = Hide 14; Knife 22",
                &[],
            ),
        ],
    );
}

#[test]
fn a_text_is_one_character_until_the_gm_says_otherwise() {
    let doubtful = "Ysolde\nSkills\nSword: Great\n\nBrother Tam\nStaff: Good";
    let reading = one(Ride, doubtful);
    assert_eq!(
        reading.guesses.iter().map(|guess| (guess.about, guess.line)).collect::<Vec<_>>(),
        [(Subject::Section, 5)]
    );
    let names: Vec<_> = reading.lines.into_iter().filter(Line::may_be_a_name).map(|line| line.number).collect();
    assert_eq!(names, [5]);
    assert_eq!(brief(&readings(Ride, &with_name_at(doubtful, 5))), "Ysolde = Sword 2 || Brother Tam = Staff 1");
}

#[test]
fn headings_sentences_and_facts_are_not_abilities() {
    check(
        Chain,
        &[
            (
                "Oda\nRiver Pilot 6W\nPole +1, Read Water (+4), Swim (-2)",
                "Oda = River Pilot 26; Pole 27; Read Water 30; Swim 24",
                &[],
            ),
            (
                "Oda\nCook 17\n\nBake, Salt Fish\n\nScout 2W\n\nTrack +3",
                "Oda = Cook 17; Bake; Salt Fish; Scout 22; Track 25",
                &[],
            ),
            ("Oda\nOar 17\n\nKin\nThe Weirs 15\nAunt Bera +1", "Oda = Oar 17; The Weirs 15; Aunt Bera 16", &[]),
            (
                "## 3.1 — Oda, of the Ferry\n**Post:** Pilot | **Luck:** 1/3 | **XP:** 4\nOar 17",
                "Oda = Oar 17",
                &["Luck: 1/3"],
            ),
            (
                "Oda\nOar 3W Carved by her father\nProud 16 Of her boat",
                "Oda = Oar 23; Proud 16",
                &["Carved by", "Of her boat"],
            ),
            ("Wed 1377\nLeft the coast young\n\nOar 17", "Unnamed = Oar 17", &["Wed 1377", "Left the coast"]),
        ],
    );
    check(
        Ride,
        &[
            ("Bo\nSkills:\nGood (+1) Club, Lie\nPoor (-2) Sing", "Bo = Club 1; Lie 1; Sing -2", &[]),
            ("Bo\nSkills:\tGood (+1) Club, Fair (+0) Lie", "Bo = Club 1; Lie 0", &[]),
            ("Bo\nAttributes (two levels) Will: Good (1) Wit: Poor (-2)", "Bo = Will 1; Wit -2", &["two levels"]),
            ("Bo\nRule: she may take only one Great, three Goods.\nClub: Fair", "Bo = Club 0", &["only one Great"]),
            (
                "Bo\nClub: Fair\nSize Scale: -3 to +1\nGifts: Thick Fur (+1 to +2)",
                "Bo = Club 0; Thick Fur (+1 to +2)",
                &["Scale"],
            ),
            ("Heft: Scale 3 Fair to Good\n\nWind: Great", "Unnamed = Heft 0; Wind 2", &["Scale 3"]),
            ("Bo\nAwe: Fair Godlike (Legendary+2)\nLuck: Legendary (+5)", "Bo = Awe 6; Luck 5", &[]),
            (
                "Sgt. Bo Lark - Gunner Mood: Sour Attributes: Will Fair / 0 Wit Good / +1 Skills: Musket +2 Oar -1",
                "Sgt. Bo Lark = Will 0; Wit 1; Musket 2; Oar -1",
                &["Sour"],
            ),
        ],
    );
}

#[test]
fn columns_and_lists_keep_everything() {
    check(
        Ride,
        &[(
            "Bo\nWill    Good     Club   Great\nWit     Poor     Oar    Fair",
            "Bo = Will 1; Club 2; Wit -2; Oar 0",
            &[],
        )],
    );
    let sheet =
        one(Chain, "Bo\nWeapons: Mace 5W^3\nRunes: Death 9W\nFollowers: Gus (Club 14), Hal (Cook 12)").copies.sheet;
    assert_eq!((sheet.abilities.len(), sheet.in_use, ranks(&sheet), sheet.followers.len()), (2, 0, (3, 0), 2));
}

#[test]
fn each_thing_lands_in_its_place() {
    let text = "Oda\nDescription: A ferrywoman.\nKeywords\nPilot 5W\n  Oar Fighting +2\nShun Combat 9W\nFlaws\nPicks Fights 12W\n\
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
    assert_eq!((ranks(&sheet), sheet.notes.as_str()), ((3, 2), ""));
}

fn ranks(sheet: &Sheet) -> (i16, i16) {
    (sheet.edge(Scale::D20), sheet.total_armour(Scale::D20, Conflict::Fight))
}

#[test]
fn csv_is_read_however_it_is_saved() {
    let wanted = "Oda, the Pilot = Oar 25; Swim 13 || Bo = Swim 17";
    for text in [
        "Name,Oar,Swim,Notes\n\"Oda, the Pilot\",5W,13,\"Owes 12, or so\"\nBo,,17,",
        "At the ferry;;\r\n\r\nNAME;Oar;Swim\r\n;;\r\nOda, the Pilot;5W;13\r\nBo;;17\r\n",
        "Notes,Oar,Swim,Name\nOwes us,5W,13,\"Oda, the Pilot\"\n,,17,Bo",
        "sep=;\nName; Oar; Swim\nOda, the Pilot; 5W; 13\nBo; ; 17",
        "Name\tOar\tSwim\nOda, the Pilot\t5W\t13\n\nBo\t\t17",
    ] {
        assert_eq!(brief(&readings(Chain, text)), wanted, "{text}");
    }
    let by_row = "# Oda\n| Ability | Type | Rating | Bonus | Under |\n|-|-|-|-|-|\n| Pilot | keyword | 17 | | |\n| Sing | plain | 12 | | |\n| Oar | breakout | — | +4 | Pilot |";
    assert_eq!(brief(&readings(Chain, by_row)), "Oda = Pilot 17; Oar 21; Sing 12");
}

#[test]
fn front_matter_gives_a_name_and_ratings_only() {
    let text = "---\ntags: [npc]\nweight: 12\nname: Oda\nskills:\n  Oar: 17\n  Swim: 2W\n---\n# Oda\nSing 13";
    check(Chain, &[(text, "Oda = Oar 17; Swim 22; Sing 13", &["weight: 12"])]);
}

#[test]
fn foundry_actors_are_read() {
    let fudge = r#"{"name": "Bo", "system": {"fp": 2}, "items": [
        {"name": "Set", "type": "attributeset", "system": {"attributes": [{"name": "Will", "level": -1}]}},
        {"name": "Club", "type": "skill", "system": {"level": 2}}, {"name": "Keen Nose", "type": "gift", "system": {}}]}"#;
    let nested = r#"{"name": "Oda", "items": [{"name": "Pilot", "type": "ability", "system": {"rating": 2, "masteries": 1,
        "embeds": [{"name": "Oar", "type": "breakout", "rating": 3, "masteries": 0}]}},
        {"name": "Rash", "type": "flaw", "system": {"rating": 9, "masteries": 1}}]}"#;
    let flat = r#"{"name": "Oda", "items": [
        {"_id": "b", "name": "Oar", "type": "ability", "system": {"rating": 9, "abilityType": "breakout", "keywordId": "a", "breakoutBonus": 3}},
        {"_id": "a", "name": "Pilot", "type": "ability", "system": {"rating": 22}},
        {"_id": "c", "name": "Rash", "type": "flaw", "system": {"rating": 29}}]}"#;
    let bo = one(Ride, fudge);
    assert_eq!((bo.copies.sheet.points, brief(&[bo])), (2, "Bo = Will -1; Club 2; Keen Nose".into()));
    for text in [nested, flat] {
        let oda = one(Chain, text);
        assert_eq!((oda.copies.sheet.in_use, brief(&[oda])), (1, "Oda = Pilot 22; Oar 25; Rash 29".into()));
    }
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
    assert!(brand.misfit(Scale::Fudge).is_some() && brand.misfit(Scale::D20).is_none());
    assert_eq!(
        brief(&readings(Ride, "Fen Cat\nProwler 2W(+3)\n  Sniff +1\n  Pounce +2")),
        "Fen Cat = Prowler 22; Sniff 23; Pounce 24"
    );
    let reeve = one(Ride, "Reeve (Axe 9W, Axe ^3)");
    assert_eq!((reeve.scale, reeve.copies.sheet.edge(Scale::D20)), (Scale::D20, 3));
}

fn config() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() }
}

const SCRAPS: &str = "Sword~Tam~Skills~Name~Gift~edge~follower~ ~ ~ ~\n~\n~\n\n~:~,~(~)~[~|~\t~-~+~^~.~#~*~\"~/~17~5W~0~999~4d~W\
    ~Good~Superb~ to ~é~巨~\u{7}~\r~ODF~regenerates 2 AP~Tam\nSword 17\n~Bo: Axe Good";

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_text_gives_sound_sheets_or_a_refusal(
        scraps in prop::collection::vec(prop::sample::select(SCRAPS.split('~').collect::<Vec<_>>()), 0..60),
        preset in prop::sample::select(vec![Ride, Chain, Chase, Coins]),
    ) {
        let mut numbers = Vec::new();
        for mut reading in read(&scraps.concat(), &Rules::new(preset)).unwrap_or_default() {
            numbers.extend(reading.lines.iter().map(|line| line.number));
            for guess in 0..reading.guesses.len() {
                for choice in 0..reading.guesses[guess].choices.len() {
                    reading.choose(guess, choice);
                    prop_assert_eq!(reading.copies.sheet.check(Scale::Unrated), Ok(()));
                }
            }
        }
        prop_assert!(numbers.is_sorted());
        let text = scraps.concat();
        let has_words = |(line, _): &(&str, usize)| line.contains("Sword") || line.contains("Tam");
        prop_assert!(numbers.is_empty() || lines(&text).into_iter().zip(1..).filter(has_words).all(|(_, number)| numbers.contains(&number)));
    }

    #[test]
    fn any_layout_gives_the_same_abilities_and_keeps_the_prose(
        scores in prop::collection::vec(6..80i32, 1..8),
        bullet in prop::sample::select(vec!["", "- ", "  ", "• "]),
        leader in prop::sample::select(vec![" ", ": ", "\t", " --- ", " . . . ", "....", " = ", " | "]),
        between in prop::sample::select(vec!["\n", "\r\n", "\n\n", ", ", "; ", " "]),
    ) {
        let names = ["Sword", "Wind Lore", "Mend Nets", "Great Axe", "Ride", "Know Marsh", "Écouter"];
        let lead = if between.contains('\n') { bullet } else { "" };
        let written = names.iter().zip(&scores).map(|(name, &score)| format!("{lead}{name}{leader}{}", Scale::D20.show(score)));
        let text = format!("Tam\nHe owes 12 marks.\n{}", written.collect::<Vec<_>>().join(between));
        let wanted: Vec<String> = names.iter().zip(&scores).map(|(name, score)| format!("{name} {score}")).collect();
        let found = readings(Chain, &text);
        prop_assert_eq!(brief(&found), format!("Tam = {}", wanted.join("; ")));
        prop_assert_eq!(&found[0].copies.sheet.notes, "He owes 12 marks.");
    }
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
