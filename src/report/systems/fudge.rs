//! How the Fudge fights are shown.

use crate::report::hits::{unhurt, wounds_from};
use serde_json::{Value, json};

use super::presentation::{BonusReveals, Chip, FightPresentation, Needs, Paragraph, Presentation, Tone, Topic};
use crate::dice::Face;
use crate::encounter::melee::Melee;
use crate::encounter::{Event, State};
use crate::report::gauges::{Gauge, Gauges, Graph, Unit};
use crate::report::idiom::Idiom;
use crate::report::prose::Prose;
use crate::rules::common::CommonRules;
use crate::rules::exchange::WonBy;
use crate::rules::exchange::{Reading, Win};
use crate::rules::fighter::{Fighter, Id};
use crate::rules::fudge::track::WoundTrack;
use crate::rules::fudge::{Fudge, HitSum, Stakes, stake};
use crate::rules::moves::MoveKind;
use crate::rules::options::Provenance::{Ours, Source};
use crate::rules::system::{FightSystem, Layout};
use crate::sheet::rating::{SUPERB, ladder};
use crate::words::signed;

/// One fighter's result on the Fudge ladder, which is their rating plus their dice.
pub fn result(reading: Reading, dice: [Face; 2], place: usize) -> String {
    ladder(reading.ratings[place].saturating_add(dice[place].into()))
}

/// Spells out how a hit's level was reached, as in "Fair + 2 − handicap 1 = Good".
fn hit_arithmetic(sum: HitSum) -> String {
    let term = |amount: i16, name: &str| match amount {
        0 => String::new(),
        _ => format!(" {} {name}{}", if amount > 0 { '+' } else { '−' }, amount.abs()),
    };
    let edge = term(sum.edge, if sum.edge > 0 { "edge " } else { "handicap " });
    let mut terms = term(sum.added, "") + &edge + &term(-sum.armour, "armour ");
    let is_capped = sum.uncapped() > SUPERB;
    if is_capped {
        terms += &format!(", capped at {}", ladder(SUPERB));
    }
    terms += &term(-sum.points, "point ");
    let is_plain = terms.is_empty() || (is_capped && sum.points == 0);
    ladder(sum.risk) + &terms + &if is_plain { String::new() } else { format!(" = {}", ladder(sum.level())) }
}

impl Presentation for Fudge {
    fn rulebook(&self, idiom: Idiom) -> Vec<Paragraph> {
        let Idiom { wound, benches, .. } = idiom;
        let declaration = self.facts().declaration;
        let mut paragraphs = vec![(
            "An exchange",
            Source,
            "Each rolls 4dF and adds their rating. The higher wins by the margin, and a tie changes nothing.".into(),
        )];
        paragraphs.push(match &self.stakes {
            Stakes::Ride(ride) => (
                "Ride or cash",
                Source,
                format!(
                    "The loser loses their bonus. The winner lets it ride, for a bonus that {}; or, with a margin of \
                     {} or more (rebuilt), cashes in the bonus held as a hit.",
                    if ride.adds {
                        format!("adds to the one held, up to +{} (ours)", ride.cap)
                    } else {
                        "replaces a lower one".into()
                    },
                    ride.cash_margin
                ),
            ),
            Stakes::Pools(pools) => (
                "Take or strike",
                Source,
                format!(
                    "The winner takes {} into their pool, up to {} (ours), or strikes the margin from the loser's. A \
                     pool that is short empties, and its owner is hit, a level higher for every {} short.",
                    if pools.half { "half the margin" } else { "the margin" },
                    pools.cap,
                    pools.short_per_level
                ),
            ),
        });
        if declaration == Some(MoveKind::Raise) {
            paragraphs.push((
                "Raising the risk",
                Source,
                "Before a mutual exchange either may raise both risks by N, at −N to their own roll.".into(),
            ));
        }
        if declaration == Some(MoveKind::Push) {
            paragraphs.push((
                "Pushing",
                Source,
                "Before an exchange either may spend from their pool, for +1 to that roll for each one spent.".into(),
            ));
        }
        let harm = match self.track {
            WoundTrack::Ordeal { ticks_at, .. } => {
                format!("At {} or better it ticks a box, and whoever has all ticked is out.", ladder(ticks_at))
            }
            _ => format!(
                "The table below gives its {wound}; what does not fit in its row is dropped. The victim may spend a \
                 fudge point to lower it a level (ours), or swap the {wound} for a setback."
            ),
        };
        paragraphs.push((
            "A hit",
            Source,
            format!(
                "It lands at the target's risk, which starts at {}, plus what was cashed or driven home, plus edge \
                 and less armour (ours). {harm}",
                ladder(self.risk)
            ),
        ));
        paragraphs.push((
            "Followers",
            Ours,
            format!(
                "+1 for every {}, rounded up, at most +{}. A hit up to {} {benches} one, up to {} loses one, and a \
                 harder one reaches the leader.",
                self.followers[0],
                self.followers[1],
                ladder(self.follower_hits[0]),
                ladder(self.follower_hits[1])
            ),
        ));
        paragraphs.push((
            "Traits",
            Ours,
            format!(
                "Regeneration and healing clear a box of the worst {wound} by meeting its level. The relentless take \
                 no {wound} penalties. The immune are harmed only by a margin of {} or the right weapon; the partly \
                 immune roll against the attacker's ability.",
                self.expert
            ),
        ));
        paragraphs
    }

    fn graphs(&self, _: Idiom) -> [Graph; 2] {
        let range = [f64::from(self.risk), f64::from(SUPERB)];
        let (bonus, risk) = match self.stakes {
            Stakes::Ride(_) => (Graph::bonus("Bonus", Unit::Signed), "What a hit would do"),
            Stakes::Pools(_) => (Graph::bonus("Pool", Unit::Count), "What an unsoaked hit would do"),
        };
        [bonus, Graph::new(risk, Gauge::Risk, Unit::Ladder, range)]
    }

    fn terms(&self, _: &State) -> Vec<String> {
        vec![format!("risk {}", ladder(self.risk))]
    }

    fn pencil_hint(&self) -> &'static str {
        match self.stakes {
            Stakes::Ride(_) => "the result, the bonus and the risk",
            Stakes::Pools(_) => "the result, the pool and the risk",
        }
    }

    fn tell(&self, prose: &mut Prose<'_>, event: &Event) {
        let is_ride = matches!(self.stakes, Stakes::Ride(_));
        match *event {
            Event::Exchange { bout, dice, plain, .. } => {
                let lead = plain.lead;
                let first = usize::from(lead < 0);
                let margin = lead.unsigned_abs();
                prose.exchange(bout, first, lead == 0, [0, 1].map(|place| result(plain, dice, place)));
                prose.subject = Some(bout.pair[first]);
                if lead == 0 { prose } else { prose.say(format!(" by {margin}")) }
            }
            Event::LosesBonus { who, was } => prose.say(" (").name(who).say(format!("'s {} is lost)", signed(was))),
            Event::Builds { who, to: 0, .. } if is_ride => prose.and(who).say(" gains no bonus"),
            Event::Builds { who, from, to } if is_ride && from == to => {
                prose.and(who).say(format!(" rides: still {}", signed(to)))
            }
            Event::Builds { who, to, .. } if is_ride => prose.and(who).say(format!(" rides: {}", signed(to))),
            Event::Builds { who, to, .. } => prose.and(who).say(format!(" takes it: pool {to}")),
            Event::Spends { who, was: 0, .. } if is_ride => prose.and(who).say(" cashes in"),
            Event::Spends { who, was, .. } if is_ride => prose.and(who).say(format!(" cashes in {}", signed(was))),
            Event::Spends { who, was: 0, .. } => prose.and(who).say(" strikes"),
            Event::Spends { who, was, left } => prose.and(who).say(format!(" strikes their pool from {was} to {left}")),
            Event::Hit { level, .. } => prose.say(format!(": a {} {}", ladder(level), prose.state.rules.words().hit())),
            Event::SpendsPoint(who) => prose.say(", lowered by ").name(who).say("'s fudge point"),
            _ => prose,
        };
    }
}

impl FightPresentation for Fudge {
    fn point_name(&self) -> &'static str {
        "fudge point"
    }

    fn bonus_reveals(&self) -> BonusReveals {
        BonusReveals::Nothing
    }

    /// The risk is the worst hit that an attacker could land now, by cashing a riding bonus or by striking an empty
    /// pool. If nobody is attacking, it is the hit of a fighter with no bonus and no edge.
    fn gauges(&self, melee: &Melee<'_>, id: Id) -> Gauges {
        let fighter = &melee[id];
        let hit = |attacker: &Fighter| {
            let cashed = if let Stakes::Ride(_) = self.stakes { stake(attacker).bonus.into() } else { 0 };
            HitSum::new(attacker, fighter, cashed, 0).level()
        };
        let risk = melee.attackers(id).map(|attacker| hit(&melee[attacker])).max();
        let risk = risk.unwrap_or_else(|| hit(&Fighter::default()));
        let wounds_when_fallen =
            self.track(fighter).boxes.total() + u16::from(self.track(fighter).layout != Layout::Named);
        let wounds = if fighter.has_fallen() { wounds_when_fallen } else { fighter.now.wounds.total() };
        let gauges = Gauges::default().with(Gauge::Bonus, stake(fighter).bonus);
        let harm = wounds_from(self, *fighter, risk);
        let as_if_unhurt = (risk..=SUPERB).find(|&level| wounds_from(self, unhurt(*fighter), level) == harm);
        gauges
            .with(Gauge::Risk, risk)
            .with(Gauge::RiskWithWounds, as_if_unhurt.unwrap_or(risk))
            .with(Gauge::Wounds, wounds)
    }

    fn chips(&self, fighter: &Fighter) -> Vec<Chip> {
        let stake = stake(fighter);
        let chip = |text, tone, topic| Chip { text, tone, topic, public: true };
        let mut chips = Vec::new();
        match self.stakes {
            Stakes::Ride(_) if stake.bonus > 0 => {
                chips.push(chip(format!("riding {}", signed(stake.bonus)), Tone::Bonus, Topic::Held))
            }
            Stakes::Ride(_) => {}
            Stakes::Pools(_) => chips.push(chip(format!("pool {}", stake.bonus), Tone::Bonus, Topic::Held)),
        }
        if i16::from(stake.risk) != self.risk {
            chips.push(chip(format!("risk {}", ladder(stake.risk)), Tone::Harm, Topic::Risk));
        }
        chips
    }

    fn explain(&self, topic: Topic, fighter: &Fighter, idiom: Idiom) -> String {
        let Idiom { wound, benches, .. } = idiom;
        let Fighter { stats, .. } = fighter;
        let stake = stake(fighter);
        let held = stake.bonus;
        let risk = ladder(stake.risk);
        match (topic, &self.stakes) {
            (Topic::Held, Stakes::Ride(ride)) => format!(
                "Riding: {} to every roll. A win by {} or more can cash it in, for a hit {held} higher than the \
                 foe's risk. Losing an exchange loses it.",
                signed(held),
                ride.cash_margin
            ),
            (Topic::Held, Stakes::Pools(_)) => format!(
                "A pool of {held}. It soaks up strikes, and only a strike that empties it and goes on is a hit. \
                 Taking a win adds to it."
            ),
            (Topic::Risk, _) => format!(
                "Risk is the level at which a hit starts, here {risk}. What the attacker cashes in or drives home, \
                 and their edge, raise it; armour lowers it. The higher the hit, the worse the {wound}."
            ),
            (Topic::Declaration, Stakes::Ride(_)) => format!(
                "Raise before the dice: for each −1 to this roll, both risks go up a level and stay there, this one \
                 from {risk}. Every hit then does more harm, to both, which suits the underdog."
            ),
            (Topic::Declaration, Stakes::Pools(_)) => {
                format!("Push before the dice: each one taken from the pool of {held} is +1 to this roll.")
            }
            (Topic::Points, _) => "After a hit, a fudge point lowers it by one level.".into(),
            (Topic::Edge, _) => format!(
                "{}: every hit that they land is {} in level, less the foe's armour. It does not change who wins.",
                if stats.edge < 0 { "Handicap" } else { "Edge" },
                signed(stats.edge)
            ),
            (Topic::Armour, _) => {
                format!("Armour: every hit on them is {} in level. It does not change who wins.", signed(-stats.armour))
            }
            (Topic::Followers, _) => format!(
                "+1 to the roll for every {} present, rounded up, to +{} at most. A hit up to {} {benches} one for a \
                 round, up to {} loses one, and a harder one reaches the leader.",
                self.followers[0],
                self.followers[1],
                ladder(self.follower_hits[0]),
                ladder(self.follower_hits[1])
            ),
            (Topic::Wound(_), _) if self.track(fighter).layout == Layout::Named => {
                format!(
                    "A hit that is hard enough ticks a box. With all {} ticked, they are out.",
                    self.track(fighter).boxes.total()
                )
            }
            (Topic::Wound(_), _) => format!(
                "Their {wound}s now put them at {} to every roll. When a row is full, the next hit like it goes a \
                 row higher.",
                signed(self.weakened(fighter, 0))
            ),
            (Topic::Healing | Topic::Regeneration, _) => {
                format!(
                    "A result of {} or better clears a box of the worst {wound}.",
                    ladder(self.track(fighter).resistance)
                )
            }
            (Topic::Immune, _) => format!("Only a win by {} or more harms them, or the right weapon.", self.expert),
            _ => String::new(),
        }
    }

    fn json(&self, fighter: &Fighter) -> Value {
        json!({ "bonus": stake(fighter).bonus, "risk": stake(fighter).risk, "boxes": fighter.now.wounds.total() })
    }

    fn dice_examples(&self) -> [&'static str; 2] {
        ["+1 -2", "one roll, as in +1"]
    }

    fn needs(&self, _: [i32; 2], _: usize) -> Option<Needs> {
        None
    }

    fn results(&self, reading: Reading, dice: [Face; 2]) -> String {
        format!("{} against {}", result(reading, dice, 0), result(reading, dice, 1))
    }

    fn win(&self, winner: &str, by: WonBy, then: Option<&str>) -> String {
        let margin = by.size();
        then.map_or_else(|| format!("{winner} wins by {margin}"), |then| format!("{winner} by {margin}, {then}"))
    }

    fn choice_arithmetic(&self, win: Win, [winner, loser]: [Fighter; 2], events: &[Event]) -> String {
        let is_pool = matches!(self.stakes, Stakes::Pools(_));
        let part = |event: &Event| match *event {
            Event::Builds { from, to, .. } if is_pool => format!("Pool {from} → {to}"),
            Event::Builds { from, to, .. } if from == to => format!("Bonus stays {}", signed(to)),
            Event::Builds { from, to, .. } => format!("Bonus {} → {}", signed(from), signed(to)),
            Event::Spends { was, left, .. } if is_pool && was > 0 => format!("Their pool {was} → {left}. "),
            Event::Hit { .. } => {
                let added = self.spend(&mut stake(&winner), &mut stake(&loser), win.margin());
                hit_arithmetic(HitSum::new(&winner, &loser, added.unwrap_or(0), win.mitigation.points)) + ": "
            }
            _ => String::new(),
        };
        events.iter().map(part).collect()
    }
}
