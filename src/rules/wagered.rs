//! The wagered sequence of QuestWorlds. Each attack stakes advantage points, and a fighter who has none left is out.

use super::common::CommonRules;
use super::event::{Event, EventLog};
use super::exchange::{
    Blow, Bout, Clash, ExchangeResult, FollowUp, Grade, HelpRoll, Hit, Reading, Situation, Term, Verdict, WonBy,
};
use super::fighter::{Fighter, Id, Presence, Stats};
use super::moves::{Declaration, Declarations, Help, MoveKind};
use super::options::HasOptions;
use super::options::Provenance::{Ours, Source};
use super::options::{RuleOption, Value};
use super::own_state::{Advantage, OwnState};
use super::sequence;
use super::successes::{self, WORST_OUTCOME};
use super::system::{Facts, FightSystem, Layout, RoundOrder, Track};
use crate::sheet::{Conflict, Sheet, Wounds};

/// The options of the `wagered` preset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wagered {
    /// The stake of an attacker who names no wager.
    pub usual_wager: i16,
    /// The advantage points that a follower with no rating adds.
    pub unrated_follower: i16,
    /// The regeneration rating that is needed for each advantage point regained in a round.
    pub regeneration: i16,
    /// How far below 0 advantage points a relentless fighter goes on fighting.
    pub relentless: i16,
}

pub fn advantage(fighter: &Fighter) -> Advantage {
    if let OwnState::Advantage(advantage) = fighter.now.own { advantage } else { Advantage::default() }
}

/// Adds `amount`, which may be below 0, to a fighter's advantage points.
fn gain(who: Id, fighter: &mut Fighter, amount: i32, log: &mut impl EventLog) {
    let from = advantage(fighter).points;
    let to = Advantage::bounded(i32::from(from) + amount);
    fighter.now.own.set_held(to);
    log.record(|| Event::Advantage { who, from, to });
}

impl Wagered {
    pub const USUAL: Self = Self { usual_wager: 3, unrated_follower: 12, regeneration: 10, relentless: 40 };

    /// The most that the fighter can wager. That is the points that they hold, but a hero can always wager their
    /// starting points, and a relentless fighter can always make the usual wager.
    pub fn limit(&self, fighter: &Fighter) -> u16 {
        let Advantage { points, starting } = advantage(fighter);
        let least = if fighter.stats.relentless { self.usual_wager } else { 1 };
        points.max(if fighter.stats.is_hero { starting } else { 0 }).max(least) as u16
    }

    /// The advantage points that the fighter would stake if they attacked now.
    pub fn wager(&self, fighter: &Fighter) -> u16 {
        let wager =
            if let Some(Declaration::Wager(named)) = fighter.now.declared { named } else { self.usual_wager as u16 };
        wager.min(self.limit(fighter))
    }

    /// Takes advantage points from a fighter, and returns whether that puts them out.
    fn lose_points(&self, who: Id, fighter: &mut Fighter, amount: i16, log: &mut impl EventLog) -> bool {
        gain(who, fighter, -i32::from(amount), log);
        let is_out = amount > 0 && (self.is_spent(fighter) || (fighter.stats.minion && fighter.followers.heirs == 0));
        if is_out {
            // The degree of the outcome is 0 down to −10 points, and one more for each further 10.
            let degree = ((-advantage(fighter).points - 1) / 10).clamp(0, WORST_OUTCOME) as u8;
            log.record(|| Event::Beaten { who, degree });
        }
        is_out
    }
}

impl FightSystem for Wagered {
    fn facts(&self) -> Facts {
        Facts {
            round: RoundOrder::InTurn,
            declaration: Some(MoveKind::Wager),
            aid: MoveKind::Lend,
            unrated_follower: self.unrated_follower,
            ..sequence::FACTS
        }
    }

    fn stats(&self, sheet: &Sheet, conflict: Conflict) -> Stats {
        sequence::stats(sheet, conflict)
    }

    fn opening(&self, stats: &Stats, followers: &[i16]) -> OwnState {
        let points = Advantage::bounded(followers.iter().chain([&stats.ability]).copied().map(i32::from).sum());
        OwnState::Advantage(Advantage { points, starting: points })
    }

    fn terms(&self, fighter: &Fighter, _: Situation<'_>, mut term: impl FnMut(Term, i32)) {
        term(Term::Ability, fighter.stats.ability.into());
    }

    fn declarations(&self, bout: Bout, place: usize, fighters: &[Fighter]) -> Option<Declarations> {
        let most = self.limit(&fighters[bout.pair[place]]);
        bout.attacks(place).then_some(Declarations::Wagers { most, usual: self.usual_wager as u16 })
    }

    fn read(&self, clash: Clash<'_>) -> ExchangeResult {
        let plain = successes::contest(clash.ratings, clash.dice, clash.points);
        let by = |winner: usize| WonBy::Degree {
            degree: plain.degree(),
            is_big: plain.grades.is_some_and(|grades| grades[winner] == Grade::Critical),
        };
        ExchangeResult::new(plain, clash.victory(plain.lead, by))
    }

    /// The loser, or both fighters in a tie, takes a blow whose level is the advantage points lost. A winner who rolled
    /// a big success gains those points.
    fn apply(&self, verdict: Verdict, fighters: &mut [Fighter], log: &mut impl EventLog) -> FollowUp {
        let Verdict { bout, victory, mitigation, .. } = verdict;
        let [attacker, defender] = if bout.attacks(0) { bout.pair } else { [bout.pair[1], bout.pair[0]] };
        let winner = victory.map(|victory| victory.winner);
        let (degree, is_big) = match victory.map(|victory| victory.by) {
            Some(WonBy::Degree { degree, is_big }) => (degree, is_big),
            _ => (0, false),
        };
        let mut stake = i32::from(self.wager(&fighters[attacker]));
        if winner == Some(attacker) {
            stake = (stake + i32::from(fighters[attacker].stats.edge - fighters[defender].stats.armour)).max(0);
        }
        let loss = if degree == 0 { (stake + 1) / 2 } else { stake * i32::from(degree) };
        let level = loss.min(i16::MAX.into()) as i16;

        if bout.is_one_way() && winner == Some(defender) {
            log.record(|| Event::Holds(defender));
        }
        let can_lose = |id| winner != Some(id) && (id == defender || !bout.is_one_way());
        let mut follow_up = FollowUp::Nothing;
        for place in (0..2).filter(|&place| can_lose(bout.pair[place])) {
            let victim = bout.pair[place];
            let opponent = bout.pair[1 - place];
            // Immunity protects only a defender.
            let blow = Blow { level, pierces_immunity: victim == attacker || degree >= sequence::PIERCING_DEGREE };
            let points_before = advantage(&fighters[victim]).points;
            let hit = Hit { attacker: opponent, victim, blow, spared: mitigation[place].spared };
            follow_up = match (follow_up, self.land(hit, fighters, log)) {
                (FollowUp::Out(first, first_how), FollowUp::Out(second, second_how)) => {
                    FollowUp::BothOut([(first, first_how), (second, second_how)])
                }
                (earlier, FollowUp::Nothing) => earlier,
                (_, later) => later,
            };
            if is_big && advantage(&fighters[victim]).points < points_before {
                gain(opponent, &mut fighters[opponent], loss, log);
            }
        }
        follow_up
    }

    fn harm(&self, hit: Hit, fighters: &mut [Fighter], log: &mut impl EventLog) -> Option<Presence> {
        let victim = &mut fighters[hit.victim];
        if self.lose_points(hit.victim, victim, hit.blow.level, log) {
            return Some(Presence::Down);
        }
        let Advantage { points, starting } = advantage(victim);
        let yields =
            hit.blow.level > 0 && victim.stats.yields_after(i32::from(starting) - i32::from(points), starting.into());
        yields.then_some(Presence::Yielded)
    }

    fn track(&self, _: &Fighter) -> Track {
        Track { layout: Layout::Empty, boxes: Wounds::NONE, resistance: 0 }
    }

    fn fit(&self, _: &Stats, _: Wounds) -> Wounds {
        Wounds::NONE
    }

    fn is_spent(&self, fighter: &Fighter) -> bool {
        advantage(fighter).points <= if fighter.stats.relentless { -self.relentless } else { 0 }
    }

    /// The resistance to a roll to lend is the number of points lent.
    fn begin_help(&self, help: Help, _: &mut Fighter) -> i16 {
        if let Help::Lend(amount) = help { amount } else { 0 }
    }

    /// The lender always loses the points. The ally gains them only if the roll succeeds.
    fn help(&self, roll: HelpRoll, reading: Reading, fighters: &mut [Fighter], log: &mut impl EventLog) -> FollowUp {
        let HelpRoll { helper, ally, resistance: loan, .. } = roll;
        let is_out = self.lose_points(helper, &mut fighters[helper], loan, log);
        if reading.lead > 0 {
            gain(ally, &mut fighters[ally], loan.into(), log);
        }
        if is_out { FollowUp::Out(helper, Presence::Down) } else { FollowUp::Nothing }
    }

    /// A standing regenerator gets advantage points back, up to those that they started with.
    fn end_round(&self, who: Id, fighter: &mut Fighter, log: &mut impl EventLog) {
        let Some(rating) = fighter.stats.regenerates.filter(|_| fighter.stands()) else { return };
        let Advantage { points: from, starting } = advantage(fighter);
        let to = from.saturating_add(rating / self.regeneration).min(starting);
        if to > from {
            fighter.now.own.set_held(to);
            log.record(|| Event::Regains { who, from, to });
        }
    }
}

impl HasOptions for Wagered {
    fn options(&mut self) -> Vec<RuleOption<'_>> {
        vec![
            Source
                .option("wager", "Usual wager", Value::Number(&mut self.usual_wager, 1..=99))
                .help("What an attack stakes, unless its attacker names another wager."),
            Ours.option("unrated-follower", "Unrated follower", Value::Number(&mut self.unrated_follower, 1..=200))
                .help("The advantage points that a follower with no rating adds."),
            Ours.option("mending", "Regeneration for each point", Value::Number(&mut self.regeneration, 1..=200))
                .help("At a round's end, each full step of the regeneration rating gives one advantage point."),
            Ours.option("relentless", "The relentless go on below 0 by", Value::Number(&mut self.relentless, 0..=200))
                .help("In advantage points."),
        ]
    }
}
