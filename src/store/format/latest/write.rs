//! From the engine's types to the stored ones.

use super::goals;
use super::keys::Keys;
use super::rolls;
use super::sides::number;
use super::types::{self as stored, Key};
use super::victory;
use crate::encounter::{
    AbilityRef, Augment, Change, Entrant, Event, Exit, FollowerStatus, Input, Lender, Modifier, Outcome, Part, Pending,
    Roll, Ruling, ShapeProgress, Step,
};
use crate::rules::Rules;
use crate::rules::challenge::StageProgress;
use crate::rules::coins::CoinContest;
use crate::rules::event::StruckFollower;
use crate::rules::exchange::{Choice, Reading};
use crate::rules::fighter::{Id, Presence, Side};
use crate::rules::moves::{Declaration, Help};
use crate::rules::own_state::OwnState;
use crate::rules::quick_roll::QuickResult;
use crate::sheet::rating::ladder;
use crate::store::format::convert::each;
use crate::store::format::notation::RuleOptions;

fn options(rules: &Rules) -> Box<RuleOptions> {
    Box::new(RuleOptions(rules.clone()))
}

impl From<FollowerStatus> for stored::FollowerStatus {
    fn from(status: FollowerStatus) -> Self {
        match status {
            FollowerStatus::Present => Self::Present,
            FollowerStatus::Benched(through_round) => Self::Benched { through_round },
            FollowerStatus::Lost => Self::Lost,
        }
    }
}

impl From<Ruling> for stored::Ruling {
    fn from(ruling: Ruling) -> Self {
        match ruling {
            Ruling::Wounds(wounds) => Self::Wounds(wounds.into()),
            Ruling::Out => Self::Out,
            Ruling::Up => Self::Up,
            Ruling::Bonus(bonus) => Self::Bonus(bonus),
            Ruling::Risk(risk) => Self::Risk(ladder(risk)),
            Ruling::Points(points) => Self::Points(points),
            Ruling::Follower(index, status) => {
                Self::Follower { number: index.saturating_add(1), status: status.into() }
            }
            Ruling::Boons(boons) => Self::Boons(boons),
            Ruling::Coins(coins) => Self::Coins(coins),
        }
    }
}

impl From<Outcome> for stored::Outcome {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Won(side) => Self::Won { side: number(side) },
            Outcome::Draw => Self::Draw,
            Outcome::Failed => Self::Failed,
        }
    }
}

impl From<Reading> for stored::Reading {
    fn from(Reading { ratings, grades, lead }: Reading) -> Self {
        Self { ratings, grades: grades.map(|grades| grades.map(Into::into)), lead }
    }
}

impl From<CoinContest> for stored::Coins {
    fn from(CoinContest { coins, boosts, defeat, coup }: CoinContest) -> Self {
        let mut added = Vec::new();
        for (side, [leaders_boost, allys_boost]) in [Side(0), Side(1)].into_iter().zip(boosts) {
            if let Some(boost) = leaders_boost {
                added.push(stored::Added { side: number(side), by_ally: false, adds: boost.into() });
            }
            if let Some(boost) = allys_boost {
                added.push(stored::Added { side: number(side), by_ally: true, adds: boost.into() });
            }
        }
        let defeated = defeat.map(|(side, defeat)| stored::Defeated { side: number(side), defeat: defeat.into() });
        Self { left: coins, added, defeated, coup: coup.into() }
    }
}

impl From<&Modifier> for stored::Modifier {
    fn from(&Modifier { ref name, amount, lasts, since, augment }: &Modifier) -> Self {
        Self { name: name.clone(), amount, lasts: lasts.into(), since_round: since, augment }
    }
}

/// Converts a cast, or a group who join together. `keys` are their keys, in the same order.
pub fn entrants(entrants: &[Entrant], keys: &[Key]) -> Vec<stored::Entrant> {
    let key = |id: Option<Id>| keys.get(id?.index()).cloned();
    let entrant = |(entrant, own_key): (&Entrant, &Key)| stored::Entrant {
        key: Some(own_key.clone()),
        side: number(entrant.side),
        arrives: entrant.arrives,
        leader: key(entrant.leader),
        target: key(entrant.target),
        modifiers: each(&entrant.modifiers),
        roles: goals::write_roles(entrant.roles, |ward| key(Some(ward))),
        sheet: (&*entrant.sheet).into(),
    };
    entrants.iter().zip(keys).map(entrant).collect()
}

/// Converts the next step of an encounter, and gives keys to any who join in it.
pub fn step(step: &Step, keys: &mut Keys) -> stored::Step {
    let known = keys.all().len();
    for (_, sheet) in step.after.sheets.iter().filter(|(id, _)| id.index() >= known) {
        keys.add_for(&sheet.name);
    }
    stored::Step {
        input: input(&step.input, keys, &keys.all()[known..]),
        same_entry: step.joined,
        at: step.played_at.map(|time| time.0),
        events: step.events.iter().map(|logged| event(logged, keys)).collect(),
        after: change(&step.after, keys),
    }
}

fn input(input: &Input, keys: &Keys, newcomers: &[Key]) -> stored::Input {
    use stored::Input as Stored;
    let key = |id| keys.key(id);
    let all = |ids: Vec<Id>| ids.into_iter().map(key).collect();
    match input.clone() {
        Input::Dice { roll: Roll::Exchange { pair: [first, second], second_attacks }, faces: dice, overrides } => {
            let claims = || [first, second].into_iter().zip(overrides.mitigation);
            let points = claims().flat_map(|(id, claim)| std::iter::repeat_n(id, claim.points.into()));
            Stored::Exchange {
                between: [first, second].map(key),
                dice,
                points_spent_by: points.map(key).collect(),
                setback_for: claims().filter(|(_, claim)| claim.spared).map(|(id, _)| key(id)).collect(),
                waived: overrides.waived,
                second_attacks,
            }
        }
        Input::Dice { roll: Roll::Resist(who), faces: dice, .. } => Stored::ResistRoll { who: key(who), dice },
        Input::Dice { roll: Roll::Regenerate(who), faces: dice, .. } => {
            Stored::RegenerationRoll { who: key(who), dice }
        }
        Input::Dice { roll: Roll::Aid(who), faces: dice, .. } => Stored::HealingRoll { who: key(who), dice },
        Input::Dice { roll: Roll::Augment(who), faces: dice, .. } => Stored::AugmentRoll { who: key(who), dice },
        Input::Dice { roll: Roll::Stage, faces: boons, .. } => Stored::Stage { boons },
        Input::Dice { roll: Roll::Toss, faces: heads, .. } => Stored::Toss { heads },
        Input::Choose(who, Choice::Ride) => Stored::Ride(key(who)),
        Input::Choose(who, Choice::Cash) => Stored::Cash(key(who)),
        Input::Choose(who, Choice::Take) => Stored::Take(key(who)),
        Input::Choose(who, Choice::Strike) => Stored::Strike(key(who)),
        Input::Declare(who, Declaration::Raise(by)) => Stored::Raise { who: key(who), by },
        Input::Declare(who, Declaration::Push(by)) => Stored::Push { who: key(who), by },
        Input::Declare(who, Declaration::Stance(stance)) => Stored::Stance { who: key(who), is: stance.into() },
        Input::Declare(who, Declaration::Wager(points)) => Stored::Wager { who: key(who), points },
        Input::Help { who, ally, help: Help::Assist } => Stored::Assist { who: key(who), ally: key(ally) },
        Input::Help { who, ally, help: Help::Lend(points) } => Stored::Lend { who: key(who), ally: key(ally), points },
        Input::Augment(given) => Stored::Augment(augment(&given, keys)),
        Input::Use(AbilityRef(who, ability)) => Stored::Use { who: key(who), ability },
        Input::Heal { with: AbilityRef(who, ability), patient } => {
            Stored::Heal { who: key(who), ability, patient: key(patient) }
        }
        Input::Finish { who, fallen } => Stored::Finish { who: key(who), fallen: key(fallen) },
        Input::QuickRoll(roll, dice) => rolls::write(&roll, dice, keys),
        Input::Pass(who, words) => Stored::Pass { who: key(who), words },
        Input::Await(who) => Stored::Await(key(who)),
        Input::Goal(side, goal) => Stored::Goal(goals::write_goal((side, goal))),
        Input::Roles(who, roles) => Stored::Roles(key(who), goals::write_roles(roles, |ward| Some(key(ward)))),
        Input::ChangeSides { who, side: to } => Stored::ChangeSides { who: all(who), side: number(to) },
        Input::Target { who, foe } => Stored::Target { who: key(who), foe: key(foe) },
        Input::Join(joining) => Stored::Add(entrants(&joining, newcomers)),
        Input::Regroup { who, sizes } => Stored::Regroup { who: all(who), sizes },
        Input::Promote { leader, follower } => {
            Stored::Promote { leader: key(leader), follower: follower.saturating_add(1) }
        }
        Input::Leave(who, Exit::Yield) => Stored::Yield(all(who)),
        Input::Leave(who, Exit::Flee) => Stored::Flee(all(who)),
        Input::Leave(who, Exit::Remove) => Stored::Remove(all(who)),
        Input::Return(who) => Stored::Return(all(who)),
        Input::End(winner) => Stored::End { winning_side: winner.map(number) },
        Input::PlayOn => Stored::PlayOn,
        Input::Modify { who, name, amount, lasts } => {
            Stored::Modifier { on: all(who), name, amount, lasts: lasts.into() }
        }
        Input::Lift(who, name) => Stored::Lift { who: key(who), name },
        Input::Setback { who, name, amount } => Stored::Setback { who: key(who), name, amount },
        Input::Set(who, ruling) => Stored::Set(key(who), ruling.into()),
        Input::Edit(who, sheet) => Stored::Edit(key(who), Box::new((&*sheet).into())),
        Input::Rules(rules) => Stored::Rules(options(&rules)),
        Input::Effect(who, effect) => Stored::Effect(key(who), effect),
        Input::Note(text) => Stored::Note(text),
        Input::Shortfall { in_banes: false } => Stored::CarryShortfall,
        Input::Shortfall { in_banes: true } => Stored::TakeBanes,
        Input::Lead(who) => Stored::Lead(key(who)),
        Input::Bane(who, name) => Stored::Bane { who: key(who), name },
        Input::Buy(who, bane) => Stored::BuyOff { who: key(who), bane },
        Input::Sell(who, bane) => Stored::Sell { who: key(who), bane },
        Input::Tick(AbilityRef(who, ability)) => Stored::Tick { who: key(who), ability },
        Input::Point(who) => Stored::Point(key(who)),
        Input::Coup => Stored::Coup,
    }
}

fn event(event: &Event, keys: &Keys) -> stored::Event {
    use stored::Event as Stored;
    let key = |id| keys.key(id);
    match event.clone() {
        Event::RoundBegins(round) => Stored::RoundBegins(round),
        Event::Ends(outcome) => Stored::Ends(outcome.into()),
        Event::GoalMet(met) => Stored::GoalMet(goals::write_met(met, keys)),
        Event::Closes { who, shooter } => Stored::Closes { who: key(who), shooter: key(shooter) },
        Event::Becomes(who, now) => Stored::Becomes(key(who), presence(now, keys)),
        Event::Expires { who, name } => Stored::Expires { who: key(who), name },
        Event::Exchange { bout, dice, plain, armed, victory } => {
            let [first, second] = bout.pair;
            let second_attacks = bout.attacks(1);
            let attacking =
                if bout.is_mutual() { None } else { Some(key(if second_attacks { second } else { first })) };
            let (only_attacker, attacker) = if bout.is_one_way() { (attacking, None) } else { (None, attacking) };
            let final_lead = Some(victory::to_number(bout, victory)).filter(|&lead| lead != plain.lead);
            let stored::Reading { ratings, grades, lead } = plain.into();
            let between = bout.pair.map(key);
            let with_edge_and_armour = armed.map(Into::into);
            Stored::Exchange {
                between,
                only_attacker,
                attacker,
                shot: bout.is_shot(),
                dice,
                ratings,
                grades,
                lead,
                with_edge_and_armour,
                final_lead,
            }
        }
        Event::Waived => Stored::Waived,
        Event::Holds(who) => Stored::Holds(key(who)),
        Event::LosesBonus { who, was } => Stored::LosesBonus { who: key(who), was },
        Event::Builds { who, from, to } => Stored::Gains { who: key(who), from, to },
        Event::Spends { who, was, left } => Stored::Spends { who: key(who), was, left },
        Event::Hit { on, level } => Stored::Hit { on: key(on), level: ladder(level) },
        Event::SpendsPoint(who) => Stored::SpendsPoint(key(who)),
        Event::FollowerBenched { leader, follower } => {
            let (name, member) = name_or_key(follower, keys);
            Stored::FollowerBenched { leader: key(leader), name, member }
        }
        Event::FollowerLost { leader, follower } => {
            let (name, member) = name_or_key(follower, keys);
            Stored::FollowerLost { leader: key(leader), name, member }
        }
        Event::Immune(who) => Stored::Immune(key(who)),
        Event::Resists { who, dice, reading } => Stored::RollsToResist { who: key(who), dice, reading: reading.into() },
        Event::Spared(who) => Stored::TakesSetback(key(who)),
        Event::Unharmed(who) => Stored::Unharmed(key(who)),
        Event::Shaken(who) => Stored::Shaken(key(who)),
        Event::Wounded { who, from, to } => Stored::Wounded { who: key(who), from: from.into(), to: to.into() },
        Event::TakesOver { heir, from } => Stored::TakesOver { who: key(heir), from: key(from) },
        Event::Healing { healer, patient, dice, reading, mended } => Stored::RollsToHeal {
            healer: healer.map(key),
            patient: key(patient),
            dice,
            reading: reading.into(),
            wounds_left: mended.map(Into::into),
        },
        Event::Finishes { who, fallen } => Stored::Finishes { who: key(who), fallen: key(fallen) },
        Event::Augments { who, ability, bonus, reading } => {
            Stored::Augments { who: key(who), ability, bonus, reading: reading.map(Into::into) }
        }
        Event::AugmentsTwiceAlike(who) => Stored::AugmentsTwiceAlike(key(who)),
        Event::QuickRoll(QuickResult::Test { total, grade, rating }) => {
            Stored::Tested { total, grade: grade.map(Into::into), rating }
        }
        Event::QuickRoll(QuickResult::Contest(reading)) => Stored::Contested(reading.into()),
        Event::Damage { on, factor, stances, level } => {
            Stored::Damage { on: key(on), factor, from_stances: stances, wound_level: level }
        }
        Event::FollowerTakes { leader, points } => Stored::FollowerTakes { leader: key(leader), points },
        Event::Eased { who, left } => Stored::PointsComeOff { who: key(who), left },
        Event::Advantage { who, from, to } => Stored::Advantage { who: key(who), from, to },
        Event::Regains { who, from, to } => Stored::Regains { who: key(who), from, to },
        Event::Beaten { who, degree } => Stored::Beaten { who: key(who), degree },
        Event::Helps { who, ally, dice, reading } => {
            Stored::RollsToHelp { who: key(who), ally: key(ally), dice, reading: reading.into() }
        }
        Event::Attempt { who, stage, boons, had, difficulty } => {
            Stored::Attempt { who: key(who), stage, boons, in_hand: had, difficulty }
        }
        Event::Passes { stage } => Stored::Passes { stage },
        Event::Short(by) => Stored::FallsShort { by },
        Event::Harder(by) => Stored::NextIsHarder { by },
        Event::Banes { who, count } => Stored::TakesBanes { who: key(who), count },
        Event::Runs { who, boons, banes, total } => Stored::Runs { who: key(who), boons, banes, total },
        Event::Gap { quarry, gap } => Stored::Gap { quarry: key(quarry), gap },
        Event::Toss { leaders, coins, scores } => {
            Stored::Toss { between: leaders.map(key), heads: coins, half_points: scores }
        }
        Event::LosesCoins { who, points, left } => Stored::LosesCoins { who: key(who), points, left },
        Event::Defeated { who, defeat } => Stored::Defeated { who: key(who), defeat: defeat.into() },
    }
}

/// The `name` and `member` fields that store a struck follower. At most one of the two is filled in.
fn name_or_key(follower: StruckFollower, keys: &Keys) -> (String, Option<Key>) {
    match follower {
        StruckFollower::Unnamed => (String::new(), None),
        StruckFollower::Named(name) => (name, None),
        StruckFollower::Member(member) => (String::new(), Some(keys.key(member))),
    }
}

fn presence(presence: Presence, keys: &Keys) -> stored::Presence {
    match presence {
        Presence::Standing => stored::Presence::Standing,
        Presence::Expected => stored::Presence::Expected,
        Presence::Following(leader) => stored::Presence::Following(keys.key(leader)),
        Presence::Down => stored::Presence::Down,
        Presence::Finished => stored::Presence::Finished,
        Presence::Yielded => stored::Presence::Yielded,
        Presence::Fled => stored::Presence::Fled,
        Presence::Removed => stored::Presence::Removed,
        Presence::Caught => stored::Presence::Caught,
        Presence::Escaped => stored::Presence::Escaped,
        Presence::Outrun => stored::Presence::Outrun,
    }
}

pub fn change(Change { progress, sheets, parts, rules }: &Change, keys: &Keys) -> stored::Change {
    let key = |id| keys.key(id);
    let StageProgress { passed, rolls, boons, owed, short } = progress.stages();
    stored::Change {
        round: progress.round,
        outcome: progress.outcome.map(Into::into),
        ended_by_gm: progress.called,
        play_on: progress.fight().is_some_and(|fight| fight.play_on),
        story_points: progress.story_points(),
        goals: goals::write_goals(&progress.goals()),
        decided_by: progress.fight().and_then(|fight| fight.decided_by).map(|met| goals::write_met(met, keys)),
        waiting: progress.pending().map(|pending| waiting(pending, keys)),
        augment_roll: progress.augment_roll().map(|pending| augment(pending, keys)),
        stage_is_run: progress.shape == ShapeProgress::Race { is_run: true },
        challenge: stored::Challenge {
            runner: progress.runner().map(key),
            stages_passed: passed,
            rolls,
            boons,
            owed,
            short,
        },
        coins: progress.coins().into(),
        cast: parts.iter().map(|(id, part)| status(*id, part, keys)).collect(),
        sheets: sheets.iter().map(|(id, sheet)| (key(*id), (&**sheet).into())).collect(),
        rules: rules.as_deref().map(options),
    }
}

fn waiting(pending: Pending, keys: &Keys) -> stored::Waiting {
    match pending {
        Pending::Choice(win) => stored::Waiting::Choice {
            winner: keys.key(win.winner),
            loser: keys.key(win.loser),
            margin: win.margin(),
            losers_points: win.mitigation.points,
            setback: win.mitigation.spared,
        },
        Pending::Resist(hit) => stored::Waiting::ResistRoll {
            who: keys.key(hit.victim),
            attacker: keys.key(hit.attacker),
            hit: hit.blow.level,
            pierces_immunity: hit.blow.pierces_immunity,
            setback: hit.spared,
        },
        Pending::Heal(roll) => stored::Waiting::HealingRoll {
            healer: roll.healer.map(|healer| keys.key(healer)),
            patient: keys.key(roll.patient),
            rating: roll.rating,
            against: None,
        },
        Pending::Help(roll) => stored::Waiting::HealingRoll {
            healer: Some(keys.key(roll.helper)),
            patient: keys.key(roll.ally),
            rating: roll.rating,
            against: Some(roll.resistance),
        },
    }
}

fn status(id: Id, part: &Part, keys: &Keys) -> stored::Status {
    let now = part.condition();
    let mut status = stored::Status {
        who: keys.key(id),
        side: number(part.side),
        is: presence(part.presence, keys),
        arrives: part.arrives,
        left_in_round: part.left_in,
        target: now.target.map(|target| keys.key(target)),
        wounds: now.ticked().into(),
        acted: now.acted,
        augmenting: now.busy,
        regenerated: now.regenerated,
        awaited: now.is_awaited,
        gave_up_attack: now.gave_up_attack,
        newly_paired: now.is_newly_paired,
        roles: goals::write_roles(now.roles, |ward| Some(keys.key(ward))),
        vital_with: now.vital_group.map(|leader| keys.key(leader)),
        followers: each(part.followers.iter().copied()),
        in_group: part.in_group.into(),
        modifiers: each(&part.modifiers),
        points_spent: part.spent,
        boons: part.boons(),
        ..Default::default()
    };
    match now.own {
        OwnState::None => {}
        OwnState::Stake(stake) => {
            status.bonus = stake.bonus;
            status.risk = if stake.risk == 0 { None } else { Some(ladder(stake.risk)) };
        }
        OwnState::Shaken(rounds) => status.shaken_rounds = rounds,
        OwnState::NearDeath(is_near_death) => status.near_death = is_near_death,
        OwnState::Score(score) => {
            status.follower_points = score.follower_points;
            status.assists = score.assists;
        }
        OwnState::Advantage(advantage) => {
            status.advantage = advantage.points;
            status.starting_advantage = advantage.starting;
        }
    }
    match now.declared {
        None => {}
        Some(Declaration::Raise(by)) => status.raised = by,
        Some(Declaration::Push(by)) => status.pushed = by,
        Some(Declaration::Stance(stance)) => status.stance = stance.into(),
        Some(Declaration::Wager(points)) => status.wager = points,
    }
    status
}

fn augment(augment @ Augment { who, from, asks, lasts }: &Augment, keys: &Keys) -> stored::Augment {
    let (ability, follower) = match from {
        Lender::Ability(AbilityRef(_, ability)) => (ability.clone(), None),
        Lender::Follower(index) => (String::new(), Some(*index)),
    };
    let giver = augment.giver();
    let ally = if giver == *who { None } else { Some(keys.key(giver)) };
    stored::Augment { who: keys.key(*who), ability, ally, follower, asks: *asks, lasts: (*lasts).into() }
}
