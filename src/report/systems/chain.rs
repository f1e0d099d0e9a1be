//! How chained d20 contests are shown.

use serde_json::{Value, json};

use super::presentation::{Chip, FightPresentation, Needs, Paragraph, Presentation, Tone, Topic};
use crate::dice::Face;
use crate::encounter::melee::Melee;
use crate::encounter::{Event, State};
use crate::report::gauges::{Gauge, Gauges, Graph, Unit};
use crate::report::grades::{DEGREES, defeat_word, degree_from_first, grade_word};
use crate::report::idiom::Idiom;
use crate::report::prose::{Audience, Prose};
use crate::rules::chain::{Chain, is_shaken};
use crate::rules::common::CommonRules;
use crate::rules::d20;
use crate::rules::exchange::Victory;
use crate::rules::exchange::WonBy;
use crate::rules::exchange::{Bout, Reading, Term};
use crate::rules::fighter::{Fighter, Id, Presence};
use crate::rules::options::Provenance::{Rebuilt, Source};
use crate::rules::system::FightSystem;
use crate::sheet::Severity;
use crate::sheet::rating::mastery;
use crate::words::signed;

/// Describes one die: its face, the rating that it was rolled against, and its grade.
fn result(reading: Reading, dice: [Face; 2], place: usize) -> String {
    let grade = reading.grades.map_or("", |grades| grade_word(grades[place]));
    format!("{} on {}, {grade}", dice[place], mastery(reading.ratings[place]))
}

/// Writes the sentence for an exchange. `plain` is how the dice read alone, and `armed` is how they read again with
/// edge or armour, if either applied.
fn tell_exchange(
    prose: &mut Prose<'_>,
    bout: Bout,
    dice: [Face; 2],
    plain: Reading,
    armed: Option<Reading>,
    victory: Option<Victory>,
) {
    let first = bout.ahead(victory, plain);
    let defeat = victory.map_or(0, |victory| victory.by.size());
    prose.exchange(bout, first, victory.is_none(), [0, 1].map(|place| result(plain, dice, place)));
    // This gives the size of a lead in the direction of the first reading, or 0 if the lead has changed sides.
    let size = |lead: i16| lead.saturating_mul(plain.lead.signum()).max(0);
    if let Some(armed) = armed.filter(|_| prose.audience == Audience::Gm) {
        let favoured = usize::from(armed.ratings[0] == plain.ratings[0]);
        let cause = if favoured == first { "edge" } else { "handicap" };
        let rank = i64::from(armed.ratings[favoured]) - i64::from(plain.ratings[favoured]);
        let [at_first, again] = [plain, armed].map(|reading| defeat_word(size(reading.lead)));
        prose.say(format!(": {at_first}; with {cause} {rank} ({}), {again}", result(armed, dice, favoured)));
        if size(armed.lead) != defeat {
            prose.say(", so the first reading stands");
        }
    } else if defeat != 0 && prose.audience != Audience::Gm {
        prose.say(format!(": {}", degree_from_first(defeat)));
    } else if defeat != 0 {
        prose.say(format!(": {}", defeat_word(defeat)));
    }
}

impl Presentation for Chain {
    fn rulebook(&self, idiom: Idiom) -> Vec<Paragraph> {
        let Idiom { benches, wound, .. } = idiom;
        vec![
            (
                "An exchange",
                Source,
                "Each rolls a d20: at or under the target succeeds, 1 is a critical and 20 a fumble. Shared \
                 masteries cancel; each one left bumps its owner up a level, and past critical bumps the foe down \
                 (rebuilt). A hero point bumps its owner once."
                    .into(),
            ),
            (
                "Defeats",
                Rebuilt,
                format!(
                    "At one level the higher die loses marginally; one, two and three levels apart are minor, major \
                     and complete. Shaken is −{} to the end of the next round, Hurt −{}, and Injured halves the \
                     ability.",
                    self.shaken_penalty, self.hurt_penalty
                ),
            ),
            (
                "Followers",
                Source,
                format!(
                    "Each adds {}. A marginal defeat {benches} one, a minor or major one loses one, and a complete \
                     one reaches the leader.",
                    self.follower_bonus
                ),
            ),
            (
                "Edge and armour",
                Source,
                "The winner's edge, less their handicap and the loser's armour, is added to whichever it favours, \
                 and the same dice are read again. The favoured side keeps the better reading; armour at best makes \
                 a tie (ours)."
                    .into(),
            ),
            (
                "Augments",
                Rebuilt,
                format!(
                    "Another ability lends +1 for each {} of its rating, or is rolled against {} times the bonus \
                     asked. It lasts one exchange, or the fight at the cost of the round's action.",
                    self.augments.step, self.augments.resistance
                ),
            ),
            (
                "Mending a wound",
                Rebuilt,
                format!(
                    "A simple contest against {} when Hurt, {} when Injured and {} when Dying mends one level.",
                    mastery(self.healing[0].into()),
                    mastery(self.healing[1].into()),
                    mastery(self.healing[2].into())
                ),
            ),
            (
                "Traits",
                Source,
                format!(
                    "The relentless take no {wound} penalties, and fall when {wound}s have used up their ability \
                     (ours). The immune ignore all but a complete defeat or the right weapon. A partial immunity \
                     augments, or contests each loss."
                ),
            ),
        ]
    }

    fn graphs(&self, idiom: Idiom) -> [Graph; 2] {
        let Idiom { wound, .. } = idiom;
        [Graph::bonus("Bonus over the ability", Unit::Signed), Graph::chance_of(&format!("a {wound}"))]
    }

    fn terms(&self, _: &State) -> Vec<String> {
        Vec::new()
    }

    fn pencil_hint(&self) -> &'static str {
        "the rating, the die and any defeat"
    }

    fn tell(&self, prose: &mut Prose<'_>, event: &Event) {
        match *event {
            Event::Exchange { bout, dice, plain, armed, victory } => {
                tell_exchange(prose, bout, dice, plain, armed, victory);
                prose
            }
            Event::SpendsPoint(who) => prose.who(who).say(" spends a hero point"),
            Event::Shaken(who) => prose.who(who).say(" is shaken"),
            Event::Augments { who, ref ability, bonus, reading } => {
                let rolled =
                    reading.map(|reading| format!(" ({})", degree_from_first(reading.lead))).unwrap_or_default();
                if !ability.is_empty()
                    && prose.state.has(who)
                    && prose.state.sheet(who).abilities.iter().any(|known| known.name == *ability)
                {
                    prose.who(who).say(format!("'s {ability} lends {}{rolled}", signed(bonus)))
                } else {
                    let lender = if ability.is_empty() { "an augment" } else { ability };
                    prose.who(who).say(format!(" gets {} from {lender}{rolled}", signed(bonus)))
                }
            }
            _ => prose,
        };
    }
}

impl FightPresentation for Chain {
    fn gauges_depend_on_bystanders(&self) -> bool {
        self.hordes
    }

    fn point_name(&self) -> &'static str {
        "hero point"
    }

    fn gauges(&self, melee: &Melee<'_>, id: Id) -> Gauges {
        let fighter = &melee[id];
        let situation = melee.next_situation(id);
        let mut followers_share = 0;
        FightSystem::terms(self, fighter, situation, |term, amount| {
            if matches!(term, Term::Followers | Term::Horde) {
                followers_share += amount;
            }
        });
        let bonus = melee.rules().rating(fighter, situation) - i32::from(fighter.stats.ability);
        // The gauge counts levels of harm: Hurt is one, Injured is two and Dying is three.
        let [_, hurt, severe] = fighter.now.wounds.0.map(f32::from);
        let wounds = (hurt + 2.0 * severe).max(if fighter.has_fallen() { 3.0 } else { 0.0 });
        let gauges = Gauges::default().with(Gauge::Bonus, bonus).with(Gauge::FollowersShare, followers_share);
        gauges.with(Gauge::Risk, if fighter.stands() { melee.harm_chance(id) } else { 0.0 }).with(Gauge::Wounds, wounds)
    }

    fn chips(&self, fighter: &Fighter) -> Vec<Chip> {
        let Fighter { stats, now, .. } = fighter;
        let mut chips = Vec::new();
        if is_shaken(fighter) {
            let text = format!("shaken −{}", self.shaken_penalty);
            chips.push(Chip { text, tone: Tone::Harm, topic: Topic::Shaken, public: true });
        }
        if stats.relentless {
            let text = format!("strength {} of {}", Self::strength_left(stats, now.wounds), stats.ability);
            chips.push(Chip { text, tone: Tone::Bonus, topic: Topic::Relentless, public: false });
        }
        chips
    }

    fn explain(&self, topic: Topic, fighter: &Fighter, idiom: Idiom) -> String {
        let Idiom { benches, wound, .. } = idiom;
        let Fighter { stats, now, followers, .. } = fighter;
        match topic {
            Topic::Points => "Once the dice are seen, a hero point bumps their roll up a level: a failure to a \
                              success, or a success to a critical. One to an exchange."
                .into(),
            Topic::Edge if stats.edge < 0 => format!(
                "Handicap: when they win, the same dice are read again with {} to the foe's rating, which can soften \
                 the defeat to a tie at best.",
                signed(-stats.edge)
            ),
            Topic::Edge => format!(
                "Edge: when they win, the same dice are read again with {} to their rating, which can make the foe's \
                 defeat worse.",
                signed(stats.edge)
            ),
            Topic::Armour => format!(
                "Armour: when they lose, the same dice are read again with {} to their rating, which can soften the \
                 defeat to a tie at best.",
                signed(stats.armour)
            ),
            Topic::Followers => format!(
                "Each adds {}, so {} now. A marginal defeat {benches} one for a round, a minor or major one loses \
                 one, and a complete one reaches the leader.",
                self.follower_bonus,
                signed(i32::from(followers.present) * i32::from(self.follower_bonus))
            ),
            Topic::Wound(_) if stats.relentless => {
                format!("Each lesser {wound} takes 1 from their strength, and each severe one halves it.")
            }
            Topic::Wound(_) => format!(
                "The lesser {wound} is −{} to every ability, and the severe one halves them. Their {} now counts as \
                 {}.",
                self.hurt_penalty,
                mastery(stats.ability.into()),
                mastery(self.weakened(fighter, stats.ability))
            ),
            Topic::Shaken => {
                format!("After a marginal defeat: −{} until the end of the next round.", self.shaken_penalty)
            }
            Topic::Relentless => format!(
                "They fall when {wound}s have used up their strength, of which {} is left.",
                Self::strength_left(stats, now.wounds)
            ),
            Topic::Healing | Topic::Regeneration => format!(
                "Winning a simple contest against {} mends one level.",
                mastery(self.track(fighter).resistance.into())
            ),
            Topic::Immune => "Only a complete defeat harms them, or the right weapon.".into(),
            _ => String::new(),
        }
    }

    fn json(&self, fighter: &Fighter) -> Value {
        let wound = match (fighter.presence, fighter.now.wounds.worst()) {
            (Presence::Down | Presence::Finished, _) => "dying",
            (_, Some(Severity::Severe)) => "injured",
            (_, Some(_)) => "hurt",
            (_, None) => "none",
        };
        json!({ "wound": wound })
    }

    fn dice_examples(&self) -> [&'static str; 2] {
        ["7 14", "their d20 and the wound's, as in 7 14"]
    }

    fn needs(&self, ratings: [i32; 2], place: usize) -> Option<Needs> {
        let (target, bumps) = d20::needs(ratings)[place];
        // A 20 always fumbles.
        let target = target.min(19);
        let bumps = match bumps {
            0 => String::new(),
            1 => ", one bump".into(),
            _ => format!(", {bumps} bumps"),
        };
        Some(Needs { target, words: format!("{target} or under{bumps}") })
    }

    fn needs_help(&self) -> &'static str {
        "A d20 at or under the target succeeds. Each bump makes the result one level better."
    }

    fn results(&self, reading: Reading, dice: [Face; 2]) -> String {
        format!("{}; against {}", result(reading, dice, 0), result(reading, dice, 1))
    }

    fn win(&self, winner: &str, by: WonBy, then: Option<&str>) -> String {
        let degree = DEGREES[by.size().clamp(1, 4) as usize - 1];
        format!("{winner}: a {degree} win{}", then.map(|then| format!(", {then}")).unwrap_or_default())
    }
}
