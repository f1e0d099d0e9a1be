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

/// The values of one of a row's series. In a lane, series 0 is the bonus and series 1 is the risk.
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
fn heroes_and_named_foes_have_lanes_and_copies_fold_into_one() {
    let table = ambush();
    let folded = figure(&table);
    assert_eq!(titles(&folded), ["Meg", "Bran", "Imps", "Troll", "Spy"]);
    assert_eq!(folded.rows[2].note, "2 of 3 standing");
    assert_eq!((pins(&folded.rows[0]), pins(&folded.rows[4])), (vec!["loses Hal"], vec!["arrives"]));
    let opened = figure_for(&table, &View { opened: [Id(2)].into(), ..View::default() }, Audience::Gm);
    assert_eq!(titles(&opened)[2..6], ["Imps", "Imp 1", "Imp 2", "Imp 3"]);
    assert_eq!(opened.rows[4].pins[0].symbol, Symbol::Mark(MarkKind::Exit));
    assert_eq!(titles(&figure_for(&table, &View::default(), Audience::Players)), ["Meg", "Bran", "Imps", "Troll"]);
}

#[test]
fn a_groups_lane_has_its_highest_bonus_and_its_worst_risk() {
    let mut table = Table::new("ride risk=Fair", &["Meg: Good", "Bran: Good", "vs", "2 Imp: Fair"]);
    table.play("set Imp 1 bonus 1; set Imp 2 bonus 3; set Bran bonus 2; flee Imp 2");
    let imps = &figure(&table).rows[2];
    assert_eq!(values(imps, 0), [0.0, 1.0, 3.0, 1.0].map(Some));
    assert_eq!(values(imps, 1), [0.0, 2.0, 0.0].map(Some));
    assert_eq!((imps.note.as_str(), imps.present.large.as_str()), ("1 of 2 standing", "+1"));
}

#[test]
fn risk_is_told_by_what_a_hit_would_really_do() {
    for (foe, bonus, harm) in
        [("Good", 0, "Hurt"), ("Good", 1, "Very Hurt"), ("Good", 2, "Out"), ("Good, minion", 0, "Out")]
    {
        let mut table = Table::duel("ride risk=Good", "Good", foe);
        table.play(&format!("set Meg bonus {bonus}"));
        let lane = figure(&table).rows.remove(1);
        let risk = &lane.series[1];
        assert_eq!(risk.label(risk.values().last().unwrap()), format!("risks {harm}"));
        assert_eq!(lane.present.small, format!("if hit: {harm}"));
        table.play("+2 0 cash");
        assert_eq!(if table.state().is_over() { "Out".into() } else { figure(&table).rows.remove(1).note }, harm);
    }
}

#[test]
fn the_win_chance_has_a_point_for_each_finished_exchange_and_is_blank_where_it_is_unknown() {
    let mut table = Table::duel("ride", "Good", "Good");
    table.play("+2 0 ride; 0 0 ride; 0 +2; 0 +2");
    let known = [(0, 0.5), (1, 0.9), (2, 0.7), (6, 0.4)];
    let chances =
        Chances { points: known.map(|(steps, win)| (steps, vec![win, 1.0 - win])).into(), ..Chances::default() };
    let encounter = table.encounter();
    let source =
        Source { encounter, timeline: &Timeline::of(encounter), chances: Some(&chances), audience: Audience::Gm };
    assert_eq!(values(&Figure::new(&source, &View::default()).rows[0], 0), [Some(0.5), Some(0.7), None, Some(0.4)]);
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
fn every_kind_of_contest_has_lanes_that_end_in_their_present_values() {
    let present = |rules, cast: &[&str], entries| {
        let rows = figure(Table::new(rules, cast).play(entries)).rows;
        rows.into_iter()
            .map(|row| format!("{}: {} {}", row.title, row.present.large, row.present.small).trim().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(present("chase", &["A: 4d", "vs", "B: 4d"], "0 1"), ["A:", "B: 4"]);
    assert_eq!(present("wagered", &["A: 14", "vs", "B: 12"], "5 5"), ["A: 12 3 at stake", "B: 10 3 at stake"]);
    assert_eq!(present("coins", &["A: Sword", "Ally: Sing", "vs", "B: Club"], "H H").len(), 2);
    assert!(present("chain", &["A: 17, 1 follower", "vs", "B: 17"], "5 5")[0].starts_with("A: +3 "));
    assert!(present("chain", &["A: 17", "vs", "B: 17"], "5 5")[0].ends_with("% risk of a wound"));
}

#[test]
fn a_value_holds_until_the_step_that_changes_it() {
    let mut table = Table::duel("ride", "Fair", "Fair");
    table.play("0 0; 0 0; 0 0; set Meg bonus 2");
    let (drawing, layout) = drawn(figure(&table), 800.0);
    let [bonus] = megs_bonuses(&drawing, &table)[..] else { panic!("{drawing:?}") };
    assert!((3.0..4.0).contains(&layout.round_at(bonus.left())));
}

/// The rectangles in which the first fighter's bonus is drawn.
fn megs_bonuses(drawing: &Drawing, table: &Table) -> Vec<egui::Rect> {
    let rectangles = |shape: &Shape| match shape {
        Shape::Areas(rects, ink, _) if *ink == first_ink(table) => rects.clone(),
        _ => Vec::new(),
    };
    drawing.shapes.iter().flat_map(rectangles).collect()
}

#[test]
fn a_long_fight_keeps_its_peak() {
    let mut table = Table::duel("ride", "Fair", "Fair");
    let wobble = ["set Meg bonus 1; 0 +1; set Meg bonus 0; 0 0"; 150].join(";");
    table.play(&format!("{wobble}; set Meg bonus 9; {wobble}"));
    let (drawing, layout) = drawn(figure(&table), 300.0);
    let bonuses = megs_bonuses(&drawing, &table);
    let highest = bonuses.iter().map(|rect| rect.top()).fold(f32::MAX, f32::min);
    assert!(bonuses.len() < 300 && highest < layout.rows[0].min + 0.2 * layout.rows[0].span());
}

#[test]
fn long_names_are_wrapped_and_not_cut() {
    const NAME: &str = "Þórdís Eiríksdóttir the Twice-Drowned of Hvalfjörðurströnd";
    let table = Table::new("ride", &[&format!("{NAME}: Good"), "Bo: Good", "vs", "Orc: Good"]);
    let (drawing, _) = drawn(figure(&table), 400.0);
    let written: String = drawing
        .labels
        .iter()
        .filter(|label| label.ink == first_ink(&table) && label.text != "Bo" && label.rect.left() == 0.0)
        .map(|label| label.text.as_str())
        .collect();
    assert_eq!(written.replace(' ', ""), NAME.replace(' ', ""));
}

#[test]
fn labels_never_overlap_or_leave_the_figure() {
    for preset in Preset::ALL {
        let mut table = random_gm::table(Rules::new(preset));
        let roller = &mut dice::roller(Some(preset as u64));
        for _ in 0..150 {
            random_gm::play(&mut table, roller);
        }
        let encounter = table.encounter();
        let steps = table.encounter().steps().len();
        let points = (0..=steps).map(|moment| (moment, vec![0.9, 0.1, 0.0])).collect();
        let chances = Chances {
            points,
            turning_points: (1..=steps).take(5).collect(),
            costly_choices: vec![(2, "missed: all on Troll".into()), (3, "missed: Meg cashing in".into())],
            steps_skipped: 0,
        };
        let source =
            Source { encounter, timeline: &Timeline::of(encounter), chances: Some(&chances), audience: Audience::Gm };
        for (is_live, width) in [(false, 900.0), (true, 300.0), (true, 560.0)] {
            let (drawing, layout) = drawn(Figure::new(&source, &View { is_live, ..View::default() }), width);
            for (index, label) in drawing.labels.iter().enumerate() {
                let whole = egui::Rect::from_x_y_ranges(0.0..=width, 0.0..=layout.height);
                assert!(whole.contains_rect(label.rect.shrink(0.2)), "{label:?} in {}", preset.key());
                let other = drawing.labels[..index].iter().find(|other| other.rect.intersects(label.rect.shrink(0.2)));
                assert!(other.is_none(), "{label:?} lies on {other:?} in {}", preset.key());
            }
        }
    }
}
