//! Migrates the state that is stored after each step from format 1.

use super::{Migration, sheet, side_number};
use crate::sheet::rating::ladder;
use crate::store::format::convert::{each, same_variants};
use crate::store::format::latest::types as stored;
use crate::store::format::v1::types as v1;

same_variants!(v1::Boost => stored::Boost: Marginal, Full, Point);
same_variants!(v1::Coup => stored::Coup: Untried, Trying, Tried);

impl Migration<'_> {
    pub(super) fn change(&self, v1::Change { clock, sheets, parts, rules }: v1::Change) -> stored::Change {
        let v1::Progress { passed, rolls, boons, owed, short } = clock.progress;
        let runner = clock.runner.map(|id| self.key(id));
        stored::Change {
            goals: Vec::new(),
            decided_by: None,
            story_points: 0,
            round: clock.round,
            outcome: clock.outcome.map(Into::into),
            ended_by_gm: clock.called,
            play_on: clock.play_on,
            waiting: clock.pending.map(|pending| self.waiting(pending)),
            augment_roll: clock.augmenting.map(|roll| self.augment(roll.with, Some(roll.asks), roll.lasts)),
            stage_is_run: clock.run,
            challenge: stored::Challenge { runner, stages_passed: passed, rolls, boons, owed, short },
            coins: clock.wager.into(),
            cast: parts.into_iter().map(|(id, part)| self.status(id, *part)).collect(),
            sheets: sheets.into_iter().map(|(id, old)| (self.key(id), sheet::in_play(*old, self.rules))).collect(),
            rules,
        }
    }

    pub(super) fn augment(&self, with: v1::Using, asks: Option<i16>, lasts: v1::Lasts) -> stored::Augment {
        let v1::Using(who, ability) = with;
        stored::Augment { who: self.key(who), ability, ally: None, follower: None, asks, lasts: lasts.into() }
    }

    fn waiting(&self, pending: v1::Pending) -> stored::Waiting {
        match pending {
            v1::Pending::Choice(v1::Win { winner, loser, margin, mercy }) => stored::Waiting::Choice {
                winner: self.key(winner),
                loser: self.key(loser),
                margin,
                losers_points: mercy.points,
                setback: mercy.spared,
            },
            v1::Pending::Resist(v1::Strike { attacker, victim, blow, spared }) => stored::Waiting::ResistRoll {
                who: self.key(victim),
                attacker: self.key(attacker),
                hit: blow.level,
                pierces_immunity: blow.telling,
                setback: spared,
            },
            v1::Pending::Heal(v1::Mending { healer, patient, rating }) => stored::Waiting::HealingRoll {
                healer: healer.map(|id| self.key(id)),
                patient: self.key(patient),
                rating,
                against: None,
            },
        }
    }

    pub(super) fn presence(&self, presence: v1::Presence) -> stored::Presence {
        use stored::Presence as New;
        match presence {
            v1::Presence::Standing => New::Standing,
            v1::Presence::Expected => New::Expected,
            v1::Presence::Following(leader) => New::Following(self.key(leader)),
            v1::Presence::Down => New::Down,
            v1::Presence::Finished => New::Finished,
            v1::Presence::Yielded => New::Yielded,
            v1::Presence::Fled => New::Fled,
            v1::Presence::Removed => New::Removed,
            v1::Presence::Caught => New::Caught,
            v1::Presence::Escaped => New::Escaped,
            v1::Presence::Outrun => New::Outrun,
        }
    }

    fn status(&self, id: v1::Id, part: v1::Part) -> stored::Status {
        let modifier = |v1::Modifier { name, amount, lasts, since, augment }| stored::Modifier {
            name,
            amount,
            lasts: lasts.into(),
            since_round: since,
            augment,
        };
        let now = part.now;
        stored::Status {
            who: self.key(id),
            side: side_number(part.side),
            is: self.presence(now.presence),
            arrives: part.arrives,
            left_in_round: part.left_in,
            target: now.target.map(|target| self.key(target)),
            wounds: now.wounds.into(),
            bonus: now.bonus,
            risk: if now.risk == 0 { None } else { Some(ladder(now.risk)) },
            raised: now.raised.into(),
            pushed: now.pushed.into(),
            shaken_rounds: now.shaken,
            acted: now.acted,
            augmenting: now.busy,
            regenerated: now.regenerated,
            followers: each(part.followers),
            in_group: part.post.into(),
            modifiers: part.modifiers.into_iter().map(modifier).collect(),
            points_spent: part.spent,
            boons: part.boons,
            ..stored::Status::default()
        }
    }
}

impl From<v1::Post> for stored::FollowerStatus {
    fn from(post: v1::Post) -> Self {
        match post {
            v1::Post::Present => Self::Present,
            v1::Post::Benched(through_round) => Self::Benched { through_round },
            v1::Post::Lost => Self::Lost,
        }
    }
}

impl From<v1::Outcome> for stored::Outcome {
    fn from(outcome: v1::Outcome) -> Self {
        match outcome {
            v1::Outcome::Won(side) => Self::Won { side: side_number(side) },
            v1::Outcome::Draw => Self::Draw,
            v1::Outcome::Failed => Self::Failed,
        }
    }
}

impl From<v1::Wager> for stored::Coins {
    fn from(v1::Wager { coins, boosts, defeat, coup }: v1::Wager) -> Self {
        let mut added = Vec::new();
        for (side, of_side) in (0..).zip(boosts) {
            for (by_ally, boost) in [false, true].into_iter().zip(of_side) {
                if let Some(boost) = boost {
                    added.push(stored::Added { side: side_number(side), by_ally, adds: boost.into() });
                }
            }
        }
        let defeated = defeat.map(|(side, defeat)| stored::Defeated { side: side_number(side), defeat: defeat.into() });
        Self { left: coins, added, defeated, coup: coup.into() }
    }
}
