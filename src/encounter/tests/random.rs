//! What holds for any play under any preset.

use std::collections::BTreeSet;

use crate::dice::{self, Roller};
use crate::encounter::{Encounter, Prompt, size};
use crate::notation::verbs::VERBS;
use crate::report::gauges::{Gauge, Gauges};
use crate::report::timeline::Timeline;
use crate::rules::{Preset, Rules};
use crate::store::format::{self, Writer};
use crate::testing::{Table, gambler};

const ENTRIES: usize = 120;

/// `RIPOSTE_GAMES` asks for a longer search.
fn games() -> u64 {
    std::env::var("RIPOSTE_GAMES").map_or(3, |games| games.parse().unwrap())
}

/// Whatever is waiting can be answered, and the plots end at the table as it stands.
fn check_state(encounter: &Encounter, timeline: &Timeline) {
    let state = encounter.state();
    match state.prompt() {
        Prompt::Roll(roll) => assert!(state.hands(roll).is_some_and(|hands| !hands.is_empty())),
        Prompt::Choice(_) | Prompt::Shortfall => assert_eq!(crate::report::board::offers(state).len(), 2),
        Prompt::Over(outcome) => assert_eq!(state.clock.outcome, Some(outcome)),
    }
    let Some(field) = state.field() else { return };
    let melee = state.melee(&field);
    for id in state.ids().filter(|&id| state.stands(id)) {
        let gauges = Gauges::in_melee(&melee, id);
        for gauge in [Gauge::Bonus, Gauge::BesideBonus, Gauge::Risk, Gauge::Wounds, Gauge::Followers] {
            let plotted = timeline.value(id, gauge, encounter.steps().len());
            assert_eq!(plotted, Some(gauges[gauge].into()), "{gauge:?} of {}", state.label(id));
        }
    }
}

fn check_history(encounter: &Encounter, timeline: &Timeline, writer: &mut Writer) {
    let text = writer.write(encounter);
    assert_eq!(text, format::write(encounter));
    assert!(text.len() <= size::of_setup(encounter.setup()) + size::of_steps(encounter.steps()));
    assert!(format::read(&text).unwrap() == *encounter);
    assert_eq!(
        gambler::plots(timeline, encounter.state()),
        gambler::plots(&Timeline::of(encounter), encounter.state())
    );
    let [told, overheard] = gambler::logs(encounter);
    for line in told {
        assert!(line.ends_with(['.', '!', '?']) && !line.contains("  ") && !line.contains("someone"), "“{line}”");
    }
    let state = encounter.state();
    if state.ids().any(|id| state.label(id) == "Ghoul") {
        assert!(
            overheard.iter().all(|line| !line.contains("Ghoul") || line.contains("Ghoul's follower")),
            "{overheard:#?}"
        );
    }
}

/// Gives the verbs that were taken.
fn game(preset: Preset, roller: &mut Roller) -> BTreeSet<String> {
    let mut table: Table = gambler::table(Rules::new(preset));
    let (mut timeline, mut writer, mut verbs) = (Timeline::default(), Writer::default(), BTreeSet::new());
    for turn in 1..=ENTRIES {
        let before = table.encounter().clone();
        let revision = table.journal.revision();
        match gambler::play(&mut table, roller) {
            None => assert!(*table.encounter() == before && table.journal.revision() == revision),
            Some(entry) => {
                println!("{entry}");
                let after = table.encounter().clone();
                if entry != "undo" && table.journal.revision() != revision {
                    assert!(*table.play("undo").encounter() == before);
                    assert!(*table.play("redo").encounter() == after);
                }
                timeline.follow(&after);
                gambler::glance(&after);
                check_state(&after, &timeline);
                verbs.extend(entry.split(' ').next().map(String::from));
            }
        }
        if turn % 40 == 0 {
            timeline.follow(table.encounter());
            check_history(table.encounter(), &timeline, &mut writer);
        }
    }
    verbs
}

#[test]
fn any_play_keeps_the_encounter_whole() {
    let mut taken = BTreeSet::new();
    for seed in 0..games() {
        for preset in Preset::ALL {
            println!("--- {} with seed {seed}", preset.key());
            taken.extend(game(preset, &mut dice::roller(Some(seed * 100 + preset as u64))));
        }
    }
    let untried: Vec<&str> = VERBS.iter().map(|verb| verb.word()).filter(|word| !taken.contains(*word)).collect();
    assert!(untried.is_empty(), "no game took {untried:?}");
}
