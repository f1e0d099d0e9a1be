//! How free text is laid out.

use super::*;

#[test]
fn d20_forms() {
    check(
        Chain,
        &[
            (
                "Yrsa\n\nYrsa mends nets and trusts no one.\n\nAbilities\n\nRead Tides --- 2w\n\n\
                 Member: Heron Lodge --- 14\n\nAxe and Buckler ..... 9w2\nRow\t16\nDive 4M",
                "Yrsa = Read Tides 22; Member: Heron Lodge 14; Axe and Buckler 49; Row 16; Dive 24",
                &["trusts no one"],
            ),
            (
                "Ketil\nBorn 1602\nWarden, of the pass 16\nFrost Affinity 7W (Rime, Hail)\nHide 19 Spot 19\n\
                 Frost 4WWard Wolves 16Winter Lore 12",
                "Ketil = Warden, of the pass 16; Frost Affinity 27; Rime; Hail; Hide 19; Spot 19; Frost 24; \
                 Ward Wolves 16; Winter Lore 12",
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
                "Mate Gallows\n\nAttributes: (2 free levels)\n   Brawn: Superb     (3)\n\
                 Skills:\n   Hook/Knife: Great    (4)\n   Duck: Good(+1)\n   Lie . . . . Poor",
                "Mate Gallows = Brawn 3; Hook/Knife 2; Duck 1; Lie -2",
                &["2 free levels", "(4)"],
            ),
            (
                "Fen Wyrm\n~Skills~\nMelee: Mediocre to Good\nCoils: Fearsome (+4), (+1 ODF)\n\
                 Bulk: Great (Scale +2)\nSpit: Superb+1\nGift: Swims\nLight wound: [_][_]",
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
    let parted = read_with_verdicts(doubtful, &Rules::new(Ride), &[(5, Verdict::Name)].into()).unwrap();
    assert_eq!(brief(&parted), "Ysolde = Sword 2 || Brother Tam = Staff 1");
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
