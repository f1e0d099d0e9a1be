//! The scored sequence of QuestWorlds: each lost exchange deals resolution points, and enough points put a fighter out.

use super::event::{Event, EventLog};
use super::exchange::{
    Blow, Bout, Choice, Declaration, ExchangeResult, Grade, Reading, Resolution, Situation, Term, Win,
};
use super::fighter::{Fighter, Id, Presence, Score, Side, Stance, Stats, SystemState};
use super::options::Provenance::{Ours, Source};
use super::options::{RuleOption, Value};
use super::successes::{self, WORST_OUTCOME};
use super::system::{Clash, Features, FightSystem, Help, Layout};
use crate::dice::Face;
use crate::limits;
use crate::refusal::Result;
use crate::sheet::{Conflict, Severity, Sheet, Wounds};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scored {
    pub out_at: i16,
    pub stances: bool,
    /// How far a stance shifts the points that a fighter deals, and the points that they take. A gambit adds these, and
    /// a defence subtracts them.
    pub stakes: [i16; 2],
    pub followers_shield: bool,
    pub follower_out_at: i16,
    /// The resistance to the first assist, and how much each earlier try at assisting the same ally adds.
    pub assists: [i16; 2],
    pub regeneration: i16,
    pub relentless: i16,
}

pub fn points(fighter: &Fighter) -> u8 {
    fighter.now.wounds[Severity::Light]
}

fn change_score(fighter: &mut Fighter, change: impl FnOnce(&mut Score)) {
    if let SystemState::Score(score) = &mut fighter.now.system {
        change(score);
    }
}

impl Scored {
    pub const USUAL: Self = Self {
        out_at: 5,
        stances: true,
        stakes: [1, 2],
        followers_shield: true,
        follower_out_at: 3,
        assists: [10, 5],
        regeneration: 10,
        relentless: 2,
    };

    /// The points at which a fighter is out.
    #[inline]
    pub fn limit(&self, stats: &Stats) -> u8 {
        let usual = stats.boxes.map_or(self.out_at, i16::from) + self.relentless * i16::from(stats.relentless);
        if stats.minion { 1 } else { usual.min(*limits::TALLY.end()) as u8 }
    }

    /// The points that a win at `degree` deals, with the winner's stance and the loser's.
    #[inline]
    pub fn dealt(&self, degree: i16, stances: [Stance; 2]) -> i16 {
        let sign = |stance: Stance| [0, 1, -1][stance as usize];
        let shift = match stances {
            [Stance::Attack, Stance::Attack] => self.stakes[1],
            [Stance::Defence, Stance::Defence] => 0,
            [winner, loser] => sign(winner) * self.stakes[0] + sign(loser) * self.stakes[1],
        };
        (degree + 1 + shift).max(0)
    }

    /// Lets the followers take resolution points first, and returns the points that pass on to the leader.
    fn shield(&self, leader: Id, fighter: &mut Fighter, mut left: u8, log: &mut impl EventLog) -> u8 {
        while self.followers_shield && left > 0 && fighter.followers.present > 0 {
            let (Fighter { stats, followers, .. }, has) = (*fighter, fighter.now.system.score().follower_points);
            let is_minion = followers.is_heir_next() && stats.is_heir_a_minion(u32::from(followers.heirs) - 1);
            let room = if is_minion { 1 } else { (self.follower_out_at as u8).saturating_sub(has).max(1) };
            let is_lost = left >= room;
            change_score(fighter, |score| score.follower_points = if is_lost { 0 } else { has + left });
            if is_lost {
                fighter.followers.lose_one();
                log.record(|| Event::FollowerLost { leader, name: String::new() });
            } else {
                log.record(|| Event::FollowerTakes { leader, points: left });
            }
            left = left.saturating_sub(room);
        }
        left
    }

    /// Adds resolution points to a fighter, and returns whether that puts them out.
    fn add(&self, who: Id, fighter: &mut Fighter, more: u8, log: &mut impl EventLog) -> bool {
        let from = fighter.now.wounds;
        fighter.now.wounds[Severity::Light] = points(fighter).saturating_add(more).min(*limits::TALLY.end() as u8);
        log.record(|| Event::Wounded { who, from, to: fighter.now.wounds });
        self.is_spent(fighter)
    }
}

impl FightSystem for Scored {
    #[inline(always)]
    fn features(&self) -> Features {
        Features {
            opening: SystemState::Score(Score::default()),
            declaration: self.stances.then_some(Declaration::Stance),
            help: Help::Assist,
            victor_recovers: true,
            ..successes::FEATURES
        }
    }

    fn stats(&self, sheet: &Sheet, conflict: Conflict, side: Side) -> Stats {
        Stats { edge: 0, armour: 0, ..successes::stats(sheet, conflict, side) }
    }

    #[inline]
    fn terms(&self, fighter: &Fighter, _: Situation, mut term: impl FnMut(Term, i32)) {
        term(Term::Ability, fighter.stats.ability.into());
    }

    fn weakened(&self, _: &Fighter, ability: i16) -> i32 {
        ability.into()
    }

    fn test(&self, rating: i32, die: Face) -> (i32, Option<Grade>) {
        let (count, grade) = successes::count(rating, die);
        (count, Some(grade))
    }

    fn contest(&self, ratings: [i32; 2], dice: [Face; 2]) -> Reading {
        successes::contest(ratings, dice, [0; 2])
    }

    /// The final lead encodes a blow whose level is the resolution points dealt.
    #[inline]
    fn read(&self, clash: Clash<'_>) -> ExchangeResult {
        let plain = successes::contest(clash.ratings, clash.dice, clash.points);
        let (winner, degree, stances) = (usize::from(plain.lead < 0), successes::degree(plain), clash.stances());
        let level = self.dealt(degree, [stances[winner], stances[1 - winner]]);
        let blow = Blow { level, pierces_immunity: clash.pair[1 - winner].stats.immune && degree >= 2 };
        ExchangeResult { plain, armed: None, lead: blow.as_lead() * plain.lead.signum() }
    }

    #[inline]
    fn most_to_declare(&self, _: [&Fighter; 2], _: usize, bout: Bout) -> u16 {
        if self.stances && bout.is_mutual() { Stance::Defence as u16 } else { 0 }
    }

    #[inline]
    fn declare(&self, declarer: &mut Fighter, _: &mut Fighter, stance: u16) {
        declarer.now.system.set_stance(Stance::of(stance));
    }

    fn resolve(
        &self,
        win: Win,
        _: Option<Choice>,
        [winner, loser]: [&mut Fighter; 2],
        log: &mut impl EventLog,
    ) -> Resolution {
        let (blow, who) = (Blow::of_lead(win.margin), win.loser);
        match self.shield(who, loser, blow.level as u8, log) {
            0 if blow.level == 0 => log.record(|| Event::Unharmed(who)),
            0 => {}
            _ if loser.stats.immune && !blow.pierces_immunity && !winner.stats.right_weapon => {
                log.record(|| Event::Immune(who))
            }
            _ if win.mitigation.spared => log.record(|| Event::Spared(who)),
            left if self.add(who, loser, left, log) => {
                let degree =
                    ((i16::from(points(loser)) - i16::from(points(winner)) - 1) / 2).clamp(0, WORST_OUTCOME) as u8;
                log.record(|| Event::Beaten { who, degree });
                return Resolution::Out(Presence::Down);
            }
            _ if loser.stats.yields_after(points(loser).into(), self.limit(&loser.stats).into()) => {
                return Resolution::Out(Presence::Yielded);
            }
            _ => {}
        }
        Resolution::NoBlow
    }

    fn begin_help(&self, ally: &mut Fighter, _: i16) -> i16 {
        let tries = ally.now.system.score().assists;
        change_score(ally, |score| score.assists = tries.saturating_add(1));
        self.assists[0] + self.assists[1] * i16::from(tries)
    }

    fn help(
        &self,
        [_, who]: [Id; 2],
        reading: Reading,
        [_, ally]: [&mut Fighter; 2],
        log: &mut impl EventLog,
    ) -> [bool; 2] {
        let amount = reading.lead.unsigned_abs() as u8;
        if reading.lead > 0 {
            ally.now.wounds[Severity::Light] = points(ally).saturating_sub(amount);
            log.record(|| Event::Eased { who, left: points(ally) });
        }
        let is_out = reading.lead < 0 && self.add(who, ally, amount, log);
        if is_out {
            log.record(|| Event::Beaten { who, degree: 0 });
        }
        [false, is_out]
    }

    #[inline]
    fn is_spent(&self, fighter: &Fighter) -> bool {
        points(fighter) >= self.limit(&fighter.stats)
    }

    fn layout(&self, _: &Stats) -> Layout {
        Layout::Tally
    }

    fn boxes(&self, fighter: &Fighter) -> Wounds {
        Wounds([self.limit(&fighter.stats), 0, 0])
    }

    fn fit(&self, _: &Stats, wounds: Wounds) -> Wounds {
        Wounds([wounds[Severity::Light], 0, 0])
    }

    fn resistance(&self, _: &Fighter) -> i16 {
        self.regeneration
    }

    fn heal(&self, patient: &mut Fighter, rating: i16, dice: [Face; 2]) -> (Reading, bool) {
        let reading = self.contest([rating.into(), self.regeneration.into()], dice);
        patient.now.wounds[Severity::Light] = points(patient).saturating_sub((reading.lead > 0).into());
        (reading, reading.lead > 0)
    }

    fn options(&mut self) -> Vec<RuleOption<'_>> {
        vec![
            Source
                .option("out-at", "Out at", Value::Number(&mut self.out_at, 1..=50))
                .help("The resolution points that end it, for one whose sheet names no number of boxes."),
            Source
                .option("stances", "Stances", Value::Switch(&mut self.stances))
                .help("A gambit or a defence, before a mutual exchange."),
            Source
                .option(
                    "stakes",
                    "What a stance shifts",
                    Value::Numbers(&mut self.stakes, &["Points dealt", "Points taken"], 0..=9),
                )
                .help("A gambit adds these, and a defence takes them off."),
            Ours.option("followers-shield", "Followers take points first", Value::Switch(&mut self.followers_shield))
                .help("The last listed first. The source lets the player choose."),
            Source
                .option("follower-out-at", "A follower is lost at", Value::Number(&mut self.follower_out_at, 1..=50))
                .help("A minion in a group is lost at 1."),
            Source
                .option(
                    "assists",
                    "An assist is against",
                    Value::Numbers(&mut self.assists, &["At first", "More for each try"], 0..=99),
                )
                .help("Each earlier try at assisting the same ally counts."),
            Ours.option("mending", "Regeneration is against", Value::Number(&mut self.regeneration, 1..=200))
                .help("A win at the round's end takes one point off."),
            Ours.option("relentless", "The relentless last longer by", Value::Number(&mut self.relentless, 0..=20))
                .help("In resolution points."),
        ]
    }

    fn check(&self) -> Result<()> {
        Ok(())
    }
}
