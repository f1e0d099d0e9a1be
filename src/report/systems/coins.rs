//! How coin contests are shown.

use serde_json::{Value, json};

use super::presentation::{ContestPresentation, Paragraph, Presentation};
use crate::encounter::{Event, State};
use crate::report::gauges::{Gauge, Gauges, Graph, Unit};
use crate::report::idiom::Idiom;
use crate::report::prose::Prose;
use crate::rules::coins::{Boost, Coins, Coup, Defeat};
use crate::rules::fighter::{Id, Presence, Side};
use crate::rules::options::Provenance::{Ours, Source};
use crate::words::counted;

/// Writes a score that is counted in half points, so that 3 becomes `1½`.
pub fn halves(score: i16) -> String {
    match (score / 2, score % 2) {
        (0, 1) => "½".into(),
        (whole, 1) => format!("{whole}½"),
        (whole, _) => whole.to_string(),
    }
}

/// What a defeat costs the loser, in a few words.
pub fn consequence(defeat: Defeat) -> &'static str {
    ["every ability of this kind is ticked", "abilities of this kind are downgraded", "out of the game"]
        [defeat as usize]
}

/// The side that may try a coup de grace, or is trying one, with its chances of a win, a draw and a loss. A coup is one
/// more toss that a victor may risk in order to make the defeat complete. Before it is tried, the chances suppose that
/// both sides add the best boost that they have.
pub fn coup_chances(state: &State, rules: &Coins) -> Option<(Side, [f64; 3])> {
    let contest = state.progress.coins();
    if let (Coup::Trying, Some((beaten, _))) = (contest.coup, contest.defeat)
        && !state.is_over()
    {
        return Some((Side(1 - beaten.0), rules.coup_chances(1 - beaten.index(), contest.boosts)));
    }
    let victor = state.coup_offer()?;
    let (_, trying) = state.play(crate::encounter::Input::Coup).ok()?;
    let best_boosts = |side: usize| {
        let reserves = trying.reserves(rules, Side(side as u8));
        let is_usable = |&boost: &Boost| {
            reserves.iter().any(|reserves| reserves[boost as usize] > 0)
                && trying.progress.coins().may_add(side, 0, boost)
        };
        [Boost::ALL.into_iter().filter(is_usable).max_by_key(|&boost| rules.score(0, [Some(boost), None])), None]
    };
    Some((victor, rules.coup_chances(victor.index(), [0, 1].map(best_boosts))))
}

impl Presentation for Coins {
    fn rulebook(&self, _: Idiom) -> Vec<Paragraph> {
        vec![
            (
                "The toss",
                Source,
                format!(
                    "A side starts with {}, or {} if its opening ability is fully relevant. Before each toss a \
                     leader may tick an ability or spend a hero point, and use one that an ally offers.",
                    counted(self.starting_coins[0], "coin"),
                    self.starting_coins[1]
                ),
            ),
            (
                "Defeats",
                Ours,
                format!(
                    "The lower score loses the difference, rounded up, in coins. Losing the last is a Minor Defeat, \
                     and ticks every {} ability. {} more is Major, and downgrades them; {} more is Complete.",
                    self.category.name(),
                    self.defeats[0],
                    self.defeats[1]
                ),
            ),
            (
                "Coup de grace",
                Source,
                "After a Major Defeat the victor may toss once more, each side adding one fully relevant ability or \
                 one hero point at most. A win makes it Complete; a draw costs the victor a Minor Defeat, and a loss \
                 a Major one. After a draw the victor is still the winner, and after a loss nobody is (ours)."
                    .into(),
            ),
        ]
    }

    fn graphs(&self, _: Idiom) -> [Graph; 2] {
        let coins = Graph::new("Coins left", Gauge::Coins, Unit::Count, [0.0, self.starting_coins[1].into()]);
        [coins, Graph::count("Victory points lost", "lost")]
    }

    fn terms(&self, _: &State) -> Vec<String> {
        vec![format!("a {} contest", self.category.name())]
    }

    fn pencil_hint(&self) -> &'static str {
        "the score and the coins left"
    }

    fn tell(&self, prose: &mut Prose<'_>, event: &Event) {
        match *event {
            Event::Toss { leaders, coins, scores } => {
                let toss = |side: usize| {
                    format!(" {} on {}", halves(scores[side]), if coins[side] == 1 { "heads" } else { "tails" })
                };
                prose.who(leaders[0]).say(" scores").say(toss(0)).say(", and ").name(leaders[1]).say(toss(1));
                if scores[0] == scores[1] { prose.say(": even") } else { prose }
            }
            Event::LosesCoins { who, points, left } => prose.who(who).say(format!(
                " loses {}, with {} left",
                counted(points, "victory point"),
                counted(left, "coin")
            )),
            Event::Defeated { who, defeat } => {
                prose.who(who).say(format!(" suffers a {}: {}", defeat.name(), consequence(defeat)))
            }
            _ => prose,
        };
    }
}

impl ContestPresentation for Coins {
    fn gauges(&self, state: &State, id: Id, starting_coins: [i16; 2]) -> Gauges {
        let side = state.part(id).side.index().min(1);
        let left = state.progress.coins().coins[side];
        let reserves: f64 = self.reserves(state.sheet(id), state.points(id)).map(f64::from).iter().sum();
        let gauges = Gauges::default().with(Gauge::Bonus, reserves);
        gauges.with(Gauge::Risk, (starting_coins[side] - left).max(0)).with(Gauge::Coins, left)
    }

    fn score(&self, state: &State, id: Id) -> Option<String> {
        let side = state.part(id).side;
        (state.side_leader(side) == Some(id)).then(|| counted(state.progress.coins().left(side), "coin"))
    }

    fn json(&self, state: &State, id: Id) -> Value {
        let side = state.part(id).side;
        let leader = state.side_leader(side).or_else(|| state.ids().find(|&other| state.part(other).side == side));
        let has_coins = leader == Some(id) || state.presence(id) == Presence::Finished;
        if has_coins { json!({ "coins": state.progress.coins().left(side) }) } else { json!({}) }
    }
}
