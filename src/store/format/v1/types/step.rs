//! A step's input and events, in format 1.

use serde::{Deserialize, Serialize};

use super::{Change, Entrant, Id, Sheet, Side, Wounds};
use crate::store::format::notation::RuleOptions;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub input: Input,
    #[serde(default)]
    pub events: Vec<Event>,
    pub after: Change,
    /// Whether this step was entered on one line with the step before.
    #[serde(default)]
    pub joined: bool,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub enum Input {
    Dice {
        roll: Roll,
        faces: Vec<i16>,
        #[serde(default)]
        twist: Twist,
    },
    Choose(Id, Spoils),
    Raise(Id, u8),
    Push(Id, u8),
    Augment {
        with: Using,
        asks: Option<i16>,
        lasts: Lasts,
    },
    Use(Using),
    Heal {
        with: Using,
        patient: Id,
    },
    Finish {
        who: Id,
        fallen: Id,
    },
    QuickRoll {
        with: Vec<Using>,
        faces: Vec<i16>,
    },
    Target {
        who: Id,
        foe: Id,
    },
    Join(Vec<Entrant>),
    Regroup {
        who: Vec<Id>,
        sizes: Vec<u16>,
    },
    Promote {
        leader: Id,
        follower: usize,
    },
    Leave(Vec<Id>, Exit),
    Return(Vec<Id>),
    End(Option<Side>),
    PlayOn,
    Modify {
        who: Vec<Id>,
        name: String,
        amount: i16,
        lasts: Lasts,
    },
    Lift(Id, String),
    Setback {
        who: Id,
        name: String,
        amount: i16,
    },
    Set(Id, Ruling),
    Edit(Id, Box<Sheet>),
    Rules(Box<RuleOptions>),
    Effect(Id, String),
    Note(String),
    Shortfall {
        in_banes: bool,
    },
    Lead(Id),
    Bane(Id, String),
    Buy(Id, Option<String>),
    Sell(Id, Option<String>),
    Tick(Using),
    Point(Id),
    Coup,
}

#[derive(Deserialize, Serialize)]
pub enum Roll {
    Exchange(Id, Id),
    Resist(Id),
    Regenerate(Id),
    Heal(Id),
    Augment(Id),
    Stage,
    Toss,
}

/// Everything that changes an exchange's result from what the dice alone would give.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Twist {
    pub mercy: [Mercy; 2],
    pub waived: bool,
}

/// What one fighter claimed to lessen the harm of an exchange.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mercy {
    pub points: u8,
    /// Whether the wound is swapped for a setback.
    pub spared: bool,
}

/// What the winner of an exchange chose: to build up their bonus, or to spend it on a hit.
#[derive(Deserialize, Serialize)]
pub enum Spoils {
    Build,
    Spend,
}

/// A fighter, and the name of the ability that they use.
#[derive(Deserialize, Serialize)]
pub struct Using(pub Id, pub String);

#[derive(Deserialize, Serialize)]
pub enum Lasts {
    Exchange,
    Rounds(i16),
    Fight,
    Pinned,
}

#[derive(Deserialize, Serialize)]
pub enum Exit {
    Yield,
    Flee,
    Remove,
}

#[derive(Deserialize, Serialize)]
pub enum Ruling {
    Wounds(Wounds),
    Down(bool),
    Bonus(u8),
    Risk(i8),
    Points(u8),
    Follower(usize, Post),
    Boons(i16),
    Coins(i16),
}

/// A follower's status. `Benched` holds the last round that the follower sits out.
#[derive(Default, Deserialize, Serialize)]
pub enum Post {
    #[default]
    Present,
    Benched(u32),
    Lost,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub enum Event {
    RoundBegins(u32),
    Ends(Outcome),
    Becomes(Id, Presence),
    Expires {
        who: Id,
        name: String,
    },
    Exchange {
        bout: Bout,
        dice: [i16; 2],
        plain: Reading,
        armed: Option<Reading>,
        lead: i16,
    },
    Waived,
    Holds(Id),
    LosesBonus {
        who: Id,
        was: u8,
    },
    Builds {
        who: Id,
        from: u8,
        to: u8,
    },
    Spends {
        who: Id,
        was: u8,
        left: u8,
    },
    Hit {
        on: Id,
        level: i16,
    },
    SpendsPoint(Id),
    FollowerBenched {
        leader: Id,
        #[serde(default)]
        name: String,
    },
    FollowerLost {
        leader: Id,
        #[serde(default)]
        name: String,
    },
    Immune(Id),
    Resists {
        who: Id,
        dice: [i16; 2],
        reading: Reading,
    },
    Spared(Id),
    Unharmed(Id),
    Shaken(Id),
    Wounded {
        who: Id,
        from: Wounds,
        to: Wounds,
    },
    TakesOver {
        heir: Id,
        from: Id,
    },
    Mending {
        healer: Option<Id>,
        patient: Id,
        dice: [i16; 2],
        reading: Reading,
        mended: Option<Wounds>,
    },
    Finishes {
        who: Id,
        fallen: Id,
    },
    Augments {
        who: Id,
        ability: String,
        bonus: i16,
        reading: Option<Reading>,
    },
    Overreaches(Id),
    Tested {
        total: i32,
        grade: Option<Grade>,
    },
    Contested(Reading),
    Attempt {
        who: Id,
        stage: String,
        boons: i16,
        had: u16,
        difficulty: u16,
    },
    Passes {
        stage: String,
    },
    Short(u16),
    Harder(u16),
    Banes {
        who: Id,
        count: u16,
    },
    Runs {
        who: Id,
        boons: i16,
        banes: u16,
        total: i32,
    },
    Gap {
        quarry: Id,
        gap: i32,
    },
    Toss {
        leaders: [Id; 2],
        coins: [i16; 2],
        scores: [i16; 2],
    },
    LosesCoins {
        who: Id,
        points: i16,
        left: i16,
    },
    Defeated {
        who: Id,
        defeat: Defeat,
    },
}

#[derive(Deserialize, Serialize)]
pub enum Outcome {
    Won(Side),
    Draw,
    Failed,
}

#[derive(Default, Deserialize, Serialize)]
pub enum Presence {
    #[default]
    Standing,
    Expected,
    Following(Id),
    Down,
    Finished,
    Yielded,
    Fled,
    Removed,
    Caught,
    Escaped,
    Outrun,
}

/// The two fighters in an exchange, and which of them can do harm.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Bout {
    pub pair: [Id; 2],
    #[serde(default)]
    pub attack: Attack,
}

#[derive(Default, Deserialize, Serialize)]
pub enum Attack {
    #[default]
    Mutual,
    ByFirst,
    BySecond,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Reading {
    pub ratings: [i32; 2],
    pub grades: Option<[Grade; 2]>,
    pub lead: i16,
}

#[derive(Deserialize, Serialize)]
pub enum Grade {
    Fumble,
    Failure,
    Success,
    Critical,
}

#[derive(Deserialize, Serialize)]
pub enum Defeat {
    Minor,
    Major,
    Complete,
}
