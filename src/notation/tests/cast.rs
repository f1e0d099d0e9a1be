//! Cast lines.

use crate::dice::Pool;
use crate::encounter::Copies;
use crate::notation::cast;
use crate::refusal::Result;
use crate::rules::Rules;
use crate::sheet::{Ability, Category, Nature, Rank, Rating, Relevance, Scale, Severity, Sheet, Traits};

fn rules(preset: &str) -> Rules {
    Rules::new(preset.parse().unwrap())
}

fn read(preset: &str, line: &str) -> Result<Copies> {
    cast::read(line, &rules(preset), &|_| Ok(None))
}

fn sheet(preset: &str, line: &str) -> Sheet {
    read(preset, line).unwrap().sheet
}

#[test]
fn a_name_and_one_rating_are_enough() {
    assert_eq!(sheet("ride", "Meg: Great").abilities, [Ability::new("Fight", Rating::Fudge(2))]);
    assert_eq!(sheet("chain", "Asta: 10m2").abilities, [Ability::new("Fight", Rating::D20(50))]);
    assert_eq!(sheet("race", "Ana: 4d+1").abilities, [Ability::new("Run", Rating::Pool(Pool { dice: 4, plus: 1 }))]);
    assert_eq!(sheet("coins", "Meg: Charm").abilities[0].name, "Charm");
}

#[test]
fn abilities_have_names_of_many_words_and_the_first_is_in_use() {
    let meg = sheet("ride", "Meg: Good Looks Superb +1, Sheer Faces terrible−1, Dodge +1");
    let abilities = [("Good Looks", 4), ("Sheer Faces", -4), ("Dodge", 1)];
    assert_eq!(meg.abilities, abilities.map(|(name, level)| Ability::new(name, Rating::Fudge(level))));
    assert_eq!(meg.in_use, 0);
}

#[test]
fn an_ability_may_be_rated_for_several_systems() {
    let meg = sheet("race", "Meg: Sword Great / 10W, Run 4d");
    assert_eq!(String::from(meg.abilities[0].rating), "Great / 10W");
    assert_eq!(meg.in_use, 1);
}

#[test]
fn each_trait_is_read() {
    let none = Traits::default;
    let regenerates = Rating::D20(20).into();
    let partly_immune = Rating::D20(30).into();
    for (item, traits) in [
        ("edge 5", Traits { edge: Rank { d20: 5, fudge: 0 }, ..none() }),
        ("ARMOR  −2", Traits { armour: Rank { d20: -2, fudge: 0 }, ..none() }),
        ("regenerates 20", Traits { regenerates, ..none() }),
        ("partly immune 10W", Traits { partly_immune, ..none() }),
        ("partly immune 10W (augment)", Traits { partly_immune, immunity_augments: true, ..none() }),
        ("relentless", Traits { relentless: true, ..none() }),
        ("immune", Traits { immune: true, ..none() }),
        ("Right Weapon", Traits { right_weapon: true, ..none() }),
        ("minion", Traits { minion: true, ..none() }),
        ("yields at Hurt", Traits { yields_at: Some(Severity::Hurt), ..none() }),
        ("yields at Very Hurt", Traits { yields_at: Some(Severity::Severe), ..none() }),
        ("4 boxes Sheer Height", Traits { boxes: Some(4), boxes_name: "Sheer Height".into(), ..none() }),
        ("immune, not immune, regenerates 9, no regeneration", none()),
        ("partly immune 9, not partly immune, yields at Hurt, never yields", none()),
    ] {
        assert_eq!(sheet("chain", &format!("Troll: Maul 15W, {item}")).traits, traits, "{item}");
    }
    assert_eq!(sheet("ride", "Meg: Great, edge 1").traits.edge, Rank { fudge: 1, d20: 0 });
}

#[test]
fn followers_points_and_banes_are_read() {
    let asta =
        sheet("chain", "Asta: Sword 10W, follower Old Gus 14, follower Hal, 2 followers 9, 2 hero points, hidden");
    let followers: Vec<_> =
        asta.followers.iter().map(|one| (one.name.as_str(), one.rating.number(Scale::D20))).collect();
    assert_eq!(followers, [("Old Gus", Some(14)), ("Hal", None), ("", Some(9)), ("", Some(9))]);
    assert_eq!((asta.points, asta.hidden), (2, true));
    let ana = sheet("stages", "Ana: 4d, 1 helper, bane bad knee");
    assert_eq!((ana.followers.len(), &ana.banes[..]), (1, &["bad knee".to_owned()][..]));
}

#[test]
fn marks_follow_an_ability() {
    let asta = sheet("chain", "Asta: Sword 10W pinned, Brave 17 trait, Fire 5W (magic)");
    let natures: Vec<_> = asta.abilities.iter().map(|ability| (ability.pinned, ability.nature.clone())).collect();
    assert_eq!(natures, [(true, Nature::Mundane), (false, Nature::Trait), (false, Nature::Magic("Fire".into()))]);
    let meg = sheet("coins", "Meg: Fire Magic (mental, marginally relevant), Charm social irrelevant");
    let marks: Vec<_> = meg.abilities.iter().map(|one| (one.name.as_str(), one.category, one.relevance)).collect();
    let wanted = [
        ("Fire Magic", Some(Category::Mental), Some(Relevance::Marginal)),
        ("Charm", Some(Category::Social), Some(Relevance::Irrelevant)),
    ];
    assert_eq!(marks, wanted);
}

#[test]
fn counts_groups_and_arrivals_are_read() {
    let placed =
        |line| read("chain", line).map(|copies| (copies.sheet.name, copies.count, copies.groups, copies.arrives));
    assert_eq!(placed("4 Wolf: Bite 17, as a group, arrives round 3"), Ok(("Wolf".into(), Some(4), 1, 3)));
    assert_eq!(placed(" 8  Fire   Imp : 14, in 3 groups,"), Ok(("Fire Imp".into(), Some(8), 3, 0)));
    assert_eq!(placed("\"2 Fingers\": 14"), Ok(("2 Fingers".into(), None, 0, 0)));
}

#[test]
fn a_bad_line_is_refused_with_its_cause() {
    for (preset, line, cause) in [
        ("ride", "", "starts with a name"),
        ("ride", ": Great", "starts with a name"),
        ("ride", "Meg", "Meg needs an ability"),
        ("ride", "Meg: 2 followers", "Meg needs an ability"),
        (
            "ride",
            "Meg: Cutlass Grate",
            "in “Cutlass Grate”, that is neither a trait nor an ability with a Fudge rating",
        ),
        ("ride", "Meg: Great, amour 1", "in “amour 1”, that is neither"),
        ("ride", "Meg: Sword 10W", "needs a Fudge rating"),
        ("ride", "Meg: Great, edge sharp", "needs a whole number"),
        ("ride", "Meg: Great, regenerates 20", "needs a Fudge rating"),
        ("ride", "Meg: Great, yields at dawn", "not a wound"),
        ("ride", "Meg: Great/Good", "two ratings of one kind"),
        ("ride", "Meg: Superb+99", "from -50 to 50"),
        ("ride", "Meg: \"Sword Great", "closing quote"),
        ("ride", "Meg: Great, 100 points", "from 0 to 99"),
        ("ride", "Meg: Great, 501 followers", "from 0 to 500"),
        ("ride", "Meg: Great, arrives round soon", "whole number"),
        ("ride", "0 Imp: Fair", "from 1 to 500"),
        ("ride", "501 Imp: Fair", "from 1 to 500"),
        ("ride", "2 Imp: Fair, in 3 groups", "cannot be dealt into 3"),
        ("ride", "Meg: Sword Great Dodge Good", "put a comma between abilities"),
        ("ride", "Meg: Great, weapon Pistol edge 2 with Shoot", "no ability “Shoot”"),
        ("chain", "Asta: Sword +7", "needs a keyword before it"),
        ("chain", "Asta: Sword 10W edg 3", "did you mean edge?"),
        ("chain", "Asta: Sword 10W sharp", "“sharp” is neither"),
        ("chain", "Asta: 21W", "from 1 to 20"),
        ("chain", "Asta: 17, partly immune", "needs a d20 rating"),
        ("race", "Ana: 4d+6", "from -5 to 5"),
    ] {
        let refusal = read(preset, line).unwrap_err();
        assert!(refusal.0.contains(cause), "{line}: {refusal}");
    }
}

#[test]
fn a_line_is_read_as_it_was_meant() {
    for (preset, typed, clean) in [
        ("chain", "Meg: Sword 10W edge 3", "Meg: Sword 10W, edge 3"),
        ("chain", "Meg: Sword 10W (edge 3) armour 2 relentless", "Meg: Sword 10W, edge 3, armour 2, relentless"),
        ("chain", "Meg: Sword 10W Shield 15", "Meg: Sword 10W, Shield 15"),
        ("chain", "Meg: 17 edge 3", "Meg: 17, edge 3"),
        ("chain", "Meg: 17, followers 2, hero points 2, Armor: 4", "Meg: 17, 2 followers, 2 points, armour 4"),
        ("chain", "Meg: Sword: 17, Followers: 2, Edge=1, XP: 5", "Meg: Sword 17, 2 followers, edge 1, 5 experience"),
        ("chain", "Meg: Warrior 5W (Axe +3, Boast –1)", "Meg: Warrior 5W, Axe +3, Boast -1"),
        ("chain", "Meg: 17, handicap -3", "Meg: 17, handicap 3"),
        ("ride", "Meg: Sword Great; Bow Good", "Meg: Sword Great, Bow Good"),
        ("ride", "Meg: Sword Great edge 1 2 followers", "Meg: Sword Great, edge 1, 2 followers"),
        ("ride", "Meg: edge 1 Sword (Great)", "Meg: Sword Great, edge 1"),
        ("ride", "Meg: Sword Superb –1", "Meg: Sword Great"),
        ("ride", "Meg: Superb - 1", "Meg: Great"),
        ("ride", "Meg: Sword Great (+2)", "Meg: Sword Great"),
        ("ride", "Meg: Very Good Looks Fair", "Meg: \"Very Good Looks\" Fair"),
        ("ride", "3x Imp: Fair", "3 Imp: Fair"),
        ("ride", "3 × Imp: Fair", "3 Imp: Fair"),
        ("ride", "Imp x3: Fair", "3 Imp: Fair"),
        ("ride", "Imp (×3): Fair", "3 Imp: Fair"),
    ] {
        assert_eq!(read(preset, typed), Ok(read(preset, clean).unwrap()), "{typed}");
    }
    let meg = sheet("chain", "Meg: Sword 10W edge 3 handicap 1");
    assert_eq!((meg.abilities.len(), meg.rating(Scale::D20), meg.edge(Scale::D20)), (1, Some(Rating::D20(30)), 2));
    let names = ["Shield", "Cutting Edge", "Weapon Lore", "Hate 2 Brothers", ".45 Pistol"];
    let meg = sheet("chain", &format!("Meg: {} 120, follower Little Helper", names.join(" 15, ")));
    assert_eq!(meg.abilities.iter().map(|ability| ability.name.as_str()).collect::<Vec<_>>(), names);
}

#[test]
fn an_edit_that_may_be_a_slip_is_refused() {
    let edited = |items: &str| {
        let mut meg = read("ride", "Meg: Cutlass Great").unwrap();
        crate::notation::amend::amend(&mut meg, items, &rules("ride")).map(|()| meg.sheet.abilities.len())
    };
    assert!(edited("Cutlas Superb").unwrap_err().0.contains("did you mean Cutlass?"));
    assert_eq!(["cutlass Superb", "\"Cutlas\" Superb", "Dodge Good"].map(edited), [Ok(1), Ok(2), Ok(2)]);
}

#[test]
fn sides_are_checked_against_the_rules() {
    for (preset, lines, cause) in [
        ("ride", &["Meg: Great"][..], "at least 2 sides"),
        ("ride", &["Meg: Great", "VS"], "side 2 (Foes) has nobody on it"),
        ("ride", &["300 Elf: Fair", "vs", "201 Imp: Fair"], "at most 500 fighters"),
        ("stages", &["Ana: 4d", "vs", "Bo: 4d"], "played with 1 side"),
        ("race", &["Ana: 4d"], "two runners"),
        ("chase", &["Ana: 4d", "vs", "Bo: 4d, arrives round 2"], "someone on each side"),
    ] {
        let refusal = cast::read_sides(lines, rules(preset)).unwrap_err();
        assert!(refusal.0.contains(cause), "{lines:?}: {refusal}");
    }
}

#[test]
fn traits_are_written_as_they_are_typed() {
    let items = "2 followers, edge 1, armour 2, handicap 1, weapon Ice edge 2 with Fight, wears Snow armour 1, \
        regenerates Fair, partly immune Good, relentless, immune, right weapon, \
                 minion, yields at Hurt, 4 boxes Height, 1 point, hidden";
    assert_eq!(
        cast::trait_items(&sheet("ordeal", &format!("Peak: Good, {items}")), &rules("ordeal")).join(", "),
        items
    );
}

#[test]
fn a_foe_may_be_rated_against_the_party() {
    let cast = [
        "Meg: Great, odf 4",
        "Bran: Fair, odf 2",
        "Child: Terrible, helpless",
        "vs",
        "2 Goblin: Weak",
        "Ogre: deadly, odf 6",
    ];
    let mut table = crate::testing::Table::new("fudge outnumbered=off", &cast);
    table.play("add Wolf: even").expect("Goblin_1.rating=0 Ogre.rating=3 Wolf.rating=1");
    assert_eq!(["Goblin 1", "Ogre"].map(|name| table.state().fighter(table.id(name)).stats.edge), [3, 6]);
}
