//! Checks that randomly damaged lines are either read correctly or refused.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::dice::{self, Roller};
use crate::notation::cast;
use crate::rules::{Preset, Rules};
use crate::sheet::{Rating, Ratings};
use crate::store::format;
use crate::store::roster::Entry;
use crate::testing::random_gm::{self, babble, garbled, renumbered};

/// Damages `line` in one of several random ways.
fn spoilt(line: &str, roller: &mut Roller) -> String {
    match roller.random_range(0..5) {
        0 => babble(roller),
        1 => format!("{line} {}", babble(roller)),
        2 => renumbered(line, roller),
        3 => garbled(line, roller),
        _ => garbled(&garbled(line, roller), roller),
    }
}

#[test]
fn any_cast_line_is_refused_or_gives_a_sheet_that_can_be_stored() {
    let lines = [
        "8 Imp: Spear Good/14/3d, minion, in 3 groups, arrives round 3",
        "Asta: Superb+1/10W2/4d+1 (social), follower Gus 14, 2 followers, 2 points",
        "\"Ghoul, Jr.\": Fair/9/1d, partly immune Good/5W as an augment, yields at Very Hurt, 4 boxes Height, edge -1",
    ];
    let roller = &mut dice::roller(Some(1));
    let mut taken = 0;
    for _ in 0..5000 {
        let rules = Rules::new(*Preset::ALL.choose(roller).unwrap());
        let line = spoilt(lines.choose(roller).unwrap(), roller);
        let Ok(copies) = cast::read(&line, &rules, &|_| Ok(None)) else { continue };
        assert_eq!(copies.sheet.check(rules.scale()), Ok(()), "{line}");
        let entries = [Entry { sheet: copies.sheet, ..Entry::default() }];
        assert_eq!(format::read_roster(&format::write_roster(&entries, &[])).unwrap().0, entries, "{line}");
        taken += 1;
    }
    assert!(taken > 500, "only {taken} lines were taken");
}

#[test]
fn any_rating_is_refused_or_reads_back_as_it_is_written() {
    let roller = &mut dice::roller(Some(1));
    let words = (0..5000).map(|_| spoilt(["10W2", "4d+1", "Superb+2", "17"].choose(roller).unwrap(), roller));
    let ratings: Vec<Rating> = words.filter_map(|word| Rating::read(&word)?.ok()).collect();
    assert!(ratings.len() > 500);
    for rating in ratings {
        assert_eq!(Ratings::try_from(rating.to_string()), Ok(rating.into()));
    }
}

#[test]
fn any_entry_is_refused_with_no_change_or_leaves_a_file_that_opens() {
    for preset in Preset::ALL {
        let roller = &mut dice::roller(Some(preset as u64));
        let mut table = random_gm::table(Rules::new(preset));
        for turn in 0..500 {
            let entry = random_gm::entry(table.encounter(), roller);
            let entry = if turn % 8 == 0 { entry } else { spoilt(&entry, roller) };
            let before = table.encounter().clone();
            match table.enter(&entry) {
                Err(cause) => assert!(!cause.0.is_empty() && *table.encounter() == before, "{entry}"),
                // A crowd would only make the test slow.
                Ok(_) if table.state().cast.len() > 40 => _ = table.play("undo"),
                Ok(_) => {}
            }
        }
        random_gm::glance(table.encounter());
        assert!(format::read(&format::write(table.encounter())).unwrap() == *table.encounter());
    }
}
