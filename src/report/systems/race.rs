//! How races and chases are shown.

use serde_json::{Value, json};

use super::presentation::{ContestPresentation, Paragraph, Presentation};
use crate::encounter::{Event, State};
use crate::report::gauges::{Gauge, Gauges, Graph, Unit};
use crate::report::idiom::Idiom;
use crate::report::prose::Prose;
use crate::rules::fighter::Id;
use crate::rules::options::Provenance::Source;
use crate::rules::race::{Goal, QUARRY, Race};
use crate::words::counted;

/// In a chase, the distance in boons between this runner and the other side.
fn gap(race: &Race, state: &State, id: Id) -> Option<i32> {
    let runners = state.runners();
    race.gap(&runners, &runners[id.index()])
}

impl Presentation for Race {
    fn rulebook(&self, _: Idiom) -> Vec<Paragraph> {
        vec![match self.goal {
            Goal::Race { length, margin: 0 } => (
                "The race",
                Source,
                format!(
                    "The most boons after {} wins, and those tied run another (ours). A bane costs a boon in every \
                     later stage (ours).",
                    counted(length, "stage")
                ),
            ),
            Goal::Race { margin, .. } => (
                "The race",
                Source,
                format!(
                    "The first to lead all others by {margin} at a stage's end wins. A bane costs a boon in every \
                     later stage (ours)."
                ),
            ),
            Goal::Chase { gap, margin } => (
                "The chase",
                Source,
                format!(
                    "The quarry starts {gap} ahead. Its boons widen the gap and the pursuer's close it, both at once \
                     (ours); a bane counts for the other side in every later stage. At 0 it is caught, and at \
                     {margin} it escapes."
                ),
            ),
        }]
    }

    fn graphs(&self, _: Idiom) -> [Graph; 2] {
        let lead = match self.goal {
            Goal::Race { .. } => Graph::bonus("Boons run up", Unit::Count),
            Goal::Chase { margin, .. } => Graph {
                side: Some(QUARRY),
                ..Graph::new(
                    format!("Gap: caught at 0, and away at {margin}"),
                    Gauge::Bonus,
                    Unit::Count,
                    [0.0, margin.into()],
                )
            },
        };
        [lead, Graph::count("Banes", "in banes")]
    }

    fn terms(&self, state: &State) -> Vec<String> {
        let round = state.progress.round;
        let goal = match self.goal {
            Goal::Race { length, margin: 0 } if round > length as u32 => "a run-off between those tied".into(),
            Goal::Race { length, margin: 0 } => format!("of {length}"),
            Goal::Race { margin, .. } => format!("a lead of {margin} wins"),
            Goal::Chase { margin, .. } => format!("caught at a gap of 0, away at {margin}"),
        };
        vec![goal, format!("{} spent", self.pace.spent(round - u32::from(!state.is_over())))]
    }

    fn pencil_hint(&self) -> &'static str {
        "the boons rolled and the running total"
    }

    fn tell(&self, prose: &mut Prose<'_>, event: &Event) {
        match *event {
            Event::Runs { who, .. } if prose.is_secret(who) => prose,
            Event::Runs { who, boons, banes, total } => {
                let banes = if banes > 0 { format!(" less {}", counted(banes, "bane")) } else { String::new() };
                let total = if !self.is_chase() { format!(" ({total} in all)") } else { String::new() };
                // The verb is repeated, to separate a name that ends in a number from the count of boons.
                let boons = if prose.shares_sentences && prose.shared_verb.is_some() {
                    format!("makes {boons}")
                } else {
                    counted(boons, "boon")
                };
                prose.list_who(who, " makes").say(format!(" {boons}{banes}{total}"))
            }
            Event::Gap { quarry, gap } if gap > 0 => prose.list_who(quarry, " leads").say(format!(" by {gap}")),
            Event::Gap { .. } => prose,
            _ => prose,
        };
    }
}

impl ContestPresentation for Race {
    fn gauges(&self, state: &State, id: Id, _: [i16; 2]) -> Gauges {
        let lead = if self.is_chase() { gap(self, state, id).unwrap_or(0).max(0) } else { state.part(id).boons() };
        let banes = state.sheet(id).banes.len() as f64;
        Gauges::default().with(Gauge::Bonus, lead).with(Gauge::Risk, banes).with(Gauge::Banes, banes)
    }

    fn score(&self, state: &State, id: Id) -> Option<String> {
        match self.goal {
            Goal::Race { .. } => Some(counted(state.part(id).boons(), "boon")),
            Goal::Chase { .. } => gap(self, state, id).filter(|_| !state.is_out(id)).map(|gap| match gap.max(0) {
                gap if state.part(id).side == QUARRY => format!("gap {gap}"),
                gap => format!("{gap} behind"),
            }),
        }
    }

    fn json(&self, state: &State, id: Id) -> Value {
        let mut keys = json!({
            "rating": state.pool(id).dice,
            "banes": state.sheet(id).banes.len(),
            "boons": state.part(id).boons(),
        });
        if self.is_chase() {
            keys["gap"] = json!(gap(self, state, id));
        }
        keys
    }
}
