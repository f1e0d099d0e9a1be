//! Figures, and how they are laid out.

use egui::Rangef;

use super::figure::{Row, Symbol};
use super::*;
use crate::dice;
use crate::report::log::Audience;
use crate::report::marks::MarkKind;
use crate::report::timeline::Timeline;
use crate::rules::fighter::Id;
use crate::rules::{Preset, Rules};
use crate::testing::{Table, random_gm};

fn figure_for(table: &Table, view: &View, audience: Audience) -> Figure {
    let timeline = &Timeline::of(table.encounter());
    Figure::new(&Source { encounter: table.encounter(), timeline, chances: None, audience }, view)
}

fn figure(table: &Table) -> Figure {
    figure_for(table, &View::default(), Audience::Gm)
}

fn titles(figure: &Figure) -> Vec<&str> {
    figure.rows.iter().map(|row| row.title.as_str()).collect()
}

fn values(row: &Row, series: usize) -> Vec<Option<f64>> {
    row.series[series].points.iter().map(|point| point.value).collect()
}

fn pins(row: &Row) -> Vec<&str> {
    row.pins.iter().map(|pin| pin.text.as_str()).collect()
}

fn measure(text: &str, font: Font) -> f32 {
    text.chars().count() as f32 * 0.6 * font.size
}

fn drawn(figure: Figure, width: f32) -> (Drawing, Layout) {
    let layout = Layout::new(figure, Size { width, height: 500.0, text: 11.0, is_interactive: true }, &measure);
    (layout.draw(Rangef::EVERYTHING, &measure), layout)
}

fn ambush() -> Table {
    let cast = [
        "Meg: Great, follower Hal",
        "Bran: Good",
        "vs",
        "3 Imp: Fair, minion",
        "Troll: Great, regenerates Fair",
        "Spy: Fair, hidden, arrives round 2",
    ];
    let mut table = Table::new("ride risk=Good", &cast);
    table.play("+2 0 ride; +2 0 cash; -4 +4 cash; -2 +2 ride");
    table
}

fn first_ink(table: &Table) -> Ink {
    Ink::Member(crate::report::tint::Tint::of(table.state(), Id(0)))
}

#[test]
fn heroes_and_named_foes_have_lanes_and_copies_fold_into_a_count() {
    let table = ambush();
    let folded = figure(&table);
    assert_eq!(titles(&folded), ["Meg", "Bran", "3 Imps", "Troll", "Spy"]);
    assert_eq!(values(&folded.rows[2], 0), [Some(3.0), Some(2.0)]);
    assert_eq!((pins(&folded.rows[0]), pins(&folded.rows[4])), (vec!["loses Hal"], vec!["arrives"]));
    let opened = figure_for(&table, &View { opened: [Id(2)].into(), ..View::default() }, Audience::Gm);
    assert_eq!(titles(&opened)[2..6], ["3 Imps", "Imp 1", "Imp 2", "Imp 3"]);
    assert_eq!(opened.rows[4].pins[0].symbol, Symbol::Mark(MarkKind::Exit));
    assert_eq!(titles(&figure_for(&table, &View::default(), Audience::Players)), ["Meg", "Bran", "3 Imps", "Troll"]);
}

#[test]
fn a_line_breaks_while_its_owner_is_away() {
    let mut table = Table::new("ride", &["Meg: Fair", "vs", "Orc: Fair", "Rat: Fair"]);
    table.play("0 0; 0 0; flee Rat; 0 0; return Rat; mod Rat 1 luck; 0 +1; 0 +1 ride");
    let rat = &figure(&table).rows[2];
    assert_eq!(values(rat, 0), [Some(0.0), Some(0.0), None, Some(0.0), Some(2.0)]);
    assert_eq!(pins(rat), ["fled", "comes in", "luck +1"]);
}

#[test]
fn each_system_has_its_own_graphs_and_none_that_is_flat() {
    let played = |rules, cast: &[&str], entries| figure(Table::new(rules, cast).play(entries));
    let climb = played(
        "ordeal risk=Good",
        &["Tove: Good, 2 boxes Endurance", "vs", "Cliff: Good, 3 boxes Height"],
        "+2 0 cash; 0 +2 cash",
    );
    assert_eq!(titles(&climb), ["Risk faced", "Endurance", "Height"]);
    assert_eq!(pins(&climb.rows[0]), ["Cliff: Height 1", "Tove: Endurance 1"]);
    assert_eq!(titles(&played("pools", &["A: Good", "vs", "B: Good"], "+2 0 take")), ["Pool"]);
    let chase = played("chase", &["A: 4d", "vs", "B: 4d"], "0 1");
    assert_eq!((titles(&chase), chase.rows[0].series.len()), (vec!["Gap"], 1));
    let coins = played("coins", &["A: Sword", "vs", "B: Club"], "tick A Sword; H T");
    assert_eq!(titles(&coins), ["Abilities and hero points left to add", "Coins left"]);
    assert_eq!(pins(&coins.rows[1]), ["B: loses 2, Minor Defeat"]);
}

#[test]
fn with_more_than_two_sides_the_key_names_each_chance() {
    let key = |table: &Table| {
        let chances = Chances { points: vec![(0, vec![0.5, 0.3, 0.2])], turning_points: Vec::new() };
        let encounter = table.encounter();
        let timeline = &Timeline::of(table.encounter());
        let source = Source { encounter, timeline, chances: Some(&chances), audience: Audience::Gm };
        let names = Figure::new(&source, &View::default()).key.into_iter().map(|(_, name)| name);
        names.filter(|name| name.ends_with("to win")).collect::<Vec<_>>()
    };
    let race = Table::new("race", &["Gull: 3d", "vs", "Tern: 3d", "vs", "Skua: 3d"]);
    assert_eq!(key(&race), ["Heroes to win", "Rivals to win", "Side 3 to win"]);
    assert!(key(&ambush()).is_empty());
}

#[test]
fn a_value_holds_until_the_step_that_changes_it() {
    let mut table = Table::duel("ride", "Fair", "Fair");
    table.play("0 0; 0 0; 0 0; set Meg hurt 1; +1 0");
    let (drawing, layout) = drawn(figure(&table), 800.0);
    assert_eq!(titles(&layout.figure), ["Worst wound"]);
    let is_megs = |shape: &Shape| match shape {
        Shape::Line(corners, ink, ..) if *ink == first_ink(&table) && corners.len() > 2 => Some(corners.clone()),
        _ => None,
    };
    let corners = drawing.shapes.iter().find_map(is_megs).unwrap();
    let rises: Vec<_> = corners.windows(2).filter(|ends| ends[0].y != ends[1].y).collect();
    let [rise] = rises[..] else { panic!("{corners:?}") };
    assert!(rise[0].x == rise[1].x && (3.0..4.0).contains(&layout.round(rise[0].x)));
}

#[test]
fn a_long_fight_keeps_its_peak() {
    let mut table = Table::duel("ride", "Fair", "Fair");
    let wobble = ["set Meg bonus 1; 0 +1; set Meg bonus 0; 0 0"; 150].join(";");
    table.play(&format!("{wobble}; set Meg bonus 9; {wobble}"));
    let (drawing, layout) = drawn(figure(&table), 300.0);
    let is_megs = |shape: &Shape| {
        if let Shape::Line(corners, ink, ..) = shape
            && *ink == first_ink(&table)
        {
            Some(corners.clone())
        } else {
            None
        }
    };
    let corners = drawing.shapes.iter().filter_map(is_megs).find(|corners| corners.len() > 2).unwrap();
    let highest = corners.iter().map(|corner| corner.y).fold(f32::MAX, f32::min);
    assert!(corners.len() < 900 && highest < layout.rows[0].min + 0.2 * layout.rows[0].span());
}

#[test]
fn long_names_are_wrapped_and_not_cut() {
    const NAME: &str = "Þórdís Eiríksdóttir the Twice-Drowned of Hvalfjörðurströnd";
    let table = Table::new("ride", &[&format!("{NAME}: Good"), "Bo: Good", "vs", "Orc: Good"]);
    let (drawing, _) = drawn(figure(&table), 400.0);
    let written: String = drawing
        .labels
        .iter()
        .filter(|label| label.ink == first_ink(&table) && label.text != "Bo")
        .map(|label| label.text.as_str())
        .collect();
    assert_eq!(written.replace(' ', ""), NAME.replace(' ', ""));
}

#[test]
fn labels_never_overlap_or_leave_the_figure() {
    for preset in Preset::ALL {
        let mut table = random_gm::table(Rules::new(preset));
        let roller = &mut dice::roller(Some(preset as u64));
        (0..150).for_each(|_| drop(random_gm::play(&mut table, roller)));
        let encounter = table.encounter();
        let steps = table.encounter().steps().len();
        let points = (0..=steps).map(|moment| (moment, vec![0.9, 0.1, 0.0])).collect();
        let chances = Chances { points, turning_points: (1..=steps).take(5).collect() };
        let source =
            Source { encounter, timeline: &Timeline::of(encounter), chances: Some(&chances), audience: Audience::Gm };
        for (mode, is_live, width) in
            [(None, false, 900.0), (None, true, 300.0), (Some(Mode::Compare(source.usual_pair())), false, 500.0)]
        {
            let (drawing, layout) = drawn(Figure::new(&source, &View { mode, is_live, ..View::default() }), width);
            for (index, label) in drawing.labels.iter().enumerate() {
                let whole = egui::Rect::from_x_y_ranges(0.0..=width, 0.0..=layout.height);
                assert!(whole.contains_rect(label.rect.shrink(0.2)), "{label:?} in {}", preset.key());
                let other = drawing.labels[..index].iter().find(|other| other.rect.intersects(label.rect.shrink(0.2)));
                assert!(other.is_none(), "{label:?} lies on {other:?} in {}", preset.key());
            }
        }
    }
}
