//! Chained simple contests, a house rule for Hero Wars. Each exchange is one d20 contest, and the size of the defeat
//! decides the loser's wound.

use super::common::CommonRules;
use super::d20::{self, COMPLETE, MARGINAL};
use super::dice_rule::DiceRule;
use super::event::EventLog;
use super::exchange::{
    Blow, Clash, ExchangeResult, FollowUp, Harm, Hit, HitTarget, Reading, Situation, Term, Verdict, WonBy,
};
use super::fighter::{Fighter, Id, Presence, Stats};
use super::options::HasOptions;
use super::options::Provenance::{Ours, Rebuilt, Source};
use super::options::{RuleOption, TextValue, Value, ValueKind, pick, read_row, rising};
use super::own_state::OwnState;
use super::system::{Augments, Facts, FightSystem, Layout, Track};
use crate::limits;
use crate::refusal::Result;
use crate::sheet::{Severity, Wounds};

/// Whether the fighter has the short-lived penalty that a marginal defeat usually gives.
pub fn is_shaken(fighter: &Fighter) -> bool {
    matches!(fighter.now.own, OwnState::Shaken(1..))
}

/// What a defeat does to an unwounded loser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DefeatEffect {
    Nothing,
    Shaken,
    Hurt,
    Injured,
    Dying,
}

const EFFECTS: [DefeatEffect; 5] =
    [DefeatEffect::Nothing, DefeatEffect::Shaken, DefeatEffect::Hurt, DefeatEffect::Injured, DefeatEffect::Dying];
const EFFECT_NAMES: [&str; 5] = ["nothing", "shaken", "Hurt", "Injured", "Dying"];
const DEFEATS: [&str; 4] = ["Marginal", "Minor", "Major", "Complete"];
/// A fighter stays shaken for the rest of this round and all of the next.
const SHAKEN_ROUNDS: u8 = 2;
/// The track of a fighter who is Hurt.
const HURT: Wounds = Wounds([0, 1, 0]);
/// The track of a fighter who is Injured.
const INJURED: Wounds = Wounds([0, 0, 1]);

impl TextValue for [DefeatEffect; 4] {
    fn write(&self) -> String {
        self.map(|effect| EFFECT_NAMES[effect as usize]).join(",")
    }

    fn read(&mut self, text: &str) -> Result<()> {
        read_row(text, &DEFEATS, self, |cell| pick(cell, &EFFECT_NAMES, &EFFECTS))
    }
}

/// The options of the `chain` preset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    /// The effect of each defeat, from marginal to complete.
    pub results: [DefeatEffect; 4],
    pub shaken_penalty: i16,
    pub hurt_penalty: i16,
    pub follower_bonus: i16,
    /// Whether two fighters who each have `horde_size` followers add those followers' ratings, in place of the
    /// `follower_bonus`.
    pub hordes: bool,
    pub horde_size: i16,
    pub unrated_follower: i16,
    pub augments: Augments,
    /// The resistance to a regeneration or healing roll when the patient is Hurt, Injured and Dying.
    pub healing: [i16; 3],
}

impl Chain {
    pub const USUAL: Self = Self {
        results: [DefeatEffect::Shaken, DefeatEffect::Hurt, DefeatEffect::Injured, DefeatEffect::Dying],
        shaken_penalty: 3,
        hurt_penalty: 1,
        follower_bonus: 3,
        hordes: false,
        horde_size: 1,
        unrated_follower: 12,
        augments: Augments { may_be_unrolled: true, step: 10, resistance: 5, halves: [-2, -2, -1, -1, 1, 2, 2, 4] },
        healing: [14, 25, 40],
    };

    /// The ability that a relentless fighter has left: it is halved for each Injury, and then lowered by 1 for each
    /// Hurt. The fighter falls when it reaches 0.
    pub fn strength_left(stats: &Stats, wounds: Wounds) -> i16 {
        let halved = stats.ability.checked_shr(wounds[Severity::Severe].into()).unwrap_or(0);
        // The count of Hurts can go no higher than this, so the fighter falls however strong they are.
        if wounds[Severity::Hurt] == u8::MAX { 0 } else { (halved - i16::from(wounds[Severity::Hurt])).max(0) }
    }

    /// An ability's rating after the penalty for the fighter's worst wound. The relentless take no penalty.
    fn after_wounds(&self, fighter: &Fighter, ability: i16) -> i32 {
        i32::from(match fighter.now.wounds.worst().filter(|_| !fighter.stats.relentless) {
            Some(Severity::Severe) => (ability + 1) / 2,
            Some(Severity::Hurt) => ability - self.hurt_penalty,
            _ => ability,
        })
    }

    /// Applies a defeat, from 1 (marginal) to 4 (complete), to its loser.
    fn apply_defeat(&self, victim: &mut Fighter, defeat: i16) -> Harm {
        let Fighter { stats, now, .. } = victim;
        let row = match self.results[(defeat - MARGINAL).clamp(0, 3) as usize] {
            DefeatEffect::Nothing => return Harm::Nothing,
            DefeatEffect::Shaken => {
                now.own = OwnState::Shaken(SHAKEN_ROUNDS);
                return Harm::Shaken;
            }
            DefeatEffect::Hurt => Severity::Hurt,
            DefeatEffect::Injured => Severity::Severe,
            DefeatEffect::Dying => return Harm::Out,
        };
        if stats.relentless {
            now.wounds[row] = now.wounds[row].saturating_add(1);
            return if Self::strength_left(stats, now.wounds) == 0 { Harm::Out } else { Harm::Wounded };
        }
        now.wounds = match now.wounds.worst() {
            Some(Severity::Severe) => return Harm::Out,
            None if row == Severity::Hurt => HURT,
            _ => INJURED,
        };
        Harm::Wounded
    }
}

impl FightSystem for Chain {
    fn facts(&self) -> Facts {
        Facts {
            augments: Some(self.augments),
            horde_size: self.hordes.then_some(self.horde_size as u16),
            unrated_follower: self.unrated_follower,
            ..Facts::plain(DiceRule::Bumped)
        }
    }

    fn opening(&self, _: &Stats, _: &[i16]) -> OwnState {
        OwnState::Shaken(0)
    }

    fn terms(&self, fighter: &Fighter, situation: Situation<'_>, mut term: impl FnMut(Term, i32)) {
        let Fighter { stats, followers, .. } = fighter;
        term(Term::Ability, stats.ability.into());
        term(Term::Wounds, self.after_wounds(fighter, stats.ability) - i32::from(stats.ability));
        match situation.horde {
            Some(sum) => term(Term::Horde, sum),
            None => term(Term::Followers, i32::from(followers.present) * i32::from(self.follower_bonus)),
        }
        if is_shaken(fighter) {
            term(Term::Shaken, (-self.shaken_penalty).into());
        }
        let bonus_from = |&ability: &i16| i32::from(self.augments.unrolled(self.after_wounds(fighter, ability)));
        term(Term::Augments, stats.augments.iter().filter(|&&ability| ability > 0).map(bonus_from).sum());
    }

    /// Reads the dice. If the winner's edge and the loser's armour differ, the dice are read again with the difference
    /// added to the rating of the fighter whom it favours. That fighter keeps the better of the two readings, though
    /// armour can do no better than a tie.
    fn read(&self, clash: Clash<'_>) -> ExchangeResult {
        let Clash { pair, ratings, dice, points, .. } = clash;
        let victory = |lead: i16| clash.victory(lead, |_| WonBy::Lead(lead.abs()));
        let points = [points[0] > 0, points[1] > 0];
        let plain = d20::contest(ratings, dice, points);
        let winner = usize::from(plain.lead < 0);
        let net_edge = pair[winner].stats.edge - pair[1 - winner].stats.armour;
        if plain.lead == 0 || net_edge == 0 {
            return ExchangeResult::new(plain, victory(plain.lead));
        }
        let mut raised = ratings;
        raised[if net_edge > 0 { winner } else { 1 - winner }] += i32::from(net_edge.abs());
        let armed = d20::contest(raised, dice, points);
        // The leads are compared from the winner's point of view.
        let sign = plain.lead.signum();
        let plain_lead = plain.lead * sign;
        let armed_lead = armed.lead * sign;
        let kept_lead = if net_edge > 0 { plain_lead.max(armed_lead) } else { plain_lead.min(armed_lead).max(0) };
        ExchangeResult { armed: Some(armed), ..ExchangeResult::new(plain, victory(kept_lead * sign)) }
    }

    fn apply(&self, verdict: Verdict, fighters: &mut [Fighter], log: &mut impl EventLog) -> FollowUp {
        let Some(win) = self.usable_win(verdict, fighters, log) else { return FollowUp::Nothing };
        let defeat = win.by.size();
        let target = match defeat {
            ..=MARGINAL => HitTarget::BenchesFollower,
            COMPLETE.. => HitTarget::Leader,
            _ => HitTarget::LosesFollower,
        };
        self.strike(win.hit(Blow { level: defeat, pierces_immunity: defeat >= COMPLETE }), target, fighters, log)
    }

    fn harm(&self, hit: Hit, fighters: &mut [Fighter], log: &mut impl EventLog) -> Option<Presence> {
        self.wound(hit, &mut fighters[hit.victim], log, |victim| self.apply_defeat(victim, hit.blow.level))
    }

    /// There is one box for each level of wound. A relentless fighter's rows always show one box more than is ticked.
    fn track(&self, fighter: &Fighter) -> Track {
        let is_relentless = fighter.stats.relentless;
        let wounds = fighter.now.wounds;
        let boxes = |row| if is_relentless { wounds[row].saturating_add(1) } else { 1 };
        let [hurt, injured, dying] = self.healing;
        Track {
            layout: if is_relentless { Layout::Counts } else { Layout::Line },
            boxes: Wounds([0, boxes(Severity::Hurt), boxes(Severity::Severe)]),
            resistance: match wounds.worst() {
                _ if fighter.is_down() && !is_relentless => dying,
                Some(Severity::Severe) => injured,
                _ => hurt,
            },
        }
    }

    fn fit(&self, stats: &Stats, wounds: Wounds) -> Wounds {
        match wounds.after_scene() {
            wounds if stats.relentless || wounds == Wounds::NONE => wounds,
            wounds if wounds[Severity::Severe] > 0 => INJURED,
            _ => HURT,
        }
    }

    fn mend(&self, patient: &mut Fighter, reading: Reading) -> bool {
        if reading.lead < MARGINAL {
            return false;
        }
        let was_down = patient.is_down();
        let wounds = &mut patient.now.wounds;
        match wounds.worst() {
            Some(worst) if patient.stats.relentless => wounds[worst] -= 1,
            None if patient.stats.relentless => {}
            _ if was_down => *wounds = INJURED,
            _ => *wounds = wounds.after_rest(),
        }
        true
    }

    fn end_round(&self, _: Id, fighter: &mut Fighter, _: &mut impl EventLog) {
        if let OwnState::Shaken(rounds) = &mut fighter.now.own {
            *rounds = rounds.saturating_sub(1);
        }
    }
}

impl HasOptions for Chain {
    fn options(&mut self) -> Vec<RuleOption<'_>> {
        const AUGMENT_RESULTS: [&str; 8] = [
            "Complete loss",
            "Major loss",
            "Minor loss",
            "Marginal loss",
            "Marginal win",
            "Minor win",
            "Major win",
            "Complete win",
        ];
        vec![
            Source.option("hordes", "Hordes", Value::Switch(&mut self.hordes)).help(
                "Where both sides of an exchange have enough followers present, each rolls the sum of its members' \
                 ratings.",
            ),
            Ours.option(
                "horde-size",
                "Followers in a horde",
                Value::Number(&mut self.horde_size, 1..=limits::LIST as i16),
            )
            .help("With hordes on, how many followers each side of an exchange needs."),
            Source
                .option("unrolled-augments", "Unrolled augments", Value::Switch(&mut self.augments.may_be_unrolled))
                .help("Off: every augment must be rolled for."),
            Rebuilt
                .option(
                    "results",
                    "What a defeat does",
                    Value::Text(
                        &mut self.results,
                        ValueKind::Table(&DEFEATS, Box::new(ValueKind::OneOf(&EFFECT_NAMES))),
                    ),
                )
                .help("To an unwounded loser. Hurt twice is Injured, and any wound to the Injured is Dying."),
            Rebuilt
                .option("shaken", "Penalty when shaken", Value::Number(&mut self.shaken_penalty, 0..=40))
                .help("Lasts to the end of the next round, and does not stack."),
            Rebuilt
                .option("hurt", "Penalty when Hurt", Value::Number(&mut self.hurt_penalty, 0..=40))
                .help("Taken from every ability. Injured halves them instead."),
            Source
                .option("followers", "Bonus for each follower", Value::Number(&mut self.follower_bonus, 0..=20))
                .help(
                    "A marginal defeat benches one, a minor or major one loses one, and a complete one reaches the \
                 leader.",
                ),
            Ours.option(
                "unrated-follower",
                "An unrated follower counts as",
                Value::Number(&mut self.unrated_follower, limits::D20),
            )
            .help("In a horde's sum, or when promoted."),
            Source
                .option("augment-step", "Points for each +1, unrolled", Value::Number(&mut self.augments.step, 4..=100))
                .help("An unrolled augment lends +1 for each full step of the ability."),
            Rebuilt
                .option(
                    "augment-resistance",
                    "Resistance for each +1, rolled",
                    Value::Number(&mut self.augments.resistance, 1..=20),
                )
                .help("A rolled augment is a contest against this many times the bonus asked."),
            Rebuilt
                .option(
                    "augment-results",
                    "A rolled augment gives",
                    Value::Numbers(&mut self.augments.halves, &AUGMENT_RESULTS, -10..=10),
                )
                .help("In halves of the bonus asked, rounded away from zero. A tie gives nothing."),
            Rebuilt
                .option(
                    "mending",
                    "Regeneration and healing",
                    Value::Numbers(&mut self.healing, &["Hurt", "Injured", "Dying"], limits::D20),
                )
                .help("The resistance to beat to mend one level (25 is 5W)."),
        ]
    }

    fn check(&self) -> Result<()> {
        rising("results", &self.results, "a worse defeat would do less")?;
        rising("augment-results", &self.augments.halves, "a better roll would give less")
    }
}
