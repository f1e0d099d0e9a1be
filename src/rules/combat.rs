//! Fudge's own combat, in simultaneous rounds: the margin and the damage factors make the wound.

use super::common::CommonRules;
use super::dice_rule::DiceRule;
use super::event::{Event, EventLog};
use super::exchange::{
    Blow, Bout, Clash, Damage, ExchangeResult, FollowUp, Hit, HitTarget, Reading, Situation, Term, Verdict, Victory,
    WonBy,
};
use super::fighter::{Fighter, Presence, Stats};
use super::fudge::basics;
use super::fudge::track::{self, Ticks};
use super::moves::{Declarations, MoveKind, Stance};
use super::options::HasOptions;
use super::options::Provenance::Source;
use super::options::{RuleOption, Value, rising};
use super::own_state::OwnState;
use super::system::{Facts, FightSystem, Layout, Track};
use crate::refusal::Result;
use crate::sheet::{Conflict, Scale, Severity, Sheet, Wounds};

/// The names of the wound levels. The first is level 1.
pub const WOUNDS: [&str; 5] = ["Scratch", "Hurt", "Very Hurt", "Incapacitated", "Near Death"];
const NEAR_DEATH: i16 = WOUNDS.len() as i16;

/// The options of the `fudge` preset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Combat {
    /// Whether fighters may declare an all-out attack or an all-out defence.
    pub stances: bool,
    /// Whether a fighter rolls at −1 for each foe beyond the first.
    pub outnumbered: bool,
    /// The least total of rating and dice that a winner needs. With less, the exchange is a stand-off.
    pub least_result: i16,
    /// The least damage for each of [`WOUNDS`].
    pub damage: [i16; 5],
    /// The least damage factor at which a graze (a win by 1) is a Scratch, and the least at which it is Hurt.
    pub grazes: [i16; 2],
    /// Four bonuses, in this order: to an all-out attacker's roll, to the damage that they deal, to the damage that
    /// they take, and to an all-out defender's roll.
    pub all_out: [i16; 4],
    /// The number of boxes for Scratches, Hurts and Very Hurts.
    pub boxes: [i16; 3],
    /// What being Hurt, and being Very Hurt, takes from a roll.
    pub penalties: [i16; 2],
    /// The least margin that gets through immunity.
    pub expert: i16,
    /// How many followers are needed for each +1, and the highest bonus that followers can give.
    pub followers: [i16; 2],
    /// The level that a healing roll must meet for a Scratch, a Hurt, a Very Hurt, and a patient who is down.
    pub healing: [i16; 4],
}

pub fn is_near_death(fighter: &Fighter) -> bool {
    fighter.is_down() && fighter.now.own == OwnState::NearDeath(true)
}

impl Combat {
    pub const USUAL: Self = Self {
        stances: true,
        outnumbered: true,
        least_result: -2,
        damage: [1, 3, 5, 7, 9],
        grazes: [0, 5],
        all_out: [1, 1, 2, 2],
        boxes: [3, 1, 1],
        penalties: [1, 2],
        expert: 6,
        followers: [2, 3],
        healing: [-1, 0, 1, 2],
    };

    /// The winner's place in the pair and the damage that they deal, unless the exchange is a stand-off.
    fn damage_of_win(&self, clash: Clash<'_>, lead: i16) -> Option<(usize, Damage)> {
        let stances = clash.stances();
        let margin = lead.abs();
        let is_all_out = stances.map(|stance| stance == Stance::Attack);
        let winner = match lead {
            0 if is_all_out[0] == is_all_out[1] => return None,
            // A fighter who attacks all-out loses a tie.
            0 => usize::from(is_all_out[0]),
            _ => usize::from(lead < 0),
        };
        if clash.ratings[winner] + i32::from(clash.dice[winner]) < self.least_result.into() {
            return None;
        }
        let factor = clash.pair[winner].stats.edge - clash.pair[1 - winner].stats.armour;
        let [_, extra_dealt, extra_taken, _] = self.all_out;
        let added = extra_dealt * i16::from(is_all_out[winner]) + extra_taken * i16::from(is_all_out[1 - winner]);
        let level_for =
            |thresholds: &[i16], number: i16| thresholds.iter().filter(|&&least| least <= number).count() as i16;
        let level = match level_for(&self.grazes, factor) {
            _ if stances[winner] == Stance::Defence => 0,
            // A win by 1 is only a graze, unless the loser went all-out. An all-out winner's graze is a level worse.
            graze if margin == 1 && !is_all_out[1 - winner] => graze + i16::from(is_all_out[winner] && graze > 0),
            _ => level_for(&self.damage, margin + factor + added),
        };
        Some((winner, Damage { on: clash.bout.pair[1 - winner], factor, stances: added, level }))
    }

    fn boxes(&self) -> Wounds {
        Wounds(self.boxes.map(|count| count as u8))
    }
}

impl FightSystem for Combat {
    fn facts(&self) -> Facts {
        Facts {
            declaration: self.stances.then_some(MoveKind::Stance),
            has_factors: true,
            halves_draws: true,
            ..Facts::plain(DiceRule::Added)
        }
    }

    fn stats(&self, sheet: &Sheet, conflict: Conflict) -> Stats {
        let [edge, armour, shield] = sheet.damage_factors(conflict);
        Stats { edge, armour, shield, ..Stats::of(sheet, Scale::Fudge, conflict) }
    }

    fn opening(&self, _: &Stats, _: &[i16]) -> OwnState {
        OwnState::NearDeath(false)
    }

    fn terms(&self, fighter: &Fighter, situation: Situation<'_>, mut term: impl FnMut(Term, i32)) {
        term(Term::Ability, fighter.stats.ability.into());
        if !fighter.stats.relentless {
            term(Term::Wounds, -i32::from(track::worse_penalty(self.penalties, fighter.now.wounds)));
        }
        term(Term::Followers, basics::followers_bonus(self.followers, fighter.followers.present));
        if self.outnumbered {
            term(Term::Outnumbered, -(situation.foes().saturating_sub(1) as i32));
        }
        if let Some(opponent) = situation.opponent {
            term(Term::Shield, -i32::from(opponent.stats.shield));
        }
        let [attack, _, _, defence] = self.all_out;
        match fighter.now.stance() {
            Stance::Attack if situation.mutual => term(Term::Stance, attack.into()),
            Stance::Defence if situation.mutual => term(Term::Stance, defence.into()),
            _ => {}
        }
    }

    fn declarations(&self, bout: Bout, _: usize, _: &[Fighter]) -> Option<Declarations> {
        (self.stances && bout.is_mutual()).then_some(Declarations::Stances)
    }

    /// The winner's blow is the wound, after any points that the loser spent have lowered it.
    fn read(&self, clash: Clash<'_>) -> ExchangeResult {
        let plain = DiceRule::Added.contest(clash.ratings, clash.dice);
        let Some((winner, damage)) = self.damage_of_win(clash, plain.lead) else {
            return ExchangeResult::new(plain, None);
        };
        let blow = Blow {
            level: (damage.level - i16::from(clash.points[1 - winner])).max(0),
            pierces_immunity: clash.pair[1 - winner].stats.immune && plain.lead.abs() >= self.expert,
        };
        let victory = Victory { winner: clash.bout.pair[winner], by: WonBy::Blow(blow) };
        let may_harm = clash.bout.attacks(winner) && clash.stances()[winner] != Stance::Defence;
        ExchangeResult { damage: may_harm.then_some(damage), ..ExchangeResult::new(plain, Some(victory)) }
    }

    fn apply(&self, verdict: Verdict, fighters: &mut [Fighter], log: &mut impl EventLog) -> FollowUp {
        let Some(win) = self.usable_win(verdict, fighters, log) else { return FollowUp::Nothing };
        for _ in 0..win.mitigation.points {
            log.record(|| Event::SpendsPoint(win.loser));
        }
        let WonBy::Blow(blow @ Blow { level: 1.., .. }) = win.by else {
            log.record(|| Event::Unharmed(win.loser));
            return FollowUp::Nothing;
        };
        let target = match blow.level {
            1 => HitTarget::BenchesFollower,
            2 | 3 => HitTarget::LosesFollower,
            _ => HitTarget::Leader,
        };
        self.strike(win.hit(blow), target, fighters, log)
    }

    fn harm(&self, hit: Hit, fighters: &mut [Fighter], log: &mut impl EventLog) -> Option<Presence> {
        let victim = &mut fighters[hit.victim];
        let level = hit.blow.level;
        victim.now.own = OwnState::NearDeath(level >= NEAR_DEATH);
        if level >= NEAR_DEATH {
            log.record(|| Event::Beaten { who: hit.victim, degree: 1 });
        }
        // Levels 1 to 3 tick one box in the matching row. Anything worse puts the victim out.
        let ticks = Severity::ALL.get((level.max(1) - 1) as usize).map_or(Ticks::Out, |&row| Ticks::Boxes(row, 1));
        self.wound(hit, victim, log, |victim| track::tick_rows(&mut victim.now.wounds, self.boxes(), ticks))
    }

    fn track(&self, fighter: &Fighter) -> Track {
        Track { layout: Layout::Rows, boxes: self.boxes(), resistance: basics::resistance(self.healing, fighter) }
    }

    fn fit(&self, _: &Stats, ticked: Wounds) -> Wounds {
        Wounds(Severity::ALL.map(|row| ticked[row].min(self.boxes()[row])))
    }

    /// A patient who is down gets up with their boxes still ticked.
    fn mend(&self, patient: &mut Fighter, reading: Reading) -> bool {
        if reading.lead >= 0 && !patient.is_down() {
            basics::clear_worst_box(patient);
        }
        reading.lead >= 0
    }
}

impl HasOptions for Combat {
    fn options(&mut self) -> Vec<RuleOption<'_>> {
        const ALL_OUT: [&str; 4] = ["Attack: the roll", "Its damage", "Damage taken", "Defence: the roll"];
        vec![
            Source
                .option("stances", "Stances", Value::Switch(&mut self.stances))
                .help("All-out attack and all-out defence, before a mutual exchange."),
            Source
                .option("outnumbered", "Outnumbering", Value::Switch(&mut self.outnumbered))
                .help("−1 for each foe beyond the first."),
            Source
                .option("least-result", "A blow needs", Value::Level(&mut self.least_result))
                .help("A win with a lower result is a stand-off."),
            Source
                .option("damage", "Least damage for", Value::Numbers(&mut self.damage, &WOUNDS, 1..=99))
                .help("Damage is the margin and the factor."),
            Source
                .option(
                    "grazes",
                    "Least factor for a graze to be",
                    Value::Numbers(&mut self.grazes, &WOUNDS[..2], -99..=99),
                )
                .help("A graze is a win by 1."),
            Source
                .option("all-out", "What stances add", Value::Numbers(&mut self.all_out, &ALL_OUT, 0..=9))
                .help("The damage taken is by one who goes all-out and does not win."),
            track::boxes_option(&mut self.boxes),
            track::penalties_option(&mut self.penalties),
            basics::expert_option(&mut self.expert),
            basics::followers_option(&mut self.followers),
            basics::healing_option(Value::Levels(&mut self.healing, &["Scratch", "Hurt", "Very Hurt", "Out"])),
        ]
    }

    fn check(&self) -> Result<()> {
        rising("damage", &self.damage, "a worse wound would take less")?;
        rising("grazes", &self.grazes, "a worse wound would take less")?;
        rising("penalties", &self.penalties, "a worse wound would cost less")
    }
}
