//! The odds of a fight: solved where that fits the budget, otherwise learned, and in a large one simulated.

mod cache;
pub mod chart;
mod evaluator;
mod exact;
mod habits;
mod learned;
mod simulate;
mod skirmish;
mod states;
mod throws;
mod turns;

pub use self::cache::FightCache;
use self::evaluator::Evaluator;
pub use self::simulate::play_casually;
use self::turns::{About, Phase};
use super::Cancelled;
use super::advice::{Advice, ChoiceOdds, Plan};
use super::figures::Odds;
use super::question::Question;
use crate::encounter::Move;
use crate::encounter::melee::{Melee, Wait};
use crate::encounter::{Input, Pending};
use crate::rules::exchange::Bout;
use crate::rules::fighter::Id;
use crate::rules::moves::MoveKind;

impl FightCache {
    pub fn odds(&mut self, whole: &Melee<'_>, question: &Question<'_>) -> Result<Odds, Cancelled> {
        let (mut evaluator, skirmish) = Evaluator::new(self, whole, question)?;
        Ok(skirmish.odds_for_whole_fight(evaluator.headline(&skirmish.melee())?, whole, &question.tactics))
    }

    /// Each side's best plan for the round, if the round is at its start and that differs from what is arranged.
    pub fn plans(&mut self, whole: &Melee<'_>, question: &Question<'_>) -> Result<Vec<Plan>, Cancelled> {
        if !whole.is_at_start_of_round() {
            return Ok(Vec::new());
        }
        let (mut evaluator, skirmish) = Evaluator::new(self, whole, question)?;
        let name = |id: Id| skirmish.ids[id.index()];
        let renamed = |(who, wanted)| match wanted {
            Move::Heal { patient, rating } => (name(who), Move::Heal { patient: name(patient), rating }),
            Move::Target(foe) => (name(who), Move::Target(name(foe))),
            other => (name(who), other),
        };
        let widened = |plan: Plan| Plan {
            side: skirmish.sides[plan.side.index()],
            moves: plan.moves.into_iter().map(renamed).collect(),
            kept: skirmish.odds_for_whole_fight(plan.kept, whole, &question.tactics),
            planned: skirmish.odds_for_whole_fight(plan.planned, whole, &question.tactics),
        };
        Ok(evaluator.plans(&skirmish.melee(), &skirmish.melee_as_arranged())?.into_iter().map(widened).collect())
    }

    /// The decisions that `input` makes or passes up, each with the option taken. With no input, those that are open
    /// now, as if each were passed up.
    pub fn decisions(
        &mut self,
        whole: &Melee<'_>,
        question: &Question<'_>,
        input: Option<&Input>,
    ) -> Result<Vec<(Advice, usize)>, Cancelled> {
        let (mut evaluator, skirmish) = Evaluator::new(self, whole, question)?;
        let mut melee = skirmish.melee_as_arranged();
        let mut phase = Phase::START;
        let mut made = Vec::new();
        let wait = evaluator.habits.wait(&mut melee);
        let name = |id: Id| skirmish.ids[id.index()];
        let rolled = |bout: Bout| match input {
            Some(Input::Dice { roll, faces, overrides })
                if *roll == (Bout { pair: bout.pair.map(name), ..bout }).roll() =>
            {
                Some((<[_; 2]>::try_from(&faces[..]).ok()?, overrides))
            }
            _ => None,
        };
        loop {
            let Some(decision) = turns::decision(&melee, wait, phase) else {
                let Some((dice, _)) = (if let Wait::Exchange(bout) = wait { rolled(bout) } else { None }) else {
                    break;
                };
                let throw = throws::read(&melee, wait, dice);
                phase = throws::play(&mut melee, wait, throw);
                if phase == Phase::START { break } else { continue }
            };
            let (option, is_last) = match (decision.about, input, whole.pending) {
                (About::Declaration { .. }, Some(&Input::Declare(who, declaration)), _)
                    if who == name(decision.who) =>
                {
                    (decision.option_of(&melee, Move::Declare(declaration)).unwrap_or(u8::MAX), true)
                }
                (About::Declaration { bout, place: 0, .. }, Some(Input::Declare(who, declaration)), _)
                    if *who == name(bout.pair[1]) && declaration.kind() != MoveKind::Wager =>
                {
                    (0, false)
                }
                (About::Declaration { bout, .. }, ..) if input.is_none() || rolled(bout).is_some() => {
                    (decision.usual(), false)
                }
                (About::Point { bout, first, .. }, ..) if let Some((_, overrides)) = rolled(bout) => {
                    (overrides.mitigation[usize::from(first.is_some())].points, false)
                }
                (About::Win(_), Some(Input::Choose(_, choice)), _) => (u8::from(!choice.spends()), false),
                (About::Win(_), None, _) => (0, true),
                (About::Hit(_), _, Some(Pending::Choice(win))) => (win.mitigation.points, true),
                _ => break,
            };
            let is_told = matches!(decision.about, About::Win(_))
                || (evaluator.is_sharp() && evaluator.habits.dictate(&melee, decision).is_none());
            if option >= decision.options {
                break;
            }
            if let Some((odds, best)) =
                is_told.then(|| evaluator.options(&melee, phase, decision)).transpose()?.flatten()
            {
                let widened = |(odds, option)| ChoiceOdds {
                    choice: decision.get(&melee, option),
                    odds: skirmish.odds_for_whole_fight(odds, whole, &question.tactics),
                };
                let who = name(decision.who);
                let options = odds.into_iter().zip(0..).map(widened).collect();
                let expected = evaluator.habits.dictate(&melee, decision).unwrap_or(best).into();
                let side = whole[who].stats.side;
                made.push((Advice { who, side, options, best: best.into(), expected }, option.into()));
            }
            phase = turns::decide(&mut melee, decision, option);
            if is_last || phase == Phase::START {
                break;
            }
        }
        Ok(made)
    }
}
