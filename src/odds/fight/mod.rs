//! The odds of a fight. They are solved exactly if that fits the budget, and are otherwise learned. A fight that is too
//! large to learn is simulated.
//!
//! Throughout this module, `whole` is the melee with everyone in it, and a `Skirmish` is a copy with only the fighters
//! who can still take part. The two number their fighters and sides differently.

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
    /// The odds from `whole` on.
    pub fn odds(&mut self, whole: &Melee<'_>, question: &Question<'_>) -> Result<Odds, Cancelled> {
        let (mut evaluator, skirmish) = Evaluator::new(self, whole, question)?;
        Ok(skirmish.odds_for_whole_fight(evaluator.headline(&skirmish.melee())?, whole, &question.tactics))
    }

    /// Each side's best plan for the round, where that differs from keeping the present targets. There are no plans
    /// once the round has begun.
    pub fn plans(&mut self, whole: &Melee<'_>, question: &Question<'_>) -> Result<Vec<Plan>, Cancelled> {
        if !whole.is_at_start_of_round() {
            return Ok(Vec::new());
        }
        let (mut evaluator, skirmish) = Evaluator::new(self, whole, question)?;
        let id_in_whole = |id: Id| skirmish.ids[id.index()];
        let renamed = |(who, wanted)| match wanted {
            Move::Heal { patient, rating } => (id_in_whole(who), Move::Heal { patient: id_in_whole(patient), rating }),
            Move::Target(foe) => (id_in_whole(who), Move::Target(id_in_whole(foe))),
            other => (id_in_whole(who), other),
        };
        let for_whole_fight = |plan: Plan| Plan {
            side: skirmish.sides[plan.side.index()],
            moves: plan.moves.into_iter().map(renamed).collect(),
            kept: skirmish.odds_for_whole_fight(plan.kept, whole, &question.tactics),
            planned: skirmish.odds_for_whole_fight(plan.planned, whole, &question.tactics),
        };
        Ok(evaluator
            .plans(&skirmish.melee(), &skirmish.melee_as_arranged())?
            .into_iter()
            .map(for_whole_fight)
            .collect())
    }

    /// The decisions that `input` makes or passes up, each with the index of the option taken. With no input, these are
    /// the decisions that are open now, and each supposes that those before it were passed up.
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
        let id_in_whole = |id: Id| skirmish.ids[id.index()];
        // If `input` is the roll for `bout`, this gives its two faces and its overrides.
        let dice_for_bout = |bout: Bout| match input {
            Some(Input::Dice { roll, faces, overrides })
                if *roll == (Bout { pair: bout.pair.map(id_in_whole), ..bout }).roll() =>
            {
                Some((<[_; 2]>::try_from(&faces[..]).ok()?, overrides))
            }
            _ => None,
        };
        loop {
            let Some(decision) = turns::decision(&melee, wait, phase) else {
                // Nobody has anything to decide, so the exchange goes on only if `input` holds its dice.
                let Wait::Exchange(bout) = wait else { break };
                let Some((dice, _)) = dice_for_bout(bout) else { break };
                let throw = throws::read(&melee, wait, dice);
                phase = throws::play(&mut melee, wait, throw);
                if phase == Phase::START {
                    break;
                }
                continue;
            };
            // `option` is what `input` takes in this decision, and `is_last` says that `input` settles no later one.
            let (option, is_last) = match (decision.about, input, whole.pending) {
                // The input is this fighter's declaration. One that is not among the options ends the loop below.
                (About::Declaration { .. }, Some(&Input::Declare(who, declaration)), _)
                    if who == id_in_whole(decision.who) =>
                {
                    (decision.option_of(&melee, Move::Declare(declaration)).unwrap_or(u8::MAX), true)
                }
                // The second fighter declares, so the first has passed up their chance to.
                (About::Declaration { bout, place: 0, .. }, Some(Input::Declare(who, declaration)), _)
                    if *who == id_in_whole(bout.pair[1]) && declaration.kind() != MoveKind::Wager =>
                {
                    (0, false)
                }
                // The dice are rolled with no declaration.
                (About::Declaration { bout, .. }, ..) if input.is_none() || dice_for_bout(bout).is_some() => {
                    (decision.usual(), false)
                }
                (About::Point { bout, first, .. }, ..) if let Some((_, overrides)) = dice_for_bout(bout) => {
                    (overrides.mitigation[usize::from(first.is_some())].points, false)
                }
                (About::Win(_), Some(Input::Choose(_, choice)), _) => (u8::from(!choice.spends()), false),
                (About::Win(_), None, _) => (0, true),
                // The points against this hit were claimed before the winner chose.
                (About::Hit(_), _, Some(Pending::Choice(win))) => (win.mitigation.points, true),
                _ => break,
            };
            let gets_advice = matches!(decision.about, About::Win(_))
                || (evaluator.can_weigh_choices() && evaluator.habits.dictate(&melee, decision).is_none());
            if option >= decision.options {
                break;
            }
            if gets_advice && let Some((odds, best)) = evaluator.options(&melee, phase, decision)? {
                let for_whole_fight = |(odds, option)| ChoiceOdds {
                    choice: decision.get(&melee, option),
                    odds: skirmish.odds_for_whole_fight(odds, whole, &question.tactics),
                };
                let who = id_in_whole(decision.who);
                let options = odds.into_iter().zip(0..).map(for_whole_fight).collect();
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
