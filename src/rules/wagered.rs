//! The wagered sequence of QuestWorlds: each attack stakes advantage points, and whoever has none is out.

use super::event::{Event, EventLog};
use super::exchange::{Bout, Declaration, ExchangeResult, Grade, Overrides, Reading, Situation, Term};
use super::fighter::{Advantage, Fighter, Id, Side, Stats, SystemState};
use super::options::Provenance::{Ours, Source};
use super::options::{RuleOption, Value};
use super::successes::{self, WORST_OUTCOME};
use super::system::{Clash, Features, FightSystem, Help, Layout};
use crate::dice::Face;
use crate::limits;
use crate::refusal::Result;
use crate::sheet::{Conflict, Sheet, Wounds};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wagered {
    pub usual_wager: i16,
    pub unrated_follower: i16,
    /// The regeneration rating that gives one point a round.
    pub regeneration: i16,
    /// How far below 0 advantage points a relentless fighter goes on fighting.
    pub relentless: i16,
}

fn bounded(points: i32) -> i16 {
    points.clamp((*limits::ADVANTAGE.start()).into(), (*limits::ADVANTAGE.end()).into()) as i16
}

fn change(fighter: &mut Fighter, change: impl FnOnce(&mut Advantage)) {
    if let SystemState::Advantage(advantage) = &mut fighter.now.system {
        change(advantage);
    }
}

#[inline]
fn gain(who: Id, fighter: &mut Fighter, amount: i32, log: &mut impl EventLog) {
    let from = fighter.now.system.advantage().points;
    let to = bounded(i32::from(from) + amount);
    change(fighter, |advantage| advantage.points = to);
    log.record(|| Event::Advantage { who, from, to });
}

impl Wagered {
    pub const USUAL: Self = Self { usual_wager: 3, unrated_follower: 12, regeneration: 10, relentless: 40 };

    #[inline]
    pub fn limit(&self, Fighter { stats, now, .. }: &Fighter) -> u16 {
        let Advantage { points, starting, .. } = now.system.advantage();
        let least = if stats.relentless { self.usual_wager } else { 1 };
        points.max(if stats.is_hero { starting } else { 0 }).max(least) as u16
    }

    /// The advantage points that the fighter would stake if they attacked now.
    #[inline]
    pub fn wager(&self, fighter: &Fighter) -> u16 {
        let named = fighter.now.system.advantage().wager;
        (if named == 0 { self.usual_wager as u16 } else { named }).min(self.limit(fighter))
    }

    /// Decodes the size of a lead into the degree of the win, and whether the winner's die was a big success.
    #[inline]
    pub fn win_of(size: i16) -> (i16, bool) {
        ((size - 1) / 2, size % 2 == 0)
    }

    /// Takes advantage points from a fighter, and returns whether that puts them out.
    #[inline]
    fn lose_points(&self, who: Id, fighter: &mut Fighter, amount: i32, log: &mut impl EventLog) -> bool {
        gain(who, fighter, -amount, log);
        let is_out = amount > 0 && (self.is_spent(fighter) || (fighter.stats.minion && fighter.followers.heirs == 0));
        if is_out {
            let degree = ((-fighter.now.system.advantage().points - 1) / 10).clamp(0, WORST_OUTCOME) as u8;
            log.record(|| Event::Beaten { who, degree });
        }
        is_out
    }
}

impl FightSystem for Wagered {
    #[inline(always)]
    fn features(&self) -> Features {
        Features {
            opening: SystemState::Advantage(Advantage::default()),
            declaration: Some(Declaration::Wager),
            unrated_follower: self.unrated_follower,
            help: Help::Lending,
            shares_exchanges: false,
            ..successes::FEATURES
        }
    }

    fn stats(&self, sheet: &Sheet, conflict: Conflict, side: Side) -> Stats {
        successes::stats(sheet, conflict, side)
    }

    fn opening(&self, stats: &Stats, followers: &[i16]) -> SystemState {
        let points = bounded(followers.iter().chain([&stats.ability]).copied().map(i32::from).sum());
        SystemState::Advantage(Advantage { points, starting: points, wager: 0 })
    }

    fn pooled(&self, parts: &[(SystemState, u16, u16)]) -> Option<SystemState> {
        let share = |number: fn(Advantage) -> i16| {
            let rounded_up = |&(state, taken, of): &(SystemState, u16, u16)| {
                -(-i32::from(number(state.advantage())) * i32::from(taken)).div_euclid(of.max(1).into())
            };
            bounded(parts.iter().map(rounded_up).sum())
        };
        Some(SystemState::Advantage(Advantage {
            points: share(|one| one.points),
            starting: share(|one| one.starting),
            wager: 0,
        }))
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

    /// The final lead encodes the degree and any big success, which [`Wagered::win_of`] decodes.
    #[inline]
    fn read(&self, Clash { ratings, dice, points, .. }: Clash<'_>) -> ExchangeResult {
        let plain = successes::contest(ratings, dice, points);
        let is_big = plain.grades.is_some_and(|grades| grades[usize::from(plain.lead < 0)] == Grade::Critical);
        ExchangeResult {
            plain,
            armed: None,
            lead: (1 + 2 * successes::degree(plain) + i16::from(is_big)) * plain.lead.signum(),
        }
    }

    #[inline]
    fn most_to_declare(&self, pair: [&Fighter; 2], place: usize, bout: Bout) -> u16 {
        if bout.attacks(place) { self.limit(pair[place]) } else { 0 }
    }

    fn usual_declaration(&self) -> u16 {
        self.usual_wager as u16
    }

    #[inline]
    fn declare(&self, declarer: &mut Fighter, _: &mut Fighter, wager: u16) {
        change(declarer, |advantage| advantage.wager = wager);
    }

    #[inline]
    fn trade(
        &self,
        bout: Bout,
        lead: i16,
        overrides: Overrides,
        pair: [&mut Fighter; 2],
        log: &mut impl EventLog,
    ) -> [bool; 2] {
        let (attacker, winner) = (usize::from(!bout.attacks(0)), (lead != 0).then_some(usize::from(lead < 0)));
        let (wager, (degree, is_big)) = (i32::from(self.wager(pair[attacker])), Self::win_of(lead.abs().max(1)));
        change(pair[attacker], |advantage| advantage.wager = 0);
        let rank = i32::from(pair[attacker].stats.edge) - i32::from(pair[1 - attacker].stats.armour);
        let stake = if winner == Some(attacker) { (wager + rank).max(0) } else { wager };
        let loss = if degree == 0 { (stake + 1) / 2 } else { stake * i32::from(degree) };
        let mut are_out = [false; 2];
        for place in (0..2).filter(|&place| winner != Some(place) && !overrides.waived) {
            let who = bout.pair[place];
            if place != attacker && pair[place].stats.immune && degree < 2 && !pair[attacker].stats.right_weapon {
                log.record(|| Event::Immune(who));
            } else if overrides.mitigation[place].spared {
                log.record(|| Event::Spared(who));
            } else {
                are_out[place] = self.lose_points(who, pair[place], loss, log);
                if is_big && loss > 0 {
                    gain(bout.pair[1 - place], pair[1 - place], loss, log);
                }
            }
        }
        are_out
    }

    fn recover(&self, who: Id, fighter: &mut Fighter, log: &mut impl EventLog) {
        let Advantage { points, starting, .. } = fighter.now.system.advantage();
        let regained = i32::from(fighter.stats.regenerates.unwrap_or(0) / self.regeneration)
            .min(i32::from(starting) - i32::from(points));
        if regained > 0 {
            gain(who, fighter, regained, &mut ());
            log.record(|| Event::Regains { who, from: points, to: fighter.now.system.advantage().points });
        }
    }

    fn help(
        &self,
        who: [Id; 2],
        reading: Reading,
        [lender, ally]: [&mut Fighter; 2],
        log: &mut impl EventLog,
    ) -> [bool; 2] {
        let is_out = self.lose_points(who[0], lender, reading.ratings[1], log);
        if reading.lead > 0 {
            gain(who[1], ally, reading.ratings[1], log);
        }
        [is_out, false]
    }

    #[inline]
    fn is_spent(&self, fighter: &Fighter) -> bool {
        fighter.now.system.advantage().points <= if fighter.stats.relentless { -self.relentless } else { 0 }
    }

    fn layout(&self, _: &Stats) -> Layout {
        Layout::Rows
    }

    fn boxes(&self, _: &Fighter) -> Wounds {
        Wounds::NONE
    }

    fn fit(&self, _: &Stats, _: Wounds) -> Wounds {
        Wounds::NONE
    }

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

    fn check(&self) -> Result<()> {
        Ok(())
    }
}
