//! Migrates a step's input and events from format 1.

use super::{Migration, sheet, side_number};
use crate::rules::exchange::Choice;
use crate::sheet::rating::ladder;
use crate::store::format::convert::same_variants;
use crate::store::format::latest::types as stored;
use crate::store::format::v1::types as v1;

same_variants!(v1::Lasts => stored::Lasts: Exchange, Rounds(rounds), Fight, Pinned);
same_variants!(v1::Grade => stored::Grade: Fumble, Failure, Success, Critical);
same_variants!(v1::Defeat => stored::Defeat: Minor, Major, Complete);

impl Migration<'_> {
    pub(super) fn step(&self, v1::Step { input, events, after, joined }: v1::Step) -> stored::Step {
        stored::Step {
            at: None,
            input: self.input(input),
            same_entry: joined,
            events: events.into_iter().map(|event| self.event(event)).collect(),
            after: self.change(after),
        }
    }

    fn input(&self, input: v1::Input) -> stored::Input {
        use stored::Input as New;
        use v1::{Input as Old, Using};
        let key = |id| self.key(id);
        match input {
            Old::Dice { roll, faces, twist } => self.dice(roll, faces, twist),
            Old::Choose(who, spoils) => {
                // Format 1 says only whether the winner built up or spent. The rules say what that choice is called.
                let [build, spend] =
                    self.rules.choices().map_or([Choice::Ride, Choice::Cash], |choices| choices.both());
                let choice = match spoils {
                    v1::Spoils::Build => build,
                    v1::Spoils::Spend => spend,
                };
                match choice {
                    Choice::Ride => New::Ride(key(who)),
                    Choice::Cash => New::Cash(key(who)),
                    Choice::Take => New::Take(key(who)),
                    Choice::Strike => New::Strike(key(who)),
                }
            }
            Old::Raise(who, by) => New::Raise { who: key(who), by: by.into() },
            Old::Push(who, by) => New::Push { who: key(who), by: by.into() },
            Old::Augment { with, asks, lasts } => New::Augment(self.augment(with, asks, lasts)),
            Old::Use(Using(who, ability)) => New::Use { who: key(who), ability },
            Old::Heal { with: Using(who, ability), patient } => {
                New::Heal { who: key(who), ability, patient: key(patient) }
            }
            Old::Finish { who, fallen } => New::Finish { who: key(who), fallen: key(fallen) },
            Old::QuickRoll { with, faces } => New::QuickRoll {
                with: with.into_iter().map(|Using(who, ability)| (key(who), ability)).collect(),
                modifiers: [0; 2],
                resistance: None,
                dice: faces,
            },
            Old::Target { who, foe } => New::Target { who: key(who), foe: key(foe) },
            Old::Join(entrants) => New::Add(self.entrants(entrants)),
            Old::Regroup { who, sizes } => New::Regroup { who: self.keys(who), sizes },
            Old::Promote { leader, follower } => {
                New::Promote { leader: key(leader), follower: follower.saturating_add(1) }
            }
            Old::Leave(who, v1::Exit::Yield) => New::Yield(self.keys(who)),
            Old::Leave(who, v1::Exit::Flee) => New::Flee(self.keys(who)),
            Old::Leave(who, v1::Exit::Remove) => New::Remove(self.keys(who)),
            Old::Return(who) => New::Return(self.keys(who)),
            Old::End(winner) => New::End { winning_side: winner.map(side_number) },
            Old::PlayOn => New::PlayOn,
            Old::Modify { who, name, amount, lasts } => {
                New::Modifier { on: self.keys(who), name, amount, lasts: lasts.into() }
            }
            Old::Lift(who, name) => New::Lift { who: key(who), name },
            Old::Setback { who, name, amount } => New::Setback { who: key(who), name, amount },
            Old::Set(who, ruling) => New::Set(key(who), ruling.into()),
            Old::Edit(who, edited) => New::Edit(key(who), Box::new(sheet::in_play(*edited, self.rules))),
            Old::Rules(rules) => New::Rules(rules),
            Old::Effect(who, effect) => New::Effect(key(who), effect),
            Old::Note(text) => New::Note(text),
            Old::Shortfall { in_banes: false } => New::CarryShortfall,
            Old::Shortfall { in_banes: true } => New::TakeBanes,
            Old::Lead(who) => New::Lead(key(who)),
            Old::Bane(who, name) => New::Bane { who: key(who), name },
            Old::Buy(who, bane) => New::BuyOff { who: key(who), bane },
            Old::Sell(who, bane) => New::Sell { who: key(who), bane },
            Old::Tick(Using(who, ability)) => New::Tick { who: key(who), ability },
            Old::Point(who) => New::Point(key(who)),
            Old::Coup => New::Coup,
        }
    }

    fn dice(&self, roll: v1::Roll, dice: Vec<i16>, v1::Twist { mercy, waived }: v1::Twist) -> stored::Input {
        use stored::Input as New;
        let key = |id| self.key(id);
        match roll {
            v1::Roll::Exchange(first, second) => {
                let claims = || [first, second].into_iter().zip(&mercy);
                let points = claims().flat_map(|(id, claim)| std::iter::repeat_n(id, claim.points.into()));
                New::Exchange {
                    between: [first, second].map(key),
                    dice,
                    points_spent_by: points.map(key).collect(),
                    setback_for: claims().filter(|(_, claim)| claim.spared).map(|(id, _)| key(id)).collect(),
                    waived,
                    second_attacks: false,
                }
            }
            v1::Roll::Resist(who) => New::ResistRoll { who: key(who), dice },
            v1::Roll::Regenerate(who) => New::RegenerationRoll { who: key(who), dice },
            v1::Roll::Heal(who) => New::HealingRoll { who: key(who), dice },
            v1::Roll::Augment(who) => New::AugmentRoll { who: key(who), dice },
            v1::Roll::Stage => New::Stage { boons: dice },
            v1::Roll::Toss => New::Toss { heads: dice },
        }
    }

    fn event(&self, event: v1::Event) -> stored::Event {
        use stored::Event as New;
        use v1::Event as Old;
        let key = |id| self.key(id);
        match event {
            Old::RoundBegins(round) => New::RoundBegins(round),
            Old::Ends(outcome) => New::Ends(outcome.into()),
            Old::Becomes(who, presence) => New::Becomes(key(who), self.presence(presence)),
            Old::Expires { who, name } => New::Expires { who: key(who), name },
            Old::Exchange { bout, dice, plain, armed, lead: final_lead } => {
                let stored::Reading { ratings, grades, lead } = plain.into();
                let only_attacker = match bout.attack {
                    v1::Attack::Mutual => None,
                    v1::Attack::ByFirst => Some(key(bout.pair[0])),
                    v1::Attack::BySecond => Some(key(bout.pair[1])),
                };
                New::Exchange {
                    shot: false,
                    between: bout.pair.map(key),
                    only_attacker,
                    attacker: None,
                    dice,
                    ratings,
                    grades,
                    lead,
                    with_edge_and_armour: armed.map(Into::into),
                    final_lead: Some(final_lead),
                }
            }
            Old::Waived => New::Waived,
            Old::Holds(who) => New::Holds(key(who)),
            Old::LosesBonus { who, was } => New::LosesBonus { who: key(who), was },
            Old::Builds { who, from, to } => New::Gains { who: key(who), from, to },
            Old::Spends { who, was, left } => New::Spends { who: key(who), was, left },
            Old::Hit { on, level } => New::Hit { on: key(on), level: ladder(level) },
            Old::SpendsPoint(who) => New::SpendsPoint(key(who)),
            Old::FollowerBenched { leader, name } => New::FollowerBenched { leader: key(leader), name, member: None },
            Old::FollowerLost { leader, name } => New::FollowerLost { leader: key(leader), name, member: None },
            Old::Immune(who) => New::Immune(key(who)),
            Old::Resists { who, dice, reading } => New::RollsToResist { who: key(who), dice, reading: reading.into() },
            Old::Spared(who) => New::TakesSetback(key(who)),
            Old::Unharmed(who) => New::Unharmed(key(who)),
            Old::Shaken(who) => New::Shaken(key(who)),
            Old::Wounded { who, from, to } => New::Wounded { who: key(who), from: from.into(), to: to.into() },
            Old::TakesOver { heir, from } => New::TakesOver { who: key(heir), from: key(from) },
            Old::Mending { healer, patient, dice, reading, mended } => New::RollsToHeal {
                healer: healer.map(key),
                patient: key(patient),
                dice,
                reading: reading.into(),
                wounds_left: mended.map(Into::into),
            },
            Old::Finishes { who, fallen } => New::Finishes { who: key(who), fallen: key(fallen) },
            Old::Augments { who, ability, bonus, reading } => {
                New::Augments { who: key(who), ability, bonus, reading: reading.map(Into::into) }
            }
            Old::Overreaches(who) => New::AugmentsTwiceAlike(key(who)),
            Old::Tested { total, grade } => New::Tested { total, grade: grade.map(Into::into), rating: None },
            Old::Contested(reading) => New::Contested(reading.into()),
            Old::Attempt { who, stage, boons, had, difficulty } => {
                New::Attempt { who: key(who), stage, boons, in_hand: had, difficulty }
            }
            Old::Passes { stage } => New::Passes { stage },
            Old::Short(by) => New::FallsShort { by },
            Old::Harder(by) => New::NextIsHarder { by },
            Old::Banes { who, count } => New::TakesBanes { who: key(who), count },
            Old::Runs { who, boons, banes, total } => New::Runs { who: key(who), boons, banes, total },
            Old::Gap { quarry, gap } => New::Gap { quarry: key(quarry), gap },
            Old::Toss { leaders, coins, scores } => {
                New::Toss { between: leaders.map(key), heads: coins, half_points: scores }
            }
            Old::LosesCoins { who, points, left } => New::LosesCoins { who: key(who), points, left },
            Old::Defeated { who, defeat } => New::Defeated { who: key(who), defeat: defeat.into() },
        }
    }
}

impl From<v1::Ruling> for stored::Ruling {
    fn from(ruling: v1::Ruling) -> Self {
        match ruling {
            v1::Ruling::Wounds(wounds) => Self::Wounds(wounds.into()),
            v1::Ruling::Down(true) => Self::Out,
            v1::Ruling::Down(false) => Self::Up,
            v1::Ruling::Bonus(bonus) => Self::Bonus(bonus.into()),
            v1::Ruling::Risk(risk) => Self::Risk(ladder(risk)),
            v1::Ruling::Points(points) => Self::Points(points),
            v1::Ruling::Follower(place, post) => {
                Self::Follower { number: place.saturating_add(1), status: post.into() }
            }
            v1::Ruling::Boons(boons) => Self::Boons(boons),
            v1::Ruling::Coins(coins) => Self::Coins(coins),
        }
    }
}

impl From<v1::Reading> for stored::Reading {
    fn from(v1::Reading { ratings, grades, lead }: v1::Reading) -> Self {
        Self { ratings, grades: grades.map(|grades| grades.map(Into::into)), lead }
    }
}
