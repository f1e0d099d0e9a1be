//! The values that pass between a fight system and the round that it is played in.
//!
//! An exchange goes through them in this order. A [`Bout`] says who is in it, and a [`Clash`] adds their ratings and
//! dice. The system reads the clash into an [`ExchangeResult`], and then applies a [`Verdict`] made from that. A win
//! may deal a [`Hit`]. Whatever is left for the round to do is returned as a [`FollowUp`].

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
    /// Each die's grade, after any improvement by masteries and points. Only d20 systems have grades.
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

    /// The victory of the fighter whom `lead` favours, or `None` if it is 0. `by` is called with the winner's place in
    /// the pair, and says how they won.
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
    /// The blow that the winner deals, in systems where the dice and the stances are enough to decide it.
    Blow(Blow),
    /// The degree of a win in QuestWorlds, and whether the winner's die was a big success (exactly on its target).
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

/// The result of reading an exchange's dice. Only `victory` affects the fight. The other fields are for the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExchangeResult {
    /// The victory, or `None` for a tie.
    pub victory: Option<Victory>,
    /// The dice as read against the two ratings, without edge or armour.
    pub plain: Reading,
    /// In `chain`, the same dice as read again with the winner's edge or the loser's armour counted.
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
    /// The fighter who takes the damage.
    pub on: Id,
    /// The winner's offensive damage factor, less the loser's defensive one.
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
    /// What each fighter has done to soften the result, in the order of the bout's pair.
    pub mitigation: [Mitigation; 2],
    /// What the winner has chosen to do with the win, once they have been asked.
    pub choice: Option<Choice>,
}

impl Verdict {
    /// The win, unless the exchange was a tie.
    pub fn win(&self) -> Option<Win> {
        let Victory { winner, by } = self.victory?;
        let loser_place = 1 - self.bout.place_of(winner)?;
        Some(Win { winner, loser: self.bout.pair[loser_place], by, mitigation: self.mitigation[loser_place] })
    }
}

/// The circumstances that a rating depends on, besides the fighter's own numbers. The default is a roll made alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Situation<'a> {
    pub who: Id,
    /// The whole cast, indexed by id.
    pub fighters: &'a [Fighter],
    pub opponent: Option<&'a Fighter>,
    /// Whether both fighters are attacking in this exchange.
    pub mutual: bool,
    /// The sum of the present followers' ratings, if the exchange is between hordes.
    pub horde: Option<i32>,
}

impl Situation<'_> {
    /// How many foes are attacking the fighter at close quarters. Foes who are at range, surprised or helpless do not
    /// count, and a fighter who is at range has none.
    pub fn foes(&self) -> usize {
        if self.fighters.get(self.who.index()).is_none_or(|fighter| fighter.now.roles.at_range) {
            return 0;
        }
        let is_close_attacker = |other: &&Fighter| {
            other.now.target == Some(self.who)
                && other.stands()
                && !other.now.roles.at_range
                && other.now.roles.can_act()
        };
        self.fighters.iter().filter(is_close_attacker).count()
    }
}

/// One part of a rating's sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Ability,
    Wounds,
    Followers,
    /// The sum of the followers' ratings, in an exchange between hordes.
    Horde,
    /// The bonus built up by letting earlier wins ride.
    Riding,
    /// The penalty for raising the risk.
    Raised,
    /// The bonus bought with points from the fighter's pool.
    Pushed,
    Shaken,
    Augments,
    /// In Fudge's own combat, the penalty for each foe beyond the first.
    Outnumbered,
    /// In a scored sequence, the bonus or penalty for having more or fewer fighters in the pairing.
    Numbers,
    /// The penalty for the opponent's shield.
    Shield,
    Stance,
}

/// What a winner can do with a win: build up a bonus or a pool, or spend it on a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Keeps the win as a bonus to later rolls.
    Ride,
    /// Spends the riding bonus on a hit.
    Cash,
    /// Adds the margin to the winner's pool.
    Take,
    /// Takes the margin from the loser's pool, and hits the loser if the pool is too small.
    Strike,
}

impl Choice {
    pub const ALL: [Self; 4] = [Self::Ride, Self::Cash, Self::Take, Self::Strike];

    /// The word that the GM enters to make this choice.
    pub fn word(self) -> &'static str {
        ["ride", "cash", "take", "strike"][self as usize]
    }

    /// Whether the choice uses the win against the loser, instead of building up a bonus or a pool.
    pub fn spends(self) -> bool {
        matches!(self, Self::Cash | Self::Strike)
    }
}

/// The choice that follows a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choices {
    pub build: Choice,
    pub spend: Choice,
    /// The largest bonus or pool that a fighter can reach by choosing to build.
    pub ceiling: i16,
    /// The largest bonus or pool that the rules let anyone hold, which may be above the ceiling.
    pub cap: i16,
    /// The margins at which the effect of a win changes, or `None` if every margin has a different effect.
    pub thresholds: Option<[i16; 7]>,
}

impl Choices {
    pub fn both(self) -> [Choice; 2] {
        [self.build, self.spend]
    }

    /// The smallest margin that has the same effect as a win by `margin`. The odds try only these smallest margins.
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

/// What happens to a blow that is aimed at a leader whose followers are present.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitTarget {
    /// A follower takes the blow, and is away until the end of the next round.
    BenchesFollower,
    /// A follower takes the blow, and is gone for good.
    LosesFollower,
    /// The blow gets past the followers.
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

/// Who attacks in an exchange, and who can do harm. "First" and "second" are places in the [`Bout`]'s pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Attack {
    /// Both fighters attack.
    #[default]
    Mutual,
    /// The first fighter makes a one-way attack: the second gains nothing by winning.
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

    /// Whether the fighter at `place`, which is 0 or 1, is attacking.
    pub fn attacks(self, place: usize) -> bool {
        match self.attack {
            Attack::Mutual => true,
            Attack::ByFirst | Attack::LedByFirst | Attack::ShotByFirst => place == 0,
            Attack::BySecond | Attack::LedBySecond | Attack::ShotBySecond => place == 1,
        }
    }

    /// Whether only the attacker can do harm.
    pub fn is_one_way(self) -> bool {
        self.is_shot() || matches!(self.attack, Attack::ByFirst | Attack::BySecond)
    }

    pub fn is_shot(self) -> bool {
        matches!(self.attack, Attack::ShotByFirst | Attack::ShotBySecond)
    }

    /// Whether this exchange uses up a declaration that the fighter at `place` has made.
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
        self.pair.iter().position(|&member| member == id)
    }
}

/// What one fighter did, after seeing the dice, to soften the result of an exchange.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mitigation {
    /// How many hero, fudge or story points the fighter spent.
    pub points: u8,
    /// Whether the fighter takes a setback, such as a dropped sword, in place of the wound.
    pub spared: bool,
}

/// Everything that changes an exchange's result from what the dice alone would give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overrides {
    pub mitigation: [Mitigation; 2],
    /// Whether the GM has ruled that the exchange has no result.
    pub waived: bool,
}

/// A won exchange, as its winner and its loser see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Win {
    pub winner: Id,
    pub loser: Id,
    pub by: WonBy,
    /// What the loser has done to soften the result.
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
    /// Whether the victim takes a setback in place of the harm.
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
