//! The rules in play, explained in words made from their options.

use crate::rules::challenge::{Attempts, Setback, Shortfall};
use crate::rules::fight::Fight;
use crate::rules::fudge::{Fudge, Stakes};
use crate::rules::options::Mark::{self, Ours, Rebuilt, Source};
use crate::rules::race::Goal;
use crate::rules::track::Track;
use crate::rules::{Rules, System};
use crate::sheet::rating::{ladder, mastery};
use crate::words::counted;

/// A heading, whose rule it is, and the rule.
pub type Passage = (&'static str, Mark, String);

pub fn passages(rules: &Rules) -> Vec<Passage> {
    let boons = || {
        ("Boons and banes", Source, "Roll the pool; each 6 or more is a boon, and each helper adds a die. A boon buys off a bane, and the GM may sell a boon for one.".into())
    };
    match rules.system() {
        System::Fight(fight) => {
            let mut passages = match fight {
                Fight::Fudge(fudge) => fudge_passages(fudge),
                Fight::Chain(chain) => vec![
                    ("An exchange", Source, "Each rolls a d20: at or under the target succeeds, 1 is a critical and 20 a fumble. Shared masteries cancel; each one left bumps its owner up a level, and past critical bumps the foe down (rebuilt). A hero point bumps its owner once.".into()),
                    ("Defeats", Rebuilt, format!("At one level the higher die loses marginally; one, two and three levels apart are minor, major and complete. Shaken is −{} to the end of the next round, Hurt −{}, and Injured halves the ability.", chain.shaken_penalty, chain.hurt_penalty)),
                    ("Followers", Source, format!("Each adds {}. A marginal defeat benches one, a minor or major one loses one, and a complete one reaches the leader.", chain.follower_bonus)),
                    ("Edge and armour", Source, "The winner's edge less the loser's armour is added to whichever it favours, and the same dice are read again. The favoured side keeps the better reading; armour at best makes a tie (ours).".into()),
                    ("Augments", Rebuilt, format!("Another ability lends +1 for each {} points, or is rolled against {} times the bonus asked. It lasts one exchange, or the fight at the cost of the round's action.", chain.augment_step, chain.augment_resistance)),
                    ("Regeneration and healing", Rebuilt, format!("A simple contest against {} when Hurt, {} when Injured and {} when Dying mends one level.", mastery(chain.mending[0].into()), mastery(chain.mending[1].into()), mastery(chain.mending[2].into()))),
                    ("Traits", Source, "The relentless take no wound penalties, and fall when wounds have used up their ability (ours). The immune ignore all but a complete defeat or the right weapon. A partial immunity augments, or contests each loss.".into()),
                ],
            };
            passages.push(("Rounds and groups", Ours, "Two who target each other share an exchange. Anyone else attacks one-way, and a defender who wins gains nothing. Regeneration comes at the round's end, until a foe finishes the fallen. In a group the leader rolls, the rest are followers, and the next takes over. A minion is out at any wound.".into()));
            passages
        }
        System::Challenge(challenge) => vec![boons(), ("The stages", Source, match challenge.attempts {
            Attempts::Once(shortfall) => {
                let cost = match shortfall {
                    Shortfall::Ask => "adds to the next Difficulty or costs a bane a boon, as the GM chooses",
                    Shortfall::Carry => "adds to the next Difficulty",
                    Shortfall::Banes => "costs a bane for each missing boon",
                };
                format!("Each of the {} is rolled once, and spare boons carry on. A shortfall {cost}. At the last stage it fails the challenge, unless the GM sells the missing boons.", counted(challenge.stages.len(), "stage"))
            }
            Attempts::Retry { attempts, setback, harder_by } => {
                let cost = match setback {
                    Setback::Bane => "a bane".into(),
                    Setback::Difficulty => format!("+{harder_by} Difficulty on the next"),
                    Setback::Both => format!("a bane, and +{harder_by} Difficulty on the next"),
                };
                format!("Boons are banked, and a stage is passed once the bank covers it. An attempt that passes none costs {cost}. The challenge fails after {}.", counted(attempts, "attempt"))
            }
        })],
        System::Race(race) => vec![boons(), match race.goal {
            Goal::Race { length, margin: 0 } => ("The race", Source, format!("The most boons after {} wins, and those tied run another (ours). A bane costs a boon in every later stage (ours).", counted(length, "stage"))),
            Goal::Race { margin, .. } => ("The race", Source, format!("The first to lead all others by {margin} at a stage's end wins. A bane costs a boon in every later stage (ours).")),
            Goal::Chase { gap, margin } => ("The chase", Source, format!("The quarry starts {gap} ahead. Its boons widen the gap and the pursuer's close it, both at once (ours); a bane counts for the other side in every later stage. At 0 it is caught, and at {margin} it escapes.")),
        }],
        System::Coins(coins) => vec![
            ("The toss", Source, format!("A side starts with {}, or {} if its opening ability is fully relevant. Before each toss a leader may tick an ability or spend a hero point, and use one that an ally offers.", counted(coins.purses[0], "coin"), coins.purses[1])),
            ("Defeats", Ours, format!("The lower score loses the difference, rounded up, in coins. Losing the last is a Minor Defeat, and ticks every {} ability. {} more is Major, and downgrades them; {} more is Complete.", coins.category.name(), coins.defeats[0], coins.defeats[1])),
            ("Coup de grace", Source, "After a Major Defeat the victor may toss once more, with fully relevant abilities and hero points only. A win makes it Complete; a draw costs the victor a Minor Defeat, and a loss a Major one.".into()),
        ],
    }
}

fn fudge_passages(fudge: &Fudge) -> Vec<Passage> {
    let mut passages = vec![(
        "An exchange",
        Source,
        "Each rolls 4dF and adds their rating. The higher wins by the margin, and a tie changes nothing.".into(),
    )];
    passages.push(match &fudge.stakes {
        Stakes::Ride(ride) => ("Ride or cash", Source, format!(
            "The loser loses their bonus. The winner lets it ride, for a bonus that {}; or, with a margin of {} or more (rebuilt), cashes in the bonus held as a hit.",
            if ride.adds { format!("adds to the one held, up to +{} (ours)", ride.cap) } else { "replaces a lower one".into() }, ride.cash_margin)),
        Stakes::Pools(pools) => ("Take or strike", Source, format!(
            "The winner takes {} into their pool, up to {} (ours), or strikes the margin from the loser's. A pool that is short empties, and its owner is hit, a level higher for every {} short.",
            if pools.half { "half the margin" } else { "the margin" }, pools.cap, pools.short_per_level)),
    });
    passages.extend(fudge.may_raise().then(|| {
        (
            "Raising the risk",
            Source,
            "Before a mutual exchange either may raise both risks by N, at −N to their own roll.".into(),
        )
    }));
    passages.extend(fudge.may_push().then(|| {
        ("Pushing", Source, "Before an exchange either may spend from their pool, for +1 a point to that roll.".into())
    }));
    let wound = match fudge.track {
        Track::Ordeal { ticks_at, .. } => format!("At {} or better it ticks a box, and whoever has all ticked is out.", ladder(ticks_at)),
        _ => "The table below gives its wound; what does not fit in its row is dropped. The victim may spend a fudge point to lower it a level (ours), or swap the wound for a setback.".into(),
    };
    passages.push(("A hit", Source, format!("It lands at the target's risk, which starts at {}, plus what was cashed or driven home, plus edge and less armour (ours). {wound}", ladder(fudge.risk))));
    passages.push(("Followers", Ours, format!("+1 for every {}, rounded up, at most +{}. A hit up to {} benches one, up to {} loses one, and a harder one reaches the leader.", fudge.followers[0], fudge.followers[1], ladder(fudge.follower_hits[0]), ladder(fudge.follower_hits[1]))));
    passages.push(("Traits", Ours, format!("Regeneration and healing clear a box of the worst wound by meeting its level. The relentless take no wound penalties. The immune are harmed only by a margin of {} or the right weapon; the partly immune roll against the attacker's ability.", fudge.expert)));
    passages
}
