//! Format 2. Once a release has written these types they are frozen, as format 1's are.
//!
//! They are meant to be read in an editor: fighters go by their keys, sides and followers are numbered from 1, and
//! whatever is at its default is left out.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::store::format::convert::is_default;
use crate::store::format::notation::{RatingText, RuleOptions};

/// How the steps name one of the cast.
pub type Key = String;
/// Each portrait in a file, as a JPEG in Base64, under the key by which sheets name it.
pub type Portraits = BTreeMap<String, String>;
pub type SideNumber = u16;
/// A ladder word, such as `Great` or `Terrible-1`.
pub type Level = String;

#[derive(Serialize, Deserialize)]
pub enum FileKind {
    Encounter,
    Roster,
    HouseRules,
    RecentFiles,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EncounterFile {
    pub format: u64,
    pub kind: FileKind,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub notes: String,
    #[serde(default)]
    pub rules: RuleOptions,
    pub sides: Option<Vec<String>>,
    pub cast: Vec<Entrant>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub portraits: Portraits,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<Change>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RosterFile {
    pub format: u64,
    pub kind: FileKind,
    pub entries: Vec<Entry>,
    #[serde(default)]
    pub parties: Vec<Party>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub portraits: Portraits,
}

/// House rules, or the paths of recent files.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListFile<T> {
    pub format: u64,
    pub kind: FileKind,
    pub list: Vec<T>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HouseRules {
    pub name: String,
    pub rules: RuleOptions,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entry {
    pub id: u64,
    pub edition: u32,
    pub kind: EntryKind,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub former_names: Vec<String>,
    pub sheet: Sheet,
}

#[derive(Default, Serialize, Deserialize)]
pub enum EntryKind {
    #[default]
    Character,
    Creature,
    Hazard,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Party {
    pub name: String,
    pub members: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entrant {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<Key>,
    #[serde(default = "first_side")]
    pub side: SideNumber,
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrives: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leader: Option<Key>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Key>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modifiers: Vec<Modifier>,
    pub sheet: Sheet,
}

fn first_side() -> SideNumber {
    1
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sheet {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour: Option<[u8; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub portrait: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub description: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sections: Vec<Section>,
    pub abilities: Vec<Ability>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub weapons: Vec<Weapon>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub armour: Vec<Armour>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub followers: Vec<Follower>,
    #[serde(skip_serializing_if = "is_default")]
    pub traits: Traits,
    #[serde(skip_serializing_if = "is_default")]
    pub experience: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub points: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub wounds: Wounds,
    #[serde(skip_serializing_if = "is_default")]
    pub debate_harm: Wounds,
    #[serde(skip_serializing_if = "is_default")]
    pub journey_harm: Wounds,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub banes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub downgraded: Vec<Category>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub notes: String,
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub revealed_by_acting: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub known_as: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub entry: u64,
    pub edition: u32,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ability {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub rating: RatingText,
    #[serde(skip_serializing_if = "is_default")]
    pub section: String,
    /// It follows the nearest ability above that is not so marked.
    #[serde(skip_serializing_if = "is_default")]
    pub under_keyword: bool,
    /// With none marked, the first is in use.
    #[serde(skip_serializing_if = "is_default")]
    pub in_use: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub pinned: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub nature: Nature,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub category: Option<Category>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relevance: Option<Relevance>,
    #[serde(skip_serializing_if = "is_default")]
    pub extra_boxes: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub ticked: u8,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub enum Nature {
    #[default]
    Mundane,
    Trait,
    Magic(String),
}

#[derive(Serialize, Deserialize)]
pub enum Category {
    Physical,
    Mental,
    Social,
}

#[derive(Serialize, Deserialize)]
pub enum Relevance {
    Full,
    Marginal,
    Irrelevant,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Section {
    pub name: String,
    pub holds: SectionKind,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub enum SectionKind {
    #[default]
    Rated,
    Things,
    Flaws,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub edge: Rank,
    pub with: String,
    #[serde(skip_serializing_if = "is_default")]
    pub drawn: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Armour {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub rank: Rank,
    pub worn: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Follower {
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub ability: String,
    #[serde(skip_serializing_if = "is_default")]
    pub rating: RatingText,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_abilities: Vec<Ability>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Traits {
    #[serde(skip_serializing_if = "is_default")]
    pub edge: Rank,
    #[serde(skip_serializing_if = "is_default")]
    pub handicap: Rank,
    #[serde(skip_serializing_if = "is_default")]
    pub armour: Rank,
    #[serde(skip_serializing_if = "is_default")]
    pub regenerates: RatingText,
    #[serde(skip_serializing_if = "is_default")]
    pub partly_immune: RatingText,
    #[serde(skip_serializing_if = "is_default")]
    pub immunity_augments: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub relentless: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub immune: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub right_weapon: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub minion: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub yields_at: Option<Severity>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boxes: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub boxes_name: String,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rank {
    #[serde(skip_serializing_if = "is_default")]
    pub fudge: i16,
    #[serde(skip_serializing_if = "is_default")]
    pub d20: i16,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Severity {
    Light,
    Hurt,
    Severe,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wounds {
    #[serde(skip_serializing_if = "is_default")]
    pub light: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub hurt: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub severe: u8,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub input: Input,
    /// Entered on one line with the step before, and undone with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub same_entry: bool,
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
        /// A key for each point spent.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        points_spent_by: Vec<Key>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        setback_for: Vec<Key>,
        #[serde(default, skip_serializing_if = "is_default")]
        waived: bool,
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
        by: u8,
    },
    Push {
        who: Key,
        by: u8,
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
    QuickRoll {
        with: Vec<(Key, String)>,
        #[serde(default, skip_serializing_if = "is_default")]
        modifiers: [i16; 2],
        #[serde(skip_serializing_if = "Option::is_none")]
        resistance: Option<i16>,
        dice: Vec<i16>,
    },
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
    Bonus(u8),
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
    Becomes(Key, Presence),
    Expires {
        who: Key,
        name: String,
    },
    Exchange {
        between: [Key; 2],
        #[serde(skip_serializing_if = "Option::is_none")]
        only_attacker: Option<Key>,
        dice: [i16; 2],
        ratings: [i32; 2],
        #[serde(skip_serializing_if = "Option::is_none")]
        grades: Option<[Grade; 2]>,
        /// Above 0 if the first wins.
        lead: i16,
        #[serde(skip_serializing_if = "Option::is_none")]
        with_edge_and_armour: Option<Reading>,
        /// Where edge or armour made it other than `lead`.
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
    },
    FollowerLost {
        leader: Key,
        #[serde(default, skip_serializing_if = "is_default")]
        name: String,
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
    },
    Contested(Reading),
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

/// The encounter after a step: all that belongs to the whole, and those of the cast who changed.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Change {
    pub round: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    #[serde(skip_serializing_if = "is_default")]
    pub ended_by_gm: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub play_on: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting: Option<Waiting>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub augment_roll: Option<Augment>,
    #[serde(skip_serializing_if = "is_default")]
    pub stage_is_run: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub challenge: Challenge,
    #[serde(skip_serializing_if = "is_default")]
    pub coins: Coins,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cast: Vec<Status>,
    /// A key that is new here is a newcomer's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sheets: Vec<(Key, Sheet)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<Box<RuleOptions>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Waiting {
    Choice {
        winner: Key,
        loser: Key,
        margin: i16,
        #[serde(default, skip_serializing_if = "is_default")]
        losers_points: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        setback: bool,
    },
    ResistRoll {
        who: Key,
        attacker: Key,
        hit: i16,
        #[serde(default, skip_serializing_if = "is_default")]
        pierces_immunity: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        setback: bool,
    },
    HealingRoll {
        healer: Option<Key>,
        patient: Key,
        rating: i16,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Augment {
    pub who: Key,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ability: String,
    /// Whose ability it is, if not their own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ally: Option<Key>,
    /// In place of an ability.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follower: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub asks: Option<i16>,
    pub lasts: Lasts,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Challenge {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runner: Option<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub stages_passed: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub rolls: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub boons: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub owed: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub short: u16,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Coins {
    pub left: [i16; 2],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub added: Vec<Added>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub defeated: Option<Defeated>,
    #[serde(skip_serializing_if = "is_default")]
    pub coup: Coup,
}

/// What a side's leader, or an ally, has added to the next toss.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Added {
    pub side: SideNumber,
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_ally: bool,
    pub adds: Boost,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Defeated {
    pub side: SideNumber,
    pub defeat: Defeat,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Boost {
    Marginal,
    Full,
    Point,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub enum Coup {
    #[default]
    Untried,
    Trying,
    Tried,
}

/// All that play changes about one of the cast.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Status {
    pub who: Key,
    pub side: SideNumber,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is: Presence,
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrives: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub left_in_round: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wounds: Wounds,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bonus: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub risk: Option<Level>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub raised: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pushed: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shaken_rounds: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub acted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub augmenting: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub regenerated: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub followers: Vec<FollowerStatus>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_group: FollowerStatus,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modifiers: Vec<Modifier>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub points_spent: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub boons: i32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Modifier {
    pub name: String,
    pub amount: i16,
    pub lasts: Lasts,
    #[serde(default)]
    pub since_round: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub augment: bool,
}
