//! From format 1 to the engine's types.

use std::sync::Arc;

use super::types as v1;
use crate::encounter::{
    AbilityRef, Augment, Change, Entrant, Event, Exit, FightProgress, FollowerStatus, HealingRoll, Input, Lasts,
    Lender, Modifier, Outcome, Part, Pending, Progress, QuickRoll, Roll, Ruling, Step,
};
use crate::rules::Rules;
use crate::rules::challenge::StageProgress;
use crate::rules::coins::{Boost, CoinContest, Coup, Defeat};
use crate::rules::exchange::{
    Attack, Blow, Bout, Choice, Declaration, Grade, Hit, Mitigation, Overrides, Reading, Win,
};
use crate::rules::fighter::{Condition, Id, Presence, Side, Stake, SystemState};
use crate::sheet::{
    Ability, Category, Conflict, Follower, LastingHarm, Nature, Origin, Rank, Relevance, Severity, Sheet, Traits,
    Wounds,
};
use crate::store::format::convert::{each, same_variants, shape_part, shape_progress};
use crate::store::roster_entry::{Entry, Kind, Party};

same_variants!(v1::Kind => Kind: Character, Creature, Hazard);
same_variants!(v1::Category => Category: Physical, Mental, Social);
same_variants!(v1::Relevance => Relevance: Full, Marginal, Irrelevant);
same_variants!(v1::Severity => Severity: Light, Hurt, Severe);
same_variants!(v1::Nature => Nature: Mundane, Trait, Magic(affinity));
same_variants!(v1::Lasts => Lasts: Exchange, Rounds(rounds), Fight, Pinned);
same_variants!(v1::Exit => Exit: Yield, Flee, Remove);
same_variants!(v1::Post => FollowerStatus: Present, Benched(until), Lost);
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

pub fn cast(entrants: Vec<v1::Entrant>, rules: &Rules) -> Vec<Entrant> {
    let entrant = |v1::Entrant { side, arrives, leader, target, sheet }| Entrant {
        side: Side(side),
        arrives,
        leader: leader.map(Id),
        target: target.map(Id),
        modifiers: Vec::new(),
        sheet: in_play(sheet, rules),
    };
    entrants.into_iter().map(entrant).collect()
}

/// This format has one set of wounds. In an encounter they are of its kind of conflict, and in the roster a fight's.
fn in_play(sheet: v1::Sheet, rules: &Rules) -> Arc<Sheet> {
    let mut sheet = Sheet::from(sheet);
    sheet.harm.carry(Conflict::Fight, rules.conflict());
    Arc::new(sheet)
}

impl From<v1::Sheet> for Sheet {
    fn from(sheet: v1::Sheet) -> Self {
        let follower = |v1::Follower { name, rating }| Follower::new(name, rating.0);
        Self {
            name: sheet.name,
            colour: sheet.colour,
            abilities: each(sheet.abilities),
            in_use: sheet.in_use,
            followers: sheet.followers.into_iter().map(follower).collect(),
            traits: sheet.traits.into(),
            points: sheet.points,
            harm: LastingHarm::in_a_fight(Wounds(sheet.wounds)),
            banes: sheet.banes,
            downgraded: each(sheet.downgraded),
            effects: sheet.effects,
            notes: sheet.notes,
            hidden: sheet.hidden,
            origin: sheet.origin.map(|v1::Origin { entry, edition }| Origin { entry, edition }),
            ..Self::default()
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
            ..Self::default()
        }
    }
}

impl From<v1::Traits> for Traits {
    fn from(traits: v1::Traits) -> Self {
        let rank = |v1::Rank { fudge, d20 }| Rank { fudge, d20 };
        Self {
            edge: rank(traits.edge),
            handicap: Rank::default(),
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
            factors: Default::default(),
        }
    }
}

pub fn step(v1::Step { input: old, events, after, joined }: v1::Step, rules: &Rules) -> Step {
    Step { input: input(old, rules), events: each(events), after: change(after, rules), joined }
}

fn augment(with: AbilityRef, asks: Option<i16>, lasts: v1::Lasts) -> Augment {
    Augment { who: with.0, from: Lender::Ability(with), asks, lasts: lasts.into() }
}

fn input(input: v1::Input, rules: &Rules) -> Input {
    use v1::Input as Old;
    match input {
        Old::Dice { roll, faces, twist: v1::Twist { mercy, waived } } => {
            Input::Dice { roll: roll.into(), faces, overrides: Overrides { mitigation: mercy.map(Into::into), waived } }
        }
        Old::Choose(who, spoils) => {
            let [build, spend] = rules.choices().map_or([Choice::Ride, Choice::Cash], |choices| choices.both());
            Input::Choose(Id(who), if matches!(spoils, v1::Spoils::Build) { build } else { spend })
        }
        Old::Raise(who, by) => Input::Declare(Id(who), Declaration::Raise, by.into()),
        Old::Push(who, by) => Input::Declare(Id(who), Declaration::Push, by.into()),
        Old::Augment { with, asks, lasts } => Input::Augment(augment(with.into(), asks, lasts)),
        Old::Use(with) => Input::Use(with.into()),
        Old::Heal { with, patient } => Input::Heal { with: with.into(), patient: Id(patient) },
        Old::Finish { who, fallen } => Input::Finish { who: Id(who), fallen: Id(fallen) },
        Old::QuickRoll { with, faces } => Input::QuickRoll(
            QuickRoll { with: with.into_iter().map(|using| (using.into(), 0)).collect(), resistance: None },
            faces,
        ),
        Old::Target { who, foe } => Input::Target { who: Id(who), foe: Id(foe) },
        Old::Join(entrants) => Input::Join(cast(entrants, rules)),
        Old::Regroup { who, sizes } => Input::Regroup { who: ids(who), sizes },
        Old::Promote { leader, follower } => Input::Promote { leader: Id(leader), follower },
        Old::Leave(who, exit) => Input::Leave(ids(who), exit.into()),
        Old::Return(who) => Input::Return(ids(who)),
        Old::End(winner) => Input::End(winner.map(Side)),
        Old::PlayOn => Input::PlayOn,
        Old::Modify { who, name, amount, lasts } => Input::Modify { who: ids(who), name, amount, lasts: lasts.into() },
        Old::Lift(who, name) => Input::Lift(Id(who), name),
        Old::Setback { who, name, amount } => Input::Setback { who: Id(who), name, amount },
        Old::Set(who, ruling) => Input::Set(Id(who), ruling.into()),
        Old::Edit(who, sheet) => Input::Edit(Id(who), in_play(*sheet, rules)),
        Old::Rules(rules) => Input::Rules(Arc::new(rules.0)),
        Old::Effect(who, effect) => Input::Effect(Id(who), effect),
        Old::Note(text) => Input::Note(text),
        Old::Shortfall { in_banes } => Input::Shortfall { in_banes },
        Old::Lead(who) => Input::Lead(Id(who)),
        Old::Bane(who, name) => Input::Bane(Id(who), name),
        Old::Buy(who, name) => Input::Buy(Id(who), name),
        Old::Sell(who, name) => Input::Sell(Id(who), name),
        Old::Tick(with) => Input::Tick(with.into()),
        Old::Point(who) => Input::Point(Id(who)),
        Old::Coup => Input::Coup,
    }
}

impl From<v1::Roll> for Roll {
    fn from(roll: v1::Roll) -> Self {
        match roll {
            v1::Roll::Exchange(first, second) => Self::Exchange(Id(first), Id(second), false),
            v1::Roll::Resist(who) => Self::Resist(Id(who)),
            v1::Roll::Regenerate(who) => Self::Regenerate(Id(who)),
            v1::Roll::Heal(who) => Self::Heal(Id(who)),
            v1::Roll::Augment(who) => Self::Augment(Id(who)),
            v1::Roll::Stage => Self::Stage,
            v1::Roll::Toss => Self::Toss,
        }
    }
}

impl From<v1::Mercy> for Mitigation {
    fn from(v1::Mercy { points, spared }: v1::Mercy) -> Self {
        Self { points, spared }
    }
}

impl From<v1::Using> for AbilityRef {
    fn from(v1::Using(who, ability): v1::Using) -> Self {
        Self(Id(who), ability)
    }
}

impl From<v1::Ruling> for Ruling {
    fn from(ruling: v1::Ruling) -> Self {
        match ruling {
            v1::Ruling::Wounds(wounds) => Self::Wounds(Wounds(wounds)),
            v1::Ruling::Down(down) => Self::Down(down),
            v1::Ruling::Bonus(bonus) => Self::Bonus(bonus.into()),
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
            Old::Mending { healer, patient, dice, reading, mended } => Self::Healing {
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

pub fn change(change: v1::Change, rules: &Rules) -> Change {
    Change {
        progress: progress(change.clock, rules),
        sheets: change.sheets.into_iter().map(|(id, sheet)| (Id(id), in_play(*sheet, rules))).collect(),
        parts: change.parts.into_iter().map(|(id, old)| (Id(id), Arc::new(part(*old, rules)))).collect(),
        rules: change.rules.map(|rules| Arc::new(rules.0)),
    }
}

fn progress(clock: v1::Clock, rules: &Rules) -> Progress {
    let v1::Progress { passed, rolls, boons, owed, short } = clock.progress;
    let augment_roll =
        clock.augmenting.map(|v1::Augmenting { with, asks, lasts }| Box::new(augment(with.into(), Some(asks), lasts)));
    let fight = FightProgress { play_on: clock.play_on, pending: clock.pending.map(Into::into), augment_roll };
    let challenge = (clock.runner.map(Id), StageProgress { passed, rolls, boons, owed, short });
    let shape = shape_progress(rules, fight, challenge, clock.run, clock.wager.into());
    Progress { round: clock.round, outcome: clock.outcome.map(Into::into), called: clock.called, shape }
}

impl From<v1::Wager> for CoinContest {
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
                Self::Choice(Win { winner: Id(winner), loser: Id(loser), margin, mitigation: mercy.into() })
            }
            v1::Pending::Resist(v1::Strike { attacker, victim, blow: v1::Blow { level, telling }, spared }) => {
                Self::Resist(Hit {
                    attacker: Id(attacker),
                    victim: Id(victim),
                    blow: Blow { level, pierces_immunity: telling },
                    spared,
                })
            }
            v1::Pending::Heal(v1::Mending { healer, patient, rating }) => {
                Self::Heal(HealingRoll { healer: healer.map(Id), patient: Id(patient), rating, against: None })
            }
        }
    }
}

fn part(part: v1::Part, rules: &Rules) -> Part {
    let v1::Condition { presence, target, wounds, bonus, risk, raised, pushed, shaken, acted, busy, regenerated } =
        part.now;
    let condition =
        Condition { target: target.map(Id), wounds: Wounds(wounds), acted, busy, regenerated, ..Default::default() };
    let modifier = |v1::Modifier { name, amount, lasts, since, augment }| Modifier {
        name,
        amount,
        lasts: lasts.into(),
        since,
        augment,
    };
    Part {
        side: Side(part.side),
        arrives: part.arrives,
        presence: presence.into(),
        left_in: part.left_in,
        followers: each(part.followers),
        in_group: part.post.into(),
        modifiers: part.modifiers.into_iter().map(modifier).collect(),
        spent: part.spent,
        shape: shape_part(
            rules,
            condition,
            &[SystemState::Stake(Stake { bonus, risk, raised, pushed }), SystemState::Shaken(shaken)],
            part.boons,
        ),
    }
}
