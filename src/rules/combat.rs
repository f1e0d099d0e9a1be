//! Fudge's own combat, in simultaneous rounds: the margin and the damage factors make the wound.

use super::event::{Event, EventLog};
use super::exchange::{
    Blow, Bout, Choice, Declaration, ExchangeResult, Grade, Harm, HitTarget, Reading, Resolution, Situation, Term, Win,
};
use super::fighter::{Fighter, Side, Stance, Stats, SystemState};
use super::fudge::basics;
use super::fudge::track::{self, Ticks};
use super::options::Provenance::Source;
use super::options::{RuleOption, Value, rising};
use super::system::{Clash, Features, FightSystem, Layout, PointUse};
use crate::dice::{Die, Face};
use crate::refusal::Result;
use crate::sheet::{Conflict, Scale, Severity, Sheet, Wounds};

/// The names of the wound levels. The first is level 1.
pub const WOUNDS: [&str; 5] = ["Scratch", "Hurt", "Very Hurt", "Incapacitated", "Near Death"];
const NEAR_DEATH: i16 = WOUNDS.len() as i16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Combat {
    pub stances: bool,
    pub outnumbered: bool,
    /// A win with a lower result is a stand-off.
    pub least_result: i16,
    /// The least damage for each of [`WOUNDS`].
    pub damage: [i16; 5],
    /// The least damage factor at which a graze (a win by 1) is a Scratch, and the least at which it is Hurt.
    pub grazes: [i16; 2],
    /// What an all-out attack adds to the attacker's roll, to the damage they deal and to the damage they take; then
    /// what an all-out defence adds to the roll.
    pub all_out: [i16; 4],
    pub boxes: [i16; 3],
    pub penalties: [i16; 2],
    pub expert: i16,
    pub followers: [i16; 2],
    pub healing: [i16; 4],
}

/// A win that is not a stand-off, with the level of wound that it deals.
struct WinDamage {
    winner: usize,
    factor: i16,
    /// What the stances add to the damage.
    stances: i16,
    level: i16,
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

    #[inline]
    fn damage_of_win(&self, clash: Clash<'_>, lead: i16) -> Option<WinDamage> {
        let (stances, margin) = (clash.stances(), lead.abs());
        let is_all_out = stances.map(|stance| stance == Stance::Attack);
        let winner = match lead {
            0 if is_all_out[0] == is_all_out[1] => return None,
            0 => usize::from(is_all_out[0]),
            _ => usize::from(lead < 0),
        };
        if clash.ratings[winner] + i32::from(clash.dice[winner]) < self.least_result.into() {
            return None;
        }
        let factor = clash.pair[winner].stats.edge - clash.pair[1 - winner].stats.armour;
        let added =
            self.all_out[1] * i16::from(is_all_out[winner]) + self.all_out[2] * i16::from(is_all_out[1 - winner]);
        let reached = |least: &[i16], number: i16| least.iter().filter(|&&least| least <= number).count() as i16;
        let level = match reached(&self.grazes, factor) {
            _ if stances[winner] == Stance::Defence => 0,
            graze if margin == 1 && !is_all_out[1 - winner] => graze + i16::from(is_all_out[winner] && graze > 0),
            _ => reached(&self.damage, margin + factor + added),
        };
        Some(WinDamage { winner, factor, stances: added, level })
    }
}

impl FightSystem for Combat {
    #[inline(always)]
    fn features(&self) -> Features {
        Features {
            opening: SystemState::Guard { stance: Stance::None, is_near_death: false },
            declaration: self.stances.then_some(Declaration::Stance),
            counts_foes: true,
            reads_totals: true,
            has_factors: true,
            halves_draws: true,
            ..Features::plain(Scale::Fudge, Die::Fudge, PointUse::LowersWound)
        }
    }

    fn stats(&self, sheet: &Sheet, conflict: Conflict, side: Side) -> Stats {
        let [edge, armour, shield] = sheet.damage_factors(conflict);
        Stats { side, edge, armour, shield, ..Stats::of(sheet, Scale::Fudge, conflict) }
    }

    #[inline]
    fn terms(&self, fighter: &Fighter, situation: Situation, mut term: impl FnMut(Term, i32)) {
        term(Term::Ability, fighter.stats.ability.into());
        term(Term::Wounds, self.weakened(fighter, 0));
        term(Term::Followers, basics::followers_bonus(self.followers, fighter.followers.present));
        term(Term::Outnumbered, -i32::from(situation.foes.saturating_sub(1)) * i32::from(self.outnumbered));
        term(Term::Shield, -i32::from(situation.shield));
        if situation.mutual {
            term(Term::Stance, [0, self.all_out[0], self.all_out[3]][fighter.now.system.stance() as usize].into());
        }
    }

    #[inline]
    fn weakened(&self, fighter: &Fighter, ability: i16) -> i32 {
        (ability - if fighter.stats.relentless { 0 } else { track::worse_penalty(self.penalties, fighter.now.wounds) })
            .into()
    }

    fn test(&self, rating: i32, die: Face) -> (i32, Option<Grade>) {
        (rating + i32::from(die), None)
    }

    #[inline]
    fn contest(&self, ratings: [i32; 2], dice: [Face; 2]) -> Reading {
        basics::contest(ratings, dice)
    }

    /// The final lead encodes the blow, after any points that the loser spent have lowered it.
    #[inline]
    fn read(&self, clash: Clash<'_>) -> ExchangeResult {
        let plain = basics::contest(clash.ratings, clash.dice);
        let lead = self.damage_of_win(clash, plain.lead).map_or(0, |WinDamage { winner, level, .. }| {
            let pierces_immunity = clash.pair[1 - winner].stats.immune && plain.lead.abs() >= self.expert;
            Blow { level: (level - i16::from(clash.points[1 - winner])).max(0), pierces_immunity }.as_lead()
                * [1, -1][winner]
        });
        ExchangeResult { plain, armed: None, lead }
    }

    fn account(&self, clash: Clash<'_>, log: &mut impl EventLog) {
        let win = self.damage_of_win(clash, basics::contest(clash.ratings, clash.dice).lead);
        let may_harm =
            |win: &WinDamage| clash.bout.attacks(win.winner) && clash.stances()[win.winner] != Stance::Defence;
        if let Some(WinDamage { winner, factor, stances, level }) = win.filter(may_harm) {
            log.record(|| Event::Damage { on: clash.bout.pair[1 - winner], factor, stances, level });
        }
    }

    #[inline]
    fn most_to_declare(&self, _: [&Fighter; 2], _: usize, bout: Bout) -> u16 {
        if self.stances && bout.is_mutual() { Stance::Defence as u16 } else { 0 }
    }

    #[inline]
    fn declare(&self, declarer: &mut Fighter, _: &mut Fighter, stance: u16) {
        declarer.now.system.set_stance(Stance::of(stance));
    }

    #[inline]
    fn resolve(&self, win: Win, _: Option<Choice>, _: [&mut Fighter; 2], log: &mut impl EventLog) -> Resolution {
        let blow = Blow::of_lead(win.margin);
        (0..win.mitigation.points).for_each(|_| log.record(|| Event::SpendsPoint(win.loser)));
        if blow.level > 0 {
            return Resolution::Blow(blow);
        }
        log.record(|| Event::Unharmed(win.loser));
        Resolution::NoBlow
    }

    fn hit_target(&self, blow: Blow) -> HitTarget {
        match blow.level {
            ..=1 => HitTarget::BenchesFollower,
            2 | 3 => HitTarget::LosesFollower,
            _ => HitTarget::Leader,
        }
    }

    #[inline]
    fn wound(&self, _: &mut Fighter, victim: &mut Fighter, blow: Blow) -> Harm {
        let row = Severity::ALL.get((blow.level.max(1) - 1) as usize);
        victim.now.system.set_near_death(blow.level >= NEAR_DEATH);
        let boxes = self.boxes(victim);
        track::tick_rows(&mut victim.now.wounds, boxes, row.map_or(Ticks::Out, |&row| Ticks::Boxes(row, 1)))
    }

    fn layout(&self, _: &Stats) -> Layout {
        Layout::Rows
    }

    fn boxes(&self, _: &Fighter) -> Wounds {
        Wounds(self.boxes.map(|count| count as u8))
    }

    fn fit(&self, _: &Stats, wounds: Wounds) -> Wounds {
        Wounds(Severity::ALL.map(|row| wounds[row].min(self.boxes[row as usize] as u8)))
    }

    fn resistance(&self, patient: &Fighter) -> i16 {
        basics::resistance(self.healing, patient)
    }

    fn heal(&self, patient: &mut Fighter, rating: i16, dice: [Face; 2]) -> (Reading, bool) {
        let (reading, mends) = basics::heal(self.healing, patient, rating, dice[0], patient.is_down());
        patient.now.system.set_near_death(patient.now.system.is_near_death() && !mends);
        (reading, mends)
    }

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
