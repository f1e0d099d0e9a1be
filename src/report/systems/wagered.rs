//! How wagered sequences are shown. In these QuestWorlds fights, each attack stakes some advantage points (AP), and a
//! fighter with none left is out.

use crate::sheet::rating::target_and_masteries;
use serde_json::{Value, json};

use super::presentation::{BonusReveals, Chip, FightPresentation, Needs, Paragraph, Presentation, Tone, Topic};
use super::successes;
use crate::dice::Face;
use crate::encounter::melee::Melee;
use crate::encounter::{Event, State};
use crate::report::gauges::{Gauge, Gauges, Graph, Unit};
use crate::report::idiom::Idiom;
use crate::report::prose::{Audience, Prose};
use crate::rules::exchange::Reading;
use crate::rules::exchange::WonBy;
use crate::rules::fighter::{Fighter, Id};
use crate::rules::options::Provenance::{Ours, Source};
use crate::rules::own_state::Advantage;
use crate::rules::wagered::{Wagered, advantage};
use crate::words::signed;

const LOSS: &str = "The loser, attacker or defender, loses the wager times the degree, or half of it at degree 0; in \
                    a tie both lose half. A winner with a big success gains what was lost.";

/// Writes a number of advantage points, with a true minus sign if it is negative.
fn shown(points: i16) -> String {
    if points < 0 { signed(points) } else { points.to_string() }
}

impl Presentation for Wagered {
    fn rulebook(&self, idiom: Idiom) -> Vec<Paragraph> {
        let Idiom { wound, .. } = idiom;
        let anyone = Fighter::default();
        vec![
            successes::paragraph(),
            (
                "Advantage points",
                Source,
                format!(
                    "A fighter starts with AP equal to their rating and their followers', and is out at 0. The \
                     degree of the outcome is one for each 10 beyond −10, to 4. An unrated follower adds {}, and a \
                     group pools its AP and is out as one (ours).",
                    self.unrated_follower
                ),
            ),
            (
                "Wagers",
                Source,
                format!(
                    "Everyone attacks once a round, and stakes {} unless they name up to all that they hold; the \
                     players' side may stake its starting AP. {LOSS}",
                    self.usual_wager
                ),
            ),
            ("Lending", Source, self.explain(Topic::Healing, &anyone, idiom)),
            (
                "Traits",
                Ours,
                format!(
                    "When the attacker wins, their edge adds to the wager and the defender's armour takes from it. \
                     {} {} {} {} Any {wound}s from other rules are not read.",
                    self.explain(Topic::Regeneration, &anyone, idiom),
                    self.explain(Topic::Relentless, &anyone, idiom),
                    self.explain(Topic::Immune, &anyone, idiom),
                    self.explain(Topic::Minion, &anyone, idiom)
                ),
            ),
        ]
    }

    fn graphs(&self, _: Idiom) -> [Graph; 2] {
        [
            Graph::bonus("Advantage points", Unit::Count),
            Graph { range: [0.0, 8.0], ..Graph::count("Points at stake", "at stake") },
        ]
    }

    fn terms(&self, _: &State) -> Vec<String> {
        vec![format!("a wager is {} unless named", self.usual_wager)]
    }

    fn pencil_hint(&self) -> &'static str {
        "the wager, the successes and the advantage points left"
    }

    fn tell(&self, prose: &mut Prose<'_>, event: &Event) {
        let total = |prose: &Prose<'_>, who, lead_in: &str, points| {
            let is_told = prose.audience != Audience::Players || prose.state.part(who).side == prose.state.players;
            if is_told { format!(", {lead_in} {}", shown(points)) } else { String::new() }
        };
        match *event {
            Event::Advantage { who, from, to } => {
                let verb = if to > from { "gains" } else { "loses" };
                let total = total(prose, who, "and has", to);
                prose.who(who).say(format!(" {verb} {} AP{total}", from.abs_diff(to)));
            }
            Event::Regains { who, from, to } => {
                let cause = prose.state.rules.words().regeneration();
                let total = total(prose, who, "making", to);
                prose.who(who).say(format!("'s {cause} gives back {} AP{total}", from.abs_diff(to)));
            }
            _ => successes::tell(prose, event, "loan to"),
        }
    }
}

impl FightPresentation for Wagered {
    fn point_name(&self) -> &'static str {
        "story point"
    }

    /// The risk that is plotted is the largest wager among the attacks that the fighter makes or faces.
    fn gauges(&self, melee: &Melee<'_>, id: Id) -> Gauges {
        let wagers =
            melee.attackers(id).chain([id]).filter(|_| melee[id].stands()).map(|fighter| self.wager(&melee[fighter]));
        Gauges::default().with(Gauge::Bonus, advantage(&melee[id]).points).with(Gauge::Risk, wagers.max().unwrap_or(0))
    }

    fn chips(&self, fighter: &Fighter) -> Vec<Chip> {
        let Advantage { points, starting } = advantage(fighter);
        let is_public = |topic| topic != Topic::Held || fighter.stats.is_hero;
        let chip = |text, tone, topic| Chip { text, tone, topic, public: is_public(topic) };
        let is_low = i32::from(points) * 3 <= starting.into();
        let held = chip(
            if points > starting { format!("{points} AP") } else { format!("{} of {starting} AP", shown(points)) },
            if is_low { Tone::Harm } else { Tone::Bonus },
            Topic::Held,
        );
        let mut chips = vec![held];
        if fighter.now.declared.is_some() {
            chips.push(chip(format!("wagers {}", self.wager(fighter)), Tone::Boon, Topic::Declaration));
        }
        chips
    }

    fn standing(&self, fighter: &Fighter) -> Option<String> {
        fighter.stands().then(|| format!("{} AP", advantage(fighter).points))
    }

    fn bonus_reveals(&self) -> BonusReveals {
        BonusReveals::Rating
    }

    fn uses_shared_explanation(&self, topic: Topic) -> bool {
        !matches!(topic, Topic::Healing | Topic::Regeneration | Topic::Relentless | Topic::Minion | Topic::Followers)
    }

    fn explain(&self, topic: Topic, fighter: &Fighter, _: Idiom) -> String {
        let Advantage { points, starting } = advantage(fighter);
        match topic {
            Topic::Held => format!(
                "Advantage points: {} now, from {starting} at the start. They are what a wager stakes, and with none \
                 left the fighter is out.",
                shown(points)
            ),
            Topic::Declaration => format!(
                "Their next attack stakes {}, and may stake up to {}. {LOSS}",
                self.wager(fighter),
                self.limit(fighter)
            ),
            Topic::Points => successes::POINT.into(),
            Topic::Edge => format!("When their attack wins, the wager counts as {} more.", signed(fighter.stats.edge)),
            Topic::Armour => format!("When an attack on them wins, the wager counts as {} less.", fighter.stats.armour),
            Topic::Followers => "Each added their rating to the starting advantage points. They add nothing else, \
                                 and none is lost."
                .into(),
            Topic::Healing => "A lender gives up some AP in place of an attack, and the ally gains them if the \
                               lender wins a contest against that number."
                .into(),
            Topic::Regeneration => format!(
                "At each round's end a regenerator regains 1 AP for each full {} of that rating, up to the starting \
                 AP.",
                self.regeneration
            ),
            Topic::Relentless => format!("The relentless are out only at {} AP.", signed(-self.relentless)),
            Topic::Immune => "The immune lose AP in defence only at degree 2 or more, or to the right weapon.".into(),
            Topic::Minion => "A minion who is in no group is out on losing any AP.".into(),
            _ => String::new(),
        }
    }

    fn json(&self, fighter: &Fighter) -> Value {
        json!({ "bonus": advantage(fighter).points })
    }

    fn dice_examples(&self) -> [&'static str; 2] {
        ["7 14", "their d20 and the resistance's, as in 7 14"]
    }

    fn needs(&self, ratings: [i32; 2], place: usize) -> Option<Needs> {
        Some(Needs { target: target_and_masteries(ratings[place]).0, words: successes::needs(ratings[place]) })
    }

    fn needs_help(&self) -> &'static str {
        successes::NEEDS_HELP
    }

    fn results(&self, reading: Reading, dice: [Face; 2]) -> String {
        successes::results(reading, dice)
    }

    fn win(&self, winner: &str, by: WonBy, then: Option<&str>) -> String {
        let degree = by.size();
        let is_big = matches!(by, WonBy::Degree { is_big: true, .. });
        match then {
            Some(then) => format!("{winner} at degree {degree}, {then}"),
            None if is_big => format!("{winner} at degree {degree}, big"),
            None => format!("{winner} at degree {degree}"),
        }
    }
}
