//! Tests of a campaign on its own. How fights affect a campaign is tested through its folder, in
//! `store/campaign/tests`.

use super::*;
use crate::notation::cast;
use crate::sheet::{Rating, SheetChanges};
use crate::testing::full_sheet;

fn with_meg() -> Campaign {
    let mut campaign = Campaign::new(String::new(), Rules::default());
    let meg = cast::read("Meg: Cutlass Good, follower Hal, 2 points", &campaign.rules, &|_| Ok(None)).unwrap().sheet;
    campaign.add_character(Role::Hero, &meg).unwrap();
    campaign
}

fn megs_history(campaign: &Campaign) -> Vec<String> {
    crate::report::history::of(campaign, &campaign.characters[0]).into_iter().map(|(_, text)| text).collect()
}

#[test]
fn an_advance_costs_experience_and_undo_leaves_other_changes() {
    let mut campaign = with_meg();
    let meg = &mut campaign.characters[0];
    assert!(
        meg.raise(1, "Cutlass", Rating::Fudge(2), crate::campaign::Cost::Experience(4))
            .unwrap_err()
            .0
            .contains("Meg has 0")
    );
    meg.award(1, 5, 1, "the ford").unwrap();
    let before = campaign.clone();
    campaign.characters[0].raise(1, "Cutlass", Rating::Fudge(2), crate::campaign::Cost::Experience(4)).unwrap();
    let after = campaign.clone();
    assert_eq!(
        megs_history(&campaign),
        ["Cutlass Good → Great, for 4 experience", "+5 experience, +1 point: the ford"]
    );
    campaign.nights[0].notes = "From another window".into();
    campaign.characters[0].award(1, 0, -9, "").unwrap();
    campaign.merge(&after, &before);
    let sheet = campaign.characters[0].sheet();
    assert_eq!((sheet.rating(Scale::Fudge), sheet.experience, sheet.points), (Some(Rating::Fudge(1)), 5, 0));
    assert_eq!(campaign.nights[0].notes, "From another window");
}

#[test]
fn edits_in_a_row_are_one_entry_and_an_edit_that_is_taken_back_is_none() {
    let mut campaign = with_meg();
    for name in ["Ma", "Mar", "Margit"] {
        campaign.characters[0].edit(1, |sheet| sheet.name = name.into()).unwrap();
    }
    assert_eq!(megs_history(&campaign), ["By hand: now called Margit"]);
    assert!(
        campaign.characters[0].edit(1, |sheet| sheet.abilities.clear()).unwrap_err().0.contains("needs an ability")
    );
    campaign.characters[0].edit(1, |sheet| sheet.name = "Meg".into()).unwrap();
    assert_eq!(megs_history(&campaign), [""; 0]);
}

#[test]
fn changes_hold_every_part_of_a_sheet_that_is_not_the_encounters_alone() {
    let mut full = full_sheet().apart_from_its_encounter();
    full.identify_followers();
    let plain = with_meg().characters[0].sheet().clone();
    for (from, to) in [(&plain, &full), (&full, &plain)] {
        assert_eq!(SheetChanges::between(from, to).applied_to(from), *to);
    }
    assert_eq!(SheetChanges::between(&full_sheet(), &full), SheetChanges::default());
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
