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

/// The figures are from a separate model of the rules: the chance is good to 1e-6 and the rounds to 1e-3, though
/// under `best` near-ties may move them by 0.01.
macro_rules! known_odds {
    ($($name:ident: $rules:literal, $cast:expr, $tactics:literal => $win:literal, $rounds:literal;)*) => {$(
        #[test]
        fn $name() {
            let odds = Saved::new($rules, &$cast).json(concat!("--tactics ", $tactics));
            let (win, rounds) = (odds["win"][0].as_f64().unwrap(), odds["mean_rounds"].as_f64().unwrap());
            assert_eq!((odds["method"].as_str(), odds["undecided"].as_f64()), (Some("exact"), Some(0.0)));
            assert!((win - $win).abs() < 1e-6, "{win}");
            assert!((rounds - $rounds).abs() < if $tactics == "best" { 0.01 } else { 1e-3 }, "{rounds}");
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
    for words in ["Exact; sharp play.", "Heroes   83.3%", "about 5.1 rounds", "A: out 17%"] {
        assert!(opening.contains(words), "{opening}");
    }
    assert!(duel.text("--tactics cash-at:2,best").contains("Heroes: cash at +2; Foes: sharp play"));
    let choosing = duel.play("+2 0 ride\n+1 0").text("");
    assert!(choosing.contains("A can choose:") && choosing.contains("cash (best)"), "{choosing}");
    let brawl = Saved::new("ride", &BRAWL).text("--tactics casual --simulate 1200");
    assert!(brawl.contains("1,200 simulated runs; casual play") && brawl.contains("95% sure"), "{brawl}");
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
    saved.refuses("--tactics bold", "best, casual, cash-at:N or strike-at:N");
    saved.refuses("--tactics cash-at:500", "from 0 to 99");
    saved.refuses("--tactics strike-at:2", "use best or casual, or cash-at:N");
    saved.refuses("--tactics best,best,best", "not 3 for 2 sides");
    saved.refuses("--simulate 0", "--simulate");
    saved.refuses("--threads 0", "--threads");
}
