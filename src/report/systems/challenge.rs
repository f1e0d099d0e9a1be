//! How challenges are shown.

use serde_json::{Value, json};

use super::presentation::{ContestPresentation, Paragraph, Presentation};
use crate::encounter::{Event, State};
use crate::report::gauges::{Gauge, Gauges, Graph, Unit};
use crate::report::idiom::Idiom;
use crate::report::prose::Prose;
use crate::rules::challenge::{Attempts, Challenge, Setback, Shortfall};
use crate::rules::fighter::Id;
use crate::rules::options::Provenance::Source;
use crate::words::counted;

impl Presentation for Challenge {
    fn rulebook(&self, _: Idiom) -> Vec<Paragraph> {
        vec![(
            "The stages",
            Source,
            match self.attempts {
                Attempts::Once(shortfall) => {
                    let cost = match shortfall {
                        Shortfall::Ask => "adds to the next Difficulty or costs a bane a boon, as the GM chooses",
                        Shortfall::Carry => "adds to the next Difficulty",
                        Shortfall::Banes => "costs a bane for each missing boon",
                    };
                    format!(
                        "Each of the {} is rolled once, and spare boons carry on. A shortfall {cost}. At the last \
                         stage it fails the challenge, unless the GM sells the missing boons.",
                        counted(self.stages.len(), "stage")
                    )
                }
                Attempts::Retry { attempts, setback, harder_by } => {
                    let cost = match setback {
                        Setback::Bane => "a bane".into(),
                        Setback::Difficulty => format!("+{harder_by} Difficulty on the next"),
                        Setback::Both => format!("a bane, and +{harder_by} Difficulty on the next"),
                    };
                    format!(
                        "Boons are banked, and a stage is passed once the bank covers it. An attempt that passes \
                         none costs {cost}. The challenge fails after {}.",
                        counted(attempts, "attempt")
                    )
                }
            },
        )]
    }

    fn graphs(&self, _: Idiom) -> [Graph; 2] {
        [Graph::bonus("Boons in hand", Unit::Count), Graph::count("Difficulty still owed", "still owed")]
    }

    fn terms(&self, state: &State) -> Vec<String> {
        let most_rolls =
            if let Attempts::Retry { attempts, .. } = self.attempts { attempts as usize } else { self.stages.len() };
        vec![format!("of {most_rolls}"), format!("{} spent", self.pace.spent(state.progress.stages().rolls.into()))]
    }

    fn pencil_hint(&self) -> &'static str {
        "the boons rolled, and those in hand or owed"
    }

    fn tell(&self, prose: &mut Prose<'_>, event: &Event) {
        match *event {
            Event::Attempt { who, ref stage, boons, had, difficulty } => {
                let held = if had > 0 { format!(", with {had} in hand,") } else { String::new() };
                let boons = counted(boons, "boon");
                let stage = crate::words::mid_sentence(stage);
                prose.who(who).say(format!(" rolls {boons}{held} against {difficulty} at {stage}"))
            }
            Event::Passes { ref stage } => prose.begin().say(format!("{stage} is passed")),
            Event::Short(short) => prose.say(format!(": {short} short")),
            Event::Harder(by) => prose.begin().say(format!("The next Difficulty is {by} higher")),
            _ => prose,
        };
    }
}

impl ContestPresentation for Challenge {
    fn gauges(&self, state: &State, id: Id, _: [i16; 2]) -> Gauges {
        let stages = state.progress.stages();
        let gauges = Gauges::default().with(Gauge::Banes, state.sheet(id).banes.len() as f64);
        if state.challenger() != Some(id) {
            return gauges;
        }
        gauges.with(Gauge::Bonus, stages.boons).with(Gauge::Risk, self.still_owed(&stages) as f64)
    }

    fn score(&self, state: &State, id: Id) -> Option<String> {
        (state.challenger() == Some(id)).then(|| counted(state.progress.stages().boons, "boon"))
    }

    fn json(&self, state: &State, id: Id) -> Value {
        json!({
            "rating": state.pool(id).dice,
            "banes": state.sheet(id).banes.len(),
            "boons": state.progress.stages().boons,
        })
    }
}
