//! Format 1, as Riposte 0.1 wrote it. Frozen: these names and shapes are in users' files, and never change.
//!
//! Fighters and sides are their places in `cast` and `sides`, from 0. Only the test that counts the variants in the
//! fixtures serialises these.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::store::format::notation::{RatingText, RuleOptions};

pub type Id = u16;
pub type Side = u8;
/// Light, hurt and severe.
pub type Wounds = [u8; 3];

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct EncounterFile {
    #[serde(rename = "format")]
    pub _format: u64,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub notes: String,
    #[serde(default)]
    pub rules: RuleOptions,
    pub sides: Option<Vec<String>>,
    pub cast: Vec<Entrant>,
    pub opening: Option<Change>,
    #[serde(default)]
    pub steps: Vec<Step>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct RosterFile {
    #[serde(rename = "format")]
    pub _format: u64,
    pub entries: Vec<Entry>,
    #[serde(default)]
    pub parties: Vec<Party>,
}

/// House rules, or the paths of recent files.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct ListFile<T> {
    #[serde(rename = "format")]
    pub _format: u64,
    pub list: Vec<T>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct HouseRules {
    pub name: String,
    pub rules: RuleOptions,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entry {
    pub id: u64,
    pub edition: u32,
    pub kind: Kind,
    pub tags: Vec<String>,
    pub formerly: Vec<String>,
    pub sheet: Sheet,
}

#[derive(Default, Deserialize, Serialize)]
pub enum Kind {
    #[default]
    Character,
    Creature,
    Hazard,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Party {
    pub name: String,
    pub members: Vec<u64>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Entrant {
    #[serde(default)]
    pub side: Side,
    #[serde(default)]
    pub arrives: u16,
    pub leader: Option<Id>,
    pub target: Option<Id>,
    pub sheet: Sheet,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sheet {
    pub name: String,
    pub colour: Option<[u8; 3]>,
    pub abilities: Vec<Ability>,
    pub in_use: usize,
    pub followers: Vec<Follower>,
    pub traits: Traits,
    pub points: u8,
    pub wounds: Wounds,
    pub banes: Vec<String>,
    pub downgraded: Vec<Category>,
    pub effects: Vec<String>,
    pub notes: String,
    pub hidden: bool,
    pub origin: Option<Origin>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub entry: u64,
    pub edition: u32,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ability {
    pub name: String,
    pub rating: RatingText,
    pub pinned: bool,
    pub nature: Nature,
    pub category: Option<Category>,
    pub relevance: Option<Relevance>,
    pub extra_boxes: u8,
    pub ticked: u8,
}

#[derive(Default, Deserialize, Serialize)]
pub enum Nature {
    #[default]
    Mundane,
    Trait,
    Magic(String),
}

#[derive(Deserialize, Serialize)]
pub enum Category {
    Physical,
    Mental,
    Social,
}

#[derive(Deserialize, Serialize)]
pub enum Relevance {
    Full,
    Marginal,
    Irrelevant,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Follower {
    pub name: String,
    pub rating: RatingText,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Traits {
    pub edge: Rank,
    pub armour: Rank,
    pub regenerates: RatingText,
    pub partly_immune: RatingText,
    pub immunity_augments: bool,
    pub relentless: bool,
    pub immune: bool,
    pub right_weapon: bool,
    pub minion: bool,
    pub yields_at: Option<Severity>,
    pub boxes: Option<u8>,
    pub boxes_name: String,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rank {
    pub fudge: i16,
    pub d20: i16,
}

#[derive(Deserialize, Serialize)]
pub enum Severity {
    Light,
    Hurt,
    Severe,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub input: Input,
    #[serde(default)]
    pub events: Vec<Event>,
    pub after: Change,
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

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Twist {
    pub mercy: [Mercy; 2],
    pub waived: bool,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mercy {
    pub points: u8,
    pub spared: bool,
}

#[derive(Deserialize, Serialize)]
pub enum Spoils {
    Build,
    Spend,
}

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

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Change {
    pub clock: Clock,
    pub sheets: BTreeMap<Id, Box<Sheet>>,
    pub parts: BTreeMap<Id, Box<Part>>,
    pub rules: Option<Box<RuleOptions>>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Clock {
    pub round: u32,
    pub outcome: Option<Outcome>,
    pub called: bool,
    pub play_on: bool,
    pub pending: Option<Pending>,
    pub augmenting: Option<Augmenting>,
    pub run: bool,
    pub runner: Option<Id>,
    pub progress: Progress,
    pub wager: Wager,
}

#[derive(Deserialize, Serialize)]
pub enum Pending {
    Choice(Win),
    Resist(Strike),
    Heal(Mending),
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Win {
    pub winner: Id,
    pub loser: Id,
    pub margin: i16,
    #[serde(default)]
    pub mercy: Mercy,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Strike {
    pub attacker: Id,
    pub victim: Id,
    pub blow: Blow,
    #[serde(default)]
    pub spared: bool,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Blow {
    pub level: i16,
    #[serde(default)]
    pub telling: bool,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Mending {
    pub healer: Option<Id>,
    pub patient: Id,
    pub rating: i16,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Augmenting {
    pub with: Using,
    pub asks: i16,
    pub lasts: Lasts,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    pub passed: u16,
    pub rolls: u16,
    pub boons: u16,
    pub owed: u16,
    pub short: u16,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wager {
    pub coins: [i16; 2],
    pub boosts: [[Option<Boost>; 2]; 2],
    pub defeat: Option<(Side, Defeat)>,
    pub coup: Coup,
}

#[derive(Deserialize, Serialize)]
pub enum Boost {
    Marginal,
    Full,
    Point,
}

#[derive(Default, Deserialize, Serialize)]
pub enum Coup {
    #[default]
    Untried,
    Trying,
    Tried,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Part {
    pub side: Side,
    pub arrives: u16,
    pub now: Condition,
    pub left_in: u32,
    pub followers: Vec<Post>,
    pub post: Post,
    pub modifiers: Vec<Modifier>,
    pub spent: u8,
    pub boons: i32,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Condition {
    pub presence: Presence,
    pub target: Option<Id>,
    pub wounds: Wounds,
    pub bonus: u8,
    pub risk: i8,
    pub raised: u8,
    pub pushed: u8,
    pub shaken: u8,
    pub acted: bool,
    pub busy: bool,
    pub regenerated: bool,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Modifier {
    pub name: String,
    pub amount: i16,
    pub lasts: Lasts,
    pub since: u32,
    #[serde(default)]
    pub augment: bool,
}
