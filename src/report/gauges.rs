//! What "bonus" and "risk" are under each rule system.

use super::card::next_footing;
use crate::encounter::State;
use crate::encounter::melee::Melee;
use crate::rules::exchange::Term;
use crate::rules::fight::Fight;
use crate::rules::fighter::Id;
use crate::rules::race::Goal;
use crate::rules::{Rules, System};
use crate::sheet::rating::ladder;
use crate::words::{percent, signed};

/// A quantity that is plotted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gauge {
    Bonus,
    /// Drawn with the bonus: the followers' share in `chain`.
    BesideBonus,
    Risk,
    /// Drawn with the risk: banes in a challenge, coins in a coin contest.
    BesideRisk,
    Wounds,
    Followers,
}

/// One character's gauges at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gauges([f32; 6]);

impl std::ops::Index<Gauge> for Gauges {
    type Output = f32;

    fn index(&self, gauge: Gauge) -> &f32 {
        &self.0[gauge as usize]
    }
}

/// How an axis writes its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Count,
    Signed,
    Ladder,
    Chance,
}

impl Unit {
    pub fn show(self, value: f64) -> String {
        match self {
            Self::Count => format!("{}", value.round() as i64).replace('-', "−"),
            Self::Signed => signed(value.round() as i64),
            Self::Ladder => ladder(value.round() as i32),
            Self::Chance => percent(value),
        }
    }
}

/// One graph, with the system's own labels.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub title: &'static str,
    pub gauge: Gauge,
    pub unit: Unit,
    /// A second, fainter line for each character, and its name.
    pub beside: Option<(Gauge, &'static str)>,
    /// Levels to draw a line across at, and their names.
    pub limits: Vec<(f64, &'static str)>,
    /// The axis shows at least this much.
    pub range: [f64; 2],
}

fn graph(title: &'static str, gauge: Gauge, unit: Unit, range: [f64; 2]) -> Graph {
    Graph { title, gauge, unit, beside: None, limits: Vec::new(), range }
}

/// The graphs of bonus and of risk.
pub fn bonus_and_risk(rules: &Rules) -> [Graph; 2] {
    let bonus = |title, unit| graph(title, Gauge::Bonus, unit, [0.0, 4.0]);
    let risk = |title| graph(title, Gauge::Risk, Unit::Count, [0.0, 2.0]);
    match rules.system() {
        System::Fight(Fight::Fudge(fudge)) => {
            let range = [f64::from(fudge.risk) - 1.0, f64::from(fudge.risk.min(1)) + 2.0];
            match fudge.ride() {
                Some(_) => [bonus("Bonus", Unit::Signed), graph("Risk faced", Gauge::Risk, Unit::Ladder, range)],
                None => {
                    [bonus("Pool", Unit::Count), graph("Risk of an unsoaked hit", Gauge::Risk, Unit::Ladder, range)]
                }
            }
        }
        System::Fight(Fight::Chain(_)) => [
            Graph {
                beside: Some((Gauge::BesideBonus, "followers' share")),
                ..bonus("Bonus over the ability", Unit::Signed)
            },
            graph("Risk of a wound or a lost follower", Gauge::Risk, Unit::Chance, [0.0, 0.5]),
        ],
        System::Challenge(_) => [
            bonus("Boons in hand", Unit::Count),
            Graph { beside: Some((Gauge::BesideRisk, "banes")), ..risk("Difficulty still owed") },
        ],
        System::Race(race) => match race.goal {
            Goal::Race { .. } => [bonus("Boons run up", Unit::Count), risk("Banes")],
            Goal::Chase { margin, .. } => {
                let limits = vec![(0.0, "caught"), (margin.into(), "escaped")];
                [Graph { limits, ..graph("Gap", Gauge::Bonus, Unit::Count, [0.0, margin.into()]) }, risk("Banes")]
            }
        },
        System::Coins(_) => [
            bonus("Unticked abilities and hero points", Unit::Count),
            Graph { beside: Some((Gauge::BesideRisk, "coins")), ..risk("Victory points lost") },
        ],
    }
}

/// Bonus and risk, and in a fight wounds and followers.
pub fn all_graphs(rules: &Rules) -> Vec<Graph> {
    let more = [("Wounds", Gauge::Wounds), ("Followers standing", Gauge::Followers)];
    let more = more
        .into_iter()
        .filter(|_| rules.fight().is_some())
        .map(|(title, gauge)| graph(title, gauge, Unit::Count, [0.0, 2.0]));
    bonus_and_risk(rules).into_iter().chain(more).collect()
}

impl Gauges {
    pub fn in_melee(melee: &Melee<'_>, id: Id) -> Self {
        let fighter = &melee[id];
        let (bonus, share, risk) = match melee.rules() {
            Fight::Fudge(fudge) => (fighter.now.bonus.into(), 0, melee.worst_hit(id, fudge).into()),
            fight @ Fight::Chain(_) => {
                let (footing, mut share) = (next_footing(melee, id), 0);
                fight.terms(fighter, footing, |term, amount| {
                    share += if matches!(term, Term::Followers | Term::Horde) { amount } else { 0 }
                });
                (fight.rating(fighter, footing) - i32::from(fighter.kit.ability), share, melee.peril(id) as f32)
            }
        };
        // In `chain` one box stands for a level, so Injured counts for two and Dying for three.
        let levels = melee.rules().chain().is_some();
        let [light, hurt, severe] = fighter.now.wounds.0.map(f32::from);
        let wounds = if levels && fighter.is_down() {
            (hurt + 2.0 * severe).max(3.0)
        } else {
            light + hurt + severe * if levels { 2.0 } else { 1.0 }
        };
        Self([bonus as f32, share as f32, risk, 0.0, wounds, fighter.retinue.present.into()])
    }

    /// `purses` are the coins that each side started with.
    pub fn outside_a_fight(state: &State, id: Id, purses: [i16; 2]) -> Self {
        let (banes, progress) = (state.sheet(id).banes.len() as f32, &state.clock.progress);
        let (bonus, risk, beside) = match state.rules.system() {
            System::Fight(_) => (0.0, 0.0, 0.0),
            System::Challenge(challenge) => (progress.boons.into(), challenge.still_owed(progress) as f32, banes),
            System::Race(race) if race.is_chase() => {
                let runners = state.runners();
                (race.gap(&runners, &runners[id.index()]).unwrap_or(0) as f32, banes, 0.0)
            }
            System::Race(_) => (state.part(id).boons as f32, banes, 0.0),
            System::Coins(coins) => {
                let side = state.part(id).side.index().min(1);
                let left = state.clock.wager.coins[side];
                (
                    coins.reserves(state.sheet(id), state.points(id)).map(f32::from).iter().sum(),
                    (purses[side] - left).max(0).into(),
                    left.max(0).into(),
                )
            }
        };
        Self([bonus, 0.0, risk, beside, 0.0, 0.0])
    }
}
