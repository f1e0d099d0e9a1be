use super::*;
use crate::notation::cast;
use crate::rules::Rules;
use crate::testing::{Table, picture};

fn sheet(preset: &str, line: &str) -> Sheet {
    cast::read(line, &Rules::new(preset.parse().unwrap()), &|_| Ok(None)).unwrap().sheet
}

/// Lists a sheet's abilities as in `Warrior 25, >Axe 32*`. A `>` marks an ability under a keyword, and a `*` marks the
/// ability in use.
fn brief(sheet: &Sheet) -> String {
    let describe = |(index, ability): (usize, &Ability)| {
        let under = if ability.is_under { ">" } else { "" };
        let used = if index == sheet.in_use { "*" } else { "" };
        format!("{under}{} {}{used}", ability.name, ability.rating.number(Scale::D20).unwrap())
    };
    assert_eq!(sheet.check(Scale::D20), Ok(()));
    sheet.abilities.iter().enumerate().map(describe).collect::<Vec<_>>().join(", ")
}

#[test]
fn abilities_follow_their_keyword() {
    let mut asta = sheet("chain", "Asta: Warrior 5W, Greatsword +7, Boast -2, Ride 13");
    asta.rate(0, Rating::D20(28));
    assert_eq!(brief(&asta), "Warrior 28*, >Greatsword 35, >Boast 26, Ride 13");
    asta.rate(1, Rating::D20(36));
    assert_eq!((asta.above_keyword(1, Scale::D20), asta.above_keyword(3, Scale::D20)), (Some(8), None));
    asta.in_use = 1;
    asta.move_ability(3, 0);
    assert_eq!(brief(&asta), "Ride 13, Warrior 28, >Greatsword 36*, >Boast 26");
    asta.move_under(0, 1);
    assert_eq!(brief(&asta), "Warrior 28, >Greatsword 36*, >Boast 26, >Ride 13");
    asta.move_to_section(2, "");
    asta.remove_ability(0);
    assert_eq!(brief(&asta), "Greatsword 36*, Ride 13, Boast 26");
}

#[test]
fn a_flaw_is_not_put_in_use_by_default() {
    assert_eq!(brief(&sheet("chain", "Jory: Picks Fights 5W flaw, Tinker 17")), "Picks Fights 25, Tinker 17*");
}

#[test]
fn the_edge_is_that_of_the_weapon_for_the_ability_in_use() {
    let mut asta = sheet("chain", "Asta: Greatsword 10W edge 5, Javelin 17 edge 2, Wrestle 13, handicap 1");
    let edges = [0, 1, 2].map(|in_use| Sheet { in_use, ..asta.clone() }.edge(Scale::D20));
    assert_eq!(edges, [4, 1, -1]);
    asta.rename_ability(1, "Throw");
    asta.draw(1, Scale::D20);
    assert_eq!((asta.in_use, asta.edge(Scale::D20), asta.edge(Scale::Fudge)), (1, 1, 0));
}

#[test]
fn armour_counts_when_it_is_worn_in_a_fight() {
    let mut meg = sheet("ride", "Meg: Great, armour 1, wears Leather coat armour 1, wears Steel cap armour 2");
    assert_eq!([Conflict::Fight, Conflict::Debate].map(|conflict| meg.total_armour(Scale::Fudge, conflict)), [4, 1]);
    meg.armour[1].is_worn = false;
    assert_eq!(meg.total_armour(Scale::Fudge, Conflict::Fight), 2);
}

#[test]
fn a_handicap_plays_as_an_edge_below_zero() {
    for (preset, rating, entry) in [("ride", "Great", "3 0 cash"), ("chain", "17", "16 18")] {
        let log = |items: &str| {
            let mut table = Table::new(preset, &[&format!("Meg: {rating}, {items}"), "vs", &format!("Voss: {rating}")]);
            let encounter = table.play(entry).encounter();
            assert_eq!(encounter.state().fighter(crate::rules::fighter::Id(0)).stats.edge, -2);
            encounter.steps().iter().map(|step| step.events.clone()).collect::<Vec<_>>()
        };
        assert_eq!(log("handicap 2"), log("edge -2"));
        assert_eq!(log("handicap 3, edge 1"), log("edge -2"));
    }
}

#[test]
fn a_promoted_follower_has_their_own_abilities() {
    let mut table = Table::new("chain", &["Asta: Sword 10W, follower Gus (Club 14, Cook 17)", "vs", "Orc: 17"]);
    table.play("promote Asta Gus");
    assert_eq!(brief(table.sheet("Gus")), "Club 14*, Cook 17");
}

#[test]
fn a_picture_is_cropped_and_scaled_down_or_refused_with_the_limit() {
    let portrait = Picture::read(&picture(300, 900)).unwrap().portrait(Crop::default()).unwrap();
    let pixels = portrait.pixels().unwrap();
    assert_eq!(pixels.dimensions(), (256, 256));
    assert!(pixels[(128, 250)][0] > pixels[(128, 250)][2], "a tall picture keeps its top");
    assert_eq!(Portrait::of_base64(&portrait.base64()), Ok(portrait));
    let cause = |bytes: &[u8]| Picture::read(bytes).err().unwrap().0;
    assert!(cause(&picture(10_001, 1)).contains("at most 10000 pixels"));
    assert!(cause(&vec![0; (80 << 20) + 1]).contains("at most 80 MiB"));
    assert!(cause(b"Meg").contains("not a PNG, JPEG or WebP") && cause(&picture(40, 40)[..60]).contains("not a PNG"));
}

#[test]
fn a_crop_can_be_moved_and_a_webp_or_a_wide_photo_is_read() {
    let tall = Picture::read(&picture(300, 900)).unwrap();
    assert_eq!(
        [Crop::default(), Crop { size: 0.5, across: 1.0, down: 0.5 }].map(|crop| tall.square(crop)),
        [[0, 0, 300], [150, 375, 150]]
    );
    let feet = tall.portrait(Crop { down: 1.0, ..Crop::default() }).unwrap().pixels().unwrap();
    assert!(feet[(128, 128)][2] > feet[(128, 128)][0]);
    let mut webp = std::io::Cursor::new(Vec::new());
    tall.pixels().write_to(&mut webp, image::ImageFormat::WebP).unwrap();
    assert_eq!(Picture::read(webp.get_ref()).unwrap().pixels(), tall.pixels());
    assert_eq!(Picture::read(&picture(8064, 8)).unwrap().pixels().width(), 2048);
}
