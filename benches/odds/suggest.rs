//! Suggest foes: how soon it answers, and how near its offers are once their forecasts are worked out in full.

use riposte::unstable::encounter::Encounter;
use riposte::unstable::odds::{Danger, Effort, Monitor, OddsEngine, Query, Suggester, Wish};
use riposte::unstable::store::roster::Roster;

use crate::common::{Outcome, prepare, show_ratio};
use crate::timed;

const LADDER_PARTY: [&str; 4] = [
    "Meg: Great, 2 followers, 2 points",
    "Bran: Great, edge 1",
    "Cyra: Good, 1 point",
    "Dag: Good, armour 1, Herbs Good heals",
];
const FUDGE_PARTY: [&str; 3] =
    ["Meg: Great, 1 point, odf 3, ddf 1", "Bran: Great, odf 4, ddf 2", "Cyra: Good, 1 point, odf 2"];
const D20_PARTY: [&str; 3] =
    ["Asta: 8W, 1 follower, edge 3, 1 point", "Bran: 3W, armour 3", "Cyra: 19, edge 3, 1 point"];

pub fn all() -> Outcome {
    let presets: [(&str, &[&str]); 6] = [
        ("ride", &LADDER_PARTY),
        ("fudge", &FUDGE_PARTY),
        ("pools", &LADDER_PARTY[..3]),
        ("chain", &D20_PARTY),
        ("scored", &D20_PARTY),
        ("wagered", &D20_PARTY),
    ];
    let wishes = [(Danger::Easy, 3), (Danger::Hard, 5), (Danger::Medium, 8), (Danger::Deadly, 5)];
    let mut slowest = 0.0_f64;
    let mut are_near = Vec::new();
    // Each preset is asked two of the wishes.
    for (seed, ((rules, party), &(danger, rounds))) in
        (0..).zip(presets.into_iter().flat_map(|preset| [preset; 2]).zip(wishes.iter().cycle()))
    {
        let fight = prepare(rules, &[party, &["vs", "Foe: Fair/10"]].concat())?;
        let suggester = Suggester::new(fight.setup(), Roster::default().creatures(&[], fight.state().rules.scale()))?;
        let wish = Wish { danger, rounds, seed };
        let (seconds, found) = timed(|| Ok(suggester.suggest(wish, &Monitor::default())?))?;
        slowest = slowest.max(seconds);
        println!("{rules}, {} and {rounds} rounds, in {seconds:.1} s", danger.word());
        for suggestion in found {
            let offered = Encounter::new(suggestion.offer.setup)?;
            let query = Query::for_table(offered.setup(), Effort::Full);
            let forecast = OddsEngine::default().forecast(offered.state(), &query, &Monitor::default())?;
            let chance_miss = forecast.middle() - danger.chance();
            let rounds_miss = forecast.rounds() - f64::from(rounds);
            println!(
                "  {:+5.1} points {:+4.1} rounds  {}: {}",
                100.0 * chance_miss,
                rounds_miss,
                suggestion.offer.label,
                suggestion.shape
            );
            are_near.push(chance_miss.abs() <= 0.07 && rounds_miss.abs() <= 1.5);
        }
    }
    let share = are_near.iter().filter(|&&is_near| is_near).count() as f64 / are_near.len() as f64;
    show_ratio(&format!("the share of {} offers within 7 points and 1.5 rounds", are_near.len()), share, 0.8..);
    show_ratio("the slowest answer, in seconds", slowest, ..=5.0);
    Ok(())
}
