//! Particular ways in which a secret could reach the players.

use super::{everything_shown, view};
use crate::encounter::{Encounter, Setup};
use crate::notation::goals::add_goal;
use crate::report::export::players_sheet_page;
use crate::report::players::{Pairing, PlayersSheet, PlayersView, Seat, Secrecy, Stage};
use crate::report::secret_names::SecretNames;
use crate::rules::{Preset, Rules};
use crate::sheet::rating::ladder;
use crate::testing::Table;

/// Each row of the window, as "Meg Good ↔ Orc".
fn rows(view: &PlayersView) -> Vec<String> {
    let Stage::Pairings(pairings) = &view.scene().stage else { panic!("it is not a fight") };
    let row = |pairing: &Pairing| {
        let name = |seat: &Option<Seat>| match seat {
            Some(seat) => format!("{} {}", seat.card.name, seat.card.rating).trim().to_owned(),
            None => "?".into(),
        };
        let [left, right] = pairing.seats.each_ref().map(|seats| seats.iter().map(name).collect::<Vec<_>>().join(", "));
        format!("{left} {} {right}", pairing.sign.unwrap_or_default()).trim().to_owned()
    };
    pairings.iter().map(row).collect()
}

#[test]
fn one_unseen_foe_on_two_heroes_looks_like_two_unseen_foes() {
    let seen = |foes: &[&str], entries: &str| {
        let mut table = Table::new("ride", &[&["Meg: Good", "Bran: Good", "Cyra: Good", "vs"], foes].concat());
        rows(&PlayersView::of(table.play(entries).encounter(), &Secrecy::default(), &[]))
    };
    assert_eq!(seen(&["Shade: Good, hidden"], "0 0; 0 0").len(), seen(&["2 Shade: Good, hidden"], "0 0; 0 0").len());
}

fn log(view: &PlayersView) -> Vec<String> {
    view.account().log.iter().flat_map(|(_, lines)| lines).map(|line| line.text()).collect()
}

/// A new table with the same set-up as `table`, after `change` has been made to it.
fn prepared(table: &Table, change: impl FnOnce(&mut Setup)) -> Table {
    let mut setup = Setup::clone(table.encounter().setup());
    change(&mut setup);
    Table::of(Encounter::new(setup).unwrap())
}

#[test]
fn one_who_is_hidden_has_no_row_until_their_dice_are_rolled() {
    let plain = Table::new("chain", &["Meg: 17", "vs", "Orc: 12"]);
    let lurking = Table::new("chain", &["Meg: 17", "vs", "Orc: 12", "Lurker: 5W, hidden until it acts"]);
    assert_eq!(view(lurking.encounter()), view(plain.encounter()));
    let mut ambush = Table::new("ride", &["Meg: Good", "vs", "Lurker: Good, hidden until it acts"]);
    assert_eq!(rows(&view(ambush.encounter())), ["Meg Good"]);
    assert_eq!(rows(&view(ambush.play("0 0").encounter())), ["Meg Good ↔ Lurker"]);
}

#[test]
fn the_players_side_is_theirs_wherever_it_is_listed() {
    let mut table = prepared(&Table::new("ride", &["Meg: Good", "vs", "Orc: Great"]), Setup::swap_sides);
    assert_eq!(rows(&view(table.encounter())), ["Orc ↔ Meg Good"]);
    let state = table.state().clone();
    let roll = table.state().bouts()[0].roll();
    let theirs: Vec<bool> = state.dice_for(roll).unwrap().iter().map(|die| state.is_players_die(die)).collect();
    assert_eq!(theirs, [false, true]);
    table = prepared(&Table::new("wagered", &["Meg: 15", "vs", "Orc: 15"]), Setup::swap_sides);
    table.play("set Meg bonus 4; set Orc bonus 4; wager Meg 15");
    assert!(table.enter("wager Orc 15").is_err());
}

#[test]
fn whoever_leaves_a_hidden_leader_is_hidden_and_no_follower_tells_a_true_name() {
    let mut table = Table::new("ride", &["Meg: Good", "vs", "Baron Vex: Good, known as Hooded figure, 1 follower"]);
    let shown = everything_shown(table.play("promote Baron").encounter());
    assert!(shown.contains("Hooded figure's follower") && !shown.contains("Vex"));
    table = Table::new(
        "ride",
        &["Meg: Good", "vs", "Orc: Good", "Baron Vex: Good, hidden, 1 follower", "3 Imp: Fair, as a group"],
    );
    let shown = everything_shown(table.play("promote Baron; edit Imp 1: hidden; split Imps").encounter());
    assert!(table.state().ids().skip(2).all(|id| table.state().sheet(id).hidden));
    assert!(["Vex", "'s follower", "Imp"].iter().all(|secret| !shown.contains(secret)), "{shown}");
}

#[test]
fn one_who_flees_before_arriving_is_never_named() {
    let mut table = Table::new("ride", &["Meg: Good", "vs", "Orc: Good", "Dragon: Superb, arrives round 3"]);
    assert!(!everything_shown(table.play("flee Foes").encounter()).contains("Dragon"));
    assert_eq!(log(&view(table.encounter())), ["Orc flees. Victory for Heroes."]);
}

#[test]
fn the_players_see_their_own_goal_and_not_what_would_make_the_foes_run() {
    let plain = ["Meg: 17", "Envoy: 12, vital", "vs", "Chief: 15", "2 Orc: 12"];
    let secret = ["Meg: 17", "Envoy: 12, vital", "vs", "Chief: 15, vital", "2 Orc: 12"];
    let with_goals = |cast: &[&str], goals: &[&str]| {
        let set = |setup: &mut Setup| goals.iter().for_each(|goal| add_goal(setup, goal).unwrap());
        prepared(&Table::new("chain", cast), set)
    };
    let mut table = with_goals(&secret, &["1 hold 3", "2 break at 2"]);
    assert_eq!(view(table.encounter()), view(with_goals(&plain, &["1 hold 3"]).encounter()));
    assert!(everything_shown(table.encounter()).contains("Envoy must live"));
    assert!(everything_shown(table.play("1 20").encounter()).contains("Chief falls, and the rest run"));
    let mut hidden = Table::new("chain", &["Meg: 17", "vs", "Orc: 12", "Puppeteer: 15, vital, hidden"]);
    assert!(!everything_shown(hidden.play("set Puppeteer out").encounter()).contains("Puppeteer"));
}

#[test]
fn a_title_has_the_false_name_or_is_left_out() {
    for (secrecy, title) in [
        ("known as Hooded figure", "Hooded figure the Unkillable"),
        ("hidden", "An encounter"),
        ("1 point", "Vex the Unkillable"),
    ] {
        let table = Table::new("ride", &["Meg: Good", "vs", "Orc: Good", &format!("Baron Vex: Good, {secrecy}")]);
        let view = view(prepared(&table, |setup| setup.title = "Vex the Unkillable".into()).encounter());
        assert_eq!(view.account().title, title);
        assert!(view.scene().heading.contains(title));
    }
}

#[test]
fn only_the_abilities_of_an_undisguised_hero_are_named() {
    let cast =
        ["Meg: Sword 17, Dodge 19", "Prince: Sword 17, Royalty 19, known as Groom", "vs", "Orc: Axe 12, Rage 19"];
    let mut table = Table::new("chain", &cast);
    table.play("augment Meg Dodge; augment Prince Royalty; augment Orc Rage");
    assert_eq!(
        log(&view(table.encounter())),
        ["Meg's Dodge lends +1.", "Groom gets +1 from an augment.", "Orc gets +1 from an augment."]
    );
    let page = players_sheet_page(
        &PlayersSheet::of(table.state().sheet(table.id("Prince")), &SecretNames::default()),
        &table.state().rules,
    );
    assert!(page.contains("<h1>Groom</h1>") && page.contains("Royalty") && !page.contains("Prince"));
}

#[test]
fn hidden_wounds_look_alike_however_bad_they_are() {
    let secrecy = Secrecy { hides_foes_wounds: true, shows_foes_ratings: true, ..Secrecy::default() };
    let [light, severe] = ["hurt", "very hurt"].map(|wound| {
        let mut table = Table::new("ride", &["Meg: Good", "vs", "Orc: Good"]);
        table.play(&format!("set Orc {wound}; set Meg hurt"));
        assert!(view(table.encounter()).account().story.outline.contains("Orc is"));
        PlayersView::of(table.encounter(), &secrecy, &[])
    });
    assert_eq!(light, severe);
    assert_eq!(light.account().story.outline, "Meg is Hurt.");
    for (preset, entries) in
        [("ride", "+2 0 cash"), ("chain", "3 19"), ("fudge", "+3 0"), ("scored", "3 19"), ("wagered", "3 19")]
    {
        let mut table = Table::new(preset, &["Meg: Good/15", "vs", "Orc: Good/15"]);
        let view = PlayersView::of(table.play(entries).encounter(), &secrecy, &[]);
        assert!(log(&view)[0].ends_with("Orc is wounded."), "{:?}", log(&view));
        assert_eq!(view.account().cast.rows[1].1.last().unwrap(), "standing");
        let series = view.account().series["series"].as_array().unwrap();
        assert!(series.iter().all(|one| one["name"] != "Orc" || !one["measure"].as_str().unwrap().contains("wound")));
    }
}

/// On the ladder only the gap between two ratings matters, so raising them all changes nothing that happens.
#[test]
fn no_export_depends_on_how_high_the_ratings_are() {
    for preset in Preset::ALL {
        let rules = Rules::new(preset);
        let [low, high] = [10, 11].map(|level: i16| {
            let foe = format!("Orc: {}/17/4d, follower Gus Fair/{}/2d", ladder(level), level + 7);
            let hero = format!("Meg: {}/17/4d", ladder(level + 1));
            let foes = ["vs", &foe];
            let cast: Vec<&str> =
                [hero.as_str()].into_iter().chain(foes.into_iter().filter(|_| *rules.sides().end() > 1)).collect();
            let mut table = Table::new(preset.key(), &cast);
            let entries = ["roll", "cash", "strike", "carry"].repeat(8);
            assert!(entries.into_iter().filter(|entry| table.enter(entry).is_ok()).count() > 0);
            view(table.encounter()).account().clone()
        });
        assert_eq!(low, high, "{preset:?}");
    }
}

#[test]
fn a_name_is_a_secret_beside_a_longer_one_and_a_lone_disguise_has_no_number() {
    let cast = ["Meg: Good", "vs", "Vex: Good, known as Stranger", "Vex cultist: Good", "Imp 3: Good, known as Child"];
    let shown = everything_shown(
        prepared(&Table::new("ride", &cast), |setup| setup.title = "Vex the Unkillable".into()).encounter(),
    );
    assert!(shown.contains("Stranger cultist") && !shown.contains("Vex") && !shown.contains("Child 3"));
}

#[test]
fn a_disguise_in_one_of_a_campaigns_encounters_holds_in_the_others() {
    use crate::store::campaign::{CampaignFolder, found};
    let folder = tempfile::tempdir().unwrap();
    for (title, foe) in [("Alley", "Baron Vex: Good, known as Hooded figure"), ("Vex's thugs", "Vex's hound: Good")] {
        let mut table = prepared(&Table::new("ride", &["Meg: Good", "vs", foe]), |setup| setup.title = title.into());
        let path = folder.path().join(format!("{}.ron", title.len()));
        crate::store::save(&path, table.play("0 0; end").encounter(), crate::store::disk::Overwrite::Never, None)
            .unwrap();
    }
    found(folder.path(), "Salt", Rules::default(), &[]).unwrap();
    let handout =
        crate::report::export::Handout::gather(&mut CampaignFolder::open(folder.path(), None).unwrap(), None).unwrap();
    let shown = format!("{:?}", handout.for_players(&Secrecy::default(), &[]));
    assert!(
        shown.contains("Meg faced Hooded figure") && shown.contains("Meg faced Hound") && !shown.contains("Vex"),
        "{shown}"
    );
}
