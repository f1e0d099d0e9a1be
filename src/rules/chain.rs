//! Chained simple contests: each exchange is one d20 contest, whose defeat is a wound.

use super::d20::{self, COMPLETE, MARGINAL};
use super::exchange::{Blow, Brunt, Footing, Harm, Term, Verdict};
use super::fighter::{Fighter, Kit};
use super::options::{Knob, Mark, Shape, Value, Written, knob, pick, read_row, rising};
use crate::dice::Face;
use crate::limits;
use crate::refusal::Result;
use crate::sheet::{Severity, Wounds};

/// What a defeat does to an unwounded loser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Toll {
    Nothing,
    Shaken,
    Hurt,
    Injured,
    Dying,
}

const TOLLS: [Toll; 5] = [Toll::Nothing, Toll::Shaken, Toll::Hurt, Toll::Injured, Toll::Dying];
const TOLL_NAMES: [&str; 5] = ["nothing", "shaken", "Hurt", "Injured", "Dying"];
const DEFEATS: [&str; 4] = ["Marginal", "Minor", "Major", "Complete"];

impl Written for [Toll; 4] {
    fn write(&self) -> String {
        self.map(|toll| TOLL_NAMES[toll as usize]).join(",")
    }

    fn read(&mut self, text: &str) -> Result<()> {
        read_row(text, &DEFEATS, self, |cell| pick(cell, &TOLL_NAMES, &TOLLS))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    pub results: [Toll; 4],
    pub shaken_penalty: i16,
    pub hurt_penalty: i16,
    pub follower_bonus: i16,
    pub hordes: bool,
    pub unrated_follower: i16,
    pub unrolled_augments: bool,
    /// The points of an ability that lend +1, unrolled.
    pub augment_step: i16,
    /// The resistance for each +1 that a rolled augment asks.
    pub augment_resistance: i16,
    /// A rolled augment's bonus in halves of the one asked, from complete defeat to complete victory.
    pub augment_halves: [i16; 8],
    /// What regeneration is contested by when Hurt, Injured and Dying.
    pub mending: [i16; 3],
}

impl Chain {
    pub const USUAL: Self = Self {
        results: [Toll::Shaken, Toll::Hurt, Toll::Injured, Toll::Dying],
        shaken_penalty: 3,
        hurt_penalty: 1,
        follower_bonus: 3,
        hordes: false,
        unrated_follower: 12,
        unrolled_augments: true,
        augment_step: 10,
        augment_resistance: 5,
        augment_halves: [-2, -2, -1, -1, 1, 2, 2, 4],
        mending: [14, 25, 40],
    };

    /// Any of the fighter's abilities, after wounds.
    #[inline]
    pub fn weakened(&self, fighter: &Fighter, ability: i16) -> i16 {
        match fighter.now.wounds.worst().filter(|_| !fighter.kit.relentless) {
            Some(Severity::Severe) => (ability + 1) / 2,
            Some(Severity::Hurt) => ability - self.hurt_penalty,
            _ => ability,
        }
    }

    pub fn unrolled_augment(&self, fighter: &Fighter, ability: i16) -> i16 {
        self.weakened(fighter, ability).max(0) / self.augment_step
    }

    /// The bonus from a rolled augment that asked for `asked` and ended at `lead`.
    pub fn rolled_augment(&self, asked: i16, lead: i16) -> i16 {
        let column = match lead {
            0 => return 0,
            ..0 => lead + COMPLETE,
            _ => lead + COMPLETE - 1,
        };
        let halves = self.augment_halves[column.clamp(0, 7) as usize] * asked;
        (halves + halves.signum()) / 2
    }

    #[inline]
    pub fn terms(&self, fighter: &Fighter, footing: Footing, mut term: impl FnMut(Term, i32)) {
        let Fighter { kit, now, retinue, .. } = fighter;
        term(Term::Ability, kit.ability.into());
        term(Term::Wounds, (self.weakened(fighter, kit.ability) - kit.ability).into());
        match footing.horde {
            Some(sum) => term(Term::Horde, sum),
            None => term(Term::Followers, i32::from(retinue.present) * i32::from(self.follower_bonus)),
        }
        if now.shaken > 0 {
            term(Term::Shaken, (-self.shaken_penalty).into());
        }
        let standing = kit.augments.iter().filter(|&&ability| ability > 0);
        term(Term::Augments, standing.map(|&ability| i32::from(self.unrolled_augment(fighter, ability))).sum());
    }

    /// Reads the dice, and again if edge and armour favour either side, which keeps the better reading.
    #[inline]
    pub fn read(kits: [&Kit; 2], ratings: [i32; 2], dice: [Face; 2], points: [bool; 2]) -> Verdict {
        let plain = d20::contest(ratings, dice, points);
        let winner = usize::from(plain.lead < 0);
        let rank = kits[winner].edge - kits[1 - winner].armour;
        if plain.lead == 0 || rank == 0 {
            return Verdict { plain, armed: None, lead: plain.lead };
        }
        let mut raised = ratings;
        raised[if rank > 0 { winner } else { 1 - winner }] += i32::from(rank.abs());
        let armed = d20::contest(raised, dice, points);
        let sign = plain.lead.signum();
        let (first, second) = (plain.lead * sign, armed.lead * sign);
        let kept = if rank > 0 { first.max(second) } else { first.min(second).max(0) };
        Verdict { plain, armed: Some(armed), lead: kept * sign }
    }

    pub fn blow(defeat: i16) -> Blow {
        Blow { level: defeat, telling: defeat >= COMPLETE }
    }

    pub fn brunt(blow: Blow) -> Brunt {
        match blow.level {
            ..=MARGINAL => Brunt::BenchesFollower,
            COMPLETE.. => Brunt::Leader,
            _ => Brunt::LosesFollower,
        }
    }

    pub fn toll(&self, defeat: i16) -> Toll {
        self.results[(defeat - MARGINAL).clamp(0, 3) as usize]
    }

    pub fn wound(&self, loser: &mut Fighter, defeat: i16) -> Harm {
        let Fighter { kit, now, .. } = loser;
        let row = match self.toll(defeat) {
            Toll::Nothing => return Harm::Nothing,
            Toll::Shaken => {
                now.shaken = 2;
                return Harm::Shaken;
            }
            Toll::Hurt => Severity::Hurt,
            Toll::Injured => Severity::Severe,
            Toll::Dying => return Harm::Out,
        };
        if kit.relentless {
            now.wounds[row] = now.wounds[row].saturating_add(1);
            return if Self::is_spent(kit, now.wounds) { Harm::Out } else { Harm::Wounded };
        }
        now.wounds = match now.wounds.worst() {
            Some(Severity::Severe) => return Harm::Out,
            None if row == Severity::Hurt => HURT,
            _ => INJURED,
        };
        Harm::Wounded
    }

    /// Whether a relentless fighter's wounds have used up its ability.
    fn is_spent(kit: &Kit, wounds: Wounds) -> bool {
        let halved = kit.ability.checked_shr(wounds[Severity::Severe].into()).unwrap_or(0);
        halved <= wounds[Severity::Hurt].into() || wounds[Severity::Hurt] == u8::MAX
    }

    /// The boxes to show: one for each level, or for the relentless one more than is ticked.
    pub fn boxes(fighter: &Fighter) -> Wounds {
        let boxes = |row| if fighter.kit.relentless { fighter.now.wounds[row].saturating_add(1) } else { 1 };
        Wounds([0, boxes(Severity::Hurt), boxes(Severity::Severe)])
    }

    pub fn fit(kit: &Kit, wounds: Wounds) -> Wounds {
        match wounds.after_scene() {
            wounds if kit.relentless || wounds == Wounds::NONE => wounds,
            wounds if wounds[Severity::Severe] > 0 => INJURED,
            _ => HURT,
        }
    }

    pub fn resistance(&self, patient: &Fighter) -> i16 {
        let dying = patient.is_down() && !patient.kit.relentless;
        self.mending[if dying { 2 } else { usize::from(patient.now.wounds[Severity::Severe] > 0) }]
    }

    pub fn mend(patient: &mut Fighter) {
        let down = patient.is_down();
        let wounds = &mut patient.now.wounds;
        match wounds.worst() {
            Some(worst) if patient.kit.relentless => wounds[worst] -= 1,
            None if patient.kit.relentless => {}
            _ if down => *wounds = INJURED,
            _ => *wounds = wounds.after_rest(),
        }
    }

    pub fn knobs(&mut self) -> Vec<Knob<'_>> {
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
            knob(
                "hordes",
                "Hordes",
                Mark::Source,
                "Where both sides of an exchange have followers present, each rolls the sum of its members' ratings.",
                Value::Switch(&mut self.hordes),
            ),
            knob(
                "unrolled-augments",
                "Unrolled augments",
                Mark::Source,
                "Off: every augment must be rolled for.",
                Value::Switch(&mut self.unrolled_augments),
            ),
            knob(
                "results",
                "What a defeat does",
                Mark::Rebuilt,
                "To an unwounded loser. Hurt twice is Injured, and any wound to the Injured is Dying.",
                Value::Written(&mut self.results, Shape::Table(&DEFEATS, Box::new(Shape::OneOf(&TOLL_NAMES)))),
            ),
            knob(
                "shaken",
                "Penalty when shaken",
                Mark::Rebuilt,
                "Lasts to the end of the next round, and does not stack.",
                Value::Number(&mut self.shaken_penalty, 0..=40),
            ),
            knob(
                "hurt",
                "Penalty when Hurt",
                Mark::Rebuilt,
                "Taken from every ability. Injured halves them instead.",
                Value::Number(&mut self.hurt_penalty, 0..=40),
            ),
            knob(
                "followers",
                "Bonus for each follower",
                Mark::Source,
                "A marginal defeat benches one, a minor or major one loses one, and a complete one reaches the leader.",
                Value::Number(&mut self.follower_bonus, 0..=20),
            ),
            knob(
                "unrated-follower",
                "An unrated follower counts as",
                Mark::Ours,
                "In a horde's sum, or when promoted.",
                Value::Number(&mut self.unrated_follower, limits::D20),
            ),
            knob(
                "augment-step",
                "Points for each +1, unrolled",
                Mark::Source,
                "An unrolled augment lends +1 for each full step of the ability.",
                Value::Number(&mut self.augment_step, 4..=100),
            ),
            knob(
                "augment-resistance",
                "Resistance for each +1, rolled",
                Mark::Rebuilt,
                "A rolled augment is a contest against this many times the bonus asked.",
                Value::Number(&mut self.augment_resistance, 1..=20),
            ),
            knob(
                "augment-results",
                "A rolled augment gives",
                Mark::Rebuilt,
                "In halves of the bonus asked, rounded away from zero. A tie gives nothing.",
                Value::Numbers(&mut self.augment_halves, &AUGMENT_RESULTS, -10..=10),
            ),
            knob(
                "mending",
                "Regeneration and healing",
                Mark::Rebuilt,
                "The resistance to beat to mend one level (25 is 5W).",
                Value::Numbers(&mut self.mending, &["Hurt", "Injured", "Dying"], limits::D20),
            ),
        ]
    }

    pub fn check(&self) -> Result<()> {
        rising("results", &self.results, "a worse defeat would do less")?;
        rising("augment-results", &self.augment_halves, "a better roll would give less")
    }
}

const HURT: Wounds = Wounds([0, 1, 0]);
const INJURED: Wounds = Wounds([0, 0, 1]);
