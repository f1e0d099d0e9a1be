//! Checks the figures of a campaign's history against counts that are made from the steps by separate code.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicI64, Ordering};

use super::{Chart, EncounterOdds, Past};
use crate::dice::{self, Die};
use crate::encounter::{Encounter, Event, Input, Journal, Roll, Timestamp};
use crate::odds::{Effort, Monitor};
use crate::report::heroes::{HeroRow, Round};
use crate::report::luck::{DiceKind, Luck};
use crate::report::plot::Font;
use crate::report::tally::Tally;
use crate::store::campaign::CampaignFolder;
use crate::store::format;
use crate::testing::Table;

fn example() -> (CampaignFolder, Past) {
    let mut folder =
        CampaignFolder::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/campaign"), None).unwrap();
    folder.load_all();
    let past = Past::of(folder.campaign(), &(0..=u32::MAX), |id| folder.encounter(id));
    (folder, past)
}

fn row(table: &Table, name: &str) -> HeroRow {
    HeroRow::of(table.encounter(), &Tally::of(table.encounter()), table.id(name))
}

/// The Fudge dice that each name rolled in an encounter, read from what its events say.
fn fudge_dice(encounter: &Encounter, all: &mut BTreeMap<String, Vec<i16>>) {
    for step in encounter.steps().iter().filter(|_| encounter.state().rules.fight().is_some()) {
        let rolled = match (&step.input, step.events.first()) {
            (Input::Dice { roll: Roll::Exchange { .. }, .. }, Some(Event::Exchange { bout, dice, .. })) => {
                vec![(bout.pair[0], dice[0]), (bout.pair[1], dice[1])]
            }
            (_, Some(Event::Healing { healer, patient, dice, .. })) => vec![(healer.unwrap_or(*patient), dice[0])],
            (Input::QuickRoll(roll, faces), _) => roll.rollers.iter().map(|one| one.who).zip(faces.clone()).collect(),
            _ => Vec::new(),
        };
        for (who, face) in rolled {
            all.entry(encounter.state().sheet(who).name.clone()).or_default().push(face);
        }
    }
}

#[test]
fn totals_are_the_sum_of_the_fights_and_kinds_of_dice_are_kept_apart() {
    let (folder, past) = example();
    let mut counted = BTreeMap::new();
    past.columns.iter().for_each(|column| fudge_dice(folder.encounter(column.id).unwrap(), &mut counted));
    assert_eq!((past.heading().as_str(), past.heroes.len()), ("6 encounters in 2 nights", 4));
    for hero in &past.heroes {
        let dice = &counted[&hero.name];
        assert_eq!(hero.luck.iter().map(|luck| luck.kind).collect::<Vec<_>>(), [DiceKind::Fudge, DiceKind::Boons]);
        assert_eq!(hero.luck[0].rolls as usize, dice.len());
        let mean = f64::from(dice.iter().sum::<i16>()) / dice.len() as f64;
        assert!((hero.luck[0].per_roll() - mean).abs() < 1e-9);
        let in_columns: u32 = past.columns.iter().filter_map(|column| column.hero(hero.id)).map(HeroRow::rolls).sum();
        assert_eq!(in_columns, hero.luck.iter().map(|luck| luck.rolls).sum::<u32>());
    }
    let second = Past::of(folder.campaign(), &(2..=2), |id| folder.encounter(id));
    assert_eq!(second.columns, past.columns[2..]);
}

#[test]
fn fair_dice_are_seldom_called_lucky_or_unlucky() {
    let roller = &mut dice::roller(Some(1));
    for (die, rolls) in [(Die::Fudge, 5), (Die::Fudge, 30), (Die::D20, 30), (Die::Coin, 12)] {
        let is_unusual = |_: &u32| {
            let mut all = Vec::new();
            (0..rolls).for_each(|_| Luck::of_roll(die, die.roll(roller)).add_to(&mut all));
            !all[0].is_ordinary()
        };
        let unusual = (0..2000).filter(is_unusual).count();
        assert!((1..50).contains(&unusual), "{unusual} of 2000 with {rolls} of {die:?}");
    }
}

#[test]
fn each_hero_has_their_own_luck_and_low_is_good_on_a_d20() {
    let mut table = Table::new("chain", &["Asta: 17", "Dag: 17", "vs", "2 Orm: 17"]);
    table.play("2 2; 19 19; 1 1; 16 16; 2 2; 19 19; 3 3; 19 19");
    let luck = ["Asta", "Dag"].map(|name| row(&table, name).luck.unwrap());
    assert_eq!(luck.map(|luck| (luck.verdict(), luck.per_roll().round())), [("Lucky", 9.0), ("Unlucky", -8.0)]);
}

#[test]
fn a_round_without_a_roll_is_marked_unless_the_hero_had_not_come_or_it_is_unfinished() {
    let cast = ["Meg: Good", "Bran: Good", "Cyra: Good, arrives round 3", "vs", "2 Orc: Good"];
    let mut table = Table::new("ride risk=Superb", &cast);
    table.play("0 0; 0 +2 cash; 0 0; 0 0");
    assert_eq!(row(&table, "Meg").rounds, [Round::Busy(1), Round::Busy(2), Round::Uncounted]);
    assert_eq!(row(&table, "Cyra").rounds, [Round::Uncounted; 3]);
    assert_eq!(
        row(&table, "Bran").words("round"),
        "1 roll. Average luck (0.0 a roll). Out. Nothing to do in rounds 2–3."
    );
}

#[test]
fn minutes_leave_out_breaks_and_survive_a_correction_and_a_file() {
    static NOW: AtomicI64 = AtomicI64::new(1_800_000_000);
    let mut table = Table::duel("ride", "Good", "Good");
    let untimed = table.encounter().clone();
    table.journal = Journal::with_clock(untimed.clone(), || Timestamp(NOW.load(Ordering::Relaxed)));
    for pause in [0, 90, 601, 600, -3600, 30] {
        NOW.fetch_add(pause, Ordering::Relaxed);
        table.play("0 0");
    }
    NOW.fetch_add(300, Ordering::Relaxed);
    table.play("correct 2 +1 +1");
    assert_eq!(format::read(&format::write(table.encounter())).unwrap().minutes(), Some(12.0));
    assert_eq!(Table::of(untimed).play("0 0; 0 0").encounter().minutes(), None);
    assert_eq!(Table::of(table.encounter().clone()).play("0 0").encounter().minutes(), None);
}

#[test]
fn a_fight_is_found_long_or_a_comeback_only_if_it_was() {
    let (_, mut past) = example();
    past.columns.truncate(1);
    past.heroes.clear();
    let mut found = |entries: &str| {
        let mut table = Table::duel("ride risk=Superb raise=off", "Good", "Good");
        let encounter = table.play(entries).encounter();
        let column = &mut past.columns[0];
        column.played.as_mut().unwrap().rounds = encounter.rounds_played();
        column.foreseen = Some(EncounterOdds::work_out(encounter, Effort::Quick, &Monitor::default()).unwrap().into());
        past.findings().into_iter().map(|finding| finding.title).collect::<Vec<_>>()
    };
    assert!(found("0 0; +2 0 cash").is_empty());
    assert_eq!(found("0 0; 0 0; 0 0; 0 0; 0 0; 0 0; 0 0; 0 0; +2 0 cash"), ["Ran long"]);
    assert_eq!(found("0 +2 ride; +4 0 cash"), ["Biggest comeback"]);
}

#[test]
fn the_examples_findings_are_true_of_its_columns_and_no_labels_collide() {
    let (_, past) = example();
    let rolls = |name: &str| -> u32 {
        let rows = past.columns[2..].iter().flat_map(|column| &column.played.as_ref().unwrap().heroes);
        rows.filter(|(_, row)| name.is_empty() || row.name == name).map(|(_, row)| row.rolls()).sum()
    };
    let least = format!("Cyra made {} of the party's {} rolls in the encounters of night 2.", rolls("Cyra"), rolls(""));
    assert_eq!(past.findings()[0].text, least);

    let measure = |text: &str, font: Font| text.chars().count() as f32 * font.size * 0.6;
    let chart = Chart::new(&past, 12.0, &measure);
    let width = chart.column_width(0.0, 1);
    let columns = (0..past.columns.len()).map(|index| (chart.column(index, width), width));
    for (drawing, width) in columns.chain([chart.names(), chart.dice()].into_iter().zip(chart.margins())) {
        for (place, label) in drawing.labels.iter().enumerate() {
            assert!(label.rect.right() <= width && label.rect.bottom() <= chart.height(), "{label:?}");
            assert!(drawing.labels[..place].iter().all(|other| !other.rect.intersects(label.rect)), "{label:?}");
        }
    }
}
