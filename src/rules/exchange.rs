//! What passes between a fight system and the round that it is played in.

use super::fighter::{Fighter, Id, Presence};
use super::moves::{Declaration, Stance};
use crate::dice::Face;

/// How one d20 came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Fumble,
    Failure,
    Success,
    Critical,
}

/// Two dice read against two ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub ratings: [i32; 2],
    /// Each die's grade after bumps. Only d20 systems have grades.
    pub grades: Option<[Grade; 2]>,
    /// The lead is above 0 if the first side wins. Its size is the margin in Fudge, the defeat from 1 (marginal) to 4
    /// (complete) in `chain`, or one more than the degree in QuestWorlds.
    pub lead: i16,
}

impl Reading {
    /// The same reading, with the second fighter first.
    pub fn swapped(self) -> Self {
        let Self { ratings: [first, second], grades, lead } = self;
        Self {
            ratings: [second, first],
            grades: grades.map(|[first, second]| [second, first]),
            lead: lead.saturating_neg(),
        }
    }
}

/// Everything needed to read an exchange: the fighters, their ratings, the dice and the points spent.
#[derive(Clone, Copy, Debug)]
pub struct Clash<'a> {
    pub bout: Bout,
    pub pair: [&'a Fighter; 2],
    pub ratings: [i32; 2],
    pub dice: [Face; 2],
    /// How many hero or fudge points each fighter has spent on the exchange.
    pub points: [u8; 2],
}

impl Clash<'_> {
    /// The two fighters' stances, which count only in a mutual exchange.
    pub fn stances(&self) -> [Stance; 2] {
        self.pair.map(|fighter| if self.bout.is_mutual() { fighter.now.stance() } else { Stance::None })
    }

    /// The victory of whichever fighter has the `lead`, if either does. `by` is given the winner's place in the pair.
    pub fn victory(&self, lead: i16, by: impl FnOnce(usize) -> WonBy) -> Option<Victory> {
        let place = usize::from(lead < 0);
        (lead != 0).then(|| Victory { winner: self.bout.pair[place], by: by(place) })
    }
}

/// Who won an exchange, and by what. Once the dice are read, nothing else about them changes the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Victory {
    pub winner: Id,
    pub by: WonBy,
}

/// How an exchange was won, in the terms of its system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WonBy {
    /// The size of the lead: a margin, or a defeat from 1 to 4.
    Lead(i16),
    /// The blow itself, where the dice and the stances settle it.
    Blow(Blow),
    /// The degree of the win, and whether the winner's die was a big success.
    Degree { degree: i16, is_big: bool },
}

impl WonBy {
    /// How large the win is: its lead, the level of its blow, or its degree.
    pub fn size(self) -> i16 {
        match self {
            Self::Lead(size) | Self::Blow(Blow { level: size, .. }) | Self::Degree { degree: size, .. } => size,
        }
    }
}

/// The result of reading an exchange's dice. All but the victory is only for the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExchangeResult {
    /// The victory, or `None` for a tie.
    pub victory: Option<Victory>,
    pub plain: Reading,
    /// The second reading that an edge or an armour earns in `chain`.
    pub armed: Option<Reading>,
    pub damage: Option<Damage>,
}

impl ExchangeResult {
    pub fn new(plain: Reading, victory: Option<Victory>) -> Self {
        Self { victory, plain, armed: None, damage: None }
    }
}

/// How a win in Fudge's own combat becomes a wound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damage {
    pub on: Id,
    pub factor: i16,
    /// What the stances add to the damage.
    pub stances: i16,
    /// The wound, from 0 for none to 5 for Near Death, before any point is spent to lower it.
    pub level: i16,
}

/// An exchange whose dice have been read, for its system to apply.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub bout: Bout,
    pub victory: Option<Victory>,
    /// What each of the pair has claimed against the harm.
    pub mitigation: [Mitigation; 2],
    /// What the winner has chosen to do with the win, once they have been asked.
    pub choice: Option<Choice>,
}

impl Verdict {
    /// The win, unless the exchange was a tie.
    pub fn win(&self) -> Option<Win> {
        let Victory { winner, by } = self.victory?;
        let place = 1 - self.bout.place_of(winner)?;
        Some(Win { winner, loser: self.bout.pair[place], by, mitigation: self.mitigation[place] })
    }
}

/// What, besides the fighter's own numbers, a rating depends on. The default is a roll made alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Situation<'a> {
    pub who: Id,
    /// The whole cast, indexed by id.
    pub fighters: &'a [Fighter],
    pub opponent: Option<&'a Fighter>,
    pub mutual: bool,
    /// The sum of the present followers' ratings, if the exchange is between hordes.
    pub horde: Option<i32>,
}

impl Situation<'_> {
    /// How many foes press the fighter. Those at range neither press nor are pressed, and the surprised do not press.
    pub fn foes(&self) -> usize {
        if self.fighters.get(self.who.index()).is_none_or(|fighter| fighter.now.roles.at_range) {
            return 0;
        }
        let presses = |one: &&Fighter| {
            one.now.target == Some(self.who) && one.stands() && !one.now.roles.at_range && one.now.roles.can_act()
        };
        self.fighters.iter().filter(presses).count()
    }
}

/// One part of a rating's sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Ability,
    Wounds,
    Followers,
    Horde,
    Riding,
    Raised,
    Pushed,
    Shaken,
    Augments,
    Outnumbered,
    Numbers,
    Shield,
    Stance,
}

/// What a winner can do with a win: build up a bonus or a pool, or spend it on a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Ride,
    Cash,
    Take,
    Strike,
}

impl Choice {
    pub const ALL: [Self; 4] = [Self::Ride, Self::Cash, Self::Take, Self::Strike];

    /// The word that the GM enters to make this choice.
    pub fn word(self) -> &'static str {
        ["ride", "cash", "take", "strike"][self as usize]
    }

    pub fn spends(self) -> bool {
        matches!(self, Self::Cash | Self::Strike)
    }
}

/// The choice that follows a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choices {
    pub build: Choice,
    pub spend: Choice,
    /// The most that building can bring a bonus or a pool to.
    pub ceiling: i16,
    /// The largest bonus or pool that the rules let anyone hold, which may be above the ceiling.
    pub cap: i16,
    /// The margins at which a win begins to have another effect, or `None` if every margin has its own.
    pub thresholds: Option<[i16; 7]>,
}

impl Choices {
    pub fn both(self) -> [Choice; 2] {
        [self.build, self.spend]
    }

    /// The smallest margin that has the same effect as a win by `margin`. The odds need to try only that one.
    pub fn least_alike(&self, margin: i16) -> i16 {
        let Some(thresholds) = self.thresholds else { return margin };
        thresholds.into_iter().filter(|&least| least <= margin).max().unwrap_or(0)
    }
}

/// What a result leaves for the round to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FollowUp {
    Nothing,
    /// The winner must choose what to do with the win.
    Choice(Win),
    /// The victim rolls to resist the hit.
    Resist(Hit),
    /// This fighter goes out with this presence, such as down or yielded.
    Out(Id, Presence),
    /// Both fighters go out, as they can in a tie that harms both.
    BothOut([(Id, Presence); 2]),
}

/// A hit or a defeat on its way to the loser, with edge and armour worked in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blow {
    /// How hard the blow is, in its system's terms: a ladder level, a defeat, a level of wound or a number of points.
    pub level: i16,
    /// Whether the win was so great that no immunity stops the blow.
    pub pierces_immunity: bool,
}

/// Who takes a blow aimed at a leader with followers present.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitTarget {
    BenchesFollower,
    LosesFollower,
    Leader,
}

/// What a blow did to a wound track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    Nothing,
    /// The victim takes the short-lived penalty for a marginal defeat.
    Shaken,
    Wounded,
    Out,
}

/// Who can do harm in an exchange.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Attack {
    #[default]
    Mutual,
    ByFirst,
    BySecond,
    /// The first fighter makes the attack, but either can do harm.
    LedByFirst,
    LedBySecond,
    /// A one-way attack by a first fighter who is at range.
    ShotByFirst,
    ShotBySecond,
}

/// The two fighters in an exchange. The one whose side is listed earlier comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bout {
    pub pair: [Id; 2],
    pub attack: Attack,
}

impl Bout {
    pub fn is_mutual(self) -> bool {
        self.attack == Attack::Mutual
    }

    /// Whether the first (0) or the second (1) is attacking.
    pub fn attacks(self, place: usize) -> bool {
        match self.attack {
            Attack::Mutual => true,
            Attack::ByFirst | Attack::LedByFirst | Attack::ShotByFirst => place == 0,
            Attack::BySecond | Attack::LedBySecond | Attack::ShotBySecond => place == 1,
        }
    }

    pub fn is_one_way(self) -> bool {
        self.is_shot() || matches!(self.attack, Attack::ByFirst | Attack::BySecond)
    }

    pub fn is_shot(self) -> bool {
        matches!(self.attack, Attack::ShotByFirst | Attack::ShotBySecond)
    }

    /// Whether this exchange is the one that a declaration by the fighter at `place` is for.
    pub fn uses_up(self, declared: Declaration, place: usize) -> bool {
        match declared {
            Declaration::Raise(_) | Declaration::Stance(_) => self.is_mutual(),
            Declaration::Push(_) => true,
            Declaration::Wager(_) => self.attacks(place),
        }
    }

    /// The place of the winner or, if nobody won, of whoever the dice alone had ahead.
    pub fn ahead(self, victory: Option<Victory>, plain: Reading) -> usize {
        victory.and_then(|victory| self.place_of(victory.winner)).unwrap_or(usize::from(plain.lead < 0))
    }

    pub fn place_of(self, id: Id) -> Option<usize> {
        self.pair.iter().position(|&one| one == id)
    }
}

/// What one side of an exchange claimed after seeing the dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mitigation {
    pub points: u8,
    /// The wound is swapped for a setback.
    pub spared: bool,
}

/// Everything that changes an exchange's result from what the dice alone would give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overrides {
    pub mitigation: [Mitigation; 2],
    pub waived: bool,
}

/// A won exchange, as its winner and its loser see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Win {
    pub winner: Id,
    pub loser: Id,
    pub by: WonBy,
    /// What the loser has claimed against the harm.
    pub mitigation: Mitigation,
}

impl Win {
    pub fn margin(self) -> i16 {
        self.by.size()
    }

    /// The hit that this win makes with `blow`.
    pub fn hit(self, blow: Blow) -> Hit {
        Hit { attacker: self.winner, victim: self.loser, blow, spared: self.mitigation.spared }
    }

    /// The verdict to apply once the winner has made their choice.
    pub fn with(self, choice: Choice) -> Verdict {
        Verdict {
            bout: Bout { pair: [self.winner, self.loser], attack: Attack::ByFirst },
            victory: Some(Victory { winner: self.winner, by: self.by }),
            mitigation: [Mitigation::default(), self.mitigation],
            choice: Some(choice),
        }
    }
}

/// A blow, with who deals it and who takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hit {
    pub attacker: Id,
    pub victim: Id,
    pub blow: Blow,
    pub spared: bool,
}

/// A roll to assist an ally, or to lend them advantage points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HelpRoll {
    pub helper: Id,
    pub ally: Id,
    pub rating: i16,
    pub resistance: i16,
}

impl HelpRoll {
    pub fn ratings(self) -> [i32; 2] {
        [self.rating.into(), self.resistance.into()]
    }
}

impl Reading {
    /// The degree of the victory, where successes are counted. The narrowest win is degree 0, and so is a tie.
    pub fn degree(self) -> i16 {
        (self.lead.abs() - 1).max(0)
    }
}
