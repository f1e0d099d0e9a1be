//! The scored sequence of QuestWorlds: each lost exchange deals resolution points, and enough points put a fighter out.

use super::common::CommonRules;
use super::event::{Event, EventLog, StruckFollower};
use super::exchange::{
    Blow, Bout, Clash, ExchangeResult, FollowUp, HelpRoll, Hit, Reading, Situation, Term, Verdict, WonBy,
};
use super::fighter::{Fighter, Id, Presence, Stats};
use super::moves::{Declarations, Help, MoveKind, Stance};
use super::options::HasOptions;
use super::options::Provenance::{Ours, Source};
use super::options::{RuleOption, Value};
use super::own_state::{OwnState, Score};
use super::pairings;
use super::sequence;
use super::successes::{self, WORST_OUTCOME};
use super::system::{Facts, FightSystem, Layout, RoundOrder, Track};
use crate::limits;
use crate::sheet::{Conflict, Severity, Sheet, Wounds};

/// The options of the `scored` preset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scored {
    /// The resolution points that put a fighter out, unless their sheet gives another number.
    pub out_at: i16,
    /// What the players' side gains in a pairing where it has more fighters, and loses where it has fewer.
    pub numbers: i16,
    /// Whether fighters may declare a gambit (an attacking stance) or a defence.
    pub stances: bool,
    /// How far a stance shifts the points that a fighter deals, and the points that they take. A gambit adds these, and
    /// a defence subtracts them.
    pub stakes: [i16; 2],
    /// Whether a leader's followers take resolution points before the leader does.
    pub followers_shield: bool,
    /// The resolution points at which a follower is lost.
    pub follower_out_at: i16,
    /// The resistance to the first assist, and how much each earlier try at assisting the same ally adds.
    pub assists: [i16; 2],
    /// The resistance to a regeneration roll.
    pub regeneration: i16,
    /// How many more resolution points it takes to put out a relentless fighter.
    pub relentless: i16,
}

pub fn score(fighter: &Fighter) -> Score {
    if let OwnState::Score(score) = fighter.now.own { score } else { Score::default() }
}

/// The resolution points that a fighter has taken.
pub fn points(fighter: &Fighter) -> u8 {
    score(fighter).points
}

fn change_score(fighter: &mut Fighter, change: impl FnOnce(&mut Score)) {
    if let OwnState::Score(score) = &mut fighter.now.own {
        change(score);
    }
}

/// Whether the next of a leader's followers to take points is a minion in their group.
fn is_minion_next(leader: Id, fighters: &[Fighter]) -> bool {
    let followers = fighters[leader].followers;
    let mut group = fighters.iter().filter(|fighter| fighter.presence == Presence::Following(leader));
    followers.is_heir_next() && group.nth(usize::from(followers.heirs) - 1).is_some_and(|last| last.stats.minion)
}

impl Scored {
    pub const USUAL: Self = Self {
        out_at: 5,
        numbers: 5,
        stances: true,
        stakes: [1, 2],
        followers_shield: true,
        follower_out_at: 3,
        assists: [10, 5],
        regeneration: 10,
        relentless: 2,
    };

    /// The points at which a fighter is out.
    pub fn limit(&self, stats: &Stats) -> u8 {
        let usual = stats.boxes.map_or(self.out_at, i16::from) + self.relentless * i16::from(stats.relentless);
        if stats.minion { 1 } else { usual.min(*limits::TALLY.end()) as u8 }
    }

    /// The resolution points that a win at `degree` deals. `stances` holds the winner's stance and then the loser's.
    pub fn dealt(&self, degree: i16, stances: [Stance; 2]) -> i16 {
        let sign = |stance| match stance {
            Stance::None => 0,
            Stance::Attack => 1,
            Stance::Defence => -1,
        };
        let [shift_to_dealt, shift_to_taken] = self.stakes;
        let shift = match stances {
            [Stance::Attack, Stance::Attack] => shift_to_taken,
            [Stance::Defence, Stance::Defence] => 0,
            [winner, loser] => sign(winner) * shift_to_dealt + sign(loser) * shift_to_taken,
        };
        (degree + 1 + shift).max(0)
    }

    /// Lets the followers take resolution points first, and returns the points that pass on to the leader.
    fn absorb_with_followers(&self, leader: Id, mut left: u8, fighters: &mut [Fighter], log: &mut impl EventLog) -> u8 {
        while self.followers_shield && left > 0 && fighters[leader].followers.present > 0 {
            let taken = score(&fighters[leader]).follower_points;
            let limit = if is_minion_next(leader, fighters) { 1 } else { self.follower_out_at as u8 };
            let room = limit.saturating_sub(taken).max(1);
            let fighter = &mut fighters[leader];
            if left >= room {
                change_score(fighter, |score| score.follower_points = 0);
                fighter.followers.lose_one();
                log.record(|| Event::FollowerLost { leader, follower: StruckFollower::Unnamed });
            } else {
                change_score(fighter, |score| score.follower_points += left);
                log.record(|| Event::FollowerTakes { leader, points: left });
            }
            left = left.saturating_sub(room);
        }
        left
    }

    /// Adds resolution points to a fighter, and returns whether that puts them out.
    fn add_points(&self, who: Id, fighter: &mut Fighter, more: u8, log: &mut impl EventLog) -> bool {
        let from = fighter.now.ticked();
        change_score(fighter, |score| score.points = score.points.saturating_add(more).min(*limits::TALLY.end() as u8));
        log.record(|| Event::Wounded { who, from, to: fighter.now.ticked() });
        self.is_spent(fighter)
    }

    /// What the next assist for `ally` is rolled against.
    pub fn assist_resistance(&self, ally: &Fighter) -> i16 {
        let [at_first, for_each_try] = self.assists;
        at_first + for_each_try * i16::from(score(ally).assists)
    }
}

impl FightSystem for Scored {
    fn facts(&self) -> Facts {
        Facts {
            round: RoundOrder::Pairings,
            declaration: self.stances.then_some(MoveKind::Stance),
            aid: MoveKind::Assist,
            ..sequence::FACTS
        }
    }

    fn stats(&self, sheet: &Sheet, conflict: Conflict) -> Stats {
        Stats { edge: 0, armour: 0, ..sequence::stats(sheet, conflict) }
    }

    fn opening(&self, _: &Stats, _: &[i16]) -> OwnState {
        OwnState::Score(Score::default())
    }

    fn terms(&self, fighter: &Fighter, situation: Situation<'_>, mut term: impl FnMut(Term, i32)) {
        term(Term::Ability, fighter.stats.ability.into());
        if fighter.stats.is_hero && self.numbers != 0 && !situation.fighters.is_empty() {
            // An `Ordering` casts to −1, 0 or 1.
            let sign = pairings::numbers(situation.fighters, situation.who) as i32;
            term(Term::Numbers, i32::from(self.numbers) * sign);
        }
    }

    fn declarations(&self, bout: Bout, _: usize, _: &[Fighter]) -> Option<Declarations> {
        (self.stances && bout.is_mutual()).then_some(Declarations::Stances)
    }

    /// The level of the winner's blow is the resolution points that it deals.
    fn read(&self, clash: Clash<'_>) -> ExchangeResult {
        let plain = successes::contest(clash.ratings, clash.dice, clash.points);
        let degree = plain.degree();
        let stances = clash.stances();
        let blow = |winner: usize| {
            WonBy::Blow(Blow {
                level: self.dealt(degree, [stances[winner], stances[1 - winner]]),
                pierces_immunity: clash.pair[1 - winner].stats.immune && degree >= sequence::PIERCING_DEGREE,
            })
        };
        ExchangeResult::new(plain, clash.victory(plain.lead, blow))
    }

    fn apply(&self, verdict: Verdict, fighters: &mut [Fighter], log: &mut impl EventLog) -> FollowUp {
        let Some(win) = self.usable_win(verdict, fighters, log) else { return FollowUp::Nothing };
        let WonBy::Blow(blow @ Blow { level: 1.., .. }) = win.by else {
            log.record(|| Event::Unharmed(win.loser));
            return FollowUp::Nothing;
        };
        match self.absorb_with_followers(win.loser, blow.level as u8, fighters, log) {
            0 => FollowUp::Nothing,
            left => self.land(win.hit(Blow { level: left.into(), ..blow }), fighters, log),
        }
    }

    fn harm(&self, hit: Hit, fighters: &mut [Fighter], log: &mut impl EventLog) -> Option<Presence> {
        let who = hit.victim;
        let victors_points = points(&fighters[hit.attacker]);
        let victim = &mut fighters[who];
        if self.add_points(who, victim, hit.blow.level as u8, log) {
            // The degree of the outcome is 0 if the tallies are up to 2 apart, and one more for each further 2.
            let apart = i16::from(points(victim)) - i16::from(victors_points);
            log.record(|| Event::Beaten { who, degree: ((apart - 1) / 2).clamp(0, WORST_OUTCOME) as u8 });
            return Some(Presence::Down);
        }
        victim.stats.yields_after(points(victim).into(), self.limit(&victim.stats).into()).then_some(Presence::Yielded)
    }

    fn track(&self, fighter: &Fighter) -> Track {
        Track {
            layout: Layout::Tally,
            boxes: Wounds([self.limit(&fighter.stats), 0, 0]),
            resistance: self.regeneration,
        }
    }

    fn fit(&self, _: &Stats, ticked: Wounds) -> Wounds {
        Wounds([ticked[Severity::Light], 0, 0])
    }

    fn is_spent(&self, fighter: &Fighter) -> bool {
        points(fighter) >= self.limit(&fighter.stats)
    }

    fn mend(&self, patient: &mut Fighter, reading: Reading) -> bool {
        if reading.lead > 0 {
            change_score(patient, |score| score.points = score.points.saturating_sub(1));
        }
        reading.lead > 0
    }

    fn begin_help(&self, _: Help, ally: &mut Fighter) -> i16 {
        let resistance = self.assist_resistance(ally);
        change_score(ally, |score| score.assists = score.assists.saturating_add(1));
        resistance
    }

    /// A successful assist takes resolution points off the ally, and a failed one adds them.
    fn help(&self, roll: HelpRoll, reading: Reading, fighters: &mut [Fighter], log: &mut impl EventLog) -> FollowUp {
        let who = roll.ally;
        let amount = reading.lead.unsigned_abs() as u8;
        let ally = &mut fighters[who];
        if reading.lead > 0 {
            change_score(ally, |score| score.points = score.points.saturating_sub(amount));
            log.record(|| Event::Eased { who, left: points(ally) });
        } else if reading.lead < 0 && self.add_points(who, ally, amount, log) {
            log.record(|| Event::Beaten { who, degree: 0 });
            return FollowUp::Out(who, Presence::Down);
        }
        FollowUp::Nothing
    }
}

impl HasOptions for Scored {
    fn options(&mut self) -> Vec<RuleOption<'_>> {
        vec![
            Source
                .option("out-at", "Out at", Value::Number(&mut self.out_at, 1..=50))
                .help("The resolution points that end it, for one whose sheet names no number of boxes."),
            Source.option("numbers", "Numbers", Value::Number(&mut self.numbers, 0..=20)).help(
                "The players' side gains this in a pairing where it has more fighters, and loses it where it has \
                 fewer.",
            ),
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
}
