//! Files of format 1, frozen: every release must open them to the same state and story.
//!
//! Never write a `.ron` here again. If the log's wording is changed on purpose, `riposte show FILE --log` gives the
//! `.txt` beside it.

use std::path::Path;

use super::reopened;
use crate::report::summary;
use crate::rules::Preset;
use crate::store::{format, text};
use crate::testing::Table;

fn facts(preset: Preset) -> &'static str {
    match preset {
        Preset::Ride => {
            "round=4 Meg.rating=1 Meg.points=0 Bran.bonus=2 Bran.followers=0 Troll.rating=0 Wolf_1.out=true"
        }
        Preset::RideClassic => "winner=1 round=2 Þórdís.boxes=2 Þórdís.rating=0 Meg.risk=1 Wolf_1.followers=2",
        Preset::Ordeal => "round=8 over=false Ana.followers=0 Ana.risk=2 Ana.boxes=0 Mountain.boxes=3",
        Preset::Pools => "round=5 Meg.boxes=1 Meg.points=1 Corin.boxes=2 Corin.rating=1",
        Preset::PoolsHalf => "winner=1 round=3 Meg.out=true Wight.boxes=5 Rat.out=true Meg's_follower.followers=1",
        Preset::Chain => "round=3 Asta.rating=33 Dag.rating=16 Troll.wound=dying Imp_2.out=false Wight.rating=28",
        Preset::Stages => "winner=1 round=4 Ana.banes=0 Bo.banes=2 Bo.rating=5",
        Preset::Retry => "over=true winner=null round=4 Ana.boons=3 Ana.banes=3",
        Preset::Race => "winner=2 round=4 Ana.boons=4 Bo.boons=5 Cy.out=true",
        Preset::Chase => "over=true winner=null round=4 Thief_1.out=true Hound.gap=6",
        Preset::Coins => "winner=1 round=4 Meg.coins=1 Meg.points=0 Duke.out=true",
    }
}

#[test]
fn each_presets_file_opens_to_its_known_state_and_log() {
    for preset in Preset::ALL {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(preset.key());
        let (encounter, _) = format::open(&path.with_extension("ron")).unwrap();
        let known = text::decode(&std::fs::read(path.with_extension("txt")).unwrap()).unwrap();
        assert_eq!(format!("{}\n{}\n", summary::story(&encounter), summary::table(&encounter)), known);
        assert!(reopened(&encounter) == encounter);
        Table::of(encounter).expect(&format!("rules={} {}", preset.key(), facts(preset))).play("undo; redo; note more");
    }
}
