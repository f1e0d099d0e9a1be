use super::*;
use crate::encounter::{Encounter, Setup};
use crate::notation::cast;
use crate::rules::fighter::Side;
use crate::sheet::{Conflict, Rating};
use crate::testing::Table;

fn file(number: usize) -> FileName {
    FileName::new(number, "fight")
}

/// Meg, with Hal and two points, and Bran; and three encounters in the first night.
fn campaign() -> Campaign {
    let mut campaign = Campaign::default();
    for line in ["Meg: Cutlass Good, follower Hal, 2 points", "Bran: Spear Good"] {
        campaign.enlist(Role::Hero, &cast::read(line, &campaign.rules.clone(), &|_| Ok(None)).unwrap().sheet).unwrap();
    }
    (1..=3).for_each(|number| campaign.list(&file(number), 1, usize::MAX).unwrap());
    campaign
}

/// The party as it stands against an orc, after these entries.
fn played(campaign: &Campaign, number: usize, entries: &str) -> Encounter {
    let mut setup = Setup::new(campaign.rules.clone());
    setup.add(Side(1), &cast::read("Orc: Axe Good", &campaign.rules, &|_| Ok(None)).unwrap());
    let mut table = Table::of(Encounter::new(campaign.muster(&file(number), &setup)).unwrap());
    entries.split(';').filter(|entry| !entry.is_empty()).for_each(|entry| _ = table.play(entry));
    table.encounter().clone()
}

/// Wounds, followers and points.
fn marks(campaign: &Campaign, hero: usize) -> ([u8; 3], usize, u8) {
    let sheet = &campaign.characters[hero].sheet;
    (sheet.harm[Conflict::Fight].0, sheet.followers.len(), sheet.points)
}

/// Hal is lost to a hit, and Meg is ruled Hurt and down a point.
const COSTLY: &str = "set Meg hurt;set Meg points 1;set Orc bonus 2;-4 0 cash;end";

#[test]
fn carrying_again_changes_nothing() {
    let mut campaign = campaign();
    let first = played(&campaign, 1, COSTLY);
    campaign.carry(&file(1), &first).unwrap();
    let once = campaign.clone();
    assert_eq!(marks(&campaign, 0), ([0, 1, 0], 0, 1));
    campaign.carry(&file(1), &first).unwrap();
    assert_eq!(campaign, once);
    assert_eq!(campaign.tolls_in_words(&file(1), &first), ["Meg: Hurt, Hal lost, 1 point spent"]);
    Table::of(played(&campaign, 2, "")).expect("Meg.rating=0 Meg.followers=0 Meg.points=1");
}

#[test]
fn tolls_add_up_in_any_order() {
    let start = campaign();
    let fights = [(1, played(&start, 1, COSTLY)), (2, played(&start, 2, "set Meg very hurt;set Meg points 1;end"))];
    for order in [[0, 1], [1, 0]] {
        let mut campaign = start.clone();
        order.into_iter().for_each(|place| campaign.carry(&file(fights[place].0), &fights[place].1).unwrap());
        assert_eq!(marks(&campaign, 0), ([0, 1, 1], 0, 0));
    }
}

#[test]
fn a_correction_reaches_the_party_and_leaves_later_fights_alone() {
    let mut campaign = campaign();
    let (wrong, right) = (played(&campaign, 1, COSTLY), played(&campaign, 1, "set Bran hurt;end"));
    campaign.carry(&file(1), &wrong).unwrap();
    let second = played(&campaign, 2, "set Meg points 0;end");
    campaign.carry(&file(2), &second).unwrap();
    campaign.note(&file(1), &right, 0);
    assert_eq!([0, 1].map(|hero| marks(&campaign, hero)), [([0; 3], 1, 1), ([0, 1, 0], 0, 0)]);
    campaign.set_skipped(&file(1), true).unwrap();
    assert_eq!(marks(&campaign, 1).0, [0; 3]);
}

#[test]
fn a_wound_that_was_mended_since_is_not_brought_back_by_a_correction() {
    let mut campaign = campaign();
    let (hurt, worse) = (played(&campaign, 1, "set Bran hurt;end"), played(&campaign, 1, "set Bran very hurt;end"));
    campaign.carry(&file(1), &hurt).unwrap();
    assert_eq!(campaign.tend(1, Care::Rest), ["Bran"]);
    campaign.note(&file(1), &hurt, 1);
    assert_eq!(marks(&campaign, 1).0, [0; 3]);
    campaign.note(&file(1), &worse, 2);
    assert_eq!(marks(&campaign, 1).0, [0, 1, 0]);
    assert_eq!(campaign.carry_in_words(&file(1), &worse), "Bran: Very Hurt (before a rest).");
    assert_eq!(crate::report::history::interludes(&campaign, 1), "Meg and Bran rested.");
}

#[test]
fn a_carry_tells_only_what_is_new_and_that_scratches_go() {
    let mut campaign = campaign();
    campaign.carry(&file(1), &played(&campaign, 1, "set Bran hurt;end")).unwrap();
    let second = played(&campaign, 2, "set Bran very hurt;set Meg boxes 1;end");
    assert_eq!(campaign.carry_in_words(&file(2), &second), "Bran: Very Hurt. Scratches do not last.");
}

#[test]
fn a_kept_foe_who_was_hidden_is_hidden_in_the_next_encounter() {
    let mut campaign = campaign();
    let first = played(&campaign, 1, "edit Orc: hidden;flee Orc");
    campaign.keep(&file(1), &first, crate::rules::fighter::Id(0)).unwrap();
    assert!(campaign.characters[2].copy(Scale::Fudge).hidden);
}

#[test]
fn one_who_is_away_or_taken_out_stays_out_until_brought_back() {
    let mut campaign = campaign();
    let (both, bran) = (played(&campaign, 1, ""), campaign.characters[1].id);
    let names = |campaign: &Campaign, setup: &Setup| -> Vec<String> {
        campaign.muster(&file(1), setup).cast.iter().map(|one| one.sheet.name.clone()).collect()
    };
    campaign.set_away(1, bran, true).unwrap();
    let without = campaign.muster(&file(1), both.setup());
    assert_eq!(names(&campaign, &without), ["Orc", "Meg"]);
    campaign.set_away(1, bran, false).unwrap();
    assert_eq!(names(&campaign, &without), ["Orc", "Meg", "Bran"]);
    campaign.take_edits(&file(1), both.setup(), &without);
    assert_eq!(names(&campaign, &without), ["Orc", "Meg"]);
}

#[test]
fn a_kept_foe_has_its_wounds_once() {
    let mut campaign = campaign();
    let first = played(&campaign, 1, "set Orc hurt;flee Orc");
    campaign.keep(&file(1), &first, crate::rules::fighter::Id(0)).unwrap();
    campaign.carry(&file(1), &first).unwrap();
    assert_eq!((campaign.characters[2].role, marks(&campaign, 2).0), (Role::Foe, [0, 1, 0]));
}

#[test]
fn an_advance_costs_experience_and_undo_leaves_other_changes() {
    let mut campaign = campaign();
    let meg = &mut campaign.characters[0];
    assert!(meg.raise(1, "Cutlass", Rating::Fudge(2), 4).unwrap_err().0.contains("Meg has 0"));
    meg.award(1, 5, 1, "the ford").unwrap();
    let before = campaign.clone();
    campaign.characters[0].raise(1, "Cutlass", Rating::Fudge(2), 4).unwrap();
    let after = campaign.clone();
    let told = crate::report::history::of(&campaign, &campaign.characters[0]);
    assert_eq!(
        [&*told[0].1, &*told[1].1],
        ["Cutlass Good → Great, for 4 experience", "+5 experience, +1 point: the ford"]
    );
    campaign.nights[0].notes = "From another window".into();
    campaign.merge(&after, &before).unwrap();
    assert_eq!((&campaign.characters, &*campaign.nights[0].notes), (&before.characters, "From another window"));
}

#[test]
fn any_title_makes_a_safe_name_and_no_other_name_is_taken() {
    let names = ["../../etc/passwd", "CON", "Éowyn's: *last* stand?", "巨魔", "", &"long ".repeat(60)]
        .map(|title| FileName::new(7, title));
    assert_eq!(
        [0, 1, 2, 4].map(|place| names[place].as_str()),
        ["007-etc-passwd.ron", "007-con.ron", "007-eowyns-last-stand.ron", "007-encounter.ron"]
    );
    for name in names {
        assert!(name.as_str().len() < 50 && name.as_str().is_ascii() && FileName::try_from(String::from(name)).is_ok());
    }
    for name in
        ["../a.ron", "/a.ron", "a\\b.ron", "C:a.ron", "..", "a.txt", "nul.ron", "COM1.ron", "Campaign.ron", "a\0.ron"]
    {
        assert!(FileName::try_from(name.to_owned()).is_err(), "{name}");
    }
}

#[test]
fn dates_are_read_as_people_type_them() {
    let today = date::Date::from_ymd_opt(2026, 1, 5).unwrap();
    for text in ["2026-03-13", "13 March 2026", "Mar 13th", "13/3/2026", "3/13/2026", " march 13, 2026 ", "13.03.2026"]
    {
        assert_eq!(date::read(text, today).map(date::show).as_deref(), Ok("13 March 2026"), "{text}");
    }
    assert!(date::read("3/4/2026", today).unwrap_err().0.contains("3 April 2026 or 4 March 2026"));
    assert!(date::read("soon", today).unwrap_err().0.contains("is not a date"));
}
