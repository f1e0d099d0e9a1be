//! Options: their values, their refusals, and that each changes play.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::dice;
use crate::rules::{Preset, Rules};
use crate::testing::{Table, random_gm};

fn written_and_read(rules: &Rules) -> Rules {
    let settings = rules.settings();
    Rules::new(rules.preset()).with(settings.iter().map(|setting| (setting.key, setting.value.as_str()))).unwrap()
}

#[test]
fn every_preset_reads_its_own_settings() {
    for preset in Preset::ALL {
        assert_eq!(preset.key().to_uppercase().parse(), Ok(preset));
        assert_eq!(written_and_read(&Rules::new(preset)), Rules::new(preset));
    }
}

#[test]
fn nonsense_is_refused_with_its_cause() {
    for (preset, key, value, cause) in [
        (Preset::Ride, "rsk", "Poor", "ride has no option “rsk”; it has risk, raise"),
        (Preset::Ride, "risk", "Awful", "risk: “Awful” is not a level"),
        (Preset::Ride, "risk", "Superb+1", "from Terrible to Superb"),
        (Preset::Ride, "raise", "maybe", "not on or off"),
        (Preset::Ride, "gains", "1,2,3", "needs 4 values"),
        (Preset::Ride, "gains", "1,3,2,4", "a wider win would gain less"),
        (Preset::Ride, "margins", "1,x,4,6", "under Clear, “x” is not a whole number"),
        (Preset::Ride, "hits", "out,graze,graze,graze,graze,graze,out", "a harder hit would do less"),
        (Preset::Ride, "boxes", "3,0,1", "from 1 to 9"),
        (Preset::Ride, "vocabulary", "duel", "not fight, debate or journey"),
        (Preset::Pools, "cap", "99999999999999999999", "from 1 to 99"),
        (Preset::Chain, "results", "Hurt,shaken,Injured,Dying", "a worse defeat would do less"),
        (Preset::Stages, "stages", "Wall,Roof", "has no Difficulty"),
        (Preset::Stages, "stages", "2,-1", "from 0 to 99"),
        (Preset::Stages, "time", "10", "not a time"),
        (Preset::Chase, "gap", "6", "already an escape"),
        (Preset::Coins, "defeats", "3,2", "would come before"),
    ] {
        let refusal = Rules::new(preset).with([(key, value)]).unwrap_err();
        assert!(refusal.0.contains(cause), "{key}={value}: {refusal}");
    }
}

#[test]
fn options_are_checked_together_and_ignore_case() {
    let rules = Rules::new(Preset::Chase).with([("GAP", "8"), ("margin", " 12 ")]).unwrap();
    let changed: Vec<_> = rules.changes_from(&Rules::new(Preset::Chase)).into_iter().map(|one| one.value).collect();
    assert_eq!(changed, ["8", "12"]);
    assert_eq!(Rules::default().with([("cash_margin", "3")]).unwrap().value("cash-margin").unwrap(), "3");
}

#[test]
fn house_rules_change_play() {
    let fudge = |rules| Table::duel(rules, "Fair", "Fair, 3 followers, immune");
    fudge("ride followers=1,5").expect("Orc.rating=3");
    fudge("ride margins=1,3,5,7 gains=1,5,6,7").play("+4 -1 ride").expect("Meg.bonus=5");
    fudge("ride cash-margin=3").play("+4 0").expect("Meg.bonus=2");
    fudge("ride follower-hits=Poor,Poor expert=2 boxes=2,1,1").play("+4 0 cash").expect("Orc.boxes=2");
    fudge("pools cap=3").play("+4 -4 take").expect("Meg.bonus=3");
    Table::duel("pools short=1 risk=Poor", "Fair", "Fair").play("+3 0 strike").tells("a Good hit");
    Table::duel("chain results=Hurt,Hurt,Injured,Dying hurt=4", "10", "10").play("5 6").expect("Orc.rating=6");
    Table::duel("coins coins=3,4", "Sword", "Club marginal").expect("Meg.coins=4 Orc.coins=3");
}

#[test]
fn any_value_is_refused_or_survives_a_file_and_play() {
    let roller = &mut dice::roller(Some(1));
    let mut taken = 0;
    for _ in 0..4000 {
        let rules = Rules::new(*Preset::ALL.choose(roller).unwrap());
        let setting = rules.settings().choose(roller).unwrap().clone();
        let value = match roller.random_range(0..4) {
            0 => random_gm::babble(roller),
            1 => random_gm::renumbered(&setting.value, roller),
            2 => ["2 man", "3 watches", "2 watch", "1 phases", "5 days", "2 men"].choose(roller).unwrap().to_string(),
            _ => random_gm::garbled(&setting.value, roller),
        };
        let Ok(changed) = rules.with([(setting.key, value.as_str())]) else { continue };
        assert_eq!(written_and_read(&changed), changed, "{}={value}", setting.key);
        taken += 1;
        if taken % 8 == 0 {
            let mut table = random_gm::table(changed);
            for _ in 0..30 {
                random_gm::play(&mut table, roller);
            }
        }
    }
    assert!(taken > 400, "only {taken} values were taken");
}

#[test]
fn the_manual_lists_every_option_and_credit() {
    let manual = include_str!("../../../docs/rules.md");
    for preset in Preset::ALL {
        assert!(manual.contains(preset.credit()), "{}", preset.credit());
        for setting in Rules::new(preset).settings() {
            assert!(manual.contains(&format!("`{}`", setting.key)), "{}", setting.key);
        }
    }
}
