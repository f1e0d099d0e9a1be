//! The odds of a whole night, against nights that are really played in a campaign. `RIPOSTE_NIGHTS` sets how many.

use super::*;
use crate::campaign::{Campaign, Care, FileName, Role};
use crate::encounter::{Encounter, Input, Journal, Outcome, Prompt, Setup};
use crate::ids::EncounterId;
use crate::notation::cast;
use crate::odds::{PlannedEncounter, through_the_night};
use crate::rules::{Preset, Rules};

const FOES: [&str; 3] = ["Ogre: 3W", "Troll: 5W", "Wolf: 17"];
const CARE: [Option<Care>; 3] = [None, None, Some(Care::Rest)];

fn campaign() -> (Campaign, Vec<Setup>) {
    let mut campaign = Campaign::new(String::new(), Rules::new(Preset::Chain));
    for line in ["Meg: 19, 2 followers", "Bran: 15"] {
        campaign.add_character(Role::Hero, &cast::read(line, &campaign.rules, &|_| Ok(None)).unwrap().sheet).unwrap();
    }
    let prepare = |(number, foe): (u64, &str)| {
        campaign.list(EncounterId(number), &FileName::new(number as usize, "fight"), 1, usize::MAX).unwrap();
        cast::read_sides_with(&["vs", foe], campaign.rules.clone(), &|_| Ok(None)).unwrap()
    };
    let setups = (1..).zip(FOES).map(prepare).collect();
    (campaign, setups)
}

/// Plays the night step by step, as at the table, and returns how many encounters were won.
fn replay(mut campaign: Campaign, setups: &[Setup], roller: &mut crate::dice::Roller) -> usize {
    for (place, setup) in setups.iter().enumerate() {
        let id = EncounterId(place as u64 + 1);
        if let Some(care) = CARE[place] {
            campaign.give_care(1, care);
        }
        let mut journal = Journal::new(Encounter::new(campaign.setup_with_current_party(id, setup)).unwrap());
        while let Prompt::Roll(roll) = journal.state().prompt() {
            let faces = journal.state().dice_for(roll).unwrap().iter().map(|hand| hand.die.roll(roller)).collect();
            journal.apply(Input::dice(roll, faces).into()).unwrap();
        }
        if journal.state().progress.outcome != Some(Outcome::Won(setup.players)) {
            return place;
        }
        campaign.note(id, journal.encounter());
    }
    setups.len()
}

#[test]
fn the_chance_through_a_night_is_that_of_playing_it() {
    let (campaign, setups) = campaign();
    let stop = |((number, setup), care)| PlannedEncounter {
        setup: campaign.setup_with_current_party(EncounterId(number), setup).into(),
        care,
    };
    let stops: Vec<PlannedEncounter> = (1..).zip(&setups).zip(CARE).map(stop).collect();
    let odds = through_the_night(&stops, 0, &Monitor::default()).unwrap();
    let nights: usize = std::env::var("RIPOSTE_NIGHTS").map_or(1000, |nights| nights.parse().unwrap());
    let roller = &mut crate::dice::roller(Some(1));
    let won: Vec<usize> = (0..nights).map(|_| replay(campaign.clone(), &setups, roller)).collect();
    // This is three standard errors of the difference.
    let noise = 1.5 * (1.0 / nights as f64 + 1e-4).sqrt();
    for (place, odds) in odds.iter().enumerate() {
        let played = won.iter().filter(|&&won| won > place).count() as f64 / nights as f64;
        println!("{:.3} against {played:.3}", odds.through);
        assert_near(odds.through, played, noise);
    }
    // Wounds and lost followers matter: a fresh party would do clearly better in the second fight.
    assert!(forecast_of(&stops[1].setup, Effort::Quick).range()[0] > odds[1].win.unwrap() + 0.1);
}

#[test]
fn points_that_are_spent_in_one_fight_are_gone_in_the_next() {
    let table = Table::duel("chain", "17, 2 points, 2 followers", "17");
    let state = table.state();
    let mut end = state.fighter(table.id("Meg"));
    end.points = 1;
    end.followers.present = 1;
    let sheet = state.sheet_after_melee(table.id("Meg"), &end);
    assert_eq!((sheet.points, sheet.followers[0].lost_in, sheet.followers[1].lost_in.is_some()), (1, None, true));
}
