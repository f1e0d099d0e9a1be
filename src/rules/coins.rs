//! Coin contests. Each side's leader tosses a coin, and may add to it by ticking (using up) an ability or spending a
//! hero point. The side with the lower score loses coins, and is defeated when it has none. After a Major Defeat the
//! victor may try a coup de grace, which is one more toss that can make the defeat Complete, or rebound on the victor.

pub use super::event::Defeat;
use super::event::Outcome;
use super::fighter::Id;
use super::fighter::Side;
use super::options::HasOptions;
use super::options::Provenance::{Ours, Source};
use super::options::{RuleOption, TextValue, Value, ValueKind, pick, rising};
use crate::dice::Face;
use crate::refusal::Result;
use crate::sheet::{Ability, Category, Relevance, SectionKind, Sheet};

/// What a side adds to its toss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Boost {
    /// An ability that is only marginally relevant to the contest.
    Marginal,
    /// An ability that is fully relevant to the contest.
    Full,
    /// A hero point.
    Point,
}

impl Boost {
    /// Every boost, from the least valuable to the most.
    pub const ALL: [Self; 3] = [Self::Marginal, Self::Full, Self::Point];

    /// The boost that a side gets for ticking an ability of this relevance.
    pub fn of(relevance: Relevance) -> Option<Self> {
        match relevance {
            Relevance::Full => Some(Self::Full),
            Relevance::Marginal => Some(Self::Marginal),
            Relevance::Irrelevant => None,
        }
    }
}

impl TextValue for Category {
    fn write(&self) -> String {
        self.name().into()
    }

    fn read(&mut self, text: &str) -> Result<()> {
        pick(text, &Self::NAMES, &Self::ALL).map(|picked| *self = picked)
    }
}

/// The options of the `coins` preset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coins {
    /// The category of ability that is relevant to the contest, and that a defeat harms.
    pub category: Category,
    /// The coins that a side starts with: usually, and when its leader opens with a fully relevant ability.
    pub starting_coins: [i16; 2],
    /// The score, in half points, for heads and then for each [`Boost`].
    pub scores: [i16; 4],
    /// How far below 0 a side's coins must fall for a Major Defeat, and for a Complete Defeat.
    pub defeats: [i16; 2],
}

impl Coins {
    pub const USUAL: Self =
        Self { category: Category::Physical, starting_coins: [1, 2], scores: [2, 1, 2, 2], defeats: [1, 2] };

    /// An ability's relevance before any downgrade: as the GM set it or, failing that, as its category suggests.
    /// Possessions and flaws are irrelevant until the GM says otherwise.
    pub fn called(&self, sheet: &Sheet, ability: &Ability) -> Relevance {
        let suits = sheet.kind_of(ability) == SectionKind::Rated
            && ability.category.is_none_or(|category| category == self.category);
        ability.relevance.unwrap_or(if suits { Relevance::Full } else { Relevance::Irrelevant })
    }

    /// An ability's relevance, which is one step lower if a Major Defeat has downgraded its category.
    pub fn relevance(&self, sheet: &Sheet, ability: &Ability) -> Relevance {
        let is_downgraded = sheet.downgraded.contains(&ability.category.unwrap_or(self.category));
        match (self.called(sheet, ability), is_downgraded) {
            (called, false) => called,
            (Relevance::Full, true) => Relevance::Marginal,
            _ => Relevance::Irrelevant,
        }
    }

    /// The coins that a side with this leader starts with.
    pub fn coins_for(&self, leader: &Sheet) -> i16 {
        let [usually, if_fully_relevant] = self.starting_coins;
        let is_fully_relevant =
            leader.ability().is_some_and(|opening| self.relevance(leader, opening) == Relevance::Full);
        if is_fully_relevant { if_fully_relevant } else { usually }
    }

    /// How many of each [`Boost`] a character with this sheet and these hero points can still give, in the order of
    /// [`Boost::ALL`].
    pub fn reserves(&self, sheet: &Sheet, points: u8) -> [u16; 3] {
        let mut reserves = [0, 0, points.into()];
        for ability in &sheet.abilities {
            if let Some(boost) = Boost::of(self.relevance(sheet, ability)) {
                reserves[boost as usize] += u16::from(ability.unticked());
            }
        }
        reserves
    }

    /// A side's score in half points.
    pub fn score(&self, coin: Face, boosts: [Option<Boost>; 2]) -> i16 {
        coin * self.scores[0] + boosts.iter().flatten().map(|&boost| self.scores[1 + boost as usize]).sum::<i16>()
    }

    /// The index of the side with the lower score, and the coins that it loses. Returns `None` for a tie.
    pub fn loss(scores: [i16; 2]) -> Option<(usize, i16)> {
        let apart = scores[0] - scores[1];
        if apart == 0 {
            return None;
        }
        let loser = usize::from(apart > 0);
        // Scores are in half points, and the loss is rounded up to whole coins.
        Some((loser, (apart.abs() + 1) / 2))
    }

    /// The defeat, if any, of a side left with `coins`. The count goes below 0 for points lost beyond the last coin.
    pub fn defeat(&self, coins: i16) -> Option<Defeat> {
        match -coins {
            ..0 => None,
            past if past >= self.defeats[1] => Some(Defeat::Complete),
            past if past >= self.defeats[0] => Some(Defeat::Major),
            _ => Some(Defeat::Minor),
        }
    }

    /// Which side a coup by `victor` defeats, and how badly.
    pub fn coup(victor: usize, scores: [i16; 2]) -> (usize, Defeat) {
        match Self::loss(scores) {
            None => (victor, Defeat::Minor),
            Some((loser, _)) if loser == victor => (victor, Defeat::Major),
            Some((loser, _)) => (loser, Defeat::Complete),
        }
    }

    /// The chances that a coup with these boosts wins, draws and loses.
    pub fn coup_chances(&self, victor: usize, boosts: [[Option<Boost>; 2]; 2]) -> [f64; 3] {
        let mut wins = 0.0;
        let mut draws = 0.0;
        let mut losses = 0.0;
        for coins in [[0, 0], [0, 1], [1, 0], [1, 1]] {
            let (_, defeat) = Self::coup(victor, [0, 1].map(|side| self.score(coins[side], boosts[side])));
            match defeat {
                Defeat::Complete => wins += 0.25,
                Defeat::Minor => draws += 0.25,
                Defeat::Major => losses += 0.25,
            }
        }
        [wins, draws, losses]
    }

    /// Writes a defeat's consequence on the leader's sheet.
    pub fn suffer(&self, leader: &mut Sheet, defeat: Defeat) {
        match defeat {
            Defeat::Minor => {
                let of_category =
                    |ability: &&mut Ability| ability.category.is_none_or(|category| category == self.category);
                for ability in leader.abilities.iter_mut().filter(of_category) {
                    ability.ticked = ability.boxes();
                }
            }
            Defeat::Major => leader.downgraded.push(self.category),
            Defeat::Complete => leader.effects.push("Out of the game: a Complete Defeat".into()),
        }
    }
}

/// How far the victor has gone with a coup de grace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Coup {
    #[default]
    Untried,
    Trying,
    Tried,
}

/// The state of a coin contest, for each of its two sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CoinContest {
    pub coins: [i16; 2],
    /// The boosts for the next toss, by side. Within a side, the leader's boost comes first and an ally's second.
    pub boosts: [[Option<Boost>; 2]; 2],
    /// The side that suffered the latest defeat, and how bad that was.
    pub defeat: Option<(Side, Defeat)>,
    pub coup: Coup,
}

/// Why a side cannot add a boost to the next toss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoostError {
    /// A marginal ability cannot be used in a coup.
    NotInACoup,
    /// A side can add only one boost in a coup.
    SecondInACoup,
    /// The leader, or an ally, has already filled this slot.
    AddedAlready,
}

impl CoinContest {
    /// Adds a boost to the next toss, from a side's leader (slot 0) or from an ally (1).
    pub fn add(&mut self, side: usize, slot: usize, boost: Boost) -> Result<(), BoostError> {
        let has_added = self.boosts[side] != [None; 2];
        match &mut self.boosts[side][slot] {
            _ if self.coup == Coup::Trying && boost == Boost::Marginal => return Err(BoostError::NotInACoup),
            _ if self.coup == Coup::Trying && has_added => return Err(BoostError::SecondInACoup),
            Some(_) => return Err(BoostError::AddedAlready),
            free => *free = Some(boost),
        }
        Ok(())
    }

    /// Whether [`CoinContest::add`] would accept this boost.
    pub fn may_add(mut self, side: usize, slot: usize, boost: Boost) -> bool {
        self.add(side, slot, boost).is_ok()
    }

    /// The coins that a side has left.
    pub fn left(&self, side: Side) -> i16 {
        self.coins[side.index().min(1)].max(0)
    }

    /// Plays a toss, which uses up the boosts, and returns each side's score. Any defeat is recorded in `self.defeat`.
    pub fn toss(&mut self, rules: &Coins, coins: [Face; 2]) -> [i16; 2] {
        let boosts = std::mem::take(&mut self.boosts);
        let scores = [0, 1].map(|side| rules.score(coins[side], boosts[side]));
        if let (Coup::Trying, Some((beaten, _))) = (self.coup, self.defeat) {
            let (loser, defeat) = Coins::coup(1 - beaten.index(), scores);
            self.coup = Coup::Tried;
            self.defeat = Some((Side(loser as u8), defeat));
        } else if let Some((loser, points)) = Coins::loss(scores) {
            self.coins[loser] -= points;
            self.defeat = rules.defeat(self.coins[loser]).map(|defeat| (Side(loser as u8), defeat));
        }
        scores
    }

    /// How the contest has ended, unless a coup is under way. A victor whose coup is drawn is still the winner; if the
    /// coup is lost, nobody wins.
    pub fn outcome(&self) -> Option<Outcome> {
        match (self.coup, self.defeat?) {
            (Coup::Trying, _) => None,
            (Coup::Tried, (victor, Defeat::Minor)) => Some(Outcome::Won(victor)),
            (Coup::Tried, (_, Defeat::Major)) => Some(Outcome::Draw),
            (_, (loser, _)) => Some(Outcome::Won(Side(1 - loser.0))),
        }
    }
}

/// Which of two leaders has the higher score in a toss, unless it is a tie.
pub fn toss_winner(leaders: [Id; 2], scores: [i16; 2]) -> Option<Id> {
    if scores[0] == scores[1] {
        return None;
    }
    Some(if scores[0] > scores[1] { leaders[0] } else { leaders[1] })
}

impl HasOptions for Coins {
    fn options(&mut self) -> Vec<RuleOption<'_>> {
        vec![
            Source
                .option(
                    "category",
                    "Kind of contest",
                    Value::Text(&mut self.category, ValueKind::OneOf(&Category::NAMES)),
                )
                .help("A defeat's consequence falls on abilities of this category."),
            Source
                .option(
                    "coins",
                    "Coins to start",
                    Value::Numbers(&mut self.starting_coins, &["Usually", "Fully relevant"], 1..=20),
                )
                .help("By the relevance of the leader's opening ability."),
            Ours.option(
                "scores",
                "Scores, in half points",
                Value::Numbers(&mut self.scores, &["Heads", "Marginal", "Fully relevant", "Hero point"], 1..=10),
            )
            .help("The lower side loses the difference, rounded up, in coins."),
            Ours.option(
                "defeats",
                "Points past the last coin",
                Value::Numbers(&mut self.defeats, &["Major", "Complete"], 1..=10),
            )
            .help("Losing the last coin is a Minor Defeat. The Complete threshold is the source's."),
        ]
    }

    fn check(&self) -> Result<()> {
        rising("coins", &self.starting_coins, "a fully relevant ability would start worse off")?;
        rising("scores", &self.scores[1..3], "a marginal ability would beat a fully relevant one")?;
        rising("defeats", &self.defeats, "a Complete Defeat would come before a Major one")
    }
}
