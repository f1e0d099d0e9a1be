//! How scored sequences are shown. In these QuestWorlds fights, each lost exchange adds resolution points to the loser,
//! who is out on reaching a limit.

use crate::sheet::rating::target_and_masteries;
use serde_json::{Value, json};

use super::presentation::{BonusReveals, Chip, FightPresentation, Needs, Paragraph, Presentation, Tone, Topic};
use super::successes;
use crate::dice::Face;
use crate::encounter::melee::Melee;
use crate::encounter::{Event, State};
use crate::report::gauges::{Gauge, Gauges, Graph, Unit};
use crate::report::idiom::Idiom;
use crate::report::prose::Prose;
use crate::rules::exchange::Reading;
use crate::rules::exchange::WonBy;
use crate::rules::fighter::{Fighter, Id};
use crate::rules::moves::Stance;
use crate::rules::options::Provenance::{Ours, Source};
use crate::rules::scored::{Scored, points, score};
use crate::words::counted;

impl Presentation for Scored {
    fn rulebook(&self, idiom: Idiom) -> Vec<Paragraph> {
        let Idiom { wound, .. } = idiom;
        let anyone = Fighter::default();
        let mut paragraphs = vec![
            successes::paragraph(),
            (
                "Resolution points",
                Source,
                format!(
                    "The loser takes one more than the degree, and is out at {}. Their points less the victor's give \
                     the degree of the outcome: 0 up to 2, and one more for each 2 beyond, to 4.",
                    self.out_at
                ),
            ),
            (
                "Pairings",
                Source,
                format!(
                    "Those who are linked by their targets are one pairing. All of a side in it share one tally, and \
                     are out together, so a weak ally is a liability: their role can have them hang back to assist. \
                     The players' side is at +{0} where it has more fighters, and −{0} where it has fewer. The \
                     victors start afresh.",
                    self.numbers
                ),
            ),
        ];
        if self.stances {
            paragraphs.push((
                "Stances",
                Source,
                format!(
                    "A gambit {}. A defence {}. Two gambits add {} in all, and two defences cancel (ours). Each \
                     counts in one mutual exchange (ours).",
                    self.stance_effect(Stance::Attack),
                    self.stance_effect(Stance::Defence),
                    self.stakes[1]
                ),
            ));
        }
        paragraphs.extend([
            (
                "Assists",
                Source,
                format!(
                    "{} Each further try for the same ally is {} harder.",
                    self.explain(Topic::Healing, &anyone, idiom),
                    self.assists[1]
                ),
            ),
            ("Followers", Source, self.explain(Topic::Followers, &anyone, idiom)),
            (
                "Traits",
                Ours,
                format!(
                    "{} The relentless last {} longer. {} Edge, armour, partial immunity and {wound}s from other \
                     rules are not read. Parting shots and second chances are left to the GM.",
                    self.explain(Topic::Regeneration, &anyone, idiom),
                    counted(self.relentless, "point"),
                    self.explain(Topic::Immune, &anyone, idiom)
                ),
            ),
        ]);
        paragraphs
    }

    fn graphs(&self, _: Idiom) -> [Graph; 2] {
        [Graph::bonus("Lead in resolution points", Unit::Signed), Graph::chance_of("going out")]
    }

    fn terms(&self, _: &State) -> Vec<String> {
        vec![format!("out at {}", counted(self.out_at, "resolution point"))]
    }

    fn pencil_hint(&self) -> &'static str {
        "the stance, the successes and the points taken"
    }

    fn tell(&self, prose: &mut Prose<'_>, event: &Event) {
        match *event {
            Event::FollowerTakes { leader, points } => {
                let points = counted(points, "resolution point");
                prose.begin().say("One of ").name(leader).say(format!("'s followers takes {points}"));
            }
            Event::Eased { who, left: 0 } => {
                prose.who(who).say("'s resolution points clear");
            }
            Event::Eased { who, left } => {
                prose.who(who).say(format!(" is down to {}", counted(left, "resolution point")));
            }
            _ => successes::tell(prose, event, "assist for"),
        }
    }
}

impl FightPresentation for Scored {
    fn gauges_depend_on_bystanders(&self) -> bool {
        true
    }

    fn point_name(&self) -> &'static str {
        "story point"
    }

    fn bonus_reveals(&self) -> BonusReveals {
        BonusReveals::BothWounds
    }

    /// The bonus that is plotted is the fighter's lead in points over their target.
    fn gauges(&self, melee: &Melee<'_>, id: Id) -> Gauges {
        let fighter = &melee[id];
        let theirs = fighter.now.target.map_or(0, |target| points(&melee[target]));
        let risk = if fighter.stands() { melee.risk(id, |after| !after[id].stands()) } else { 0.0 };
        let gauges = Gauges::default().with(Gauge::Bonus, i16::from(theirs) - i16::from(points(fighter)));
        gauges.with(Gauge::Risk, risk).with(Gauge::Wounds, points(fighter))
    }

    fn chips(&self, fighter: &Fighter) -> Vec<Chip> {
        let taken = score(fighter).follower_points;
        let mut chips = Vec::new();
        if taken > 0 && fighter.followers.present > 0 {
            let text = format!("a follower at {taken} of {}", self.follower_out_at);
            chips.push(Chip { text, tone: Tone::Harm, topic: Topic::Followers, public: true });
        }
        chips
    }

    fn stance_name(&self, stance: Stance) -> &'static str {
        if stance == Stance::Attack { "gambit" } else { "defence" }
    }

    fn stance_effect(&self, stance: Stance) -> String {
        let word = if stance == Stance::Attack { "more" } else { "fewer" };
        format!("deals {} {word} on a win, and takes {} {word} on a loss", self.stakes[0], self.stakes[1])
    }

    fn uses_shared_explanation(&self, topic: Topic) -> bool {
        !matches!(topic, Topic::Healing | Topic::Regeneration | Topic::Relentless)
    }

    fn explain(&self, topic: Topic, fighter: &Fighter, _: Idiom) -> String {
        let against = self.assist_resistance(fighter);
        match topic {
            Topic::Points => successes::POINT.into(),
            Topic::Followers if self.followers_shield => format!(
                "Followers add nothing to the roll. They take the points first, and each is lost at {}.",
                self.follower_out_at
            ),
            Topic::Followers => "Under these options, followers neither add to the roll nor take points.".into(),
            Topic::Wound(_) => format!("They have {}, and are out at {}.", points(fighter), self.limit(&fighter.stats)),
            Topic::Relentless => format!("They are out only at {}.", counted(self.limit(&fighter.stats), "point")),
            Topic::Healing => format!(
                "An assist is a contest against {against}, in place of the helper's attack. A win takes one more \
                 than its degree off the ally, and a loss adds as many."
            ),
            Topic::Regeneration => format!(
                "At each round's end, a regenerator who wins a contest against {} takes one point off.",
                self.regeneration
            ),
            Topic::Immune => "The immune take points only at degree 2 or more, or from the right weapon.".into(),
            _ => String::new(),
        }
    }

    fn json(&self, fighter: &Fighter) -> Value {
        json!({ "boxes": points(fighter) })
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
        match then {
            Some(then) => format!("{winner} wins, {then}"),
            None => format!("{winner} deals {}", by.size()),
        }
    }
}
