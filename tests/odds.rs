//! `riposte odds`, as a script or a GM at a terminal uses it.
#![cfg(test)]

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

const GREAT_AND_GOOD: [&str; 3] = ["A: Fight Great", "vs", "B: Fight Good"];
const BRAWL: [&str; 4] = ["Meg: Great", "Bran: Good", "vs", "3 Imp: Fair"];

/// An encounter in a folder of its own.
struct Saved(TempDir);

impl Saved {
    /// `rules` is a preset and its options, as in `ride risk=Poor`.
    fn new(rules: &str, cast: &[&str]) -> Self {
        let saved = Self(TempDir::new().unwrap());
        let flags = ["--rules"].into_iter().chain(std::iter::repeat("--set"));
        let rules = flags.zip(rules.split_whitespace()).flat_map(|(flag, word)| [flag, word]);
        saved.command("new").args(rules).args(cast).assert().success();
        saved
    }

    fn command(&self, name: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_riposte"));
        command.current_dir(self.0.path()).env("RIPOSTE_HOME", self.0.path()).args([name, "fight.ron"]);
        command
    }

    fn play(&self, entries: &str) -> &Self {
        self.command("play").write_stdin(entries).assert().success();
        self
    }

    fn text(&self, flags: &str) -> String {
        let run = self.command("odds").args(flags.split_whitespace()).assert().success().stderr("");
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    }

    fn json(&self, flags: &str) -> Value {
        serde_json::from_str(&self.text(&format!("--json {flags}"))).unwrap()
    }

    #[track_caller]
    fn refuses(&self, flags: &str, cause: &str) {
        let run = self.command("odds").args(flags.split_whitespace()).assert().failure().stdout("");
        let said = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(said.contains(cause), "{said}");
    }
}

/// Makes a test of each line, which gives the rules, the cast and the tactics, and then the first side's win chance and
/// the mean number of rounds. The figures are from a separate model of the rules. The chance is accurate to 1e-6 and
/// the rounds to 1e-3, though with the tactics `best` or `steady`, nearly equal choices may move the rounds by 0.01.
macro_rules! known_odds {
    ($($name:ident: $rules:literal, $cast:expr, $tactics:literal => $win:literal, $rounds:literal;)*) => {$(
        #[test]
        fn $name() {
            let odds = Saved::new($rules, &$cast).json(concat!("--tactics ", $tactics));
            let (win, rounds) = (odds["win"][0].as_f64().unwrap(), odds["mean_rounds"].as_f64().unwrap());
            assert_eq!((odds["method"].as_str(), odds["undecided"].as_f64()), (Some("exact"), Some(0.0)));
            assert!((win - $win).abs() < 1e-6, "{win}");
            let tolerance = if matches!($tactics, "best" | "steady") { 0.01 } else { 1e-3 };
            assert!((rounds - $rounds).abs() < tolerance, "{rounds}");
        }
    )*};
}

known_odds! {
    ride_cashing_at_three: "ride risk=Poor", GREAT_AND_GOOD, "cash-at:3" => 0.9292135, 12.4124;
    ride_at_poor: "ride risk=Poor raise=off", GREAT_AND_GOOD, "best" => 0.9225302, 11.3463;
    ride_at_fair: "ride risk=Fair raise=off", GREAT_AND_GOOD, "best" => 0.8332967, 5.1014;
    classic_cashing_at_five: "ride-classic risk=Poor", GREAT_AND_GOOD, "cash-at:5" => 0.9123102, 16.5318;
    ride_with_traits: "ride risk=Fair raise=off",
        ["A: Fight Great, 2 followers, edge 1", "vs", "B: Fight Great, armour 1, regenerates Fair"],
        "best" => 0.8740683, 5.2618;
    pools_striking_at_two: "pools risk=Poor", GREAT_AND_GOOD, "strike-at:2" => 0.9444654, 16.1285;
    ordeal: "ordeal risk=Fair", ["A: Fight Great, 3 boxes", "vs", "B: Fight Good, 4 boxes"],
        "cash-at:1" => 0.8914181, 13.7983;
    chain: "chain", ["A: Fight 17", "vs", "B: Fight 14"], "best" => 0.6653305, 6.1113;
    chain_with_edge_and_armour: "chain", ["A: Fight 10W, edge 3", "vs", "B: Fight 12W, edge 5, armour 10"],
        "best" => 0.1690477, 5.6536;
    chain_with_followers_and_regeneration: "chain",
        ["A: Fight 10W, 2 followers, edge 3, armour 3", "vs", "B: Fight 15W, edge 5, armour 4, regenerates 20"],
        "best" => 0.2834351, 10.5048;
    chase: "chase gap=3 margin=6", ["A: Run 4d", "vs", "B: Run 3d"], "best" => 0.7485791, 9.7270;
    one_stage: "stages stages=1 shortfall=carry", ["A: Try 3d"], "best" => 0.4212963, 1.0000;
    ride_raising_at_fair: "ride risk=Fair", GREAT_AND_GOOD, "best" => 0.8322500, 4.9459;
    ride_raising_at_poor: "ride risk=Poor", GREAT_AND_GOOD, "best" => 0.8871158, 8.8155;
    pools_pushing_at_fair: "pools risk=Fair", GREAT_AND_GOOD, "best" => 0.7906436, 3.9271;
    fudge_without_stances: "fudge stances=off", GREAT_AND_GOOD, "best" => 0.8840759, 6.6723;
    fudge_with_stances: "fudge", GREAT_AND_GOOD, "best" => 0.7784589, 2.7142;
    fudge_with_factors_and_a_shield: "fudge",
        ["A: Fight Great, odf 5, ddf 3", "vs", "B: Fight Good, shield 1, odf 5, ddf 2"], "best" => 0.5298921, 1.4145;
    scored_without_stances: "scored stances=off", ["A: Fight 17", "vs", "B: Fight 14"], "best" => 0.7657062, 5.0867;
    scored_with_stances: "scored", ["A: Fight 10W", "vs", "B: Fight 5W"], "best" => 0.8475479, 4.4514;
    wagered_casually: "wagered", ["A: Fight 17", "vs", "B: Fight 14"], "casual" => 0.8777120, 5.0613;
    wagered_with_traits: "wagered", ["A: Fight 15, 1 follower, edge 2", "vs", "B: Fight 18, armour 1"],
        "casual" => 0.4083901, 8.3219;
    wagered_sharply: "wagered", ["A: Fight 10", "vs", "B: Fight 10"], "best" => 0.5788728, 2.2505;
    fudge_two_on_an_ogre_casually: "fudge",
        ["2 Hero: Fight Good", "vs", "Ogre: Fight Superb, odf 3, ddf 1"],
        "casual" => 0.0468046, 5.6921;
    fudge_one_on_two_with_points_casually: "fudge",
        [
            "Ulf: Fight Great, odf 3, ddf 1, shield 1, 2 points",
            "vs",
            "Boss: Fight Good, odf 3, ddf 1",
            "Runt: Fight Fair, edge 1, minion",
        ],
        "casual" => 0.7943044, 5.1290;
    fudge_two_on_a_regenerator: "fudge stances=off",
        [
            "Meg: Fight Good, edge 2, 2 points",
            "Bran: Fight Fair, edge 1",
            "vs",
            "Troll: Fight Great, edge 3, armour 1, regenerates Fair",
        ],
        "steady" => 0.3422611, 7.3978;
    fudge_two_on_an_ogre: "fudge",
        ["2 Hero: Fight Good, odf 2", "vs", "Ogre: Fight Superb, odf 3, ddf 1"],
        "steady" => 0.3615692, 3.0678;
    fudge_one_on_two: "fudge",
        [
            "Ulf: Fight Superb, odf 3, ddf 1, 1 point",
            "vs",
            "Boss: Fight Good, odf 2, shield 1",
            "Runt: Fight Fair, odf 1, minion",
        ],
        "steady" => 0.6316095, 4.2025;
    fudge_followers_on_a_regenerator: "fudge",
        [
            "Meg: Fight Good, odf 2, 3 followers",
            "vs",
            "Troll: Fight Great, odf 3, ddf 1, 1 point, regenerates Mediocre",
        ],
        "best" => 0.5634641, 2.0921;
    fudge_one_on_a_regenerator_and_a_wolf: "fudge",
        [
            "Meg: Fight Great, odf 3, 2 followers",
            "vs",
            "Troll: Fight Good, odf 2, regenerates Fair",
            "Wolf: Fight Fair, odf 1",
        ],
        "casual" => 0.8021662, 6.3166;
    scored_points_on_a_regenerator: "scored",
        ["Asta: Fight 15, 1 follower, 2 points", "vs", "Troll: Fight 17, armour 2, regenerates 12"],
        "best" => 0.1806584, 22.0247;
    wagered_two_on_one_casually: "wagered",
        ["Asta: Fight 12", "Bran: Fight 9", "vs", "Troll: Fight 14"],
        "casual" => 0.4193773, 4.5061;
    wagered_one_on_two_casually: "wagered",
        [
            "Asta: Fight 13, 1 follower, edge 1, 2 points",
            "vs",
            "Orc: Fight 13, edge 2, armour 1",
            "Imp: Fight 9, minion",
        ],
        "casual" => 0.8600564, 5.5765;
    wagered_one_on_two: "wagered",
        ["Asta: Fight 14, edge 1", "vs", "Orc: Fight 10, armour 1", "Imp: Fight 8, minion"],
        "steady" => 0.8218757, 2.4342;
    wagered_with_points: "wagered",
        ["Asta: Fight 9, 2 points", "vs", "Orc: Fight 10, 1 follower, edge 1"],
        "best" => 0.7200466, 2.4028;
}

/// The figures are from the separate solver that produced `tactics.tsv`.
#[test]
fn those_who_gang_up_in_a_scored_sequence_share_its_risks() {
    let two_on_one = ["Asta: Fight 15", "Bran: Fight 12", "vs", "Troll: Fight 2W"];
    let equals = ["2 Hero: Fight 15", "vs", "Troll: Fight 15"];
    let with_points = ["Asta: Fight 18, 1 follower, 2 points", "vs", "Troll: Fight 15", "Imp: Fight 8, minion"];
    for (rules, cast, win) in [
        ("scored numbers=0", &equals[..], 0.5),
        ("scored", &equals, 0.9211810),
        ("scored", &two_on_one, 0.1523257),
        ("scored", &with_points, 0.9851633),
    ] {
        let odds = Saved::new(rules, cast).json("--tactics casual");
        assert!((odds["win"][0].as_f64().unwrap() - win).abs() < 1e-6, "{cast:?}: {odds}");
    }
}

/// `tactics.tsv` has fights with goals, roles and healers, and the first side's chance by a separate solver.
#[test]
fn fights_with_goals_and_roles_come_out_as_a_separate_solver_has_them() {
    let mut checked = 0;
    for line in include_str!("tactics.tsv").lines().skip(1) {
        let [win, tactics, rules, cast @ ..] = &line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let as_arguments = |&cell| str::strip_prefix(cell, "goal ").map_or(vec![cell], |goal| vec!["--goal", goal]);
        let odds = Saved::new(rules, &cast.iter().flat_map(as_arguments).collect::<Vec<_>>())
            .json(&format!("--tactics {tactics}"));
        let error = (odds["win"][0].as_f64().unwrap() - win.parse::<f64>().unwrap()).abs();
        // A simulated figure of 20,000 runs has a standard error of at most 0.0035.
        assert!(error < if odds["method"] == "exact" { 1e-4 } else { 0.011 }, "{line}: {odds}");
        let ways: f64 = odds["ways"][0].as_object().unwrap().values().map(|way| way.as_f64().unwrap()).sum();
        assert!((ways - odds["win"][0].as_f64().unwrap()).abs() < 1e-6, "{line}: {odds}");
        checked += 1;
    }
    assert!(checked >= 42);
}

#[test]
fn a_simulation_depends_on_the_seed_and_not_on_the_threads() {
    let saved = Saved::new("ride", &BRAWL);
    let run = |flags: &str| saved.json(&format!("--tactics casual --simulate 3000 {flags}"));
    let alone = run("--seed 7 --threads 1");
    assert_eq!((&alone["method"], &alone["runs"]), (&"simulated".into(), &3000.into()));
    assert_eq!(alone, run("--seed 7 --threads 2"));
    assert_eq!(alone, run("--seed 7 --threads 5"));
    assert_ne!(alone["rounds"], run("--seed 8 --threads 1")["rounds"]);
}

#[test]
fn the_words_name_the_method_the_tactics_and_the_best_choice() {
    let duel = Saved::new("ride raise=off", &GREAT_AND_GOOD);
    let opening = duel.text("");
    for words in ["Exact; good play.", "Heroes   83.3%", "about 5.1 rounds", "A: out 17%"] {
        assert!(opening.contains(words), "{opening}");
    }
    assert!(duel.text("--tactics cash-at:2,best").contains("Heroes: cash at +2; Foes: good play"));
    let choosing = duel.play("+2 0 ride\n+1 0").text("");
    assert!(choosing.contains("A can choose:") && choosing.contains("cash (best)"), "{choosing}");
    let brawl = Saved::new("ride", &BRAWL).text("--tactics casual --simulate 1200");
    assert!(brawl.contains("1,200 simulated runs; casual play") && brawl.contains("95% sure"), "{brawl}");
}

#[test]
fn a_plan_is_printed_at_the_start_of_a_round() {
    let saved = Saved::new("scored", &["Asta: Spear 15", "Bran: Axe 12", "vs", "Troll: Maul 18"]);
    assert_eq!(saved.json("")["plans"], serde_json::json!([]));
    let saved = Saved::new("chain", &["Meg: 5W", "vs", "Brute: 5W", "Witch: 10, vital"]);
    assert!(saved.text("--tactics best,casual").contains("The best plan for Heroes: Meg on Witch: "));
    assert_eq!(saved.json("--tactics best,casual")["plans"][0]["actions"][0]["attacks"], "Witch");
}

#[test]
fn suggested_foes_are_cast_lines_that_give_the_odds_that_were_said() {
    let party = ["Meg: 5W, keeps target", "Bran: 19, edge 3, keeps target", "vs"];
    let saved = Saved::new("chain", &[&party[..], &["Old foe: 5"]].concat());
    let run = saved.command("suggest").args(["--danger", "Hard", "--tag", "#Undead", "--json"]).assert().success();
    let offers: Vec<Value> = serde_json::from_slice(&run.get_output().stdout).unwrap();
    assert_eq!(offers.len(), 3);
    for offer in &offers {
        let words = |key: &str| offer[key].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
        let goals = words("goals").flat_map(|goal| ["--goal", goal]);
        let cast: Vec<&str> = goals.chain(party).chain(words("cast")).collect();
        let odds = Saved::new("chain", &cast).json("--tactics casual --simulate 4000");
        let win = odds["win"][0].as_f64().unwrap();
        assert!((win - offer["win_casual"].as_f64().unwrap()).abs() < 0.04, "{offer}: {win}");
        assert!((win - 0.7).abs() < 0.07, "{offer}: {win}");
    }
    let refused = saved.command("suggest").args(["--danger", "easy", "--tag", "teapot"]).assert().failure();
    assert!(String::from_utf8_lossy(&refused.get_output().stderr).contains("no creature"));
}

#[test]
fn an_ended_fight_is_certain() {
    let odds = Saved::new("ride", &GREAT_AND_GOOD).play("yield A").json("");
    assert_eq!((&odds["win"], &odds["mean_rounds"]), (&vec![0.0, 1.0].into(), &0.0.into()));
}

#[test]
fn a_fight_that_cannot_end_is_undecided() {
    let saved = Saved::new("ride raise=off", &["A: Good, armour 20", "vs", "B: Good, armour 20"]);
    for flags in ["", "--simulate 20"] {
        let odds = saved.json(flags);
        assert_eq!((&odds["win"], &odds["undecided"]), (&vec![0.0, 0.0].into(), &1.0.into()));
        assert!(saved.text(flags).contains("This will not end by the dice."));
    }
}

#[test]
fn bad_flags_are_refused_with_the_cause() {
    let saved = Saved::new("ride", &GREAT_AND_GOOD);
    saved.refuses("--tactics bold", "best, steady, casual, cash-at:N or strike-at:N");
    saved.refuses("--tactics cash-at:500", "from 0 to 99");
    saved.refuses("--tactics strike-at:2", "use best, steady or casual, or cash-at:N");
    saved.refuses("--tactics best,best,best", "not 3 for 2 sides");
    saved.refuses("--simulate 0", "--simulate");
    saved.refuses("--threads 0", "--threads");
}
