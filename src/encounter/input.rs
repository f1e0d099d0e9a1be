//! What the GM can do in an encounter. Each input that is taken makes one step.

use std::sync::Arc;

use super::entrant::Entrant;
use super::moves::Move;
use super::part::{FollowerStatus, Lasts};
use super::quick_roll::QuickRoll;
use crate::dice::Face;
use crate::rules::Rules;
use crate::rules::exchange::{Attack, Bout, Choice, Overrides};
use crate::rules::fighter::{Id, Roles, Side};
use crate::rules::goals::Goal;
use crate::rules::moves::{Declaration, Help, MoveKind};
use crate::sheet::{Sheet, Wounds};

/// A roll that the encounter can be waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Roll {
    /// An exchange between two fighters. The one whose side is listed earlier comes first.
    Exchange {
        pair: [Id; 2],
        /// Whether this is the second fighter's attack. It tells two exchanges apart when each of the pair makes a
        /// separate attack on the other.
        second_attacks: bool,
    },
    /// This fighter's roll to resist a hit with a partial immunity.
    Resist(Id),
    Regenerate(Id),
    /// A roll to heal, assist or lend. The id is the healer's or the helper's.
    Aid(Id),
    Augment(Id),
    /// A stage of a challenge, a race or a chase.
    Stage,
    /// The toss of a coin contest.
    Toss,
}

impl Bout {
    /// The roll that plays this exchange.
    pub fn roll(self) -> Roll {
        Roll::Exchange {
            pair: self.pair,
            second_attacks: matches!(self.attack, Attack::LedBySecond | Attack::ShotBySecond),
        }
    }
}

/// How someone leaves the encounter without being put down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Yield,
    Flee,
    /// The GM strikes them from the encounter.
    Remove,
}

/// A number that the GM sets outright.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    Wounds(Wounds),
    /// Puts the fighter down.
    Out,
    /// Stands a fallen fighter back up.
    Up,
    /// A riding bonus, a pool or advantage points, whichever the rules use.
    Bonus(i16),
    Risk(i8),
    Points(u8),
    /// The status of one of the sheet's followers, who is given by their index in its list.
    Follower(usize, FollowerStatus),
    Boons(i16),
    Coins(i16),
}

/// A character, and the name of one of their abilities. A name, unlike an index, still means the same ability after the
/// sheet is edited.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AbilityRef(pub Id, pub String);

/// What lends an augment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lender {
    /// One of the fighter's own abilities, or one of an ally's.
    Ability(AbilityRef),
    /// One of the followers on the fighter's sheet, by its place in the list.
    Follower(usize),
}

/// A bonus for `who`, from something other than the ability in use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Augment {
    pub who: Id,
    pub from: Lender,
    /// The bonus that a rolled augment asks for, or `None` if the augment is not rolled.
    pub asks: Option<i16>,
    pub lasts: Lasts,
}

impl Augment {
    /// The fighter who gives the augment. Their wounds weaken it, they roll for it, and it may take their action.
    pub fn giver(&self) -> Id {
        if let Lender::Ability(AbilityRef(giver, _)) = self.from { giver } else { self.who }
    }
}

/// One thing that the GM enters. Unless a variant says otherwise, its first `Id` is the character who acts or is
/// changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// The faces that came up for a roll.
    Dice {
        roll: Roll,
        faces: Vec<Face>,
        overrides: Overrides,
    },
    Choose(Id, Choice),
    Declare(Id, Declaration),
    Augment(Augment),
    /// Makes this the ability that its owner rolls with.
    Use(AbilityRef),
    Heal {
        with: AbilityRef,
        patient: Id,
    },
    Help {
        who: Id,
        ally: Id,
        help: Help,
    },
    Finish {
        who: Id,
        fallen: Id,
    },
    /// A quick roll, and the faces that came up for it.
    QuickRoll(QuickRoll, Vec<Face>),
    /// Gives up this round's attack, with any words for the log.
    Pass(Id, String),
    /// Keeps the round from ending before this fighter has acted, even if their target falls.
    Await(Id),
    Goal(Side, Goal),
    /// Gives these roles to a fighter, and to the group that they lead.
    Roles(Id, Roles),

    Target {
        who: Id,
        foe: Id,
    },
    /// Adds entrants to the cast. An entrant's `leader` is an index into this list, not into the cast.
    Join(Vec<Entrant>),
    /// Deals these fighters into groups of these sizes.
    Regroup {
        who: Vec<Id>,
        sizes: Vec<u16>,
    },
    /// Turns the follower at this index on the leader's sheet into a fighter.
    Promote {
        leader: Id,
        follower: usize,
    },
    ChangeSides {
        who: Vec<Id>,
        side: Side,
    },
    Leave(Vec<Id>, Exit),
    /// Brings back characters who have left, or brings in those who are yet to arrive.
    Return(Vec<Id>),
    /// Ends the encounter, with this side as its winner or else as a draw.
    End(Option<Side>),
    /// Goes on with an encounter that has ended.
    PlayOn,

    Modify {
        who: Vec<Id>,
        name: String,
        amount: i16,
        lasts: Lasts,
    },
    /// Removes a modifier or an augment, by name.
    Lift(Id, String),
    /// Gives a named setback, which is a modifier that lasts for the fight.
    Setback {
        who: Id,
        name: String,
        amount: i16,
    },
    Set(Id, Ruling),
    Edit(Id, Arc<Sheet>),
    Rules(Arc<Rules>),
    /// Writes a lasting effect on a character's sheet.
    Effect(Id, String),
    Note(String),

    /// Pays for a challenge's missing boons, either in banes or in Difficulty added to the next stage.
    Shortfall {
        in_banes: bool,
    },
    /// Makes this character the runner of a challenge.
    Lead(Id),
    /// Gives a runner a bane with this name.
    Bane(Id, String),
    /// Spends a boon to remove the named bane or, with no name, the latest bane.
    Buy(Id, Option<String>),
    /// Gives a runner a boon in return for a bane, which may be named.
    Sell(Id, Option<String>),
    /// Uses up an ability to add to the next toss of a coin contest.
    Tick(AbilityRef),
    /// A hero point in a coin contest, spent before the toss.
    Point(Id),
    /// Begins a coup de grace in a coin contest.
    Coup,
}

impl Input {
    pub fn dice(roll: Roll, faces: Vec<Face>) -> Self {
        Self::Dice { roll, faces, overrides: Overrides::default() }
    }

    /// Whether this input answers what is waiting, as dice and choices do.
    pub fn is_answer(&self) -> bool {
        matches!(self, Self::Dice { .. } | Self::Choose(..) | Self::Shortfall { .. })
    }

    /// Whether this input gives `answer` to a waiting choice.
    pub fn gives(&self, answer: Move) -> bool {
        match *self {
            Self::Choose(_, choice) => answer == Move::Choice(choice),
            Self::Shortfall { in_banes } => answer == Move::Shortfall { in_banes },
            _ => false,
        }
    }

    /// The kind of move that the rules must have for this input, or `None` if any rules allow it.
    pub fn kind(&self) -> Option<MoveKind> {
        Some(match self {
            Self::Declare(_, declaration) => declaration.kind(),
            Self::Help { help, .. } => help.kind(),
            Self::Augment(_) => MoveKind::Augment,
            Self::Heal { .. } => MoveKind::Heal,
            Self::Finish { .. } => MoveKind::Finish,
            Self::QuickRoll(..) => MoveKind::QuickRoll,
            Self::Target { .. } => MoveKind::Target,
            Self::ChangeSides { .. } => MoveKind::ChangeSides,
            Self::Modify { .. } | Self::Setback { .. } => MoveKind::Modify,
            Self::Pass(..) | Self::Await(_) => MoveKind::Pass,
            Self::Goal(..) | Self::Roles(..) => MoveKind::SetGoal,
            Self::Lead(_) => MoveKind::Lead,
            Self::Bane(..) | Self::Buy(..) | Self::Sell(..) => MoveKind::Bane,
            Self::Tick(_) => MoveKind::Tick,
            Self::Point(_) => MoveKind::SpendPoint,
            Self::Coup => MoveKind::Coup,
            _ => return None,
        })
    }

    /// How many characters this input adds to the cast.
    pub fn newcomers(&self) -> usize {
        match self {
            Self::Join(entrants) => entrants.len(),
            Self::Promote { .. } => 1,
            _ => 0,
        }
    }

    /// Everyone whom this input names.
    pub fn names(&self) -> Vec<Id> {
        match self {
            Self::Dice { roll: Roll::Exchange { pair: [a, b], .. }, .. }
            | Self::Heal { with: AbilityRef(a, _), patient: b }
            | Self::Help { who: a, ally: b, .. }
            | Self::Finish { who: a, fallen: b }
            | Self::Target { who: a, foe: b } => vec![*a, *b],
            Self::Dice {
                roll: Roll::Resist(who) | Roll::Regenerate(who) | Roll::Aid(who) | Roll::Augment(who),
                ..
            }
            | Self::Choose(who, _)
            | Self::Declare(who, ..)
            | Self::Use(AbilityRef(who, _))
            | Self::Promote { leader: who, .. }
            | Self::Pass(who, _)
            | Self::Await(who)
            | Self::Lift(who, _)
            | Self::Setback { who, .. }
            | Self::Set(who, _)
            | Self::Edit(who, _)
            | Self::Effect(who, _)
            | Self::Lead(who)
            | Self::Bane(who, _)
            | Self::Buy(who, _)
            | Self::Sell(who, _)
            | Self::Tick(AbilityRef(who, _))
            | Self::Point(who) => vec![*who],
            Self::Roles(who, roles) => [*who].into_iter().chain(roles.guards).collect(),
            Self::Augment(augment) => vec![augment.who, augment.giver()],
            Self::Regroup { who, .. }
            | Self::ChangeSides { who, .. }
            | Self::Leave(who, _)
            | Self::Return(who)
            | Self::Modify { who, .. } => who.clone(),
            Self::QuickRoll(roll, _) => roll.everyone().map(|roller| roller.who).collect(),
            Self::Dice { roll: Roll::Stage | Roll::Toss, .. }
            | Self::Join(_)
            | Self::End(_)
            | Self::PlayOn
            | Self::Goal(..)
            | Self::Rules(_)
            | Self::Note(_)
            | Self::Shortfall { .. }
            | Self::Coup => Vec::new(),
        }
    }
}
