//! From format 1 to the engine's types.

use std::sync::Arc;

use super::types as v1;
use crate::encounter::melee::{Attack, Bout, Mending, Mercy, Pending, Strike, Twist, Win};
use crate::encounter::{
    Augmenting, Change, Clock, Coup, Entrant, Event, Exit, Input, Lasts, Modifier, Outcome, Part, Post, Roll, Ruling,
    Step, Using, Wager,
};
use crate::rules::challenge::Progress;
use crate::rules::coins::{Boost, Defeat};
use crate::rules::exchange::{Blow, Grade, Reading, Spoils};
use crate::rules::fighter::{Condition, Id, Presence, Side};
use crate::sheet::{Ability, Category, Follower, Nature, Origin, Rank, Relevance, Severity, Sheet, Traits, Wounds};
use crate::store::format::convert::{each, same_variants};
use crate::store::roster::{Entry, Kind, Party};

same_variants!(v1::Kind => Kind: Character, Creature, Hazard);
same_variants!(v1::Category => Category: Physical, Mental, Social);
same_variants!(v1::Relevance => Relevance: Full, Marginal, Irrelevant);
same_variants!(v1::Severity => Severity: Light, Hurt, Severe);
same_variants!(v1::Nature => Nature: Mundane, Trait, Magic(affinity));
same_variants!(v1::Spoils => Spoils: Build, Spend);
same_variants!(v1::Lasts => Lasts: Exchange, Rounds(rounds), Fight, Pinned);
same_variants!(v1::Exit => Exit: Yield, Flee, Remove);
same_variants!(v1::Post => Post: Present, Benched(until), Lost);
same_variants!(v1::Attack => Attack: Mutual, ByFirst, BySecond);
same_variants!(v1::Grade => Grade: Fumble, Failure, Success, Critical);
same_variants!(v1::Defeat => Defeat: Minor, Major, Complete);
same_variants!(v1::Boost => Boost: Marginal, Full, Point);
same_variants!(v1::Coup => Coup: Untried, Trying, Tried);

fn ids(ids: Vec<v1::Id>) -> Vec<Id> {
    ids.into_iter().map(Id).collect()
}

impl From<v1::Entry> for Entry {
    fn from(v1::Entry { id, edition, kind, tags, formerly, sheet }: v1::Entry) -> Self {
        Self { id, edition, kind: kind.into(), tags, formerly, sheet: sheet.into() }
    }
}

impl From<v1::Party> for Party {
    fn from(v1::Party { name, members }: v1::Party) -> Self {
        Self { name, members }
    }
}

impl From<v1::Entrant> for Entrant {
    fn from(v1::Entrant { side, arrives, leader, target, sheet }: v1::Entrant) -> Self {
        Self {
            side: Side(side),
            arrives,
            leader: leader.map(Id),
            target: target.map(Id),
            sheet: Arc::new(sheet.into()),
        }
    }
}

impl From<v1::Sheet> for Sheet {
    fn from(sheet: v1::Sheet) -> Self {
        let follower = |v1::Follower { name, rating }| Follower { name, rating: rating.0 };
        Self {
            name: sheet.name,
            colour: sheet.colour,
            abilities: each(sheet.abilities),
            in_use: sheet.in_use,
            followers: sheet.followers.into_iter().map(follower).collect(),
            traits: sheet.traits.into(),
            points: sheet.points,
            wounds: Wounds(sheet.wounds),
            banes: sheet.banes,
            downgraded: each(sheet.downgraded),
            effects: sheet.effects,
            notes: sheet.notes,
            hidden: sheet.hidden,
            origin: sheet.origin.map(|v1::Origin { entry, edition }| Origin { entry, edition }),
        }
    }
}

impl From<v1::Ability> for Ability {
    fn from(ability: v1::Ability) -> Self {
        Self {
            name: ability.name,
            rating: ability.rating.0,
            pinned: ability.pinned,
            nature: ability.nature.into(),
            category: ability.category.map(Into::into),
            relevance: ability.relevance.map(Into::into),
            extra_boxes: ability.extra_boxes,
            ticked: ability.ticked,
        }
    }
}

impl From<v1::Traits> for Traits {
    fn from(traits: v1::Traits) -> Self {
        let rank = |v1::Rank { fudge, d20 }| Rank { fudge, d20 };
        Self {
            edge: rank(traits.edge),
            armour: rank(traits.armour),
            regenerates: traits.regenerates.0,
            partly_immune: traits.partly_immune.0,
            immunity_augments: traits.immunity_augments,
            relentless: traits.relentless,
            immune: traits.immune,
            right_weapon: traits.right_weapon,
            minion: traits.minion,
            yields_at: traits.yields_at.map(Into::into),
            boxes: traits.boxes,
            boxes_name: traits.boxes_name,
        }
    }
}

impl From<v1::Step> for Step {
    fn from(v1::Step { input, events, after, joined }: v1::Step) -> Self {
        Self { input: input.into(), events: each(events), after: after.into(), joined }
    }
}

impl From<v1::Input> for Input {
    fn from(input: v1::Input) -> Self {
        use v1::Input as Old;
        match input {
            Old::Dice { roll, faces, twist: v1::Twist { mercy, waived } } => {
                Self::Dice { roll: roll.into(), faces, twist: Twist { mercy: mercy.map(Into::into), waived } }
            }
            Old::Choose(who, spoils) => Self::Choose(Id(who), spoils.into()),
            Old::Raise(who, by) => Self::Raise(Id(who), by),
            Old::Push(who, by) => Self::Push(Id(who), by),
            Old::Augment { with, asks, lasts } => Self::Augment { with: with.into(), asks, lasts: lasts.into() },
            Old::Use(with) => Self::Use(with.into()),
            Old::Heal { with, patient } => Self::Heal { with: with.into(), patient: Id(patient) },
            Old::Finish { who, fallen } => Self::Finish { who: Id(who), fallen: Id(fallen) },
            Old::QuickRoll { with, faces } => Self::QuickRoll { with: each(with), faces },
            Old::Target { who, foe } => Self::Target { who: Id(who), foe: Id(foe) },
            Old::Join(entrants) => Self::Join(each(entrants)),
            Old::Regroup { who, sizes } => Self::Regroup { who: ids(who), sizes },
            Old::Promote { leader, follower } => Self::Promote { leader: Id(leader), follower },
            Old::Leave(who, exit) => Self::Leave(ids(who), exit.into()),
            Old::Return(who) => Self::Return(ids(who)),
            Old::End(winner) => Self::End(winner.map(Side)),
            Old::PlayOn => Self::PlayOn,
            Old::Modify { who, name, amount, lasts } => {
                Self::Modify { who: ids(who), name, amount, lasts: lasts.into() }
            }
            Old::Lift(who, name) => Self::Lift(Id(who), name),
            Old::Setback { who, name, amount } => Self::Setback { who: Id(who), name, amount },
            Old::Set(who, ruling) => Self::Set(Id(who), ruling.into()),
            Old::Edit(who, sheet) => Self::Edit(Id(who), Arc::new((*sheet).into())),
            Old::Rules(rules) => Self::Rules(Arc::new(rules.0)),
            Old::Effect(who, effect) => Self::Effect(Id(who), effect),
            Old::Note(text) => Self::Note(text),
            Old::Shortfall { in_banes } => Self::Shortfall { in_banes },
            Old::Lead(who) => Self::Lead(Id(who)),
            Old::Bane(who, name) => Self::Bane(Id(who), name),
            Old::Buy(who, name) => Self::Buy(Id(who), name),
            Old::Sell(who, name) => Self::Sell(Id(who), name),
            Old::Tick(with) => Self::Tick(with.into()),
            Old::Point(who) => Self::Point(Id(who)),
            Old::Coup => Self::Coup,
        }
    }
}

impl From<v1::Roll> for Roll {
    fn from(roll: v1::Roll) -> Self {
        match roll {
            v1::Roll::Exchange(first, second) => Self::Exchange(Id(first), Id(second)),
            v1::Roll::Resist(who) => Self::Resist(Id(who)),
            v1::Roll::Regenerate(who) => Self::Regenerate(Id(who)),
            v1::Roll::Heal(who) => Self::Heal(Id(who)),
            v1::Roll::Augment(who) => Self::Augment(Id(who)),
            v1::Roll::Stage => Self::Stage,
            v1::Roll::Toss => Self::Toss,
        }
    }
}

impl From<v1::Mercy> for Mercy {
    fn from(v1::Mercy { points, spared }: v1::Mercy) -> Self {
        Self { points, spared }
    }
}

impl From<v1::Using> for Using {
    fn from(v1::Using(who, ability): v1::Using) -> Self {
        Self(Id(who), ability)
    }
}

impl From<v1::Ruling> for Ruling {
    fn from(ruling: v1::Ruling) -> Self {
        match ruling {
            v1::Ruling::Wounds(wounds) => Self::Wounds(Wounds(wounds)),
            v1::Ruling::Down(down) => Self::Down(down),
            v1::Ruling::Bonus(bonus) => Self::Bonus(bonus),
            v1::Ruling::Risk(risk) => Self::Risk(risk),
            v1::Ruling::Points(points) => Self::Points(points),
            v1::Ruling::Follower(index, status) => Self::Follower(index, status.into()),
            v1::Ruling::Boons(boons) => Self::Boons(boons),
            v1::Ruling::Coins(coins) => Self::Coins(coins),
        }
    }
}

impl From<v1::Event> for Event {
    fn from(event: v1::Event) -> Self {
        use v1::Event as Old;
        match event {
            Old::RoundBegins(round) => Self::RoundBegins(round),
            Old::Ends(outcome) => Self::Ends(outcome.into()),
            Old::Becomes(who, presence) => Self::Becomes(Id(who), presence.into()),
            Old::Expires { who, name } => Self::Expires { who: Id(who), name },
            Old::Exchange { bout, dice, plain, armed, lead } => {
                let bout = Bout { pair: bout.pair.map(Id), attack: bout.attack.into() };
                Self::Exchange { bout, dice, plain: plain.into(), armed: armed.map(Into::into), lead }
            }
            Old::Waived => Self::Waived,
            Old::Holds(who) => Self::Holds(Id(who)),
            Old::LosesBonus { who, was } => Self::LosesBonus { who: Id(who), was },
            Old::Builds { who, from, to } => Self::Builds { who: Id(who), from, to },
            Old::Spends { who, was, left } => Self::Spends { who: Id(who), was, left },
            Old::Hit { on, level } => Self::Hit { on: Id(on), level },
            Old::SpendsPoint(who) => Self::SpendsPoint(Id(who)),
            Old::FollowerBenched { leader, name } => Self::FollowerBenched { leader: Id(leader), name },
            Old::FollowerLost { leader, name } => Self::FollowerLost { leader: Id(leader), name },
            Old::Immune(who) => Self::Immune(Id(who)),
            Old::Resists { who, dice, reading } => Self::Resists { who: Id(who), dice, reading: reading.into() },
            Old::Spared(who) => Self::Spared(Id(who)),
            Old::Unharmed(who) => Self::Unharmed(Id(who)),
            Old::Shaken(who) => Self::Shaken(Id(who)),
            Old::Wounded { who, from, to } => Self::Wounded { who: Id(who), from: Wounds(from), to: Wounds(to) },
            Old::TakesOver { heir, from } => Self::TakesOver { heir: Id(heir), from: Id(from) },
            Old::Mending { healer, patient, dice, reading, mended } => Self::Mending {
                healer: healer.map(Id),
                patient: Id(patient),
                dice,
                reading: reading.into(),
                mended: mended.map(Wounds),
            },
            Old::Finishes { who, fallen } => Self::Finishes { who: Id(who), fallen: Id(fallen) },
            Old::Augments { who, ability, bonus, reading } => {
                Self::Augments { who: Id(who), ability, bonus, reading: reading.map(Into::into) }
            }
            Old::Overreaches(who) => Self::Overreaches(Id(who)),
            Old::Tested { total, grade } => Self::Tested { total, grade: grade.map(Into::into) },
            Old::Contested(reading) => Self::Contested(reading.into()),
            Old::Attempt { who, stage, boons, had, difficulty } => {
                Self::Attempt { who: Id(who), stage, boons, had, difficulty }
            }
            Old::Passes { stage } => Self::Passes { stage },
            Old::Short(boons) => Self::Short(boons),
            Old::Harder(by) => Self::Harder(by),
            Old::Banes { who, count } => Self::Banes { who: Id(who), count },
            Old::Runs { who, boons, banes, total } => Self::Runs { who: Id(who), boons, banes, total },
            Old::Gap { quarry, gap } => Self::Gap { quarry: Id(quarry), gap },
            Old::Toss { leaders, coins, scores } => Self::Toss { leaders: leaders.map(Id), coins, scores },
            Old::LosesCoins { who, points, left } => Self::LosesCoins { who: Id(who), points, left },
            Old::Defeated { who, defeat } => Self::Defeated { who: Id(who), defeat: defeat.into() },
        }
    }
}

impl From<v1::Outcome> for Outcome {
    fn from(outcome: v1::Outcome) -> Self {
        match outcome {
            v1::Outcome::Won(side) => Self::Won(Side(side)),
            v1::Outcome::Draw => Self::Draw,
            v1::Outcome::Failed => Self::Failed,
        }
    }
}

impl From<v1::Presence> for Presence {
    fn from(presence: v1::Presence) -> Self {
        match presence {
            v1::Presence::Standing => Self::Standing,
            v1::Presence::Expected => Self::Expected,
            v1::Presence::Following(leader) => Self::Following(Id(leader)),
            v1::Presence::Down => Self::Down,
            v1::Presence::Finished => Self::Finished,
            v1::Presence::Yielded => Self::Yielded,
            v1::Presence::Fled => Self::Fled,
            v1::Presence::Removed => Self::Removed,
            v1::Presence::Caught => Self::Caught,
            v1::Presence::Escaped => Self::Escaped,
            v1::Presence::Outrun => Self::Outrun,
        }
    }
}

impl From<v1::Reading> for Reading {
    fn from(v1::Reading { ratings, grades, lead }: v1::Reading) -> Self {
        Self { ratings, grades: grades.map(|grades| grades.map(Into::into)), lead }
    }
}

impl From<v1::Change> for Change {
    fn from(v1::Change { clock, sheets, parts, rules }: v1::Change) -> Self {
        Self {
            clock: clock.into(),
            sheets: sheets.into_iter().map(|(id, sheet)| (Id(id), Arc::new((*sheet).into()))).collect(),
            parts: parts.into_iter().map(|(id, part)| (Id(id), Arc::new((*part).into()))).collect(),
            rules: rules.map(|rules| Arc::new(rules.0)),
        }
    }
}

impl From<v1::Clock> for Clock {
    fn from(clock: v1::Clock) -> Self {
        let v1::Progress { passed, rolls, boons, owed, short } = clock.progress;
        let augmenting = |v1::Augmenting { with, asks, lasts }| {
            Box::new(Augmenting { with: with.into(), asks, lasts: lasts.into() })
        };
        Self {
            round: clock.round,
            outcome: clock.outcome.map(Into::into),
            called: clock.called,
            play_on: clock.play_on,
            pending: clock.pending.map(Into::into),
            augmenting: clock.augmenting.map(augmenting),
            run: clock.run,
            runner: clock.runner.map(Id),
            progress: Progress { passed, rolls, boons, owed, short },
            wager: clock.wager.into(),
        }
    }
}

impl From<v1::Wager> for Wager {
    fn from(v1::Wager { coins, boosts, defeat, coup }: v1::Wager) -> Self {
        Self {
            coins,
            boosts: boosts.map(|side| side.map(|boost| boost.map(Into::into))),
            defeat: defeat.map(|(side, defeat)| (Side(side), defeat.into())),
            coup: coup.into(),
        }
    }
}

impl From<v1::Pending> for Pending {
    fn from(pending: v1::Pending) -> Self {
        match pending {
            v1::Pending::Choice(v1::Win { winner, loser, margin, mercy }) => {
                Self::Choice(Win { winner: Id(winner), loser: Id(loser), margin, mercy: mercy.into() })
            }
            v1::Pending::Resist(v1::Strike { attacker, victim, blow: v1::Blow { level, telling }, spared }) => {
                Self::Resist(Strike {
                    attacker: Id(attacker),
                    victim: Id(victim),
                    blow: Blow { level, telling },
                    spared,
                })
            }
            v1::Pending::Heal(v1::Mending { healer, patient, rating }) => {
                Self::Heal(Mending { healer: healer.map(Id), patient: Id(patient), rating })
            }
        }
    }
}

impl From<v1::Part> for Part {
    fn from(part: v1::Part) -> Self {
        let v1::Condition { presence, target, wounds, bonus, risk, raised, pushed, shaken, acted, busy, regenerated } =
            part.now;
        let (presence, target, wounds) = (presence.into(), target.map(Id), Wounds(wounds));
        let modifier = |v1::Modifier { name, amount, lasts, since, augment }| Modifier {
            name,
            amount,
            lasts: lasts.into(),
            since,
            augment,
        };
        Self {
            side: Side(part.side),
            arrives: part.arrives,
            now: Condition { presence, target, wounds, bonus, risk, raised, pushed, shaken, acted, busy, regenerated },
            left_in: part.left_in,
            followers: each(part.followers),
            post: part.post.into(),
            modifiers: part.modifiers.into_iter().map(modifier).collect(),
            spent: part.spent,
            boons: part.boons,
        }
    }
}
