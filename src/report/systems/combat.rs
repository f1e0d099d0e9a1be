//! How Fudge's own combat is shown.

use serde_json::{Value, json};

use super::fudge::result;
use super::presentation::{Chip, FightPresentation, Needs, Paragraph, Presentation, Tone, Topic};
use crate::dice::Face;
use crate::encounter::melee::Melee;
use crate::encounter::{Event, State};
use crate::report::gauges::{Gauge, Gauges, Graph, Unit};
use crate::report::idiom::Idiom;
use crate::report::prose::Prose;
use crate::rules::combat::{Combat, WOUNDS, is_near_death};
use crate::rules::common::CommonRules;
use crate::rules::exchange::Reading;
use crate::rules::exchange::WonBy;
use crate::rules::fighter::{Fighter, Id, Stats};
use crate::rules::fudge::basics;
use crate::rules::moves::Stance;
use crate::rules::options::Provenance::{Ours, Source};
use crate::rules::system::FightSystem;
use crate::sheet::rating::ladder;
use crate::words::signed;

fn wound_name(level: i16) -> &'static str {
    usize::try_from(level.saturating_sub(1)).ok().and_then(|place| WOUNDS.get(place)).map_or("no wound", |name| name)
}

impl Presentation for Combat {
    fn rulebook(&self, idiom: Idiom) -> Vec<Paragraph> {
        let Idiom { wound, .. } = idiom;
        let foes = if self.outnumbered { ", less 1 for each foe beyond the first" } else { "" };
        let mut paragraphs = vec![
            (
                "An exchange",
                Source,
                format!(
                    "Each rolls 4dF and adds their ability, less {wound}s and the opponent's shield{foes}. The \
                     higher wins by the margin. A tie is a stand-off, and so is a win with a result below {}.",
                    ladder(self.least_result)
                ),
            ),
            (
                "The wound",
                Source,
                format!(
                    "The factor is the winner's ODF less the loser's DDF, each with its Scale. A win by 1 is a \
                     graze: a Scratch at a factor of {} or more, and Hurt at {}. Any wider win does the margin and \
                     the factor in damage. A {wound} on a full row goes to the next.",
                    self.grazes[0], self.grazes[1]
                ),
            ),
            (
                "Factors",
                Ours,
                "A sheet with no ODF uses its edge, with its weapon's. One with no DDF uses its armour, and a shield \
                 among that counts as a shield. Outside a fight only plain edge and armour count."
                    .into(),
            ),
        ];
        if self.stances {
            paragraphs.push((
                "Stances",
                Source,
                format!(
                    "All-out attack: {}. All-out defence: {}. Each counts in one mutual exchange (ours), and an \
                     all-out graze is a level worse (rebuilt).",
                    self.stance_effect(Stance::Attack),
                    self.stance_effect(Stance::Defence)
                ),
            ));
        }
        paragraphs.extend([
            (
                "Followers and points",
                Ours,
                format!(
                    "{} A fudge point lowers a {wound} just dealt by one level.",
                    self.explain(Topic::Followers, &Fighter::default(), idiom)
                ),
            ),
            (
                "Traits",
                Ours,
                format!(
                    "Regeneration and healing clear a box of the worst {wound} by meeting its level. The relentless \
                     take no {wound} penalties. The immune are harmed only by a margin of {} or the right weapon; \
                     the partly immune roll against the attacker's ability.",
                    self.expert
                ),
            ),
        ]);
        paragraphs
    }

    fn graphs(&self, idiom: Idiom) -> [Graph; 2] {
        let Idiom { wound, .. } = idiom;
        [Graph::bonus("Bonus over the ability", Unit::Signed), Graph::chance_of(&format!("a {wound}"))]
    }

    fn terms(&self, _: &State) -> Vec<String> {
        Vec::new()
    }

    fn pencil_hint(&self) -> &'static str {
        "the stance, the result and any wound"
    }

    fn tell(&self, prose: &mut Prose<'_>, event: &Event) {
        match *event {
            Event::Exchange { bout, dice, plain, victory, .. } => {
                let first = bout.ahead(victory, plain);
                let margin = plain.lead.unsigned_abs();
                prose.exchange(bout, first, margin == 0, [0, 1].map(|place| result(plain, dice, place)));
                prose.subject = Some(bout.pair[first]);
                match (margin, victory) {
                    (0, None) => prose.say(": a stand-off"),
                    (0, _) => prose.say(", who went all-out and so loses"),
                    (_, None) => {
                        prose.say(format!(" by {margin}, but below {}: a stand-off", ladder(self.least_result)))
                    }
                    (1, _) => prose.say(" by 1, a graze"),
                    _ => prose.say(format!(" by {margin}")),
                }
            }
            Event::Damage { factor, stances, level, .. } => {
                let stances = if stances == 0 { String::new() } else { format!(", all-out {}", signed(stances)) };
                prose.subject = None;
                prose.say(format!(" (factor {}{stances}: {})", signed(factor), wound_name(level)))
            }
            Event::SpendsPoint(who) => prose.who(who).say(" spends a fudge point to lower it"),
            Event::Beaten { who, .. } => prose.who(who).say(" is Near Death"),
            _ => prose,
        };
    }
}

impl FightPresentation for Combat {
    fn tie(&self) -> &'static str {
        "a stand-off"
    }

    fn standing(&self, fighter: &Fighter) -> Option<String> {
        is_near_death(fighter).then(|| "Near Death".into())
    }

    fn gauges_depend_on_bystanders(&self) -> bool {
        true
    }

    fn point_name(&self) -> &'static str {
        "fudge point"
    }

    fn gauges(&self, melee: &Melee<'_>, id: Id) -> Gauges {
        let fighter = &melee[id];
        let bonus = melee.rules().rating(fighter, melee.next_situation(id)) - i32::from(fighter.stats.ability);
        let wounds =
            if fighter.has_fallen() { self.track(fighter).boxes.total() + 1 } else { fighter.now.wounds.total() };
        let gauges = Gauges::default().with(Gauge::Bonus, bonus).with(Gauge::Wounds, wounds);
        let gauges =
            gauges.with(Gauge::FollowersShare, basics::followers_bonus(self.followers, fighter.followers.present));
        gauges.with(Gauge::Risk, if fighter.stands() { melee.harm_chance(id) } else { 0.0 })
    }

    fn chips(&self, Fighter { stats, .. }: &Fighter) -> Vec<Chip> {
        if stats.shield == 0 {
            return Vec::new();
        }
        vec![Chip { text: format!("shield {}", stats.shield), tone: Tone::Plain, topic: Topic::Armour, public: false }]
    }

    fn edge_and_armour(&self, stats: &Stats) -> [Option<String>; 2] {
        [("ODF", stats.edge), ("DDF", stats.armour)]
            .map(|(name, factor)| (factor != 0).then(|| format!("{name} {factor}")))
    }

    fn stance_name(&self, stance: Stance) -> &'static str {
        if stance == Stance::Attack { "all-out attack" } else { "all-out defence" }
    }

    fn stance_effect(&self, stance: Stance) -> String {
        let [roll, dealt, taken, guard] = self.all_out.map(signed);
        match stance {
            Stance::Attack => {
                format!("{roll} to the roll and {dealt} damage, but a tie or a loss takes {taken} damage")
            }
            _ => format!("{guard} to the roll, and a win does no harm"),
        }
    }

    fn explain(&self, topic: Topic, fighter: &Fighter, idiom: Idiom) -> String {
        let Idiom { wound, benches, .. } = idiom;
        let stats = &fighter.stats;
        match topic {
            Topic::Points => format!("After a blow, each fudge point lowers its {wound} by one level."),
            Topic::Edge => format!(
                "Offensive damage factor: {} to the damage of their wins, less the foe's DDF. It does not change who \
                 wins.",
                signed(stats.edge)
            ),
            Topic::Armour => format!(
                "Their defensive damage factor is {} to the damage that they take, and their shield {} to each \
                 opponent's roll.",
                signed(-stats.armour),
                signed(-stats.shield)
            ),
            Topic::Followers => format!(
                "+1 to the roll for every {} present, rounded up, to +{} at most. A Scratch {benches} one for a \
                 round, Hurt or Very Hurt loses one, and worse reaches the leader.",
                self.followers[0], self.followers[1]
            ),
            Topic::Wound(_) => format!(
                "Their {wound}s now put them at {} to every roll. When a row is full, the next {wound} like it goes \
                 a row higher.",
                signed(self.weakened(fighter, 0))
            ),
            Topic::Healing | Topic::Regeneration => {
                format!(
                    "A result of {} or better clears a box of the worst {wound}.",
                    ladder(self.track(fighter).resistance)
                )
            }
            Topic::Immune => format!("Only a win by {} or more harms them, or the right weapon.", self.expert),
            _ => String::new(),
        }
    }

    fn json(&self, Fighter { now, .. }: &Fighter) -> Value {
        json!({ "boxes": now.wounds.total() })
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
        match then {
            Some(then) => format!("{winner} wins, {then}"),
            None => format!("{winner} wins: {}", wound_name(by.size())),
        }
    }
}
