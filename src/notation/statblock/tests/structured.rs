//! CSV, front matter and Foundry actors.

use super::*;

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
    let by_row = "# Oda\n| Ability | Type | Rating | Bonus | Under |\n|-|-|-|-|-|\n| Pilot | keyword | 17 | | |\n\
        | Sing | plain | 12 | | |\n| Oar | breakout | — | +4 | Pilot |";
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
        {"name": "Club", "type": "skill", "system": {"level": 2}},
        {"name": "Keen Nose", "type": "gift", "system": {}}]}"#;
    let nested = r#"{"name": "Oda", "items": [{"name": "Pilot", "type": "ability",
        "system": {"rating": 2, "masteries": 1,
        "embeds": [{"name": "Oar", "type": "breakout", "rating": 3, "masteries": 0}]}},
        {"name": "Rash", "type": "flaw", "system": {"rating": 9, "masteries": 1}}]}"#;
    let flat = r#"{"name": "Oda", "items": [
        {"_id": "b", "name": "Oar", "type": "ability", "system": {"rating": 9, "abilityType": "breakout",
            "keywordId": "a", "breakoutBonus": 3}},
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
fn a_spreadsheets_numbers_and_separator_are_obeyed_and_a_missing_name_is_named() {
    for text in [
        "Name,Oar,Swim\nOda,15.0,12.0",
        "Name;Oar;Swim\nOda;15,0;12,00",
        "sep=|\nName|Oar|Swim\nOda|15|12",
        "sep=:\nName:Oar:Swim\nOda:15.0:12",
    ] {
        let oda = one(Chain, text);
        assert_eq!((oda.copies.sheet.notes.clone(), brief(&[oda])), (String::new(), "Oda = Oar 15; Swim 12".into()));
    }
    for text in ["Oar,Swim\n15,12\n17,9", "Notes,Oar,Swim\nOwes us,15,12", "Name,Oar,Swim\nOda,15,12\n,17,9"] {
        assert!(read(text, &Rules::new(Chain)).unwrap_err().0.contains("Name column"), "{text}");
    }
}

#[test]
fn a_fudge_actor_has_its_damage_factors_its_wounds_and_plain_notes() {
    let actor = r#"{"name": "Bo", "system": {"wounds": {"scratch": {"value": 2}, "hurt": {"value": 1}},
        "notes": "<h2 class=\"x\">Past</h2><p>Owes <a href=\"/y\">Oda</a> &amp; us.</p>"}, "items": [
        {"name": "Set", "type": "attributeset", "system": {"muscleweapon": "Might", "damagecap": "Grit",
            "attributes": [{"name": "Might", "level": 1}, {"name": "Grit", "level": -1}]}},
        {"name": "Club", "type": "skill", "system": {"level": 2}},
        {"name": "Oak Club", "type": "equipment", "system": {"odf": 2}},
        {"name": "Coat", "type": "equipment", "system": {"ddf": 3}},
        {"name": "Shield", "type": "equipment", "system": {"ddf": 1}}]}"#;
    let bo = one("fudge".parse().unwrap(), actor).copies.sheet;
    assert_eq!((bo.damage_factors(Conflict::Fight), bo.harm[Conflict::Fight].0), ([3, 2, 1], [2, 1, 0]));
    assert_eq!((&*bo.weapons[0].name, &*bo.notes), ("Oak Club", "notes: Past Owes Oda & us."));
}

#[test]
fn questworlds_foes_and_modifiers_keep_their_numbers() {
    let actors = r#"[{"name": "Crowd", "type": "npc", "system": {}},
        {"name": "Rats", "type": "npc", "system": {"resistanceRating": 14, "npcType": "minion"}, "items": [
            {"name": "Bite", "type": "ability", "system": {"rating": 17}},
            {"name": "Dark", "type": "benefit", "system": {"bonus": 3}},
            {"name": "Wet", "type": "consequence", "system": {"penalty": 5}}]}]"#;
    let all = readings(Chain, actors);
    assert_eq!(brief(&all), "Crowd = Resistance || Rats = Resistance 14; Bite 17");
    assert!(all[0].why_unplayable(Scale::D20).unwrap().contains("Crowd has no rating"));
    let rats = &all[1].copies.sheet;
    assert_eq!((rats.in_use, rats.traits.minion, &*rats.notes), (0, true, "benefit: Dark +3\nconsequence: Wet −5"));
}
