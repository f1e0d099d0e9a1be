//! The stored form of a step: its input, and the events that came of it. Most variants have a counterpart of the same
//! name in [`crate::encounter`], and `read.rs` shows how the others correspond.

use serde::{Deserialize, Serialize};

use super::{Against, Augment, Change, Entrant, Goal, GoalMet, Key, Level, Roles, Roller, Sheet, SideNumber, Wounds};
use crate::store::format::convert::is_default;
use crate::store::format::notation::RuleOptions;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub input: Input,
    /// Whether this step was entered on one line with the step before, and so is undone with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub same_entry: bool,
    /// When the step was played, in seconds since the start of 1970 (UTC).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<i64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Event>,
    pub after: Change,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Input {
    Exchange {
        between: [Key; 2],
        dice: Vec<i16>,
        /// The key of whoever spent a point, once for each point spent.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        points_spent_by: Vec<Key>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        setback_for: Vec<Key>,
        #[serde(default, skip_serializing_if = "is_default")]
        waived: bool,
        /// Whether this is the second fighter's attack, under rules where each of the two has an attack of their own.
        #[serde(default, skip_serializing_if = "is_default")]
        second_attacks: bool,
    },
    ResistRoll {
        who: Key,
        dice: Vec<i16>,
    },
    RegenerationRoll {
        who: Key,
        dice: Vec<i16>,
    },
    HealingRoll {
        who: Key,
        dice: Vec<i16>,
    },
    AugmentRoll {
        who: Key,
        dice: Vec<i16>,
    },
    Stage {
        boons: Vec<i16>,
    },
    Toss {
        heads: Vec<i16>,
    },
    Ride(Key),
    Cash(Key),
    Take(Key),
    Strike(Key),
    Raise {
        who: Key,
        by: u16,
    },
    Push {
        who: Key,
        by: u16,
    },
    Stance {
        who: Key,
        is: Stance,
    },
    Wager {
        who: Key,
        points: u16,
    },
    Assist {
        who: Key,
        ally: Key,
    },
    Lend {
        who: Key,
        ally: Key,
        points: i16,
    },
    Augment(Augment),
    Use {
        who: Key,
        ability: String,
    },
    Heal {
        who: Key,
        ability: String,
        patient: Key,
    },
    Finish {
        who: Key,
        fallen: Key,
    },
    /// A quick roll by one or more rollers.
    Roll {
        by: Vec<Roller>,
        against: Against<Roller>,
        dice: Vec<i16>,
        #[serde(default, skip_serializing_if = "is_default")]
        as_action: bool,
    },
    /// Formats 1 and 2 only: a quick roll by one roller, or by two against each other.
    QuickRoll {
        with: Vec<(Key, String)>,
        #[serde(default, skip_serializing_if = "is_default")]
        modifiers: [i16; 2],
        #[serde(skip_serializing_if = "Option::is_none")]
        resistance: Option<i16>,
        dice: Vec<i16>,
    },
    Pass {
        who: Key,
        #[serde(default, skip_serializing_if = "is_default")]
        words: String,
    },
    Await(Key),
    Goal(Goal),
    Roles(Key, Roles),
    Target {
        who: Key,
        foe: Key,
    },
    Add(Vec<Entrant>),
    Regroup {
        who: Vec<Key>,
        sizes: Vec<u16>,
    },
    Promote {
        leader: Key,
        follower: usize,
    },
    ChangeSides {
        who: Vec<Key>,
        side: SideNumber,
    },
    Yield(Vec<Key>),
    Flee(Vec<Key>),
    Remove(Vec<Key>),
    Return(Vec<Key>),
    End {
        winning_side: Option<SideNumber>,
    },
    PlayOn,
    Modifier {
        on: Vec<Key>,
        name: String,
        amount: i16,
        lasts: Lasts,
    },
    Lift {
        who: Key,
        name: String,
    },
    Setback {
        who: Key,
        name: String,
        amount: i16,
    },
    Set(Key, Ruling),
    Edit(Key, Box<Sheet>),
    Rules(Box<RuleOptions>),
    Effect(Key, String),
    Note(String),
    CarryShortfall,
    TakeBanes,
    Lead(Key),
    Bane {
        who: Key,
        name: String,
    },
    BuyOff {
        who: Key,
        #[serde(skip_serializing_if = "Option::is_none")]
        bane: Option<String>,
    },
    Sell {
        who: Key,
        #[serde(skip_serializing_if = "Option::is_none")]
        bane: Option<String>,
    },
    Tick {
        who: Key,
        ability: String,
    },
    Point(Key),
    Coup,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Stance {
    #[default]
    None,
    Attack,
    Defence,
}

#[derive(Serialize, Deserialize)]
pub enum Lasts {
    Exchange,
    Rounds(i16),
    Fight,
    Pinned,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Ruling {
    Wounds(Wounds),
    Out,
    Up,
    Bonus(i16),
    Risk(Level),
    Points(u8),
    Follower { number: usize, status: FollowerStatus },
    Boons(i16),
    Coins(i16),
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum FollowerStatus {
    #[default]
    Present,
    Benched {
        through_round: u32,
    },
    Lost,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Event {
    RoundBegins(u32),
    Ends(Outcome),
    GoalMet(GoalMet),
    Closes {
        who: Key,
        shooter: Key,
    },
    Becomes(Key, Presence),
    Expires {
        who: Key,
        name: String,
    },
    Exchange {
        between: [Key; 2],
        /// The attacker, if the other fighter can do no harm in this exchange.
        #[serde(skip_serializing_if = "Option::is_none")]
        only_attacker: Option<Key>,
        /// Whose attack it is, where the defender can do harm too.
        #[serde(skip_serializing_if = "Option::is_none")]
        attacker: Option<Key>,
        /// Whether the only attacker is at range.
        #[serde(default, skip_serializing_if = "is_default")]
        shot: bool,
        dice: [i16; 2],
        ratings: [i32; 2],
        #[serde(skip_serializing_if = "Option::is_none")]
        grades: Option<[Grade; 2]>,
        /// The lead is above 0 if the first fighter wins.
        lead: i16,
        /// The dice read again with edge and armour counted, where the rules do that.
        #[serde(skip_serializing_if = "Option::is_none")]
        with_edge_and_armour: Option<Reading>,
        /// The victory as `victory.rs` encodes it, if that number differs from `lead`.
        #[serde(skip_serializing_if = "Option::is_none")]
        final_lead: Option<i16>,
    },
    Waived,
    Holds(Key),
    LosesBonus {
        who: Key,
        was: u8,
    },
    Gains {
        who: Key,
        from: u8,
        to: u8,
    },
    Spends {
        who: Key,
        was: u8,
        left: u8,
    },
    Hit {
        on: Key,
        level: Level,
    },
    SpendsPoint(Key),
    FollowerBenched {
        leader: Key,
        #[serde(default, skip_serializing_if = "is_default")]
        name: String,
        /// The follower, if they are a member of the leader's group.
        #[serde(skip_serializing_if = "Option::is_none")]
        member: Option<Key>,
    },
    FollowerLost {
        leader: Key,
        #[serde(default, skip_serializing_if = "is_default")]
        name: String,
        /// The follower, if they are a member of the leader's group.
        #[serde(skip_serializing_if = "Option::is_none")]
        member: Option<Key>,
    },
    Immune(Key),
    RollsToResist {
        who: Key,
        dice: [i16; 2],
        reading: Reading,
    },
    TakesSetback(Key),
    Unharmed(Key),
    Shaken(Key),
    Wounded {
        who: Key,
        #[serde(default, skip_serializing_if = "is_default")]
        from: Wounds,
        to: Wounds,
    },
    TakesOver {
        who: Key,
        from: Key,
    },
    RollsToHeal {
        #[serde(skip_serializing_if = "Option::is_none")]
        healer: Option<Key>,
        patient: Key,
        dice: [i16; 2],
        reading: Reading,
        #[serde(skip_serializing_if = "Option::is_none")]
        wounds_left: Option<Wounds>,
    },
    Finishes {
        who: Key,
        fallen: Key,
    },
    Augments {
        who: Key,
        ability: String,
        bonus: i16,
        #[serde(skip_serializing_if = "Option::is_none")]
        reading: Option<Reading>,
    },
    AugmentsTwiceAlike(Key),
    Tested {
        total: i32,
        #[serde(skip_serializing_if = "Option::is_none")]
        grade: Option<Grade>,
        #[serde(skip_serializing_if = "Option::is_none")]
        rating: Option<i32>,
    },
    Contested(Reading),
    Damage {
        on: Key,
        factor: i16,
        from_stances: i16,
        wound_level: i16,
    },
    FollowerTakes {
        leader: Key,
        points: u8,
    },
    PointsComeOff {
        who: Key,
        left: u8,
    },
    Advantage {
        who: Key,
        from: i16,
        to: i16,
    },
    Regains {
        who: Key,
        from: i16,
        to: i16,
    },
    Beaten {
        who: Key,
        degree: u8,
    },
    RollsToHelp {
        who: Key,
        ally: Key,
        dice: [i16; 2],
        reading: Reading,
    },
    Attempt {
        who: Key,
        stage: String,
        boons: i16,
        in_hand: u16,
        difficulty: u16,
    },
    Passes {
        stage: String,
    },
    FallsShort {
        by: u16,
    },
    NextIsHarder {
        by: u16,
    },
    TakesBanes {
        who: Key,
        count: u16,
    },
    Runs {
        who: Key,
        boons: i16,
        banes: u16,
        total: i32,
    },
    Gap {
        quarry: Key,
        gap: i32,
    },
    Toss {
        between: [Key; 2],
        heads: [i16; 2],
        half_points: [i16; 2],
    },
    LosesCoins {
        who: Key,
        points: i16,
        left: i16,
    },
    Defeated {
        who: Key,
        defeat: Defeat,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Outcome {
    Won { side: SideNumber },
    Draw,
    Failed,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub enum Presence {
    #[default]
    Standing,
    Expected,
    Following(Key),
    Down,
    Finished,
    Yielded,
    Fled,
    Removed,
    Caught,
    Escaped,
    Outrun,
}

/// Two dice read against two ratings. The lead is above 0 if the first roller wins.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reading {
    pub ratings: [i32; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grades: Option<[Grade; 2]>,
    pub lead: i16,
}

#[derive(Serialize, Deserialize)]
pub enum Grade {
    Fumble,
    Failure,
    Success,
    Critical,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Defeat {
    Minor,
    Major,
    Complete,
}
