use std::sync::Arc;

use super::*;
use crate::encounter::{Input, Setup};
use crate::odds::{Monitor, OddsEngine, Query};
use crate::rules::Preset;
use crate::testing::Table;

/// Meg rides to +2 and cashes it, Bo scratches her, and she rides to +3 and puts him out.
fn duel() -> Table {
    let mut table = Table::new("ride raise=off", &["Meg: Cutlass Good", "vs", "Bo: Club Good"]);
    table.play("+2 0 ride; 0 0 cash; -4 0 cash; mod Meg +1 high ground; 0 -1 ride; 0 0 cash");
    table
}

fn analysed(encounter: &Encounter) -> Analysis {
    OddsEngine::default().analyse(encounter, &Query::quick(), &Monitor::default(), |_| ()).unwrap()
}

fn text(format: Format, encounter: &Encounter, analysis: Option<&Analysis>) -> String {
    String::from_utf8(render(format, encounter, analysis, &Style::default()).unwrap()).unwrap()
}

#[track_caller]
/// Asserts that `text` contains every one of `parts`.
fn has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in\n{text}");
    }
}

fn records(csv: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    reader.records().map(|record| record.unwrap().iter().map(String::from).collect()).collect()
}

#[test]
fn csv_has_a_row_for_each_exchange() {
    let rows = records(&text(Format::Csv, duel().encounter(), None));
    let brief: Vec<String> = rows.iter().map(|row| row[1..14].join(" ")).collect();
    assert_eq!(
        brief[1..],
        [
            "1 Meg Bo 1 1 2 0 Meg 2 ride  2 0",
            "2 Meg Bo 3 1 0 0 Meg 2 cash 2 0 0",
            "3 Meg Bo 1 -1 -4 0 Bo 2 cash 0 0 0",
            "4 Meg Bo 2 -1 0 -1 Meg 4 ride  3 0",
            "5 Meg Bo 5 -1 0 0 Meg 6 cash 3 0 0",
        ]
    );
    let mut chase = Table::new("chase", &["Ana: 4d", "vs", "Bo: 4d"]);
    let rows = records(&text(Format::Csv, chase.play("2 1").encounter(), None));
    assert_eq!(
        [rows[0][..7].join(" "), rows[2][..7].join(" ")],
        ["step round runner boons banes total gap", "1 1 Bo 1 0 1 2"]
    );
}

#[test]
fn the_json_has_every_fighters_series_and_each_sides_chance() {
    let table = duel();
    let json: serde_json::Value =
        serde_json::from_str(&text(Format::Json, table.encounter(), Some(&analysed(table.encounter())))).unwrap();
    let points = |name: &str, measure: &str| {
        let series =
            json["series"].as_array().unwrap().iter().find(|one| one["name"] == name && one["measure"] == measure);
        let points = series.unwrap()["points"].as_array().unwrap().iter();
        points.map(|point| format!("{}/{}={}", point["step"], point["round"], point["value"])).collect::<Vec<_>>()
    };
    assert_eq!(points("Meg", "bonus"), ["0/1=0", "2/1=2", "4/2=0", "9/4=3", "11/5=0"]);
    assert_eq!(points("Bo", "worst_wound"), ["0/1=0", "4/2=3", "11/5=4"]);
    let chances = points("Heroes", "win_chance");
    assert_eq!((chances.len(), &*chances[0], &*chances[11]), (12, "0/1=0.5", "11/5=1"));
}

#[test]
fn the_graphs_have_the_gms_colours_and_the_name_of_the_house_rules() {
    let mut setup = Setup::clone(duel().encounter().setup());
    Arc::make_mut(&mut setup.cast[0].sheet).colour = Some([0x50, 0, 0x70]);
    let house = HouseRules { name: "Thursday rules".into(), rules: (*setup.rules).clone() };
    let style = Style { house_rules: vec![house], ..Style::default() };
    let mut table = Table::of(Encounter::new(setup).unwrap());
    table.play("+2 0 ride; 0 0 cash");
    for format in [Format::Svg, Format::Html] {
        let page = String::from_utf8(render(format, table.encounter(), None, &style).unwrap()).unwrap();
        has(&page, &["Thursday rules · ", "stroke=\"#500070\"", ">risks Very Hurt<", ">Very Hurt<"]);
    }
}

#[test]
fn the_png_has_the_lines_and_the_words() {
    let picture = resvg::tiny_skia::Pixmap::decode_png(
        &render(Format::Png, duel().encounter(), None, &Style::default()).unwrap(),
    )
    .unwrap();
    let count = |pixels: &[u8], colour: [u8; 3]| pixels.chunks(4).filter(|pixel| pixel[..3] == colour).count();
    // The title is in the top 90 rows of pixels, and each pixel has 4 bytes. The colours are those of the light theme's
    // text and of its first two sides.
    let title = &picture.data()[..picture.width() as usize * 4 * 90];
    assert!(count(title, [0x21, 0x22, 0x2a]) > 500);
    assert!(count(picture.data(), [0x0a, 0x62, 0xa3]) > 2000 && count(picture.data(), [0xac, 0x3e, 0x0c]) > 2000);
}

#[test]
fn the_story_points_at_its_steps() {
    let table = duel();
    let encounter = table.encounter();
    let analysis = analysed(table.encounter());
    let story = Account::for_gm(encounter, Some(&analysis), &[]).story;
    assert_eq!(story.headline, "Heroes won in 5 rounds");
    has(&story.outline, &["Meg took 3 Scratches. Bo is out.", "the chance for Heroes was 50%"]);
    let first = &story.turning_points[0];
    assert_eq!((first.line.text().as_str(), first.round.as_str()), ("Meg beats Bo by 2 and rides: +2.", "Round 1"));
    has(&first.swing, &["50% → "]);
    has(&story.luck[0].text, &["Average luck (−0.4 a roll)"]);
    let ledger = story.ledger.unwrap();
    assert_eq!((ledger.title.as_str(), ledger.parts.iter().map(|part| part.1).sum()), ("From 50% to the win", 50));
    let stale = Account::for_gm(&encounter.cut(2), Some(&analysis), &[]).story;
    assert!(stale.turning_points.is_empty() && stale.costly_choices.is_empty());
}

#[test]
fn a_costly_choice_names_the_better_one() {
    let mut table = Table::new("ride raise=off", &["Meg: Good", "vs", "Bo: Good"]);
    table.play("+4 0 ride; 0 0 ride");
    let story = Account::for_gm(table.encounter(), Some(&analysed(table.encounter())), &[]).story;
    assert_eq!(story.costly_choices[0].step, Some(3));
    has(&story.costly_choices[0].text, &["Meg rode; cashing in was better by"]);
}

#[test]
fn pages_have_the_cast_the_figures_and_the_log() {
    let table = duel();
    let encounter = table.encounter();
    let analysis = analysed(table.encounter());
    let markdown = text(Format::Markdown, encounter, Some(&analysis));
    has(
        &markdown,
        &[
            "| Meg | Heroes | Cutlass Good | 3 Scratches |",
            "| Meg | 4 | 1 | 0 | 2 | 1 |",
            "## Turning points",
            "### Round 5\n\n- Meg",
        ],
    );
    let html = text(Format::Html, encounter, Some(&analysis));
    has(
        &html,
        &[
            "<td>Cutlass Good</td>",
            "<a href=\"#step1\">1 · Round 1</a>",
            "<p id=\"step1\">",
            "<strong>Victory for Heroes.</strong>",
        ],
    );
    assert_eq!((html.matches("<svg").count(), html.matches("src=").count(), html.matches("url(").count()), (1, 0, 0));
    has(&html, &["Meg left Bo Very Hurt."]);
}

#[test]
fn a_prepared_encounter_is_a_sheet_for_paper() {
    let table = Table::new("ride", &["Meg: Great, 2 followers", "vs", "3 Imp: Poor, minion, arrives round 3"]);
    let html = text(Format::Html, table.encounter(), None);
    has(
        &html,
        &[
            "Scratch <i></i><i></i><i></i><",
            "Followers <i></i><i></i><",
            "Imp 1–3",
            "arrives in round 3",
            "<th>Superb</th>",
        ],
    );
    assert_eq!(html.matches("class=\"away\"").count(), 6);
}

#[test]
fn every_preset_exports_at_every_stage() {
    for preset in Preset::ALL {
        let [hero, foe] = ["Meg", "Bo"].map(|name| format!("{name}: Wit Good/17/4d"));
        let cast = [hero.as_str(), "vs", foe.as_str()];
        let allows_foes = *crate::rules::Rules::new(preset).sides().end() > 1;
        let mut table = Table::new(preset.key(), if allows_foes { &cast[..] } else { &cast[..1] });
        let unready = Encounter::new(Setup::new(crate::rules::Rules::new(preset))).unwrap();
        let prepared = table.encounter().clone();
        for entry in ["roll", "cash", "strike", "carry"].repeat(8) {
            let _ = table.enter(entry);
        }
        for encounter in [&unready, &prepared, table.encounter()] {
            let [_, _, csv, svg] =
                [Format::Html, Format::Markdown, Format::Csv, Format::Svg].map(|format| text(format, encounter, None));
            assert_eq!(records(&csv).len() > 1, encounter.has_begun());
            assert!(!svg.contains("NaN") && resvg::usvg::roxmltree::Document::parse(&svg).is_ok());
        }
    }
}

#[test]
fn users_text_stays_text() {
    const NAME: &str = "=1+1|<script>*a*[b](c)&;@d\u{202e}\u{ffff}";
    let mut setup = Setup::clone(duel().encounter().setup());
    setup.title = NAME.into();
    setup.sides[0] = NAME.into();
    setup.notes = format!("    # {NAME}\n1. \u{1b}[31m\n- www.example.org http://example.org\n---");
    let sheet = Arc::make_mut(&mut setup.cast[0].sheet);
    sheet.name = NAME.into();
    sheet.abilities[0].name = NAME.into();
    sheet.notes = setup.notes.clone();
    let prepared = Encounter::new(setup).unwrap();
    let mut table = Table::of(prepared.clone());
    table.play("+2 0 cash; note <script>\u{7} `x`");
    assert!(matches!(table.encounter().steps()[2].input, Input::Note(_)));
    let played = |format| text(format, table.encounter(), None);
    let [html, markdown, csv, svg] = [Format::Html, Format::Markdown, Format::Csv, Format::Svg].map(played);
    let paper = text(Format::Html, &prepared, None);
    for page in [&html, &paper, &markdown, &svg] {
        assert!(!page.contains("<script") && page.contains("&lt;script&gt;"));
    }
    for output in [&html, &paper, &markdown, &svg, &csv] {
        assert!(
            !output.contains(|mark: char| (mark.is_control() && mark != '\n') || "\u{202e}\u{ffff}".contains(mark))
        );
    }
    resvg::usvg::roxmltree::Document::parse(&svg).unwrap();
    let name = r"\=1+1\|&lt;script&gt;\*a\*\[b\](c)&amp;;\@d";
    has(
        &markdown,
        &[&format!("| {name} | {name} |"), "\n\\# ", "\n1\\. ", r"\- www\.example.org http\://", "\n\\---", r"\`x\`"],
    );
    assert_eq!(records(&csv)[1][2], "'=1+1|<script>*a*[b](c)&;'@d");
    assert!(records(&csv).concat().iter().all(|cell| !cell.starts_with(['=', '@'])));
}

#[test]
fn a_printed_sheet_has_the_wound_boxes_of_its_rules() {
    for (preset, rows) in [("ride", [true, false]), ("chain", [false, true]), ("race", [false, false])] {
        let rules = crate::rules::Rules::new(preset.parse().unwrap());
        let page = super::sheet_page(&crate::sheet::Sheet::plain("Meg", rules.scale()), &rules);
        assert_eq!(["Scratch <i>", "Injured <i>"].map(|row| page.contains(row)), rows, "{preset}");
    }
}
